"""The parts of a figure that a geometer would notice, each with the quantities that it relates."""

from collections.abc import Iterator
from itertools import combinations, permutations

from formalgeo.figure.incidence import corners, sides
from formalgeo.figure.relations import holds
from formalgeo.language.terms import ANGLE, ARC, LENGTH, Fact, Quantity
from formalgeo.setting.setting import Setting

Configuration = tuple[Fact, list[Quantity]]


def configurations(setting: Setting) -> Iterator[Configuration]:
    figure = setting.figure
    for size, kind in ((3, "Triangle"), (4, "Quadrilateral")):
        for polygon in figure.polygons(size):
            measures = [Quantity(f"{measure}Of{kind}", polygon) for measure in ("Area", "Perimeter")]
            yield Fact("Polygon", polygon), _lengths(*sides(polygon)) + _angles(*corners(polygon)) + measures
    for line in figure.incidence.lines():
        for a, b, c in combinations(line, 3):
            yield Fact("Between", a + b + c), _lengths(a + b, b + c, a + c)
    for vertex, rays in figure.orientation.rays.items():
        yield from _at_vertex(setting, vertex, rays)
    for name, circle in figure.incidence.circles.items():
        yield from _on_circle(setting, name, circle)


def _at_vertex(setting: Setting, vertex: str, rays: list[str]) -> Iterator[Configuration]:
    turns, in_order = setting.figure.orientation.turns, setting.figure.incidence.in_order
    for a, b, c in permutations(rays, 3):
        first, second, whole = a + vertex + b, b + vertex + c, a + vertex + c
        if first not in turns or second not in turns:
            continue
        if not in_order(whole):
            yield Fact("Adjacent", f"{first},{second}"), _angles(first, second, whole)
            continue
        yield Fact("LinearPair", f"{first},{second}"), _angles(first, second)
        for d in rays:
            if a < c and in_order(b + vertex + d):
                for pair in ((first, c + vertex + d), (second, d + vertex + a)):
                    yield Fact("Vertical", ",".join(pair)), _angles(*pair)


def _on_circle(setting: Setting, name: str, circle: str) -> Iterator[Configuration]:
    facts = [given for given in setting.givens.values() if isinstance(given, Fact)]
    centres = [fact.points[0] for fact in facts if fact.predicate == "IsCentreOfCircle" and fact.points[2] == name]
    for a, b in permutations(circle, 2):
        arc = [Quantity(attribute, name + a + b) for attribute in (ARC, "LengthOfArc", "AreaOfSector")]
        inscribed = [c for c in circle if setting.figure.incidence.on_circle(name, a + b + c)]
        for kind, vertices in (("Central", centres), ("Inscribed", inscribed)):
            for vertex in vertices:
                if holds(setting.figure, Fact("Angle", b + vertex + a)):
                    yield Fact(kind, f"{name}{a}{b},{vertex}"), arc + _angles(b + vertex + a)


def _lengths(*segments: str) -> list[Quantity]:
    return [Quantity(LENGTH, segment) for segment in segments]


def _angles(*angles: str) -> list[Quantity]:
    return [Quantity(ANGLE, angle) for angle in angles]
