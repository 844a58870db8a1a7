"""The steps of a proof."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..language.parser import Dialect, parse_statement
from ..language.terms import Statement, Term
from ..language.writer import write

GIVEN, SKETCH, ALGEBRA, CASES, CASE, BY_CASES = "given", "sketch", "algebra", "cases", "case", "by_cases"
DRAWN = "by construction"  # no rule can have this name
# An olympiad proof adds up equations in directions, in logarithms of lengths, in lengths or in their squares.
ANGLE_CHASE, RATIO_CHASE, LENGTH_CHASE, SQUARE_CHASE = CHASES = (
    "angle chase",
    "ratio chase",
    "length chase",
    "square chase",
)

# One of these statements holds. Usually there is one; none at all is a contradiction.
Conclusion = tuple[Statement, ...]
_FALSE, _OR = "False", " or "


@dataclass(frozen=True)
class Step:
    """`premises` holds the ids of earlier steps, and `conclusion` is written in the problem language."""

    id: int
    rule: str
    points: str
    premises: tuple[int, ...]
    conclusion: str
    weights: tuple[str, ...] = ()  # in a chase: how many times each premise is added


class Wanted(NamedTuple):
    """A conclusion left for the checker to work out exactly: the value of a term, near one of `values` if any."""

    term: Term | None
    values: tuple[float, ...] = ()


class Draft(NamedTuple):
    """A step as the engine proposes it. Its premises are places in the list of drafts."""

    rule: str
    points: str
    premises: tuple[int, ...]
    conclusion: Wanted | Conclusion


def write_conclusion(conclusion: Conclusion) -> str:
    return _OR.join(map(write, conclusion)) or _FALSE


def parse_conclusion(text: str) -> Conclusion:
    return () if text == _FALSE else tuple(parse_statement(part, Dialect.PROOF) for part in text.split(_OR))


def assumed_in(steps: Iterable[Step]) -> list[Statement]:
    """What a proof reads from the sketch."""
    return [statement for step in steps if step.rule == SKETCH for statement in parse_conclusion(step.conclusion)]


def needed_for(drafts: list[Draft], last: int) -> list[Draft]:
    """The drafts that `last` rests on, givens first, with premises renumbered from 1."""
    needed = {last}
    for index in range(last, -1, -1):
        if index in needed:
            needed.update(drafts[index].premises)
    # Each piece of algebra follows at once on the last thing that it uses, as a person would write it.
    rank: dict[int, tuple[int, ...]] = {}
    for index in sorted(needed):
        rule, _, premises, _ = drafts[index]
        after = max([(-1,), *(rank[premise] for premise in premises)]) if rule == ALGEBRA else ()
        rank[index] = (-2, index) if rule == GIVEN else (*after, index)
    order = sorted(needed, key=rank.__getitem__)
    number = {index: place for place, index in enumerate(order, 1)}
    return [drafts[index]._replace(premises=tuple(number[p] for p in drafts[index].premises)) for index in order]
