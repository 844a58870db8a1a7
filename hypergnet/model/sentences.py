"""The residual-free Transformer that turns a sentence into one vector, and the decoder that pretrains it."""

import numpy as np
import torch
from torch import Tensor, nn

from ..hypertree.serialise import MOST_NODES
from .attention import Attention, feed_forward
from .config import Config

PLACES = MOST_NODES + 1
_LENGTH_BUCKETS = (3, 5, 8, 12)  # short sentences are encoded apart, so that they do not pay for the long ones
_WORTH_BUCKETING = 64


class EncoderLayer(nn.Module):
    """With no residual connections the tokens of a sentence converge, so any one of them stands for it."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.residuals = config.sentence_residuals
        self.attention = Attention(config.width, config.heads)
        self.feed_forward = feed_forward(config.width)
        self.first_norm, self.second_norm = nn.LayerNorm(config.width), nn.LayerNorm(config.width)
        if not self.residuals:
            self._start_near_identity(config.width)

    @torch.no_grad()
    def _start_near_identity(self, width: int) -> None:
        """Nothing else carries a token through the layer, and from a random start little of it arrives."""
        value, up = (nn.init.orthogonal_(torch.empty(width, width)) for _ in range(2))
        first, last = self.feed_forward[0], self.feed_forward[2]
        assert isinstance(first, nn.Linear) and isinstance(last, nn.Linear)
        self.attention.key_value.weight[width:] = value
        self.attention.output.weight.copy_(value.T)
        first.weight.copy_(torch.cat([up, -up]))
        last.weight.copy_(first.weight.T)
        for linear in (self.attention.key_value, self.attention.output, first, last):
            linear.bias.zero_()

    def forward(self, tokens: Tensor, real: Tensor) -> Tensor:
        mixed = self.attention(tokens, tokens, real)
        tokens = self.first_norm(tokens + mixed if self.residuals else mixed)
        changed = self.feed_forward(tokens)
        return self.second_norm(tokens + changed if self.residuals else changed)


class SentenceEncoder(nn.Module):
    """Reads node sentences, or rows of edges together with their structure."""

    def __init__(self, config: Config, tokens: int, length: int, structured: bool = False) -> None:
        super().__init__()
        self.token = nn.Embedding(tokens, config.width)
        self.position = nn.Embedding(length, config.width)
        self.place = nn.Embedding(PLACES, config.width) if structured else None
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.sentence_layers))

    def token_vectors(self, ids: Tensor, structure: Tensor | None = None) -> list[Tensor]:
        """The tokens before the first layer and after each one."""
        tokens = self.token(ids) + self.position.weight[: ids.shape[1]]
        if self.place is not None and structure is not None:
            tokens = tokens + self.place(structure)
        found, real = [tokens], ids != 0
        for layer in self.layers:
            found.append(layer(found[-1], real))
        return found

    def forward(self, ids: Tensor, structure: Tensor | None = None) -> Tensor:
        if len(ids) < _WORTH_BUCKETING or ids.is_cuda:
            return self._encode(ids, structure, int((ids != 0).sum(1).max()))
        # The problems of a batch have many sentences in common.
        rows = (ids if structure is None else torch.cat([ids, structure], 1)).contiguous().numpy()
        _, first, same = np.unique(rows.view(f"V{rows.strides[0]}")[:, 0], return_index=True, return_inverse=True)
        distinct = self._by_length(ids[first], None if structure is None else structure[first])
        return distinct.index_select(0, torch.from_numpy(same))

    def _by_length(self, ids: Tensor, structure: Tensor | None) -> Tensor:
        lengths = (ids != 0).sum(1)
        bucket = torch.bucketize(lengths, lengths.new_tensor(_LENGTH_BUCKETS))
        groups = [(bucket == number).nonzero()[:, 0] for number in bucket.unique()]
        parts = [
            self._encode(ids[g], None if structure is None else structure[g], int(lengths[g].max())) for g in groups
        ]
        return torch.cat(parts).index_select(0, torch.cat(groups).argsort())

    def _encode(self, ids: Tensor, structure: Tensor | None, length: int) -> Tensor:
        ids = ids[:, :length]
        return mean_token(self.token_vectors(ids, None if structure is None else structure[:, :length])[-1], ids != 0)


def mean_token(tokens: Tensor, real: Tensor) -> Tensor:
    return (tokens * real[..., None]).sum(1) / real.sum(1, keepdim=True)


class SentenceDecoder(nn.Module):
    """One causal layer that rebuilds a sentence from its vector. It is weak on purpose, so the vector must be whole."""

    def __init__(self, config: Config, tokens: int, length: int, structured: bool = False) -> None:
        super().__init__()
        width = config.width
        self.token, self.position = nn.Embedding(tokens, width), nn.Embedding(length, width)
        self.from_vector = nn.Linear(width, width)
        # Each position looks at the vector through its own signs.
        self.gate = nn.Parameter(torch.randn(length, width).sign())
        self.attention, self.feed_forward = Attention(width, config.heads), feed_forward(width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(3))
        self.next_token = nn.Linear(width, tokens)
        self.next_place = nn.Linear(width, PLACES) if structured else None

    def forward(self, vectors: Tensor, ids: Tensor) -> tuple[Tensor, Tensor | None]:
        """Logits for each token given those before it, and for its place in the structure."""
        length = ids.shape[1]
        before = nn.functional.pad(ids[:, :-1], (1, 0))
        hidden = 0.3 * (self.token(before) + self.position.weight[:length])
        hidden = hidden + self.from_vector(vectors)[:, None] * self.gate[:length]
        normed = self.norms[0](hidden)
        hidden = hidden + self.attention(normed, normed, causal=True)
        hidden = self.norms[2](hidden + self.feed_forward(self.norms[1](hidden)))
        return self.next_token(hidden), None if self.next_place is None else self.next_place(hidden)

    def rebuild(self, vectors: Tensor) -> Tensor:
        ids = torch.zeros(len(vectors), len(self.gate), dtype=torch.long, device=vectors.device)
        for position in range(len(self.gate)):
            ids[:, position] = self(vectors, ids[:, : position + 1])[0][:, -1].argmax(-1)
        return ids
