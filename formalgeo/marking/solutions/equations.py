"""Judging a chain of equations, link by link."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ...readers.words.solutions import syntax
from ...readers.words.solutions.labels import EXTERIOR, INTERIOR
from ...readers.words.solutions.syntax import (
    LABEL,
    LETTER,
    ROUGHLY,
    Call,
    Chain,
    Expression,
    Member,
    Name,
    is_plain,
    lone_name,
    lone_numeral,
    names_in,
)
from . import letters
from .comparing import Leeway, Outcome, compare
from .context import Context
from .ledger import FIRM, OPEN, SOFT
from .pools import polygons_of
from .roots import roots_of
from .statements import statement_of
from .steps import FALSE, SUSPECT, TRUE, Step
from .values import NO_VALUE, Rough, value_of, written

_ORDERS = {"<": (-1,), ">": (1,), "≤": (-1, 0), "≥": (0, 1)}


class Equations:
    def __init__(self, context: Context, chain: Chain, step: Step) -> None:
        self.context, self.ledger, self.chain, self.step = context, context.ledger, chain, step
        roughly = ROUGHLY in chain.signs or "≐" in step.sentence.text or "round" in step.sentence.text
        self.leeway = Leeway(roughly, unsigned=context.directed)
        self.members = [context.resolved(member, chain) for member in chain.members]
        self.values: dict[Member, Rough] = {}
        self.general = letters.is_general([member.likeliest for member in self.members], self.ledger)
        self.is_whole = True  # whether `step.statements` say all of it

    def judge(self) -> None:
        step, ledger = self.step, self.ledger
        step.names = names_in(*(member.likeliest for member in self.members))
        step.points = tuple(dict.fromkeys(point for name in step.names for point in name.points))
        step.formula = self.general
        form = re.sub(
            r"Numeral\(value=Fraction\(.*?\), places=\d+\)", "", repr([m.likeliest for m in self.members[:2]])
        )
        for entry in (ledger.entries[name] for name in step.names if name in ledger.entries):
            # The same equation with other numbers is about something else.
            entry.closed |= entry.form == form and form.count("Call") > 1 and not entry.declared
        run = self.members[:1]
        for sign, member in zip(self.chain.signs, self.members[1:], strict=True):
            if sign in _ORDERS:
                self._judge_run(run)
                self._judge_order(run[-1], sign, member)
                run = []
            run.append(member)
        self._judge_run(run)
        step.sides = [(member.likeliest, self.values.get(member, NO_VALUE)) for member in self.members if member.whole]
        if not self.is_whole:
            step.statements = []
        own = [name for name in step.names if not ledger.is_measured(name)]
        for name in own:
            ledger.entry(name).last, ledger.entry(name).form = ledger.count, form
        ledger.count += bool(own)

    def _grade(self, member: Member) -> int:
        grade = min(map(self.ledger.grade, names_in(member.likeliest)), default=FIRM)
        is_a_formula = self.general or (len(self.members) > 2 and letters.is_general([member.likeliest], self.ledger))
        return min(grade, SOFT if is_a_formula or not member.whole else FIRM)

    def _compare(self, left: Member, right: Member, extra: float = 0.0) -> Outcome:
        outcome = compare(left, right, self.ledger, replace(self.leeway, extra=extra))
        if outcome.has_values:
            for member, value in ((left, outcome.left), (right, outcome.right)):
                if outcome.holds or member not in self.values:
                    self.values[member] = value
        return outcome

    def _judge_order(self, left: Member, sign: str, right: Member) -> None:
        self.is_whole = False
        if min(self._grade(left), self._grade(right)) > OPEN:
            for world in self.ledger.worlds:
                for way in self.ledger.ways(names_in(left.likeliest, right.likeliest), world):
                    a, b = (value_of(m.likeliest, way, self.ledger.habits).value for m in (left, right))
                    if not math.isnan(a - b) and (0 if math.isclose(a, b) else 1 if a > b else -1) in _ORDERS[sign]:
                        self.step.worsen(TRUE)
                        return
            self.step.worsen(SUSPECT, "The inequality does not hold.")

    def _judge_run(self, run: list[Member]) -> None:
        if len(run) < 2:
            return
        if cut := self._run_on(run):
            self.is_whole = False
            for part in cut:
                self._judge_run(part)
            return
        self._make_room(run)
        grades = [self._grade(member) for member in run]
        firm = [member for member, grade in zip(run, grades, strict=True) if grade == FIRM]
        self.is_whole &= len(firm) == len(run)
        lost = self._judge_firm(firm)
        for index, member in enumerate(run):
            if grades[index] != FIRM and (anchor := self._anchor(run, index, firm)):
                (self._judge_soft if self._grade(member) > OPEN else self._judge_open)(member, anchor, len(run))
            elif grades[index] == OPEN and index == 1 and len(run) == 2:
                self._postpone(run[0], member)
        self._note_result(run, lost)

    def _run_on(self, run: list[Member]) -> list[list[Member]]:
        """Pupils write 180 − 46 = 134 ÷ 2 = 67, and 2x = 10 = x = 5."""
        for at in range(1, len(run)):
            before, member = run[at - 1], run[at]
            if names_in(before.likeliest) or self._grade(member) == OPEN:
                continue
            start = member.likeliest
            while isinstance(start, Call) and start.operator in ("Add", "Sub", "Mul", "Div") and not start.tight:
                start = start.operands[0]
            is_anew = bool(names_in(member.likeliest)) and 1 < at < len(run) - 1
            goes_on = start != member.likeliest and bool(lone_numeral(start)) and at < len(run) - 1
            if not (is_anew or goes_on) or compare(before, member, self.ledger, self.leeway).holds:
                continue
            if is_anew and names_in(run[0].likeliest):
                return [run[:at], run[at:]]
            result = member._replace(readings=(start,))
            if goes_on and not is_plain(before.likeliest) and compare(before, result, self.ledger, self.leeway).holds:
                head = run[: bool(names_in(run[0].likeliest))]
                return [[*run[len(head) : at], result], [*head, *run[at:]]]
        return []

    def _make_room(self, run: list[Member]) -> None:
        """After "let", a letter has a new meaning, unless the old one fits."""
        if not self.chain.defining:
            return
        lone = [name for member in run if (name := letters.lone_letter(member))]
        spoken = [name for name in names_in(*(member.likeliest for member in run)) if name.kind == LETTER]
        old = [name for name in lone or spoken if self.ledger.grade(name) > OPEN]
        old = [name for name in old if lone or name not in self.context.fresh]
        if (
            old
            and all(self._grade(m) > OPEN for m in run)
            and not compare(run[0], run[-1], self.ledger, self.leeway).holds
        ):
            if not self.ledger.is_measured(old[0]) or (lone and names_in(*(m.likeliest for m in run)) != lone):
                self.ledger.shadowed.add(old[0])
                self.ledger.forget(old[0])

    def _judge_firm(self, firm: list[Member]) -> float:
        """It gives what the links have lost to rounding."""
        lost, sound = 0.0, True
        for left, right in pairwise(firm):
            outcome = self._compare(left, right)
            if read := statement_of(left.likeliest, right.likeliest, self.ledger.worlds[0].figure, self.ledger):
                self.step.reading.append(read)
            if not outcome.holds and self.context.may_choose_size(left, right, outcome):
                outcome = self._compare(left, right)
            if outcome.holds:
                lost += abs(outcome.left.value - outcome.right.value) * outcome.rounded
                self._accept(left, right, outcome)
            else:
                sound = False
                self._reject(left, right, outcome)
        if (
            sound
            and len(firm) > 2
            and not (outcome := compare(firm[0], firm[-1], self.ledger, self._after(lost))).holds
        ):
            # Each link holds by a reading of its own.
            if len(firm[1].readings) > 1 or len(firm[-2].readings) > 1 or lone_name(firm[1].likeliest):
                self._reject(firm[0], firm[-1], outcome)
        return lost

    def _after(self, lost: float) -> Leeway:
        return replace(self.leeway, extra=lost)

    def _accept(self, left: Member, right: Member, outcome: Outcome) -> None:
        step, names = self.step, names_in(left.likeliest, right.likeliest)
        step.worsen(TRUE)
        step.rounded |= outcome.rounded
        step.certain |= any(self.ledger.is_measured(name) or self.ledger.entry(name).declared for name in names)
        if outcome.world and (names or not step.figure) and step.state == TRUE:
            step.figure = outcome.world.figure
        is_exact = outcome.plainly and not outcome.rounded
        statement = (
            statement_of(left.likeliest, right.likeliest, outcome.world.figure, self.ledger)
            if outcome.world and is_exact
            else None
        )
        self.is_whole &= statement is not None
        step.statements += [statement] if statement else []
        if len(names) == 1 and not (lone_name(left.likeliest) or lone_name(right.likeliest)):
            equations = self.ledger.entry(names[0]).equations
            equations[:] = [*equations[-3:], (left.likeliest, right.likeliest)]

    def _reject(self, left: Member, right: Member, outcome: Outcome, state: str = FALSE) -> None:
        self.is_whole = False
        step, names = self.step, names_in(left.likeliest, right.likeliest)
        if not outcome.has_values:
            return
        if self._is_another_root(left, right, names):
            step.dropped = self.context.weighs_a_root = True
            step.message = "It is the other root of the equation."
            return
        if self.chain.alternative and len(names) == 1 and not self.ledger.is_measured(names[0]):
            if not self.ledger.entry(names[0]).equations and self.context.is_new(names[0]):
                letters.bind(names[0], left, right, self.ledger, adding=True)
                step.worsen(TRUE)
                return
        if outcome.near or self.context.excuses(left, right, outcome, self.chain):
            state = SUSPECT
        elif names and compare(left, right, self.ledger, replace(self.leeway, widely=True)).holds:
            state = SUSPECT
        is_own = not any(self.ledger.is_measured(n) or self.ledger.entry(n).anchored for n in names)
        if step.worsen(state, self._message(left, right, outcome, is_own)) and outcome.world:
            step.by_letters = any(not (self.ledger.is_measured(n) or self.ledger.entry(n).declared) for n in names)
            step.by_letters &= not self.context.proves or is_own
            step.figure, step.varies = outcome.world.figure if not is_own else None, outcome.varies
            shown = [outcome.left, outcome.right][not names_in(left.likeliest) and bool(names)]
            step.true_values = () if outcome.varies else (written(shown.value),)
        step.miscalculated |= is_own and not outcome.near and state == FALSE

    def _message(self, left: Member, right: Member, outcome: Outcome, is_own: bool) -> str:
        sides = [(member, value) for member, value in ((left, outcome.left), (right, outcome.right))]
        told = [f"{self.context.quoted(m)} is {written(v.value)}" for m, v in sides if not lone_numeral(m.likeliest)]
        if not told:
            return f"{self.context.quoted(left)} is not {self.context.quoted(right)}."
        if is_own and names_in(left.likeliest, right.likeliest):
            return f"By the lines before it, {' and '.join(told)}."
        return f"{'In a figure that meets the givens,' if outcome.varies else 'In fact'} {' and '.join(told)}."

    def _is_another_root(self, left: Member, right: Member, names: list[Name]) -> bool:
        if len(names) != 1:
            return False
        name, habits = names[0], self.ledger.habits
        for equation in self.ledger.entry(name).equations:
            for root in roots_of(equation, name, {}, habits) or ():
                for a, b in ((a, b) for a in left.readings for b in right.readings):
                    one, other = (value_of(side, {name: root}, habits) for side in (a, b))
                    if abs(one.value - other.value) <= one.error + other.error + 1e-6 * (1 + abs(root.value)):
                        return True
        return False

    def _anchor(self, run: list[Member], index: int, firm: list[Member]) -> Member | None:
        """The member with a value that it is set beside."""
        nearest = [*run[index + 1 :], *run[:index][::-1]]
        valued = [m for m in nearest if m in firm] or [m for m in nearest if m.whole and self._grade(m) > OPEN]
        return valued[0] if valued else None

    def _judge_soft(self, member: Member, anchor: Member, count: int) -> None:
        outcome = self._compare(member, anchor)
        if outcome.holds:
            self.step.worsen(TRUE)
            self.step.rounded |= outcome.rounded
            return
        names, name = names_in(member.likeliest), lone_name(member.likeliest)
        own = [other for other in names if not self.ledger.is_measured(other)]
        if name and own and name.kind == LABEL and self._goes_on(name, anchor, count):
            self._reject(member, anchor, outcome)
        elif member.whole and len(own) == 1 and (name or names == names_in(member.likeliest, anchor.likeliest)):
            self.ledger.forget(own[0])  # the letter has a new use
            self._judge_open(member, anchor, count)
        elif not (self.general or letters.is_general([member.likeliest], self.ledger)) or count > 2:
            self._reject(member, anchor, outcome, SUSPECT)

    def _goes_on(self, label: Name, anchor: Member, count: int) -> bool:
        """Whether it only gives the result of the line before."""
        entry, is_result = self.ledger.entry(label), bool(lone_numeral(anchor.likeliest)) and count == 2
        is_next = entry.last == self.ledger.count - 1 and not entry.closed
        return is_next and (bool(self.chain.carried) or (is_result and not self.chain.worded))

    def _judge_open(self, member: Member, anchor: Member, count: int) -> None:
        ledger, step = self.ledger, self.step
        unknowns = [name for name in names_in(member.likeliest) if ledger.grade(name) == OPEN]
        is_head = member == self.members[0] or lone_name(member.likeliest) is not None
        if not member.whole or (not is_head and (self.general or (count > 2 and not self._is_own(member)))):
            return
        if len(unknowns) != 1:
            self._postpone(member, anchor)
            return
        name, entry = unknowns[0], ledger.entry(unknowns[0])
        bound = letters.bind(name, member, anchor, ledger)
        if bound is None:
            step.worsen(TRUE)
        if not bound:
            return
        self._compare(member, anchor)
        others = [other for other in names_in(member.likeliest, anchor.likeliest) if other != name]
        entry.anchored = bool(others) and all(ledger.grade(other) == FIRM for other in others) and name.kind != LABEL
        entry.anchored &= any(ledger.is_measured(other) or ledger.entry(other).anchored for other in others)
        is_a_part = not lone_name(member.likeliest) and name.text in "kxyt" and bool(lone_name(anchor.likeliest))
        entry.declared = entry.anchored and (self.chain.defining or is_a_part)
        entry.anchored &= entry.declared or bool(lone_name(anchor.likeliest))
        entry.closed = self.general
        if not others and not lone_name(member.likeliest):
            entry.equations = [(member.likeliest, anchor.likeliest)]
        step.defines.append(name)
        self.context.fresh.add(name)
        self.is_whole = False
        if (
            entry.anchored
            or (self.chain.defining and not entry.label)
            or (self.general and not letters.noun_for(name, ledger))
        ):
            step.worsen(TRUE, f"It says what {self.context.spelt(name)} stands for.")
        elif self.context.has_figures and letters.is_a_measure(name, member, ledger):
            step.worsen(TRUE)
        elif self.context.has_figures:
            noun = letters.noun_for(name, ledger).replace("amount", "") or "measure"
            value = next(written(v.value) for world in ledger.worlds for v in world.bound.get(name, ()))
            is_plain_noun = (
                name.text in (INTERIOR, EXTERIOR) and self.context.subject.text.lower().count("regular") == 1
            )
            is_firm = is_plain_noun and len(polygons_of(ledger.worlds[0].figure.instance.description)) == 1
            step.worsen(FALSE if is_firm else SUSPECT, f"It gives {value}, and no {noun} in the figure comes to that.")
        letters.settle_pending(ledger)

    def _is_own(self, member: Member) -> bool:
        return any(name.kind != LABEL and name.text in ("", *"xyzkt") for name in names_in(member.likeliest))

    def _postpone(self, member: Member, anchor: Member) -> None:
        equation: tuple[Expression, Expression] = (member.likeliest, anchor.likeliest)
        unknowns = [name for name in names_in(*equation) if self.ledger.grade(name) == OPEN]
        if not (member.whole and anchor.whole and unknowns):
            return
        if letters.holds_anyhow(equation, unknowns, self.ledger):
            self.step.worsen(TRUE)
        elif len(unknowns) == 1 and not self.general:
            joined = Member((Call("Sub", equation),), member.start, anchor.end)
            zero = Member((syntax.Numeral(Fraction(0)),), anchor.start, anchor.end)
            if unknowns[0].kind != LABEL:
                self._judge_open(joined, zero, 2)
        elif not self.general and (fixed := letters.postpone(equation, unknowns, self.ledger)):
            self.step.defines += fixed
            self.step.names += [name for name in fixed if name not in self.step.names]
            self.step.worsen(TRUE)
        if not (self.general or self.chain.defining or letters.may_be_of_measures(equation, unknowns, self.ledger)):
            self.step.worsen(SUSPECT, "No two measures of the figure meet it.")

    def _note_result(self, run: list[Member], lost: float) -> None:
        """A rounded value may be carried forward."""
        ledger, last, head = self.ledger, run[-1], lone_name(run[0].likeliest)
        if head and is_plain(last.likeliest) and not (self.chain.alternative or self.step.dropped):
            ledger.entry(head).closed = True
        if last not in self.values and not names_in(last.likeliest):
            self.values[last] = value_of(last.likeliest, {}, ledger.habits)
        if self.step.state == FALSE or last not in self.values or names_in(last.likeliest):
            return
        known = [self.values[member] for member in run if member in self.values]
        stated, numeral = self.values[last], lone_numeral(last.likeliest)
        drift = max(abs(value.value - stated.value) + (value.error if value != stated else 0) for value in known)
        if not 1e-9 * abs(stated.value) < drift + stated.error or drift > 0.06 * abs(stated.value):
            return
        if numeral and drift > 1e-9 * abs(stated.value):
            ledger.habits.drift[abs(numeral.value)] = max(drift, lost)
        if head and (ledger.is_measured(head) or head in ledger.entries):
            for world in ledger.worlds:
                world.bound[head] = [*world.bound.get(head, ())[:8], stated]
