"""One name for each thing in a proof: the statement's own, or else a short one."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import pairwise

from ...coordinates.placement import Placement
from ...givens.names import plain
from ...givens.setting import Setting
from ...givens.wording import Wording, dimension, fill
from ...language.formulas import ATOM, POWER, PRODUCT, SUM, flat_factors
from ...language.ordinary import shown
from ...language.terms import (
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
    quantities,
)

# Quantities that only a written proof has: a letter that it introduces, and a value that it has put in.
LETTER, ANGLE_LETTER, NUMBER, DEGREES, COUNT = "Letter", "AngleLetter", "Number", "Degrees", "Count"
_SHORT_NAMES = {"Radius": "r", "Diameter": "d", "Height": "h", "Ratio": "k"}
_SPARE = "xyzuvwtabcpqmn"


class Naming(Wording):
    angles = (ANGLE, ARC, ANGLE_LETTER, DEGREES)
    numbers = (VARIABLE, COUNT)

    def __init__(self, setting: Setting, figure: Placement | None, statement: str, unit: str, unnamed: str) -> None:
        """`statement` is the problem as the reader has it, and it has no letters for the points `unnamed`."""
        super().__init__(setting, unit)
        self.placement, self.problem = figure, statement
        self.unnamed = unnamed
        self.has_decimals = bool(re.search(r"[0-9]\.[0-9]", statement))
        self.meanings: dict[Quantity, Term] = {}  # of the quantities that only the written proof has
        self.approximate: set[Quantity] = set()
        self._spellings: dict[Term | None, Quantity] = {}
        self._short: dict[Quantity, str] = {}
        stated = [q for item in (setting.goal, *setting.givens.values()) for q in quantities(item)]
        self._taken = {q.points for q in stated if q.attribute == VARIABLE}
        self._written = re.findall(r"(?<![∠A-Z])[A-Z]{3,}", re.sub(r"\b[Aa]ngle ", "∠", statement))
        facts = (
            given
            for given in (setting.goal, *setting.givens.values())
            if isinstance(given, Fact) and "Angle" not in given.predicate
        )
        self._written += [group for fact in facts for group in fact.points.split(",")]
        self.meet(self._named_in(statement), tidy=False)
        self.meet(stated)
        self._lone = set(re.findall(r"(?:∠|\b(?:[Aa]ngle|sin|cos|tan) )([A-Z])\b(?![′'₀-₉])", statement))

    def meet(self, spelt: Iterable[Quantity], tidy: bool = True) -> None:
        """A quantity keeps the first spelling that it is met in."""
        for quantity in map(plain, spelt):
            if (named := self.setting.names.quantity(quantity)) not in self._spellings:
                self._spellings[named] = self._tidy(quantity) if tidy else quantity

    def letter(self, name: str, meaning: Term, take: bool = False) -> Quantity:
        """The same letter may be tried for several things, so each gets a quantity of its own."""
        letter = Quantity(ANGLE_LETTER if self.is_angle(meaning) else LETTER, f"{name} {len(self.meanings)}")
        self.meanings[letter] = meaning
        self._taken |= {name} if take else set()
        return letter

    def spare(self, first: str = "") -> Iterator[str]:
        return (letter for letter in dict.fromkeys(first + _SPARE) if letter not in self._taken)

    def put(self, value: Term, kind: str, approximate: bool = False) -> Quantity:
        """A value as it stands in a formula, in place of a quantity."""
        placed = Quantity(kind, str(len(self.meanings)))
        self.meanings[placed] = value
        self.approximate |= {placed} if approximate else set()
        return placed

    def shorten(self, used: Iterable[Quantity]) -> dict[Quantity, str]:
        """Radii, heights and scale factors become r, h and k. It returns the sentence that says so for each."""
        used, said = list(dict.fromkeys(used)), {}
        for measure, letter in _SHORT_NAMES.items():
            alike = [quantity for quantity in used if quantity.attribute.startswith(measure + "Of")]
            for index, quantity in enumerate(alike, 1):
                name = letter if len(alike) == 1 and letter not in self._taken else shown(f"{letter}_{index}")
                said[quantity] = f"Let {name} be the {self.in_full(quantity)}"
                self._short[quantity] = name
            self._taken |= {letter} if alike else set()
        goal = isinstance(self.setting.goal, Quantity) and self.setting.names.quantity(self.setting.goal)
        for kind, short in (("segment", "segment"), ("region", "shaded region")):
            alike = [quantity for quantity in used if re.match(f"area of the (major )?{kind}", self.quantity(quantity))]
            if alike == [goal] or (len(alike) == 1 and kind == short):
                self._short[alike[0]] = f"area of the {short}"
        return said

    def in_full(self, quantity: Quantity) -> str:
        spelt = self._spellings.get(quantity, quantity)
        if spelt.attribute == "HeightOfTriangle":
            return f"height from {spelt.points[0]} to {self.segment(spelt.points[1:])}"
        if spelt.attribute == "HeightOfQuadrilateral":
            return f"height of {self.polygon(spelt.points)} on the base {self.segment(spelt.points[1:3])}"
        if spelt.attribute.endswith(("Triangle", "Quadrilateral", "Polygon")) and spelt.attribute[0] in "AP":
            spelt = spelt._replace(points=self.polygon(spelt.points))
        return super().quantity(spelt)

    def quantity(self, quantity: Quantity) -> str:
        if quantity.attribute in (LETTER, ANGLE_LETTER, VARIABLE):
            return shown(quantity.points.split()[0])
        named = self.setting.names.quantity(quantity)
        quantity = named if isinstance(named, Quantity) else quantity
        if quantity in self._short:
            return self._short[quantity]
        self.meet([quantity])
        return self._angle(quantity) if quantity.attribute == ANGLE else self.in_full(quantity)

    def segment(self, ends: str) -> str:
        quantity = Quantity(LENGTH, ends)
        return self.quantity(quantity) if self.setting.names.quantity(quantity) else ends

    def line(self, ends: str) -> str:
        """By the letters that the problem has for it, if it has none for this part of it."""
        points = {*self._figure.incidence.line_of.get(ends, ends)}
        pairs = re.findall("(?<![A-Z])[A-Z]{2}(?![A-Z])", re.sub(r"\b[A-Z]{2} ?=|= ?[A-Z]{2}\b", "", self.problem))
        pairs.sort(key=lambda pair: {*pair} != {*ends})
        pairs += [self.segment(a + b) for name in self._written if name[2:] for a, b in pairwise(name + name[0])]
        return next((pair for pair in pairs if {*pair} <= points), self.segment(ends))

    def common(self, quantity: Term) -> str:
        """An angle that two triangles share is called by its vertex, unless that has other angles."""
        name = self.term(quantity)
        return "∠" + name[2] if re.fullmatch("∠...", name) and self._is_only_angle(name[2]) else name

    def polygon(self, vertices: str) -> str:
        """As the problem has it, or else from its first letter in the alphabet."""
        cycles = [way[i:] + way[:i] for way in (vertices, vertices[::-1]) for i in range(len(vertices))]
        return next((name for name in self._written if name in cycles), min(cycles))

    def sentence(self, says: str, parameters: str, points: str) -> str:
        """A rule's or a notion's sentence, with the names that the proof has."""

        def named(found: re.Match[str]) -> str:
            mark, letters = found[1] or "", fill(found[2], parameters, points)
            if mark == "∠" and self.setting.names.quantity(Quantity(ANGLE, letters)):
                return self.quantity(Quantity(ANGLE, letters))
            if mark == "⊙":
                return self.circle(letters)
            arc = re.search(rf"(\w){found[2][1:-1]}\b", parameters) if mark == "arc " else None
            if arc and self.setting.names.quantity(whole := Quantity(ARC, fill(f"{{{arc[0]}}}", parameters, points))):
                return self.quantity(whole)
            if (
                len(letters) == 2
                and letters[1] in self.unnamed
                and says[found.end() :].startswith((" divides", " bisects"))
            ):
                return letters[0] + self._along(letters)
            if len(letters) == 2 and says[: found.start()].endswith("line "):
                line = [p for p in self._figure.incidence.line_of.get(letters, letters) if p not in self.unnamed]
                letters = line[0] + line[-1] if line[1:] else letters
            if len(letters) == 2 and re.search("[∥⊥]", says):
                return self.line(letters)
            is_undirected = re.search(r"(of|line|to) $", says[: found.start()])
            if (re.search("[≅∼]", says) and len(letters) > 2) or mark in ("∠", "arc ") or len(letters) == 1:
                return mark + letters
            return self.polygon(letters) if letters[2:] else self.segment(letters) if is_undirected else letters

        return re.sub(r"(∠|⊙|arc )?(\{[A-Z]+\})", named, says)

    def statement(self, statement: Statement) -> str:
        if not isinstance(statement, Fact):
            return self.comparison(statement)
        notion = self.setting.theory.predicate(statement)
        said = self.sentence(notion.says, notion.parameters, statement.points)
        return self._matched(said) if said else super().statement(statement)

    def as_stated(self, fact: Fact) -> str:
        return super().statement(fact)

    def inequality(self, claim: Comparison) -> str:
        if claim.left == 90 and self.is_angle(claim.right):
            return f"{self.term(claim.right)} is acute"
        if claim.right == 90 and self.is_angle(claim.left):
            return f"{self.term(claim.left)} is obtuse"
        return super().statement(claim)

    def unit_of(self, term: Term) -> str:
        meaning = self.meanings.get(term, term) if isinstance(term, Quantity) else term
        return "" if self.is_angle(term) or not dimension(meaning) else super().unit_of(meaning)

    def _matched(self, said: str) -> str:
        """Both of two congruent or similar polygons are turned alike, until one is as the problem has it."""
        if not (found := re.fullmatch(r"(△?)([^\W\d]{3,}) ([≅∼]) △?([^\W\d]{3,})", said)):
            return said
        mark, first, sign, second = found.groups()
        ways = [
            (a[i:] + a[:i], b[i:] + b[:i])
            for a, b in ((first, second), (first[::-1], second[::-1]))
            for i in range(len(a))
        ]
        first, second = min(ways, key=lambda way: (-sum(name in self._written for name in way), way))
        return f"{mark}{first} {sign} {mark}{second}"

    def _angle(self, angle: Quantity) -> str:
        points = self._spellings[angle].points
        is_reflex = angle.points[::-1] in self._figure.orientation.turns or self._measures(angle) > 180.01
        if is_reflex and (other := self._spellings.get(Quantity(ANGLE, angle.points[::-1]))):
            points = other.points
        is_lone = points[1] in self._lone and self._is_only_angle(points[1])
        return "reflex " * is_reflex + "∠" + (points[1] if is_lone else points)

    def _is_only_angle(self, vertex: str) -> bool:
        return len({point for pair, point in self._figure.orientation.ray.items() if pair[0] == vertex}) == 2

    def _is_major(self, arc: str) -> bool:
        return super()._is_major(arc) or self._measures(Quantity(ARC, arc)) > 180.01

    def _measures(self, quantity: Quantity) -> float:
        try:
            return float(self.placement.measure(quantity)) if self.placement else 0.0
        except (KeyError, ArithmeticError):
            return 0.0

    def _named_in(self, statement: str) -> Iterator[Quantity]:
        for name in (
            *re.findall(r"(?<![A-Z])[A-Z]{2}(?= ?=|[.?]?$)", statement),
            *re.findall(r"(?<![A-Z])[A-Z]{2}(?![A-Z])", statement),
        ):
            yield Quantity(LENGTH, name)
        names = self.setting.names
        for name in re.findall(r"(?:∠|\b[Aa]ngle )([A-Z]{3})\b", statement):
            for way in (name, name[::-1]):
                if (named := names.quantity(Quantity(ANGLE, way))) and named not in self._spellings:
                    self._spellings[named] = Quantity(ANGLE, name)

    def _tidy(self, quantity: Quantity) -> Quantity:
        attribute, points = quantity
        if attribute == LENGTH and points[0] not in self._centres.values():
            return Quantity(LENGTH, points[::-1] if points[1] in self._centres.values() else "".join(sorted(points)))
        if attribute != ANGLE:
            return quantity
        ends = [self._along(points[1] + end) for end in points[::2]]
        return Quantity(ANGLE, min(ends) + points[1] + max(ends))

    def _along(self, ray: str) -> str:
        """Its second point, unless another point of the ray has a letter in the problem and that one has none."""
        rays = self._figure.orientation.ray
        others = (point for point in self._figure.incidence.points if rays.get(ray[0] + point, "") == rays.get(ray))
        return min(others, default=ray[1], key=lambda point: (point in self.unnamed, point != ray[1]))

    def _term(self, term: Term, degrees: bool) -> tuple[str, int]:
        if isinstance(term, Quantity) and term.attribute in (NUMBER, DEGREES, COUNT):
            return self._term(self.meanings[term], term.attribute == DEGREES or (degrees and term.attribute == COUNT))
        text, binding = super()._term(term, degrees)
        if isinstance(term, Quantity) and not degrees:
            binding = PRODUCT if " of " in text else ATOM
        return text, binding

    def _operation(self, term: Operation, degrees: bool) -> tuple[str, int]:
        match term:
            case Operation("Sin" | "Cos" | "Tan", (Operation("Div", (Fraction() as whole, count)),)):
                return f"{term.operator.lower()}({whole}°/{self._operand(count, POWER)})", ATOM
        if term.operator == "Div" and self.is_angle(term.operands[0]) and term.operands[1] == 360:
            return f"{self._operand(term.operands[0], PRODUCT, True)}/360°", PRODUCT
        if term.operator == "Div" and any(map(self.is_angle, flat_factors(term.operands[1:]))):
            return re.sub("^360 ", "360° ", super()._operation(term, degrees)[0]), PRODUCT
        if term.operator == "Div" and self._is_worded(term.operands[0]):
            return f"({self.term(term.operands[0])})/{self._operand(term.operands[1], POWER)}", PRODUCT
        if term.operator == "Add" and not any(map(self._is_worded, term.operands)):
            first, *rest = (self._operand(p, PRODUCT if p in self.meanings else SUM, degrees) for p in term.operands)
            return " + ".join([first, *(f"({text})" if text[0] == "−" else text for text in rest)]), SUM
        return super()._operation(term, degrees)

    def _is_worded(self, term: Term) -> bool:
        return isinstance(term, Quantity) and " of " in self.term(term)

    def _product(self, parts: tuple[Term, ...]) -> str:
        parts = flat_factors(parts)
        if (
            len(parts) == 2
            and self._term(parts[0], False)[1] == SUM
            and re.fullmatch("[0-9]*[a-z]", self.term(parts[1]))
        ):
            parts = parts[::-1]  # x(x + 7)
        if any(map(self._is_worded, parts)):
            return " × ".join(self._operand(part, PRODUCT).replace("1/2", "½") for part in parts)
        if not any(self._is_put_number(part) for part in parts):
            return super()._product(parts)
        if parts[-1:] and isinstance(parts[-1], Operation) and parts[-1].operator in ("Sin", "Cos", "Tan"):
            return f"{self._product(parts[:-1])} {self.term(parts[-1])}"
        factors = [self._operand(part, PRODUCT, self.is_angle(part)) for part in parts]
        factors = [
            f"({text})"
            if (index and text.startswith("−")) or ("/" in text and text != "1/2" and not text.startswith(("(", "√(")))
            else text
            for index, text in enumerate(factors)
        ]
        return " × ".join(["½" if factors[0] == "1/2" else factors[0], *factors[1:]])

    def _is_put_number(self, term: Term) -> bool:
        placed = [self.meanings.get(q) if q.attribute in (NUMBER, DEGREES, COUNT) else q for q in quantities(term)]
        if isinstance(term, Operation) and term.operator in ("Sin", "Cos", "Tan"):
            return False
        return bool(placed) and not any(value is None or any(quantities(value)) for value in placed)
