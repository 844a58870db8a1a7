"""A term multiplied out, as a sum of products of powers."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce

from ..language.description import DISTANCE
from ..language.terms import Operation, Quantity, Term

ROOT = "Root"  # a whole number above 1, whose power is between 0 and 1
Product = frozenset[tuple[Quantity, Fraction]]
Sum = dict[Product, Fraction]  # no coefficient is 0
ONE: Product = frozenset()
_MOST_TERMS, _HIGHEST_POWER, _LARGEST_ROOTED = 64, 12, 10**9


class Untranslatable(Exception):
    """No relation says it."""


def add(sums: Iterable[Sum]) -> Sum:
    total: Sum = {}
    for product, coefficient in (term for each in sums for term in each.items()):
        total[product] = total.get(product, 0) + coefficient
    if len(total) > _MOST_TERMS:
        raise Untranslatable
    return {product: coefficient for product, coefficient in total.items() if coefficient}


def times(first: Sum, second: Sum) -> Sum:
    return add(_product([*one, *other], a * b) for one, a in first.items() for other, b in second.items())


def negated(total: Sum) -> Sum:
    return {product: -coefficient for product, coefficient in total.items()}


def _product(factors: Iterable[tuple[Quantity, Fraction]], coefficient: Fraction) -> Sum:
    powers: dict[Quantity, Fraction] = {}
    for base, exponent in factors:
        powers[base] = powers.get(base, 0) + exponent
    for base, exponent in powers.items():
        if base.attribute == ROOT:
            whole, powers[base] = divmod(exponent, 1)
            coefficient *= Fraction(base.points) ** whole
    return {frozenset(factor for factor in powers.items() if factor[1]): coefficient}


def power(total: Sum, exponent: Fraction) -> Sum:
    """Only what is known to be positive is divided by, or has its root taken."""
    if abs(exponent) > _HIGHEST_POWER or exponent.denominator > _HIGHEST_POWER:
        raise Untranslatable
    if exponent.denominator == 1 and exponent > 0:
        return reduce(times, [total] * int(exponent))
    if len(total) != 1:
        raise Untranslatable
    ((product, coefficient),) = total.items()
    if any(base.attribute not in (DISTANCE, ROOT) for base, _ in product):
        raise Untranslatable
    factors = [(base, own * exponent) for base, own in product]
    if exponent.denominator == 1:
        return _product(factors, coefficient ** int(exponent))
    factors += [(prime, exponent) for prime in _primes(coefficient.numerator)]
    return _product([*factors, *((prime, -exponent) for prime in _primes(coefficient.denominator))], Fraction(1))


def _primes(number: int) -> list[Quantity]:
    if not 0 < number <= _LARGEST_ROOTED:
        raise Untranslatable
    primes = []
    for divisor in range(2, math.isqrt(number) + 1):
        while number % divisor == 0:
            primes.append(divisor)
            number //= divisor
    return [Quantity(ROOT, str(prime)) for prime in (*primes, number) if prime > 1]


def expanded(term: Term, known: Mapping[Quantity, Sum]) -> Sum:
    """`known` is what some quantities stand for."""
    if isinstance(term, Quantity):
        return known.get(term, {frozenset({(term, Fraction(1))}): Fraction(1)})
    if not isinstance(term, Operation):
        return add([{ONE: Fraction(term)}])
    match term.operator, [expanded(operand, known) for operand in term.operands]:
        case "Add", parts:
            return add(parts)
        case "Sub", [first, second]:
            return add((first, negated(second)))
        case "Neg", [first]:
            return negated(first)
        case "Mul", parts:
            return reduce(times, parts)
        case "Div", [first, second]:
            return times(first, power(second, Fraction(-1)))
        case "Sqrt", [first]:
            return power(first, Fraction(1, 2))
        case "Pow", [first, second] if second.keys() == {ONE}:
            return power(first, second[ONE])
    raise Untranslatable
