"""The solution hypertree as SVG: statements are boxes, and each theorem is an edge from its premises."""

import statistics
from collections.abc import Mapping, Sequence
from textwrap import shorten

from .figures.canvas import half_size
from .figures.shapes import ASKED, GIVEN, INK, Label
from .figures.svg import document, element, xy
from .prose import Line, Prose

_ROW, _GAP, _SIZE = 78, 18, 13


def draw_hypertree(prose: Prose, weights: Mapping[int, float] | None = None) -> str:
    """`weights` shades lines by a share from 0 to 1."""
    labels = {line.number: f"{line.number}. {shorten(line.statement, 46, placeholder='…')}" for line in prose.lines}
    reasons = {
        line.number: "algebra" if line.reason.startswith("from ") else shorten(line.reason, 44, placeholder="…")
        for line in prose.lines
    }
    widths = {n: max(2 * half_size(labels[n], _SIZE).real + 10, 2 * half_size(reasons[n], 10).real) for n in labels}
    at = _layout(prose.lines, widths)
    edges, boxes = [], []
    for line in prose.lines:
        place, width = at[line.number], widths[line.number]
        for premise in line.premises:
            start, end = at[premise] - 19j, place + 19j
            path = f"M{xy(start)} C{xy(start - 26j)} {xy(end + 26j)} {xy(end)}"
            edges.append(f'<path d="{path}" fill="none" stroke="#94a3b8" stroke-width="1.3"/>')
        colour = ASKED if line is prose.lines[-1] else GIVEN if line.reason == "given" else INK
        frame = f'x="{place.real - width / 2:.1f}" y="{-place.imag - 19:.1f}" width="{width:.1f}" height="38" rx="6"'
        boxes.append(f'<rect class="box{line.number}" {frame} fill="white" stroke="{colour}"/>')
        if weights:
            boxes.append(f'<rect {frame} fill="#f59e0b" opacity="{weights.get(line.number, 0):.2f}"/>')
        boxes += [
            element(Label(place + 7j, labels[line.number], colour, _SIZE)),
            element(Label(place - 10j, reasons[line.number], "#52606d", 10)),
        ]
    left = min((at[n].real - widths[n] / 2 for n in at), default=0)
    right = max((at[n].real + widths[n] / 2 for n in at), default=0)
    bottom = min((place.imag for place in at.values()), default=0)
    return document([*edges, *boxes], complex(left - 12, bottom - 32), complex(right + 12, 32), "Solution hypertree")


def _layout(lines: Sequence[Line], widths: Mapping[int, float]) -> dict[int, complex]:
    """Each line sits one row above its first use, as near as it can to the lines that use it."""
    users = {line.number: [other.number for other in lines if line.number in other.premises] for line in lines}
    height: dict[int, int] = {}
    for line in reversed(lines):
        height[line.number] = max((height[user] + 1 for user in users[line.number]), default=0)
    at: dict[int, complex] = {}
    top = max(height.values(), default=0)
    for level in sorted(set(height.values())):
        wish = {n: statistics.fmean([at[user].real for user in users[n]] or [0]) for n in height if height[n] == level}
        row, edge = {}, -float("inf")
        for number in sorted(wish, key=lambda number: (wish[number], number)):
            row[number] = max(wish[number], edge + widths[number] / 2)
            edge = row[number] + widths[number] / 2 + _GAP
        shift = statistics.fmean(wish[number] - row[number] for number in row)
        at |= {number: complex(x + shift, (level - top) * _ROW) for number, x in row.items()}
    return at
