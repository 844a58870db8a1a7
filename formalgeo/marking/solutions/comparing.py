"""Whether two sides are equal, in any figure and by any reading."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from ...readers.words.solutions import syntax
from ...readers.words.solutions.syntax import RATIO, Expression, Member, Name, is_call, lone_numeral, operands_of
from .ledger import Ledger, World
from .values import NO_VALUE, Habits, Rough, Way, size_of, value_of

_NOISE = 1e-9
_FITTED = 2e-6  # of a measure of the figure, which may be near a double root
_LAST_DIGITS = 1.5e-3  # a sine or a root that was worked to a few places
_NEAR = 0.015
CURVED = {"Sqrt", "pi", "Sin", "Cos", "Tan", "Arcsin", "Arccos", "Arctan"}


@dataclass
class Outcome:
    holds: bool = False
    rounded: bool = False
    near: bool = False  # it fails by no more than careless rounding would
    left: Rough = NO_VALUE
    right: Rough = NO_VALUE
    world: World | None = None
    names: dict[Name, Rough] = field(default_factory=dict)
    plainly: bool = False  # by the likeliest reading, with no unit converted
    gaps: list[float] = field(default_factory=list)  # where it fails: by how much, in each figure

    @property
    def has_values(self) -> bool:
        return self.world is not None

    @property
    def varies(self) -> bool:
        return any(not math.isclose(gap, self.gaps[0], rel_tol=1e-5) for gap in self.gaps)


@dataclass(frozen=True)
class Leeway:
    roughly: bool = False  # the sign is ≈, or rounding is spoken of
    extra: float = 0.0  # what the links between the two sides have lost to rounding
    widely: bool = False  # with the less likely senses of names too
    unsigned: bool = False  # lengths and angles are directed


def compare(left: Member, right: Member, ledger: Ledger, leeway: Leeway) -> Outcome:
    failure = Outcome()
    for index, (a, b) in enumerate(product(left.readings, right.readings)):
        names = syntax.names_in(a, b)
        ways = list(_ways(a, b, ledger.habits))
        for world in ledger.worlds if names else ledger.worlds[:1]:
            for turn, (values, (way, factor)) in enumerate(product(ledger.ways(names, world, leeway.widely), ways)):
                outcome = _compared(a, b, values, ledger.habits, way, factor, leeway)
                if outcome is None:
                    continue
                outcome.world, outcome.names, outcome.plainly = world, values, not (index or turn)
                if outcome.holds:
                    return outcome
                failure = failure if failure.has_values else outcome
                failure.near |= outcome.near
                if outcome.plainly and world.figure.scale == 1:
                    failure.gaps.append(outcome.left.value - outcome.right.value)
    return failure


def _ways(a: Expression, b: Expression, habits: Habits) -> Iterator[tuple[Way, float]]:
    """Each with a factor for the right side."""
    own, others = syntax.units_in(a), syntax.units_in(b)
    units, operators = own | others, syntax.operators_in(a, b)
    is_a_conversion = bool(own and others and own != others and lone_numeral(a) and lone_numeral(b))
    if not is_a_conversion or not _are_alike(units):
        yield Way(), 1.0
    if units - {"°"}:
        yield Way(converted=True), 1.0
        if bool(own) != bool(others):  # the side with no unit may be in another
            sizes = {size_of(unit + "2" * u.endswith("2"), habits.unit) for unit in habits.others for u in units}
            yield from ((Way(converted=True), size if others == set() else 1 / size) for size in sizes)
    has_angles = "°" in units or any(n.kind in (syntax.ANGLE, syntax.LETTER, syntax.ARC) for n in syntax.names_in(a, b))
    is_an_inverse = "°" not in units and any(operator[:3] == "Arc" for operator in operators)
    if habits.radians or "rad" in units or ("pi" in operators and has_angles) or is_an_inverse:
        yield from ((Way(), factor) for factor in (180 / math.pi, math.pi / 180))
        yield from [(Way(radians=True), 1.0)] * bool(operators & CURVED)


def _are_alike(units: set[str]) -> bool:
    """Whether they are all known units of length, or all of area."""
    known = all(size_of(unit, "mm") != 1 or unit.startswith("mm") for unit in units) and not units & {"%", "rad"}
    return known and len({unit.endswith("2") for unit in units}) == 1


def _compared(
    a: Expression, b: Expression, names: dict[Name, Rough], habits: Habits, way: Way, factor: float, leeway: Leeway
) -> Outcome | None:
    if is_call(a, RATIO) and is_call(b, RATIO) and len(operands_of(a)) == len(operands_of(b)) > 2:
        pairs = zip(pairwise(operands_of(a)), pairwise(operands_of(b)), strict=True)
        found = [
            _compared(syntax.Call(RATIO, x), syntax.Call(RATIO, y), names, habits, way, 1, leeway) for x, y in pairs
        ]
        return None if None in found else min(filter(None, found), key=lambda outcome: outcome.holds)
    left, right = _side(a, names, habits, way, leeway), _side(b, names, habits, way, leeway)
    if math.isnan(left.value) or math.isnan(right.value):
        return None
    right = Rough(right.value * factor, right.error * factor)
    gap, size = abs(left.value - right.value), max(abs(left.value), abs(right.value))
    if leeway.unsigned and names:
        gap = abs(abs(left.value) - abs(right.value))
    noise = _FITTED * max(size, *(abs(value.value) for value in names.values())) if names else _NOISE * size
    if gap <= noise + 1e-12:
        return Outcome(True, left=left, right=right)
    error = left.error + right.error + leeway.extra
    curved = bool(syntax.operators_in(a, b) & CURVED)
    has_decimals = any(numeral.places for numeral in syntax.numerals_in(a, b))
    error += habits.slack * size * (curved or has_decimals or bool(names))
    if ((error or has_decimals) and curved) or (leeway.roughly and (curved or error)):
        error += _LAST_DIGITS * size
    is_whole = any((n := lone_numeral(side)) and not n.places for side in (a, b)) and gap < 1 + error and habits.rounds
    is_whole &= any(abs(value - round(value)) > 1e-6 for value in (left.value, right.value)) and gap < 0.06 * size
    is_near = is_whole or (gap <= _NEAR * size and bool(names) and (error > 0 or bool(habits.drift)))
    is_near |= (
        leeway.roughly
        and (gap <= 2 * _NEAR * size or (gap < 1 + error and gap < 0.1 * size))
        and not (left.error and right.error)
    )
    return Outcome(gap <= error + noise, True, is_near, left, right)


def _side(expression: Expression, names: dict[Name, Rough], habits: Habits, way: Way, leeway: Leeway) -> Rough:
    """A number alone may be rounded or cut off at its last place."""
    found, numeral = value_of(expression, names, habits, way), lone_numeral(expression)
    if not (numeral and numeral.value):
        return found
    size = abs(found.value / numeral.value)
    if numeral.places:
        return Rough(found.value, max(found.error, 0.55 * 10.0**-numeral.places * size))
    digits = str(abs(numeral.value))
    zeros = min(len(digits) - len(digits.rstrip("0")), max(0, len(digits) - 2))
    return Rough(found.value, max(found.error, 0.5 * 10**zeros * size * leeway.roughly))
