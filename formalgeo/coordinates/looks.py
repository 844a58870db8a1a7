"""How polygons look at rough positions."""

from collections.abc import Mapping

from ..figure.incidence import corners, rotations, sides
from . import plane

Places = Mapping[str, complex]
_LOOKS_EQUAL = 1.15
_AT_CENTRE = 0.15  # of the radius


def _lengths(at: Places, polygon: str) -> list[float]:
    return [abs(at[a] - at[b]) for a, b in sides(polygon)]


def _angles(at: Places, polygon: str) -> list[float]:
    turns = (plane.angle(*(at[point] for point in corner)) for corner in corners(polygon))
    return [min(turn, 360 - turn) for turn in turns]


def looks_regular(at: Places, polygon: str) -> bool:
    return all(max(values) < _LOOKS_EQUAL * min(values) for values in (_lengths(at, polygon), _angles(at, polygon)))


def unlikeness(at: Places, first: str, second: str) -> float:
    """Of two polygons whose corners match in this order, in about degrees."""
    ratios = [a / b for a, b in zip(_lengths(at, first), _lengths(at, second), strict=True)]
    angles = zip(_angles(at, first), _angles(at, second), strict=True)
    return max(abs(a - b) for a, b in angles) + 50 * (max(ratios) / min(ratios) - 1)


def matchings(at: Places, first: str, second: str) -> list[str]:
    """The spellings of the second polygon. Those whose corners look most like the first's come first."""
    return sorted(
        rotations(second) + rotations(second[::-1]), key=lambda other: round(unlikeness(at, first, other) / 3)
    )


def middle_point(at: Places, polygon: str) -> str:
    """The point that lies about where its centre would, if there is one."""
    middle = sum(at[corner] for corner in polygon) / len(polygon)
    centre = min(at, key=lambda point: abs(at[point] - middle))
    return centre if abs(at[centre] - middle) <= _AT_CENTRE * abs(at[polygon[0]] - middle) else ""
