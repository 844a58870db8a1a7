"""The plain shapes that a drawing is made of. Positions are complex numbers, in pixels with y upwards."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ...coordinates.plane import Circle, angle

INK, GIVEN, ASKED, AUXILIARY, FAINT, LIGHT = "#1f2933", "#1d62b0", "#c2410c", "#0f766e", "#6b7280", "#f59e0b"


class Stroke(NamedTuple):
    places: Sequence[complex]
    colour: str = INK
    width: float = 1.6
    dashed: bool = False


class Arc(NamedTuple):
    """It runs counter-clockwise. A sweep of 360 is a whole circle."""

    centre: complex
    radius: float
    start: float = 0  # degrees
    sweep: float = 360
    colour: str = INK
    width: float = 1.6
    dashed: bool = False

    @classmethod
    def between(cls, circle: Circle, start: complex, end: complex) -> "Arc":
        centre, radius = circle
        return cls(centre, radius, math.degrees(cmath.phase(start - centre)), angle(end, centre, start) or 360)

    def way(self, share: float) -> complex:
        """The direction from the centre, so far along."""
        return cmath.rect(1, math.radians(self.start + share * self.sweep))

    def at(self, share: float) -> complex:
        return self.centre + self.radius * self.way(share)

    @property
    def places(self) -> list[complex]:
        """Straight lines between them stray less than a quarter of a pixel."""
        steps = min(400, max(2, math.ceil(math.radians(self.sweep) * math.sqrt(self.radius / 2))))
        return [self.at(step / steps) for step in range(steps + 1)]


class Fill(NamedTuple):
    """A loop inside another is a hole."""

    loops: Sequence[Sequence[complex]]
    colour: str
    opacity: float


class Dot(NamedTuple):
    place: complex
    colour: str = INK
    radius: float = 2.4


class Label(NamedTuple):
    place: complex  # its middle
    words: str
    colour: str = INK
    size: int = 14
    italic: bool = False


Curve: TypeAlias = Stroke | Arc
Shape: TypeAlias = Stroke | Arc | Fill | Dot | Label
