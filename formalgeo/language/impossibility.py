"""Why the measures of a polygon cannot hold together, as a textbook says it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .description import corners_of
from .ordinary import shown
from .phrases import in_figures, measured, series
from .terms import Term, evaluate

Part = tuple[str, ...]  # the ends of a side in order, or those of an angle with its vertex between them


def part_of(points: Sequence[str]) -> Part:
    return min(tuple(points), tuple(points)[::-1])


def why_impossible(polygons: Iterable[Sequence[str]], measures: Mapping[Part, Term]) -> str:
    """Nothing, where the cause is of no simple kind. The `measures` are constants."""
    return next((cause for polygon in polygons for cause in _causes(tuple(polygon), measures)), "")


def _causes(polygon: tuple[str, ...], measures: Mapping[Part, Term]) -> Iterator[str]:
    corners, name = corners_of(polygon), "△" * (len(polygon) == 3) + "".join(map(shown, polygon))
    angles = {corner: evaluate(measures[part_of(corner)]) for corner in corners if part_of(corner) in measures}
    sides = {side: measures[side] for corner in corners if (side := part_of(corner[:2])) in measures}
    total, due = math.fsum(angles.values()), 180 * (len(polygon) - 2)
    if len(angles) == len(polygon) and not math.isclose(total, due):
        yield f"The angles of {name} add up to {measured(total, '°')}, and not {due}°."
    elif 1 < len(angles) < len(polygon) and total >= due:
        named = series(f"∠{shown(corner[1])}" for corner in angles)
        yield f"{named} already add up to {measured(total, '°')}, and all the angles of {name} add up to {due}°."
    if len(sides) == len(polygon):
        *shorter, longest = sorted(sides.values(), key=evaluate)
        if (gap := evaluate(longest) - math.fsum(map(evaluate, shorter))) >= 0:
            kind = {3: "a triangle", 4: "a quadrilateral"}.get(len(polygon), "a polygon")
            added = " + ".join(map(in_figures, shorter))
            yield f"{added} {'<' if gap else '='} {in_figures(longest)}, so these are not the sides of {kind}."
    for corner in (corner for corner, size in angles.items() if size == 90 and len(polygon) == 3):
        yield from _right_angled(corner, sides)


def _right_angled(corner: Part, sides: Mapping[Part, Term]) -> Iterator[str]:
    across, legs = part_of(corner[::2]), [leg for leg in map(part_of, (corner[:2], corner[1:])) if leg in sides]
    if across in sides:
        name, size = "".join(map(shown, across)), evaluate(sides[across])
        for leg in (leg for leg in legs if evaluate(sides[leg]) >= size):
            other = "".join(map(shown, leg))
            yield f"The hypotenuse {name} is no longer than {other}, and it must be the longest side."
        squares = math.fsum(evaluate(sides[leg]) ** 2 for leg in legs)
        if len(legs) == 2 and not math.isclose(squares, size**2, rel_tol=1e-4):
            added = " + ".join("".join(map(shown, leg)) + "²" for leg in legs)
            yield f"By Pythagoras' theorem {name}² = {added}, but {measured(size**2)} is not {measured(squares)}."
