"""What each line of a proof lights in the figure."""

from collections.abc import Iterator, Mapping, Sequence

from ...coordinates.plane import angle, unit
from ...language.olympiad.relations import Relation
from ..canvas import along_arc, polyline
from ..picture import LIGHT, WASH
from .strokes import circle_of, paths_of


def lit_layers(about: Mapping[int, Sequence[Relation]], at: Mapping[str, complex]) -> Iterator[str]:
    """A hidden layer for each line, which a page can show. `at` has the points' places on the sheet."""
    for number, relations in about.items():
        shapes = dict.fromkeys(shape for place, r in enumerate(relations) for shape in _lit(r, at, 2 if place else 5))
        yield f'<g class="lit lit{number}" opacity="0">{"".join(shapes)}</g>'


def _lit(relation: Relation, at: Mapping[str, complex], width: float) -> Iterator[str]:
    points = relation.points
    for path in paths_of(relation):
        yield polyline([at[point] for point in path], LIGHT, width, WASH if len(path) > 3 else "none")
    if circle := circle_of(relation, at):
        yield polyline(along_arc(circle.centre, circle.centre + circle.radius, 360), LIGHT, width)
    if relation.predicate in ("points", "cyclic", "coll", "midp", "circle"):
        yield from (polyline([at[point], at[point]], LIGHT, 2 * width + 3) for point in points)
    for first, second in ((points[:2], points[2:4]), (points[4:6], points[6:])) * (relation.predicate == "eqangle"):
        if len(shared := set(first) & set(second)) == 1:
            a, vertex, c = (at[point] for (point,) in (set(first) - shared, shared, set(second) - shared))
            a, c = (a, c) if angle(a, vertex, c) <= 180 else (c, a)
            wedge = along_arc(vertex, vertex + 26 * unit(c - vertex), angle(a, vertex, c))
            yield polyline([vertex, *wedge, vertex], LIGHT, 1, WASH)
