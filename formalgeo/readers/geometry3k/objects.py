"""The lines, angles, arcs, circles and polygons that forms speak of."""

from contextlib import suppress
from itertools import combinations

from ...coordinates.looks import matchings, middle_point
from ...figure.incidence import corners, sides
from ...language import limits
from ...language.errors import InputError, LimitError
from . import shapes
from .builder import SketchBuilder
from .forms import PARALLELOGRAMS, POLYGONS, Form

_COLOURS = ("Shaded", "Blue", "Green", "Red")
_ADJECTIVES = ("Regular", "Equilateral", "Isosceles", "Right")
_FACTS = (*PARALLELOGRAMS, "Trapezoid")


def bare(form: Form) -> Form:
    """The figure without its colour or adjectives."""
    while form.head in (*_COLOURS, *_ADJECTIVES, "Minor", "Major") and len(form.arguments) == 1:
        form = form.arguments[0]
    return form


class Objects:
    """Naming a `Rhombus` or a `Regular` polygon also says that it is one. Such statements gather in `implied`."""

    def __init__(self, diagram: SketchBuilder, forms: list[Form]) -> None:
        self.diagram, self.forms = diagram, forms
        self.parts = [part for form in forms for part in form.walk()]
        self.implied: list[str] = []
        self.notes: list[str] = []
        self._open: dict[tuple[str, int], list[str]] = {}

    def point(self, form: Form) -> str:
        name = form.points if form.head == "Point" else str(form)
        if len(name) != 1:
            raise InputError(f"{form} is not a named point")
        return self.diagram.placed(name)

    def segment(self, form: Form) -> str:
        if form.head != "Line" or len(form.points) != 2:
            raise InputError(f"{form} is not a line through two named points")
        return self.diagram.draw(form.points)

    def circle(self, form: Form) -> str:
        name = form.arguments[0].head if form.head == "Circle" and form.arguments else str(form)
        if name.startswith("$") and len(self.diagram.circles) == 1:
            return next(iter(self.diagram.circles))
        if name not in self.diagram.circles:
            raise InputError(f"the diagram does not show which circle {form} is")
        return name

    def angle(self, form: Form) -> str:
        points = self.diagram.placed(form.points) if form.head == "Angle" else ""
        if len(points) not in (1, 3):
            raise InputError(f"{form} is not an angle with named points")
        return points if len(points) == 3 else self._angle_at(points)

    def _angle_at(self, vertex: str) -> str:
        rays = self.diagram.rays(vertex)
        drawn = "".join(end for end in rays if self.diagram.is_drawn(vertex, end))
        rays = drawn if len(drawn) > 1 else rays
        angles = [a + vertex + c for a, c in combinations(rays, 2) if not self.diagram.line_through(a + vertex + c)]
        if len(angles) == 1:
            return angles[0]
        named = set()
        for part in self.parts:
            if part.head in POLYGONS and vertex in part.points and len(part.points) > 2:
                with suppress(InputError):
                    polygon = shapes.in_order(self.diagram, part.points)
                    named |= {min(corner, corner[::-1]) for corner in corners(polygon) if corner[1] == vertex}
        if len(named) != 1:
            # A ray that leads nowhere only extends a side.
            closed = [angle for angle in angles if all(self._leads_on(vertex, end) for end in angle[::2])]
            widest = max(closed, key=self.diagram.angle, default="")
            ends = {end for angle in closed for end in angle[::2]} - set(widest)
            spans = (self.diagram.angle(widest[:2] + end) + self.diagram.angle(end + widest[1:]) for end in ends)
            if not widest or any(span > self.diagram.angle(widest) + 1 for span in spans):
                raise InputError(f"the diagram does not show which angle at {vertex} is meant")
            named = {widest}
        self.notes.append(f"took angle {vertex} to be {min(named)}")
        return min(named)

    def _leads_on(self, vertex: str, end: str) -> bool:
        line = self.diagram.line_through(vertex + end)
        ray = line.partition(vertex)[0 if end == line[0] else 2]
        return any(point in other for other in self.diagram.lines if other != line for point in ray)

    def arc(self, form: Form) -> str:
        """`OAB` for a minor arc, or `OACB` for the arc through C."""
        points, circles = self.diagram.placed(bare(form).points), self.diagram.circles
        for centre in circles:
            ends = points.replace(centre, "") if len(points) == 3 else points
            if len(ends) in (2, 3) and set(ends) <= set(circles[centre]):
                return centre + ends
        raise InputError(f"no circle of the diagram has {form}")

    def polygon(self, form: Form) -> str:
        core = bare(form)
        adjectives = [part.head for part in form.walk() if part.head in _ADJECTIVES]
        if core.head not in POLYGONS:
            raise InputError(f"{form} is not a polygon")
        if len(core.points) > limits.POLYGON_SIDES:
            raise LimitError(f"a polygon has more than the limit of {limits.POLYGON_SIDES} sides")
        if self.diagram.circles and any(part.head == "Shaded" for part in form.walk()):
            raise InputError("the forms do not say which arcs bound the shaded region")
        if len(core.points) > 2:
            polygon = self._corners(core)
        elif any(part.head in _COLOURS for part in form.walk()):
            raise InputError("the forms do not say which region is coloured")
        else:
            polygon = self._unnamed(core, "Regular" if {"Regular", "Equilateral"} & set(adjectives) else core.head)
        for side in sides(polygon):
            self.diagram.draw(side)
        if len(polygon) == 4 and core.head in _FACTS:
            spelt = shapes.bases_first(self.diagram, polygon) if core.head == "Trapezoid" else polygon
            self.implied.append(f"{core.head}({spelt})")
        elif len(polygon) == 4 and core.head == "Kite":
            self.implied.append(f"Kite({shapes.apex_first(self.diagram, polygon)})")
        for adjective in adjectives:
            self.implied += self._described(adjective, polygon)
        return polygon

    def _corners(self, core: Form) -> str:
        """A point in the middle of a side is no corner."""
        polygon = shapes.in_order(self.diagram, core.points)
        straight = [corner[1] for corner in corners(polygon) if self.diagram.line_through(corner)]
        polygon = "".join(point for point in polygon if point not in straight)
        if len(polygon) < 3 or POLYGONS[core.head] not in (0, len(polygon)):
            raise InputError(f"{core} has {len(polygon)} corners in the diagram")
        return polygon

    def unnamed(self, kind: str, size: int) -> list[str]:
        if (kind, size) not in self._open:
            self._open[kind, size] = shapes.candidates(self.diagram, kind, size)
        return self._open[kind, size]

    def _unnamed(self, core: Form, kind: str) -> str:
        """The largest polygon of its kind, if that is plain."""
        found = self.unnamed(kind, POLYGONS[core.head])
        areas = [shapes.area(self.diagram, polygon) for polygon in found[:2]]
        if not found or (len(found) > 1 and areas[1] > 0.97 * areas[0]):
            raise InputError(f"the diagram does not show which polygon {core} is")
        if kind == "Shape" and self.diagram.circles:
            raise InputError("the forms do not say which arcs bound the shape")
        if kind == "Shape" and not all(shapes.encloses(self.diagram, found[0], point) for point in self.diagram.at):
            raise InputError("the diagram has no outline that holds all its points")
        self.notes.append(f"took {core} to be {found[0]}")
        return found[0]

    def _described(self, adjective: str, polygon: str) -> list[str]:
        if adjective == "Regular" or (adjective == "Equilateral" and len(polygon) == 3):
            predicate = {3: "EquilateralTriangle", 4: "Square"}.get(len(polygon), "RegularPolygon")
            return [f"{predicate}({polygon})", *self._centre_of(polygon)]
        if adjective == "Equilateral":
            return [f"Equal(LengthOfLine({polygon[:2]}),LengthOfLine({side}))" for side in sides(polygon)[1:]]
        if adjective == "Isosceles" and len(polygon) == 4:
            return [f"IsoscelesTrapezoid({shapes.bases_first(self.diagram, polygon)})"]
        if len(polygon) != 3:
            raise InputError(f"{adjective} describes a triangle, and {polygon} is not one")
        if adjective == "Right":
            return [f"RightTriangle({shapes.right_angle(self.diagram, polygon)})"]
        return [f"IsoscelesTriangle({self._stated_apex(polygon) or shapes.apex_first(self.diagram, polygon)})"]

    def _centre_of(self, polygon: str) -> list[str]:
        """A point in the middle of a regular polygon is its centre, as one in the middle of a circle is."""
        if not (centre := middle_point(self.diagram.at, polygon)):
            return []
        self.notes.append(f"took {centre} to be the centre of {polygon}")
        first, *others = (self.diagram.draw_radius(centre, corner, joint=10) for corner in polygon)
        angles = [f"Equal(MeasureOfAngle({centre.join(side)}),360/{len(polygon)})" for side in sides(polygon)]
        return [f"Equal(LengthOfLine({first}),LengthOfLine({other}))" for other in others] + angles

    def _stated_apex(self, triangle: str) -> str:
        """The triangle from its apex, where a form names its base or marks its legs."""
        for form in self.forms:
            lines = [set(part.points) for part in form.walk() if part.head == "Line"]
            heads = {part.head for part in form.walk()}
            if form.head == "Equals" and all(len(line & set(triangle)) == 2 for line in lines):
                if len(lines) == 1 and "BaseOf" in heads:
                    return "".join(sorted(triangle, key=lines[0].__contains__))
                if (
                    len(lines) == 2
                    and lines[0] != lines[1]
                    and {s.head for s in form.arguments} <= {"Line", "LengthOf"}
                ):
                    return "".join(sorted(triangle, key=(lines[0] ^ lines[1]).__contains__))
        return ""

    def pair(self, first: Form, second: Form) -> tuple[str, str]:
        """Two polygons with their matching corners in the same order."""
        named = [bare(form).points for form in (first, second)]
        if all(len(points) > 2 for points in named):
            one, other = self.polygon(first), self.polygon(second)
            if len(one) != len(other):
                raise InputError(f"{one} and {other} have different numbers of corners")
            if one == named[0] and other == named[1]:
                return one, other
        else:
            found = self.unnamed("Polygon", POLYGONS.get(bare(first).head, 0))
            if len(found) != 2 or len(found[0]) != len(found[1]):
                raise InputError("the diagram does not show which two polygons are meant")
            one, other = found
        other = matchings(self.diagram.at, one, other)[0]
        self.notes.append(f"matched the corners {one} with {other}")
        return one, other

    def altitude(self, polygon: str) -> str:
        """The one segment that the forms mark as perpendicular to a side, from the corner or side opposite."""
        found = set()
        for form in self.forms:
            if form.head == "Perpendicular" and len(form.arguments) == 2:
                lines = [self.diagram.line_through(line.points) if line.points else "" for line in form.arguments]
                for upright, base in (lines, lines[::-1]):
                    foot, top = set(upright) & set(base), set(upright) & set(polygon) - set(base)
                    if len(foot) == len(top) == 1 and len(set(base) & set(polygon)) == 2:
                        found.add(top.pop() + foot.pop())
        inner = {segment for segment in found if segment[1] not in polygon} or found
        if len(inner) != 1:
            raise InputError(f"the forms do not say which height of {polygon} is meant")
        return inner.pop()
