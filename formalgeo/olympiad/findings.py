"""The notable things that are true in a figure, and which of them a closure has proved."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from ..language.deadline import check_time
from .closure import Closure, columns_of
from .equations import DIRECTIONS, LOGARITHMS, Statement
from .sorting import Points
from .table import TOLERANCE
from .truths import Truths

_MOST_LOOKED_AT = 2000
# For each kind: its instances in `Truths`, and segments whose values in a table add up to 0 with alternating signs.
_KINDS = {
    "coll": ("lines", DIRECTIONS, [[0, 1, 0, 2]]),
    "cyclic": ("circles", DIRECTIONS, [[2, 0, 2, 1, 3, 1, 3, 0]]),
    "para": ("parallels", DIRECTIONS, [[0, 1, 2, 3]]),
    "perp": ("perpendiculars", DIRECTIONS, [[0, 1, 2, 3]]),
    "cong": ("equal_segments", LOGARITHMS, [[0, 1, 2, 3]]),
    "direct": ("direct_triangles", LOGARITHMS, [[0, 1, 0, 2, 3, 5, 3, 4], [0, 1, 1, 2, 4, 5, 3, 4]]),
    "simtrir": ("mirrored_triangles", LOGARITHMS, [[0, 1, 0, 2, 3, 5, 3, 4], [0, 1, 1, 2, 4, 5, 3, 4]]),
}


def notable(truths: Truths) -> dict[str, Points]:
    return {predicate: truths.instances(name) for predicate, (name, _, _) in _KINDS.items()}


def true_and(proved: bool, closure: Closure, most: int = _MOST_LOOKED_AT) -> Iterator[Statement]:
    """What is true in the figure and proved, or true and not proved: `most` of each kind, lines first."""
    columns, values = columns_of(len(closure.points)), closure.values
    for predicate, (name, table, tests) in _KINDS.items():
        instances = closure.truths.instances(name)
        if len(instances):
            ends = instances[:, tests]
            terms = values[columns[ends[..., ::2], ends[..., 1::2]] + table]
            missed = np.abs(terms[..., ::2].sum(2) - terms[..., 1::2].sum(2)).max(1)
            chosen = instances[missed < TOLERANCE if proved else missed > TOLERANCE]
            yield from (Statement(predicate, tuple(points)) for points in chosen[-most:].tolist())


def without_padding(statements: Iterable[Statement], said: Closure) -> Iterator[Statement]:
    """Less those that merely add up from the earlier ones, and from what `said` holds. They are added to that."""
    for statement in statements:
        check_time()
        ways = said.ways_to(statement) if statement.predicate in ("coll", "cyclic") else []
        if not (said.holds(statement) or any(said.holds(way.needs[0]) for way in ways)):
            said.assume([statement])
            yield statement


def findings(
    closure: Closure, givens: list[Statement], goals: list[Statement], most: int
) -> tuple[list[Statement], list[Statement]]:
    """What is proved and does not just restate the givens, and what is true and not proved. The goals lead."""
    proved = chain(filter(closure.holds, goals), true_and(True, closure))
    unproved = chain(goals, true_and(False, closure))
    return (
        list(islice(without_padding(proved, Closure(closure.points, givens)), most)),
        list(islice(without_padding(unproved, Closure(closure.points, (), closure)), most)),
    )
