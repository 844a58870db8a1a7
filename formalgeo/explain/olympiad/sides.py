"""An equation of angles as two sides, each a sum of angles between lines."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, Segment
from ...language.olympiad.relations import Relation
from .incidence import Incidence

Pair = tuple[Segment, Segment]  # the angle from the first to the second
MOST_PAIRS = 6


class Side(NamedTuple):
    pairs: tuple[Pair, ...]
    constant: Number = 0

    def times(self, count: int) -> "Side":
        return Side(self.pairs * count, self.constant * count % 180)


class Sides:
    def __init__(self, figure: Incidence, unnamed_vertex: float) -> None:
        """`unnamed_vertex` is what it costs to write an awkward angle."""
        self.figure, self.unnamed_vertex = figure, unnamed_vertex
        self._keys: dict[Segment, tuple[str, ...]] = {}

    def key(self, segment: Segment) -> tuple[str, ...]:
        """The same for all segments of one line."""
        if segment not in self._keys:
            self._keys[segment] = self.figure.line(segment)
        return self._keys[segment]

    def lines(self, pair: Pair) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.key(pair[0]), self.key(pair[1])

    def tidy(self, pairs: Iterable[Pair]) -> tuple[Pair, ...]:
        """Angles that are end to end become one."""
        key, kept = self.key, list[Pair]()
        for pair in pairs:
            while (ends := self.lines(pair))[0] != ends[1]:
                touching = [((key(a) == ends[1]) + (key(b) == ends[0]), -i) for i, (a, b) in enumerate(kept)]
                count, place = max(touching, default=(0, 0))
                if not count:
                    kept.append(pair)
                    break
                other = kept.pop(-place)
                pair = (other[0], pair[1]) if key(other[1]) == ends[0] else (pair[0], other[1])
        return tuple(kept)

    def splits(self, equation: Equation, beside: Sequence[Segment] = ()) -> Iterator[tuple[Side, Side]]:
        """Each way to have one angle alone on a side. Two lines may each be measured against one of `beside`."""
        minus, plus = ([s for s, w in equation.terms.items() for _ in range(int(sign * w))] for sign in (-1, 1))
        for start in dict.fromkeys(minus):
            for end in dict.fromkeys(plus):
                starts, ends = list(minus), list(plus)
                starts.remove(start)
                ends.remove(end)
                yield Side(((start, end),)), Side(self._paired(ends, starts), equation.total)
                if len(starts) > 1:
                    yield Side(self._paired(starts, ends)), Side(((end, start),), equation.total)
        if len(plus) == 1:
            yield Side(()), Side(((plus[0], minus[0]),), equation.total)
        for other in beside if len(plus) == 1 else ():
            if self.key(other) not in (self.key(plus[0]), self.key(minus[0])):
                yield Side(((other, plus[0]),)), Side(((other, minus[0]),), equation.total)
                yield Side(((minus[0], other),)), Side(((plus[0], other),), equation.total)

    def _paired(self, starts: list[Segment], ends: list[Segment]) -> tuple[Pair, ...]:
        pairs, ends = [], list(ends)
        for start in starts:
            pairs.append(min(((start, end) for end in ends), key=lambda two: (self.is_awkward(two), is_loose(two))))
            ends.remove(pairs[-1][1])
        return tuple(pairs)

    def is_awkward(self, pair: Pair) -> bool:
        """Whether its lines meet at no named point."""
        return set(self.key(pair[0])).isdisjoint(self.key(pair[1]))


def is_loose(pair: Pair) -> bool:
    return set(pair[0]).isdisjoint(pair[1])


def as_written(relation: Relation) -> tuple[Side, Side] | None:
    ends = list(zip(relation.points[::2], relation.points[1::2], strict=False))
    if relation.predicate == "aconst":
        return Side(((ends[0], ends[1]),)), Side((), relation.numbers[0])
    return (Side(((ends[0], ends[1]),)), Side(((ends[2], ends[3]),))) if relation.predicate == "eqangle" else None
