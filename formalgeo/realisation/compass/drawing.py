"""A generic figure in which a problem's goal is true, more points for it, and figures near it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from ...coordinates.plane import Circle, span
from ...coordinates.relations import holds, miss
from ...language.deadline import check_time
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script
from .search import Search
from .sheet import SAME, Sheet, Stuck

_FIGURES = 1_500
_EARLY = 12
_WORK = 30_000  # points drawn in one search, counting those that are taken back
_FAIR = 0.01  # the least distance, over the span
_POLISHES = 150
_WAYS = 8
_JIGGLE = 1e-3
_UNIT = Circle(0j, 1)


class Drawing(NamedTuple):
    points: dict[str, complex]  # in the order of the clauses
    holds: bool  # whether every goal is true in it
    tried: int  # figures that were drawn
    false_in: int  # those in which a goal was false
    never_true: tuple[Relation, ...] = ()  # the goals that were false in them all


def draw(script: Script, rng: Random) -> Drawing:
    """Draw until the goals hold, or give a figure that refutes one. InputError says why there is no figure."""
    pins = dict(pin for clause in script.clauses for pin in clause.pins)
    search = Search(Sheet(rng, _frame(pins), pins), script.clauses, _WORK)
    first, tried, most, never_true = None, 0, -1.0, script.goals
    for sheet in search.figures():
        tried += 1
        if _meets(script, sheet):
            points = dict(sheet.points) if pins or sheet.least >= _FAIR * sheet.span else _polished(script, sheet)
            return Drawing(points, True, tried, tried - 1)
        if len(script.goals) > 1:
            never_true = tuple(goal for goal in never_true if not holds(goal, sheet.points))
        # Of the early figures, which are the best looking, the one in which it is most plainly false.
        if tried <= _EARLY and (missed := min(max(miss(goal, sheet.points) for goal in script.goals), 0.3)) > most:
            first, most = dict(sheet.points), missed
        if tried == _FIGURES:
            break
        search.stage = max(search.stage, min(tried // 3, 3) + (tried > 100) + (tried > 600))
    if first is None:
        raise search.error()
    return Drawing(first, False, tried, tried, never_true)


def extend(points: Mapping[str, complex], clauses: Sequence[Clause], rng: Random) -> Iterator[dict[str, complex]]:
    """A few different ways to add the clauses to the figure, each with all its points. There may be none."""
    sheet = Sheet(rng, _frame(points), dict(pin for clause in clauses for pin in clause.pins))
    sheet.points, sheet.span = dict(points), span(points.values())
    seen: list[dict[str, complex]] = []
    for count, _ in enumerate(Search(sheet, clauses, 600 * len(clauses) + 1).figures()):
        if all(_moved(way, sheet.points) > SAME * sheet.span for way in seen):
            seen.append(dict(sheet.points))
            yield dict(sheet.points)
        if len(seen) == _WAYS or count == 4 * _WAYS:
            return


def nearby(script: Script, points: Mapping[str, complex], rng: Random) -> dict[str, complex] | None:
    """A generic figure close to this one, in the same configuration. Pins do not hold its points."""
    own = {name: points[name] for clause in script.clauses for name in clause.new}
    distances = [abs(a - b) for a, b in combinations(own.values(), 2)]
    width = max(distances, default=0) or 1
    least = min((distance for distance in distances if distance > SAME * width), default=width)
    reach = max(least / 2, _JIGGLE * width)
    for shrink in (1, 1, 2, 2, 4, 4, 8, 16, 32, 100, 300, 1000):
        sheet = Sheet(rng, _UNIT, own)
        if _jiggled(script, sheet, _JIGGLE * width / 2 / shrink) and _moved(own, sheet.points) < reach:
            return sheet.points
    return None


def _meets(script: Script, sheet: Sheet) -> bool:
    return all(holds(goal, sheet.points) for goal in script.goals)


def _frame(points: Mapping[str, complex]) -> Circle:
    """Where free points go."""
    return Circle(sum(points.values()) / len(points), span(points.values()) / 2 or 1) if points else _UNIT


def _moved(before: Mapping[str, complex], after: Mapping[str, complex]) -> float:
    return max((abs(place - after[name]) for name, place in before.items()), default=0)


def _jiggled(script: Script, sheet: Sheet, jiggle: float) -> bool:
    """Whether the figure can be drawn on the sheet, with its free points moved from their hints."""
    check_time()
    sheet.jiggle = jiggle
    try:
        for clause in script.clauses:
            sheet.add(clause)
    except Stuck:
        return False
    return True


def _polished(script: Script, best: Sheet) -> dict[str, complex]:
    """A crowded figure, with its free points nudged for as long as that spreads it out and keeps the goals true."""
    for _ in range(_POLISHES):
        other = Sheet(best.rng, best.frame, best.points)
        other.exempt, other.waived, other.room = (), best.waived, best.least / best.span
        if _jiggled(script, other, 0.2 * best.rng.random() ** 2) and _meets(script, other):
            best = other
            if best.least >= _FAIR * best.span:
                break
    return dict(best.points)
