"""The lines and circles of a figure. Two that only look the same are kept apart, until they are proved the same."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from .closure import Closure, columns_of
from .equations import LOGARITHMS, Statement, is_equation
from .sorting import CLEAR, SAME, Flags, Numbers, Points, Positions, classes, key_of_circle, key_of_position
from .truths import pairs_of

LINE, CIRCLE, CIRCUMCIRCLE, BISECTOR, PARALLEL, PERPENDICULAR, MEDIATOR = range(7)
NAMES = ("on_line", "on_circle", "on_circum", "angle_bisector", "on_pline", "on_tline", "on_bline")


class Loci(NamedTuple):
    """A line has a point and a direction of size 1, and a circle has a centre and a radius."""

    kinds: Points
    points: Points  # those that define each, three a row, with -1 for none
    origins: Positions
    spans: Positions
    members: Flags  # for each, the points that are proved to be on it

    def pick(self, which: Flags | Points) -> "Loci":
        return Loci(self.kinds[which], self.points[which], self.origins[which], self.spans[which], self.members[which])


def joined(*parts: Loci) -> Loci:
    return Loci(*map(np.concatenate, zip(*parts, strict=True)))


def _loci(kind: int, points: Points, origins: Positions, spans: Positions, on: Points, count: int) -> Loci:
    members = np.zeros((len(points), count), bool)
    members[np.arange(len(points))[:, None], on] = True
    padded = np.concatenate((points, np.full((len(points), 3 - points.shape[1]), -1)), 1)
    return Loci(np.full(len(points), kind), padded, origins, spans.astype(complex), members)


def _merged(loci: Loci, keys: Numbers) -> tuple[Loci, Points]:
    first, labels = classes(keys)
    merged = loci.pick(first)
    np.logical_or.at(merged.members, labels, loci.members)
    return merged, labels


def circumcentres(a: Positions, b: Positions, c: Positions) -> Positions:
    u, v = b - a, c - a
    return a + (np.abs(u) ** 2 * v - np.abs(v) ** 2 * u) / (2j * (u.conj() * v).imag)


def feet(points: Positions, origins: Positions, spans: Positions) -> Positions:
    return origins + ((points - origins) / spans).real * spans


class Chart:
    """A closure's figure, of size 1 about the origin. What is `drawn` matters to the problem: its givens name it."""

    def __init__(self, closure: Closure, goals: list[Statement]) -> None:
        self.truths = truths = closure.truths
        self.middle, self.count = truths.positions.mean(), truths.count
        self.positions = (truths.positions - self.middle) / truths.size
        self.named = _segments_named([*closure.givens, *goals], self.count)
        self._values, self._columns = closure.values, columns_of(self.count)
        self.lines, self.drawn = self._lines()
        self.triangles = truths.triangles
        self.centres = circumcentres(*self.positions[self.triangles].T)
        self.circles, self.circumcircles = self._circles()

    def _lines(self) -> tuple[Loci, Flags]:
        b, a = pairs_of(self.count)
        ends = np.array((a, b)).T[self.truths.apart[a, b]]
        a, b = ends.T
        origins, spans = self.positions[a], np.exp(1j * self.truths.directions[a, b])
        keys = self._values[self._columns[a, b]] + key_of_position(feet(np.array(0.31 + 0.17j), origins, spans))
        lines, labels = _merged(_loci(LINE, ends, origins, spans, ends, self.count), keys)
        return lines, (np.bincount(labels, self.named[a, b]) > 0) | (lines.members.sum(1) > 2)

    def _circles(self) -> tuple[Loci, Loci]:
        """Those that matter, with a centre or a fourth point; and those through any other three points."""
        o, a = self.truths.apart.nonzero()
        radii = self.truths.lengths[o, a]
        _, looks = classes(radii + 2 * o)
        shared = np.bincount(looks)[looks] > 1
        o, a, radii = o[shared], a[shared], radii[shared]
        centred = _loci(CIRCLE, np.array((o, a)).T, self.positions[o], radii, a[:, None], self.count)
        centred, labels = _merged(centred, self._values[self._columns[o, a] + LOGARITHMS] + radii + 1e3 * o)
        size = np.bincount(looks)[looks][shared]
        centred = centred.pick(np.bincount(labels, self.named[o, a] | (size > 2)) > 0)

        a, b, c = self.triangles.T
        radii = np.abs(self.centres - self.positions[a])
        through = _loci(CIRCUMCIRCLE, self.triangles, self.centres, radii, self.triangles, self.count)
        _, looks = classes(key_of_circle(self.centres, radii))
        crowded = np.bincount(looks)[looks] > 1
        covered = centred.members[:, a] & centred.members[:, b] & centred.members[:, c]
        uncentred = ~covered.any(0)
        return joined(centred, self._distinct(through.pick(crowded & uncentred))), through.pick(~crowded & uncentred)

    def _distinct(self, circles: Loci) -> Loci:
        """Each with all the points that are proved to be on it, and then only once."""
        directions = self._values[self._columns]
        a, b, c = circles.points.T
        angles = directions[a] - directions[b]
        circles.members[np.abs(angles - angles[np.arange(len(c)), c][:, None]) < SAME] = True
        return circles.pick(np.sort(np.unique(circles.members, axis=0, return_index=True)[1]))

    def lines_by_angle(self) -> Loci:
        """Parallels and perpendiculars to the drawn lines, perpendicular bisectors, and bisectors of drawn angles."""
        drawn, count, z = self.lines.pick(self.drawn), self.count, self.positions
        which, p = np.ones_like(drawn.members).nonzero()
        points = np.concatenate((p[:, None], drawn.points[which, :2]), 1)
        parallel = _loci(PARALLEL, points, z[p], drawn.spans[which], p[:, None], count)
        parallel = parallel.pick(np.abs(((z[p] - drawn.origins[which]) / drawn.spans[which]).imag) > CLEAR)
        upright = _loci(PERPENDICULAR, points, z[p], 1j * drawn.spans[which], p[:, None], count)
        ends = np.argwhere(np.triu(self.truths.apart & self.named))
        a, b = ends.T
        spans = 1j * np.exp(1j * self.truths.directions[a, b])
        mediators = _loci(MEDIATOR, ends, (z[a] + z[b]) / 2, spans, ends[:, :0], count)
        corners = np.concatenate([self.triangles[:, order] for order in ([0, 1, 2], [1, 2, 0], [2, 0, 1])])
        corners = corners[self.named[corners[:, 1], corners[:, 0]] & self.named[corners[:, 1], corners[:, 2]]]
        a, vertex, b = corners.T
        spans = np.exp(1j * self.truths.directions[vertex, a]) + np.exp(1j * self.truths.directions[vertex, b])
        bisectors = _loci(BISECTOR, corners, z[vertex], spans / np.abs(spans), corners[:, 1:2], count)
        every = joined(self.lines, upright, parallel, mediators, bisectors)
        nearest = feet(np.array(0.31 + 0.17j), every.origins, every.spans)
        first = classes(key_of_position(nearest))[0]
        return every.pick(first[first >= len(self.lines.kinds)])


def _segments_named(statements: list[Statement], count: int) -> Flags:
    named = np.zeros((count, count), bool)
    for statement in statements:
        predicate, points, _ = statement
        if is_equation(statement):
            pairs = list(zip(points[::2], points[1::2], strict=True))
        elif predicate == "circle":
            pairs = [(points[0], point) for point in points[1:]]
        else:
            pairs = [] if predicate == "cyclic" else [*combinations(points[:3], 2), *combinations(points[3:], 2)]
        for a, b in pairs:
            named[a, b] = named[b, a] = True
    named[:3, :3] = True  # a problem's first triangle has no givens
    return named
