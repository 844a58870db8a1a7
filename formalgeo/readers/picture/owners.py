"""What each label may be about, and the features by which a network tells how likely that is."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...coordinates import plane
from .boxes import Box
from .drawing import Drawing, Wedge, nearest_on
from .maps import LETTER
from .pixels import Floats
from .pointers import Pointer
from .spelling import LETTER as SMALL_LETTER
from .spelling import NAME, NUMERAL, without_unit
from .transcribing import Label
from .view import Peak

POINT, LENGTH, ANGLE, ARC, LINE = KINDS = "point", "length", "angle", "arc", "line"
_OWN = 17  # the features of the place of each kind
_SHARED = 13
FEATURES = len(KINDS) * (_OWN + 1) + _SHARED


class Owner(NamedTuple):
    kind: str
    points: tuple[int, ...]  # all those of a segment or an arc, in order; for an angle, the nearest on each arm
    circle: int = -1
    sweep: float = 0.0


class Surroundings(NamedTuple):
    drawing: Drawing
    arcs: list[Peak]  # the marks in angles
    squares: list[Peak]
    amounts: list[Box]  # the labels that may be lengths


def candidates(label: Label, pointer: Pointer, around: Surroundings) -> tuple[list[Owner], Floats]:
    box = label.box if pointer.tip is None else Box(pointer.tip, 0)
    degrees = next((float(text[:-1]) for text in list(label.spellings)[:1] if re.fullmatch(r"[0-9.]+°", text)), None)
    found = [
        *_points(box, around.drawing),
        *_lengths(box, pointer, around),
        *_angles(box, degrees, around),
        *_arcs(box, degrees, around.drawing),
    ]
    rows, shared = np.zeros((len(found), FEATURES), np.float32), _of_label(label, pointer)
    for row, (owner, features) in zip(rows, found, strict=True):
        start = KINDS.index(owner.kind) * (_OWN + 1)
        row[start : start + len(features) + 1] = 1, *features
        row[-_SHARED:] = shared
    return [owner for owner, _ in found], rows


def _size(pixels: float) -> float:
    return math.log1p(2 * pixels / LETTER)


def _of_label(label: Label, pointer: Pointer) -> list[float]:
    chances = {text: math.exp(-cost) for text, cost in label.spellings.items()}
    tests = (
        NAME.fullmatch,
        SMALL_LETTER.fullmatch,
        NUMERAL.fullmatch,
        re.compile("[klmnpqrst]").fullmatch,
        re.compile("[αβγθφ]").search,
        re.compile("°").search,
        re.compile("[√./]").search,
        re.compile("[-+]").search,
        lambda text: without_unit(text)[1],
    )
    shares = [sum(chance for text, chance in chances.items() if test(text)) / sum(chances.values()) for test in tests]
    size = 2 * label.box.half
    return [*shares, _size(size.real) - 1, size.imag / LETTER - 1, pointer.tip is not None, pointer.span is not None]


def _points(box: Box, drawing: Drawing) -> Iterator[tuple[Owner, list[float]]]:
    places = [*drawing.points]
    for rank, point in enumerate(sorted(range(len(places)), key=lambda index: box.gap(places[index]))[:4]):
        place, own = places[point], frozenset([point])
        parted, rays = min(2, drawing.crossings(box.centre, place, own)), drawing.rays[point]
        aside = min((abs(math.remainder(np.angle(box.centre - place) - ray.turn, math.tau)) for ray in rays), default=2)
        features = [_size(box.gap(place)), _size(abs(box.centre - place)), rank / 2, parted, aside / 2]
        features += [point in drawing.dots, drawing.is_loose_end(point), min(3, drawing.strokes_at(point)) / 2]
        yield Owner(POINT, (point,)), features
        if drawing.is_loose_end(point):
            yield Owner(LINE, (point, rays[0].points[-1])), features


def _lengths(box: Box, pointer: Pointer, around: Surroundings) -> Iterator[tuple[Owner, list[float]]]:
    drawing, at = around.drawing, around.drawing.points
    for points in (*drawing.segments(), *(_undrawn(pointer, drawing))):
        a, b = at[points[0]], at[points[-1]]
        foot, length = nearest_on(box.centre, a, b), abs(a - b)
        misses = [0.0, 0.0]
        if pointer.span:
            ends = sorted(plane.dot(end - a, b - a) / length for end in pointer.span)
            skew = abs(plane.cross(plane.unit(b - a), plane.unit(pointer.span[1] - pointer.span[0])))
            misses = [_size(abs(ends[0]) + abs(ends[1] - length)), min(2, 6 * skew)]
        elif box.gap(foot) > 4 * LETTER or foot in (a, b):
            continue
        off = abs(plane.dot(box.centre - (a + b) / 2, b - a)) / length
        parted = min(2, drawing.crossings(box.centre, foot, frozenset(points)))
        is_whole = any(set(line) == set(points) for line in drawing.lines)
        features = [_size(box.gap(foot)), _size(abs(box.centre - foot)), _size(off), min(2, 4 * off / length)]
        features += [_size(length) - 2, min(3, len(points) - 2), is_whole, parted, *misses]
        features += [sum(drawing.is_loose_end(end) and end not in drawing.dots for end in (points[0], points[-1]))]
        features += [_size(box.gap((a + b) / 2)), abs(plane.dot(box.way, b - a)) / length * (box.way != 1)]
        yield Owner(LENGTH, points), features + _on_its_line(box, points, around)


def _on_its_line(box: Box, points: tuple[int, ...], around: Surroundings) -> list[float]:
    """A lone label under a base is about all of it, though the foot of a height parts it."""
    at = around.drawing.points
    line = next((line for line in around.drawing.lines if set(points) <= set(line)), points)
    feet = {p for p in line[1:-1] if any(abs(mark.place - at[p]) < 1.5 * LETTER for mark in around.squares)}
    others = [other for other in around.amounts if other != box]

    def beside(part: tuple[int, ...]) -> int:
        ends = at[part[0]], at[part[-1]]
        feet = ((other, nearest_on(other.centre, *ends)) for other in others)
        return sum(
            other.gap(foot) < LETTER and min(abs(foot - end) for end in ends) > LETTER / 2 for other, foot in feet
        )

    inner, ends = len(feet & set(points[1:-1])), len(feet & {points[0], points[-1]})
    return [inner, ends, min(2, beside(points)), min(2, beside(line) - beside(points))]


def _undrawn(pointer: Pointer, drawing: Drawing) -> Iterator[tuple[int, int]]:
    """A dimension line may span two points that no line joins."""
    if pointer.span:
        way = plane.unit(pointer.span[1] - pointer.span[0])
        first, last = (
            [index for index, place in enumerate(drawing.points) if abs(plane.dot(place - end, way)) < LETTER / 2]
            for end in pointer.span
        )
        for a, b in ((a, b) for a in first for b in last if a != b):
            is_level = abs(plane.cross(way, plane.unit(drawing.points[a] - drawing.points[b]))) < 0.04
            if is_level and not any({a, b} <= set(line) for line in drawing.lines):
                yield a, b


def _of_wedge(wedge: Wedge, box: Box, degrees: float | None) -> list[float]:
    off = abs(wedge.share(box.centre) - 0.5)
    unlike = [0.0, 0.0] if degrees is None else [1, math.log1p(abs(degrees - math.degrees(wedge.sweep)) / 8)]
    return [min(2, 3 * off), wedge.sweep / 2, min(3, wedge.parts - 1), *unlike]


def _angles(box: Box, degrees: float | None, around: Surroundings) -> Iterator[tuple[Owner, list[float]]]:
    drawing = around.drawing
    for vertex, place in enumerate(drawing.points):
        if (gap := box.gap(place)) > 8 * LETTER:
            continue
        distance, parted = abs(box.centre - place), min(2, drawing.crossings(box.centre, place, frozenset([vertex])))
        for start, end, wedge in drawing.angles(vertex):
            is_within = abs(wedge.share(box.centre) - 0.5) < 0.5 + 0.5 / wedge.sweep
            if is_within and (wedge.sweep < math.pi or _may_be_reflex(wedge, degrees, around, distance)):
                arm = min(abs(drawing.points[ray.points[0]] - place) for ray in (start, end))
                room = distance * math.sin(min(wedge.sweep, math.pi) / 2)
                marked = [_is_marked(wedge, marks, distance) for marks in (around.arcs, around.squares)]
                features = [_size(gap), _size(distance), parted, min(2, distance / arm), _size(room), *marked]
                features += [wedge.sweep > math.pi, *_of_wedge(wedge, box, degrees)]
                yield Owner(ANGLE, (start.points[0], vertex, end.points[0]), sweep=wedge.sweep), features


def _may_be_reflex(wedge: Wedge, degrees: float | None, around: Surroundings, distance: float) -> bool:
    is_central = any(abs(ring.centre - wedge.vertex) < LETTER / 2 for ring in around.drawing.rings)
    return degrees > 180 if degrees else is_central or _is_marked(wedge, around.arcs, distance) > 0


def _is_marked(wedge: Wedge, marks: list[Peak], distance: float) -> float:
    near = (mark for mark in marks if abs(mark.place - wedge.vertex) < max(distance, 1.2 * LETTER))
    return max((mark.score for mark in near if abs(wedge.share(mark.place) - 0.5) < 0.3), default=0)


def _arcs(box: Box, degrees: float | None, drawing: Drawing) -> Iterator[tuple[Owner, list[float]]]:
    for circle, ring in enumerate(drawing.rings):
        rim = ring.at(ring.turn(box.centre))
        if box.gap(rim) < 3 * LETTER:
            is_outside = abs(box.centre - ring.centre) > ring.radius
            for points, wedge in drawing.arcs(circle):
                if 0 < wedge.share(box.centre) < 1:
                    off = abs(wedge.share(box.centre) - 0.5) * wedge.sweep * ring.radius
                    features = [_size(box.gap(rim)), is_outside, _size(off), min(2, drawing.crossings(box.centre, rim))]
                    yield Owner(ARC, points, circle, wedge.sweep), features + _of_wedge(wedge, box, degrees)
