"""What a solution says, before any of its names has a meaning."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

Span: TypeAlias = tuple[int, int]

# Kinds of name. A capital alone is a letter, and three or more with nothing before them are a `SHAPE`.
LETTER, SEGMENT, ANGLE, SHAPE, AREA, PERIMETER, ARC = "letter", "segment", "angle", "shape", "area", "perimeter", "arc"
TRIANGLE, DIRECTED = "triangle", "directed"  # △ABC, and ∡ABC
LABEL = "label"  # a measure in words, such as "the third angle"
RATIO, PAIR, UNIT = "Ratio", "Pair", "Unit"  # operators, beside those of `terms.py`
ROUGHLY = "≈"


class Numeral(NamedTuple):
    value: Fraction
    places: int = 0


class Name(NamedTuple):
    kind: str
    text: str = ""
    points: tuple[str, ...] = ()


class Call(NamedTuple):
    operator: str
    operands: tuple[Expression, ...] = ()
    unit: str = ""  # of `UNIT`: "cm", "cm2", "°", "rad" or "%"
    tight: bool = False  # a product with no sign


Expression: TypeAlias = Numeral | Name | Call


class Member(NamedTuple):
    """One side of an equation."""

    readings: tuple[Expression, ...]  # the likeliest first
    start: int
    end: int
    whole: bool = True  # false if the words beside it may belong to it, as in "the excess of AB = 5"
    offered: int = 1  # how many of the readings are values that it offers, as "3 or 5" offers two

    @property
    def likeliest(self) -> Expression:
        return self.readings[0]


@dataclass
class Chain:
    """a = b = c. One that goes on from the line before has that line's first and last members as its own first."""

    members: list[Member]
    signs: list[str]
    span: Span
    defining: bool = False  # after "let"
    alternative: bool = False  # joined to another by "or"
    worded: bool = False  # with "is" for its sign
    carried: int = 0  # how many members come from the line before


@dataclass
class Wording:
    """Words about the figure, for the grammar of problems. Any one of the spans may be what it can read."""

    spans: list[Span]
    points: tuple[str, ...]
    defining: bool = False
    defines: tuple[str, ...] = ()  # the points that it plainly gives a place

    @property
    def span(self) -> Span:
        return self.spans[0]


@dataclass
class Naming:
    """ "Call the brace d": the letter, and the words for what it measures."""

    letter: Name
    label: Name
    span: Span
    defining: bool = True


Said: TypeAlias = Chain | Wording | Naming


def parts(expression: Expression) -> Iterator[Expression]:
    yield expression
    if isinstance(expression, Call):
        for operand in expression.operands:
            yield from parts(operand)


def replaced(expression: Expression, others: Mapping[Expression, Expression]) -> Expression:
    if isinstance(expression, Call) and expression not in others:
        return expression._replace(operands=tuple(replaced(operand, others) for operand in expression.operands))
    return others.get(expression, expression)


def names_in(*expressions: Expression) -> list[Name]:
    return list(dict.fromkeys(part for each in expressions for part in parts(each) if isinstance(part, Name)))


def numerals_in(*expressions: Expression) -> list[Numeral]:
    """Exponents are left out."""
    found: list[Numeral] = []
    for each in expressions:
        if isinstance(each, Call):
            found += numerals_in(*each.operands[: 1 if each.operator == "Pow" else None])
        elif isinstance(each, Numeral):
            found.append(each)
    return found


def operators_in(*expressions: Expression) -> set[str]:
    return {part.operator for each in expressions for part in parts(each) if isinstance(part, Call)}


def units_in(*expressions: Expression) -> set[str]:
    return {part.unit for each in expressions for part in parts(each) if isinstance(part, Call) and part.unit}


def is_call(expression: Expression, *operators: str) -> bool:
    return isinstance(expression, Call) and expression.operator in operators


def operands_of(expression: Expression) -> tuple[Expression, ...]:
    return expression.operands if isinstance(expression, Call) else ()


def bare(expression: Expression) -> Expression:
    """Without its unit."""
    return operands_of(expression)[0] if is_call(expression, UNIT) else expression


def lone_numeral(expression: Expression) -> Numeral | None:
    inner = bare(expression)
    if is_call(inner, "Neg") and (found := lone_numeral(operands_of(inner)[0])):
        return found._replace(value=-found.value)
    return inner if isinstance(inner, Numeral) else None


def lone_name(expression: Expression) -> Name | None:
    inner = bare(expression)
    return inner if isinstance(inner, Name) else None


def is_plain(expression: Expression) -> bool:
    """Whether it is a number as a result is written, such as 7/2, 3√5 or 18 + 5π, and not a sum still to be done."""
    inner = bare(expression)
    if not isinstance(inner, Call):
        return isinstance(inner, Numeral)
    operands = [bare(operand) for operand in inner.operands]
    surds = [bool(operators_in(operand) & {"Sqrt", "pi"}) for operand in operands]
    if not all(map(is_plain, operands)):
        return False
    if inner.operator == "Div" and not any(surds):
        top, bottom = map(lone_numeral, operands)
        if not (top and bottom and bottom.value > 1) or top.places or bottom.places:
            return False
        return (top.value / bottom.value).denominator == bottom.value
    if inner.operator == "Sqrt" and (under := lone_numeral(operands[0])):
        return under.value > 0 and float(under.value) ** 0.5 % 1 != 0
    if inner.operator in ("Add", "Sub"):
        kinds = [{part for part in parts(operand) if is_call(part, "Sqrt", "pi")} for operand in operands]
        if kinds[0] == kinds[1] or any(is_call(operand, "Add", "Sub") for operand in operands):
            return False
    if inner.operator in ("Add", "Sub", "Mul", "Div"):
        return any(surds) and (inner.tight or inner.operator != "Mul")
    return inner.operator in ("Neg", "pi", RATIO)
