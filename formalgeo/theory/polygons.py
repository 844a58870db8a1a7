"""Rules that have one form for each number of sides, written out as a rule file."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase

from ..figure.incidence import corners, rotations, sides
from ..language.limits import POLYGON_SIDES


def polygon_rules() -> str:
    lines = [line for size in range(5, POLYGON_SIDES + 1) for line in _lines(size)]
    return "\n".join(lines + [line for size in range(4, POLYGON_SIDES + 1) for line in _inequality(size)])


def _inequality(size: int) -> Iterator[str]:
    polygon = ascii_uppercase[:size]
    *others, last = sides(polygon)
    yield from ("stage bounds", f"rule inequality_of_{size}_gon({polygon})", f"figure Polygon({polygon})")
    yield from (
        f"then {' + '.join(others)} > {last}",
        f"says a side of {{{polygon}}} is shorter than the rest together",
    )


def _lines(size: int) -> Iterator[str]:
    polygon = ascii_uppercase[:size]
    drawn, same = f"figure Polygon({polygon})", "same " + "; ".join(rotations(polygon)[1:])
    regular, angles = f"RegularPolygon({polygon})", [f"angle {corner}" for corner in corners(polygon)]
    for measure in ("Area", "Perimeter"):
        yield from (f"quantity {measure}OfPolygon({polygon})", drawn, same, f"says {measure.lower()}({{{polygon}}})")
    yield from (f"quantity FacesInPolygon({polygon})", drawn)
    yield from (f"predicate {regular}", drawn, same, f"says {{{polygon}}} is a regular polygon")
    yield "turns " + "; ".join(corners(polygon))
    yield from (f"means {first} = {second}" for first, second in pairwise(sides(polygon)))
    yield from (f"means {first} = {second}" for first, second in pairwise(angles))
    yield from ("stage basic", f"rule angle_sum_of_{size}_gon({polygon})", drawn)
    yield from (f"then {' + '.join(angles)} = {180 * (size - 2)}", f"says angle sum of the polygon {{{polygon}}}")
    yield from ("stage areas", f"rule perimeter_of_{size}_gon({polygon})", drawn)
    yield from (f"then PerimeterOfPolygon({polygon}) = {' + '.join(sides(polygon))}", "says perimeter of a polygon")
    yield from (f"rule area_of_regular_{size}_gon({polygon})", f"given {regular}", "says area of a regular polygon")
    yield f"then AreaOfPolygon({polygon}) = {size} * AB^2 / (4 * Tan(180/{size}))"
    yield from (f"rule parts_of_{size}_gon({polygon})", drawn, "says a region is the sum of its parts")
    yield f"then AreaOfPolygon({polygon}) = FacesInPolygon({polygon})"
    yield from ("stage textbook", f"rule angle_of_regular_{size}_gon({polygon})", f"given {regular}")
    yield from (f"then angle ABC = {size - 2} * 180 / {size}", "says an angle of a regular polygon")
    yield from (f"rule perimeter_of_regular_{size}_gon({polygon})", f"given {regular}", "says all its sides are equal")
    yield f"then PerimeterOfPolygon({polygon}) = {size} * AB"
