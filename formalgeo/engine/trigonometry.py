"""Sines and cosines are unknowns of their own. This ties them to their angles."""

import math
from typing import NamedTuple

from .table import ONE, Form, Table
from .tolerance import ROOT, rounded

Signed = tuple[float, int]  # a sign and an unknown


class Phase(NamedTuple):
    """Angles that differ by sign and right angles share a key, and then have the same `sine` and `cosine`."""

    key: str
    sine: Signed
    cosine: Signed


def phase(angle: Form, sine: int, cosine: int) -> Phase:
    terms = sorted(item for item in angle.items() if item[0] != ONE)
    sign = math.copysign(1.0, terms[0][1])
    quarters, rest = divmod(round(sign * angle.get(ONE, 0.0), 8), 90)
    pair = (sign, sine), (1.0, cosine)
    for _ in range(int(quarters) % 4):
        pair = (-pair[1][0], pair[1][1]), pair[0]
    return Phase(f"{[(unknown, rounded(sign * value)) for unknown, value in terms]}{rest:.7f}", *pair)


def angles_from(table: Table, sine: int, cosine: int) -> tuple[list[float], int] | None:
    """The angles from 0 to 360 with this sine, cosine or tangent, and their support; None if none is known."""
    (rise, rise_support), (run, run_support) = table.form(sine), table.form(cosine)
    sine_value, cosine_value = table.value(sine), table.value(cosine)
    if sine_value is not None and cosine_value is not None:
        fits = abs(math.hypot(sine_value, cosine_value) - 1) < ROOT
        found, support = [math.degrees(math.atan2(sine_value, cosine_value))] * fits, rise_support | run_support
    elif cosine_value is not None:
        found, support = [side * (90 + a) for a in _arcsine(-cosine_value) for side in (1, -1)], run_support
    elif sine_value is not None:
        found, support = [angle for a in _arcsine(sine_value) for angle in (a, 180 - a)], rise_support
    elif len(rise) == 1 and rise.keys() == run.keys():
        slope = math.degrees(math.atan(sum(rise.values()) / sum(run.values())))
        found, support = [slope, slope + 180], rise_support | run_support
    else:
        return None
    return sorted({angle % 360 for angle in found}), support


def _arcsine(value: float) -> list[float]:
    if abs(abs(value) - 1) < 1e-13:
        return [math.copysign(90.0, value)]
    return [math.degrees(math.asin(value))] if abs(value) < 1 else []
