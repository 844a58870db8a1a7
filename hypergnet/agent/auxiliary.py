"""What draws auxiliary lines and points. Most problems need none, so scipy and torch load only when one does."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from formalgeo import InputError, Result
from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import State
from formalgeo.language.deadline import Deadline
from formalgeo.prover.solver import WithFallback

if TYPE_CHECKING:
    from formalgeo.olympiad.extension import Extension
    from formalgeo.olympiad.search import Search
    from formalgeo.prover.auxiliary import Ranker

    from ..model.constructor import Constructor

# Who chooses an olympiad problem's points: the heuristic, the network by lot, the one and later the other, or the
# network by tree search.
Points = Literal["heuristic", "network", "later", "mcts"]
_BEFORE_LOADING = 100  # batches, which take about as long
NO_SITES = "it has learnt from no olympiad exercise, so it cannot choose points"


class Draughtsman:
    """With no `network`, a fixed order ranks the lines of a school problem."""

    def __init__(
        self,
        constructor: Path | None = None,
        threads: int | None = None,
        network: bool = True,
        points: Points = "heuristic",
    ) -> None:
        self.constructor, self.threads, self.network, self.points = constructor, threads, network, points

    @cached_property
    def model(self) -> Constructor:
        """It stays on the CPU, since it is asked seldom and about one figure at a time."""
        import torch

        from ..model.checkpoint import load, shipped
        from ..model.constructor import Constructor

        torch.set_num_threads(self.threads or torch.get_num_threads())
        return load(Constructor, self.constructor or shipped(Constructor.KIND))

    @cached_property
    def ranker(self) -> Ranker:
        if not self.network:
            from formalgeo.prover.auxiliary import SINGLES_FIRST

            return SINGLES_FIRST
        from .ranking import NetworkRanker

        return NetworkRanker(self.model)

    def load(self, school: bool = True) -> None:
        """Take the time now, and not from the first problem that needs it."""
        if school:
            import_module("formalgeo.prover.auxiliary")
            _ = self.ranker
        if self.points != "heuristic":
            import_module(".sites", __package__)
            _ = self.model

    def search(self, seed: int = 0) -> WithFallback:
        return WithFallback(saturate, self, seed, self.guide)

    def __call__(self, state: State, unsolved: Result, deadline: Deadline) -> Result:
        from formalgeo.prover.auxiliary import ConstructionSearch

        return ConstructionSearch(lambda *asked: self.ranker(*asked))(state, unsolved, deadline)

    def guide(self, search: Search) -> Iterator[Extension]:
        from formalgeo.olympiad.search import by_lot

        if self.points == "later":
            yield from islice(by_lot(search), _BEFORE_LOADING)
        if self.points == "heuristic" or (self.points != "mcts" and not self.model.sites):
            yield from by_lot(search)
            return
        if not self.model.sites:
            raise InputError(NO_SITES, source=str(self.constructor))
        from ..search.points import PointTree
        from .sites import SiteJudge

        judge = SiteJudge(self.model)
        yield from PointTree(judge)(search) if self.points == "mcts" else by_lot(search, judge.ranks)
