"""The parts that the quantities and facts of a figure in letters are about."""

from collections.abc import Callable, Iterator, Mapping

from ...coordinates.plane import Circle
from ...figure.faces import Edge
from ...givens.names import SHAPE_AREA, plain
from ...givens.setting import Setting
from ...language.terms import VARIABLE, Fact, Operation, Quantity, Statement, Term, quantities
from ...theory.model import Notion, bind
from .givens import summands
from .parts import (
    ANGLE,
    ARC,
    DIAMETER,
    HEIGHT,
    OUTLINE,
    POINT,
    RADIUS,
    REGION,
    SEGMENT,
    Part,
    polygon,
    polygon_name,
    ring,
    segment,
)
from .regions import signed_sum

_KINDS = {"AreaOf": (REGION, "Area of"), "PerimeterOf": (OUTLINE, "Perimeter of")}


class Measures:
    """`written` gives the names that a reader sees for some letters."""

    def __init__(
        self,
        setting: Setting,
        at: Mapping[str, complex],
        circles: Mapping[str, Circle],
        written: Callable[[str], str] = str,
    ) -> None:
        self._setting, self._at, self._circles, self._written = setting, at, circles, written

    def part_of(self, term: Term) -> Part | None:
        """Of a quantity, or of a sum and difference of areas."""
        if isinstance(term, Quantity):
            is_there = term.attribute != VARIABLE and self._setting.names.quantity(term) is not None
            return self._measured(*plain(term)) if is_there else None
        if not isinstance(term, Operation) or term.operator not in ("Add", "Sub"):
            return None
        terms = [(sign, self.part_of(each)) for sign, each in summands(term)]
        regions = [(sign, part) for sign, part in terms if part and part.kind == REGION]
        return signed_sum(regions) if len(regions) == len(terms) else None

    def parts(self, item: Statement | Term) -> Iterator[Part]:
        """All that it speaks of."""
        if isinstance(item, Fact) and self._setting.names.fact(item):
            yield from self._required(self._setting.theory.predicate(item), item.points)
        for quantity in quantities(item):
            if quantity.attribute != VARIABLE and (named := self._setting.names.quantity(quantity)) is not None:
                if part := self.part_of(quantity):
                    yield part
                elif isinstance(named, Operation) or quantity.attribute.startswith("FacesIn"):
                    yield from filter(None, map(self.part_of, quantities(named)))
                else:
                    yield from self._required(self._setting.theory.quantity(quantity), quantity.points)

    def arc(self, letters: str, name: str = "") -> Part:
        return Part(ARC, (self._circles[letters[0]].centre, *self._places(letters[1:])), name)

    def _places(self, letters: str) -> tuple[complex, ...]:
        return tuple(self._at[letter] for letter in letters)

    def _required(self, notion: Notion, points: str) -> Iterator[Part]:
        for kind, letters in notion.figure:
            own = letters.translate(bind(notion.parameters, points) or {})
            if kind in ("Line", "Collinear"):
                yield segment(self._at[own[0]], self._at[own[-1]])
            elif kind in ("Circle", "Cocircular"):
                yield ring(self._circles[own[0]])
            elif kind == "Arc":
                yield self.arc(own)
            elif kind in ("Angle", "Polygon", "Point"):
                yield Part({"Angle": ANGLE, "Polygon": REGION, "Point": POINT}[kind], self._places(own))

    def _measured(self, attribute: str, points: str) -> Part | None:
        name = self._written(points)
        if attribute == "LengthOfLine":
            return Part(SEGMENT, self._places(points), name)
        if attribute == "MeasureOfAngle":
            return Part(ANGLE, self._places(points), f"∠{name}")
        if attribute in ("MeasureOfArc", "LengthOfArc"):
            return self.arc(points, f"arc {self._written(points[1:])}")
        if attribute in ("RadiusOfCircle", "DiameterOfCircle"):
            kind = RADIUS if attribute == "RadiusOfCircle" else DIAMETER
            return ring(self._circles[points], f"{kind.title()} of {self._circle_name(points)}", kind)
        if attribute in ("HeightOfTriangle", "HeightOfQuadrilateral"):
            return self._height(points)
        for opening, (kind, words) in _KINDS.items():
            if attribute.startswith(opening) and (found := self._boundary(attribute.removeprefix(opening), points)):
                words = "Circumference of" if attribute == "PerimeterOfCircle" else words
                return polygon(found[0], f"{words} {found[1]}", kind)
        return None

    def _circle_name(self, letter: str) -> str:
        return "the circle" if len(self._circles) == 1 else f"⊙{self._written(letter)}"

    def _height(self, points: str) -> Part:
        """Of a quadrilateral, from the vertex whose foot is nearest the middle of the side that it falls on."""
        b, c = self._places(points[1:3])
        heights = [Part(HEIGHT, (apex, b, c), "height") for apex in self._places(points[0] + points[3:])]
        if len(points) == 4:
            heights += [Part(HEIGHT, (apex, *self._places(points[::3])), "height") for apex in (b, c)]
        return min(heights, key=lambda h: round(abs((h.foot - h.places[1]) / (h.places[2] - h.places[1]) - 0.5), 4))

    def _boundary(self, shape: str, points: str) -> tuple[list[complex], str] | None:
        if shape in ("Triangle", "Quadrilateral", "Polygon"):
            return list(self._places(points)), polygon_name([*map(self._written, points)])
        if shape == "Circle":
            return ring(self._circles[points]).trace(), self._circle_name(points)
        if shape in ("Sector", "CircularSegment"):
            arc, ends = self.arc(points), self._written(points[1:])
            if shape == "Sector":
                return [arc.places[0], *arc.trace()], f"sector {ends}"
            return arc.trace(), f"segment {ends}"
        if "AreaOf" + shape != SHAPE_AREA:
            return None
        faces = self._setting.figure.faces
        edges = next(r for r in faces.readings(points) if any(set(r) == set(face) for face in faces.boundaries))
        corners = "".join(edge.start for edge in edges)
        return [place for edge in edges for place in self._edge(edge)], f"region {self._written(corners)}"

    def _edge(self, edge: Edge) -> list[complex]:
        if edge.clockwise:
            return self._edge(edge.reverse())[::-1]
        return self.arc(edge.circle + edge.start + edge.end).trace() if edge.circle else [self._at[edge.start]]
