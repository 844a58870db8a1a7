"""Sorts sound figures into configurations."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...coordinates.instance import Instance
from ...coordinates.placement import Value
from ...language.description import BETWEEN, COLLINEAR, fact
from ...language.terms import Fact
from .fitter import Fitter, chosen
from .newton import Fit
from .patterns import Patterns, merged
from .polish import Polished, polish
from .trials import Trials

MOST = 12
_NEIGHBOURS = 4  # pairs
_BLURRED, _SHAKE = 1e-5, 1e-11


@dataclass
class Kind:
    """One configuration, while the search goes on."""

    figure: Polished
    instance: Instance
    value: float  # of what is wanted; for claims, 1 if they hold and 0 if they do not
    doubt: float
    swing: float  # how far the value may move when the figure moves by its own size
    pattern: bytes
    coincidences: frozenset[int]
    other: Instance | None = None  # a figure near it with another value
    hits: int = 1

    @property
    def fixed(self) -> bool:
        return self.other is None and (bool(self.value) or self.instance.description.wanted is not None)

    @property
    def error(self) -> float:
        return self.swing * min(self.figure.trial.blur[0], _BLURRED)

    def has_value(self, value: float, blur: float, slack: float = 2.0) -> bool:
        """`blur` is that of the figure in which the value was measured."""
        return abs(value - self.value) <= slack * self.doubt + self.error + self.swing * min(blur, _BLURRED)

    def is_like(self, other: "Kind") -> bool:
        return abs(other.value - self.value) <= self.doubt + other.doubt + self.error + other.error


class Tally:
    def __init__(self, fitter: Fitter, by_pattern: bool) -> None:
        self.fitter, self.system = fitter, fitter.system
        self.patterns = Patterns(self.system.description) if by_pattern else None
        self.kinds: list[Kind] = []
        self.more = False  # whether there are more kinds than are kept
        self.sound = 0

    def add(self, found: Fit, by_value: bool = False) -> None:
        """The figures must be sound. `by_value` passes over those whose only novelty is their pattern."""
        trials = found.trials
        self.sound += len(trials)
        together, patterns = self.fitter.coincidences(trials), self.patterns_of(trials)
        crowding, moving = self.fitter.crowding(found), None
        for row in sorted(range(len(trials)), key=lambda row: (len(together[row]), crowding[row])):
            if any(kind.coincidences < together[row] for kind in self.kinds):
                continue
            value, blur = self._value(trials, row), trials.blur[row]
            alike = [kind for kind in self.kinds if kind.has_value(value, blur)]
            if _count(alike, patterns[row], together[row]) or (by_value and alike):
                continue
            if loose := self._loose(together[row]):
                # Where the goal is free, every figure has a value of its own, and they are all one kind.
                moving = self._moving(found) if moving is None else moving
                if moving[row]:
                    loose.hits += 1
                    continue
            if len(self.kinds) < (2 * MOST if self.patterns and not alike else MOST):  # a new value matters more
                self.examine(trials[[row]], by_value)
            else:
                self.more = True

    def patterns_of(self, trials: Trials) -> list[bytes]:
        return self.patterns.of(trials.points, self.system.size(trials)) if self.patterns else [b""] * len(trials)

    def examine(self, trial: Trials, by_value: bool = False) -> None:
        """Keeps it, if it is sound when made exact, and of a new kind."""
        kind = self.kind_of(trial)
        if kind is None or any(known.coincidences < kind.coincidences for known in self.kinds):
            return
        alike = [known for known in self.kinds if known.is_like(kind)]
        if _count(alike, kind.pattern, kind.coincidences) or (by_value and alike):
            return
        kind, strays = self.explored(kind)
        self.kinds = [known for known in self.kinds if not kind.coincidences < known.coincidences]
        if not (kind.other and self._loose(kind.coincidences)):
            self.kinds.append(kind)
        for stray in strays:
            if len(self.kinds) < MOST:
                self.examine(stray.figure.trial)

    def kind_of(self, trial: Trials) -> Kind | None:
        """None if it proves to be degenerate when it is made exact, or the goal has no value in it."""
        figure = polish(self.system, trial)
        if figure is None:
            return None
        instance, wanted = self.system.instance(figure.trial), self.system.description.wanted
        value = self._value(figure.trial, 0)
        if not (math.isfinite(value) and instance.meets_givens()):
            return None
        if wanted is None and not value and (_is_a_sliver(instance) or _has_a_sliding_point(instance)):
            return None
        doubt, swing = (0.0, 0.0) if wanted is None else (instance.doubt(wanted), self._swing(figure.trial, value))
        (pattern,), (together,) = self.patterns_of(figure.trial), self.fitter.coincidences(figure.trial)
        return Kind(figure, instance, value, doubt, swing, pattern, together)

    def explored(self, kind: Kind) -> tuple[Kind, list[Kind]]:
        """The same configuration in a generic figure, with `other` set; and any others that a move strayed into."""
        if not self._is_flexible(kind.figure) or not kind.fixed:
            return kind, []
        near = self.fitter.neighbours(kind.figure, _NEIGHBOURS)
        together = self.fitter.coincidences(near.trials)
        near = chosen(near, np.array([pairs <= kind.coincidences for pairs in together], dtype=bool))
        trials, patterns = near.trials, self.patterns_of(near.trials)
        alike = [kind.has_value(self._value(trials, row), trials.blur[row]) for row in range(len(trials))]
        other, strays = None, []
        for row in range(len(trials)):
            found = None if alike[row] else self.kind_of(trials[[row]])
            if found and not kind.is_like(found):
                if not found.fixed:
                    return found, []
                if not self._stays(found):
                    other = found
                    break
                strays.append(found)
        # A fit may have stopped on a margin, where two distances are equal for no reason. Its neighbours are generic.
        for row in np.argsort(self.fitter.crowding(near)):
            found = self.kind_of(trials[[row]]) if patterns[row] == kind.pattern and (other or alike[row]) else None
            if found and not (other and other.is_like(found)):
                kind = found
                break
        kind.other = other.instance if other else None
        return kind, strays

    def _value(self, trials: Trials, row: int) -> float:
        instance, description = self.system.instance(trials, row), self.system.description
        if description.wanted is None:
            return float(all(map(instance.holds, description.claims)))
        return instance.measure(description.wanted)

    def _swing(self, trial: Trials, value: float) -> float:
        shaken, chance = trial.repeated(3), self.fitter.chance
        shaken.points += _SHAKE * self.system.size(trial) * np.exp(7j * chance.random(shaken.points.shape))
        shaken.numbers += (
            _SHAKE * (abs(trial.numbers) + self.system.scales.least) * chance.normal(size=shaken.numbers.shape)
        )
        return 4 * float(np.nanmax([0, *(abs(self._value(shaken, row) - value) for row in range(3))])) / _SHAKE

    def _loose(self, together: frozenset[int]) -> Kind | None:
        return next((kind for kind in self.kinds if kind.other and kind.coincidences <= together), None)

    def _moving(self, found: Fit) -> Value:
        """Which of the figures change their value when they are jolted."""
        again = self.fitter.jolted(found)
        before, after = (np.array([self._value(t, row) for row in range(len(t))]) for t in (found.trials, again.trials))
        return ~self.fitter.sound(again) | ~np.isclose(before, after, rtol=1e-7, atol=1e-12 * abs(before).max())

    def _stays(self, kind: Kind) -> bool:
        """Whether its value survives a small move. If so, a long move only ended in another configuration."""
        trials = self.fitter.neighbours(kind.figure, 2, reach=0.03).trials
        alike = [kind.has_value(self._value(trials, row), trials.blur[row], 0.01) for row in range(len(trials))]
        return 2 * sum(alike) >= len(alike) > 0

    def _is_flexible(self, figure: Polished) -> bool:
        """Whether it may change in any way but by sliding and turning as a whole."""
        rigid = 0 if self.system.pinned else min(3, self.system.planar)
        return len(figure.freedom) - figure.trial.held.sum() > rigid


def _is_a_sliver(instance: Instance) -> bool:
    """It has too few digits in its short distances to show a claim false."""
    gaps = [abs(one - other) for one, other in combinations(instance.points.values(), 2)]
    return any(1e-8 * max(gaps) < gap < 1e-4 * max(gaps) for gap in gaps)


def _has_a_sliding_point(instance: Instance) -> bool:
    """Two lines that are said to meet at a point are one line here, so that the point could be anywhere on it."""
    facts = [(s.predicate, s.points.split()) for s, *_ in instance.description.givens if isinstance(s, Fact)]
    rows = [(n[2], n[:2]) if k == COLLINEAR else (n[1], n[::2]) for k, n in facts if k in (COLLINEAR, BETWEEN)]
    lines = merged([{point, *ends} for point, ends in rows], 2)
    return any(
        point == twin
        and not any({*one, *other} <= line for line in lines)
        and all(instance.holds(fact(COLLINEAR, *one, end)) for end in other)
        for (point, one), (twin, other) in combinations(rows, 2)
    )


def _count(alike: list[Kind], pattern: bytes, together: frozenset[int]) -> bool:
    """Counts a hit, if a figure is of one of these kinds, which have its value."""
    for kind in alike:
        if kind.coincidences <= together and (kind.pattern == pattern or not kind.fixed):
            kind.hits += 1
            return True
    return False
