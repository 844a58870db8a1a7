"""A text's proof by the closure, with the text's own names and reasons."""

import re

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language.olympiad.relations import parse_relation
from ...language.ordinary import Ordinary, shown
from ...language.terms import Fact
from ...meaning.bridge.witness import AUXILIARY
from ...proof.record import Result
from ...synthetic.translation import Translation
from ..olympiad.account import Account
from ..olympiad.givens import TANGENT, Givens
from .unnamed import introduction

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
    givens.unnamed = {point: introduction(point, case) for point in case.points if point in case.hidden}
    givens.ask(parse_relation(step.conclusion) for step in result.steps[-1:])
    points = {**instance.points, **added}
    return Account(result, points, givens, lambda p: shown(p if p in instance.points else _indexed(p)))


def _indexed(name: str) -> str:
    return re.sub(r"(?<!_)([0-9]+)$", r"_\1", name)
