"""Which way up a figure goes."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...coordinates.plane import cross, span, unit
from .parts import SEGMENT, Part
from .scene import Scene
from .shapes import AUXILIARY

_MOST_TRIED = 40
_ASLANT = 0.1  # radians


def levelling(
    segments: Sequence[Part], points: Sequence[complex], outline: Sequence[complex], liked: Sequence[Part]
) -> complex:
    """The turn that stands it on a long segment, with as much as can be level, upright and symmetric.

    A segment that a `liked` one lies on is preferred, and so is having the first point at the top.
    """
    slack = 2e-3 * span(points)

    def merit(base: tuple[complex, complex]) -> float:
        a, b = base
        turn = unit(b - a).conjugate()
        seen, heights = [(place - a) * turn for place in points], [((place - a) * turn).imag for place in outline]
        ways = [unit(d - c) * turn for c, d in (part.places for part in segments)]
        square = sum(abs(way.real * way.imag) < 2e-3 for way in ways) / len(ways)
        axis = min(place.real for place in seen) + max(place.real for place in seen)
        is_symmetric = all(any(abs(axis - p.conjugate() - q) < slack for q in seen) for p in seen)
        is_liked = any(all(abs(((end - a) * turn).imag) < slack for end in part.places) for part in liked)
        upright = 2.5 if min(heights) > -slack else 1 + (sum(place.imag for place in seen) > 0) / 5
        leads = 1.15 if seen[0].imag > max(place.imag for place in seen) - slack else 1
        return abs(b - a) ** 0.7 * upright * (1 + square) * (1 + is_symmetric) * (1 + 1.5 * is_liked) * leads

    longest = sorted((part.places for part in segments), key=lambda ends: -abs(ends[0] - ends[1]))[:_MOST_TRIED]
    base = max((ends for a, b in longest for ends in ((a, b), (b, a))), key=merit, default=(0j, 1 + 0j))
    return unit(base[1] - base[0]).conjugate()


def straightened(scene: Scene) -> Scene:
    """With the longest segment that is nearly level or upright made exactly so."""
    tilts = [(abs(b - a), cmath.phase(unit(b - a) ** 4) / 4) for a, b in (part.ends for part in scene.segments)]
    _, tilt = max((each for each in tilts if abs(each[1]) < _ASLANT), default=(0, 0.0))
    return scene.moved(cmath.rect(1, -tilt))


def on_its_base(scene: Scene, a: complex, b: complex, c: complex) -> Scene:
    """With a triangle's first vertex at the top."""
    return scene.moved(unit(c - b if cross(c - b, a - b) > 0 else b - c).conjugate())


def upright(scene: Scene) -> Scene:
    """On one of its parallels, on the base of a height or of an isosceles triangle, or on a leg of a right angle."""
    # What a proof adds has no say, so that a bare figure stands as the full one does.
    corners = [corner for corner, colour, _ in scene.right_angles if colour != AUXILIARY]
    legs = [Part(SEGMENT, corner.places[i : i + 2]) for corner in corners for i in (0, 1)]
    liked = scene.bases or [part for group in scene.parallel for part in group] or [*_bases(scene)] or legs
    own = [part for part, _, dashed in scene.strokes if part.kind == SEGMENT and not dashed]
    points = [place for name, place in sorted(scene.seen.items()) if name not in scene.added]
    outline = [place for part, _, dashed in scene.strokes if not dashed for place in part.trace()]
    # Pieces stand side by side already.
    return scene.moved(levelling(own, points, outline, liked)) if own and not partings(scene) else scene


def _bases(scene: Scene) -> Iterator[Part]:
    for first, second in (group for group in scene.equal if len(group) == 2 and group[0].kind == SEGMENT):
        ends = [end for end in (*first.places, *second.places) if (end in first.places) != (end in second.places)]
        is_bent = not scene.in_line(first, second)
        if len(ends) == 2 and is_bent and scene.is_drawn(*ends) and not scene.circles:
            yield Part(SEGMENT, tuple(ends))


def partings(scene: Scene) -> list[float]:
    """Where upright lines part its pieces, from left to right."""
    spans = sorted(sorted(end.real for end in part.places) for part in scene.segments)
    reached = accumulate((right for _, right in spans), max)
    gaps = zip(reached, (left for left, _ in spans[1:]), strict=False)
    return [] if scene.circles else [(right + left) / 2 for right, left in gaps if left > right + scene.slack]
