"""Values that a text quotes as aids to reckoning, as in "Take √3 = 1.73". They say nothing of the figure."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ....language.terms import sine_of

_QUOTED = re.compile(
    r"(?i)(?:[(\[]\s*|,\s*)?(?:\b(?:use|using|(?:you may )?take|taking|given|given that|assume|and)\b[\s:,]*)?\$?"
    r"(?:(?:√|\\sqrt|sqrt|root)\s*[({]?(?P<root>[0-9]{1,2})[)}]?"
    r"|\\?(?P<ratio>sin|cos|tan)\s*(?P<angle>[0-9]{1,2})\s*(?:°|\^\{?\\circ\}?)?)"
    r"\s*(?:=|≈|\\approx|as)\s*(?P<value>[0-9]{1,2}\.[0-9]{1,6})(?!\w)\$?(?:\.?\s*[)\]])?"
)
_FARTHEST = 0.025  # from the true value, as a share of it


class Quoted(NamedTuple):
    span: tuple[int, int]
    value: Fraction
    true: float


def quoted_in(text: str) -> Iterator[Quoted]:
    """One that is far from true is left for the grammar."""
    for found in _QUOTED.finditer(text):
        sine, cosine = (sine_of(start + sign * int(found["angle"] or 0)) for start, sign in ((0, 1), (90, -1)))
        ratios = {"sin": sine, "cos": cosine, "tan": sine / (cosine or 1e-9)}
        true = int(found["root"]) ** 0.5 if found["root"] else ratios[found["ratio"].lower()]
        if abs(true - float(found["value"])) < _FARTHEST * true:
            yield Quoted(found.span(), Fraction(found["value"]), true)
