"""Task-specific attention with every site for an auxiliary point as a query. It scores them all in one pass."""

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from ..hypertree.sites import SITE_FEATURES, STEPS_IN_ONE, TIE_BITS
from .attention import Attention, feed_forward
from .batches import Hypertrees
from .predictor import Encoding

_HEADS = 2


class SiteDecoder(nn.Module):
    """It is half as wide as the encoder, since there are far more sites than nodes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        narrow = max(width // 2 // _HEADS, 1) * _HEADS
        self.from_features = nn.Sequential(nn.Linear(SITE_FEATURES, narrow), nn.ReLU(), nn.Linear(narrow, narrow))
        self.from_points, self.from_nodes, self.from_state = (nn.Linear(width, narrow) for _ in range(3))
        self.gate = nn.Sequential(nn.Linear(TIE_BITS, narrow), nn.ReLU(), nn.Linear(narrow, narrow))
        self.attention, self.feed_forward = Attention(narrow, _HEADS), feed_forward(narrow)
        self.first_norm, self.second_norm = nn.LayerNorm(narrow), nn.LayerNorm(narrow)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(narrow, 1))
        nn.init.zeros_(self.score[1].weight)  # untrained, it agrees with the heuristic

    def forward(self, said: Encoding, trees: Hypertrees) -> Tensor:
        """[tree, site]: what to add to the heuristic's logarithm of the odds. Each tree has as many sites."""
        dtype, bits = said.state.dtype, torch.arange(TIE_BITS, device=said.state.device)
        gates = self.gate((torch.arange(1 << TIE_BITS, device=bits.device)[:, None] >> bits & 1).to(dtype))
        tied = self.from_points(said.entities).index_select(0, trees.tied_entity)
        tied = tied * gates.index_select(0, trees.tied_bits)
        sites = self.from_features(trees.site_features.to(dtype) / STEPS_IN_ONE)
        sites = sites + scatter(tied, trees.tied_site, 0, len(sites), "sum")
        sites = sites.unflatten(0, (len(said.state), -1)) + self.from_state(said.state)[:, None]
        sites = sites + self.attention(self.first_norm(sites), self.from_nodes(said.nodes), said.real)
        return self.score(sites + self.feed_forward(self.second_norm(sites)))[..., 0]
