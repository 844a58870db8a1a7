"""A written proof, as every writer makes it and every document takes it. Formulas are in plain Unicode."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..proof.steps import Conclusion


class Link(NamedTuple):
    """A row under a line, such as one equality of a chain."""

    statement: str
    reason: str
    premises: tuple[int, ...] = ()

    @property
    def why(self) -> str:
        return (self.reason + _cited(self.premises)).strip()


class Line(NamedTuple):
    number: int
    statement: str
    reason: str
    premises: tuple[int, ...]
    conclusion: Conclusion  # the statements that it speaks of, for the figure to light
    points: str  # those that the rule was applied to
    links: tuple[Link, ...] = ()  # their premises are among the line's own
    givens: tuple[str, ...] = ()  # those that it uses and that have no line of their own
    tacit: tuple[int, ...] = ()  # the premises that it need not cite, as its working shows their values
    heading: str = ""  # stands above it, as "Claim 1. …" does

    @property
    def cited(self) -> tuple[int, ...]:
        """The premises that its own reason cites."""
        elsewhere = {*self.tacit, *(n for link in self.links for n in link.premises)}
        return tuple(n for n in self.premises if n not in elsewhere)

    @property
    def cites(self) -> str:
        return _cited(self.cited)

    def renumbered(self, moved: Mapping[int, int]) -> "Line":
        def new(numbers: Sequence[int]) -> tuple[int, ...]:
            return tuple(moved[number] for number in numbers)

        links = tuple(link._replace(premises=new(link.premises)) for link in self.links)
        return self._replace(number=moved[self.number], premises=new(self.premises), links=links, tacit=new(self.tacit))


def _cited(numbers: Sequence[int]) -> str:
    return f" ({', '.join(map(str, numbers))})" if numbers else ""


class Prose(NamedTuple):
    question: str  # the whole statement, with every given
    lines: list[Line]
    verdict: str
    # For a problem in words alone:
    reading: tuple[str, ...] = ()
    title: str = ""
    sections: tuple["Prose", ...] = ()  # its parts, or its configurations
    alike: bool = False  # whether the sections prove one claim, each for another arrangement of the points
    notes: tuple[str, ...] = ()  # said after the verdict


def in_turn(whole: Prose) -> list[Line]:
    """The lines of every section and of the whole, numbered as one proof."""
    lines: list[Line] = []
    for own in (*map(in_turn, whole.sections), whole.lines):
        shift = len(lines)
        moved = {line.number: line.number + shift for line in own}
        lines += [line.renumbered(moved) for line in own]
    return lines
