"""Tries batches of auxiliary points until a closure reaches the goals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from ..language.deadline import OutOfTime, check_time
from ..language.watching import tell
from .closure import Closure
from .equations import Statement
from .extension import Auxiliary, Extension, with_parents
from .pool import Pool, Ranker, by_promise
from .tracing import Untraceable

# Yields the figures to try. Each has been closed by the time that the next is asked for.
Guide = Callable[["Search"], Iterator[Extension]]

BATCH = 8  # a closure with so many costs little more than with one
_FIRST_ATTEMPTS = 40
_ATTEMPTS_IN_TURN = 12


class Search:
    """What a batch proves of the problem's own points is kept in `known`, though its points are dropped."""

    def __init__(
        self, closure: Closure, goals: list[Statement], seed: int, guide: Guide | None = None, elementary: bool = False
    ) -> None:
        self._elementary = elementary
        self.goals, self.chance = goals, np.random.default_rng(seed)
        self._start = Extension(closure)
        self.known = self._start.adding(())
        self.closures, self.points_tried = 0, set[complex]()
        self.useful: list[list[Auxiliary]] = []  # sets of points that proved something
        self._coming = (guide or by_lot)(self)

    def successes(self, most: float) -> Iterator[Extension]:
        """Each has reached the goals, with no point that could be dropped. It ends after `most` closures in all."""
        while self.closures < most and (trial := next(self._coming, None)):
            check_time()
            self.points_tried.update(point.position for point in trial.added)
            tell(f"Trying auxiliary points: {len(self.points_tried):,} so far")
            with suppress(Untraceable):
                reached = self._run(trial)
                if not reached and (useful := self.known.learn_from(trial)):
                    self.useful.append(useful)
                    reached = self._run(trial := self.known)
                if reached and (found := self._with_fewest(trial)):
                    yield found

    def afresh(self, trial: Extension, goals: list[Statement]) -> Extension | None:
        """With the points that the trial's proofs need, so that it rests on nothing that was only kept."""
        fresh = self._start.adding(point for points in trial.needed_for(goals) for point in points)
        return fresh if fresh.closure.run(goals, self._elementary) else None

    def _run(self, trial: Extension) -> bool:
        self.closures += 1
        return trial.closure.run(self.goals, self._elementary)

    def _with_fewest(self, trial: Extension) -> Extension | None:
        best = trial
        if trial.rests_on_lemmas(self.goals):
            self.closures += 1
            if not (fresh := self.afresh(trial, self.goals)):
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
        return with_parents(point for points in trial.needed_for(self.goals) for point in points)


def by_lot(search: Search, ranker: Ranker = by_promise) -> Iterator[Extension]:
    """Batches on the figure itself; later, by turns, batches that build on a few points which stay for a while."""
    chance, known = search.chance, search.known
    pool = Pool(known, search.goals, ranker, chance)
    for _ in range(_FIRST_ATTEMPTS * bool(len(pool.odds))):
        yield known.adding(pool.draw(BATCH))
    while len(pool.odds):
        staying = pool.draw(int(chance.integers(1, 4)))
        if search.useful and chance.random() < 0.5:
            staying += search.useful[chance.integers(len(search.useful))][:4]
        yield (grown := known.adding(staying))
        further = Pool(grown, search.goals, ranker, chance, grown.own)
        for _ in range(_ATTEMPTS_IN_TURN):
            yield grown.adding(further.draw(BATCH // 2) + pool.draw(BATCH // 2 - 1))
        for _ in range(_ATTEMPTS_IN_TURN):
            yield known.adding(pool.draw(BATCH))
