"""The factors of a formula: numbers with their units, names, brackets, roots and functions."""

import re
from fractions import Fraction

from ...notation import NUMBER, POINTS, TIGHT_COMMA, UNIT, VARIABLE
from . import syntax
from .cursor import (
    FUNCTIONS,
    MOST_TOKENS,
    ONE,
    PRODUCT,
    RECIPROCALS,
    TIGHT,
    WIDE_ROOT,
    Cursor,
    Stuck,
)
from .labels import label_at, noun_of
from .syntax import LABEL, LETTER, PAIR, Call, Expression, Name, Numeral, lone_numeral
from .tokens import WORD

_SHARES = {"half": Fraction(1, 2), "twice": Fraction(2), "double": Fraction(2)}
_POWERS = {"squared": 2, "cubed": 3, "⁴": 4}


class Factors(Cursor):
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

    def _atom(self, mixed: bool = True) -> Expression:
        word = self.word
        self.spent += 1
        if self.spent > MOST_TOKENS:
            raise Stuck
        if word.kind == NUMBER:
            return self._number(mixed)
        if word.kind in (POINTS, VARIABLE):
            return self._name()
        if word.kind == "(":
            return self._bracket()
        if word.kind in FUNCTIONS or word.kind == "¡" or word.text in RECIPROCALS:
            return self._nested("_function")
        if word.kind == WORD:
            return self._nested("_worded")
        self._need(word.kind if word.kind in ("pi", "frac", "root", "|") else "pi")
        if word.kind == "frac":
            return Call("Div", (self._nested("_argument"), self._nested("_argument")))
        if word.kind == "root":
            is_open = self.word.kind != "(" and self._ahead(1).kind in ("+", "-", "^", "*", "/") and not word.zone
            return Call("Sqrt", (self._nested("_sum" if is_open and self._doubt(WIDE_ROOT) else "_argument"),))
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
        if mixed and not whole.places and (typed or (typeset and not self._doubt(PRODUCT))):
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
            raise Stuck  # a reason, such as (radius) or (SAS)
        return Call(PAIR, tuple(items)) if items[1:] else items[0]

    def _function(self) -> Expression:
        inverse, power = self._take("¡"), None
        name = self.word.text
        if name not in FUNCTIONS and name not in RECIPROCALS:
            raise Stuck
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
        if name in RECIPROCALS and inverse:
            raise Stuck
        value = Call(f"Arc{name}" if inverse else FUNCTIONS.get(name) or RECIPROCALS[name], (argument,))
        value = Call("Div", (ONE, value)) if name in RECIPROCALS else value
        return Call("Pow", (value, power)) if power is not None else value

    def _angle_argument(self) -> Expression:
        if self.word.kind == "(":
            return self._atom()
        argument = self._power()
        while lone_numeral(argument) and not self.word.spaced and self.word.kind in (VARIABLE, POINTS, "pi"):
            argument = Call("Mul", (argument, self._power()), tight=True)
        if self.word.kind == "/" and not self.word.spaced and self._ahead(1).kind == NUMBER and self._doubt(TIGHT):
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
            raise Stuck
        self.at, name, label = found
        if label:
            self.hints[name] = label
        return name


def _is_capital(name: Name) -> bool:
    return len(name.points) == 3 or (len(name.text) == 1 and name.text.isupper())
