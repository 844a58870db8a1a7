"""Fine-tuning the whole predictor on next theorems."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.data import DataLoader

from ..hypertree.arrays import Arrays
from ..model.batches import Hypertrees, collate
from ..model.predictor import Predictor
from .losses import Loss, Objective, labels_of
from .muon import Muon
from .prepare import Prepared, in_style
from .runs import Learner, relettered

TOP = (1, 3, 5)
_KEPT_POINTS = 3  # the goal's points keep their numbers under relettering
_OWN_PROOFS, _DRILLS = 0.4, 0.3  # how many walks of each, for one of a labelled problem


def hits(logits: Tensor, labels: Tensor) -> Tensor:
    """[tree, k]: whether any of the best k theorems is a next one, for each k in TOP."""
    best = labels.gather(1, logits.topk(max(TOP)).indices)
    return torch.stack([best[:, :k].amax(1) for k in TOP], 1)


def batches_of(walks: Sequence[Arrays], size: int) -> list[list[Arrays]]:
    return [list(walks[start : start + size]) for start in range(0, len(walks), size)]


def shuffled_batches(walks: Sequence[Arrays], size: int, chance: random.Random) -> list[list[Arrays]]:
    # Like sizes go together, which saves padding; the noise keeps the batches from being the same each epoch.
    batches = batches_of(sorted(walks, key=lambda walk: int(walk["tree_size"].max()) * chance.uniform(0.6, 1.4)), size)
    chance.shuffle(batches)
    return batches


def with_points_shuffled(trees: Hypertrees) -> Hypertrees:
    """Half of the time."""
    if torch.rand(()) < 0.5:
        trees.sentences = relettered(trees.sentences, _KEPT_POINTS)
    return trees


def loader(batches: list[list[Arrays]], workers: int = 0) -> DataLoader[Any]:
    return DataLoader(batches, batch_size=None, collate_fn=collate, num_workers=workers)


class Method(NamedTuple):
    batch: int = 12  # walks
    seed: int = 0
    rate: float = 3e-3
    muon: bool = True
    relettering: bool = True
    objective: Objective = "foresight"


class FineTuning(Learner):
    """An epoch takes one walk of each problem, and some of `own_proofs` and `drills`, which use all of our rules.

    A search asks for our solver's style. With no `own_proofs` to teach it, the annotations stand for that too.
    """

    def __init__(self, model: Predictor, train: Prepared, held_out: Prepared | None, method: Method) -> None:
        super().__init__(model, method.rate, decay=0.1, seed=method.seed)
        self.train_set, self.held_out, self.method = train, held_out, method
        self.loss, self.batch, self.workers = Loss(model, method.objective), method.batch, 0
        self.own_proofs: Prepared | None = None
        self.drills: Prepared | None = None
        if method.objective == "value":
            for name, weight in model.named_parameters():
                weight.requires_grad_(name.startswith("heads.value."))

    def optimizer(self) -> torch.optim.Optimizer:
        return Muon(self) if self.method.muon else super().optimizer()

    def train_dataloader(self) -> DataLoader[Any]:
        epoch, chance = self.current_epoch, random.Random(f"{self.seed} {self.current_epoch}")
        walks = self.train_set.turn(epoch)
        if not self.own_proofs:
            walks = [in_style(walk, annotated=False) for walk in walks]
        names, labelled = walks[0].keys(), len(walks)  # the closure's arrays are of no use here
        for more, portion in ((self.own_proofs, _OWN_PROOFS), (self.drills, _DRILLS)):
            drawn = self._in_turn(more, round(portion * labelled)) if more else []
            walks += [{name: walk[name] for name in names} for walk in drawn]
        batches = shuffled_batches(walks, self.batch, chance)
        ranks = self.trainer.world_size
        share = (batches * ranks)[self.global_rank :: ranks][: -(-len(batches) // ranks)]
        return loader(share, self.workers)

    def _in_turn(self, prepared: Prepared, count: int) -> list[Arrays]:
        """This epoch's part of a shuffled round, so that no problem comes twice before all have come."""
        order = random.Random(self.seed).sample(prepared.walks, len(prepared.walks))
        places = (divmod(self.current_epoch * count + step, len(order)) for step in range(count))
        return [order[index][turn % len(order[index])] for turn, index in places]

    def val_dataloader(self) -> Any:
        walks = [walks[0] for walks in self.held_out.walks] if self.held_out else []
        return loader(batches_of(walks, max(self.batch, 32)), self.workers) if walks else []

    def training_step(self, trees: Hypertrees, _: int) -> Tensor:
        trees = with_points_shuffled(trees) if self.method.relettering else trees
        loss, size = self.loss(self.model(trees), trees), len(trees.tree_size)
        self.log("loss", loss, prog_bar=True, on_step=False, on_epoch=True, batch_size=size, sync_dist=True)
        return loss

    def validation_step(self, trees: Hypertrees, _: int) -> None:
        logits = self.model(trees).logits.float()
        shares = 100 * hits(logits, labels_of(trees, logits.shape[1])).mean(0)
        metrics = {f"top{k}": share for k, share in zip(TOP, shares, strict=True)}
        self.log_dict(metrics, prog_bar=True, batch_size=len(logits), sync_dist=True)
