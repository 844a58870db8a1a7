"""Step accuracy: how often one of the best k theorems is a next theorem of the solution's graph."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ..agent.scoring import Scorer
from ..hypertree.arrays import Arrays
from ..model.batches import collate
from .finetuning import TOP, batches_of, hits
from .losses import labels_of

_RESAMPLES = 2000


class Steps(NamedTuple):
    logits: Tensor  # [step, theorem]
    labels: Tensor
    walk: Tensor  # which walk each step belongs to

    def accuracy(self, walks: Sequence[int] | None = None) -> dict[str, float]:
        kept = slice(None) if walks is None else torch.isin(self.walk, torch.tensor(walks, dtype=torch.long))
        found = hits(self.logits[kept], self.labels[kept])
        return {f"top{k}": round(100 * float(share), 2) for k, share in zip(TOP, found.mean(0), strict=True)} | {
            "steps": len(found)
        }

    def tally(self) -> np.ndarray[Any, Any]:
        """A row for each walk: its hits for each k, and then its steps."""
        found = hits(self.logits, self.labels).double().numpy()
        return np.column_stack([np.bincount(self.walk.numpy(), column) for column in (*found.T, None)]).astype(int)

    def intervals(self, walks: Sequence[int] | None = None, seed: int = 0) -> dict[str, list[float]]:
        """95% bootstrap intervals. Whole problems are drawn, since the steps of one are alike."""
        rows = self.tally()[slice(None) if walks is None else list(walks)]
        drawn = np.random.default_rng(seed).multinomial(len(rows), [1 / len(rows)] * len(rows), _RESAMPLES) @ rows
        bounds = np.percentile(100 * drawn[:, :-1] / drawn[:, -1:], [2.5, 97.5], axis=0).round(2)
        return {f"top{k}": pair for k, pair in zip(TOP, bounds.T.tolist(), strict=True)}

    def by_frequency(self, theorems: Sequence[str], counts: Mapping[str, int]) -> "Steps":
        return self._replace(
            logits=torch.tensor([float(counts.get(name, 0)) for name in theorems]).expand_as(self.logits)
        )

    def masked(self, walks: Sequence[Arrays]) -> "Steps":
        """With the theorems that would bring no news moved to the end."""
        applies = torch.cat([torch.from_numpy(arrays["applies"]) for arrays in walks]).bool()
        return self._replace(logits=self.logits - 1e4 * ~applies)


def predict(scorer: Scorer, walks: Sequence[Arrays]) -> Steps:
    batches = batches_of(walks, 32)
    logits = torch.cat([scorer.encode(batch).logits.float().cpu() for batch in batches])
    labels = torch.cat([labels_of(collate(batch), logits.shape[1]) for batch in batches])
    return Steps(logits, labels, torch.tensor([i for i, arrays in enumerate(walks) for _ in arrays["tree_size"]]))
