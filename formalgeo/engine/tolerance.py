"""Every tolerance of the engine. All are relative, so a figure's scale does not matter."""

CANCELLATION = 1e-10  # a sum this much smaller than its parts is zero
LOGARITHM = 1e-9  # a difference of logarithms, which is itself a relative difference
ROOT = 1e-7  # roots this close are one root; a double root loses half the digits

# An arbitrary factor keeps short decimals away from the boundaries where rounding flips.
_SKEW = 1.0471975511965976


def close(a: float, b: float, tolerance: float = CANCELLATION) -> bool:
    return abs(a - b) <= tolerance * max(abs(a), abs(b))


def rounded(number: float) -> str:
    """A key that is the same for numbers that are equal up to rounding."""
    return f"{number * _SKEW:.8e}"


def rounded_logarithm(number: float) -> int:
    return round(number * _SKEW / (10 * LOGARITHM))
