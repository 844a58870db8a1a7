"""Better proofs of a conjecture that has one, for when a person is to read it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...exact.numbers import Rejected
from ...language.olympiad.parsing import parse_clause, parse_clauses
from ...language.olympiad.relations import parse_relation
from ...language.olympiad.script import Clause, Script, behind
from ...language.olympiad.table import facts_of
from ...olympiad.bundles import Theorem
from ...olympiad.closure import Closure
from ...olympiad.extension import Auxiliary
from ...olympiad.shortening.graph import restating
from ...olympiad.shortening.points import natural_points
from ...olympiad.shortening.shortest import Shortener
from ...proof.record import Result
from ...proof.steps import CHASES, DRAWN, GIVEN
from .checking import Conjecture
from .naming import Naming
from .proving import Attempt
from .recording import record_of

# Work is counted, in units of about a microsecond.
_FOR_ONE_FIGURE, _FOR_POINTS, _MOST = 250_000, 700_000, 2_500_000
_SHORT = 9.0  # a proof that costs less is not worth a further point
_LONG = 35.0  # one that costs more is worth a search with the dear theorems switched off
_CLOSURES, _OTHERS = 100, 2
_BATCH, _BATCHES = 3, 6
_MOST_POINTS = 22


class _Found(NamedTuple):
    cost: float
    proof: Result


def shortened(script: Script, proof: Result) -> Result:
    return next(shorter_proofs(Conjecture.of(script), _places(proof), proof), proof)


def _places(proof: Result) -> dict[str, complex]:
    return {name: complex(*place) for name, place in proof.coordinates.items()}


def shorter_proofs(
    conjecture: Conjecture, points: Mapping[str, complex], proof: Result, most: float = math.inf
) -> Iterator[Result]:
    """Checked ones that cost less than `most`, the best first. `points` has those that the proof adds too."""
    if len(points) > _MOST_POINTS:
        return
    trials = _Trials(conjecture)
    trials.search(points, proof, (), _FOR_ONE_FIGURE, _MOST)
    if not trials.found or trials.best.cost > _LONG:
        for other in islice(Attempt(proof.problem, conjecture, points).elementary_proofs(_CLOSURES), _OTHERS):
            if len(other.coordinates) <= _MOST_POINTS:
                trials.search(_places(other), other, (), 0, _FOR_POINTS)
    if trials.found and trials.best.cost > _SHORT and trials.work < _FOR_POINTS:
        naming = Naming(conjecture.points)
        closure = Closure([points[name] for name in naming.names], naming.stated(conjecture.givens))
        closure.run(elementary=True)
        further = natural_points(closure, naming.stated(conjecture.goals), _BATCH * _BATCHES)
        for start in range(0, len(further), _BATCH):
            if trials.best.cost > _SHORT and trials.work < _FOR_POINTS:
                best = trials.best.proof
                trials.search(_places(best), best, further[start : start + _BATCH], 0, _FOR_POINTS)
    for _, better in sorted(
        (found for found in trials.found if found.cost < most), key=lambda found: round(found.cost, 6)
    ):
        kept = {key: getattr(better, key) for key in ("steps", "constructions", "assumptions", "coordinates")}
        yield replace(proof, **kept)


class _Trials:
    def __init__(self, conjecture: Conjecture) -> None:
        self._conjecture, self.found, self.work = conjecture, list[_Found](), 0

    @property
    def best(self) -> _Found:
        return min(self.found, key=lambda found: found.cost)

    def search(
        self, at: Mapping[str, complex], known: Result, further: Sequence[Auxiliary], enough: float, most: float
    ) -> None:
        """In the figure of a known proof, with further points."""
        conjecture = self._conjecture
        clauses = parse_clauses(known.constructions, conjecture.points)
        points = {name: at[name] for name in (*conjecture.points, *(new for clause in clauses for new in clause.new))}
        for point in further:
            if all(abs(point.position - other) > 1e-7 * abs(other) for other in points.values()):
                clauses.append(_clause(point, list(points)))
                points[clauses[-1].new[0]] = point.position
        naming = Naming(points)
        givens = naming.stated([*conjecture.givens, *(fact for clause in clauses for fact in facts_of(clause))])
        place = naming.names.index
        makers = {place(p): [place(c.new[0]) for c in behind([p], clauses)] for each in clauses for p in each.new}
        goals = naming.stated(conjecture.goals)
        shortener = Shortener(list(points.values()), givens, goals, _theorems(known, naming), makers)
        for cost, steps in shortener.proofs(enough, most):
            if all(abs(cost - other.cost) > 1e-6 for other in self.found):
                with suppress(Rejected):
                    self.found.append(
                        _Found(cost, record_of(known.problem, conjecture, naming, points, clauses, steps))
                    )
        self.work += shortener.work


def _clause(point: Auxiliary, names: list[str]) -> Clause:
    uses = (" ".join((use, *(names[p] for p in places if isinstance(p, int)))) for use, places in point.uses)
    return parse_clause(f"{next(Naming(names).fresh_names())} = {', '.join(uses)}", names)


def _theorems(proof: Result, naming: Naming) -> Iterator[Theorem]:
    stated = {step.id: naming.stated([parse_relation(step.conclusion)])[0] for step in proof.steps}
    for step in proof.steps:
        if step.rule in CHASES:
            yield restating(stated[step.id])
        elif step.rule not in (GIVEN, DRAWN):
            points = tuple(map(naming.names.index, step.points.split()))
            yield Theorem(step.rule, points, tuple(stated[n] for n in step.premises), stated[step.id], None)
