"""The answer in the form that its proof arrives at."""

import re
from collections.abc import Sequence

from .prose import Line

_DECIMAL = r"[0-9]+(?:\.[0-9]+)?"
_WITH_A_RATIO = re.compile(rf"(?:= | is )((?:(?! is )[^=≈])*(?:sin|cos|tan)[^=≈]*) ≈ ({_DECIMAL})")
_ROOT = re.compile(rf"^(?:\w+)² = .*, so \w+ ≈ ({_DECIMAL})")
_FRACTION = re.compile(rf"[0-9]+/[0-9]+ = ({_DECIMAL})")


def as_arrived_at(verdict: str, lines: Sequence[Line]) -> str:
    """The record has cos 52° as sin 38°, and 1.8 as 9/5."""
    last = (lines[-1].links or lines)[-1].statement if lines else ""
    if (found := _FRACTION.search(verdict)) and re.search(rf"= {re.escape(found[1])}( \S+)?$", last):
        return verdict.replace(found[0], found[1])
    theirs, mine = _WITH_A_RATIO.findall(verdict), _WITH_A_RATIO.findall(last)
    if mine and (root := _ROOT.search(last)):
        mine = [(f"√({mine[-1][0]})", root[1])]
    if len(theirs) == 1 and mine and not re.search("[A-Z]", mine[-1][0]):
        (recorded, rounded), (reached, decimal) = theirs[0], mine[-1]
        if abs(float(rounded) - float(decimal)) <= 0.56 * 10 ** -min(
            len(n.partition(".")[2]) for n in (rounded, decimal)
        ):
            return verdict.replace(recorded, reached)
    return verdict
