"""What a solution's own names have come to stand for, in each figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from ...readers.words.solutions import syntax
from ...readers.words.solutions.syntax import Name
from .figures import Figure
from .roots import Equation
from .values import Habits, Rough

# How sure the meaning of a name is. A claim can be refuted outright only if all its names are firm.
OPEN, SOFT, FIRM = range(3)
_MOST_WAYS = 200


@dataclass
class World:
    figure: Figure
    bound: dict[Name, list[Rough]] = field(default_factory=dict)  # every value that each name may have

    def with_figure(self, figure: Figure) -> "World":
        return World(figure, dict(self.bound))


@dataclass
class Entry:
    declared: bool = False  # by "let", or as the unit of a ratio: it keeps its meaning
    anchored: bool = False  # by a measure of the figure
    closed: bool = False  # its value has been stated, so the letter is free for another use
    last: int = -1  # the last step that spoke of it
    label: Name | None = None
    form: str = ""  # of that step's equation, without its numbers
    equations: list[Equation] = field(default_factory=list)  # true ones in it alone, whose other roots may be named


class Ledger:
    def __init__(self, figures: Sequence[Figure], habits: Habits) -> None:
        self.worlds, self.habits = [World(figure) for figure in figures], habits
        self.entries: dict[Name, Entry] = {}
        self.pending: list[Equation] = []  # with more unknowns than they fix
        self.triangles: set[tuple[str, ...]] = set()
        self.doubted: set[str] = set()  # points whose places are a guess
        self.shadowed: set[Name] = set()  # letters of the problem to which the solution gives another use
        self.count = 0  # of the steps with letters so far

    def entry(self, name: Name) -> Entry:
        return self.entries.setdefault(name, Entry())

    def forget(self, name: Name) -> None:
        label = self.entries.pop(name, Entry()).label
        self.entry(name).label = label
        self.pending = [pair for pair in self.pending if name not in syntax.names_in(*pair)]
        for world in self.worlds:
            world.bound.pop(name, None)

    def is_measured(self, name: Name) -> bool:
        return name not in self.shadowed and any(world.figure.senses(name) for world in self.worlds)

    def grade(self, name: Name) -> int:
        if self.is_measured(name):
            is_loose = name.kind == syntax.SHAPE and len(name.points) > 3
            return SOFT if is_loose else FIRM
        if not any(world.bound.get(name) for world in self.worlds):
            return OPEN
        entry = self.entry(name)
        if entry.declared or (name.kind == syntax.SEGMENT and entry.last >= 0):
            return FIRM
        is_recent = entry.last == self.count - 1 and name.kind != syntax.LABEL
        return FIRM if not entry.closed and (entry.anchored or is_recent) else SOFT

    def values(self, name: Name, world: World, widely: bool = False) -> list[Rough]:
        senses = None if name in self.shadowed else world.figure.senses(name, self.triangles)
        terms = [*senses.likely, *senses.possible * widely] if senses else []
        return [*(Rough(world.figure.instance.measure(term)) for term in terms), *world.bound.get(name, ())]

    def ways(self, names: Sequence[Name], world: World, widely: bool = False) -> Iterator[dict[Name, Rough]]:
        """Each way to give the names their values, the likeliest first."""
        values = [self.values(name, world, widely) for name in names]
        first = [[own[0]] for own in values if own]
        if len(names) > 3 and len(first) == len(names):  # one odd reading at a time, before all are mixed
            for index, own in enumerate(values):
                for choice in product(*first[:index], own[bool(index) :], *first[index + 1 :]):
                    yield dict(zip(names, choice, strict=True))
        for choice in islice(product(*values), _MOST_WAYS):
            yield dict(zip(names, choice, strict=True))
