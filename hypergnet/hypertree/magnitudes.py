"""How large each known quantity is, as a step from 1 to 255 that does not change with the unit of length."""

from collections.abc import Sequence

from formalgeo.language.terms import ANGLE, ARC, VARIABLE

STEPS = 255
_DEGREES_A_STEP = 1.5  # so that 30, 45 and 60 fall on steps


def magnitudes(measures: Sequence[tuple[str, float | None]]) -> list[int]:
    """Each measure is an attribute and its value. The step is 0 if it has no value, or if it is a mere letter.

    A length counts as a share of the longest, and an area as the side of a square that large.
    """
    lengths = [_as_length(attribute, value) for attribute, value in measures]
    longest, steps = max(lengths, default=0.0), []
    for (attribute, value), length in zip(measures, lengths, strict=True):
        if length:
            steps.append(1 + round((STEPS - 1) * (length / longest)))
        elif value is None or not value > 0 or attribute == VARIABLE:
            steps.append(0)
        elif attribute in (ANGLE, ARC):
            steps.append(1 + round(min(value, 360) / _DEGREES_A_STEP))
        else:  # a ratio
            steps.append(1 + round((STEPS - 1) * (1 - 1 / (1 + value))))
    return steps


def _as_length(attribute: str, value: float | None) -> float:
    if value is None or not 0 < value < 1e300 or attribute in (ANGLE, ARC, VARIABLE) or attribute.startswith("Ratio"):
        return 0.0
    return float(value**0.5 if attribute.startswith("Area") else value)
