"""What an equation among the givens, and the goal, put in a scene. Every kind of problem shares this."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from ...language.formulas import Formulas
from ...language.terms import Comparison, Operation, Quantity, Term, evaluate, has_pi, is_constant, quantities
from .parts import ANGLE, ARC, HEIGHT, OUTLINE, REGION, SEGMENT, Part
from .scene import Scene, Value
from .shapes import GIVEN

_LONGEST_NOTE = 44
_MADE_UP = re.compile(r"[a-z]_[0-9]")  # a variable that a reader brought in


class Marker:
    """`part_of` gives what a term measures, and `is_plain` whether a quantity is a variable that the problem names."""

    def __init__(
        self,
        scene: Scene,
        notation: Formulas,
        part_of: Callable[[Term], Part | None],
        is_plain: Callable[[Quantity], bool],
        unit: str = "",
    ) -> None:
        self.scene, self._notation, self._part_of, self._is_plain = scene, notation, part_of, is_plain
        self._unit = unit.replace("units", "")

    def equation(self, equation: Comparison, may_note: bool = True) -> None:
        """On its part if it has one, and otherwise as a note."""
        sides = equation.left, equation.right
        first, second = map(self._part_of, sides)
        if first and second and first.kind == second.kind and first.kind in (SEGMENT, ANGLE, ARC):
            return self.scene.join(self.scene.equal, [first, second], self.scene.is_same)
        for part, measured, value in ((first, *sides), (second, *sides[::-1])):
            if part and all(map(self._is_plain, quantities(value))):
                if part.kind == ANGLE and value == 90:
                    return self.scene.mark_right(part, GIVEN)
                return self.scene.mark_value(Value(part, self._words(value, part, self._notation.is_angle(measured))))
        if may_note and len(note := self._ratio(*sides) or self._notation.comparison(equation)) <= _LONGEST_NOTE:
            self.scene.notes += [note] * (note not in self.scene.notes and not _MADE_UP.search(note))
        return None

    def parallel(self, first: Part, second: Part) -> None:
        self.scene.join(self.scene.parallel, [first, second], self.scene.in_line)

    def goal(self, goal: Term, answer: str = "") -> None:
        """What it measures stands out. An `answer` is written where the question mark would be."""
        scene, part = self.scene, self._part_of(goal)
        if isinstance(goal, Quantity) and self._is_plain(goal):
            letter = self._notation.term(goal)
            part = next((value.part for value in scene.values if value.words.rstrip("°") == letter), None)
        if part is None:
            parts = list(map(self._part_of, dict.fromkeys(quantities(goal))))
            if {part and part.kind for part in parts} in ({SEGMENT}, {ANGLE}, {ARC}, {SEGMENT, ARC}):
                scene.asked += filter(None, parts)
            return
        scene.asked.append(part)
        if known := next((value for value in scene.values if scene.is_same(value.part, part)), None):
            words = known.words + f" = {answer}" * (answer not in ("", known.words))
            scene.values[scene.values.index(known)] = Value(part, words, True)
        elif part.kind not in (REGION, OUTLINE):
            scene.mark_value(Value(part, answer or "?", True))
        if part.kind == HEIGHT:
            scene.asked.pop()

    def _words(self, value: Term, part: Part, is_angle: bool) -> str:
        if is_angle and is_constant(value) and has_pi(value):  # it was given in radians
            value = Fraction(evaluate(value)).limit_denominator(1000)
        words = self._notation.term(value)
        if is_angle:
            return f"({words})°" if re.search(r" |/.*[a-z]|[a-z].*/", words) else f"{words}°"
        if not self._unit or not is_constant(value):
            return words
        return (f"({words})" if " " in words else words) + f" {self._unit}" + "²" * (part.kind == REGION)

    def _ratio(self, left: Term, right: Term) -> str:
        if not (isinstance(left, Operation) and left.operator == "Div" and isinstance(right, Fraction)):
            return ""
        if not all(isinstance(term, Quantity) for term in left.operands) or right.denominator > 99:
            return ""
        return " : ".join(map(self._notation.term, left.operands)) + f" = {right.numerator} : {right.denominator}"


def summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    if not isinstance(term, Operation) or term.operator not in ("Add", "Sub"):
        yield sign, term
        return
    for place, part in enumerate(term.operands):
        yield from summands(part, -sign if place and term.operator == "Sub" else sign)
