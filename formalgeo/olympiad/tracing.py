"""From a closure that has reached its goals back to the steps that they need."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..proof.steps import CHASES, GIVEN
from .bundles import Theorem
from .closure import Closure
from .equations import Statement, is_equation, key_of, plainest, row_of
from .sorting import Numbers

_LARGEST_DENOMINATOR = 100_000  # of a weight


class Deduction(NamedTuple):
    rule: str
    points: tuple[int, ...]
    premises: tuple[int, ...]  # places in the proof
    conclusion: Statement
    weights: tuple[Fraction | int, ...] = ()


class Untraceable(Exception):
    """Rounding made an equation seem to follow."""


def proof_of(closure: Closure, goals: Sequence[Statement]) -> list[Deduction]:
    return Trace(closure, goals).proof()


class Trace:
    def __init__(self, closure: Closure, statements: Sequence[Statement]) -> None:
        self._tracer = Tracer(closure)
        self._last = [self._tracer.step_for(statement, len(closure.reasons)) for statement in statements]

    def proof(self) -> list[Deduction]:
        return needed_by(self._tracer.steps, self._last)

    @cached_property
    def givens(self) -> list[set[Statement]]:
        """For each statement, those that its proof uses."""
        behind = list[set[Statement]]()
        for step in self._tracer.steps:
            own = {self._tracer.givens[key_of(step.conclusion)]} if step.rule == GIVEN else set()
            behind.append(own.union(*(behind[premise] for premise in step.premises)))
        return [behind[place] for place in self._last]


def needed_by(steps: list[Deduction], last: list[int]) -> list[Deduction]:
    needed = set(last)
    for place in range(len(steps) - 1, -1, -1):
        if place in needed:
            needed.update(steps[place].premises)
    order = sorted(needed, key=lambda place: (steps[place].rule != GIVEN, place))
    places = {old: new for new, old in enumerate(order)}
    return [
        Deduction(rule, points, tuple([places[old] for old in premises]), conclusion, weights)
        for rule, points, premises, conclusion, weights in map(steps.__getitem__, order)
    ]


class Tracer:
    """A table's rows are independent, so an equation is a sum of them in one way, and of none later than itself."""

    def __init__(self, closure: Closure) -> None:
        self.closure = closure
        self.steps: list[Deduction] = []
        self._places: dict[object, int] = {}
        self.givens = {key_of(given): given for given in reversed(closure.givens)}
        self._inverses: dict[int, tuple[list[int], dict[int, int], Numbers]] = {}
        self._of_rows: dict[int, int] = {}

    def step_for(self, statement: Statement, before: int, table: int | None = None) -> int:
        """The step that proves it. It may use the first `before` rows."""
        key = key_of(statement)
        if (place := self._places.get(key)) is not None:
            return place
        if given := self.givens.get(key):
            return self._add(Deduction(GIVEN, (), (), plainest(given)))
        if not is_equation(statement):
            ways = self.closure.ways_to(statement)
            costs = [sum([self._cost(need, before) for need in way.needs]) for way in ways]
            if min(costs, default=math.inf) == math.inf:
                raise Untraceable
            return self._use(ways[costs.index(min(costs))], before)
        statement = plainest(statement)
        row = row_of(statement, table)
        if not self.closure.table.proves(*row):
            raise Untraceable
        total: dict[int, float] = {}
        for index, weight in self._sum(*row):
            if index >= before:
                raise Untraceable
            place = self._step_of_row(index)
            total[place] = total.get(place, 0.0) + weight * self._scale(index, self.steps[place].conclusion)
        weights = tuple(map(exactly, total.values()))
        return self._add(Deduction(CHASES[row.columns[0] % 4], (), tuple(total), statement, weights))

    def _add(self, step: Deduction) -> int:
        """On the way to a step's premises, its own conclusion may have been proved."""
        place = self._places.setdefault(key_of(step.conclusion), len(self.steps))
        if place == len(self.steps):
            self.steps.append(step)
        return place

    def _use(self, theorem: Theorem, before: int) -> int:
        if (place := self._places.get(key_of(theorem.gives))) is not None:
            return place
        premises = tuple([self.step_for(need, before) for need in theorem.needs if key_of(need)])
        return self._add(Deduction(theorem.name, theorem.points, premises, plainest(theorem.gives)))

    def _step_of_row(self, index: int) -> int:
        if index not in self._of_rows:
            reason = self.closure.reasons[index]
            if reason.source:
                place = self.step_for(reason.source, index, reason.table)
            for theorem in reason.chain:
                place = self._use(theorem.of(tuple(reason.points)), index)
            self._of_rows[index] = place
        return self._of_rows[index]

    def _scale(self, index: int, stated: Statement) -> float:
        """The row as a multiple of the step that states it, which may have its sides the other way round."""
        reason = self.closure.reasons[index]
        row = row_of(stated, reason.pivot % 4)
        if row.columns == tuple(reason.columns) and row.weights == reason.weights:
            return 1.0
        own, other = (sum([w * math.sqrt(c) for c, w in zip(*terms, strict=True)]) for terms in (reason[:2], row))
        return own / other

    def _cost(self, statement: Statement, before: int) -> float:
        key = key_of(statement)
        if key in self._places or key in self.givens:
            return 0
        if not is_equation(statement):
            ways = self.closure.ways_to(statement)
            return min((sum([self._cost(need, before) for need in way.needs]) for way in ways), default=math.inf)
        row = row_of(statement)
        if not self.closure.table.proves(*row):
            return math.inf
        terms = self._sum(*row)
        latest = terms[-1][0] if terms else -1
        return len(terms) + latest / (before + 1) if latest < before else math.inf

    def _sum(self, columns: Sequence[int], weights: Sequence[float]) -> list[tuple[int, float]]:
        """The rows that add up to an equation that follows, each with its weight."""
        table = columns[0] % 4
        if table not in self._inverses:
            self._inverses[table] = self._inverse(table)
        rows, places, inverse = self._inverses[table]
        shares = np.dot(weights, inverse.take([places.get(column, -1) for column in columns], 0))
        used = (np.abs(shares) > 1e-7).nonzero()[0]
        return [(rows[place], share) for place, share in zip(used.tolist(), shares[used].tolist(), strict=True)]

    def _inverse(self, table: int) -> tuple[list[int], dict[int, int], Numbers]:
        """Of the rows, on the columns that they were solved for. A last row of zeros serves all other columns."""
        reasons = self.closure.reasons
        rows = [index for index, reason in enumerate(reasons) if reason.pivot % 4 == table]
        places, count = {reasons[index].pivot: place for place, index in enumerate(rows)}, len(rows)
        cells, weights = [], []
        for place, index in enumerate(rows):
            for column, weight in zip(*reasons[index][:2], strict=True):
                if column in places:
                    cells.append(place * count + places[column])
                    weights.append(weight)
        inverse = np.zeros((count + 1, count))
        if count:
            inverse[:-1] = np.linalg.inv(np.bincount(cells, weights, count * count).reshape(count, count))
        return rows, places, inverse


def exactly(weight: float) -> Fraction | int:
    whole = round(weight)
    return whole if abs(weight - whole) < 1e-7 else _fraction(round(weight, 11))


@lru_cache(maxsize=1024)
def _fraction(weight: float) -> Fraction:
    return Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR)
