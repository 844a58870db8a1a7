"""The figure of a story has north up, or the ground level and walls upright."""

import cmath
import math
import re
from itertools import permutations

from ...coordinates.instance import Instance
from ...coordinates.plane import span, unit
from ...language.description import Description
from ...language.ordinary import shown
from ...language.terms import Term
from .parts import ANGLE, Part, segment
from .scene import Drawn, Scene, Value
from .shapes import FAINT

_LEVEL = re.compile(r"ground is level|is upright")
_LOW = re.compile(r"(\S+) is (?:the (?:foot|base|mirror|tip of the shadow)|(?:on )?the ground)")
_HIGH = re.compile(r"(\S+) is the (?:top|eye|pivot|ridge)")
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


def on_the_ground(scene: Scene, description: Description) -> Scene | None:
    """If the story has something upright. Where it does not say which is which, its first point is on the ground."""
    told = description.conventions
    named = ([shown(found[1]) for words in told if (found := pattern.match(words))] for pattern in (_LOW, _HIGH))
    low, high = ([scene.points[name] for name in names if name in scene.points] for names in named)
    is_level = any(map(_LEVEL.search, told))
    if not scene.right_angles or not (is_level or (low and high)):
        return None
    places, first = list(scene.seen.values()), scene.points[shown(description.points[0])]

    def merit(turn: complex) -> float:
        floor = min((place * turn).imag for place in low or places)
        lying = [abs((place * turn).imag - floor) <= scene.slack for place in (*low, first)]
        raised = sum((place * turn).imag > floor + scene.slack for place in high)
        return 4 * (sum(lying[:-1]) + raised) + lying[-1] - sum((p * turn).imag < floor - scene.slack for p in places)

    a, vertex, _ = scene.right_angles[0].part.places
    scene = scene.moved(turn := max((way / unit(a - vertex) for way in (1, 1j, -1, -1j)), key=merit))
    if is_level:
        floor, beyond = min((place * turn).imag for place in low or places), _BEYOND * span(places)
        xs = [place.real for place in scene.seen.values()]
        scene.strokes.append(Drawn(segment(complex(min(xs) - beyond, floor), complex(max(xs) + beyond, floor)), FAINT))
    return scene
