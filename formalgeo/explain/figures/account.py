"""What a proof by the closure adds to a figure, and what its lines are about."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Protocol

from ...coordinates import plane
from ...coordinates.plane import Circle
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import Namer
from ..prose import Line
from .clauses import circle_of, circles_named, paths_of, segments_named
from .parts import ANGLE, ARC, POINT, Part, lesser_angle, polygon, ring, segment
from .scene import Drawn, Scene
from .shapes import AUXILIARY, FAINT, GIVEN, INK

_VAST = 1.5  # a circle whose radius is so many times the spread of the points is drawn only near them


class _Figure(Protocol):
    @property
    def points(self) -> Mapping[str, complex]: ...


class Account(Protocol):
    @property
    def auxiliary(self) -> Sequence[Clause]: ...
    @property
    def about(self) -> Mapping[int, Sequence[Relation]]: ...
    @property
    def lines(self) -> Sequence[Line]: ...
    @property
    def name(self) -> Namer: ...
    @property
    def figure(self) -> _Figure: ...


def draw_circle(scene: Scene, circle: Circle, colour: str = INK) -> None:
    places = list(scene.points.values())
    spread, middle = plane.span(places), sum(places) / len(places)
    if circle.radius < _VAST * spread:
        return scene.draw_circle(circle, colour)
    way, turn = circle.radius * plane.unit(middle - circle.centre), plane.unit(1 + 0.7j * spread / circle.radius)
    arc = Part(ARC, (circle.centre, circle.centre + way / turn, circle.centre + way * turn))
    if not any(scene.is_same(arc, stroke.part) for stroke in scene.strokes):
        scene.strokes.append(Drawn(arc, colour, colour != INK))
    return None


def draw_clauses(scene: Scene, clauses: Sequence[Clause], at: Mapping[str, complex], colour: str = INK) -> None:
    for circle in circles_named(clauses, at):
        draw_circle(scene, circle, colour)
    pairs = [(at[a], at[b]) for a, b in segments_named(clauses)]
    for a, b in sorted(pairs, key=lambda ends: -abs(ends[0] - ends[1])):
        scene.draw(a, b, colour)
    for predicate, points, _ in (fact for clause in clauses for fact in facts_of(clause)):
        places = [at[point] for point in points]
        sides = list(zip(places[::2], places[1::2], strict=False))
        if predicate == "perp":
            mark_perpendicular(scene, places[:2], places[-2:], GIVEN if colour == INK else AUXILIARY)
        elif predicate == "para" and colour == INK and all(scene.is_drawn(a, b) for a, b in sides):
            scene.join(scene.parallel, [segment(a, b) for a, b in sides], scene.in_line)
        elif predicate == "midp" and colour == INK and scene.is_drawn(*places[1:3]):
            scene.join(scene.equal, [segment(places[0], end) for end in places[1:]], scene.is_same)


def mark_perpendicular(scene: Scene, first: Sequence[complex], second: Sequence[complex], colour: str) -> None:
    """Where they meet. One that stops short of the other is carried on to it."""
    if min(abs(first[0] - first[1]), abs(second[0] - second[1])) <= scene.slack:
        return
    if (vertex := plane.meet(first[0], first[1], second[0], second[1])) is None:
        return
    arms = [sorted(arm, key=lambda end: abs(end - vertex)) for arm in (first, second)]
    short = [arm for arm in arms if not scene.is_drawn(vertex, arm[1])]
    if len(short) < 2:
        for near, far in short:
            scene.draw(vertex, far if plane.is_between(vertex, near, far) else near, FAINT)
        scene.mark_right(Part(ANGLE, (arms[0][1], vertex, arms[1][1])), colour)


def parts_of_relation(relation: Relation, at: Mapping[str, complex]) -> Iterator[Part]:
    points = relation.points
    for path in paths_of(relation):
        places = [at[point] for point in path]
        is_closed = len(path) > 3 and path[0] == path[-1]
        yield from [polygon(places[:-1])] if is_closed else (segment(a, b) for a, b in pairwise(places) if a != b)
    if circle := circle_of(relation, at):
        yield ring(circle)
    if relation.predicate in ("points", "cyclic", "coll", "midp", "circle"):
        yield from (Part(POINT, (at[point],)) for point in points)
    for first, second in ((points[:2], points[2:4]), (points[4:6], points[6:])) * (relation.predicate == "eqangle"):
        if len(shared := set(first) & set(second)) == 1 and len({at[p] for p in (*first, *second)}) == 3:
            a, vertex, c = (at[point] for (point,) in (set(first) - shared, shared, set(second) - shared))
            yield lesser_angle(a, vertex, c)


def parts_of_line(account: Account, at: Mapping[str, complex], number: int) -> Iterator[Part]:
    """Of what it states. What it goes through on the way is in its words."""
    for relation in account.about.get(number, ())[:1]:
        yield from parts_of_relation(relation, at)
