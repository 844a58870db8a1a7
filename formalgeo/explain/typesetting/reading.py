"""From a sentence to its words and its formulas. What cannot be stacked without a guess stays on the line."""

import re
import unicodedata
from typing import NamedTuple, cast

from .tokens import BEGINS, INDEX, Token, runs
from .tree import Arc, Formula, Kind, Node, Quotient, Root, Row, Script, Symbol, is_tall, kind_of, width

WIDEST = 26  # letters. A fraction or a root cannot wrap, so a wider one is written with / or √( )
_NAME = re.compile(rf"(.)({INDEX})?([′″']*)")
_OPERANDS = (*BEGINS, "word", "unit")
_TIMES = ("·", "×")


def read(sentence: str) -> list[str | Formula]:
    parts: list[str | Formula] = []
    done = 0
    for run in runs(sentence):
        if run[0].kind == "arc" and len(run) == 2:
            run = run[1:]  # among words, "arc AB" reads better than its sign
        if all(token.kind in ("number", "comma", "open", "close") and token.text != "∞" for token in run):
            continue
        try:
            row = _Parser(run).row()
        except RecursionError:
            continue
        start, end = run[0].start, run[-1].end
        parts += [sentence[done:start], Formula(row, sentence[start:end])]
        done = end
    return [part for part in (*parts, sentence[done:]) if part]


class _Factor(NamedTuple):
    row: Row
    bare: Row  # without its outer brackets
    is_open_ended: bool = False  # as sin A is, which may or may not take in what follows


def _plain(*nodes: Node) -> _Factor:
    return _Factor(nodes, nodes)


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._rest = [Token("close", ""), *reversed(tokens)]

    @property
    def _next(self) -> Token:
        return self._rest[-1]

    def row(self) -> Row:
        nodes: list[Node] = []
        while self._next.kind != "close":
            if self._next.kind in _OPERANDS:
                nodes += self._product(may_stack=nodes[-1:] != [Symbol("operator", "÷")])
                continue
            token = self._rest.pop()
            kind = token.kind if token.kind in ("relation", "operator", "comma") else "mark"
            leads = not nodes or kind_of(nodes[-1]) in ("relation", "operator", "comma")
            if token.kind == "power":
                nodes.append(Script(Symbol("letter", ""), (), _digits(token.text)))
            elif leads and token.text in "−+±" and not self._next.spaced:
                nodes.append(Symbol("sign", token.text))
            else:
                nodes.append(Symbol(cast(Kind, kind), token.text))
        return tuple(nodes)

    def _product(self, may_stack: bool) -> Row:
        """Factors up to the next sum. Those since the last fraction, or the last blank, are the top of the next."""
        done: list[Node] = []
        top = [self._factor()]
        while True:
            token, following = self._next, self._rest[-2:][0]
            if token.text == "/" and following.kind in _OPERANDS:
                self._rest.pop()
                bottom = self._factor()
                if may_stack and (quotient := self._quotient(top, bottom)):
                    done, top = [*done, quotient], []
                else:
                    done, top = [*done, *_joined(top), Symbol("mark", "/"), *bottom.row], []
                may_stack = self._next.text != "/" and self._next.kind not in _OPERANDS
            elif token.text in _TIMES and following.kind in _OPERANDS:
                sign = Symbol("operator", self._rest.pop().text)
                if token.spaced or not top:
                    done, top = [*done, *_unwrapped(top), sign], [self._factor()]
                else:
                    top += [_plain(sign), self._factor()]
                may_stack = True
            elif token.kind in _OPERANDS:
                top.append(self._factor())
            else:
                return (*done, *(_unwrapped(top) if not done or kind_of(done[-1]) == "operator" else _joined(top)))

    def _quotient(self, top: list[_Factor], bottom: _Factor) -> Quotient | None:
        # 1/2x, 1/sin A cos B and sin A/2 each have two readings.
        runs_on = self._next.kind in _OPERANDS and self._next.kind != "unit"
        if not top or (runs_on and (bottom.is_open_ended or not self._next.spaced)):
            return None
        if len(top) == 1 and top[0].is_open_ended and kind_of(bottom.row[0]) == "number":
            return None
        quotient = Quotient(top[0].bare if len(top) == 1 else _joined(top), bottom.bare)
        return quotient if width((quotient,)) <= WIDEST else None

    def _factor(self) -> _Factor:
        if self._next.kind == "function":
            return self._function()
        factor = self._atom()
        while not self._next.spaced or self._next.text == "^":
            if self._next.kind == "mark":
                factor = _plain(*factor.row, Symbol("mark", self._rest.pop().text))
            elif above := self._exponent():
                factor = _plain(*_raised(factor.row, above))
            else:
                break
        return factor

    def _exponent(self) -> Row:
        if self._next.kind == "power":
            return _digits(self._rest.pop().text)
        place = -3 if self._rest[-2:][0].text == "−" else -2
        if self._next.text != "^" or self._rest[place:][0].kind not in _OPERANDS:
            return ()
        self._rest.pop()
        if place == -3:
            return (Symbol("sign", self._rest.pop().text), *self._factor().row)
        return self._factor().bare if self._rest[-2:][0].text == "^" else self._atom().bare

    def _function(self) -> _Factor:
        row: Row = (Symbol("function", self._rest.pop().text),)
        if above := self._exponent():
            row = _raised(row, above)
        if self._next.kind == "open":
            return _plain(*row, *self._factor().row)
        if self._next.kind in _OPERANDS:
            row += self._factor().row
        while self._next.kind in _OPERANDS and self._next.kind != "function" and not self._next.spaced:
            row += self._factor().row
        return _Factor(row, row, True)

    def _atom(self) -> _Factor:
        token = self._rest.pop()
        follows = self._next.kind in _OPERANDS
        if token.kind == "open":
            inner = self.row()
            tall, closing = is_tall(inner), self._rest.pop().text
            row = (Symbol("open", token.text, tall), *inner, Symbol("close", closing, tall))
            is_one = closing == ")" and all(kind_of(node) not in ("comma", "relation") for node in inner)
            return _Factor(row, inner if is_one else row)
        if token.kind == "root" and follows:
            under = self._function() if self._next.kind == "function" else self._atom()
            root = Root(under.bare, {"∛": "3", "∜": "4"}.get(token.text, ""))
            return _plain(root) if width((root,)) <= WIDEST else _plain(Symbol("sign", token.text), *under.row)
        if token.kind in ("sign", "root", "call", "phrase"):
            opening = Symbol("sign" if token.kind in ("sign", "root") else "word", token.text)
            return _plain(opening, *(self._atom().row if follows else ()))
        if token.kind == "arc":
            return _plain(Arc(self._atom().row))
        if token.kind == "share":
            spaced = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", token.text))
            *whole, top, bottom = (Symbol("number", digits) for digits in re.findall("[0-9]+", spaced))
            return _plain(*whole, Quotient((top,), (bottom,)))
        if token.kind in ("points", "letter"):
            return _plain(*_letters(token.text))
        if token.kind == "word":
            return _plain(Symbol("word", " " * token.spaced + token.text + " " * self._next.spaced))
        return _plain(Symbol(cast(Kind, token.kind), token.text))


def _joined(factors: list[_Factor]) -> Row:
    return tuple(node for factor in factors for node in factor.row)


def _unwrapped(factors: list[_Factor]) -> Row:
    """(1/2)x needs no brackets once it is stacked. In 2(1/2) they tell it from a mixed number."""
    if factors and len(factors[0].bare) == 1 and isinstance(factors[0].bare[0], Quotient):
        return (*factors[0].bare, *_joined(factors[1:]))
    return _joined(factors)


def _raised(row: Row, above: Row) -> Row:
    *rest, last = row
    if width(above) > WIDEST:
        return (*row, Symbol("mark", "^"), Symbol("open", "("), *above, Symbol("close", ")"))
    if isinstance(last, Symbol) and last.kind != "mark":
        return (*rest, Script(last, (), above))
    if isinstance(last, Script) and all(kind_of(node) == "mark" for node in last.above):
        return (*rest, last._replace(above=last.above + above))
    if isinstance(last, Arc) or kind_of(last) == "mark":
        return (*row, Script(Symbol("letter", ""), (), above))
    tall = is_tall(row)
    return (Symbol("open", "(", tall), *row, Script(Symbol("close", ")", tall), (), above))


def _digits(text: str) -> Row:
    plain = unicodedata.normalize("NFKC", text)
    return (*[Symbol("sign", "−")] * plain.startswith("−"), Symbol("number", plain.removeprefix("−")))


def _letters(text: str) -> Row:
    nodes: list[Node] = []
    for letter, index, primes in _NAME.findall(text):
        base, index = Symbol("sign" if letter in "⊙△" else "letter", letter), index.removeprefix("_")
        below = _digits(index) if index.isdigit() else _letters(index)
        if len(index) > 2 and index.islower():
            below = (Symbol("word", index),)
        above = (Symbol("mark", "′"),) * (len(primes) + primes.count("″"))
        nodes.append(Script(base, below, above) if below or above else base)
    return tuple(nodes)
