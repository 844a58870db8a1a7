"""Statements in ordinary notation: ∠ABC = 40°, AB ∥ CD, 3√2."""

from fractions import Fraction

from ..givens.names import SHAPE_AREA, Names, plain
from ..givens.wording import fill
from ..language.formulas import Formulas
from ..language.terms import ANGLE, ARC, VARIABLE, Fact, Quantity, Statement, Term
from ..language.writer import write, write_quantity


class Notation(Formulas):
    angles = (ANGLE, ARC)

    def __init__(self, names: Names) -> None:
        self.names = names
        self.spelling: dict[Term | None, Quantity] = {}  # a quantity keeps the spelling that it first had

    def statement(self, statement: Statement) -> str:
        if isinstance(statement, Fact):
            notion = self.names.theory.predicate(statement)
            return fill(notion.says, notion.parameters, statement.points) or write(statement)
        return self.comparison(statement)

    def quantity(self, quantity: Quantity) -> str:
        quantity = plain(self.spelling.setdefault(self.names.quantity(quantity), quantity))
        if quantity.attribute == VARIABLE:
            return quantity.points
        if quantity.attribute == SHAPE_AREA:
            edges = [edge if len(edge) == 2 else f"arc {edge[1:]}" for edge in quantity.points.split(",")]
            return f"area({', '.join(edges)})"
        notion = self.names.theory.quantity(quantity)
        return fill(notion.says, notion.parameters, quantity.points) or write_quantity(quantity)

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        if isinstance(term, Quantity) and term.attribute.startswith("FacesIn"):
            term = self.names.quantity(term) or Fraction(0)
        return super()._term(term, degrees)
