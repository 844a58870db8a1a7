"""The equations that a proof may cite, and what one of them says once the other values are put in."""

import math
from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from ...language.terms import Quantity, sine_of
from .. import polynomials as poly
from ..algebra import Algebra
from ..polynomials import Polynomial
from ..state import fingerprint
from ..symbols import Constraint, Symbols
from ..tolerance import ROOT, close
from .ledger import Item


class Kind(IntEnum):
    LINEAR = 0
    CURVED = 1
    SINES = 2


class Equation(NamedTuple):
    """Or an inequality."""

    item: Item
    constraint: Constraint
    quantities: frozenset[int]  # with each angle in the place of its sine and cosine
    kind: Kind


class Holder(NamedTuple):
    """An equation, ready to be solved for one of its unknowns."""

    item: Item
    polynomial: Polynomial
    powers: dict[int, Polynomial]
    kind: Kind


class Equations:
    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.values: dict[int, float] = {}  # an unknown has one value here, even where the givens conflict
        self.concluded: dict[Item, Constraint] = {}  # by a given or a rule, which may be too dear to derive
        self.stated: dict[Item, Equation] = {}
        self.about: dict[int, list[Equation]] = {}  # by quantity
        self.holding: dict[int, list[Holder]] = {}  # by unknown, the plain polynomials that a chase can use

    def item(self, constraint: Constraint) -> Item:
        """An equation that states a value is that value."""
        polynomial = constraint.polynomial
        if len(polynomial) <= 2 and not (constraint.strict or constraint.helpers):
            terms = [monomial for monomial in polynomial if monomial]
            if len(terms) == 1 and len(terms[0]) == 1 and self.is_quantity(terms[0][0]):
                if self.may_be(terms[0][0], -polynomial.get((), 0.0) / polynomial[terms[0]]):
                    return terms[0][0]
        return fingerprint(constraint)

    def may_be(self, unknown: int, value: float) -> bool:
        """The first value that is asked about is kept."""
        return close(self.values.setdefault(unknown, value), value, ROOT)

    def state(self, item: Item) -> None:
        """Call this once the equation has been derived."""
        constraint = self.concluded[item]
        quantities = self.quantities(constraint)
        kind = self.kind_of(constraint.polynomial)
        self.stated[item] = equation = Equation(item, constraint, quantities, kind)
        for quantity in quantities:
            self.about.setdefault(quantity, []).append(equation)
        lowest = poly.without_factors(constraint.polynomial, self.symbols.positive)
        for unknown in () if constraint.strict or constraint.helpers else sorted(poly.unknowns(lowest)):
            holder = Holder(item, lowest, poly.powers(lowest, unknown), kind)
            self.holding.setdefault(unknown, []).append(holder)

    def kind_of(self, polynomial: Polynomial) -> Kind:
        if not poly.unknowns(polynomial).isdisjoint(self.symbols.angle_of):
            return Kind.SINES
        return Kind.LINEAR if poly.is_linear(polynomial) else Kind.CURVED

    def constraint(self, item: Item) -> Constraint:
        if isinstance(item, int):
            return Constraint({(item,): 1.0} | poly.constant(-self.values[item]))
        return self.stated[item].constraint

    def is_quantity(self, unknown: int) -> bool:
        return isinstance(self.symbols.meaning[unknown], Quantity)

    def quantities(self, constraint: Constraint) -> frozenset[int]:
        angle_of = self.symbols.angle_of
        parts = (constraint.polynomial, *constraint.helpers)
        return frozenset(filter(self.is_quantity, {angle_of.get(u, u) for part in parts for u in poly.unknowns(part)}))

    def put_in(self, polynomial: Polynomial, known: Collection[int]) -> Polynomial:
        """With the values of these quantities, and of their sines and cosines."""
        angle_of, total = self.symbols.angle_of, dict[poly.Monomial, float]()
        for monomial, coefficient in polynomial.items():
            rest = []
            for unknown in monomial:
                if unknown in known:
                    coefficient *= self.values[unknown]
                elif (angle := angle_of.get(unknown, 0)) in known:
                    is_sine = self.symbols.sine_and_cosine[angle][0] == unknown
                    coefficient *= sine_of(self.values[angle] if is_sine else 90 - self.values[angle])
                else:
                    rest.append(unknown)
            if coefficient:
                poly.accumulate(total, tuple(rest), coefficient)
        return total

    def roots(self, constraint: Constraint, unknown: int, known: Collection[int] = ()) -> list[float] | None:
        """The admissible values of the one quantity that is not known. None if the equation does not bound them."""
        algebra = Algebra(self.symbols)
        if not constraint.helpers:
            polynomial = self.put_in(constraint.polynomial, known)
            if (left := poly.unknowns(polynomial)) == {unknown}:
                return [root for root in poly.real_roots(polynomial) if algebra.admits(unknown, root)]
            if not left:
                return None
            constraint, known = Constraint(polynomial), ()
        for other in known:
            algebra.assign(other, self.values[other], 0)
        algebra.add(constraint, 0)
        algebra.propagate()
        if algebra.conflict is not None:
            return []
        if (value := algebra.linear.value(unknown)) is not None:
            return [value]
        return list(algebra.splits[unknown].values) if unknown in algebra.splits else None

    def fails(self, equation: Equation, trial: tuple[int, float] | None = None) -> bool:
        """Whether it is false of the values, or of those with one on trial."""
        if equation.constraint.helpers:
            return False
        known = equation.quantities - {trial[0]} if trial else equation.quantities
        rest = self.put_in(equation.constraint.polynomial, known)
        if not poly.unknowns(rest) <= {trial[0] if trial else 0}:
            return False
        terms = [value * (trial[1] if trial else 1.0) ** len(monomial) for monomial, value in rest.items()]
        total, slack = math.fsum(terms), ROOT * max(map(abs, terms), default=0.0)
        return total <= slack if equation.constraint.strict else abs(total) > slack

    def polynomials(self, items: Iterable[Item]) -> list[Polynomial]:
        """Those of the equations among these, less the values."""
        found = [self.concluded[item] for item in items if item in self.concluded]
        return [constraint.polynomial for constraint in found if not constraint.strict]
