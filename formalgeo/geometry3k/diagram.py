"""The points, lines and circles of an annotated diagram, gathered into a sketch."""

import statistics
from collections.abc import Iterable
from itertools import combinations

from ..language import limits
from ..language.errors import InputError, LimitError
from ..language.sketch import Sketch, SketchedCircle
from ..sketch import plane
from ..sketch.strokes import Strokes
from .forms import POLYGONS, Form

_OFF_LINE = 0.15  # of the line's length: a point this far off is a slip in the annotation
_OFF_CIRCLE = 0.25  # likewise, of the radius
_ON_CIRCLE = 0.04  # of the radius


class Diagram:
    def __init__(self, at: dict[str, complex], centres: Iterable[str]) -> None:
        self.at = at
        self.segments: dict[str, None] = {}
        self.circles = {centre: "" for centre in centres if centre in at}
        self.lines: list[str] = []

    def placed(self, points: str) -> str:
        for point in points:
            if point not in self.at:
                raise InputError(f"the diagram has no point {point}")
        if len(set(points)) < len(points):
            raise InputError(f"{points} repeats a point")
        return points

    def length(self, segment: str) -> float:
        return abs(self.at[segment[0]] - self.at[segment[1]])

    def angle(self, points: str) -> float:
        turn = plane.angle(*(self.at[point] for point in points))
        return min(turn, 360 - turn)

    def skew(self, first: str, second: str) -> float:
        """The angle between two lines, in degrees up to 90."""
        u, v = (self.at[line[-1]] - self.at[line[0]] for line in (first, second))
        turn = plane.angle(u, 0, v) % 180
        return min(turn, 180 - turn)

    def line_through(self, points: str) -> str:
        return next((line for line in self.lines if set(points) <= set(line)), "")

    def rays(self, vertex: str) -> str:
        """The far end of each ray from the vertex."""
        return "".join(end for line in self.lines if vertex in line for end in (line[0], line[-1]) if end != vertex)

    def draw(self, segment: str) -> str:
        if not self.line_through(self.placed(segment)):
            self.segments["".join(sorted(segment))] = None
        return segment

    def put_on_line(self, point: str, segment: str) -> None:
        places = [self.at[name] for name in self.placed(point + segment)]
        longest = max(abs(a - b) for a, b in combinations(places, 2))
        if 2 * abs(plane.signed_area(places)) > _OFF_LINE * longest**2:
            raise InputError(f"the positions put {point} far from the line {segment}")
        self.draw(point + segment)

    def put_on_circle(self, point: str, centre: str) -> None:
        self.placed(point + centre)
        self.circles[centre] = "".join(dict.fromkeys(self.circles.get(centre, "") + point))

    def radius(self, centre: str) -> float:
        return statistics.median_low(self.length(centre + point) for point in self.circles[centre])

    def off_circle(self, point: str, centre: str) -> float:
        return abs(self.length(centre + point) / self.radius(centre) - 1) if self.circles[centre] else 1.0

    def strays(self) -> list[tuple[str, str]]:
        """Take off each circle the points that are plainly not on it, and say which they were."""
        found = [(p, c) for c, points in self.circles.items() for p in points if self.off_circle(p, c) > _OFF_CIRCLE]
        for point, centre in found:
            self.circles[centre] = self.circles[centre].replace(point, "")
        return found

    def draw_named(self, form: Form) -> None:
        """A form that speaks of a segment or an angle shows that it is there."""
        for part in form.walk():
            points = part.points
            if set(points) <= self.at.keys() and len(set(points)) == len(points):
                if (part.head, len(points)) in (("Line", 2), ("Angle", 3)):
                    self.draw(points[:2])
                    self.draw(points[-2:])
                elif part.head in POLYGONS and len(points) == 3:
                    for a, b in combinations(points, 2):
                        self.draw(a + b)

    def settle(self) -> None:
        """Find the whole lines, and the points that lie on each circle without a form to say so."""
        for centre in self.circles:
            drawn = (p for p in self.at if p != centre and any(p in segment for segment in self.segments))
            for point in [p for p in drawn if self.off_circle(p, centre) < _ON_CIRCLE]:
                chords = (s for s in self.segments if len(set(s) & set(self.circles[centre] + point)) > 2)
                if not any(chords):
                    self.put_on_circle(point, centre)
        self.lines = Strokes(self.sketch()).lines

    def sketch(self) -> Sketch:
        if len(self.segments) > 4 * limits.SKETCH_STROKES:
            raise LimitError(f"there are more than the limit of {4 * limits.SKETCH_STROKES} segments")
        # A circle with no point on it has no known size, so it is drawn too small to meet anything.
        circles = (SketchedCircle(c, c, points, None if points else 1e-6) for c, points in self.circles.items())
        return Sketch(tuple(self.at.items()), tuple(self.segments), tuple(circles))
