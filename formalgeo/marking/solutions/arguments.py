"""Whether the true claims of a proof bear on its goal."""

from ...language.description import names_in as points_in
from ...language.terms import Comparison, quantities
from .context import Context
from .final import Final
from .steps import Step


def bears_on_goal(context: Context, steps: list[Step], final: Final) -> bool:
    """Claims that are neither given nor the goal must speak of all the goal's points, and hang together."""
    question, givens = final.target.question, {_gist(given) for given in context.subject.givens}
    claims = [claim for case in question.cases[:1] for claim in case.claims]
    goals = {_gist(claim) for claim in claims}
    wanted = {point for claim in claims for point in points_in(claim)} or set(question.words.split())
    wanted &= context.subject.points
    own = [
        step
        for step in steps
        if step.certain
        and not (step.statements and {*map(_gist, step.statements)} <= givens | goals)
        and not (step.sides and all(side == step.sides[0][0] for side, _ in step.sides))
    ]
    spoken = {point for step in own for point in step.points}
    different = {frozenset(map(_gist, step.statements)) or step.span for step in own}
    is_whole = any(len(step.points) > 3 or len(step.sides) > 2 for step in own)
    return wanted <= spoken and (len(different) > 1 or is_whole)


def _gist(statement: object) -> object:
    """The same for the ways to write one statement."""
    if isinstance(statement, Comparison):
        return frozenset(quantities(statement))
    assert isinstance(statement, tuple)
    return statement[0], frozenset(statement[1].split())
