"""A point that the reader made up may fall on another, and the rules take no two points in one place."""

from dataclasses import replace
from itertools import permutations

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, measure, names_in
from ...language.terms import VARIABLE, Fact, Item, Quantity, rewrite
from .incidences import rings_of, sides_touching

APART = 1e-5  # points, or directions in radians, that are nearer than this may be one


def without_doubles(instance: Instance) -> Instance:
    """It becomes the other point where the givens make them one. Otherwise what is said of it is left out."""
    description, at = instance.description, instance.points
    near = APART * plane.span(at.values()) if at else 0
    for double, point in permutations(reversed(description.points), 2):
        if double in description.hidden and abs(at[double] - at[point]) <= near and not description.regions:
            are_one = _roles(description, double) & _roles(description, point)
            fewer = _merged(description, double, point) if are_one else _without(description, double)
            if fewer:
                return without_doubles(replace(instance, description=fewer, points={p: at[p] for p in fewer.points}))
    return instance


def _roles(description: Description, point: str) -> set[tuple[str, frozenset[str]]]:
    """Each is something that only one point near this one can be."""
    facts = [(s.predicate, s.points.split()) for s, *_ in description.givens if isinstance(s, Fact)]
    kinds = (basic.MIDPOINT, defined.INCENTRE, defined.CIRCUMCENTRE, defined.ORTHOCENTRE)
    roles = {(kind, frozenset(names[1:])) for kind, names in facts if kind in kinds and names[0] == point}
    regular = {frozenset(names) for kind, names in facts if kind in (defined.REGULAR, defined.SQUARE)}
    centred = {polygon for _, polygon in roles if len(polygon) > 2}
    for circle in (name for name, centre in description.circles if centre == point):
        sides = sides_touching(description, circle)
        for polygon in regular:
            if polygon <= rings_of(description)[0][circle] or sum(side <= polygon for side in sides) == len(polygon):
                centred.add(polygon)
    return roles | {(defined.REGULAR, polygon) for polygon in centred & regular}


def _merged(description: Description, old: str, new: str) -> Description:
    def names(points: list[str]) -> list[str]:
        return [new if name == old else name for name in points]

    def quantity(found: Quantity) -> Quantity:
        is_of_points = found.attribute not in (VARIABLE, basic.RADIUS)
        return measure(found.attribute, *names(found.points.split())) if is_of_points else found

    def renamed(item: Item) -> Item:
        if isinstance(item, Fact):
            return item._replace(points=" ".join(names(item.points.split())))
        return rewrite(item, quantity)

    givens = (given._replace(statement=renamed(given.statement)) for given in description.givens)
    segments = (names(list(ends)) for ends in description.segments)
    return replace(
        description,
        points=tuple(point for point in description.points if point != old),
        circles=tuple((name, new if centre == old else centre) for name, centre in description.circles),
        givens=tuple({given.statement: given for given in givens}.values()),
        wanted=None if description.wanted is None else renamed(description.wanted),
        claims=tuple(map(renamed, description.claims)),
        formulas=tuple(f._replace(term=renamed(f.term), spelt=renamed(f.spelt)) for f in description.formulas),
        segments=tuple((a, b) for a, b in segments if a != b),
    )


def _without(description: Description, point: str) -> Description | None:
    asked = [*description.claims, *([] if description.wanted is None else [description.wanted])]
    asked += [formula.term for formula in description.formulas]
    if point in dict(description.circles).values() or any(point in names_in(item) for item in asked):
        return None
    return replace(
        description,
        points=tuple(name for name in description.points if name != point),
        givens=tuple(given for given in description.givens if point not in names_in(given.statement)),
        segments=tuple(ends for ends in description.segments if point not in ends),
    )
