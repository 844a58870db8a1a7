"""Exact sketches with coincidences that random constructions seldom give."""

import cmath
import math
import random
from collections.abc import Iterable, Mapping
from itertools import combinations
from string import ascii_uppercase
from typing import Any

from ..figure.incidence import sides

Sketch = dict[str, Any]  # as in a problem file


def sketch(places: Mapping[str, complex], segments: str, circles: Iterable[object] = ()) -> Sketch:
    points = {name: [complex(place).real, complex(place).imag] for name, place in places.items()}
    return {"points": points, "segments": segments.split(), "circles": list(circles), "tolerance": 1e-7}


def ring(**bearings: float) -> dict[str, complex]:
    return {name: cmath.rect(6, math.radians(degrees)) for name, degrees in bearings.items()}


def regular(count: int) -> Sketch:
    corners = ascii_uppercase[:count]
    return sketch(ring(**{name: 360 * i / count for i, name in enumerate(corners)}), " ".join([*sides(corners), "AC"]))


def lattice(chance: random.Random) -> Sketch:
    """A few points of a small grid, joined at random: rich in parallels, right angles and equal lengths."""
    cells = chance.sample([complex(x, y) for x in range(4) for y in range(3)], chance.randint(5, 7))
    places = dict(zip(ascii_uppercase, cells, strict=False))
    return sketch(places, " ".join(a + b for a, b in chance.sample(list(combinations(places, 2)), len(places) + 1)))


def slanted_altitudes(shift: int) -> Sketch:
    """A parallelogram leaning one way or the other, with feet before, on and after its base."""
    places = {"A": shift + 3j, "B": 0, "C": 4, "D": shift + 4 + 3j, "E": shift + 2 + 3j}
    return sketch(places | {"F": shift, "G": shift + 2, "H": shift + 4}, "AB CD AD BC AF EG DH BH CF BG")


_CHANCE = random.Random(11)
_ROUND = {"centre": "O", "points": ""}
LATTICE_SCENES = [lattice(_CHANCE) for _ in range(30)]
SPECIAL_SCENES = [
    # An orthocentre beyond an obtuse base angle, and one inside.
    sketch({"A": -2 + 3j, "B": 0, "C": 5, "O": -2 - 14j / 3}, "AB BC CA BO CO"),
    sketch({"A": 1 + 3j, "B": 0, "C": 4, "O": 1 + 1j, "D": 1, "E": 2 + 2j, "F": 0.4 + 1.2j}, "AB BC CA AD BE CF"),
    # A parallelogram whose diagonals are altitudes, and an isosceles trapezoid with its legs produced.
    sketch({"A": 4 + 3j, "B": 0, "C": 4, "D": 8 + 3j}, "AB BC CD DA AC"),
    sketch({"A": -4 + 3j, "B": 0, "C": 4, "D": 3j}, "AB BC CD DA BD"),
    sketch({"A": -2 + 3j, "B": -4, "C": 4, "D": 2 + 3j, "P": 6j}, "PB PC BC AD AC BD"),
    sketch({"A": -2 + 4j, "B": -4, "C": 6, "D": 2 + 4j, "E": -3 + 2j, "F": 4 + 2j}, "AB BC CD DA EF"),
    *(slanted_altitudes(shift) for shift in (-7, -3, -1, 1, 7)),
    sketch({"A": -5 + 3j, "B": 0, "C": 6, "D": 2 + 3j, "E": -2 + 3j, "F": -2}, "AB CD AD FC EF"),
    sketch({"A": -6 + 3j, "B": 0, "C": 4, "D": -2 + 3j, "F": -2}, "AB CD AD FC DF"),
    # A dart, a cyclic quadrilateral about its centre, and equal chords on minor and major arcs.
    sketch({"A": 6j, "B": -3, "C": 2j, "D": 3, "O": 0}, "AB BC CD DA BD AO"),
    sketch(ring(A=90, B=200, C=340, D=30) | {"O": 0, "E": -6j * math.sin(math.radians(20))}, "AB BC CD DA OA OB OC OE"),
    sketch(ring(A=0, B=70, C=140, D=210) | {"O": 0}, "AB BC CD AC BD", [_ROUND | {"points": "ABCD"}]),
    sketch(ring(A=0, B=60, C=180, D=240) | {"O": 0}, "AB CD OA OB OC OD", [_ROUND | {"points": "ABCD"}]),
    # A cyclic quadrilateral with two sides produced.
    sketch(
        {"A": 5, "B": 3 + 4j, "C": -4 + 3j, "D": -5j, "E": 10 + 5j, "F": 2 + 6j},
        "AF CE CD DA",
        [{"centre": "", "name": "O", "points": "ABCD"}],
    ),
    # Equal chords with the perpendiculars to them, two tangents with their chord, and four tangents.
    sketch(
        {"A": 3 + 4j, "B": -3 + 4j, "C": 4 - 3j, "D": 4 + 3j, "M": 4j, "N": 4, "O": 0},
        "AB CD OM ON",
        [_ROUND | {"points": "ABCD"}],
    ),
    sketch({"A": 3 + 4j, "B": 3 - 4j, "P": 25 / 3, "M": 3, "O": 0}, "PA PB AB PO", [_ROUND | {"points": "AB"}]),
    sketch(
        {"A": -5 + 5j, "B": -5 - 5j, "C": 15 - 5j, "D": 5 / 3 + 5j, "E": -5, "F": -5j, "G": 3 + 4j, "H": 5j, "O": 0},
        "AB BC CD DA",
        [_ROUND | {"points": "EFGH"}],
    ),
    # A triangle with its incentre and a foot, and one with its circumcentre and the feet.
    sketch({"A": 3j, "B": 0, "C": 4, "O": 1 + 1j, "D": 1}, "AB BC CA AO BO CO OD"),
    sketch({"A": 2 + 6j, "B": 0, "C": 8, "O": 4 + 2j, "D": 1 + 3j, "E": 5 + 3j, "F": 4}, "AB BC CA OD OE OF OA OB OC"),
    # Figures that a textbook would cut up: a bend between parallels, right trapezoids and rectangles less a corner.
    sketch({"A": 5j, "B": 7 + 5j, "C": 1, "D": 8, "E": 3 + 2j}, "AB CD AE EC"),
    sketch({"A": 5j, "B": 7 + 5j, "C": 1, "D": 8, "E": -3 + 2j}, "AB CD AE EC"),
    *(sketch({"A": left + 3j, "B": 0, "C": 7, "D": left + 5 + 3j}, "AB BC CD DA") for left in (0, 2)),
    *(sketch({"A": x + 7j, "B": 7j, "C": 0, "D": 9, "E": 9 + 3j}, "AB BC CD DE EA") for x in (4, 11)),
    sketch({"A": 7j, "B": 0, "C": 9, "D": 9 + 3j, "E": 4 + 3j, "F": 4 + 7j}, "AB BC CD DE EF FA"),
    sketch(
        ring(A=10, B=80) | {"O": 0, "P": 20} | {name: place + 20 for name, place in ring(C=100, D=170).items()},
        "AB CD",
        [_ROUND | {"points": "AB"}, {"centre": "P", "points": "CD"}],
    ),
    # Two circles with a common chord, and a regular hexagon with its diagonals from one corner.
    sketch(
        {"A": 4j, "B": -4j, "M": 0, "O": -3, "P": 7.5},
        "AB OP",
        [_ROUND | {"points": "AB"}, {"centre": "P", "points": "AB"}],
    ),
    sketch(ring(A=0, B=60, C=120, D=180, E=240, F=300), "AB BC CD DE EF FA AC AD AE"),
    *(regular(count) for count in range(3, 13)),
]
