"""What has been written so far of a proof by coordinates: the letters that it has named, and the values found."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from ...cartesian.equations import Equation
from ...cartesian.identities import simplified
from ...cartesian.polynomials import Polynomial, Ratio, coefficients, content
from ...cartesian.rules import Rules
from ...cartesian.symbols import Kind, Symbol
from ...language import description as basic
from ...language.formulas import ATOM, PRODUCT, SUM, SUPERSCRIPTS
from ...language.ordinary import Ordinary, shown
from ...language.terms import PI, VARIABLE, Comparison, Operation, Quantity, Term, evaluate, is_constant, quantities
from .terms import ZERO, minus, over, plus, power, rebuilt, times

_PAIRS = ("xy", "pq", "uv", "ab", "cd", "mn", "ef", "gh")
_FUNCTIONS = {"sqrt": "Sqrt", "sin": "Sin", "cos": "Cos"}
ABSOLUTE = "Absolute"
_DENIED = {"=": "≠", ">": "≤", basic.AT_LEAST: "<"}


class Sheet(Ordinary):
    def __init__(self, rules: Rules) -> None:
        self.frame, self.ring = rules.frame, rules.ring
        self.wanted = rules.translation.wanted
        super().__init__(self.frame.instance.description)
        self.quantities: dict[Symbol, Quantity] = {symbol: q for q, symbol in self.frame.symbols.items()}
        for symbol, point in self.frame.coordinates.items():
            self.quantities[symbol] = Quantity(basic.X if symbol.name[0] == "x" else basic.Y, point)
        self.symbols = {quantity: symbol for symbol, quantity in self.quantities.items()}
        self.names: dict[Symbol, str] = {}
        for stated, *_ in self.description.givens:  # the text may have a letter of its own for a coordinate
            match stated:
                case Comparison("=", Quantity(basic.X | basic.Y) as part, Quantity(attribute, letter)):
                    if attribute == VARIABLE and part in self.symbols:
                        self.names[self.symbols[part]] = shown(letter)
        self._letters: dict[str, str] = {}
        self._taken = {*basic.variables_of(self.description)}

    def quantity(self, quantity: Quantity) -> str:
        if (symbol := self.symbol(quantity)) in self.names:
            return self.names[symbol]
        if quantity.attribute in (basic.X, basic.Y):
            return self._pair(quantity.points)[quantity.attribute == basic.Y]
        if quantity.attribute == basic.RADIUS:
            circles = [name for name, _ in self.description.circles]
            is_alone = len(circles) == 1 and "r" not in self._taken
            return "r" if is_alone else shown(f"r_{circles.index(quantity.points) + 1}")
        if quantity.attribute == basic.AREA:
            return "area of " + "△" * (quantity.points.count(" ") == 2) + shown(quantity.points.replace(" ", ""))
        if quantity.attribute == basic.TURN:
            return "reflex " * (self.value(quantity) > 180) + super().quantity(quantity._replace(attribute=basic.SIZE))
        return "area of the region" if quantity.attribute == basic.REGION else super().quantity(quantity)

    def _pair(self, point: str) -> tuple[str, str]:
        if point not in self._letters:
            free = (pair for pair in _PAIRS if self._taken.isdisjoint(pair))
            number = len(self._letters) + 1
            self._letters[point] = next((" ".join(pair) for pair in free), shown(f"x_{number} y_{number}"))
            self._taken |= {*self._letters[point].split()}
        x, y = self._letters[point].split()
        return x, y

    def release(self, point: str) -> None:
        """Its letters may serve for the next point."""
        self._taken -= {*self._letters.pop(point, "").split()}

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        if isinstance(term, Operation) and term.operator == ABSOLUTE:
            return f"|{self.term(term.operands[0])}|", ATOM
        if isinstance(term, Quantity) and re.search(" [+−] ", name := self.quantity(term)):
            return name, SUM
        if isinstance(term, Fraction) and term.denominator > 1 and not degrees:  # 7/2 is as the record has it
            return super()._term(Operation("Div", (Fraction(term.numerator), Fraction(term.denominator))), degrees)
        return super()._term(term, degrees)

    def _product(self, parts: tuple[Term, ...]) -> str:
        if isinstance(parts[-1], Operation) and parts[-1].operator == ABSOLUTE:
            return "½" + self.term(parts[-1])
        first = self._operand(parts[0], PRODUCT)
        return (
            f"({first}){super()._product(parts).removeprefix(first)}"
            if re.fullmatch("−[0-9]+", first) and is_constant(parts[1])
            else super()._product(parts)
        )

    def symbol(self, quantity: Quantity) -> Symbol | None:
        if quantity.attribute == VARIABLE and quantity not in self.symbols:
            return self.ring.named.get(quantity.points)
        is_measure = quantity.attribute in (basic.DISTANCE, basic.SIZE)
        return self.symbols.get(basic.measure(quantity.attribute, *quantity.points.split()) if is_measure else quantity)

    def of_symbol(self, symbol: Symbol) -> Term:
        if symbol.name == "pi":
            return PI
        if symbol.function in _FUNCTIONS and symbol.argument:
            return Operation(_FUNCTIONS[symbol.function], (self.of_ratio(symbol.argument),))
        if symbol.function:
            self.names[symbol] = plainly(symbol.name)
        return self.quantities.get(symbol) or Quantity(VARIABLE, symbol.name)

    def of_polynomial(self, polynomial: Polynomial) -> Term:
        """The highest powers first, unless that would begin with a minus sign."""
        terms = []
        for powers, number in polynomial.terms():
            used = [(symbol, int(powers[symbol.index])) for symbol in self.ring.symbols if powers[symbol.index]]
            used.sort(key=lambda pair: pair[0].kind)
            unknowns = [(-n, symbol.name[0], symbol.index) for symbol, n in used if symbol.kind >= Kind.PARAMETER]
            order = sum(n for n, *_ in unknowns), unknowns, len(used)
            terms.append((order, Fraction(int(number.p), int(number.q)), used))
        terms.sort(key=lambda term: term[0])
        if len(terms) == 2 and terms[0][1] < 0 < terms[1][1]:
            terms.reverse()
        return plus(*(self._monomial(number, used) for _, number, used in terms))

    def _monomial(self, number: Fraction, used: list[tuple[Symbol, int]]) -> Term:
        if not used:
            return number
        surds = [s for s, n in used if n == 1 and s.function == "sqrt" and s.argument and s.argument.rational]
        under = math.prod(Fraction(str(s.argument.rational)) for s in surds if s.argument)
        factors = [power(self.of_symbol(symbol), n) for symbol, n in used if symbol not in surds]
        above = times(Fraction(abs(number.numerator)), *[Operation("Sqrt", (Fraction(under),))] * bool(surds), *factors)
        size = over(above, Fraction(number.denominator))
        return size if number > 0 else minus(ZERO, size)

    def of_ratio(self, ratio: Ratio) -> Term:
        """Over one denominator."""
        if ratio.above.is_zero() or (len(ratio.above) == 1 and ratio.below.is_one()):
            return self.of_polynomial(ratio.above)
        scale = content([*ratio.above.coeffs(), *ratio.below.coeffs()])
        scale *= -1 if self.ring.sign(ratio.below) < 0 else 1
        return over(self.of_polynomial(ratio.above / scale), self.of_polynomial(ratio.below / scale))

    def equation(self, polynomial: Polynomial, sign: str = "=") -> Comparison:
        """A quadratic in one unknown has 0 on the right. Otherwise the numbers stand there."""
        if polynomial.is_zero():
            return Comparison(sign, ZERO, ZERO)
        polynomial = polynomial / content(polynomial.coeffs())
        if sign != "=" or self.frame.coordinates.keys().isdisjoint(self.ring.degrees(polynomial)):
            if sign != "=" or len(Equation.unknowns(self.ring, polynomial)) > 1:
                return Comparison(sign, *self.balanced(polynomial))
        parts = self.ring.split(polynomial, Kind.UNKNOWN)
        known = sum((number for monomial, number in parts if monomial.is_one()), self.ring.zero)
        unknowns = [symbol for symbol in self.ring.degrees(polynomial) if symbol.kind == Kind.UNKNOWN]
        if len(unknowns) == 1 and len(parts) > 2:
            known = self.ring.zero
        left = polynomial - known
        top = min(parts, key=lambda part: (-part[0].total_degree(), sorted(s.name for s in self.ring.degrees(part[0]))))
        way = -1 if sign == "=" and self.ring.sign(top[1]) < 0 else 1
        return Comparison(sign, self.of_polynomial(left * way), self.of_polynomial(-known * way))

    def put(self, term: Term, values: dict[Symbol, Ratio]) -> Term:
        def value(quantity: Quantity) -> Term:
            if (symbol := self.symbol(quantity)) is None:
                return ZERO if quantity.attribute in (basic.X, basic.Y) else quantity
            return self.of_ratio(values[symbol]) if symbol in values else quantity

        return rebuilt(term, value)

    def belied(self, claim: Comparison, values: dict[Symbol, Ratio]) -> str:
        """For one that is false of these values."""
        degrees = any(map(self.is_angle, claim[1:]))
        left, right = (self.term(self.put(side, values), degrees) for side in claim[1:])
        return f"{self.comparison(claim)}, but {left} {_DENIED[claim.sign]} {right}"

    def worked_out(self, polynomial: Polynomial, values: dict[Symbol, Ratio]) -> Ratio:
        total = Ratio.of(polynomial)
        for symbol, value in values.items():
            above, below = (self._at(part, symbol, value) for part in (total.above, total.below))
            total = above / below
        return Ratio.of(self.ring.reduced(total.above), self.ring.reduced(total.below))

    def composed(self, ratio: Ratio, symbol: Symbol, value: Ratio) -> Ratio:
        return self.worked_out(ratio.above, {symbol: value}) / self.worked_out(ratio.below, {symbol: value})

    def ratio_now(self, polynomial: Polynomial, symbol: Symbol, values: dict[Symbol, Ratio]) -> Ratio:
        """The symbol, from an equation that is linear in it."""
        rest, leading = (self.worked_out(part, values) for part in coefficients(polynomial, symbol.variable))
        return self.tidy(-rest / leading)

    def tidy(self, ratio: Ratio) -> Ratio:
        return simplified(self.ring, ratio)

    def balanced(self, polynomial: Polynomial) -> tuple[Term, Term]:
        """The terms that are added, and those that are taken away."""
        context = self.ring.context
        added = context.from_dict({powers: number for powers, number in polynomial.terms() if number > 0})
        return self.of_polynomial(added), self.of_polynomial(added - polynomial)

    def _at(self, polynomial: Polynomial, symbol: Symbol, value: Ratio) -> Ratio:
        total = Ratio.of(self.ring.zero)
        for part in reversed(coefficients(polynomial, symbol.variable)):
            total = total * value + Ratio.of(part)
        return total

    def value(self, term: Term) -> float:
        """On the figure, as it lies on these axes."""

        def measure(quantity: Quantity) -> float:
            if symbol := self.symbol(quantity):
                return self.ring.value(symbol.ratio)
            return 0.0 if quantity.attribute in (basic.X, basic.Y) else self.frame.instance.measure(quantity)

        def plain(part: Term) -> Term:
            if not isinstance(part, Operation):
                return part
            operands = tuple(map(plain, part.operands))
            if part.operator == ABSOLUTE:
                return Operation("Sqrt", (Operation("Mul", operands * 2),))
            return Operation(part.operator, operands)

        try:
            return evaluate(plain(term), measure)
        except (ArithmeticError, ValueError):
            return math.nan

    def agree(self, terms: Iterable[Term]) -> bool:
        """Whether they have one value on the figure. Where there is no figure, nothing can be tested."""
        first, *others = terms = list(terms)
        sizes = [abs(self.value(part)) for term in terms for part in _addends(term)]
        slack = 1e-5 * max(*sizes, 1e-3 * self.frame.size * any(any(quantities(term)) for term in terms), 1e-9)
        return self.ring.is_blind or all(abs(self.value(first) - self.value(other)) <= slack for other in others)


def _addends(term: Term) -> list[Term]:
    if isinstance(term, Operation) and term.operator in ("Add", "Sub", "Neg"):
        return [addend for part in term.operands for addend in _addends(part)]
    return [term]


def plainly(text: str) -> str:
    """`2*x**2 - sqrt(3)` as 2x² − √3."""
    text = re.sub(r"\*\*([0-9]+)", lambda found: found[1].translate(SUPERSCRIPTS), text).replace("**", "^")
    text = re.sub(r"sqrt\(([0-9]+)\)", r"√\1", text).replace("sqrt(", "√(")
    text = re.sub(r"(?<![\w/.√])([0-9]+)\*(?=[^0-9])", r"\1", re.sub(r"\bpi\b", "π", text))
    text = re.sub(r"(?<![^ (])-", "−", text.replace("*", "·"))
    return shown(text.replace(">=", "≥").replace("<=", "≤"))
