"""A proof by coordinates: the last resort, for any goal that the givens fix."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..cartesian.equations import STARTS, WHERE, Derivation
from ..cartesian.polynomials import Unsound
from ..cartesian.rules import Rules
from ..cartesian.translation import Translation
from ..coordinates.instance import Instance
from .attempt import Attempt, Plan
from .axes import axes
from .chords import points_on_circles
from .elimination import Budget, Spent

# Another plan is often quicker than more work on the same: (plans tried, terms in an equation, work).
_ROUNDS = ((6, 120, 12_000), (12, 400, 40_000), (4, 1_500, 200_000))
_READABLE, _TIDY_AXES, _TIDY = 45, 3, (40, 6_000)  # steps; axes, each both ways; terms and work
_SHORT, _MOST_FORMS = 90, 4  # an answer with more characters is sought by so many plans, for the shortest


def prove_by_coordinates(instance: Instance) -> Derivation | None:
    """The proof holds for the figures that meet the givens and the conditions that it lists, as this one does."""
    best = None
    for derivation in islice(_derivations(instance), _MOST_FORMS):
        best = min(best or derivation, derivation, key=lambda found: len(found.answer))
        if len(best.answer) <= _SHORT:
            break
    return best


def tidiest(instance: Instance, found: Derivation) -> Derivation:
    """A proof that is short enough to be read may be shorter with other axes, or in a person's order."""
    choices = axes(instance)[:_TIDY_AXES] if len(found.steps) <= _READABLE else []
    derivations = []
    for axis in dict.fromkeys((*choices, *(axis[::-1] for axis in choices))):
        with suppress(Unsound, Spent):
            rules = Rules(Translation(instance, axis))
            derivation = Attempt(rules, Budget(rules, *_TIDY), Plan(axis, orderly=True)).prove()
            derivations += [derivation] if derivation and len(derivation.answer) <= len(found.answer) + 2 else []
    return min((*derivations, found), key=lambda derivation: _effort(derivation) * (1 + (derivation is found) / 4))


def _effort(derivation: Derivation) -> int:
    """To read it. Fractions, roots and negative values cost most."""
    worked = [step.conclusion.partition(WHERE)[0] for step in derivation.steps if step.rule not in STARTS]
    costs = (len(text) + 12 * text.count("/") + 8 * text.count("sqrt") + 6 * ("= -" in text) for text in worked)
    return 10 * len(derivation.steps) + sum(costs)


def _derivations(instance: Instance) -> Iterator[Derivation]:
    plans, ended = _plans(instance), set()
    for count, most_terms, work in _ROUNDS:
        found = False
        for plan in [plan for plan in plans[:count] if plan not in ended]:
            try:
                rules = Rules(Translation(instance, plan.axis))
            except Unsound:
                return
            budget = Budget(rules, most_terms, work)
            with suppress(Unsound, Spent):
                if derivation := Attempt(rules, budget, plan).prove():
                    found = True
                    yield derivation
            if not budget.overflowed:
                ended.add(plan)
        if found:
            return


def _plans(instance: Instance) -> list[Plan]:
    choices, has_circles = axes(instance)[:6], bool(points_on_circles(instance.description))
    ways = [(False, False), (True, False), (False, True), (True, True)]
    ways = [(by_slopes, in_order) for by_slopes, in_order in ways if instance.points and has_circles >= by_slopes]
    plans = [(place + count, Plan(axis, *way)) for place, axis in enumerate(choices) for count, way in enumerate(ways)]
    return [plan for _, plan in sorted(plans, key=lambda pair: pair[0])] or [Plan(())]
