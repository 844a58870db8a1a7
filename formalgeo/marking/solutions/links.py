"""One link of a chain: what it adds to its step when it holds, and when it fails."""

from dataclasses import replace

from ...readers.words.solutions.syntax import (
    ROUGHLY,
    Chain,
    Member,
    Name,
    lone_name,
    lone_numeral,
    names_in,
)
from . import letters
from .comparing import Leeway, Outcome, compare
from .context import Context
from .ledger import FIRM, SOFT
from .roots import roots_of
from .statements import statement_of
from .steps import FALSE, SUSPECT, TRUE, Step
from .values import Rough, value_of, written


class Links:
    def __init__(self, context: Context, chain: Chain, step: Step) -> None:
        self.context, self.ledger, self.chain, self.step = context, context.ledger, chain, step
        roughly = ROUGHLY in chain.signs or "≐" in step.sentence.text or "round" in step.sentence.text
        self.leeway = Leeway(roughly, unsigned=context.directed)
        self.members = [context.resolved(member, chain) for member in chain.members]
        self.values: dict[Member, Rough] = {}
        self.general = letters.is_general([member.likeliest for member in self.members], self.ledger)
        self.is_whole = True  # whether `step.statements` say all of it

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
        if self.context.holds_as_directed(left, right):
            step.worsen(TRUE)
            step.certain = True
            return
        if self._is_another_root(left, right, names):
            step.dropped = step.other_root = self.context.weighs_a_root = True
            step.message = "It is the other root of the equation."
            return
        if self.chain.alternative and len(names) == 1 and not self.ledger.is_measured(names[0]):
            if not self.ledger.entry(names[0]).equations and self.context.is_new(names[0]):
                letters.bind(names[0], left, right, self.ledger, adding=True)
                step.worsen(TRUE)
                return
        step.fails |= not (outcome.near or (outcome.varies and self.context.specialised))
        if outcome.near or self.context.excuses(left, right, outcome, self.chain):
            state = SUSPECT
        elif names and compare(left, right, self.ledger, replace(self.leeway, widely=True)).holds:
            state = SUSPECT
        is_own = not any(self.ledger.is_measured(n) or self.ledger.entry(n).anchored for n in names)
        if step.worsen(state, self._message(left, right, outcome, is_own)) and outcome.world:
            step.by_guess = any(not (self.ledger.is_measured(n) or self.ledger.entry(n).declared) for n in names)
            step.by_guess &= not self.context.proves or is_own
            step.figure, step.varies = outcome.world.figure if not is_own else None, outcome.varies
            shown = [outcome.left, outcome.right][not names_in(left.likeliest) and bool(names)]
            step.aim = None if outcome.varies or is_own else shown.value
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
