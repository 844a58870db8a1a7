"""The steps of a checked record, with what each says and rests on."""

from collections.abc import Sequence

from ...givens.setting import Setting
from ...language.terms import (
    Fact,
    quantities,
)
from ...proof.steps import ALGEBRA, BY_CASES, CASE, CASES, Step, parse_conclusion
from ...theory.model import Rule, Stage

WORKED = (ALGEBRA, CASES, BY_CASES)
Supposed = frozenset[int]  # the `case` steps that a step rests on


class Record:
    def __init__(self, setting: Setting, steps: Sequence[Step]) -> None:
        self.setting, self.steps, self.last = setting, {step.id: step for step in steps}, steps[-1]
        self.spelt = {step.id: parse_conclusion(step.conclusion) for step in steps}
        self.says = {n: tuple(setting.names.statement(s) or s for s in said) for n, said in self.spelt.items()}
        self.supposed: dict[int, Supposed] = {}
        for step in steps:
            supposed = frozenset[int]().union(*(self.supposed[premise] for premise in step.premises))
            ended = {n for n in supposed if step.rule == BY_CASES and self.steps[n].premises == step.premises[:1]}
            self.supposed[step.id] = (supposed - ended) | ({step.id} if step.rule == CASE else set())
        self.givens = [setting.names.statement(given) or given for given in setting.givens.values()]
        # The quantities that the problem itself speaks of.
        self.stated = {q for said in (*self.givens, *self.says[self.last.id]) for q in quantities(said)}

    def cited(self, step: Step) -> list[Step]:
        return [self.steps[premise] for premise in step.premises]

    def rule(self, step: Step) -> Rule | None:
        return self.setting.theory.rules.get(step.rule)

    def is_fact(self, step: Step) -> bool:
        return any(isinstance(said, Fact) for said in self.says[step.id])

    def unfolds(self, step: Step) -> bool:
        """Whether it only says what a fact means."""
        rule = self.rule(step)
        return bool(rule and rule.stage is Stage.DEFINITION and rule.given and not rule.user and self._only_fact(step))

    def origin(self, step: Step) -> Step:
        """The fact that this step only unfolds or extends."""
        rule, fact = self.rule(step), self._only_fact(step)
        is_extension = rule and rule.quiet and all(isinstance(given, Fact) for given in rule.given)
        return self.origin(fact) if fact and (self.unfolds(step) or is_extension) else step

    def sources(self, step: Step) -> list[Step]:
        """The theorems and givens behind its algebra. A case that it does not itself suppose is passed through."""
        within, found, waiting = self.supposed[step.id], {}, self.cited(step)
        while waiting:
            if (cited := waiting.pop()).id not in found:
                is_passed = cited.rule in WORKED or (cited.rule == CASE and cited.id not in within)
                found[cited.id] = not is_passed and not self.is_fact(cited)
                waiting += self.cited(cited) * is_passed
        return [self.steps[n] for n in sorted(found) if found[n]]

    def _only_fact(self, step: Step) -> Step | None:
        return self.cited(step)[0] if len(step.premises) == 1 and self.is_fact(self.cited(step)[0]) else None
