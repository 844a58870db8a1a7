"""A drawing as a sketch, with a letter for every point."""

import re
from collections.abc import Iterator, Mapping

from ...coordinates import plane
from ...figure.faces import Boundary, Edge
from ...language import limits
from ...language.errors import LimitError
from ...language.sketch import Sketch, SketchedCircle
from .drawing import Drawing, nearest_on
from .maps import LETTER
from .regions import Sides

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZOI"
_AT_CENTRE = 0.07  # of the radius
_EXACTLY = 1.5  # pixels
_TOUCHES = 0.17  # the most for the cosine between a tangent and the radius


class Naming:
    def __init__(self, drawing: Drawing, written: Mapping[int, str], text: str) -> None:
        """`written` has the names in the picture. No other point gets a letter that the text has."""
        self.drawing, self.written, self.notes = drawing, written, list[str]()
        self._spare = [c for c in _LETTERS if c not in written.values() and not re.search(f"{c}(?![a-z])", text)]
        self.centres = [self._centre(circle, text) for circle in range(len(drawing.rings))]
        used = [p for p in range(len(drawing.points)) if drawing.strokes_at(p) or p in written or p in self.centres]
        used.sort(key=lambda point: (drawing.is_loose_end(point), round(drawing.points[point].real / LETTER)))
        self.letters = {p: written[p] if len(written.get(p, "")) == 1 else self._next() for p in used}
        self.primed = {name: self.letters[point] for point, name in written.items() if len(name) > 1}
        self.notes += [f"{letter} names the point {name}" for name, letter in self.primed.items()]
        self.at = {self.letters[point]: drawing.points[point] for point in used}
        self.circles: list[SketchedCircle] = []
        for circle in range(len(drawing.rings)):
            self.circles.append(self._circle(circle))

    def _next(self, rather: str = "") -> str:
        if not self._spare:
            raise LimitError(f"the picture is no diagram, or has more than the limit of {limits.PICTURE_POINTS} points")
        return self._spare.pop(self._spare.index(rather) if rather in self._spare else 0)

    def _centre(self, circle: int, text: str) -> int | None:
        """Two chords that only cross near the middle mark no centre."""
        drawing, ring = self.drawing, self.drawing.rings[circle]
        for point, place in sorted(enumerate(drawing.points), key=lambda entry: abs(entry[1] - ring.centre))[:1]:
            name, off = self.written.get(point, ""), abs(place - ring.centre)
            if name == "O" or (name and re.search(rf"(?:⊙|odot|ircles?|cent(?:re|er)(?: at)?)\W*{name}\b", text)):
                return point if off < 2 * _AT_CENTRE * ring.radius else None
            is_crossing = drawing.strokes_at(point) > 1 and all(point not in (k[0], k[-1]) for k in drawing.lines)
            # Where other points have dots too, a dot says little.
            is_plain = not is_crossing or (point in drawing.dots and not drawing.dots & {*drawing.on_ring[circle]})
            if off < (_AT_CENTRE * ring.radius + 2 if is_plain else _EXACTLY * (point in drawing.dots)):
                self.notes += [f"took {name} to be the centre of the circle"] * bool(name)
                return point
        return None

    def _circle(self, circle: int) -> SketchedCircle:
        ring, points, centre = (
            self.drawing.rings[circle],
            self.spelt(self.drawing.on_ring[circle]),
            self.centres[circle],
        )
        radius = None if points else round(ring.radius, 1)
        shared = next((c.centre for c in self.circles if c.centre and abs(self.at[c.centre] - ring.centre) < 4), "")
        if shared:
            return SketchedCircle(self._next(), shared, points, radius)
        if centre is not None:
            return SketchedCircle(self.letters[centre], self.letters[centre], points, radius)
        name, at = self._next("O"), self.drawing.points
        gaps = [abs(ring.centre - nearest_on(ring.centre, at[line[0]], at[line[-1]])) for line in self.drawing.lines]
        if len(points) > 2 and min(gaps, default=ring.radius) < _AT_CENTRE * ring.radius:
            return SketchedCircle(name, "", points)  # nothing says on which side of that line its centre is
        self.at[name] = ring.centre
        return SketchedCircle(name, name, points, radius)

    def spelt(self, points: tuple[int, ...]) -> str:
        return "".join(self.letters[point] for point in points)

    def angle(self, points: tuple[int, ...]) -> str:
        """By the points that the picture names, where it can be."""
        first, vertex, last = points
        arms = (next(ray.points for ray in self.drawing.rays[vertex] if ray.points[0] == p) for p in (first, last))
        a, c = (next((point for point in arm if point in self.written), arm[0]) for arm in arms)
        return self.letters[vertex].join(sorted(self.spelt((a, c))))

    def sketch(self) -> Sketch:
        points = tuple((name, complex(round(at.real, 1), round(-at.imag, 1))) for name, at in sorted(self.at.items()))
        return Sketch(points, tuple(sorted(map(self.spelt, self.drawing.lines))), tuple(self.circles), complete=True)

    def tangents(self) -> Iterator[tuple[str, str]]:
        """Each line that runs on past its one point of a circle, and does not cut in, with that circle."""
        at = self.drawing.points
        for ring, on_ring, circle in zip(self.drawing.rings, self.drawing.on_ring, self.circles, strict=True):
            for line in self.drawing.lines:
                met, way = set(line) & set(on_ring), plane.unit(at[line[-1]] - at[line[0]])
                if len(met) == 1 and (point := met.pop()) in line[1:-1]:
                    if abs(plane.dot(way, plane.unit(at[point] - ring.centre))) < _TOUCHES:
                        yield self.spelt((line[0], line[-1])), circle.name

    def boundaries(self, sides: Sides) -> tuple[Boundary, ...]:
        """As closed paths: each whole circle, and then the rest. Nothing, if they do not close."""
        found: list[Boundary] = []
        rest = list(sides)
        for circle, points in enumerate(self.drawing.on_ring):
            own = [side for side in sides if side.circle == circle]
            if len(own) == max(1, len(points)) and len({side.clockwise for side in own}) == 1:
                found.append((Edge("", "", self.circles[circle].name, own[0].clockwise),))
                rest = [side for side in rest if side.circle != circle]
        names = [*(circle.name for circle in self.circles), ""]
        edges = [Edge(self.letters[s.start], self.letters[s.end], names[s.circle], s.clockwise) for s in rest]
        while edges:
            path = [edges.pop(0)]
            while path[-1].end != path[0].start:
                if not (following := [edge for edge in edges if edge.start == path[-1].end]):
                    return ()
                path.append(min(following, key=lambda edge: self._turn(path[-1], edge)))
                edges.remove(path[-1])
            found.append(tuple(path))
        return tuple(found)

    def _turn(self, before: Edge, after: Edge) -> float:
        """Where two parts of a region touch, the sharpest turn to the left stays with one of them."""
        return plane.angle(*(self.at[point] for point in (after.end, after.start, before.start)))
