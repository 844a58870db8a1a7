"""An equation of angles or of lengths as one relation. Each says the other, under the conditions that come with it."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ..coordinates.plane import cross
from ..language.description import DISTANCE, SIZE, TURN
from ..language.olympiad.relations import ANGLES, LENGTHS, RATIOS, SQUARES, Relation
from ..language.terms import Quantity
from .facts import Sense
from .sums import ONE, ROOT, Product, Sum, Untranslatable, add, power, times

_LARGEST_WEIGHT = 360


def sense_of_equation(total: Sum, unit: Sum | None, points: Mapping[str, complex], is_goal: bool) -> Sense:
    """That `total` is 0. `unit` is a product of lengths that is 1, with which numbers become ratios."""
    kinds = {base.attribute for product in total for base, _ in product}
    if kinds and kinds <= {SIZE, TURN}:
        return _of_angles(total, points, is_goal)
    if DISTANCE not in kinds or not kinds <= {DISTANCE, ROOT}:
        raise Untranslatable
    if len(set(map(degree_of, total))) > 1:
        if unit is None:
            raise Untranslatable
        top = max(map(degree_of, total))
        total = add(times({product: c}, power(unit, top - degree_of(product))) for product, c in total.items())
    return _of_ratios(total) if len(total) == 2 and _is_a_ratio(total) else _of_lengths(total)


def degree_of(product: Product) -> Fraction:
    return sum((exponent for base, exponent in product if base.attribute == DISTANCE), Fraction(0))


def _is_a_ratio(total: Sum) -> bool:
    return math.prod(total.values()) < 0


def _ends(segments: Iterable[Quantity]) -> tuple[str, ...]:
    return tuple(name for segment in segments for name in segment.points.split())


def _scale(weights: Iterable[Fraction]) -> Fraction:
    """What makes them whole, with no common factor."""
    weights = list(weights)
    scale = Fraction(math.lcm(*(w.denominator for w in weights)), math.gcd(*(w.numerator for w in weights)))
    if max(map(abs, weights)) * scale > _LARGEST_WEIGHT:
        raise Untranslatable
    return scale


def _only_factor(product: Product) -> tuple[Quantity, Fraction]:
    if len(product) != 1:
        raise Untranslatable
    return next(iter(product))


def _of_ratios(total: Sum) -> Sense:
    (one, a), (other, b) = total.items()
    ((quotient, coefficient),) = times({one: a}, power({other: -b}, Fraction(-1))).items()
    if not any(base.attribute == DISTANCE for base, _ in quotient):
        raise Untranslatable
    scale = math.lcm(*(exponent.denominator for _, exponent in quotient))
    ((quotient, coefficient),) = power({quotient: coefficient}, Fraction(scale)).items()
    factors = sorted(quotient, key=lambda factor: (factor[1] < 0, factor[0]))
    cancelled = {base for base, _ in one | other if base.attribute == DISTANCE} - {base for base, _ in factors}
    conditions = tuple(Relation("diff", _ends([base])) for base in sorted(cancelled))
    segments = [base for base, exponent in factors for _ in range(min(abs(int(exponent)), 3))]
    weights = tuple(int(exponent) for _, exponent in factors)
    if weights == (1, -1):
        ratio = 1 / coefficient
        relation = Relation("cong", _ends(segments)) if ratio == 1 else Relation("rconst", _ends(segments), (ratio,))
    elif len(segments) == 4 and len(factors) > 2 and coefficient == 1:
        relation = Relation("eqratio", _ends(segments[i] for i in (0, 2, 3, 1)))
    else:
        relation = Relation(RATIOS, _ends(base for base, _ in factors), (*weights, 1 / coefficient))
    return Sense((relation,), conditions)


def _of_lengths(total: Sum) -> Sense:
    if not total:
        raise Untranslatable
    bases = sorted({base for product in total for base, _ in product})
    lowest = {base: min(dict(product).get(base, Fraction(0)) for product in total) for base in bases}
    shared = frozenset(factor for factor in lowest.items() if factor[1])
    total = times(total, power({shared: Fraction(1)}, Fraction(-1)))
    segments, exponents = zip(*map(_only_factor, total), strict=True)
    if {*exponents} not in ({1}, {2}):
        raise Untranslatable
    scale = _scale(total.values())
    weights = (int(coefficient * scale) for coefficient in total.values())
    relation = Relation(LENGTHS if exponents[0] == 1 else SQUARES, _ends(segments), (*weights, 0))
    return Sense((relation,), tuple(Relation("diff", _ends([b])) for b, _ in sorted(shared) if b.attribute == DISTANCE))


def _of_angles(total: Sum, points: Mapping[str, complex], is_goal: bool) -> Sense:
    factors = {_only_factor(product): coefficient for product, coefficient in total.items() if product != ONE}
    if any(exponent != 1 for _, exponent in factors):
        raise Untranslatable
    scale = _scale(factors.values())
    weights = {angle: int(coefficient * scale) for (angle, _), coefficient in factors.items()}
    degrees = -total.get(ONE, 0) * scale
    if len(weights) == 1 and degrees % 90 == 0:  # which way it turns makes no difference
        (angle,) = weights
        a, vertex, b = angle.points.split()
        if angle.attribute == SIZE and abs(degrees) == 90:
            return Sense((Relation("perp", (vertex, a, vertex, b)),))
        if abs(degrees) == 180:
            return Sense((Relation("coll", (a, vertex, b)),), (Relation("between", (a, vertex, b)),) * is_goal)
    lines: list[str] = []
    shares: list[int] = []
    conditions = []
    for angle, weight in weights.items():
        a, vertex, b = angle.points.split()
        if angle.attribute == SIZE:
            if cross(points[a] - points[vertex], points[b] - points[vertex]) < 0:
                a, b = b, a
            conditions.append(Relation("anticlockwise", (vertex, a, b)))
        lines += (vertex, a, vertex, b)
        shares += (-weight, weight)
    if is_goal:
        conditions += _wound(weights, degrees)
    return Sense((_plainly(tuple(lines), shares, degrees),), tuple(conditions))


def _wound(weights: Mapping[Quantity, int], degrees: Fraction) -> list[Relation]:
    """Directions give the sum up to half turns. Each angle's own range may leave it just one value."""
    reaches = [weight * (180 if angle.attribute == SIZE else 360) for angle, weight in weights.items()]
    if degrees - 180 <= sum(min(r, 0) for r in reaches) and sum(max(r, 0) for r in reaches) <= degrees + 180:
        return []
    return [Relation("near", _ends(weights), (*weights.values(), degrees))]


def _plainly(lines: tuple[str, ...], shares: list[int], degrees: Fraction) -> Relation:
    if len(shares) == 2:
        return Relation("aconst", lines, (degrees * shares[1] % 180,))
    if len(shares) == 4 and set(shares) == {1, -1} and degrees % 180 == 0:
        return Relation("eqangle", lines if shares[1] != shares[3] else (*lines[:4], *lines[6:], *lines[4:6]))
    return Relation(ANGLES, lines, (*shares, degrees % 180))
