"""Linear equations, and one random solution of them. An equation follows from them just when that solves it too."""

import math
import random
from collections.abc import Sequence
from functools import cache

from .equations import LENGTHS, SQUARES

TOLERANCE = 1e-9


@cache
def _chance(count: int) -> list[float]:
    draw = random.Random(0).random
    return [1 + draw() for _ in range(count)]


class Table:
    """All four tables at once: they share no column. Rows are sparse and few, so dicts beat arrays here."""

    __slots__ = ("_solved", "_users", "values")

    def __init__(self) -> None:
        # A segment from a point to itself has a length of 0, and no direction. Nothing is proved of what has no value.
        self.values = [math.nan, math.nan, 0.0, 0.0]
        self._solved: dict[int, dict[int, float]] = {LENGTHS: {}, SQUARES: {}}  # in terms of the free columns
        self._users: dict[int, set[int]] = {}  # of each free column

    def widen(self, count: int) -> None:
        self.values += _chance(1 << count.bit_length())[len(self.values) : count]

    def copy(self) -> "Table":
        other = Table()
        other.values = self.values.copy()
        other._solved = {column: terms.copy() for column, terms in self._solved.items()}
        other._users = {column: users.copy() for column, users in self._users.items()}
        return other

    def solution_for(self, pivot: int) -> dict[int, float]:
        """The column in terms of free ones, which are all earlier."""
        return self._solved[pivot]

    def proves(self, columns: Sequence[int], weights: Sequence[float]) -> bool:
        values, miss = self.values, 0.0
        for column, weight in zip(columns, weights, strict=False):
            miss += weight * values[column]
        return -TOLERANCE < miss < TOLERANCE

    def add(self, columns: Sequence[int], weights: Sequence[float]) -> int:
        """The column that the equation is solved for, or 0 if it adds nothing."""
        values, miss = self.values, 0.0
        for column, weight in zip(columns, weights, strict=False):
            miss += weight * values[column]
        if not (miss > TOLERANCE or miss < -TOLERANCE):
            return 0
        solved = self._solved
        terms: dict[int, float] = {}
        for column, weight in zip(columns, weights, strict=False):
            if (known := solved.get(column)) is None:
                terms[column] = terms.get(column, 0.0) + weight
            else:
                for free, share in known.items():
                    terms[free] = terms.get(free, 0.0) + weight * share
        # The latest column. So an equation is solved for an early point's column only if it has no later point.
        pivot = 0
        for column, weight in terms.items():
            if column > pivot and (weight > TOLERANCE or weight < -TOLERANCE):
                pivot = column
        if pivot:
            scale = -1 / terms.pop(pivot)
            rest = {free: weight * scale for free, weight in terms.items() if not -TOLERANCE < weight < TOLERANCE}
            self._eliminate(pivot, rest, miss * scale)
        return pivot

    def _eliminate(self, pivot: int, rest: dict[int, float], shift: float) -> None:
        values, solved, users = self.values, self._solved, self._users
        values[pivot] += shift
        solved[pivot] = rest
        for free in rest:
            if free in users:
                users[free].add(pivot)
            else:
                users[free] = {pivot}
        for user in users.pop(pivot, ()):
            terms = solved[user]
            times = terms.pop(pivot)
            values[user] += times * shift
            for free, share in rest.items():
                if free not in terms:
                    terms[free] = times * share
                    users[free].add(user)
                elif -TOLERANCE < (weight := terms[free] + times * share) < TOLERANCE:
                    del terms[free]
                    users[free].remove(user)
                else:
                    terms[free] = weight
