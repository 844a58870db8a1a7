"""The things in a figure that a given, a goal or a line of a proof can be about."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...coordinates import plane
from ...coordinates.plane import Circle
from .shapes import Arc

# Each kind, and its places.
POINT = "point"
SEGMENT = "segment"  # its ends
ANGLE = "angle"  # a, vertex, c: counter-clockwise from c to a
ARC = "arc"  # centre, start, end: counter-clockwise. A whole circle starts where it ends
REGION, OUTLINE = "region", "outline"  # round the boundary
RADIUS, DIAMETER = "radius", "diameter"  # the centre, and any place on the circle: it is not said which is drawn
HEIGHT = "height"  # the apex, and the ends of the base


class Part(NamedTuple):
    kind: str
    places: tuple[complex, ...]
    name: str = ""  # of its measure: "AB", "∠ABC", "Area of △ABC"
    loops: tuple[tuple[complex, ...], ...] = ()  # a region's other pieces, and its holes

    def moved(self, move: Callable[[complex], complex], is_mirrored: bool = False) -> "Part":
        places = tuple(map(move, self.places))
        if is_mirrored and self.kind in (ANGLE, ARC):
            places = places[::-1] if self.kind == ANGLE else (places[0], places[2], places[1])
        return Part(self.kind, places, self.name, tuple(tuple(map(move, loop)) for loop in self.loops))

    @property
    def arc(self) -> Arc:
        """Of an arc, or of an angle with a radius of 1."""
        if self.kind == ANGLE:
            a, vertex, c = self.places
            return Arc.between(Circle(vertex, 1), c, a)
        centre, start, end = self.places
        return Arc.between(Circle(centre, abs(start - centre)), start, end)

    @property
    def ends(self) -> tuple[complex, complex]:
        """Of a segment or a height."""
        return self.places[0], self.foot if self.kind == HEIGHT else self.places[-1]

    @property
    def foot(self) -> complex:
        """Of a height."""
        return plane.foot(*self.places)

    def trace(self) -> list[complex]:
        """Places along it, at any scale."""
        if self.kind == ARC:
            arc = self.arc
            steps = max(2, math.ceil(arc.sweep / 4))
            return [arc.at(step / steps) for step in range(steps + 1)]
        return list(self.ends if self.kind == HEIGHT else self.places)


def segment(a: complex, b: complex, name: str = "") -> Part:
    return Part(SEGMENT, (a, b), name)


def lesser_angle(a: complex, vertex: complex, c: complex, name: str = "") -> Part:
    return Part(ANGLE, (a, vertex, c) if plane.angle(a, vertex, c) <= 180 + 1e-6 else (c, vertex, a), name)


def ring(circle: Circle, name: str = "", kind: str = ARC) -> Part:
    """The whole circle, or its radius or diameter."""
    rim = circle.centre + circle.radius
    return Part(kind, (circle.centre, rim, rim) if kind == ARC else (circle.centre, rim), name)


def polygon(places: Iterable[complex], name: str = "", kind: str = REGION) -> Part:
    return Part(kind, tuple(places), name)


def polygon_name(vertices: Sequence[str]) -> str:
    return "△" * (len(vertices) == 3) + "".join(vertices)


def share_along(place: complex, a: complex, b: complex, slack: float) -> float | None:
    """From 0 at a to 1 at b. None if it is off their line."""
    seen = (place - a) / (b - a)
    return seen.real if abs(seen.imag * (b - a)) <= slack else None


def uncovered(a: complex, b: complex, parts: Iterable[Part], slack: float) -> list[Part]:
    """The stretches from a to b that no segment among the parts lies on."""
    if abs(a - b) <= slack:
        return []
    covers = [(0.0, 0.0), (1.0, 1.0)]
    for ends in (part.places for part in parts if part.kind == SEGMENT):
        first, second = (share_along(end, a, b, slack * max(1, abs((end - a) / (b - a)))) for end in ends)
        if first is not None and second is not None:
            covers.append((max(0.0, min(first, second, 1.0)), min(1.0, max(first, second, 0.0))))
    gaps, reached = [], 0.0
    for start, end in sorted(covers):
        if (start - reached) * abs(b - a) > slack:
            gaps.append(segment(a + reached * (b - a), a + start * (b - a)))
        reached = max(reached, end)
    return gaps


def edges(places: Sequence[complex]) -> list[tuple[complex, complex]]:
    return list(pairwise([*places, places[0]]))
