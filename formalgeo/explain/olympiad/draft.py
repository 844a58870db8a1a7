"""The lines of a proof while it is being written."""

from typing import NamedTuple

from ...language.olympiad.relations import Relation
from ..prose import Line, Link


class Entry(NamedTuple):
    statement: str
    reason: str
    links: list[Link]
    cites: tuple[int, ...]
    about: list[Relation]  # what it lights in the figure, its own claim first

    @property
    def premises(self) -> set[int]:
        return {*self.cites, *(number for link in self.links for number in link.premises)}


class Draft:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.needed: set[int] = set()

    def add(self, entry: Entry, is_needed: bool = False) -> int:
        self.entries.append(entry)
        if is_needed:
            self.needed.add(len(self.entries))
        return len(self.entries)

    def finished(self) -> tuple[list[Line], dict[int, list[Relation]]]:
        """The lines that the needed ones rest on, numbered afresh, and what each is about."""
        kept = set(self.needed)
        for number in range(len(self.entries), 0, -1):
            if number in kept:
                kept |= self.entries[number - 1].premises
        numbers = {old: new for new, old in enumerate(sorted(kept), 1)}
        lines, about = [], {}
        for old, new in numbers.items():
            entry = self.entries[old - 1]
            links = tuple(link._replace(premises=tuple(numbers[n] for n in link.premises)) for link in entry.links)
            premises = tuple(sorted(numbers[number] for number in entry.premises))
            lines.append(Line(new, entry.statement, entry.reason, premises, (), "", links))
            about[new] = entry.about
        return lines, about
