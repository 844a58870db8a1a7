"""Every way that a figure offers to derive each of its facts."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ...language.deadline import check_time
from ...language.olympiad.relations import RATIOS
from ..bundles import BUNDLES, THEOREMS, Theorem, read_theorem, showing, unfolded
from ..closure import Closure
from ..equations import (
    DIRECTIONS,
    LENGTHS,
    LOGARITHMS,
    SQUARES,
    TABLES,
    Statement,
    form_of,
    is_equation,
    key_of,
    plainest,
    row_of,
)
from .matching import Matcher, groups, of_two_triangles
from .prices import RESTATED, price_of

_MOST_INSTANCES = 700  # of one bundle
_ONLY_AS_FOUND = ("twins", "inversions", "quadruples")  # dear, and too many to list
_JOININGS = {
    "coll": read_theorem("same line: coll a b c, coll a b d => coll a c d", list("abcd")),
    "cyclic": read_theorem("same circle: cyclic a b c d, cyclic a b c e => cyclic a b d e", list("abcde")),
}
Terms = dict[int, float]


class Fact(NamedTuple):
    statement: Statement
    places: dict[int, int]  # of an equation: its place in each table that has it


class Rule(NamedTuple):
    theorem: Theorem  # its points are places in `points`
    points: tuple[int, ...]
    needs: tuple[int, ...]  # facts
    gives: int
    price: float
    is_lemma: bool = False


class Graph:
    """Equations that differ only in how they name a given line are one fact."""

    def __init__(
        self,
        points: Sequence[complex],
        givens: Sequence[Statement],
        goals: Sequence[Statement],
        found: Iterable[Theorem],
    ) -> None:
        """`found` are the steps of a known proof, so that there is one way at least."""
        self.plain = Closure(points, filter(_is_of_lines_or_radii, givens))
        self.plain.exhaust(BUNDLES[0])
        self.facts: list[Fact] = []
        self.rules: list[Rule] = []
        self.equations: list[list[Terms]] = [[] for _ in TABLES]
        self.owners: list[list[int]] = [[] for _ in TABLES]  # the fact of each equation
        self._numbers: dict[object, int] = {}
        self._lines: dict[float, int] = {}
        self._seen: set[object] = set()
        self.stated = {self.number(given): given for given in (*self._evident(), *reversed(givens))}
        self.goals = list(map(self.number, goals))
        self._add_bundles()
        matcher = Matcher(self.plain.truths)
        for pattern, lemmas in groups():
            self._add(lemmas, matcher.matches(pattern), are_lemmas=True)
        for goal in goals:
            self._add(() if is_equation(goal) else self.plain.ways_to(goal), [tuple(range(len(points)))])
        for given in givens:
            self._add([] if is_equation(given) else [chain[0] for chain in unfolded(given.predicate)], [given.points])
            if given.predicate == "simtri":
                ways = [way for way in showing("simtri") if self.plain.ways_to(way.needs[0].of(given.points))]
                self._add([way._replace(needs=(way.gives,), gives=way.needs[0]) for way in ways], [given.points])
        self._add(list(found), [tuple(range(len(points)))])

    def _evident(self) -> list[Statement]:
        """The given lines, and the radii of the given circles."""
        truths = self.plain.truths
        lines = [Statement("coll", tuple(line)) for line in truths.lines.tolist()]
        radii = [Statement("cong", tuple(ends)) for ends in truths.equal_segments.tolist() if len(set(ends)) == 3]
        return list(filter(self.plain.holds, lines + radii))

    def _add_bundles(self) -> None:
        truths = self.plain.truths
        for name in (bundle.name for bundle in BUNDLES if not bundle.name.endswith(_ONLY_AS_FOUND)):
            instances = truths.instances(name)
            instances = of_two_triangles(instances) if name.endswith("triangles") else instances
            self._add(THEOREMS[name], islice(map(tuple, instances.tolist()), _MOST_INSTANCES))
        simple = {"perp": truths.perpendiculars, "para": truths.parallels, "cong": truths.equal_segments}
        for predicate, pairs in simple.items():
            self._add([restating(Statement(predicate, (0, 1, 2, 3)))], map(tuple, pairs[:_MOST_INSTANCES].tolist()))

    def _add(self, theorems: Sequence[Theorem], instances: Iterable[tuple[int, ...]], are_lemmas: bool = False) -> None:
        check_time()
        firsts: dict[object, Statement] = {}
        for statement in (s for theorem in theorems for s in (*theorem.needs, theorem.gives)):
            firsts.setdefault(key_of(statement), statement)
        keys, truths = list(firsts), self.plain.truths
        forms = [(t, [keys.index(key_of(need)) for need in t.needs], keys.index(key_of(t.gives))) for t in theorems]
        for points in instances:
            numbers = [self.number(statement.of(points)) for statement in firsts.values()]
            for theorem, places, place in forms:
                needs, gives = tuple([numbers[i] for i in places if numbers[i] >= 0]), numbers[place]
                key = theorem.name, frozenset(needs), gives
                if gives < 0 or gives in self.stated or key in self._seen:
                    continue
                if not (theorem.unless and truths.nearly(theorem.unless.of(points))):
                    self._seen.add(key)
                    own = [points[i] for i in theorem.points]
                    self.rules.append(Rule(theorem, points, needs, gives, price_of(theorem, own), are_lemmas))

    def joining(self, predicate: str, points: tuple[int, ...]) -> Rule | None:
        """The last two points are each on the line or circle of the others. Such rules are too many to list."""
        theorem = _JOININGS[predicate]
        *needs, gives = (self._numbers.get(key_of(s.of(points)), -1) for s in (*theorem.needs, theorem.gives))
        return (
            Rule(theorem, points, tuple(needs), gives, 0.0)
            if gives >= 0 and self.plain.truths.apart[points[-2:]]
            else None
        )

    def number(self, statement: Statement) -> int:
        """Of its fact. It is -1 for an equation that only the given lines make true."""
        if (number := self._numbers.get(statement)) is None:
            key: object = key_of(statement) if not is_equation(statement) else _key(self.terms(statement))
            number = self._numbers[statement] = self._numbers.setdefault(key, len(self.facts)) if key else -1
            if number == len(self.facts):
                statement = plainest(statement)
                self.facts.append(Fact(statement, {}))
                for table in tables_of(statement):
                    self.facts[number].places[table] = len(self.owners[table])
                    self.owners[table].append(number)
                    self.equations[table].append(self.terms(statement, table))
        return number

    def terms(self, equation: Statement, table: int | None = None) -> Terms:
        terms: Terms = {}
        for column, weight in zip(*row_of(equation, table), strict=True):
            if column >= len(TABLES):
                column = self.line_of(column) if column % 4 == DIRECTIONS else column
                terms[column] = terms.get(column, 0.0) + weight
        return {column: weight for column, weight in terms.items() if weight}

    def line_of(self, column: int) -> int:
        """The column of one segment, for all on its given line."""
        return self._lines.setdefault(round(self.plain.table.values[column], 9), column)


def restating(equation: Statement) -> Theorem:
    return Theorem(RESTATED, equation.points, (equation,), equation, None)


def tables_of(statement: Statement) -> tuple[int, ...]:
    if not is_equation(statement):
        return ()
    if statement.predicate in ("cong", "rconst"):
        return LOGARITHMS, LENGTHS, SQUARES
    if statement.predicate == RATIOS and statement.numbers[:-1] == (2, -2):
        return LOGARITHMS, SQUARES
    return (form_of(statement)[0],)


def _key(terms: Terms) -> tuple[tuple[int, float], ...]:
    items = sorted(terms.items())
    return tuple(items if not items or items[0][1] > 0 else [(column, -weight) for column, weight in items])


def _is_of_lines_or_radii(given: Statement) -> bool:
    return given.predicate in ("coll", "midp") or (given.predicate == "cong" and len(set(given.points)) == 3)
