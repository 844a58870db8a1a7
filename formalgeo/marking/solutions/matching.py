"""Whether the values that a solution offers are the answer, in any unit and to the places written."""

import math
import re
from fractions import Fraction

from ...readers.words.solutions import syntax
from ...readers.words.solutions.answers import Offer
from ...readers.words.solutions.syntax import Expression, Numeral, lone_numeral, names_in
from . import targets
from .context import Context
from .targets import Target
from .values import Way, size_of, value_of

RIGHT, NEAR, WRONG = "right", "near", "wrong"


class Matcher:
    def __init__(self, context: Context, target: Target) -> None:
        self.context, self.target = context, target

    def judged(self, offers: list[Offer]) -> tuple[bool | None, bool]:
        """Whether they are all the answers and no more, and whether one of them is surely none."""
        if self.target.kind == targets.FORMULA:
            right = all(any(map(self._is_the_formula, offer.member.readings)) for offer in offers)
            return right, not right
        rows = []
        for member in (offer.member for offer in offers):
            options = [member.readings] if member.offered == 1 else [[r] for r in member.readings[: member.offered]]
            rows += [[self._best(readings, value) for value in self.target.values] for readings in options]
        if any(set(row) == {WRONG} for row in rows):
            return False, all(set(row) == {WRONG} for row in rows) or len(self.target.values) > 1
        is_strict = bool(self.target.question.rounding and any(self.target.question.rounding))
        return all(RIGHT in column or (NEAR in column and not is_strict) for column in zip(*rows, strict=True)), False

    def _best(self, readings: list[Expression] | tuple[Expression, ...], true: float) -> str:
        return min((self.match(reading, true) for reading in readings), key=(RIGHT, NEAR, WRONG).index)

    def _is_the_formula(self, expression: Expression) -> bool:
        names, ledger = names_in(expression), self.context.ledger
        pairs = [
            (value_of(expression, way, ledger.habits).value, world.figure.instance.measure(wanted))
            for world in ledger.worlds
            for way in ledger.ways(names, world)
            if (wanted := self.target.wanted) is not None and world.figure.scale == 1
        ]
        return bool(pairs) and all(math.isclose(a, b, rel_tol=1e-5) for a, b in pairs)

    def match(self, expression: Expression, true: float) -> str:
        habits, question = self.context.habits, self.target.question
        if names_in(expression) or not math.isfinite((found := value_of(expression, {}, habits, Way())).value):
            return WRONG
        numeral, outcomes = lone_numeral(expression), []
        for size in self._sizes(expression):
            aim = true / size
            gap, step = abs(found.value - aim), 10.0**-numeral.places if numeral else 0.0
            asked = (
                self.target.result.rounded
                and numeral
                and size == 1
                and numeral.value == Fraction(self.target.result.rounded)
            )
            is_whole = bool(numeral and not numeral.places)
            if asked or gap <= (1e-6 + habits.slack) * abs(aim) + 1e-9:
                return RIGHT
            if numeral and size == 1 and numeral.places < len((self.target.result.rounded or "").partition(".")[2]):
                outcomes += [NEAR] * (gap <= 0.5001 * step)  # rounded further than was asked
                continue
            is_meant = bool(
                question.rounding or "≈" in self.context.spoken or (numeral and numeral.value in habits.drift)
            )
            if is_whole and (abs(aim - round(aim)) < 1e-6 or not is_meant):
                continue
            slack = 0.5001 * step + 6e-4 * abs(aim) * habits.rough_pi if numeral else found.error
            if (
                gap <= slack
                and gap <= 0.05 * abs(aim)
                and not (is_whole and gap > 0.01 * abs(aim) and not question.rounding)
            ):
                return RIGHT
            is_cut = abs(found.value) < abs(aim) and gap < 0.999 * step  # its later digits are only left off
            is_rough = numeral is not None and (is_cut or self._rounds_on_the_way(numeral))
            outcomes += [NEAR] * (is_rough and gap <= max(min(step, 0.03 * abs(aim)), 0.005 * abs(aim)))
        return NEAR if outcomes else WRONG

    def _rounds_on_the_way(self, answer: Numeral) -> bool:
        """Only then can an answer's last digit be off through no fault."""
        habits = self.context.habits
        decimals = map(Fraction, re.findall(r"[0-9]{1,15}\.[0-9]{1,15}", self.context.spoken))
        return habits.rough_pi or bool({*decimals, *habits.drift} - {abs(answer.value), *habits.exact})

    def _sizes(self, expression: Expression) -> list[float]:
        """What its unit may be, in that of the answer."""
        asked, units = self.target.question.unit.replace("²", "2"), syntax.units_in(expression)
        into = asked.removesuffix("2") if asked not in ("", "°", "rad") else self.context.habits.unit
        if "%" in units:
            return [0.01, *[1.0] * bool(re.search(r"%|per ?cent", self.context.subject.text, re.IGNORECASE))]
        if asked in ("°", "rad") and units and not units & {"°", "rad", "units"}:
            return []  # a length is no angle
        if asked in ("°", "rad") or units & {"°", "rad"} or "Angle" in repr(self.target.question.words):
            in_radians = "rad" in units or (not units and ("pi" in syntax.operators_in(expression) or asked == "rad"))
            own = [math.degrees(1)] * in_radians + [1.0] * ("rad" not in units)
            return [size / math.degrees(1) for size in own] if asked == "rad" else own
        unit = next(iter(units), "")
        if len(units) == 1 and asked.endswith("2") and not unit.endswith("2"):
            unit += "2"  # the square is often left out
        return [size_of(unit, into) if len(units) == 1 else 1.0]
