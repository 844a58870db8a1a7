"""A figure under construction, to which one clause at a time is added."""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from ...coordinates.plane import Circle
from ...coordinates.relations import holds
from ...language.olympiad.script import Clause, Use
from ...language.olympiad.table import facts_of
from .curves import Curve, Hyperbola, coincide, meeting, nearest, somewhere
from .recipes import Check, Move, Recipe, Slots, recipe

SAME = 1e-8  # of the span: points that are closer are twins
_ROUNDING = 1e-13  # of the span: twins that are closer get the very same position
_LEAST_MARGIN = 1e-7
_OFF_PIN = 0.05  # of the span
_SCAN_WORK = 40


class Stuck(Exception):
    """A clause cannot be added to this figure."""

    def __init__(self, cause: str, *, ugly: bool = False, wish: str = "") -> None:
        self.cause = cause
        self.ugly = ugly  # it could be, but the figure would be ill-conditioned
        self.wish = wish  # it could be, if this wish were waived


class Mark(NamedTuple):
    points: int
    least: float
    span: float


class Sheet:
    def __init__(self, rng: Random, frame: Circle, hints: Mapping[str, complex]) -> None:
        self.rng, self.frame = rng, frame
        self.hints = hints  # pins, or a figure to stay near
        self.exempt: Collection[str] = hints  # points that may be crowded, or the wrong way round
        self.jiggle = 0.0  # how far free points stray from their hints
        self.points: dict[str, complex] = {}
        self.least, self.span = math.inf, 0.0  # of the distances between points that are not twins
        self.room = 0.0  # the least distance that is accepted, over the span
        self.tame = True  # whether free points stay where a textbook would put them
        self.chose = False  # whether the last clause could have come out otherwise
        self.waived: set[str] = set()  # wishes, each named after a point or a clause
        self.granted: set[str] = set()  # wishes that some figure met
        self.work = 0  # so far, counted in ordinary points
        self._has_twin = False

    def mark(self) -> Mark:
        return Mark(len(self.points), self.least, self.span)

    def back_to(self, mark: Mark) -> None:
        count, self.least, self.span = mark
        for _ in range(len(self.points) - count):
            self.points.popitem()

    def add(self, clause: Clause) -> None:
        """After Stuck, some of the clause's points may be left on the sheet."""
        self.chose = self._has_twin = False
        self.work += len(clause.new)
        try:
            self._construct(clause)
        except (ZeroDivisionError, OverflowError):
            raise Stuck("its points are too close together or too far apart") from None
        if self._has_twin and not all(holds(fact, self.points) for fact in facts_of(clause)):
            raise Stuck("a new point falls on a point that it is built from")
        if len(clause.new) > 1:
            for name in clause.new:
                self.points[name] = self.points.pop(name)

    def _construct(self, clause: Clause) -> None:
        use = clause.uses[0]
        plan, slots = self._begin(use)
        second = clause.uses[1] if len(clause.uses) > 1 else None
        for move in plan.moves:
            if move.slot >= len(use.points):
                slots[move.slot] = _scaffold(move, slots)
                continue
            name, found = use.points[move.slot], [shape(*arguments(slots)) for shape, arguments in move.calls]
            if second and name in second.points and all(p == name or p in self.points for p in second.points):
                slots[move.slot] = self._on_locus(second, name, found, move)
            elif move.how == "at":
                slots[move.slot] = self._put(name, found[0])
            elif move.how == "among":
                slots[move.slot] = self._one_of(name, found[0])
            else:
                slots[move.slot] = self._on(name, found, move)
        self._finish(use, plan, slots)

    def _begin(self, use: Use) -> tuple[Recipe, Slots]:
        plan = recipe(use.name)
        slots = [*map(self.points.get, use.points), *map(float, use.numbers), *plan.rest]
        for check in plan.needs:
            self._require(check, use, slots)
        return plan, slots

    def _finish(self, use: Use, plan: Recipe, slots: Slots) -> None:
        for check in plan.keeps:
            self._require(check, use, slots, 3)
        if plan.prefers and not all(name in self.exempt for name in use.points):
            wish = str(use)
            if all(check.margin(*check.arguments(slots)) > self.room for check in plan.prefers):
                self.granted.add(wish)
            elif wish not in self.waived:
                raise Stuck("it cannot be drawn the usual way round", wish=wish)

    def _require(self, check: Check, use: Use, slots: Slots, rooms: float = 1) -> None:
        margin = check.margin(*check.arguments(slots))
        if margin < _LEAST_MARGIN:
            raise Stuck(check.otherwise.format(*check.arguments([*use.points, *slots[len(use.points) :]])))
        if margin < rooms * self.room and not all(name in self.exempt for name in use.points):
            raise Stuck("the figure is too nearly degenerate to draw", ugly=True)

    def _on_locus(self, use: Use, name: str, curves: list[Curve], move: Move) -> complex:
        plan, slots = self._begin(use)
        *scaffolding, last = plan.moves
        for step in scaffolding:
            slots[step.slot] = _scaffold(step, slots)
        shape, arguments = last.calls[0]
        slots[last.slot] = place = self._on(name, [*curves, shape(*arguments(slots))], move)
        self._finish(use, plan, slots)
        return place

    def _on(self, name: str, curves: Sequence[Curve], move: Move) -> complex:
        if len(curves) == 2:
            self.work += _SCAN_WORK * (Hyperbola in map(type, curves))
            if not (places := meeting(*curves)) and coincide(*curves):
                raise Stuck(f"both constructions put {name} on the same line or circle; give just one of them")
            return self._one_of(name, places)
        if (hint := self.hints.get(name)) is None:
            self.chose = True
            if curves and not (self.tame and move.bearing):
                return self._put(name, somewhere(curves[0], self.rng, self.tame))
            return self._put(name, nearest(curves[0], self._anywhere(move)) if curves else self._anywhere(move))
        if self.jiggle:
            hint += self.jiggle * complex(self.rng.gauss(0, 1), self.rng.gauss(0, 1))
        place = nearest(curves[0], hint) if curves else hint
        if not self.jiggle and abs(place - hint) > _OFF_PIN * self.span:
            raise Stuck(f"{name} is pinned far from where the construction can put it")
        return self._put(name, place)

    def _anywhere(self, move: Move) -> complex:
        random = self.rng.random
        if self.tame and move.bearing:
            place = cmath.rect(0.85 + 0.3 * random(), math.radians(move.bearing + 24 * random() - 12))
        else:
            reach = 1.0 if self.tame or random() < 0.8 else 3.0
            place = cmath.rect(1.2 * reach * math.sqrt(random()), math.tau * random())
        return self.frame.centre + self.frame.radius * place

    def _one_of(self, name: str, places: list[complex]) -> complex:
        if not places:
            raise Stuck(f"the lines or circles on which {name} must lie do not meet in a point")
        if len(places) > 1 and (hint := self.hints.get(name)) is not None:
            places = [min(places, key=lambda place: abs(place - hint))]
        elif len(places) > 1:
            close, taken = SAME * self.span, self.points.values()
            places = [place for place in places if min([abs(place - p) for p in taken]) > close] or places
        if len(places) == 1:
            return self._put(name, places[0])
        self.chose = True
        return self._put(name, places[int(self.rng.random() * len(places))])

    def _put(self, name: str, place: complex) -> complex:
        if self.points:
            distances = [abs(place - other) for other in self.points.values()]
            least, span = min(distances), max(self.span, *distances)
            if least <= SAME * self.span:
                twin = self._twin(name, distances.index(least))
                place = twin if least <= _ROUNDING * span else place
                least = math.inf
            else:
                self.granted.add(name)
            if name in self.exempt:
                least = math.inf
            if not (least := min(least, self.least)) >= self.room * span:
                raise Stuck("its points are too close together or too far apart", ugly=True)
            self.least, self.span = least, span
        self.points[name] = place
        return place

    def _twin(self, name: str, index: int) -> complex:
        self._has_twin, other = True, list(self.points)[index]
        if name not in self.waived and name not in self.exempt:
            raise Stuck(f"{name} falls on {other}", wish=name)
        return self.points[other]


def _scaffold(move: Move, slots: Slots) -> complex:
    shape, arguments = move.calls[0]
    return complex(shape(*arguments(slots)))
