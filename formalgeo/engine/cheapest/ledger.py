"""The cheapest derivation so far of each thing, where a step that several others cite is paid for once."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from ...language.terms import Statement
from ...proof.steps import Conclusion, Wanted
from ...theory.model import bind, place

Item = Hashable  # a fact by its one name, an unknown for its value, an equation by its mark, or what is asked
Bill = int  # each step has as many bits of its own as it costs, so a union of bills costs its number of bits


@dataclass(slots=True, eq=False)
class Way:
    """A step that would give `item`. With `parameters`, what it `says` is in a rule's letters."""

    item: Item
    premises: tuple[Item, ...]
    cost: int
    rule: str
    says: Wanted | Conclusion
    points: str = ""
    parameters: str = ""
    is_claim: bool = False  # algebra that only meets a premise of a rule

    @property
    def conclusion(self) -> Wanted | Conclusion:
        if isinstance(self.says, Wanted) or not self.parameters:
            return self.says
        placed: list[Statement] = [place(said, bind(self.parameters, self.points) or {}) for said in self.says]
        return tuple(placed)


@dataclass(slots=True, eq=False, frozen=True)
class Derivation:
    """It never changes, so none can come to rest on itself."""

    way: Way
    premises: tuple[Derivation, ...]
    own: Bill
    bill: Bill
    cost: int

    def parts(self, without: Derivation | None = None) -> list[Derivation]:
        """It and all that it rests on, each after its premises."""
        found: dict[Derivation, None] = {}

        def visit(part: Derivation) -> None:
            if part not in found and part is not without:
                for premise in part.premises:
                    visit(premise)
                found[part] = None

        visit(self)
        return list(found)


Known = Mapping[Item, Derivation]


def bill_of(derivations: Iterable[Derivation]) -> Bill:
    total = 0
    for derivation in derivations:
        total |= derivation.bill
    return total


class Ledger:
    """Nothing that costs `limit` or more is kept."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.best: dict[Item, Derivation] = {}
        self.ways: dict[Item, list[Way]] = {}
        self._citing: dict[Item, list[Way]] = {}
        self._bills: dict[Hashable, Bill] = {}
        self._bits = 0
        self._offers: list[tuple[int, int, Derivation]] = []
        self._offered: dict[Item, int] = {}
        self._arrivals = count()

    def add(self, way: Way) -> None:
        """It is tried now, and again whenever a premise gets cheaper."""
        self.ways.setdefault(way.item, []).append(way)
        for premise in way.premises:
            self._citing.setdefault(premise, []).append(way)
        self.offer(way)

    def bound(self, item: Item) -> int:
        """What a derivation must cost less than, to be of use."""
        return min(self._offered.get(item, self.limit), self.limit)

    def offer(self, way: Way) -> None:
        best = self.best
        if all(premise in best for premise in way.premises):
            premises = [best[premise] for premise in way.premises]
            if bill_of(premises).bit_count() + way.cost < self.bound(way.item):
                derivation = self.derive(way, premises)
                self._offered[way.item] = derivation.cost
                heapq.heappush(self._offers, (derivation.cost, next(self._arrivals), derivation))

    def derive(self, way: Way, premises: Sequence[Derivation]) -> Derivation:
        key = way.item, way.rule, way.cost
        if key not in self._bills:
            self._bills[key] = ((1 << way.cost) - 1) << self._bits
            self._bits += way.cost
        bill = bill_of(premises) | self._bills[key]
        return Derivation(way, tuple(premises), self._bills[key], bill, bill.bit_count())

    def settle(self) -> Iterator[Item]:
        """Take the offers, cheapest first, and yield each item that gets a derivation or a cheaper one."""
        while self._offers:
            cost, _, derivation = heapq.heappop(self._offers)
            item = derivation.way.item
            if cost == self._offered[item] and cost < self.limit:
                self.best[item] = derivation
                for way in self._citing.get(item, ()):
                    self.offer(way)
                yield item

    def exchanged(self, whole: Derivation, old: Derivation, new: Derivation) -> Derivation:
        """The whole with one of its parts derived another way."""
        now = {old: new}
        for part in whole.parts(without=old):
            premises = [now[premise] for premise in part.premises]
            now[part] = part if tuple(premises) == part.premises else self.derive(part.way, premises)
        return now[whole]
