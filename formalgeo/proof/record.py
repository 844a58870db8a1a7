"""The result of one problem, and its form as JSON. docs/results.md describes the keys."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from ..language import limits
from ..language.errors import InputError, LimitError
from .steps import SKETCH, Step

FORMAT = 1
Status = Literal["solved", "ambiguous", "contradiction", "unsolved", "timeout", "invalid", "error"]
VERDICTS = ("solved", "ambiguous", "contradiction")
BY_RULES, BY_COORDINATES, BY_CLOSURE = "rules", "coordinates", "closure"

_NUMBER = (int, float)
_SCALARS: dict[str, tuple[type, ...]] = {
    "problem": (str,),
    "answer": (str,),
    "value": _NUMBER,
    "checked": (bool,),
    "arithmetic": (str,),
    "lenient": (bool,),
    "guessed": (bool,),
    "estimate": _NUMBER,
    "message": (str,),
    "seconds": _NUMBER,
    "applications": _NUMBER,
    "constructions_tried": _NUMBER,
    "points_tried": _NUMBER,
    **dict.fromkeys(("unit", "rounded", "choice", "method"), (str,)),
}
_LISTS: dict[str, tuple[type, ...]] = {
    "answers": (str,),
    "values": (*_NUMBER, type(None)),
    "steps": (dict,),
    "witnesses": (dict,),
    "conflict": (str,),
    "assumed_rules": (str,),
    "warnings": (str,),
    "constructions": (str,),
    "assumptions": (str,),
    "configurations": (dict,),
    "parts": (dict,),
    "reading": (str,),
    "proved": (str,),
    "unproved": (str,),
}
_MOST = {"constructions": limits.CONSTRUCTIONS, "assumptions": limits.STATEMENTS, "configurations": 64, "parts": 26}
_MOST["witnesses"] = 2


@dataclass(frozen=True, kw_only=True)
class Result:
    problem: str
    status: Status
    answer: str | None = None
    value: float | None = None
    answers: tuple[str, ...] = ()
    values: tuple[float | None, ...] = ()
    checked: bool = False
    arithmetic: str = "exact"
    steps: tuple[Step, ...] = ()
    conflict: tuple[str, ...] = ()
    assumed_rules: tuple[str, ...] = ()
    message: str = ""
    warnings: tuple[str, ...] = ()
    lenient: bool = False
    seconds: float = 0.0
    applications: int = 0
    constructions: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    coordinates: dict[str, list[float]] = field(default_factory=dict, hash=False)
    constructions_tried: int = 0
    guessed: bool = False  # whether lenient reading guessed, left a statement out or passed over a conflict
    estimate: float | None = None  # measured on coordinates, and not proved
    # Coordinates of two figures in which the goal differs, or of one in which the claim is false:
    witnesses: tuple[dict[str, list[float]], ...] = field(default=(), hash=False)
    configurations: tuple[Result, ...] = ()  # a proof for each answer, where each needs a figure of its own
    # For a problem in words alone:
    reading: tuple[str, ...] = ()
    unit: str | None = None
    rounded: str | None = None
    choice: str | None = None
    method: str | None = None  # BY_RULES, BY_COORDINATES or BY_CLOSURE
    letters: dict[str, str] = field(default_factory=dict, hash=False)  # those in `steps` that stand for longer names
    parts: tuple[Result, ...] = ()
    # For an olympiad problem. Where its goal is not reached, the last two list what is true in its figure:
    points_tried: int = 0
    proved: tuple[str, ...] = ()
    unproved: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        record = {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}
        record["steps"] = list(map(_step_as_dict, self.steps))
        record["coordinates"] = {name: list(numbers) for name, numbers in self.coordinates.items()}
        record["witnesses"] = [{name: list(at) for name, at in figure.items()} for figure in self.witnesses]
        record["letters"] = dict(self.letters)
        record["configurations"] = [configuration.to_dict() for configuration in self.configurations]
        record["parts"] = [part.to_dict() for part in self.parts]
        return {"format": FORMAT, **record}

    @classmethod
    def from_dict(cls, record: object) -> Result:
        """Read a record. Keys that this release does not know are passed over."""
        if not isinstance(record, dict) or "format" not in record or record.get("problem") is None:
            raise InputError("not a result record: it needs the keys format, problem and status")
        if record["format"] != FORMAT:
            raise InputError(f"this release reads result records of format {FORMAT}, not {record['format']!r}")
        if record.get("status") not in get_args(Status):
            raise InputError(f"status must be one of {', '.join(get_args(Status))}")
        values = {key.name: record[key.name] for key in fields(cls) if record.get(key.name) is not None}
        for key, value in values.items():
            if key in _LISTS and isinstance(value, list) and all(_is_item(key, item) for item in value):
                values[key] = tuple(value)
            elif key == "coordinates" and isinstance(value, dict) and all(map(_are_numbers, value.values())):
                continue
            elif key == "letters" and isinstance(value, dict) and all(type(name) is str for name in value.values()):
                continue
            elif key != "status" and type(value) not in _SCALARS.get(key, ()):
                raise InputError(f"the record's {key} has the wrong type")
        if len(values.get("steps", ())) > limits.PROOF_STEPS:
            raise LimitError(f"the proof has more than the limit of {limits.PROOF_STEPS} steps")
        for key, most in _MOST.items():
            if len(values.get(key, ())) > most:
                raise LimitError(f"the record has more than the limit of {most} {key}")
        values["steps"] = tuple(map(_step, values.get("steps", ())))
        if "guessed" not in record and not values.get("constructions"):  # earlier records list these only as steps
            values["assumptions"] = tuple(step.conclusion for step in values["steps"] if step.rule == SKETCH)
        if any(inner.get("configurations") for inner in values.get("configurations", ())):
            raise InputError("a configuration has none of its own")
        if any(inner.get("parts") for key in ("configurations", "parts") for inner in values.get(key, ())):
            raise InputError("only a whole problem has parts")
        for key in ("configurations", "parts"):
            values[key] = tuple(map(cls.from_dict, values.get(key, ())))
        return cls(**values)


def _is_item(key: str, item: Any) -> bool:
    return type(item) in _LISTS[key] and (key != "witnesses" or all(map(_are_numbers, item.values())))


def _are_numbers(values: object) -> bool:
    return isinstance(values, list) and all(type(v) in _NUMBER and abs(v) <= limits.MAGNITUDE for v in values)


def _step(data: dict[str, Any]) -> Step:
    types = {"id": int, "rule": str, "points": str, "premises": list, "conclusion": str}
    if any(type(data.get(key)) is not kind for key, kind in types.items()) or {*map(type, data["premises"])} - {int}:
        raise InputError("each step needs an id, a rule, points, a list of premise ids and a conclusion")
    weights = data.get("weights", [])
    if type(weights) is not list or {*map(type, weights)} - {str}:
        raise InputError("a step's weights are a list of strings")
    return Step(data["id"], data["rule"], data["points"], tuple(data["premises"]), data["conclusion"], tuple(weights))


def _step_as_dict(step: Step) -> dict[str, Any]:
    data = {**vars(step), "premises": list(step.premises), "weights": list(step.weights)}
    if not step.weights:
        del data["weights"]
    return data
