"""An olympiad closure as the same node, edge and structure sequences as a state of the engine."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from formalgeo.language.olympiad.relations import SUMS
from formalgeo.olympiad.closure import Closure
from formalgeo.olympiad.equations import Statement, is_equation, key_of
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.findings import true_and
from formalgeo.olympiad.tracing import Untraceable, proof_of
from formalgeo.proof.steps import DRAWN, GIVEN

from .serialise import ENTITY_FEATURES, NODE_FEATURES, ROW_LENGTH, Hypertree
from .vocabulary import POINTS, Sentence

MOST_NODES = 48
_MOST_UNPROVED, _MOST_DERIVED, _MOST_LOOKED_AT = 7, 7, 16
_UNPROVED = "figure"  # true in it, and made by no theorem
_SAID = ("coll", "cyclic", "midp", "circle", "direct", "simtrir", "perp")  # other steps are folded into their uses


class _Node(NamedTuple):
    statement: Statement
    maker: str
    premises: tuple[int, ...] = ()


def olympiad_hypertree(on: Extension, goals: Sequence[Statement]) -> Hypertree:
    """Node 0 is the first goal. The entities are the points, in the closure's order.

    The others are what is true and not proved, the givens, and the proofs of what is proved nearest to the goal.
    """
    closure, asked = on.closure, {point for goal in goals for point in goal.points}
    unproved = [*goals[1:], *_nearest(true_and(False, closure, _MOST_LOOKED_AT), asked, _MOST_UNPROVED)]
    nodes = [_Node(goals[0], GIVEN), *(_Node(statement, _UNPROVED) for statement in unproved)]
    givens = [given for given in closure.givens if given.predicate not in SUMS]
    nodes += [_Node(given, DRAWN if max(given.points) >= on.own else GIVEN) for given in givens]
    with suppress(Untraceable):
        _add_derived(nodes, closure, asked)
    nodes = nodes[:MOST_NODES]
    rows = [[(node.maker, place)] for place, node in enumerate(nodes)]
    for place, node in enumerate(nodes):
        for premise in node.premises:
            if len(rows[premise]) < ROW_LENGTH - 1:
                rows[premise].append((node.maker, place))
    # Numbering points as the goal and the givens meet them makes the sentences the same under relettering.
    met = dict.fromkeys(point for node in nodes for point in node.statement.points)
    tokens = {point: POINTS[min(number, len(POINTS) - 1)] for number, point in enumerate(met)}
    doubted = {point for statement in unproved for point in statement.points}
    return Hypertree(
        [_sentence(node.statement, tokens, place == 0) for place, node in enumerate(nodes)],
        [tuple(maker for maker, _ in row) for row in rows],
        [tuple(place for _, place in row) for row in rows],
        [_counts(node.statement, asked, doubted) for node in nodes],
        [0] * len(nodes),
        [_point(point in asked, point in doubted, point >= on.own, point < 3) for point in range(len(closure.points))],
        [(place, *link) for place, node in enumerate(nodes) for link in _links(node.statement)],
        [node.statement for node in nodes],  # type: ignore[misc]  # the closure has statements of its own
    )


def _nearest(statements: Iterable[Statement], asked: set[int], most: int) -> list[Statement]:
    """Of each kind in turn, so that one crowded line does not fill the list."""
    kinds: dict[str, list[Statement]] = {}
    for statement in statements:
        kinds.setdefault(statement.predicate, []).append(statement)
    ranked: list[tuple[int, Statement]] = []
    for kind in kinds.values():
        near = sorted(kind, key=lambda statement: -len(asked.intersection(statement.points)))
        ranked += enumerate(near[:most])
    return [statement for _, statement in sorted(ranked, key=lambda pair: pair[0])[:most]]


def _add_derived(nodes: list[_Node], closure: Closure, asked: set[int]) -> None:
    places = {key_of(node.statement): place for place, node in enumerate(nodes)}
    wanted = _nearest(
        (s for s in true_and(True, closure, _MOST_LOOKED_AT) if key_of(s) not in places), asked, _MOST_DERIVED
    )
    behind: list[tuple[int, ...]] = []  # for each step, the nodes that stand for it
    for step in proof_of(closure, wanted):
        premises = tuple(dict.fromkeys(place for premise in step.premises for place in behind[premise]))
        if (key := key_of(step.conclusion)) not in places and (
            step.conclusion.predicate in _SAID or step.conclusion in wanted
        ):
            places[key] = len(nodes)
            nodes.append(_Node(step.conclusion, step.rule, premises))
        behind.append((places[key],) if key in places else premises)


def _sentence(statement: Statement, tokens: dict[int, str], is_goal: bool) -> Sentence:
    return (*["Relation"] * is_goal, statement.predicate, *(tokens[point] for point in statement.points))


def _links(statement: Statement) -> Iterable[tuple[int, int]]:
    """Points that may change places have one role."""
    predicate, points, _ = statement
    for place, point in enumerate(points):
        if is_equation(statement):
            yield point, min(place // 2, 3) + 4 * (points.count(point) > 1)
        elif predicate in ("midp", "circle"):
            yield point, 8 + (place > 0)
        else:
            yield point, 10 if predicate in ("coll", "cyclic") else 11 + place % 3


def _counts(statement: Statement, asked: set[int], doubted: set[int]) -> list[int]:
    points = set(statement.points)
    counts = [0, len(points - asked), 0, len(points & asked), len(points & doubted)]
    return counts + [0] * (NODE_FEATURES - len(counts))


def _point(asked: bool, doubted: bool, auxiliary: bool, first: bool) -> list[int]:
    """The first six places say that it is a point, as in a school problem."""
    flags = [1, 0, 0, 0, 0, 0, *map(int, (first, asked, doubted, auxiliary))]
    return flags + [0] * (ENTITY_FEATURES - len(flags))
