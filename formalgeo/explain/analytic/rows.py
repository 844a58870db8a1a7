"""The working of one equation: with its values put in, tidied, and solved. Raises Unsound if the figure belies it."""

from collections.abc import Sequence

from ...cartesian.equations import Equation
from ...cartesian.polynomials import Polynomial, Ratio, Unsound, coefficients, factors, proportional
from ...cartesian.symbols import Symbol
from ...language import description as basic
from ...language.terms import Comparison, Operation, Quantity, Term, is_constant
from ..prose import Link
from .sheet import Sheet
from .sources import Source
from .terms import ZERO, power, times

Solved = tuple[Symbol, Ratio] | None
_LONGEST = 110  # characters in a row that only shows what was put in
_IN_THE_FIGURE = "the root that fits the figure"


class Rows:
    def __init__(self, sheet: Sheet, values: dict[Symbol, Ratio], sign: str) -> None:
        self.sheet, self.values, self.sign = sheet, values, sign
        self.links: list[Link] = []

    def last_of(self, result: Polynomial, solved: Solved) -> Comparison:
        if solved:
            return Comparison("=", self.sheet.of_symbol(solved[0]), self.sheet.of_ratio(solved[1]))
        return self.sheet.equation(result, self.sign)

    def close(self, said: str) -> None:
        if self.links:
            last = self.links.pop()
            self.links.append(
                last._replace(statement=f"{last.statement}, {'and' if ', so ' in last.statement else 'so'} {said}")
            )

    def work(
        self,
        source: Source,
        puts: dict[Symbol, Ratio],
        raw: Polynomial,
        result: Polynomial,
        solved: Solved,
        taken: bool,
    ) -> None:
        sheet, last = self.sheet, self.last_of(result, solved)
        left, right = (sheet.put(side, self.values | puts) for side in source[:2])
        if not taken and self._by_formula(source, right, last, solved):
            return
        if self.sign == "=" and is_constant(left) and not is_constant(right):
            left, right = right, left
        if not (taken or source.is_bare) and len(sheet.term(left) + sheet.term(right)) <= _LONGEST:
            self._add([left, right])
        unknowns = Equation.unknowns(sheet.ring, raw)
        if self.sign != "=" or raw.is_zero() or proportional(raw, result) or not solved:
            if solved and len(unknowns) == 1 and self.links and len(self.links[0].statement) > 24:
                self._add(sheet.equation(raw)[1:])
            if solved or not self.links or unknowns.keys() <= sheet.frame.coordinates.keys() or len(unknowns) < 2:
                self._add(last[1:])
        elif unknowns == {solved[0]: 2}:
            self._quadratic(raw, *solved)
        else:
            self._factorised(raw, last)
        if len(self.links) == 2 and not self.links[1].reason and solved:
            self.links = [Link(f"{self.links[0].statement}, so {self.links[1].statement}", "")]

    def _add(self, terms: Sequence[Term], reason: str = "") -> None:
        sheet = self.sheet
        if self.sign == "=" and not sheet.agree(terms):
            raise Unsound("it is not so in the figure")
        degrees = any(map(sheet.is_angle, terms))
        said = f" {self.sign.replace('>=', '≥')} ".join(
            filter(None, dict.fromkeys(sheet.term(term, degrees) for term in terms))
        )
        if len(terms) == 2 and " = " not in said and self.sign == "=":
            return
        if not any({*said.split(" = ")} == {*link.statement.split(" = ")} for link in self.links):
            self.links.append(Link(said, reason))
        elif reason:
            self.links[-1] = self.links[-1]._replace(reason=reason)

    def _by_formula(self, source: Source, put: Term, last: Comparison, solved: Solved) -> bool:
        """BD = √(1² + 7²) = √50 = 5√2."""
        if not solved or self.sign != "=":
            return False
        head, sheet = last.left, self.sheet
        middle = [put] * (len(sheet.term(put)) <= _LONGEST)
        if source.left == head:
            general = [source.right] * (source.is_general and source.right != head)
            self._add([head, *general, *middle, last.right])
        elif source.left == power(head) and isinstance(head, Quantity) and head.attribute == basic.DISTANCE:
            square = sheet.of_ratio(sheet.tidy(solved[1] * solved[1]))
            is_direct = isinstance(put, Operation) and put.operator == "Pow"
            under = [] if is_direct else [*middle, *[square] * is_constant(square)]
            self._add([head, *(Operation("Sqrt", (term,)) for term in under), last.right])
        else:
            return False
        return bool(self.links)

    def _quadratic(self, raw: Polynomial, symbol: Symbol, root: Ratio) -> None:
        sheet, unknown = self.sheet, self.sheet.of_symbol(symbol)
        _, b, a = coefficients(raw, symbol.variable)
        other = sheet.tidy(Ratio.of(-b, a) - root)
        is_single = (symbol.positive and sheet.ring.value(other) <= 0) or (other - root).above.is_zero()
        if b.is_zero() and self.links and self.links[-1].statement.startswith(sheet.term(power(unknown)) + " = "):
            pass
        elif b.is_zero():
            self._add([power(unknown), sheet.of_ratio(sheet.tidy(root * root))])
        else:
            self._add(sheet.equation(raw)[1:])
            if not is_single:
                both = (sheet.comparison(Comparison("=", unknown, sheet.of_ratio(value))) for value in (root, other))
                self.links.append(Link(" or ".join(both), ""))
        reason = (
            "the other root is not positive" * (not b.is_zero() and symbol.positive) if is_single else _IN_THE_FIGURE
        )
        self._add([unknown, sheet.of_ratio(root)], reason)

    def _factorised(self, raw: Polynomial, last: Comparison) -> None:
        sheet, reason = self.sheet, ""
        parts = [(part, count) for part, count in factors(raw) if Equation.unknowns(sheet.ring, part)]
        parts = [(part, count) for part, count in parts if len(part) > 1 or not sheet.ring.sign(part)]
        if len(parts) > 1 and sum(len(part) for part, _ in parts) <= 10:
            self._add([times(*(power(sheet.of_polynomial(part), count) for part, count in parts)), ZERO], "factorising")
            reason = f"the other factor{' is' if len(parts) == 2 else 's are'} not 0 in this figure"
        self._add(last[1:], reason)
