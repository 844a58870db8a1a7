"""Drawing auxiliary points by lot, the likelier the higher they rank."""

from collections.abc import Callable

import numpy as np

from .candidates import Candidates
from .equations import Statement
from .extension import Auxiliary, Extension
from .loci import Chart
from .promise import promise, way_weights
from .sorting import Numbers

# For each site of the candidates, the logarithm of the odds of choosing it.
Ranker = Callable[[Extension, Candidates, list[Statement]], Numbers]
# In the long run each site is drawn in proportion to its odds. The higher this is, the sooner the best ones come.
_GREED = 2


def by_promise(on: Extension, candidates: Candidates, goals: list[Statement]) -> Numbers:
    return promise(candidates, goals).ranks


class Pool:
    def __init__(
        self, on: Extension, goals: list[Statement], ranker: Ranker, chance: np.random.Generator, using: int = 0
    ) -> None:
        """It offers only points that are built on some point from the place `using` onwards."""
        self._on, self._chance = on, chance
        self.candidates = candidates = Candidates(Chart(on.closure, goals), using)
        ranks = ranker(on, candidates, goals) if len(candidates.sites) else np.empty(0)
        self.odds, self._drawn = np.exp(ranks - ranks.max(initial=-np.inf)), np.ones(len(ranks))
        self._makers = candidates.site_of.argsort()
        self._starts = candidates.site_of[self._makers].searchsorted(np.arange(len(ranks) + 1))
        self._shares = np.concatenate(([0], way_weights()[candidates.made.ways[self._makers]].cumsum()))
        self._made: dict[int, Auxiliary] = {}

    def draw(self, count: int) -> list[Auxiliary]:
        """Different sites: of exponential clocks that run at their odds, the first to ring."""
        times = self._chance.exponential(size=len(self.odds)) * (self._drawn / (self.odds + 1e-100)) ** _GREED
        sites = times.argpartition(count)[:count] if count < len(times) else times.argsort()
        self._drawn[sites] += 1
        return list(map(self.at, sorted(sites.tolist())))

    def at(self, site: int) -> Auxiliary:
        """By one of the constructions that give it."""
        low, high = self._shares[self._starts[site : site + 2]]
        index = int(self._makers[self._shares.searchsorted(self._chance.uniform(low, high), "right") - 1])
        if index not in self._made:
            uses = tuple((name, tuple(map(self._on.point_at, places))) for name, places in self.candidates.uses(index))
            self._made[index] = Auxiliary(uses, self.candidates.position(index))
        return self._made[index]
