"""Whether a relation of an olympiad problem is true of points with positions."""

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from ..language.olympiad.relations import ANGLES, LENGTHS, RATIOS, SQUARES, Relation
from .plane import circle_through, cross

TOLERANCE = 1e-9
_NOISE = 1e-11  # of the size of the coordinates: a shorter segment is one point, and has no direction
_Places = Sequence[complex]
_Numbers = Sequence[Fraction | int]


def holds(relation: Relation, points: Mapping[str, complex]) -> bool:
    return miss(relation, points) <= TOLERANCE


def miss(relation: Relation, points: Mapping[str, complex]) -> float:
    """How far the relation is from true, whatever the figure's size. It is infinite where it has no meaning."""
    return _MISSES[relation.predicate]([points[name] for name in relation.points], relation.numbers)


def _segments(places: _Places) -> list[complex]:
    noise = _NOISE * max(map(abs, places))
    return [b - a if abs(b - a) > noise else 0j for a, b in zip(places[::2], places[1::2], strict=True)]


def _angles(places: _Places, numbers: _Numbers) -> float:
    segments = _segments(places)
    if not all(segments):
        return math.inf
    total = sum(weight * cmath.phase(segment) for weight, segment in zip(numbers, segments, strict=False))
    return abs(math.remainder(total - math.radians(numbers[-1]), math.pi))


def _ratios(places: _Places, numbers: _Numbers) -> float:
    segments = _segments(places)
    if not all(segments) or numbers[-1] <= 0:
        return math.inf
    total = sum(weight * math.log(abs(segment)) for weight, segment in zip(numbers, segments, strict=False))
    return abs(total - math.log(numbers[-1]))


def _powers(places: _Places, numbers: _Numbers, power: int = 1) -> float:
    segments = _segments(places)
    terms = [float(weight) * abs(segment) ** power for weight, segment in zip(numbers, segments, strict=False)]
    return abs(sum(terms) - float(numbers[-1])) / (max(map(abs, terms)) or 1)


def _collinear(places: _Places, _: _Numbers = ()) -> float:
    rays = [place - places[0] for place in places[1:]]
    longest = max(rays, key=abs)
    if abs(longest) <= _NOISE * abs(places[0]):
        return 0.0
    return max(abs(cross(ray, longest)) for ray in rays) / abs(longest) ** 2


def _cyclic(places: _Places, _: _Numbers) -> float:
    if _collinear(places) <= TOLERANCE or not (circle := circle_through(places)):
        return math.inf
    width = max(abs(place - places[0]) for place in places)
    return max(abs(abs(place - circle.centre) - circle.radius) for place in places) / width


def _centre(places: _Places, _: _Numbers) -> float:
    return max(_powers((places[0], places[1], places[0], other), (1, -1, 0)) for other in places[2:])


def _midpoint(places: _Places, _: _Numbers) -> float:
    first, second = _segments((places[1], places[0], places[0], places[2]))
    return abs(first - second) / (abs(first) + abs(second) or 1)


def _similar(places: _Places, reflected: bool = False, congruent: bool = False) -> float:
    a, b, c, p, q, r = places
    if min(_collinear(places[:3]), _collinear(places[3:])) <= TOLERANCE:
        return math.inf
    one, other = (c - a) / (b - a), (r - p) / (q - p)
    mirrored = abs(one - other.conjugate())
    shape = (mirrored if reflected else min(mirrored, abs(one - other))) / abs(one)
    return max(shape, _powers((a, b, p, q), (1, -1, 0))) if congruent else shape


_MISSES: dict[str, Callable[[_Places, _Numbers], float]] = {
    ANGLES: _angles,
    RATIOS: _ratios,
    LENGTHS: _powers,
    SQUARES: lambda places, numbers: _powers(places, numbers, 2),
    "coll": _collinear,
    "cyclic": _cyclic,
    "circle": _centre,
    "midp": _midpoint,
    "cong": lambda places, _: _powers(places, (1, -1, 0)),
    "para": lambda places, _: _angles(places, (-1, 1, 0)),
    "perp": lambda places, _: _angles(places, (-1, 1, 90)),
    "aconst": lambda places, numbers: _angles(places, (-1, 1, *numbers)),
    "eqangle": lambda places, _: _angles(places, (-1, 1, 1, -1, 0)),
    "rconst": lambda places, numbers: _ratios(places, (1, -1, *numbers)),
    "eqratio": lambda places, _: _ratios(places, (1, -1, -1, 1, 1)),
    "simtri": lambda places, _: _similar(places),
    "simtrir": lambda places, _: _similar(places, reflected=True),
    "direct": lambda places, _: _similar([*places[:3], *(place.conjugate() for place in places[3:])], reflected=True),
    "contri": lambda places, _: _similar(places, congruent=True),
    "contrir": lambda places, _: _similar(places, reflected=True, congruent=True),
}
