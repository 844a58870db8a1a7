"""Answer keys and annotations, kept apart from the problems that the solver sees."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..language.answers import parse_formula, same_formula
from ..language.errors import InputError
from ..language.terms import evaluate, is_constant
from ..proof.record import Result
from ..readers.problem import has_logic_forms, has_picture

Mark = Literal["right", "wrong", "unanswered", "no key"]
LEVELS = ("L1", "L2", "L3", "L4", "L5", "L6")
_TOLERANCE = 1e-6  # relative; the keys are exact, and some are written as decimals


class Theorem(NamedTuple):
    """One annotated step. Its name has the branch, as in `line_addition/1`."""

    name: str
    points: str


class Key(NamedTuple):
    answer: str | None
    length: int | None  # how many theorems the annotated solution has
    graph: dict[Theorem, tuple[Theorem, ...]]  # each annotated step, and the steps that must come before it
    rounded: bool = False  # as in Geometry3K: an answer is right within 1%, or 0.05

    @property
    def level(self) -> str | None:
        return None if self.length is None else LEVELS[min(max(self.length - 1, 0) // 2, 5)]

    def mark(self, result: Result) -> Mark:
        if result.status != "solved":
            return "unanswered"
        if self.answer is None:
            return "no key"
        if result.answer == "true":  # a dataset's key for a claim is the value of its two sides, or the like
            return "right"
        try:
            key = parse_formula(self.answer)
            if result.value is None or not is_constant(key):
                return "right" if same_formula(parse_formula(result.answer or ""), key, _TOLERANCE) else "wrong"
            expected = evaluate(key)
        except (ValueError, ArithmeticError):
            return "no key"
        if self.rounded:
            return "right" if abs(result.value - expected) <= max(0.01 * abs(expected), 0.05 + 1e-9) else "wrong"
        values = [result.value, *([evaluate(parse_formula(result.rounded))] if result.rounded else [])]
        return (
            "right" if any(math.isclose(v, expected, rel_tol=_TOLERANCE, abs_tol=1e-300) for v in values) else "wrong"
        )


def key_of(data: object) -> Key:
    if not isinstance(data, Mapping):
        return Key(None, None, {})
    if has_logic_forms(data) or (has_picture(data) and "answer_value" in data):
        return Key(_chosen_value(data), None, {}, rounded=True)
    answer, sequence, level = data.get("problem_answer"), data.get("theorem_seqs"), data.get("problem_level")
    length = len(sequence) if isinstance(sequence, list) else level if isinstance(level, int) else None
    try:
        graph = _graph(data.get("theorem_seqs_dag"), sequence)
    except InputError:
        graph = {}
    return Key(None if answer is None else str(answer).strip() or None, length, graph)


def _chosen_value(data: Mapping[object, object]) -> str | None:
    """The value of the right choice, if it is a number."""
    value, letter, values = data.get("answer_value"), data.get("answer"), data.get("precise_value")
    if value is None and isinstance(values, list) and letter in tuple("ABCDE")[: len(values)]:
        value = values["ABCDE".index(str(letter))]
    return str(value) if isinstance(value, int | float | str) else None


def parse_theorem(text: object) -> Theorem:
    name, bracket, arguments = "".join(str(text).split()).rstrip(")").partition("(")
    branch, _, points = arguments.partition(",")
    if not bracket or not branch.isdigit():
        raise InputError("a theorem is written name(branch,points...)", str(text))
    return Theorem(f"{name}/{branch}", points)


def _graph(successors: object, sequence: object) -> dict[Theorem, tuple[Theorem, ...]]:
    if not isinstance(successors, Mapping) or not successors:
        steps = list(dict.fromkeys(map(parse_theorem, sequence))) if isinstance(sequence, list) else []
        return {step: tuple(steps[max(index - 1, 0) : index]) for index, step in enumerate(steps)}
    graph: dict[Theorem, tuple[Theorem, ...]] = {}
    for before, afters in successors.items():
        earlier = () if before == "START" else (parse_theorem(before),)
        for after in map(parse_theorem, afters if isinstance(afters, list) else ()):
            graph[after] = graph.get(after, ()) + earlier
    return graph
