"""The arithmetic of a solution. Where people write one thing for several, such as 1/2x or √9 + 16, all are kept."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ....language import limits
from ...notation import NUMBER, POINTS, TIGHT_COMMA, UNIT, VARIABLE
from . import syntax
from .labels import NOUNS, label_at, noun_of
from .syntax import LABEL, LETTER, PAIR, RATIO, Call, Expression, Member, Name, Numeral, is_call, lone_numeral
from .tokens import WORD, Word

_FUNCTIONS = {"sin": "Sin", "cos": "Cos", "tan": "Tan"}
_RECIPROCALS = {"cot": "Tan", "\\cot": "Tan", "sec": "Cos", "\\sec": "Cos", "csc": "Sin", "\\csc": "Sin"}
_SHARES = {"half": Fraction(1, 2), "twice": Fraction(2), "double": Fraction(2)}
_POWERS = {"squared": 2, "cubed": 3, "⁴": 4}
_ANYWHERE = ("pi", "root", "frac", "¡", *_FUNCTIONS)  # these multiply what is before them, even after a space
_NOT_BEFORE_A_RATIO = frozenset("step case line side find for part equation eq".split())
_MOST_TOKENS = 300
_ONE = Numeral(Fraction(1))
# The ways to read that are tried beside the usual one, each where it makes a difference.
_MINUS, _PRODUCT, _TIGHT, _WIDE_ROOT, _IN_TURN, _REMARK = "minus", "product", "tight", "wide root", "in turn", "remark"


class _Stuck(Exception):
    pass


def member_at(words: Sequence[Word], start: int, hints: dict[Name, Name]) -> tuple[int, Member] | None:
    """The longest expression from there, and where it ends. `hints` gains the label of each letter that has one."""
    parser = _Parser(words, start, hints)
    if (first := parser.read()) is None:
        return None
    others = (_Parser(words, start, {}, way).read() for way in sorted(parser.doubts))
    readings = tuple(dict.fromkeys((first, *(other for other in others if other is not None))))
    offered = 2 if parser.doubts == {_MINUS} else 1
    return parser.at, Member(readings, words[start].start, words[parser.at - 1].end, offered=offered)


class _Parser:
    """`words` ends with one of no kind."""

    def __init__(self, words: Sequence[Word], start: int, hints: dict[Name, Name], way: str = "") -> None:
        self.words, self.start, self.at, self.hints, self.way = words, start, start, hints, way
        self.doubts: set[str] = set()
        self.depth = self.spent = self.bars = 0

    def read(self) -> Expression | None:
        try:
            return self._ratio()
        except _Stuck:
            return None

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
            raise _Stuck

    def _doubt(self, way: str) -> bool:
        self.doubts.add(way)
        return self.way == way

    def _after(self, skipped: int, rule: str) -> Expression | None:
        """What follows a sign. If nothing does, the sign is not taken."""
        at, depth, bars = self.at, self.depth, self.bars
        self.at += skipped
        try:
            found: Expression = getattr(self, rule)()
        except _Stuck:
            self.at, self.depth, self.bars = at, depth, bars
            return None
        return found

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
            minus = self.word.kind == "-" or (self.word.kind == "±" and self._doubt(_MINUS))
            if (term := self._after(1, "_product")) is None:
                break
            operator = "Sub" if minus else "Add"
            # A pupil's 180 − 46 ÷ 2 may be worked from left to right.
            if isinstance(term, Call) and self._is_late_division(term) and self._doubt(_IN_TURN):
                total = Call("Div", (Call(operator, (total, term.operands[0])), term.operands[1]))
            else:
                total = Call(operator, (total, term))
        return total

    def _is_late_division(self, term: Call) -> bool:
        last = self.words[self.at - 1]
        return term.operator == "Div" and last.kind == NUMBER and not (last.zone or self.depth)

    def _product(self) -> Expression:
        if self.word.kind in ("-", "+", "±"):
            minus = self.word.kind == "-" or (self.word.kind == "±" and self._doubt(_MINUS))
            self.at += 1
            operand = self._nested("_product")
            return Call("Neg", (operand,)) if minus else operand
        total = self._power()
        while True:
            kind = self.word.kind
            if kind == "/" or (self.word.text == "over" and lone_numeral(total)):
                if (under := self._after(1, "_signed")) is None:
                    return total
                while self._is_juxtaposed() and self._doubt(_TIGHT) and (more := self._after(0, "_power")) is not None:
                    under = Call("Mul", (under, more), tight=True)
                total = Call("Div", (total, under))
            elif kind == "*" or (self.word.text == "of" and is_call(total, "Div") and not syntax.names_in(total)):
                if (factor := self._after(1, "_signed")) is None:
                    return total
                total = Call("Mul", (total, factor))
            elif self._is_juxtaposed() and (factor := self._juxtaposed(total)) is not None:
                total = Call("Mul", (total, factor), tight=True) if factor is not _ONE else total
            else:
                return total

    def _signed(self) -> Expression:
        return Call("Neg", (self._power(),)) if self._take("-") else self._power()

    def _juxtaposed(self, total: Expression) -> Expression | None:
        """In "x = 5 (25 ÷ 5)" the bracket is a remark."""
        is_remark = self.word.kind == "(" and self.word.spaced and not self.word.zone
        factor = self._after(0, "_power")
        return _ONE if factor is not None and is_remark and self._doubt(_REMARK) else factor

    def _is_juxtaposed(self) -> bool:
        before, word, after = self.words[self.at - 1], self.word, self._ahead(1)
        if before.kind == WORD or (word.zone != before.zone and (word.spaced or word.kind != "pi")):
            return False
        if word.kind in _ANYWHERE or word.text in _RECIPROCALS:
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
            return word.kind == "|" and not self.bars and before.kind == NUMBER
        if not word.spaced or word.zone:
            return before.kind != UNIT
        begins_anew = not is_a_fraction and self.start and self.words[self.start - 1].kind == "=" and after.kind == "="
        return before.kind in (NUMBER, ")", "pi") and not begins_anew and word.text not in ("A", "I", "a")

    def _power(self) -> Expression:
        base = self._atom()
        while True:
            if self.word.kind == "^" and (exponent := self._after(1, "_exponent")) is not None:
                base = Call("Pow", (base, exponent))
            elif self.word.text in _POWERS:
                base = Call("Pow", (base, Numeral(Fraction(_POWERS[self.word.text]))))
                self.at += 1
            elif unit := self._unit():
                base = self._with_minutes(Call(syntax.UNIT, (base,), unit))
            else:
                return base

    def _exponent(self) -> Expression:
        return Call("Neg", (self._atom(),)) if self._take("-") else self._atom(mixed=False)

    def _unit(self) -> str:
        if self.word.kind in ("°", "rad", "%"):
            self.at += 1
            return self.words[self.at - 1].kind
        squared = self.word.text in ("square", "sq") and self._ahead(1).kind == UNIT
        if not (squared or self.word.kind == UNIT):
            return ""
        self.at += 1 + squared
        unit = self.words[self.at - 1].text
        for spelling in (("^", "2"), ("^", "(", "2", ")"), ("squared",), ("sq",), ("2",)):
            if tuple(word.text for word in self.words[self.at : self.at + len(spelling)]) == spelling:
                if spelling != ("2",) or not self.word.spaced:
                    self.at += len(spelling)
                    return unit + "2"
        if self.word.kind == "/" and self._ahead(1).text in ("h", "s", "hr", "min"):
            self.at += 2
            return "speed"
        return unit + "2" * squared

    def _with_minutes(self, amount: Call) -> Expression:
        if amount.unit != "°" or self.word.kind != NUMBER or self._ahead(1).kind != "'":
            return amount
        minutes = Call("Div", (Numeral(Fraction(self.word.text), 1), Numeral(Fraction(60))))
        self.at += 2
        whole = lone_numeral(amount)
        value = whole.value + Fraction(self.words[self.at - 2].text) / 60 if whole else None
        return amount._replace(operands=(Numeral(value, 2) if value else Call("Add", (amount.operands[0], minutes)),))

    def _nested(self, rule: str) -> Expression:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise _Stuck
        inner: Expression = getattr(self, rule)()
        self.depth -= 1
        return inner

    def _atom(self, mixed: bool = True) -> Expression:
        word = self.word
        self.spent += 1
        if self.spent > _MOST_TOKENS:
            raise _Stuck
        if word.kind == NUMBER:
            return self._number(mixed)
        if word.kind in (POINTS, VARIABLE):
            return self._name()
        if word.kind == "(":
            return self._bracket()
        if word.kind in _FUNCTIONS or word.kind == "¡" or word.text in _RECIPROCALS:
            return self._nested("_function")
        if word.kind == WORD:
            return self._nested("_worded")
        self._need(word.kind if word.kind in ("pi", "frac", "root", "|") else "pi")
        if word.kind == "frac":
            return Call("Div", (self._nested("_argument"), self._nested("_argument")))
        if word.kind == "root":
            is_open = self.word.kind != "(" and self._ahead(1).kind in ("+", "-", "^", "*", "/") and not word.zone
            return Call("Sqrt", (self._nested("_sum" if is_open and self._doubt(_WIDE_ROOT) else "_argument"),))
        if word.kind == "|":
            self.bars += 1
            inner = self._nested("_sum")
            self._need("|")
            self.bars -= 1
            return inner if isinstance(inner, Name) and inner.points else Call("Abs", (inner,))
        return Call("pi")

    def _argument(self) -> Expression:
        return self._atom(mixed=False)

    def _number(self, mixed: bool) -> Expression:
        text = self.word.text
        whole = Numeral(Fraction(text), len(text.partition(".")[2]))
        self.at += 1
        kinds = [word.kind for word in self.words[self.at : self.at + 7]]
        typeset, typed = kinds == ["frac", "(", NUMBER, ")", "(", NUMBER, ")"], kinds[:3] == [NUMBER, "/", NUMBER]
        if mixed and not whole.places and (typed or (typeset and not self._doubt(_PRODUCT))):
            top, bottom = (Numeral(Fraction(self._ahead(i).text)) for i in ((0, 2) if typed else (2, 5)))
            self.at += 3 if typed else 7
            return Call("Add", (whole, Call("Div", (top, bottom))))
        return whole

    def _name(self) -> Expression:
        word = self.word
        self.at += 1
        if len(word.points) > 1:
            return Name(syntax.SEGMENT if len(word.points) == 2 else syntax.SHAPE, points=word.points)
        if area := re.fullmatch(r"(?:[ASK]|area)_([A-Z]{3,8})", word.text):
            return Name(syntax.AREA, points=tuple(area[1]))
        if word.text == "S" and self.word.text == "triangle" and len(self._ahead(1).points) == 3:
            self.at += 2
            return Name(syntax.AREA, points=self.words[self.at - 1].points)
        inner = self._ahead(1)
        if self.word.kind == "(" and self._ahead(2).kind == ")" and not self.word.spaced:
            if word.text in "AS" and len(inner.points) > 2:
                self.at += 3
                return Name(syntax.AREA, points=inner.points)
            if inner.kind != NUMBER or word.text in "fgAPSV":  # a function
                self.at += 3
                return Name(LABEL, f"{word.text}({inner.text})")
        return Name(LETTER, word.text)

    def _bracket(self) -> Expression:
        opening = self.word
        self.at += 1
        skipped = self.word.text == "triangle"
        if opening.text == "[" and len(self._ahead(skipped).points) > 2 and self._ahead(skipped + 1).kind == ")":
            self.at += 2 + skipped
            return Name(syntax.AREA, points=self.words[self.at - 2].points)
        items = [self._nested("_ratio")]
        while self._take(",", TIGHT_COMMA):
            items.append(self._nested("_sum"))
        self._need(")")
        if opening.spaced and isinstance(items[0], Name) and items[0].kind in (LABEL, syntax.SHAPE):
            raise _Stuck  # a reason, such as (radius) or (SAS)
        return Call(PAIR, tuple(items)) if items[1:] else items[0]

    def _function(self) -> Expression:
        inverse, power = self._take("¡"), None
        name = self.word.text
        if name not in _FUNCTIONS and name not in _RECIPROCALS:
            raise _Stuck
        self.at += 1
        if self.word.kind == "⁻" and self._ahead(1).text == "¹":
            inverse, self.at = True, self.at + 2
        elif self.word.kind == "-" and self._ahead(1).text == "1" and not self.word.spaced:
            inverse, self.at = True, self.at + 2
        elif self._take("^"):
            power = self._exponent()
            if (found := lone_numeral(power)) and found.value == -1:
                inverse, power = True, None
        argument = self._angle_argument()
        if not inverse and isinstance(argument, Name) and argument.kind in (LETTER, syntax.SHAPE):
            argument = (
                Name(syntax.ANGLE, points=argument.points or (argument.text,)) if _is_capital(argument) else argument
            )
        if name in _RECIPROCALS and inverse:
            raise _Stuck
        value = Call(f"Arc{name}" if inverse else _FUNCTIONS.get(name) or _RECIPROCALS[name], (argument,))
        value = Call("Div", (_ONE, value)) if name in _RECIPROCALS else value
        return Call("Pow", (value, power)) if power is not None else value

    def _angle_argument(self) -> Expression:
        if self.word.kind == "(":
            return self._atom()
        argument = self._power()
        while lone_numeral(argument) and not self.word.spaced and self.word.kind in (VARIABLE, POINTS, "pi"):
            argument = Call("Mul", (argument, self._power()), tight=True)
        if self.word.kind == "/" and not self.word.spaced and self._ahead(1).kind == NUMBER and self._doubt(_TIGHT):
            self.at += 1
            return Call("Div", (argument, self._power()))
        return argument

    def _worded(self) -> Expression:
        word, after = self.word, self._ahead(1)
        if word.text in _SHARES and self._ahead(1 + (after.text == "of")).kind != WORD:
            self.at += 1 + (after.text == "of")
            return Call("Mul", (Numeral(_SHARES[word.text]), self._power()))
        if word.text in ("angle", "∢") and after.kind == "(" and self._ahead(2).points and self._ahead(3).kind == ")":
            self.at += 4
            return Name(syntax.ANGLE, points=self.words[self.at - 2].points)
        if word.text in ("angle", "∢") and (len(after.points) in (1, 3) or after.kind in (VARIABLE, NUMBER)):
            self.at += 2
            if not after.points:
                return Name(LETTER, "∠" * (after.kind == NUMBER) + after.text)
            return Name(syntax.DIRECTED if word.text == "∢" else syntax.ANGLE, points=after.points)
        if word.text == "triangle" and len(after.points) == 3:
            self.at += 2
            return Name(syntax.TRIANGLE, points=after.points)
        found = label_at(self.words, self.at)
        if not found or (found[1].kind == LABEL and not noun_of(found[1]) and self.at != self.start):
            raise _Stuck
        self.at, name, label = found
        if label:
            self.hints[name] = label
        return name


def _is_capital(name: Name) -> bool:
    return len(name.points) == 3 or (len(name.text) == 1 and name.text.isupper())
