"""A text's proof by the closure, with the text's own names and reasons."""

import re

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language.answers import parse_formula
from ...language.description import DISTANCE, Description
from ...language.olympiad.relations import LENGTHS, RATIOS, SQUARES, Relation, parse_relation
from ...language.ordinary import Ordinary, shown
from ...language.phrases import series
from ...language.terms import Comparison, Fact, Quantity, is_constant
from ...meaning.bridge.witness import AUXILIARY
from ...proof.record import Result
from ...synthetic.translation import Premise, Translation
from ..olympiad.account import Account
from ..olympiad.givens import TANGENT, Givens
from ..prose import Line
from .unnamed import introduction

_OF_LENGTHS = ("cong", "rconst", RATIOS, LENGTHS, SQUARES)
_TELLING = (
    *(defined.PARALLELOGRAM, defined.RECTANGLE, defined.RHOMBUS, defined.SQUARE, defined.REGULAR),
    *(defined.ORTHOCENTRE, defined.MIRRORED),
)


def account_by_closure(instance: Instance, result: Result, unit: str = "") -> Account:
    """The proof's lines, and what each lights."""
    added = {p.removeprefix(AUXILIARY): complex(*at) for p, at in result.coordinates.items() if p.startswith(AUXILIARY)}
    case, givens = instance.description, Givens()
    ordinary, premises = Ordinary(case), Translation(instance).premises
    for relation, _, (statement, _, reason, _) in premises:
        kind = statement.predicate if isinstance(statement, Fact) else ""
        is_touching = kind == defined.TANGENT and relation.predicate == "perp"
        givens.add(
            relation, ordinary.statement(statement) if kind in _TELLING else TANGENT if is_touching else shown(reason)
        )
        if kind in (defined.ON_CIRCLE, defined.TANGENT, defined.CIRCUMCENTRE) and relation.predicate == "cong":
            givens.add_radii(relation)
    if case.wanted is not None:
        _quote_numbers(premises, case, givens)
    givens.unnamed = {point: introduction(point, case) for point in case.points if point in case.hidden}
    givens.ask(parse_relation(step.conclusion) for step in result.steps[-1:])
    points = {**instance.points, **added}
    account = Account(result, points, givens, lambda p: shown(p if p in instance.points else _indexed(p)))
    if case.wanted is not None and (line := _calculation(account, case, result, unit)):
        account.lines.append(line)
        account.about[line.number] = account.about[line.number - 1]
    return account


def _lengths(case: Description) -> dict[frozenset[str], Comparison]:
    """The segments whose lengths are given as numbers."""
    equations = (s for s, *_ in case.givens if isinstance(s, Comparison) and s.sign == "=" and is_constant(s.right))
    return {
        frozenset(s.left.points.split()): s
        for s in equations
        if isinstance(s.left, Quantity) and s.left.attribute == DISTANCE
    }


def _given_in(relation: Relation, case: Description) -> list[Comparison]:
    lengths, ends = _lengths(case), map(frozenset, zip(relation.points[::2], relation.points[1::2], strict=False))
    return [lengths[segment] for segment in dict.fromkeys(ends) if segment in lengths] * (
        relation.predicate in _OF_LENGTHS
    )


def _quote_numbers(premises: list[Premise], case: Description, givens: Givens) -> None:
    """The closure knows only ratios, so each that is given is said to come from the text's numbers."""
    for relation, _, source in premises:
        if isinstance(source.statement, Comparison) and (lengths := _given_in(relation, case)):
            givens.add(
                relation, series(list(map(Ordinary(case).statement, dict.fromkeys((source.statement, *lengths)))))
            )


def _calculation(account: Account, case: Description, result: Result, unit: str) -> Line | None:
    """From the ratio that the proof ends with to the number that is asked for."""
    lengths, last, ordinary = (
        _given_in(parse_relation(result.steps[-1].conclusion), case),
        account.lines[-1],
        Ordinary(case),
    )
    if not lengths or not isinstance(case.wanted, Quantity) or case.wanted.attribute != DISTANCE:
        return None
    value = f"{ordinary.goal()} = {ordinary.term(parse_formula(result.answer or ''))} {unit}".strip()
    return Line(last.number + 1, value, "as " + series(list(map(ordinary.statement, lengths))), (last.number,), (), "")


def _indexed(name: str) -> str:
    return re.sub(r"(?<!_)([0-9]+)$", r"_\1", name)
