"""Terms as sympy expressions, and back."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

import sympy

from ...exact.numbers import Arithmetic, Rejected, is_plain, size
from ...exact.textbook import textbook
from ...language.deadline import check_time
from ...language.errors import InputError
from ...language.parser import Dialect, parse_term
from ...language.terms import PI, VARIABLE, Operation, Quantity, Term, evaluate, is_constant, operation

Expression: TypeAlias = Any  # sympy ships no types
RATIOS = ("Sin", "Cos", "Tan")
_LARGEST = 90  # nodes in an expression that a person would still work with


class Stuck(Exception):
    """The working has become something that no textbook would print."""


def unknowns(term: Term) -> Iterator[Term]:
    """Its quantities. The sine of one counts as an unknown of its own."""
    if isinstance(term, Quantity) or (
        isinstance(term, Operation) and term.operator in RATIOS and not is_constant(term)
    ):
        yield term
    elif isinstance(term, Operation):
        for operand in term.operands:
            yield from unknowns(operand)


def is_variable(term: Term) -> bool:
    return isinstance(term, Quantity) and term.attribute == VARIABLE


def is_ratio(term: Term) -> bool:
    return isinstance(term, Operation) and term.operator in RATIOS


def same(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-10)


class Symbols:
    """A constant such as cos 67° is a symbol too, so that it stays as it was written."""

    def __init__(self, decimals: bool, rounded: bool = False) -> None:
        self._decimals = decimals  # whether the problem has any
        self._rounded = rounded  # whether it asks for a rounding, for which nobody works sin 75° out in surds
        self._symbols: dict[Term, Expression] = {}
        self._terms: dict[Expression, Term] = {}
        self._constants: dict[Expression, Expression] = {}

    def symbol(self, term: Term) -> Expression:
        if term not in self._symbols:
            if is_constant(term):
                is_positive = evaluate(term) > 0
            else:
                is_positive = not is_variable(term) and not is_ratio(term)
            symbol = sympy.Symbol(f"s{len(self._symbols):03}", real=True, positive=is_positive or None)
            self._symbols[term], self._terms[symbol] = symbol, term
            if is_constant(term):
                self._constants[symbol] = sympy.Float(evaluate(term))
        return self._symbols[term]

    def free(self, expression: Expression) -> list[Term]:
        return [self._terms[s] for s in sorted(expression.free_symbols, key=str) if s not in self._constants]

    def is_exotic(self, expression: Expression) -> bool:
        return not expression.free_symbols.isdisjoint(self._constants)

    def of(self, term: Term) -> Expression:
        if isinstance(term, Fraction):
            return sympy.Rational(term.numerator, term.denominator)
        if isinstance(term, Quantity):
            return self.symbol(term)
        if term.operator in RATIOS or term.operator in ("sin", "cos", "tan", "asin", "acos", "atan"):
            return self.constant(term) if is_constant(term) else self.symbol(term)
        return _OPERATIONS[term.operator](*map(self.of, term.operands))

    def constant(self, term: Operation) -> Expression:
        """Worked out if that gives square roots at worst, but for such as sin 18°, which is best left as it is."""
        if is_ratio(term) and isinstance(angle := term.operands[0], Fraction):
            if angle % 15 or (self._rounded and angle % 30 and angle % 45):
                return self.symbol(term)
        exact = _exactly(term)
        return exact if is_plain(exact) and size(exact) < 12 else self.symbol(term)

    def value(self, expression: Expression, free: float = 1.2345) -> float:
        """Not a number, unless it is real. Whatever is free has some odd value."""
        others = {s: sympy.Float(free + int(s.name[1:]) ** 0.5 / 7) for s in expression.free_symbols}
        number = sympy.N(expression.xreplace(others | {s: v for s, v in self._constants.items() if s in others}))
        return float(number) if number.is_real else math.nan

    def vanishes(self, left: Expression, right: Expression) -> bool:
        """Whether the two are equal whatever their unknowns are."""
        pairs = [(self.value(left, free), self.value(right, free)) for free in (1.2345, 0.321)]
        return (left - right).expand() == 0 or all(same(*pair) for pair in pairs)

    def tidy(self, expression: Expression) -> Expression:
        check_time()
        if size(expression) > _LARGEST or expression.has(sympy.zoo, sympy.nan, sympy.Abs, sympy.I):
            raise Stuck
        if expression.is_Atom:
            return expression
        if not expression.free_symbols:
            return _exactly(sympy.expand(expression))
        opened = sympy.expand(expression)
        if all(power.exp > 0 for power in opened.atoms(sympy.Pow) if power.base.free_symbols):
            return opened
        return min(sympy.factor_terms(sympy.cancel(sympy.together(opened))), opened, key=size)

    def term(self, expression: Expression, decimals: bool = False) -> Term:
        """With `decimals`, 15/2 is 7.5 even if the problem has none."""
        if expression.is_Symbol:
            return self._terms[expression]
        if expression is sympy.pi:
            return PI
        if expression.is_Add and not expression.free_symbols and not (decimals or self._decimals):
            return parse_term(textbook(expression), Dialect.PROOF)  # as the answer has it
        if expression.is_Add:
            return self._sum(expression, decimals)
        if expression.is_Pow and expression.exp > 0:
            base, exponent = self.term(expression.base), Fraction(expression.exp.p, expression.exp.q)
            return Operation("Sqrt", (base,)) if exponent == 0.5 else Operation("Pow", (base, exponent))
        if not (expression.is_Rational or expression.is_Mul or expression.is_Pow):
            raise Stuck
        return self._product(expression, decimals or self._decimals)

    def _sum(self, expression: Expression, decimals: bool) -> Term:
        def place(part: Expression) -> tuple[float, ...]:
            free = [self.symbol(unknown) for unknown in self.free(part)]
            degree = sum(part.as_powers_dict().get(symbol, 0) for symbol in free)
            return -degree, not part.is_Rational and not free

        parts = sorted(expression.as_ordered_terms(), key=place)
        first = next((part for part in parts if not part.could_extract_minus_sign()), parts[0])
        parts.remove(first)

        def joined(total: Term, part: Expression) -> Term:
            if part.could_extract_minus_sign():
                return Operation("Sub", (total, self.term(-part, decimals)))
            return Operation("Add", (total, self.term(part, decimals)))

        return reduce(joined, parts, self.term(first, decimals))

    def _product(self, expression: Expression, decimals: bool) -> Term:
        if expression.could_extract_minus_sign() and not expression.is_Integer:
            return Operation("Neg", (self.term(-expression, decimals),))
        coefficient, factors = expression.as_coeff_mul()
        factors = sorted(factors, key=lambda f: (self.is_exotic(f), bool(self.free(f)), f is sympy.pi))
        over = [self.term(f) for f in factors if not (f.is_Pow and f.exp < 0)]
        under = [self.term(1 / f) for f in factors if f.is_Pow and f.exp < 0]
        ratio = Fraction(coefficient.p, coefficient.q)
        if not (decimals and 10**4 % ratio.denominator == 0 and not self.free(expression)) and ratio.denominator > 1:
            ratio, under = Fraction(ratio.numerator), [Fraction(ratio.denominator), *under]
        top = operation("Mul", *[ratio] * (ratio != 1 or not over), *over)
        return Operation("Div", (top, operation("Mul", *under))) if under else top


def _exactly(number: Term | Expression) -> Expression:
    """In the form that a record would have it."""
    try:
        exact = Arithmetic().of(number) if isinstance(number, Operation) else number
        return Arithmetic().of(parse_term(textbook(exact), Dialect.PROOF))
    except (Rejected, InputError):
        raise Stuck from None


_OPERATIONS: dict[str, Any] = {
    "pi": lambda: sympy.pi,
    "Add": sympy.Add,
    "Mul": sympy.Mul,
    "Pow": sympy.Pow,
    "Sub": lambda a, b: a - b,
    "Div": lambda a, b: a / b,
    "Neg": lambda a: -a,
    "Sqrt": sympy.sqrt,
}
