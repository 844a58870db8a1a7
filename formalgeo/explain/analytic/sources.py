"""What each first equation of a proof by coordinates comes from, in the form of the formula that a textbook names."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ...cartesian.equations import DEFINED, LET, TANGENTS, Equation
from ...cartesian.polynomials import Polynomial, Unsound, coefficients, proportional
from ...cartesian.symbols import Symbol
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import corners_of, sides_of
from ...language.ordinary import Ordinary, shown
from ...language.terms import VARIABLE, Comparison, Fact, Operation, Quantity, Statement, Term, quantities, rewrite
from .board import GIVEN
from .sheet import ABSOLUTE, Sheet, plainly
from .terms import HALF, ONE, ZERO, Pair, minus, over, place, plus, power, times

_PARALLELOGRAMS = (defined.PARALLELOGRAM, defined.RECTANGLE, defined.RHOMBUS, defined.SQUARE)
_DISTANCE, _SHOELACE = "the distance formula", "the shoelace formula"


class Source(NamedTuple):
    left: Term
    right: Term
    said: str  # what is given, if anything is
    method: str = ""
    about: tuple[Statement, ...] = ()
    vectors: tuple[Pair, ...] = ()  # if one of them lies along an axis, the equation is evident
    sums: bool = False  # whether it says that two sums of coordinates are equal
    is_plain: bool = False  # whether it is a given just as it stands
    is_bare: bool = False  # whether it is only a polynomial, which is no clearer with values put in
    is_general: bool = False  # whether its right side is worth showing before values are put in

    @property
    def reason(self) -> str:
        return ", by ".join(filter(None, (self.said, self.method)))


def vector(start: str, end: str) -> Pair:
    (x, y), (p, q) = place(end), place(start)
    return minus(x, p), minus(y, q)


def square_of(a: str, b: str) -> Term:
    return plus(*map(power, vector(a, b)))


class Sources:
    def __init__(self, sheet: Sheet, equations: Iterable[Equation]) -> None:
        self.sheet, self._known = sheet, list[tuple[Polynomial, Source]]()
        description = sheet.description
        found = [
            source._replace(said=given.reason) if given.reason else source
            for given in description.givens
            for source in self.of(given.statement)
        ]
        for source in (*found, *self._definitions()):
            with suppress(Unsound):
                self._known.append((self._polynomial(source), source))
        self._named = {e: meant for e in equations if e.rule in (DEFINED, LET) and (meant := self._meaning(e))}

    def __call__(self, equation: Equation) -> Source | None:
        alike = (source for known, source in self._known if proportional(known, equation.polynomial))
        if equation.rule == TANGENTS:  # it has lost the factors that are not zero
            angles = {self.sheet.quantities.get(symbol) for symbol in equation.premises[0].degrees}
            own = (
                (known, s)
                for known, s in self._known
                if not s.is_plain and s.about and angles == {*quantities(s.about[0])}
            )
            alike = (source for _, source in own)
        return self._named.get(equation) or (next(alike, None) if equation.sign == "=" else None)

    def is_naming(self, equation: Equation) -> bool:
        return equation in self._named

    def regular(self, point: str) -> str:
        """That the point is a vertex of a regular polygon, if it is."""
        stated = (given.statement for given in self.sheet.description.givens)
        shapes = (s for s in stated if isinstance(s, Fact) and s.predicate in (defined.REGULAR, defined.SQUARE))
        return next((self.sheet.statement(shape) for shape in shapes if point in shape.points.split()), "")

    def _meaning(self, naming: Equation) -> Source | None:
        """Of a symbol that stands for what is wanted, for a tangent, or for what a claim makes zero."""
        sheet, symbol = self.sheet, self.sheet.ring.named.get(naming.points)
        if symbol is None or naming.degrees.get(symbol) != 1:
            return None
        if (region := sheet.quantities.get(symbol)) and region.attribute == basic.REGION:
            rest, leading = coefficients(naming.polynomial, symbol.variable)
            why = "adding the sectors and triangles along its boundary"
            return Source(region, sheet.of_polynomial(-rest / leading), why) if leading.is_constant() else None
        if symbol in sheet.quantities:
            return None
        own, wanted = Quantity(VARIABLE, symbol.name), sheet.description.wanted
        if symbol is self.sheet.wanted and wanted is not None:
            formula = next((each for each in sheet.description.formulas if each.term == wanted), None)
            sheet.names[symbol] = formula.name if formula else "" if _has_coordinates(wanted) else sheet.term(wanted)
            return Source(own, wanted, formula.law if formula else "", is_general=not _has_coordinates(wanted))
        if naming.rule == LET:
            return self._tangent(symbol, naming)
        rest = coefficients(naming.polynomial, symbol.variable)[0]
        for source in (source for claim in sheet.description.claims for source in self.of(claim)):
            with suppress(Unsound):
                if proportional(self._polynomial(source), rest):
                    excess = minus(self._vanishing(source.left), source.right)
                    if sheet.agree([own, excess]) or sheet.agree([own, excess := minus(source.right, source.left)]):
                        sheet.names[symbol] = "" if _has_coordinates(excess) else sheet.term(excess)
                        return Source(
                            own, excess, f"so {source.reason}" if _has_coordinates(excess) else "substituting"
                        )
        return None

    def _vanishing(self, term: Term) -> Term:
        """Of a product, a factor that is zero."""
        factors = term.operands if isinstance(term, Operation) and term.operator == "Mul" else ()
        return next((part for part in factors if any(quantities(part)) and self.sheet.agree([part, ZERO])), term)

    def _tangent(self, symbol: Symbol, naming: Equation) -> Source | None:
        sheet, inside = self.sheet, re.fullmatch(r"\S+ = tan\((.*)\)", naming.text)
        if not inside:
            return None
        own, angle = Quantity(VARIABLE, symbol.name), sheet.quantities.get(sheet.ring.named.get(inside[1]))  # type: ignore[arg-type]
        sheet.names[symbol] = f"tan {sheet.term(angle)}" if angle else f"tan({plainly(inside[1])})"
        if not angle:
            return None
        ratio = over(Operation(ABSOLUTE, (_cross(*angle.points.split()),)), _dot(*angle.points.split()))
        why = "the cross product of its arms over their dot product"
        return Source(own, ratio, why, about=(Comparison("=", angle, angle),)) if sheet.agree([own, ratio]) else None

    def _polynomial(self, source: Source) -> Polynomial:
        """Raises Unsound if it speaks of a quantity that the proof does not."""
        sheet = self.sheet

        def unsigned(term: Term) -> Term:
            if not isinstance(term, Operation):
                return term
            if term.operator == ABSOLUTE:
                return term.operands[0] if sheet.value(term.operands[0]) > 0 else minus(ZERO, term.operands[0])
            if term.operator == "Tan" and sheet.value(term.operands[0]) == 90:
                raise Unsound("it has no tangent")
            return Operation(term.operator, tuple(map(unsigned, term.operands)))

        excess = Operation("Sub", (unsigned(source.left), unsigned(source.right)))
        if any(q.attribute not in (basic.X, basic.Y) and not sheet.symbol(q) for q in quantities(excess)):
            raise Unsound("it has no symbol")
        return sheet.ring.reduced(sheet.frame.term(excess).above)

    def of(self, stated: Statement) -> Iterator[Source]:
        sheet, said = self.sheet, self._said(stated)
        if isinstance(stated, Fact) and stated.predicate in _PARALLELOGRAMS:
            a, b, c, d = map(place, stated.points.split())
            for i in (0, 1):
                why = f"{said}, so its diagonals have one midpoint"
                yield Source(plus(a[i], c[i]), plus(b[i], d[i]), why, "", (stated,), sums=True)
        for part in defined.primitives(stated, dict(sheet.description.circles)):
            is_plain = isinstance(stated, Fact) and stated.predicate in (defined.ON_CIRCLE, *_PARALLELOGRAMS)
            words = said if is_plain or part == stated else f"{self._said(part)}, as {said}"
            found = self._of_fact(part) if isinstance(part, Fact) else self._of_comparison(part)
            is_itself = part == stated and isinstance(part, Comparison) and " is on " not in said
            for source in found:
                yield source._replace(said=GIVEN if is_itself and source.is_plain else words, about=(part,))

    def _said(self, stated: Statement) -> str:
        """An equation in the coordinates of one point is that of a line through it."""
        found = {*quantities(stated)}
        points = {quantity.points for quantity in found if quantity.attribute in (basic.X, basic.Y)}
        if not points:
            return self.sheet.statement(stated)
        if len(found) != 2 or len(points) != 1 or found != {*place(min(points))}:
            return GIVEN
        line = rewrite(stated, lambda quantity: Quantity(VARIABLE, quantity.attribute.lower()))
        return f"{shown(min(points))} is on the line {Ordinary(self.sheet.description).statement(line)}"

    def _of_comparison(self, stated: Comparison) -> Iterator[Source]:
        _, left, right = stated
        yield Source(left, right, "", is_plain=True)
        lengths = [q.points.split() for q in quantities(stated) if q.attribute == basic.DISTANCE]
        if lengths and (sides := self._squared(left, right)):
            yield Source(*sides, "", _DISTANCE, vectors=(vector(*lengths[0]),) * (len(lengths) == 1))
        for angle, size in ((left, right), (right, left)):
            if isinstance(angle, Quantity) and angle.attribute in (basic.SIZE, basic.TURN):
                yield from self._of_angle(size, *angle.points.split())

    def _squared(self, left: Term, right: Term) -> Pair | None:
        def squared(term: Term) -> Term:
            if isinstance(term, Quantity) and term.attribute == basic.DISTANCE:
                return square_of(*term.points.split())
            if isinstance(term, Operation) and term.operator in ("Mul", "Div") and any(quantities(term)):
                return Operation(term.operator, tuple(map(squared, term.operands)))
            return power(term)

        sides = squared(left), squared(right)
        return None if any(q.attribute == basic.DISTANCE for side in sides for q in quantities(side)) else sides

    def _of_angle(self, size: Term, a: str, vertex: str, b: str) -> Iterator[Source]:
        if size == 90:
            yield from self._perpendicular(vector(vertex, a), vector(vertex, b))
            return
        for (across, level), (x, y) in ((vector(vertex, a), vector(vertex, b)), (vector(vertex, b), vector(vertex, a))):
            if abs(self.sheet.value(level)) < 1e-7 * self.sheet.frame.size:  # one arm is parallel to the x-axis
                x = x if self.sheet.value(across) > 0 else minus(ZERO, x)
                y = y if self.sheet.value(y) > 0 else minus(ZERO, y)
                yield Source(y, times(x, Operation("Tan", (size,))), "")

    def _of_fact(self, stated: Fact) -> Iterator[Source]:
        kind, names = stated.predicate, stated.points.split()
        if kind == basic.MIDPOINT:
            for middle, a, b in zip(*map(place, names), strict=True):
                yield Source(middle, over(plus(a, b), Fraction(2)), "", "the midpoint formula", sums=True)
        elif kind in (basic.COLLINEAR, basic.BETWEEN, basic.ON_RAY):
            a, b, p = (names[0], names[2], names[1]) if kind == basic.BETWEEN else names
            yield from self._parallel(vector(a, p), vector(a, b), vector(b, p))
        elif kind == basic.PARALLEL:
            yield from self._parallel(vector(*names[:2]), vector(*names[2:]))
        elif kind == basic.PERPENDICULAR:
            yield from self._perpendicular(vector(*names[:2]), vector(*names[2:]))
        elif kind == basic.BISECTS:
            a, vertex, b, p = names
            yield Source(
                times(_cross(a, vertex, p), _dot(p, vertex, b)),
                times(_cross(p, vertex, b), _dot(a, vertex, p)),
                "",
                "the equal tangents of its halves",
                is_bare=True,
            )
        elif kind == basic.CONCYCLIC:
            a, b, c, d = names
            yield Source(
                times(_cross(a, c, b), _dot(a, d, b)),
                times(_cross(a, d, b), _dot(a, c, b)),
                "",
                "equal angles",
                is_bare=True,
            )

    def _has_slope(self, *vectors: Pair) -> bool:
        is_upright = (abs(self.sheet.value(x)) < 1e-7 * self.sheet.frame.size for x, _ in vectors)
        return not self.sheet.ring.is_blind and not any(is_upright)

    def _parallel(self, u: Pair, v: Pair, *more: Pair) -> Iterator[Source]:
        if self._has_slope(u, v):
            yield Source(over(u[1], u[0]), over(v[1], v[0]), "", "equal slopes", vectors=(u, v, *more))
        yield Source(times(u[1], v[0]), times(v[1], u[0]), "", vectors=(u, v, *more))

    def _perpendicular(self, u: Pair, v: Pair) -> Iterator[Source]:
        if self._has_slope(u, v):
            slopes = times(over(u[1], u[0]), over(v[1], v[0]))
            yield Source(slopes, -ONE, "", "the product of their slopes", vectors=(u, v))
        yield Source(plus(times(u[0], v[0]), times(u[1], v[1])), ZERO, "", "their dot product", vectors=(u, v))

    def _definitions(self) -> Iterator[Source]:
        for quantity in list(self.sheet.frame.symbols):
            names, about = quantity.points.split(), (Comparison("=", quantity, quantity),)
            if quantity.attribute == basic.DISTANCE:
                yield Source(power(quantity), square_of(*names), "", _DISTANCE, about, (vector(*names),))
            elif quantity.attribute == basic.AREA:
                yield Source(quantity, times(HALF, Operation(ABSOLUTE, (_shoelace(names),))), "", _SHOELACE, about)


def _has_coordinates(term: Term) -> bool:
    return any(quantity.attribute in (basic.X, basic.Y) for quantity in quantities(term))


def _cross(a: str, vertex: str, b: str) -> Term:
    (p, q), (x, y) = vector(vertex, a), vector(vertex, b)
    return minus(times(p, y), times(q, x))


def _dot(a: str, vertex: str, b: str) -> Term:
    (p, q), (x, y) = vector(vertex, a), vector(vertex, b)
    return plus(times(p, x), times(q, y))


def _shoelace(names: list[str]) -> Term:
    if len(names) == 3:
        return plus(*(times(place(a)[0], minus(place(b)[1], place(c)[1])) for c, a, b in corners_of(tuple(names))))
    pairs = [(place(a), place(b)) for a, b in sides_of(tuple(names))]
    forwards = plus(*(times(x, q) for (x, _), (_, q) in pairs))
    return minus(forwards, plus(*(times(p, y) for (_, y), (p, _) in pairs)))
