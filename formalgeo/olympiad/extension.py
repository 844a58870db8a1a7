"""A closure with auxiliary points added to its figure."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from ..language.olympiad.parsing import parse_clause
from ..language.olympiad.relations import SUMS, in_simple_parts
from ..language.olympiad.table import facts_of
from .closure import Closure
from .equations import Statement, column, ends_of
from .tracing import Trace


@dataclass(frozen=True, eq=False)
class Auxiliary:
    """It is built on points of the problem, which are numbers, and on other auxiliary points."""

    uses: tuple[tuple[str, tuple[int | Auxiliary, ...]], ...]  # each construction, less the new point
    position: complex

    @property
    def parents(self) -> list[Auxiliary]:
        return [point for _, points in self.uses for point in points if isinstance(point, Auxiliary)]


def with_parents(points: Iterable[Auxiliary]) -> list[Auxiliary]:
    """Each after those that it is built on."""
    return list(dict.fromkeys(earlier for point in points for earlier in (*with_parents(point.parents), point)))


@cache
def _facts(construction: str, count: int) -> list[Statement]:
    """Its points are places among its arguments, and the new one is last."""
    names = [*(f"p{place}" for place in range(count)), "x"]
    facts = facts_of(parse_clause(f"x = {construction} {' '.join(names[:-1])}", names[:-1]))
    parts = (part for fact in facts for part in in_simple_parts(fact))
    return [Statement(predicate, tuple(map(names.index, points)), numbers) for predicate, points, numbers in parts]


class Extension:
    def __init__(
        self, closure: Closure, added: Sequence[Auxiliary] = (), needs: dict[Statement, list[Auxiliary]] | None = None
    ) -> None:
        self.closure, self.added = closure, added
        self.own = len(closure.points) - len(added)  # how many points the problem has
        self._needs = needs or {}  # the points behind each given that is not the problem's
        self._traced: tuple[object, Trace] | None = None

    def traced(self, statements: Sequence[Statement]) -> Trace:
        """The last one is kept, until the closure grows."""
        key = len(self.closure.reasons), len(self.closure.givens), tuple(statements)
        if not self._traced or self._traced[0] != key:
            self._traced = key, Trace(self.closure, statements)
        return self._traced[1]

    def point_at(self, place: int) -> int | Auxiliary:
        return place if place < self.own else self.added[place - self.own]

    def place_of(self, point: int | Auxiliary) -> int:
        return point if isinstance(point, int) else self.own + self.added.index(point)

    def adding(self, points: Iterable[Auxiliary]) -> Extension:
        """A new one, whose closure has not been run."""
        added = with_parents((*self.added, *points))
        places = {point: place for place, point in enumerate(added, self.own)}
        needs, givens = self._needs.copy(), []
        for point in added[len(self.added) :]:
            for construction, others in point.uses:
                own = tuple([other if isinstance(other, int) else places[other] for other in (*others, point)])
                facts = [fact.of(own) for fact in _facts(construction, len(others))]
                needs.update((fact, [point]) for fact in facts)
                givens += facts
        positions = [*self.closure.points[: self.own], *(point.position for point in added)]
        return Extension(Closure(positions, givens, self.closure), added, needs)

    def needed_for(self, statements: Sequence[Statement]) -> list[list[Auxiliary]]:
        """The auxiliary points that the proof of each uses."""
        return [
            with_parents(point for given in sorted(givens) for point in self._needs.get(given, ()))
            for givens in self.traced(statements).givens
        ]

    def points_behind(self, statements: Sequence[Statement]) -> list[set[int]]:
        """All that the givens in the proof of each speak of."""
        return [{p for given in givens for p in given.points} for givens in self.traced(statements).givens]

    def rests_on_lemmas(self, statements: Sequence[Statement]) -> bool:
        """Whether their proofs use what `learn_from` took as given."""
        used = set[Statement]().union(*self.traced(statements).givens)
        return any(max(given.points) < self.own and given in self._needs for given in used)

    def learn_from(self, other: Extension) -> list[Auxiliary]:
        """Takes as given all that the other has proved of the problem's own points. It gives the points that did it."""
        limit, table, lemmas = column(self.own, 0, 0), other.closure.table, []
        for reason in other.closure.reasons[other.closure.inherited :]:
            if reason.pivot < limit:
                terms = {reason.pivot: -1.0, **table.solution_for(reason.pivot)}
                if not self.closure.table.proves(list(terms), list(terms.values())):
                    ends = tuple(point for place in terms for point in ends_of(place))
                    any_total = 1  # no table keeps one
                    lemmas.append(Statement(SUMS[reason.pivot % 4], ends, (*terms.values(), any_total)))
        if not lemmas:
            return []
        needs = other.needed_for(lemmas)
        self._needs.update(zip(lemmas, needs, strict=True))
        self.closure.assume(lemmas)
        return with_parents(point for points in needs for point in points)
