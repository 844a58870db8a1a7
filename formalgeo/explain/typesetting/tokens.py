"""Which words of a sentence are mathematics. "A" may be a point or an article, and "m" a variable or a unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

TEXT = "text"
RELATIONS = "=≠≈<>≤≥≡∥⊥∼≅∈∉→⇒⇔"
OPERATORS = "+−±∓·×÷∩∪"
INDEX = r"(?:[₀-₉]+|_(?:[⊙△]?(?:[A-Z][₀-₉]*)+|[a-z]+|[0-9]+))"
_LETTER = "A-Za-zÀ-ÖØ-öø-ž"
_TOKEN = re.compile(
    rf"""(?P<text>(?:https?://|www\.)\S+|\\[A-Za-z]+|\b(?:[ei]\.[ge]\.|[0-9]+(?:st|nd|rd|th)\b)
        |(?:[0-9]+°?-){{2}}[0-9]+°?|(?<![^\s.:;])\((?:[a-h]|[ivx]+)\)(?![^\s.,:;])|(?<=[A-Za-z])['’][a-z]{{1,2}}\b
        |\w*[a-z]{{3}}_\w+)
    |(?P<share>[0-9]+\ [0-9]+/[0-9]+(?![\w(√^/]|\.[0-9])|(?:[0-9]+\ )?[0-9]+⁄[0-9]+|[0-9]*[¼-¾⅐-⅞])
    |(?P<phrase>(?<=\()(?:area|perimeter|length)\ of\ (?:[a-z]+\ )?(?=[△⊙▱]?[A-Z]+\)))
    |(?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?|∞)
    |(?P<function>(?:(?:arc)?(?:sin|cos|tan)|cot|sec|csc|log|ln)(?![a-z]))
    |(?P<sign>[∠∡△⊙▱]|Δ(?=\s?[A-Z]{{3}}))
    |(?P<points>(?:[A-Z]{INDEX}?(?:[′″]|'(?![a-z]))*)+(?![{_LETTER}]))
    |(?P<speed>(?:k?m|ft|cm)/(?:s|h|hr|min)\b)
    |(?P<letter>(?:[a-z](?![a-zß-öø-ž])|[α-ωΓ-Ωℓ]){INDEX}?′*)
    |(?P<word>[A-ZÀ-Þ]*[a-zß-öø-ž]+)
    |(?P<relation>[<>!]=|\|\||[{RELATIONS}∽≌])
    |(?P<operator>[{OPERATORS}⋅])
    |(?P<power>⁻?[⁰¹²³⁴-⁹]+)
    |(?P<root>[√∛∜])|(?P<mark>[°′″])|(?P<open>[(\[])|(?P<close>[)\]])|(?P<comma>,)|(?P<bar>\|)
    |(?P<joint>[-*/:^~])
    |\S""",
    re.VERBOSE,
)
_SPELLING = {"<=": "≤", ">=": "≥", "!=": "≠", "||": "∥", "∽": "∼", "~": "∼", "≌": "≅", "⋅": "·", "*": "·", "-": "−"}
UNITS = set("mm cm dm m km in ft yd mi rad".split())
_SHORT_WORDS = set(
    """all an and any arc are as at be but by can cut end far for get has how if in is it its leg let lie new no nor not
    now odd of off on one or our out per put ray say see set six so sum ten the to top two up use via was way we
    why you""".split()
)
# After these, "A" and "a" are names. An article has a noun or an adjective after it.
_AFTER_A_NAME = set(
    """and or is are be lies lie to has at on in with from as for by of then so if divides bisects moves coincides
    touches meets falls stands does cannot must can when where which that units
    denote denotes equals represents""".split()
)
_ENDS = ("number", "share", "points", "letter", "unit", "power", "mark", "close")
BEGINS = ("number", "share", "points", "letter", "function", "sign", "root", "open", "arc", "call", "phrase")
_INFIX = ("relation", "operator")


@dataclass
class Token:
    kind: str
    text: str
    start: int = 0
    end: int = 0
    spaced: bool = True  # whether a blank stands before it


def runs(sentence: str) -> Iterator[list[Token]]:
    """The tokens of each formula."""
    run: list[Token] = []
    depth = 0
    for token in _classified(sentence):
        apart = run and token.spaced and run[-1].kind in _ENDS and token.kind in BEGINS and token.kind != "function"
        if not depth and (apart or token.kind in (TEXT, "word", "comma")):
            yield from [run] * bool(run)
            run = []
        if depth or token.kind not in (TEXT, "word", "comma"):
            run.append(token)
        depth += (token.kind == "open") - (token.kind == "close")
    yield from [run] * bool(run)


def _classified(sentence: str) -> list[Token]:
    edge = Token(TEXT, "")
    tokens = [edge]
    for found in _TOKEN.finditer(sentence):
        start, end = found.span()
        tokens.append(Token(found.lastgroup or TEXT, found[0], start, end, not start or sentence[start - 1].isspace()))
    tokens.append(edge)
    threes = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    for settle in (_bar_or_unit, _name_or_word, _joint):
        for before, token, after in threes:
            token.kind = settle(before, token, after)
    _pair_brackets(tokens)
    for before, token, after in threes:
        if token.kind == "function" and after.kind not in (*BEGINS, "power", "joint", "operator"):
            token.kind = TEXT
        if token.kind == "unit" and before.kind == TEXT and after.kind != "power":
            token.kind = TEXT
        if token.kind != TEXT:
            token.text = "△" if token.kind == "sign" and token.text == "Δ" else _SPELLING.get(token.text, token.text)
    return tokens[1:-1]


def _bar_or_unit(before: Token, token: Token, after: Token) -> str:
    if token.kind == "bar":
        return "close" if before.kind in _ENDS and not token.spaced else TEXT if after.spaced else "open"
    if token.kind == "speed":
        return "unit"
    if token.text not in UNITS or before.kind not in _ENDS:
        return "unit" if token.text in UNITS - {"m", "in"} and after.kind == "power" else token.kind
    if token.text == "in":
        return "unit" if after.kind in ("power", "relation") or after.text in ("", ".") else "word"
    is_factor = not token.spaced and (after.kind in (*_INFIX, "joint") or before.kind != "number")
    return token.kind if token.text == "m" and (is_factor or after.kind == "sign") else "unit"


def _name_or_word(before: Token, token: Token, after: Token) -> str:
    text, beside_sign = token.text, before.kind in (*_INFIX, "sign", "function") or after.kind in _INFIX
    if token.kind == "word":
        return _word(before, token, after)
    if text in ("a", "A") and after.spaced and after.text not in _AFTER_A_NAME | UNITS:
        opens = before.text in ("", ".", "?", "!", ":", '"', "“") or (before.kind == TEXT and before.text[-1] == ")")
        has_noun = after.kind in ("word", "number", "share", "points", "sign") or after.text[:1].isdigit()
        if has_noun and (token.spaced or before.kind in (TEXT, "open")) and (opens or text == "a"):
            return "word"
    if text == "I" and re.fullmatch("am|have|need|know|think|got|get|want|tried|do|don|can|was|['’].+", after.text):
        return "word"
    if re.fullmatch("[SA]{3}|AA|RHS|HL|ONE|TWO|NOT", text) and not beside_sign:
        return "word"
    return token.kind


def _word(before: Token, token: Token, after: Token) -> str:
    text = token.text
    if text == "arc" and after.kind == "points" and before.kind != "word":
        return "arc"
    if after.text == "(" and not after.spaced and len(text) > 3:
        return "call"
    if len(text) > 3 or text in _SHORT_WORDS or not text.islower() or not text.isascii():
        return "word"
    clings = (before.kind in ("number", "share", "letter", "root", "close", "power") and not token.spaced) or (
        after.kind in ("power", "root") and not after.spaced
    )
    clings |= text not in UNITS and ("/" in (before.text, after.text) or before.text + after.text == "()")
    return "letter" if clings or before.kind in _INFIX or after.kind in (*_INFIX, "function") else "word"


def _joint(before: Token, token: Token, after: Token) -> str:
    """Signs that are also punctuation."""
    if token.kind != "joint":
        return token.kind
    follows = before.kind in _ENDS or (token.text == "^" and before.kind == "function")
    leads = after.kind in BEGINS or (after.text in ("-", "−") and token.text != "-")
    if token.text == "-" and leads and not after.spaced and (token.spaced or before.kind not in (TEXT, "word")):
        return "operator"
    if not (follows and leads) or (token.text == ":" and token.spaced != after.spaced):
        return TEXT
    return {"~": "relation", "^": "joint", "/": "joint"}.get(token.text, "operator")


def _pair_brackets(tokens: list[Token]) -> None:
    """Brackets that hold words are punctuation, unless they follow a name as in height(B over CA)."""
    opened: list[int] = []
    last_word = last_text = last_points = 0
    for place, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(place)
        elif token.kind == "close" and not opened:
            token.kind = TEXT
        elif token.kind == "close":
            first = opened.pop()
            is_call = tokens[first - 1].kind == "call" and last_points > first
            is_pair = tokens[first].text + token.text in ("()", "[]", "||") and first + 1 < place
            if not is_pair or last_text > first or (last_word > first and not is_call):
                tokens[first].kind = token.kind = TEXT
            elif is_call:
                last_word = next((p for p in range(first - 1, 0, -1) if tokens[p].kind == "word"), 0)
        last_word = place if token.kind == "word" else last_word
        last_text = place if token.kind == TEXT else last_text
        last_points = place if token.kind == "points" else last_points
    for first in opened:
        tokens[first].kind = TEXT
    for token, after in pairwise(tokens):
        if token.kind == "call" and after.kind != "open":
            token.kind = TEXT
