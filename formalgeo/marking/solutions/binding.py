"""Links with letters or labels whose meaning is not yet sure. They may give those a meaning, or a new one."""

from fractions import Fraction

from ...readers.words.solutions import syntax
from ...readers.words.solutions.labels import EXTERIOR, INTERIOR
from ...readers.words.solutions.syntax import (
    LABEL,
    LETTER,
    Call,
    Expression,
    Member,
    Name,
    lone_name,
    lone_numeral,
    names_in,
)
from . import letters
from .comparing import compare
from .ledger import FIRM, OPEN
from .links import Links
from .pools import polygons_of
from .steps import FALSE, SUSPECT, TRUE
from .values import written


class Binding(Links):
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
