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
from formalgeo.language.phrases import capitalised
from formalgeo.language.problem import Problem
from formalgeo.proof.record import BY_COORDINATES, Result
from formalgeo.prover.solver import WithFallback, solve_well
from formalgeo.theory.library import Theory

from .auxiliary import Draughtsman

STEP = "step"  # `step(3)` is the third of an outline
_DRAWING = ("construction", "a name")
_UNNAMED = ("given", "from ", "solving ", "substituting", "assumed, ", "read from ", "suppose ", "all cases ")
_WORD = re.compile(r"^(?!The |Both |Points? )(?:[A-Z][a-z]{2,}(?= )|[a-z]+(?= (?:factor )?of ))")  # as in "Area of ABC"
_BY_COORDINATES = "Use coordinates: put the figure on axes, write each given as an equation, and solve them."


class Outline(NamedTuple):
    sentences: list[str]
    result: Result

    @property
    def reading(self) -> tuple[str, ...]:
        """How words were understood, which says what the sentences' letters are."""
        return self.result.reading or next((part.reading for part in self.result.parts), ())


def outline_of(problem: Problem, theory: Theory, lenient: bool, timeout: float) -> Outline:
    result = solve_well(problem, theory, WithFallback(saturate, Draughtsman(network=False)), lenient, timeout)
    if not is_answered(result):
        return Outline([], result)
    return Outline(list(dict.fromkeys(_sentences(result, presentation_of(problem, result, theory).prose))), result)


def is_answered(result: Result) -> bool:
    """In whole or in part."""
    return (result.checked and result.status in ("solved", "ambiguous")) or any(map(is_answered, result.parts))


def as_hint(statement: str, reason: str, hides_value: bool, verb: str = "Show that") -> str:
    """With `hides_value`, the statement is an equation of which only the left side is told."""
    statement = _WORD.sub(lambda word: f"the {word[0].lower()}", statement)
    return f"Find {statement.partition(' = ')[0]}: {reason}." if hides_value else f"{verb} {statement}: {reason}."


def _sentences(result: Result, prose: Prose) -> Iterator[str]:
    if result.parts and len(result.parts) != len(prose.sections):  # a point's two coordinates are told as one
        yield _BY_COORDINATES
    elif result.parts:
        for part, section in zip(result.parts, prose.sections, strict=False):
            yield from (f"{section.title} {said}" for said in _sentences(part, section) if is_answered(part))
    elif prose.sections:  # one figure's steps show the way for the others
        case = prose.sections[0].title.partition(": ")[2]
        if result.status == "ambiguous":
            yield f"There are {len(prose.sections)} cases, each with its own answer." + f" In one, {case}." * bool(case)
        yield from _sentences(result.configurations[0], prose.sections[0])
    elif result.method == BY_COORDINATES:
        yield _BY_COORDINATES
    else:
        yield from filter(None, (_sentence(line, result.answer == TRUE) for line in prose.lines))


def _sentence(line: Line, is_claim: bool) -> str:
    statement, reason = shown(line.statement), line.reason
    if reason in _DRAWING or statement.startswith(("Let ", "Draw ", "Join ", "Extend ")):
        return f"{statement}."
    if not reason or reason.startswith(_UNNAMED):
        return ""
    if reason.startswith("to "):  # it goes on from its statement, or says what that is for
        return f"{capitalised(reason[3:])}." if " = " in statement else f"Note that {statement} {reason}."
    if is_claim or " = " not in statement:
        return as_hint(statement, reason, False)
    # A line goes on from its formula to the working and the value, and those are for the reader to find.
    named = list(takewhile(re.compile("[A-Z]").search, re.split(", (?:so|but|which) ", statement)[0].split(" = ")))
    return as_hint(" = ".join(named), reason, len(named) == 1, "Write") if named else f"Use this: {reason}."
