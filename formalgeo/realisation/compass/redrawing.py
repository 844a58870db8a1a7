"""A better looking figure in the same configuration."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

from ...coordinates.plane import Circle, span
from ...coordinates.relations import holds
from ...language.deadline import check_time
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause
from ..looks import arrangement, improved
from .sheet import Sheet, Stuck

_ROUNDS, _MOVES = 24, 6
Points = Mapping[str, complex]


def redrawn(
    clauses: Sequence[Clause], points: Points, goals: Sequence[Relation], cost: Callable[[Points], float]
) -> Points:
    """A figure with pinned points, or one that refutes a goal, stays as it is."""
    if any(clause.pins for clause in clauses) or points.keys() != {p for clause in clauses for p in clause.new}:
        return points
    rng, arranged = Random(0), arrangement(points)

    def meets(figure: Points) -> bool:
        return all(holds(goal, figure) for goal in goals)

    def moves(start: Points, reach: float) -> Iterator[Points]:
        for _ in range(_MOVES):
            check_time()
            sheet = Sheet(rng, Circle(0j, 1), dict(start))
            sheet.jiggle = reach * rng.random() * span(start.values()) / 2
            with suppress(Stuck):
                for clause in clauses:
                    sheet.add(clause)
                moved = {name: sheet.points[name] for name in points}
                if arrangement(moved) == arranged and meets(moved):
                    yield moved

    return improved(points, moves, cost, _ROUNDS) if meets(points) else points
