"""SVG shapes, and labels that keep clear of them. Positions are complex numbers, in pixels with y upwards."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

from .shapes import INK, Dot, Label, Shape, Stroke


def along_arc(centre: complex, start: complex, degrees: float) -> list[complex]:
    steps = max(2, math.ceil(degrees / 3))
    return [centre + (start - centre) * cmath.rect(1, math.radians(degrees * i / steps)) for i in range(steps + 1)]


def half_size(words: str, size: int) -> complex:
    return complex(0.3 * size * len(words) + 2, 0.5 * size)


def beside(place: complex, way: complex, gap: float, half: complex) -> complex:
    """The middle of a label that is so far from the place."""
    return place + way * (gap + abs(way.real) * half.real + abs(way.imag) * half.imag)


class Canvas:
    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.taken: list[complex] = []  # points that ink covers

    def stroke(self, places: Sequence[complex], colour: str = INK, width: float = 1.6, dashed: bool = False) -> None:
        self.shapes.append(Stroke(places, colour, width, dashed))
        for a, b in pairwise(places):
            steps = max(1, int(abs(b - a) / 5))
            self.taken += [a + (b - a) * i / steps for i in range(steps + 1)]

    def dot(self, place: complex) -> None:
        self.shapes.append(Dot(place))
        self.taken.append(place)

    def label(self, words: str, places: Sequence[complex], colour: str, size: int, italic: bool = False) -> None:
        """At the first of the places that is clear, or else at the clearest."""
        half = half_size(words, size)

        reach = max(abs(place - places[0]) for place in places) + abs(half) + 5
        near = [p for p in self.taken if abs(p - places[0]) < reach]

        def clearance(place: complex) -> float:
            gaps = (max(abs((p - place).real) - half.real, abs((p - place).imag) - half.imag) for p in near)
            return min(min(gaps, default=3.0), 3.0)

        place = next((place for place in places if clearance(place) >= 3), None) or max(places, key=clearance)
        self.shapes.append(Label(place, words, colour, size, italic))
        columns = range(-int(half.real), int(half.real) + 1, 4)
        self.taken += [place + complex(x, y * half.imag) for x in columns for y in (-1, 0, 1)]

    def corners(self, margin: float = 16) -> tuple[complex, complex]:
        xs, ys = [place.real for place in self.taken] or [0], [place.imag for place in self.taken] or [0]
        return complex(min(xs) - margin, min(ys) - margin), complex(max(xs) + margin, max(ys) + margin)
