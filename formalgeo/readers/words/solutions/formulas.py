"""The arithmetic of a solution. Where people write one thing for several, such as 1/2x or √9 + 16, all are kept."""

from collections.abc import Sequence

from ...notation import NUMBER, POINTS, UNIT, VARIABLE
from . import syntax
from .cursor import FUNCTIONS, IN_TURN, MINUS, ONE, RECIPROCALS, REMARK, TIGHT, Stuck
from .factors import Factors
from .labels import NOUNS
from .syntax import RATIO, Call, Expression, Member, Name, is_call, lone_numeral
from .tokens import WORD, Word

_ANYWHERE = ("pi", "root", "frac", "¡", *FUNCTIONS)  # these multiply what is before them, even after a space
_NOT_BEFORE_A_RATIO = frozenset("step case line side find for part equation eq".split())


def member_at(words: Sequence[Word], start: int, hints: dict[Name, Name]) -> tuple[int, Member] | None:
    """The longest expression from there, and where it ends. `hints` gains the label of each letter that has one."""
    parser = _Parser(words, start, hints)
    if (first := parser.read()) is None:
        return None
    others = (_Parser(words, start, {}, way).read() for way in sorted(parser.doubts))
    readings = tuple(dict.fromkeys((first, *(other for other in others if other is not None))))
    offered = 2 if parser.doubts == {MINUS} else 1
    return parser.at, Member(readings, words[start].start, words[parser.at - 1].end, offered=offered)


class _Parser(Factors):
    def read(self) -> Expression | None:
        try:
            return self._ratio()
        except Stuck:
            return None

    def _ratio(self) -> Expression:
        terms = [self._sum()]
        while self._is_ratio_sign() and (term := self._after(1, "_sum")) is not None:
            terms.append(term)
        return Call(RATIO, tuple(terms)) if terms[1:] else terms[0]

    def _is_ratio_sign(self) -> bool:
        before, colon, after = self.words[self.at - 1], self.word, self._ahead(1)
        if colon.kind != ":" or before.kind == WORD:
            return False
        if colon.spaced == after.spaced and before.zone == after.zone:
            return True
        alike = before.kind == after.kind and len(before.points) == len(after.points) and before.zone == after.zone
        opening = self.words[self.start - 1].text if self.start else ""
        is_other = before.kind == NUMBER or (before.text != after.text and opening not in _NOT_BEFORE_A_RATIO)
        return alike and is_other and sum(word.kind == ":" for word in self.words[self.start : self.at + 12]) > 1

    def _sum(self) -> Expression:
        total = self._product()
        while self.word.kind in ("+", "-", "±"):
            minus = self.word.kind == "-" or (self.word.kind == "±" and self._doubt(MINUS))
            if (term := self._after(1, "_product")) is None:
                break
            operator = "Sub" if minus else "Add"
            # A pupil's 180 − 46 ÷ 2 may be worked from left to right.
            if isinstance(term, Call) and self._is_late_division(term) and self._doubt(IN_TURN):
                total = Call("Div", (Call(operator, (total, term.operands[0])), term.operands[1]))
            else:
                total = Call(operator, (total, term))
        return total

    def _is_late_division(self, term: Call) -> bool:
        last = self.words[self.at - 1]
        return term.operator == "Div" and last.kind == NUMBER and not (last.zone or self.depth)

    def _product(self) -> Expression:
        if self.word.kind in ("-", "+", "±"):
            minus = self.word.kind == "-" or (self.word.kind == "±" and self._doubt(MINUS))
            self.at += 1
            operand = self._nested("_product")
            return Call("Neg", (operand,)) if minus else operand
        total = self._power()
        while True:
            kind = self.word.kind
            if kind == "/" or (self.word.text == "over" and lone_numeral(total)):
                if (under := self._after(1, "_signed")) is None:
                    return total
                while self._is_juxtaposed() and self._doubt(TIGHT) and (more := self._after(0, "_power")) is not None:
                    under = Call("Mul", (under, more), tight=True)
                total = Call("Div", (total, under))
            elif kind == "*" or (self.word.text == "of" and is_call(total, "Div") and not syntax.names_in(total)):
                if (factor := self._after(1, "_signed")) is None:
                    return total
                total = Call("Mul", (total, factor))
            elif self._is_juxtaposed() and (factor := self._juxtaposed(total)) is not None:
                total = Call("Mul", (total, factor), tight=True) if factor is not ONE else total
            else:
                return total

    def _signed(self) -> Expression:
        return Call("Neg", (self._power(),)) if self._take("-") else self._power()

    def _juxtaposed(self, total: Expression) -> Expression | None:
        """In "x = 5 (25 ÷ 5)" the bracket is a remark."""
        is_remark = self.word.kind == "(" and self.word.spaced and not self.word.zone
        factor = self._after(0, "_power")
        return ONE if factor is not None and is_remark and self._doubt(REMARK) else factor

    def _is_juxtaposed(self) -> bool:
        before, word, after = self.words[self.at - 1], self.word, self._ahead(1)
        if before.kind == WORD or (word.zone != before.zone and (word.spaced or word.kind != "pi")):
            return False
        if word.kind in _ANYWHERE or word.text in RECIPROCALS:
            return True
        if word.kind == "(":
            is_tag = word.spaced and after.kind == NUMBER and self._ahead(2).kind == ")" and not self._ahead(3).kind
            return not is_tag and before.kind != UNIT
        if word.kind == NUMBER:
            return before.kind in (")", "pi") and not word.spaced
        kinds = [other.kind for other in self.words[max(self.start, self.at - 7) : self.at]]
        is_a_fraction = (before.kind == ")" and ("frac" in kinds or "/" in kinds)) or kinds[-2:-1] == ["/"]
        if is_a_fraction and (word.text in NOUNS or (word.text == "the" and after.text in NOUNS)):
            return True
        if word.kind not in (POINTS, VARIABLE) and word.text not in ("angle", "arc"):
            return word.kind == "|" and not self.bars and (not word.spaced or bool(word.zone))
        if not word.spaced or word.zone:
            return before.kind != UNIT
        begins_anew = not is_a_fraction and self.start and self.words[self.start - 1].kind == "=" and after.kind == "="
        return before.kind in (NUMBER, ")", "pi") and not begins_anew and word.text not in ("A", "I", "a")
