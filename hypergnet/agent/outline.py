"""The outline of a written proof: its constructions and named steps in order, with the values left out."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from formalgeo.checker.verdicts import TRUE
from formalgeo.engine.saturation import saturate
from formalgeo.explain.presenting import presentation_of
from formalgeo.explain.prose import Line, Prose
from formalgeo.language.ordinary import shown
from formalgeo.language.problem import Problem
from formalgeo.proof.record import BY_COORDINATES, Result
from formalgeo.prover.solver import WithFallback, solve_well
from formalgeo.theory.library import Theory

from .auxiliary import Draughtsman

STEP = "step"  # `step(3)` is the third of an outline
_DRAWING = ("construction", "a name")
_UNNAMED = ("given", "from ", "solving ", "substituting", "assumed, ", "read from ", "suppose ", "all cases ")
_BY_COORDINATES = "Use coordinates: put the figure on axes, write each given as an equation, and solve them."


class Outline(NamedTuple):
    sentences: list[str]
    reading: tuple[str, ...]  # how words were understood, which says what the sentences' letters are
    is_proved: bool


def outline_of(problem: Problem, theory: Theory, lenient: bool, timeout: float) -> Outline:
    result = solve_well(problem, theory, WithFallback(saturate, Draughtsman(network=False)), lenient, timeout)
    if not any(map(is_answered, (result, *result.parts))):
        return Outline([], result.reading, False)
    prose = presentation_of(problem, result, theory).prose
    sentences = list(dict.fromkeys(_sentences(result, prose)))
    return Outline(sentences, result.reading or next((part.reading for part in result.parts), ()), True)


def is_answered(result: Result) -> bool:
    return result.checked and result.status in ("solved", "ambiguous")


def as_hint(statement: str, reason: str, hides_value: bool, verb: str = "Show that") -> str:
    """With `hides_value`, the statement is an equation of which only the left side is told."""
    left = re.sub(r"^(?=[a-z]+ (?:factor )?of )", "the ", statement.partition(" = ")[0])
    return f"Find {left}: {reason}." if hides_value else f"{verb} {statement}: {reason}."


def _sentences(result: Result, prose: Prose) -> Iterator[str]:
    if prose.sections:
        inner = zip(result.parts or result.configurations, prose.sections, strict=False)
        for part, section in inner:
            if is_answered(part):
                yield from (f"{section.title}: {sentence}" for sentence in _sentences(part, section))
            if not result.parts:  # one figure's steps show the way for the others
                break
    elif result.method == BY_COORDINATES:
        yield _BY_COORDINATES
    else:
        named = (line for line in prose.lines if line.reason and not line.reason.startswith(_UNNAMED))
        yield from (_sentence(line, result.answer == TRUE) for line in named)


def _sentence(line: Line, is_claim: bool) -> str:
    statement = shown(line.statement)
    if line.reason in _DRAWING:
        return f"{statement}."
    if is_claim or " = " not in statement:
        return as_hint(statement, line.reason, False)
    # A line goes on from its formula to the working and the value, and those are for the reader to find.
    named = list(takewhile(re.compile("[A-Z]").search, re.split(", (?:so|but|which) ", statement)[0].split(" = ")))
    if not named:
        return f"Use this: {line.reason}."
    return as_hint(" = ".join(named), line.reason, len(named) == 1, "Write")
