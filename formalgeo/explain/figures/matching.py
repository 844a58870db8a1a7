"""The region or the arc that a term measures.

A term is often a formula, such as π·r² less the area of a square. It is matched with shapes by measuring both, so
nothing is shown that it does not measure.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations, product

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...coordinates.regions import Outline
from ...language import description as basic
from ...language.definitions import POLYGONS
from ...language.description import Region, names_in
from ...language.terms import Fact, Quantity, Term, quantities
from ...meaning.bridge.incidences import rings_of
from .givens import summands

_NEAR = 1e-3  # a text may take π as 3.14
_MOST_TRIED = 32


def region_of(instance: Instance, wanted: Term) -> Region | None:
    measures = list(quantities(wanted))
    if len(measures) == 1 and (whole := _measured(instance, measures[0])):
        return whole  # in whatever unit
    signs, terms = zip(*summands(wanted), strict=True)
    if 1 not in signs or not all(has_dimension(instance, term, 2) for term in terms):
        return None
    matches = [[s for s in _shapes(instance, term) if is_near(instance, term, area_of(instance, s))] for term in terms]
    for shapes in islice(product(*matches), _MOST_TRIED):
        signed = list(zip(signs, shapes, strict=True))
        added = Region(basic.UNION, tuple(shape for sign, shape in signed if sign > 0))
        region = Region(basic.WITHOUT, (added, *(shape for sign, shape in signed if sign < 0)))
        total = sum(sign * area_of(instance, shape) for sign, shape in signed)
        if math.isclose(area_of(instance, region), total, rel_tol=1e-6):
            return region
    return None


def arc_of(instance: Instance, wanted: Term) -> tuple[str, str, str] | None:
    """Its circle, and its ends in anticlockwise order."""
    if not has_dimension(instance, wanted, 1):
        return None
    names = names_in(wanted)
    for name, ring in rings_of(instance.description)[0].items():
        centre, radius = instance.circles[name]
        for start, end in permutations(sorted(ring & {*names}), 2) if name in names else ():
            sweep = math.radians(plane.angle(instance.points[end], centre, instance.points[start]))
            if is_near(instance, wanted, radius * sweep):
                return name, start, end
    return None


def _measured(instance: Instance, quantity: Quantity) -> Region | None:
    if quantity.attribute == basic.REGION:
        return dict(instance.description.regions)[quantity.points]
    return Region(basic.FACE, tuple(quantity.points.split())) if quantity.attribute == basic.AREA else None


def _shapes(instance: Instance, term: Term) -> Iterator[Region]:
    """Those whose area the term may be, since it names no more than they have."""
    if isinstance(term, Quantity):
        yield from filter(None, [_measured(instance, term)])
        return
    description, names = instance.description, set(names_in(term))
    facts = (given.statement for given in description.givens if isinstance(given.statement, Fact))
    polygons = dict.fromkeys(tuple(fact.points.split()) for fact in facts if fact.predicate in POLYGONS)
    faces = [Region(basic.FACE, vertices) for vertices in polygons]
    yield from (face for face in faces if names <= {*face.parts})
    corners = (q for q in quantities(term) if q.attribute in (basic.SIZE, basic.TURN))
    yield from (Region(basic.FACE, tuple(corner.points.split())) for corner in corners)
    for name, ring in rings_of(description)[0].items():
        if name in names:
            disc, ends = Region(basic.DISC, (name,)), sorted(ring & names or ring)
            yield disc
            yield from (Region(basic.SECTOR, (name, *pair)) for pair in islice(permutations(ends, 2), _MOST_TRIED))
            yield from (Region(kind, (disc, face)) for face in faces for kind in (basic.OVERLAP, basic.WITHOUT))


def area_of(instance: Instance, region: Region) -> float:
    return Outline(region, instance.points, instance.circles).area()


def is_near(instance: Instance, term: Term, value: float) -> bool:
    return math.isclose(instance.measure(term), value, rel_tol=_NEAR)


def has_dimension(instance: Instance, term: Term, power: int) -> bool:
    """A circle of radius 2 has as much area as circumference, until it is doubled."""
    doubled = replace(
        instance,
        points={name: 2 * place for name, place in instance.points.items()},
        values={q: 2 * value if q.attribute == basic.RADIUS else value for q, value in instance.values.items()},
    )
    return math.isclose(doubled.measure(term), 2**power * instance.measure(term), rel_tol=1e-6)
