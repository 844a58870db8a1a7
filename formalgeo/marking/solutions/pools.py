"""All that a measure without a name, such as "the height", could come to in one figure."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, permutations

from ...coordinates.instance import Instance
from ...coordinates.plane import angle, circle_through, foot, is_between, meet, signed_area
from ...language.definitions import POLYGONS
from ...language.description import RADIUS, Description, corners_of, sides_of
from ...language.terms import Comparison, Fact, Operation, Term
from ...readers.words.solutions import labels
from ...readers.words.solutions.syntax import ANGLE, ARC, AREA, PERIMETER
from .values import Rough

_MOST_POINTS = 10
_GROWTH = {
    AREA: 4,
    PERIMETER: 2,
    labels.LENGTH: 2,
    ARC: 2,
    ANGLE: 1,
    labels.RATIO: 1,
}  # as it doubles
PLAIN = "plain"  # what can be read off the figure with no working


def polygons_of(description: Description) -> list[tuple[str, ...]]:
    facts = (given.statement for given in description.givens)
    return list(
        dict.fromkeys(tuple(f.points.split()) for f in facts if isinstance(f, Fact) and f.predicate in POLYGONS)
    )


class Pools:
    def __init__(self, instance: Instance) -> None:
        self.instance, self._sorted = instance, dict[str, list[float]]()
        self._places = list(instance.points.values())[:_MOST_POINTS]
        self._radii = [circle.radius for circle in instance.circles.values()]
        self._shapes = [[instance.points[name] for name in shape] for shape in polygons_of(instance.description)]

    def has(self, noun: str, number: Rough) -> bool:
        values, slack = self.of(noun), number.error + 1e-6 * abs(number.value) + 1e-9
        at = bisect_left(values, number.value - slack)
        return at < len(values) and values[at] <= number.value + slack

    def of(self, noun: str) -> list[float]:
        if noun not in self._sorted:
            self._sorted[noun] = sorted(
                {float(f"{value:.10g}") for value in self._values(noun) if 0 < value < math.inf}
            )
        return self._sorted[noun]

    def _values(self, noun: str) -> list[float]:
        if noun == PLAIN:
            return [*self._distances, *self._heights, *self._radii, *self._angles]
        own = {
            labels.LENGTH: self._lengths,
            labels.HEIGHT: self._altitudes,
            labels.DIAGONAL: self._diagonals,
            labels.INTERIOR: lambda: self._corners() or self._turns(),
            labels.EXTERIOR: lambda: [180 - size for size in self._corners()] or self._turns(),
            labels.RADIUS: lambda: [*self._radii, *self._of_triangles] if self._radii else self._lengths(),
            labels.DIAMETER: lambda: [2 * radius for radius in self.of(labels.RADIUS)],
            labels.HALF_PERIMETER: lambda: [length / 2 for length in self._perimeters()],
            labels.RATIO: self._ratios,
            PERIMETER: self._perimeters,
            AREA: self._areas,
            ANGLE: self._turns,
            ARC: lambda: [*self._turns(), *self._arcs],
        }
        if noun in own:
            return [*own[noun](), *self._stated_as(noun)]
        plain, areas = self.of(labels.LENGTH), self.of(AREA)
        powers = [value**2 for value in (*plain, *areas)] + [2 * area for area in areas]
        sides = self.of(PLAIN)[:40]
        pairs = [v for a, b in combinations(sides, 2) for v in (a + b, b - a, (b - a) / 2, (a + b) / 2, a * b)]
        return [
            *powers,
            *pairs,
            *(value for value, _ in self._stated),
            *(value for kind in own for value in self.of(kind)),
        ]

    @cached_property
    def _stated(self) -> list[tuple[float, Term]]:
        """Each part of the goal and of the givens. A story's costs and counts are among them."""
        description = self.instance.description
        terms = [side for s, *_ in description.givens if isinstance(s, Comparison) for side in (s.left, s.right)]
        terms += [] if description.wanted is None else [description.wanted]
        return [(abs(self.instance.measure(part)), part) for term in terms for part in _parts(term)]

    def _stated_as(self, noun: str) -> list[float]:
        """Those that may be of this kind. A figure that is known by formulas alone may hold any kind in a number."""
        if len(self._places) < 2 and not self._radii:
            return [kin for value, _ in self._stated for kin in (value, 180 - value)]
        points = {name: 2 * place for name, place in self.instance.points.items()}
        values = {q: value * (1 + (q.attribute == RADIUS)) for q, value in self.instance.values.items()}
        doubled, growth = Instance(self.instance.description, points, values), _GROWTH.get(noun, 0)
        own = [(v, term) for v, term in self._stated if math.isclose(abs(doubled.measure(term)), v * growth)]
        return [v for v, term in own if noun != labels.LENGTH or not isinstance(term, Operation)]

    @cached_property
    def _distances(self) -> list[float]:
        return [abs(a - b) for a, b in combinations(self._places, 2)]

    @cached_property
    def _lines(self) -> list[tuple[complex, complex]]:
        at = self.instance.points
        drawn = [(at[a], at[b]) for a, b in self.instance.description.segments if a in at and b in at]
        lines = list(combinations(self._places, 2)) if len(self._places) < 7 or not drawn else drawn
        return [(a, b) for a, b in lines if abs(a - b) > self.instance.blur]

    @cached_property
    def _feet(self) -> list[tuple[complex, complex, complex, complex]]:
        return [(p, foot(p, a, b), a, b) for a, b in self._lines for p in self._places if p not in (a, b)]

    @cached_property
    def _heights(self) -> list[float]:
        return [abs(p - h) for p, h, _, _ in self._feet]

    @cached_property
    def _triangles(self) -> list[tuple[complex, ...]]:
        return [
            trio
            for trio in combinations(self._places, 3)
            if abs(signed_area(trio)) > 1e-9 * abs(trio[0] - trio[1]) ** 2
        ]

    @cached_property
    def _of_triangles(self) -> list[float]:
        """The radii of the circles of the problem's own triangles, and their tangents."""
        found = []
        for trio in (shape for shape in self._shapes or self._triangles[:4] if len(shape) == 3):
            sides, circle = [abs(a - b) for a, b in sides_of(tuple(trio))], circle_through(trio)
            half = sum(sides) / 2
            found += [abs(signed_area(trio)) / half, circle.radius if circle else 0, *(half - side for side in sides)]
        return found

    def _lengths(self) -> list[float]:
        pieces = [abs(h - end) for _, h, *ends in self._feet for end in ends]
        for shape in (shape for shape in self._shapes if len(shape) == 4):
            for a, b, c, d in ((0, 2, 1, 3), (0, 1, 2, 3), (0, 3, 1, 2)):
                if (crossing := meet(shape[a], shape[b], shape[c], shape[d])) is not None:
                    pieces += [abs(crossing - corner) for corner in shape]
        whole = [*self._distances, *self._radii, *(2 * radius for radius in self._radii), *self._arcs]
        return [*whole, *(length / 2 for length in self._distances), *self._heights, *pieces, *self._of_triangles]

    def _altitudes(self) -> list[float]:
        """Of points above the lines that are drawn. In a story, or with no polygon, any length may be a height."""
        description, at = self.instance.description, self.instance.points
        if not self._shapes or any("ground" in convention for convention in description.conventions):
            return self._lengths()
        lines = [(at[a], at[b]) for a, b in description.segments if a in at and b in at]
        lines += [side for shape in self._shapes for side in sides_of(tuple(shape))]
        fours = [shape for shape in self._shapes if len(shape) == 4]
        lines += [(shape[i], shape[i + 2]) for shape in fours for i in (0, 1)]
        crossings = [
            meet(s[a], s[b], s[c], s[d]) for s in fours for a, b, c, d in ((0, 2, 1, 3), (0, 1, 2, 3), (0, 3, 1, 2))
        ]
        places = [*self._places, *(sum(shape) / len(shape) for shape in self._shapes), *filter(None, crossings)]
        return [abs(place - foot(place, a, b)) for a, b in lines if a != b for place in places]

    def _diagonals(self) -> list[float]:
        pairs = ((shape, pair) for shape in self._shapes for pair in combinations(range(len(shape)), 2))
        return [abs(shape[i] - shape[j]) for shape, (i, j) in pairs if 1 < j - i < len(shape) - 1] or self._lengths()

    def _corners(self) -> list[float]:
        turns = [angle(*corner) for shape in self._shapes for corner in corners_of(tuple(shape))]
        return [min(turn, 360 - turn) for turn in turns]

    @cached_property
    def _angles(self) -> list[float]:
        return [turn for a, v, b in permutations(self._places, 3) if a != v != b and (turn := angle(a, v, b)) <= 180]

    def _turns(self) -> list[float]:
        kin = [value for size in {*self._angles} for value in (size, size / 2, 180 - size, 90 - size)]
        if self._radii or any(len(shape) > 3 for shape in self._shapes) or not self._shapes:
            kin += [360 - size for size in self._angles]
        sums = [180.0 * (len(shape) - 2) for shape in self._shapes]
        return [*kin, *map(math.radians, kin), *sums, 90, 180, 360]

    @cached_property
    def _sweeps(self) -> list[tuple[float, float]]:
        """The radius and the angle in radians of each arc, and of the usual parts of each circle."""
        found = []
        for centre, radius in self.instance.circles.values():
            ring = [place for place in self._places if math.isclose(abs(place - centre), radius, rel_tol=1e-6)]
            turns = [angle(a, centre, b) for a, b in permutations(ring, 2)]
            found += [(radius, math.radians(turn)) for turn in (*turns, 90, 180, 270, 360)]
        return found

    @cached_property
    def _arcs(self) -> list[float]:
        return [radius * turn for radius, turn in self._sweeps]

    def _outlines(self) -> list[list[complex]]:
        fours = [[a, b, c, d] for a, *rest in combinations(self._places[:8], 4) for b, c, d in permutations(rest)]
        fours = [f for f in fours if (x := meet(f[0], f[2], f[1], f[3])) is not None and is_between(x, f[0], f[2])]
        return [*self._shapes, *map(list, self._triangles), *fours]

    def _perimeters(self) -> list[float]:
        straight = [sum(abs(a - b) for a, b in sides_of(tuple(shape))) for shape in self._outlines()]
        return [*straight, *self._arcs, *(radius * (turn + 2) for radius, turn in self._sweeps)]

    def _areas(self) -> list[float]:
        whole = [abs(signed_area(shape)) for shape in self._outlines()]
        corners = [abs(signed_area((p, h, end))) for p, h, *ends in self._feet for end in ends]
        boxes = [abs(p - h) * abs(a - b) for p, h, a, b in self._feet] if any(len(s) > 3 for s in self._shapes) else []
        round_ = [r * r * share / 2 for r, turn in self._sweeps for share in (turn, turn - math.sin(turn))]
        slices = [abs(signed_area(shape)) / len(shape) for shape in self._shapes if len(shape) > 3]
        regions = [self.instance.outline(name).area() for name, _ in self.instance.description.regions]
        return [*whole, *corners, *boxes, *round_, *slices, *regions]

    def _ratios(self) -> list[float]:
        lengths = sorted({round(length, 9) for length in (*self._distances, *self._radii) if length > 1e-9})[:30]
        ratios = [a / b for a, b in permutations(lengths, 2)] + [size / 360 for size in self._angles]
        sines = [f(math.radians(size)) for size in {*self._angles} for f in (math.sin, math.cos, math.tan)]
        return [*ratios, *(ratio**2 for ratio in ratios), *map(abs, sines), 1]


def _parts(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Operation):
        for operand in term.operands:
            yield from _parts(operand)
