"""What the grammar makes of words, before anything has a meaning."""

from __future__ import annotations

from typing import NamedTuple

from .chart import Word
from .things import Misfit, Thing

# Heads of phrases that have no noun.
NAMES, LIST, PRONOUN, ELIDED = "#names", "#list", "#pronoun", "#elided"
NUMERAL, LETTER, OPERATION, MEASURED = "#numeral", "#letter", "#operation", "#measured"
PROPORTION, PAIR, EQUATION = "#proportion", "#pair", "#equation"
KNOWN = "#known"  # a phrase that holds its thing
THAT = "#that"  # of "twice that of ABC"
FRONTED = "#fronted"  # the word of a link that holds the "through D" of "through D draw DE"

CURVES = ("ω", "Ω", "Γ", "ℓ")  # these letters name circles and lines

GAPPED = "gapped"  # the "CD at Q" of "meets AB at P and CD at Q"
SAYS, MENTIONS, CONTINUES, FINDS, PROVES = "says", "mentions", "continues", "finds", "proves"


class Label(NamedTuple):
    """`AB`, `AB = 5`, `A(1, 2)`, or the `l` of a line."""

    points: tuple[str, ...]
    value: Phrase | None = None


class Link(NamedTuple):
    """A preposition, verb or adjective, and its object: "on AB", "meets the circle", "5 cm from O"."""

    word: str
    object: Phrase | None = None
    amount: Phrase | None = None
    passive: bool = False
    relative: bool = False  # whether "that" or "which" comes before it


class Phrase(NamedTuple):
    head: str
    text: str = ""  # of a number, letter, operator or unit
    determiner: str = ""
    number: int = 0  # of "two sides"; for a pronoun, which of the things lately spoken of is tried
    plural: bool = False
    adjectives: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    value: Phrase | None = None  # the 5 of "radius 5"
    links: tuple[Link, ...] = ()
    items: tuple[Phrase, ...] = ()  # of a list, or the operands
    thing: Thing | None = None  # what it stands for, where that is already known

    def linked(self, *links: Link) -> Phrase:
        return self._replace(links=(*self.links, *links))


class Clause(NamedTuple):
    kind: str
    subject: Phrase | None = None
    links: tuple[Link, ...] = ()
    opens: bool = False  # whether the next clause may follow with no comma
    rank: int = 0  # for a clause with no subject: which of the things lately spoken of it goes on about
    asides: tuple[Clause, ...] = ()  # the "AB = 5" of "a square with AB = 5 is folded"


def operated(operator: str, *operands: Phrase) -> Phrase:
    return Phrase(OPERATION, operator, items=operands)


def numeral(value: object) -> Phrase:
    return Phrase(NUMERAL, str(value))


def listing(items: tuple[Phrase, ...]) -> Phrase:
    return items[0] if len(items) == 1 else Phrase(LIST, items=items)


Links = tuple[Link, ...]


def is_numeric(phrase: Phrase) -> bool:
    """Whether it is made of numbers and letters, and speaks of no figure."""
    return (
        phrase.head[0] == "#"
        and phrase.head in (NUMERAL, LETTER, OPERATION, MEASURED, PROPORTION)
        and not phrase.text.startswith(CURVES)
        and all(map(is_numeric, phrase.items))
    )


def is_a_point(name: str) -> bool:
    """Small and Greek letters name lines and circles."""
    return name[0].isupper() and name[0].isascii()


def named(word: Word) -> Phrase:
    return Phrase(NAMES, labels=(Label(word.points),))


def measure_of(noun: str, thing: Phrase) -> Phrase:
    return Phrase(noun, determiner="the", links=(Link("of", thing),))


def standing_for(thing: Thing) -> Phrase:
    return Phrase(KNOWN, thing=thing)


def object_of(link: Link) -> Phrase:
    if link.object is None:
        raise Misfit(f"something is missing after '{link.word}'")
    return link.object
