"""The fallback that draws auxiliary lines. Most problems need none, so scipy and torch load only when one does."""

from __future__ import annotations

from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from formalgeo import Result
from formalgeo.engine.state import State
from formalgeo.language.deadline import Deadline

if TYPE_CHECKING:
    from formalgeo.prover.auxiliary import Ranker


class Draughtsman:
    def __init__(self, constructor: Path | None = None, threads: int | None = None, network: bool = True) -> None:
        self.constructor, self.threads, self.network = constructor, threads, network

    @cached_property
    def ranker(self) -> Ranker:
        if not self.network:
            from formalgeo.prover.auxiliary import SINGLES_FIRST

            return SINGLES_FIRST
        import torch

        from .ranking import NetworkRanker

        torch.set_num_threads(self.threads or torch.get_num_threads())
        return NetworkRanker(self.constructor)

    def load(self) -> None:
        """Take the time now, and not from the first problem that needs a line."""
        import_module("formalgeo.prover.auxiliary")
        _ = self.ranker

    def __call__(self, state: State, unsolved: Result, deadline: Deadline) -> Result:
        from formalgeo.prover.auxiliary import ConstructionSearch

        return ConstructionSearch(lambda *asked: self.ranker(*asked))(state, unsolved, deadline)
