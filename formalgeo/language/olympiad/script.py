"""A figure as a list of clauses, each of which constructs new points from earlier ones."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from .relations import Relation


class Use(NamedTuple):
    """A construction of the table, with all its points in the table's order, new ones included."""

    name: str
    points: tuple[str, ...]
    numbers: tuple[Fraction | int, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.name, *self.points, *map(str, self.numbers)))


class Clause(NamedTuple):
    new: tuple[str, ...]
    uses: tuple[Use, ...]  # two of them meet in the new point
    pins: tuple[tuple[str, complex], ...] = ()

    def __str__(self) -> str:
        return f"{' '.join(self.new)} = {', '.join(map(str, self.uses))}"


class Script(NamedTuple):
    clauses: tuple[Clause, ...]
    goals: tuple[Relation, ...]  # all are to be proved
    offered: tuple[Clause, ...] = ()  # auxiliary points that the author suggests


def behind(points: Iterable[str], clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses that make these points, and the points that those are built on."""
    needed, used = [], set(points)
    for clause in reversed(clauses):
        if used.intersection(clause.new):
            needed.append(clause)
            used.update(*(use.points for use in clause.uses))
    return needed[::-1]
