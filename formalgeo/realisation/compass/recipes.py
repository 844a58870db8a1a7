"""The table's drawing steps, made ready to run: each argument is a slot in a short list."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from ...language.olympiad.table import CONSTRUCTIONS, Term
from .primitives import CONDITIONS, SHAPES

Slots = list[Any]  # the construction's points, its number, and then scaffolding and constants
Call = tuple[Callable[..., Any], Callable[[Slots], Any]]  # a function, and what takes its arguments from the slots


class Move(NamedTuple):
    slot: int
    how: str
    calls: tuple[Call, ...]
    bearing: int


class Check(NamedTuple):
    margin: Callable[..., float]
    arguments: Callable[[Slots], Any]
    otherwise: str


class Recipe(NamedTuple):
    rest: Slots  # what follows the points and the number
    needs: tuple[Check, ...]
    moves: tuple[Move, ...]
    keeps: tuple[Check, ...]
    prefers: tuple[Check, ...]


@cache
def recipe(name: str) -> Recipe:
    entry = CONSTRUCTIONS[name]
    words = [*entry.points, entry.number] if entry.number else list(entry.points)
    given = len(words)

    def slot(word: str) -> int:
        if word not in words:
            words.append(word)
        return words.index(word)

    def arguments(term: Term) -> Callable[[Slots], Any]:
        return itemgetter(*map(slot, term[1:]))

    def checks(terms: tuple[Term, ...]) -> tuple[Check, ...]:
        return tuple(Check(CONDITIONS[t[0]].margin, arguments(t), CONDITIONS[t[0]].otherwise) for t in terms)

    moves = tuple(
        Move(slot(point), how, tuple((SHAPES[term[0]], arguments(term)) for term in terms), bearing)
        for point, how, terms, bearing in entry.steps
    )
    rest = [None if word.isalpha() else float(Fraction(word)) for word in words[given:]]
    return Recipe(rest, checks(entry.needs), moves, checks(entry.keeps), checks(entry.prefers))
