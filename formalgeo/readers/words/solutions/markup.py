"""Markdown and LaTeX taken out of a solution. Every character keeps its place, so that spans are of the original."""

import re
from functools import partial
from typing import NamedTuple

from ....language.letters import unstyled
from .syntax import Span

PAD = "\u200b"  # the scanner passes over it, and it is no space
ROUNDED, ASIDE = "≐", "¦"  # stand for "to 2 d.p.", and for a gap such as \quad
_GREEK = dict(zip("delta epsilon lambda mu rho sigma tau psi omega ell".split(), "δελμρστψωλ", strict=True))
_BRACED = r"\s*\{((?:[^{}]|\{[^{}]{0,200}\}){0,400})\}"
_STYLES = (
    "text|textbf|textit|textrm|mathrm|mathbf|mathit|mathsf|operatorname|mbox|emph|boldsymbol|overline|underline|bar"
)
_MATHS = re.compile(
    r"(?s)\$\$.{1,3000}?\$\$|\\\[.{1,3000}?\\\]|\\\(.{1,1000}?\\\)|(?<!\\)\$(?:[^$\n]|\n(?!\n)){1,1000}\$"
    r"|\\begin\{(align|equation|gather|eqnarray|aligned)\*?\}.{1,3000}?\\end\{\1\*?\}"
)
_COUNT = r"(?:[0-9]|one|two|three|four)"
_PRECISION = (
    rf"(?i)(?:(?:correct|rounded|rounding|round) )?(?:to )?\b{_COUNT}[ -]?"
    r"(?:d\.? ?p\b\.?|s\.? ?f\b\.?|decimals?(?: places?)?|sig(?:nificant|\.)? ?(?:fig(?:ure)?s?|digits?)\.?)"
    r"|(?:(?:correct|rounded|rounding) )?(?:to )?(?:the )?nearest (?:whole |square )?[a-z0-9.]*[a-z0-9]"
    r"(?: of an? [a-z]+)?"
)
_REWRITES = [
    (r"\r", " "),
    (r"\\[!,;: ](?=[0-9]{3}(?![0-9]))(?<=[0-9]..)|(?<=[0-9])\{,\}", ","),
    (r"(?<!\\)\\[,;: ]|\\hspace\{[^{}]*\}|(?<=\S)~(?=\\text|\\mathrm)|(?<=\{)~|\u00a0|`", " "),
    (r"\\\\(?:\[[0-9.]+[a-z]+\])?|\\(?:begin|end)\{[a-z*]+\}(?:\{[lcr|]+\})?|\\item\b|<br ?/?>", "\n"),
    (r"</?(?:[a-z_]{4,20}|p|b|i|em)>", "\n"),
    (r"\\(?:tag|label|color)\*?\{[^{}]*\}|\\(?:[bB]igg?[lr]?|nonumber|notag|left|right|!)(?![a-z])|\\\$|[£€₹]", ""),
    (r"\\q?quad", ASIDE),
    (r"\{([^{}]{1,80})\\over(?![a-z])([^{}]{1,80})\}", r"(\1)/(\2)"),
    (r"(\bratio\b[^.\n]{0,80} is [0-9]+ )to(?= [0-9])", r"\1:"),
    (r"(?<=[\w°²)])(?:  +|\t+)(?=[\w∠△∡])", ASIDE + " "),
    (r"\\(?:vec|overrightarrow|mathbb|dot)(?![a-z])", "@"),
    (r"(?<=[0-9])\.([0-9]*)\\overline\{([0-9]+)\}", r".\1\2\2\2"),
    (r"(?<=[0-9])(?:\.{3}|…|\s*\\[lc]?dots)(?!\s*[+,])", ""),
    (r"\.{3}(?= ?[-+])", "…"),
    (r"\bar ?\([△∆Δ]?(?=[A-Z]{3,8}\))", "A("),
    (r"(?<=[A-Z]{2})(?:\.| \. )(?=[A-Z]{2})", "·"),
    (r"\^\s*\{?\s*\\prime\s*\}?|[′’]", "'"),
    (r"(?<=[a-z])n't\b", " ¬"),
    (r"(?<=[a-z]{2})'(?:s|ll|ve|re|d)\b|(?<=[a-z]{2}s)'|(?<=\bI)'(?:ll|ve|m|d)\b", ""),
    (r"(?i)\b(?:i\.e\.?|that is,|in other words)", "⇒"),
    (r"(?i)\b(approx|sq|ans|opp|adj|alt|corr|vert|isos|ext|int|eq|no|cu)\.(?= ?[a-z0-9∠(:=])", r"\1"),
    (r"(?i)\bw\.l\.o\.g\.?", "wlog"),
    (r"(?i)\bq\.?e\.?d\b\.?|\\(?:blacksquare|square|qed|Box)(?!\s*[A-Za-z])|[∎□■](?!\s*[A-Z])", "qed"),
    (_PRECISION, ROUNDED),
    (r"(?i)(?:(?<=answer)|(?<=ans)) ?[-–—] ", ":"),
    (r"(?i)[(\[]\s*[0-9]{1,2} marks?\s*[)\]]", ""),
    (r"(?m)^[ \t]*(?:#+|>|[–—](?= [0-9])|[-–—+](?= ?(?:∠|\\angle|[A-Z])))", ""),
    (r"(?<![0-9a-z)])\*{2,3}|\*{2,3}(?![0-9(])", ""),
    (r"(?im)^[ \t\u200b]*(?:[-*•] )?\u200b*(?:step ?[0-9]+\u200b*[:.)]?|\(?[0-9]{1,2}[.)](?=[ \t\u200b]+\S))", ""),
    (r"\\(?:Longrightarrow|Leftrightarrow|longrightarrow|rightarrow|iff|to)(?![a-z])|[=-]+>|[→⟹⟶⇔⟺]", "⇒"),
    (r"\\(?:neq?|not\s*=)(?![a-z])|!=|=/=|\\(?:stackrel|overset)\{\?\}\{=\}|\?=|=\?(?= ?[0-9])|≟", "≠"),
    (r"\\geq?(?:slant)?(?![a-z])|>=", "≥"),
    (r"\\leq?(?:slant)?(?![a-z])|<=", "≤"),
    (r"\\pm(?![a-z])|\+/-|\+-", "±"),
    (r"\\checkmark|[✔✅]", "✓"),
    (r"\\simeq|[≃≒]|~=|(?<![A-Z$] )(?<![A-Z])~(?= ?[0-9])", "≈"),
    (r"\\[lr]?vert|\\mid", "|"),
    (r"\\measuredangle|∡", "∢"),
    (r"(?<![0-9A-Z)°] )(?<![0-9A-Z)°])<(?= ?[A-Z]{3}\b|[A-Z]\b|[a-z]{3}\b)|<(?=[A-Z]{3}\b)", "∠"),
    (r"\\(?:wide)?hat ?\{([A-Z]|[A-Z]{3})\}(?![A-Z])", r"∠\1"),
    (r"([A-Z])(?:\\hat ?\{?([A-Z])\}?)([A-Z])", r"∠\1\2\3"),
    (r"(?<![a-z])(?<![0-9] )m ?(?=\(?(?:∠|⌒|\\(?:angle|overset|stackrel|widehat|overarc|arc|wideparen)))", ""),
    (r"\\widehat(?= ?\{[A-Z]{2}\})", r"\\arc"),
    (r"(?<=[0-9] )m(?=∠|\\angle|\\overset)", ""),
    (r"\\?\b(?:arc|a)(?=sin|cos|tan)", "¡"),
    (r"(?<=[0-9])o\b|(?<=[0-9])\^0(?![0-9.])|⁰|(?<![\^{])\\circ", "°"),
    *((rf"\\{name}(?![a-z])", letter) for name, letter in _GREEK.items()),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]
_STYLED = re.compile(rf"(\\(?:{_STYLES})\s*\{{)(?:[^{{}}]|\{{[^{{}}]{{0,200}}\}}){{0,400}}(\}})")
_BOX = re.compile(r"\\(?:boxed|fbox)\s*\{")
_LONGEST_BOX = 600


class Plain(NamedTuple):
    text: str
    zones: list[Span]  # of mathematics
    boxes: list[Span]


def without_markup(solution: str) -> Plain:
    text = unstyled(solution)
    zones = [found.span() for found in _MATHS.finditer(text)]
    letters = list(text)
    for start, end in zones:
        inside = re.sub(r"\n(?=\s*[-+])|&", PAD, text[start:end])
        letters[start:end] = inside
    text, boxes = _unboxed("".join(letters))
    zones = _with_boxes(zones, boxes)
    for pattern, replacement in _COMPILED:
        text = pattern.sub(partial(_padded, replacement), text)
    for _ in range(2):
        text = _STYLED.sub(lambda found: PAD * len(found[1]) + found[0][len(found[1]) : -1] + PAD, text)
    return Plain(text, zones, boxes)


def _with_boxes(zones: list[Span], boxes: list[Span]) -> list[Span]:
    """A box holds mathematics, with or without dollar signs round it."""
    kept: list[Span] = []
    for zone in sorted((*zones, *boxes)):
        kept += [zone] * (not kept or kept[-1][1] <= zone[0])
    return kept


def _padded(replacement: str, found: re.Match[str]) -> str:
    return (found.expand(replacement) if "\\" in replacement else replacement).ljust(len(found[0]), PAD)[
        : len(found[0])
    ]


def _unboxed(text: str) -> tuple[str, list[Span]]:
    letters, boxes = list(text), []
    for box in _BOX.finditer(text):
        depth = 1
        for brace in re.finditer("[{}]", text[box.end() : box.end() + _LONGEST_BOX]):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                end = box.end() + brace.start()
                letters[box.start() : box.end()], letters[end] = PAD * len(box[0]), PAD
                boxes.append((box.start(), end + 1))
                break
    return "".join(letters), boxes
