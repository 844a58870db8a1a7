"""Constant ratios that one table of lengths knows, and another does not yet."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from ..language.olympiad.relations import RATIOS
from .equations import LENGTHS, LOGARITHMS, SQUARES, Statement, ends_of
from .sorting import Numbers, alike
from .table import TOLERANCE

_LARGEST_DENOMINATOR = 5000  # of a ratio's square
_DIFFERENT = 10 * TOLERANCE


def ratios_to_pass(lengths: Numbers, values: Numbers, latest: list[float]) -> Iterator[tuple[Statement, int, int]]:
    """Each with the table that knows it, and one that does not. `latest` are the values as they change meanwhile."""
    values, sizes = values[4:].reshape(-1, 4), lengths.tolist()
    with np.errstate(all="ignore"):
        # Two segments have one key in a table just when it knows their ratio.
        keys = {
            LOGARITHMS: values[:, LOGARITHMS],
            LENGTHS: np.log(np.abs(values[:, LENGTHS]) / lengths),
            SQUARES: np.log(np.abs(values[:, SQUARES]) / lengths**2),
        }
    for source, key in keys.items():
        ones, others = alike(key, TOLERANCE)
        for table in keys.keys() - {source}:
            news = np.abs(keys[table][ones] - keys[table][others]) > _DIFFERENT
            for one, other in zip(ones[news].tolist(), others[news].tolist(), strict=True):
                ratio, first, second = sizes[one] / sizes[other], 4 * one + 4 + table, 4 * other + 4 + table
                if abs(latest[first] - ratio ** (table - LOGARITHMS) * latest[second]) > _DIFFERENT:
                    predicate, numbers = _exactly(round(ratio * ratio, 9))
                    if predicate and (table != LENGTHS or predicate != RATIOS):
                        yield Statement(predicate, ends_of(first) + ends_of(second), numbers), source, table


@lru_cache(maxsize=4096)
def _exactly(square: float) -> tuple[str, tuple[Fraction | int, ...]]:
    """The figure suggests the number, and the checker works it out. There is no predicate if it is no simple one."""
    fraction = Fraction(square).limit_denominator(_LARGEST_DENOMINATOR)
    if not fraction or abs(fraction - square) > 3e-9 * max(1, square):
        return "", ()
    root = Fraction(math.isqrt(fraction.numerator), math.isqrt(fraction.denominator))
    return (
        ("cong", ()) if fraction == 1 else ("rconst", (root,)) if root**2 == fraction else (RATIOS, (2, -2, fraction))
    )
