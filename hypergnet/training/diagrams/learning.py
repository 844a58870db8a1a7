"""Training the diagram network on annotated pictures and painted ones."""

import random
from collections.abc import Sequence
from typing import Any

import cv2
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.data import DataLoader, Dataset

from formalgeo.readers.picture.maps import MAPS, Map

from ...model.diagram import DiagramNet
from ..muon import Muon
from ..runs import Learner
from .crops import Floats, crop_of
from .example import Example
from .labelling import painted_example

BATCH = 12
_PAINTED = 0.5  # the share of painted pictures, where there are annotated ones too
_CROPS = 3  # of one painted picture, each in another batch
_WEIGHTS = {Map.LINE: 1.5, Map.CIRCLE: 1.5, Map.POINT: 3.0, Map.LABEL: 1.5, Map.WRITING: 0.5, Map.POINTER: 3.0}
_RARE, _COUNTING = 5.0, 3.0  # the weights of the marks' maps, and of their numbers of strokes


class _Crops(Dataset):
    def __init__(self, annotated: Sequence[Example], seed: str, count: int, painted: float) -> None:
        self.annotated, self.seed, self.count, self.painted = annotated, seed, count, painted
        # Marks and pointers are rare, so a picture that has them is drawn more often.
        self.odds = [1 + min(sum(m.strokes for m in e.marks), 6) / 3 + 2 * bool(e.pointers.any()) for e in annotated]
        self._kept: dict[int, Example] = {}

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> tuple[Floats, Floats, Floats]:
        chance, slot = random.Random(f"{self.seed} {index}"), index % BATCH
        if slot >= self.painted * BATCH:
            return crop_of(chance.choices(self.annotated, self.odds)[0], chance)
        if (number := index // (BATCH * _CROPS) * BATCH + slot) not in self._kept:
            self._kept = {key: kept for key, kept in self._kept.items() if key > number - BATCH}
            self._kept[number] = painted_example(random.Random(f"{self.seed} painted {number}").getrandbits(60))
        return crop_of(self._kept[number], chance)


class Looking(Learner):
    def __init__(
        self, model: DiagramNet, train: Sequence[Example], held_out: Sequence[Example], steps: int, seed: int
    ) -> None:
        super().__init__(model, rate=6e-3, decay=0.03, seed=seed)
        self.train_set, self.held_out, self.steps = train, held_out, steps
        weights = [_WEIGHTS.get(Map(k), _RARE) if k < Map.STROKES else _COUNTING for k in range(MAPS)]
        self.register_buffer("weights", torch.tensor(weights), persistent=False)
        cv2.setNumThreads(1)

    def optimizer(self) -> torch.optim.Optimizer:
        layers = [layer for layer in self.model.modules() if isinstance(layer, nn.Conv2d)]
        return Muon(self, [layer.weight for layer in layers[1:-1]])

    def train_dataloader(self) -> DataLoader:
        seed = f"{self.seed} {self.current_epoch} {self.global_rank}"
        return DataLoader(_Crops(self.train_set, seed, BATCH * self.steps, _PAINTED if self.train_set else 1), BATCH)

    def val_dataloader(self) -> DataLoader:
        return DataLoader(
            _Crops(self.held_out, "held out", BATCH * min(20, self.steps), 0 if self.held_out else 1), BATCH
        )

    def _loss(self, batch: Sequence[Tensor]) -> Tensor:
        pictures, maps, counted = batch
        logits = self.model(pictures.contiguous(memory_format=torch.channels_last)).contiguous()
        each = binary_cross_entropy_with_logits(logits, maps, counted, reduction="none")
        return (each.mean((0, 2, 3)) * self.weights).sum()

    def training_step(self, batch: Any, _: int) -> Tensor:
        self.log("loss", loss := self._loss(batch), on_step=False, on_epoch=True)
        return loss

    def validation_step(self, batch: Any, _: int) -> None:
        self.log("held_out_loss", self._loss(batch), sync_dist=True)
