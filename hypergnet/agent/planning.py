"""A short checked proof on one figure, as the theorems that a person would apply."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from formalgeo.engine.state import State
from formalgeo.givens.setting import Setting
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.terms import Statement
from formalgeo.proof.record import Result
from formalgeo.proof.steps import parse_conclusion
from formalgeo.prover.attempt import Attempt
from formalgeo.theory.library import Theory
from formalgeo.theory.model import Rule, Stage

from ..search.beam import Beam
from ..search.policy import Policy

_MOST_THINNED = 16  # thinning replays the proof once for each of its moves


class Move(NamedTuple):
    rule: Rule
    points: str
    conclusions: tuple[Statement, ...]  # those that the proof uses


def moves_of(proof: Result, theory: Theory) -> list[Move]:
    used: dict[tuple[Rule, str], tuple[Statement, ...]] = {}
    for step in proof.steps:
        if (rule := theory.rules.get(step.rule)) and rule.stage is not Stage.DEFINITION:
            used[rule, step.points] = used.get((rule, step.points), ()) + parse_conclusion(step.conclusion)
    return [Move(*place, conclusions) for place, conclusions in used.items()]


def shortened(proof: Result, setting: Setting, policy: Policy, seconds: float) -> Result:
    """A beam may know a shorter way, and a proof may do without some move. Only a checked proof replaces another."""
    deadline, theory = Deadline(seconds), setting.theory

    def better(states: Iterable[State]) -> Result:
        reached = next((state for state in states if state.goal_support() is not None), None)
        found = reached and Attempt(setting, deadline).try_goal(reached)
        agrees = found and (found.status, found.answer) == (proof.status, proof.answer)
        return found if found and agrees and len(moves_of(found, theory)) < len(moves_of(proof, theory)) else proof

    with suppress(OutOfTime), deadline.running():
        if len(moves := moves_of(proof, theory)) > 1:
            proof = better(Beam(policy, most_rounds=len(moves) - 1)(State(setting), deadline))
        moves = moves_of(proof, theory)
        for spared in reversed(moves if len(moves) <= _MOST_THINNED else []):
            if spared in (kept := moves_of(proof, theory)):
                proof = better([_replayed(setting, (move for move in kept if move != spared))])
    return proof


def _replayed(setting: Setting, moves: Iterable[Move]) -> State:
    state = State(setting)
    state.deepen()
    for rule, points, _ in moves:
        state.apply_at(rule, points)
        state.deepen()
    return state
