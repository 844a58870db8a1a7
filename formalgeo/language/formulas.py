"""Formulas in ordinary notation: 3√2, (2x + 15)°."""

import math
import re
from fractions import Fraction

from .terms import VARIABLE, Comparison, Operation, Quantity, Statement, Term, evaluate, is_constant, quantities
from .writer import write_term

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUM, PRODUCT, POWER, ATOM = range(4)
_RATIO = re.compile(r"(sin|cos|tan)\b")
_WORD = re.compile(r"(?!sin|cos|tan)[a-z]{3}")
_RADIAN = math.degrees(1)
_INVERSE = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}


class Formulas:
    """A subclass says how a quantity is written, and which are `angles`."""

    angles: tuple[str, ...] = ()
    numbers: tuple[str, ...] = (VARIABLE,)  # these count degrees, where they stand for an angle: (2x + 15)°

    def quantity(self, quantity: Quantity) -> str:
        raise NotImplementedError

    def comparison(self, statement: Comparison) -> str:
        degrees = self.is_angle(statement.left) or self.is_angle(statement.right)
        sign = statement.sign.replace(">=", "≥")
        return f"{self.term(statement.left, degrees)} {sign} {self.term(statement.right, degrees)}"

    def term(self, term: Term, degrees: bool = False) -> str:
        return self._term(term, degrees)[0]

    @classmethod
    def is_angle(cls, item: Term | Statement) -> bool:
        if isinstance(item, Quantity):
            return item.attribute in cls.angles
        if not isinstance(item, Operation) or item.operator not in ("Add", "Sub", "Neg", "Mul", "Div"):
            return False
        if item.operator == "Div":
            return cls.is_angle(item.operands[0]) and is_constant(item.operands[1])
        measures = {quantity.attribute for quantity in quantities(item)}
        return any(map(cls.is_angle, item.operands)) and measures <= {*cls.angles, *cls.numbers}

    def _operand(self, term: Term, least: int, degrees: bool = False) -> str:
        text, binding = self._term(term, degrees)
        return text if binding >= least else f"({text})"

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        if degrees and (measures := {q.attribute for q in quantities(term)}) and measures <= set(self.numbers):
            is_short = re.fullmatch(r"[0-9]*\w", text := self.term(term))
            return (text if is_short else f"({text})") + "°", PRODUCT if is_short else POWER
        if isinstance(term, Quantity):
            return self.quantity(term), ATOM
        if degrees and is_constant(term) and (angle := self._inverse_in_degrees(term)):
            return angle
        if degrees and (share := re.fullmatch(r"((?:[0-9]+\*)?(?:180|360))/([0-9]+)", write_term(term))):
            return f"{share[1].replace('*', ' × ')}°/{share[2]}", PRODUCT
        if degrees and is_constant(term) and not (isinstance(term, Operation) and term.operator in ("Add", "Sub")):
            return self._operand(term, POWER if "/" in write_term(term) else PRODUCT) + "°", PRODUCT
        if isinstance(term, Fraction):
            text = write_term(term).replace("-", "−")
            return text, PRODUCT if term < 0 or "/" in text else ATOM
        return self._operation(term, degrees)

    def _inverse_in_degrees(self, term: Term) -> tuple[str, int] | None:
        """`180*asin(x)/pi` is the arcsine in degrees."""
        inverse = _find_inverse(term)
        if inverse is None or not evaluate(inverse):
            return None
        factor = Fraction(evaluate(term) / evaluate(inverse) / _RADIAN).limit_denominator(12)
        if abs(factor * evaluate(inverse) * _RADIAN - evaluate(term)) > 1e-9:
            return None
        text = f"{_INVERSE[inverse.operator]}({self.term(inverse.operands[0])})"
        multiple = {1: "", -1: "−"}.get(factor.numerator, f"{factor.numerator}·")
        return multiple + text + f"/{factor.denominator}" * (factor.denominator > 1), PRODUCT

    def _operation(self, term: Operation, degrees: bool) -> tuple[str, int]:
        operator, parts = term
        if operator == "pi":
            return "π", ATOM
        if operator in ("Add", "Sub"):
            rest = [self._operand(part, SUM if operator == "Add" else PRODUCT, degrees) for part in parts[1:]]
            rest = [f"({text})" if text.startswith("−") else text for text in rest]
            return (" + " if operator == "Add" else " − ").join([self.term(parts[0], degrees), *rest]), SUM
        if operator == "Neg":
            return "−" + self._operand(parts[0], PRODUCT, degrees), PRODUCT
        if operator == "Mul":
            return self._product(parts), PRODUCT
        if operator == "Div":
            top = self._operand(parts[0], PRODUCT, self.is_angle(parts[0]))
            return f"{f'({top})' if '/' in top and top[-1] != ')' else top}/{self._operand(parts[1], POWER)}", PRODUCT
        if operator == "Pow":
            exponent = self._operand(parts[1], ATOM)
            raised = exponent.translate(SUPERSCRIPTS) if exponent.isdigit() else "^" + exponent
            return self._operand(parts[0], ATOM) + raised, POWER
        if operator == "Sqrt":
            return "√" + self._operand(parts[0], ATOM), POWER
        return self._function(operator, parts[0]), POWER

    def _product(self, parts: tuple[Term, ...]) -> str:
        text = last = ""
        for part in flat_factors(parts):
            factor = self._operand(part, POWER if text else PRODUCT, self.is_angle(part))
            if not text and "/" in factor + "/" * (factor == "0.5") and factor[-1] != ")":
                factor = "½" if factor in ("1/2", "0.5") else f"({factor})"
            text, last = text + (_between(last, factor) if text else "") + factor, factor
        return text

    def _function(self, name: str, argument: Term) -> str:
        if name in _INVERSE:
            return f"{_INVERSE[name]}({self.term(argument)})"
        if name.islower() and not is_constant(argument):
            return f"{name}({re.sub(r'^π·?(.*)/180$', lambda found: found[1] + '°', self.term(argument))})"
        if name.islower():
            degrees = Fraction(evaluate(argument) * _RADIAN).limit_denominator(100)
            if abs(degrees - evaluate(argument) * _RADIAN) > 1e-9:
                return f"{name}({self.term(argument)})"
            argument = degrees
        if is_constant(argument) and evaluate(argument).is_integer():
            argument = Fraction(evaluate(argument))
        inner = self.term(argument, True)
        return f"{name.lower()} {inner}" if re.fullmatch(r"[^ ()/−·]+", inner) else f"{name.lower()}({inner})"


def flat_factors(parts: tuple[Term, ...]) -> tuple[Term, ...]:
    inner = (flat_factors(p.operands) if isinstance(p, Operation) and p.operator == "Mul" else (p,) for p in parts)
    return tuple(factor for factors in inner for factor in factors)


def _between(first: str, second: str) -> str:
    """The sign of a product, if it needs one: 2x, 3(x + 1), 25 sin 12°, AB·CD, 2 × 3."""
    if second[0].isdigit() or _WORD.match(second) or _WORD.match(first) or re.match(r"\(−?[0-9][0-9./√]*\)", second):
        return " × "
    if "/" in first and "/" in second:
        return "·"
    if _RATIO.match(second):
        return "·" if _RATIO.match(first) else " "
    is_bare = re.fullmatch(r"[0-9.½]+|[a-zα-ω][₀-₉²³]*|\(.*\)", first)
    if (
        is_bare
        and first != second
        and (first[0] != "(" or second[0] in "(π" or not re.search("[a-z]", first))
        and (second[0] in "(√π" or second[0].islower() or first[0].isdigit())
    ):
        return "" if second[0] != "(" or re.search("[a-zα-ωA-Z]", second) else " × "
    return "·"


def _find_inverse(term: Term) -> Operation | None:
    if not isinstance(term, Operation):
        return None
    if term.operator in _INVERSE:
        return term
    inside = term.operands if term.operator in ("Mul", "Div", "Neg") else ()
    return next(filter(None, map(_find_inverse, inside)), None)
