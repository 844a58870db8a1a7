"""Hiding some nodes and hyperedges of a batch, for the encoder to guess from the rest."""

from copy import copy
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ..hypertree.vocabulary import END, UNKNOWN, Vocabulary
from ..model.batches import Hypertrees

_NODE_SHARE, _EDGE_SHARE = 0.08, 0.2
_NODE_TOKENS, _EDGE_TOKENS = 6, 2  # the first of a sentence; the theorem that made a node and the first that used it


class Hidden(NamedTuple):
    nodes: Tensor  # the numbers of the nodes
    tokens: Tensor  # what they began with


def masked(trees: Hypertrees, vocabulary: Vocabulary) -> tuple[Hypertrees, Hidden, Hidden]:
    """The batch, what its nodes no longer say, and what its rows of edges no longer say. The goal always shows."""
    blank, end = vocabulary.token_ids[UNKNOWN], vocabulary.token_ids[END]
    draws = torch.rand(2, len(trees.node_place)).to(trees.node_place.device)
    rows = trees.edges[trees.node_edges, :_EDGE_TOKENS]
    # Most nodes are of the figure or given, and in no hyperedge, so there is nothing to guess of their rows.
    is_start = (rows[:, 0] == vocabulary.token_ids["figure"]) | (rows[:, 0] == vocabulary.token_ids["given"])
    hide_node = (draws[0] < _NODE_SHARE) & (trees.node_place > 0)
    hide_row = (draws[1] < _EDGE_SHARE) & ~(is_start & (rows[:, 1] == end))
    shown = copy(trees)
    shown.sentences, shown.edges = _with_row(trees.sentences, blank, end), _with_row(trees.edges, blank, end)
    shown.structure = _with_row(trees.structure, 0, 0)
    shown.node_sentence = trees.node_sentence.masked_fill(hide_node, len(trees.sentences))
    shown.node_edges = trees.node_edges.masked_fill(hide_row, len(trees.edges))
    nodes, edges = hide_node.nonzero()[:, 0], hide_row.nonzero()[:, 0]
    return shown, Hidden(nodes, trees.sentences[trees.node_sentence[nodes], :_NODE_TOKENS]), Hidden(edges, rows[edges])


def _with_row(rows: Tensor, first: int, second: int) -> Tensor:
    row = torch.tensor([[first, second] + [0] * (rows.shape[1] - 2)])
    return torch.cat([rows, row.to(rows.device)])


class Guessing(nn.Module):
    """The cross-entropy of what was hidden, read from the nodes' vectors."""

    def __init__(self, width: int, tokens: int) -> None:
        super().__init__()
        # Each position looks at the vector through its own signs.
        self.gate = nn.Parameter(torch.randn(_NODE_TOKENS + _EDGE_TOKENS, width).sign())
        self.token = nn.Linear(width, tokens)

    def forward(self, vectors: Tensor, nodes: Hidden, edges: Hidden) -> Tensor:
        loss = vectors.new_zeros((), dtype=torch.float)
        for hidden, gate in ((nodes, self.gate[:_NODE_TOKENS]), (edges, self.gate[_NODE_TOKENS:])):
            logits = self.token(vectors[hidden.nodes, None] * gate).flatten(0, 1).float()
            total = cross_entropy(logits, hidden.tokens.flatten(), ignore_index=0, reduction="sum")
            loss = loss + total / (hidden.tokens != 0).sum().clamp(min=1)
        return loss
