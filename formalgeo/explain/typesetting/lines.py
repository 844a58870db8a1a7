"""Sentences as lines of plain text, broken between formulas and not inside them."""

import re
from collections.abc import Iterator

from rich.cells import cell_len

from ..terminal import printable
from .tokens import OPERATORS, RELATIONS, runs

_GLUE = "\0"  # printable text has none
# Where a piece that is too wide for any line is cut, the best place first.
_CUTS = (
    rf"(?={_GLUE}[{RELATIONS}])",
    r"(?<=\)·)(?=\()",
    f"(?={_GLUE}[+−]{_GLUE})",
    rf"(?={_GLUE})|(?<=[{OPERATORS}/])(?!{_GLUE})",
    "(?<=.)",
)


def wrapped(sentence: str, columns: int) -> list[str]:
    text = printable(" ".join(sentence.split()))
    glued = list(text)
    for run in runs(text):
        glued[run[0].start : run[-1].end] = text[run[0].start : run[-1].end].replace(" ", _GLUE)
    words = re.sub(r"(?<=[0-9],) (?=[0-9]+[,)])", _GLUE, "".join(glued)).split()
    lines: list[str] = []
    for word in words:
        for place, piece in enumerate(_pieces(word, columns, 0)):
            joined = lines[-1] + " " * (not place) + piece if lines else ""
            if joined and cell_len(joined) <= columns:
                lines[-1] = joined
            else:
                lines.append(piece.lstrip())
    return [line.rstrip() for line in lines]


def _pieces(word: str, columns: int, level: int) -> Iterator[str]:
    if cell_len(word.replace(_GLUE, " ")) <= columns or level == len(_CUTS):
        yield word.replace(_GLUE, " ")
        return
    for piece in filter(None, re.split(_CUTS[level], word)):
        yield from _pieces(piece, columns, level + 1)
