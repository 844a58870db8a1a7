"""The constructor as the judge of an olympiad figure: where a point should go, and how near the goal is."""

import numpy as np
import torch

from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.equations import Statement
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.promise import promise
from formalgeo.olympiad.sorting import Numbers

from ..hypertree.sites import to_figure, to_sites
from ..model.batches import collate
from ..model.constructor import Constructor


class SiteJudge:
    def __init__(self, model: Constructor) -> None:
        self.model = model

    @torch.inference_mode()
    def __call__(self, on: Extension, candidates: Candidates, goals: list[Statement]) -> tuple[Numbers, float]:
        """For each site the logarithm of its odds, and the figure's value. The shortlist keeps its total odds."""
        promised = promise(candidates, goals)
        tree = to_figure(on, goals, self.model.vocabulary)
        trees = collate([tree | to_sites(candidates, promised, np.arange(len(promised.shortlist)))])
        scores, value = (said.float().cpu() for said in self.model.place(trees.to(self.model.norm.weight.device)))
        before = promised.ranks[promised.shortlist]
        after = before + scores[0].numpy()
        promised.ranks[promised.shortlist] = after + np.logaddexp.reduce(before) - np.logaddexp.reduce(after)
        return promised.ranks, float(value.sigmoid())

    def ranks(self, on: Extension, candidates: Candidates, goals: list[Statement]) -> Numbers:
        return self(on, candidates, goals)[0]
