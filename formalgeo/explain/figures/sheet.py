"""A scene at the size at which it is drawn: the ink so far, and the labels that still want a place."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...coordinates.plane import cross, dot, unit
from .metrics import half_size
from .parts import ARC, share_along
from .scene import Scene, Value
from .shapes import ASKED, GIVEN, Curve, Label, Shape, Stroke

NAME_SIZE, VALUE_SIZE = 16, 14
THIN = 1.2
_LEADER = 34  # what a leader line costs, in pixels of distance


class Spot(NamedTuple):
    """Somewhere that a label might go."""

    place: complex
    anchor: complex  # the place on its part that it is to be read with
    cost: float = 0.0
    has_leader: bool = False


class Wish(NamedTuple):
    label: Label
    spots: Sequence[Spot]
    is_name: bool = False  # of a point
    is_length: bool = False
    note: str = ""  # what can be written under the figure instead


def beside(place: complex, way: complex, gap: float, half: complex) -> complex:
    """The middle of a box that keeps so far from the line across `way` at this place."""
    return place + way * (gap + abs(way.real) * half.real + abs(way.imag) * half.imag)


def around(place: complex, way: complex, gap: float, half: complex) -> complex:
    """The middle of a box that lies this way from the place, and about so far from it."""
    reach = min((half.real + gap) / (abs(way.real) or 1e-9), (half.imag + gap) / (abs(way.imag) or 1e-9))
    return place + way * reach


def ways(count: int) -> list[complex]:
    return [cmath.rect(1, math.tau * step / count) for step in range(count)]


def led(anchors: Iterable[complex], half: complex) -> Iterator[Spot]:
    """Spots from which a leader line goes to one of the anchors."""
    for rank, anchor in enumerate(anchors):
        for gap in (16, 26, 40, 58, 82):
            for way in ways(20):
                yield Spot(around(anchor, way, gap, half), anchor, _LEADER + 0.5 * gap + 3 * rank, True)


def colour_of(value: Value) -> str:
    return ASKED if value.is_asked else GIVEN


class Sheet:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.notes = scene, list(scene.notes)
        self.under: list[Shape] = []  # fills, which labels may lie on
        self.ink: list[Curve] = []  # the figure itself
        self.marks: list[Curve] = []
        self.dots: list[complex] = []  # places that have no name
        self.wishes: list[Wish] = []
        outline = scene.outline()
        self.middle = sum(outline) / len(outline)

    def mark(self, places: Sequence[complex], colour: str = GIVEN, width: float = THIN) -> None:
        self.marks.append(Stroke(places, colour, width))

    def arrowhead(self, tip: complex, way: complex, colour: str = GIVEN, size: float = 6) -> None:
        self.mark([tip - way * size * (1 + 0.5j), tip, tip - way * size * (1 - 0.5j)], colour)

    def wish(self, value: Value, words: str, spots: Iterable[Spot], is_length: bool = False) -> None:
        note = f"{value.part.name} = {value.words}" * bool(value.part.name)
        self.wishes.append(Wish(Label(0j, words, colour_of(value), VALUE_SIZE), list(spots), False, is_length, note))

    def half(self, words: str) -> complex:
        return half_size(words, VALUE_SIZE)

    def rays(self, vertex: complex) -> list[complex]:
        """The directions in which segments leave a place."""
        found, slack = [], self.scene.slack
        for a, b in (part.places for part in self.scene.segments):
            share, margin = share_along(vertex, a, b, slack), slack / abs(b - a)
            if share is not None and -margin < share < 1 + margin:
                found += [unit(end - vertex) for end in (a, b) if abs(end - vertex) > slack]
        return found

    def crossings(self, a: complex, b: complex) -> list[float]:
        """How far along from a to b the figure's strokes cross, away from the ends."""
        shares = []
        for part in (stroke.part for stroke in self.scene.strokes):
            trace = part.trace()
            for c, d in pairwise(trace):
                turn = cross(b - a, d - c)
                if abs(turn) > (0.02 if part.kind == ARC else 0.005) * abs(b - a) * abs(d - c):
                    along, across = cross(c - a, d - c) / turn, cross(c - a, b - a) / turn
                    if -1e-3 <= across <= 1 + 1e-3 and 2 < along * abs(b - a) < abs(b - a) - 2:
                        shares.append(along)
        return sorted(shares)

    def outward(self, a: complex, b: complex) -> complex:
        """The normal to a segment on the side where the figure is not, or else away from its middle."""
        normal, start = 1j * unit(b - a), 0.49 * a + 0.51 * b
        blocked = [bool(self.crossings(start, start + 2000 * way)) for way in (normal, -normal)]
        if blocked[0] != blocked[1]:
            return -normal if blocked[0] else normal
        lean = dot(normal, (a + b) / 2 - self.middle)
        return normal if (lean if abs(lean) > 1 else normal.imag) > 0 else -normal
