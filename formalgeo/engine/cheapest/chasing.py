"""The cheapest few equations that settle one question, found as a person chases an angle: by substituting."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from ...language.deadline import check_time
from .. import polynomials as poly
from ..polynomials import Polynomial
from . import tolls
from .equations import Equations, Kind
from .ledger import Bill, Item, Known

_MOST_TERMS, _HIGHEST_DEGREE = 10, 4
_FOR_EACH_UNKNOWN = 3  # a guess at what getting rid of one will cost


class Question(NamedTuple):
    """`settles` judges a polynomial in which nothing but `kept` is left."""

    kept: frozenset[int]
    settles: Callable[[Polynomial], bool]
    start: Polynomial | None = None  # without one, it starts from each equation that holds what is kept
    is_claim: bool = False  # whether `start` is yet to be shown zero
    toll: int = 0  # for solving `start` together with other equations


class Found(NamedTuple):
    cited: tuple[Item, ...]
    toll: int
    cost: int  # with what it cites


class _Rest(NamedTuple):
    polynomial: Polynomial
    bill: Bill
    cited: tuple[Item, ...]
    equations: int


class Chase:
    """Steps that are on the bill `paid` cost nothing more. It uses no equation beyond the `hardest` kind."""

    def __init__(self, equations: Equations, known: Known, question: Question, paid: Bill, hardest: Kind) -> None:
        self.hardest = hardest
        self.equations, self.known, self.question, self.paid = equations, known, question, paid
        self.work = 0
        self._angle_of = equations.symbols.angle_of
        self._nonzero = equations.symbols.positive | self._angle_of.keys()

    def run(self, bound: int, most: int) -> Found | None:
        """The cheapest that is found among `most` substitutions, if it costs less than `bound`."""
        waiting: list[tuple[int, int, int, _Rest]] = []
        seen: dict[frozenset[poly.Monomial], int] = {}
        arrivals, found, before = count(), None, self.paid.bit_count()
        fresh: Iterable[_Rest] = self._starts()
        while True:
            for rest in fresh:
                self.work += 1
                cost, left = rest.bill.bit_count() - before, poly.unknowns(rest.polynomial) - self.question.kept
                if ending := self._by_values(rest, left, bound):
                    found, bound = ending, ending.cost
                if left and (cost := cost + rest.equations) < seen.get(shape := frozenset(rest.polynomial), bound):
                    seen[shape] = cost
                    heapq.heappush(waiting, (cost + _FOR_EACH_UNKNOWN * len(left), next(arrivals), cost, rest))
            while waiting and waiting[0][2] + 1 >= bound:
                heapq.heappop(waiting)
            if not waiting or self.work >= most:
                return found
            check_time()
            fresh = self._substitutions(heapq.heappop(waiting)[3], bound + before)

    def _by_values(self, rest: _Rest, left: frozenset[int], bound: int) -> Found | None:
        """The ending that puts in the value of all that is left."""
        known, bill = self.known, rest.bill
        quantities = sorted({self._angle_of.get(unknown, unknown) for unknown in left})
        for quantity in quantities:
            if quantity not in known:
                return None
            bill |= known[quantity].bill
        cost = bill.bit_count() - self.paid.bit_count()
        if cost + rest.equations < bound and self.question.settles(self.equations.put_in(rest.polynomial, quantities)):
            cited = tuple(dict.fromkeys((*rest.cited, *quantities)))
            toll = tolls.of_algebra(self.equations, cited) + self.question.toll * bool(rest.equations)
            return Found(cited, toll, cost + toll) if cost + toll < bound else None
        return None

    def _starts(self) -> Iterator[_Rest]:
        if self.question.start is not None:
            yield self._tidied(self.question.start, self.paid, (), 0)
            return
        holding = (equation for unknown in self.question.kept for equation in self.equations.holding.get(unknown, ()))
        for item, polynomial, _, kind in holding:
            if kind <= self.hardest:
                yield self._tidied(polynomial, self.paid | self.known[item].bill, (item,), 1)

    def _substitutions(self, rest: _Rest, bound: int) -> Iterator[_Rest]:
        """Every way to get rid of one unknown: that with no value, or the dearest, which has to go in any case."""
        polynomial, known, holding = rest.polynomial, self.known, self.equations.holding

        def urgency(unknown: int) -> tuple[int, int]:
            value = known.get(self._angle_of.get(unknown, unknown))
            return (1, (value.bill & ~rest.bill).bit_count()) if value else (2, -len(holding.get(unknown, ())))

        unknown = max(sorted(poly.unknowns(polynomial) - self.question.kept), key=urgency)
        if (quantity := self._angle_of.get(unknown, unknown)) in known:
            put = self.equations.put_in(polynomial, (quantity,))
            yield self._tidied(put, rest.bill | known[quantity].bill, (*rest.cited, quantity), rest.equations)
        mine = poly.powers(polynomial, unknown)
        for item, _, theirs, kind in holding.get(unknown, ()):
            if kind > self.hardest:
                continue
            bill, is_new = rest.bill | known[item].bill, item not in rest.cited
            if bill.bit_count() + rest.equations + is_new < bound:
                self.work += kind > Kind.LINEAR
                # A claim must not be multiplied by a sum, which may be zero.
                is_safe = not self.question.is_claim or len(theirs[max(theirs)]) == 1
                without = _substituted(mine, theirs) if is_safe else None
                if without is None and not self.question.is_claim and rest.cited:
                    without = _substituted(theirs, mine)
                if without is not None and (without or self.question.is_claim):
                    yield self._tidied(without, bill, rest.cited + (item,) * is_new, rest.equations + is_new)

    def _tidied(self, polynomial: Polynomial, bill: Bill, cited: tuple[Item, ...], equations: int) -> _Rest:
        """With the values put in that are paid for already."""
        known, kept = self.known, self.question.kept
        quantities = {self._angle_of.get(unknown, unknown) for unknown in poly.unknowns(polynomial) - kept}
        if free := sorted(q for q in quantities if q in known and known[q].bill | bill == bill):
            polynomial = self.equations.put_in(polynomial, free)
            cited += tuple(quantity for quantity in free if quantity not in cited)
        return _Rest(poly.without_factors(polynomial, self._nonzero), bill, cited, equations)


def _substituted(into: dict[int, Polynomial], solved: dict[int, Polynomial]) -> Polynomial | None:
    """Both are given by the powers of one unknown. None unless the second can be solved for it, or for its square."""
    power = max(solved)
    if solved.keys() - {0, power} or any(other % power for other in into):
        return None
    over, under = solved.get(0, {}), solved[power]
    if len(into) <= 2 and max(into) == power and under.keys() == {()} and into[power].keys() == {()}:
        return poly.add(into.get(0, {}), over, -into[power][()] / under[()])
    total: Polynomial = {}
    highest = max(into) // power
    for own, part in into.items():
        for step in range(highest):
            part = poly.multiply(part, over if step < own // power else under)
        total = poly.add(total, part, (-1.0) ** (own // power))
    return total if len(total) <= _MOST_TERMS and max(map(len, total), default=0) <= _HIGHEST_DEGREE else None
