"""Deductions as a record, once the checker has accepted them."""

from collections.abc import Mapping, Sequence

from ...checker.olympiad.certificate import check_certificate
from ...checker.verdicts import TRUE
from ...language.olympiad.script import Clause, behind
from ...olympiad.tracing import Deduction
from ...proof.record import BY_CLOSURE, Result
from ...proof.steps import DRAWN, GIVEN, Step
from .checking import Conjecture
from .naming import Naming, coordinates_of


def record_of(
    name: str,
    conjecture: Conjecture,
    naming: Naming,
    points: Mapping[str, complex],
    clauses: Sequence[Clause],
    deductions: Sequence[Deduction],
) -> Result:
    """Of the auxiliary `clauses`, it keeps those that are used. It raises Rejected for a faulty proof."""
    own, names = len(conjecture.points), naming.names
    steps = tuple(_step(number, deduction, naming, own) for number, deduction in enumerate(deductions, 1))
    if clauses:
        used = {names[point] for step in deductions for point in (*step.points, *step.conclusion.points)}
        clauses = behind(used, clauses)
    points = {point: points[point] for point in (*names[:own], *(new for clause in clauses for new in clause.new))}
    constructions = tuple(map(str, clauses))
    return Result(
        problem=name,
        status="solved",
        answer=TRUE,
        checked=True,
        method=BY_CLOSURE,
        steps=steps,
        constructions=constructions,
        assumptions=check_certificate(*conjecture, constructions, points, steps),
        coordinates=coordinates_of(points),
    )


def _step(number: int, deduction: Deduction, naming: Naming, own: int) -> Step:
    rule, points, premises, conclusion, weights = deduction
    if rule == GIVEN and max(conclusion.points) >= own:
        rule = DRAWN
    where, earlier = " ".join([naming.names[point] for point in points]), tuple([premise + 1 for premise in premises])
    return Step(number, rule, where, earlier, str(naming.written(conclusion)), tuple(map(str, weights)))
