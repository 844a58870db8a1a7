"""Tokens, and sentences made of them. Points become P0, P1, ... and most numbers one token, so letters mean nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from formalgeo.checker.olympiad.theorems import THEOREMS
from formalgeo.language.olympiad import relations
from formalgeo.language.terms import VARIABLE, Comparison, Fact, Operation, Quantity, Statement, Term, is_constant
from formalgeo.proof.steps import CHASES, DRAWN
from formalgeo.theory.library import Theory

Sentence = tuple[str, ...]
PAD, UNKNOWN, END = "<pad>", "<unknown>", "<end>"
POINTS = tuple(f"P{index}" for index in range(26))
SENTENCE_LENGTH = 24  # with its end mark; the rest of a longer sentence is dropped

_NUMBERS = ("1", "2", "3", "4", "30", "45", "60", "90", "120", "180", "360")
_VARIABLES = ("v0", "v1", "v2")
_WORDS = (
    *("Equal", "Value", "Relation", "Add", "Sub", "Mul", "Div", "Pow", "Neg", "Sqrt", "Sin", "Cos", "Tan", ")", ","),
    *("number", "constant", "pi", "given", "figure", "definition", "Collinear", "Cocircular", "Polygon", "Between"),
    *("Adjacent", "LinearPair", "Vertical", "Inscribed", "Central", "AreaOfShape"),
    *("Alternate", "Corresponding", "Cointerior", "Secants"),
)
_OLYMPIAD = (*relations.POINTS, *relations.SUMS, DRAWN, *CHASES, *sorted(THEOREMS))


class Vocabulary:
    def __init__(self, tokens: Sequence[str], theorems: Sequence[str]) -> None:
        self.tokens, self.theorems = list(tokens), list(theorems)
        self.token_ids = {token: index for index, token in enumerate(self.tokens)}
        self.theorem_ids = {theorem: index for index, theorem in enumerate(self.theorems)}

    @classmethod
    def of(cls, theory: Theory) -> "Vocabulary":
        theorems = sorted({*theory.theorems, *theory.omitted})
        words = (*_WORDS, *_NUMBERS, *_VARIABLES, *sorted(theory.predicates), *sorted(theory.quantities), *theorems)
        return cls([PAD, UNKNOWN, END, *POINTS, *dict.fromkeys((*words, *_OLYMPIAD))], theorems)

    def encode(self, sentence: Iterable[str], length: int) -> list[int]:
        ids = [self.token_ids.get(token, 1) for token in sentence][: length - 1]
        return [*ids, 2] + [0] * (length - 1 - len(ids))

    def decode(self, ids: Iterable[int]) -> Sentence:
        tokens = [self.tokens[index] for index in ids]
        return tuple(tokens[: tokens.index(END)] if END in tokens else tokens)


class Speller:
    """Writes the statements of one problem. `points` gives each letter its number."""

    def __init__(self, points: Mapping[str, int]) -> None:
        self.points = {letter: POINTS[min(index, len(POINTS) - 1)] for letter, index in points.items()} | {",": ","}
        self._variables: dict[str, str] = {}

    def statement(self, statement: Statement) -> Sentence:
        if isinstance(statement, Fact):
            return (statement.predicate, *(self.points[letter] for letter in statement.points))
        return ("Equal", *self._term(statement.left), *self._term(statement.right))

    def goal(self, goal: Term | Statement) -> Sentence:
        if isinstance(goal, Fact | Comparison):
            return ("Relation", *self.statement(goal))
        return ("Value", *self._term(goal))

    def _term(self, term: Term) -> Iterator[str]:
        if isinstance(term, Fraction):
            yield str(term) if str(term) in _NUMBERS else "number"
        elif isinstance(term, Quantity) and term.attribute == VARIABLE:
            yield self._variables.setdefault(term.points, _VARIABLES[min(len(self._variables), len(_VARIABLES) - 1)])
        elif isinstance(term, Quantity):
            yield term.attribute
            yield from (self.points[letter] for letter in term.points if letter != ",")
        elif is_constant(term):
            yield "pi" if Operation("pi", ()) in (term, *term.operands) else "constant"
        else:
            yield term.operator
            for operand in term.operands:
                yield from self._term(operand)
            if term.operator in ("Add", "Mul"):
                yield ")"
