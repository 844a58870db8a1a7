"""The figures in which a solution was judged, for a page to draw."""

from typing import NamedTuple

from ...coordinates.instance import Instance
from ...readers.words.solutions.reading import read_solution
from .context import Context
from .figures import Figure
from .record import Marking, Span
from .shapes import reading_that_holds
from .subject import Subject
from .working import steps_of


class Shown(NamedTuple):
    figure: Instance | None  # with the solution's own letters and points
    counterexamples: dict[Span, Instance]


def figures_for(subject: Subject, text: str, marking: Marking) -> Shown:
    if not subject.figures or marking.status != "marked":
        return Shown(subject.figures[0].instance if subject.figures else None, {})
    context = Context(subject, read_solution(text, subject.points))
    steps = steps_of(context)
    counterexamples = {
        claim.span: step.figure.instance
        for claim in marking.claims
        if len(subject.figures) > 1  # or the one figure is its own counter-example
        for step in steps
        if claim.counterexample and step.figure and claim.span[0] <= step.span[0] < claim.span[1]
    }
    figures = [world.figure.instance for world in context.ledger.worlds]
    borne_out = [statement for step in steps if step.certain for statement in step.statements]

    def agreement(figure: Instance) -> int:
        """Of several configurations, the solution has one in mind."""
        return sum(bool(reading_that_holds(statement, Figure(figure))) for statement in borne_out)

    return Shown(max(figures, key=agreement, default=subject.figures[0].instance), counterexamples)
