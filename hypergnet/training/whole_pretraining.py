"""Pretraining the whole encoder, graph layers and all, on hypertrees that have no annotation."""

import random
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, islice
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from ..hypertree.arrays import Arrays
from ..model.batches import Hypertrees, collate
from ..model.predictor import Encoding, Predictor
from ..model.sentence_decoder import AutoEncoder
from .finetuning import shuffled_batches, with_points_shuffled
from .losses import ClosureLoss, Loss
from .masking import Guessing, masked
from .muon import Muon
from .prepare import Prepared
from .pretraining import Corpus, Pretraining

WALKS = 10  # of a batch
_OTHERS_EVERY, _OTHERS = 6, 12  # how often a batch is of the other hypertrees, and of how many
_WEIGHTS = {"sentences": 5.0, "masks": 1.0, "closure": 1.0, "proofs": 1.0}


class WholePretraining(Pretraining):
    """Each step sums the `objectives`:

    - sentences: rebuild a sentence from its vector, as the paper does.
    - masks: guess hidden nodes and hyperedges.
    - closure: say which theorems saturation will fire and where, and which quantities it will find.
    - proofs: the loss of fine-tuning, with the solver's own proofs for labels.

    `others` are hypertrees of which nothing more is known, so they serve only the first two.
    """

    def __init__(
        self,
        model: AutoEncoder,
        lessons: Prepared,
        others: Sequence[Arrays],
        objectives: Collection[str],
        steps: int,
        batch: int,
        seed: int,
    ) -> None:
        corpus = Corpus.of(Prepared([*lessons.walks, list(others)], []))
        super().__init__(model, corpus, None, steps, batch, seed, rate=3e-3, decay=0.05)
        self.lessons, self.others, self.objectives = lessons, others if "masks" in objectives else (), objectives
        self.whole = Predictor(model.config, model.vocabulary)
        self.whole.node_encoder = model.node_encoder
        self.whole.edge_encoder = self.whole.edge_encoder and model.edge_encoder
        self.guessing = Guessing(model.config.width, len(model.vocabulary.tokens))
        self.losses = nn.ModuleDict({"closure": ClosureLoss(self.whole), "proofs": Loss(self.whole, "foresight")})

    def optimizer(self) -> torch.optim.Optimizer:
        return Muon(self)

    def train_dataloader(self) -> DataLoader[Any]:
        ranks, first = self.trainer.world_size, self.current_epoch * self.steps
        mine = islice(self._batches(), first * ranks + self.global_rank, (first + self.steps) * ranks, ranks)
        return DataLoader(list(mine), batch_size=None, collate_fn=collate)

    def training_step(self, trees: Hypertrees, _: int) -> Tensor:
        parts = {"sentences": self.rebuilding_loss()} if "sentences" in self.objectives else {}
        trees = with_points_shuffled(trees)
        shown, nodes, edges = masked(trees, self.model.vocabulary)
        said: Encoding = self.whole(shown if "masks" in self.objectives else trees)
        if "masks" in self.objectives:
            parts["masks"] = self.guessing(said.nodes[trees.node_tree, trees.node_place], nodes, edges)
        if "value" in trees:
            parts |= {name: loss(said, trees) for name, loss in self.losses.items() if name in self.objectives}
        self.log_dict(parts, prog_bar=True, on_step=False, on_epoch=True, batch_size=1)
        loss = torch.stack([_WEIGHTS[name] * part.float() for name, part in parts.items()]).sum()
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            # The processes wait for a gradient of every weight, and a batch may leave some heads unused.
            loss = loss + 0 * sum(weight.sum() for weight in self.parameters())
        return loss

    def _batches(self) -> Iterator[list[Arrays]]:
        chance = random.Random(self.seed)
        passes = (shuffled_batches(self.lessons.turn(turn), WALKS, chance) for turn in count())
        for number, batch in enumerate(chain.from_iterable(passes), 1):
            yield batch
            if self.others and number % (_OTHERS_EVERY - 1) == 0:
                yield chance.choices(self.others, k=_OTHERS)
