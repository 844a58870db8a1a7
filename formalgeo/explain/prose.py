"""A written proof, as every writer makes it and every document takes it. Formulas are in plain Unicode."""

from collections.abc import Sequence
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

    @property
    def cites(self) -> str:
        elsewhere = {*self.tacit, *(n for link in self.links for n in link.premises)}
        return _cited([n for n in self.premises if n not in elsewhere])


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


def in_turn(whole: Prose, cases: Sequence[Prose]) -> Prose:
    """The proofs for several configurations as one list of lines."""
    lines = list(whole.lines)
    for number, case in enumerate(cases, 1):
        reason = "" if case.title else "one of those that the givens allow"
        lines.append(Line(len(lines) + 1, case.title or f"Figure {number}", reason, (), (), ""))
        shift = len(lines)
        for line in case.lines:
            links = tuple(link._replace(premises=tuple(n + shift for n in link.premises)) for link in line.links)
            premises = tuple(premise + shift for premise in line.premises)
            tacit = tuple(premise + shift for premise in line.tacit)
            lines.append(line._replace(number=line.number + shift, premises=premises, links=links, tacit=tacit))
    return whole._replace(lines=lines)
