"""Solving an equation in one unknown, with the rows that a person would write on the way."""

import math
from typing import NamedTuple

import sympy

from ...exact.numbers import size
from .symbols import Expression, Stuck, Symbols, same

_HIGHEST = 4
_MOST_ROOTS = 3


class Row(NamedTuple):
    left: Expression
    right: Expression
    how: str = ""


class Solution(NamedTuple):
    roots: list[Expression]  # those that are real, from the least
    rows: list[Row]
    how: str = ""


def solution(left: Expression, right: Expression, unknown: Expression, symbols: Symbols) -> Solution:
    """With other unknowns in it, the equation must be linear in this one, or in its square."""
    rows, (first, second) = [], _cleared(left, right, unknown)
    if (first, second) != (left, right):
        rows.append(Row(first, second, "cross-multiplying" if first.is_polynomial(unknown) else ""))
    if not (first - second).is_polynomial(unknown):
        rows = _squarings(first - second, unknown)
        first, second, _ = rows[-1]
    opened = [sympy.expand(first), sympy.expand(second)]
    rows.append(Row(*opened) if opened[0].has(unknown) else Row(*opened[::-1]))
    polynomial = sympy.Poly(sympy.expand(first - second), unknown)
    if not 0 < polynomial.degree() <= _HIGHEST or size(polynomial.as_expr()) > 120:
        raise Stuck
    if len(symbols.free(polynomial.as_expr())) > 1:
        return Solution([_formula(polynomial, symbols)], rows)
    if symbols.value(polynomial.LC()) < 0:
        polynomial = -polynomial
    if len(polynomial.terms()) - bool(polynomial.TC()) == 1:
        power = unknown ** polynomial.degree()
        polynomial *= polynomial.LC().q if polynomial.LC().is_Rational else 1
        rows.append(Row(symbols.tidy(polynomial.LC()) * power, symbols.tidy(-polynomial.TC())))
        rows += [Row(power, symbols.tidy(-polynomial.TC() / polynomial.LC()))] * (power != unknown)
        found = Solution(_roots(polynomial, symbols), rows)
    else:
        found = _by_factors(polynomial, rows, symbols)
    # Squaring, and multiplying by what may be zero, bring in roots of their own.
    values = [[symbols.value(side.xreplace({unknown: root})) for side in (left, right)] for root in found.roots]
    return found._replace(roots=[root for root, pair in zip(found.roots, values, strict=True) if same(*pair)])


def _cleared(left: Expression, right: Expression, unknown: Expression) -> tuple[Expression, Expression]:
    (a, b), (c, d) = (sympy.fraction(sympy.together(side)) for side in (left, right))
    if b.has(unknown) or d.has(unknown) or (b != 1 and d != 1 and a.has(unknown) and c.has(unknown)):
        b, d = (sympy.S.One, sympy.S.One) if b == d else (b, d)
        return tuple(sympy.Mul(p, q, evaluate=1 in (p, q) or not (p.is_Add or q.is_Add)) for p, q in ((a, d), (c, b)))
    return left, right


def _squarings(difference: Expression, unknown: Expression) -> list[Row]:
    """One root at a time is put alone on its side, and squared away."""
    rows: list[Row] = []
    for _ in range(_MOST_ROOTS):
        difference = sympy.numer(sympy.together(difference))
        opened = sympy.expand(difference)
        powers = (power for power in opened.atoms(sympy.Pow) if power.base.has(unknown))
        roots = sorted((power for power in powers if power.exp == sympy.S.Half), key=sympy.default_sort_key)
        if not roots:
            break
        alone = sympy.Add(*(term for term in sympy.Add.make_args(opened) if term.has(roots[-1])))
        sign = -1 if alone.could_extract_minus_sign() else 1
        alone, rest = sign * alone, sign * (alone - opened)
        shared = sympy.gcd(*(side.as_content_primitive()[0] for side in (alone, rest))) if rest else 1
        alone, rest = sympy.factor_terms(alone / shared), sympy.expand(rest / shared)
        rows += [Row(alone, rest), Row(sympy.expand(alone**2), sympy.expand(rest**2), "squaring")]
        difference = rows[-1].left - rows[-1].right
    if not rows or not difference.is_polynomial(unknown):
        raise Stuck
    return rows


def _formula(polynomial: Expression, symbols: Symbols) -> Expression:
    degree = polynomial.degree()
    if degree > 2 or (degree == 2 and (polynomial.nth(1) != 0 or not polynomial.gen.is_positive)):
        raise Stuck
    power = symbols.tidy(-polynomial.TC() / polynomial.LC())
    return power if degree == 1 else sympy.sqrt(power)


def _by_factors(polynomial: Expression, rows: list[Row], symbols: Symbols) -> Solution:
    monic = [sympy.cancel(c / polynomial.LC()) for c in polynomial.all_coeffs()]
    polynomial = sympy.Poly(monic, polynomial.gen) if all(c.is_Rational for c in monic) else polynomial
    if polynomial.domain.is_QQ or polynomial.domain.is_ZZ:
        polynomial = polynomial.clear_denoms(convert=True)[1].primitive()[1]
    rows.append(Row(polynomial.as_expr(), sympy.S.Zero))
    factors = polynomial.factor_list()[1] if polynomial.domain.is_ZZ else [(polynomial, 1)]
    if len(factors) > 1 or factors[0][1] > 1:
        rows.append(Row(sympy.Mul(*(f.as_expr() ** power for f, power in factors)), sympy.S.Zero, "factorising"))
    roots = [root for factor, _ in factors for root in _roots(factor, symbols)]
    is_hard = any(factor.degree() > 1 for factor, _ in factors)
    return Solution(sorted(roots, key=symbols.value), rows, "the quadratic formula" * is_hard)


def _roots(polynomial: Expression, symbols: Symbols) -> list[Expression]:
    degree, (a, b, *_), c = polynomial.degree(), polynomial.all_coeffs(), polynomial.TC()
    if degree == 1:
        found = [-c / a]
    elif degree == 2:
        root = sympy.sqrt(symbols.tidy((b * b - 4 * a * c) / (4 * a * a)))
        found = [-b / (2 * a) + sign * root for sign in (-1, 1)]
    elif degree == 4 and polynomial.nth(1) == polynomial.nth(3) == 0:
        squares = _roots(sympy.Poly([a, polynomial.nth(2), c], polynomial.gen), symbols)
        found = [sign * sympy.sqrt(square) for square in squares for sign in (-1, 1)]
    else:
        raise Stuck
    real = (root for root in found if not math.isnan(symbols.value(root)))
    return sorted(dict.fromkeys(map(symbols.tidy, real)), key=symbols.value)
