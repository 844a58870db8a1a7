"""What a rule file declares."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from ..language.terms import Comparison, Fact, Quantity, Statement, Term, substitute

Binding = Mapping[int, int] | Mapping[int, str]  # a table for str.translate, from a pattern's letters to points
_COMMA = ord(",")
PLAIN_COST, MOST_COST = 4, 99


class Stage(IntEnum):
    """When saturation reaches for a rule. Cheap rules come first, which also gives the plainest proofs."""

    DEFINITION = 0  # applied at once, by every search
    BASIC = 1
    LENGTHS = 2
    AREAS = 3
    SINES = 4
    COSINES = 5
    BOUNDS = 6  # inequalities, which only rule things out, so no search that chooses theorems is offered them
    RARE = 7
    GOAL = 8  # names a fact that no other rule needs, so only a goal can want it
    ON_REQUEST = 9
    TEXTBOOK = 10  # short cuts, which only the search for a better proof uses


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    parameters: str
    stage: Stage
    covers: tuple[str, ...]
    figure: tuple[Fact, ...]
    given: tuple[Statement, ...]
    known: tuple[Quantity, ...]  # a hint to the search: wait until these have values
    then: tuple[Statement, ...]
    says: str
    user: bool = False
    quiet: bool = False  # bookkeeping, which a written proof folds into the step that uses it
    unless: tuple[Statement, ...] = ()  # JSON's `~`: the rule is not applied where one of these is known
    large: tuple[Fact, ...] = ()  # a hint to the search: in a large figure, these are joined first, and are enough
    cost: int = PLAIN_COST  # what one use of it asks of a reader


@dataclass(frozen=True, eq=False)
class Notion:
    """A predicate or a quantity, for one shape of arguments."""

    name: str
    parameters: str
    figure: tuple[Fact, ...]
    same: tuple[str, ...]  # other spellings with the same meaning
    converse: str  # a spelling that says the same of the parts exchanged
    turns: tuple[str, ...]  # triples that stating it declares counter-clockwise
    means: tuple[Statement, ...]
    says: str
    forms: tuple[tuple[int, ...], ...] = ()  # JSON's `fv_check`: if any, the only ways that its points may coincide

    @cached_property
    def repeats(self) -> bool:
        """Whether its heading has a letter twice."""
        letters = self.parameters.replace(",", "")
        return len(set(letters)) < len(letters)

    def spellings(self, points: str) -> list[str]:
        table = str.maketrans(self.parameters, points)
        return [points] + [spelling.translate(table) for spelling in self.same]


@lru_cache(maxsize=4096)
def shape_of(points: str) -> tuple[int, ...]:
    return tuple(map(len, points.split(",")))


def coincidences(points: str) -> tuple[int, ...]:
    return tuple(map(points.index, points))


def bind(pattern: str, points: str) -> Binding | None:
    """Each letter's point, or None if the points do not fit the pattern."""
    if len(pattern) != len(points) or pattern.count(",") != points.count(","):
        return None
    binding = str.maketrans(pattern, points)
    return binding if pattern.translate(binding) == points and binding.get(_COMMA, _COMMA) == _COMMA else None


def place_term(term: Term, binding: Binding) -> Term:
    return substitute(term, lambda quantity: Quantity(quantity.attribute, quantity.points.translate(binding)))


def place_fact(fact: Fact, binding: Binding) -> Fact:
    return Fact(fact.predicate, fact.points.translate(binding))


def place(statement: Statement, binding: Binding) -> Statement:
    if isinstance(statement, Fact):
        return place_fact(statement, binding)
    return Comparison(statement.sign, place_term(statement.left, binding), place_term(statement.right, binding))
