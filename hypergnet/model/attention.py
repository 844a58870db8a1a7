"""Multi-head attention, with padding masked."""

import math

from torch import Tensor, nn


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Linear(width, width)

    def forward(self, asking: Tensor, asked: Tensor, real: Tensor | None = None, causal: bool = False) -> Tensor:
        """`real` is [batch, length], and False at the padding of `asked`."""
        # Written out, because on a CPU the fused kernel takes several times as long on such short sequences.
        key, value = map(self._split, self.key_value(asked).chunk(2, -1))
        mixed = self._weights(asking, key, real, causal) @ value
        return self.output(mixed.transpose(1, 2).flatten(2))

    def weights(self, asking: Tensor, asked: Tensor, real: Tensor) -> Tensor:
        """[batch, head, asking, asked]"""
        return self._weights(asking, self._split(self.key_value(asked).chunk(2, -1)[0]), real, False)

    def _weights(self, asking: Tensor, key: Tensor, real: Tensor | None, causal: bool) -> Tensor:
        scores = self._split(self.query(asking)) @ key.transpose(2, 3) * key.shape[-1] ** -0.5
        if causal:
            scores = scores + scores.new_full(scores.shape[2:], -math.inf).triu(1)
        if real is not None:
            scores = scores + scores.new_zeros(real.shape).masked_fill(~real, -math.inf)[:, None, None, :]
        return scores.softmax(-1)

    def _split(self, vectors: Tensor) -> Tensor:
        return vectors.unflatten(-1, (self.heads, -1)).transpose(1, 2)


def feed_forward(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
