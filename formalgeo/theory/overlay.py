"""Laying FormalGeo's JSON definitions over our own.

A definition that is as FormalGeo published it is known by its digest, and our repaired form stands for it. Any other
is translated as written, and takes the place of ours.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ..figure.relations import RELATIONS
from ..language.errors import InputError, LimitError
from ..language.parser import parse_statement
from ..language.terms import Fact, Statement
from .gdl import Branch, Definition
from .model import Notion, Rule, Stage, coincidences, shape_of
from .reader import Declaration, Omission

_MOST_SPELLINGS = 120


@cache
def published() -> dict[str, str]:
    """From a digest to the predicate, quantity or branch that has it in FormalGeo7K v1."""
    return dict(json.loads(Path(__file__).with_name("published.json").read_text(encoding="utf-8")))


def with_predicates(ours: Sequence[Declaration], definitions: Iterable[Definition], source: str) -> list[Declaration]:
    declarations = list(ours)
    for definition in definitions:
        if definition.digest() in published():
            continue
        try:
            notion = _notion(definition)
        except InputError as error:
            raise error.within(definition.name, source) from None
        for old in declarations:
            if isinstance(old.item, Notion) and _same_heading(old.item, notion):
                notion = _with_conventions(notion, old.item)
                declarations = [d for d in declarations if d is not old and not _unfolds(d.item, notion)]
                break
        kind = "quantity" if definition.kind == "Attribution" else "predicate"
        declarations.append(Declaration(kind, source, notion, True))
    return declarations


def without_changed(ours: Sequence[Declaration], branches: Sequence[Branch], others: bool = True) -> list[Declaration]:
    """Our declarations less those whose branch was changed. Without `others`, only rules for these branches stay."""
    renamed: dict[str, list[str]] = {}
    for branch in branches:
        if original := published().get(branch.digest()):
            renamed.setdefault(original, []).append(branch.name)
    theorems = {branch.theorem for branch in branches}

    def names(branch: str) -> list[str]:
        return renamed.get(branch, []) if branch.partition("/")[0] in theorems else [branch] * others

    kept = []
    for declaration in ours:
        item = declaration.item
        if isinstance(item, Omission):
            kept += [declaration._replace(item=item._replace(branch=name)) for name in names(item.branch)]
        elif isinstance(item, Notion) or item.stage is Stage.DEFINITION or (others and not item.covers):
            kept.append(declaration)
        elif covers := tuple(name for branch in item.covers for name in names(branch)):
            kept.append(
                declaration if covers == item.covers else declaration._replace(item=replace(item, covers=covers))
            )
    return kept


def is_published(branch: Branch) -> bool:
    return branch.digest() in published()


def as_written(branch: Branch, source: str) -> Declaration:
    try:
        wanted = [parse_statement(text) for text in branch.premises if not text.startswith("~")]
        unless = tuple(parse_statement(text[1:]) for text in branch.premises if text.startswith("~"))
        then = tuple(map(parse_statement, branch.conclusions))
    except InputError as error:
        raise error.within(branch.name, source) from None
    figure = tuple(atom for atom in wanted if isinstance(atom, Fact) and atom.predicate in RELATIONS)
    given = tuple(statement for statement in wanted if statement not in figure)
    says = branch.theorem.replace("_", " ")
    rule = Rule(branch.name, branch.parameters, Stage.LENGTHS, (branch.name,), figure, given, (), then, says, True)
    return Declaration("rule", f"{source}: {branch.name}", replace(rule, unless=unless), True)


def _notion(definition: Definition) -> Notion:
    name, parameters = definition.name, definition.parameters
    figure = tuple(atom for atom in map(parse_statement, definition.ee_check) if isinstance(atom, Fact))
    if len(figure) < len(definition.ee_check):
        raise InputError("an equation does not belong in ee_check")
    for spelling in (*definition.multi, *definition.fv_check):
        if shape_of(spelling) != shape_of(parameters):
            raise InputError(f"{spelling} does not have the form {parameters}")
    means: tuple[Statement, ...] = tuple(map(parse_statement, definition.extend))
    forms = tuple(map(coincidences, definition.fv_check))
    return Notion(name, parameters, figure, _all_spellings(parameters, definition.multi), "", (), means, "", forms)


def _all_spellings(parameters: str, listed: tuple[str, ...]) -> tuple[str, ...]:
    """Respelling a respelling means the same too, and a fact's one name is the least of them all."""
    found = [parameters]
    for spelling in found:
        table = str.maketrans(parameters, spelling)
        found += [new for new in dict.fromkeys(other.translate(table) for other in listed) if new not in found]
        if len(found) > _MOST_SPELLINGS:
            raise LimitError(f"multi makes more than the limit of {_MOST_SPELLINGS} spellings")
    return tuple(found[1:])


def _same_heading(first: Notion, second: Notion) -> bool:
    return first.name == second.name and shape_of(first.parameters) == shape_of(second.parameters)


def _with_conventions(notion: Notion, ours: Notion) -> Notion:
    """JSON cannot say which way round a predicate's points run, so that stays as it was."""
    table = str.maketrans(ours.parameters, notion.parameters)
    return replace(notion, turns=tuple(turn.translate(table) for turn in ours.turns))


def _unfolds(item: Rule | Notion | Omission, notion: Notion) -> bool:
    if not isinstance(item, Rule) or item.stage is not Stage.DEFINITION:
        return False
    return any(isinstance(given, Fact) and given.predicate == notion.name for given in item.given)
