"""When a decimal counts as an exact value."""

import re
from fractions import Fraction

from ..checker.numbers import Number, approximate

TOLERANCE = 0.01  # relative: however few its places, a rounded value is no farther off than this
_FLOAT = Fraction(1, 10**15)  # a printed float may be wrong in its last digits


def places_of(text: str) -> int | None:
    """The decimal places of the last number in the text, as it was typed."""
    numbers = re.findall(r"[0-9]*\.[0-9]+|[0-9]+", text)
    return len(numbers[-1].partition(".")[2]) if numbers else None


def rounds_to(true: Number, claimed: Number, places: int, tolerance: float) -> bool:
    """Whether the claimed number is the true one rounded to that many places. A tie may go either way."""
    if not claimed.is_Rational or (claimed * 10**places).q != 1:
        return False
    value = Fraction(true.p, true.q) if true.is_Rational else Fraction(str(approximate(true)))
    error = abs(value - Fraction(claimed.p, claimed.q))
    return error <= max(Fraction(1, 2 * 10**places), _FLOAT * abs(value)) and error <= Fraction(tolerance) * abs(value)
