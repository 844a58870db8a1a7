"""Making an unknown the subject of a formula, with the rest left as it is written."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ...language.terms import ZERO, Operation, Term, is_constant, operation
from .symbols import unknowns

Signed = tuple[int, Term]


class Subject(NamedTuple):
    head: Term  # the unknown, or its square
    formula: Term
    is_evident: bool  # whether it needs no more than moving terms across, and halving or the like


def addends(term: Term, sign: int = 1) -> Iterator[Signed]:
    if isinstance(term, Operation) and term.operator in ("Add", "Sub", "Neg"):
        for index, part in enumerate(term.operands):
            yield from addends(part, -sign if term.operator == "Neg" or (term.operator == "Sub" and index) else sign)
    elif term != ZERO:
        yield sign, term


def total(parts: list[Signed]) -> Term:
    """What is added comes before what is taken away."""
    if not parts:
        return ZERO
    (sign, first), *rest = sorted(parts, key=lambda part: -part[0])
    start = first if sign > 0 else Operation("Neg", (first,))
    return reduce(lambda sum_, part: Operation("Add" if part[0] > 0 else "Sub", (sum_, part[1])), rest, start)


def collected(term: Term) -> Term:
    """With a + a as 2a."""
    counts = Counter(addends(term))
    parts = [(sign, _times(count, part)) for (sign, part), count in counts.items()]
    return total(parts) if len(parts) < counts.total() else term


def subject(left: Term, right: Term, unknown: Term) -> Subject | None:
    """None unless it stands just once, and under no root."""
    if [*unknowns(left), *unknowns(right)].count(unknown) != 1:
        return None
    side, other = (left, right) if unknown in unknowns(left) else (right, left)
    is_evident = True
    while side not in (unknown, Operation("Pow", (unknown, Fraction(2)))):
        assert isinstance(side, Operation)
        if side.operator in ("Add", "Sub", "Neg"):
            parts = list(addends(side))
            sign, side = mine = next(part for part in parts if unknown in unknowns(part[1]))
            moved = [(-s, part) for s, part in parts if (s, part) != mine]
            other = total([(sign * s, part) for s, part in (*addends(other), *moved)])
        elif side.operator in ("Mul", "Div"):
            parts = list(_factors(side))
            power, side = mine = next(part for part in parts if unknown in unknowns(part[1]))
            moved = [(-p, part) for p, part in parts if (p, part) != mine]
            is_evident &= all(isinstance(part, Fraction) for _, part in moved) and power > 0
            other = _quotient([(power * p, part) for p, part in (*moved, *_factors(other))])
        else:
            return None
    return Subject(side, other, is_evident)


def _times(count: int, term: Term) -> Term:
    return Operation("Mul", (Fraction(count), term)) if count > 1 else term


def _factors(term: Term, power: int = 1) -> Iterator[Signed]:
    if isinstance(term, Operation) and term.operator in ("Mul", "Div"):
        for index, part in enumerate(term.operands):
            yield from _factors(part, -power if term.operator == "Div" and index else power)
    elif term != 1:
        yield power, term


def _quotient(parts: list[Signed]) -> Term:
    def product(power: int) -> Term:
        factors = [part for p, part in parts if p == power]
        factors.sort(
            key=lambda part: (not is_constant(part), isinstance(part, Operation) and part[0] in ("Sin", "Cos", "Tan"))
        )
        return operation("Mul", *factors or [Fraction(1)])

    return Operation("Div", (product(1), product(-1))) if any(p < 0 for p, _ in parts) else product(1)
