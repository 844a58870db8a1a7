"""Other figures of a description, for drawing."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...language.description import Description
from ..looks import arrangement, awkwardness, improved
from .fitter import Fitter, chosen
from .posing import posed
from .starts import Sketch, fresh
from .system import System

_STARTS, _MOVES, _ROUNDS = 48, 12, 5


def roomiest(description: Description) -> Instance | None:
    """The least crowded of some figures that meet its givens."""
    system = System(replace(description, wanted=None, claims=(), parameters=()))
    fitter = Fitter(system, np.random.default_rng(0))
    with np.errstate(all="ignore"):
        found = fitter.fit(fresh(system, _STARTS, fitter.chance))
        found = chosen(found, fitter.sound(found))
        return posed(system.instance(found.trials, fitter.crowding(found).argmin())) if len(found.trials) else None


def redrawn(figure: Instance, lines: list[list[str]]) -> Instance:
    """One that looks better, with the same answer and with its points arranged as they were. `lines` are drawn."""
    description = figure.description
    system = System(description)
    if system.pinned or system.conditions.wholes or len(figure.points) < 3:
        return figure
    fitter, pattern = Fitter(system, np.random.default_rng(0)), arrangement(figure.points)

    def moves(start: Instance, reach: float) -> Iterator[Instance]:
        size, middle = plane.span(start.points.values()), sum(start.points.values()) / len(start.points)
        shakes = fitter.chance.normal(size=(len(start.points), _MOVES, 2)) @ [1, 1j] * reach * size / 2
        points = {
            name: place - middle + shake for (name, place), shake in zip(start.points.items(), shakes, strict=True)
        }
        numbers = {q: np.full(_MOVES, start.values[q]) for q in system.quantities if q in start.values}
        starts = fresh(system, _MOVES, fitter.chance, Sketch(points, numbers, np.full(_MOVES, size)))
        found = fitter.fit(starts, margin=0.3)
        for row in np.flatnonzero(fitter.sound(found)):
            other = system.instance(found.trials, row)
            other = replace(other, values={**figure.values, **other.values})
            if arrangement(other.points) == pattern and _has_same_answer(other, figure):
                yield other

    with np.errstate(all="ignore"):
        best = improved(figure, moves, lambda each: awkwardness(each.points, lines, each.circles.values()), _ROUNDS)
    return posed(best) if best is not figure and best.meets_givens() else figure


def _has_same_answer(one: Instance, other: Instance) -> bool:
    wanted, claims = one.description.wanted, one.description.claims
    if wanted is None:
        return all(one.holds(claim) == other.holds(claim) for claim in claims)
    return math.isclose(one.measure(wanted), other.measure(wanted), rel_tol=1e-6)
