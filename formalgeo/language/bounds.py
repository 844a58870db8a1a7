"""Refusing expressions that have no value, or that would take too long to expand."""

import math
from fractions import Fraction
from typing import NamedTuple

from . import limits
from .errors import InputError, LimitError
from .terms import Operation, Quantity, Term, evaluate


class _Size(NamedTuple):
    value: float | None  # None when the term holds a quantity
    degree: float  # for a constant, how many times its digits multiply
    terms: int


def check_bounds(term: Term, magnitudes: bool = True) -> None:
    _size(term, limits.MAGNITUDE if magnitudes else limits.MAGNITUDE**8, 0)


def _size(term: Term, largest: float, depth: int) -> _Size:
    if depth > 3 * limits.NESTING:
        raise LimitError(f"an expression chains more than the limit of {3 * limits.NESTING} operations")
    if isinstance(term, Quantity):
        return _Size(None, 1, 1)
    if isinstance(term, Fraction):
        return _Size(_within(term, largest), 1, 1)
    parts = [_size(part, largest, depth + 1) for part in term.operands]
    degree, terms = _growth(term.operator, parts)
    if term.operator == "Div" and parts[1].value == 0:
        raise InputError("division by zero")
    values = [Fraction(part.value) for part in parts if part.value is not None]
    constant = len(values) == len(parts)
    if terms > limits.EXPANDED_TERMS or degree > limits.EXPONENT * (limits.EXPONENT if constant else 2):
        raise LimitError(f"the expression expands past the limit of {limits.EXPANDED_TERMS} terms, or of its degree")
    if not constant:
        return _Size(None, degree, terms)
    try:
        value = evaluate(Operation(term.operator, tuple(values)))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{term.operator} has no real value here") from None
    except OverflowError:
        value = math.inf
    if term.operator in ("Add", "Sub") and abs(value) < 1e-15 * max(map(abs, values)):
        value = 0.0
    return _Size(_within(value, largest), degree, terms)


def _growth(operator: str, parts: list[_Size]) -> tuple[float, int]:
    if operator in ("Add", "Sub", "Neg"):
        return max(part.degree for part in parts), sum(part.terms for part in parts)
    if operator in ("Mul", "Div"):
        return sum(part.degree for part in parts), math.prod(part.terms for part in parts)
    if operator != "Pow":
        return max((part.degree for part in parts), default=1), 1
    base, exponent = parts
    if exponent.value is None:
        raise InputError("an exponent must be a number")
    if abs(exponent.value) > limits.EXPONENT:
        raise LimitError(f"an exponent is past the limit of {limits.EXPONENT}")
    if base.value is None and 2 * exponent.value % 1:
        raise InputError("an unknown can be raised to whole and half powers only")
    power = math.ceil(abs(exponent.value))
    return base.degree * max(power, 1), math.comb(base.terms + power - 1, power)


def _within(number: Fraction | float, largest: float) -> float:
    if number and not 1 / largest <= max(number, -number) <= largest:
        raise LimitError(f"a number is outside the limits of {1 / largest:g} to {largest:g}")
    return float(number)
