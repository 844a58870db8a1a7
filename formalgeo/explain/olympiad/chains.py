"""The order in which a chase's premises make a chain: ∡ABD = ∡AED = …"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation
from ...language.deadline import check_time
from ...language.olympiad.relations import ANGLES
from .grounds import size, total
from .sides import MOST_PAIRS, Pair, Side, Sides, is_loose

_LONGEST = 20  # links
_WIDEST = 4  # angles on a side
_KEPT = 100  # orders that are followed at a time, times the links


class Hop(NamedTuple):
    """`before` is the side that came last, regrouped so that the premise applies to it."""

    premise: int
    before: Side
    after: Side
    changed: tuple[int, int]  # how many angles, at the start of each, are the premise's own


class Chain(NamedTuple):
    cost: float
    start: Side
    end: Side
    hops: tuple[Hop, ...] = ()

    @property
    def reached(self) -> Side:
        return self.hops[-1].after if self.hops else self.start


class _Premise(NamedTuple):
    equation: Equation
    times: int
    at_vertices: bool  # whether it can be said of angles whose arms it names


def chain_of(sides: Sides, starts: Sequence[Chain], premises: Sequence[tuple[Equation, int]]) -> Chain | None:
    """The premises, each so many times, add up to start less end for each of `starts`. None if no chain is readable."""
    if len(premises) > _LONGEST or any(size(premise) * abs(weight) > MOST_PAIRS for premise, weight in premises):
        return None
    signed = [total(ANGLES, sides.figure, (premise, 1 if weight > 0 else -1)) for premise, weight in premises]
    terms = [
        _Premise(one, abs(weight), size(one) > 1 and not all(_looseness(*split) for split in sides.splits(one)))
        for one, (_, weight) in zip(signed, premises, strict=True)
    ]
    chains = [chain._replace(cost=chain.cost + _cost(sides, chain.start) + _cost(sides, chain.end)) for chain in starts]
    for _ in terms:
        check_time()
        best: dict[object, Chain] = {}
        for longer in sorted((c for chain in chains for c in _longer(sides, chain, terms)), key=lambda c: c.cost):
            reached = frozenset(map(sides.lines, longer.reached.pairs))
            best.setdefault((longer.start, reached, frozenset(hop.premise for hop in longer.hops)), longer)
        chains = list(best.values())[: _KEPT // len(terms)]
    return min(chains, key=lambda chain: chain.cost + _regrouping(sides, chain.reached, chain.end), default=None)


def _longer(sides: Sides, chain: Chain, premises: Sequence[_Premise]) -> Iterator[Chain]:
    reached, used = chain.reached, {hop.premise for hop in chain.hops}
    beside = [segment for pair in reached.pairs for segment in pair]
    present = set(map(sides.key, beside))
    left_over = [place for place in range(len(premises)) if place not in used]
    near = [place for place in left_over if not present.isdisjoint(map(sides.key, premises[place].equation.terms))]
    for place in near or left_over:
        premise, count, at_vertices = premises[place]
        for left, right in (tuple(side.times(count) for side in two) for two in sides.splits(premise, beside)):
            rest = _rest(sides, reached, left)
            before = Side(left.pairs + rest, reached.constant)
            new, kept = _uncancelled(sides, right.pairs, rest)
            after = Side(new + kept, (reached.constant + right.constant) % 180)
            if max(len(set(before.pairs)), len(set(after.pairs))) <= _WIDEST:
                cost = _cost(sides, before) + _cost(sides, after) + _regrouping(sides, reached, before)
                cost += 2 * (len(new) < len(right.pairs)) + 4 * at_vertices * _looseness(left, right)
                hop = Hop(place, before, after, (len(left.pairs), len(new)))
                yield chain._replace(cost=chain.cost + cost, hops=(*chain.hops, hop))


def _rest(sides: Sides, whole: Side, part: Side) -> tuple[Pair, ...]:
    """Angles that the whole has already are left as they are."""
    rest = list(whole.pairs)
    for pair in part.pairs:
        if not (same := next((other for other in rest if sides.lines(other) == sides.lines(pair)), None)):
            return sides.tidy((*whole.pairs, *(pair[::-1] for pair in part.pairs)))
        rest.remove(same)
    return min(tuple(rest), sides.tidy(rest), key=len)


def _uncancelled(sides: Sides, new: Sequence[Pair], old: Sequence[Pair]) -> tuple[tuple[Pair, ...], tuple[Pair, ...]]:
    """Both, without each angle whose reverse the other has."""
    fresh, kept = [], list(old)
    for pair in new:
        if reverse := next((other for other in kept if sides.lines(other) == sides.lines(pair)[::-1]), None):
            kept.remove(reverse)
        else:
            fresh.append(pair)
    return tuple(fresh), tuple(kept)


def _regrouping(sides: Sides, one: Side, other: Side) -> float:
    angles = set(map(sides.lines, one.pairs)) ^ set(map(sides.lines, other.pairs))
    return bool(angles) + 2 * max(len({line for angle in angles for line in angle}) - 3, 0)


def _looseness(left: Side, right: Side) -> bool:
    return any(map(is_loose, left.pairs + right.pairs))


def _cost(sides: Sides, side: Side) -> float:
    angles = set(side.pairs)
    return float(
        len(angles) ** 1.5
        + 0.3 * (len(side.pairs) - len(angles))
        + sides.unnamed_vertex * sum(map(sides.is_awkward, angles))
    )
