"""A theory: the built-in rule files and a user's own, checked for sense as they are read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from ..figure.relations import RELATIONS
from ..language import limits
from ..language.errors import InputError, LimitError
from ..language.parser import suggest
from ..language.storage import parse_json, read_text
from ..language.terms import Fact, Quantity, Statement, quantities
from ..language.writer import write
from .gdl import holds_predicates, read_predicates, read_theorems
from .model import Notion, Rule, Stage, bind, shape_of
from .overlay import as_written, is_published, with_predicates, without_changed
from .polygons import polygon_rules
from .reader import Declaration, Omission, read_declarations

# The proof format gives these names to steps that are not rules.
RESERVED = ("given", "sketch", "algebra", "cases", "case", "by_cases")
Notions = dict[str, dict[tuple[int, ...], Notion]]


class Theory:
    """Predicates, quantities and rules. Make one with `load_theory`."""

    def __init__(self, declarations: Iterable[Declaration]) -> None:
        self.predicates: Notions = {}
        self.quantities: Notions = {}
        self.rules: dict[str, Rule] = {}
        self.omitted: dict[str, str] = {}
        # What a search can choose: a FormalGeo branch, or a rule that stands for none.
        self.theorems: dict[str, list[Rule]] = {}
        self.stages: dict[Stage, list[Rule]] = {stage: [] for stage in Stage if stage is not Stage.DEFINITION}
        # By the predicate that they unfold; under "" those that need only the figure.
        self.definitions: dict[str, list[Rule]] = {}
        # Notions first, so that files may use them in any order.
        ordered = sorted(declarations, key=lambda declaration: not isinstance(declaration.item, Notion))
        for action in (self._declare, self.verify):
            for declaration in ordered:
                try:
                    action(declaration)
                except InputError as error:
                    raise error.within(declaration.kind, declaration.source) from None

    def predicate(self, fact: Fact) -> Notion:
        return _look_up(self.predicates, "predicate", *fact)

    def quantity(self, quantity: Quantity) -> Notion:
        return _look_up(self.quantities, "quantity", *quantity)

    def rules_named(self, name: str) -> list[Rule]:
        """The rules of one of our names, of a FormalGeo branch, or of all branches of a FormalGeo theorem."""
        if name in self.rules:
            return [self.rules[name]]
        if name in self.theorems:
            return self.theorems[name]
        found = [rule for branch, rules in self.theorems.items() if branch.split("/")[0] == name for rule in rules]
        for branch, reason in self.omitted.items():
            if name in (branch, branch.split("/")[0]) and not found:
                raise InputError(f"{name} has no sound form: {reason}")
        if not found:
            raise InputError(f"unknown rule '{name}'" + suggest(name, [*self.rules, *self.theorems]))
        return list(dict.fromkeys(found))

    def _declare(self, declaration: Declaration) -> None:
        item = declaration.item
        if isinstance(item, Omission):
            self.omitted[item.branch] = item.reason
        elif isinstance(item, Rule):
            self._add_rule(item)
        else:
            shapes = (self.predicates if declaration.kind == "predicate" else self.quantities).setdefault(item.name, {})
            if shape_of(item.parameters) in shapes or item.name in RELATIONS:
                raise InputError(f"{item.name} is already declared")
            if item.means:
                name = f"meaning_of_{item.name}" + (f"_{len(item.parameters)}" if shapes else "")
                given, says = (Fact(item.name, item.parameters),), "definition"
                user = declaration.user
                self._add_rule(Rule(name, item.parameters, Stage.DEFINITION, (), (), given, (), item.means, says, user))
            shapes[shape_of(item.parameters)] = item

    def _add_rule(self, rule: Rule) -> None:
        if rule.name in self.rules or rule.name in RESERVED:
            raise InputError(f"the name {rule.name} is taken")
        self.rules[rule.name] = rule
        if rule.stage is Stage.DEFINITION:
            for predicate in [given.predicate for given in rule.given if isinstance(given, Fact)] or [""]:
                self.definitions.setdefault(predicate, []).append(rule)
        else:
            self.stages[rule.stage].append(rule)
            for theorem in rule.covers or (rule.name,) * (rule.stage not in (Stage.BOUNDS, Stage.TEXTBOOK)):
                self.theorems.setdefault(theorem, []).append(rule)

    def verify(self, declaration: Declaration) -> None:
        """Raises InputError unless the declaration makes sense with this theory's notions."""
        item = declaration.item
        if isinstance(item, Omission):
            return
        letters = set(item.parameters)
        absent = item.unless if isinstance(item, Rule) else ()
        not_drawn = [atom for atom in absent if isinstance(atom, Fact) and atom.predicate in RELATIONS]
        for atom in (*item.figure, *not_drawn, *(item.large if isinstance(item, Rule) else ())):
            if atom.predicate not in RELATIONS or not re.fullmatch(RELATIONS[atom.predicate].pattern, atom.points):
                hint = "" if atom.predicate in RELATIONS else suggest(atom.predicate, RELATIONS)
                raise InputError("not a relation of the figure" + hint, write(atom))
            self._verify_letters(atom.points, letters, write(atom))
        if isinstance(item, Notion):
            for spelling in filter(None, (*item.same, item.converse)):
                if shape_of(spelling) != shape_of(item.parameters) or set(spelling) != letters:
                    raise InputError(f"{spelling} does not rearrange {item.parameters}", item.name)
            for turn in item.turns:
                if len(turn) != 3 or len(set(turn) & letters - {","}) != 3:
                    raise InputError(f"{turn} is not three of the points {item.parameters}", item.name)
            self._verify_statements(item.means, letters)
            return
        if not item.then:
            raise InputError("a rule needs a conclusion, in a 'then' line", item.name)
        self._verify_statements((*item.given, *item.then, *(s for s in absent if s not in not_drawn)), letters)
        for quantity in item.known:
            self.quantity(quantity)
            self._verify_letters(quantity.points, letters, item.name)
        listed = [atom for atom in item.figure if RELATIONS[atom.predicate].members]
        found = "".join(atom.points for atom in (*listed, *item.given) if isinstance(atom, Fact))
        if loose := sorted(letters - set(found) - {","}):
            raise InputError(f"no 'figure' relation or given fact says where to find {', '.join(loose)}", item.name)

    def _verify_statements(self, statements: Iterable[Statement], letters: set[str]) -> None:
        for statement in statements:
            try:
                if isinstance(statement, Fact):
                    self.predicate(statement)
                    self._verify_letters(statement.points, letters, "")
                for quantity in quantities(statement):
                    self.quantity(quantity)
                    self._verify_letters(quantity.points, letters, "")
            except InputError as error:
                raise error.within(write(statement)) from None

    @staticmethod
    def _verify_letters(points: str, letters: set[str], where: str) -> None:
        if stray := sorted(set(points) - letters - {","}):
            raise InputError(f"{', '.join(stray)} is not among the points in the heading", where)


def _look_up(notions: Notions, kind: str, name: str, points: str) -> Notion:
    if name not in notions:
        hint = "; it describes the figure" if name in (*RELATIONS, "Shape") else suggest(name, [*notions, "Equal"])
        raise InputError(f"unknown {kind} {name}{hint}")
    notion = notions[name].get(shape_of(points))
    if notion is None and (limits.POLYGON_SIDES,) in notions[name] and shape_of(points)[0] > limits.POLYGON_SIDES:
        raise LimitError(f"a polygon of {shape_of(points)[0]} sides is past the limit of {limits.POLYGON_SIDES} sides")
    if notion is None or (notion.repeats and bind(notion.parameters, points) is None):
        forms = " or ".join(f"{name}({known.parameters})" for known in list(notions[name].values())[:3])
        raise InputError(f"{name}({points}) does not have the form {forms}")
    return notion


@cache
def built_in() -> tuple[Declaration, ...]:
    files = sorted((Path(__file__).parent / "rules").glob("*.rules"))
    texts = [*((file.read_text(encoding="utf-8"), file.name) for file in files), (polygon_rules(), "polygons")]
    return tuple(declaration for text, source in texts for declaration in read_declarations(text, source))


@cache
def default_theory() -> Theory:
    return Theory(built_in())


def load_theory(*rule_files: str | PathLike[str]) -> Theory:
    """The built-in theory, with your own files added: rule files, or FormalGeo's definitions in `.json` files.

    Files with the same content give the same theory, which is built once.
    """
    if not rule_files:
        return default_theory()
    paths = map(Path, rule_files)
    files = tuple(_File(read_text(p, limits.RULE_FILE_BYTES), p.suffix.lower() == ".json", str(p)) for p in paths)
    # Threads that race may each build one, and then all take the one that was kept. A lock could hang a forked child.
    _theory_with(files)
    return _theory_with(files)


@dataclass(frozen=True)
class _File:
    text: str
    is_json: bool
    source: str = field(compare=False)  # only for errors, which are not cached


@lru_cache(maxsize=16)
def _theory_with(files: tuple[_File, ...]) -> Theory:
    declarations = list(built_in())
    for file in files:
        if file.is_json:
            declarations = _with_json(declarations, parse_json(file.text, file.source), file.source)
        else:
            declarations += read_declarations(file.text, file.source, user=True)
    return Theory(declarations)


def _with_json(declarations: list[Declaration], data: object, source: str) -> list[Declaration]:
    try:
        if holds_predicates(data):
            return with_predicates(declarations, read_predicates(data), source)
        branches = list(read_theorems(data))
        written = [as_written(branch, source) for branch in branches if not is_published(branch)]
        return without_changed(declarations, branches) + written
    except InputError as error:
        raise error.within(source=source) from None
