"""Settles the facts of a figure from the cheapest to the dearest, until the goals are among them."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from ...language.deadline import check_time
from ..bundles import Theorem
from ..equations import DIRECTIONS, LOGARITHMS, TABLES, Statement
from .graph import Graph, Rule
from .prices import BEGGING, DIVIDING, LINE, MIXING, POINT, QUOTED, RESTATED, price_of_chain
from .sums import Sums

_SHARED = 0.8  # what a chase takes a fact's cost to be, since facts share their grounds
_RENAMING = 0.3  # a link that only names a line by other points
_BEAM = 3
_GOAL = -1


class Derivation(NamedTuple):
    """By a rule, by a chase in a table, or by neither if the fact is stated."""

    fact: int
    cost: float
    behind: Mapping[object, float]  # the price of all that it rests on, so that what is shared counts once
    parts: tuple[Derivation, ...] = ()
    rule: Rule | None = None
    table: int | None = None


class Search:
    def __init__(self, graph: Graph, makers: Mapping[int, Iterable[int]]) -> None:
        """`makers` has, for each auxiliary point, those that it takes to draw it."""
        self.graph, self._makers = graph, {point: {("point", p): POINT for p in ps} for point, ps in makers.items()}
        self._sums = [Sums(graph.equations[table], table) for table in TABLES]
        goal = Theorem("", (), (), Statement("", ()), None)
        self._rules = [*graph.rules, Rule(goal, (), tuple(n for n in graph.goals if n >= 0), _GOAL, 0.0)]
        self._users: list[list[int]] = [[] for _ in graph.facts]
        for place, rule in enumerate(self._rules):
            for need in set(rule.needs):
                self._users[need].append(place)
        self._chains: dict[object, float] = {}
        self._work = 20 * len(self._rules)

    @property
    def work(self) -> int:
        """In about microseconds, though it only counts."""
        return self._work + sum(sums.work for sums in self._sums) // 50

    def run(self, bias: Callable[[object], float], most: float) -> Derivation | None:
        """`bias` scales the cost of each part. It gives up past `most` work in all."""
        self._start(bias)
        while self._offers and self.work < most:
            check_time()
            level = self._offers[0][0] * 1.1 + 0.4
            while self._offers and self._offers[0][0] <= level:
                derivation = heapq.heappop(self._offers)[2]
                if derivation.fact == _GOAL:
                    return derivation
                if derivation.fact not in self._settled:
                    self._settle(derivation)
            for table in TABLES:
                self._chase(table)
        return None

    def _start(self, bias: Callable[[object], float]) -> None:
        self._bias, self._order = bias, count()
        self._offers: list[tuple[float, int, Derivation]] = []
        self._least: dict[int, float] = {}
        self._settled: dict[int, Derivation] = {}
        self._met: dict[int, Derivation] = {}  # a thing once it is settled, and an equation by its best chase so far
        self._follows: list[set[int]] = [set() for _ in TABLES]
        self._reached: set[int] = set()
        self._missing = [len(set(rule.needs)) for rule in self._rules]
        self._wanted: dict[int, bool] = {}  # equations, and whether each has been chased
        self._news = [math.inf for _ in TABLES]  # the cheapest row since the last chase
        self._alike: dict[frozenset[int], Derivation] = {}
        self._work += len(self._rules)
        for sums in self._sums:
            sums.forget()
        for fact, statement in self.graph.stated.items():
            if fact >= 0:
                self._offer(self._derived(fact, None, 0.0, (), statement.points))
        for rule in self._rules:
            if not rule.needs:
                self._try(rule)

    def _derived(
        self, fact: int, key: object, price: float, parts: Sequence[Derivation], points: Iterable[int] = ()
    ) -> Derivation:
        behind: dict[object, float] = {key: price} if price else {}
        for part in parts:
            behind.update(part.behind)
        for point in points if self._makers else ():
            behind.update(self._makers.get(point, ()))
        self._work += 6 + len(behind) // 3
        return Derivation(fact, sum([self._bias(k) * p for k, p in behind.items()]), behind, tuple(parts))

    def _offer(self, derivation: Derivation) -> None:
        if derivation.cost < self._least.get(derivation.fact, math.inf):
            self._least[derivation.fact] = derivation.cost
            heapq.heappush(self._offers, (derivation.cost, next(self._order), derivation))

    def _try(self, rule: Rule) -> None:
        if rule.gives in self._settled or not all(need in self._met for need in rule.needs):
            return
        parts, price = [self._met[need] for need in rule.needs], rule.price
        if max([part.cost for part in parts], default=0) >= self._least.get(rule.gives, math.inf):
            return
        if rule.gives in self.graph.goals and self._begs(rule, parts):
            price += BEGGING
        points = [rule.points[place] for place in rule.theorem.points]
        self._offer(self._derived(rule.gives, rule.gives, price, parts, points)._replace(rule=rule))

    def _begs(self, rule: Rule, parts: Sequence[Derivation]) -> bool:
        """Whether the problem is just this lemma: it takes all its points, and nothing but what is given."""
        is_whole = len(set(rule.theorem.points)) >= len(self.graph.plain.points) - len(self._makers) - 1
        is_given = all(price <= 2 * QUOTED for part in parts for price in part.behind.values())
        return is_whole and is_given and rule.is_lemma

    def _settle(self, derivation: Derivation) -> None:
        fact, rule = derivation.fact, derivation.rule
        self._settled[fact] = derivation
        statement, places = self.graph.facts[fact]
        if not places:
            self._met[fact] = derivation
            self._reach(fact)
            if statement.predicate in ("coll", "cyclic"):
                self._join(derivation)
        cost = _link(derivation) + _SHARED * derivation.cost
        for table, place in places.items():
            self._work += 12
            self._news[table] = min(self._news[table], cost)
            for follows in self._sums[table].learn(place, cost):
                self._follows[table].add(self.graph.owners[table][follows])
                self._reach(self.graph.owners[table][follows])
        if places and not (rule and rule.theorem.name == RESTATED):
            price = LINE if rule and rule.theorem.name not in ("midpoint", "radii") else QUOTED
            self._meet(self._derived(fact, ("need", fact), price, [derivation])._replace(table=min(places)))

    def _reach(self, fact: int) -> None:
        if fact not in self._reached:
            self._reached.add(fact)
            for place in self._users[fact]:
                self._missing[place] -= 1
                if not self._missing[place] and (rule := self._rules[place]).gives not in self._settled:
                    self._wanted.update((need, False) for need in rule.needs if need not in self._met)
                    self._try(rule)

    def _meet(self, chase: Derivation) -> None:
        if chase.fact not in self._met or chase.cost < self._met[chase.fact].cost - 1e-9:
            self._met[chase.fact] = chase
            for place in self._users[chase.fact]:
                if not self._missing[place]:
                    self._try(self._rules[place])

    def _join(self, new: Derivation) -> None:
        """Two lines with two points in common are one, and so are two circles with three."""
        predicate, points, _ = self.graph.facts[new.fact].statement
        for point in points:
            shared = tuple(other for other in points if other != point)
            if (old := self._alike.setdefault(frozenset(shared), new)) is not new:
                (last,) = set(self.graph.facts[old.fact].statement.points) - set(shared)
                for turn in range(len(shared)):
                    order = (*shared[turn:], *shared[:turn], point, last)
                    if rule := self.graph.joining(predicate, order):
                        self._try(rule)

    def _chase(self, table: int) -> None:
        news, self._news[table], met, graph = self._news[table], math.inf, self._met, self.graph
        facts = []
        for fact, is_chased in list(self._wanted.items()):
            if fact in self._follows[table] and (not is_chased or news + 1 < met[fact].cost):
                if any(not self._missing[p] and self._rules[p].gives not in self._settled for p in self._users[fact]):
                    facts.append(fact)
                    self._wanted[fact] = True
        if not facts:
            return
        self._work += 600 + 15 * len(facts)
        sums = self._sums[table].cheapest([graph.facts[fact].places[table] for fact in facts], _BEAM)
        for fact, terms in zip(facts, sums, strict=True):
            parts = [self._settled[graph.owners[table][place]] for place, _ in terms]
            if fact not in met or max(part.cost for part in parts) + 1 < met[fact].cost:
                price = self._price(table, fact, terms, parts)
                self._meet(self._derived(fact, ("need", fact), price, parts)._replace(table=table))

    def _price(self, table: int, fact: int, terms: list[tuple[int, float]], parts: list[Derivation]) -> float:
        key, equations = (table, fact, *terms), self.graph.equations[table]
        if key not in self._chains:
            self._work += 3 * len(terms) ** 2
            weights = [abs(weight) for _, weight in terms]
            if table > LOGARITHMS:
                price = MIXING * len(terms) ** 1.3 / 2
            else:
                own = equations[self.graph.facts[fact].places[table]]
                price = price_of_chain(own, [(equations[place], weight) for place, weight in terms])
                price += 0.5 * sum(weight > 1.01 for weight in weights)
                if any(abs(weight - round(weight)) > 1e-5 for weight in weights):
                    price += DIVIDING if table == DIRECTIONS else 1.0
            self._chains[key] = price
        return self._chains[key] + sum(map(_link, parts))


def _link(derivation: Derivation) -> float:
    return _RENAMING if derivation.rule and derivation.rule.theorem.name == "collinear points" else 1.0
