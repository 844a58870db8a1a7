"""The lines of a proof while it is being written."""

import re
from typing import NamedTuple

from ...language.olympiad.relations import Relation
from ...language.phrases import series
from ..prose import Line, Link

_POINT = re.compile(r"[A-Z](?:_[a-z]+)?[₀-₉]*['′]*(?![a-z])")
_CRITERIA = re.compile(r"\b(SAS|ASA|AAS|SSS)\b")


class Entry(NamedTuple):
    statement: str
    reason: str
    links: list[Link]
    cites: tuple[int, ...]
    about: list[Relation]  # what it lights in the figure, its own claim first
    introduces: str = ""  # a point that the text leaves unnamed. The line is kept only if another names that

    @property
    def premises(self) -> set[int]:
        return {*self.cites, *(number for link in self.links for number in link.premises)}

    @property
    def points(self) -> set[str]:
        """As they are written."""
        words = " ".join(f"{row.statement} {row.reason}" for row in (Link(self.statement, self.reason), *self.links))
        return set(_POINT.findall(_CRITERIA.sub("", words)))


class Draft:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.needed: set[int] = set()

    def add(self, entry: Entry, is_needed: bool = False) -> int:
        self.entries.append(entry)
        if is_needed:
            self.needed.add(len(self.entries))
        return len(self.entries)

    def count(self, sign: str) -> int:
        """Of the rows that have it."""
        return sum(
            sign in row.statement for entry in self.entries for row in entry.links or [Link(entry.statement, "")]
        )

    def finished(self) -> tuple[list[Line], dict[int, list[Relation]]]:
        """The lines that the needed ones rest on, numbered afresh, and what each is about."""
        kept, named = set(self.needed), set[str]()
        for number in range(len(self.entries), 0, -1):
            entry = self.entries[number - 1]
            if number in kept or entry.introduces in named:
                kept |= {number, *entry.premises}
                named |= entry.points
        opening = [number for number in sorted(kept) if self.entries[number - 1].introduces]
        numbers = {old: new for new, old in enumerate(sorted(kept - set(opening[1:])), 1)}
        lines, about = [], {}
        for old, new in numbers.items():
            entry = _as_one([self.entries[n - 1] for n in opening]) if old in opening else self.entries[old - 1]
            links = tuple(link._replace(premises=tuple(numbers[n] for n in link.premises)) for link in entry.links)
            premises = tuple(sorted(numbers[number] for number in entry.premises))
            lines.append(Line(new, entry.statement, entry.reason, premises, (), "", links))
            about[new] = entry.about
        return lines, about


def _as_one(namings: list[Entry]) -> Entry:
    """Points of contact of one circle are named in one breath."""
    sentences: dict[str, list[str]] = {}
    for entry in namings:
        subject, touch, rest = entry.statement.partition(" touch ")
        sentences.setdefault(subject + touch, []).append(rest)
    words = ". ".join(start + (series(ends) if ends[0] else "") for start, ends in sentences.items())
    return Entry(words, "", [], (), [Relation("points", tuple(entry.about[0].points[0] for entry in namings))])
