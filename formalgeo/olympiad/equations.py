"""A statement as a linear equation in one of four tables. Points are numbers here.

The tables keep no constants. Every equation that is offered to them is true in the figure, so it follows just when
its left side is a sum of their rows.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..language.olympiad import relations

DIRECTIONS, LOGARITHMS, LENGTHS, SQUARES = TABLES = range(4)
_OF_SUM = dict(zip(relations.SUMS, TABLES, strict=True))
_FORMS = {
    **dict.fromkeys(("para", "perp", "aconst"), (DIRECTIONS, (-1.0, 1.0))),
    "eqangle": (DIRECTIONS, (-1.0, 1.0, 1.0, -1.0)),
    **dict.fromkeys(("cong", "rconst"), (LOGARITHMS, (1.0, -1.0))),
    "eqratio": (LOGARITHMS, (1.0, -1.0, -1.0, 1.0)),
}


class Statement(NamedTuple):
    predicate: str
    points: tuple[int, ...]
    numbers: tuple[Fraction | float, ...] = ()

    def of(self, points: tuple[int, ...]) -> "Statement":
        """With each point taken as a place in `points`."""
        return Statement(self.predicate, tuple([points[place] for place in self.points]), self.numbers)


class Row(NamedTuple):
    columns: tuple[int, ...]
    weights: tuple[float, ...]


def is_equation(statement: Statement) -> bool:
    """Anything else is a thing, such as `cyclic`, which stands for several."""
    return statement.predicate in _FORMS or statement.predicate in _OF_SUM


def column(a: int, b: int, table: int) -> int:
    """A further point only adds columns. The first of each table is for a segment from a point to itself."""
    if a < b:
        a, b = b, a
    return table if a == b else 2 * a * (a - 1) + 4 * b + 4 + table


def ends_of(column: int) -> tuple[int, int]:
    segment = column // 4 - 1
    later = (1 + math.isqrt(1 + 8 * segment)) // 2
    return segment - later * (later - 1) // 2, later


def form_of(statement: Statement) -> tuple[int, tuple[float, ...]]:
    """Its table, and the weight of each of its segments."""
    return _FORMS.get(statement.predicate) or (_OF_SUM[statement.predicate], tuple(map(float, statement.numbers[:-1])))


def row_of(statement: Statement, table: int | None = None) -> Row:
    """A constant ratio has a row in each table of lengths."""
    own, weights = form_of(statement)
    if table is None or table == own:
        table = own
    else:
        number = float(statement.numbers[-1]) if statement.numbers else 1.0
        power = (table - LOGARITHMS) / (2 if statement.predicate == relations.RATIOS else 1)
        weights = (1.0, -(number**power))
    points = statement.points
    return Row(tuple([column(points[i], points[i + 1], table) for i in range(0, len(points), 2)]), weights)


@lru_cache(maxsize=4096)
def key_of(statement: Statement) -> object:
    """The same for all spellings of a statement."""
    predicate, points, _ = statement
    if predicate in ("coll", "cyclic"):
        return predicate, frozenset(points)
    if predicate in ("midp", "circle"):
        return predicate, points[0], frozenset(points[1:])
    if not is_equation(statement):
        pairs = list(zip(points[:3], points[3:], strict=True))
        return predicate, frozenset((frozenset(pairs), frozenset((q, p) for p, q in pairs)))
    total: dict[int, float] = {}
    for place, weight in zip(*row_of(statement), strict=True):
        total[place] = total.get(place, 0.0) + weight
    terms = sorted([term for term in total.items() if term[1]])
    return tuple(terms if not terms or terms[0][1] > 0 else [(place, -weight) for place, weight in terms])


def plainest(statement: Statement) -> Statement:
    """AB / CD = AB / EF is better said as CD = EF, and so for angles."""
    predicate, points, numbers = statement
    if predicate == relations.RATIOS and numbers[:-1] in ((1, -1), (-1, 1)):
        ratio = Fraction(numbers[-1]) ** int(numbers[0])
        return Statement("cong", points) if ratio == 1 else Statement("rconst", points, (ratio,))
    if predicate in ("eqangle", "eqratio"):
        first, second, third, fourth = row_of(statement).columns
        for left, right, rest in (
            (first, second, (4, 6)),
            (first, third, (2, 6)),
            (fourth, second, (0, 4)),
            (fourth, third, (0, 2)),
        ):
            if left == right:
                ends = (*points[rest[0] : rest[0] + 2], *points[rest[1] : rest[1] + 2])
                return Statement("para" if predicate == "eqangle" else "cong", ends)
    return statement
