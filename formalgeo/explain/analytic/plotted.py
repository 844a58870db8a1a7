"""Where the text gives the coordinates, a textbook has only to work out slopes and lengths, or to use a formula."""

from collections.abc import Sequence
from fractions import Fraction

from ...language import definitions as defined
from ...language import description as basic
from ...language.ordinary import shown
from ...language.terms import (
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    is_constant,
    quantities,
    substitute,
)
from ..prose import Line
from .board import Board
from .sheet import Sheet
from .sources import square_of, vector
from .terms import ONE, ZERO, over, place, plus, times

_OF_ORDER = (basic.POLYGON, basic.CONVEX, basic.DISTINCT)  # the figure shows these


class _Unfit(Exception):
    """No formula applies, or the figure belies it."""


def by_plotting(sheet: Sheet) -> list[Line]:
    """Nothing, unless each line is so on the figure."""
    working, wanted = _Working(sheet), sheet.description.wanted
    try:
        if wanted is None:
            for claim in sheet.description.claims:
                working.prove(claim)
        else:
            working.divide(wanted)
    except _Unfit:
        return []
    return working.board.lines


class _Working:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.board = sheet, Board(sheet, ())
        self.givens = [given.statement for given in sheet.description.givens]
        self.known = {s.left: s.right for s in self.givens if s[0] == "=" and isinstance(s, Comparison)}
        self.known = {left: right for left, right in self.known.items() if is_constant(right)}
        self._told: dict[str, int] = {}

    def prove(self, claim: Statement) -> None:
        parts = [part for part in defined.primitives(claim, {}) if part[0] not in _OF_ORDER]
        self._plot(*dict.fromkeys(basic.names_in(claim)))
        cited = [self._compare(part) if isinstance(part, Comparison) else self._by_slopes(part) for part in parts]
        if parts != [claim]:
            self.board.write(self.sheet.statement(claim), "by its definition", cited, about=(claim,))

    def divide(self, wanted: Term) -> None:
        """The point that divides a segment in a given ratio."""
        between = (basic.names_in(s) for s in self.givens if s[0] == basic.BETWEEN)
        for a, point, b in (names for names in map(list, between) if wanted in place(names[1])):
            ratio = self.known.get(
                over(basic.measure(basic.DISTANCE, a, point), basic.measure(basic.DISTANCE, point, b))
            )
            if ratio is not None and isinstance(share := self._exactly(ratio), Fraction | Operation):
                share = Fraction(self.sheet.value(share)).limit_denominator(1000)
                m, n, cited = Fraction(share.numerator), Fraction(share.denominator), self._plot(a, b)
                sums = [
                    over(plus(Operation("Mul", (m, self.known[q])), Operation("Mul", (n, self.known[p]))), plus(m, n))
                    for p, q in zip(place(a), place(b), strict=True)
                ]
                at = self.sheet.frame.instance.points[point]
                if all(abs(self.sheet.value(s) - v) < 1e-6 for s, v in zip(sums, (at.real, at.imag), strict=True)):
                    pairs = (", ".join(map(self.sheet.term, pair)) for pair in (sums, map(self._exactly, sums)))
                    why = shown(f"the section formula, as {a}{point} : {point}{b} = {m} : {n}")
                    self.board.write(f"{shown(point)} = ({') = ('.join(pairs)})", why, cited, points=a + point + b)
                    return
        raise _Unfit

    def _plot(self, *points: str) -> list[int]:
        parts = [part for point in points for part in place(point)]
        if not parts or not all(part in self.known for part in parts):
            raise _Unfit
        self.board.take_given(points)
        return self.board.introduce(parts)

    def _exactly(self, term: Term) -> Term:
        return self.sheet.of_ratio(self.sheet.tidy(self.sheet.frame.term(term)))

    def _put(self, term: Term) -> Term:
        return substitute(term, lambda part: self.known.get(part, part))

    def _chain(self, head: str, terms: Sequence[Term], reason: str, points: Sequence[str]) -> int:
        if head not in self._told:
            said = " = ".join((head, *dict.fromkeys(map(self.sheet.term, terms))))
            self._told[head] = self.board.write(said, reason, self._plot(*points), points="".join(points))
        return self._told[head]

    def _slope(self, a: str, b: str) -> tuple[Term | None, int]:
        """None for a vertical line."""
        (run, rise), name = map(self._put, vector(a, b)), shown(a + b)
        if self._exactly(run) == ZERO:
            return None, self._chain(f"{name} is vertical", [], "its ends have one x-coordinate", (a, b))
        slope = self._exactly(over(rise, run))
        return slope, self._chain(f"Slope of {name}", [over(rise, run), slope], "the slope formula", (a, b))

    def _by_slopes(self, claim: Fact) -> int:
        kind, names = claim.predicate, claim.points.split()
        if kind not in (basic.COLLINEAR, basic.PARALLEL, basic.PERPENDICULAR):
            raise _Unfit
        ends = (names[:2], names[::2]) if kind == basic.COLLINEAR else (names[:2], names[2:])
        (one, first), (other, second) = (self._slope(*pair) for pair in ends)
        if kind != basic.PERPENDICULAR:
            holds, why = one == other, "their slopes are equal" if one is not None else "both are vertical"
            why = shown(f"{names[0]}{names[1]} and {names[0]}{names[2]} have one slope") if len(names) == 3 else why
        elif one is None or other is None:
            holds, why = ZERO in (one, other), "one is vertical and the other horizontal"
        else:
            holds, why = self.sheet.agree([times(one, other), -ONE]), "the product of their slopes is −1"
        if not holds:
            raise _Unfit
        return self.board.write(self.sheet.statement(claim), why, (first, second), about=(claim,))

    def _compare(self, claim: Comparison) -> int:
        """Of several that a product offers, the one that holds."""
        lengths: dict[Term, Term] = {}
        for length in dict.fromkeys(quantities(claim)):
            if length.attribute != basic.DISTANCE or claim.sign != "=":
                raise _Unfit
            lengths[length] = Operation("Sqrt", (self._put(square_of(*length.points.split())),))

        def put(term: Term) -> Term:
            return substitute(term, lambda length: self._exactly(lengths[length]))

        options = _factors(claim.left) if claim.right == ZERO else []
        equations = [option.operands for option in options if isinstance(option, Operation) and option[0] == "Sub"]
        sides = next((s for s in equations or [claim[1:]] if self.sheet.agree(map(put, s))), None)
        if sides is None:
            raise _Unfit
        used = dict.fromkeys(length for side in sides for length in quantities(side))
        cited = [
            self._chain(self.sheet.term(q), [lengths[q], put(q)], "the distance formula", q.points.split())
            for q in used
        ]
        left, right = sorted(sides, key=lambda side: isinstance(side, Quantity))
        working = [left, put(left), self._exactly(put(left)), put(right), right]
        working = list(sides) if isinstance(left, Quantity) else working
        said = " = ".join(dict.fromkeys(map(self.sheet.term, working)))
        why = "so the triangle is right-angled, by the converse of Pythagoras' theorem" * (
            len(used) == 3 and "²" in said and len(options) == 3
        )
        return self.board.write(said, why, cited, about=(Comparison("=", left, right),))


def _factors(term: Term) -> list[Term]:
    if isinstance(term, Operation) and term.operator == "Mul":
        return [factor for part in term.operands for factor in _factors(part)]
    return [term]
