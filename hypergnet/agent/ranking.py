"""The constructor as the ranker of a search for auxiliary lines."""

from collections.abc import Sequence

import torch

from formalgeo.constructions.drawn import Drawn
from formalgeo.constructions.kinds import Construction
from formalgeo.engine.state import State
from formalgeo.prover.auxiliary import SINGLES_FIRST, FixedOrder

from ..hypertree.pointing import to_choices
from ..model.batches import collate
from ..model.constructor import Constructor

# On figures unlike its exercises the network is surer than it should be, and one wrong guess may cost dozens of tries.
# So its logits are tempered, and the fixed order's costs have a share.
_TEMPERATURE, _FIXED_SHARE = 3.0, 0.5
_FIXED = FixedOrder(SINGLES_FIRST.shares)
_FOR_EACH_LINE = 2.0  # so that a second line seldom comes before a likely first


class NetworkRanker:
    def __init__(self, model: Constructor) -> None:
        self.model = model

    @torch.inference_mode()
    def __call__(self, diagram: Drawn, state: State, found: Sequence[Construction]) -> list[float]:
        trees = collate([to_choices(diagram, state, found, self.model.vocabulary)])
        logits = self.model.choose(trees.to(self.model.norm.weight.device)).float().cpu()
        blended = logits / _TEMPERATURE - _FIXED_SHARE * torch.tensor(_FIXED(diagram, state, found))
        return list((_FOR_EACH_LINE - blended.log_softmax(0)).tolist())
