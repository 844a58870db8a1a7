"""Finding in the diagram the polygon that a form names, or leaves to it with `$`."""

from collections.abc import Iterator
from itertools import combinations

from ...coordinates import plane
from ...coordinates.looks import looks_regular
from ...figure.incidence import corners, rotations, sides
from ...language import limits
from ...language.errors import InputError, LimitError
from .builder import SketchBuilder

_LOOKS_PARALLEL = 7  # degrees
_MOST_PATHS = 10_000  # for one form
_PATHS_IN_ALL = 40_000


def in_order(diagram: SketchBuilder, points: str) -> str:
    """Corners in the order in which they go round. Forms do not always list them so."""
    diagram.placed(points)
    if _is_simple(diagram, points) and all(map(diagram.line_through, sides(points))):
        return points
    drawn = [polygon for polygon in _polygons(diagram, points) if len(polygon) == len(points)]
    if len(drawn) == 1:
        return drawn[0]
    if _is_simple(diagram, points):
        return points
    middle = sum(diagram.at[point] for point in points) / len(points)
    return "".join(sorted(points, key=lambda point: plane.angle(diagram.at[point], middle, middle + 1)))


def candidates(diagram: SketchBuilder, kind: str, size: int) -> list[str]:
    """The drawn polygons that look like one of this kind, the largest first."""
    found = (polygon for polygon in _polygons(diagram, "".join(diagram.at), size) if size in (0, len(polygon)))
    return sorted((p for p in found if looks_like(diagram, kind, p)), key=lambda p: -area(diagram, p))


def area(diagram: SketchBuilder, polygon: str) -> float:
    return abs(plane.signed_area([diagram.at[point] for point in polygon]))


def looks_like(diagram: SketchBuilder, kind: str, polygon: str) -> bool:
    edges = sides(polygon)
    if kind == "Regular":
        return looks_regular(diagram.at, polygon)
    if len(polygon) != 4:
        return True
    parallels = sum(diagram.skew(edges[i], edges[i + 2]) < _LOOKS_PARALLEL for i in (0, 1))
    if kind in ("Rectangle", "Square"):
        return parallels == 2 and diagram.skew(*edges[:2]) > 90 - _LOOKS_PARALLEL
    if kind == "Kite":
        return diagram.skew(polygon[::2], polygon[1::2]) > 90 - _LOOKS_PARALLEL
    return parallels >= {"Parallelogram": 2, "Rhombus": 2, "Trapezoid": 1}.get(kind, 0)


def apex_first(diagram: SketchBuilder, polygon: str) -> str:
    """An isosceles triangle from its apex, or a kite from one end of its axis."""

    def lopsidedness(turned: str) -> float:
        first, second = diagram.length(turned[:2]), diagram.length(turned[0] + turned[-1])
        return abs(first - second) / (first + second)

    if len(polygon) == 4:
        return min(rotations(polygon)[:2], key=lambda p: lopsidedness(p) + lopsidedness(p[2:] + p[:2]))
    best, second, _ = sorted(rotations(polygon), key=lopsidedness)
    if lopsidedness(second) < lopsidedness(best) + 0.015:
        raise InputError(f"the diagram does not show which two sides of {polygon} are equal")
    return best


def right_angle(diagram: SketchBuilder, triangle: str) -> str:
    corner = max(corners(triangle), key=diagram.angle)
    if abs(diagram.angle(corner) - 90) > 2 * _LOOKS_PARALLEL:
        raise InputError(f"no angle of {triangle} looks right")
    return corner


def bases_first(diagram: SketchBuilder, quadrilateral: str) -> str:
    """The spelling ABCD whose bases are AD and BC."""
    return min(rotations(quadrilateral)[:2], key=lambda p: diagram.skew(p[0] + p[3], p[1:3]))


def _polygons(diagram: SketchBuilder, points: str, size: int = 0) -> Iterator[str]:
    """Each simple polygon with drawn sides and its corners among these points, once."""
    line_of = {a + b: line for line in diagram.lines for a in line for b in line if a != b}

    def paths(path: str) -> Iterator[str]:
        yield path
        if len(path) < (size or limits.POLYGON_SIDES):
            for point in points:
                line = line_of.get(path[-1] + point)
                if line and point > path[0] and point not in path and line != line_of.get(path[-2:]):
                    yield from paths(path + point)

    for count, path in enumerate(path for point in points for path in paths(point)):
        diagram.paths_tried += 1
        if diagram.paths_tried > _PATHS_IN_ALL:
            raise LimitError(f"finding the polygons takes more than the limit of {_PATHS_IN_ALL:,} trials")
        if count == _MOST_PATHS:
            raise InputError("the diagram has too many polygons to tell which one is meant")
        closing = line_of.get(path[-1] + path[0])
        if len(path) > 2 and path[1] < path[-1] and closing not in (None, line_of[path[:2]], line_of[path[-2:]]):
            on_sides = [line_of[side] for side in sides(path)]
            touching = any(
                _inside(p, side, line) for side, line in zip(sides(path), on_sides, strict=True) for p in path
            )
            if not touching and _is_simple(diagram, path):
                yield path


def _inside(point: str, side: str, line: str) -> bool:
    return point in line and (line.index(point) - line.index(side[0])) * (line.index(point) - line.index(side[1])) < 0


def _is_simple(diagram: SketchBuilder, polygon: str) -> bool:
    def straddles(first: str, second: str) -> bool:
        a, b, c, d = (diagram.at[point] for point in first + second)
        return plane.cross(b - a, c - a) * plane.cross(b - a, d - a) < 0

    apart = ((a, b) for a, b in combinations(sides(polygon), 2) if not set(a) & set(b))
    return not any(straddles(a, b) and straddles(b, a) for a, b in apart)


def encloses(diagram: SketchBuilder, polygon: str, point: str) -> bool:
    """Whether the point is inside the polygon or on its boundary."""
    if any(point in side or _inside(point, side, diagram.line_through(side)) for side in sides(polygon)):
        return True
    return plane.encloses([diagram.at[corner] for corner in polygon], diagram.at[point])
