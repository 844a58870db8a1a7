"""What each line of a proof lights in the figure."""

from collections.abc import Iterator, Mapping, Sequence

from ...coordinates.plane import angle, unit
from ...language.olympiad.relations import Relation
from .canvas import along_arc
from .clauses import circle_of, paths_of
from .shapes import LIGHT, Shape, Stroke


def lit_layers(about: Mapping[int, Sequence[Relation]], at: Mapping[str, complex]) -> dict[int, list[Shape]]:
    return {n: [s for i, r in enumerate(lit) for s in _lit(r, at, 2 if i else 5)] for n, lit in about.items()}


def _lit(relation: Relation, at: Mapping[str, complex], width: float) -> Iterator[Shape]:
    points = relation.points
    for path in paths_of(relation):
        yield Stroke([at[point] for point in path], LIGHT, width)
    if circle := circle_of(relation, at):
        yield Stroke(along_arc(circle.centre, circle.centre + circle.radius, 360), LIGHT, width)
    if relation.predicate in ("points", "cyclic", "coll", "midp", "circle"):
        yield from (Stroke([at[point], at[point]], LIGHT, 2 * width + 3) for point in points)
    for first, second in ((points[:2], points[2:4]), (points[4:6], points[6:])) * (relation.predicate == "eqangle"):
        if len(shared := set(first) & set(second)) == 1:
            a, vertex, c = (at[point] for (point,) in (set(first) - shared, shared, set(second) - shared))
            a, c = (a, c) if angle(a, vertex, c) <= 180 else (c, a)
            wedge = along_arc(vertex, vertex + 26 * unit(c - vertex), angle(a, vertex, c))
            yield Stroke([vertex, *wedge, vertex], LIGHT, 1)
