"""A chase adds up its premises, each so many times, and must come to its conclusion exactly."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ...exact.numbers import Rejected
from ...language.deadline import check_time
from ...language.olympiad.relations import ANGLES, RATIOS
from .meanings import LARGEST_WEIGHT, Equation, Number, Segment, as_sum_of, is_in_bounds


def check_chase(kind: str, premises: Sequence[Equation], weights: Sequence[Number], conclusion: Equation) -> int:
    """It gives the number that the sum was divided by. An equation of angles then has so many roots."""
    if len(premises) != len(weights):
        raise Rejected("it needs one weight for each premise")
    divisor = 1
    for weight in weights:
        divisor = math.lcm(divisor, weight.denominator)
        if divisor > LARGEST_WEIGHT or not is_in_bounds(weight):
            raise Rejected(f"its weights are past the limit of {LARGEST_WEIGHT}")
    left: dict[Segment, Number] = {}
    total: Number = int(kind == RATIOS)
    for equation, weight in zip((*premises, conclusion), (*weights, -1), strict=True):
        check_time()
        _, terms, constant = as_sum_of(kind, equation)
        times = weight.numerator * (divisor // weight.denominator)
        for segment, share in terms.items():
            left[segment] = left.get(segment, 0) + times * share
        if kind != RATIOS:
            total += times * constant
        elif constant != 1:
            if abs(times) > LARGEST_WEIGHT or total.numerator.bit_length() + total.denominator.bit_length() > 1 << 20:
                raise Rejected("its constants grow too large")
            total *= Fraction(constant) ** times
    if any(left.values()) or (total % 180 if kind == ANGLES else total - (kind == RATIOS)):
        raise Rejected("its premises do not add up to its conclusion")
    return divisor
