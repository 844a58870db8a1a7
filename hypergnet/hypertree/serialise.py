"""A state of the engine as node, edge and structure sequences, with the goal and the incidence graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from formalgeo.engine.state import Instance, Node, State, members
from formalgeo.engine.table import ONE
from formalgeo.language.deadline import check_time
from formalgeo.language.terms import (
    ANGLE,
    ARC,
    LENGTH,
    VARIABLE,
    Comparison,
    Fact,
    Quantity,
    Statement,
    Term,
    quantities,
)
from formalgeo.theory.model import Stage

from .configurations import configurations
from .magnitudes import magnitudes
from .vocabulary import Sentence, Speller, Vocabulary

MOST_NODES = 96
ROW_LENGTH = 8  # edges of one node, with the end mark
ROLES = 16
AGES = 5
NODE_FEATURES, ENTITY_FEATURES = 12, 12
IS_POINT, IS_KNOWN = 0, 6  # among an entity's features
_MOST_CONFIGURATIONS, _MOST_PER_RULE = 24, 8
_KINDS = {ANGLE: 1, LENGTH: 2, ARC: 3, VARIABLE: 4}


class Hypertree(NamedTuple):
    """Node 0 is the goal. It names what is asked and holds no answer."""

    nodes: list[Sentence]
    edges: list[Sentence]  # for each node, the theorem that made it and then those that used it
    structure: list[tuple[int, ...]]  # for each of those edges, the node that it leads to
    node_features: list[list[int]]
    ages: list[int]  # 1 for what the latest theorem brought, 2 for the one before, and so on; 0 for the rest
    entity_features: list[list[int]]  # an entity is a point or a quantity
    incidence: list[tuple[int, int, int]]  # a node, an entity in it, and its role there
    statements: list[Statement | Term]
    magnitudes: Sequence[int] = ()  # of each entity, as `magnitudes` gives them; or none at all
    unknowns: Sequence[int] = ()  # the engine's number for each entity that is a quantity; those come last


class _Entry(NamedTuple):
    statement: Statement | Term
    sentence: Sentence
    points: tuple[int, ...]
    unknowns: tuple[int, ...]
    maker: str
    premises: tuple[int, ...] = ()


class Serialiser:
    """Serves all the states of one problem, and writes each node's sentence once."""

    def __init__(self, state: State, vocabulary: Vocabulary) -> None:
        setting = state.setting
        self.symbols = state.symbols
        stated = [setting.goal, *setting.givens.values()]
        lines = [Fact("Collinear", line) for line in setting.figure.incidence.lines() if len(line) > 2]
        circles = [Fact("Cocircular", f"{name},{points}") for name, points in setting.figure.incidence.circles.items()]
        # Numbering points as the goal and the givens meet them makes the sentences the same under relettering.
        faces = setting.figure.faces.written
        met = "".join((*map(letters_of, stated), *faces, *setting.figure.incidence.points, *map(letters_of, circles)))
        self.numbers = {letter: index for index, letter in enumerate(dict.fromkeys(met.replace(",", "")))}
        self.speller = Speller(self.numbers)
        self.goal = self._entry(setting.goal, "given")._replace(sentence=self.speller.goal(setting.goal))
        self.figure = [self._entry(fact, "figure") for fact in (*lines, *circles)][:16]
        self.configurations = [
            self._entry(fact, "figure", parts)
            for fact, parts in configurations(setting)
            if fact.predicate in vocabulary.token_ids  # a checkpoint sees only the kinds that it was trained on
        ]
        self._entries: dict[int, tuple[Node, _Entry]] = {}

    def __call__(self, state: State) -> Hypertree:
        view = _View(state, self.goal.unknowns)
        derived = self._chosen(state, view)
        mentioned = dict.fromkeys(u for entry in (self.goal, *derived.values()) for u in entry.unknowns)
        ranked = sorted(((view.interest(c.unknowns, mentioned), c) for c in self.configurations), key=lambda p: -p[0])
        noticed = [entry for interest, entry in ranked[:_MOST_CONFIGURATIONS] if interest or len(ranked) < 8]
        entries = [self.goal, *derived.values(), *self.figure, *noticed][:MOST_NODES]
        place = {index: position for position, index in enumerate(derived, 1)}
        rows = [[(entry.maker, position)] for position, entry in enumerate(entries)]
        for position, entry in enumerate(entries):
            for premise in entry.premises:
                if premise in place and len(rows[place[premise]]) < ROW_LENGTH - 1:
                    rows[place[premise]].append((entry.maker, position))
        entity = {unknown: index for index, unknown in enumerate(mentioned, len(self.numbers))}
        incidence = []
        for position, entry in enumerate(entries):
            incidence += [(position, point, min(role, 7)) for role, point in enumerate(entry.points)]
            incidence += [(position, entity[u], 8 + min(i, 7)) for i, u in enumerate(entry.unknowns) if u in entity]
        points = [_point_features(index in self.goal.points) for index in self.numbers.values()]
        return Hypertree(
            [entry.sentence for entry in entries],
            [tuple(theorem for theorem, _ in row) for row in rows],
            [tuple(position for _, position in row) for row in rows],
            [view.node_features(entry.unknowns, mentioned) for entry in entries],
            [0, *map(_ages(state).__getitem__, derived), *[0] * (len(entries) - len(derived) - 1)],
            points + [view.entity_features(unknown) for unknown in mentioned],
            incidence,
            [entry.statement for entry in entries],
            [0] * len(points) + magnitudes([view.measure(unknown) for unknown in mentioned]),
            list(mentioned),
        )

    def _chosen(self, state: State, view: _View) -> dict[int, _Entry]:
        """The givens, and of each rule's conclusions those nearest to the goal and to being solved."""
        by_rule: dict[str, list[tuple[int, _Entry]]] = {}
        for index, node in enumerate(state.nodes):
            given = isinstance(node.reason, str)
            if node.pattern is not None and (node.news or given) and not (node.constraint and node.constraint.strict):
                name = node.reason.rule.name if isinstance(node.reason, Instance) else ""
                by_rule.setdefault(name, []).append((index, self._node_entry(node)))
        ranked = []
        for name, group in by_rule.items():
            if name:
                group = sorted(group, key=lambda pair: view.distance(pair[1].unknowns))[:_MOST_PER_RULE]
            ranked += [(rank if name else -1, index, entry) for rank, (index, entry) in enumerate(group)]
        kept = sorted(ranked, key=lambda row: (row[0], -row[1]))[: MOST_NODES - 32]
        return {index: entry for _, index, entry in sorted(kept, key=lambda row: row[1])}

    def _node_entry(self, node: Node) -> _Entry:
        # Forks share their nodes, and holding a node keeps its id from being used again.
        if id(node) not in self._entries:
            entry = self._entry(node.statement, "given")
            if isinstance(node.reason, Instance):
                rule, _, facts, supports = node.reason
                maker = "definition" if rule.stage is Stage.DEFINITION else (*rule.covers, rule.name)[0]
                entry = entry._replace(maker=maker, premises=(*facts, *(i for s in supports for i in members(s))))
            self._entries[id(node)] = node, entry
        return self._entries[id(node)][1]

    def _entry(self, item: Statement | Term, maker: str, parts: list[Quantity] | None = None) -> _Entry:
        check_time()
        measures = [q for q in parts or quantities(item) if not q.attribute.startswith("FacesIn")]
        unknowns = dict.fromkeys(self.symbols.spellings(q.attribute)[q.points] for q in measures)
        points = tuple(self.numbers[letter] for letter in letters_of(item) if letter != ",")
        sentence = self.speller.statement(item) if isinstance(item, Fact | Comparison) else ()
        return _Entry(item, sentence, points[:12], tuple(filter(None, unknowns)), maker)


def _ages(state: State) -> list[int]:
    theorems, latest, count = [], None, 0
    for node in state.nodes:
        if isinstance(node.reason, Instance) and node.reason.rule.stage is not Stage.DEFINITION:
            count, latest = count + (node.reason.rule is not latest), node.reason.rule
        theorems.append(count)
    return [number and min(count - number + 1, AGES - 1) for number in theorems]


def letters_of(item: Statement | Term) -> str:
    if isinstance(item, Fact):
        return item.points
    return "".join(quantity.points for quantity in quantities(item) if quantity.attribute != VARIABLE)


def _point_features(in_goal: bool) -> list[int]:
    return [1, 0, 0, 0, 0, 0, 0, int(in_goal), 0, 0, 0, 0]


class _View:
    """What the algebra of one state says about each unknown."""

    def __init__(self, state: State, asked: tuple[int, ...]) -> None:
        self.table, self.meaning, self.asked = state.algebra.linear, state.symbols.meaning, set(asked)
        self.known = self.table.rows.keys() - self.table.open.keys()
        free = {unknown for goal in asked for unknown in self.table.form(goal)[0]} - {ONE}
        self.linked = free | {unknown for unknown, row in self.table.open.items() if not free.isdisjoint(row)}
        self.key = state.algebra.key
        self.twins = Counter(map(self.key, self.table.rows))

    def kind(self, unknown: int) -> int:
        term = self.meaning[unknown]
        return _KINDS.get(term.attribute, 5) if isinstance(term, Quantity) else 5

    def measure(self, unknown: int) -> tuple[str, float | None]:
        term = self.meaning[unknown]
        return term.attribute if isinstance(term, Quantity) else VARIABLE, self.table.value(unknown)

    def distance(self, unknowns: tuple[int, ...]) -> tuple[bool, bool, int]:
        missing = sum(unknown not in self.known for unknown in unknowns)
        return self.asked.isdisjoint(unknowns), self.linked.isdisjoint(unknowns), missing

    def interest(self, unknowns: tuple[int, ...], mentioned: dict[int, None]) -> float:
        check_time()
        seen = sum(unknown in mentioned or unknown in self.known for unknown in unknowns)
        return seen / (1 + len(unknowns) / 4) + (not self.linked.isdisjoint(unknowns))

    def node_features(self, unknowns: tuple[int, ...], mentioned: dict[int, None]) -> list[int]:
        """For angles and for other measures apart: how many are known, unknown, mentioned, asked and linked."""
        counts = [0] * NODE_FEATURES
        for unknown in unknowns:
            base = 0 if self.kind(unknown) in (1, 3) else 5
            counts[base + (0 if unknown in self.known else 1 if unknown in mentioned else 2)] += 1
            counts[base + 3] += unknown in self.asked
            counts[base + 4] += unknown in self.linked
            counts[10] += not base and self._is(unknown, 90)
        counts[11] = len(unknowns) - len(set(map(self.key, unknowns)))
        return counts

    def entity_features(self, unknown: int) -> list[int]:
        features = [int(kind == self.kind(unknown)) for kind in range(6)]
        has_twin = self.twins[self.key(unknown)] > (unknown in self.table.rows)
        flags = (unknown in self.known, unknown in self.asked, unknown in self.linked, unknown in self.table.open)
        return [*features, *map(int, (*flags, has_twin, self._is(unknown, 90)))]

    def _is(self, unknown: int, value: float) -> bool:
        return abs((self.table.value(unknown) or 0.0) - value) < 1e-6
