"""The layers of which the encoder has N: each node attends to the other nodes of its hypertree."""

import torch
from torch import Tensor, nn

from .attention import Attention, feed_forward
from .batches import Hypertrees
from .config import Config
from .incidence import IncidenceLayer


class Layout:
    """Moves node vectors between one long list and a padded row for each tree."""

    def __init__(self, trees: Hypertrees) -> None:
        longest = int(trees.tree_size.max())
        self.real = torch.arange(longest, device=trees.tree_size.device) < trees.tree_size[:, None]
        # One tree needs no padding, and a single prediction's time is mostly the count of its operations.
        self.index = trees.node_tree * longest + trees.node_place if len(self.real) > 1 else None
        self.mask = None if self.index is None else self.real

    def padded(self, nodes: Tensor) -> Tensor:
        if self.index is None:
            return nodes[None]
        rows = nodes.new_zeros(self.real.numel(), nodes.shape[1])
        return rows.index_add(0, self.index, nodes).unflatten(0, self.real.shape)

    def listed(self, nodes: Tensor) -> Tensor:
        return nodes[0] if self.index is None else nodes.flatten(0, 1).index_select(0, self.index)


class EncoderLayer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.residuals = config.graph_residuals
        self.incidence = IncidenceLayer(config.width) if config.incidence else None
        self.attention, self.feed_forward = Attention(config.width, config.heads), feed_forward(config.width)
        self.first_norm, self.second_norm = nn.LayerNorm(config.width), nn.LayerNorm(config.width)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, nodes: Tensor, entities: Tensor, trees: Hypertrees, layout: Layout) -> tuple[Tensor, Tensor]:
        normed = self.first_norm(nodes)
        queries, keys_values = (
            layout.padded(part(normed)) for part in (self.attention.query, self.attention.key_value)
        )
        mixed = self.attention.output(layout.listed(self.attention.mix(queries, keys_values, layout.mask)))
        if self.incidence is not None:
            messages, entities = self.incidence(normed, entities, trees)
            mixed = mixed + messages
        nodes = self._added(nodes, mixed)
        return self._added(nodes, self.feed_forward(self.second_norm(nodes))), entities

    def _added(self, nodes: Tensor, change: Tensor) -> Tensor:
        return nodes + (self.dropout(change) if self.training else change) if self.residuals else change
