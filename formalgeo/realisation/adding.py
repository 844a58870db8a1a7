"""Adds points and circles to figures whose other points stay where they are."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from ..coordinates.instance import Instance
from ..coordinates.placement import OPERATIONS, Value
from ..coordinates.plane import cross, dot, span
from ..language import description as words
from ..language.deadline import check_time
from ..language.definitions import primitives
from ..language.description import Description, Given, names_in
from ..language.terms import Comparison, Fact, Operation, Quantity, Statement, Term, evaluate, is_constant

_STARTS, _STEPS, _MOST_WAYS = 8, 30, 4
_PROBE, _MET, _SAME = 1e-7, 1e-12, 1e-6
_Places = Mapping[str, Value]


def added(instances: Sequence[Instance], whole: Description, givens: Sequence[Given]) -> list[list[Instance]]:
    """For each figure, every way to place the rest of `whole`, of which the `givens` speak.

    There is none where a named point is left free. Order and side choose among the ways, if any way has them.
    """
    first = instances[0]
    points = [point for point in whole.points if point not in first.points]
    radii = [q for name, _ in whole.circles if (q := Quantity(words.RADIUS, name)) not in first.values]
    parts = [part for given in givens for part in primitives(given.statement, dict(whole.circles))]
    fitting = _Fitting(instances, points, radii, [part for part in parts if _is_an_equation(part)])
    with np.errstate(all="ignore"):
        try:
            unknowns, fixed = fitting.run()
        except (KeyError, np.linalg.LinAlgError):
            return [[] for _ in instances]
    found = []
    for row, instance in enumerate(instances):
        ways = [fitting.instance(instance, whole, row, unknowns[row, i]) for i in np.flatnonzero(fixed[row])]
        found.append(_best(ways, points, givens, fitting.sizes[row, 0, 0]))
    return found


def _best(ways: list[Instance], points: list[str], givens: Sequence[Given], size: float) -> list[Instance]:
    named, kept = [point for point in points if not point.startswith("#")], list[Instance]()
    for way in ways:
        if not any(all(abs(way.points[p] - other.points[p]) < _SAME * size for p in named) for other in kept):
            kept.append(way)
    unmet = [sum(not way.holds(given.statement) for given in givens) for way in kept]
    return [way for way, count in zip(kept, unmet, strict=True) if count == min(unmet)][:_MOST_WAYS]


def _is_an_equation(statement: Statement) -> bool:
    return statement.sign == "=" if isinstance(statement, Comparison) else statement.predicate in _GAPS


class _Fitting:
    """Arrays are by figure, start, and probe of the slopes. Each figure is taken at unit size."""

    def __init__(
        self, instances: Sequence[Instance], points: list[str], radii: list[Quantity], equations: list[Statement]
    ) -> None:
        self.points, self.radii, self.equations = points, radii, equations
        spans = [span(i.points.values()) or max(i.values.values(), default=1.0) or 1.0 for i in instances]
        self.sizes = np.array(spans)[:, None, None]
        spoken = {name for equation in equations for name in names_in(equation)} & instances[0].points.keys()
        self.old = {p: np.array([i.points[p] for i in instances])[:, None, None] for p in sorted(spoken)}
        self.values = {q: np.array([i.values[q] for i in instances])[:, None, None] for q in instances[0].values}
        self.middles = sum(self.old.values()) / max(1, len(self.old)) + 0 * self.sizes

    def run(self) -> tuple[Value, Value]:
        """The unknowns, and where they meet the equations and leave no named point free."""
        count = 2 * len(self.points) + len(self.radii)
        reach = np.geomspace(0.2, 1.2, _STARTS)[:, None]
        unknowns = np.tile(np.random.default_rng(0).normal(size=(_STARTS, count)) * reach, (len(self.sizes), 1, 1))
        unknowns[..., 2 * len(self.points) :] = 0.3
        probes = np.vstack([np.zeros(count), _PROBE * np.eye(count)])
        for _ in range(_STEPS):
            check_time()
            gaps = np.nan_to_num(self._gaps(unknowns[:, :, None] + probes), nan=1.0, posinf=1.0, neginf=1.0)
            slopes, gap = (gaps[:, :, 1:] - gaps[:, :, :1]) / _PROBE, gaps[:, :, 0]
            misfit, square = abs(gap).max(axis=2), slopes @ slopes.swapaxes(2, 3)
            if ((misfit < 1e-15) | (misfit > 1e6)).all():
                break
            damping = (0.1 * np.minimum(misfit, 1) ** 2 + 1e-12)[..., None, None] * np.eye(count)
            unknowns = unknowns - np.linalg.solve(square + damping, slopes @ gap[..., None])[..., 0]
        strengths, ways = np.linalg.eigh(square)
        named = [2 * i + axis for i, point in enumerate(self.points) if not point.startswith("#") for axis in (0, 1)]
        freedom = (abs(ways[:, :, named]) * (strengths < 1e-9)[:, :, None]).max(axis=(2, 3), initial=0)
        return unknowns, (misfit < _MET) & (freedom < 1e-3)

    def instance(self, old: Instance, whole: Description, row: int, unknowns: Value) -> Instance:
        middle, size, numbers = complex(self.middles[row, 0, 0]), float(self.sizes[row, 0, 0]), unknowns.tolist()
        points = {p: middle + size * complex(*numbers[2 * i : 2 * i + 2]) for i, p in enumerate(self.points)}
        radii = {q: size * abs(value) for q, value in zip(self.radii, numbers[2 * len(points) :], strict=True)}
        return Instance(whole, {**old.points, **points}, {**old.values, **radii})

    def _gaps(self, unknowns: Value) -> Value:
        new = {p: unknowns[..., 2 * i] + 1j * unknowns[..., 2 * i + 1] for i, p in enumerate(self.points)}
        at = self.old | {point: self.middles + self.sizes * place for point, place in new.items()}
        values = self.values | {q: self.sizes * unknowns[..., 2 * len(new) + i] for i, q in enumerate(self.radii)}
        gaps = [np.zeros(unknowns.shape[:-1])]
        for equation in self.equations:
            if isinstance(equation, Fact):
                gaps += _GAPS[equation.predicate](*(at[name] / self.sizes for name in equation.points.split()))
            else:
                left, right = (_value(side, at, values) for side in (equation.left, equation.right))
                gaps.append((left - right) / (abs(left) + abs(right) + 0.3 * self.sizes))
        return np.stack(np.broadcast_arrays(*gaps), axis=-1)


def _value(term: Term, at: _Places, values: Mapping[Quantity, Value]) -> Value:
    if isinstance(term, Quantity):
        return values[term] if term in values else _MEASURES[term.attribute](*map(at.__getitem__, term.points.split()))
    if isinstance(term, Operation) and not is_constant(term):
        return OPERATIONS[term.operator](*(_value(operand, at, values) for operand in term.operands))
    return evaluate(term)


def _in_line(a: Value, b: Value, c: Value) -> list[Value]:
    return [cross(b - a, c - a) / np.maximum(abs(b - a), abs(c - a))]


def _halves(a: Value, vertex: Value, b: Value, p: Value) -> list[Value]:
    return [cross((a - vertex) / abs(a - vertex) + (b - vertex) / abs(b - vertex), p - vertex)]


_MEASURES: dict[str, Callable[..., Value]] = {
    words.DISTANCE: lambda a, b: abs(a - b),
    words.SIZE: lambda a, vertex, b: abs(np.angle((a - vertex) / (b - vertex), deg=True)),
    words.TURN: lambda a, vertex, b: np.angle((b - vertex) / (a - vertex), deg=True) % 360,
    words.AREA: lambda *corners: abs(sum(cross(a, b) for a, b in pairwise((*corners, corners[0])))) / 2,
    words.X: np.real,
    words.Y: np.imag,
}
_GAPS: dict[str, Callable[..., list[Value]]] = {
    **dict.fromkeys((words.COLLINEAR, words.ON_RAY), _in_line),
    words.BETWEEN: lambda a, p, b: _in_line(a, b, p),
    words.PARALLEL: lambda a, b, c, d: [cross(b - a, d - c) / np.sqrt(abs(b - a) * abs(d - c))],
    words.PERPENDICULAR: lambda a, b, c, d: [dot(b - a, d - c) / np.maximum(abs(b - a), abs(d - c))],
    words.MIDPOINT: lambda m, a, b: [(2 * m - a - b).real, (2 * m - a - b).imag],
    words.BISECTS: _halves,
    words.CONCYCLIC: lambda a, b, c, d: [np.sin(np.angle((a - c) * (b - d) / ((b - c) * (a - d))))],
}
