"""Checking the record of a proof by the closure. It imports nothing of the closure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...checker.olympiad.certificate import check_certificate
from ...checker.verdicts import TRUE
from ...exact.numbers import Rejected
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Script
from ...language.olympiad.table import facts_of
from ...proof.record import BY_CLOSURE, Result
from .placing import check_placing

_NOT_OF_A_CLAIM = (
    *("value", "answers", "values", "conflict", "assumed_rules", "configurations", "parts", "estimate"),
    *("unit", "rounded", "choice", "letters", "proved", "unproved"),
)


class Conjecture(NamedTuple):
    """What the closure is asked, whether it came as clauses or in words."""

    points: Sequence[str]
    givens: Sequence[Relation]
    goals: Sequence[Relation]

    @classmethod
    def of(cls, script: Script) -> "Conjecture":
        points = [name for clause in script.clauses for name in clause.new]
        return cls(points, [fact for clause in script.clauses for fact in facts_of(clause)], script.goals)


def check_script(script: Script, result: Result) -> None:
    """Raises Rejected unless the record proves the goals, under just the conditions that it lists."""
    if result.status != "solved":
        raise Rejected(f"a record with status {result.status} has no proof")
    if (result.method, result.answer, result.arithmetic) != (BY_CLOSURE, TRUE, "exact"):
        raise Rejected(f"the method of an olympiad proof is {BY_CLOSURE}, its answer {TRUE} and its arithmetic exact")
    for key in _NOT_OF_A_CLAIM:
        if getattr(result, key) not in (None, (), {}):
            raise Rejected(f"the proof of an olympiad problem has no {key}")
    if any(len(numbers) != 2 for numbers in result.coordinates.values()):
        raise Rejected("each point has two coordinates")
    points = {name: complex(*numbers) for name, numbers in result.coordinates.items()}
    confirm(Conjecture.of(script), points, result)
    check_placing(script.clauses, points)


def confirm(conjecture: Conjecture, points: Mapping[str, complex], proof: Result) -> None:
    """`points` places the conjecture's own, and those of the proof's constructions."""
    conditions = check_certificate(*conjecture, proof.constructions, points, proof.steps)
    if unlisted := set(conditions) - set(proof.assumptions):
        raise Rejected(f"it reads from its figure what it does not list: {min(unlisted)}")
    if unused := set(proof.assumptions) - set(conditions):
        raise Rejected(f"it lists a condition that its steps do not need: {min(unused)}")
