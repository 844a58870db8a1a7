"""The marks and labels of a figure, and what a line of the proof lights up."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...coordinates.plane import Circle, angle, cross, unit
from ...givens.setting import Setting
from ...language.terms import ANGLE, ARC, LENGTH, Quantity, Term
from ..prose import Line
from .canvas import Canvas, along_arc, beside, half_size
from .layout import Sheet
from .marks import Marks, Part, parts_of
from .shapes import ASKED, GIVEN, INK, LIGHT, Shape, Stroke


class Picture:
    """A subclass draws the strokes. Each point goes by one letter."""

    setting: Setting  # what the proof speaks of
    lines: Sequence[Line]
    layout: Sheet
    at: dict[str, complex]
    circles: dict[str, Circle]
    canvas: Canvas
    marks: Marks
    _reaches: tuple[int, ...] = (15, 21)  # how far from its point a name may be

    def _along(self, segment: str) -> str:
        """The points of a drawn segment, in order."""
        return self.setting.figure.incidence.path(segment)

    def _named(self, quantity: Quantity) -> Term | None:
        """The same for every spelling of it."""
        return self.setting.names.quantity(quantity)

    def _written(self, letters: str) -> str:
        return letters

    def _caption(self, point: str) -> str:
        return self._written(point)

    def _ink(self, point: str) -> str:
        return INK

    def _layers(self) -> dict[int, list[Shape]]:
        return {
            line.number: [*map(self._lit, dict.fromkeys(p for s in line.conclusion for p in parts_of(self.setting, s)))]
            for line in self.lines
        }

    def _wedge(self, points: str, radius: float) -> list[complex]:
        a, b, c = (self.at[point] for point in points)
        return along_arc(b, b + radius * unit(c - b), angle(a, b, c))

    def _spot(self, segment: str) -> complex:
        """The middle of a segment, or of its longest piece, where a mark will not be taken for a named point."""
        pieces = pairwise(self.at[point] for point in self._along(segment))
        return sum(max(pieces, key=lambda ends: abs(ends[0] - ends[1]))) / 2

    def _draw_right_angle(self, a: complex, vertex: complex, c: complex) -> None:
        u, v = (11 * unit(end - vertex) for end in (a, c))
        self.canvas.stroke([vertex + u, vertex + u + v, vertex + v], GIVEN, 1.2)

    def _draw_marks(self) -> None:
        stroke, marks = self.canvas.stroke, self.marks
        for corner in marks.right_angles:
            self._draw_right_angle(*(self.at[point] for point in corner))
        whole = [[q for q in g if q.attribute == LENGTH and len(self._path(q)) == 2] for g in marks.equal]
        for count, group in enumerate([group for group in whole if len(group) > 1][:4], 1):
            for _, segment in group:
                way = unit(self.at[segment[1]] - self.at[segment[0]])
                for tick in range(count):
                    middle = self._spot(segment) + way * 4 * (tick - (count - 1) / 2)
                    stroke([middle - 5j * way, middle + 5j * way], GIVEN, 1.2)
        for count, group in enumerate([group for group in marks.equal if group[0].attribute == ANGLE][:3], 1):
            for index, (_, points) in enumerate(group):
                for ring in range(count):
                    stroke(self._wedge(points, 16 + 3 * ring + 4 * (index % 2)), GIVEN, 1.1)
        for count, segments in enumerate(marks.parallel[:3], 1):
            first = unit(self.at[segments[0][1]] - self.at[segments[0][0]])
            for segment in segments:
                way = unit(self.at[segment[1]] - self.at[segment[0]])
                way *= math.copysign(1, (way / first).real)
                for arrow in range(count):
                    tip = self._spot(segment) + way * (16 + 6 * arrow)
                    stroke([tip - way * (7 + 4j), tip, tip - way * (7 - 4j)], GIVEN, 1.3)
        for index, quantity in enumerate(dict.fromkeys([*marks.labels, *filter(None, [marks.asked])])):
            if quantity.attribute == ANGLE:
                stroke(self._wedge(quantity.points, 21 + 4 * (index % 3)), self._colour(quantity), 1.3)

    def _path(self, length: Quantity) -> str:
        return self._along(length.points)

    def _colour(self, quantity: Quantity) -> str:
        asked = self.marks.asked
        return ASKED if asked and self._named(asked) == self._named(quantity) else GIVEN

    def _draw_labels(self) -> None:
        middle = sum(self.at.values()) / max(len(self.at), 1)
        for place in self.at.values():
            self.canvas.dot(place)
        for point, place in self.at.items():
            outward = unit(place - middle or 1)
            ways = [outward * cmath.rect(1, math.radians(turn)) for turn in sorted(range(-165, 181, 15), key=abs)]
            wider = 4.5 * (len(self._caption(point)) - 1)
            places = [place + reach * way + wider * way.real for reach in self._reaches for way in ways]
            self.canvas.label(self._caption(point), places, self._ink(point), 16, italic=True)
        labels = dict(self.marks.labels)
        if self.marks.asked and ASKED not in map(self._colour, labels):
            labels[self.marks.asked] = "?"
        for quantity, words in labels.items():
            if quantity.attribute == LENGTH and len(self._path(quantity)) > 2:
                words = f"{quantity.points} = {words}"
            words = self._written(words)
            self.canvas.label(words, list(self._label_places(quantity, words, middle)), self._colour(quantity), 13)

    def _label_places(self, quantity: Quantity, words: str, middle: complex) -> Iterator[complex]:
        half = half_size(words, 13)
        if quantity.attribute == LENGTH:
            a, b = (self.at[point] for point in quantity.points)
            outward = 1j * unit(b - a) * (1 if cross(b - a, middle - a) < 1e-6 else -1)
            for gap in (5, 10, 24):
                for share in (0.5, 0.42, 0.58, 0.32, 0.68):
                    yield from (beside(a + share * (b - a), side * outward, gap, half) for side in (1, -1))
        elif quantity.attribute == ARC:
            curve, centre = self.layout.arc(quantity.points), self.circles[quantity.points[0]][0]
            for share in (0.5, 0.4, 0.6, 0.3, 0.7):
                place = curve[round(share * (len(curve) - 1))]
                yield beside(place, unit(place - centre), 5, half)
        else:
            a, b, c = (self.at[point] for point in quantity.points)
            for gap in (25, 32, 40, 50, 62, 76):
                for share in (0.5, 0.3, 0.7):
                    yield beside(b, unit(c - b) * cmath.rect(1, math.radians(share * angle(a, b, c))), gap, half)

    def _lit(self, part: Part) -> Shape:
        kind, points = part
        if kind == "angle":
            vertex = self.at[points[1]]
            return Stroke([vertex, *self._wedge(points, 34), vertex], LIGHT, 2)
        if kind == "face":
            faces = self.setting.figure.faces
            edges = faces.boundaries[faces.written.index(points)]
            return Stroke([place for edge in edges for place in self.layout.edge(edge)], LIGHT, 4)
        if kind in ("arc", "circle"):
            return Stroke(self.layout.arc(points) if kind == "arc" else self.layout.whole_circle(points[0]), LIGHT, 6)
        places = [self.at[point] for point in points]
        return Stroke([*places, places[0]], LIGHT, 12 if kind == "point" else 6)
