"""Sentences as LaTeX, all in ASCII. A command comes only from the tables here, and never from the sentence."""

import re
import unicodedata

from ...readers.notation import table
from .sentences import TIED, parts_of
from .tree import Arc, Formula, Node, Quotient, Root, Row, Script, Symbol, is_tall, kind_of

_COMMANDS = table(
    """angle: ∠; measuredangle: ∡; triangle: △ ∆; odot: ⊙; lozenge: ▱; square: □; parallel: ∥; perp: ⊥; cong: ≅ ≌;
    sim: ∼ ∽; cdot: · ⋅; times: ×; div: ÷; pm: ±; mp: ∓; approx: ≈; geq: ≥; leq: ≤; neq: ≠; equiv: ≡; to: →;
    Rightarrow: ⇒; Leftrightarrow: ⇔; in: ∈; notin: ∉; cap: ∩; cup: ∪; surd: √; ell: ℓ; infty: ∞; vert: |; prime: ′;
    therefore: ∴; because: ∵; frown: ⌒ ⌢; wedge: ^; lambda: λ; Lambda: Λ; varphi: φ; varsigma: ς; bullet: •;
    blacksquare: ∎; checkmark: ✓; leftrightarrow: ↔"""
)
_WRITTEN = {"−": "-", "°": r"^\circ", "″": "''", "∛": r"\sqrt[3]{}", "∜": r"\sqrt[4]{}"}
_GREEK = set("alpha beta gamma delta epsilon zeta eta theta iota kappa mu nu xi pi rho sigma tau upsilon".split())
_GREEK |= set("chi psi omega Gamma Delta Theta Xi Pi Sigma Upsilon Phi Psi Omega".split())
_IN_TEXT = {
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"},
    **{"|": "$|$", "‘": "`", "’": "'", "“": "``", "”": "''", '"': "''", "–": "--", "—": "---", "。": ".", "、": ","},
    **{"…": r"\ldots{}", "[": "{[}", "]": "{]}", "*": "{*}", "`": "{`}", "ß": r"\ss{}", "£": r"\pounds{}"},
    **{"ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "ł": r"\l{}", "€": "EUR~", "₹": "Rs~", "$": r"\char36{}"},
    **{special: "\\" + special for special in "#%&_{}"},
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030b\u030c\u0327", "`'^~\"rHvc", strict=True))


def latex(sentence: str, large: bool = False) -> str:
    """`large` sets fractions at full size."""
    written, before = "", " "
    for part in parts_of(sentence):
        if isinstance(part, Formula):
            style = r"\displaystyle " * (large and is_tall(part.row))
            written += f"${style}{formula(part.row, True)}$"
        else:
            written += TIED.sub("~", text(re.sub(r'(?<=[\s(])"', "“", before + part)[1:]))
        before = "x"
    return written


def text(words: str) -> str:
    """Words with no mathematics in them, such as a problem's name."""
    return "".join(map(_character, words))


def formula(row: Row, for_paper: bool = False) -> str:
    """Unless it is for paper, it has nothing that Markdown would read first, such as `\\,` or `<`."""
    written, before = "", None
    for node in row:
        piece, kind = _node(node, for_paper), kind_of(node)
        if piece.startswith(("^", "'")) and (not before or isinstance(before, Script) or kind_of(before) == "mark"):
            piece = "{}" + piece
        if kind in ("relation", "operator"):
            piece = f" {piece} " if before or kind == "relation" else f"{{}} {piece} "
        elif kind == "unit" and before:
            piece = (r"\," if for_paper else "\\ ") + piece
        elif kind == "comma":
            piece += r"\allowbreak " if for_paper else " "
        elif kind == "open" and for_paper and before and kind_of(before) == "close":
            piece = r"\allowbreak" + piece
        written += " " * bool(piece[:1].isalnum() and re.search(r"\\[A-Za-z]+$", written[-20:])) + piece
        before = node
    return written.strip().replace("  ", " ")


def _node(node: Node, for_paper: bool) -> str:
    def braced(row: Row) -> str:
        return f"{{{formula(row, for_paper)}}}"

    match node:
        case Quotient(top, bottom):
            return rf"\frac{braced(top)}{braced(bottom)}"
        case Root(inner, order):
            return r"\sqrt" + f"[{order}]" * bool(order) + braced(inner)
        case Arc(points):
            return r"\overset{\frown}" + braced(points)
        case Script(base, below, above):
            primes = above.count(Symbol("mark", "′"))
            raised = "'" * primes + f"^{braced(above[primes:])}" * bool(above[primes:])
            return (_symbol(base, for_paper) or "{}") + f"_{braced(below)}" * bool(below) + raised
        case _:
            return _symbol(node, for_paper)


def _symbol(symbol: Symbol, for_paper: bool) -> str:
    kind, said = symbol.kind, symbol.text
    if kind == "function":
        return "\\" + said
    if kind in ("word", "unit"):
        return rf"\{'text' if kind == 'word' else 'mathrm'}{{{text(said) if for_paper else said}}}"
    if said in ("<", ">") and not for_paper:
        return r"\lt" if said == "<" else r"\gt"
    if said == "′":
        return "'"
    written = _sign(said) or (said.replace(",", "{,}") if kind == "number" else said)
    if said in ("[", "]") and not for_paper:
        written = r"\lbrack" if said == "[" else r"\rbrack"
    if not written.isascii():
        return rf"\text{{{text(said)}}}"
    if said == "⊙":
        return f"{{{written}}}"  # TeX takes it for an operator
    return (r"\Bigl" if kind == "open" else r"\Bigr") * symbol.tall + written


def _sign(character: str) -> str:
    if character in _COMMANDS:
        return "\\" + _COMMANDS[character]
    name = unicodedata.name(character, "").split() if len(character) == 1 else []
    if name[:1] == ["GREEK"] and (letter := name[-1].title() if character.isupper() else name[-1].lower()) in _GREEK:
        return "\\" + letter
    return _WRITTEN.get(character, "")


def _character(character: str) -> str:
    if character.isascii() or character in _IN_TEXT:
        return _IN_TEXT.get(character, character)
    if sign := _sign(character):
        return f"${sign}$"
    letter, *accents = plain = unicodedata.normalize("NFKD", character)
    if plain.isascii():
        return text(plain)
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return rf"\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"{{[U+{ord(character):04X}]}}"
