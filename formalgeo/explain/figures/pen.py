"""Drawing lines and circles so that each is drawn once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from ...coordinates.plane import Circle, span
from ...language.olympiad.script import Clause
from .account import Incidence
from .canvas import Canvas, along_arc
from .clauses import circles_named, is_same_circle, segments_named
from .shapes import AUXILIARY, INK

_VAST = 1.5  # a circle whose radius is so many times the spread of the points is drawn only near them
_Segments = Sequence[Sequence[str]]


class Pen:
    """`at` has the points' places on the sheet, and `drawn` the circles that are there already."""

    def __init__(
        self, canvas: Canvas, figure: Incidence, at: Mapping[str, complex], drawn: Iterable[Circle] = ()
    ) -> None:
        self._canvas, self._figure, self._at, self._drawn = canvas, figure, at, list(drawn)

    def circles(self, circles: Iterable[Circle], colour: str = INK) -> None:
        spread, middle = span(self._at.values()), sum(self._at.values()) / len(self._at)
        for circle in circles:
            if any(is_same_circle(circle, other) for other in self._drawn):
                continue
            self._drawn.append(circle)
            near = groupby(_passing(circle, middle, spread), lambda place: abs(place - middle) < spread)
            for curve in whole([circle], self._at) or [list(arc) for is_near, arc in near if is_near]:
                self._canvas.stroke(curve, colour, 1.2, dashed=colour != INK)

    def segments(self, segments: _Segments) -> None:
        for ends in self._extents(segments).values():
            self._canvas.stroke(ends, INK, 1.3)

    def auxiliary(self, clauses: Sequence[Clause], drawn: _Segments) -> None:
        """The lines and circles of added points, where they go beyond the segments that are drawn."""
        self.circles(circles_named(clauses, self._at), AUXILIARY)
        solid = self._extents(drawn)
        for line, ends in self._extents([*drawn, *segments_named(clauses)]).items():
            if solid.get(line) != ends:
                self._canvas.stroke(ends, AUXILIARY, 1.2, dashed=True)

    def _extents(self, segments: _Segments) -> dict[tuple[str, ...], list[complex]]:
        """How far the segments of each line go."""
        lines: dict[tuple[str, ...], list[complex]] = {}
        for segment in segments:
            lines.setdefault(self._figure.line(segment), []).extend(self._at[point] for point in segment)
        return {
            line: list(max(((a, b) for a in places for b in places), key=lambda ends: abs(ends[0] - ends[1])))
            for line, places in lines.items()
        }


def whole(circles: Iterable[Circle], at: Mapping[str, complex]) -> list[list[complex]]:
    """The curves of those that are small enough to be drawn whole."""
    largest = _VAST * span(at.values())
    return [along_arc(centre, centre + radius, 360) for centre, radius in circles if radius < largest]


def _passing(circle: Circle, middle: complex, spread: float) -> Iterator[complex]:
    """The part of a vast circle that passes the figure."""
    way = (middle - circle.centre) / abs(middle - circle.centre)
    turns = (complex(1, step / 40 * spread / circle.radius) for step in range(-50, 51))
    return (circle.centre + circle.radius * way * turn / abs(turn) for turn in turns)
