"""A conjecture on one figure, to a checked proof or to an account of how far the closure got."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ...coordinates.relations import miss
from ...exact.numbers import Rejected
from ...language.deadline import OutOfTime
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.table import facts_of
from ...olympiad.closure import Closure
from ...olympiad.equations import Statement
from ...olympiad.tracing import Untraceable, proof_of
from ...proof.record import Result
from .checking import Conjecture
from .naming import Naming
from .recording import record_of

if TYPE_CHECKING:
    from ...olympiad.extension import Extension
    from ...olympiad.search import Guide, Search

_MOST_LISTED = 12
_TRUE = 1e-10


class Attempt:
    """`points` is a figure that meets the givens. `offered` are clauses whose points it has too."""

    def __init__(
        self, name: str, conjecture: Conjecture, points: Mapping[str, complex], offered: Sequence[Clause] = ()
    ) -> None:
        self.name, self.conjecture, self._offered = name, conjecture, offered
        self._naming = naming = Naming([*conjecture.points, *(point for clause in offered for point in clause.new)])
        self._givens = naming.stated([*conjecture.givens, *(fact for clause in offered for fact in facts_of(clause))])
        self._goals = naming.stated(conjecture.goals)
        self._closure = Closure([points[point] for point in naming.names], self._givens)
        self._search: Search | None = None
        self.refusal = ""  # why the checker turned a proof down

    @property
    def closures(self) -> int:
        return 1 + (self._search.closures if self._search else 0)

    @property
    def points_tried(self) -> int:
        return len(self._search.points_tried) if self._search else 0

    def by_closure(self) -> Result | None:
        return (
            self._proof(self._closure, self._goals, self.conjecture.goals) if self._closure.run(self._goals) else None
        )

    def by_auxiliary_points(self, seed: int = 0, most: float = math.inf, guide: "Guide | None" = None) -> Result | None:
        """It goes on until the running deadline, or until it has run `most` closures. Call `by_closure` first."""
        from ...olympiad.search import Search  # most problems need no point

        self._search = self._search or Search(self._closure, self._goals, seed, guide)
        for found in self._search.successes(most):
            if proof := self._proof(found.closure, self._goals, self.conjecture.goals, found):
                return proof
        return None

    def elementary_proofs(self, most: int) -> Iterator[Result]:
        """By the first tier alone, with the points that it takes, within `most` closures."""
        from ...olympiad.search import Search

        if not self._closure.run(self._goals, elementary=True):
            for found in Search(self._closure, self._goals, 0, elementary=True).successes(most):
                yield from filter(None, [self._proof(found.closure, self._goals, self.conjecture.goals, found)])

    def findings(self) -> tuple[list[Relation], list[Relation]]:
        """Some of what is true in the figure: what has a checked proof, and what has none."""
        from ...olympiad.findings import findings

        refusal = self.refusal
        proved, unproved = findings(self._closure, self._givens, self._goals, _MOST_LISTED)
        proved = proved if self._proof(self._closure, proved, self._written(proved)) else []
        if self._search and self._search.useful:
            with suppress(OutOfTime, Untraceable):
                more, fewer = findings(self._search.known.closure, self._givens, self._goals, _MOST_LISTED)
                found = self._search.afresh(self._search.known, more)
                if found and self._proof(found.closure, more, self._written(more), found):
                    proved, unproved = more, fewer
        # Among thousands of things that are listed, one may be near enough to true by accident.
        points = dict(zip(self._naming.names, self._closure.points, strict=True))
        self.refusal = refusal
        return self._written(proved), [fact for fact in self._written(unproved) if miss(fact, points) < _TRUE]

    def _written(self, statements: Iterable[Statement]) -> list[Relation]:
        return list(map(self._naming.written, statements))

    def _proof(
        self, closure: Closure, goals: list[Statement], stated: Sequence[Relation], extension: "Extension | None" = None
    ) -> Result | None:
        naming, clauses = self._naming, self._offered
        try:
            if extension:
                naming, added = naming.extended(extension, set().union(*extension.needed_for(goals)))
                clauses = [*clauses, *added]
            deductions = extension.traced(goals).proof() if extension else proof_of(closure, goals)
            points = dict(zip(naming.names, closure.points, strict=True))
            proof = record_of(self.name, self.conjecture._replace(goals=stated), naming, points, clauses, deductions)
        except (Rejected, Untraceable) as error:
            self.refusal = str(error) or "its sums were too long to work out exactly"
            return None
        return replace(proof, constructions_tried=self.closures, points_tried=self.points_tried)
