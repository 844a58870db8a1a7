"""Other figures of a description, for drawing."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...language.description import DISTANCE, SIZE, Given
from ...language.terms import Comparison, Quantity, equal, is_constant
from ..looks import arrangement, awkwardness, improved
from .fitter import Fitter
from .posing import posed
from .starts import Sketch, fresh
from .system import System

_MOVES, _ROUNDS = 12, 5
_LEAST = {DISTANCE: (0.07, 0.13), SIZE: (7, 13)}  # what is too small to see, and what it is drawn as


def redrawn(figure: Instance, lines: list[list[str]]) -> Instance:
    """One that looks better, with the same answer and with its points arranged as they were. `lines` are drawn."""
    description = figure.description
    system = System(description)
    if system.pinned or system.conditions.wholes or len(figure.points) < 3:
        return figure
    fitter, pattern = Fitter(system, np.random.default_rng(0)), arrangement(figure.points)

    def moves(start: Instance, reach: float) -> Iterator[Instance]:
        others = _near(fitter, start, reach)
        return (other for other in others if arrangement(other.points) == pattern and has_same_answer(other, figure))

    with np.errstate(all="ignore"):
        best = improved(figure, moves, lambda each: awkwardness(each.points, lines, each.circles.values()), _ROUNDS)
    return posed(best) if best is not figure and best.meets_givens() else figure


def exaggerated(figure: Instance) -> Instance:
    """With each given length or angle that is too small to see made larger. It then no longer meets its givens."""
    description, size = figure.description, plane.span(figure.points.values())

    def enlarged(given: Given) -> Given:
        if isinstance(given.statement, Comparison) and given.statement.sign == "=":
            _, left, right = given.statement
            if isinstance(left, Quantity) and left.attribute in _LEAST and is_constant(right):
                least, drawn = (each * (size if left.attribute == DISTANCE else 1) for each in _LEAST[left.attribute])
                if 0 < (value := figure.measure(left)) < least:
                    return given._replace(statement=equal(left, Fraction(drawn + value / 2)))
        return given

    givens = tuple(map(enlarged, description.givens))
    if givens == description.givens or (system := System(replace(description, givens=givens))).pinned:
        return figure
    with np.errstate(all="ignore"):
        for other in _near(Fitter(system, np.random.default_rng(0)), figure, 0.02):
            if arrangement(other.points) == arrangement(figure.points):
                return replace(posed(other), description=description)
    return figure


def _near(fitter: Fitter, start: Instance, reach: float) -> Iterator[Instance]:
    """Figures that meet the fitter's givens, from starts about so far from this one."""
    system, at = fitter.system, start.points
    size, middle = plane.span(at.values()), sum(at.values()) / len(at)
    shakes = fitter.chance.normal(size=(len(at), _MOVES, 2)) @ [1, 1j] * reach * size / 2
    points = {name: at[name] - middle + shake for name, shake in zip(at, shakes, strict=True)}
    numbers = {q: np.full(_MOVES, start.values[q]) for q in system.quantities if q in start.values}
    found = fitter.fit(fresh(system, _MOVES, fitter.chance, Sketch(points, numbers, np.full(_MOVES, size))), margin=0.3)
    for row in np.flatnonzero(fitter.sound(found)):
        other = system.instance(found.trials, row)
        yield replace(other, values={**start.values, **other.values})


def has_same_answer(one: Instance, other: Instance) -> bool:
    wanted, claims = one.description.wanted, one.description.claims
    if wanted is None:
        return all(one.holds(claim) == other.holds(claim) for claim in claims)
    return math.isclose(one.measure(wanted), other.measure(wanted), rel_tol=1e-6)
