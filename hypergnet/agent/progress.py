"""A problem partly solved."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from formalgeo import InputError
from formalgeo.api import ProblemLike, RuleFiles, as_problem, as_theory
from formalgeo.constructions.kinds import KINDS, parse_construction
from formalgeo.engine.state import Instance, State
from formalgeo.givens.wording import Wording
from formalgeo.language.deadline import Deadline
from formalgeo.language.terms import Comparison, Fact, Statement, Term
from formalgeo.prover.solver import settled
from formalgeo.theory.model import Stage

from ..hypertree.configurations import in_words
from .outline import STEP, Outline, outline_of
from .starting import setting_of, with_own_names


class Progress:
    """A problem and the steps taken on it so far. It never changes: `apply` gives a new one."""

    def __init__(
        self, problem: ProblemLike, applied: Iterable[str] = (), *, lenient: bool = False, rules: RuleFiles = ()
    ) -> None:
        self._theory, self._lenient = as_theory(rules), lenient
        self.problem = settled(as_problem(problem), self._theory, math.inf)
        self.applied: tuple[str, ...] = ()
        self._told = 0  # how many steps of the outline are taken
        self._shared: dict[Any, Any] = {}  # the proofs that were found, for all that comes of this start
        self._engine: State | None = None
        if not self.problem.refusal:
            _ = self._state  # a faulty figure is reported at once
        for step in applied:
            self._apply(step)

    def apply(self, step: str) -> "Progress":
        """`step` is a theorem, with its points in brackets or without, a construction, or the `step` of a hint."""
        other = copy(self)
        other._engine = self._engine and self._engine.fork()
        other._apply(step)
        return other

    @property
    def reached_goal(self) -> bool:
        """Whether the engine has the goal, or a proof has been told to its end. Only `solve` gives a checked answer."""
        if self._told and self._told == len(self._outline().sentences):
            return True
        return self._engine is not None and self._engine.goal_support() is not None

    @property
    def statements(self) -> list[str]:
        """The givens and all that has been derived, in ordinary notation."""
        nodes = [node for node in self._state.nodes if node.news and not (node.constraint and node.constraint.strict)]
        return describe(self._state, [node.statement for node in nodes])

    @property
    def theorems(self) -> list[str]:
        """The legal actions of the searches: each theorem that brings news when it is applied everywhere."""
        return [theorem for theorem in self._theory.theorems if self._state.fork().apply(theorem)]

    @property
    def actions(self) -> list[str]:
        """Each rule of those theorems, at each place where it brings news. Of several that say the same, one."""
        state, found = self._state, []
        for rule in dict.fromkeys(rule for rules in self._theory.theorems.values() for rule in rules):
            if rule.stage is not Stage.DEFINITION and (trial := state.fork()).apply_rule(rule):
                reasons = (node.reason for node in trial.nodes[len(state.nodes) :])
                places = dict.fromkeys(r.points for r in reasons if isinstance(r, Instance) and r.rule is rule)
                found += [f"{rule.name}({points})" for points in places if state.fork().apply_at(rule, points)]
        return found

    @property
    def _state(self) -> State:
        if self._engine is None:
            self._engine = State(setting_of(self.problem, self._theory, self._lenient))
            self._engine.deepen()
        return self._engine

    def _outline(self, timeout: float = 60) -> Outline:
        if STEP not in self._shared:
            self._shared[STEP] = outline_of(self.problem, self._theory, self._lenient, timeout)
        return self._shared[STEP]

    def _apply(self, step: str) -> None:
        name, points = _parts(step)
        if name == STEP:
            if not points.isdecimal() or not self._told < int(points[:9]) <= len(self._outline().sentences):
                raise InputError("the proof has no such step, or it has been taken already", step)
            self._told = int(points)
        elif name.rpartition("=")[2] in KINDS:
            self._draw(step)
        else:
            self._use(step)
        self.applied += (step,)

    def _use(self, step: str) -> None:
        (name, points), count = _parts(step), len(self._state.nodes)
        if not self._state.apply(name, points or None) and len(self._state.nodes) == count:
            raise InputError("it does not apply here, or has been applied already", step)
        self._state.deepen()

    def _draw(self, step: str) -> None:
        """The engine starts again on the new figure, and takes the same theorems."""
        from formalgeo.constructions.setting import DrawnSetting  # these bring in scipy
        from formalgeo.prover.board import Board, NoDiagram

        setting = self._state.setting
        try:
            diagram = setting.diagram if isinstance(setting, DrawnSetting) else Board(setting, Deadline(60)).diagram
        except NoDiagram as reason:
            raise InputError(str(reason), step) from None
        self._engine = State(DrawnSetting.as_drawn(diagram.draw(parse_construction(step))))
        self._engine.deepen()
        for earlier in self.applied:
            with suppress(InputError):  # it is a construction, or the new figure has made it needless
                self._use(earlier)


def _parts(step: str) -> tuple[str, str]:
    name, _, points = "".join(step.split()).rstrip(")").partition("(")
    branch, _, rest = points.partition(",")
    is_annotation = branch.isdigit() and name != STEP  # as FormalGeo writes it
    return (f"{name}/{branch}", rest) if is_annotation else (name, points)


def describe(state: State, items: Sequence[Statement | Term]) -> list[str]:
    notation, theory = Wording(state.setting), state.setting.theory

    def words(item: Statement | Term) -> str:
        if isinstance(item, Fact) and item.predicate not in theory.predicates:
            return in_words(item)
        return notation.statement(item) if isinstance(item, Fact | Comparison) else notation.term(item)

    return [with_own_names(state.setting, words(item)) for item in items]
