"""A figure for each answer of a problem, or for each of the figures that show it to have none."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..constructions.witness import placement_from
from ..coordinates.instance import Instance
from ..coordinates.placement import Placement
from ..coordinates.plane import span
from ..language.description import Description, names_in, variables_of
from ..language.parser import Dialect, parse_term
from ..language.phrases import capitalised, is_said, told_apart
from ..language.terms import VARIABLE, Comparison, Fact, Quantity, equal
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..proof.steps import assumed_in
from ..realisation.survey.survey import survey
from .figures.drawing import Drawing
from .figures.metrics import text_width
from .figures.shapes import ASKED, Arc, Dot, Fill, Label, Shape

COUNTER_EXAMPLE = "A counter-example"
_MOST = 4  # answers that get a figure
_SIZE, _LINE = 15, 26.0
_SMALLEST = 0.75


class Outcome(NamedTuple):
    placement: Placement
    name: str = ""  # of the goal
    value: str = ""


def outcomes(setting: Interpretation, result: Result) -> list[Outcome]:
    """None, where one figure says it all."""
    with suppress(KeyError, ArithmeticError):  # the record's figures are not this problem's
        found = list(_witnesses(setting, result) if result.witnesses else _answers(setting, result))
        return found if result.witnesses or len(found) > 1 else []
    return []


def _witnesses(setting: Interpretation, result: Result) -> Iterator[Outcome]:
    goal, wording = setting.goal, setting.wording
    figures = [placement_from(setting, coordinates) for coordinates in result.witnesses]
    if isinstance(goal, Fact | Comparison):
        yield from map(Outcome, figures)
    else:
        values = told_apart([float(figure.value(goal)) for figure in figures], wording.unit_of(goal))
        yield from (Outcome(figure, wording.name(goal), value) for figure, value in zip(figures, values, strict=True))


def _answers(setting: Interpretation, result: Result) -> Iterator[Outcome]:
    goal, wording = setting.goal, setting.wording
    if result.status == "ambiguous" and not isinstance(goal, Fact | Comparison):
        for answer in result.answers[:_MOST]:
            case = [*assumed_in(result.steps), equal(goal, parse_term(answer, Dialect.PROOF))]
            if figure := setting.referee.figure_with(case):
                yield Outcome(figure, wording.name(goal), briefly(wording.value(goal, answer)))


def impossible_figure(case: Description, conflict: Collection[str]) -> Instance | None:
    """A figure of an impossible text, which does without the measures that conflict, or else without any."""
    for words in (conflict, [given.words for given in case.givens]):
        kept = tuple(g for g in case.givens if isinstance(g.statement, Fact) or g.words not in words)
        used = {name for given in kept for name in names_in(given.statement)}
        looser = replace(case, givens=kept, wanted=Fraction(1), claims=(), parameters=())
        for found in survey(looser, patient=False).figures[:1]:
            unused = {Quantity(VARIABLE, name): 1.0 for name in variables_of(case) if name not in used}
            return Instance(case, found.instance.points, {**unused, **found.instance.values})
    return None


def briefly(value: str) -> str:
    """Of a value that is written exactly and as a decimal, the form that fits on a figure."""
    exact, is_rounded, short = value.partition(" ≈ ")
    return value.rpartition(" = ")[2] if not is_rounded else exact if len(exact) <= 10 else f"about {short}"


def on_figure(value: str) -> str:
    return value.replace("about ", "≈ ")


def at_one_scale(drawings: list[Drawing], points: list[Iterable[complex]]) -> list[Drawing]:
    """The smaller figures are drawn smaller, as far as their labels stay legible."""
    dots = [[shape.place for shape in drawing.shapes if isinstance(shape, Dot)] for drawing in drawings]
    sizes = [(span(drawn), span(own)) for drawn, own in zip(dots, map(list, points), strict=True) if drawn]
    if len(sizes) < len(drawings) or not all(drawn and own for drawn, own in sizes):
        return drawings
    scales = [drawn / own for drawn, own in sizes]
    return [_shrunk(each, max(min(scales) / scale, _SMALLEST)) for each, scale in zip(drawings, scales, strict=True)]


def _shrunk(drawing: Drawing, by: float) -> Drawing:
    def shrunk(shape: Shape) -> Shape:
        if isinstance(shape, Label):
            return shape._replace(place=by * shape.place, size=round(by * shape.size))
        if isinstance(shape, Dot):
            return shape._replace(place=by * shape.place)
        if isinstance(shape, Arc):
            return shape._replace(centre=by * shape.centre, radius=by * shape.radius)
        if isinstance(shape, Fill):
            return shape._replace(loops=[[by * place for place in loop] for loop in shape.loops])
        return shape._replace(places=[by * place for place in shape.places])

    lights = {number: list(map(shrunk, lit)) for number, lit in drawing.lights.items()}
    return Drawing(list(map(shrunk, drawing.shapes)), by * drawing.low, by * drawing.high, drawing.title, lights)


def captioned(drawing: Drawing, name: str, value: str) -> Drawing:
    """With the goal's value under it. A claim has none."""
    if drawing.is_missing:
        return drawing
    words = capitalised(is_said(name, value)) if name else value or COUNTER_EXAMPLE
    spare = max(0.0, text_width(words, _SIZE) + _SIZE - (drawing.high - drawing.low).real) / 2
    low, high = drawing.low - spare - _LINE * 1j, drawing.high + spare
    caption = Label(complex((low + high).real / 2, low.imag + _LINE * 0.6), words, ASKED, _SIZE)
    return drawing._replace(shapes=[*drawing.shapes, caption], low=low, high=high)
