"""A small network that tells what a label is about."""

from typing import NamedTuple

from torch import nn

from formalgeo.readers.picture.owners import FEATURES


class Sizes(NamedTuple):
    width: int = 96


class OwnerNet(nn.Sequential):
    """From the features of a label and of a point, segment, angle or arc, to a score."""

    KIND = "owners"

    def __init__(self) -> None:
        (width,) = config = Sizes()
        super().__init__(nn.Linear(FEATURES, width), nn.SiLU(), nn.Linear(width, width), nn.SiLU(), nn.Linear(width, 1))
        self.config = config
