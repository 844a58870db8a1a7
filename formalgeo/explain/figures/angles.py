"""The marks of angles and arcs. Each angle has an arc of its own, which spans exactly it."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...coordinates.plane import unit
from .parts import ANGLE, ARC, Part
from .scene import Value
from .shapes import ASKED, GIVEN, Arc, Fill
from .sheet import THIN, Sheet, Spot, around, beside, colour_of, led

_SQUARE, _RADIUS, _TICKED, _STEP = 11, 21, 28, 7
_MOST_TICKS = 4


@dataclass
class _Marked:
    part: Part
    value: Value | None = None
    ticks: int = 0
    colour: str = GIVEN


def mark_angles(sheet: Sheet) -> None:
    scene = sheet.scene
    for corner, colour, _ in scene.right_angles:
        a, vertex, c = corner.places
        side = max(5, min(_SQUARE, abs(a - vertex) / 2.5, abs(c - vertex) / 2.5))
        u, v = side * unit(a - vertex), side * unit(c - vertex)
        sheet.mark([vertex + u, vertex + u + v, vertex + v], colour)
    drawn: list[tuple[Arc, float]] = []  # each arc, and how far out its label reaches
    for marked in sorted(_marked(sheet, ANGLE), key=lambda marked: marked.part.arc.sweep):
        drawn.append(_mark_angle(sheet, marked, drawn))
    offsets: list[Arc] = []
    for marked in sorted(_marked(sheet, ARC), key=lambda marked: marked.part.arc.sweep):
        _mark_arc(sheet, marked, offsets)


def _marked(sheet: Sheet, kind: str) -> list[_Marked]:
    scene, found = sheet.scene, list[_Marked]()

    def entry(part: Part) -> _Marked:
        if not any(scene.is_same(part, other.part) for other in found):
            found.append(_Marked(part))
        return next(other for other in found if scene.is_same(part, other.part))

    for value in scene.values:
        if value.part.kind == kind:
            entry(value.part).value, entry(value.part).colour = value, colour_of(value)
    for count, group in enumerate([group for group in scene.equal if group[0].kind == kind][:_MOST_TICKS], 1):
        for part in group:
            entry(part).ticks = count
    for part in scene.asked:
        if part.kind == kind:
            entry(part).colour = ASKED
    return found


def _is_inside(way: complex, arc: Arc, margin: float = 0.5) -> bool:
    return margin < (math.degrees(cmath.phase(way)) - arc.start) % 360 < arc.sweep - margin


def _overlap(one: Arc, other: Arc) -> bool:
    return any(_is_inside(a.way(share), b) for a, b in ((one, other), (other, one)) for share in (0, 0.5, 1))


def _mark_angle(sheet: Sheet, marked: _Marked, drawn: list[tuple[Arc, float]]) -> tuple[Arc, float]:
    part, value = marked.part, marked.value
    arc, vertex = part.arc._replace(colour=marked.colour, width=THIN), part.places[1]
    is_split = any(_is_inside(ray, arc) for ray in sheet.rays(vertex))
    words = "" if value is None else f"{part.name} = {value.words}" if is_split and part.name else value.words
    half, room = sheet.half(words), _room(sheet, part)
    fit = 0.0 if is_split or not words else _fit(arc, half)
    fit = max(fit, _TICKED * bool(marked.ticks))
    arc = arc._replace(radius=_radius(sheet, arc, max(fit, _TICKED * is_split), room, drawn))
    sheet.marks.append(arc)
    _tick(sheet, arc, marked.ticks, is_split)
    if is_split and (words or marked.colour == ASKED):
        # Other lines run through it, so it is tinted, and its arc points to its own arms.
        sheet.under.append(Fill([[vertex, *arc.places]], marked.colour, 0.1))
        _point_to_ends(sheet, arc)
    if value is None:
        return arc, arc.radius
    sheet.wish(value, words, _spots(arc, half, max(room, fit / 2), is_split, bool(part.name)))
    middle = around(max(arc.radius, fit) * arc.way(0.5), arc.way(0.5), 4, half)
    return arc, arc.radius if is_split else abs(complex(abs(middle.real), abs(middle.imag)) + half)


def _room(sheet: Sheet, part: Part) -> float:
    """How far its arms go before they meet anything, or end."""
    a, vertex, c = part.places
    ends = [end for end in sheet.scene.seen.values() if abs(end - vertex) > 1]
    on_arms = (end for end in ends for arm in (a, c) if abs(unit(end - vertex) - unit(arm - vertex)) < 0.01)
    return min(abs(end - vertex) for end in (a, c, *on_arms))


def _fit(arc: Arc, half: complex) -> float:
    """How far from the vertex the near edge of a label must be to lie between the arms."""
    if arc.sweep > 170:
        return 0.0
    needs = (abs(arm.imag) * half.real + abs(arm.real) * half.imag + 2.5 for arm in (arc.way(0), arc.way(1)))
    middle = sum(needs) / 2 / math.sin(math.radians(arc.sweep / 2))
    return middle - abs(around(0j, arc.way(0.5), 4, half))


def _radius(sheet: Sheet, arc: Arc, fit: float, room: float, drawn: list[tuple[Arc, float]]) -> float:
    """A narrow angle has its arc farther out. An angle that holds another has its arc beyond that one's label."""
    liked = max(_RADIUS - 4 * (arc.sweep > 100), min(13 / math.radians(arc.sweep), 60), fit if fit < 0.6 * room else 0)
    radius = max(12, min(liked, 70, 0.6 * room))
    here = [(other, reach) for other, reach in drawn if abs(other.centre - arc.centre) < 1]
    squares = [c.part for c in sheet.scene.right_angles if abs(c.part.places[1] - arc.centre) < 1]
    if any(_is_inside(unit(a - vertex) + unit(c - vertex), arc) for a, vertex, c in (s.places for s in squares)):
        radius = max(radius, 22)
    for other, reach in here:
        if _overlap(arc, other):
            radius = max(radius, reach + _STEP if reach + _STEP < 0.75 * room else other.radius + _STEP)
    touching = [o for o, _ in here if min(abs(o.way(0) - arc.way(1)), abs(o.way(1) - arc.way(0))) < 0.02]
    while any(abs(other.radius - radius) < _STEP - 2 for other in touching):
        radius += 2
    return radius


def _tick(sheet: Sheet, arc: Arc, count: int, is_split: bool = False) -> None:
    middle = 0.3 if is_split else 0.5
    for tick in range(count):
        way = arc.way(middle + 3.5 * (tick - (count - 1) / 2) / (math.radians(arc.sweep) * arc.radius))
        sheet.mark([arc.centre + (arc.radius + side) * way for side in (-3.5, 3.5)])


def _point_to_ends(sheet: Sheet, arc: Arc) -> None:
    if (length := math.radians(arc.sweep) * arc.radius) > 20:
        for tip, tail in ((0, 5 / length), (1, 1 - 5 / length)):
            sheet.arrowhead(arc.at(tip), unit(arc.at(tip) - arc.at(tail)), arc.colour, 5)


def _spots(arc: Arc, half: complex, room: float, is_split: bool, is_named: bool) -> Iterator[Spot]:
    shares = (0.5, 0.44, 0.56, 0.36, 0.64, 0.25, 0.75, 0.12, 0.88)
    for share in shares if is_named or not is_split else shares[:5]:
        way, anchor = arc.way(share), arc.at(share)
        for gap in (3, 5, 8, 12, 17, 23, 30, 38):
            if gap < 12 or arc.radius + gap < 0.8 * room:
                cost = 1.1 * gap + (8 if is_split else 30) * abs(share - 0.5)
                yield Spot(around(anchor, way, gap, half), anchor, cost)
    if is_split and is_named:  # it says which angle it is, so it may stand outside
        for share, turn in ((0, -1j), (1, 1j)):
            for slide in (-16, 0, 16, 32):
                place = beside(arc.at(share) + slide * arc.way(share), turn * arc.way(share), 4, half)
                yield Spot(place, arc.at(share) + turn * arc.way(share), 6 + abs(slide) / 3)
    inner = arc._replace(radius=0.72 * arc.radius)
    yield from led([arc.at(0.4), arc.at(0.65)] if is_split else [inner.at(0.5), arc.at(0.5)], half)


def _mark_arc(sheet: Sheet, marked: _Marked, offsets: list[Arc]) -> None:
    """An arc that passes other points gets a line of its own outside the circle, which shows where it ends."""
    arc, scene = marked.part.arc._replace(colour=marked.colour), sheet.scene
    rim = [p - arc.centre for p in scene.seen.values() if abs(abs(p - arc.centre) - arc.radius) < scene.slack]
    is_split = any(_is_inside(spoke, arc) for spoke in rim) and arc.sweep < 360
    _tick(sheet, arc, marked.ticks, is_split)
    if marked.colour == ASKED or (marked.value and not is_split):
        sheet.marks.append(arc._replace(width=2.8 if marked.colour == ASKED else 2.2))
    if not (value := marked.value):
        return
    if is_split:
        beneath = [o.radius for o in offsets if abs(o.centre - arc.centre) < 1 and _overlap(o, arc)]
        arc = arc._replace(radius=max([arc.radius + 4, *beneath]) + 28, width=1)
        offsets.append(arc)
        sheet.marks.append(arc)
        _point_to_ends(sheet, arc)
        for way in (arc.way(0), arc.way(1)):
            sheet.mark([arc.centre + (arc.radius + side) * way for side in (-6, 6)], arc.colour, 1)
    half, shares = sheet.half(value.words), (0.5, 0.42, 0.58, 0.33, 0.67, 0.22, 0.78)
    spots = [
        Spot(beside(arc.at(s), side * arc.way(s), gap, half), arc.at(s), gap + 30 * abs(s - 0.5) + 14 * (side < 0))
        for s in shares
        for side in (1, -1)
        for gap in (4, 8, 13)
    ]
    sheet.wish(value, value.words, [*spots, *led([arc.at(0.5)], half)])
