"""Choosing among the readings of a picture. One whose givens conflict, or leave the goal free, is probably wrong."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..language.answers import parse_formula
from ..language.errors import InputError
from ..language.phrases import in_notation
from ..language.problem import ECHO, Problem
from ..proof.record import Result
from .asked import as_asked

Solve = Callable[[Problem, float], Result]
TWO_WAYS = "The picture can be read in two ways."
_NEAR = 1.2  # a reading whose doubt is within this of the one that gives an answer must not give another
_FAR = 2.5  # no answer is taken from a reading with more doubt than this
_GLANCE = 4.0  # seconds for each reading, before the likeliest gets the rest


class _Tried(NamedTuple):
    doubt: float
    departure: str
    result: Result

    @property
    def is_clean(self) -> bool:
        return self.result.status == "solved" and not self.result.guessed


def as_read(problem: Problem, result: Result) -> Problem:
    """The reading that the record is about."""
    taken = (rival for rival in problem.rivals if rival.picture and rival.picture.departure in result.warnings)
    return next(taken, problem)


def solve_readings(problem: Problem, solve: Solve, timeout: float) -> Result:
    started, tried = time.monotonic(), list[_Tried]()

    def left() -> float:
        return timeout - (time.monotonic() - started)

    for reading in (problem, *problem.rivals):
        farthest = next((each.doubt + _NEAR for each in tried if each.is_clean), _FAR)
        if reading.picture and reading.picture.doubt <= farthest:
            tried.append(_try(reading, solve, min(_GLANCE, left() / 2) if problem.rivals else left()))
    if problem.rivals and tried[0].result.status == "timeout":
        # A likelier reading may yet give another answer, so it is not passed over for want of time.
        tried[0] = _try(problem, solve, left())
        if tried[0].result.status == "timeout":
            tried = [
                tried[0]._replace(result=replace(tried[0].result, message=f"No verdict within {timeout:g} seconds."))
            ]
    return replace(_verdict(tried), seconds=round(time.monotonic() - started, 6))


def _try(reading: Problem, solve: Solve, seconds: float) -> _Tried:
    assert reading.picture
    if reading.goal or reading.questions:
        result = solve(replace(reading, picture=None, rivals=()), seconds)
    else:
        refusal = InputError(*reading.faults[0][::-1], reading.source)
        result = Result(problem=reading.name, status="invalid", message=str(refusal))
    if not result.warnings or reading.questions:
        notes = (note for note in reading.notes if not note.startswith(ECHO + '"'))  # those are not yet put in words
        result = replace(result, warnings=(*notes, *result.warnings))
    return _Tried(reading.picture.doubt, reading.picture.departure, in_form(reading, result))


def in_form(reading: Problem, result: Result) -> Result:
    """With the unit, the rounding and the choice that the words beside a picture ask for."""
    if reading.questions or not (picture := reading.picture):
        return result
    if not result.answer or result.value is None:
        return replace(result, unit=None, rounded=None, choice=None)
    return as_asked(result, parse_formula(result.answer), picture.unit, picture.rounding, picture.choices)


def _answer(result: Result) -> str:
    return in_notation(result.answer) if result.answer else ", ".join(map(_answer, result.parts))


def _agree(first: Result, second: Result) -> bool:
    if first.value is None or second.value is None:
        return _answer(first) == _answer(second)
    return math.isclose(first.value, second.value, rel_tol=1e-9)


def _verdict(tried: list[_Tried]) -> Result:
    chosen, *others = [each for each in tried if each.is_clean] or tried[:1]
    for other in others:
        if not _agree(chosen.result, other.result):
            how = other.departure.partition(": ")[2] or "its words alone"
            message = (
                f"{TWO_WAYS} As it is read here, the answer is {_answer(chosen.result)}. With {how}, "
                f"it is {_answer(other.result)}. Correct the label, or say in the text which is meant."
            )
            return Result(
                problem=other.result.problem, status="unsolved", message=message, warnings=chosen.result.warnings
            )
    return chosen.result
