"""How much of each circle a problem in words alone draws: all of it, or a semicircle, a quarter or a sector."""

import re
from collections.abc import Iterator
from itertools import permutations

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...language import description as basic
from ...language.description import Region, names_in
from ...language.terms import quantities
from ...meaning.bridge.incidences import rings_of
from .matching import arc_of, region_of
from .parts import ARC, Part, ring

_HALF = re.compile(r"semi-?\s?circ|half[- ](?:a |of a )?(?:circle|disc)", re.IGNORECASE)
_SLICE = re.compile(r"\b(?:sector|quadrant|quarter|swe(?:pt|eps?)|slice|wiper|pendulum|hand)", re.IGNORECASE)
_SLACK = 1e-6


def curves_of(instance: Instance) -> Iterator[Part]:
    description = instance.description
    rings, unnamed = rings_of(description)
    for name, circle in instance.circles.items():
        arcs = _arcs(instance, name, sorted(rings[name]))
        yield from (Part(ARC, (circle.centre, instance.points[a], instance.points[b])) for a, b in arcs)
        yield from [ring(circle)] * (not arcs)
    for points in unnamed:
        if through := plane.circle_through([instance.points[point] for point in sorted(points)]):
            yield ring(through)


def _arcs(instance: Instance, name: str, rim: list[str]) -> list[tuple[str, str]]:
    """The ends of each, counter-clockwise. There are none for a whole circle."""
    description, centre = instance.description, instance.circles[name].centre
    words = " ".join(given.words for given in description.givens if name in names_in(given.statement))

    def sweep(start: str, end: str) -> float:
        return plane.angle(instance.points[end], centre, instance.points[start])

    def holds_the_rim(start: str, end: str) -> bool:
        return all((sweep(start, point) + _SLACK) % 360 < sweep(start, end) + 2 * _SLACK for point in rim)

    own = [(kind, ends) for _, r in description.regions for kind, (n, *ends) in _shapes(r) if n == name]
    own = [(kind, ends) for kind, ends in own if kind != basic.FACE]
    # A cap that is no half disc is cut from a whole one.
    if own and all(kind == basic.SECTOR or (ends and abs(sweep(*ends) - 180) < _SLACK) for kind, ends in own):
        arcs = [(start, end) for _, (start, end) in own]
        if set(rim) <= {end for arc in arcs for end in arc} or (len(set(arcs)) == 1 and holds_the_rim(*arcs[0])):
            return list(dict.fromkeys(arcs))
    pairs = [pair for pair in permutations(rim, 2) if sweep(*pair) > _SLACK and holds_the_rim(*pair)]
    if _HALF.search(words):
        halves = [pair for pair in pairs if abs(sweep(*pair) - 180) < _SLACK]
        return sorted(halves, key=lambda pair: _side_taken(instance, name, pair))[-1:]
    if _SLICE.search(words):
        arms = {frozenset(q.points.split()[::2]) for g in description.givens for q in quantities(g.statement)}
        slices = [pair for pair in pairs if frozenset(pair) in arms or len(rim) == 2]
        return sorted(slices, key=lambda pair: (pair in _asked(instance, name), -sweep(*pair)))[-1:]
    return []


def _side_taken(instance: Instance, name: str, ends: tuple[str, str]) -> tuple[bool, int]:
    """A semicircle holds what is inside its circle. One that has nothing inside stands away from the rest."""
    (centre, radius), (a, b) = instance.circles[name], (instance.points[end] for end in ends)
    beyond = [p for p in instance.points.values() if plane.cross(b - a, p - a) < -_SLACK * radius**2]
    return ends in _asked(instance, name), sum(9 if abs(p - centre) < radius * (1 - _SLACK) else -1 for p in beyond)


def _asked(instance: Instance, name: str) -> list[tuple[str, ...]]:
    """The arcs of this circle that the goal measures, or that a directed angle at its centre gives."""
    description, centre = instance.description, dict(instance.description.circles)[name]
    turns = (q.points.split() for g in description.givens for q in quantities(g.statement) if q.attribute == basic.TURN)
    found: list[tuple[str, ...]] = [(a, b) for a, vertex, b in turns if vertex == centre]
    if description.wanted is not None:
        region, arc = region_of(instance, description.wanted), arc_of(instance, description.wanted)
        shapes = [names for _, names in _shapes(region)] if region else []
        found += [tuple(names[1:]) for names in (*shapes, arc or [""]) if names[0] == name]
    return found


def _shapes(region: Region) -> Iterator[tuple[str, list[str]]]:
    if names := [part for part in region.parts if isinstance(part, str)]:
        yield region.kind, names
    for part in region.parts:
        yield from _shapes(part) if isinstance(part, Region) else ()
