"""One figure that meets the givens, and what a solution's names measure in it."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ...coordinates.instance import Instance
from ...language import description as words
from ...language.description import Description, corners_of, measure, sides_of
from ...language.terms import PI, VARIABLE, Fact, Operation, Quantity, Term, operation
from ...readers.words.solutions import syntax
from ...readers.words.solutions.syntax import Name
from .pools import Pools, polygons_of

_FULL, _STRAIGHT = Fraction(360), Fraction(180)


class Senses(NamedTuple):
    likely: list[Term]  # the likeliest first
    possible: list[Term] = []  # beside those  # noqa: RUF012


class Figure:
    def __init__(self, instance: Instance, scale: float = 1.0, sized: bool = False) -> None:
        """`scale` is how many of its units of length make one of the problem's.

        It is `sized` if it had no size, and a solution has chosen one.
        """
        self.instance, self.scale = instance, scale
        self.sized = sized

    @property
    def is_the_problem_s(self) -> bool:
        return self.scale == 1 and not self.sized

    def like(self, instance: Instance) -> "Figure":
        """Another with the same unit and size."""
        return Figure(instance, self.scale, self.sized)

    @cached_property
    def pools(self) -> Pools:
        return Pools(self.instance)

    def scaled(self, scale: float, sized: bool = False) -> "Figure":
        instance = self.instance
        values = {q: value * (scale if q.attribute == words.RADIUS else 1) for q, value in instance.values.items()}
        points = {name: place * scale for name, place in instance.points.items()}
        return Figure(Instance(instance.description, points, values), self.scale * (1 if sized else scale), sized)

    def senses(self, name: Name, triangles: Collection[tuple[str, ...]] = ()) -> Senses | None:
        """None if the figure lacks it. `triangles` are those that the solution speaks of."""
        at, points = self.instance.points, name.points
        if name.kind == syntax.LETTER:
            return Senses([variable]) if (variable := Quantity(VARIABLE, name.text)) in self.instance.values else None
        if name.kind == syntax.LABEL or not all(p in at for p in points) or len(set(points)) < len(points):
            return None
        if name.kind == syntax.SEGMENT:
            return Senses([measure(words.DISTANCE, *points)])
        if name.kind in (syntax.ANGLE, syntax.DIRECTED):
            return self._corner(points[0], triangles) if len(points) == 1 else Senses(_either_way(*points))
        if name.kind == syntax.ARC:
            return self._arc(points)
        areas: list[Term] = [measure(words.AREA, *points)]
        perimeters = [operation("Add", *(measure(words.DISTANCE, *side) for side in sides_of(points)))]
        if name.kind == syntax.PERIMETER:
            return Senses(perimeters + self._sectors(points, rim=True))
        if name.kind == syntax.SHAPE:
            return Senses(
                (_either_way(*points) if len(points) == 3 else []) + areas + perimeters + self._sectors(points)
            )
        return Senses(areas + self._sectors(points) * (name.kind == syntax.AREA))

    def _corner(self, vertex: str, triangles: Collection[tuple[str, ...]]) -> Senses:
        at = self.instance.points
        shapes = [*polygons_of(self.instance.description), *(t for t in triangles if all(p in at for p in t))]
        own = [measure(words.SIZE, *corner) for shape in shapes for corner in corners_of(shape) if corner[1] == vertex]
        others = [measure(words.SIZE, a, vertex, b) for a, b in combinations([p for p in at if p != vertex][:12], 2)]
        likely: list[Term] = [*(own or others)]
        return Senses(
            likely, [*others, *(Operation("Sub", (turn, size)) for size in likely for turn in (_FULL, _STRAIGHT))]
        )

    def _circles_through(self, points: tuple[str, ...]) -> list[tuple[str, str]]:
        at, circles = self.instance.points, self.instance.circles
        return [
            (name, centre)
            for name, centre in self.instance.description.circles
            if all(math.isclose(abs(at[p] - at[centre]), circles[name].radius, rel_tol=1e-6) for p in points)
        ]

    def _arc(self, points: tuple[str, ...]) -> Senses | None:
        found: list[Term] = []
        for circle, centre in self._circles_through(points):
            turns = _either_way(points[0], centre, points[-1])
            found += [*turns, *(_along(circle, turn) for turn in turns)]
        return Senses(found) if found else None

    def _sectors(self, points: tuple[str, ...], rim: bool = False) -> list[Term]:
        """OAB may be a sector."""
        found: list[Term] = []
        for circle, centre in self.instance.description.circles:
            ends = tuple(point for point in points if point != centre)
            if len(ends) < len(points) and (circle, centre) in self._circles_through(ends):
                radius, arcs = measure(words.RADIUS, circle), _either_way(ends[0], centre, ends[-1])
                for arc in (_along(circle, turn) for turn in arcs):
                    found.append(
                        operation("Add", arc, radius, radius) if rim else operation("Mul", arc, radius, Fraction(1, 2))
                    )
        return found


def _either_way(a: str, vertex: str, b: str) -> list[Term]:
    size = measure(words.SIZE, a, vertex, b)
    return [size, Operation("Sub", (_FULL, size))]


def _along(circle: str, turn: Term) -> Term:
    return operation("Div", operation("Mul", PI, measure(words.RADIUS, circle), turn), _STRAIGHT)


def with_names(instance: Instance, names: Mapping[str, str], description: Description | None = None) -> Instance:
    """`description` is the instance's own with those names, if that is at hand."""
    points = {names.get(name, name): place for name, place in instance.points.items()}
    values = {_renamed(quantity, names): value for quantity, value in instance.values.items()}
    return Instance(description or described_with(instance.description, names), points, values)


def described_with(description: Description, names: Mapping[str, str]) -> Description:
    kept = ("points", "circles", "wanted", "claims", "regions", "segments")
    givens = tuple(given._replace(statement=_renamed(given.statement, names)) for given in description.givens)
    changes = {key: _renamed(getattr(description, key), names) for key in kept}
    return replace(description, givens=givens, hidden=frozenset(names.get(n, n) for n in description.hidden), **changes)


def _renamed(item: Any, names: Mapping[str, str]) -> Any:
    if isinstance(item, str):
        return names.get(item, item)
    if isinstance(item, Quantity):
        return measure(item.attribute, *(names.get(name, name) for name in item.points.split()))
    if isinstance(item, Fact):
        return item._replace(points=" ".join(names.get(name, name) for name in item.points.split()))
    if isinstance(item, tuple):
        parts = [_renamed(part, names) for part in item]
        return tuple(parts) if type(item) is tuple else type(item)(*parts)
    return item
