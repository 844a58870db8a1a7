"""The parts that the terms of a problem in words alone measure."""

import math
from collections import Counter
from fractions import Fraction

from ...coordinates.instance import Instance
from ...coordinates.plane import span
from ...coordinates.regions import Outline, Piece
from ...language import description as basic
from ...language.definitions import POLYGONS
from ...language.description import Region, measure, sides_of
from ...language.ordinary import Ordinary, shown
from ...language.terms import VARIABLE, Fact, Operation, Quantity, Term, is_constant, quantities
from .givens import summands
from .matching import arc_of, area_of, has_dimension, is_near, region_of
from .parts import (
    ANGLE,
    ARC,
    DIAMETER,
    OUTLINE,
    RADIUS,
    REGION,
    Part,
    lesser_angle,
    polygon,
    polygon_name,
    ring,
    segment,
)
from .scene import Scene


class Terms:
    def __init__(self, instance: Instance, scene: Scene) -> None:
        self._instance, self._scene, self._at = instance, scene, instance.points

    def part_of(self, term: Term) -> Part | None:
        """Only what the term measures exactly, and only where its sides are drawn."""
        if isinstance(term, Quantity) and term.attribute not in (basic.AREA, basic.REGION):
            return self._simple(term)
        kinds = {quantity.attribute for quantity in quantities(term)}
        if is_constant(term) or kinds <= {basic.X, basic.Y, VARIABLE}:
            return None
        return self._perimeter(term) or self._round(term) or self._region(term)

    def goal(self, wanted: Term) -> Term:
        """Without the factor that turns it into the unit that is asked for."""
        if isinstance(wanted, Operation) and wanted.operator == "Div" and isinstance(wanted.operands[1], Fraction):
            return wanted.operands[0] if self._instance.description.unit else wanted
        return wanted

    def _simple(self, quantity: Quantity) -> Part | None:
        kind, names = quantity.attribute, quantity.points.split()
        if kind == basic.RADIUS:
            return ring(self._instance.circles[names[0]], f"Radius of {self._circle(names[0])}", RADIUS)
        if kind not in (basic.DISTANCE, basic.SIZE, basic.TURN):
            return None
        places, name = tuple(self._at[point] for point in names), "".join(map(shown, names))
        if not all(self._scene.is_drawn(*side) for side in sides_of(places)[:-1]):
            return None
        if kind == basic.DISTANCE:
            return segment(places[0], places[1], name)
        a, vertex, c = places
        return lesser_angle(a, vertex, c, f"∠{name}") if kind == basic.SIZE else Part(ANGLE, (c, vertex, a), f"∠{name}")

    def _circle(self, name: str) -> str:
        is_alone = len(self._instance.circles) == 1
        return "the circle" if is_alone else "⊙" + shown(Ordinary(self._instance.description).circle(name))

    def _perimeter(self, term: Term) -> Part | None:
        added = Counter(summands(term))
        for statement, *_ in self._instance.description.givens:
            if isinstance(statement, Fact) and statement.predicate in POLYGONS:
                names = tuple(statement.points.split())
                if added == Counter((1, measure(basic.DISTANCE, *side)) for side in sides_of(names)):
                    name = f"Perimeter of {polygon_name([*map(shown, names)])}"
                    return polygon((self._at[point] for point in names), name, OUTLINE)
        return None

    def _round(self, term: Term) -> Part | None:
        """A diameter, a circumference, an arc or the perimeter of a sector."""
        instance = self._instance
        radii = {quantity.points for quantity in quantities(term) if quantity.attribute == basic.RADIUS}
        if len(radii) != 1 or not has_dimension(instance, term, 1):
            return None
        circle, called = instance.circles[min(radii)], self._circle(min(radii))
        if term == Operation("Mul", (Fraction(2), measure(basic.RADIUS, *radii))):
            return ring(circle, f"Diameter of {called}", DIAMETER)
        if is_near(instance, term, math.tau * circle.radius):
            return polygon(ring(circle).trace(), f"Circumference of {called}", OUTLINE)
        if arc := arc_of(instance, term):
            return Part(ARC, (circle.centre, self._at[arc[1]], self._at[arc[2]]), f"arc {shown(arc[1] + arc[2])}")
        for curve in (stroke.part for stroke in self._scene.strokes if stroke.part.kind == ARC):
            if curve.places[0] == circle.centre and curve.arc.sweep < 360:
                length = circle.radius * math.radians(curve.arc.sweep)
                if is_near(instance, term, length):
                    return curve._replace(name="Length of the arc")
                if is_near(instance, term, length + 2 * circle.radius):
                    return polygon([circle.centre, *curve.trace()], "Perimeter", OUTLINE)
        return None

    def _region(self, term: Term) -> Part | None:
        instance = self._instance
        region = region_of(instance, term)
        if not region or not is_near(instance, term, area_of(instance, region)):
            return None
        curves = list(map(self._piece, Outline(region, self._at, instance.circles).pieces()))
        loops = _loops(curves, 1e-6 * span(place for curve in curves for place in curve[:: len(curve) // 4 + 1]))
        return Part(REGION, loops[0], f"Area of {self._region_name(region)}", loops[1:]) if loops else None

    def _region_name(self, region: Region) -> str:
        while len(region.parts) == 1 and isinstance(inner := region.parts[0], Region):
            region = inner
        names = [part for part in region.parts if isinstance(part, str)]
        if region.kind in (basic.FACE, basic.DISC):
            return polygon_name([*map(shown, names)]) if region.kind == basic.FACE else self._circle(names[0])
        return {basic.SECTOR: "the sector", basic.CAP: "the segment"}.get(region.kind, "the region")

    def _piece(self, piece: Piece) -> list[complex]:
        start, end = piece.start.place, piece.end.place
        if not isinstance(piece.curve, str):
            return [start, end]
        centre = self._instance.circles[piece.curve].centre
        if piece.sweep > 0:
            return Part(ARC, (centre, start, end)).trace()
        return Part(ARC, (centre, end, start)).trace()[::-1]


def _loops(curves: list[list[complex]], slack: float) -> tuple[tuple[complex, ...], ...]:
    loops = []
    while curves:
        loop = curves.pop()
        while curves and abs(loop[-1] - loop[0]) > slack:
            following = min(curves, key=lambda curve: abs(curve[0] - loop[-1]))
            curves.remove(following)
            loop += following
        loops.append(tuple(loop))
    return tuple(loops)
