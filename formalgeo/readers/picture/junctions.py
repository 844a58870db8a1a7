"""Where strokes meet and end."""

import math
from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product

import numpy as np

from ...coordinates import plane
from ...coordinates.plane import Circle
from .drawing import Drawing, nearest_on
from .maps import LETTER, Map
from .pixels import sampled
from .spelling import NAME
from .strokes import Ring, Segment, bend_at, find_circles, find_lines
from .transcribing import Label
from .view import View

_ON = 3.2  # pixels: a point this near to a stroke is on it
_APART = 6.0  # two points that are nearer are one
_BEYOND = 7.0  # how far a stroke may stop short of a point
_BENT = math.radians(3)
_SURE, _POSSIBLE = 0.4, 0.2  # scores of a point that the network sees: alone, and where strokes meet


def drawing_in(view: View, labels: list[Label]) -> Drawing:
    lines, rings = find_lines(view), find_circles(view)
    rings = [ring for ring in rings if not _marks_angle(ring, lines)]
    for index, ring in enumerate(rings):
        rings[index] = reduce(Ring.with_chord, (line for line in lines if _is_part_of(line, ring)), ring)
    lines = [line for line in lines if not any(_is_part_of(line, ring) for ring in rings)]
    lines = [_reaching(line, [*lines, *rings]) for line in lines]
    peaks = [peak.place for peak in view.peaks(Map.POINT, _SURE)]
    for ring in rings:
        lines = [_to_contact(_to_contact(line, ring, peaks)[::-1], ring, peaks) for line in lines]
    points = _points(view, lines, rings)
    for ring in rings:  # the network may miss a centre that has only a letter, or a small dot on a diameter
        if all(abs(place - ring.centre) > 1.5 * LETTER for place in points):
            points += [ring.centre] * bool(_dots(view, [ring.centre]) or _is_named(ring.centre, labels))
    found = _drawing(view, points, lines, rings)
    kept = [place for point, place in enumerate(found.points) if _is_meant(point, found, labels)]
    return _drawing(view, kept, lines, rings)


def _is_meant(point: int, drawing: Drawing, labels: list[Label]) -> bool:
    """A point in the middle of one stroke, or on none, needs a dot or a label."""
    place = drawing.points[point]
    ends_arc = any(
        point in points and not all(ring.is_drawn(ring.turn(place) + way * LETTER / ring.radius) for way in (1, -1))
        for ring, points in zip(drawing.rings, drawing.on_ring, strict=True)
    )
    is_plain = drawing.strokes_at(point) > 1 or drawing.is_loose_end(point) or ends_arc or point in drawing.dots
    is_centre = any(abs(ring.centre - place) < _APART for ring in drawing.rings)
    return is_plain or is_centre or _is_named(place, labels)


def _is_named(place: complex, labels: list[Label]) -> bool:
    return any(label.box.gap(place) < 1.2 * LETTER and any(map(NAME.fullmatch, label.likely)) for label in labels)


def _marks_angle(ring: Ring, lines: list[Segment]) -> bool:
    is_small = ring.radius < 3.5 * LETTER and np.mean(ring.drawn) < 0.6
    arms = [line for line in lines if _is_on(ring.centre, line, ring.radius / 5)]
    return bool(is_small and sum(max(abs(end - ring.centre) for end in arm) > 1.6 * ring.radius for arm in arms) > 1)


def _reaching(line: Segment, strokes: list[Segment | Ring]) -> Segment:
    """A dashed line may stop a gap short of the stroke that it is drawn to."""
    others, ends = [stroke for stroke in strokes if stroke is not line], []
    for end in line:
        met = [place for other in others for place in _meetings(line, other) if _is_on(place, other)]
        near = [place for place in met if abs(place - end) < 0.9 * LETTER and not plane.is_between(place, *line)]
        is_free = not any(_is_on(end, other) for other in others)
        ends.append(min(near, key=lambda place: abs(place - end)) if near and is_free else end)
    return ends[0], ends[1]


def _drawing(view: View, points: list[complex], lines: list[Segment], rings: list[Ring]) -> Drawing:
    kept: list[tuple[int, ...]] = []
    for line in sorted(lines, key=lambda line: -plane.span(line)):
        found = _on_line(points, line)
        for other in kept:  # two lines have one point in common at most
            shared = sorted(set(found) & set(other), key=lambda p: abs(points[p] - plane.foot(points[p], *line)))
            found = tuple(point for point in found if point not in shared[1:])
        kept += _straight_parts(found, points, view) if found[1:] else []
    on_ring = [_on_ring(points, ring, kept) for ring in rings]
    return Drawing(points, kept, rings, on_ring, _dots(view, points))


def _to_contact(line: Segment, ring: Ring, peaks: list[complex]) -> Segment:
    """A tangent seems to end where it runs into the circle's ink, short of its point of contact."""
    start, end = line
    beyond = end + plane.unit(end - start) * math.sqrt(4 * ring.radius * _ON)
    if _is_on(end, ring, _ON) and ring.off((end + beyond) / 2) < _ON + 1:
        on_both = [place for place in peaks if _is_on(place, ring) and _is_on(place, (end, beyond))]
        end = max((end, *(plane.foot(place, *line) for place in on_both)), key=lambda place: abs(place - start))
    return start, end


def _straight_parts(line: tuple[int, ...], points: list[complex], view: View) -> list[tuple[int, ...]]:
    """Two segments that meet at nearly 180° are found as one."""
    for place, point in enumerate(line[1:-1], 1):
        if bend_at(view, points[line[0]], points[point], points[line[-1]]) > _BENT:
            return [*_straight_parts(line[: place + 1], points, view), *_straight_parts(line[place:], points, view)]
    return [line]


def _is_part_of(line: Segment, ring: Ring) -> bool:
    is_near = any(ring.is_drawn(ring.turn(end), LETTER) for end in line)
    return is_near and all(ring.off(place) < _ON for place in (*line, sum(line) / 2))


def _is_on(place: complex, stroke: Segment | Ring, slack: float = 0) -> bool:
    if isinstance(stroke, Ring):
        return stroke.off(place) < _ON + 0.4 + slack and stroke.is_drawn(
            stroke.turn(place), _BEYOND + stroke.radius / 25
        )
    foot = plane.foot(place, *stroke)
    return abs(place - foot) < _ON + slack and abs(foot - nearest_on(place, *stroke)) < _BEYOND


def _strokes_at(place: complex, strokes: list[Segment | Ring]) -> int:
    return sum(_is_on(place, stroke) for stroke in strokes)


def _way(stroke: Segment | Ring, place: complex) -> complex:
    return plane.unit((place - stroke.centre) * 1j if isinstance(stroke, Ring) else stroke[1] - stroke[0])


def _shared(first: Segment | Ring, second: Segment | Ring, place: complex) -> float:
    """For how far two strokes that meet here run in each other's ink."""
    return _ON / max(0.12, abs(plane.cross(_way(first, place), _way(second, place))))


def _points(view: View, lines: list[Segment], rings: list[Ring]) -> list[complex]:
    strokes: list[Segment | Ring] = [*lines, *rings]
    points: list[complex] = []
    for place, score in view.peaks(Map.POINT, _POSSIBLE)[:200]:
        through = [stroke for stroke in strokes if _is_on(place, stroke)]
        if score > _SURE or (len(through) > 1 and not any(_has_met(p, place, through) for p in points)):
            _add(points, _settled(place, through))
    for line, ring in product(lines, rings):
        if (contact := _contact(line, ring)) is not None:
            points = _with_one_contact(points, contact, (line, ring), strokes, view)
    for pair in combinations(strokes, 2):
        for place in _meetings(*pair):
            if all(_is_on(place, stroke) for stroke in pair) and not any(_has_met(p, place, pair) for p in points):
                points = [p for p in points if abs(p - place) > _APART + 2 or _strokes_at(p, strokes) > 1]
                _add(points, place)
    for line in lines:
        for end in line:
            if not any(_ends_at(point, end, line, strokes) for point in points):
                _add(points, end)
    for ring in rings:
        for step, (before, after) in enumerate(zip(ring.drawn, (*ring.drawn[1:], ring.drawn[0]), strict=True)):
            end = ring.at((step + 0.5) * math.tau / len(ring.drawn))
            if before != after and not any(abs(p - end) < 2 * LETTER and _is_on(p, ring) for p in points):
                _add(points, end)
    return points


def _contact(line: Segment, ring: Ring) -> complex | None:
    """Where the line touches the circle, if it does. A short chord does not."""
    foot = plane.foot(ring.centre, *line)
    place = nearest_on(foot, *line)
    touches = ring.off(foot) < _ON - 0.7 and not all(ring.off(end) < _ON for end in line)
    return place if touches and _is_on(place, ring) else None


def _with_one_contact(
    points: list[complex], contact: complex, pair: tuple[Segment, Ring], strokes: list[Segment | Ring], view: View
) -> list[complex]:
    """A tangent runs in the circle's ink for some way, and the network may see several points along it."""
    seen = [place for place in points if all(_is_on(place, stroke) for stroke in pair)]
    dots = [seen[index] for index in _dots(view, seen)] if seen else []
    marked = [place for place in seen if place in dots or _strokes_at(place, strokes) > 2]
    return [place for place in points if place not in seen] + (marked or [contact])


def _add(points: list[complex], place: complex) -> None:
    if all(abs(place - other) > _APART for other in points):
        points.append(place)


def _has_met(point: complex, place: complex, strokes: tuple[Segment | Ring, ...] | list[Segment | Ring]) -> bool:
    """Whether the strokes' meeting at about this place is that point."""
    reach = _APART + max(_shared(*pair, place) for pair in combinations(strokes, 2))
    return abs(point - place) < reach and all(_is_on(point, stroke) for stroke in strokes)


def _ends_at(point: complex, end: complex, line: Segment, strokes: list[Segment | Ring]) -> bool:
    if not _is_on(point, line):
        return False
    others = (_shared(line, other, point) for other in strokes if other is not line and _is_on(point, other))
    return abs(point - end) < _BEYOND + max(others, default=3)


def _settled(place: complex, strokes: list[Segment | Ring]) -> complex:
    """The place that is nearest to all its strokes."""
    normals = [_way(stroke, place) * 1j for stroke in strokes]
    feet = [s.at(s.turn(place)) if isinstance(s, Ring) else plane.foot(place, *s) for s in strokes]
    rows = [(0.2, 0.0), (0.0, 0.2), *((normal.real, normal.imag) for normal in normals)]
    offs = [0, 0, *(plane.dot(normal, foot - place) for normal, foot in zip(normals, feet, strict=True))]
    return place + complex(*np.linalg.lstsq(np.array(rows), np.array(offs), rcond=None)[0])


def _meetings(first: Segment | Ring, second: Segment | Ring) -> Iterator[complex]:
    if isinstance(first, Ring) and isinstance(second, Ring):
        if abs(first.centre - second.centre) > _APART:
            nearest = [first.at(first.turn(second.centre) + turn) for turn in (0, math.pi)]
            touching = [place for place in nearest if second.off(place) < _ON - 0.7]
            yield from touching or plane.two_circles(Circle(*first[:2]), Circle(*second[:2]))
    elif isinstance(second, Ring) and not isinstance(first, Ring):
        if _contact(first, second) is None:
            for place in plane.line_and_circle(*first, Circle(*second[:2])):
                yield plane.foot(second.at(second.turn(place)), *first)
    elif not isinstance(first, Ring) and not isinstance(second, Ring) and (met := plane.meet(*first, *second)):
        yield met


def _on_line(points: list[complex], line: Segment) -> tuple[int, ...]:
    found = [index for index, place in enumerate(points) if _is_on(place, line)]
    found.sort(key=lambda index: plane.dot(points[index], line[1] - line[0]))
    return tuple(found if found[:1] < found[-1:] else found[::-1])


def _on_ring(points: list[complex], ring: Ring, lines: list[tuple[int, ...]]) -> tuple[int, ...]:
    found = {index for index, place in enumerate(points) if _is_on(place, ring)}
    for line in lines:  # a line meets a circle twice at most
        found -= set(sorted(found.intersection(line), key=lambda index: ring.off(points[index]))[2:])
    return tuple(sorted(found, key=lambda index: ring.turn(points[index])))


def _dots(view: View, points: list[complex]) -> frozenset[int]:
    places = np.array(points, complex)
    is_arrow = sampled(view.whole(Map.ARROW), places) > sampled(view.whole(Map.POINT), places)
    return frozenset(np.flatnonzero((sampled(view.blots, places) > 0) & ~is_arrow).tolist())
