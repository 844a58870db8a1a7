"""A better proof for one setting: in its figure as it stands, or with a line drawn."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from ...checker.verdicts import check_proof
from ...constructions.drawn import Drawn
from ...constructions.kinds import parse_construction
from ...constructions.setting import DrawnSetting
from ...constructions.witness import placement_from
from ...engine.cheapest.drafting import NO_LIMIT, Plan, afresh, cheapest
from ...engine.cheapest.planning import ANY_COST, ELEMENTARY, Work
from ...engine.state import is_large
from ...exact.numbers import Rejected
from ...givens.setting import Setting
from ...language.errors import InputError
from ...meaning.interpretation import Interpretation
from ...proof.record import BY_COORDINATES, Result
from ...proof.steps import BY_CASES, assumed_in
from ..board import NoDiagram, configurations, with_least_assumed
from ..certify import certify, result_of
from .lines import cost_of, without_idle, worth_drawing

_WORK, _WORK_WITH_LINES, _WORK_A_TRY = 40_000, 50_000, 12_000
_WORK_TO_DRAW = 1000
_Trial = tuple[Drawn, int]
_SHORT, _LONG = 20, 60  # costs of a proof
_OF_PROOF = ("steps", "arithmetic", "assumed_rules", "assumptions", "constructions", "coordinates")


class _Choice(NamedTuple):
    cost: int
    plan: Plan
    setting: Setting


def better_proof(setting: Interpretation, result: Result) -> Result:
    """The result with the cheapest proof that is found and checked. Its verdict is the same."""
    if is_large(setting.figure):
        return result
    choices = list(_as_it_stands(setting, result))
    if result.status == "solved" and not assumed_in(result.steps):
        best = min(choices, key=lambda choice: choice.cost, default=None)
        with suppress(NoDiagram):
            choices += _with_lines(setting, result, best)
    for choice in sorted(choices, key=lambda choice: choice.cost):
        with suppress(Rejected, InputError):
            proof = _checked(setting, choice)
            if _same_verdict(proof, result):
                better = replace(result, **{key: getattr(proof, key) for key in _OF_PROOF}, answer=proof.answer)
                better = replace(better, method=None if result.method == BY_COORDINATES else result.method)
                check_proof(setting.plain(bool(assumed_in(better.steps))), setting.theory, better)
                return better
    return result


def _as_it_stands(setting: Interpretation, result: Result) -> Iterator[_Choice]:
    limit, within = NO_LIMIT, _setting_of(setting, result)
    if result.method != BY_COORDINATES and (plan := cheapest(within, result.steps, Work(_WORK))):
        limit = plan.cost + (cost_of(within.diagram) if isinstance(within, DrawnSetting) else 0)
        yield _Choice(limit, plan, within)
    is_roundabout = result.method == BY_COORDINATES or result.constructions or result.steps[-1].rule == BY_CASES
    if result.status == "solved" and is_roundabout:
        if plan := afresh(setting, _values(result), Work(_WORK), limit):
            yield _Choice(plan.cost, plan, setting)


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


def _with_lines(setting: Interpretation, result: Result, best: _Choice | None) -> Iterator[_Choice]:
    if not _may_gain(best) or not setting.referee.vouches:
        return
    figure, *others = configurations(setting)
    left = 0 if others else _WORK_WITH_LINES
    diagrams = worth_drawing(Drawn(setting, figure.placement))
    if best and isinstance(best.setting, DrawnSetting):
        diagrams = _in_turn(diagrams, worth_drawing(best.setting.diagram))
    while left > 0 and _may_gain(best) and (trial := next(diagrams, None)):
        limit = best.cost if best else NO_LIMIT
        work = Work(_WORK_A_TRY, ELEMENTARY if limit < _LONG else ANY_COST)
        if (choice := _drawing(setting, result, *trial, work, limit)) and choice.cost < limit:
            yield (best := choice)
            if isinstance(choice.setting, DrawnSetting):
                diagrams = _in_turn(worth_drawing(choice.setting.diagram), diagrams)
        left -= _WORK_A_TRY - work.left + _WORK_TO_DRAW


def _drawing(setting: Setting, result: Result, diagram: Drawn, least: int, work: Work, limit: int) -> _Choice | None:
    with suppress(InputError):
        drawn = DrawnSetting.as_drawn(diagram)
        if not is_large(drawn.figure) and (plan := afresh(drawn, _values(result), work, limit - least)):
            drawn = without_idle(drawn, plan.drafts)
            return _Choice(plan.cost + cost_of(drawn.diagram), plan, drawn if drawn.diagram.drawn else setting)
    return None


def _in_turn(*sources: Iterator[_Trial]) -> Iterator[_Trial]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def _may_gain(choice: _Choice | None) -> bool:
    """Whether a line may help: the proof is long, or has a step that is not elementary."""
    return choice is None or choice.cost >= _LONG or (choice.cost >= _SHORT and choice.plan.dearest > ELEMENTARY)


def _checked(setting: Interpretation, choice: _Choice) -> Result:
    proof = result_of(certify(choice.setting, choice.plan.drafts), setting.name)
    return with_least_assumed(choice.setting, proof) if isinstance(choice.setting, DrawnSetting) else proof


def _values(result: Result) -> tuple[float, ...]:
    return () if result.value is None else (result.value,)


def _same_verdict(proof: Result, result: Result) -> bool:
    mine, theirs = ((*_values(each), *each.values) for each in (proof, result))
    return (
        proof.status == result.status
        and len(mine) == len(theirs)
        and all(
            math.isclose(a or 0.0, b or 0.0, rel_tol=1e-9, abs_tol=1e-12) for a, b in zip(mine, theirs, strict=True)
        )
        and set(proof.assumed_rules) <= set(result.assumed_rules)
    )
