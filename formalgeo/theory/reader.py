"""The reader of rule files. docs/rules.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..language.errors import InputError
from ..language.parser import Dialect, parse_statement, parse_term, suggest
from ..language.terms import Fact, Quantity, Statement
from .model import MOST_COST, PLAIN_COST, Notion, Rule, Stage

FORMAT = 1
_FIELDS = {
    "rule": ("covers", "figure", "large", "given", "known", "then", "says", "quiet", "cost"),
    "definition": ("figure", "given", "then", "says"),
    "predicate": ("figure", "same", "converse", "turns", "means", "says"),
    "quantity": ("figure", "same", "says"),
    "omit": ("says",),
    "stage": (),
    "format": (),
}
_HEAD = re.compile(r"([A-Za-z][A-Za-z0-9_]*)\(([A-Z]+(?:,[A-Z]+)*)\)")


class Omission(NamedTuple):
    """A FormalGeo theorem with no sound counterpart, and why."""

    branch: str
    reason: str


class Declaration(NamedTuple):
    kind: str
    source: str
    item: Rule | Notion | Omission
    user: bool


@dataclass
class _Block:
    kind: str
    head: str
    source: str
    fields: dict[str, list[str]] = field(default_factory=dict)

    def items(self, name: str) -> list[str]:
        return [item.strip() for line in self.fields.get(name, ()) for item in line.split(";") if item.strip()]

    def words(self, name: str) -> tuple[str, ...]:
        return tuple("".join(item.split()) for item in self.items(name))

    def statements(self, name: str) -> tuple[Statement, ...]:
        found = []
        for text in self.items(name):
            try:
                found.append(parse_statement(text, Dialect.RULE))
            except InputError as error:
                raise error.within(text) from None
        return tuple(found)


def read_declarations(text: str, source: str, user: bool = False) -> Iterator[Declaration]:
    stage = Stage.LENGTHS
    for block in _blocks(text, source):
        try:
            if block.kind == "format" and block.head != str(FORMAT):
                raise InputError(f"this release reads rule files of format {FORMAT}, not '{block.head}'")
            if block.kind == "stage":
                stage = _stage(block.head)
            elif block.kind != "format":
                yield Declaration(block.kind, block.source, _declared(block, stage, user), user)
        except InputError as error:
            raise error.within(source=block.source) from None


def _blocks(text: str, source: str) -> list[_Block]:
    blocks: list[_Block] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.partition("#")[0].split(maxsplit=1)
        if not words:
            continue
        keyword, rest = words[0], "".join(words[1:]).strip()
        allowed = _FIELDS[blocks[-1].kind] if blocks else ()
        if keyword in _FIELDS:
            blocks.append(_Block(keyword, rest, f"{source}:{number}"))
        elif keyword in allowed:
            blocks[-1].fields.setdefault(keyword, []).append(rest)
        else:
            cause = f"a line cannot begin with '{keyword}' here" + suggest(keyword, (*allowed, *_FIELDS))
            raise InputError(cause, line.strip(), f"{source}:{number}")
    return blocks


def _stage(name: str) -> Stage:
    stages = {stage.name.lower(): stage for stage in Stage if stage is not Stage.DEFINITION}
    if name not in stages:
        raise InputError(f"unknown stage '{name}'; the stages are {', '.join(stages)}")
    return stages[name]


def _declared(block: _Block, stage: Stage, user: bool) -> Rule | Notion | Omission:
    says = " ".join(block.fields.get("says", ()))
    if block.kind == "omit":
        return Omission(block.head, says)
    head = _HEAD.fullmatch("".join(block.head.split()))
    if not head:
        raise InputError(f"a {block.kind} begins with its name and points, as in name(AB,CD)", block.head)
    name, parameters = head.groups()
    figure = _relations(block, "figure", name)
    if block.kind in ("predicate", "quantity"):
        same, converse, turns = block.words("same"), "".join(block.words("converse")), block.words("turns")
        return Notion(name, parameters, figure, same, converse, turns, block.statements("means"), says)
    known = tuple(q for item in block.items("known") if isinstance(q := parse_term(item, Dialect.RULE), Quantity))
    covers = tuple(" ".join(block.items("covers")).split())
    stage = Stage.DEFINITION if block.kind == "definition" else stage
    given, then = block.statements("given"), block.statements("then")
    says = says or name.replace("_", " ")
    quiet, large = "quiet" in block.fields, _relations(block, "large", name)
    cost = _cost(block, name)
    return Rule(name, parameters, stage, covers, figure, given, known, then, says, user, quiet, large=large, cost=cost)


def _cost(block: _Block, name: str) -> int:
    if "cost" not in block.fields:
        return 0 if "quiet" in block.fields else PLAIN_COST
    text = " ".join(block.fields["cost"])
    if text not in map(str, range(MOST_COST + 1)):
        raise InputError(f"a cost is a whole number from 0 to {MOST_COST}, not '{text}'", name)
    return int(text)


def _relations(block: _Block, line: str, name: str) -> tuple[Fact, ...]:
    atoms = tuple(atom for atom in block.statements(line) if isinstance(atom, Fact))
    if len(atoms) < len(block.items(line)):
        raise InputError(f"an equation belongs in a 'given' line, not in '{line}'", name)
    return atoms
