"""A text as words. One that could be several things, such as `A`, `m` or `in`, is all of them until it is parsed."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ...notation import FORMAL, NUMBER, POINTS, TIGHT_COMMA, UNIT, VARIABLE, Token, scan, spelt
from .capitals import with_numbers_in_capitals
from .chart import Word, is_known
from .circle_names import with_circles
from .lexicon import COMPOUNDS, FRACTIONS, GREEK, IDLE, NUMBERS, PHRASES, WORDS, entries
from .objects import with_shapes

BREAK = "<break>"  # a new line, or the space in "AB = 5 AC = 3"
_PAD = "\u200b"  # `scan` passes over it, so a rewritten command keeps its place in the text
_BRACED = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_REWRITES = [
    (r"(?<=\{)\s*~", " "),
    (r"(?<=[0-9}])\s*(?:\\[lc]?dots|\.{3})(?=\s*[A-Z])", "…"),
    (r"\\square(?=\s*[A-Z]{4})", "□"),
    (r"\^\s*\{?\s*\\prime\s*\}?|\\prime", "'"),
    (r"\\(?:overline|overrightarrow|overleftrightarrow|mathcal|emph|textit|mbox)" + _BRACED, _PAD + r"\1"),
    (r"\\(?:text|mathrm|textrm)\s*\{([^{}]*)\}", _PAD + r"\1"),
    (r"(?<=[0-9])(?:\{,\}|,\\!)(?=[0-9]{3})|\\mathcal|\\!", ""),
    (r"\\geq?(?![a-z])|\\geqslant|>=", "≥"),
    (r"\\leq?(?![a-z])|\\leqslant|<=", "≤"),
    (r"\\neq?(?![a-z])|!=", "≠"),
    (r"(?:(?<=[=,.;(+])|(?<=\bm)|(?<=find)|(?<=and)|(?<=if)|^)(\s*)<(?=[a-z]{3}\b)", r"\1∠"),
    (r"(?<=[\w}$ ])~(?=[a-z0-9$])|(?<=[a-z]{2})~|(?<=[0-9$])~(?=\\)", " "),
    *((rf"\\{name}(?![a-z])", _PAD * len(name) + letter) for name, letter in GREEK.items()),
]
_SUBSCRIPT = re.compile(rf"[{_PAD}]*(?:(['′’]+(?!s\b)|″)|_\{{?([0-9]+|[a-zA-Z])\}}?|([₀-₉]+)|([0-9])(?![0-9.]?[0-9]))")
_ALSO_UNITS = {"m": "m", "in": "in", "feet": "ft", "foot": "ft"}
_SIGNED = ("angle", "triangle", "circle", "arc", "parallelogram")
_ARITHMETIC = frozenset("=+-*/^()")


def words_of(text: str) -> list[Word]:
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, partial(_padded, replacement), text)
    tokens = _with_phrases(list(_with_plain_commas(list(_unformal(scan(text))))))
    hurried = not any(token.kind == POINTS and token.text not in "AI" for token in tokens)
    # "triangle △ABC" has its noun twice.
    doubled = {id(b) for a, b in pairwise(tokens) if a.text.removesuffix("s").endswith(b.text) and b.text in _SIGNED}
    tokens = [
        a._replace(kind="the", text="the") if a.text == "both" and _is_noun(b) else a
        for a, b in pairwise([*tokens, *tokens[:1]])
    ]
    for a, b, c, d in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        if (a.text, b.text, c.text) == (",", "respectively", ",") and (
            d.text in WORDS["preposition"] or d.kind == NUMBER
        ):
            doubled |= {id(a), id(c)}
    words = list(_with_names([t for t in tokens if t.kind not in IDLE and id(t) not in doubled], text))
    words = with_circles(with_numbers_in_capitals(_with_ellipses(words)))
    words = with_shapes(
        [word for index, word in enumerate(words) if text.islower() or not _ends_abbreviation(words, index, text)]
    )
    words = _with_metres(words, text)
    words = _in_capitals(words) if hurried else words
    words = _with_breaks([piece for i in range(len(words)) for piece in _as_letters(words, i)], text)
    # A word that was a LaTeX command is quoted whole.
    return [
        w._replace(start=len(text[: w.start].rstrip(_PAD)), end=len(text) - len(text[w.end :].lstrip(_PAD)))
        for w in words
    ]


def _padded(replacement: str, found: re.Match[str]) -> str:
    return found.expand(replacement).ljust(len(found[0]), _PAD)


def _is_noun(token: Token) -> bool:
    return any(entry.kind == "<noun>" for entry in entries().get(token.text, ()))


def _ends_abbreviation(words: list[Word], index: int, text: str) -> bool:
    """As in "14 in. long"."""
    follows = text[words[index].end :].lstrip()[:1]
    return (
        words[index].text == "."
        and index > 0
        and UNIT in words[index - 1].kinds
        and (follows.islower() or follows == ",")
    )


def unit_of(word: Word) -> str:
    return _ALSO_UNITS.get(word.text, word.text)


def _unformal(tokens: list[Token]) -> Iterator[Token]:
    """`Area(ABC)` is words like any others here."""
    for token in tokens:
        if token.kind == FORMAL:
            inner = scan(token.text.replace("(", " (", 1))
            yield from (t._replace(start=token.start + max(t.start - 1, 0), end=token.start + t.end - 1) for t in inner)
        else:
            yield token


def _with_plain_commas(tokens: list[Token]) -> Iterator[Token]:
    """1,200 is one number, but (1,200) is a point and 3,4,5 a list."""
    kinds = ["", "", *(token.kind for token in tokens), "", ""]
    joined = False
    for index, token in enumerate(tokens):
        if joined:
            joined = False
        elif token.kind == NUMBER and kinds[index + 3 : index + 5] == [TIGHT_COMMA, NUMBER]:
            whole = f"{token.text},{tokens[index + 2].text}"
            alone = kinds[index + 1] not in ("(", TIGHT_COMMA) and kinds[index + 5] not in (TIGHT_COMMA, "°", ")")
            if alone and re.fullmatch(r"[1-9][0-9]?,[0-9]{3}", whole):
                tokens[index + 2] = Token(NUMBER, whole.replace(",", ""), token.start, tokens[index + 2].end)
                joined = True
            else:
                yield token
        else:
            yield token._replace(kind=",", text=",") if token.kind == TIGHT_COMMA else token


def _with_phrases(tokens: list[Token]) -> list[Token]:
    texts = [token.text.lower() if token.text in ("A", "I", "X", "Y") else token.text for token in tokens]
    kept, index = [], 0
    while index < len(tokens):
        keys = ((size, " ".join(texts[index : index + size])) for size in range(min(10, len(tokens) - index), 0, -1))
        size, key = next((entry for entry in keys if entry[1] in COMPOUNDS or entry[1] in PHRASES), (1, ""))
        start, end = tokens[index].start, tokens[index + size - 1].end
        after = tokens[index + size : index + size + 1]
        is_a_sign = key.startswith(("parallel ", "perpendicular ")) and tokens[index].end - start != len(texts[index])
        if is_a_sign or (
            key.endswith("line") and PHRASES.get(key) == "collinear" and any(map(_goes_on_with_a_line, after))
        ):
            size, key = 1, ""
        if key in COMPOUNDS:
            kept.append(Token(word := COMPOUNDS[key], word, start, end))
        elif key and not (key == "an" and tokens[index].kind == POINTS):
            kept += [token for word in PHRASES[key].split() for token in spelt(word, start, end)]
        else:
            kept.append(tokens[index])
        index += size
    return kept


def _goes_on_with_a_line(token: Token) -> bool:
    return token.kind in (POINTS, VARIABLE, "ℓ", "segment", "through", "parallel", "perpendicular", "passing")


def _with_ellipses(words: list[Word]) -> list[Word]:
    """Spells out A_1A_2…A_12."""
    for index, (before, dots, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        ends = re.fullmatch(r"([A-Z]_)([0-9]+) \1([0-9]{1,2})", " ".join((*before.points[-1:], *after.points[:1])))
        if dots.text == "…" and ends:
            between = (f"{ends[1]}{number}" for number in range(int(ends[2]) + 1, int(ends[3])))
            whole = _points((*before.points, *between, *after.points), before.start, after.end)
            return [*words[:index], whole, *_with_ellipses(words[index + 3 :])]
    return words


def _with_names(tokens: list[Token], text: str) -> Iterator[Word]:
    """Joins `A_1`, `B'` and `C` into one run of points."""
    run: Word | None = None
    reached = 0
    for token in tokens:
        if token.kind == POINTS and token.start < reached < token.end:  # the BO of O_BO_C
            token = token._replace(text=token.text[reached - token.end :], start=reached)
        if token.start < reached:
            continue
        if token.kind != POINTS:
            yield from [run] if run else []
            run = None
            word = _word(token, text)
            if _names_a_curve(word, text) and (mark := _SUBSCRIPT.match(text, token.end)):
                word, reached = word._replace(text=word.text + _index(mark), end=mark.end()), mark.end()
            yield _as_a_name(word, text)
            continue
        names, reached = list(token.text), token.end
        mark = _SUBSCRIPT.match(text, token.end)
        # AB2 is a square whose index was lost in pasting.
        squared = mark and mark[4] == "2" and len(names) == 2 and not re.search(r"[A-Z]1", text)
        if mark and not squared:
            names[-1] += _index(mark)
            reached = mark.end()
        gap = text[run.end : token.start].strip(_PAD) if run else "."
        # LaTeX ignores the spaces in $A B C$.
        spaced = run and not gap.strip() and len(names) == 1 and text.count("$", 0, token.start) % 2
        if run and (not gap or spaced):
            run = _points((*run.points, *names), run.start, reached)
        else:
            yield from [run] if run else []
            run = _points(tuple(names), token.start, reached)
        if squared:
            yield from (run, Word("^", frozenset("^"), token.end, token.end))
            run = None
    yield from [run] if run else []


def _index(mark: re.Match[str]) -> str:
    index = mark[2] or mark[4] or "".join(str(ord(digit) - ord("₀")) for digit in mark[3] or "")
    return f"_{index}" if index else "'" * (len(mark[1]) + (mark[1] == "″"))


def _names_a_curve(word: Word, text: str) -> bool:
    """Such a letter takes its subscript with it, as in Γ₁, ℓ_A and k1."""
    if VARIABLE not in word.kinds or len(word.text) > 1:
        return False
    return word.text in "ωΩΓγℓ" or bool(re.search(rf"(?i:circle|line)s? \$?{word.text}[0-9₀-₉_]", text))


def _as_a_name(word: Word, text: str) -> Word:
    """In a proof, the k of "circle k" is no number wherever it stands."""
    if VARIABLE not in word.kinds or word.text[0] not in "kcγ" or not re.search("(?i)prove|show", text):
        return word
    letter = word.text[0]
    is_circle = re.search(rf"[Cc]ircles?[\s${_PAD}]+{letter}(?![a-z])|\b{letter}\W+be (?:the|a|its) \w*circle", text)
    return word._replace(text=word.text.upper(), kinds=frozenset({POINTS}), points=(word.text,)) if is_circle else word


def _points(names: tuple[str, ...], start: int, end: int) -> Word:
    also = {("A",): {"a"}, ("S",): {"S"}, ("N", "O", "T"): {"not"}}.get(names, set())
    return Word("".join(names), frozenset({POINTS, *also}), start, end, names)


def _word(token: Token, text: str) -> Word:
    spelling, written = token.text, text[token.start : token.end]
    kinds = {token.kind} if token.kind in (NUMBER, UNIT) else {token.kind, spelling}
    if spelling in GREEK or written in ("Γ", "Ω", "ℓ"):
        spelling, kinds = GREEK.get(spelling, written), {VARIABLE}
    if written in ("an", "An", "any", "some"):
        kinds = {"a"}
    found = entries().get(spelling, []) if token.kind != UNIT else entries().get(written.lower(), [])
    kinds |= {entry.kind for entry in found} | {entry.meaning for entry in found if entry.kind != "<adjective>"}
    kinds |= (
        {"<singular>"}
        if spelling.endswith("s") and kinds & {"<finite>", "<_light_finite>"} and spelling not in ("cross", "pass")
        else set()
    )
    kinds |= {UNIT} if spelling in _ALSO_UNITS else set()
    kinds |= {"<spelt>"} if spelling in NUMBERS else set()
    kinds |= {"<part>"} if spelling.removesuffix("s") in FRACTIONS else set()
    kinds |= {"bracket"} if written in ("[", "［") else {"brace"} if written == "{" else set()
    kinds |= {"blank"} if token.kind == "?" and written not in "?？" else set()
    kinds |= {"<symbol>"} if found and not written.isalpha() and " " not in written and "-" not in written else set()
    if written.lower() == "unit":
        spelling, kinds = "unit", kinds | {"unit"}
    return Word(spelling, frozenset(kinds), token.start, token.end, (), any(entry.plural for entry in found))


def _with_metres(words: list[Word], text: str) -> list[Word]:
    """`m` is a variable if it ever stands where no unit could, and otherwise a unit. Before an angle it is neither."""

    def is_unit(index: int) -> bool:
        before, after = words[index - 1], words[min(index + 1, len(words) - 1)]
        follows = not before.kinds.isdisjoint(
            (NUMBER, VARIABLE, "pi", ")", "-", "square", "sq", "in", "many", "?", ".")
        )
        return (
            index > 0
            and follows
            and not (after.text in "+-=/" and words[index].start == before.end and after is not words[index])
        )

    letters = [
        i
        for i, (word, after) in enumerate(pairwise([*words, *words[:1]]))
        if word.text == "m" and after.text not in ("angle", "arc")
    ]
    letters = [i for i in letters if VARIABLE in words[i].kinds and not text[words[i].end :].lstrip().startswith("(∠")]
    lost = {VARIABLE} if all(map(is_unit, letters)) else {UNIT}
    return [
        w._replace(
            kinds=w.kinds - (lost if i in letters else {UNIT} if w.text == "m" and VARIABLE in w.kinds else set())
        )
        for i, w in enumerate(words)
    ]


def _in_capitals(words: list[Word]) -> list[Word]:
    """Where no point is in capitals, "abc" and "o" may be points."""

    def is_run(word: Word) -> bool:
        return bool(re.fullmatch("[a-z]{2,8}", word.text)) and len(set(word.text)) == len(word.text)

    def looks_like_points(word: Word) -> bool:
        steps = [ord(b) - ord(a) for a, b in pairwise(word.text)]
        return len(word.text) <= 3 or set(steps) == {1} or not re.search("[aeiou]", word.text)

    runs = [word.text for word in words if is_run(word) and not is_known(word) and looks_like_points(word)]
    letters = set("".join(runs))
    letters |= {b.text for a, b in pairwise(words) if VARIABLE in b.kinds and a.text in ("centre", "center", "point")}
    if not letters:
        return words
    letters |= {b.text for a, b in pairwise(words) if VARIABLE in b.kinds and a.text == "at" and b.text != "a"}

    before_a_point = ("angle", "at", "point", "from", "sin", "cos", "tan")
    # In "triangle abc, a = 7", a small letter is a side.
    has_sides = any(
        len(b.text) == 1 and b.text in letters and a.text != "angle" and c.text == "=" and e.text != "°"
        for a, b, c, e in zip(words, words[1:], words[2:], [*words[4:], words[0]], strict=False)
    )

    def capital(index: int, word: Word) -> Word:
        if not (set(word.text) <= letters and (len(word.text) == 1 or is_run(word))) or NUMBER in word.kinds:
            return word
        before = words[index - 1]
        if len(word.text) == 1 and NUMBER in before.kinds and before.end == word.start:
            return word
        if len(word.text) == 1 and has_sides and before.text not in before_a_point:
            return word
        if len(word.text) > 2 and is_known(word) and before.text not in ("angle", "triangle"):
            return word
        kinds = word.kinds - {VARIABLE} if word.text not in "xyz" else word.kinds
        return word._replace(kinds=kinds | {POINTS}, points=tuple(word.text.upper()))

    return [capital(index, word) for index, word in enumerate(words)]


def _as_letters(words: list[Word], index: int) -> list[Word]:
    """The `ab` of 2ab is a product."""
    word, neighbours = words[index], words[max(index - 1, 0) : index + 2]
    in_formula = any(NUMBER in other.kinds or other.text in _ARITHMETIC for other in neighbours)
    if is_known(word) or word.text in ("if", "so", "we") or not in_formula or not re.fullmatch("[a-z]{2}", word.text):
        return [word]
    return [Word(c, frozenset({VARIABLE}), word.start + i, word.start + i + 1) for i, c in enumerate(word.text)]


def _with_breaks(words: list[Word], text: str) -> list[Word]:
    kept: list[Word] = []
    in_equation = False
    for index, word in enumerate(words):
        ahead = [w for w in words[index : index + 4] if w.text not in ("angle", "m")][:2]
        starts = len(ahead) == 2 and ahead[1].text == "=" and not ahead[0].kinds.isdisjoint((POINTS, VARIABLE))
        ended = bool(kept) and not kept[-1].kinds.isdisjoint((POINTS, NUMBER, VARIABLE, UNIT, ")", "°"))
        if in_equation and starts and ended and kept[-1].end < word.start and kept[-1].text != "m" and "$" not in text:
            kept.append(Word("", frozenset({BREAK, ";"}), word.start, word.start))
        in_equation = word.text == "=" or (in_equation and word.text not in (",", ";", ".", "and", "\n"))
        if word.text != "\n":
            kept.append(word)
        elif kept and index + 1 < len(words) and _parts_clauses(kept[-1], words[index + 1], text):
            kept.append(word._replace(text="", kinds=frozenset({BREAK, ";"})))
    return kept


def _parts_clauses(before: Word, after: Word, text: str) -> bool:
    """A new line may only wrap a sentence."""
    hanging = before.text in ("the", "a", "and", "is", "are", "=", ",", ":", "find", "prove", "where")
    fresh = text[after.start].isupper() or after.text in ("angle", "triangle", "find", "prove", "what", "how")
    return not (hanging or "<preposition>" in before.kinds) and (fresh or VARIABLE in after.kinds or bool(after.points))
