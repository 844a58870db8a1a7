"""Multi-head attention, with padding masked."""

from torch import Tensor, inf, nn


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Linear(width, width)

    def forward(self, asking: Tensor, asked: Tensor, real: Tensor | None = None, causal: bool = False) -> Tensor:
        """`real` is [batch, length], and False at the padding of `asked`."""
        return self.output(self.mix(self.query(asking), self.key_value(asked), real, causal))

    def weigh(self, asking: Tensor, asked: Tensor, real: Tensor | None, causal: bool = False) -> tuple[Tensor, Tensor]:
        """The weights, [batch, head, asking, asked], and the values that they mix."""
        return self._weigh(self.query(asking), self.key_value(asked), real, causal)

    def mix(self, queries: Tensor, keys_values: Tensor, real: Tensor | None, causal: bool = False) -> Tensor:
        """All that lies between the linear layers, for a caller who spares them the padding."""
        # Written out, because on a CPU the fused kernel takes several times as long on such short sequences.
        weights, value = self._weigh(queries, keys_values, real, causal)
        return (weights @ value).transpose(1, 2).flatten(2)

    def _weigh(self, queries: Tensor, keys_values: Tensor, real: Tensor | None, causal: bool) -> tuple[Tensor, Tensor]:
        key, value = map(self._split, keys_values.chunk(2, -1))
        scores = self._split(queries) @ key.transpose(2, 3) * key.shape[-1] ** -0.5
        if causal:
            scores = scores + scores.new_full(scores.shape[2:], -inf).triu(1)
        if real is not None:
            scores = scores + scores.new_zeros(real.shape).masked_fill(~real, -inf)[:, None, None, :]
        return scores.softmax(-1), value

    def _split(self, vectors: Tensor) -> Tensor:
        return vectors.unflatten(-1, (self.heads, -1)).transpose(1, 2)


def feed_forward(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))
