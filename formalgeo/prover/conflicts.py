"""Finding givens that cannot hold together, and no more of them than that takes."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from ..engine.saturation import saturate
from ..engine.state import Instance, State, members
from ..engine.table import Support
from ..language.deadline import Deadline
from ..language.errors import InputError
from ..language.impossibility import Part, part_of, why_impossible
from ..language.phrases import POLYGONS, series
from ..language.terms import ANGLE, LENGTH, Fact, Quantity, Term, is_constant, quantities
from ..meaning.conventions import ON_ARCS
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..theory.model import Stage
from .attempt import Attempt
from .cases import Branching, by_cases

IN_CONFLICT = "These givens cannot hold together"
_ROUNDING = 0.02  # measures that a book has rounded disagree by about this share


def refutation(state: State, deadline: Deadline) -> Branching | None:
    for _ in saturate(state, deadline, Stage.RARE):
        if state.algebra.conflict is not None:
            return Branching(state)
    branching = by_cases(state, deadline)
    return branching if branching and branching.is_impossible() else None


def early_conflict(state: State, deadline: Deadline) -> State | None:
    """A fork in which the cheap rules have found a conflict, if they find one."""
    forks = saturate(state.fork(), deadline, Stage.BASIC)
    return next((fork for fork in forks if fork.algebra.conflict is not None), None)


def minimal(setting: Interpretation, result: Result, deadline: Deadline) -> Result:
    """Drop givens for as long as the rest still conflict. One that only fixes a side may be needed too."""

    def refuted(givens: tuple[str, ...]) -> Result | None:
        try:
            attempt = Attempt(setting.with_only(givens), deadline)
        except InputError:
            return None
        return attempt.certify_branching(refutation(attempt.start, deadline))

    stated = tuple(text for text in setting.givens if text not in setting.marked)
    kept = result.conflict if refuted(result.conflict) else stated
    for text in sorted(kept, key=lambda text: text in result.conflict):
        fewer = tuple(other for other in kept if other != text)
        if smaller := refuted(fewer):
            kept, result = fewer, smaller
    said = setting.in_words(kept)
    cause = f"{IN_CONFLICT if said[1:] else 'This cannot hold'} in this figure: {series(said)}."
    cause = f"{_true_reason(setting, kept)} {cause}".lstrip()
    if setting.sketched and any(q.attribute in ON_ARCS for text in kept for q in quantities(setting.givens[text])):
        cause += " An arc is the minor one, unless it is called major or measured at more than 180."
    return replace(result, conflict=kept, message=cause if kept else "The figure is impossible.")


def _true_reason(setting: Interpretation, conflict: Iterable[str]) -> str:
    measures: dict[Part, Term] = {}
    for given in map(setting.givens.__getitem__, conflict):
        if isinstance(given, Fact):
            if given.predicate in ("PerpendicularBetweenLine", "RightTriangle"):
                measures[part_of(given.points[:2] + given.points.replace(",", "")[2])] = Fraction(90)
        elif given.sign == "=" and isinstance(given.left, Quantity) and is_constant(given.right):
            is_inner = given.left.attribute == ANGLE and given.left.points[::-1] not in setting.figure.orientation.turns
            if is_inner or given.left.attribute == LENGTH:
                measures[part_of(given.left.points)] = given.right
    if len(named := {point for part in measures for point in part}) not in POLYGONS:
        return ""
    return why_impossible((p for p in setting.figure.polygons(len(named)) if set(p) == named), measures)


def rival_value(setting: Interpretation, doubtful: Iterable[str], value: float, deadline: Deadline) -> str:
    """In words, another value that the goal takes when one of the givens in a conflict is left out; or nothing."""
    for text in doubtful:
        try:
            state = State(setting.with_only([other for other in setting.givens if other != text]))
        except InputError:
            continue
        if any(step.goal_support() is not None for step in saturate(state, deadline)):
            other = state.algebra.linear.value(state.goal.unknown)
            if other is not None and not math.isclose(other, value, rel_tol=_ROUNDING):
                return f"about {value:.4g}, but about {other:.4g} without {series(setting.in_words([text]))}"
    return ""


def givens_behind(state: State, support: Support) -> list[str]:
    for index in range(support.bit_length() - 1, -1, -1):
        reason = state.nodes[index].reason
        if support >> index & 1 and isinstance(reason, Instance):
            for premise in (*(1 << fact for fact in reason.facts), *reason.supports):
                support |= premise
    return [reason for index in members(support) if isinstance(reason := state.nodes[index].reason, str)]
