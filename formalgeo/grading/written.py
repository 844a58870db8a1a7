"""A solution as its writer meant it to look. LaTeX and Markdown's emphasis are set, and all else stays as typed."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple

from ..explain.terminal import printable
from ..explain.typesetting.mathml import html
from ..explain.typesetting.source import plain
from ..marking.solutions.record import Span
from ..readers.words.solutions.markup import without_markup

_DELIMITERS = re.compile(
    r"\A(?:\$\$?|\\[(\[])|(?:\$\$?|\\[)\]])\Z|\\(?:begin|end)\{[a-z]+\*?\}|(?<!\\)&|\\(?:left|right)\b"
)
_STRONG = re.compile(r"(?<![0-9a-z)])(\*\*)(?=\S)[^\n]{1,400}?(\*\*)(?![0-9(])|^(#{1,6} +)[^\n]+()", re.MULTILINE)


class Look(NamedTuple):
    is_maths: bool = False
    is_strong: bool = False
    is_boxed: bool = False


class Written:
    """Each character has a look, or None if it is only markup. So a span may begin or end inside a formula."""

    def __init__(self, text: str) -> None:
        self._letters = list(text)
        self._looks: list[Look | None] = [Look()] * len(text)
        _, zones, boxes, *_ = without_markup(text)
        for start, end in zones:
            if not (text[end - 1] == "$" and text[end : end + 1].isdecimal()):  # as in "from $5 to $6"
                self._set_maths(text, start, end)
        for start, end in boxes:
            self._set(start, end, is_maths=True, is_boxed=True)
            self._hide(start, text.find("{", start) + 1)
            self._hide(end - 1, end)
        for found in _STRONG.finditer(text):
            self._set(*found.span(), is_strong=True)
            for group in range(1, 5):
                self._hide(*found.span(group))

    def _set_maths(self, text: str, start: int, end: int) -> None:
        self._set(start, end, is_maths=True)
        for found in _DELIMITERS.finditer(text[start:end]):
            self._hide(start + found.start(), start + found.end())
        self._letters[start:end] = text[start:end].replace("\n", " ").replace("\\\\", " \n")

    def _set(self, start: int, end: int, **changes: bool) -> None:
        self._looks[start:end] = [look and look._replace(**changes) for look in self._looks[start:end]]

    def _hide(self, start: int, end: int) -> None:
        self._looks[start:end] = [None] * (end - start)

    def is_break(self, at: int) -> bool:
        return self._letters[at] == "\n"

    def _runs(self, span: Span) -> Iterator[tuple[Look, str]]:
        shown = ((look, self._letters[at]) for at in range(*span) if (look := self._looks[at]))
        for look, run in groupby(shown, lambda pair: pair[0]):
            yield look, "".join(letter for _, letter in run)

    def html(self, span: Span) -> str:
        pieces = []
        for look, run in self._runs(span):
            piece = "\n".join(_typeset(line, look) for line in run.replace("\r", "").split("\n"))
            piece = f'<span class="boxed">{piece}</span>' if look.is_boxed else piece
            pieces.append(f"<b>{piece}</b>" if look.is_strong else piece)
        return "".join(pieces)

    def text(self, span: Span) -> str:
        runs = (" ".join(_plain(line, look) for line in run.split("\n")) for look, run in self._runs(span))
        return " ".join("".join(runs).split())


def as_plain_text(solution: str, span: Span | None) -> str:
    return Written(solution).text(span) if span else ""


def _plain(run: str, look: Look) -> str:
    """LaTeX that is not understood stays as it was typed."""
    if not (words := " ".join(run.split())) or not (look.is_maths or "\\" in run):
        return run
    said = plain(f"${words}$" if look.is_maths else words)
    said = plain(words) if said == f"${words}$" else said
    return " " * run[0].isspace() + said + " " * run[-1].isspace()


def _typeset(line: str, look: Look) -> str:
    said = _plain(line, look)
    if said.strip() and (look.is_maths or said != line):
        return " " * said[0].isspace() + html(said) + " " * said[-1].isspace()
    return escape(printable(re.sub(r"[^\S ]", " ", line.expandtabs(4))))
