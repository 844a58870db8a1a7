"""The figure of a story has north up, or the ground level and walls upright."""

import cmath
import math
import re
from bisect import bisect
from collections.abc import Sequence
from itertools import permutations

from ...coordinates.instance import Instance
from ...coordinates.plane import span, unit
from ...language.description import Description
from ...language.ordinary import shown
from ...language.terms import Term
from .parts import ANGLE, Part, lesser_angle, segment
from .posing import partings
from .scene import Drawn, Scene, Value
from .shapes import FAINT

_LEVEL = re.compile(r"ground is level|is upright")
_LOW = re.compile(r"(\S+) is (?:the (?:foot|base|mirror|tip of|lowest)|(?:on )?the ground)")
_HIGH = re.compile(r"(\S+) is the (?:top|eye|pivot|highest)")
_BEYOND = 0.07  # of the figure's size: how far the ground goes on


def compass(instance: Instance) -> tuple[complex, bool]:
    """The turn that puts north up, and whether the figure must first be mirrored."""

    def turns(is_mirrored: bool) -> list[complex]:
        legs = ((instance.points[b] - instance.points[a], way) for a, b, way in instance.description.bearings)
        return [_heading(float(way)) / unit((leg.conjugate() if is_mirrored else leg) or 1) for leg, way in legs]

    is_mirrored = abs(sum(turns(True))) > abs(sum(turns(False))) + 1e-9
    return unit(sum(turns(is_mirrored)) or 1), is_mirrored


def _heading(bearing: float) -> complex:
    return cmath.rect(1, math.radians(90 - bearing))


def mark_bearings(scene: Scene, instance: Instance, wanted: Term | None, answer: str) -> None:
    """On a scene that has north up. `wanted` may be a bearing too."""
    at = {point: scene.points[shown(point)] for point in instance.points}
    legs = [(a, b, f"{float(way):g}".zfill(3) + "°" if way % 90 else "") for a, b, way in instance.description.bearings]
    marked = [(*leg, False) for leg in legs]
    for a, b in permutations(at, 2) if wanted is not None else ():
        bearing = (90 - math.degrees(cmath.phase(at[b] - at[a]))) % 360
        if wanted is not None and at[a] != at[b] and math.isclose(bearing, instance.measure(wanted), abs_tol=1e-6):
            scene.draw(at[a], at[b])
            marked.append((a, b, answer or "?", True))
            break
    for rank, (a, b, words, is_asked) in enumerate(marked):
        north = at[a] + 1j * span(at.values())
        if (words or not rank) and all(arrow.places[0] != at[a] for arrow in scene.arrows):
            scene.arrows.append(segment(at[a], north))
        if words:
            scene.mark_value(Value(Part(ANGLE, (north, at[a], at[b])), words, is_asked))


def is_level(description: Description) -> bool:
    return any(map(_LEVEL.search, description.conventions))


def has_an_up(description: Description) -> bool:
    """Whether the story says what is above what."""
    return is_level(description) or any(_LOW.match(words) or _HIGH.match(words) for words in description.conventions)


def on_the_ground(scene: Scene, description: Description, bare: bool) -> Scene | None:
    """If the story has an up. Its pieces stand side by side."""
    told = description.conventions
    named = ([shown(found[1]) for words in told if (found := pattern.match(words))] for pattern in (_LOW, _HIGH))
    low, high = ([scene.points[name] for name in names if name in scene.points] for names in named)
    if not scene.right_angles or not has_an_up(description):
        return None
    between, size = partings(scene), span(scene.points.values())
    moves, edge = [], 0.0
    for piece in range(len(between) + 1):
        places = [place for place in scene.seen.values() if bisect(between, place.real) == piece]
        corners = (drawn.part.places for drawn in scene.right_angles if drawn.part.places[1] in places)
        a, vertex, _ = next(corners, scene.right_angles[0].part.places)
        own = [place for place in low if place in places], [place for place in high if place in places]
        turn = _standing(places, *own, unit(a - vertex), scene.slack)
        xs, floor = [(place * turn).real for place in places], min((place * turn).imag for place in own[0] or places)
        moves.append((turn, edge - complex(min(xs), floor)))
        edge += max(xs) - min(xs) + 2.5 * _BEYOND * size

    def move(place: complex) -> complex:
        turn, shift = moves[bisect(between, place.real)]
        return place * turn + shift

    scene = scene.mapped(move)
    if is_level(description):
        scene.strokes.append(Drawn(segment(-_BEYOND * size, edge - 1.5 * _BEYOND * size), FAINT))
    words = " ".join(given.words for given in description.givens)
    if any("angle of depression" in each for each in told) and "elevation" not in words:
        _mark_depressions(scene, bare)
    return scene


def _standing(
    places: Sequence[complex], low: Sequence[complex], high: Sequence[complex], leg: complex, slack: float
) -> complex:
    """The turn that makes a leg level or upright. Where nothing else decides, the first point is on the ground."""

    def merit(turn: complex) -> float:
        height = {place: (place * turn).imag for place in places}
        floor, top = min(height[place] for place in low or places), max(height.values())
        placed = sum(height[p] < floor + slack for p in low) + sum(height[p] > floor + slack for p in high)
        sunk = sum(each < floor - slack for each in height.values())
        is_first_low = abs(height[places[0]] - floor) < slack
        return 4 * placed + 2 * any(height[p] > top - slack for p in high) + is_first_low - 2 * sunk

    return max((way / leg for way in (1, 1j, -1, -1j)), key=merit)


def _mark_depressions(scene: Scene, bare: bool) -> None:
    """The reading has the alternate angle on the ground. The angle itself is below the level of the eye."""
    for value in [value for value in scene.values if value.part.kind == ANGLE]:
        a, target, c = value.part.places
        foot, eye = sorted((a, c), key=lambda place: place.imag)
        if abs(foot.imag) + abs(target.imag) <= scene.slack:
            level = complex(target.real, eye.imag)
            scene.draw(eye, level, FAINT)
            scene.values.append(value._replace(part=lesser_angle(level, eye, target)))
            if bare:
                scene.values.remove(value)
                scene.asked = [part for part in scene.asked if part != value.part]
