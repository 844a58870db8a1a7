"""What a step of algebra is to show: a value, the several values of an unknown, a claim, or a conflict."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...language.terms import Comparison, Quantity
from ...proof.steps import ALGEBRA, CASES, Conclusion, Wanted
from .. import polynomials as poly
from ..algebra import Algebra
from ..polynomials import Polynomial
from ..state import Target
from ..symbols import Constraint
from ..table import Support
from ..tolerance import ROOT, close
from . import tolls
from .chasing import Question
from .equations import Equations
from .ledger import Item, Way

CONFLICT = "conflict"


class Aim(NamedTuple):
    item: Item
    says: Wanted | Conclusion
    question: Question | None  # for a chase
    target: Target | None  # for the tables; a conflict has none
    extra: int = 0  # beyond the toll of the algebra
    points: str = ""
    parameters: str = ""

    def way(self, cited: Sequence[Item], toll: int) -> Way:
        rule = CASES if isinstance(self.says, Wanted) and self.says.values else ALGEBRA
        is_claim = bool(self.parameters)
        cost = toll + self.extra - is_claim  # a rule can cite two equations as they stand
        return Way(self.item, tuple(cited), cost, rule, self.says, self.points, self.parameters, is_claim)

    def support(self, algebra: Algebra) -> Support | None:
        if self.target is None:
            return algebra.conflict
        if self.target.unknown:
            return self.target.support(algebra)
        return self.target.claim and algebra.follows(self.target.claim)


def conflict() -> Aim:
    return Aim(CONFLICT, (), None, None)


def value(equations: Equations, unknown: int, number: float) -> Aim:
    says, extra = Wanted(equations.symbols.meaning[unknown]), tolls.of_value(equations, unknown, number)
    return Aim(unknown, says, _roots(equations, unknown, (number,)), Target(unknown, Constraint({}), None), extra)


def values(equations: Equations, item: Item, wanted: Wanted) -> Aim:
    """The one value of a term that is no quantity, or the several of any term."""
    assert wanted.term is not None
    named = equations.symbols.names.term(wanted.term)
    assert named is not None  # a checked step has spoken of it
    unknown, definition = equations.symbols.definition(named)
    question = _roots(equations, unknown, wanted.values)
    if not isinstance(named, Quantity) and (helpers := [part for part in definition.helpers if any(part.values())]):
        question = question._replace(start=helpers[0], toll=2)
    if len(wanted.values) > 1:
        return Aim(item, wanted, question, Target(0, definition, None))
    return Aim(item, Wanted(wanted.term), question, Target(unknown, definition, None))


def claim(item: Item, says: Comparison, constraint: Constraint, points: str = "", parameters: str = "") -> Aim:
    is_plain = not (constraint.strict or constraint.helpers)
    question = Question(frozenset(), _is_zero, constraint.polynomial, True) if is_plain else None
    return Aim(item, (says,), question, Target(0, Constraint({}), constraint), 0, points, parameters)


def _is_zero(polynomial: Polynomial) -> bool:
    return not polynomial


def _roots(equations: Equations, unknown: int, numbers: Sequence[float]) -> Question:
    kept = frozenset((unknown, *equations.symbols.sine_and_cosine.get(unknown, ())))
    return Question(kept, partial(_has_roots, equations, unknown, numbers))


def _has_roots(equations: Equations, unknown: int, numbers: Sequence[float], polynomial: Polynomial) -> bool:
    roots = equations.roots(Constraint(polynomial), unknown) if poly.unknowns(polynomial) else None
    return roots is not None and len(roots) == len(numbers) and all(map(partial(close, tolerance=ROOT), roots, numbers))
