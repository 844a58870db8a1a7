"""Words about the figure: those that bring in points extend it, and the others are judged on it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...language import description as words
from ...language.description import Description, names_in
from ...language.terms import Fact, Statement
from ...readers.words.solutions.facts import Addition, read_addition
from ...readers.words.solutions.syntax import Wording
from ...realisation.adding import added
from .context import Context
from .figures import Figure, described_with, with_names
from .ledger import World
from .shapes import is_trusted, reading_that_holds, why_not
from .steps import FALSE, SUSPECT, TRUE, Step

_MOST_WORLDS, _MOST_POINTS, _MOST_NEW = 48, 30, 6
# What these words mean depends on which triangle or circle is meant.
_OF_SOMETHING = re.compile(r"altitude|median|height|diameter|tangent|cent(?:re|er|roid)|hypotenuse|base|circle|arc\b")
_NO_CLAIM = re.compile(r"(?i)\b(?:let|draw|drop|extend|construct|join|take|choose|call|denote)|=")
_ORDERS = {words.CONVEX, words.POLYGON, words.DISTINCT, words.SAME_SIDE, words.OPPOSITE_SIDES}


def judge_wording(context: Context, wording: Wording, step: Step) -> None:
    worlds = context.ledger.worlds
    known = {point for world in worlds for point in world.figure.instance.points}
    step.points = wording.points
    if again := {
        point: f"#{point}{step.span[0]}" for point in wording.defines if point in known - context.subject.points
    }:
        # A letter that the solution defines a second time has a new place.
        if not context.ledger.doubted.intersection(again):
            for group in _by_case(worlds):
                case = described_with(group[0].figure.instance.description, again)
                for world in group:
                    world.figure = world.figure.like(with_names(world.figure.instance, again, case))
            known -= again.keys()
    for span in wording.spans if context.has_figures else ():
        text = context.solution.plain.text[span[0] : span[1]]
        new = {
            word_point for word in step.sentence.words if span[0] <= word.start < span[1] for word_point in word.points
        }
        if wording.defining and new - known:
            if len(known) < _MOST_POINTS and _extend(context, text):
                step.span, step.draws = span, True
                context.guessed |= new - known if _rests_on_more(context, new - known, new) else set()
                step.worsen(TRUE, f"It brings in {', '.join(sorted(new - known))}.")
                return
        elif (
            new
            and new <= known
            and not (wording.defines or _NO_CLAIM.search(text))
            and _judge(context, text, new, step)
        ):
            step.span = span
            return


def _rests_on_more(context: Context, points: set[str], named: set[str]) -> bool:
    """Whether the points were placed by others that the words do not name, as in "let AE be the bisector"."""
    case = context.ledger.worlds[0].figure.instance.description
    rows = [{*names_in(given.statement)} for given in case.givens]
    used = {name for row in rows if row & points for name in row if name in case.points and name[0] != "#"}
    return not used <= named or bool(used & context.guessed)


def _by_case(worlds: Sequence[World]) -> list[list[World]]:
    cases: dict[int, list[World]] = {}
    for world in worlds:
        cases.setdefault(id(world.figure.instance.description), []).append(world)
    return list(cases.values())


def _additions(context: Context, text: str, case: Description) -> tuple[Addition, ...]:
    """The description is kept beside its readings, so that no other can take its id."""
    found: tuple[Addition, ...] = context.subject.remembered(
        (text, id(case)), lambda: (read_addition(text, case), case)
    )[0]
    return found


def _extend(context: Context, text: str) -> bool:
    worlds: list[World] = []
    for group in _by_case(context.ledger.worlds):
        for addition in _additions(context, text, group[0].figure.instance.description):
            for world, figures in zip(group, _with(context, [w.figure for w in group], addition), strict=True):
                worlds += map(world.with_figure, figures)
    if worlds:
        context.ledger.worlds = worlds[:: -(-len(worlds) // _MOST_WORLDS)]
    return bool(worlds)


def _with(context: Context, figures: list[Figure], addition: Addition) -> list[list[Figure]]:
    """Each figure with the new points, in every way that they can be placed."""

    def extended() -> list[list[Figure]]:
        names, case = dict(addition.names), figures[0].instance.description
        case = described_with(case, names) if names else case
        instances = [with_names(figure.instance, names, case) for figure in figures]
        whole = replace(
            case,
            points=case.points + addition.points,
            circles=case.circles + addition.circles,
            givens=case.givens + addition.givens,
        )
        if addition.points or addition.circles:
            ways = (
                added(instances, whole, addition.givens) if len(addition.points) <= _MOST_NEW else [[]] * len(figures)
            )
        else:
            ways = [[i] * all(reading_that_holds(s, Figure(i)) == s for s, *_ in addition.givens) for i in instances]
        return [[figure.like(way) for way in own] for figure, own in zip(figures, ways, strict=True)]

    key = (addition._replace(givens=tuple(given._replace(words="") for given in addition.givens)), *figures)
    found: list[list[Figure]] = context.subject.remembered(key, extended)
    return found


def _judge(context: Context, text: str, named: set[str], step: Step) -> bool:
    """Whether it was understood."""
    failure = None
    for group in _by_case(context.ledger.worlds):
        for addition in _additions(context, text, group[0].figure.instance.description):
            said = [given.statement for given in addition.givens if not given.presumed]
            said = [_loosely(s) for s in said if not (isinstance(s, Fact) and s.predicate in _ORDERS)]
            figures = [world.figure for world in group]
            step.reading = step.reading or said
            if addition.points or addition.circles or addition.names:
                if any(_with(context, figures[:4], addition)):
                    return step.worsen(TRUE) or True
                failure = failure or (SUSPECT, figures[0], "No figure that meets the givens was found to have it.")
                continue
            for figure in figures:
                readings = [reading_that_holds(statement, figure) for statement in said]
                if all(readings):
                    step.reading = said
                    step.statements, step.figure, step.certain = [*filter(None, readings)], figure, True
                    return step.worsen(TRUE) or True
            false = next(s for s in said if not reading_that_holds(s, figures[0]))
            # With a point that the words do not name, as in "it bisects this angle", the reading is a guess.
            is_literal = {*names_in(false)} <= named and not _OF_SOMETHING.search(text)
            is_firm = is_literal and is_trusted(context, names_in(false))
            failure = failure or (FALSE if is_firm else SUSPECT, figures[0], why_not(false, figures[0]))
    if failure:
        step.worsen(failure[0], failure[2])
        step.figure, step.varies = failure[1], True
    return bool(failure)


def _loosely(statement: Statement) -> Statement:
    """ "D lies on BC" may be said of the whole line."""
    if isinstance(statement, Fact) and statement.predicate == words.BETWEEN:
        a, point, b = statement.points.split()
        return words.fact(words.COLLINEAR, a, b, point)
    return statement
