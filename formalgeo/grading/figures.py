"""The figure beside a marked solution, with a light for each claim, and the counter-examples."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..coordinates.instance import Instance
from ..explain.figures.account import draw_clauses
from ..explain.figures.clauses import paths_of
from ..explain.figures.described import draw_described
from ..explain.figures.drawing import Drawing
from ..explain.figures.lights import light
from ..explain.figures.posing import upright
from ..explain.figures.rendering import render
from ..explain.figures.scene import Scene
from ..explain.figures.shapes import Label
from ..explain.printed import as_printed
from ..explain.prose import Line
from ..language.description import Description
from ..language.olympiad.script import Script
from ..language.ordinary import shown
from ..marking.solutions.drawing import name_in_words
from ..marking.solutions.record import Span
from ..marking.solutions.showing import figures_for
from ..marking.solutions.subject import Subject
from .attempts import Attempt
from .written import Written

_MOST_COUNTEREXAMPLES = 3


class Figures(NamedTuple):
    main: Drawing | None = None  # its lights are numbered as the claims are, from 1
    counterexamples: Mapping[Span, Drawing] = {}


def figures_of(subject: Subject, attempt: Attempt, written: Written) -> Figures:
    claims = attempt.marking.claims
    figure, counterexamples = figures_for(subject, attempt.solution, attempt.marking)
    lines = [_line(n, written.text(claim.span)) for n, claim in enumerate(claims, 1)]
    refuted = [(c.span, line) for c, line in zip(claims, lines, strict=True) if not c.follows_from]
    against = {
        span: _lit(_drawn(subject, counterexamples[span], [line], "A counter-example", True))
        for span, line in [pair for pair in refuted if pair[0] in counterexamples][:_MOST_COUNTEREXAMPLES]
    }
    main = figure and _drawn(subject, figure, lines, "The figure", False)
    return Figures(None if not main or main.is_missing else main, against)


def _line(number: int, claim: str) -> Line:
    return Line(number, as_printed(re.sub(r"<(?= ?[A-Z]{3}\b)", "∠", claim)), "", (), (), "")


def _drawn(subject: Subject, figure: Instance, lines: list[Line], title: str, as_placed: bool) -> Drawing:
    if subject.script:
        return _of_clauses(subject.script, figure, lines, title)
    drawing = draw_described(replace(figure, description=_for_drawing(figure)), title, lines, as_placed=as_placed)
    # Letters that neither the problem nor the solution has would be taken for the solution's own.
    return drawing._replace(shapes=[s for s in drawing.shapes if not (isinstance(s, Label) and "#" in s.words)])


def _for_drawing(figure: Instance) -> Description:
    """Marking puts # before each name that the reader made up, but not where only a drawing needs it."""
    case, made_up = figure.description, {name[1:]: name for name in figure.points if name.startswith("#")}
    said = (words.partition(" ") for words in case.conventions)
    bearings = ((made_up.get(a, a), made_up.get(b, b), way) for a, b, way in case.bearings)
    return replace(
        case,
        hidden=frozenset(made_up.values()),
        conventions=tuple(f"{made_up.get(name, name)} {rest}" for name, _, rest in said),
        bearings=tuple(leg for leg in bearings if leg[0] in figure.points and leg[1] in figure.points),
    )


def _of_clauses(script: Script, figure: Instance, lines: list[Line], title: str) -> Drawing:
    scene = Scene(title, {shown(name): at for name, at in figure.points.items() if not name.startswith("#")})
    at = {point: figure.points[name_in_words(point)] for clause in script.clauses for point in clause.new}
    scene.added = scene.points.keys() - {shown(name_in_words(point)) for point in at}
    draw_clauses(scene, script.clauses, at)
    for a, b in (pair for goal in script.goals for path in paths_of(goal) for pair in pairwise(path)):
        if abs(at[a] - at[b]) > scene.slack:
            scene.draw(at[a], at[b])
    light(scene, lines, lambda line: ())
    return render(upright(scene))


def _lit(drawing: Drawing) -> Drawing:
    """With its lights on for good."""
    return drawing._replace(shapes=[*(s for lit in drawing.lights.values() for s in lit), *drawing.shapes], lights={})
