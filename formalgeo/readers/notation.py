"""Numbers, units, symbols and LaTeX, for every reader. Each becomes one token, however it was typed."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..language.errors import InputError
from ..language.letters import unstyled
from ..language.parser import parse_term
from ..language.terms import Term

POINTS, NUMBER, VARIABLE, FORMAL, UNIT = "<points>", "<number>", "<variable>", "<formal>", "<unit>"
TIGHT_COMMA = "<comma>"  # between two digits, where it may be a decimal comma
_MICRONS = {"mm": 10**3, "cm": 10**4, "dm": 10**5, "m": 10**6, "km": 10**9}
_MICRONS |= {"in": 25_400, "ft": 304_800, "yd": 914_400, "mi": 1_609_344_000}


class Token(NamedTuple):
    kind: str  # a word or a symbol, or one of the kinds above
    text: str
    start: int
    end: int
    plural: bool = False


class Value(NamedTuple):
    """A number that is given as an answer."""

    term: Term
    scale: Fraction = Fraction(1)  # by which its unit was converted
    unit: str = ""  # "°" or "rad", if it names either


def table(entries: str) -> dict[str, str]:
    """`spelling: other other; ...` as a map from each other to the spelling."""
    rows = (row.split() for row in entries.split(";"))
    return {other: row[0][:-1].replace("_", " ") for row in rows for other in row[1:]}


_SYMBOLS = table(
    r"""angle: ∠ ∡ ∢ \angle \measuredangle; triangle: △ Δ ∆ ▵ ⊿ \triangle \Delta \bigtriangleup \vartriangle;
    circle: ⊙ ○ ◯ \odot \bigodot; arc: ⌒ ⌢ ◠ \frown \arc \overarc \overparen \wideparen;
    parallelogram: ▱ \parallelogram; parallel: ∥ ‖ // || \parallel \|; perpendicular: ⊥ ⟂ _|_ \perp \bot;
    similar: ∼ ~ ∽ \sim \backsim; congruent: ≅ ≌ ≡ \cong; =: ==; ≈: \approx; >: \gt; <: \lt; -: − –;
    *: × · ⋅ ∙ \times \cdot; /: ÷ ⁄ ∕ \div; ^: **; ^_2: ²; ^_3: ³; (: [ {; ): ] }; °: º ˚ \degree degree degrees deg;
    root: √ \sqrt sqrt; pi: π \pi; frac: \frac \dfrac \tfrac; frac_(_1_)_(_2_): ½; frac_(_1_)_(_3_): ⅓;
    frac_(_1_)_(_4_): ¼; frac_(_3_)_(_4_): ¾; frac_(_2_)_(_3_): ⅔; sin: \sin; cos: \cos; tan: \tan; %: \% percent;
    α: \alpha; β: \beta; γ: \gamma; θ: \theta; φ: \phi \varphi; rad: radian radians;
    so: ∴ \therefore ⇒ \Rightarrow \implies; since: ∵ \because; boxed: \boxed; and: &; .: 。 !; ,: 、 •; ': ′ ’"""
)
_UNITS = table(
    """cm: cm centimetre centimetres centimeter centimeters; mm: mm millimetre millimetres millimeter millimeters;
    m: metre metres meter meters; km: km kilometre kilometres kilometer kilometers; in: inch inches;
    dm: dm decimetre decimetres decimeter decimeters;
    ft: ft; yd: yd yard yards; mi: mi mile miles; units: unit units"""
)
_TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+|\$|\\[()\[\],;:! ]|\\(?:left|right|quad|qquad|displaystyle)(?![a-z])|[\u200b\ufeff\u0305"“”`])
    |(?P<newline>(?:\n\s*|\A)(?:[-*•]\s|\([0-9]\)\s|[0-9]{1,2}[.)]\s(?=\s*\S))|\n\s*)
    |(?P<degree>\^\s*(?:\{\s*(?:\\circ|o|°)\s*\}|\\circ|o\b))
    |(?P<blank>_{2,}|\(\s*\)|\\underline\{[\\\sa-z]*\})
    |\\(?:text|mathrm|textrm|mathit|mathbf|textbf|operatorname)\s*\{(?P<plain>[^{}]*)\}
    |(?P<prefix>\\(?:overline|overrightarrow|overleftrightarrow|bar|angle|triangle|arc|overarc|overparen|wideparen
        |widehat|overset\s*\{\s*\\frown\s*\}|stackrel\s*\{\s*\\frown\s*\}))\s*\{(?P<marked>[A-Z ]+)\}
    |\\[dt]?frac\s*(?=[0-9]|\{[^{}]*\}\s*(?:[0-9]|\\pi)|\\pi)
        (?P<top>[0-9]|\\pi|\{[^{}]*\})\s*(?P<bottom>[0-9a-z]|\\pi|\{[^{}]*\})
    |(?P<unclear>\\sqrt\s*\[|√\s*[0-9.]+(?=[a-z]\b)|\\sqrt\s*[0-9][0-9.]*[0-9]|[0-9]*\.[0-9]+(?:\.\.\.|…))
    |(?P<formal>(?!Equal\(|Equation\()[A-Z][a-z]+[A-Za-z]*\([A-Z, ]+\))
    |(?P<number>(?:[0-9]+(?:\.[0-9]+)?|(?<![\w)°])\.[0-9]+)(?:e-?[0-9]+)?)
    |(?P<comma>(?<=[0-9]),(?=[0-9]))
    |(?P<variable>[a-zα-ορ-ωℓ]_(?:[0-9]+|\{[0-9]+\}))
    |(?P<points>[A-Z]+(?![a-z]))
    |\\[A-Za-z]+|[A-Z]?[a-z]+|_\|_|\\[|%]|//|\|\||\*\*|==|[<>!]=|.""",
    re.VERBOSE | re.DOTALL,
)
# Markdown's bold and italics. In 2**3 + 4**2 and in a * b * c the stars are arithmetic.
_EMPHASIS = re.compile(r"(?<![\w)}*])(\*{1,3}|__)(?=[^\s*_])((?:(?!\*\*|__).)*?[^\s*_])\1(?![\w({*])")
_FUNCTIONS = ("Sin(", "Cos(", "Tan(", "Sqrt(", "Add(", "Mul(", "Sub(", "Div(", "Pow(")


def scan(text: str) -> list[Token]:
    """Each token keeps its place in the text."""
    # Full-width forms are typed on East Asian keyboards.
    narrow = unstyled(text)
    return list(_scan(without_emphasis(narrow), 0))


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(lambda found: found[2].center(len(found[0])), text)


def conversion(unit: str, into: str) -> Fraction:
    """How many of the second unit of length make one of the first; 1 where either is not known."""
    known = unit in _MICRONS and into in _MICRONS
    return Fraction(_MICRONS[unit], _MICRONS[into]) if known else Fraction(1)


def expression(text: str) -> str:
    """A value as the problem language writes it. Every letter is a variable, and `3\\frac{1}{2}` is a mixed number."""
    tokens = [token for token in scan(text[:200]) if token.kind != "°"]
    if len(text) > 200 or re.search(r"[a-z][0-9]|[0-9]e-", re.sub(r"\\[a-z]+|sqrt|pi", " ", text)):
        raise InputError(f"'{text}' is not a number or an expression in small letters")
    written = _sequence([piece for token in tokens for piece in _pieces(token, text)][::-1], "")
    parse_term(written)
    return written


def amount(text: str) -> Term:
    """An expression, less any unit at its end."""
    unit = re.search(r"(?:square |sq\.? )?([a-z]+)}?(?:\^?\{?[23²]\}?)?\.?$", text.strip("$ "))
    is_unit = unit and unit.start() and (unit[1] in _UNITS or unit[1] in ("m", "in", "feet"))
    bare = text.strip("$ ")[: unit.start()].rstrip().removesuffix("\\text{") if unit and is_unit else text
    return parse_term(expression(bare))


def _scan(text: str, offset: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        kind, start, end = found.lastgroup, offset + found.start(), offset + found.end()
        if kind in ("plain", "bottom"):
            braced = "\\frac" + "".join(f"{{{(found[part] or '').strip('{}')}}}" for part in ("top", "bottom"))
            yield from (t._replace(start=start, end=end) for t in _scan(braced if found["top"] else found[kind], 0))
        elif kind == "marked":
            points = found["marked"].replace(" ", "")
            yield from spelt(_mark(found["prefix"], points, text[: found.start()]), start, end)
            yield Token(POINTS, points, start, end)
        elif kind in ("points", "number", "comma", "variable") or (
            kind == "formal" and not found[0].startswith(_FUNCTIONS)
        ):
            yield Token(f"<{kind}>", re.sub("[{} ]", "", found[0]), start, end)
        elif kind == "formal":
            name = found[0].partition("(")[0]
            yield from spelt(name, start, start + len(name))
            yield from _scan(found[0][len(name) :], start + len(name))
        elif kind != "skip":
            yield from spelt({"degree": "°", "blank": "?", "newline": "\n"}.get(kind or "", found[0]), start, end)


def _mark(command: str, points: str, before: str) -> str:
    if command == r"\widehat":
        # Over three letters, a hat is an angle in some countries and an arc in others.
        return "arc" if len(points) == 2 or before[-4:].rstrip().endswith("m") else command
    return "arc" if "frown" in command else _SYMBOLS.get(command, "")


def spelt(written: str, start: int, end: int) -> Iterator[Token]:
    word = written if written in _SYMBOLS or written[:1] == "\\" else written.lower()
    if word in _UNITS:
        yield Token(UNIT, _UNITS[word], start, end)
        return
    for part in filter(None, _SYMBOLS.get(word, word).split(" ")):
        is_variable = re.fullmatch("[a-zα-ω]", part)
        yield Token(NUMBER if part in "1234" else VARIABLE if is_variable else part, part, start, end)


def _pieces(token: Token, text: str) -> list[str]:
    """Two letters side by side are two variables, and more are a word."""
    if token.kind in (NUMBER, VARIABLE, "frac", "root", "pi", *"()^+-*/"):
        return [token.text]
    if token.kind.isalpha() and len(token.text) < 3 and text[token.start : token.end].islower():
        return list(token.text)
    if token.text.startswith("\\"):
        raise InputError(f"the LaTeX command {token.text} is not understood")
    raise InputError(f"'{text}' is not a number or an expression in small letters")


def _sequence(pieces: list[str], closing: str) -> str:
    """The pieces are taken from the end of the list."""
    text = ""
    while pieces and pieces[-1] != closing:
        if text[-1:].isdigit() and pieces[-1][0] in "0123456789.":
            raise InputError("two numbers stand side by side")
        is_fraction, item = pieces[-1] == "frac", _item(pieces)
        whole = re.search(r"(?<![\w.^])[0-9]+$", text)
        if whole and is_fraction and re.fullmatch(r"\([0-9]+/[0-9]+\)", item):
            text = f"{text[: whole.start()]}({whole[0]}+{item})"
            continue
        juxtaposed = (text[-1:].isalnum() or text[-1:] == ")") and (item[0].isalnum() or item[0] == "(")
        if juxtaposed and re.search(r"/[\w.]+$", text):
            raise InputError("a product like 1/2x is ambiguous; write it with \\frac")
        text += "*" * juxtaposed + item
    if closing and not pieces:
        raise InputError("a closing bracket is missing")
    del pieces[-1:]
    return text


def _item(pieces: list[str]) -> str:
    if not pieces:
        raise InputError("a LaTeX command lacks its argument")
    piece = pieces.pop()
    if piece == "(":
        inner = _sequence(pieces, ")")
        return inner if re.fullmatch(r"[\w.]+", inner) else f"({inner})"
    if piece == "frac":
        return f"({_item(pieces)}/{_item(pieces)})"
    return f"Sqrt({_item(pieces)})" if piece == "root" else piece
