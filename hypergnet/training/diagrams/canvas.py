"""A sheet to paint a diagram on, which keeps account of what is painted."""

import cmath
import math
import random
from itertools import pairwise

import cv2
import numpy as np

from formalgeo.coordinates.plane import unit

from .example import SHIFT, Curve, Example, Pixels, corners, fixed

Colour = tuple[int, ...]
LETTER = 20


def arc(centre: complex, radius: float, start: float, sweep: float) -> Curve:
    steps = max(6, round(abs(sweep) * radius / 6))
    return [centre + cmath.rect(radius, start + sweep * step / steps) for step in range(steps + 1)]


class Canvas:
    def __init__(self, size: complex, paper: Colour, chance: random.Random) -> None:
        shape = round(size.imag), round(size.real)
        picture = cv2.merge([np.full(shape, shade, np.uint8) for shade in paper])
        self.example = Example(
            np.asarray(picture), LETTER, np.zeros(shape, np.uint8), np.zeros(shape, np.uint8), tips=[]
        )
        self.chance, self._taken = chance, np.zeros(shape, np.uint8)

    def stroke(self, path: Curve, colour: Colour, width: int, dash: float = 0, pointer: bool = False) -> None:
        pieces = [path]
        if dash:
            counts = [(a, b, math.ceil(abs(b - a) / 2)) for a, b in pairwise(path)]
            fine = [a + (b - a) * step / count for a, b, count in counts for step in range(count)]
            on = max(2, round(dash / 2))
            pieces = [fine[start : start + on] for start in range(0, len(fine), on + max(2, on // 2) + width // 2)]
        lines = [fixed(piece) for piece in pieces]
        cv2.polylines(self.example.picture, lines, False, colour, width, cv2.LINE_AA, SHIFT)
        for mask in (self._taken, *[self.example.pointers] * pointer):
            cv2.polylines(mask, [fixed(path)], False, (255,), width + 1, shift=SHIFT)

    def fill(self, path: Curve, colour: Colour, solid: bool = True, pointer: bool = False) -> None:
        """A label may lie on a fill that is not `solid`."""
        cv2.fillPoly(self.example.picture, [fixed(path)], colour, cv2.LINE_AA, SHIFT)
        for mask in (*[self._taken] * solid, *[self.example.pointers] * pointer):
            cv2.fillPoly(mask, [fixed(path)], (255,), shift=SHIFT)

    def head(self, tip: complex, way: complex, size: float, colour: Colour, width: int, pointer: bool = False) -> None:
        """An arrowhead, which is filled if it has no width."""
        back, side = tip - unit(way) * size, unit(way) * 1j * size * (0.6 if width else 0.38)
        if width:
            self.stroke([back + side, tip, back - side], colour, width, pointer=pointer)
        else:
            notch = [back + unit(way) * size * 0.2] * (self.chance.random() < 0.3)
            self.fill([back + side, tip, back - side, *notch], colour, pointer=pointer)

    def is_free(self, ink: Pixels, place: complex) -> bool:
        window = self._window(ink, place)
        return window is not None and not self._taken[window].any()

    def write(self, ink: Pixels, place: complex, colour: Colour, turn: complex = 1) -> bool:
        """Whether it fits on the sheet."""
        half = complex(*ink.shape[::-1]) / 2
        box = [place + corner * turn for corner in corners(-half.real, -half.imag, half.real, half.imag)]
        if turn != 1:
            side = math.ceil(2 * abs(half))
            matrix = cv2.getRotationMatrix2D((half.real, half.imag), -math.degrees(cmath.phase(turn)), 1)
            matrix[:, 2] = matrix[:, 2] + (side / 2 - half.real, side / 2 - half.imag)
            ink = np.asarray(cv2.warpAffine(ink, matrix, (side, side)))
        if (window := self._window(ink, place)) is None:
            return False
        share = ink[..., None] / np.float32(255)
        self.example.picture[window] = self.example.picture[window] * (1 - share) + share * np.array(colour, np.float32)
        self.example.writing[window] |= ink
        cv2.polylines(self._taken, [fixed(box)], True, (255,), LETTER // 2, shift=SHIFT)
        cv2.fillPoly(self._taken, [fixed(box)], (255,), shift=SHIFT)
        self.example.labels.append(box)
        return True

    def _window(self, ink: Pixels, place: complex) -> tuple[slice, slice] | None:
        (height, width), (rows, columns) = ink.shape, self._taken.shape
        top, left = round(place.imag - height / 2), round(place.real - width / 2)
        fits = 0 <= top <= rows - height and 0 <= left <= columns - width
        return (slice(top, top + height), slice(left, left + width)) if fits else None
