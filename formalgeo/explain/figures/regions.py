"""Shading, and the values of areas and perimeters."""

from collections.abc import Sequence

from ...coordinates.plane import encloses
from .parts import OUTLINE, REGION, Part, edges
from .scene import Value
from .shapes import ASKED, Fill, Stroke
from .sheet import Sheet, Spot

_GRID = 14


def covers(region: Part, place: complex) -> bool:
    return sum(encloses(loop, place) for loop in (region.places, *region.loops)) % 2 == 1


def grid(places: Sequence[complex]) -> list[complex]:
    """Places spread over the box round these. They are a little askew, so that none is on a side or a diagonal."""
    xs, ys = [place.real for place in places], [place.imag for place in places]
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    steps = range(_GRID)
    return [
        complex(min(xs) + width * (i + 0.513) / _GRID, min(ys) + height * (j + 0.471) / _GRID)
        for i in steps
        for j in steps
    ]


def signed_sum(terms: Sequence[tuple[int, Part]]) -> Part | None:
    """The region whose area is this sum and difference of theirs, if no place counts twice or below zero."""
    counts = {
        sum(sign * covers(part, place) for sign, part in terms)
        for place in grid([place for _, part in terms for place in part.places])
    }
    first, *rest = (part.places[::sign] for sign, part in terms)
    return Part(REGION, first, "Shaded area", tuple(rest)) if counts <= {0, 1} else None


def mark_regions(sheet: Sheet) -> None:
    for part in sheet.scene.asked:
        if part.kind == REGION:
            sheet.under.append(Fill([part.places, *part.loops], ASKED, 0.16))
        elif part.kind == OUTLINE:
            sheet.marks += [Stroke([*loop, loop[0]], ASKED, 2.6) for loop in (part.places, *part.loops)]
    for value in sheet.scene.values:
        if value.part.kind == OUTLINE or (value.part.kind == REGION and not _write_inside(sheet, value)):
            sheet.notes.append(f"{value.part.name} = {value.words}")


def _write_inside(sheet: Sheet, value: Value) -> bool:
    """Only where no stroke cuts the region, since the value would be taken for one piece's."""
    region, words = value.part, f"Area {value.words}"
    inside = [place for place in grid(region.places) if covers(region, place)]
    cuts = (p for stroke in sheet.scene.strokes for a, b in edges(stroke.part.trace())[:-1] for p in _astride(a, b))
    if not inside or region.loops or any(covers(region, one) and covers(region, other) for one, other in cuts):
        return False
    middle = sum(inside) / len(inside)
    spots = [Spot(place, place, abs(place - middle) / 5) for place in (middle, *inside) if covers(region, place)]
    sheet.wish(value, words, spots)
    return True


def _astride(a: complex, b: complex) -> list[tuple[complex, complex]]:
    """Pairs of places just to either side of a segment."""
    aside, steps = 2j * (b - a) / (abs(b - a) or 1), 1 + int(abs(b - a) / 25)
    return [(place + aside, place - aside) for place in (a + (b - a) * (i + 0.5) / steps for i in range(steps))]
