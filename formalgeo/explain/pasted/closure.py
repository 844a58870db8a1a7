"""A text's proof by the closure, with the text's own names and reasons."""

import re
from collections.abc import Iterator

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language.description import BETWEEN, BISECTS, COLLINEAR, MIDPOINT, ON_RAY, PERPENDICULAR, Description, names_in
from ...language.olympiad.relations import parse_relation
from ...language.ordinary import Ordinary, shown
from ...language.terms import Comparison, Fact, Statement
from ...meaning.bridge.witness import AUXILIARY
from ...proof.record import Result
from ...synthetic.translation import Translation
from ..olympiad.account import Account
from ..olympiad.givens import TANGENT, Givens

_TELLING = (
    *(defined.PARALLELOGRAM, defined.RECTANGLE, defined.RHOMBUS, defined.SQUARE, defined.REGULAR),
    *(defined.ORTHOCENTRE, defined.MIRRORED),
)


def account_by_closure(instance: Instance, result: Result) -> Account:
    """The proof's lines, and what each lights."""
    added = {p.removeprefix(AUXILIARY): complex(*at) for p, at in result.coordinates.items() if p.startswith(AUXILIARY)}
    case, givens = instance.description, Givens()
    ordinary = Ordinary(case)
    for relation, _, (statement, _, reason, _) in Translation(instance).premises:
        kind = statement.predicate if isinstance(statement, Fact) else ""
        is_touching = kind == defined.TANGENT and relation.predicate == "perp"
        givens.add(
            relation, ordinary.statement(statement) if kind in _TELLING else TANGENT if is_touching else shown(reason)
        )
        if kind in (defined.ON_CIRCLE, defined.TANGENT, defined.CIRCUMCENTRE) and relation.predicate == "cong":
            givens.add_radii(relation)
    givens.unnamed = {point: _introduction(point, case) for point in case.points if point in case.hidden}
    givens.ask(parse_relation(step.conclusion) for step in result.steps[-1:])
    points = {**instance.points, **added}
    return Account(result, points, givens, lambda p: shown(p if p in instance.points else _indexed(p)))


def _indexed(name: str) -> str:
    return re.sub(r"(?<!_)([0-9]+)$", r"_\1", name)


def _introduction(point: str, case: Description) -> str:
    """From what is said of it and of no later unnamed point."""
    circles = [circle for circle, centre in case.circles if centre == point]
    later = case.hidden.intersection(case.points[case.points.index(point) + 1 :]) - {c for _, c in case.circles}
    statements = [given.statement for given in case.givens if later.isdisjoint(names_in(given.statement))]
    own = [statement for statement in statements if {point, *circles} & set(names_in(statement))]
    facts = [(s.predicate, s.points.split()) for s in own if isinstance(s, Fact)]
    return shown(next(_sentences(point, facts, dict(case.circles)), "")) or _in_general(point, own, case)


def _sentences(point: str, facts: list[tuple[str, list[str]]], centres: dict[str, str]) -> Iterator[str]:
    def named(*predicates: str) -> list[list[str]]:
        return [names for predicate, names in facts if predicate in predicates]

    lines = ["".join(n for n in names if n != point) for names in named(COLLINEAR, BETWEEN, ON_RAY)]
    for kind in (defined.INCENTRE, defined.CIRCUMCENTRE, defined.ORTHOCENTRE):
        yield from (f"Let {point} be the {kind.lower()} of △{''.join(n[1:])}" for n in named(kind) if n[0] == point)
    if point in centres.values():
        on_it = list(dict.fromkeys(n[0] for n in named(defined.ON_CIRCLE) if centres[n[-1]] == point))
        touched = [f"{other}{at} at {at}" for at, other, circle in named(defined.TANGENT) if centres[circle] == point]
        ways = [f"through {', '.join(on_it[:3])}"] * bool(on_it) + [f"that touches {' and '.join(touched[:2])}"] * (
            bool(touched) and len(on_it) < 3
        )
        yield f"Let {point} be the centre of the circle {' '.join(ways)}".strip()
    yield from (f"Let {point} be the midpoint of {a}{b}" for m, a, b in named(MIDPOINT) if m == point)
    for at, other, circle in named(defined.TANGENT):
        if at == point and lines:
            yield f"Let the circle about {centres[circle]} touch {lines[0]} at {point}"
        elif other == point and not lines:
            yield f"Let {point} be a point on the tangent at {at} to the circle about {centres[circle]}"
    if len(lines) > 1:
        yield f"Let the lines {lines[0]} and {lines[1]} meet at {point}"
    for a, b, c, d in named(PERPENDICULAR) if lines else ():
        if point in (a, b) and set(lines[0]) == set(c + d):
            yield f"Let {point} be the foot of the perpendicular from {a if b == point else b} to {c}{d}"
    for a, vertex, b, inner in named(BISECTS):
        if inner == point:
            where = f"where the bisector of ∠{a}{vertex}{b} meets {lines[0]}" if lines else ""
            yield f"Let {point} be " + (
                f"the point {where}" if where else f"a point on the bisector of ∠{a}{vertex}{b}"
            )


def _in_general(point: str, statements: list[Statement], case: Description) -> str:
    exact = [s for s in statements if not isinstance(s, Comparison) or s.sign == "="]
    return f"Let {shown(point)} be a point such that {' and '.join(map(Ordinary(case).statement, exact[:2]))}"
