"""Tries batches of auxiliary points until a closure reaches the goals."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from ..language.deadline import OutOfTime, check_time
from .candidates import Candidates
from .closure import Closure
from .equations import Statement
from .extension import Auxiliary, Extension, with_parents
from .loci import Chart
from .promise import way_weights
from .sorting import Numbers
from .tracing import Untraceable

# For each site of the candidates, the logarithm of the odds of choosing it.
Ranker = Callable[[Candidates, list[Statement]], Numbers]

BATCH = 8
FIRST_ATTEMPTS = 40
ATTEMPTS_ON_SEEDS = 12
ATTEMPTS_BETWEEN = 12
FATIGUE = 0.5
SHARP = 1.0
SEEDS = True


class _Pool:
    """Draws candidates by their rank. One that was drawn is less likely to be drawn again."""

    def __init__(self, on: Extension, goals: list[Statement], ranker: Ranker, chance: np.random.Generator) -> None:
        self._on, self._chance = on, chance
        self._candidates = candidates = Candidates(Chart(on.closure, goals), on.own if on.added else 0)
        ranks = SHARP * ranker(candidates, goals)
        self._odds, self._drawn = np.exp(ranks - ranks.max(initial=0)), np.ones(len(ranks))
        self._makers = candidates.site_of.argsort()
        self._starts = candidates.site_of[self._makers].searchsorted(np.arange(len(ranks) + 1))
        self._shares = np.concatenate(([0], way_weights()[candidates.made.ways[self._makers]].cumsum()))
        self._made: dict[int, Auxiliary] = {}
        self._waiting: list[int] = []

    def draw(self, count: int) -> list[Auxiliary]:
        if not len(self._odds):
            return []
        if len(self._waiting) < 4 * count:
            totals = (self._odds / self._drawn**FATIGUE).cumsum()
            self._waiting = totals.searchsorted(self._chance.random(8 * count) * totals[-1]).tolist()
        sites: set[int] = set()
        while self._waiting and len(sites) < count:
            sites.add(self._waiting.pop())
        self._drawn[list(sites)] += 1
        return list(map(self._at, sorted(sites)))

    def _at(self, site: int) -> Auxiliary:
        low, high = self._shares[self._starts[site : site + 2]]
        index = int(self._makers[self._shares.searchsorted(self._chance.uniform(low, high), "right") - 1])
        if index not in self._made:
            uses = tuple((name, tuple(map(self._on.point_at, places))) for name, places in self._candidates.uses(index))
            self._made[index] = Auxiliary(uses, self._candidates.position(index))
        return self._made[index]


class Search:
    """What a batch proves of the problem's own points is kept in `known`, though its points are dropped."""

    def __init__(self, closure: Closure, goals: list[Statement], ranker: Ranker, seed: int) -> None:
        self._goals, self._ranker, self._chance = goals, ranker, np.random.default_rng(seed)
        self._start = Extension(closure)
        self.known = self._start.adding(())
        self.closures, self.points_tried = 0, set[complex]()
        self._useful: list[list[Auxiliary]] = []
        self._coming = self._trials()

    def successes(self, most: float) -> Iterator[Extension]:
        """Each has reached the goals, and needs all its points. It ends after `most` closures in all."""
        while self.closures < most and (trial := next(self._coming, None)):
            check_time()
            self.points_tried.update(point.position for point in trial.added)
            with suppress(Untraceable):
                if not self._run(trial) and (useful := self.known.learn_from(trial)):
                    self._useful.append(useful)
                    self._run(trial := self.known)
                if trial.closure.run(self._goals) and (found := self._with_fewest(trial)):
                    yield found

    def _run(self, trial: Extension) -> bool:
        self.closures += 1
        return trial.closure.run(self._goals)

    def _trials(self) -> Iterator[Extension]:
        pool = _Pool(self.known, self._goals, self._ranker, self._chance)
        if not pool.draw(1):
            return
        for _ in range(FIRST_ATTEMPTS):
            yield self.known.adding(pool.draw(BATCH))
        while True:
            if SEEDS:
                seeds = pool.draw(int(self._chance.integers(1, 4)))
                if self._useful and self._chance.random() < 0.5:
                    seeds += self._useful[self._chance.integers(len(self._useful))][:4]
                yield (seeded := self.known.adding(seeds))
                further = _Pool(seeded, self._goals, self._ranker, self._chance)
                for _ in range(ATTEMPTS_ON_SEEDS):
                    yield seeded.adding(further.draw(BATCH // 2) + pool.draw(BATCH // 2 - 1))
            for _ in range(ATTEMPTS_BETWEEN):
                yield self.known.adding(pool.draw(BATCH))

    def afresh(self, trial: Extension, goals: list[Statement]) -> Extension | None:
        """With the points that the trial's proofs need, so that it rests on nothing that was only kept."""
        fresh = self._start.adding(point for points in trial.needed_for(goals) for point in points)
        return fresh if fresh.closure.run(goals) else None

    def _with_fewest(self, trial: Extension) -> Extension | None:
        best = trial
        if trial.rests_on_lemmas(self._goals):
            self.closures += 1
            if not (fresh := self.afresh(trial, self._goals)):
                return None
            best = fresh
        with suppress(OutOfTime):
            needed = self._needed(best)
            for point in needed[::-1]:
                rest = [other for other in needed if point not in with_parents([other])]
                if 0 < len(rest) < len(needed) and self._run(fewer := self._start.adding(rest)):
                    best, needed = fewer, self._needed(fewer)
        return best

    def _needed(self, trial: Extension) -> list[Auxiliary]:
        return with_parents(point for points in trial.needed_for(self._goals) for point in points)
