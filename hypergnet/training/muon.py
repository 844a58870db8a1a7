"""Muon (Jordan et al., 2024) for the hidden matrices and AdamW for the rest, in one optimizer."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from .runs import Learner

_MOMENTUM = 0.9
_QUINTIC = 3.4445, -4.775, 2.0315


class Muon(torch.optim.AdamW):
    def __init__(self, learner: Learner, hidden: list[Tensor] | None = None) -> None:
        """By default, `hidden` is the weights from one hidden vector to another, and not of features or theorems."""
        if hidden is None:
            width = learner.model.config.width
            linear = (layer.weight for layer in learner.modules() if isinstance(layer, nn.Linear))
            hidden = [weight for weight in linear if set(weight.shape) <= {width, 2 * width}]
        groups = [{"params": hidden}, {"params": [p for p in learner.parameters() if all(p is not m for m in hidden)]}]
        super().__init__(groups, learner.rate, (0.9, 0.98), weight_decay=learner.decay, foreach=True)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        group, by_shape = self.param_groups[0], dict[torch.Size, list[Tensor]]()
        for matrix in group["params"]:
            if matrix.grad is not None:
                by_shape.setdefault(matrix.shape, []).append(matrix)
        with torch.no_grad():
            for shape, matrices in by_shape.items():
                updates = _orthogonal(torch.stack([self._direction(matrix).flatten(1) for matrix in matrices]))
                for matrix, update in zip(matrices, updates, strict=True):
                    # This scale gives an update the size of AdamW's, so the two share one rate.
                    matrix.mul_(1 - group["lr"] * group["weight_decay"])
                    matrix.add_(update.reshape(shape), alpha=-group["lr"] * 0.2 * max(update.shape) ** 0.5)
                    matrix.grad = None
        super().step()
        return loss

    def _direction(self, matrix: Tensor) -> Tensor:
        state = self.state[matrix]
        if "momentum" not in state:
            state.update(momentum=torch.zeros_like(matrix), step=torch.zeros(()))  # AdamW loads no state without a step
        return matrix.grad.lerp(state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM)


def _orthogonal(stack: Tensor) -> Tensor:
    """Each matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if stack.shape[1] > stack.shape[2]:
        return _orthogonal(stack.mT.contiguous()).mT
    stack = stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    if stack.is_cuda or (stack.is_cpu and torch.cpu._is_avx512_bf16_supported()):
        stack = stack.bfloat16()
    a, b, c = _QUINTIC
    for _ in range(5):
        gram = stack @ stack.mT
        stack = torch.baddbmm(stack, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), stack, beta=a)
    return stack.float()
