"""What algebra asks of a reader, on the scale where a plain theorem costs 4."""

import math
from collections.abc import Collection
from fractions import Fraction

from ...language.terms import Fact, Statement, is_constant
from ...theory.model import Rule, Stage
from .. import polynomials as poly
from ..tolerance import close
from .equations import Equations
from .ledger import Item

_IN_ONE_LINE = 4  # equations; each one more is dearer
_DEFINITION, _SECOND_CURVE = 2, 3
_ODD_ANGLE, _SURD, _ODD_NUMBER = 16, 1, 3


def of_rule(rule: Rule, conclusion: Statement, cost: int) -> int:
    """A definition is free where it only unfolds a fact, or says that a right angle is 90°."""
    if rule.stage is not Stage.DEFINITION:
        return cost
    return 0 if isinstance(conclusion, Fact) or is_constant(conclusion.right) else _DEFINITION + cost - rule.cost


def of_algebra(equations: Equations, cited: Collection[Item]) -> int:
    """Putting values into one equation is cheap. Solving several together is dear, the more so if they are curved."""
    known = {item for item in cited if isinstance(item, int)}
    together = equations.polynomials(cited)
    if len(together) < 2:
        return 1
    left = [equations.put_in(polynomial, known) for polynomial in together]
    curved = [polynomial for polynomial in left if not poly.is_linear(polynomial)]
    sums = sum(len(polynomial) > 2 for polynomial in curved)
    wide = sum(len(polynomial) > 2 or not poly.is_linear(polynomial) for polynomial in together)
    long = sum(len(polynomial) > 2 for polynomial in left)
    linear = 1 + len(together) + max(wide - 1, 0) + 2 * max(long - _IN_ONE_LINE, 0)
    return linear + max(3 * len(curved) - 2, 0) + _SECOND_CURVE * max(sums - 1, 0)


def of_value(equations: Equations, unknown: int, value: float) -> int:
    """A proof that carries arccos(5/13) along is no school proof."""
    if _is_fraction(value):
        return 0
    if unknown in equations.symbols.ceiling:
        return _ODD_ANGLE
    return _SURD if _is_fraction(value * value) or _is_fraction(value / math.pi) else _ODD_NUMBER


def _is_fraction(value: float) -> bool:
    return close(value, round(value, 4), 1e-11) or close(value, float(Fraction(value).limit_denominator(2000)), 1e-11)
