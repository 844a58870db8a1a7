"""A count that is rounded to a whole number. The record starts from its bounds, and a textbook from the quotient."""

import math
from fractions import Fraction

from ...language import description as basic
from ...language.phrases import measured
from ...language.terms import Comparison, Operation, Quantity, Term, is_constant, quantities
from ..prose import Line
from .board import GIVEN, Board
from .sheet import Sheet
from .terms import rebuilt


def by_rounding(sheet: Sheet, answer: str | None) -> list[Line]:
    """Nothing, unless each measure in the count has a given of its own, and the count rounds to the answer."""
    wanted, givens, board = sheet.description.wanted, sheet.description.givens, Board(sheet, ())
    if not isinstance(wanted, Quantity) or basic.fact(basic.WHOLE, wanted.points) not in (g.statement for g in givens):
        return []
    stated = [(given.statement, given.reason) for given in givens if isinstance(given.statement, Comparison)]
    bounds = (side for s, _ in stated if wanted in quantities(s) for side in s[1:])
    count = next((side for side in bounds if not is_constant(side) and wanted not in quantities(side)), None)
    if count is None:
        return []
    values: dict[Quantity, Term] = {}
    for measure in dict.fromkeys(quantities(count)):
        sources = [(s, why) for s, why in stated if s.sign == "=" and {*quantities(s)} == {measure}]
        if not sources:
            return []
        values[measure] = Fraction(f"{sheet.frame.instance.measure(measure):.9g}")
        forms = (sheet.comparison(each) for each in (sources[0][0], Comparison("=", measure, values[measure])))
        board.write(", so ".join(dict.fromkeys(forms)), sources[0][1] or GIVEN)
    value = sheet.frame.instance.measure(count)
    ways = {str(math.floor(value)): "rounding down", str(math.ceil(value)): "rounding up"}
    formula = next((each for each in sheet.description.formulas if each.term == count), None)
    if answer not in ways or not isinstance(count, Operation):
        return []
    chain = [*([formula.name] if formula else []), sheet.term(count), sheet.term(rebuilt(count, values.__getitem__))]
    said = f"{' = '.join(chain)} ≈ {measured(value).removeprefix('about ')}"
    last = board.write(said, formula.law if formula else "", range(1, len(board.lines) + 1))
    board.write(f"{sheet.term(wanted)} = {answer}", f"{ways[answer]} to a whole number", [last])
    return board.lines
