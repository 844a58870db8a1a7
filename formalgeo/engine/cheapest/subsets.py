"""A cheap set of equations for a step of algebra, found by leaving the dear ones out and solving again."""

from collections.abc import Iterable

from ..support import Replay
from .aims import Aim
from .equations import Equations, Kind
from .ledger import Bill, Item, Known, bill_of

_MOST_ITEMS, _MOST_LEFT_OUT = 60, 9


class Subsets:
    """Steps that are on the bill `paid` cost nothing more."""

    def __init__(self, equations: Equations, known: Known, aim: Aim, paid: Bill) -> None:
        self.equations, self.known, self.aim, self.paid = equations, known, aim, paid
        self.work = 0
        self._replay = Replay(equations.symbols, aim.support, aim.target and aim.target.definition)

    def cheapest(self, cited: Iterable[Item], bound: int) -> list[Item] | None:
        """Of the cited, and of what else is known of their quantities for less than `bound`."""
        own = sorted((item for item in cited if self._is_usable(item)), key=self._cost)
        best = self._thinned(own)
        others = [item for item in self._about(best or own) if self._cost(item) < bound]
        pool = sorted(dict.fromkeys((*(best or own), *others[:_MOST_ITEMS])), key=self._cost)
        tried: set[Item] = set()
        while best and len(pool) > len(best) and len(tried) < _MOST_LEFT_OUT:
            dear = [item for item in best if item not in tried and self._cost(item) > 1]
            if not dear:
                break
            tried.add(dear[-1])
            fewer = [item for item in pool if item != dear[-1]]
            if (found := self._thinned(fewer)) and self._cost(*found) <= self._cost(*best):
                best, pool = found, fewer
        return best

    def _is_usable(self, item: Item) -> bool:
        return item in self.known and item != self.aim.item and (isinstance(item, int) or item in self.equations.stated)

    def _cost(self, *items: Item) -> int:
        return (bill_of(self.known[item] for item in items) & ~self.paid).bit_count() + 2 * (len(items) - 1)

    def _about(self, items: list[Item]) -> list[Item]:
        stated = [self.equations.stated[item] for item in items if not isinstance(item, int)]
        quantities = frozenset[int]().union(*(equation.quantities for equation in stated))
        about = (equation for quantity in sorted(quantities) for equation in self.equations.about[quantity])
        within = (each.item for each in about if each.quantities <= quantities and each.kind < Kind.SINES)
        return sorted(filter(self._is_usable, dict.fromkeys((*sorted(quantities), *within))), key=self._cost)

    def _thinned(self, items: list[Item]) -> list[Item] | None:
        constraints = list(map(self.equations.constraint, items))
        kept = self._replay.thin(constraints)
        is_curved = any(self.equations.kind_of(constraint.polynomial) for constraint in constraints)
        self.work += (len(items) + len(kept or ()) ** 2) * (1 + is_curved)
        return None if kept is None else [items[index] for index in kept]
