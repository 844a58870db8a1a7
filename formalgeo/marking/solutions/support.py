"""Whether a solution's true claims lead from the givens to its answer."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations

from ...language.deadline import check_time
from ...language.terms import VARIABLE, Comparison, Operation, Quantity, Term, is_constant, quantities
from ...readers.words.solutions import labels, syntax
from ...readers.words.solutions.syntax import Expression, Name, is_plain, lone_name, names_in, numerals_in
from . import targets
from .arguments import bears_on_goal
from .context import Context
from .curves import AXES
from .final import Final
from .pools import PLAIN
from .roots import is_identity
from .steps import SUSPECT, TRUE, UNREAD, Step
from .values import Rough, size_of, value_of

_OF_FORMULAS = (0, 0.5, 1, 2, 3, 4, 90, 180, 360)
_CONSTANTS = (3.14, 3.142, 3.1416, 3.14159, 22, 7, 10, 12, 100, 1000, 10_000, 60, 30, 45)
_MEASURES = (syntax.AREA, syntax.PERIMETER, labels.HALF_PERIMETER)
_WANTED = Name(syntax.LETTER, "the ratio that is asked for")
_MOST_KNOWN = 40


def is_supported(context: Context, steps: list[Step], final: Final) -> bool:
    sound = [step for step in steps if step.state in (TRUE, UNREAD, SUSPECT) and not (step.dropped or step.fails)]
    kind = final.target.kind
    if kind == targets.CLAIM:
        return bears_on_goal(context, [step for step in sound if step.state == TRUE], final)
    if kind not in (targets.VALUE, targets.FORMULA):  # some reason must be given that there is no answer
        return len(context.solution.sentences) > 1 and any(step.state != UNREAD for step in steps)
    worlds, wanted = context.ledger.worlds, final.target.wanted
    values = final.target.values or [worlds[0].figure.instance.measure(wanted) if wanted is not None else math.nan]
    if final.target.question.form and wanted is not None:
        values = [final.target.instances[0].measure(wanted)]
    return all(_Flow(context, sound, final, value).reaches() for value in values)


class _Flow:
    """Numbers and names become known, step by step, from those of the problem."""

    def __init__(self, context: Context, steps: list[Step], final: Final, answer: float) -> None:
        self.context, self.steps, self.final, self.ledger = context, steps, final, context.ledger
        sizes = {size_of(unit + power, context.habits.unit) for unit in context.habits.others for power in ("", "2")}
        self.answers = [answer, *(answer / size for size in sizes), *filter(math.isfinite, final.values)]
        self.given = [float(number) for number in sorted(context.subject.numbers)]
        self.known: list[float] = []  # beside the given
        self.worked: list[float] = []  # those of them that a sum or an equation gave
        self.named: set[Name | Term] = {s.left for s in self._equations() if is_constant(s.right)}
        self.named |= {Quantity(VARIABLE, name) for case in final.target.question.cases for name in case.parameters}
        self.spoken: set[Name | Term] = set()
        self.derived: set[Name | Term] = set()

    def _equations(self) -> list[Comparison]:
        return [s for s in self.context.subject.givens if isinstance(s, Comparison) and s.sign == "="]

    def reaches(self) -> bool:
        for _ in range(2):  # a relation may come before the values that make it useful
            if any(map(self._take, self.steps)):
                return True
        return self._by_a_given() or self._at_a_glance() or self._is_read_off()

    def _is_read_off(self) -> bool:
        """A coordinate may be a given's, or stand in a true equation, as a centre's does in that of its circle."""
        curves = [
            side for step in self.steps if step.names == list(AXES) and step.state == TRUE for side, _ in step.sides
        ]
        numbers = [0, *self.given, *self.worked, *(float(numeral.value) for numeral in numerals_in(*curves))]
        is_there = any(self._is_answer(Rough(sign * number)) for number in numbers for sign in (1, -1))
        return self.final.target.axis is not None and bool(self.worked or self.derived) and is_there

    def _is_answer(self, value: Rough) -> bool:
        return any(abs(value.value - answer) <= value.error + 1e-6 * abs(answer) for answer in self.answers)

    def _key(self, name: Name) -> Name | Term:
        if name == _WANTED and self.final.target.wanted is not None:
            return self.final.target.wanted
        senses = self.ledger.worlds[0].figure.senses(name, self.ledger.triangles)
        return senses.likely[0] if senses else name

    def _with_ratios(self, side: Expression) -> Expression:
        """Where a ratio of lengths is asked for, each such ratio counts as one name."""
        wanted, ratios = self.final.target.wanted, dict[Expression, Expression]()
        if (
            isinstance(wanted, Operation)
            and wanted.operator == "Div"
            and all(isinstance(t, Quantity) for t in wanted.operands)
        ):
            for part in (part for part in syntax.parts(side) if syntax.is_call(part, "Div", syntax.RATIO)):
                if len(names := [name for name in syntax.operands_of(part) if isinstance(name, Name)]) == 2:
                    is_wanted = tuple(map(self._key, names)) == wanted.operands
                    ratios[part] = _WANTED if is_wanted else Name(syntax.LETTER, repr(names))
        return syntax.replaced(side, ratios) if ratios else side

    def _take(self, step: Step) -> bool:
        """Whether it reaches the answer."""
        check_time()
        sides = [self._with_ratios(side) for side, _ in step.sides]
        values = [value for _, value in step.sides if math.isfinite(value.value)]
        keys = [self._key(name) for name in names_in(*sides)]
        working = [side for side in sides if not is_plain(side) and not lone_name(side)]
        lone = [name for side in sides if (name := lone_name(side)) and name.kind != syntax.LABEL]
        if step.names == list(AXES) and step.state == TRUE and not step.points and sides:
            self._learn(float(numeral.value) for numeral in numerals_in(*sides))
            self.worked += [value.value for value in values[-1:]]
        if step.formula or not (values or step.defines):
            return False
        if step.points and step.chain and syntax.is_call(step.chain.members[-1].likeliest, syntax.PAIR):
            self._learn(abs(value.value) for value in values)
            return False
        if not working and len(lone) < 2:
            return bool(values) and self._take_value(step, keys, values[-1])
        if self._is_idle(sides) or not (self._is_grounded(step, sides) or (keys and self.derived.issuperset(keys))):
            return False
        self._learn([*(value.value for value in values), *(float(numeral.value) for numeral in numerals_in(*sides))])
        unknown = [key for key in keys if key not in self.named]
        # What the givens leave free may cancel, as the x does in 180° − x − (52° − x).
        cancels = (
            self.final.target.wanted in keys
            and len(sides) > 3
            and self.spoken >= {*unknown} - {self.final.target.wanted}
        )
        if cancels and step.certain and any(map(self._is_answer, values)) and len(unknown) > 1:
            return True
        self.spoken.update(keys if self.final.target.wanted not in keys else ())
        is_a_sum = any(not names_in(side) for side in working)
        if is_a_sum or (len(unknown) < 2 and not (step.defines and step.chain and self._only_names(step))):
            if is_a_sum or not self._is_given(step):
                self.named.update(keys)
                self.derived.update(unknown)
                self.worked += [value.value for value in values[-1:]]
                return (any(map(self._is_answer, values)) and (is_a_sum or bool(unknown))) or self._gives_goal(unknown)
        return False

    def _take_value(self, step: Step, keys: list[Name | Term], value: Rough) -> bool:
        """A value that is stated with no working."""
        is_derived = bool(keys) and self.derived.issuperset(keys)
        side = next((side for side, _ in step.sides if not names_in(side)), step.sides[-1][0])  # before it is rounded
        if self._is_answer(value) and not is_derived:
            if syntax.is_call(syntax.bare(side), "Add", "Sub"):  # as in 5π + 24, from 5π and 24
                parts = (value_of(part, {}, self.context.habits) for part in syntax.operands_of(syntax.bare(side)))
                return bool(self.worked) and all(self._is_at_hand(part, False) for part in parts)
            is_other = bool(step.points) and step.certain and self.final.target.wanted not in keys
            if not (is_other and any(math.isclose(value.value, near) for near in self._near_at_hand())):
                return False
        if step.state == TRUE or is_derived:
            self._learn([value.value, *(float(numeral.value) for numeral in numerals_in(side) if is_derived)])
            self.named.update(keys)
            is_news = not self._is_given(step) and value.value not in self.given and not self._is_answer(value)
            self.worked += [value.value] * is_news
        return is_derived and self._is_answer(value)

    def _only_names(self, step: Step) -> bool:
        """As "let x = AB" and "let AB = 2k" do."""
        return len(step.names) > 1 and not any(self._key(name) in self.named for name in step.names)

    def _gives_goal(self, keys: list[Name | Term]) -> bool:
        bound = [world.bound for world in self.ledger.worlds]
        letters = (value for key in keys if isinstance(key, Name) for own in bound for value in own.get(key, ()))
        return self.final.target.wanted in keys or any(map(self._is_answer, letters))

    def _learn(self, values: Iterable[float]) -> None:
        self.known = list(dict.fromkeys((*self.known, *map(abs, values))))

    def _is_given(self, step: Step) -> bool:
        keys = {self._key(name) for name in step.names}
        return any(keys == {*quantities(equation)} for equation in self._equations())

    def _is_idle(self, sides: list[Expression]) -> bool:
        """Whether it holds whatever its names are."""
        names = names_in(*sides)
        return bool(names) and len(sides) == 2 and is_identity((sides[0], sides[1]), names, {}, self.context.habits)

    def _is_grounded(self, step: Step, sides: list[Expression]) -> bool:
        """Whether some member starts only from numbers that are at hand."""
        working = [side for side in sides if not is_plain(side) and not lone_name(side)]
        starts = [[side] for side in working if not names_in(side)]
        if named := [side for side in sides if names_in(side)]:
            is_a_relation = len(named) > 1
            starts += [named if is_a_relation else sides[:2]] * (is_a_relation or named[0] in working)
        return any(self._has_all(start) for start in starts)

    def _has_all(self, sides: list[Expression]) -> bool:
        numbers = [Rough(float(n.value), self.context.habits.error_of(n)) for n in numerals_in(*sides)]
        is_own = bool(names_in(*sides)) or any(self._is_at_hand(number, False) for number in numbers)
        return is_own and all(self._is_at_hand(number, True) for number in numbers)

    def _is_at_hand(self, number: Rough, constants: bool) -> bool:
        def among(values: Iterable[float]) -> bool:
            return any(abs(number.value - value) <= number.error + 1e-9 * value for value in values)

        known = [*self.given, *self.known[-_MOST_KNOWN:]]
        if among(known) or (constants and among(_OF_FORMULAS)):
            return True
        if self._is_answer(number):
            return False
        sines = (abs(f(math.radians(a))) for a in known for f in (math.sin, math.cos, math.tan))
        if (constants and among(_CONSTANTS)) or among(self._near_at_hand()) or (number.error > 0 and among(sines)):
            return True
        root = Rough(math.sqrt(abs(number.value)))
        is_veiled = any(map(self._is_answer, (root, Rough(number.value / 2))))
        measures = [(PLAIN, number), *[(PLAIN, root), *((noun, number) for noun in _MEASURES)] * (not is_veiled)]
        return any(world.figure.pools.has(*measure) for world in self.ledger.worlds[:4] for measure in measures)

    def _near_at_hand(self) -> Iterator[float]:
        """What is one step from the numbers that are known."""
        known = [*self.given, *self.known[-_MOST_KNOWN:]]
        for a in known:
            yield from (a * a, a / 2, 2 * a, a * a / 2, a * a / 4, math.sqrt(a), 180 - a, 90 - a, 360 - a, a - 2)
        for a, b in combinations(known, 2):
            yield from (a + b, abs(a - b), a * b, 2 * a * b, (a + b) / 2, abs(a - b) / 2)

    def _by_a_given(self) -> bool:
        """As when x is found, and the problem says that the angle is 3x + 14."""
        wanted = self.final.target.wanted
        needed = set() if wanted is None else {*quantities(wanted)}
        named = set(self.named)
        for equation in self._equations() * 2:
            own: set[Quantity] = {*quantities(equation)}
            if len(own - named) == 1 and own & self.derived:
                self.derived |= own - named
                named |= own
        return bool(needed & self.derived) and needed <= named

    def _at_a_glance(self) -> bool:
        """The last step is often done in the head: a half, a root, what is left of 180°, or a circle's area."""
        for last in self.worked[-1:]:
            nearby = [last / 2, 2 * last, math.sqrt(abs(last)), 180 - last, 90 - last, 360 - last, last]
            nearby += [math.pi * last**2, 2 * math.pi * last, math.pi * last, math.degrees(last)]
            nearby += [math.degrees(f(last)) for f in (math.asin, math.acos) if abs(last) < 1]
            words = self.final.sentence.text if self.final.sentence else ""
            if any(word in words for word in ("add", "total", "sum", "subtract", "left", "remain", "together")):
                nearby += tuple(v for other in (*self.given, *self.worked) for v in (last + other, abs(last - other)))
            for other in self.worked[-2:-1]:
                nearby += [last + other, abs(last - other), math.sqrt(abs(last - other)), math.sqrt(abs(last + other))]
            nearby += [last * number for number in self.given] * ("ratio" in self.context.subject.text)
            return any(self._is_answer(Rough(value, 0.002 * value * (value % 1 != 0))) for value in nearby)
        return False
