"""What a solution's expressions come to, and how far rounding may have moved that."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ...language.terms import sine_of
from ...readers.notation import conversion
from ...readers.words.solutions.syntax import RATIO, UNIT, Call, Expression, Name, Numeral, operators_in, units_in

_INSIDE = 0.012  # the most that a decimal inside a formula is taken to be off by, as a share
_PI_AS_TAKEN = 0.0017  # from 3.14, and from 22/7
_LARGEST_POWER = 64


class Rough(NamedTuple):
    value: float
    error: float = 0.0


NO_VALUE = Rough(math.nan)


@dataclass
class Habits:
    """How one solution writes its numbers."""

    exact: frozenset[Fraction] = frozenset()  # those of the problem, which are no roundings
    unit: str = ""  # of the figure's lengths
    rough_pi: bool = False
    radians: bool = False
    rounds: bool = False  # whether it or the problem has anything to do with rounding
    others: frozenset[str] = frozenset()  # the units of length that it or the problem names
    slack: float = 0.0  # the share by which a value that the problem quotes, such as √3 = 1.73, may move a result
    drift: dict[Fraction, float] = field(default_factory=dict)  # how far each rounded value is from what it stands for

    def error_of(self, numeral: Numeral) -> float:
        own = min(10.0**-numeral.places, _INSIDE * abs(numeral.value)) if self.is_rounded(numeral) else 0.0
        return max(own, self.drift.get(abs(numeral.value), 0.0))

    def is_rounded(self, numeral: Numeral) -> bool:
        return bool(numeral.places) and abs(numeral.value) not in self.exact and numeral.value != Fraction(1, 2)


class Way(NamedTuple):
    """How units are taken."""

    converted: bool = False  # into the figure's, and radians into degrees
    radians: bool = False  # in a sine, and from an inverse


def value_of(expression: Expression, names: Mapping[Name, Rough], habits: Habits, way: Way = Way()) -> Rough:  # noqa: B008
    """Not a number where it has no value."""
    try:
        found = _value(expression, names, habits, way)
    except (ArithmeticError, ValueError, KeyError):
        return NO_VALUE
    return found if math.isfinite(found.value) and math.isfinite(found.error) else NO_VALUE


def _value(expression: Expression, names: Mapping[Name, Rough], habits: Habits, way: Way) -> Rough:
    if isinstance(expression, Numeral):
        return Rough(float(expression.value), habits.error_of(expression))
    if isinstance(expression, Name):
        return names[expression]
    operator, parts = expression.operator, [_value(part, names, habits, way) for part in expression.operands]
    if operator == "pi":
        return Rough(math.pi, _PI_AS_TAKEN * habits.rough_pi)
    if operator == UNIT:
        size = size_of(expression.unit, habits.unit) if way.converted else 1.0
        return Rough(parts[0].value * size, parts[0].error * size)
    if operator == "Pow" and abs(parts[1].value) > _LARGEST_POWER:
        raise OverflowError
    function = _FUNCTIONS[operator]
    if operator in ("Sin", "Cos", "Tan") and _in_radians(expression, way):
        parts = [Rough(*map(math.degrees, parts[0]))]
    values = [part.value for part in parts]
    value, error = function(*values), 0.0
    for index, part in enumerate(parts):
        if part.error:
            error += max(_moved(operator, values, index, by, value) for by in (part.error, -part.error))
    return Rough(*map(math.radians, (value, error))) if way.radians and operator[:3] == "Arc" else Rough(value, error)


def _moved(operator: str, values: list[float], index: int, by: float, value: float) -> float:
    try:
        return abs(_FUNCTIONS[operator](*values[:index], values[index] + by, *values[index + 1 :]) - value)
    except (ArithmeticError, ValueError):
        return 0.0


def _in_radians(function: Call, way: Way) -> bool:
    units = units_in(*function.operands)
    if "°" in units or ("rad" in units and way.converted):
        return False
    return way.radians or "rad" in units or "pi" in operators_in(*function.operands)


def size_of(unit: str, into: str) -> float:
    """Of a unit that is written after a number, in the figure's."""
    if unit in ("%", "rad"):
        return 0.01 if unit == "%" else 180 / math.pi
    return float(conversion(unit.removesuffix("2"), into)) ** (1 + unit.endswith("2"))


def _root(square: float) -> float:
    return 0.0 if -1e-12 < square < 0 else math.sqrt(square)


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "Add": lambda a, b: a + b,
    "Sub": lambda a, b: 0.0 if abs(a - b) < 1e-13 * abs(a) else a - b,
    "Mul": lambda a, b: a * b,
    "Div": lambda a, b: a / b,
    RATIO: lambda a, b, *more: math.nan if more else a / b,
    "Neg": lambda a: -a,
    "Pow": math.pow,
    "Sqrt": _root,
    "Abs": abs,
    "Sin": sine_of,
    "Cos": lambda a: sine_of(90 - a),
    "Tan": lambda a: sine_of(a) / sine_of(90 - a),
    "Arcsin": lambda a: math.degrees(math.asin(a)),
    "Arccos": lambda a: math.degrees(math.acos(a)),
    "Arctan": lambda a: math.degrees(math.atan(a)),
}


def written(value: float) -> str:
    """For a message: a whole number, a fraction, a root or a multiple of π if it is plainly one."""
    if not 1e-6 < abs(value) < 1e12:
        return f"{0 if abs(value) < 1e-9 else value:.6g}"
    for unit, name in ((1.0, ""), (math.pi, "π"), *((math.sqrt(n), f"√{n}") for n in _square_free(value))):
        ratio = Fraction(value / unit).limit_denominator(100)
        if math.isclose(ratio, value / unit, rel_tol=1e-10):
            if not name and 1000 % ratio.denominator == 0:
                return f"{value:.12g}"
            top = {1: "", -1: "-"}.get(ratio.numerator, ratio.numerator) if name else ratio.numerator
            return f"{top}{name}{f'/{ratio.denominator}' * (ratio.denominator > 1)} ≈ {value:.6g}"
    return f"about {value:.6g}"


def _square_free(value: float) -> list[int]:
    """What may be under its root."""
    square = Fraction(value**2).limit_denominator(400)
    under = square.numerator * square.denominator
    taken = next(n for n in range(min(math.isqrt(under), 1000), -1, -1) if not n or under % (n * n) == 0)
    return [under // taken**2] if taken and under // taken**2 < 10_000 else []
