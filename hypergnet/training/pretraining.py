"""The paper's pretraining: each sentence encoder learns to give a vector from which its sentence can be rebuilt."""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from ..model.sentence_decoder import AutoEncoder
from .prepare import Prepared
from .runs import Learner, relettered

_ROUNDS = 10  # a run is cut into this many epochs, each a place to resume from


class Corpus(NamedTuple):
    """Distinct sentences. A row of `edges` is its theorems and then its structure."""

    nodes: Tensor
    edges: Tensor

    @classmethod
    def of(cls, prepared: Prepared) -> "Corpus":
        walks = [arrays for walks in prepared.walks for arrays in walks]
        nodes = np.concatenate([arrays["sentences"] for arrays in walks])
        edges = np.concatenate([np.hstack([arrays["edges"], arrays["structure"]]) for arrays in walks])
        return cls(_distinct(nodes), _distinct(edges))

    def without(self, other: "Corpus") -> "Corpus":
        kept = []
        for mine, theirs in zip(self, other, strict=True):
            seen = {row.tobytes() for row in theirs.numpy()}
            kept.append(mine[torch.tensor([row.tobytes() not in seen for row in mine.numpy()])])
        return Corpus(*kept)


def _distinct(rows: np.ndarray[Any, Any]) -> Tensor:
    """Sorted by length, so that a slice needs little padding."""
    distinct = np.stack(list({row.tobytes(): row for row in rows}.values())).astype(np.int64)
    return torch.from_numpy(distinct[np.argsort((distinct != 0).sum(1), kind="stable")])


@torch.no_grad()
def rebuilt(model: AutoEncoder, corpus: Corpus) -> dict[str, float]:
    """The percentage of sentences that come back exactly."""
    device, found = next(model.parameters()).device, {}
    for name, rows, columns in (("nodes_rebuilt", corpus.nodes, 1), ("edges_rebuilt", corpus.edges, 2)):
        if len(rows):
            exact = torch.cat([model(*part.to(device).chunk(columns, 1)).exact for part in rows.split(512)])
            found[name] = 100 * float(exact.float().mean())
    return found


class Pretraining(Learner):
    def __init__(
        self,
        model: AutoEncoder,
        seen: Corpus,
        unseen: Corpus | None,
        steps: int,
        batch: int,
        seed: int,
        rate: float = 1.5e-3,
        decay: float = 0.01,
    ) -> None:
        super().__init__(model, rate, decay, seed)
        self.seen, self.unseen, self.batch = seen, unseen, batch
        self.epochs = min(_ROUNDS, steps)
        self.steps = steps // self.epochs

    def train_dataloader(self) -> DataLoader[Any]:
        return DataLoader(range(self.steps), batch_size=None)

    def training_step(self, *_: Any) -> Tensor:
        return self.rebuilding_loss()

    def rebuilding_loss(self) -> Tensor:
        ids = self._draw(self.seen.nodes, self.batch)
        half = len(ids) // 2
        nodes = self.model(torch.cat([relettered(ids[: half + 1]), ids[half + 1 :]]))
        theorems, structure = self._draw(self.seen.edges, self.batch // 2 + 1).chunk(2, 1)
        edges = self.model(theorems, structure * self.model.config.structure)
        # The pull towards convergence comes in slowly, or it wins before anything has been learnt.
        pull = self.global_step / (self.steps * self.epochs) * (not self.model.config.sentence_residuals)
        self.log_dict({"node_loss": nodes.loss, "edge_loss": edges.loss, "spread": nodes.spread}, prog_bar=True)
        return nodes.loss + edges.loss + pull * (nodes.spread + edges.spread)

    def on_train_batch_end(self, *_: Any) -> None:
        if self.unseen and self.trainer.is_last_batch and self.current_epoch + 1 == self.epochs:
            shares = rebuilt(self.model, self.unseen)
            self.log_dict(shares, prog_bar=True, on_step=False, on_epoch=True, sync_dist=True, batch_size=1)

    def _draw(self, rows: Tensor, count: int) -> Tensor:
        """Sentences of like length, from a window of the sorted corpus."""
        window = max(len(rows) // 5, 1)
        start = int(torch.randint(-window // 2, len(rows) - window // 2, ()))
        low, high = max(start, 0), min(max(start + window, 1), len(rows))
        return rows[torch.randint(low, high, (count,))].to(self.device)
