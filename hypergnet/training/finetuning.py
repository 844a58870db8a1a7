"""Fine-tuning the whole predictor on next theorems, under binary cross-entropy."""

import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.data import DataLoader

from ..hypertree.arrays import Arrays
from ..hypertree.batches import Hypertrees, collate
from ..model.predictor import Predictor
from .prepare import Prepared
from .runs import Learner, relettered

TOP = (1, 3, 5)
_KEPT_POINTS = 3  # the goal's points keep their numbers under relettering


def labels_of(trees: Hypertrees, theorems: int) -> Tensor:
    labels = torch.zeros(len(trees.tree_size), theorems, device=trees.tree_size.device)
    labels[trees.label_tree, trees.label_theorem] = 1.0
    return labels


def hits(logits: Tensor, labels: Tensor) -> Tensor:
    """[tree, k]: whether any of the best k theorems is a next one, for each k in TOP."""
    return labels.gather(1, logits.topk(max(TOP)).indices).cummax(1).values[:, [k - 1 for k in TOP]]


def batches_of(walks: Sequence[Arrays], size: int) -> list[list[Arrays]]:
    return [list(walks[start : start + size]) for start in range(0, len(walks), size)]


class FineTuning(Learner):
    """An epoch takes one walk of each problem."""

    def __init__(
        self, model: Predictor, train: Prepared, held_out: Prepared | None, batch: int, seed: int, workers: int = 0
    ) -> None:
        super().__init__(rate=1.5e-3 * min(1.0, 128 / model.config.width), decay=0.1, seed=seed)
        self.model, self.train_set, self.held_out, self.batch, self.workers = model, train, held_out, batch, workers
        self.relettering = True

    def train_dataloader(self) -> DataLoader[Any]:
        epoch, chance = self.current_epoch, random.Random(f"{self.seed} {self.current_epoch}")
        walks = [walks[(epoch + index) % len(walks)] for index, walks in enumerate(self.train_set.walks)]
        # Like sizes go together, which saves padding; the noise keeps the batches from being the same each epoch.
        walks.sort(key=lambda arrays: int(arrays["tree_size"].max()) * chance.uniform(0.6, 1.4))
        batches = batches_of(walks, self.batch)
        chance.shuffle(batches)
        ranks = self.trainer.world_size
        share = (batches * ranks)[self.global_rank :: ranks][: -(-len(batches) // ranks)]
        return self._loader(share)

    def val_dataloader(self) -> Any:
        walks = [walks[0] for walks in self.held_out.walks] if self.held_out else []
        return self._loader(batches_of(walks, max(self.batch, 32))) if walks else []

    def _loader(self, batches: list[list[Arrays]]) -> DataLoader[Any]:
        return DataLoader(batches, batch_size=None, collate_fn=collate, num_workers=self.workers)

    def training_step(self, trees: Hypertrees, _: int) -> Tensor:
        if self.relettering and torch.rand(()) < 0.5:
            trees.sentences = relettered(trees.sentences, _KEPT_POINTS)
        logits = self.model(trees).logits.float()
        loss = binary_cross_entropy_with_logits(logits, labels_of(trees, logits.shape[1]), reduction="sum") / len(
            logits
        )
        self.log("loss", loss, prog_bar=True, on_step=False, on_epoch=True, batch_size=len(logits), sync_dist=True)
        return loss

    def validation_step(self, trees: Hypertrees, _: int) -> None:
        logits = self.model(trees).logits.float()
        shares = 100 * hits(logits, labels_of(trees, logits.shape[1])).mean(0)
        metrics = {f"top{k}": share for k, share in zip(TOP, shares, strict=True)}
        self.log_dict(metrics, prog_bar=True, batch_size=len(logits), sync_dist=True)
