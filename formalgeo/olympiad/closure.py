"""Asks the figure once what is true, and then only which of those things are proved yet."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..language.deadline import check_time, in_time
from .bundles import BUNDLES, Bundle, Theorem, showing, unfolded
from .equations import Statement, column, is_equation, row_of
from .ratios import ratios_to_pass
from .sorting import Numbers, Points
from .table import TOLERANCE, Table
from .truths import Truths, pairs_of

# A later tier is listed only if the earlier ones stall. It costs more, and its proofs are harder to read. None stands
# for passing constant ratios between the tables of lengths.
_NAMES = [bundle.name for bundle in BUNDLES]
_METRIC, _PROJECTIVE = _NAMES.index("bisectors"), _NAMES.index("direct_inversions")
_STAGES = [*BUNDLES[:_PROJECTIVE], None, *BUNDLES[_PROJECTIVE:]]
_TIERS = (_METRIC, _PROJECTIVE + 1, len(_STAGES))


class Reason(NamedTuple):
    """Why a row is in the table. Its theorems' points are places in `points`."""

    columns: Sequence[int]
    weights: Sequence[float]
    pivot: int
    chain: tuple[Theorem, ...]
    points: Sequence[int]
    source: Statement | None = None  # what the chain starts from, unless its first theorem makes that
    table: int | None = None  # the table that proved the source, a constant ratio, if that is not a given


class Open(NamedTuple):
    """Instances of a bundle that are not wholly proved, and the columns that each one's equations use."""

    points: Points
    columns: Points


@lru_cache(maxsize=32)
def columns_of(count: int) -> Points:
    return np.array([[column(a, b, 0) for b in range(count)] for a in range(count)], np.intp)


class Closure:
    def __init__(self, points: Sequence[complex], givens: Iterable[Statement], start: "Closure | None" = None) -> None:
        """With `start`, the points begin with its own, and all that it has proved is kept."""
        self.points, self.truths = points, Truths(points)
        self.table: Table = start.table.copy() if start else Table()
        self.reasons: list[Reason] = start.reasons.copy() if start else []
        self.inherited = len(self.reasons)
        self.givens: list[Statement] = start.givens.copy() if start else []
        self._columns = columns_of(len(points))
        self.table.widen(4 + 2 * len(points) * (len(points) - 1))
        if self.truths.has_twins:
            for first in self._columns[~self.truths.apart & (self._columns > 0)].tolist():
                self.table.values[first : first + 4] = [math.nan] * 4
        self._open: dict[str, Open] = {}
        self._tried = [-1] * len(_STAGES)  # how many rows there were when each was last tried
        self._values, self._valued = np.empty(0), -1
        self.assume(givens)

    def assume(self, givens: Iterable[Statement]) -> None:
        for given in givens:
            self.givens.append(given)
            for chain in [()] if is_equation(given) else unfolded(given.predicate):
                columns, weights = row_of(chain[-1].gives.of(given.points) if chain else given)
                if pivot := self.table.add(columns, weights):
                    self.reasons.append(Reason(columns, weights, pivot, chain, given.points, given))

    def holds(self, statement: Statement) -> bool:
        """Whether all its equations follow from the table."""
        return all(self.table.proves(*row_of(equation)) for equation in self._equations_of(statement))

    def ways_to(self, thing: Statement) -> list[Theorem]:
        """The theorems that would show it in this figure."""
        points = thing.points
        if thing.predicate in ("direct", "simtrir"):
            (a, b, c, p, q, r), mirrored = (self.points[point] for point in points), thing.predicate == "simtrir"
            turns = ((b - a).conjugate() * (c - a)).imag * ((q - p).conjugate() * (r - p)).imag
            if (turns < 0) != mirrored:
                return []
        ways = [theorem.of(points) for theorem in showing(thing.predicate)]
        return [way for way in ways if not (way.unless and self.truths.nearly(way.unless))]

    def run(self, goals: Sequence[Statement] = (), elementary: bool = False) -> bool:
        """Until the goals are proved, or nothing more follows. If `elementary`, it keeps to the first tier."""
        tests = [row_of(equation) for goal in goals for equation in self._equations_of(goal)]
        reached = bool(goals) and all(self.table.proves(*test) for test in tests)
        tried, stage = self._tried, 0
        while stage < _TIERS[0 if elementary else -1] and not reached:
            count = len(self.reasons)
            if tried[stage] != count:
                check_time()
                if bundle := _STAGES[stage]:
                    self._apply(bundle)
                else:
                    self._pass_ratios()
                tried[stage] = count
                if len(self.reasons) > count:
                    reached = bool(goals) and all(self.table.proves(*test) for test in tests)
            stage += 1
            if stage in _TIERS and min(tried[:stage]) < len(self.reasons):
                stage = 0
        return reached

    def _equations_of(self, goal: Statement) -> list[Statement]:
        if is_equation(goal):
            return [goal]
        if goal.predicate in ("simtri", "contri", "contrir"):
            ways = [way for way in self.ways_to(goal) if self.ways_to(way.needs[0])] or self.ways_to(goal)
            return [equation for need in ways[0].needs for equation in self._equations_of(need)]
        return [chain[-1].gives.of(goal.points) for chain in unfolded(goal.predicate)]

    @property
    def values(self) -> Numbers:
        if self._valued != len(self.reasons):
            self._values, self._valued = np.array(self.table.values), len(self.reasons)
        return self._values

    def open_in(self, bundle: Bundle) -> Open:
        if (found := self._open.get(bundle.name)) is None:
            points = self.truths.instances(bundle.name)
            columns = points
            if len(points):
                columns = self._columns[points[:, bundle.first], points[:, bundle.second]] + bundle.tables
            found = self._open[bundle.name] = Open(points, columns)
        return found

    def exhaust(self, bundle: Bundle) -> None:
        """Until that bundle alone gives nothing more."""
        count = -1
        while count < len(self.reasons):
            count = len(self.reasons)
            self._apply(bundle)

    def _apply(self, bundle: Bundle) -> None:
        points, columns = self.open_in(bundle)
        if not len(points):
            return
        masks = ((np.abs(self.values[columns] @ bundle.weights) < TOLERANCE) @ bundle.bits).astype(np.intp)
        firing = bundle.fires[masks].nonzero()[0]
        if len(firing):
            add, reasons = self.table.add, self.reasons
            for mask, instance, own in zip(
                in_time(masks[firing].tolist()), points[firing].tolist(), columns[firing].tolist(), strict=True
            ):
                for unless, outcomes in bundle.ways(mask):
                    if unless and self.truths.nearly(unless.of(instance)):
                        continue
                    for chain, places, weights in outcomes:
                        row = [own[place] for place in places]
                        if pivot := add(row, weights):
                            reasons.append(Reason(row, weights, pivot, chain, instance))
        left = masks != bundle.complete
        if not left.all():
            self._open[bundle.name] = Open(points[left], columns[left])

    def _pass_ratios(self) -> None:
        lengths = self.truths.lengths[pairs_of(len(self.points))]
        for ratio, source, table in ratios_to_pass(lengths, self.values, self.table.values):
            row = row_of(ratio, table)
            if pivot := self.table.add(*row):
                self.reasons.append(Reason(*row, pivot, (), (), ratio, source))
