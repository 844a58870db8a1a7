"""What is true in a figure, as the instances of each bundle. None of it is proved yet."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from .cross_ratios import CrossRatios, cross_ratios
from .equations import Statement, form_of
from .sorting import CLEAR, OFF_SEAM, SAME, Flags, Numbers, Points, alike, similar


@lru_cache(maxsize=32)
def pairs_of(count: int) -> tuple[Points, Points]:
    """The ends of each segment, in the order of the columns."""
    return np.tril_indices(count, -1)


@lru_cache(maxsize=32)
def _triples_of(count: int) -> tuple[Points, Points]:
    """Also the side opposite each point, as its place in a square matrix."""
    triples = np.array(list(combinations(range(count), 3)), np.intp).reshape(-1, 3)
    return triples, triples[:, [1, 2, 0]] * count + triples[:, [2, 0, 1]]


def _rows(*columns: Points) -> Points:
    return np.array(columns).T


class Truths:
    def __init__(self, points: Sequence[complex]) -> None:
        self.count = count = len(points)
        self.positions = np.array(points, complex)
        self.vectors = self.positions - self.positions[:, None]
        lengths = np.abs(self.vectors)
        self.size = lengths.max() or 1.0
        self.lengths = lengths / self.size
        self.directions = np.arctan2(self.vectors.imag, self.vectors.real)
        self.apart = self.lengths > CLEAR
        self.has_twins = np.count_nonzero(self.apart) < count * (count - 1)

        triples, sides = _triples_of(count)
        if self.has_twins:
            kept = self.apart.take(sides).all(1)
            triples, sides = triples[kept], sides[kept]
        directions, lengths = self.directions.take(sides), self.lengths.take(sides)
        self._triples, self._last_angles = triples, directions[:, 1] - directions[:, 0]
        # From here each triple's points face its shortest, middle and longest side in turn.
        order = lengths.argsort(1) + np.arange(0, lengths.size, 3)[:, None]
        self._corners, self._sides, directions = triples.take(order), lengths.take(order), directions.take(order)
        sines = np.abs(np.sin(directions[:, 1] - directions[:, 2]))
        self._flat, self._proper = sines < SAME, sines > CLEAR

    def nearly(self, equation: Statement) -> bool:
        """Whether an equation of angles is true in the figure, or too near it to tell."""
        points, total = equation.points, math.pi / 2 * (equation.predicate == "perp")
        for a, b, weight in zip(points[::2], points[1::2], form_of(equation)[1], strict=True):
            total += weight * self.directions[a, b]
        return abs(math.sin(total)) < CLEAR

    @cached_property
    def lines(self) -> Points:
        """The last point of each is between the others."""
        return self._corners[self._flat]

    @property
    def segments(self) -> Points:
        return self.lines[:, [0, 2, 1]]

    @property
    def midpoints(self) -> Points:
        sides = self._sides[self._flat]
        return self.lines[sides[:, 1] - sides[:, 0] < SAME][:, ::-1]

    @property
    def triangles(self) -> Points:
        return self._triples[self._proper]

    @property
    def circles(self) -> Points:
        """Of four points on a circle, the first two are seen at one angle from the others."""
        triples = self.triangles
        chords = triples[:, 0] * self.count + triples[:, 1]
        one, other = alike(self._last_angles[self._proper] % math.pi + 4 * chords)
        return np.concatenate((triples[one], triples[other, 2:]), 1)

    @cached_property
    def centres(self) -> Points:
        one, other = alike((self.lengths + np.arange(0, 2 * self.count, 2)[:, None]).ravel())
        return self._with_a_later_point(_rows(one // self.count, one % self.count, other % self.count))

    @property
    def centred_circles(self) -> Points:
        return self._with_a_later_point(self.centres)

    def _with_a_later_point(self, circles: Points) -> Points:
        if not len(circles):
            return np.empty((0, circles.shape[1] + 1), np.intp)
        centres = circles[:, 0]
        on_it = np.abs(self.lengths[centres] - self.lengths[centres, circles[:, 1]][:, None]) < SAME
        if self.has_twins:
            on_it &= self.apart[circles].all(1) & self.apart[circles[:, 1], circles[:, 2]][:, None]
        which, points = (on_it & (np.arange(self.count) > circles[:, -1:])).nonzero()
        return np.concatenate((circles[which], points[:, None]), 1)

    @cached_property
    def _similar(self) -> tuple[Points, Points, Points]:
        """Direct, mirrored and flat pairs."""
        kept = self._flat | self._proper
        flat = self._flat[kept]
        one, other, pairs = similar(self._corners[kept], self._sides[kept], flat)
        same, proper = self._run_alike(pairs), ~flat[one]
        return pairs[proper & same], pairs[proper & ~same], pairs[~proper & (one != other)]

    @property
    def direct_triangles(self) -> Points:
        return self._similar[0]

    @property
    def mirrored_triangles(self) -> Points:
        return self._similar[1]

    @property
    def divisions(self) -> Points:
        return self._similar[2]

    @property
    def intercepts(self) -> Points:
        pairs = self.divisions
        if not len(pairs):
            return pairs
        across = self.directions[pairs[:, :3], pairs[:, 3:]]
        along = self.directions[pairs[:, 0], pairs[:, 1]]
        parallel = np.abs(np.sin(across[:, 0] - across[:, 1])) < SAME
        return pairs[parallel & (np.abs(np.sin(across[:, 0] - along)) > CLEAR)]

    @property
    def twins(self) -> Points:
        """Two points in one place, with any three others."""
        found = [np.empty((0, 5), np.intp)]
        if self.has_twins:
            for x, p in zip(*np.tril(self.lengths < SAME, -1).nonzero(), strict=True):
                found.append(np.concatenate((np.tile((x, p), (len(self._triples), 1)), self._triples), 1))
        return np.concatenate(found)

    @property
    def bisectors(self) -> Points:
        """Inner and outer ones, but not the axis of an isosceles triangle, which congruent triangles give."""
        b, c, d = np.concatenate((self.lines, self.lines[:, [1, 2, 0]], self.lines[:, [2, 0, 1]])).T
        to_b, to_c = self.lengths[b], self.lengths[c]
        divides = np.abs(to_b * self.lengths[d, c][:, None] - to_c * self.lengths[d, b][:, None]) < SAME / 10
        which, a = (divides & (np.abs(to_b - to_c) > CLEAR)).nonzero()
        b, c, d = b[which], c[which], d[which]
        return _rows(a, b, c, d)[np.abs(np.sin(self.directions[b, a] - self.directions[b, c])) > CLEAR]

    @cached_property
    def _supplements(self) -> tuple[Points, Points]:
        """Side-side-angle allows two triangles. Each obtuse one is paired with those that are like its other."""
        corners, sides = self._corners[self._proper], self._sides[self._proper]
        excess = sides[:, 2] ** 2 - sides[:, 0] ** 2 - sides[:, 1] ** 2
        obtuse = (excess > 2 * CLEAR * sides[:, 0] * sides[:, 1]).nonzero()[0]
        # The obtuse angle is at C, the angle that stays is at A, and B is the third.
        cut = np.concatenate((corners[obtuse], corners[obtuse][:, [1, 0, 2]]))
        own = np.concatenate((sides[obtuse], sides[obtuse][:, [1, 0, 2]]))
        own[:, 1] = (own[:, 2] ** 2 - own[:, 0] ** 2) / own[:, 1]
        order = own.argsort(1) + np.arange(0, own.size, 3)[:, None]
        count, places = len(corners), np.tile(np.arange(3), (len(cut), 1)).take(order)
        every = np.concatenate((corners, places)), np.concatenate((sides, own.take(order)))
        one, other, pairs = similar(*every)
        mixed = (one < count) & (other >= count)
        matched = np.take_along_axis(pairs[mixed, :3], pairs[mixed, 3:].argsort(1), 1)
        pairs = np.concatenate((cut[other[mixed] - count], matched), 1)
        same = self._run_alike(pairs)
        return pairs[same], pairs[~same]

    @property
    def direct_supplements(self) -> Points:
        return self._supplements[0]

    @property
    def mirrored_supplements(self) -> Points:
        return self._supplements[1]

    def _run_alike(self, pairs: Points) -> Flags:
        turns = np.sin(self.directions[pairs[:, ::3], pairs[:, 1::3]] - self.directions[pairs[:, ::3], pairs[:, 2::3]])
        return turns[:, 0] * turns[:, 1] > 0

    @cached_property
    def _at_right_angles_or_none(self) -> tuple[Points, Flags]:
        a, b = pairs_of(self.count)
        directions = self.directions[a, b]
        one, other = alike((directions + OFF_SEAM) % (math.pi / 2))
        return _rows(a[one], b[one], a[other], b[other]), np.abs(np.sin(directions[one] - directions[other])) > 0.5

    @property
    def perpendiculars(self) -> Points:
        pairs, crossing = self._at_right_angles_or_none
        return pairs[crossing]

    @property
    def parallels(self) -> Points:
        pairs, crossing = self._at_right_angles_or_none
        pairs = pairs[~crossing]
        sines = np.abs(
            np.sin(self.directions[pairs[:, :1], pairs[:, 2:]] - self.directions[pairs[:, :1], pairs[:, 1:2]])
        )
        return pairs[(sines > CLEAR).all(1) & self.apart[pairs[:, :1], pairs[:, 2:]].all(1)]

    @property
    def equal_segments(self) -> Points:
        a, b = pairs_of(self.count)
        one, other = alike(self.lengths[a, b])
        return _rows(a[one], b[one], a[other], b[other])

    @property
    def medians(self) -> Points:
        """A midpoint and its ends, with any other point."""
        midpoints = self.midpoints
        which, points = self.apart[midpoints].all(1).nonzero()
        return np.concatenate((midpoints[which], points[:, None]), 1)

    @cached_property
    def _secants(self) -> tuple[Points, Numbers]:
        """A point, a chord in line with it and a centre; and the point's power."""
        p, a, b = np.concatenate((self.lines, self.lines[:, [1, 2, 0]], self.lines[:, [2, 0, 1]])).T
        which, o = ((np.abs(self.lengths[a] - self.lengths[b]) < SAME) & self.apart[p]).nonzero()
        p, a, b = p[which], a[which], b[which]
        return _rows(p, a, b, o), self.lengths[p, o] ** 2 - self.lengths[a, o] ** 2

    @property
    def powers(self) -> Points:
        """Two secants of one point and one circle are left to similar triangles."""
        secants, powers = self._secants
        one, other = (secants[places] for places in alike(powers, SAME / 10))
        return np.concatenate((one, other), 1)[(one[:, ::3] != other[:, ::3]).any(1)]

    @property
    def tangents(self) -> Points:
        """A secant, and a segment as long as the tangent from its point."""
        (secants, powers), (a, b) = self._secants, pairs_of(self.count)
        one, other = alike(np.concatenate((powers, self.lengths[a, b] ** 2)), SAME / 10)
        mixed = (one < len(powers)) & (other >= len(powers))
        segments = other[mixed] - len(powers)
        return np.concatenate((secants[one[mixed]], _rows(a[segments], b[segments])), 1)

    @cached_property
    def _cross_ratios(self) -> CrossRatios:
        return cross_ratios(self.vectors * self.apart / self.size)

    def instances(self, bundle: str) -> Points:
        instances: Points = getattr(self._cross_ratios if bundle in CrossRatios._fields else self, bundle)
        return instances

    @property
    def transversals(self) -> Points:
        """Four lines and the six points where they meet."""
        return np.array(list(_quadrilaterals(self._whole_lines())), np.intp).reshape(-1, 6)

    def _whole_lines(self) -> list[int]:
        """Each with three points or more, as a mask of them. Of twins it has the first."""
        twin = self.apart.argmin(1).tolist()
        through: dict[tuple[int, int], int] = {}
        for a, b, c in self._triples[self._flat].tolist():
            if (twin[a], twin[b], twin[c]) == (a, b, c):
                through[a, b] = through.get((a, b), 1 << a | 1 << b) | 1 << c
        lines: list[int] = []
        for points in through.values():
            if all(points & line != points for line in lines):
                lines.append(points)
        return lines


def _quadrilaterals(lines: list[int]) -> Iterator[tuple[int, ...]]:
    for i, first in enumerate(lines):
        crossing = [line for line in lines[:i] if line & first]
        for j, second in enumerate(crossing):
            c = first & second
            rest = [line for line in crossing[:j] if line & second and not line & c]
            for third, fourth in combinations(rest, 2):
                if (f := third & fourth) and not f & (first | second):
                    meets = (second & third, first & third, c, first & fourth, second & fourth, f)
                    yield tuple([meet.bit_length() - 1 for meet in meets])
