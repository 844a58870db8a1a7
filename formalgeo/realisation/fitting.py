"""Coordinates for a problem's figure and givens."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from ..coordinates.placement import Placement, Value
from ..figure.figure import Figure
from ..givens.setting import Setting
from ..language.terms import Comparison, Fact, Statement
from .clearances import Trios, convex_corners
from .descent import descend
from .looks import awkwardness, improved
from .model import Model
from .starts import Chance, Rough, embedded, scattered, sketched, turned_over, with_numbers

_STARTS = 24
_STARTS_FOR_EACH_OTHER = 4
_STARTS_FOR_DRAWING, _MOVES_FOR_DRAWING = 5, 9
_ROOMY, _SNUG = 0.2, 0.02  # clearances, in units of the figure's spread
_SLANT = 0.15
_SAME = 1e-4  # a fit near a double root has only half its digits


class Fit(NamedTuple):
    placement: Placement | None  # None when not even the figure can be placed, and there is no sketch
    to_scale: bool  # False when the givens did not fit, and only the figure is placed


def fit(setting: Setting, extra: tuple[Statement, ...] = (), rough: Rough | None = None) -> Fit:
    """A figure to draw, which meets as much as it can. `extra` counts as given, and can pick the case of a proof."""
    givens = (*setting.givens.values(), *extra)
    facts = tuple(given for given in givens if isinstance(given, Fact))
    centres = tuple(fact for fact in facts if fact.predicate == "IsCentreOfCircle")
    # A face that is written clockwise leaves no figure, though the lines and circles may be in good order.
    strokes = setting.figure.outline()._replace(faces=(), lone_angles=(), polygons=(), sides=frozenset())
    bare = Setting(Figure.of(strokes), setting.theory)
    lesser = [(base, kept) for kept in (facts, centres, ()) for base in (setting, bare)]
    for base, kept in dict.fromkeys([(setting, givens), *lesser]):
        fitter = Fitter(base, rough, kept)
        if placement := fitter.plainest():
            if kept != givens:
                placement = _with_more(base, placement, kept, facts)
            return Fit(placement, base is setting and kept == givens and fitter.complete)
    if rough and rough.at.keys() >= setting.figure.incidence.points.keys():
        return Fit(Placement(setting.figure, dict(rough.at), dict(rough.circles)), False)
    return Fit(None, False)


def _with_more(base: Setting, placement: Placement, kept: Sequence[Statement], facts: Sequence[Fact]) -> Placement:
    """Where the facts conflict, it takes in each one that it can. A centre named as its circle comes first."""
    for fact in sorted(facts, key=lambda fact: len(set(fact.points)) > 2):
        if fact not in kept and (found := Fitter(base, placement, (*kept, fact)).near_rough()):
            placement, kept = found, (*kept, fact)
    return placement


class Fitter:
    """Finds placements that meet a figure and those of its givens that can be measured. It is deterministic."""

    def __init__(self, setting: Setting, rough: Rough | None = None, givens: Sequence[Statement] | None = None) -> None:
        givens = list(setting.givens.values() if givens is None else givens)
        self.model, self._rough, self._goal = Model(setting.figure, givens), rough, setting.goal
        self.complete = len(self.model.givens) == len(givens)
        self._crowding = min(1.0, 8 / (len(self.model.points) or 1))

    def figures(self, most: int) -> Iterator[Placement]:
        """Different placements, other configurations before mere variations. None if the first is not found."""
        if most < 1 or self._first is None:
            return
        yield self._first
        if most < 2:
            return
        seen = [self._measures(self._first)]
        moved = self.nudged(self._first)
        fixed = _agree(seen[0], self._measures(moved or self._first))
        variations, left = [], most - 1
        for placement in self._others(self._first, _STARTS_FOR_EACH_OTHER * (most + 1)):
            measures = self._measures(placement)
            if not any(_agree(measures, earlier)[fixed].all() for earlier in seen):
                yield placement
                if not (left := left - 1):
                    return
            elif not any(_agree(measures, earlier).all() for earlier in seen):
                variations.append(placement)
            seen.append(measures)
        yield from variations[:left]

    def nudged(self, placement: Placement) -> Placement | None:
        """A placement nearby that also meets the givens. What they leave free has moved, as has chance symmetry."""
        chance, start = np.random.default_rng(1), self.model.parameters_of(placement)
        with np.errstate(all="ignore"):
            margin = min(_SNUG, self.model.clearance(start) / 2)
            for reach in (0.06, 0.03, 0.01, 0.003, 0.001):
                if moved := self._exact(self._shaken(start, chance, reach), chance, margin):
                    return moved
        return None

    def moved(self, placement: Placement) -> Placement | None:
        """One that meets the givens, from one that meets only some of them."""
        with np.errstate(all="ignore"):
            return self._from(self.model.parameters_of(placement), np.random.default_rng(4), False, untangle=False)

    def plainest(self) -> Placement | None:
        """The one to draw: as the sketch has it, or else the one that looks best."""
        if self._rough or self._first is None:
            return self._first
        chance = np.random.default_rng(3)
        with np.errstate(all="ignore"):
            others = [self._attempt(0, chance) for _ in range(_STARTS_FOR_DRAWING)]
            return self.redrawn(min(filter(None, [self._first, *others]), key=self._awkwardness))

    def redrawn(self, placement: Placement) -> Placement:
        """One nearby that looks better. Whatever the givens fix has the value that it had."""
        chance, measures = np.random.default_rng(4), self._measures(placement)
        fixed = _agree(measures, self._measures(self.nudged(placement) or placement))

        def moves(start: Placement, reach: float) -> Iterator[Placement]:
            parameters = self.model.parameters_of(start)
            shaken = (parameters + reach * chance.normal(size=self.model.size) for _ in range(3))
            found = filter(None, (self._exact(each, chance, 3 * _SNUG * self._crowding) for each in shaken))
            return (other for other in found if _agree(measures, self._measures(other))[fixed].all())

        with np.errstate(all="ignore"):
            return placement if fixed.all() else improved(placement, moves, self._awkwardness, _MOVES_FOR_DRAWING)

    def near_rough(self) -> Placement | None:
        """It looks no farther than the rough figure."""
        chance = np.random.default_rng(0)
        with np.errstate(all="ignore"):
            return self._attempt(0, chance) or self._attempt(1, chance)

    def _awkwardness(self, placement: Placement) -> float:
        """A corner that is not convex is the worst."""
        places = self.model.shape(self.model.parameters_of(placement)[:, None]).places
        is_convex = self._convex.clearances(places).min(initial=1.0) > 0
        lines = placement.figure.incidence.lines()
        return awkwardness(placement.at, lines, placement.circles.values()) + 20 * (not is_convex)

    @cached_property
    def _first(self) -> Placement | None:
        chance = np.random.default_rng(0)
        with np.errstate(all="ignore"):
            return next(filter(None, (self._attempt(number, chance) for number in range(_STARTS))), None)

    @cached_property
    def _convex(self) -> Trios:
        return Trios(self.model.points, convex_corners(self.model.figure))

    def _others(self, first: Placement, attempts: int) -> Iterator[Placement]:
        chance, model = np.random.default_rng(2), self.model
        with np.errstate(all="ignore"):
            starts = turned_over(model, model.parameters_of(first), chance)
        for number in range(attempts):
            with np.errstate(all="ignore"):
                if number % 2 == 0 and starts:
                    found = self._exact(self._shaken(starts.pop(0), chance, 0.01), chance, _SNUG * self._crowding)
                else:
                    start = scattered(model, chance) if number % 4 == 3 else embedded(model, chance, 0.05)
                    found = self._from(start, chance, daring=True, untangle=number % 4 == 3)
            if found:
                yield found

    def _attempt(self, number: int, chance: Chance) -> Placement | None:
        model, daring = self.model, number % 5 > 1
        if self._rough and (number < 2 or number % 4 == 0):
            start = self._shaken(sketched(model, self._rough, chance), chance, 0.02 * number)
            return self._from(start, chance, daring, untangle=False)
        start = scattered(model, chance) if number % 3 == 2 else embedded(model, chance, 0.7 if number < 2 else 0.2)
        return self._from(start, chance, daring, untangle=number % 4 != 3, liked=None if number % 2 else self._convex)

    def _from(
        self, start: Value, chance: Chance, daring: bool, untangle: bool, liked: Trios | None = None
    ) -> Placement | None:
        """First the figure alone, then the givens with room to spare, then the givens exactly."""
        model, margins = self.model, self._margins(_ROOMY * self._crowding, chance)
        if untangle:
            start = descend(model.gaps(margins, 2.0, False, liked, _SLANT), start, 0.1, 0.1, 15).parameters
        start = with_numbers(model, start, chance, daring)
        start = descend(model.gaps(margins, 0.7, True, liked, _SLANT), start, 0.03, 0.05, 25).parameters
        return self._exact(self._shaken(start, chance, 0.03), chance, _SNUG * self._crowding)

    def _exact(self, start: Value, chance: Chance, margin: float) -> Placement | None:
        """The margin narrows for as long as it may be what keeps the givens from being met."""
        model = self.model
        while True:
            start, misfit = descend(model.gaps(self._margins(margin, chance)), start)
            if misfit < 1e-8 and (placement := model.accepted(start)):
                return placement
            clearance = model.clearance(start)
            if margin <= 2 * model.thinnest or not -margin < clearance < 1.1 * margin or misfit > 10 * margin:
                return None
            margin = max(margin / 30, 2 * model.thinnest)
            start = self._shaken(start, chance, 0.01)

    def _margins(self, margin: float, chance: Chance) -> Value:
        """They differ, so that two clearances at their margins are not equal."""
        return margin * chance.uniform(0.7, 1.0, self.model.clearance_count)

    def _shaken(self, parameters: Value, chance: Chance, reach: float) -> Value:
        """Making room tends to symmetry, which this undoes. A point with little room moves little."""
        model, reaches = self.model, np.full(self.model.size, reach)
        clearances = abs(model.trios.clearances(model.shape(parameters[:, None]).places)[:, 0])
        for members in model.trios.members:
            np.fmin.at(reaches, members, 20 * reach * clearances + 1e-7)
        reaches[model.count : 2 * model.count] = reaches[: model.count]
        return parameters + reaches * chance.uniform(0.4, 1.4, model.size) * chance.choice((-1, 1), model.size)

    def _measures(self, placement: Placement) -> Value:
        """What tells two figures apart."""
        rays = placement.figure.orientation.rays
        found = [placement.length(a + b) for a, b in combinations(self.model.points, 2)]
        found += [placement.angle(a + vertex + b) for vertex in rays for a, b in pairwise(rays[vertex])]
        found += [*placement.variables.values(), *map(placement.radius, placement.circles)]
        if not isinstance(self._goal, Fact | Comparison):
            with suppress(KeyError, ArithmeticError), np.errstate(all="ignore"):
                found.append(placement.value(self._goal))
        return np.array(found)


def _agree(first: Value, second: Value) -> Value:
    return np.isclose(first, second, rtol=_SAME, atol=0.0)
