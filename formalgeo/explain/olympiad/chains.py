"""The order in which a chase's premises make a chain: ∡ABD = ∡AED = …"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation
from ...language.deadline import check_time
from .sides import MOST_PAIRS, Side, Sides, size

_LONGEST = 16  # links
_WIDEST = 4  # angles or ratios on a side
_KEPT = 8  # orders that are followed at a time


class Hop(NamedTuple):
    """`before` is the side that came last, regrouped so that the premise applies to it."""

    premise: int
    before: Side
    after: Side


class Chain(NamedTuple):
    cost: float
    start: Side
    end: Side
    hops: tuple[Hop, ...] = ()

    @property
    def reached(self) -> Side:
        return self.hops[-1].after if self.hops else self.start


def chain_of(sides: Sides, ends: Sequence[tuple[Side, Side]], premises: Sequence[tuple[Equation, int]]) -> Chain | None:
    """The premises, each so many times, add up to left less right for each of `ends`. None if no chain is readable."""
    if len(premises) > _LONGEST or any(size(premise) * abs(weight) > MOST_PAIRS for premise, weight in premises):
        return None
    signed = [(sides.total((premise, 1 if weight > 0 else -1)), abs(weight)) for premise, weight in premises]
    chains = [Chain(_cost(sides, start) + _cost(sides, end), start, end) for start, end in ends]
    for _ in signed:
        check_time()
        best: dict[object, Chain] = {}
        for longer in sorted((c for chain in chains for c in _longer(sides, chain, signed)), key=lambda c: c.cost):
            best.setdefault((longer.start, frozenset(hop.premise for hop in longer.hops)), longer)
        chains = list(best.values())[:_KEPT]
    return chains[0] if chains else None


def _longer(sides: Sides, chain: Chain, premises: Sequence[tuple[Equation, int]]) -> Iterator[Chain]:
    reached, used = chain.reached, {hop.premise for hop in chain.hops}
    beside = [segment for pair in reached.pairs for segment in pair]
    present, width = set(map(sides.key, beside)), len(sides.tidy(reached.pairs))
    left_over = [place for place in range(len(premises)) if place not in used]
    near = [place for place in left_over if not present.isdisjoint(map(sides.key, premises[place][0].terms))]
    for place in near or left_over:
        premise, count = premises[place]
        for left, right in sides.splits(premise, beside):
            rest = sides.tidy((*reached.pairs, *[left.pairs[0][::-1]] * count))
            before = Side(left.pairs * count + rest, reached.constant)
            after = Side(right.pairs * count + rest, sides.joined(reached.constant, right.constant, count))
            if max(len(set(before.pairs)), len(set(after.pairs))) <= _WIDEST:
                is_regrouped = len(before.pairs) != width or not set(rest) <= set(reached.pairs)
                cost = _cost(sides, before) + _cost(sides, after) + is_regrouped
                yield Chain(chain.cost + cost, chain.start, chain.end, (*chain.hops, Hop(place, before, after)))


def _cost(sides: Sides, side: Side) -> float:
    return len(side.pairs) ** 1.5 + 0.4 * sum(map(sides.is_awkward, side.pairs))
