"""Where the labels of a picture are."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ...language import limits
from .maps import LETTER, MARGIN, Map
from .view import View


class Box(NamedTuple):
    centre: complex
    half: complex  # its width and height, halved
    way: complex = 1  # in which it is read

    def nearest(self, place: complex) -> complex:
        own = (place - self.centre) / self.way
        across, down = (max(-h, min(h, p)) for p, h in ((own.real, self.half.real), (own.imag, self.half.imag)))
        return self.centre + complex(across, down) * self.way

    def gap(self, place: complex) -> float:
        return abs(place - self.nearest(place))

    def corners(self) -> list[complex]:
        x, y = self.half.real, self.half.imag
        return [self.centre + complex(*corner) * self.way for corner in ((-x, -y), (x, -y), (x, y), (-x, y))]


def around(places: list[complex], share: float = 1) -> Box:
    low, high = (complex(end(p.real for p in places), end(p.imag for p in places)) for end in (min, max))
    return Box((low + high) / 2, share * (high - low) / 2)


def boxes_in(view: View) -> list[Box]:
    """A thin letter, such as 1, may have writing and no core."""
    boxes = list(_cores(view))
    _, _, facts, _ = cv2.connectedComponentsWithStats((view.whole(Map.WRITING) > 0.5).astype(np.uint8))
    for left, top, width, height, _ in facts[1 : 2 * limits.PICTURE_LABELS].tolist():
        box = Box(complex(left + (width - 1) / 2, top + (height - 1) / 2), complex(width, height - 1) / 2)
        if 0.7 * LETTER < height < 1.6 * LETTER > width and all(
            other.gap(box.centre) > 0.3 * LETTER for other in boxes
        ):
            boxes.append(box)
    return boxes


def _cores(view: View) -> Iterator[Box]:
    cores = view.whole(Map.LABEL)
    count, parts, facts, _ = cv2.connectedComponentsWithStats((cores > 0.45).astype(np.uint8))
    for part in range(1, count):
        left, top, width, height, area = map(int, facts[part])
        window = slice(top, top + height), slice(left, left + width)
        if area < 10 or cores[window].max() < 0.6:
            continue
        margin = MARGIN * LETTER * (1 + 1j)
        (x, y), sides, degrees = cv2.minAreaRect(cv2.findNonZero((parts[window] == part).astype(np.uint8)))
        way = cmath.rect(1, math.radians(degrees + 90 * (sides[0] < sides[1])))
        way *= math.copysign(1, way.real - 0.1 * way.imag)
        is_long = max(sides) > 2 * min(sides) and max(sides) > 1.2 * LETTER
        if is_long and abs(way.imag) > 0.2 and (abs(way.real) > 0.15 or max(sides) > 2.3 * LETTER):
            yield Box(complex(left + x, top + y), complex(max(sides) + 1, min(sides) + 1) / 2 + margin, way)
        else:
            yield Box(complex(left + (width - 1) / 2, top + (height - 1) / 2), complex(width, height) / 2 + margin)
