"""Running a predictor for a search, with each sentence encoded once."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from formalgeo.language.errors import InputError
from formalgeo.theory.library import Theory

from ..hypertree.arrays import Arrays
from ..model.batches import collate, to_tensors
from ..model.predictor import Encoding, Predictor
from ..search.policy import NetworkPolicy

_MOST_CACHED = 50_000


def choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"the device '{name}' cannot be used: {str(error).splitlines()[0]}") from None
    return device


class Scorer:
    def __init__(self, predictor: Predictor, device: torch.device) -> None:
        self.predictor, self.device = predictor.to(device).eval(), device
        self._sentences: dict[bytes, Any] = {}
        self._edges: dict[bytes, Any] = {}

    @torch.inference_mode()
    def encode(self, groups: Sequence[Arrays]) -> Encoding:
        model = self.predictor
        # On a GPU, encoding everything is quicker than gathering from a cache.
        if self.device.type != "cpu":
            return model(collate(groups).to(self.device))
        # One group needs no batching, and plain attributes are several times quicker to read.
        trees: Any = SimpleNamespace(**to_tensors(groups[0])) if len(groups) == 1 else collate(groups)
        sentences, edges = _cached(self._sentences, trees.sentences, model.node_encoder), None
        if model.config.edges:
            rows = torch.cat([trees.edges, trees.structure], 1)
            edges = _cached(self._edges, rows, lambda new: model.encode_edges(*new.chunk(2, 1)))
        dtype = model.norm.weight.dtype  # the cache holds float32, since numpy has no bfloat16
        return model(trees, sentences.to(dtype), edges if edges is None else edges.to(dtype))

    def __call__(self, groups: Sequence[Arrays]) -> list[np.ndarray[Any, Any]]:
        """For each group, the logits of its trees: of each theorem, and last of the value."""
        said = self.encode(groups)
        value = torch.zeros_like(said.logits[:, 0]) if said.value is None else said.value
        logits = torch.cat([said.logits, value[:, None]], 1).float().cpu().numpy()
        return np.split(logits, np.cumsum([len(group["tree_size"]) for group in groups])[:-1])

    def policy(self, theory: Theory) -> NetworkPolicy:
        return NetworkPolicy(theory, self.predictor.vocabulary, lambda arrays: self([arrays])[0])


def _cached(cache: dict[bytes, Any], rows: Tensor, encode: Callable[[Tensor], Any]) -> Tensor:
    if len(cache) > _MOST_CACHED:
        cache.clear()
    keys = [row.tobytes() for row in rows.numpy()]
    missing = {key: index for index, key in enumerate(keys) if key not in cache}
    if missing:
        cache.update(zip(missing, encode(rows[list(missing.values())]).float().numpy(), strict=True))
    return torch.from_numpy(np.array([cache[key] for key in keys]))
