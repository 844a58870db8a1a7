"""What a figure shows, before it has a size or any label has a place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from ...coordinates.plane import Circle, is_between, span
from .parts import ANGLE, ARC, HEIGHT, SEGMENT, Part, lesser_angle, ring, share_along, uncovered
from .shapes import AUXILIARY, FAINT, INK

_SLACK = 1e-3  # of the figure's size: places that are nearer than this are one
_ASKEW = 8  # degrees


class Drawn(NamedTuple):
    part: Part  # a segment or an arc
    colour: str = INK
    dashed: bool = False


class Value(NamedTuple):
    part: Part
    words: str
    is_asked: bool = False


class Lit(NamedTuple):
    part: Part
    is_faint: bool = False


_Holder = TypeVar("_Holder", Drawn, Value, Lit)


@dataclass
class Scene:
    title: str
    points: dict[str, complex]  # by the names that a reader sees
    circles: dict[str, Circle] = field(default_factory=dict)
    unseen: set[str] = field(default_factory=set)  # points that are not drawn
    added: set[str] = field(default_factory=set)  # points that the proof adds
    captions: dict[str, str] = field(default_factory=dict)  # what follows a point's name
    strokes: list[Drawn] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    right_angles: list[Drawn] = field(default_factory=list)
    equal: list[list[Part]] = field(default_factory=list)  # classes of segments, angles or arcs
    parallel: list[list[Part]] = field(default_factory=list)
    bases: list[Part] = field(default_factory=list)  # segments that it would stand well on
    asked: list[Part] = field(default_factory=list)  # they stand out, and a region is shaded
    arrows: list[Part] = field(default_factory=list)  # from a place, towards north
    has_axes: bool = False
    notes: list[str] = field(default_factory=list)  # givens that no part can carry
    to_scale: bool = True
    lights: dict[int, list[Lit]] = field(default_factory=dict)

    @cached_property
    def slack(self) -> float:
        return _SLACK * max([span(self.points.values()), *(radius for _, radius in self.circles.values())])

    @property
    def seen(self) -> dict[str, complex]:
        return {name: place for name, place in self.points.items() if name not in self.unseen}

    @property
    def segments(self) -> list[Part]:
        return [stroke.part for stroke in self.strokes if stroke.part.kind == SEGMENT]

    def outline(self) -> list[complex]:
        """Places that bound it."""
        traces = (place for stroke in self.strokes for place in stroke.part.trace())
        return [*self.seen.values(), *traces, *[0j] * self.has_axes]

    def is_same(self, one: Part, other: Part) -> bool:
        if one.kind != other.kind or len(one.places) != len(other.places):
            return False
        if one.kind in (ANGLE, ARC):
            first, second = one.arc, other.arc
            is_whole = first.sweep == second.sweep == 360
            turned = 0 if is_whole else abs(first.way(0) - second.way(0)) + abs(first.way(1) - second.way(1))
            return abs(first.centre - second.centre) + abs(first.radius - second.radius) <= self.slack and turned < 2e-3
        if one.kind == HEIGHT and abs(one.places[0] - other.places[0]) > self.slack:
            return False
        return all(any(abs(a - b) <= self.slack for b in other.places) for a in one.places)

    def is_drawn(self, a: complex, b: complex) -> bool:
        return abs(a - b) > self.slack and not uncovered(a, b, self.segments, self.slack)

    def within(self, a: complex, b: complex, own: bool = False) -> list[float]:
        """How far along it each point lies that is strictly inside the segment. `own` leaves out the added points."""
        margin = self.slack / abs(b - a)
        places = (place for name, place in self.seen.items() if not (own and name in self.added))
        shares = (share_along(place, a, b, self.slack) for place in places)
        return sorted(share for share in shares if share is not None and margin < share < 1 - margin)

    def draw(self, a: complex, b: complex, colour: str = INK) -> None:
        """As much of the segment as is not drawn yet. What the proof adds is dashed."""
        self.strokes += [Drawn(gap, colour, colour != INK) for gap in uncovered(a, b, self.segments, self.slack)]

    def draw_circle(self, circle: Circle, colour: str = INK) -> None:
        arcs = (stroke.part.arc for stroke in self.strokes if stroke.part.kind == ARC)
        if not any(abs(arc.centre - circle.centre) + abs(arc.radius - circle.radius) <= self.slack for arc in arcs):
            self.strokes.append(Drawn(ring(circle), colour, colour != INK))

    def draw_height(self, height: Part, colour: str = AUXILIARY) -> None:
        """With its right angle, and with the base carried on to its foot."""
        (apex, *base), foot = height.places, height.foot
        near, far = sorted(base, key=lambda end: abs(end - foot))
        self.draw(apex, foot, colour)
        if not is_between(foot, near, far):
            self.draw(near, foot, FAINT)
        self.mark_right(Part(ANGLE, (apex, foot, far)), colour)

    def mark_right(self, corner: Part, colour: str) -> None:
        """One mark serves for the four angles between two lines."""
        a, vertex, c = corner.places
        if min(abs(a - vertex), abs(c - vertex)) <= self.slack:
            return
        if abs(corner.arc.sweep % 180 - 90) > _ASKEW:  # in a figure that is not to scale
            return self.mark_value(Value(lesser_angle(a, vertex, c, corner.name), "90°"))
        for other in (drawn.part.places for drawn in self.right_angles):
            turn = (other[0] - other[1]) / (a - vertex)
            if abs(other[1] - vertex) <= self.slack and abs((turn * turn).imag) < 0.01 * abs(turn) ** 2:
                return
        self.right_angles.append(Drawn(corner, colour))

    def mark_value(self, value: Value) -> None:
        if not any(self.is_same(value.part, other.part) for other in self.values):
            self.values.append(value)
            if value.part.kind == HEIGHT:
                self.draw_height(value.part, FAINT)
                self.bases.append(Part(SEGMENT, value.part.places[1:]))

    def join(self, classes: list[list[Part]], parts: Iterable[Part], is_same: Callable[[Part, Part], bool]) -> None:
        """Make one class of these parts and of every class that has one of them."""
        parts = list(parts)
        touching = [group for group in classes if any(is_same(a, b) for a in group for b in parts)]
        joined: list[Part] = []
        for part in (*(part for group in touching for part in group), *parts):
            joined += [part] * (not any(is_same(part, other) for other in joined))
        classes[:] = [group for group in classes if group not in touching] + [joined] * (len(joined) > 1)

    def in_line(self, one: Part, other: Part) -> bool:
        a, b = one.places
        return all(share_along(end, a, b, self.slack) is not None for end in other.places)

    def moved(self, factor: complex, is_mirrored: bool = False) -> "Scene":
        """Mirrored in the x-axis if asked, and then turned and scaled about the origin."""
        return self.mapped(lambda at: (at.conjugate() if is_mirrored else at) * factor, abs(factor), is_mirrored)

    def mapped(self, move: Callable[[complex], complex], scale: float = 1, is_mirrored: bool = False) -> "Scene":
        def each(parts: Iterable[Part]) -> list[Part]:
            return [part.moved(move, is_mirrored) for part in parts]

        def holders(items: list[_Holder]) -> list[_Holder]:
            return [item._replace(part=item.part.moved(move, is_mirrored)) for item in items]

        return replace(
            self,
            points={name: move(place) for name, place in self.points.items()},
            circles={name: Circle(move(c), r * scale) for name, (c, r) in self.circles.items()},
            strokes=holders(self.strokes),
            values=holders(self.values),
            right_angles=holders(self.right_angles),
            equal=list(map(each, self.equal)),
            parallel=list(map(each, self.parallel)),
            bases=each(self.bases),
            asked=each(self.asked),
            arrows=each(self.arrows),
            lights={number: holders(lit) for number, lit in self.lights.items()},
        )
