"""Rounds of fits, until no new configuration seems likely to turn up."""

from functools import cached_property

import numpy as np

from .fitter import Fitter, chosen
from .newton import Fit
from .stages import Stages
from .starts import altered, fresh, stretched
from .system import System
from .tally import Tally
from .trials import Trials, joined

_BATCH = 64
_ROUNDS, _FRUITLESS = 14, 6
_ONE_OF_EACH = 3  # kind of round
_ENOUGH = 120  # sound figures
_COUNTED = 40  # a wider range of whole numbers is only sampled
_POOR = 0.25
_HITS = 8  # of the rarest configuration


class Search:
    def __init__(self, fitter: Fitter, by_pattern: bool, held: dict[int, float] | None = None) -> None:
        """`held` gives some of the numbers their values."""
        self.fitter, self.system, self.chance = fitter, fitter.system, fitter.chance
        self.tally, self.held = Tally(fitter, by_pattern), held or {}
        self.fits: list[Fit] = []
        self.starts, self.settled = 0, False

    def run(self, effort: int = 1, patient: bool = True) -> None:
        tally = self.tally
        while len(self.fits) < _ROUNDS * effort:
            known = len(tally.kinds)
            self.round()
            fruitless = effort * max(_FRUITLESS, len(self.system.number) - 2) if patient else _ONE_OF_EACH
            if not tally.kinds and len(self.fits) >= fruitless:
                return
            if len(self.fits) < 2:
                continue
            if any(not kind.fixed and not kind.coincidences for kind in tally.kinds):
                self.settled = True
                return
            least = effort * (8 if self.fitter.latitude else 4 if all(k.coincidences for k in tally.kinds) else 2)
            if len(self.fits) >= least and tally.more and tally.sound >= _ENOUGH:
                return
            enough = _ENOUGH // 8 if self.system.regional.any() else _ENOUGH
            if len(self.fits) >= least and len(tally.kinds) == known and self.hits >= enough and self.rarest >= _HITS:
                self._extremes()
                if len(tally.kinds) == known:
                    self.settled = self.fitter.latitude < _COUNTED
                    return

    @cached_property
    def stages(self) -> Stages:
        return Stages(self.fitter)

    @cached_property
    def by_products(self) -> Fitter:
        return Fitter(System(self.system.description, products=True), self.chance)

    @property
    def hits(self) -> int:
        return sum(kind.hits for kind in self.tally.kinds)

    @property
    def rarest(self) -> int:
        return min((kind.hits for kind in self.tally.kinds), default=0)

    def round(self, seeds: Trials | None = None) -> None:
        parents = self._parents()
        count = _BATCH if parents is None else _BATCH - len(parents)
        # Where few starts have led anywhere, rounds of two other kinds take their turns.
        turn = len(self.fits) % 3 if self.hits < _POOR * self.starts else 0
        if turn == 1:
            staged, ease = self.stages.starts(_BATCH)
            batches, mobility = [staged], [ease]
        else:
            batches = [fresh(self.system, count, self.chance), *([] if seeds is None else [seeds])]
            mobility = [np.ones((len(batch), self.system.unknowns)) for batch in batches]
        if parents is not None:
            parents.held[:] = False
            changed, ease = altered(self.system, parents, self.chance)
            batches.append(changed)
            mobility.append(ease)
        starts = self._holding(joined(batches))
        if turn == 2:
            starts = self.by_products.fit(starts, np.concatenate(mobility)).trials
        self._keep(self.fitter.fit(starts, np.concatenate(mobility)))

    def _extremes(self) -> None:
        known = joined([kind.figure.trial for kind in self.tally.kinds])
        parents = known[self.chance.integers(len(known), size=_BATCH)]
        self._keep(self.fitter.fit(self._holding(stretched(self.system, parents, self.chance)), margin=1e-4), True)

    def _holding(self, starts: Trials) -> Trials:
        starts.held[:] = False
        for number, value in self.held.items():
            starts.numbers[:, number], starts.held[:, number] = value, True
        return starts

    def _keep(self, found: Fit, by_value: bool = False) -> None:
        self.starts += len(found.trials)
        self.fits.append(found)
        self.tally.add(chosen(found, self.fitter.sound(found)), by_value)

    def _parents(self) -> Trials | None:
        """Each known configuration, and figures that meet the equations but may have a point on the wrong side."""
        if not self.fits:
            return None
        pools = [self.fits[-1].trials[np.isfinite(self.fits[-1].trials.blur)]]
        if self.tally.kinds:
            pools += [joined([kind.figure.trial for kind in self.tally.kinds])] * 2
        picks = [pool[self.chance.integers(len(pool), size=_BATCH // 4)] for pool in pools if len(pool)]
        return joined(picks) if picks else None
