"""Judging a chain of equations, link by link."""

import math
import re
from dataclasses import replace
from itertools import pairwise

from ...readers.words.solutions.syntax import (
    Call,
    Member,
    is_plain,
    lone_name,
    lone_numeral,
    names_in,
)
from .binding import Binding
from .comparing import Leeway, compare
from .ledger import FIRM, OPEN
from .statements import statement_of
from .steps import FALSE, SUSPECT, TRUE
from .values import NO_VALUE, value_of

_ORDERS = {"<": (-1,), ">": (1,), "≤": (-1, 0), "≥": (0, 1)}


class Equations(Binding):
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
        sums = [m for m in self.members if step.state == TRUE and m in self.values and not names_in(m.likeliest)]
        step.sides = [(m.likeliest, self.values.get(m, NO_VALUE)) for m in self.members if m.whole or m in sums]
        if not self.is_whole:
            step.statements = []
        own = [name for name in step.names if not ledger.is_measured(name)]
        for name in own:
            ledger.entry(name).last, ledger.entry(name).form = ledger.count, form
        ledger.count += bool(own)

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
            if any(len(member.readings) > 1 or names_in(member.likeliest) for member in firm[1:-1]):
                self._reject(firm[0], firm[-1], outcome)
        return lost

    def _after(self, lost: float) -> Leeway:
        return replace(self.leeway, extra=lost)

    def _anchor(self, run: list[Member], index: int, firm: list[Member]) -> Member | None:
        """The member with a value that it is set beside."""
        nearest = [*run[index + 1 :], *run[:index][::-1]]
        valued = [m for m in nearest if m in firm] or [m for m in nearest if m.whole and self._grade(m) > OPEN]
        return valued[0] if valued else None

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
