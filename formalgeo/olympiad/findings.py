"""The notable things that are true in a figure, and which of them a closure has proved."""

from collections.abc import Iterator
from itertools import chain

from .closure import Closure
from .equations import Statement
from .sorting import Points

_MOST_LOOKED_AT = 2000  # of each kind


def findings(
    closure: Closure, givens: list[Statement], goals: list[Statement], most: int
) -> tuple[list[Statement], list[Statement]]:
    """What is proved and does not just restate the givens, and what is true and not proved. Lines and circles lead."""
    proved, unproved = list[Statement](), list[Statement]()
    said = Closure(closure.points, givens), Closure(closure.points, (), closure)
    for statement in chain(goals, _notable(closure)):
        found, saying = (proved, said[0]) if closure.proves(statement) else (unproved, said[1])
        # What merely adds up from the things listed so far would be padding.
        if len(found) < most and not saying.proves(statement):
            found.append(statement)
            saying.assume([statement])
    return proved, unproved


def _notable(closure: Closure) -> Iterator[Statement]:
    truths = closure.truths
    kinds: dict[str, Points] = {
        "coll": truths.lines,
        "cyclic": truths.circles,
        "para": truths.parallels,
        "perp": truths.perpendiculars,
        "cong": truths.equal_segments,
        "direct": truths.direct_triangles,
        "simtrir": truths.mirrored_triangles,
    }
    for predicate, instances in kinds.items():
        yield from (Statement(predicate, tuple(points)) for points in instances[:_MOST_LOOKED_AT].tolist())
