"""The squares, ticks, arrows and arcs of a picture, each with what it may be about."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...coordinates import plane
from .drawing import Drawing, nearest_on
from .maps import LETTER, MARKS, STRIDE, Map
from .owners import ANGLE, ARC, LENGTH, LINE, Owner
from .view import View

_FAINTEST, _EVEN = 0.18, 0.33  # the score of a mark that is still considered, and of one that is as likely as not
_STEEP = 16
_ON = 0.55 * LETTER
_OFF_RIGHT = math.radians(17)
_MOST = 60


class Marking(NamedTuple):
    cost: float
    kind: Map
    strokes: int
    owner: Owner


class Mark(NamedTuple):
    place: complex
    markings: list[Marking]
    absence: float  # the cost of taking it for nothing


def marks_in(view: View, drawing: Drawing) -> list[Mark]:
    peaks = [(peak, kind) for kind in MARKS for peak in view.peaks(kind, _FAINTEST, 3)]
    marks: list[Mark] = []
    for (place, score), kind in sorted(peaks, key=lambda found: -found[0].score)[:_MOST]:
        absence = _STEEP * (score - _EVEN)
        owners = list(_OWNERS[kind](place, drawing))
        least = min((cost for cost, _ in owners), default=0)
        # Lines with arrows pair off by their directions, so their arrows need no counting.
        counts = [(0.0, 1)] if kind in (Map.SQUARE, Map.ARROW) else _counts(view, place)
        found = [Marking(a - min(least, 2) + b, kind, count, owner) for a, owner in owners for b, count in counts]
        rival = next((mark for mark in marks if abs(mark.place - place) < 0.5 * LETTER), None)
        if rival:  # one piece of ink is one mark
            rival.markings.extend(each._replace(cost=each.cost + rival.absence - absence) for each in found)
        elif found:
            marks.append(Mark(place, found, absence))
    return marks


def _counts(view: View, place: complex) -> list[tuple[float, int]]:
    row, column = (max(1, int(value / STRIDE)) for value in (place.imag, place.real))
    chances = view.maps[Map.STROKES :, row - 1 : row + 2, column - 1 : column + 2].mean((1, 2))
    return [(float(np.log(chances.max() / (chance + 1e-9))), count) for count, chance in enumerate(chances, 1)]


def _in_angles(place: complex, drawing: Drawing, right: bool) -> Iterator[tuple[float, Owner]]:
    for vertex, corner in enumerate(drawing.points):
        distance = abs(place - corner) / LETTER
        for start, end, wedge in drawing.angles(vertex) if distance < (1.9 if right else 4) else ():
            off = abs(wedge.share(place) - 0.5)
            if off < 0.6 and (not right or abs(wedge.sweep - math.pi / 2) < _OFF_RIGHT):
                skew = 0 if not right else (abs(wedge.sweep - math.pi / 2) / math.radians(5)) ** 2 / 2
                cost = 2.5 * max(0, distance - 0.9) + 25 * off**2 + skew + (not right) * 2 * (wedge.parts - 1)
                yield (
                    cost + 3 * (wedge.sweep > math.pi),
                    Owner(ANGLE, (start.points[0], vertex, end.points[0]), sweep=wedge.sweep),
                )


def _on_parts(place: complex, drawing: Drawing) -> Iterator[tuple[float, Owner]]:
    """A tick is near the middle of what it marks."""
    for points in drawing.segments():
        a, b = drawing.points[points[0]], drawing.points[points[-1]]
        if (gap := abs(place - (foot := nearest_on(place, a, b)))) < _ON and foot not in (a, b):
            off = abs(foot - (a + b) / 2) / abs(b - a)
            yield (gap / 3) ** 2 + min(40 * off**2, 14 * off) + 1.3 * (len(points) - 2), Owner(LENGTH, points)
    for circle, ring in enumerate(drawing.rings):
        for points, wedge in drawing.arcs(circle) if ring.off(place) < _ON else ():
            if (off := abs(wedge.share(place) - 0.5)) < 0.5:
                cost = (ring.off(place) / 3) ** 2 + 40 * off**2 + 1.3 * (len(points) - 2)
                yield cost, Owner(ARC, points, circle, wedge.sweep)


def _on_lines(place: complex, drawing: Drawing) -> Iterator[tuple[float, Owner]]:
    """The head at a line's end is no mark."""
    if any(drawing.is_loose_end(point) and abs(at - place) < 0.9 * LETTER for point, at in enumerate(drawing.points)):
        return
    for line in drawing.lines:
        if (gap := abs(place - nearest_on(place, drawing.points[line[0]], drawing.points[line[-1]]))) < _ON:
            yield (gap / 2.5) ** 2, Owner(LINE, (line[0], line[-1]))


_OWNERS = {
    Map.SQUARE: lambda place, drawing: _in_angles(place, drawing, True),
    Map.ARC: lambda place, drawing: _in_angles(place, drawing, False),
    Map.TICK: _on_parts,
    Map.ARROW: _on_lines,
}


def unlikeness(first: Owner, second: Owner, drawing: Drawing) -> float:
    """How unlike two things look that have the same mark. At 1 they are hardly meant to be alike."""
    if first.kind != second.kind:
        return math.inf
    if first.kind in (ANGLE, ARC):
        return abs(first.sweep - second.sweep) / math.radians(12)
    u, v = (drawing.points[owner.points[-1]] - drawing.points[owner.points[0]] for owner in (first, second))
    if first.kind == LINE:
        return abs(plane.cross(plane.unit(u), plane.unit(v))) / math.sin(math.radians(10))
    return abs(math.log(abs(u) / abs(v))) / 0.3
