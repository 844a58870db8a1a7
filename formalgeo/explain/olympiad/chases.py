"""A chase as rows, each with its reason."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, equation_of
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from ...language.olympiad.wording import Namer, in_words
from ...proof.steps import GIVEN
from ..prose import Link
from .chains import Chain, chain_of
from .incidence import Incidence
from .sides import MOST_PAIRS, UNIT, Side, Sides, as_relation, size

_SAME = "the same two lines"


class Ground(NamedTuple):
    """An equation that needs no line of its own, or has one already."""

    equation: Equation
    reason: str
    cites: tuple[int, ...] = ()
    source: object = None  # two from one circle, say, may be cited as one


Sum = list[tuple[Ground, Number]]


def gathered(sides: Sides, terms: Sum) -> Sum:
    """Without what only renames a line, and with two of one source as one where that is no longer."""
    weights: dict[int, tuple[Ground, Number]] = {}
    for ground, weight in terms:
        weights[id(ground)] = ground, weight + weights.get(id(ground), (ground, 0))[1]
    terms = [(ground, weight) for ground, weight in weights.values() if weight and sides.total((ground[0], 1)).terms]
    for (one, first), (other, second) in combinations(terms, 2):
        if one.source is not None and one.source == other.source and abs(first) == abs(second):
            both = sides.total((one.equation, 1), (other.equation, 1 if first == second else -1))
            if size(both) <= max(size(one.equation), size(other.equation)):
                merged = one._replace(equation=both, cites=tuple(sorted({*one.cites, *other.cites})))
                return gathered(sides, [(merged, first), *(t for t in terms if t[0] is not one and t[0] is not other)])
    return terms


def divisor(terms: Sum) -> int:
    return math.lcm(*(weight.denominator for _, weight in terms))


def stated(equation: Equation, incidence: Incidence, name: Namer) -> str:
    if equation.kind in (ANGLES, RATIOS):
        return Sides(equation.kind, incidence, name).statement(equation)
    return in_words(as_relation(equation), name)


def listed(terms: Sum, incidence: Incidence, name: Namer) -> list[Link]:
    return [_link(stated(ground.equation, incidence, name), ground) for ground, _ in terms]


def chained(sides: Sides, claim: Relation, terms: Sum) -> list[Link] | None:
    """`terms` add up to the claim, or to its reverse. None if they make no readable chain."""
    equation, count = equation_of(claim), divisor(terms)
    if not equation or count * size(equation) > MOST_PAIRS:
        return None
    premises = [(ground.equation, int(weight * count)) for ground, weight in terms]
    if sides.total(*premises, (equation, -count)).terms:
        premises = [(premise, -weight) for premise, weight in premises]
    if written := sides.as_written(claim):
        ends = [written]
        if claim.predicate == "cong":
            ends.append((Side(((written[1].pairs[0][1], written[0].pairs[0][1]),), 1), Side((), 1)))
    else:
        beside = [s for premise, _ in premises for s in premise.terms] if sides.kind == ANGLES else [UNIT]
        ends = list(sides.splits(sides.total((equation, 1)), [] if equation.total else list(dict.fromkeys(beside))))
    ends = [(_times(sides, left, count), _times(sides, right, count)) for left, right in ends]
    chain = chain_of(sides, ends, premises)
    return list(_rows(sides, chain, terms)) if chain else None


def _times(sides: Sides, side: Side, count: int) -> Side:
    return Side(side.pairs * count, sides.joined(sides.nothing, side.constant, count))


def _rows(sides: Sides, chain: Chain, terms: Sum) -> Iterator[Link]:
    last, opening = chain.start, sides.written(chain.start)
    if not chain.hops:
        is_common = sides.looks(last) == sides.looks(chain.end)
        yield Link(f"{opening} is common", "") if is_common else Link(f"{opening} = {sides.written(chain.end)}", _SAME)
    for hop in chain.hops:
        row = [opening]
        is_last = hop is chain.hops[-1]
        after = chain.end if is_last and sides.looks(hop.after) == sides.looks(chain.end) else hop.after
        for side in (hop.before, after, *[chain.end] * is_last):
            if sides.looks(side) != sides.looks(last):
                row.append(sides.written(last := side))
        yield _link(" = ".join(row if row[1:] else [*row, sides.written(last)]).strip(), terms[hop.premise][0])
        opening = ""


def _link(statement: str, ground: Ground) -> Link:
    is_itself = sorted(ground.reason) == sorted(statement)
    return Link(statement, GIVEN * (not ground.cites) if is_itself else ground.reason, ground.cites)
