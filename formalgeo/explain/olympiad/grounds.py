"""What a chase adds up: equations that need no line of their own, or have one already."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, Segment, as_sum_of
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from .incidence import Incidence

MOST_CITED = 4


class Ground(NamedTuple):
    equation: Equation
    reason: str  # empty if a line states it, or if it is given in just these words
    cites: tuple[int, ...] = ()
    rule: str = ""  # the theorem that gives it, if it has no line
    source: object = None  # several from one circle may be cited as one


Sum = list[tuple[Ground, Number]]


class Known(NamedTuple):
    """What stands for a step, where it is used."""

    relation: Relation
    terms: Sum  # for an equation: those that add up to it, or to its reverse
    cites: tuple[int, ...] = ()  # for anything else: the lines that say it
    words: str = ""  # how that is named in a reason
    along: frozenset[int] = frozenset()  # the lines of the proof whose collinear points it takes for granted


def size(equation: Equation) -> Number:
    """How many angles or ratios it takes to write."""
    return sum(weight for weight in equation.terms.values() if weight > 0)


def as_relation(equation: Equation) -> Relation:
    ends = tuple(point for segment in equation.terms for point in segment)
    return Relation(equation.kind, ends, (*equation.terms.values(), equation.total))


def divisor(terms: Sum) -> int:
    return math.lcm(*(weight.denominator for _, weight in terms))


def cited(terms: Sum) -> set[int]:
    return {number for ground, _ in terms for number in ground.cites}


def total(kind: str, figure: Incidence, *weighted: tuple[Equation, Number]) -> Equation:
    """Segments of one line have one direction here. Equations of angles and of ratios take whole weights."""
    terms: dict[Segment, Number] = {}
    first: dict[tuple[str, ...], Segment] = {}
    constant: Number = int(kind == RATIOS)
    for equation, weight in weighted:
        _, own, number = as_sum_of(kind, equation)
        constant = constant * Fraction(number) ** int(weight) if kind == RATIOS else constant + weight * number
        for segment, share in own.items():
            known = first.setdefault(figure.line(segment) if kind == ANGLES else segment, segment)
            terms[known] = terms.get(known, 0) + weight * share
    terms = {segment: share for segment, share in terms.items() if share}
    return Equation(kind, terms, constant % 180 if kind == ANGLES else constant)


def gathered(kind: str, figure: Incidence, terms: Sum) -> Sum:
    """Without what only renames a line, and with several of one source as one where that is no longer."""
    weights: dict[int, tuple[Ground, Number]] = {}
    for ground, weight in terms:
        weights[id(ground)] = ground, weight + weights.get(id(ground), (ground, 0))[1]
    terms = [(g, weight) for g, weight in weights.values() if weight and total(kind, figure, (g.equation, 1)).terms]
    for source in dict.fromkeys(ground.source for ground, _ in terms if ground.source is not None):
        kin = [term for term in terms if term[0].source == source]
        counts = range(min(len(kin), 5 if len(kin) < 10 else 2), 1, -1)
        for group in (group for count in counts for group in combinations(kin, count)):
            if kind in (ANGLES, RATIOS) and (merged := _merged(kind, figure, group)):
                return gathered(kind, figure, [merged, *(term for term in terms if not any(term is t for t in group))])
    return terms


def _merged(kind: str, figure: Incidence, group: Sequence[tuple[Ground, Number]]) -> tuple[Ground, Number] | None:
    least, (first, *_) = min(max(weight, -weight) for _, weight in group), group[0]
    if any(weight % least for _, weight in group) or len(cited(list(group))) > 2:
        return None
    whole = total(kind, figure, *((ground.equation, weight // least) for ground, weight in group))
    if size(whole) != size(first.equation):
        return None
    return first._replace(equation=whole, cites=tuple(sorted(cited(list(group))))), least
