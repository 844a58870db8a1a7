"""Two lengths for which a textbook has a formula, where the record finds a point that it does not need."""

from fractions import Fraction
from math import gcd, lcm

from ...cartesian.polynomials import Ratio
from ...language import definitions as defined
from ...language import description as basic
from ...language.answers import parse_formula
from ...language.ordinary import shown
from ...language.terms import Comparison, Fact, Operation, Quantity, Term, evaluate, is_constant, quantities
from ..prose import Line
from .board import GIVEN, Board
from .sheet import ABSOLUTE, Sheet
from .sources import square_of
from .terms import minus, over, place, plus, power, times

_Coefficients = tuple[Fraction, Fraction, Fraction]


def by_a_formula(sheet: Sheet, answer: str | None) -> list[Line]:
    """Nothing, unless one applies and its last line is the record's answer on the figure."""
    wanted, description = sheet.description.wanted, sheet.description
    if not answer or not isinstance(wanted, Quantity) or wanted.attribute != basic.DISTANCE or description.parameters:
        return []
    facts = [(s.predicate, s.points.split()) for s, *_ in description.givens if isinstance(s, Fact)]
    for start, end in (wanted.points.split(), wanted.points.split()[::-1]):
        working = _Working(sheet, wanted, parse_formula(answer))
        for kind, names in facts:
            if kind == defined.TANGENT and names[:2] == [end, start] and working.tangent(start, end, names[2]):
                return working.board.lines
            is_foot = kind == basic.PERPENDICULAR and {*names[:2]} == {start, end}
            if is_foot and (basic.COLLINEAR, [*names[2:], end]) in facts and working.to_line(start, names[2]):
                return working.board.lines
    return []


class _Working:
    def __init__(self, sheet: Sheet, wanted: Quantity, answer: Term) -> None:
        self.sheet, self.wanted, self.answer, self.board = sheet, wanted, answer, Board(sheet, ())
        self.equations = [s for s, *_ in sheet.description.givens if isinstance(s, Comparison) and s.sign == "="]
        self.reasons = {given.statement[1]: given.reason for given in sheet.description.givens}
        self.known = {left: right for _, left, right in self.equations if is_constant(right)}

    def _given(self, *points: str) -> list[int] | None:
        parts = [part for point in points for part in place(point)]
        if not all(part in self.known for part in parts):
            return None
        self.board.take_given(points)
        return self.board.introduce(parts)

    def _exactly(self, term: Term) -> Ratio:
        return self.sheet.frame.term(term)

    def _chain(self, terms: list[Term], reason: str, cited: list[int], about: Term) -> int:
        said = " = ".join(dict.fromkeys(map(self.sheet.term, terms)))
        lit = (Comparison("=", about, about),)
        return self.board.write(said, reason, cited, about=lit) if self.sheet.agree(terms) else 0

    def tangent(self, start: str, contact: str, circle: str) -> bool:
        sheet, centre, radius = self.sheet, self.sheet.frame.centres[circle], basic.measure(basic.RADIUS, circle)
        square = self.known.get(power(radius)) or (power(self.known[radius]) if radius in self.known else None)
        if square is None or not (given := self._given(start, centre)):
            return False
        far, square = basic.measure(basic.DISTANCE, start, centre), sheet.of_ratio(self._exactly(square))
        put = sheet.put(square_of(start, centre), self.board.values)
        apart = sheet.of_ratio(self._exactly(put))
        first = self._chain([power(radius), square], self.reasons.get(power(radius)) or GIVEN, [], radius)
        second = self._chain([power(far), put, apart], "the distance formula", given, far)
        roots = (Operation("Sqrt", (minus(*pair),)) for pair in ((power(far), power(radius)), (apart, square)))
        why = shown(f"Pythagoras' theorem, as the radius {centre}{contact} is perpendicular to the tangent")
        return bool(
            first and second and self._chain([self.wanted, *roots, self.answer], why, [first, second], self.wanted)
        )

    def _line_through(self, point: str) -> _Coefficients | None:
        """Of the equation that the text gives for the line."""
        for _, left, right in self.equations:
            excess = minus(left, right)
            if {*quantities(excess)} == {*place(point)}:
                c, a, b = (
                    Fraction(evaluate(excess, dict(zip(place(point), at, strict=True)).__getitem__)).limit_denominator(
                        10**6
                    )
                    for at in ((0, 0), (1, 0), (0, 1))
                )
                parts = a - c, b - c, c
                scale = Fraction(
                    lcm(parts[0].denominator, parts[1].denominator), gcd(parts[0].numerator, parts[1].numerator)
                )
                scale *= 1 if parts[0] > 0 else -1
                return parts[0] * scale, parts[1] * scale, parts[2] * scale
        return None

    def to_line(self, start: str, through: str) -> bool:
        if not (line := self._line_through(through)):
            return False
        a, b, c = line
        other = None if all(part in self.known for part in place(start)) else self._line_through(start)
        if other and other[:2] == (a, b):
            cited = [self._state([line, other], "the two lines, with the same coefficients of x and y")]
            above, why = minus(c, other[2]), "the distance between parallel lines, |c₁ − c₂|/√(a² + b²)"
        elif given := self._given(start):
            cited = [*given, self._state([line], "the line, as ax + by + c = 0")]
            x, y = (self.known[part] for part in place(start))
            above = plus(Operation("Mul", (a, x)), *(_multiple(b, y),), c)
            why = "the distance from a point to a line, |ax₀ + by₀ + c|/√(a² + b²)"
        else:
            return False
        formula = over(Operation(ABSOLUTE, (above,)), Operation("Sqrt", (plus(power(a), power(b)),)))
        return bool(self._chain([self.wanted, formula, self.answer], why, cited, self.wanted))

    def _state(self, lines: list[_Coefficients], reason: str) -> int:
        x, y = Quantity("Variable", "x"), Quantity("Variable", "y")
        sides = (plus(times(a, x), _multiple(b, y), c) for a, b, c in lines)
        return self.board.write(" and ".join(f"{self.sheet.term(side)} = 0" for side in sides), reason)


def _multiple(number: Fraction, term: Term) -> Term:
    size = times(abs(number), term)
    return size if number > 0 else Operation("Neg", (size,))
