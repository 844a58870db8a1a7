"""The lines, midpoints and equal distances that some relations state."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from ...checker.olympiad.meanings import Segment
from ...coordinates.plane import span
from ...language.olympiad.relations import Relation

_ONE_POINT = 1e-7  # of the figure's size


class Incidence:
    def __init__(self, points: Mapping[str, complex], facts: Iterable[Relation]) -> None:
        self.points, self.facts = points, list(facts)
        self._least = _ONE_POINT * span(points.values()) if points else 0.0
        self.lines: list[tuple[str, ...]] = []
        self.rings: list[tuple[str, tuple[str, ...]]] = []  # a centre, and points at one distance from it
        for predicate, names, _ in self.facts:
            if predicate in ("coll", "midp"):
                self._add_line(names)
            if predicate in ("circle", "midp"):
                self._add_ring(names[0], names[1:])
            elif predicate == "cong" and len(shared := set(names[:2]) & set(names[2:])) == 1:
                self._add_ring(min(shared), [name for name in names if name not in shared])
        self._line_of = {
            frozenset(pair): line for line in self.lines for pair in combinations(line, 2) if self.apart(*pair)
        }

    def apart(self, a: str, b: str) -> bool:
        return abs(self.points[a] - self.points[b]) > self._least

    def share(self, one: Iterable[str], other: Iterable[str], count: int) -> bool:
        """Whether they have so many different points in common."""
        groups = combinations(set(one) & set(other), count)
        return any(all(self.apart(*pair) for pair in combinations(group, 2)) for group in groups)

    def in_order(self, names: Iterable[str]) -> tuple[str, ...]:
        """As the problem introduces them."""
        return tuple(filter(set(names).__contains__, self.points))

    def _add_line(self, names: Sequence[str]) -> None:
        while same := next((line for line in self.lines if self.share(line, names, 2)), None):
            self.lines.remove(same)
            names = (*same, *names)
        self.lines.append(self.in_order(names))

    def _add_ring(self, centre: str, names: Sequence[str]) -> None:
        same = [ring for ring in self.rings if ring[0] == centre and not set(ring[1]).isdisjoint(names)]
        self.rings = [ring for ring in self.rings if ring not in same]
        self.rings.append((centre, self.in_order([*names, *(name for _, ring in same for name in ring)])))

    def line(self, segment: Sequence[str]) -> tuple[str, ...]:
        return self._line_of.get(frozenset(segment)) or tuple(sorted(segment))

    def vertex(self, first: Segment, second: Segment) -> str | None:
        """The named point where their lines meet."""
        one, other = self.line(first), self.line(second)
        shared = [point for point in (*first, *second, *one) if point in one and point in other]
        return max(shared, key=(*first, *second).count) if shared and one != other else None

    def corner(self, first: Segment, second: Segment) -> tuple[str, str, str] | None:
        """Three points that name the angle from one line to the other."""
        if not (vertex := self.vertex(first, second)):
            return None
        a, c = (max(arm, key=lambda end: abs(self.points[end] - self.points[vertex])) for arm in (first, second))
        return a, vertex, c

    def ring(self, centre: str, point: str) -> tuple[str, ...]:
        return next((ring for middle, ring in self.rings if middle == centre and point in ring), ())

    def halved(self, middle: str) -> list[Segment]:
        """The segments whose midpoint it is."""
        pairs = (pair for centre, ring in self.rings if centre == middle for pair in combinations(ring, 2))
        return [(a, b) for a, b in pairs if self.apart(a, b) and middle in self.line((a, b))]
