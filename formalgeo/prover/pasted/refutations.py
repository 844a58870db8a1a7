"""Proving that a case has no figure."""

from contextlib import suppress
from fractions import Fraction

from ...analytic.refuting import refute_by_coordinates
from ...checker.analytic import check_refutation
from ...exact.numbers import Rejected
from ...language.description import CONVEX, DISTANCE, PERPENDICULAR, POLYGON, SIZE, Description, names_in
from ...language.impossibility import Part, part_of, why_impossible
from ...language.terms import Comparison, Quantity, Term, is_constant
from ...proof.record import BY_COORDINATES, Result
from .answers import conflict_message


def refutation(case: Description, name: str) -> Result | None:
    if found := refute_by_coordinates(case):
        with suppress(Rejected):
            claimed = Result(problem=name, status="contradiction", conflict=found.conflict, steps=found.steps)
            return confirm_refutation(case, claimed)
    return None


def confirm_refutation(case: Description, proof: Result) -> Result:
    """The record that its steps support. Raises Rejected if they support none."""
    check_refutation(case, proof.conflict, proof.steps)
    return Result(
        problem=proof.problem,
        status="contradiction",
        checked=True,
        method=BY_COORDINATES,
        steps=proof.steps,
        conflict=proof.conflict,
        message=f"{_true_reason(case)} {conflict_message(proof.conflict)}".lstrip(),
    )


def _true_reason(case: Description) -> str:
    measures: dict[Part, Term] = {}
    givens = [given.statement for given in case.givens if not given.presumed]
    for given in givens:
        if isinstance(given, Comparison):
            if given.sign == "=" and isinstance(given.left, Quantity) and is_constant(given.right):
                measures |= {part_of(names_in(given.left)): given.right} if given.left[0] in (DISTANCE, SIZE) else {}
        elif given.predicate == PERPENDICULAR and len(set(names := names_in(given))) == 3:
            vertex = max(names, key=names.count)
            first, second = (name for name in names if name != vertex)
            measures[part_of((first, vertex, second))] = Fraction(90)
    polygons = (given for given in givens if given[0] in (CONVEX, POLYGON))
    return why_impossible((names_in(p) for p in polygons if p[0] == CONVEX or len(names_in(p)) == 3), measures)
