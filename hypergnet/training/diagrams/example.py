"""A picture, with all that is known to be in it. Places are pixels, with y pointing down."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formalgeo.readers.picture.maps import Map

Pixels = NDArray[np.uint8]
Curve = list[complex]


class Mark(NamedTuple):
    kind: Map
    strokes: int
    place: complex


class Meaning(NamedTuple):
    """What a label is about: a point, a segment's ends, an angle's vertex between its arms, or an arc's ends."""

    text: str
    kind: str
    places: tuple[complex, ...]
    at: complex | None = None  # where the label is, if that is known


@dataclass
class Example:
    picture: Pixels
    letter: float  # the height of a capital
    writing: Pixels
    pointers: Pixels
    lines: list[Curve] = field(default_factory=list)
    arcs: list[Curve] = field(default_factory=list)
    points: list[complex] = field(default_factory=list)
    labels: list[Curve] = field(default_factory=list)  # the corners of each one's box, in order
    marks: list[Mark] = field(default_factory=list)
    tips: list[complex] | None = None  # of the pointers, if they are known
    meanings: list[Meaning] = field(default_factory=list)


def corners(left: float, top: float, right: float, bottom: float) -> Curve:
    return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]


SHIFT = 4  # the bits after the point, in the coordinates that OpenCV draws with


def fixed(path: Curve) -> NDArray[np.int32]:
    return np.array([(round(place.real * 2**SHIFT), round(place.imag * 2**SHIFT)) for place in path], np.int32)
