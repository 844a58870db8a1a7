"""A chase as rows, each with its reason."""

import math
from collections.abc import Iterator, Sequence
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
    source: object = None  # several from one circle, say, may be cited as one
    centre: str = ""  # of its circle, if it speaks of that


class Chase(NamedTuple):
    claim: str  # with the sides that the chain runs between
    links: list[Link]


Sum = list[tuple[Ground, Number]]


def gathered(sides: Sides, terms: Sum) -> Sum:
    """Without what only renames a line, and with several of one source as one where that is no longer."""
    weights: dict[int, tuple[Ground, Number]] = {}
    for ground, weight in terms:
        weights[id(ground)] = ground, weight + weights.get(id(ground), (ground, 0))[1]
    terms = [(ground, weight) for ground, weight in weights.values() if weight and sides.total((ground[0], 1)).terms]
    for source in dict.fromkeys(ground.source for ground, _ in terms if ground.source is not None):
        kin = [term for term in terms if term[0].source == source]
        counts = range(min(len(kin), 5 if len(kin) < 10 else 2), 1, -1)
        for group in (group for count in counts for group in combinations(kin, count)):
            if merged := _merged(sides, group):
                return gathered(sides, [merged, *(term for term in terms if not any(term is t for t in group))])
    return terms


def _merged(sides: Sides, group: Sequence[tuple[Ground, Number]]) -> tuple[Ground, Number] | None:
    least, grounds = min(max(weight, -weight) for _, weight in group), [ground for ground, _ in group]
    if any(weight % least for _, weight in group):
        return None
    total = sides.total(*((ground.equation, weight // least) for ground, weight in group))
    if size(total) > max(size(ground.equation) for ground in grounds):
        return None
    named = {point for segment in total.terms for point in segment}
    needs_centre = bool(total.total) or size(total) < 2 or any(ground.centre in named for ground in grounds)
    first = max(grounds, key=lambda ground: bool(ground.centre) == needs_centre)
    cites = tuple(sorted({number for ground in grounds for number in ground.cites}))
    return first._replace(equation=total, cites=cites), least


def divisor(terms: Sum) -> int:
    return math.lcm(*(weight.denominator for _, weight in terms))


def stated(equation: Equation, incidence: Incidence, name: Namer) -> str:
    if equation.kind in (ANGLES, RATIOS):
        return Sides(equation.kind, incidence, name).statement(equation)
    return in_words(as_relation(equation), name)


def listed(terms: Sum, incidence: Incidence, name: Namer) -> list[Link]:
    return [_link(stated(ground.equation, incidence, name), ground) for ground, _ in terms]


def chained(sides: Sides, claim: Relation, terms: Sum) -> Chase | None:
    """`terms` add up to the claim, or to its reverse. None if they make no readable chain."""
    equation, count = equation_of(claim), divisor(terms)
    if not equation or count * size(equation) > MOST_PAIRS:
        return None
    premises = [(ground.equation, int(weight * count)) for ground, weight in terms]
    if sides.total(*premises, (equation, -count)).terms:
        premises = [(premise, -weight) for premise, weight in premises]
    if written := sides.as_written(claim):
        ends = [written]
        if claim.predicate == "cong" and any(size(premise) > 1 for premise, _ in premises):
            ends.append((Side(((written[1].pairs[0][1], written[0].pairs[0][1]),), 1), Side((), 1)))
    else:
        beside = [s for premise, _ in premises for s in premise.terms] if sides.kind == ANGLES else [UNIT]
        ends = list(sides.splits(sides.total((equation, 1)), [] if equation.total else list(dict.fromkeys(beside))))
    multiples = {(_times(sides, left, count), _times(sides, right, count)): (left, right) for left, right in ends}
    if not (chain := chain_of(sides, list(multiples), premises)):
        return None
    return Chase(" = ".join(map(sides.written, multiples[chain.start, chain.end])), list(_rows(sides, chain, terms)))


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
        is_padded = not last.pairs and len(hop.before.pairs) > 1  # an angle and its reverse, added to a constant
        for side in (*[hop.before] * (not is_padded), after, *[chain.end] * is_last):
            if sides.looks(side) != sides.looks(last):
                row.append(sides.written(last := side))
        ground = terms[hop.premise][0]
        if legs := _equal_legs(ground, sides):
            ground = ground._replace(reason=legs)
        yield _link(" = ".join(row if row[1:] else [*row, sides.written(last)]).strip(), ground)
        opening = ""


def _equal_legs(ground: Ground, sides: Sides) -> str:
    """The sides that are known to be equal, if it says that the angles facing them are."""
    kind, terms, total = sides.total((ground.equation, 1))
    legs = [segment for segment, weight in terms.items() if abs(weight) == 1]
    if kind != ANGLES or total or (len(terms), len(legs)) != (3, 2) or not (apex := set(legs[0]) & set(legs[1])):
        return ""
    (base,), (top,), (a, b) = set(terms) - set(legs), apex, (min(set(leg) - apex) for leg in legs)
    is_known = top == ground.centre or b in sides.incidence.ring(top, a)
    is_triangle = sides.key(base) == sides.key((a, b))
    return in_words(Relation("cong", (top, a, top, b)), sides.name) if is_known and is_triangle else ""


def _link(statement: str, ground: Ground) -> Link:
    is_itself = sorted(ground.reason) == sorted(statement)
    return Link(statement, GIVEN * (not ground.cites) if is_itself else ground.reason, ground.cites)
