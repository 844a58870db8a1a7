"""A conjecture on one figure, to a checked proof or to an account of how far the closure got."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ...checker.olympiad.certificate import check_certificate
from ...checker.verdicts import TRUE
from ...exact.numbers import Rejected
from ...language.deadline import OutOfTime
from ...language.olympiad.parsing import parse_clause
from ...language.olympiad.relations import Relation, in_simple_parts
from ...language.olympiad.script import Clause
from ...language.olympiad.table import facts_of
from ...olympiad.closure import Closure
from ...olympiad.equations import Statement
from ...olympiad.tracing import Deduction, Untraceable, proof_of
from ...proof.record import BY_CLOSURE, Result
from ...proof.steps import DRAWN, GIVEN, Step
from .checking import Conjecture

if TYPE_CHECKING:
    from ...olympiad.extension import Auxiliary, Extension
    from ...olympiad.search import Search

_MOST_LISTED = 12


class Attempt:
    """`points` is a figure that meets the givens. `offered` are clauses whose points it has too."""

    def __init__(
        self, name: str, conjecture: Conjecture, points: Mapping[str, complex], offered: Sequence[Clause] = ()
    ) -> None:
        self.name, self.conjecture, self._offered = name, conjecture, offered
        self._names = [*conjecture.points, *(point for clause in offered for point in clause.new)]
        self._givens = self._stated([*conjecture.givens, *(fact for clause in offered for fact in facts_of(clause))])
        self._goals = self._stated(conjecture.goals)
        self._closure = Closure([points[point] for point in self._names], self._givens)
        self._search: Search | None = None
        self.refusal = ""  # why the checker turned a proof down

    def _stated(self, relations: Iterable[Relation]) -> list[Statement]:
        places = {name: place for place, name in enumerate(self._names)}
        parts = [part for relation in relations for part in in_simple_parts(relation)]
        return [Statement(part[0], tuple([places[name] for name in part[1]]), part[2]) for part in parts]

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

    def by_auxiliary_points(self, seed: int = 0, most: float = float("inf")) -> Result | None:
        """It goes on until the running deadline, or until it has run `most` closures. Call `by_closure` first."""
        from ...olympiad.promise import promise  # most problems need no point
        from ...olympiad.search import Search

        self._search = self._search or Search(self._closure, self._goals, promise, seed)
        for found in self._search.successes(most):
            if proof := self._proof(found.closure, self._goals, self.conjecture.goals, found):
                return proof
        return None

    def findings(self) -> tuple[list[Relation], list[Relation]]:
        """Some of what is true in the figure: what has a checked proof, and what has none."""
        from ...olympiad.findings import findings

        if self._search:
            with suppress(OutOfTime, Untraceable):
                proved, unproved = findings(self._search.known.closure, self._givens, self._goals, _MOST_LISTED)
                found = self._search.afresh(self._search.known, proved)
                if found and self._proof(found.closure, proved, self._written(proved), found):
                    return self._written(proved), self._written(unproved)
        proved, unproved = findings(self._closure, self._givens, self._goals, _MOST_LISTED)
        held = self._proof(self._closure, proved, self._written(proved))
        return self._written(proved if held else []), self._written(unproved)

    def _written(self, statements: Iterable[Statement]) -> list[Relation]:
        return [_relation(statement, self._names) for statement in statements]

    def _proof(
        self, closure: Closure, goals: list[Statement], stated: Sequence[Relation], extension: "Extension | None" = None
    ) -> Result | None:
        names, clauses = self._names, self._offered
        try:
            if extension:
                names, added = _named(extension, self._names, extension.needed_for(goals))
                clauses = [*clauses, *added]
            deductions = proof_of(closure, goals)
            own = len(self.conjecture.points)
            steps = tuple(_step(number, deduction, names, own) for number, deduction in enumerate(deductions, 1))
            points = dict(zip(names, closure.points, strict=True))
            if clauses:
                used = {names[point] for step in deductions for point in (*step.points, *step.conclusion.points)}
                clauses = _behind(used, clauses)
                points = {name: points[name] for name in (*names[:own], *(n for c in clauses for n in c.new))}
            constructions = tuple(map(str, clauses))
            conditions = check_certificate(*self.conjecture[:2], stated, constructions, points, steps)
        except (Rejected, Untraceable) as error:
            self.refusal = str(error) or "its sums were too long to work out exactly"
            return None
        return Result(
            problem=self.name,
            status="solved",
            answer=TRUE,
            checked=True,
            method=BY_CLOSURE,
            steps=steps,
            constructions=constructions,
            assumptions=conditions,
            coordinates=coordinates_of(points),
            constructions_tried=self.closures,
            points_tried=self.points_tried,
        )


def coordinates_of(points: Mapping[str, complex]) -> dict[str, list[float]]:
    return {name: [place.real, place.imag] for name, place in points.items()}


def _relation(statement: Statement, names: Sequence[str]) -> Relation:
    return Relation(statement[0], tuple([names[point] for point in statement[1]]), statement[2])  # type: ignore[arg-type]


def _step(number: int, deduction: Deduction, names: Sequence[str], own: int) -> Step:
    rule, points, premises, conclusion, weights = deduction
    if rule == GIVEN and max(conclusion.points) >= own:
        rule = DRAWN
    where, earlier = " ".join([names[point] for point in points]), tuple([premise + 1 for premise in premises])
    return Step(number, rule, where, earlier, str(_relation(conclusion, names)), tuple(map(str, weights)))


def _behind(used: set[str], clauses: Sequence[Clause]) -> list[Clause]:
    needed = []
    for clause in reversed(clauses):
        if used.intersection(clause.new):
            needed.append(clause)
            used = used.union(*(use.points for use in clause.uses))
    return needed[::-1]


def _named(
    extension: "Extension", own: Sequence[str], needs: "list[list[Auxiliary]]"
) -> tuple[list[str], list[Clause]]:
    """A name for each point, and the clauses of those that are needed. The others get no letter."""
    names, clauses, fresh = list(own), [], _fresh_names(own)
    for point in extension.added:
        name = next(fresh) if any(point in needed for needed in needs) else ""
        if name:
            uses = (" ".join((use, *(names[extension.place_of(p)] for p in points))) for use, points in point.uses)
            clauses.append(parse_clause(f"{name} = {', '.join(uses)}", names))
        names.append(name)
    return names, clauses


def _fresh_names(taken: Sequence[str]) -> Iterator[str]:
    """In the case that the problem's own are in."""
    lower = {name.lower() for name in taken}
    for suffix in ("", *map(str, range(1, 10))):
        for letter in "xyzwuvtsrqpnmlkj":
            if letter + suffix not in lower:
                yield (letter.upper() if taken[0][0].isupper() else letter) + suffix
