"""What each part of a proof costs its reader. One link of a chain costs 1."""

from collections.abc import Mapping, Sequence

from ..bundles import Theorem

RESTATED = "restated"  # an equation that a chase proves, given a line so that other chases can use it
QUOTED = 0.15  # a need that is just one stated equation
LINE = 0.6  # a need that is just one equation that a theorem gives
POINT = 3.0  # an auxiliary point
BEGGING = 25.0  # to prove a lemma by citing it
DIVIDING = 4.5  # half of a directed angle has two values
MIXING = 1.0  # a sum of lengths or of squares, which is no chain
_USUAL = 1.0
_PRICES = {
    0.0: (
        *("collinear points", "midpoint", "inscribed angles", "radii", "same line", "same circle"),
        *("angles of similar triangles", "sides of similar triangles", "similar triangles", "congruent triangles"),
        *("angles of congruent triangles", "sides of congruent triangles", "base angles", "centre by radii"),
        *("concyclic by radii", "tangent and chord", "parts of a segment", "angle in a semicircle"),
    ),
    0.3: (
        *("midline", "length of a midline", "central angle", "power of a point", "tangent and secant", "on the axis"),
        *("opposite sides", "equal tangents", "perpendicular bisector", "equilateral triangle", "half a square"),
        *("parallel to a side", "midpoint by equal parts", "angle bisector", "median to the hypotenuse", RESTATED),
    ),
    0.6: (
        "axis of symmetry",
        "centre by three points",
        "altitude from the apex",
        "bisector of the apex",
        "between two bisectors",
        "other bisector",
        "two bisectors",
        "equal chords",
    ),
    1.2: ("angle at the centre",),
    1.5: ("concyclic by angles", "collinear by directions", "midpoint by half", "intercepts"),
    2.0: ("SAS", "ASA", "AAS", "SSS", "RHS"),
    2.5: ("similar by two angles", "divided alike"),
    3.0: (
        *("similar by two sides and their angle", "similar by three sides", "centre by two chords"),
        *("perpendicular by squares", "collinear by Menelaus", "concurrent by Ceva", "parallel by intercepts"),
        *("Menelaus", "Ceva"),
        *("median", "power by a secant", "power by the centre", "midpoint by two halves", "collinear by lengths"),
    ),
    5.0: (
        *("centre by a diameter and its chord", "centre by a diameter and a chord", "centre by two diameters"),
        *("equal powers by secants", "equal powers by centres", "law of sines", "collinear by ratios"),
    ),
    9.0: (
        "similar by two sides and another angle",
        "supplement by the law of sines",
        "equal angle by the law of sines",
    ),
}
_OF_NAME = {name: price for price, names in _PRICES.items() for name in names}


def price_of(theorem: Theorem, points: Sequence[int]) -> float:
    if theorem.name.startswith(("inversion", "cross-ratio")):
        return 18.0
    if theorem.name == "Pythagoras":
        return 0.5 if len(set(points)) == 3 else 3.0
    return _OF_NAME.get(theorem.name, _USUAL)


def price_of_chain(goal: Mapping[int, float], terms: Sequence[tuple[Mapping[int, float], float]]) -> float:
    """For the sums of several angles or ratios that the best order of its links passes through, and for its length."""
    left, price, rest = dict(goal), 0.5 * max(len(terms) - 6, 0), list(terms)

    def growth(term: tuple[Mapping[int, float], float]) -> float:
        row, times = term
        return sum([abs(left.get(c, 0) - times * weight) - abs(left.get(c, 0)) for c, weight in row.items()])

    while len(rest) > 1:
        rest.remove(term := min(rest, key=growth))
        for column, weight in term[0].items():
            left[column] = left.get(column, 0) - term[1] * weight
        price += 0.5 * max(sum(map(abs, left.values())) - 4, 0)
    return price
