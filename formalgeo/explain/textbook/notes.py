"""The lines of a proof before they have numbers, and the order in which they are told."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...language.phrases import capitalised
from ...language.terms import Statement
from ..prose import Line, Link

GIVEN, SUBSTITUTING = "given", "substituting"
MOST_CITED = 4


@dataclass(frozen=True, eq=False)
class Note:
    statement: str
    reason: str = ""
    needs: tuple[Note, ...] = ()  # what the theorem asks for
    values: tuple[Note, ...] = ()  # what its working puts in
    rows: tuple[Link, ...] = ()
    about: tuple[Statement, ...] = ()
    points: str = ""
    quiet: bool = False  # it has no line: what cites it cites what it needs
    follows: bool = False  # it may end the line before it, if it needs nothing else
    uncited: bool = False  # it only introduces a name
    supposes: Statement | None = None
    ends: tuple[Statement | None, ...] = ()  # the suppositions that it no longer rests on
    label: tuple[str, str] = ("", "")  # the x and the AB, where it says that x, which labels AB, has its value
    claims: tuple[tuple[Statement, ...], ...] = field(default=(), repr=False)  # of each, one holds in the figure

    @property
    def is_idle(self) -> bool:
        """Whether it only says AB = x = 5, where x = 5 has been said."""
        return self.quiet and bool(self.values) and self.reason == SUBSTITUTING

    def aloud(self) -> Note:
        return replace(self, quiet=False) if self.quiet else self

    @cached_property
    def ancestry(self) -> frozenset[Note]:
        """All that it rests on, and itself."""
        return frozenset([self]).union(*(note.ancestry for note in (*self.needs, *self.values)))

    @cached_property
    def supposed(self) -> frozenset[Statement]:
        own = frozenset([self.supposes] if self.supposes else [])
        return own.union(*(note.supposed for note in (*self.needs, *self.values))).difference(self.ends)

    @cached_property
    def length(self) -> float:
        """How much there is to read, in lines."""
        return sum(1 + _work(note.rows) + _clutter(note.statement) for note in self.ancestry if not note.quiet)


def _work(rows: Iterable[Link]) -> float:
    """Squaring away a root is hard work."""
    return sum(3 if row.reason == "squaring" else 1 / 4 for row in rows)


def _clutter(statement: str) -> float:
    """Roots, fractions of a letter and brackets make a line harder to follow."""
    fractions = len(re.findall("[a-z]/", statement))
    return len(statement) / 80 + statement.count("√(") + fractions / 3 + statement.count("− (") / 2


def in_cases(said: str, outcomes: Iterable[Note], cases: Iterable[Statement | None]) -> Note:
    """What some cases come to. With nothing `said`, each has ended in a contradiction."""
    needs = tuple(outcome.aloud() for outcome in outcomes)
    return Note(said or "Every case is impossible", "the cases together" * bool(said), needs, ends=tuple(cases))


def numbered(notes: Iterable[Note], first: int = 1) -> list[Line]:
    """Each line comes just before the first that needs it, and is said once."""
    teller = _Teller(first)
    for note in notes:
        for told in (note.is_idle and [told for told in _spoken([note]) if not told.uncited]) or [note.aloud()]:
            teller.tell(told)
    return [line._replace(statement=capitalised(line.statement)) for line in teller.lines]


def _spoken(notes: Iterable[Note]) -> Iterator[Note]:
    for note in notes:
        yield from _spoken((*note.needs, *note.values)) if note.quiet else [note]


def _givens(notes: Iterable[Note]) -> Iterator[str]:
    for note in notes:
        if note.quiet:
            yield from [note.statement] if note.reason == GIVEN else _givens((*note.needs, *note.values))


def _key(note: Note) -> object:
    """a = b says what b = a does."""
    return frozenset(note.statement.split(" = ")), note.rows


class _Teller:
    def __init__(self, first: int) -> None:
        self.lines: list[Line] = []
        self._first = first
        self._numbers: dict[object, int] = {}
        self._last: Note | None = None

    def tell(self, note: Note) -> int:
        if _key(note) not in self._numbers:
            needs, values = list(_spoken(note.needs)), list(_spoken(note.values))
            # The long stories first, so that what is quickly said stands next to its use.
            for other in sorted([*needs, *values], key=lambda other: (-round(other.length - 0.49), other.uncited)):
                self.tell(other)
            self._numbers[_key(note)] = self._write(note, needs, values)
        return self._numbers[_key(note)]

    def _write(self, note: Note, needs: list[Note], values: list[Note]) -> int:
        cited = {self.tell(other) for other in (*needs, *values) if not other.uncited}
        needed = sorted({self.tell(other) for other in needs if not other.uncited})
        tacit = tuple(sorted(cited - set(needed[-MOST_CITED:]))) if len(cited) > MOST_CITED else ()
        givens = tuple(dict.fromkeys(_givens((*note.needs, *note.values))))
        said = (line for line in self.lines if line.number in cited and not (line.links or note.rows))
        if same := next((line for line in said if line.statement == note.statement), None):
            return same.number
        number = self._first + len(self.lines)
        premises = tuple(sorted(cited))
        line = Line(number, note.statement, note.reason, premises, note.about, note.points, note.rows, givens, tacit)
        if self._last and (joined := _joined(self._last, self.lines[-1], note, line)):
            self.lines[-1] = joined
        else:
            self.lines.append(line)
        self._last = note
        return self.lines[-1].number


def _joined(last: Note, before: Line, note: Note, line: Line) -> Line | None:
    """One line for two, where the second adds little."""
    givens = tuple(dict.fromkeys(before.givens + line.givens))
    both = before._replace(conclusion=before.conclusion + line.conclusion, givens=givens)
    if last.supposes and before.number in line.premises and not note.supposes:
        premises = tuple(sorted({*before.premises, *line.premises} - {before.number}))
        return line._replace(
            number=before.number, statement=f"{before.statement}, then {line.statement}", premises=premises
        )
    if " ⊥ " in line.statement and " ⊥ " in before.statement and line.reason == before.statement:
        return both  # it says the same of other parts of the two lines
    is_restated = " ⊥ " in line.statement and before.statement.endswith("90°") and line.reason == before.reason
    if (note.follows or is_restated) and line.premises == (before.number,) and not last.uncited:
        if before.links:
            return both._replace(links=(*before.links, Link(line.statement, "")))
        return both._replace(statement=_continued(before.statement, line.statement, *note.label))
    if all(re.fullmatch("Let .* = [0-9]*[a-z]", each.statement) for each in (before, line)):
        return both._replace(statement=f"{before.statement.replace(' and ', ', ')} and {line.statement[4:]}")
    if last.uncited and note.uncited and all(re.match(r"Let \S+ be the", each.statement) for each in (before, line)):
        return both._replace(statement=f"{before.statement}, and {line.statement[4:].replace(' be ', ' ', 1)}")
    (names, value), (more, same) = _equals(before), _equals(line)
    if (
        names
        and (value, before.reason) == (same, line.reason)
        and {*line.premises} <= {*before.premises, before.number}
    ):
        return both._replace(statement=" = ".join((*(name for name in more if name not in names), *names, value)))
    return None


def _continued(said: str, then: str, label: str, labelled: str) -> str:
    if label and not said.endswith("°"):
        if f", so {labelled} " in said:
            return said.replace(f", so {labelled} ", f", so {label} = {labelled} ")
        if said.startswith(f"{labelled} = ") and ", " not in said:
            return f"{label} = {said}"
    return f"{said}, {'and' if ', so ' in said else 'so'} {then}"


def _equals(line: Line) -> tuple[list[str], str]:
    """The things that a line only gives one value, and that value with its working."""
    found = re.fullmatch(r"((?:∠?[^\W\d]+ = )+)([^,]+)", line.statement)
    return (found[1].split(" = ")[:-1], found[2]) if found and not line.links else ([], "")
