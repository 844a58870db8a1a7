"""The constructor as the ranker of a search for auxiliary lines."""

from collections.abc import Sequence

import torch

from formalgeo.constructions.drawn import Drawn
from formalgeo.constructions.kinds import Construction
from formalgeo.engine.state import State

from ..hypertree.pointing import to_choices
from ..model.batches import collate
from ..model.constructor import Constructor

_TEMPERATURE = 1.5  # on figures unlike its exercises, the network is surer than it should be


class NetworkRanker:
    def __init__(self, model: Constructor) -> None:
        self.model = model

    @torch.inference_mode()
    def __call__(self, diagram: Drawn, state: State, found: Sequence[Construction]) -> list[float]:
        trees = collate([to_choices(diagram, state, found, self.model.vocabulary)])
        logits = self.model.choose(trees.to(self.model.norm.weight.device)).float().cpu()
        return list((-(logits / _TEMPERATURE).log_softmax(0)).tolist())
