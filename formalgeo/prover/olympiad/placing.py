"""Whether a record's figure is one that the problem's clauses can make.

Meeting their equations is not enough: an excentre meets those of the incentre, and a parallelogram those of an
isosceles trapezoid.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from ...coordinates.plane import Circle, span
from ...exact.numbers import Rejected
from ...language.olympiad.script import Clause
from ...realisation.compass.sheet import SAME, Sheet, Stuck

_OFF_PLACE, _OFF_PIN = 1e-6, 0.05  # of the span


def check_placing(clauses: Sequence[Clause], points: Mapping[str, complex]) -> None:
    """Each clause is drawn again, on the figure's own earlier points, choosing as the figure did."""
    size, earlier = span([points[name] for clause in clauses for name in clause.new]), dict[str, complex]()

    def has(drawn: Mapping[str, complex], name: str, off: float = _OFF_PLACE) -> bool:
        return abs(drawn[name] - points[name]) <= off * size

    def falls_on_another(place: complex) -> bool:
        return any(abs(place - other) <= SAME * size for other in earlier.values())

    for clause in clauses:
        try:
            drawn = _drawn(clause, earlier, points, size)
            if stray := [name for name in clause.new if not has(drawn, name)]:
                raise Stuck(f"{stray[0]} belongs elsewhere")
            if clause.pins:
                drawn = _drawn(clause, earlier, {**points, **dict(clause.pins)}, size)
                if stray := [name for name, _ in clause.pins if not has(drawn, name, _OFF_PIN)]:
                    raise Stuck(f"{stray[0]} is far from its pin")
        except Stuck as stuck:
            raise Rejected(f"its figure does not follow '{clause}': {stuck.cause}") from None
        # Of two meeting points, the one that is meant is the one that has no name yet.
        name = clause.new[0]
        if len(clause.new) == 1 and not clause.pins and falls_on_another(points[name]):
            with suppress(Stuck):
                if not falls_on_another(_drawn(clause, earlier, {}, size)[name]):
                    raise Rejected(f"its figure does not follow '{clause}': {name} need not fall on an earlier point")
        earlier.update((name, points[name]) for name in clause.new)


def _drawn(
    clause: Clause, earlier: Mapping[str, complex], hints: Mapping[str, complex], size: float
) -> dict[str, complex]:
    sheet = Sheet(Random(0), Circle(0j, size), hints)
    sheet.points, sheet.span, sheet.exempt = dict(earlier), size, {*earlier, *clause.new}
    sheet.add(clause)
    return sheet.points
