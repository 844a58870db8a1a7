"""The solution hypertree as SVG: each statement is a box, with edges from its premises."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..figures.shapes import ASKED, GIVEN, INK
from ..figures.svg import document
from ..prose import Line
from ..terminal import INDEX
from ..typesetting.lines import wrapped
from .handout import is_a_given
from .layers import Edge, Layers

_STATEMENT, _REASON = 14, 12  # sizes of type
_LETTERS, _MOST_ROWS, _PADDING, _MARGIN = 28, 4, 7, 12
_FAINT = "#3f4b59"


class _Box(NamedTuple):
    rows: list[tuple[str, int]]  # words, and their size
    colour: str

    @classmethod
    def of(cls, statement: str, reason: str, colour: str) -> "_Box":
        rows = [(row, _STATEMENT) for row in _rows(statement, _LETTERS)]
        return cls(rows + [(row, _REASON) for row in _rows(reason, _LETTERS + 4)], colour)

    @property
    def size(self) -> complex:
        width = max((size * sum(map(_breadth, words)) for words, size in self.rows), default=0)
        return complex(width + 2 * _PADDING, sum(1.3 * size for _, size in self.rows) + 2 * _PADDING)


def draw_hypertree(lines: Sequence[Line]) -> str:
    """It has a width and a height of its own, so that a viewer scrolls it and does not shrink it."""
    boxes: dict[int | str, _Box] = {}
    premises: dict[int | str, Sequence[int | str]] = {}
    for line in lines:
        givens = () if is_a_given(line) else line.givens
        for given in givens:
            boxes[given], premises[given] = _Box.of(given, "given", GIVEN), ()
        colour = ASKED if line is lines[-1] else GIVEN if line.reason == "given" else INK
        boxes[line.number] = _Box.of(f"{line.number}. {line.statement}", line.reason, colour)
        premises[line.number] = list(dict.fromkeys((*line.premises, *givens)))
    layers = Layers({key: box.size for key, box in boxes.items()}, premises)
    edges = layers.edges()
    corners = [layers.at[key] + side * box.size.real / 2 for key, box in boxes.items() for side in (-1, 1)]
    xs = [place.real for place in (*corners, *(edge.end for edge in edges))] or [0]
    height = max((layers.at[key].imag + box.size.imag for key, box in boxes.items()), default=0)
    body = [*map(_edge, edges), *(_box(key, box, layers.at[key]) for key, box in boxes.items())]
    low, high = complex(min(xs) - _MARGIN, -height - _MARGIN), complex(max(xs) + _MARGIN, _MARGIN)
    drawn = document(body, low, high, "Solution hypertree")
    return drawn.replace(' role="img"', f' role="img" height="{(high - low).imag:.0f}"', 1)


def _rows(words: str, letters: int) -> list[str]:
    rows = wrapped(words, letters)
    return [*rows[: _MOST_ROWS - 1], rows[_MOST_ROWS - 1] + " …"] if len(rows) > _MOST_ROWS else rows


def _breadth(character: str) -> float:
    """In ems, enough for the widest of the usual fonts."""
    if character in " .,:;'()ijlftr·°²³":
        return 0.44
    return (
        1.04
        if character in "MWmw"
        else 0.66
        if character.isascii() and (character.islower() or character.isdigit())
        else 0.84
    )


def _edge(edge: Edge) -> str:
    start, leaves, end = edge
    middle = (leaves.imag + end.imag) / 2
    bend = f"C{leaves.real:.1f},{middle:.1f} {end.real:.1f},{middle:.1f} {end.real:.1f},{end.imag:.1f}"
    path = f"M{start.real:.1f},{start.imag:.1f} V{leaves.imag:.1f} {bend}"
    return f'<path d="{path}" fill="none" stroke="#64748b" stroke-width="1.3"/>'


def _box(key: int | str, box: _Box, top: complex) -> str:
    size, kind = box.size, f"box{key}" if isinstance(key, int) else "given"
    frame = f'x="{top.real - size.real / 2:.1f}" y="{top.imag:.1f}" width="{size.real:.1f}" height="{size.imag:.1f}"'
    drawn, y = f'<rect class="{kind}" {frame} rx="6" fill="white" stroke="{box.colour}"/>', top.imag + _PADDING
    for words, points in box.rows:
        y += 1.3 * points
        body = INDEX.sub(r'<tspan baseline-shift="-25%" font-size="85%">\1</tspan>', escape(words))
        style = f'font-size="{points}" fill="{box.colour if points == _STATEMENT else _FAINT}" text-anchor="middle"'
        drawn += f'<text x="{top.real:.1f}" y="{y - 0.33 * points:.1f}" {style}>{body}</text>'
    return drawn
