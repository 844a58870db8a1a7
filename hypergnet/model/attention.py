"""Multi-head attention, with padding masked."""

from torch import Tensor, nn
from torch.nn import functional


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Linear(width, width)

    def forward(self, asking: Tensor, asked: Tensor, real: Tensor | None = None, causal: bool = False) -> Tensor:
        """`real` is [batch, length], and False at the padding of `asked`."""
        query, key, value = map(self._split, (self.query(asking), *self.key_value(asked).chunk(2, -1)))
        mask = None if real is None else real[:, None, None, :]
        mixed = functional.scaled_dot_product_attention(query, key, value, mask, is_causal=causal)
        return self.output(mixed.transpose(1, 2).flatten(2))

    def weights(self, asking: Tensor, asked: Tensor, real: Tensor) -> Tensor:
        """[batch, head, asking, asked]"""
        query, key = self._split(self.query(asking)), self._split(self.key_value(asked).chunk(2, -1)[0])
        scores = query @ key.transpose(2, 3) / query.shape[-1] ** 0.5
        return scores.masked_fill(~real[:, None, None, :], -float("inf")).softmax(-1)

    def _split(self, vectors: Tensor) -> Tensor:
        return vectors.unflatten(-1, (self.heads, -1)).transpose(1, 2)


def feed_forward(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
