"""A better proof for one setting: in its figure as it stands, or with a line drawn."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...checker.verdicts import check_proof
from ...constructions.drawn import Drawn
from ...constructions.kinds import parse_construction
from ...constructions.setting import DrawnSetting
from ...constructions.witness import placement_from
from ...engine.cheapest.drafting import NO_LIMIT, Plan, afresh, cheapest
from ...engine.cheapest.planning import ELEMENTARY, WELL_KNOWN, Work
from ...engine.state import is_large
from ...exact.numbers import Rejected
from ...givens.setting import Setting
from ...language.deadline import Deadline, OutOfTime, check_time
from ...language.errors import InputError
from ...language.terms import Comparison, Fact
from ...meaning.interpretation import Interpretation
from ...proof.record import BY_CLOSURE, BY_COORDINATES, Result
from ...proof.steps import BY_CASES, assumed_in
from ..board import NoDiagram, configurations, with_least_assumed
from ..certify import certify, result_of
from ..strokes import cost_of, in_turn, without_idle, without_unnamed, worth_drawing
from .syllabus import only_theorem, too_late

_WORK, _WORK_A_TRY, _WORK_TO_DRAW = 40_000, 10_000, 1000
_WORK_WITH_LINES, _WORK_WITH_LINES_IF_PLAIN = 70_000, 20_000
_MOST_SECONDS = 20.0  # the work is counted, so only a crowded figure on a busy machine comes near this
_SHORT, _LONG = 20, 70  # costs of a proof
_BEGGING = 69  # for a proof that only cites what it was to prove
_OTHER_METHODS = (BY_COORDINATES, BY_CLOSURE)
_OF_VERDICT = ("answer", "value", "answers", "values")
_OF_PROOF = ("steps", "arithmetic", "assumed_rules", "assumptions", "constructions", "coordinates")


class _Choice(NamedTuple):
    cost: int
    plan: Plan
    setting: Setting

    @property
    def is_plain(self) -> bool:
        return self.cost < _BEGGING and self.plan.dearest <= ELEMENTARY


def better_proof(setting: Interpretation, result: Result, theorem: str = "") -> Result:
    """The same verdict, with the cheapest proof that is found and checked. The goal may be known to be a `theorem`."""
    if is_large(setting.figure):
        return result
    choices: list[_Choice] = []
    with suppress(OutOfTime), Deadline(_MOST_SECONDS).running():
        for choice in _Search(setting, result, theorem).choices():
            choices.append(choice)
    check_time()
    for choice in reversed(choices):
        with suppress(Rejected, InputError):
            proof = _checked(setting, choice)
            if _same_verdict(proof, result):
                better = replace(result, **{key: getattr(proof, key) for key in (*_OF_VERDICT, *_OF_PROOF)})
                better = replace(better, method=None if result.method in _OTHER_METHODS else result.method)
                check_proof(setting.plain(bool(assumed_in(better.steps))), setting.theory, better)
                return better
    return result


class _Search:
    def __init__(self, setting: Interpretation, result: Result, theorem: str) -> None:
        self.setting, self.result, self.theorem = setting, result, theorem
        self.best: _Choice | None = None
        rules = setting.theory.rules.values()  # a better proof takes no more on trust than the first
        self.barred = frozenset(rule for rule in rules if rule.user and rule.name not in result.assumed_rules)

    def choices(self) -> Iterator[_Choice]:
        """Each is cheaper than the last."""
        for choice in self._tries():
            if choice and choice.cost < self._limit:
                self.best = choice
                yield choice

    @property
    def _limit(self) -> int:
        return self.best.cost if self.best else NO_LIMIT

    def _tries(self) -> Iterator[_Choice | None]:
        result = self.result
        if not (is_foreign := result.method in _OTHER_METHODS):
            within = _setting_of(self.setting, result)
            yield self._choice(cheapest(within, result.steps, Work(_WORK, barred=self.barred)), within)
        if result.status != "solved":
            return
        if is_foreign or result.constructions or result.steps[-1].rule == BY_CASES:
            yield self._afresh(self.setting, Work(_WORK, barred=self.barred), 0)
        if self.best and isinstance(self.setting.goal, Fact | Comparison):
            theory = self.setting.theory
            if late := too_late(theory, self.theorem or only_theorem(theory, self.best.plan.drafts)):
                self.best, self.barred = self.best._replace(cost=_BEGGING), self.barred | late
                yield self._afresh(self.setting, Work(_WORK, ELEMENTARY, self.barred), 0)
        if self._limit >= _SHORT and not assumed_in(result.steps) and self.setting.referee.vouches:
            before = self.best
            with suppress(NoDiagram):
                yield from self._with_lines()
            if (best := self.best) and best is not before and isinstance(best.setting, DrawnSetting):
                drawn = without_unnamed(best.setting, best.plan.drafts)  # a plainer figure, and more work to spend
                yield self._afresh(drawn, Work(_WORK, WELL_KNOWN, self.barred), _cost_of_lines(drawn))

    def _with_lines(self) -> Iterator[_Choice | None]:
        figure, *others = configurations(self.setting)
        diagrams = on_bare = worth_drawing(Drawn(self.setting, figure.placement))
        spent, built_on = 0, self.best
        while not others and self._limit >= _SHORT:
            best = self.best
            if spent >= (_WORK_WITH_LINES_IF_PLAIN if best and best.is_plain else _WORK_WITH_LINES):
                return
            if best and best is not built_on and isinstance(best.setting, DrawnSetting):
                diagrams, built_on = in_turn(worth_drawing(best.setting.diagram), on_bare), best
            if not (trial := next(diagrams, None)):
                return
            work = Work(_WORK_A_TRY, ELEMENTARY if self._limit < _LONG else WELL_KNOWN, self.barred)
            with suppress(InputError):
                drawn = DrawnSetting.as_drawn(trial[0])
                yield None if is_large(drawn.figure) else self._afresh(drawn, work, trial[1])
            spent += _WORK_A_TRY - work.left + _WORK_TO_DRAW

    def _afresh(self, setting: Setting, work: Work, least: int) -> _Choice | None:
        """`least` is what its lines must cost."""
        return self._choice(afresh(setting, _values(self.result), work, self._limit - least), setting)

    def _choice(self, plan: Plan | None, setting: Setting) -> _Choice | None:
        if plan and isinstance(setting, DrawnSetting):
            needed = without_idle(setting, plan.drafts)
            setting = needed if needed.diagram.drawn else self.setting
        return plan and _Choice(plan.cost + _cost_of_lines(setting), plan, setting)


def _cost_of_lines(setting: Setting) -> int:
    return cost_of(setting.diagram) if isinstance(setting, DrawnSetting) else 0


def _setting_of(setting: Interpretation, result: Result) -> Setting:
    """What the record's steps speak of. A contradiction keeps to the givens that it blames."""
    if result.status == "contradiction":
        return setting.with_only(result.conflict)
    if not result.constructions:
        return setting
    diagram = Drawn(setting, placement_from(setting, result.coordinates))
    for text in result.constructions:
        diagram = diagram.draw(parse_construction(text))
    return DrawnSetting.as_drawn(diagram)


def _checked(setting: Interpretation, choice: _Choice) -> Result:
    proof = result_of(certify(choice.setting, choice.plan.drafts), setting.name)
    return with_least_assumed(choice.setting, proof) if isinstance(choice.setting, DrawnSetting) else proof


def _values(result: Result) -> tuple[float, ...]:
    return () if result.value is None else (result.value,)


def _same_verdict(proof: Result, result: Result) -> bool:
    mine, theirs = ([value or 0.0 for value in (*_values(each), *each.values)] for each in (proof, result))
    return (
        proof.status == result.status
        and len(mine) == len(theirs)
        and all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) for a, b in zip(mine, theirs, strict=True))
    )
