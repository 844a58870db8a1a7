"""What it says of two polygons that they are similar or congruent."""

from fractions import Fraction

from ...figure.incidence import corners, sides
from ...language.errors import InputError
from ...language.marks import LOOSE, angle, length, loose
from ...language.terms import VARIABLE, Quantity, Term, equal, operation
from .remarks import Item


def alike(likeness: str, first: str, second: str, mirror: bool = False) -> list[Item]:
    """The theory has no predicate for more than four sides, so there it is spelt out."""
    if len(first) != len(second):
        raise InputError(f"{first} and {second} have different numbers of corners")
    if len(first) < 5:
        noun = "Triangle" if len(first) == 3 else "Quadrilateral"
        return [loose(f"{'Mirror' * mirror}{likeness}Between{noun}", first, second)]
    scale: Term = Quantity(VARIABLE, f"k_{int.from_bytes((first + second).encode()) % 1000}")
    scale = scale if likeness == "Similar" else Fraction(1)
    scaled = [(length(a), length(b), scale) for a, b in zip(sides(first), sides(second), strict=True)]
    for name, factor in (("PerimeterOfPolygon", scale), ("AreaOfPolygon", operation("Pow", scale, Fraction(2)))):
        scaled.append((Quantity(LOOSE + name, first), Quantity(LOOSE + name, second), factor))
    angles = [equal(angle(a), angle(b)) for a, b in zip(corners(first), corners(second), strict=True)]
    return [*(equal(one, operation("Mul", factor, other)) for one, other, factor in scaled), *angles]
