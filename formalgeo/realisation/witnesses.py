"""Figures that show a goal to be open, or a claim to be false, at a glance."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ..coordinates.meanings import gaps
from ..coordinates.placement import Placement
from ..coordinates.plane import Circle
from ..figure.incidence import corners, sides
from ..language.freedom import round_values
from ..language.terms import ANGLE, LENGTH, Comparison, Fact, Quantity, Statement, Term, equal, operation
from .referee import Measured, Referee, agree

_PLAIN = 0.4  # a miss of this share, or of as many radians, is seen at once
_MOST_TRIED = 5
_MOST_POINTS = 6  # of a figure for which a further given is sought


def far_apart(referee: Referee, goal: Term, is_angle: bool) -> list[Measured]:
    """Two figures in which the goal has clearly different values, and round ones if it can."""
    found = referee.survey.found
    if not referee.survey.free:
        return [found[0], found[-1]]
    value, start = found[0]
    chosen = []
    for targets in round_values(value, is_angle):
        fitted = (Measured(t, p) for t in targets if (p := referee.figure_near(start, equal(goal, Fraction(str(t))))))
        chosen.append(next(fitted, found[0]))
    return sorted(found[:2] if agree(chosen[0].value, chosen[1].value) else chosen, key=lambda each: each.value)


def counter_example(referee: Referee, claim: Statement, start: Placement) -> Placement:
    """Of the figures in which it is false, as it is in `start`, one in which that is plain."""
    if _miss(claim, start) < _PLAIN / 2 and isinstance(claim, Comparison) and claim.sign == "=":
        for share in (Fraction(4, 3), Fraction(3, 4), Fraction(7, 6)):
            if figure := referee.figure_near(start, equal(claim.left, operation("Mul", share, claim.right))):
                if referee.holds(claim, figure) is False:
                    return figure
    false = [start, *(figure for figure in referee.figures(8) if referee.holds(claim, figure) is False)]
    return max(false, key=lambda figure: min(_miss(claim, figure), _PLAIN) * min(referee.clearance(figure), 0.15))


def _miss(claim: Statement, figure: Placement) -> float:
    with np.errstate(all="ignore"), suppress(ArithmeticError):
        if isinstance(claim, Fact):
            return float(max(map(abs, gaps(figure, claim)), default=0.0))
        left, right = figure.value(claim.left), figure.value(claim.right)
        return float(abs(left - right) / (max(abs(left), abs(right)) or 1))
    return 0.0


def size_is_free(referee: Referee, goal: Term, figure: Placement) -> bool:
    """Whether the figure at twice its size meets the givens, and has another value for the goal."""
    circles = {name: Circle(2 * centre, 2 * radius) for name, (centre, radius) in figure.circles.items()}
    larger = Placement(figure.figure, {point: 2 * at for point, at in figure.at.items()}, circles, figure.variables)
    meets = all(referee.holds(given, larger) for given in referee.setting.givens.values())
    return meets and not agree(float(figure.value(goal)), float(larger.value(goal)))


def further_given(referee: Referee, goal: Term, first: Placement, second: Placement) -> Quantity | None:
    """A side or an angle which, at its value in the first figure, leaves the goal one value."""
    name = referee.setting.names.term
    moving = (q for q in _measures(referee) if not agree(float(first.measure(q)), float(second.measure(q))))
    for _, measure in zip(range(_MOST_TRIED), (q for q in moving if name(q) != name(goal)), strict=False):
        if math.isfinite(value := float(first.measure(measure))):
            survey = referee.also(equal(measure, Fraction(value))).survey
            if len(survey.found) == 1 and survey.steady:
                return measure
    return None


def _measures(referee: Referee) -> Iterator[Quantity]:
    """The angles between given sides first, since an angle elsewhere may leave two figures."""
    figure = referee.setting.figure
    polygons = list(filter(None, map(figure.faces.polygon, figure.faces.boundaries)))
    if len(figure.incidence.points) <= _MOST_POINTS:
        equations = (s for s in referee.setting.givens.values() if isinstance(s, Comparison))
        given = {frozenset(s.left.points) for s in equations if isinstance(s.left, Quantity) and s.left[0] == LENGTH}
        angles = [angle for polygon in polygons for angle in corners(polygon)]
        angles.sort(key=lambda angle: -len(given & {frozenset(angle[:2]), frozenset(angle[1:])}))
        yield from (Quantity(ANGLE, angle) for angle in angles[:3])
        yield from dict.fromkeys(Quantity(LENGTH, "".join(sorted(s))) for polygon in polygons for s in sides(polygon))
