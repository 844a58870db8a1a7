"""Why givens leave a goal open, as a textbook says it."""

from typing import NamedTuple

from .phrases import POLYGONS, capitalised, series, told_apart

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()
# How many measures it takes to fix each.
_NEEDED = {name: 2 * corners - 3 for corners, name in POLYGONS.items()}
_NEEDED |= {"trapezoid": 4, "parallelogram": 3, "kite": 3, "rhombus": 2, "rectangle": 2, "square": 1}
_HINGED = {"parallelogram": 2, "kite": 2, "rhombus": 1, "quadrilateral": 4}  # with this many different sides


class Stock(NamedTuple):
    """What is given. The counts are of a figure that is one polygon, and nothing more."""

    size_is_free: bool  # whether a larger copy of the figure meets the givens, and has another answer
    shape: str = ""  # its kind, such as "rhombus"
    sides: int = 0
    angles: int = 0
    others: int = 0  # the givens that are neither
    asks_side: bool = False


def why_open(stock: Stock) -> str:
    """Nothing, where the cause is of no simple kind."""
    size_is_free, shape, sides, angles, others, asks_side = stock
    if size_is_free and shape == "triangle" and angles > 1:
        return "Angles fix the shape of a triangle, and not its size."
    if size_is_free:
        return "No length is given, so the figure may be of any size."
    if others or not 0 < sides + angles < _NEEDED.get(shape, 0):
        return ""
    if shape == "triangle" and sides == 2 and asks_side:
        return "Two sides do not fix the third."
    if not angles and sides >= _HINGED.get(shape, 9):
        return f"The sides of a {shape} do not fix its angles."
    counts = [f"{_NUMBERS[n]} {kind}{'s' * (n > 1)}" for n, kind in ((sides, "side"), (angles, "angle")) if n]
    verb = "do" if sides + angles > 1 else "does"
    return capitalised(f"{series(counts)} {verb} not fix {'an' if shape[0] == 'o' else 'a'} {shape}.")


def two_values(values: list[float], unit: str, them: str) -> str:
    first, second = told_apart(values, unit)
    return f"it is {first} in one figure that meets {them}, and {second} in another"


def round_values(value: float, is_angle: bool) -> list[list[float]]:
    """Round numbers to try in its place: some below it, and some above, each from the farthest to the nearest."""

    def rounded(number: float, fives: int) -> float:
        if (is_angle and abs(value) > 10) or 25 < abs(value) < 200:
            return float(round(number / 5 / fives) * 5 * fives)
        return float(round(number)) if 3 < abs(value) < 100 else float(f"{number:.2g}")

    shares = ((0.7, 0.82, 0.92, 1.0), (1.35, 1.2, 1.08, 1.0))
    return [list(dict.fromkeys(rounded(value * s, 2 if abs(s - 1) > 0.15 else 1) for s in side)) for side in shares]
