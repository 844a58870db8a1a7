"""A link of a chain, as a statement that the provers take."""

from fractions import Fraction

from ...language.terms import Operation, Statement, Term, equal
from ...readers.words.solutions.syntax import RATIO, UNIT, Expression, Name, Numeral, names_in, operators_in
from .figures import Figure
from .ledger import Ledger

_SAME = frozenset(("Add", "Sub", "Mul", "Div", "Neg", "Pow", "Sqrt", "pi", "Sin", "Cos", "Tan"))


def statement_of(left: Expression, right: Expression, figure: Figure, ledger: Ledger) -> Statement | None:
    """As it is most plainly read. None unless all its names stand for measures of the figure."""
    terms = dict[Name, Term]()
    for name in names_in(left, right):
        if (
            not ledger.is_measured(name)
            or not figure.is_the_problem_s
            or not (senses := figure.senses(name, ledger.triangles))
        ):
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
