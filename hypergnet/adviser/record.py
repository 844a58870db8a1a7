"""The record of one conversation: a result record with one more key, `advice`. docs/adviser.md describes it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from formalgeo.proof.record import Result

FORMAT = 1
Record = dict[str, Any]
ON_READING = "There is an answer only to the model's reading of your words, which nothing can check."


@dataclass
class Advice:
    model: str
    formalised_by: str  # "user" or "model"
    formal_problem: dict[str, Any] | None = None  # what the result record is about
    conditional: dict[str, Any] | None = None
    unverified: dict[str, Any] | None = None
    choice: str | None = None
    knowledge: list[str] = field(default_factory=list)
    restatements: list[dict[str, Any]] = field(default_factory=list)
    changes: list[dict[str, Any]] = field(default_factory=list)
    rejected: list[dict[str, Any]] = field(default_factory=list)
    hypotheses: list[dict[str, Any]] = field(default_factory=list)
    constructions: list[str] = field(default_factory=list)
    rounds: int = 0
    transcript: list[dict[str, Any]] = field(default_factory=list)

    def next_round(self, most: int) -> bool:
        if self.rounds >= most:
            return False
        self.rounds += 1
        return True


def conditional(
    result: Result,
    problem: dict[str, Any],
    on_reading: bool,
    doubts: Mapping[str, str] | None = None,
    withdrawn: Sequence[str] = (),
) -> dict[str, Any]:
    """A checked answer to a problem that may not be the user's."""
    return {
        "answer": result.answer,
        "value": result.value,
        "rests_on_reading": on_reading,
        "hypotheses": [{"statement": statement, "why": why} for statement, why in (doubts or {}).items()],
        "withdrawn": list(withdrawn),
        "formal_problem": problem,
        "result": result.to_dict(),
    }


def unconfirmed(result: Result) -> Result:
    """Neither a conflict in the model's reading nor an estimate from it is a verdict on the user's words."""
    message = f"On the model's reading: {result.message}"
    return Result(
        problem=result.problem, status="timeout" if result.status == "timeout" else "unsolved", message=message
    )


def with_reading_marked(record: Record) -> Record:
    """Some records of format 1 give the verdict on the model's reading as their own."""
    advice = record["advice"]
    if advice.get("formalised_by") != "model" or not record.get("checked"):
        return record
    result = Result.from_dict(record)
    if result.status == "contradiction":
        return unconfirmed(result).to_dict() | {"advice": advice}
    lesser = {"conditional": conditional(result, advice["formal_problem"], on_reading=True)}
    return Result(problem=result.problem, status="unsolved", message=ON_READING).to_dict() | {"advice": advice | lesser}


def as_record(result: Result, advice: Advice, hide: Callable[[str], str]) -> Record:
    """`hide` takes the key out of each string, wherever that came from."""

    def cleaned(item: Any) -> Any:
        if isinstance(item, dict):
            return {cleaned(key): cleaned(value) for key, value in item.items()}
        if isinstance(item, list | tuple):
            return list(map(cleaned, item))
        return hide(item) if isinstance(item, str) else item

    return dict(cleaned(result.to_dict() | {"advice": {"format": FORMAT, **asdict(advice)}}))
