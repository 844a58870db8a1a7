"""The steps of a proof by coordinates, told one equation at a time with the values that are known by then."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...cartesian import equations as named
from ...cartesian.equations import WHERE, Equation
from ...cartesian.polynomials import Polynomial, Ratio, Unsound, coefficients, divide, factors, proportional
from ...cartesian.symbols import Symbol
from ...language import description as basic
from ...language.phrases import series
from ...language.terms import Comparison, Fact, Quantity, Statement, quantities
from ...proof.steps import Step
from ..prose import Line, Link
from .board import GIVEN, Board
from .rows import Rows
from .sheet import Sheet, plainly
from .sources import Source, Sources
from .terms import subject_of

_FIRST = (*named.STARTS, named.TANGENTS, named.LET)
_REASONS = {
    named.STATED: GIVEN,
    named.DEFINED: "by its definition",
    named.SUBSTITUTION: "substituting",
    named.TANGENTS: "taking tangents",
    named.ANGLE: "from its tangent",
    named.TRIANGLE: "the triangle inequality",
    named.ANGLE_SUM: "the angle sum of a triangle",
    named.OPPOSITE: "the greater angle is opposite the greater side",
    named.SUM: "adding multiples",
    named.SIGN: "by the signs of the factors",
    named.WHOLE_NUMBER: "the only whole number within these bounds",
    named.MATCHING: "matching parts of similar figures",
    named.LET: "",
}


@dataclass(frozen=True)
class _Pending:
    """An equation that has no line yet: where it comes from, and what has been done to it since."""

    origin: Step
    raw: Polynomial  # with no factor left out
    puts: dict[Symbol, Ratio] = field(default_factory=dict)
    put_from: tuple[int, ...] = ()
    taken_from: tuple[int, ...] = ()  # lines that were subtracted


class Narrator:
    def __init__(self, sheet: Sheet, steps: Sequence[Step], made: Mapping[int, Equation]) -> None:
        self.sheet, self.ring, self.made = sheet, sheet.ring, made
        self.steps = {step.id: step for step in steps}
        self.sources = Sources(sheet, [made[step.id] for step in steps])
        self.board = Board(sheet, next((step.points.split() for step in steps if step.rule == named.PLACING), ()))
        self.board.take_given({sheet.frame.coordinates.get(s, "") for step in steps for s in made[step.id].degrees})
        self.uses = Counter(premise for step in steps for premise in step.premises)
        self.subjects: dict[int, Symbol] = {}  # what each equation is solved for
        self.rooted = {
            step.premises[0] for step in steps if step.rule == named.ROOT and self.uses[step.premises[0]] == 1
        }
        for step in (step for step in steps if step.rule == named.SUBSTITUTION):
            for used, name in zip(step.premises[1:], step.points.split(), strict=True):
                self.subjects.setdefault(used, self.ring.named[name])
        self.pending: dict[int, _Pending] = {}
        self.told: dict[int, int] = {}  # the line of each step; 0 where what it says goes with a point
        self.chased: dict[int, list[int]] = {}  # for a step that only adds inclinations, those that it starts from
        self.shown: dict[int, Comparison] = {}  # the last form of each step that has a line
        self.false: list[int] = []  # the lines that cannot hold together

    def lines(self) -> list[Line]:
        left = list(self.steps.values())
        while left:
            waiting = {step.id for step in left}
            ready = [step for step in left if waiting.isdisjoint(step.premises)]
            step = next((step for step in ready if self._absorbs(step)), None) or self._tell(ready[0])
            left.remove(step)
        lines = self.board.lines
        return lines[:-1] if len(lines) > 1 and _only_repeats(*lines[-2:]) else lines

    def _now(self, polynomial: Polynomial) -> Polynomial:
        return self.sheet.worked_out(polynomial, self.board.values).above

    def _solved(self, step: Step) -> tuple[Symbol, Ratio] | None:
        """What it gives as a value or an expression, once the known values are in it."""
        polynomial = self._now(self.made[step.id].polynomial)
        if step.rule in _FIRST and len(polynomial) < 5 and not self.ring.is_blind:
            vanishing = [part for part, _ in factors(polynomial) if not self.ring.sign(part)]
            is_bare = len(vanishing) == 1 and len(vanishing[0]) == 1  # as in x·y = 0, where x is a length
            polynomial = vanishing[0] if is_bare else polynomial
        unknowns = Equation.unknowns(self.ring, polynomial)
        symbol = next(iter(unknowns)) if len(unknowns) == 1 else self.subjects.get(step.id)
        if self.made[step.id].sign != "=" or symbol is None or unknowns.get(symbol) != 1:
            return None
        rest, leading = coefficients(polynomial, symbol.variable)
        return (symbol, self.sheet.tidy(Ratio.of(-rest, leading))) if self.ring.sign(leading) else None

    def _absorbs(self, step: Step) -> bool:
        """Whether it needs no line of its own, or none yet."""
        equation = self.made[step.id]
        if step.rule == named.PLACING or (equation.degrees and self._now(equation.polynomial).is_zero()):
            self.told[step.id] = 0
            return True
        if _has_inclinations(equation):
            self.chased[step.id] = [n for premise in step.premises for n in self.chased.get(premise, [premise])] or [
                step.id
            ]
            return True
        if any(premise in self.chased for premise in step.premises):
            return False
        if step.rule in _FIRST:
            state = _Pending(step, equation.polynomial)
        elif step.rule in (named.SUBSTITUTION, named.ROOT) and all(map(self._is_value, step.premises[1:])):
            state = self._changed(step)
        else:
            return False
        if state.origin.id not in self.shown and self._is_evident(step, state):
            self.told[step.id] = 0
        elif step.rule in _FIRST or step.id in self.rooted:
            self.pending[step.id] = state
        else:
            return False
        return True

    def _is_value(self, number: int) -> bool:
        equation = self.made[number]
        return number in self.told and self._now(equation.polynomial).is_zero()

    def _is_evident(self, step: Step, state: _Pending) -> bool:
        """If it is, the board learns it."""
        if not (solved := self._solved(step)) or state.puts or state.taken_from:
            return False
        (symbol, value), source = solved, self.sources(self.made[state.origin.id])
        point, is_number = self.sheet.frame.coordinates.get(symbol), not Equation.unknowns(self.ring, value.above)
        is_given = source and source.is_plain and self.sheet.of_symbol(symbol) in source[:2] and is_number
        if source and is_given and (source.said == GIVEN or (point and " is on " not in source.said)):
            self.board.learn(symbol, value, source.said)
            return True
        is_placed = point in self.board.axis and not is_number
        if not point or is_placed or self.board.is_open(point) or Equation.unknowns(self.ring, value.below):
            return False
        if source is None and state.origin.rule == named.STATED and state.raw.total_degree() <= 2:
            said = self.sources.regular(point)
            if said:
                self.board.learn(symbol, value, said)
            return bool(said)
        if source and source.sums:
            working = subject_of(source.left, source.right, self.sheet.of_symbol(symbol))
            self.board.learn(symbol, value, source.reason, working)
            return True
        parts = (self.sheet.frame.term(part).above for vector in (source.vectors if source else ()) for part in vector)
        if source and any(self._now(part).is_zero() for part in parts):
            self.board.learn(symbol, value, source.said or self._length_in(source))
            return True
        return False

    def _length_in(self, source: Source) -> str:
        """The value of the length that a distance formula is for, if it has one."""
        (length,) = quantities(source.left)
        value = self.sheet.put(length, self.board.values)
        return "" if value == length else self.sheet.comparison(Comparison("=", length, value))

    def _changed(self, step: Step) -> _Pending:
        """The first premise, with the others put into it or taken from it."""
        into, *others = step.premises
        state = self.pending.get(into) or _Pending(self.steps[into], self.made[into].polynomial)
        names = step.points.split() if step.rule == named.SUBSTITUTION else ()
        for number, symbol in zip(others, (self.ring.named[name] for name in names), strict=False):
            used = self.made[number]
            if symbol in self.ring.degrees(state.raw):
                raw = self.ring.reduced(divide(state.raw, used.polynomial, symbol.variable)[1])
            else:
                raw = state.raw
            if self._is_value(number):
                state = replace(state, raw=raw)
            elif used.degrees[symbol] == 1:
                value = self.sheet.ratio_now(used.polynomial, symbol, self.board.values)
                puts = {s: self.sheet.composed(v, symbol, value) for s, v in state.puts.items()} | {symbol: value}
                state = replace(state, raw=raw, puts=puts, put_from=(*state.put_from, self._line(number)))
            else:
                if state.origin.id not in self.shown and not self.sources.is_naming(self.made[state.origin.id]):
                    self._line(state.origin.id)
                state = replace(state, raw=raw, taken_from=(*state.taken_from, self._line(number)))
        return state

    def _line(self, number: int) -> int:
        """It is told now, if it has not been."""
        if number not in self.told:
            self._write(self.steps[number], self.pending.pop(number))
        return self.told[number]

    def _tell(self, step: Step) -> Step:
        if any(premise in self.chased for premise in step.premises):
            self._write_other(step)
        elif step.rule in (named.SUBSTITUTION, named.ROOT):
            state = self._changed(step)
            if step.id in self.rooted:
                self.pending[step.id] = state
            else:
                self._write(step, state)
        elif step.rule == named.CONCLUSION:
            self._conclude(step)
        else:
            self._write_other(step)
        self.board.tidy()
        return step

    def _write(self, step: Step, state: _Pending) -> None:
        sheet, board, origin = self.sheet, self.board, state.origin
        equation, source = self.made[step.id], self.sources(self.made[origin.id])
        cited = [*filter(None, (self.told.get(origin.id), *state.put_from, *state.taken_from))]
        if origin.id in self.shown:
            source = Source(*self.shown[origin.id][1:], "subtracting" if state.taken_from else "substituting")
        elif source is None:
            sides = sheet.equation(self.made[origin.id].polynomial, equation.sign)[1:]
            source = Source(*sides, self._reason(origin), is_bare=len(self.made[origin.id].polynomial) > 4)
            cited += [self._line(number) for number in origin.premises if origin.rule == named.TANGENTS]
        solved, result = self._solved(step), self._now(equation.polynomial)
        values = board.introduce([*source[:2], *map(sheet.of_ratio, (*state.puts.values(), Ratio.of(result)))])
        if origin.id in self.shown and not solved and proportional(result, self._now(self.made[origin.id].polynomial)):
            self.told[step.id], self.shown[step.id] = self.told[origin.id], self.shown[origin.id]
            return
        if step is origin and equation.sign != "=":  # values are put in where it is used
            self.shown[step.id] = Comparison(equation.sign, *source[:2])
            self.told[step.id] = board.write(sheet.comparison(self.shown[step.id]), source.reason, values=values)
            return
        if self.ring.is_blind and step is origin and not Equation.unknowns(self.ring, result):
            reason = f"as {origin.points}" if source.reason == GIVEN else source.reason
            said = sheet.belied(Comparison("=", *source[:2]), board.values)
            self.told[step.id] = board.write(said, reason, values=values)
            return
        rows = Rows(sheet, board.values, equation.sign)
        try:
            rows.work(source, state.puts, self._now(state.raw), result, solved, bool(state.taken_from))
        except Unsound:
            rows.links = [Link(sheet.comparison(rows.last_of(result, solved)), "")]
        is_as_stated = len(rows.links) == 1 and not (solved or state.puts or state.taken_from)
        self.shown[step.id] = Comparison(equation.sign, *source[:2]) if is_as_stated else rows.last_of(result, solved)
        if solved and not Equation.unknowns(self.ring, solved[1].above * solved[1].below):
            board.learn(*solved)
            point = sheet.frame.coordinates.get(solved[0])
            board.stated[solved[0]] = len(board.lines) + 1
            if point and board.is_known(point):
                rows.close(board.finish(point))
        first, *links = rows.links or [Link(plainly(step.conclusion.partition(WHERE)[0]), "")]
        reason = "; ".join(filter(None, (source.reason, first.reason)))
        values = [] if state.taken_from else values
        self.told[step.id] = board.write(first.statement, reason, filter(None, cited), links, source.about, values)

    def _reason(self, step: Step) -> str:
        if step.rule == named.STATED:
            givens = [given for given in self.sheet.description.givens if given.words == step.points]
            is_fact = len(givens) == 1 and isinstance(givens[0].statement, Fact)
            return self.sheet.statement(givens[0].statement) if is_fact else GIVEN
        return _REASONS.get(step.rule, step.rule)

    def _write_other(self, step: Step) -> None:
        """An inequality, an angle from its tangent, or the end of an angle chase."""
        equation, sheet = self.made[step.id], self.sheet
        premises = [number for premise in step.premises for number in self.chased.get(premise, [premise])]
        cited = [self._line(n) for n in premises if self.steps[n].rule != named.LET and n not in self.chased]
        solved = self._solved(step)
        said = Rows(sheet, self.board.values, equation.sign).last_of(self._now(equation.polynomial), solved)
        bounds = [self.made[number] for number in step.premises if self.made[number].sign != "="]
        reason = self._reason(step)
        if chase := [self.steps[number].points for number in premises if number in self.chased]:
            used = [
                sheet.statement(given.statement)
                for given in sheet.description.givens
                if given.words in chase and _bears_on_angles(given.statement)
            ]
            reason = "chasing angles" + f", as {series(dict.fromkeys(used))}" * (0 < len(used) < 4)
        if not equation.degrees and self.ring.is_blind:  # it is false, and the last line will say so
            if len(bounds) == 1:
                failed = sheet.belied(
                    Comparison(bounds[0].sign, *sheet.balanced(bounds[0].polynomial)), self.board.values
                )
                self.board.write("But " + failed.rpartition(", but ")[2], "putting in the values", filter(None, cited))
                cited = [len(self.board.lines)]
            self.told[step.id], self.false = 0, cited
            return
        values = self.board.introduce(said[1:])
        self.told[step.id] = self.board.write(sheet.comparison(said), reason, filter(None, cited), values=values)
        self.shown[step.id] = said
        if solved and len(equation.degrees) == 1:
            self.board.learn(*solved)
            self.board.stated[solved[0]] = self.told[step.id]

    def _conclude(self, step: Step) -> None:
        board, description = self.board, self.sheet.description
        cited = [number for number in map(self._line, step.premises) if number]
        if self.ring.is_blind:
            board.write("This is impossible", self._why_not(step), cited or filter(None, self.false))
        elif description.wanted is None:
            if not board.lines or board.lines[-1].number not in cited:
                board.write(self.sheet.goal(), "from the coordinates", cited, about=description.claims)
        elif not cited or cited[-1] != len(board.lines):
            wanted = description.wanted
            values = board.introduce([wanted])
            if not values or not isinstance(wanted, Quantity) or values[-1] != len(board.lines):
                value = self.sheet.comparison(Comparison("=", wanted, self.sheet.put(wanted, board.values)))
                said = value if any(quantities(wanted)) else plainly(step.conclusion.partition(WHERE)[0])
                board.write(said, "" if cited or values else GIVEN, cited, values=values)

    def _why_not(self, step: Step) -> str:
        first, *others = (self.made[number] for number in step.premises)
        if others or not first.degrees:
            return "these cannot both hold" * bool(others)
        if max(first.degrees.values()) < 2:
            return "no such measure is negative"
        return "it has no real root" if len(first.polynomial) > 2 else "a square is never negative"


def _only_repeats(before: Line, line: Line) -> bool:
    said = (before.links or [before])[-1].statement
    return line.reason == GIVEN and line.statement in re.split(", (?:so|and) ", said)


def _bears_on_angles(stated: Statement) -> bool:
    return isinstance(stated, Fact) and stated.predicate not in (basic.CONVEX, basic.POLYGON, basic.DISTINCT)


def _has_inclinations(equation: Equation) -> bool:
    return any(symbol.name.startswith("dir_") for symbol in equation.degrees)
