"""The auxiliary points that could be added to a figure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..language.deadline import check_time
from .loci import NAMES, Chart, Loci, feet
from .sorting import CLEAR, SAME, Flags, Points, Positions, classes, key_of_position
from .truths import pairs_of

# How a candidate is made. The first few are constructions of the table, and the others are meets of two loci.
WAYS = (
    *("midpoint", "mirror", "foot", "reflect", "circle", "parallelogram", "orthocenter", "incenter", "excenter"),
    *("drawn lines", "drawn line and line", "lines", "drawn line and circle", "line and circle", "circles"),
    *("drawn line and circumcircle", "circle and circumcircle", "drawn line and new line", "new line and circle"),
)
_CONSTRUCTIONS = 9
_FARTHEST = 6.0  # in sizes of the figure
_NEAREST = 2e-3
_SHALLOWEST = 2e-2  # the sine of the angle at which two loci cross
_MOST = 20_000  # of one kind; a larger figure gets a sample


class Made(NamedTuple):
    """Candidates, each with up to two constructions: a name's place in `NAMES`, and three points or fewer."""

    ways: Points
    positions: Positions
    parts: NDArray[np.int8]  # [candidate, construction, kind and points]

    def pick(self, which: Flags | Points) -> "Made":
        return Made(self.ways[which], self.positions[which], self.parts[which])


class Candidates:
    """Several constructions may give one position. `sites` are the different positions, in the chart's units.

    With `using`, only those are kept that are built on a point from that one onwards.
    """

    def __init__(self, chart: Chart, using: int = 0) -> None:
        self.chart, self._using, self._chance = chart, using, np.random.default_rng(0)
        with np.errstate(all="ignore"):
            kinds = [*map(self._some, self._constructed()), *self._met()]
            self.made = self._usable(Made(*map(np.concatenate, zip(*kinds, strict=True))))
        first, self.site_of = classes(key_of_position(self.made.positions), SAME / 20)
        self.sites = self.made.positions[first]

    def uses(self, index: int) -> list[tuple[str, tuple[int, ...]]]:
        """Its constructions, less the new point."""
        way, parts = self.made.ways[index], self.made.parts[index].tolist()
        names = [WAYS[way]] if way < _CONSTRUCTIONS else [NAMES[kind] for kind, *_ in parts]
        return [(name, tuple(p for p in part[1:] if p >= 0)) for name, part in zip(names, parts, strict=False)]

    def position(self, index: int) -> complex:
        return complex(self.made.positions[index] * self.chart.truths.size + self.chart.middle)

    def _some(self, made: Made) -> Made:
        check_time()
        count = len(made.ways)
        return made if count <= _MOST else made.pick(self._chance.choice(count, _MOST, replace=False))

    def _usable(self, made: Made) -> Made:
        kept = np.abs(made.positions) < _FARTHEST
        made = made.pick(kept & (made.parts[:, :, 1:].max((1, 2)) >= self._using) if self._using else kept)
        positions = self.chart.positions
        across = np.append(np.sort(positions.real), np.inf)
        near = (across[across.searchsorted(made.positions.real - _NEAREST)] < made.positions.real + _NEAREST).nonzero()[
            0
        ]
        nearest, suspects = np.full(len(near), np.inf), made.positions[near]
        for position in positions:
            np.minimum(nearest, np.abs(suspects - position), out=nearest)
        kept = np.ones(len(made.ways), bool)
        kept[near] = (nearest > _NEAREST) | ((nearest < SAME) & (made.ways[near] >= _CONSTRUCTIONS))
        return made.pick(kept)

    def _constructed(self) -> Iterator[Made]:
        chart, z = self.chart, self.chart.positions
        a, b = pairs_of(chart.count)
        a, b = a[chart.truths.apart[a, b]], b[chart.truths.apart[a, b]]
        yield _made("midpoint", (z[a] + z[b]) / 2, b, a)
        yield _made("mirror", 2 * z[b] - z[a], a, b)
        yield _made("mirror", 2 * z[a] - z[b], b, a)
        which, p = (~chart.lines.members).nonzero()
        lines = chart.lines.pick(which)
        foot = feet(z[p], lines.origins, lines.spans)
        yield _made("foot", foot, p, *lines.points.T[:2])
        yield _made("reflect", 2 * foot - z[p], p, *lines.points.T[:2])
        a, b, c = chart.triangles.T
        yield _made("circle", chart.centres, a, b, c)
        drawn = (chart.named[a, b].astype(int) + chart.named[b, c] + chart.named[c, a]) > 1
        yield _made("orthocenter", z[a] + z[b] + z[c] - 2 * chart.centres, a, b, c).pick(drawn)
        for p, q, r in ((a, b, c), (b, c, a), (c, a, b)):
            yield _made("parallelogram", z[p] + z[r] - z[q], p, q, r)
            u, v, w = np.abs(z[q] - z[r]), np.abs(z[r] - z[p]), np.abs(z[p] - z[q])
            yield _made("excenter", (v * z[q] + w * z[r] - u * z[p]) / (v + w - u), p, q, r).pick(drawn)
        yield _made("incenter", (v * z[q] + w * z[r] + u * z[p]) / (v + w + u), p, q, r).pick(drawn)

    def _met(self) -> Iterator[Made]:
        chart = self.chart
        drawn, others = chart.lines.pick(chart.drawn), chart.lines.pick(~chart.drawn)
        by_angle, circles, weak = chart.lines_by_angle(), chart.circles, chart.circumcircles
        for way, one, other, through_a_point in (
            ("drawn lines", drawn, drawn, False),
            ("drawn line and line", drawn, others, False),
            ("lines", others, others, False),
            ("drawn line and circle", drawn, circles, False),
            ("line and circle", others, circles, False),
            ("circles", circles, circles, False),
            ("drawn line and circumcircle", drawn, weak, True),
            ("circle and circumcircle", circles, weak, True),
            ("drawn line and new line", drawn, by_angle, False),
            ("new line and circle", by_angle, circles, False),
        ):
            check_time()
            fresh = (one.points.max(1) >= self._using)[:, None] | (other.points.max(1) >= self._using)
            if through_a_point:
                fresh &= one.members.astype(np.float32) @ other.members.T.astype(np.float32) == 1
            pairs = np.argwhere(np.triu(fresh, 1) if one is other else fresh)
            if len(pairs) > _MOST:
                pairs = self._chance.choice(pairs, _MOST, replace=False)
            yield from self._meets(way, one.pick(pairs[:, 0]), other.pick(pairs[:, 1]))

    def _meets(self, way: str, one: Loci, other: Loci) -> Iterator[Made]:
        """A meet may be a point of the figure over again, if that is not proved to be on both loci."""
        parts = np.stack([np.concatenate((loci.kinds[:, None], loci.points), 1) for loci in (one, other)], 1).astype(
            np.int8
        )
        shared = one.members & other.members
        which, points = shared.nonzero()
        for positions, sines in _crossings(one, other, way.count("circle") + (way == "circles")):
            kept = sines > _SHALLOWEST
            kept[which[np.abs(positions[which] - self.chart.positions[points]) < CLEAR]] = False
            yield Made(np.full(len(kept), WAYS.index(way)), positions, parts).pick(kept)


def _made(way: str, positions: Positions, *points: Points) -> Made:
    parts = np.full((len(positions), 2, 4), -1, np.int8)
    parts[:, 0, 1 : 1 + len(points)] = np.array(points).T
    return Made(np.full(len(positions), WAYS.index(way)), positions, parts)


def _crossings(one: Loci, other: Loci, circles: int) -> Iterator[tuple[Positions, np.ndarray]]:
    """Each meet, and the sine of the angle there. The last `circles` of the two are circles."""
    origins, spans = one.origins, one.spans
    if circles == 0:
        sines = (spans / other.spans).imag
        yield origins + ((other.origins - origins) / other.spans).imag / sines * spans, np.abs(sines)
        return
    if circles == 2:  # they meet on their radical axis
        apart = other.origins - origins
        share = 0.5 + (spans.real**2 - other.spans.real**2) / (2 * np.abs(apart) ** 2)
        origins, spans = origins + share * apart, 1j * apart / np.abs(apart)
    middles = feet(other.origins, origins, spans)
    halves = np.sqrt(other.spans.real**2 - np.abs(middles - other.origins) ** 2)
    sines = halves / other.spans.real * (np.abs(apart) / one.spans.real if circles == 2 else 1)
    for side in (1, -1):
        yield middles + side * halves * spans, sines
