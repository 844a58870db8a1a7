"""Which false claim came first, and which only follow from it."""

import math
from fractions import Fraction
from itertools import islice, product

from ...language.deadline import check_time
from ...readers.words.solutions import syntax
from ...readers.words.solutions.labels import AMOUNT
from ...readers.words.solutions.syntax import Expression, is_plain, lone_name, names_in, numerals_in
from . import letters
from .context import Context
from .curves import AXES
from .doubts import is_in_doubt
from .final import Final
from .roots import roots_of
from .steps import FALSE, SUSPECT, TRUE, UNREAD, Step
from .values import Rough, value_of, written

_REFERRING = frozenset("that this it half".split())
_MOST_CORRECTIONS, _MOST_REDONE = 8, 12
_MOST_WAYS = 20_000


def assign_blame(context: Context, steps: list[Step], finals: list[Final]) -> None:
    """Adds a step for a wrong answer that has none. A suspect step is refuted if a certain error comes of it."""
    _take_back(context, steps, finals)
    for at, step in enumerate(steps if all(final.right for final in finals) else ()):
        if step.state == FALSE and is_in_doubt(context, step, steps[:at]):
            step.state = SUSPECT
    for final in finals:
        if final.refuted:
            _refute_answer(context, steps, final)
    first = next((step for step in steps if step.state == FALSE), None)
    if first and not first.miscalculated:
        _trace(context, steps, first)
    elif not first and any(final.right is False and not final.span for final in finals):
        for step in [step for step in steps if step.state == SUSPECT and not step.dropped][:1]:
            step.state = FALSE
    tainted: list[Step] = []
    for step in steps:
        source = next((earlier for earlier in tainted if _feeds(context, earlier, step)), None)
        if source and not step.miscalculated and step.state in (FALSE, SUSPECT) and not step.dropped:
            step.state, step.follows_from = FALSE, source.follows_from or source
        elif source and step.state != FALSE and not step.certain:
            step.follows_from = source.follows_from or source
        if step.state == FALSE or step.follows_from:
            tainted.append(step)


def _take_back(context: Context, steps: list[Step], finals: list[Final]) -> None:
    """A claim is withdrawn if the solution says that it has slipped, and does the work again."""
    is_right = all(final.right for final in finals)
    for sentence in [sentence for sentence in context.solution.sentences if sentence.corrects][-_MOST_CORRECTIONS:]:
        later = [step for step in steps if step.span[0] > sentence.span[0] and step.state != UNREAD]
        for step in (step for step in steps if step.span[0] < sentence.span[1] and step.state in (FALSE, SUSPECT)):
            redone = (other for other in later[:_MOST_REDONE] if other.span[0] > step.span[0])
            if (
                later
                and not step.dropped
                and (is_right or not any(_shares_a_number(context, step, other) for other in redone))
            ):
                step.state, step.dropped = SUSPECT, True


def _refute_answer(context: Context, steps: list[Step], final: Final) -> None:
    assert final.span and final.sentence
    own = [step for step in steps if step.span[0] < final.span[1] and final.span[0] < step.span[1]]
    step = own[-1] if own else Step(final.span, final.sentence)
    if not own:
        steps.append(step)
        steps.sort(key=lambda other: other.span[0])
    if not step.sides:
        step.sides = [(syntax.Numeral(Fraction(v)), Rough(v)) for v in final.values if math.isfinite(v)]
    if step.state != FALSE:
        step.state, step.dropped, step.certain = FALSE, False, False
        step.aim = next(iter(final.target.values), None)
        step.message, step.true_values = f"The answer is {final.target.told}.", tuple(map(written, final.target.values))


def _trace(context: Context, steps: list[Step], error: Step) -> None:
    """Back from a false claim, through the claims that gave it its wrong numbers."""
    for step in (step for step in steps[: steps.index(error)] if step.other_root and _is_kept(step, steps)):
        step.state, step.dropped, step.message = SUSPECT, False, "It is the wrong root of the equation."
    before = [step for step in steps[: steps.index(error)] if not step.dropped]
    path, culprit = [error], error
    last = next((step for step in reversed(before) if _results(step) and not step.certain), None)
    for step in reversed(before):
        users = [later for later in path if _feeds(context, step, later)]
        if len(path) == 1 and not users and step is last and _is_announced(error):
            users = path[:]  # the last step was done in the head
        if not (users or step.assumed) or (step.certain and step.state == TRUE) or _is_beside(context, step, error):
            continue
        is_copied = culprit in users and _is_copied(step, culprit)
        if step.state == SUSPECT or (
            not _is_cleared(step, culprit, error)
            and (is_copied or _is_astray(context, step) or _is_the_misfit(context, step, culprit))
        ):
            if step.state != SUSPECT:
                step.message = "It does not fit the problem, and the error after it comes of it."
            step.aim = culprit.aim if is_copied else None
            culprit = step
        path.append(step)
    if not (culprit.state == FALSE and culprit.points):  # the steps between may have been done in the head
        strays = (step for step in before if step.state == SUSPECT and _is_of_a_kind(context, step))
        culprit = min(culprit, next((s for s in strays if not _is_beside(context, s, error)), culprit), key=steps.index)
    at = steps.index(culprit)
    for source in (s for s in steps[:at][-2:] if s.misordered and {*s.points} >= {*culprit.points} > set()):
        source.state, source.message = FALSE, "The vertices do not correspond in this order."
        culprit.follows_from = source
    if at and (formula := steps[at - 1]).formula and not formula.dropped and _is_misquoted(context, formula):
        formula.message, formula.state = "No measures of the figure fit this formula.", FALSE
        culprit.follows_from = formula
    culprit.state, culprit.certain = FALSE, False


def _is_cleared(step: Step, culprit: Step, error: Step) -> bool:
    """Whether a step that is true as it stands is better left so, as the fault shows plainly in a later one."""
    if culprit is error and error.points:
        return not step.names or (_is_announced(step) and not _is_copied(step, error))
    is_relabelled = bool(step.names) and all(name.kind == syntax.LABEL for name in (*step.names, *culprit.names))
    return is_relabelled and culprit.state == SUSPECT and step.names == culprit.names  # "its area", and another's


def _is_beside(context: Context, step: Step, error: Step) -> bool:
    """Whether a sum under some words was never meant as a measure: it is the square of one, or a mass or a count."""
    head = lone_name(step.sides[0][0]) if step.sides else None
    if not (head and head.kind == syntax.LABEL and step.state == SUSPECT and not step.fails and _results(step)):
        return False
    noun, root = letters.noun_for(head, context.ledger), Rough(math.sqrt(abs(_results(step)[-1].value)))
    if not noun:
        return bool(error.points)
    is_of_squares = any(syntax.is_call(side, "Add", "Sub") for side, _ in step.sides)
    return is_of_squares and any(world.figure.pools.has(noun, root) for world in context.ledger.worlds[:6])


def _is_of_a_kind(context: Context, step: Step) -> bool:
    """Whether it works out a line, or a measure of a known kind, and nothing of that kind in the figure comes to it."""
    is_worked = any(not is_plain(side) and not names_in(side) for side, _ in step.sides)
    is_a_measure = is_worked and any(letters.noun_for(name, context.ledger) for name in step.defines)
    return (is_a_measure and not step.fails) or step.names == list(AXES)


def _is_kept(root: Step, steps: list[Step]) -> bool:
    """Whether the solution goes on with this root, and names no other."""
    others = (step for step in steps if step is not root and step.names == root.names and _is_announced(step))
    is_weighed = any(step.state == TRUE and step.sides and step.span > root.span for step in others)
    return not (is_weighed or root.sentence.denies or (root.chain and root.chain.alternative))


def _is_announced(step: Step) -> bool:
    return all(is_plain(side) or lone_name(side) for side, _ in step.sides)


def _results(step: Step) -> list[Rough]:
    """The numbers that it arrives at."""
    sides = (
        step.sides[-1:] if step.chain and not syntax.is_call(step.chain.members[-1].likeliest, "Pair") else step.sides
    )
    return [value for side, value in sides if math.isfinite(value.value) and not names_in(side)]


def _inputs(context: Context, step: Step) -> list[Rough]:
    sides = [side for side, _ in step.sides]
    if len(sides) > 1 and is_plain(sides[-1]) and not (len(sides) == 2 and names_in(sides[0])):
        sides = sides[:-1]
    plain = [part for side in sides for part in syntax.parts(side) if is_plain(part)]
    return [value_of(part, {}, context.habits) for part in (*plain, *numerals_in(*sides))]


def _is_same(one: Rough, other: Rough) -> bool:
    a, b = abs(one.value), abs(other.value)
    return abs(a - b) <= one.error + other.error + 1e-9 * a or (a % 1 != 0 and b >= 10 and round(a) == b)


def _surds(sides: list[tuple[Expression, Rough]]) -> set[Expression]:
    return {part for side, _ in sides for part in syntax.parts(side) if syntax.is_call(part, "Sqrt") and is_plain(part)}


def _shares_a_number(context: Context, source: Step, user: Step) -> bool:
    results = _results(source)
    if len(source.sides) > 1 and (values := [v for s, v in source.sides[:-1] if not names_in(s)]):
        results = [*results, *(value for value in values[-1:] if math.isfinite(value.value))]
    is_stated = len(source.sides) == 2 and is_plain(source.sides[1][0]) and bool(names_in(source.sides[0][0]))
    given = context.subject.numbers if is_stated and source.state not in (FALSE, SUSPECT) else ()
    results = [result for result in results if not any(math.isclose(result.value, number) for number in given)]
    if source.state in (FALSE, SUSPECT):  # a step may be done in the head
        heads = [(r / 2, 2 * r, 180 - r, 90 - r, r * r, math.sqrt(abs(r))) for r, _ in results]
        results += [Rough(v, e * abs(v / (r or 1))) for (r, e), row in zip(results, heads, strict=True) for v in row]
    if _surds(source.sides[-1:]) & _surds(user.sides) and source.state != TRUE:
        return True
    return any(_is_same(result, number) for result in results for number in _inputs(context, user))


def _feeds(context: Context, source: Step, user: Step) -> bool:
    check_time()
    if source.formula and source.state != SUSPECT:
        return False
    own = source.defines or (source.names if source.state in (FALSE, SUSPECT) or not source.certain else [])
    if {*own} & {*user.names} or _shares_a_number(context, source, user):
        return True
    if user.chain and source.sentence in context.before(user.sentence) and _REFERRING & {*_head_words(user)}:
        return bool(source.sides)
    is_a_fact = not source.sides and source.state in (FALSE, SUSPECT)
    return is_a_fact and (not user.points or len({*source.points} & {*user.points}) > 1)


def _head_words(step: Step) -> list[str]:
    return [word for name in step.names[:1] for word in name.text.split()]


def _is_copied(source: Step, user: Step) -> bool:
    """Whether the later one only repeats the value that this one works out, or solves its equation."""
    if source.defines and {*source.defines} & {*user.names} and len(user.names) == 1 and not user.certain:
        return not source.sentence.said or not (source.chain and source.chain.defining)
    same = any(_is_same(a, b) and a.value * b.value >= 0 for a in _results(source) for b in _results(user))
    return bool((source.names or not _is_announced(source)) and _is_announced(user) and same)


def _is_astray(context: Context, step: Step) -> bool:
    """Whether a bare sum comes to something that the figure has no use for."""
    results = [Rough(abs(value), error) for value, error in _results(step)]
    if step.names or not results or not context.has_figures:
        return False
    return not any(world.figure.pools.has("", results[-1]) for world in context.ledger.worlds[:6])


def _is_the_misfit(context: Context, step: Step, user: Step) -> bool:
    """Whether the later sum would come out right with another measure of the same kind in place of this one.

    A half or a double is more likely the later sum's own slip.
    """
    head = lone_name(step.sides[0][0]) if step.sides else None
    stated = syntax.lone_numeral(step.sides[-1][0]) if step.sides else None
    sums = [side for side, _ in user.sides if not names_in(side) and not is_plain(side)]
    if not (
        head and stated and stated.value and sums and user.aim and (noun := letters.noun_for(head, context.ledger))
    ):
        return False
    if numerals_in(sums[0]).count(stated) != 1 or (len(step.sides) == 2 and stated.value in context.subject.numbers):
        return False
    equation = (syntax.replaced(sums[0], {stated: head}), syntax.Numeral(Fraction(user.aim)))
    roots = [root for root in roots_of(equation, head, {}, context.habits) or () if root.value > 0]
    roots = [root for root in roots if not any(math.isclose(root.value, stated.value * k) for k in (0.5, 2))]
    return noun != AMOUNT and any(
        world.figure.pools.has(noun, root) for root in roots for world in context.ledger.worlds[:6]
    )


def _is_misquoted(context: Context, step: Step) -> bool:
    if len(step.sides) != 2 or not context.has_figures or not (head := lone_name(step.sides[0][0])):
        return False
    formula, pools = step.sides[1][0], context.ledger.worlds[0].figure.pools
    nouns = {name: letters.noun_for(name, context.ledger) for name in step.names}
    nouns[head] = nouns[head] or {"A": syntax.AREA, "C": syntax.PERIMETER}.get(head.text, "")
    names = names_in(formula)
    if not all(nouns.values()) or head in names or len(names) > 3:
        return False
    ways = list(islice(product(*(pools.of(nouns[name]) for name in names)), _MOST_WAYS))
    values = (value_of(formula, dict(zip(names, map(Rough, way), strict=True)), context.habits) for way in ways)
    return len(ways) < _MOST_WAYS and not any(pools.has(nouns[head], value) for value in values if value.value > 0)
