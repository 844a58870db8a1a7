"""The values that a solution's equations give to its own letters."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from ...readers.words.solutions.syntax import RATIO, UNIT, Call, Expression, Name, lone_name, names_in
from .values import Habits, Rough, value_of

Equation = tuple[Expression, Expression]
_Ratio = tuple[np.ndarray, np.ndarray]  # of two polynomials, each with its highest power first
_GRID = sorted({*np.geomspace(1e-3, 1e5, 40).tolist(), *np.arange(0.37, 181, 4.0).tolist()})
_STARTS = ((3.1, 4.7, 6.3), (37.0, 11.0, 23.0), (7.0, 59.0, 2.3), (-5.0, 2.0, 40.0), (0.4, -6.0, 1.0))
_ONE = np.ones(1)
_HIGHEST = 8


def roots_of(equation: Equation, name: Name, names: Mapping[Name, Rough], habits: Habits) -> list[Rough] | None:
    """None if it holds whatever the value."""
    for own, other in (equation, equation[::-1]):
        if lone_name(own) == name and name not in names_in(other):
            return [value] if math.isfinite((value := value_of(other, names, habits)).value) else []

    def gap(value: float) -> Rough:
        left, right = (value_of(side, {**names, name: Rough(value)}, habits) for side in equation)
        return Rough(left.value - right.value, left.error + right.error)

    if is_identity(equation, [name], names, habits):
        return None
    try:
        with np.errstate(all="ignore"):
            top, _ = _as_ratio(Call("Sub", equation), name, names, habits)
            top = np.trim_zeros(np.where(abs(top) < 1e-13 * abs(top).max(), 0, top), "f")
            found = [float(root.real) for root in np.roots(top) if abs(root.imag) <= 1e-6 * abs(root)]
    except (ValueError, np.linalg.LinAlgError):
        found = _by_search(lambda value: gap(value).value)
    return [Rough(root, _blur(gap, root)) for root in sorted(found, reverse=True) if math.isfinite(gap(root).value)]


def is_identity(equation: Equation, free: Sequence[Name], names: Mapping[Name, Rough], habits: Habits) -> bool:
    for seed in (1.37, 11.9):
        trial = {**names, **{name: Rough(seed + 0.731 * index**1.5) for index, name in enumerate(free)}}
        left, right = (value_of(side, trial, habits) for side in equation)
        if not abs(left.value - right.value) <= 1e-9 * (abs(left.value) + abs(right.value)) + left.error + right.error:
            return False
    return True


def _blur(gap: Callable[[float], Rough], root: float) -> float:
    step = 1e-6 * (abs(root) or 1)
    slope = abs(gap(root + step).value - gap(root).value) / step
    return min(gap(root).error / slope, 0.05 * abs(root)) if slope > 0 else 0.0


def _as_ratio(expression: Expression, name: Name, names: Mapping[Name, Rough], habits: Habits) -> _Ratio:
    """Raises ValueError unless it is a quotient of polynomials in the name."""
    if expression == name:
        return np.array([1.0, 0.0]), _ONE
    if not isinstance(expression, Call) or name not in names_in(expression):
        return np.array([value_of(expression, names, habits).value]), _ONE
    operator, ((a, b), *rest) = expression.operator, [_as_ratio(e, name, names, habits) for e in expression.operands]
    if operator in (UNIT, "Neg"):
        return -a if operator == "Neg" else a, b
    if len(rest) != 1 or len(a) + len(b) > 2 * _HIGHEST:
        raise ValueError
    (c, d), times = rest[0], np.convolve
    if operator in ("Add", "Sub"):
        return np.polyadd(times(a, d), times(c, b) * (1 if operator == "Add" else -1)), times(b, d)
    if operator in ("Mul", "Div", RATIO):
        return (times(a, c), times(b, d)) if operator == "Mul" else (times(a, d), times(b, c))
    if operator == "Pow" and len(c) == len(d) == 1 and c[0] / d[0] in (2, 3, 4):
        top, bottom = a, b
        for _ in range(int(c[0] / d[0]) - 1):
            top, bottom = times(top, a), times(bottom, b)
        return top, bottom
    raise ValueError


def _by_search(gap: Callable[[float], float]) -> list[float]:
    found: list[float] = []
    gaps = [(value, gap(value)) for value in (*(-v for v in _GRID[60:10:-5]), *_GRID)]
    for (low, below), (high, above) in pairwise(gaps):
        if below * above <= 0 and len(found) < _HIGHEST:
            for _ in range(45):
                middle = (low + high) / 2
                low, high = (middle, high) if gap(middle) * below > 0 else (low, middle)
            found += [low] * (abs(gap(low)) <= 1e-6 * min(abs(below), abs(above)) + 1e-12)  # and not a pole
    return found


def solutions_of(
    equations: Sequence[Equation], unknowns: Sequence[Name], names: Mapping[Name, Rough], habits: Habits
) -> list[list[float]]:
    """Those that a few starts lead to, where the equations leave no unknown free."""

    def gaps(values: np.ndarray) -> np.ndarray:
        trial = {**names, **{name: Rough(value) for name, value in zip(unknowns, values.tolist(), strict=True)}}
        return np.array([value_of(a, trial, habits).value - value_of(b, trial, habits).value for a, b in equations])

    found: list[list[float]] = []
    for start in _STARTS:
        values = np.array(start[: len(unknowns)])
        for step in range(25):
            gap, probes = gaps(values), 1e-6 * (1 + abs(values))
            slopes = np.array([gaps(values + probe) - gap for probe in np.diag(probes)]).T / probes
            if not np.isfinite(slopes).all():
                break
            move, _, rank, _ = np.linalg.lstsq(slopes, gap, rcond=1e-5)
            values = values - move
            if rank < len(unknowns):
                return found
            if abs(move).max() < 1e-9 * (1 + abs(values).max()):
                if abs(gap).max() < 1e-6 * (1 + abs(slopes).max()) and not any(np.allclose(values, f) for f in found):
                    found.append(values.tolist())
                if step < 3:  # they are linear
                    return found
                break
    return found
