"""A search on one setting. It proposes states; only what the checker accepts becomes a verdict."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ..engine.saturation import saturate
from ..engine.state import State
from ..language.deadline import Deadline
from ..language.phrases import series
from ..meaning.interpretation import Interpretation
from ..proof.record import Result, Status
from ..theory.model import Stage
from .appearances import by_appearances
from .attempt import Attempt
from .cases import Branching, by_cases
from .conflicts import early_conflict, givens_behind, minimal, refutation, rival_value
from .learnt import what_was_learnt

if TYPE_CHECKING:
    from ..olympiad.search import Guide

# Yields each state that has learnt something, and ends when it has nothing left to try.
Search = Callable[[State, Deadline], Iterator[State]]
# Takes over from a search that ended with the goal out of reach, given its last state and its result.
Fallback = Callable[[State, Result, Deadline], Result]


@dataclass(frozen=True)
class WithFallback:
    search: Search
    fallback: Fallback
    # For the auxiliary points of the closure. With no guide, a heuristic chooses them:
    seed: int = 0
    guide: Guide | None = None

    def __call__(self, start: State, deadline: Deadline) -> Iterator[State]:
        return self.search(start, deadline)


@dataclass(frozen=True)
class Either:
    """A search that takes no problem in clauses, and another for those."""

    search: Search
    for_clauses: Search

    def __call__(self, start: State, deadline: Deadline) -> Iterator[State]:
        return self.search(start, deadline)


class Solver(Attempt):
    """Unless `rules_only`, it may go on to coordinates, or in a lenient run to the diagram's appearances."""

    setting: Interpretation

    withheld = False

    def __init__(self, setting: Interpretation, deadline: Deadline, rules_only: bool = True) -> None:
        super().__init__(setting, deadline)
        self.rules_only = rules_only

    @cached_property
    def by_coordinates(self) -> Result | None:
        if self.rules_only or self.setting.lenient:
            return None
        from .last_resort import by_coordinates  # it brings in polynomials that the rules do without

        return by_coordinates(self.setting)

    def verdict(self, search: Search) -> Result:
        result = self._search(search)
        if isinstance(search, WithFallback) and self._is_open(result):
            # After a rejection it is algebra that is lacking, and not a line.
            proof = self.by_coordinates if self.rejections else None
            result = proof or search.fallback(self.start, result, self.deadline)
        if self.setting.lenient and not self.rules_only and self.start.saturated and self._is_open(result):
            self.setting, result = by_appearances(self.setting, self.deadline) or (self.setting, result)
        if self.setting.lenient or not result.checked or not (objection := self.setting.referee.objection(result)):
            return result
        self.withheld = True
        found = "The rules find the givens in conflict" if result.status == "contradiction" else "There is a proof"
        return self._no_answer("unsolved", f"{found}, but {objection}. The verdict is withheld.")

    def _is_open(self, result: Result) -> bool:
        return result.status == "unsolved" and self.start.algebra.conflict is None and not self.withheld

    def _search(self, search: Search) -> Result:
        state = self.start
        for state in search(self.start, self.deadline):
            if state.algebra.conflict is not None and not self.setting.lenient:
                return self._conflict(state)
            if result := self.try_goal(state):
                return self._confirmed(state, result)
        return self._without_answer(state)

    def _confirmed(self, state: State, result: Result) -> Result:
        """An answer to givens that cannot hold is no answer. Look for a conflict, unless a figure rules it out."""
        if not self.setting.lenient:
            cases = None if self.setting.referee.vouches else refutation(state, self.deadline)
            return self._conflict(state, cases) if cases else result
        # FormalGeo's own problems have no sketch, and keep the first answer, as its solver gives it.
        is_judged = self.setting.sketched and result.value is not None
        if is_judged and state.algebra.conflict is None:
            state = early_conflict(state, self.deadline) or state
        if state.algebra.conflict is not None:
            doubtful = givens_behind(state, state.algebra.conflict)
            givens = series(self.setting.in_words(doubtful)) or "the figure"
            if is_judged and (rival := rival_value(self.setting, doubtful, result.value or 0.0, self.deadline)):
                self.withheld = True
                return self._no_answer("unsolved", f"These appear to conflict: {givens}. The goal is {rival}.")
            self.setting.guess(f"answered although these appear to conflict: {givens}")
        return result

    def _conflict(self, state: State, cases: Branching | None = None) -> Result:
        result = self.certify_branching(cases or refutation(state, self.deadline))
        if result:
            return minimal(self.setting, result, self.deadline)
        if not self.setting.lenient and self.setting.referee.vouches:
            return self._by_early_cases()
        givens = series(self.setting.in_words(givens_behind(state, state.algebra.conflict or 0))) or "the givens"
        message = f"These appear to conflict, though that could not be proved exactly: {givens}."
        if state.goal.definition.divisors or len(state.goal.definition.helpers) > 1:
            message += " It may be the goal that has no value for them, as with a division by zero."
        return self._no_answer("unsolved", message)

    def _by_early_cases(self) -> Result:
        """The conflict is rounding error, which elimination piles up while an unknown has several values."""
        state = State(self.setting)
        for _ in saturate(state, self.deadline, Stage.BASIC):
            pass
        branching = by_cases(state, self.deadline) if state.algebra.conflict is None else None
        result = self.certify_branching(branching)
        if branching and result and result.status != "contradiction":
            return (result.status == "ambiguous" and self._chosen_by_sketch(branching)) or result
        divides = state.goal.definition.divisors or len(state.goal.definition.helpers) > 1
        cause = (
            "The goal may have no value, as with a division by zero." if divides else "The search lost its accuracy."
        )
        return self._no_answer("unsolved", cause)

    def _without_answer(self, state: State) -> Result:
        searched_fully = state.saturated
        if state.algebra.conflict is not None:
            return self._conflict(state)
        if not searched_fully and not state.algebra.splits:
            return self._no_answer("unsolved", "The search ended without reaching the goal. " + what_was_learnt(state))
        if not searched_fully:
            # Whether a root is admissible takes all the rules, but their answers are not this search's to give.
            state = state.fork()
            if cases := refutation(state, self.deadline):
                return self._conflict(state, cases)
        branching = by_cases(state, self.deadline) if state.goal_support() is None else None
        result = self.certify_branching(branching)
        if result and result.status == "contradiction":
            return minimal(self.setting, result, self.deadline)
        if branching and result and result.status == "ambiguous":
            return self._chosen_by_sketch(branching) or result
        if result and searched_fully:
            return result
        if self.rejections:
            return self._no_answer("unsolved", "A proof was found that the exact checker could not confirm.")
        if not searched_fully:
            return self._no_answer("unsolved", "The search ended without choosing between the roots of an equation.")
        return self._no_answer("unsolved", what_was_learnt(state))

    def _chosen_by_sketch(self, branching: Branching) -> Result | None:
        """The one answer that looks like the sketch, if there is one."""
        state, readings = branching.state, self.setting.sketch_readings()
        if not readings:
            return None
        # A sketch is not to scale, so only what tells the cases apart is read from it.
        cases, chosen = [leaf for leaf in branching.leaves() if leaf.algebra.conflict is None], state.fork()
        for reading in readings:
            target = state.target(self.setting.names.comparison(reading) or reading)
            if 0 < sum(target.support(case.algebra) is not None for case in cases) < len(cases):
                chosen.read_from_sketch(reading)
        chosen.deepen()
        result = self.try_goal(chosen) or self.certify_branching(by_cases(chosen, self.deadline))
        if result and result.status == "solved" and self._is_drawable(result):
            self.setting.warnings.append(
                "the givens allow more than one answer; this is the one that looks like the sketch"
            )
            return result
        return None

    def _is_drawable(self, result: Result) -> bool:
        """What the sketch shows of one root may go against what it shows of another."""
        referee = self.setting.referee
        return (self.setting.lenient and not referee.figure) or not referee.objection(result)

    def _no_answer(self, status: Status, message: str) -> Result:
        return Result(problem=self.setting.name, status=status, message=message)
