"""A place in a sentence's tokens, from which a formula is read in one of several ways."""

from collections.abc import Sequence
from fractions import Fraction

from ....language import limits
from .syntax import Expression, Name, Numeral
from .tokens import Word

FUNCTIONS = {"sin": "Sin", "cos": "Cos", "tan": "Tan"}

RECIPROCALS = {"cot": "Tan", "\\cot": "Tan", "sec": "Cos", "\\sec": "Cos", "csc": "Sin", "\\csc": "Sin"}

MOST_TOKENS = 300

ONE = Numeral(Fraction(1))

# The ways to read that are tried beside the usual one, each where it makes a difference.
MINUS, PRODUCT, TIGHT, WIDE_ROOT, IN_TURN, REMARK = "minus", "product", "tight", "wide root", "in turn", "remark"


class Stuck(Exception):
    pass


class Cursor:
    """`words` ends with one of no kind. A rule is the name of a method that reads something."""

    def __init__(self, words: Sequence[Word], start: int, hints: dict[Name, Name], way: str = "") -> None:
        self.words, self.start, self.at, self.hints, self.way = words, start, start, hints, way
        self.doubts: set[str] = set()
        self.depth = self.spent = self.bars = 0

    @property
    def word(self) -> Word:
        return self.words[self.at]

    def _ahead(self, count: int) -> Word:
        return self.words[min(self.at + count, len(self.words) - 1)]

    def _take(self, *kinds: str) -> bool:
        found = self.word.kind in kinds
        self.at += found
        return found

    def _need(self, kind: str) -> None:
        if not self._take(kind):
            raise Stuck

    def _doubt(self, way: str) -> bool:
        self.doubts.add(way)
        return self.way == way

    def _after(self, skipped: int, rule: str) -> Expression | None:
        """What follows a sign. If nothing does, the sign is not taken."""
        at, depth, bars = self.at, self.depth, self.bars
        self.at += skipped
        try:
            found: Expression = getattr(self, rule)()
        except Stuck:
            self.at, self.depth, self.bars = at, depth, bars
            return None
        return found

    def _nested(self, rule: str) -> Expression:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Stuck
        inner: Expression = getattr(self, rule)()
        self.depth -= 1
        return inner
