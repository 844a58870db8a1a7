"""LaTeX that a user typed, as plain notation. It is read token by token, and what is not understood stays as text."""

import re
import unicodedata
from contextlib import suppress

from ...language.formulas import SUPERSCRIPTS
from ...language.letters import unstyled
from ...language.ordinary import shown
from ...readers.notation import VARIABLE, scan, table
from .tokens import OPERATORS, RELATIONS, UNITS

_SIGNS = {
    **{"angle": "∠", "triangle": "△", "circle": "⊙", "parallelogram": "▱", "parallel": "∥", "perpendicular": "⊥"},
    **{"similar": "∼", "congruent": "≅", "pi": "π", "-": "−", "'": "′", "arc": " arc ", "so": "⇒", "boxed": ""},
}
_COMMANDS = table(
    r"""≤: \le \leq \leqslant <=; ≥: \ge \geq \geqslant >=; ≠: \ne \neq !=; ±: \pm; ∓: \mp; ℓ: \ell; ′: \prime;
    °: \circ; …: \ldots \dots \cdots; ∈: \in; ∩: \cap; ∪: \cup; ≡: \equiv; →: \to \rightarrow; ∞: \infty; |: \mid \vert;
    ×: \times; ÷: \div; ·: \cdot *; ∡: \measuredangle; ∴: \therefore; ∵: \because; □: \square; ε: \varepsilon;
    √: \surd; λ: \lambda; Λ: \Lambda; %: \%"""
)
_STYLES = re.compile(
    r"\\(?:mathcal|mathscr|mathbb|boldsymbol|rm|bf|it|[bB]igg?[lr]?|mbox|overline(?=\s*\{\s*[A-Z]))(?![A-Za-z])"
)
_FUNCTION = re.compile(r"\\((?:arc)?(?:sin|cos|tan)|cot|sec|csc|log|ln)")
_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_SPAN = re.compile(
    rf"""(?<!\\)\$\$?(?P<dollars>[^$]+)\$\$?(?![0-9])|\\[(\[](?P<brackets>.{{1,400}}?)\\[)\]]
    |\[tex\](?P<forum>.{{1,400}}?)\[/tex\]
    |(?P<bare>[0-9]*\\[dt]?frac\s*[0-9]{{2}}|\\sqrt\s*\[[34]\]\s*{_BRACED}
        |[0-9]*\\[A-Za-z]+(?:{_BRACED}|\s(?={{))*|\^\s*(?:\\circ|{_BRACED})|_{_BRACED})""",
    re.VERBOSE,
)
_ATOM = re.compile(r"[0-9.]+°?|[∠△]?[A-Z₀-₉′]+[²³]?|[a-zα-ω][₀-₉]*[²³]?|√[0-9]+|\([^()]*\)")


class _NotUnderstood(Exception):
    pass


def plain(text: str) -> str:
    narrow = unstyled(text)

    def translated(found: re.Match[str]) -> str:
        latex = found[found.lastgroup or 0]
        is_money = re.match(r"[0-9.,]+\s[^\\=]*\b[a-z]{2}", latex) and latex[-1].isspace()
        if not is_money:
            with suppress(_NotUnderstood, RecursionError):
                said = _sequence(_pieces(latex)[::-1], "")
                if found.lastgroup == "bare":
                    around = narrow[found.start() - 1 : found.start()] + " " + narrow[found.end() : found.end() + 1]
                    is_factor = "/" in said and re.search(r"[\w\\(√^/] | [\w\\(√^/°]", around.lstrip("("))
                    return (f"({said})" if is_factor else said.rstrip()) + " " * latex[-1].isspace()
                return " ".join(said.split())
        return found[0]

    said = _SPAN.sub(translated, narrow)
    said = re.sub(r"(?<=[∠△⊙]) +|(?<=\barc )\s*arc\b|(?<=  ) +", "", said).replace("\\$", "$").replace("\\%", "%")
    return re.sub("(?<=[^ ])  +", " ", said) if said != text else text


def _pieces(latex: str) -> list[str]:
    latex = _STYLES.sub(" ", latex).replace("\\sqrt[3]", "∛").replace("\\sqrt[4]", "∜")
    latex = re.sub(r"(?<=[0-9])\{,\}(?=[0-9])", ",", re.sub(r"(?<!\\)~", " ", latex))
    pieces, end = [], 0
    for token in scan(latex):
        written = latex[token.start : token.end]
        words = re.fullmatch(r"\\(?:text|math|operator)[a-z]*\s*\{([^{}\\]*)\}", written)
        is_sign = written[:1] == "\\" or token.kind in ("°", VARIABLE) or written in (*"-'*", "||", "//")
        if is_sign and not words:
            pieces.append(_piece(token.kind, token.text, written))
        elif token.start >= end:  # one phrase may give several tokens
            said = words[1] if words else written
            is_word = not said.isupper() and (words or said in UNITS - {"m"} or (len(said) > 2 and said.isalpha()))
            pieces.append(f" {said} " if is_word else said)
        end = token.end
    return [_COMMANDS.get(piece, piece) for piece in pieces]


def _piece(kind: str, text: str, written: str) -> str:
    if written in _COMMANDS:
        return written
    if function := _FUNCTION.fullmatch(written):
        return f" {function[1]} "
    if kind in ("(", ")"):  # the reader has put braces round the parts of \frac12
        return "{" if kind == "(" else "}"
    if kind == "\\widehat":
        return "∠"
    if kind in ("frac", "root"):
        return "\\" + kind
    if text.startswith("\\") and text not in _COMMANDS:
        case = "CAPITAL" if text[1:2].isupper() else "SMALL"
        try:
            return unicodedata.lookup(f"GREEK {case} LETTER {text[1:].removeprefix('var')}")
        except KeyError:
            raise _NotUnderstood from None
    return _SIGNS.get(kind, shown(written if kind == VARIABLE and written.isalpha() else text))


def _sequence(pieces: list[str], closing: str) -> str:
    """The pieces are taken from the end of the list."""
    said = ""
    while pieces and pieces[-1] != closing:
        piece = pieces.pop()
        if piece == "\\frac":
            top, bottom = _argument(pieces), _argument(pieces)
            said += _fraction(said, top, bottom, "".join(pieces[-1:]).strip())
        elif piece in ("\\root", "∛", "∜"):
            inner = _argument(pieces)
            is_one = re.fullmatch("[0-9.]+|[A-Za-z]", inner) and not _runs_into(inner, pieces)
            said += piece.replace("\\root", "√") + (inner if is_one else f"({inner})")
        elif piece in ("^", "_"):
            script = _script(piece, _argument(pieces))
            said = said.rstrip() + (f"^({script[1:]})" if script[:1] == "^" and _runs_into(script, pieces) else script)
        elif piece == "{":
            said += _sequence(pieces, "}")
        elif piece in (*RELATIONS, *OPERATORS, ":") and said.strip()[-1:] not in ("", *RELATIONS, *OPERATORS, *"(,"):
            said = said.rstrip() + (piece if piece == "·" else f" {piece} ")
        else:
            is_list = piece == "," and not (said[-1:].isdecimal() and re.fullmatch("[0-9]{3}", "".join(pieces[-1:])))
            said += piece + " " * is_list
    if closing and not pieces:
        raise _NotUnderstood
    del pieces[-1:]
    return said


def _argument(pieces: list[str]) -> str:
    if not pieces:
        raise _NotUnderstood
    piece = pieces.pop()
    return " ".join((_sequence(pieces, "}") if piece == "{" else _sequence([piece], "")).split())


def _fraction(before: str, top: str, bottom: str, after: str) -> str:
    ends = after in ("", *RELATIONS, *"+−),}.", *UNITS - {"m"})
    if before[-1:].isdecimal() and top.isdecimal() and bottom.isdecimal():  # a mixed number
        return f" {top}{'/' if ends else '⁄'}{bottom}"
    stands_alone = ends and before.strip()[-1:] in ("", *RELATIONS, *"+−(,")
    return ("{}/{}" if stands_alone else "({}/{})").format(_bracketed(top), _bracketed(bottom))


def _runs_into(said: str, pieces: list[str]) -> bool:
    """Whether the next piece would be read as more of its last number or name."""
    return bool(re.fullmatch("[0-9][0-9.]|[A-Za-z]{2}", said[-1:] + "".join(pieces[-1:])[:1]))


def _script(sign: str, inner: str) -> str:
    if sign == "_":
        return shown("_" + (inner if re.fullmatch(r"[\w△⊙]+", inner) else f"({inner})"))
    if inner.isdecimal() and inner.isascii():
        return inner.translate(SUPERSCRIPTS)
    return inner if inner and not inner.strip("°′") else "^" + _bracketed(inner)


def _bracketed(said: str) -> str:
    return said if _ATOM.fullmatch(said) else f"({said})"
