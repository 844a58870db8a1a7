"""A solution as tokens. Words that say arithmetic become its signs."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ....language import limits
from ...notation import FORMAL, NUMBER, POINTS, TIGHT_COMMA, UNIT, VARIABLE, Token, scan, table
from ..pasted.lexicon import NUMBERS
from .markup import PAD, Plain

WORD, UNKNOWN = "<word>", "<unknown>"
IS = "is"  # a verb that may stand for "="
_SUBSCRIPT = re.compile(rf"{PAD}*(?:_{PAD}*\{{([^{{}}]{{1,80}})\}}|_{PAD}*([△∆Δ]?[A-Za-z]+|[0-9]+)|([₀-₉]+)|('+))")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_PHRASES = {
    tuple(phrase.split("_")): sign
    for phrase, sign in table(
        """+: plus; -: minus take_away; *: times multiplied_by; /: divided_by; ¬: not never cannot;
        =: equals equal_to is_equal_to are_equal_to must_equal will_equal must_be_equal_to;
        is: is_also is_just is_simply is_then is_therefore is_thus is_now is_exactly is_given_by is_given_as is_still
        must_be will_be has_to_be measures comes_to comes_out_to comes_out_as works_out_to works_out_as works_out_at
        becomes was has_length has_measure has_a_length_of would_be would_just_be should_be is_found_to_be be;
        ≈: is_about is_approximately is_roughly is_around is_approx approx approximately is_nearly
        is_approximately_equal_to; root: square_root_of the_square_root_of square_root root_of sqrt_of;
        ∥: is_parallel_to parallel_to; ⊥: is_perpendicular_to perpendicular_to;
        ∼: is_similar_to; ≅: is_congruent_to; so: therefore thus hence consequently whence;
        >: is_greater_than is_more_than is_longer_than; <: is_less_than is_shorter_than; θ: theta; α: alpha; β: beta"""
    ).items()
}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELT = {word: n for n, word in enumerate(NUMBERS)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_LONGEST = max(map(len, _PHRASES))
_SIGNS = {"parallel": "∥", "perpendicular": "⊥", "similar": "∼", "congruent": "≅"}
_NOT_WORDS = frozenset("frac root pi sin cos tan rad".split())
_TWO_LETTERS = frozenset("am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we sq".split())
_OPERAND_ENDS = (NUMBER, POINTS, VARIABLE, UNIT, ")", "pi", "°")
_OPERAND_STARTS = (NUMBER, POINTS, VARIABLE, "(", "pi", "root", "frac", "sin", "cos", "tan")
_IN_A_FORMULA = (NUMBER, "pi", "frac", *"=+-*/^)")


class Word(NamedTuple):
    kind: str  # a sign, or one of the kinds
    text: str
    start: int
    end: int
    spaced: bool = True  # from the one before
    zone: int = 0  # which piece of mathematics it is in, if any
    points: tuple[str, ...] = ()


def words_of(plain: Plain, points: Collection[str]) -> list[Word]:
    """`points` are the problem's, which a hurried writer may put in small letters."""
    words = _with_names(list(_words(plain)), plain.text, points)
    words = _with_phrases(_with_thousands(_with_spelt_numbers(words)))
    if not any(len(word.points) > 1 and set(word.points) <= set(points) for word in words):
        words = [_in_capitals(words, index, points) for index in range(len(words))]
    words = [_in_context(words, index) for index in range(len(words))]
    return [part for index in range(len(words)) for part in _as_letters(words, index)]


def _words(plain: Plain) -> Iterator[Word]:
    text, starts, last = plain.text, [start for start, _ in plain.zones], 0
    for token in _unformal(scan(text), text):
        written = text[token.start : token.end]
        zone = bisect_right(starts, token.start)
        zone *= bool(zone) and token.start < plain.zones[zone - 1][1]
        kind, spelling = token.kind, token.text
        if kind in _SIGNS and not written.isalpha():
            kind = spelling = _SIGNS[kind]
        elif kind == "(" and written == "[":
            spelling = "["
        elif kind == "angle" and written == "∢":
            spelling = "∢"
        elif kind == "\n":
            spelling = "¶" if written.count("\n") > 1 and not zone and PAD not in written else kind
        elif kind == NUMBER and (len(spelling) > limits.DIGITS or "e" in spelling):
            kind = UNKNOWN
        elif kind == "so" and not written.isalpha():
            kind = WORD
        elif kind.isalpha() and kind.isascii() and kind not in _NOT_WORDS:
            kind = WORD
        kind = WORD if kind == "angle" else kind
        yield Word(kind, spelling, token.start, token.end, bool(re.search(r"\s", text[last : token.start])), zone)
        last = token.end


def _unformal(tokens: list[Token], text: str) -> Iterator[Token]:
    """Area(ABC) is a word and a bracket."""
    for token in tokens:
        if token.kind != FORMAL:
            yield token
            continue
        for piece in re.finditer(r"[A-Z][a-z]+|[A-Z]+|\S", text[token.start : token.end]):
            start, end = token.start + piece.start(), token.start + piece.end()
            yield from (part._replace(start=start, end=end) for part in scan(piece[0]))


def _with_names(words: list[Word], text: str, known: Collection[str]) -> list[Word]:
    """Subscripts and primes join their letters, and A₁B₁ is one run of points."""
    joined: list[Word] = []
    for word in words:
        if joined and word.start < joined[-1].end and joined[-1].start < word.start:
            continue
        if word.kind in (POINTS, VARIABLE) or (word.kind == WORD and text[word.end :].lstrip(PAD)[:1] == "_"):
            word = _subscripted(word._replace(points=tuple(word.text) * (word.kind == POINTS)), text, known)
        if joined and word.kind == joined[-1].kind == POINTS and not word.spaced and word.zone == joined[-1].zone:
            before = joined.pop()
            word = before._replace(text=before.text + word.text, end=word.end, points=before.points + word.points)
        joined.append(word)
    return joined


def _subscripted(word: Word, text: str, known: Collection[str]) -> Word:
    digit = re.match(r"[0-9](?![0-9]|\.[0-9])", text[word.end : word.end + 3])
    if digit and word.points and (len(word.points) == 1 or f"{word.points[-1]}_{digit[0]}" in known):
        mark, end = f"_{digit[0]}", word.end + 1
    elif found := _SUBSCRIPT.match(text, word.end):
        inner = re.sub(rf"[{PAD}\s]|\\triangle|\\Delta|[△∆Δ]", "", found[found.lastindex or 0]).translate(_DIGITS)
        mark, end = inner if found[4] else f"_{inner}", found.end()
    else:
        return word
    if word.points and (len(mark) < 3 or mark[1:].isdigit()):
        return word._replace(text=word.text + mark, end=end, points=(*word.points[:-1], word.points[-1] + mark))
    return word._replace(kind=VARIABLE, text=word.text + mark, end=end, points=())


def _with_spelt_numbers(words: list[Word]) -> list[Word]:
    """Those that are values, as in "fifty-four metres", and not counts, as in "two sides"."""
    joined, index = list[Word](), 0
    while index < len(words):
        word, size = words[index], 1
        if word.text in _SPELT:
            value, ahead = _SPELT[word.text], [w.text for w in words[index + 1 : index + 3]]
            if value >= 20 and len(ahead) == 2 and ahead[0] == "-" and _SPELT.get(ahead[1], 10) < 10:
                value, size = value + _SPELT[ahead[1]], 3
            after = words[index + size] if index + size < len(words) else word._replace(kind=".")
            if value > 1 and (after.kind in (UNIT, "°", ".", ",", "\n") or after.text == "square"):
                word = word._replace(kind=NUMBER, text=str(value), end=words[index + size - 1].end)
        joined.append(word)
        index += size if word.kind == NUMBER else 1
    return joined


def _with_thousands(words: list[Word]) -> list[Word]:
    """10,000 and 10 000 are numbers, but (10,100) is a point."""
    joined: list[Word] = []
    for index, word in enumerate(words):
        if word.kind == NUMBER and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?", word.text) and joined:
            comma = joined[-1].kind in (TIGHT_COMMA, ",") and not word.spaced and len(joined) > 1
            first = joined[-1 - comma]
            enclosed = [w.kind for w in (*joined[-3:-2], *words[index + 1 : index + 2])] == ["(", ")"]
            goes_on = index + 1 < len(words) and words[index + 1].kind in "+-*/" and word.text != "000"
            if (
                (comma or not goes_on)
                and first.kind == NUMBER
                and first.text.isdigit()
                and len(first.text) < 12
                and not (comma and enclosed)
            ):
                del joined[-1 - comma :]
                word = first._replace(text=first.text + word.text, end=word.end)
        joined.append(word)
    return joined


def _with_phrases(words: list[Word]) -> list[Word]:
    joined, index = list[Word](), 0
    while index < len(words):
        word, texts = words[index], tuple(w.text for w in words[index : index + _LONGEST])
        size = next((n for n in range(len(texts), 0, -1) if texts[:n] in _PHRASES), 0) if word.kind == WORD else 0
        if size:
            sign = _PHRASES[texts[:size]]
            kind = VARIABLE if sign in "θαβ" else WORD if sign == "so" else sign
            word = word._replace(
                kind=kind, text=texts[0] if texts[0] in ("be", "would") else sign, end=words[index + size - 1].end
            )
        elif word.text == IS:
            word = word._replace(kind=IS)
        joined.append(word)
        index += size or 1
    return joined


def _in_capitals(words: list[Word], index: int, points: Collection[str]) -> Word:
    word, before = words[index], words[index - 1].text if index else ""
    capitals = tuple(word.text.upper())
    if word.kind not in (WORD, VARIABLE) or not set(capitals) <= set(points) or len(set(capitals)) < len(capitals):
        return word
    after = words[index + 1].kind if index + 1 < len(words) else ""
    named = before in ("angle", "triangle") and word.text not in _TWO_LETTERS
    if named or (len(capitals) == 2 and word.text not in _TWO_LETTERS) or (len(capitals) == 3 and after == "="):
        return word._replace(kind=POINTS, text=word.text.upper(), points=capitals)
    return word


def _in_context(words: list[Word], index: int) -> Word:
    """What x, a, A, I, m and in are, from their neighbours."""
    word = words[index]
    if word.text not in ("x", "X", "a", "A", "I", "m", "in", "feet", "foot"):
        return word
    end = word._replace(kind="", text="", spaced=True)
    before, after = words[index - 1] if index else end, words[index + 1] if index + 1 < len(words) else end
    if word.text in "xX":
        left = before.kind in _OPERAND_ENDS or (before.kind == WORD and after.kind in (WORD, NUMBER) and not word.zone)
        right = after.kind in _OPERAND_STARTS or (after.kind == WORD and after.text in _FACTORS)
        is_times = left and right and (after.kind == NUMBER or (word.spaced and after.spaced and not word.zone))
        return word._replace(kind="*", text="*", points=()) if is_times else word
    if word.text in ("a", "A", "I"):
        starts = word.text == "a" or before.kind in ("", "\n", ".", ":") or (word.text == "I" and after.text in _MINE)
        is_word = starts and not word.zone and (after.kind == WORD or (word.text == "a" and after.kind == NUMBER))
        is_word &= after.text not in ("and", "or", "lies", "to") and before.kind not in ("=", *"+-*/")
        return word._replace(kind=WORD, text=word.text.lower(), points=()) if is_word else word
    follows = before.kind in (NUMBER, "pi", ")") or before.text in ("square", "sq")
    if word.text == "in":
        return word._replace(kind=UNIT) if follows and after.kind not in (WORD, POINTS, VARIABLE, UNIT) else word
    if word.text == "m":
        is_unit = follows and (word.spaced or word.start > before.end or after.kind not in ("+", "-", "=", "("))
        return word._replace(kind=UNIT) if is_unit else word
    return word._replace(kind=UNIT, text="ft") if follows else word


_FACTORS = frozenset("base height width length radius diameter side breadth area angle".split())
_MINE = frozenset("think get got need know will used use found find can have did added made then just also".split())


def _as_letters(words: list[Word], index: int) -> list[Word]:
    """The bh of ½bh is a product."""
    word = words[index]
    if word.kind != WORD or len(word.text) > 3 or not word.text.isascii():
        return [word]
    neighbours = [w for w in (*words[index - 1 : index], *words[index + 1 : index + 2]) if w.kind in _IN_A_FORMULA]
    is_product = word.text in ("abc", "xyz") or (len(word.text) == 2 and word.text not in _TWO_LETTERS)
    if not (is_product and neighbours):
        return [word]
    letters = enumerate(word.text)
    return [Word(VARIABLE, c, word.start + i, word.start + i + 1, word.spaced and not i, word.zone) for i, c in letters]
