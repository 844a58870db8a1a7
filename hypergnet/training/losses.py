"""What training minimises. Each part is a sum over theorems or nodes, and a mean over states."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from ..hypertree.serialise import IS_KNOWN, IS_POINT
from ..model.batches import Hypertrees
from ..model.predictor import Encoding, Predictor

Objective = Literal["value", "first", "plain", "foresight"]


def labels_of(trees: Hypertrees, theorems: int) -> Tensor:
    return _marks(len(trees.tree_size), theorems, trees.label_tree, trees.label_theorem)


class Loss(nn.Module):
    """The squared error of the value, and by `objective`:

    - value: nothing more.
    - first: that a next theorem should come first under a softmax.
    - plain: binary cross-entropy on the next theorems, for the state and for each node's vote.
    - foresight: both of those, and two heads that no checkpoint keeps, which predict the theorems and the nodes of
      the rest of the proof.
    """

    def __init__(self, model: Predictor, objective: Objective) -> None:
        super().__init__()
        self.objective = objective
        if objective == "foresight":
            self.later = nn.Linear(model.config.width, len(model.vocabulary.theorems))
            self.needed = nn.Linear(model.config.width, 1)
            nn.init.constant_(self.later.bias, -5.0)

    def forward(self, said: Encoding, trees: Hypertrees) -> Tensor:
        logits = said.logits.float()
        labels, each = labels_of(trees, logits.shape[1]), logits.new_zeros(len(logits))
        if self.objective in ("first", "foresight"):
            each = each + logits.logsumexp(1) - (logits - 1e4 * (1 - labels)).logsumexp(1)
        if self.objective in ("plain", "foresight"):
            each = each + _entropy(logits, labels).sum(1)
            if said.votes is not None:
                each = each + 0.3 * _sparse_entropy(
                    said, said.votes.float(), trees, trees.vote_node, trees.vote_theorem
                )
        if self.objective == "foresight":
            later = _marks(len(logits), logits.shape[1], trees.later_tree, trees.later_theorem)
            each = each + 0.5 * _entropy(self.later(said.state).float(), later).sum(1)
            needed, nodes = self.needed(said.nodes).float() - 1e4 * ~said.real[..., None], trees.needed_node
            each = each + 0.2 * _sparse_entropy(said, needed, trees, nodes, torch.zeros_like(nodes))
        taught = labels.amax(1)
        return (each * taught).sum() / taught.sum().clamp(min=1) + value_loss(said, trees)


class ClosureLoss(nn.Module):
    """Which theorems the closure fires, at which nodes' points, and which unknown quantities it finds."""

    def __init__(self, model: Predictor) -> None:
        super().__init__()
        width, theorems = model.config.width, len(model.vocabulary.theorems)
        self.fires, self.fired = nn.Linear(width, theorems), nn.Linear(width, theorems)
        self.reached = nn.Linear(width, 1) if model.config.incidence else None
        nn.init.constant_(self.fires.bias, -4.0)
        nn.init.constant_(self.fired.bias, -7.0)

    def forward(self, said: Encoding, trees: Hypertrees) -> Tensor:
        fires = self.fires(said.state).float()
        fired = self.fired(said.nodes[trees.node_tree, trees.node_place]).float()
        loss = (
            0.1
            * _entropy(fires, _marks(len(fires), fires.shape[1], trees.fires_tree, trees.fires_theorem)).sum(1).mean()
        )
        loss = loss + (softplus(fired).sum() - fired[trees.fired_node, trees.fired_theorem].sum()) / len(fired)
        if self.reached:
            is_open = (trees.entity_features[:, IS_POINT] + trees.entity_features[:, IS_KNOWN]) == 0
            each = _entropy(self.reached(said.entities)[:, 0].float(), trees.entity_reached.float())
            loss = loss + 2 * (each * is_open).sum() / is_open.sum().clamp(min=1)
        return loss


def value_loss(said: Encoding, trees: Hypertrees) -> Tensor:
    if said.value is None:
        return said.logits.new_zeros(())
    return 5 * (said.value.float().sigmoid() - trees.value / 255).square().mean()


def _marks(rows: int, columns: int, row: Tensor, column: Tensor) -> Tensor:
    marks = torch.zeros(rows, columns, device=row.device)
    marks[row, column] = 1.0
    return marks


def _entropy(logits: Tensor, labels: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, labels, reduction="none")


def _sparse_entropy(said: Encoding, logits: Tensor, trees: Hypertrees, node: Tensor, column: Tensor) -> Tensor:
    """For each tree, the cross-entropy of [tree, node, column] logits against labels that are 1 only at these pairs."""
    tree, place = trees.node_tree[node], trees.node_place[node]
    shown = said.real[tree, place]
    return softplus(logits).sum((1, 2)).index_add(0, tree, logits[tree, place, column] * shown, alpha=-1)
