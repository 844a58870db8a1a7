"""The conditions of a description, measured on many trials at once."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...coordinates.instance import Instance
from ...coordinates.placement import Value
from ...language import description as words
from ...language.deadline import check_time
from ...language.description import Description
from ...language.terms import VARIABLE, Quantity
from .conditions import Conditions
from .forms import ONE, Atom, Form, constant
from .frames import frames_of
from .functions import OF_FORMS, OF_VECTORS, region_slopes, wrapped
from .scales import Scales, measured
from .trials import Trials

_LARGEST_DENSE = 200_000  # multiplications


class Reading(NamedTuple):
    """By trial. A row's gap is about how far the figure must move to make it zero, as a share of its size."""

    gaps: Value  # by row
    slopes: Value  # by row and unknown: x and y of each free point, and then the numbers, each in its unit
    size: Value  # the unit of the points
    units: Value  # of the numbers


class _Matrix:
    """A large dense product would be spread over threads, which is far slower when the other cores are busy."""

    def __init__(self, dense: Value) -> None:
        self.dense = dense

    @cached_property
    def sparse(self) -> csr_array:
        return csr_array(self.dense)

    def __matmul__(self, other: Value) -> Value:
        return (self.sparse if len(self.dense) * other.size > _LARGEST_DENSE else self.dense) @ other


class _Sums:
    """Forms, as a matrix on the atoms."""

    def __init__(self, forms: Sequence[Form], place: dict[Atom, int], width: int) -> None:
        table = np.zeros((len(forms), width))
        bulk = np.zeros_like(table)  # in which nothing cancels
        for row, form in enumerate(forms):
            for atom, weight in form.parts:
                table[row, place[atom]] += weight
                bulk[row, place[atom]] += abs(weight)
        self.table, self.bulk, self.width = _Matrix(table), _Matrix(bulk), width

    def of(self, values: Value) -> Value:
        return self.table @ values[: self.width]


class System:
    def __init__(self, description: Description, products: bool = False) -> None:
        self.description, self.conditions = description, Conditions(description, products)
        self.frames, self.scales = frames_of(self.conditions), Scales(description)
        self.number = {name: i for i, name in enumerate(description.points)}
        radii = [Quantity(words.RADIUS, name) for name, _ in description.circles]
        named = [Quantity(VARIABLE, name) for name in (*self.conditions.wholes, *description.parameters)]
        variables = [quantity for quantity in measured(description) if quantity.attribute == VARIABLE]
        self.quantities, self.circles = list(dict.fromkeys(radii + variables + named)), len(radii)
        self.pinned = any(quantity.attribute in (words.X, words.Y) for quantity in measured(description))
        self.planar = 2 * len(self.frames.free)  # how many of the unknowns are coordinates
        self.unknowns = self.planar + len(self.quantities)
        rows = self.rows = list(self.conditions.rows)
        signs = np.array([row.sign for row in rows], dtype=str)
        self.equal, self.strict, self.weak = (signs == sign for sign in ("=", ">", ">="))
        self.periodic = [i for i, row in enumerate(rows) if row.period]
        self.periods = np.array([[rows[i].period] for i in self.periodic])
        forms, ways = [row.form for row in rows], [row.way or constant(1) for row in rows]
        self._arrange(forms + ways)
        self.sums, self.ways = (_Sums(sums, self.place, len(self.place)) for sums in (forms, ways))
        self.regional = np.array([any(a.kind == words.REGION for a in _atoms([form])) for form in forms], dtype=bool)

    def _arrange(self, forms: list[Form]) -> None:
        """Puts atoms of one kind together, after all that they are made of, so that each kind takes one step."""
        atoms = dict.fromkeys([Atom(ONE), *_atoms(forms)])
        ordered = sorted(atoms, key=lambda atom: (atom.depth, atom.kind not in OF_VECTORS, atom.kind))
        self.place = {atom: i for i, atom in enumerate(ordered)}
        self.measures: list[tuple[str, slice]] = []
        self.functions: list[tuple[str, slice, list[_Sums]]] = []
        self.others: list[Atom] = []
        for (depth, kind), group in groupby(ordered, lambda atom: (atom.depth, atom.kind)):
            kin = list(group)
            where = slice(self.place[kin[0]], self.place[kin[-1]] + 1)
            if depth:
                operands = zip(*(atom.operands for atom in kin), strict=True)
                self.functions.append((kind, where, [_Sums(part, self.place, where.start) for part in operands]))
            elif kind in OF_VECTORS:
                self.measures.append((kind, where))
            else:
                self.others += kin
        ends = [[self.number[name] for name in atom.names] for atom in ordered if atom.kind in OF_VECTORS]
        self.ends = np.array(ends, dtype=int).reshape(-1, 4).T
        moves = self.frames.weights.conj().transpose(1, 0, 2)  # by point, frame and free point
        self.moves = [moves[self.ends[i + 1]] - moves[self.ends[i]] for i in (0, 2)]

    def instance(self, trials: Trials, row: int | np.integer = 0) -> Instance:
        points = dict(zip(self.description.points, trials.points[row].tolist(), strict=True))
        return Instance(self.description, points, dict(zip(self.quantities, trials.numbers[row].tolist(), strict=True)))

    def size(self, trials: Trials) -> Value:
        """Unless coordinates are given, `lay` has put the figure about the origin."""
        least = self.scales.shortest if self.pinned else 1e-100
        reach = abs(trials.points).max(axis=1, initial=least) if self.pinned or len(self.number) > 1 else least
        size = np.maximum(reach, abs(trials.numbers[:, : self.circles]).max(axis=1, initial=0))
        return size if self.pinned or self.circles or len(self.number) > 1 else np.ones(len(trials))

    def lay(self, trials: Trials, free: Value) -> None:
        """Puts the free points at these places, and the others where they then belong."""
        points = free
        if free.shape[1] < len(self.number):
            points = (self.frames.weights[trials.frame] @ free[:, :, None])[:, :, 0]
        trials.points = points if self.pinned else points - points.sum(axis=1, keepdims=True) / max(1, len(self.number))

    def move(self, trials: Trials, steps: Value, reading: Reading) -> None:
        shifts = np.ascontiguousarray(steps[:, : self.planar]).view(complex) * reading.size[:, None]
        self.lay(trials, trials.points[:, self.frames.free] + shifts)
        trials.numbers = trials.numbers + steps[:, self.planar :] * reading.units * ~trials.held

    def read(self, trials: Trials, leeway: Value = 0.0, regions: bool = True) -> Reading:
        """`leeway` is added to the units of the variables. Without `regions`, rows with regions in them are idle."""
        check_time()
        count, size = len(trials), self.size(trials)
        units = abs(trials.numbers) + self.scales.least + leeway
        units[:, : self.circles] = size[:, None]
        # By atom: its value, its slopes, and the most that they could come to.
        values, bulks = np.zeros((2, len(self.place), count))
        slopes = np.zeros((len(self.place), count, self.unknowns))
        self._measure(trials, size, values, slopes, bulks)
        for atom in self.others:
            if regions or atom.kind != words.REGION:
                i = self.place[atom]
                values[i], bulks[i] = self._other(atom, trials, size, units, slopes[i])
        flat = slopes.reshape(len(self.place), -1)
        for kind, where, operands in self.functions:
            values[where], *rates = OF_FORMS[kind](*[operand.of(values) for operand in operands])
            for operand, rate in zip(operands, rates, strict=True):
                slopes[where] += rate[:, :, None] * operand.of(flat).reshape(*rate.shape, -1)
                bulks[where] += abs(rate) * (operand.bulk @ bulks[: operand.width])
        gaps = self.sums.of(values)
        if self.periodic:
            gaps[self.periodic] = wrapped(gaps[self.periodic], self.periods)
        bulk = self.sums.bulk @ bulks + 0.1 * (self.sums.bulk @ abs(values)) + 1e-200
        weights = np.copysign(1 / bulk, self.ways.of(values))
        if not regions:
            weights[self.regional] = 0
        table = self.sums.of(flat).reshape(len(self.rows), count, self.unknowns) * weights[:, :, None]
        table[:, :, self.planar :] *= ~trials.held
        return Reading((gaps * weights).T, table.transpose(1, 0, 2), size, units)

    def _measure(self, trials: Trials, size: Value, values: Value, slopes: Value, bulks: Value) -> None:
        a, b, c, d = trials.points.T[self.ends]
        u, v = b - a, d - c
        rates = np.empty((2, *u.shape), dtype=complex)
        for kind, where in self.measures:
            values[where], rates[0, where], rates[1, where] = OF_VECTORS[kind](u[where], v[where])
        rates *= size
        first, second = (moves[:, trials.frame] if moves.shape[1] > 1 else moves for moves in self.moves)
        along = rates[0, :, :, None] * first + rates[1, :, :, None] * second
        slopes[: len(u), :, : self.planar] = np.ascontiguousarray(along).view(float)
        bulks[: len(u)] = abs(rates).sum(axis=0)

    def _other(self, atom: Atom, trials: Trials, size: Value, units: Value, slopes: Value) -> tuple[Value, Value]:
        """Fills in the slopes, and gives the value and the bulk."""
        if atom.kind == ONE:
            return 1.0, 0.0
        if atom.kind in (VARIABLE, words.RADIUS):
            i = self.quantities.index(Quantity(atom.kind, atom.names[0]))
            slopes[:, self.planar + i] = units[:, i]
            return trials.numbers[:, i], units[:, i]
        rates, values = np.zeros_like(trials.points), np.full(len(trials), np.nan)
        if atom.kind == words.REGION:
            for row in np.flatnonzero((trials.numbers[:, : self.circles] > 0).all(axis=1) & (size < 1e100)):
                values[row], points, radii = region_slopes(self.instance(trials, row), atom.names[0])
                rates[row] = list(points.values())
                slopes[row, self.planar : self.planar + self.circles] = np.array([*radii.values()]) * size[row]
        else:
            i, way = self.number[atom.names[0]], 1 if atom.kind == words.X else 1j
            rates[:, i], values = way, (trials.points[:, i] / way).real
        along = (rates[:, None] @ self.frames.weights[trials.frame].conj())[:, 0] * size[:, None]
        slopes[:, : self.planar] = np.ascontiguousarray(along).view(float)
        return values, size * size if atom.kind == words.REGION else size


def _atoms(forms: Iterable[Form]) -> list[Atom]:
    return [inner for form in forms for atom, _ in form.parts for inner in (*_atoms(atom.operands), atom)]
