"""A small U-Net that finds the strokes, labels and marks of a diagram."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from formalgeo.readers.picture.maps import MAPS

_RARE = -4.0  # the logit that each map starts from


class Sizes(NamedTuple):
    width: int = 32
    levels: tuple[int, ...] = (48, 64, 96, 128)  # the channels at a quarter of the picture's size, an eighth, and on


def _layer(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Down(nn.Module):
    def __init__(self, before: int, after: int, depth: int) -> None:
        super().__init__()
        self.halving = _layer(before, after, stride=2)
        self.layers = nn.ModuleList(_layer(after, after) for _ in range(depth))

    def forward(self, features: Tensor) -> Tensor:
        features = self.halving(features)
        for layer in self.layers:
            features = features + layer(features)
        return features


class _Up(nn.Module):
    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        self.narrowing, self.layer = _layer(before, after, 1), _layer(after, after)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.layer(fine + interpolate(self.narrowing(coarse), scale_factor=2.0))


class DiagramNet(nn.Module):
    """From colours between 0 and 1 to the logits of the maps, at half the picture's size."""

    KIND = "diagram"

    def __init__(self) -> None:
        super().__init__()
        self.config = Sizes()
        steps = list(pairwise((self.config.width, *self.config.levels)))
        self.stem = _layer(3, self.config.width, 4, 2)
        self.down = nn.ModuleList(_Down(fine, coarse, 2 if level else 1) for level, (fine, coarse) in enumerate(steps))
        self.up = nn.ModuleList(_Up(coarse, fine) for fine, coarse in reversed(steps))
        self.head = nn.Conv2d(self.config.width, MAPS, 1)
        nn.init.constant_(self.head.bias, _RARE)
        self.to(memory_format=torch.channels_last)

    def forward(self, picture: Tensor) -> Tensor:
        levels = [self.stem(1 - picture)]  # so that the padding is paper
        for down in self.down:
            levels.append(down(levels[-1]))
        features = levels.pop()
        for up in self.up:
            features = up(features, levels.pop())
        return self.head(features)
