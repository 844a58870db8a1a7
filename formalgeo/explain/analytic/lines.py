"""The lines of a proof by coordinates. They are made from the record's steps, and each is tested on the figure."""

from contextlib import suppress

from ...cartesian.equations import CONCLUSION, STATED, WHERE
from ...cartesian.polynomials import Unsound
from ...cartesian.rules import Rules
from ...checker.analytic import replayed
from ...coordinates.instance import Instance
from ...exact.numbers import Rejected
from ...proof.record import Result
from ..prose import Line
from .counting import by_rounding
from .narrator import Narrator
from .plotted import by_plotting
from .sheet import Sheet, plainly
from .shortcuts import by_a_formula


def lines_by_coordinates(instance: Instance | None, result: Result) -> list[Line]:
    """For a contradiction, the instance only stands in for a figure."""
    if instance:
        with suppress(Rejected, Unsound):
            rules, made = replayed(instance, result.answer, result.steps)
            return _as_at_school(rules, result.answer) or Narrator(Sheet(rules), result.steps, made).lines()
    return _as_recorded(result)


def _as_at_school(rules: Rules, answer: str | None) -> list[Line]:
    if not answer:
        return []
    return by_a_formula(Sheet(rules), answer) or by_plotting(Sheet(rules)) or by_rounding(Sheet(rules), answer)


def _as_recorded(result: Result) -> list[Line]:
    lines: list[Line] = []
    for step in result.steps:
        said = plainly(step.conclusion.partition(WHERE)[0])
        if step.rule != CONCLUSION or not lines or lines[-1].statement != said:
            lines.append(Line(step.id, said, "given" if step.rule == STATED else step.rule, step.premises, (), ""))
    return lines
