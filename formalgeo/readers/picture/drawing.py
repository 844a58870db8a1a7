"""The points, lines and circles that a picture shows, and which lie on which."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ...coordinates import plane
from .strokes import Ring


class Ray(NamedTuple):
    turn: float
    points: tuple[int, ...]  # the nearest first


class Wedge(NamedTuple):
    """From one ray to another, or along a circle from one point to another. Clockwise, as the picture is seen."""

    vertex: complex
    start: float
    sweep: float
    parts: int

    def share(self, place: complex) -> float:
        """How far round the place is: from 0 to 1 if it is within."""
        middle = self.start + self.sweep / 2
        return 0.5 + cmath.phase((place - self.vertex) * cmath.rect(1, -middle)) / self.sweep


@dataclass
class Drawing:
    """A point is known by its place in `points`."""

    points: list[complex]
    lines: list[tuple[int, ...]]  # each in order
    rings: list[Ring]
    on_ring: list[tuple[int, ...]]  # likewise
    dots: frozenset[int]

    @cached_property
    def rays(self) -> list[list[Ray]]:
        found: list[list[Ray]] = [[] for _ in self.points]
        for line in self.lines:
            for way in (line, line[::-1]):
                turn = cmath.phase(self.points[way[-1]] - self.points[way[0]])
                for place, point in enumerate(way[:-1]):
                    found[point].append(Ray(turn, way[place + 1 :]))
        return [sorted(rays) for rays in found]

    def strokes_at(self, point: int) -> int:
        return sum(point in stroke for stroke in (*self.lines, *self.on_ring))

    def is_loose_end(self, point: int) -> bool:
        return len(self.rays[point]) == self.strokes_at(point) == 1

    def angles(self, vertex: int) -> Iterator[tuple[Ray, Ray, Wedge]]:
        """All but the straight ones."""
        rays = self.rays[vertex]
        for first, start in enumerate(rays):
            for parts in range(1, len(rays)):
                end = rays[(first + parts) % len(rays)]
                if abs((sweep := (end.turn - start.turn) % math.tau) - math.pi) > 0.01 and sweep:
                    yield start, end, Wedge(self.points[vertex], start.turn, sweep, parts)

    def arcs(self, circle: int) -> Iterator[tuple[tuple[int, ...], Wedge]]:
        """Each one that is drawn, with all its points."""
        ring, points = self.rings[circle], self.on_ring[circle]
        for first, start in enumerate(points):
            for parts in range(1, len(points)):
                passed = tuple(points[(first + step) % len(points)] for step in range(parts + 1))
                turn = ring.turn(self.points[start])
                sweep = (ring.turn(self.points[passed[-1]]) - turn) % math.tau
                if sweep and all(ring.is_drawn(turn + sweep * share) for share in (0.25, 0.5, 0.75)):
                    yield passed, Wedge(ring.centre, turn, sweep, parts)

    def segments(self) -> Iterator[tuple[int, ...]]:
        """Each part of each line, with all its points."""
        for line in self.lines:
            yield from (line[a : b + 1] for b in range(len(line)) for a in range(b))

    def pieces(self) -> Iterator[tuple[int, int]]:
        for line in self.lines:
            yield from pairwise(line)

    def crossings(self, start: complex, end: complex, but: frozenset[int] = frozenset()) -> int:
        """How many strokes part two places. Those through all the points of `but` do not count."""
        count = 0
        for line in self.lines:
            a, b = self.points[line[0]], self.points[line[-1]]
            if plane.cross(b - a, start - a) * plane.cross(b - a, end - a) < 0 and not (but and but <= set(line)):
                count += plane.cross(end - start, a - start) * plane.cross(end - start, b - start) < 0
        for ring in self.rings:
            if ring.is_drawn(ring.turn(start)) and min(ring.off(start), ring.off(end)) > 3:
                count += (abs(start - ring.centre) < ring.radius) != (abs(end - ring.centre) < ring.radius)
        return count


def nearest_on(place: complex, a: complex, b: complex) -> complex:
    """The point of the segment."""
    return a + (b - a) * min(1, max(0, plane.dot(place - a, b - a) / abs(b - a) ** 2))
