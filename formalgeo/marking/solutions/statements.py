"""A link that holds, as a statement that the provers take."""

from fractions import Fraction

from ...language.terms import Operation, Statement, Term, equal
from ...readers.words.solutions.syntax import RATIO, UNIT, Expression, Name, Numeral, operators_in
from .comparing import Outcome
from .ledger import Ledger

_SAME = frozenset(("Add", "Sub", "Mul", "Div", "Neg", "Pow", "Sqrt", "pi", "Sin", "Cos", "Tan"))


def statement_of(left: Expression, right: Expression, outcome: Outcome, ledger: Ledger) -> Statement | None:
    """None unless it holds exactly, as it is most plainly read, and has only names that stand for measures."""
    if outcome.rounded or not outcome.plainly or not outcome.world:
        return None
    figure, terms = outcome.world.figure, dict[Name, Term]()
    for name in outcome.names:
        if not ledger.is_measured(name) or figure.scale != 1 or not (senses := figure.senses(name, ledger.triangles)):
            return None
        terms[name] = senses.likely[0]
    try:
        return equal(_term(left, terms), _term(right, terms))
    except KeyError:
        return None


def _term(expression: Expression, terms: dict[Name, Term]) -> Term:
    if isinstance(expression, Numeral):
        return Fraction(expression.value)
    if isinstance(expression, Name):
        return terms[expression]
    operator, operands = expression.operator, tuple(_term(operand, terms) for operand in expression.operands)
    if operator == UNIT:
        return operands[0]
    if operator == RATIO and len(operands) == 2:
        return Operation("Div", operands)
    if operator not in _SAME or (operator in ("Sin", "Cos", "Tan") and "pi" in operators_in(expression)):
        raise KeyError(operator)
    return Operation(operator, operands)
