"""Solving as a person does: whatever has one unknown first, with each value put in at once, and only then a system."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from ..cartesian.equations import Equation
from ..cartesian.polynomials import Unsound, coefficients, proportional
from ..cartesian.symbols import Symbol
from .elimination import Budget
from .roots import split_quadratic

_MOST_TERMS = 14  # in an equation that a person would still solve for an unknown


def in_turn(budget: Budget, equations: Sequence[Equation], goals: Collection[Symbol]) -> list[Equation]:
    """Equations that say as much, with every value that could be found in this way."""
    turns = _Turns(budget, equations)
    while not all(goal in turns.values for goal in goals) and turns.advance():
        pass
    is_done = all(goal in turns.values for goal in goals)
    return [turns.values[goal] for goal in goals] if is_done else [*turns.values.values(), *turns.pool]


class _Turns:
    def __init__(self, budget: Budget, equations: Sequence[Equation]) -> None:
        self.budget, self.ring = budget, budget.rules.ring
        self.coordinates = budget.rules.frame.coordinates
        self.values: dict[Symbol, Equation] = {}
        self.pool = [equation for equation in equations if equation.degrees]

    def advance(self) -> bool:
        found = self._single(self.pool) or self._of_a_pair() or self._of_a_system()
        if found:
            (symbol,) = found.degrees
            self.values[symbol] = found
            self.pool = self._put(self.pool, found, symbol)
        return bool(found)

    def _put(self, equations: Sequence[Equation], used: Equation, symbol: Symbol) -> list[Equation]:
        kept: list[Equation] = []
        for equation in (equation for equation in equations if equation is not used):
            with suppress(Unsound):
                if equation.degrees.get(symbol, 0) >= used.degrees[symbol]:
                    equation = self.budget.substitute(equation, used, symbol)
                if equation.degrees and not any(proportional(equation.polynomial, k.polynomial) for k in kept):
                    kept.append(equation)
        return kept

    def _single(self, equations: Sequence[Equation]) -> Equation | None:
        """The value from an equation that has one unknown."""
        for equation in sorted((e for e in equations if len(e.degrees) == 1), key=lambda e: max(e.degrees.values())):
            ((symbol, degree),) = equation.degrees.items()
            if degree == 1 and self._is_plain_in(equation, symbol):
                return equation
            if degree == 2 and (root := split_quadratic(self.budget.rules, equation, symbol)):
                return root
        return None

    def _is_plain_in(self, equation: Equation, symbol: Symbol) -> bool:
        """Whether the highest power of the symbol has a coefficient that is known, and is not zero."""
        leading = coefficients(equation.polynomial, symbol.variable)[-1]
        return not Equation.unknowns(self.ring, leading) and bool(self.ring.sign(leading))

    def _of_a_pair(self) -> Equation | None:
        """From two equations in two unknowns."""
        small = sorted((e for e in self.pool if len(e.degrees) == 2), key=_weight)
        for used, into in permutations(small, 2):
            if used.degrees.keys() == into.degrees.keys() and (found := self._eliminated([used, into])):
                return found
        return None

    def _of_a_system(self) -> Equation | None:
        return self._eliminated(self.pool)

    def _eliminated(self, equations: Sequence[Equation]) -> Equation | None:
        """One unknown after another is put in terms of the rest, until some value is found."""
        left, expressed = list(equations), list[Equation]()
        while move := min(self._moves(left), key=lambda move: move[0], default=None):
            _, used, symbol, into = move
            if into:
                left = [*(e for e in left if e is not into), *self._put([into], used, symbol)]
            else:
                left, expressed = self._put(left, used, symbol), [*expressed, used]
            if found := self._single(left):
                self.pool = [*reversed(expressed), *(e for e in self.pool if e not in expressed)]
                return found
        return None

    def _moves(self, left: list[Equation]) -> Iterator[tuple[tuple[float, ...], Equation, Symbol, Equation | None]]:
        """Each puts an equation into all the others, or takes it from one that has the same squares."""
        counts = Counter(symbol for equation in left for symbol in equation.degrees)
        for used in (equation for equation in left if len(equation.polynomial) <= _MOST_TERMS):
            if any(counts[symbol] == 1 and symbol not in self.coordinates for symbol in used.degrees):
                continue  # it only defines a quantity
            for symbol, degree in used.degrees.items():
                others = [other for other in left if other is not used and symbol in other.degrees]
                is_plain = self._is_plain_in(used, symbol)
                if degree == 1 and others and self.ring.sign(coefficients(used.polynomial, symbol.variable)[1]):
                    tier = 3 if not is_plain else 0 if _weight(used)[0] == 1 else 2
                    awkward = _awkwardness(used, symbol) + 2 * (symbol.name[0] == "x")
                    yield (tier, len(used.degrees), awkward, len(used.polynomial)), used, symbol, None
                elif degree == 2 and is_plain:
                    for into in (other for other in others if self._cancel(used, other, symbol)):
                        yield (1, len(into.degrees), len(used.polynomial), len(into.polynomial)), used, symbol, into

    def _cancel(self, used: Equation, into: Equation, symbol: Symbol) -> bool:
        """Whether a multiple of the one takes every square out of the other."""
        if into.degrees[symbol] != 2 or not self._is_plain_in(into, symbol):
            return False
        a, b = (coefficients(equation.polynomial, symbol.variable)[-1] for equation in (used, into))
        rest = into.polynomial * a - used.polynomial * b
        return all(degree == 1 for degree in Equation.unknowns(self.ring, rest).values())


def _weight(equation: Equation) -> tuple[int, int]:
    return max(equation.degrees.values()), len(equation.polynomial)


def _awkwardness(equation: Equation, symbol: Symbol) -> int:
    """Of the fractions that solving for the symbol would make."""
    leading = coefficients(equation.polynomial, symbol.variable)[1].leading_coefficient()
    return 3 * any((number / leading).q != 1 for number in equation.polynomial.coeffs())
