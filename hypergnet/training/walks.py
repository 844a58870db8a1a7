"""Training pairs from random walks of a problem's graph of theorems."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from formalgeo.datasets.keys import Theorem
from formalgeo.engine.saturation import saturate
from formalgeo.engine.state import State
from formalgeo.language.errors import InputError
from formalgeo.language.problem import Problem
from formalgeo.proof.record import Result
from formalgeo.prover.solver import solve_with
from formalgeo.theory.library import Theory
from formalgeo.theory.model import Stage

Graph = dict[Theorem, tuple[Theorem, ...]]  # each step, and those that must come before it
_PROOF_SECONDS = 10


def graph_of_own_proof(problem: Problem, theory: Theory) -> Graph:
    """For a problem with no annotation."""
    return graph_of(solve_with(problem, theory, saturate, True, _PROOF_SECONDS, rules_only=True), theory)


def graph_of(result: Result, theory: Theory) -> Graph:
    """Algebra and definitions are the engine's work, so they are passed through."""
    graph: Graph = {}
    behind: dict[int, tuple[Theorem, ...]] = {}
    for step in result.steps if result.status == "solved" else ():
        behind[step.id] = tuple(dict.fromkeys(theorem for premise in step.premises for theorem in behind[premise]))
        rule = theory.rules.get(step.rule)
        if rule and rule.stage is not Stage.DEFINITION:
            theorem = Theorem((*rule.covers, rule.name)[0], step.points)
            graph.setdefault(theorem, behind[step.id])
            behind[step.id] = (theorem,)
    return graph


class Stop(NamedTuple):
    """A state on a walk."""

    state: State
    ready: list[Theorem]  # those that could come next
    left: list[Theorem]  # all that have not been applied


def walk(start: State, graph: Graph, chance: random.Random, everywhere: bool) -> Iterator[Stop]:
    """Each state on the way to the goal.

    A step applies its theorem at the annotated points, as the paper does, or `everywhere`, as a search does.
    """
    state, waiting = start.fork(), dict(graph)
    while ready := [step for step, before in waiting.items() if not any(other in waiting for other in before)]:
        yield Stop(state, ready, list(waiting))
        chosen = chance.choice(ready)
        with suppress(InputError):
            state.apply(chosen.name, None if everywhere else chosen.points)
        state.deepen()
        for step in ready:
            if step == chosen or (everywhere and step.name == chosen.name):
                del waiting[step]
