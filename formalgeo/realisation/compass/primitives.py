"""What the words under `drawn`, `needs`, `keeps` and `prefers` in the table of constructions mean."""

import cmath
import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ...coordinates.plane import Circle, cross, dot, foot, unit
from .curves import Hyperbola, Line

_EXACT = 1e-9


def _bisector(a: complex, b: complex, c: complex, share: float = 1 / 2) -> Line:
    """The line that cuts that share off the angle ABC, beside BA."""
    return Line(b, (a - b) * ((c - b) / (a - b)) ** share)


def _arc(a: complex, b: complex, c: complex, d: complex, e: complex, f: complex) -> Circle:
    """The points X for which XB is turned from XA as EF is from CD."""
    turn = (f - e) / (d - c)
    centre = (a + b) / 2 + 0.5j * (b - a) * turn.real / turn.imag
    return Circle(centre, abs(a - centre))


def _apollonius(a: complex, b: complex, c: complex, d: complex, e: complex, f: complex) -> Circle | Line:
    """The points X with XA / XB = CD / EF."""
    ratio = abs(d - c) / abs(f - e)
    if abs(ratio - 1) < _EXACT:
        return Line((a + b) / 2, 1j * (b - a))
    return Circle((a - ratio**2 * b) / (1 - ratio**2), ratio * abs(b - a) / abs(1 - ratio**2))


def _contact(o: complex, a: complex, w: complex, b: complex) -> Line:
    """The line through the two points at which the outer tangents of two circles touch the first."""
    radius = abs(a - o)
    return Line(o + (w - o) * radius * (radius - abs(b - w)) / abs(w - o) ** 2, 1j * (w - o))


def _wedged(a: complex, b: complex, c: complex, o: complex) -> list[complex]:
    """The centres of circles in the angle ABC that touch its arms, and from inside the circle about O through A."""
    along, radius = unit(_bisector(a, b, c).step), abs(a - o)
    sine = abs(cross(along, unit(a - b)))
    square, half, rest = 1 - sine**2, dot(b - o, along) + radius * sine, abs(b - o) ** 2 - radius**2
    if (discriminant := half**2 - square * rest) < 0:
        return []
    distances = ((sign * math.sqrt(discriminant) - half) / square for sign in (1, -1))
    return [b + distance * along for distance in distances if _EXACT * radius < distance * sine < radius]


# Curves, then places. `slanted p a b c d e f` is the line through P that is turned from AB as EF is from CD, and
# `proportional p a b c d e f` is P moved by EF, stretched by CD / AB.
SHAPES: dict[str, Callable[..., Any]] = {
    "line": lambda a, b: Line(a, b - a),
    "parallel": lambda p, a, b: Line(p, b - a),
    "perpendicular": lambda p, a, b: Line(p, 1j * (b - a)),
    "mediator": lambda a, b: Line((a + b) / 2, 1.3j * (b - a)),
    "slanted": lambda p, a, b, c, d, e, f: Line(p, (b - a) * unit((f - e) / (d - c))),
    "bisector": _bisector,
    "trisector": lambda a, b, c: _bisector(a, b, c, 1 / 3),
    "contact": _contact,
    "circle": lambda o, a, b: Circle(o, abs(b - a)),
    "diameter": lambda a, b: Circle((a + b) / 2, abs(b - a) / 2),
    "arc": _arc,
    "apollonius": _apollonius,
    "hyperbola": lambda a, b, c: Hyperbola(a, c, (b - a) * (b - c)),
    "along": lambda a, b, share: a + share * (b - a),
    "shifted": lambda p, a, b: p + b - a,
    "turned": lambda p, o, degrees: o + (p - o) * cmath.rect(1, math.radians(degrees % 360)),
    "foot": foot,
    "reflection": lambda p, a, b: a + (b - a) * ((p - a) / (b - a)).conjugate(),
    "proportional": lambda p, a, b, c, d, e, f: p + (f - e) * abs(d - c) / abs(b - a),
    "wedged": _wedged,
}


class Condition(NamedTuple):
    margin: Callable[..., float]  # positive where it is met, and about 1 where it is met amply
    otherwise: str


def _differ(a: complex, b: complex) -> bool:
    return abs(a - b) > _EXACT * abs(a)


def _turn(a: complex, b: complex, c: complex, d: complex) -> complex:
    """The cosine and sine of the angle from AB to CD, or 0 if there is none."""
    return unit((d - c) / (b - a)) if _differ(a, b) and _differ(c, d) else 0j


def _height(a: complex, b: complex, c: complex) -> float:
    """Over the longest side, in lengths of that side."""
    return abs(cross(b - a, c - a)) / (max(abs(b - a), abs(c - b), abs(a - c)) ** 2 or 1)


def _convex(a: complex, b: complex, c: complex, d: complex) -> float:
    sines = [_turn(p, q, q, r).imag for p, q, r in ((a, b, c), (b, c, d), (c, d, a), (d, a, b))]
    return max(min(sines), -max(sines)) / 4


CONDITIONS = {
    "apart": Condition(_differ, "{0} and {1} are the same point"),
    "triangle": Condition(_height, "{0}, {1} and {2} lie on one line"),
    "crossing": Condition(lambda *ends: abs(_turn(*ends).imag), "the lines {0} {1} and {2} {3} do not cross"),
    "oblique": Condition(lambda *ends: abs(_turn(*ends).real), "{0} {1} is perpendicular to {2} {3}, or is one point"),
    "acute": Condition(lambda a, b, c: _turn(b, a, b, c).real, "the angle at {1} is not acute"),
    "inside": Condition(lambda x, a, b: _turn(a, x, x, b).real, "{0} does not lie between {1} and {2}"),
    "outside": Condition(lambda p, o, a: abs(p - o) / abs(a - o) - 1, "{0} is not outside the circle about {1}"),
    "convex": Condition(_convex, "{0} {1} {2} {3} is not convex"),
    "equal": Condition(lambda a, b, c, d: math.isclose(abs(b - a), abs(d - c)), "{0} {1} and {2} {3} are not equal"),
    "right": Condition(lambda *ends: abs(_turn(*ends).real) < _EXACT, "{0} {1} is not perpendicular to {2} {3}"),
}
