"""The marks of segments: ticks, arrows, lengths, dimension lines, radii and diameters."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ...coordinates.plane import dot, unit
from .parts import ARC, DIAMETER, HEIGHT, RADIUS, SEGMENT, Part, segment
from .scene import Value
from .shapes import ASKED, Stroke
from .sheet import THIN, Sheet, Spot, beside, colour_of, led, ways

_MOST_TICKS, _MOST_ARROWS = 4, 3
_OFFSET = 32  # of a dimension line: the names of points go between it and its segment


def mark_lengths(sheet: Sheet) -> None:
    scene = sheet.scene
    sheet.marks += [Stroke(part.places, ASKED, 2.4) for part in scene.asked if part.kind == SEGMENT]
    ticked = _tick(sheet)
    for count, group in enumerate(scene.parallel[:_MOST_ARROWS], 1):
        _arrows(sheet, group, count, ticked)
    values = [value for value in scene.values if value.part.kind == SEGMENT]
    values += [v._replace(part=segment(*v.part.ends, v.part.name)) for v in scene.values if v.part.kind == HEIGHT]
    for value in scene.values:
        if value.part.kind in (RADIUS, DIAMETER):
            _spoke(sheet, value, values)
    dimensions: list[tuple[Part, complex]] = []  # each, and how far out it goes with its label
    for value in sorted(values, key=lambda value: abs(value.part.places[0] - value.part.places[1])):
        a, b = value.part.places
        if not scene.within(a, b):
            _label(sheet, value, value.words, a, b)
        elif not _dimension(sheet, value, dimensions, values):
            _label(sheet, value, f"{value.part.name} = {value.words}" if value.part.name else value.words, a, b)


def _free(sheet: Sheet, a: complex, b: complex) -> tuple[complex, float]:
    """The middle and the length of the longest piece that nothing cuts."""
    cuts = sorted([0, *sheet.crossings(a, b), *sheet.scene.within(a, b), 1])
    start, end = max(pairwise(cuts), key=lambda piece: round(piece[1] - piece[0], 3))
    return a + (b - a) * (start + end) / 2, abs(b - a) * (end - start)


def _tick(sheet: Sheet) -> list[complex]:
    """Ticks on a segment that has a point inside would be taken for one piece's, so a note says it instead."""
    scene, ticked, count = sheet.scene, [], 0
    for group in (group for group in scene.equal if group[0].kind == SEGMENT):
        whole = [part for part in group if not scene.within(*part.ends, own=True)] if count < _MOST_TICKS else []
        if len(whole) < len(group) <= 3 and all(part.name for part in group):
            sheet.notes.append(" = ".join(part.name for part in group))
        if len(whole) < 2 or len(whole) < len(group) == 4:
            continue
        count += 1
        for a, b in (part.places for part in whole):
            is_cut = any(abs(share - 0.5) * abs(b - a) < 12 for share in sheet.crossings(a, b))
            middle, way = _free(sheet, a, b)[0] if is_cut else (a + b) / 2, unit(b - a)
            ticked.append(middle)
            for tick in range(count):
                place = middle + way * 4 * (tick - (count - 1) / 2)
                sheet.mark([place - 5j * way, place + 5j * way])
    return ticked


def _arrows(sheet: Sheet, group: list[Part], count: int, ticked: list[complex]) -> None:
    first = unit(group[0].places[1] - group[0].places[0])
    first *= math.copysign(1, first.real + 0.01 * first.imag)
    for a, b in (part.places for part in group):
        way = unit(b - a) * math.copysign(1, dot(b - a, first))
        middle, length = _free(sheet, a, b)
        if any(abs(middle - tick) < 16 for tick in ticked):
            middle += way * max(14, length / 5)
        for arrow in range(count):
            sheet.arrowhead(middle + way * (6 * arrow - 3 * count + 6), way, size=8)


def _spots(a: complex, b: complex, outward: complex, half: complex) -> Iterator[Spot]:
    for share in (0.5, 0.44, 0.56, 0.37, 0.63, 0.28, 0.72, 0.2, 0.8):
        anchor = a + share * (b - a)
        for gap in (3.5, 5.5, 8.5, 13):
            for side in (1, -1):
                cost = gap + 50 * abs(share - 0.5) + 5 * (side < 0)
                yield Spot(beside(anchor, side * outward, gap, half), anchor, cost)
    yield from led([(a + b) / 2, a + 0.35 * (b - a), a + 0.65 * (b - a)], half)


def _label(sheet: Sheet, value: Value, words: str, a: complex, b: complex) -> None:
    sheet.wish(value, words, _spots(a, b, sheet.outward(a, b), sheet.half(words)), is_length=True)


def _dimension(sheet: Sheet, value: Value, drawn: list[tuple[Part, complex]], values: list[Value]) -> bool:
    """A line beside the segment with an arrow at each end. There is none if it would run through the figure."""
    scene, (a, b) = sheet.scene, value.part.places
    half, way, outward = sheet.half(value.words), unit(b - a), sheet.outward(a, b)
    for normal in (outward, -outward):
        pieces = [other for other in values if other is not value and _share_a_stretch(sheet, other.part, value.part)]
        widest = max((2 * abs(beside(0j, normal, 0, sheet.half(other.words))) + 14 for other in pieces), default=0)
        beneath = [dot(out, normal) for part, out in drawn if _share_a_stretch(sheet, part, value.part)]
        offset = max([_OFFSET, widest, *beneath])
        start, end = a + offset * normal, b + offset * normal
        inside = [a + share * (b - a) + 3 * normal for share in (0.1, 0.5, 0.9)]
        if sheet.crossings(start, end) or any(sheet.crossings(p, p + (offset + 20) * normal) for p in inside):
            continue
        if not scene.is_drawn(a, b):
            return False
        colour = colour_of(value)
        sheet.mark([start, end], colour, 1)
        for tip, heading in ((start, -way), (end, way)):
            sheet.arrowhead(tip, heading, colour)
            sheet.mark([tip - 8 * normal, tip + 5 * normal], colour, 1)
        drawn.append((value.part, normal * (offset + 2 * abs(beside(0j, normal, 0, half)) + 12)))
        sheet.wish(value, value.words, _spots(start, end, normal, half))
        return True
    return False


def _share_a_stretch(sheet: Sheet, one: Part, other: Part) -> bool:
    a, b = other.places
    low, high = sorted(((end - a) / (b - a)).real for end in one.places)
    return sheet.scene.in_line(other, one) and min(high, 1) - max(low, 0) > 0.01


def _spoke(sheet: Sheet, value: Value, values: list[Value]) -> None:
    """It goes on a radius or diameter that is drawn and has no value yet, or else where there is most room."""
    scene, (centre, rim) = sheet.scene, value.part.places
    radius, back = abs(rim - centre), float(value.part.kind == DIAMETER)
    on_rim = [p - centre for p in scene.seen.values() if abs(abs(p - centre) - radius) < scene.slack]
    for spoke in sorted(on_rim, key=lambda spoke: len(sheet.crossings(centre, centre + spoke))):
        ends = centre - back * spoke, centre + spoke
        names = (next((n for n, p in scene.seen.items() if abs(p - end) < scene.slack), "") for end in ends)
        part = segment(*ends, "".join(names))
        is_free = not any(scene.is_same(part, other.part) for other in values)
        if is_free and scene.is_drawn(*part.places) and (back or not scene.within(*part.ends)):
            values.append(value._replace(part=part))
            sheet.marks += [Stroke(part.places, ASKED, 2.4)] * value.is_asked
            return
    arcs = [stroke.part.arc for stroke in scene.strokes if stroke.part.kind == ARC]
    own = [arc for arc in arcs if abs(arc.centre - centre) + abs(arc.radius - radius) < 1 and arc.sweep < 360]
    spokes = [arc.at(step / 12) - centre for arc in own for step in range(1, 12)] or [radius * w for w in ways(24)]
    spoke = max(spokes, key=lambda spoke: _room(sheet, centre - back * spoke, centre + spoke, centre))
    if (back and own) or (len(arcs) > 1 and len(sheet.crossings(centre - back * spoke, centre + spoke)) > 1 - back):
        sheet.notes.append(f"{value.part.name} = {value.words}")
        return
    sheet.dots.append(centre)
    sheet.marks.append(Stroke([centre - back * spoke, centre + spoke], colour_of(value), THIN))
    sheet.arrowhead(centre + spoke, unit(spoke), colour_of(value))
    if back:
        sheet.arrowhead(centre - spoke, -unit(spoke), colour_of(value))
    _label(sheet, value, "diameter " * bool(back) + value.words, centre, centre + spoke)


def _room(sheet: Sheet, a: complex, b: complex, centre: complex) -> float:
    way = unit(b - a)
    taken = [*sheet.scene.seen.values(), *(mark.places[-1] for mark in sheet.marks)]
    others = [*sheet.rays(centre), *(unit(place - centre) for place in taken if abs(place - centre) > 1)]
    own = (way,) if a == centre else (way, -way)
    apart = min((abs(mine - other) for mine in own for other in others), default=1.0)
    return min(apart, 0.7) - 0.25 * len(sheet.crossings(a, b)) + 0.02 * way.real + 0.005 * way.imag
