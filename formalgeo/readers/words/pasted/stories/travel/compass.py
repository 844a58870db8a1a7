"""Directions. A bearing is in degrees, clockwise from north."""

from fractions import Fraction
from itertools import pairwise

from ......language.description import BETWEEN, ON_RAY, TURN, measure
from ...arithmetic import size
from ...scene import Scene

_POINTS = "north northeast east southeast south southwest west northwest".split()
COMPASS = {name: Fraction(45 * index) for index, name in enumerate(_POINTS)}
Bearings = dict[tuple[str, str], Fraction]


def directed(s: Scene, bearings: Bearings, reason: str, is_mirrored: bool) -> None:
    """The angles between lines whose bearings are known. Where a mirror image would do as well, they have no sense."""
    rays = bearings | {(b, a): (bearing + 180) % 360 for (a, b), bearing in bearings.items()}
    for vertex in dict.fromkeys(a for a, _ in rays):
        for (one, first), (other, second) in pairwise((b, way) for (a, b), way in rays.items() if a == vertex):
            turn = (first - second) % 360
            why = reason or _between(vertex, (one, first), (other, second))
            if turn in (0, 180):
                s.state(*((BETWEEN, one, vertex, other) if turn else (ON_RAY, vertex, one, other)))
            elif is_mirrored:
                s.equate(size(one, vertex, other), min(turn, 360 - turn), why)
            else:
                ends = (one, other) if turn < 180 else (other, one)
                s.equate(measure(TURN, ends[0], vertex, ends[1]), min(turn, 360 - turn), why)
    for ends in bearings:
        s.draw(*ends)


def _between(vertex: str, *rays: tuple[str, Fraction]) -> str:
    """Why the angle between two rays is what it is."""
    named = {way: f"due {name}" for name, way in COMPASS.items()}
    said = [f"{end} is {named.get(way) or f'on a bearing of {float(way):03g}°'}" for end, way in rays]
    low, high = sorted(float(way) for _, way in rays)
    working = f"{high:g}° − {low:g}°" if high - low < 180 else f"360° − ({high:g}° − {low:g}°)"
    return f"from {vertex} , {said[0]} and {said[1]}" + f": {working}" * any(way not in named for _, way in rays)
