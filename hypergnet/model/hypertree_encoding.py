"""H = N + E + S (the paper's equation 2), and our additions: each node's age and counts, the style, the entities."""

import torch
from torch import Tensor, nn

from ..hypertree.magnitudes import STEPS
from ..hypertree.serialise import AGES, ENTITY_FEATURES, MOST_NODES, NODE_FEATURES
from .batches import Hypertrees
from .config import Config

_HIGHEST_COUNT = 4
_WAVES = 6
_STYLE_GAIN = 10  # so that a short training can take it far enough from zero


def at_least(counts: Tensor, highest: int) -> Tensor:
    """For each count, whether it is at least 1, at least 2, and so on."""
    return (counts[..., None] > torch.arange(highest, device=counts.device)).flatten(1)


def _waves(steps: Tensor) -> Tensor:
    """Coarse and fine waves of each magnitude, so that near ones are alike. They are 0 where it is not known."""
    phases = steps[:, None] * (torch.pi / STEPS * 2 ** torch.arange(_WAVES, device=steps.device))
    return torch.cat([phases.sin(), phases.cos()], 1) * (steps[:, None] > 0)


class HypertreeEncoding(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.width
        self.from_nodes = nn.Linear(width, width)
        self.from_edges = nn.Linear(width, width) if config.edges else None
        self.from_place = nn.Embedding(MOST_NODES, width) if config.structure else None
        self.from_counts = nn.Linear(NODE_FEATURES * _HIGHEST_COUNT, width) if config.features else None
        self.from_age = nn.Embedding(AGES, width) if config.recency else None
        self.from_entities = nn.Linear(ENTITY_FEATURES, width) if config.incidence else None
        sized = config.incidence and config.magnitudes
        self.from_magnitudes = nn.Linear(2 * _WAVES, width, bias=False) if sized else None
        # Zero until it has learnt from proofs of both styles.
        self.as_annotated = nn.Parameter(torch.zeros(width)) if config.styles else None
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, trees: Hypertrees, sentences: Tensor, edges: Tensor | None) -> tuple[Tensor, Tensor]:
        nodes = self.from_nodes(sentences).index_select(0, trees.node_sentence)
        if self.from_edges and edges is not None:
            nodes = nodes + self.from_edges(edges).index_select(0, trees.node_edges)
        if self.from_place:
            nodes = nodes + self.from_place(trees.node_place)
        if self.from_age:
            nodes = nodes + self.from_age(trees.node_age)
        if self.as_annotated is not None:
            nodes = nodes + trees.tree_annotated[trees.node_tree, None] * (_STYLE_GAIN * self.as_annotated)
        flags = trees.entity_features.to(sentences.dtype)
        if self.from_counts:
            nodes = nodes + 3 * self.from_counts(at_least(trees.node_features, _HIGHEST_COUNT).to(sentences.dtype))
        else:
            flags = flags * (torch.arange(ENTITY_FEATURES, device=flags.device) < 6)  # only what kind it is
        entities = self.from_entities(flags) if self.from_entities else flags
        if self.from_magnitudes:
            entities = entities + 0.3 * self.from_magnitudes(_waves(trees.entity_magnitude).to(sentences.dtype))
        return self.dropout(nodes), entities
