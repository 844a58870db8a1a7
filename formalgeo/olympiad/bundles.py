"""`theorems.txt`, compiled so that one matrix product tests every equation of every instance."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..language.olympiad.relations import parse_relation
from .equations import Statement, form_of, is_equation, key_of


class Theorem(NamedTuple):
    """With its points in one order. They are places in an instance of its bundle."""

    name: str
    points: tuple[int, ...]
    needs: tuple[Statement, ...]
    gives: Statement
    unless: Statement | None

    def of(self, points: tuple[int, ...]) -> "Theorem":
        needs, unless = tuple([need.of(points) for need in self.needs]), self.unless and self.unless.of(points)
        return Theorem(self.name, tuple([points[i] for i in self.points]), needs, self.gives.of(points), unless)


class Outcome(NamedTuple):
    """One equation that a theorem leads to."""

    chain: tuple[Theorem, ...]  # that theorem, and then those that unfold what it gives
    places: tuple[int, ...]  # among the bundle's columns
    weights: tuple[float, ...]


class Way(NamedTuple):
    unless: Statement | None
    outcomes: tuple[Outcome, ...]


def _read() -> dict[str, list[Theorem]]:
    bundles: dict[str, list[Theorem]] = {}
    for line in Path(__file__).with_name("theorems.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            name, _, rest = line[1:].partition("] ")
            names, *others = (order.split() for order in rest.split("|"))
            orders = _all_orders([tuple(map(names.index, other)) for other in others], len(names))
            theorems = bundles[name] = []
        elif line and not line.startswith("#"):
            theorems += _variants(read_theorem(line, names), orders)
    return bundles


def _all_orders(generators: list[tuple[int, ...]], count: int) -> list[tuple[int, ...]]:
    orders = [tuple(range(count))]
    for order in orders:
        orders += {tuple(order[i] for i in generator) for generator in generators} - {*orders}
    return sorted(orders)


def read_theorem(line: str, names: list[str]) -> Theorem:
    def statement(text: str) -> Statement:
        predicate, points, numbers = parse_relation(text.strip())
        return Statement(predicate, tuple(map(names.index, points)), numbers)

    name, _, rest = line.partition(": ")
    rest, _, unless = rest.partition("; unless ")
    needs, gives = rest.split("=>")
    stated = tuple(map(statement, needs.split(",")))
    return Theorem(name, tuple(range(len(names))), stated, statement(gives), statement(unless) if unless else None)


def _variants(theorem: Theorem, orders: list[tuple[int, ...]]) -> list[Theorem]:
    found: dict[object, Theorem] = {}
    for variant in map(theorem.of, orders):
        found.setdefault((frozenset(map(key_of, variant.needs)), key_of(variant.gives)), variant)
    return list(found.values())


THEOREMS = _read()
# The bundle that says what each thing stands for, and how to show it. Its points are the thing's own.
_HOMES = {"coll": "lines", "midp": "midpoints", "cyclic": "circles", "circle": "centres"}
_HOMES |= {"simtrir": "mirrored_triangles", "direct": "direct_triangles"}
_HOMES |= dict.fromkeys(("simtri", "contri", "contrir"), "goals")


@cache
def showing(predicate: str) -> list[Theorem]:
    """The theorems that give a thing. Their points are places in the thing."""
    return [theorem for theorem in THEOREMS[_HOMES[predicate]] if theorem.gives.predicate == predicate]


@cache
def unfolded(predicate: str) -> list[tuple[Theorem, ...]]:
    """Each chain of theorems that leads from a thing to one of its equations."""
    chains = []
    for theorem in THEOREMS[_HOMES[predicate]]:
        if [need.predicate for need in theorem.needs] == [predicate]:
            chains += [(theorem, *rest) for rest in _chains_from(theorem.gives)]
    return chains


def _chains_from(statement: Statement) -> list[tuple[Theorem, ...]]:
    if is_equation(statement):
        return [()]
    return [tuple(theorem.of(statement.points) for theorem in chain) for chain in unfolded(statement.predicate)]


def _test_of(need: Statement) -> Statement:
    """Any one equation of a line or a circle will do, as their own bundles soon add the rest."""
    if is_equation(need):
        return need
    return unfolded(need.predicate)[0][-1].gives.of(tuple(sorted(need.points)))


class Bundle:
    """An instance's state is a mask, with a bit for each of `equations` that is proved."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.equations: list[Statement] = []
        self._bits: dict[object, int] = {}
        self._columns: dict[tuple[int, int, int], int] = {}
        self._ways = list(self._compiled([t for t in THEOREMS[name] if not self._unfolds(t)]))
        rows = list(map(self._row, self.equations))
        self.weights = np.zeros((len(self._columns), len(rows)))
        for bit, (places, weights) in enumerate(rows):
            np.add.at(self.weights[:, bit], list(places), weights)
        self.first, self.second, self.tables = np.array(list(self._columns)).T
        self.bits, self.complete = 2.0 ** np.arange(len(rows)), 2 ** len(rows) - 1
        masks = np.arange(self.complete + 1)
        self.fires = np.zeros(len(masks), bool)
        for needs, _, outcomes in self._ways:
            gives = sum({bit for bit, _ in outcomes})
            self.fires |= (masks & needs == needs) & (masks & gives != gives)
        self.ways = cache(self._ways_from)

    def _unfolds(self, theorem: Theorem) -> bool:
        return len(theorem.needs) == 1 and _HOMES.get(theorem.needs[0].predicate) == self.name

    def _compiled(self, theorems: list[Theorem]) -> Iterator[tuple[int, Statement | None, list[tuple[int, Outcome]]]]:
        for theorem in theorems:
            needs = sum({self._bit(_test_of(need)) for need in theorem.needs})
            chains = [(theorem, *rest) for rest in _chains_from(theorem.gives)]
            if not is_equation(theorem.gives) and _HOMES[theorem.gives.predicate] != self.name:
                tested = key_of(_test_of(theorem.gives))
                chains = [chain for chain in chains if key_of(chain[-1].gives) == tested]
            outcomes = [(self._bit(chain[-1].gives), Outcome(chain, *self._row(chain[-1].gives))) for chain in chains]
            yield needs, theorem.unless, outcomes

    def _bit(self, equation: Statement) -> int:
        if (key := key_of(equation)) not in self._bits:
            self._bits[key] = 1 << len(self.equations)
            self.equations.append(equation)
        return self._bits[key]

    def _row(self, equation: Statement) -> tuple[tuple[int, ...], tuple[float, ...]]:
        table, weights = form_of(equation)
        ends = map(sorted, zip(equation.points[::2], equation.points[1::2], strict=True))
        return tuple(self._columns.setdefault((a, b, table), len(self._columns)) for a, b in ends), weights

    def _ways_from(self, mask: int) -> list[Way]:
        """Between them they add all that can be added. Those with no proviso come first."""
        ways, reached = [], mask
        for needs, unless, outcomes in sorted(self._ways, key=lambda way: way[1] is not None):
            new = [(bit, outcome) for bit, outcome in outcomes if not bit & reached]
            if mask & needs == needs and new:
                ways.append(Way(unless, tuple(outcome for _, outcome in new)))
                reached |= 0 if unless else sum({bit for bit, _ in new})
        return ways


BUNDLES = [Bundle(name) for name in THEOREMS if name != "goals"]
