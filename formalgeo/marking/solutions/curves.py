"""An equation in x and y, among coordinates, is that of a line or a circle."""

import cmath
import math
from collections.abc import Iterator
from itertools import combinations

from ...readers.words.solutions.syntax import LABEL, LETTER, Chain, Name, lone_name, names_in
from .context import Context
from .steps import SUSPECT, TRUE, Step
from .values import Rough, value_of

AXES = (Name(LETTER, "x"), Name(LETTER, "y"))
_MOST_POINTS = 8


def judge_curve(context: Context, chain: Chain, step: Step) -> None:
    """It is true if two points of the figure meet it, or one of its circles does."""
    sides = [member.likeliest for member in chain.members if member.whole]
    sides = [side for side in sides if not ((name := lone_name(side)) and name.kind == LABEL)]
    step.names = list(AXES)
    step.sides = [(side, value_of(side, {}, context.habits)) for side in sides]
    if len(sides) < 2 or {*names_in(*sides)} != {*AXES} or {*chain.signs} != {"="}:
        return

    def meets(place: complex) -> bool:
        at = dict(zip(AXES, (Rough(place.real), Rough(place.imag)), strict=True))
        first, *others = (value_of(side, at, context.habits) for side in sides)
        return all(
            math.isclose(first.value, o.value, rel_tol=1e-6, abs_tol=1e-6 + first.error + o.error) for o in others
        )

    curves = list(_curves(context))
    if any(sum(map(meets, places)) >= needed for places, needed in curves):
        step.worsen(TRUE)
    elif context.subject.has_coordinates:
        step.worsen(SUSPECT, "No line or circle of the figure has this equation.")


def _curves(context: Context) -> Iterator[tuple[list[complex], int]]:
    """Some places, and how many of them must meet an equation."""
    yield list(context.places.values()), 2
    for instance in (world.figure.instance for world in context.ledger.worlds if context.subject.has_coordinates):
        places = list(instance.points.values())
        yield places, 2
        for a, b in combinations(places[:_MOST_POINTS], 2):  # its perpendicular bisector
            yield [(a + b) / 2, (a + b) / 2 + (b - a) * 1j], 2
        for centre, radius in instance.circles.values():
            yield [centre + cmath.rect(radius, turn) for turn in (1, 3, 5)], 3
