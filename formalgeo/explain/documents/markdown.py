"""Handouts as Markdown."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..figures.drawing import Drawing
from ..prose import Line
from ..terminal import printable
from ..typesetting.markdown import markdown, text
from ..typesetting.source import plain
from .handout import Block, Handout, Layout, rows_of

Linker = Callable[[str], str]  # from a figure's SVG to its address
MARK = "<!-- Written by formalgeo -->"
_NEW_PAGE = '<div style="break-before: page"></div>'


def embedded(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()


def document(handout: Handout, layout: Layout, link: Linker = embedded) -> str:
    if layout == "worksheet":
        return worksheet(handout.title, [handout], link)
    writer = _Writer(link)
    body = [*map(markdown, handout.statement), *writer.solution(handout, layout, handout.heading)]
    return writer.finished(handout.title, body)


def worksheet(title: str, handouts: Sequence[Handout], link: Linker = embedded) -> str:
    writer, alone, body = _Writer(link), len(handouts) == 1, []
    for number, handout in enumerate(handouts, 1):
        body += [f"## Problem {number}" * (not alone), *map(markdown, handout.statement), writer.figures(handout.bare)]
        body += ["<br>" * (12 if alone else 6), ("Answer: " + r"\_" * 20) * (not handout.is_proof)]
    body += ["---", _NEW_PAGE]
    if alone:
        body += writer.solution(handouts[0], "textbook", handouts[0].heading)
        return writer.finished(title, body)
    body += ["## Answers", "\n".join(f"{n}. {markdown(each.short_answer)}" for n, each in enumerate(handouts, 1))]
    for number, handout in enumerate(handouts, 1):
        if any(block.lines for block in handout.blocks):
            body += writer.solution(handout, "textbook", f"{handout.heading} of problem {number}")
    return writer.finished(title, body)


class _Writer:
    def __init__(self, link: Linker) -> None:
        self._link = link
        self._numbers: dict[str, int] = {}  # of each figure, by its SVG

    def finished(self, title: str, body: Iterable[str]) -> str:
        """The figures' addresses come last, since an embedded one is long."""
        addresses = "\n".join(f"[figure-{number}]: {self._link(svg)}" for svg, number in self._numbers.items())
        return "\n\n".join(filter(None, [f"# {text(printable(title))}", *body, addresses, MARK])) + "\n"

    def figures(self, figures: Sequence[Drawing]) -> str:
        numbers = (self._numbers.setdefault(figure.svg(), len(self._numbers) + 1) for figure in figures)
        return " ".join(f"![Figure][figure-{number}]" for number in numbers)

    def solution(self, handout: Handout, layout: Layout, heading: str) -> Iterator[str]:
        yield from (f"> **Warning:** {markdown(warning)}" for warning in handout.warnings)
        yield f"## {heading}"
        for block in handout.blocks:
            yield from self._block(block, layout, *handout.closing(block))
        yield markdown(handout.presumptions)
        if handout.reading:
            yield "<details><summary>How the text was read</summary>"
            yield "\n".join(f"- {text(printable(plain(read)))}" for read in handout.reading)
            yield "</details>"

    def _block(self, block: Block, layout: Layout, label: str, verdict: str) -> Iterator[str]:
        yield f"### {markdown(block.heading)}" * bool(block.heading)
        yield self.figures(block.figures)
        if block.lines and layout == "two-column":
            yield "\n".join(["| | Statements | Reasons |", "|--:|:--|:--|", *map(_table_rows, block.lines)])
        else:
            yield "\n".join(map(_item, block.lines))
        yield f"**{label}:** " * bool(label) + markdown(verdict)
        yield from map(markdown, block.notes)


def _item(line: Line) -> str:
    rows = (
        f"{markdown(said)} &ensp; {markdown(reason)}" if reason else markdown(said)
        for _, said, reason in rows_of(line, True)
    )
    number = f"{line.number}. "
    heading = f"\n**{markdown(line.heading)}**\n\n" * bool(line.heading)
    return heading + number + f" <br>\n{' ' * len(number)}&emsp; ".join(rows)


def _table_rows(line: Line) -> str:
    return f"| | **{markdown(line.heading)}** | |\n" * bool(line.heading) + "\n".join(
        f"| {'' if indent else f'{line.number}.'} | {markdown(said)} | {markdown(reason)} |"
        for indent, said, reason in rows_of(line)
    )
