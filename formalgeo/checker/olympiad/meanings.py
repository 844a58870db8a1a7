"""What a relation says, in one exact form for all its spellings."""

from fractions import Fraction
from typing import NamedTuple

from ...exact.numbers import Rejected
from ...language.olympiad.relations import ANGLES, LENGTHS, POINTS, RATIOS, SUMS, WITH_NUMBER, Relation

Number = Fraction | int
Segment = tuple[str, str]
LARGEST_WEIGHT = 10_000

# The left side less the right. An angle is the direction of its second line less that of its first.
_NAMED: dict[str, tuple[str, tuple[int, ...], int]] = {
    "para": (ANGLES, (-1, 1), 0),
    "perp": (ANGLES, (-1, 1), 90),
    "aconst": (ANGLES, (-1, 1), 0),
    "eqangle": (ANGLES, (-1, 1, 1, -1), 0),
    "cong": (RATIOS, (1, -1), 1),
    "rconst": (RATIOS, (1, -1), 1),
    "eqratio": (RATIOS, (1, -1, -1, 1), 1),
}


class Equation(NamedTuple):
    kind: str  # one of `SUMS`
    terms: dict[Segment, Number]  # none has a weight of 0
    total: Number


def is_in_bounds(weight: Number) -> bool:
    return -LARGEST_WEIGHT <= weight <= LARGEST_WEIGHT


def check_form(relation: Relation) -> None:
    predicate, points, numbers = relation
    if predicate in SUMS:
        weights = numbers[:-1]
        fits = bool(points) and len(points) == 2 * len(weights) and all(map(is_in_bounds, weights))
        if predicate in (ANGLES, RATIOS):
            fits = fits and sum(weights) == 0 and all(weight.denominator == 1 for weight in weights)
            fits = fits and (predicate == ANGLES or numbers[-1] > 0)
        else:
            fits = fits and numbers[-1] == 0
    else:
        fits = len(points) == POINTS.get(predicate) and len(numbers) == (predicate in WITH_NUMBER)
        fits = fits and (predicate != "rconst" or numbers[0] > 0)
    if not fits:
        raise Rejected(f"'{relation}' is not a statement of a proof")


def equation_of(relation: Relation) -> Equation | None:
    """None for a thing such as `cyclic`, which takes a theorem to give an equation."""
    predicate, points, numbers = relation
    weights: tuple[Number, ...]
    total: Number
    if predicate in _NAMED:
        kind, weights, total = _NAMED[predicate]
        total = numbers[0] if numbers else total
    elif predicate in SUMS:
        kind, weights, total = predicate, numbers[:-1], numbers[-1]
    else:
        return None
    terms: dict[Segment, Number] = {}
    for a, b, weight in zip(points[::2], points[1::2], weights, strict=False):
        if a != b:
            segment = (a, b) if a < b else (b, a)
            if merged := terms.pop(segment, 0) + weight:
                terms[segment] = merged
        elif kind in (ANGLES, RATIOS):
            raise Rejected(f"'{relation}' speaks of a segment from a point to itself")
    return Equation(kind, terms, total)


def as_sum_of(kind: str, equation: Equation) -> Equation:
    """A constant ratio is also an equation of lengths, and one of their squares."""
    if equation.kind == kind:
        return equation
    if equation.kind == RATIOS and kind != ANGLES and len(equation.terms) == 2:
        (over, power), (under, _) = sorted(equation.terms.items(), key=lambda term: -term[1])
        if power == 1 or (power == 2 and kind != LENGTHS):
            times = equation.total if kind == LENGTHS or power == 2 else equation.total**2
            return Equation(kind, {over: 1, under: -times}, 0)
    raise Rejected(f"it adds an equation that is not one of {kind}")


def sense_of(relation: Relation, equation: Equation | None) -> object:
    """Equal for two relations only if they say the same. None for an identity."""
    if equation:
        kind, terms, total = equation
        if not terms:
            return None if (total % 180 == 0 if kind == ANGLES else total == (kind == RATIOS)) else (kind, total)
        if terms[min(terms)] < 0:
            terms = {segment: -weight for segment, weight in terms.items()}
            total = -total if kind != RATIOS else 1 if total == 1 else 1 / Fraction(total)
        return kind, frozenset(terms.items()), total % 180 if kind == ANGLES else total
    predicate, points, _ = relation
    if predicate in ("coll", "cyclic"):
        return predicate, frozenset(points)
    if predicate in ("midp", "circle"):
        return predicate, points[0], frozenset(points[1:])
    one, other = points[:3], points[3:]
    return predicate, min(tuple(sorted(zip(one, other, strict=True))), tuple(sorted(zip(other, one, strict=True))))
