"""A chain of angles as rows, each with its reason."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ...proof.steps import GIVEN
from ..prose import Link
from .angles import Angle, Directed, Named, NeedsDirected, Ordinary
from .chains import Chain
from .grounds import Ground, size
from .reasons import fact_and_reason
from .sides import Side, Sides

_Lines = tuple[tuple[str, ...], tuple[str, ...]]


class _Stop(NamedTuple):
    side: Side
    tied: int  # how many angles, at its start, must keep their own points
    ground: Ground | None = None  # by which it is reached


class Rows:
    """`ends` are the chain's first and last side, and `said` their words."""

    def __init__(self, sides: Sides, angles: Directed, chain: Chain, grounds: Sequence[Ground], is_tied: bool) -> None:
        """If `is_tied`, the chain's ends must keep their own points."""
        self._sides, self._angles = sides, angles
        self._stops = stops = list(self._stops_of(chain, grounds, is_tied))
        self._named = self._names()
        self._texts = angles.written(self._named)
        self.ends, self.said = (self._named[0], self._named[-1]), (self._texts[0], self._texts[-1])
        self.are_right = len(chain.hops) == 2 and chain.hops[0].after == Side((), 90) and len(chain.start.pairs) == 1
        self.are_right = self.are_right and len(chain.end.pairs) == 1 and not chain.end.constant
        self.links = list(self._right() if self.are_right else self._links()) if len(stops) > 2 else [self._common()]

    def _right(self) -> Iterator[Link]:
        """Two right angles are each said to be one."""
        for side, ground in zip(self.ends, (stop.ground for stop in self._stops if stop.ground), strict=True):
            words = f"{self._angles.words(side.angles[0])} = 90°"
            yield Link(words, ground.reason or fact_and_reason(ground, self._angles.name), ground.cites)

    def _stops_of(self, chain: Chain, grounds: Sequence[Ground], is_tied: bool) -> Iterator[_Stop]:
        last = chain.start
        yield _Stop(last, len(last.pairs) * is_tied)
        for hop in chain.hops:
            ground = grounds[hop.premise]
            is_at_one_point = bool(set.intersection(*map(set, ground.equation.terms)))
            is_own = not is_at_one_point if size(ground.equation) > 1 else ground.equation.total not in (0, 90)
            yield from self._between(last, hop.before)
            yield _Stop(hop.before, hop.changed[0] * is_own)
            yield _Stop(last := hop.after, hop.changed[1] * is_own, ground)
        yield from self._between(last, chain.end)
        yield _Stop(chain.end, len(chain.end.pairs) * is_tied)

    def _between(self, one: Side, other: Side) -> Iterator[_Stop]:
        """Angles that are joined and split again are shown joined."""
        joined = Side(self._sides.tidy(one.pairs), one.constant)
        if len(self._regrouped(one, other)) > 3 and len(joined.pairs) < min(len(one.pairs), len(other.pairs)):
            yield _Stop(joined, 0)

    def _regrouped(self, one: Side, other: Side) -> list[tuple[str, ...]]:
        """The lines of the angles that only one of them has."""
        first, second = (Counter(map(self._sides.lines, side.pairs)) for side in (one, other))
        return list(dict.fromkeys(line for angle in (first - second) + (second - first) for line in angle))

    def _names(self) -> list[Named]:
        """An angle that is free to, keeps the name that it had, or takes the one that it is about to get."""
        named: list[Named] = []
        before: dict[_Lines, Angle] = {}
        for place, (side, tied, _) in enumerate(self._stops):
            angles: list[Angle] = []
            for index, pair in enumerate(side.pairs):
                lines, like = self._sides.lines(pair), next((a for s in named for a in s.angles), None)
                own = self._angles.angle(pair) if index < tied else before.get(lines) or self._coming(lines, place)
                angles.append(own or self._angles.any_angle(pair, like))
            named.append(Named(tuple(angles), side.constant))
            before = dict(zip(map(self._sides.lines, side.pairs), angles, strict=True))
        return named

    def _coming(self, lines: _Lines, place: int) -> Angle | None:
        for side, tied, _ in self._stops[place:]:
            if lines not in (own := list(map(self._sides.lines, side.pairs))):
                break
            if own.index(lines) < tied:
                return self._angles.angle(side.pairs[own.index(lines)])
        return None

    def _common(self) -> Link:
        (one, other), (left, right) = self.ends, self.said
        if one.looks == other.looks or sorted(one.angles[0]) == sorted(other.angles[0]):
            return Link(f"{left} is common", "") if left == right else Link(f"{left} = {right}", "common angle")
        default = "common angle" if self._angles.is_ordinary else "the same two lines"
        return Link(f"{left} = {right}", self._angles.renaming(one.angles[0], other.angles[0]) or default)

    def _links(self) -> Iterator[Link]:
        """A step that needs no reason shares the next one's row, or else the last."""
        row, links = [self._texts[0]], list[Link]()
        for place in range(1, len(self._stops)):
            one, other, ground = self._named[place - 1], self._named[place], self._stops[place].ground
            if ground or one.looks != other.looks:
                row.append(self._texts[place])
                if reason := self._by(ground, one, other) if ground else self._unprompted(place):
                    fact, _, why = reason.partition(": ")
                    reason = (
                        (why or GIVEN)
                        if sorted(fact) == sorted(" = ".join(row[-2:])) and (why or not (ground and ground.cites))
                        else reason
                    )
                    links.append(Link(" = ".join(row).strip(), reason, ground.cites if ground else ()))
                    row = [""]
        yield from links[:-1]
        yield links[-1]._replace(statement=links[-1].statement + " = ".join(row))

    def _by(self, ground: Ground, one: Named, other: Named) -> str:
        angles, reason = self._angles, fact_and_reason(ground, self._angles.name)
        first, second = (side.angles[0] if side.angles else () for side in (one, other))
        if ground.rule == "inscribed angles" and len(first) == len(second) == 3 and {*first[::2]} == {*second[::2]}:
            if isinstance(angles, Ordinary) and angles.are_supplementary(first, second):
                return "opposite angles of the cyclic quadrilateral " + self._word((*first, second[1]))
            return f"inscribed angles on {self._word(sorted(first[::2]))}"
        is_parallel = size(ground.equation) == 1 and not ground.equation.total
        if is_parallel and isinstance(angles, Ordinary) and first and second and first[1] != second[1]:
            return f"{angles.at_parallels(first, second)}, {reason}"
        return reason

    def _unprompted(self, place: int) -> str:
        """Why a side is the one before it in other words."""
        one, other = self._named[place - 1 : place + 1]
        lines = self._regrouped(self._stops[place - 1].side, self._stops[place].side)
        if not lines:
            renamed = [(a, b) for a in one.angles for b in other.angles if a[1] == b[1] and a != b]
            changed = [(a, b) for a, b in renamed if a not in other.angles and b not in one.angles]
            return self._angles.renaming(*changed[0]) if changed else ""
        if len(lines) == 2 or set.intersection(*map(set, lines)):
            return ""
        corners = [sorted(set(first) & set(second))[:1] for first, second in combinations(lines, 2)]
        if len(lines) == 3 and all(corners):
            is_exterior = self._angles.is_ordinary and not any("180°" in t for t in self._texts[place - 1 : place + 1])
            triangle = self._word(self._sides.figure.in_order(corner for (corner,) in corners))
            return f"exterior angle of △{triangle}" if is_exterior else f"angle sum of △{triangle}"
        if self._angles.is_ordinary:
            raise NeedsDirected
        return "" if len(lines) == 3 else "regrouping"

    def _word(self, points: Sequence[str]) -> str:
        return "".join(map(self._angles.name, points))
