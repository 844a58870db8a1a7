"""A setting's quantities and statements as they stand in a sentence: the area of △ABC is 12."""

import re
from collections.abc import Iterable
from contextlib import suppress

from ..figure.faces import Boundary
from ..language.errors import InputError
from ..language.formulas import PRODUCT, Formulas
from ..language.marks import MAJOR, MINOR, OPEN, SIZE_OF_ARC, unmarked
from ..language.parser import Dialect, parse_goal, parse_statement, parse_term
from ..language.phrases import POLYGONS, amount, series
from ..language.terms import (
    ANGLE,
    ARC,
    LENGTH,
    VARIABLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    evaluate,
    is_constant,
    quantities,
)
from ..language.writer import write, write_quantity
from ..theory.model import bind
from .names import SHAPE_AREA, plain
from .setting import Setting

_MEASURE = re.compile(r"(Area|Perimeter|Radius|Diameter|Length|Height|Ratio)Of(\w+)")
_POWERS = {"Area": 2, "Perimeter": 1, "Radius": 1, "Diameter": 1, "Length": 1, "Height": 1}
_CALL = re.compile(r"[~?]?\b[A-Z][a-z]+[A-Za-z]*\(")
_SHAPES = ("kite", "trapezoid")
_JOINTS = {"Add": "the sum of {}", "Sub": "{} minus {}", "Div": "the ratio of {} to {}"}


class Wording(Formulas):
    angles: tuple[str, ...] = (ANGLE, ARC)

    def __init__(self, setting: Setting, unit: str = "", directed: bool = True) -> None:
        """`unit` is that of lengths. Unless names are `directed`, their order does not make an angle reflex."""
        self.setting, self.unit = setting, unit
        self._turns = setting.figure.orientation.turns if directed else set()
        self._figure, self._centres = setting.figure, setting.centres()
        stated = (s for s in setting.givens.values() if isinstance(s, Comparison) and isinstance(s.left, Quantity))
        # The angles and arcs that are known to be above 180°, beside those that the figure shows to be.
        self.large = {s.left for s in stated if directed and self.is_angle(s.left) and _value_of(s.right) > 180}

    def knowing(self, goal: Term | Statement, values: Iterable[float | None]) -> None:
        """An angle or arc whose every value is above 180° is called reflex or major."""
        if isinstance(goal, Quantity) and self.is_angle(goal) and min((v or 0 for v in values), default=0) > 180:
            self.large.add(goal)

    def item(self, item: Term | Statement) -> str:
        return self.statement(item) if isinstance(item, Fact | Comparison) else self.name(item)

    def statement(self, statement: Statement) -> str:
        if isinstance(statement, Fact):
            return self._fact(statement)
        statement = Comparison(statement.sign, _folded(statement.left), _folded(statement.right))
        sign, left, right = statement
        if sign == ">" and is_constant(left):
            return " < ".join(reversed(self.comparison(statement).split(" > ", 1)))
        if sign != "=":
            return self.comparison(statement)
        if _is_number(left) and not _is_number(right):
            left, right = right, left
        if self.name(left).startswith("the ") and (_is_number(right) or isinstance(right, Quantity)):
            other = f"is {self._number(right, left)}" if _is_number(right) else f"equals {self.name(right)}"
            return f"{self.name(left)} {other}"
        if _is_number(right) and not _is_number(left):
            return f"{self.term(left, self.is_angle(left))} = {self._number(right, left)}"
        return self.comparison(Comparison(sign, left, right))

    def name(self, term: Term) -> str:
        """What is asked for or measured: AB, or the area of △ABC."""
        if isinstance(term := _folded(term), Quantity):
            return "the " * _is_verbal(term) + self.quantity(term)
        parts = term.operands if isinstance(term, Operation) and term.operator in _JOINTS else ()
        if isinstance(term, Operation) and parts and all(isinstance(p, Quantity) for p in parts):
            if any(map(_is_verbal, quantities(term))):
                names = list(map(self.name, parts))
                return _JOINTS[term.operator].format(*([series(names)] if term.operator == "Add" else names))
        return self.term(term, self.is_angle(term))

    def unit_of(self, term: Term) -> str:
        if self.is_angle(term := _folded(term)):
            return "°"
        return self.unit and {1: self.unit, 2: self.unit + "²"}.get(dimension(term) or 0, "")

    def value(self, term: Term, answer: str, value: float | None = None) -> str:
        """An exact answer for the term, as a record has it."""
        exact = parse_term(answer, Dialect.PROOF)
        return amount(self, exact, evaluate(exact) if value is None else value, self.unit_of(term))

    @classmethod
    def is_angle(cls, item: Term | Statement) -> bool:
        return unmarked(item.attribute) in cls.angles if isinstance(item, Quantity) else super().is_angle(item)

    def quantity(self, quantity: Quantity) -> str:
        if quantity.attribute.startswith((MINOR, MAJOR)):
            bare = Wording(self.setting, directed=False).quantity(quantity._replace(attribute=unmarked(quantity[0])))
            if quantity.attribute.startswith(MINOR):
                return re.sub("arc |sector |segment ", r"minor \g<0>", bare, count=1)
            return re.sub("arc |sector |segment ", r"major \g<0>", bare, count=1).replace("∠", "reflex ∠")
        attribute, points = plain(quantity._replace(attribute=unmarked(quantity.attribute)))
        if attribute in (VARIABLE, LENGTH):
            return points
        if attribute == SIZE_OF_ARC:
            return f"arc {points[1:]}"
        if attribute == ANGLE:
            is_reflex = quantity in self.large or points[::-1] in self._turns
            return "reflex " * (is_reflex and attribute == quantity.attribute) + f"∠{points}"
        if attribute == ARC:
            return self._arc(points)
        if found := _MEASURE.fullmatch(attribute):
            with suppress(KeyError, IndexError, InputError, StopIteration):
                return self._measure(found[1].lower(), found[2], points)
        notion = self.setting.theory.quantity(Quantity(attribute, points))
        return fill(notion.says, notion.parameters, points) or write_quantity(quantity)

    def circle(self, name: str) -> str:
        return "the circle" if len(self._figure.incidence.circles) == 1 else f"⊙{name}"

    def in_words(self, message: str) -> str:
        """With each statement or quantity that it has in the problem language put into ordinary notation."""
        said, start = "", 0
        while found := _CALL.search(message, start):
            end = _closing(message, found.end())
            said += message[start : found.start()] + self._reworded(message[found.start() : end])
            start = end
        return said + message[start:]

    def _reworded(self, text: str) -> str:
        for parse in (parse_goal, parse_term, parse_statement):
            for dialect in (Dialect.WRITTEN, Dialect.PROOF):
                with suppress(InputError, LookupError, ValueError, ArithmeticError):
                    return self.item(parse(text, dialect))
        return text

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        text, binding = super()._term(term, degrees)
        return text, PRODUCT if isinstance(term, Quantity) and _is_verbal(term) else binding

    def _number(self, number: Term, of: Term) -> str:
        unit = self.unit_of(of)
        if unit == "°" and is_constant(number):
            return self.term(number, True)
        text = self.term(number)
        is_plain = not unit or re.fullmatch(r"[\w.√]+", text)
        return (text if is_plain else f"({text})") + (unit if unit in ("", "°") else f" {unit}")

    def _fact(self, fact: Fact) -> str:
        name, groups = unmarked(fact.predicate), fact.points.split(",")
        if name == "Collinear":
            return f"{series(fact.points)} lie on a line in that order"
        if name == "Cocircular" and groups[1:]:
            return f"{series(groups[1])} lie{'s' * (len(groups[1]) == 1)} on {self.circle(groups[0])}"
        if name.startswith(("Inside", "Outside")):
            place = self.circle(groups[1]) if name.endswith("Circle") else polygon_name(groups[1])
            return f"{groups[0]} is {name.partition('side')[0].lower()}side {place}"
        if arc := re.fullmatch(r"On(\w*)Arc", name):
            return " ".join(f"{groups[0]} lies on {arc[1].lower()} arc {groups[1][1:]}".split())
        if name in ("Interior", "Corner"):
            return f"∠{groups[0]} is an angle of {polygon_name(groups[1])}"
        if fact.predicate.startswith(OPEN):
            kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
            article = "" if " " not in kind and kind not in _SHAPES else "an " if kind[0] in "aeiou" else "a "
            return f"{groups[0]} is {article}{kind} {series(groups[1:])}".rstrip()
        if name == "RegularPolygon" and len(fact.points) in POLYGONS:
            return f"{fact.points} is a regular {POLYGONS[len(fact.points)]}"
        notion = self.setting.theory.predicate(Fact(name, fact.points))
        said = fill(notion.says, notion.parameters, fact.points) or write(fact)
        return re.sub(r"⊙(\w)", lambda found: self.circle(found[1]), said)

    def _measure(self, measure: str, kind: str, points: str) -> str:
        if measure == "ratio":
            first, second = points.split(",")
            second = second[0] + second[:0:-1] if "Mirror" in kind else second
            shape = self._arc if kind.endswith("Arc") else polygon_name
            return f"scale factor of {shape(first)} to {shape(second)}"
        if measure == "height":
            return f"height of {polygon_name(points)} on the base {points[1:3]}"
        if kind == "Circle":
            return f"{measure.replace('perimeter', 'circumference')} of {self.circle(points)}"
        if kind == "Arc":
            return f"length of {self._arc(points)}"
        if kind == "Sector":
            centre, major = self._centres.get(points[0]), "major " * self._is_major(points)
            sector = f"{major}sector {points[1]}{centre}{points[2]}" if centre else f"the sector on {self._arc(points)}"
            return f"{measure} of {sector}"
        if kind == "CircularSegment":
            return f"area of {self._segment(points)}"
        if "AreaOf" + kind == SHAPE_AREA:
            return f"area of {self._region(points, self._figure.faces.readings(points)[0])}"
        return f"{measure} of {polygon_name(points)}"

    def _region(self, written: str, boundary: Boundary) -> str:
        edges = written.split(",")
        if polygon := self._figure.faces.polygon(boundary):
            return polygon_name(polygon)
        if len(edges) == 2 and len(min(edges, key=len)) == 2:
            return self._segment(max(edges, key=len))
        return "the region bounded by " + series(edge if len(edge) == 2 else self._arc(edge) for edge in edges)

    def _segment(self, arc: str) -> str:
        return f"the {'major ' * self._is_major(arc)}segment cut off by {arc[1:]}"

    def _is_major(self, arc: str) -> bool:
        centre = self._centres.get(arc[0], "")
        return Quantity(ARC, arc) in self.large or centre + arc[:0:-1] in self._turns

    def _arc(self, arc: str) -> str:
        """A major arc is named by a point on it, if it has one."""
        if not self._is_major(arc):
            return f"arc {arc[1:]}"
        inner = self._figure.incidence.arc_path(arc)[1:-1]
        return f"arc {arc[1]}{inner[len(inner) // 2]}{arc[2]}" if inner else f"major arc {arc[1:]}"


def fill(says: str, parameters: str, points: str) -> str:
    """A rule's or notion's sentence with its `{AB}` places filled in."""
    binding = bind(parameters, points) or {}
    return re.sub(r"\{([A-Z]+)\}", lambda found: found[1].translate(binding), says)


def polygon_name(polygon: str) -> str:
    return "△" * (len(polygon) == 3) + polygon


def dimension(term: Term) -> int | None:
    """1 for a length and 2 for an area. None where a variable leaves it open."""
    if isinstance(term, Quantity):
        found = _MEASURE.fullmatch(unmarked(term.attribute))
        return None if term.attribute == VARIABLE else _POWERS.get(found[1], 0) if found else 0
    if not isinstance(term, Operation) or is_constant(term):
        return 0
    parts = [power for power in map(dimension, term.operands) if power is not None]
    if term.operator in ("Add", "Sub", "Neg"):
        return max(parts, default=None)
    if len(parts) < len(term.operands):
        return None
    if term.operator == "Pow" and is_constant(term.operands[1]):
        return round(parts[0] * evaluate(term.operands[1]))
    return {"Mul": sum(parts), "Div": parts[0] - parts[-1], "Sqrt": parts[0] // 2}.get(term.operator, 0)


def _folded(term: Term) -> Term:
    """Where the figure leaves open which arc is the minor one, that is held as h − √((h − arc)²)."""
    match term:
        case Operation("Add" | "Sub" as sign, (half, Operation("Sqrt", (Operation("Pow", (gap, _)),)))):
            if isinstance(gap, Operation) and gap[0] == "Sub" and gap.operands[0] == half:
                if isinstance(arc := gap.operands[1], Quantity):
                    return Quantity((MINOR if sign == "Sub" else MAJOR) + arc.attribute, arc.points)
    return Operation(term.operator, tuple(map(_folded, term.operands))) if isinstance(term, Operation) else term


def _is_verbal(quantity: Quantity) -> bool:
    name = unmarked(quantity.attribute)
    return name != LENGTH and bool(_MEASURE.fullmatch(name))


def _is_number(term: Term) -> bool:
    return all(quantity.attribute == VARIABLE for quantity in quantities(term))


def _value_of(term: Term) -> float:
    with suppress(ValueError, ArithmeticError):
        return evaluate(term)
    return 0.0


def _closing(text: str, start: int) -> int:
    """Just past the bracket that closes the one before `start`."""
    depth = 1
    for index in range(start, len(text)):
        depth += (text[index] == "(") - (text[index] == ")")
        if not depth:
            return index + 1
    return start
