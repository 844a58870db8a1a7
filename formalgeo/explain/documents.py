"""A proof in Markdown and in LaTeX."""

import re
import unicodedata
from collections.abc import Iterator

from ..proof.record import Result
from .prose import Line, Prose
from .terminal import INDEX, printable

_SYMBOLS = {
    **{"∠": r"\angle ", "△": r"\triangle ", "∥": r"\parallel ", "⊥": r"\perp ", "≅": r"\cong ", "∼": r"\sim "},
    **{"⊙": r"\odot ", "π": r"\pi ", "·": r"\cdot ", "−": "-", "°": r"^\circ ", "≈": r"\approx ", ">": ">", "<": "<"},
    **{"√": r"\surd ", "|": "|", "≥": r"\geq ", "≤": r"\leq ", "≠": r"\neq ", "×": r"\times ", "÷": r"\div ", "′": "'"},
    **{"∡": r"\angle ", "Δ": r"\Delta ", "∽": r"\sim ", "≌": r"\cong ", "▱": r"\diamond ", "±": r"\pm ", "→": r"\to "},
    **{"∈": r"\in ", "∩": r"\cap "},
}
_SPECIAL = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {
    c: "\\" + c for c in "#$%&_{}"
}
_PUNCTUATION = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "---", "。": ".", "、": ","}
_GREEK = set(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa mu nu xi rho sigma tau phi chi psi omega".split()
)
_CAPITAL_GREEK = set("gamma delta theta lamda xi sigma phi psi omega".split())


def markdown(result: Result, prose: Prose) -> str:
    warnings = [f"Warning: {_md(warning)}" for warning in result.warnings]
    return "\n\n".join(filter(None, [f"# {_md(result.problem)}", *warnings, *_paragraphs(prose, 2)])) + "\n"


def _paragraphs(prose: Prose, level: int) -> Iterator[str]:
    yield _md(prose.question)
    yield "\n".join(f"- {_md(line)}" for line in prose.reading)
    for section in prose.sections:
        yield from (f"{'#' * level} {_md(section.title)}", *_paragraphs(section, level + 1))
    yield f"{'#' * level} Together" * bool(prose.sections)
    yield "\n".join(row for line in prose.lines for row in _md_rows(line))
    yield f"**{_md(prose.verdict)}**"
    yield from map(_md, prose.notes)


def _md_rows(line: Line) -> Iterator[str]:
    yield f"{line.number}. {_md(line.statement)} — *{_md(line.reason)}{line.cites}*"
    for link in line.links:
        yield " " * len(f"{line.number}. ") + f"- {_md(link.statement)}" + f" — *{_md(link.why)}*" * bool(link.why)


def _md(words: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&$!])", r"\\\1", printable(words))


def latex(result: Result, prose: Prose) -> str:
    return "\n".join(
        [
            r"\documentclass{article}",
            r"\begin{document}",
            rf"\section*{{{_tex(result.problem)}}}",
            *(rf"Warning: {_tex(warning)}\par" for warning in result.warnings),
            *_tex_lines(prose, "sub"),
            r"\end{document}",
            "",
        ]
    )


def _tex_lines(prose: Prose, level: str) -> Iterator[str]:
    yield _tex(prose.question)
    if prose.reading:
        yield from (r"\begin{itemize}", *(rf"  \item {{}}{_tex(line)}" for line in prose.reading), r"\end{itemize}")
    for section in prose.sections:
        yield from (rf"\{level}section*{{{_tex(section.title)}}}", *_tex_lines(section, "subsub"))
    yield from [rf"\{level}section*{{Together}}"] * bool(prose.sections)
    steps = []
    for line in prose.lines:
        steps.append(rf"  \item {{}}{_tex(line.statement)} \quad \emph{{{_tex(line.reason)}{line.cites}}}")
        for link in line.links:
            indent = 3 if link.statement.startswith("=") else 1
            steps.append(rf"    \\ \hspace*{{{indent}em}}{_tex(link.statement)} \quad \emph{{{_tex(link.why)}}}")
    yield from [r"\begin{enumerate}", *steps, r"\end{enumerate}"] if steps else [r"\par"]
    yield rf"\textbf{{{_tex(prose.verdict)}}}"
    yield from (rf"\par\smallskip\noindent{{\small {_tex(note)}}}" for note in prose.notes)


def _tex(words: str) -> str:
    """Plain pdfLaTeX can set the result, with no package."""
    text, rest = "", printable(words)
    while rest:
        if index := INDEX.match(rest[:40], 1):
            text, rest = text + rf"{rest[0]}\ensuremath{{_{{{index[1]}}}}}", rest[index.end() :]
            continue
        if root := re.match(r"√([\d.]+|\w+)", rest):
            inner, rest = root[1], rest[root.end() :]
        elif rest.startswith("√(") and (end := _closing(rest)):
            inner, rest = rest[2:end], rest[end + 1 :]
        else:
            text, rest = text + _character(rest[0]), rest[1:]
            continue
        text += rf"\ensuremath{{\sqrt{{\mbox{{{_tex(inner)}}}}}}}"
    return text


def _closing(text: str) -> int:
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character == ")" and not depth:
            return index
    return 0


def _character(character: str) -> str:
    name = unicodedata.name(character, "unnamed").lower().split()
    if character in _SYMBOLS:
        return rf"\ensuremath{{{_SYMBOLS[character].strip()}}}"
    if character.isascii():
        return _SPECIAL.get(character, character)
    if name[0] == "superscript" and character.isdigit():
        return rf"\ensuremath{{^{unicodedata.digit(character)}}}"
    if name[0] == "subscript" and character.isdigit():
        return rf"\ensuremath{{_{unicodedata.digit(character)}}}"
    if name[0] == "vulgar":
        above, below = unicodedata.normalize("NFKC", character).split("⁄")
        return rf"\ensuremath{{\frac{{{above}}}{{{below}}}}}"
    if (plain := _PUNCTUATION.get(character, unicodedata.normalize("NFKC", character))).isascii():
        return "".join(map(_character, plain))
    if name[0] == "greek" and name[-1] in (_CAPITAL_GREEK if character.isupper() else _GREEK | {"lamda"}):
        letter = name[-1].replace("lamda", "lambda")
        return rf"\ensuremath{{\{letter.title() if character.isupper() else letter}}}"
    return character if "À" <= character <= "ü" and character not in "ÐÞðþ" else f"[U+{ord(character):04X}]"
