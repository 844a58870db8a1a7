"""The words for each theorem. The places in them are those of the theorem's points."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...checker.olympiad.meanings import Equation
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from ...language.olympiad.wording import Namer, in_words
from ...proof.steps import GIVEN
from .grounds import Ground, as_relation, size
from .lengths import Lengths

BY = "by"  # an earlier line
SIMILAR = ("direct", "simtri", "simtrir", "contri", "contrir")
PRODUCTS = (
    "power of a point",
    "tangent and secant",
    "leg and its projection",
    "altitude to the hypotenuse",
    "Menelaus",
    "Ceva",
)
_HOW = ("angles", "an angle and a ratio", "ratios")

# These are seen at a glance, so a chain may use one with no line of its own.
IN_PASSING = {
    "midpoint": "{0} is the midpoint of {1}{2}",
    "inscribed angles": "inscribed angles",
    "radii": "radii of the circle about {0}",
    "angle at the centre": "{0} is the circumcentre of △{1}{2}{3}",
    "central angle": "the angle at the centre {0} is twice the inscribed angle",
    "half the central angle": "each is half of ∠{2}{0}{3} at the centre",
    "angle in a semicircle": "angle in a semicircle on {1}{2}",
    "tangent and chord": "angle between the tangent {1}{2} and a chord",
    "tangent and secant": "power of {2}: the tangent {2}{1} and a secant",
    "equal tangents": "tangents from {2}",
    "between the tangents": "{2}{0} bisects the angle between the tangents from {2}",
    "power of a point": "power of the point {0}",
    "base angles": "base angles, as {0}{1} = {0}{2}",
    "equilateral triangle": "△{0}{1}{2} is equilateral",
    "half a square": "△{0}{1}{2} is right and isosceles",
    "perpendicular bisector": "perpendicular bisector, as {0}{1} = {0}{2} and {3}{1} = {3}{2}",
    "axis of symmetry": "{1} and {2} are symmetric about {0}{3}",
    "mirrored lengths": "{1}{4} and {2}{5} are symmetric about {0}{3}",
    "mirrored lines": "{1}{4} and {2}{5} are symmetric about {0}{3}",
    "on the axis": "{3} is on the perpendicular bisector of {1}{2}",
    "other bisector": "{0}{4} is the other bisector of ∠{2}{0}{3}, being perpendicular to {0}{1}",
    "between two bisectors": "angle at {1} between two bisectors of △{0}{2}{3}",
    "two bisectors": "the inner and outer bisectors of ∠{2}{0}{3}",
    "equal chords": "inscribed angles on the equal chords {1}{2} and {1}{3}",
    "midline": "midline of △{1}{2}{4}",
    "length of a midline": "{0}{3} is a midline of △{1}{2}{4}",
    "parallel to a side": "intercept theorem, as {0}{1} ∥ {2}{3}",
    "opposite sides": "opposite sides of the parallelogram {0}{1}{2}{3}",
    "median to the hypotenuse": "{0}{3} is the median to the hypotenuse of the right △{1}{2}{3}",
    "parallel by diagonals": "{1}{3}{2}{4} is a parallelogram, as its diagonals bisect each other",
    "equal by diagonals": "{1}{3}{2}{4} is a parallelogram, as its diagonals bisect each other",
    "parts of a segment": "{1} lies between {0} and {2}",
    "angle bisector": "angle bisector theorem in △{0}{1}{2}",
    "Pythagoras": "Pythagoras' theorem, as {0}{1} ⊥ {2}{3}",
    "Menelaus": "Menelaus' theorem for △{0}{1}{2} and the line {3}{4}{5}",
    "Ceva": "Ceva's theorem in △{4}{1}{2}",
    "median": "Apollonius' theorem for the median {3}{0} of △{3}{1}{2}",
    "leg and its projection": "the altitude {0}{3} to the hypotenuse of △{0}{1}{2}",
    "altitude to the hypotenuse": "the altitude {0}{3} to the hypotenuse of △{0}{1}{2}",
    "power by a secant": "power of {0} for the circle about {3}",
    "power by the centre": "power of {0} for the circle about {3}",
}
# One that is in neither table goes by its own name.
_SAYS = {
    **IN_PASSING,
    "collinear by directions": "the two lines through {0} are one",
    "concyclic by angles": "equal angles on {0}{1}",
    "collinear by lengths": "the lengths add up",
    "midpoint by equal parts": "it lies on {1}{2}, as far from each end",
    "midpoint by half": "it lies half way along {1}{2}",
    "midpoint by two halves": "it is half the length from each end",
    "concyclic by radii": "all are at one distance from {0}",
    "centre by two chords": "{0} is the centre, being on the perpendicular bisectors of two chords",
    "centre by three points": "{0} is the centre of the circle {1}{2}{3}{4}",
    "centre by radii": "it is as far from each vertex",
    "centre by a diameter and its chord": "it is on the diameter through {1} and the perpendicular bisector of {1}{2}",
    "centre by a diameter and a chord": "it is on the diameter through {1} and the perpendicular bisector of {2}{3}",
    "centre by two diameters": "it is on the diameters through {1} and {2}",
    "congruent triangles": "they are similar, with a side equal",
    "similar by two angles": "two equal angles",
    "similar by two sides and their angle": "two sides in proportion, and the angle between them",
    "similar by three sides": "three sides in proportion",
    "similar by two sides and another angle": "two sides and an angle, where the figure rules out the other case",
    "RHS": "hypotenuse and leg of right triangles",
    "divided alike": "{0}, {1}, {2} and {3}, {4}, {5} divide their lines alike",
    "collinear by ratios": "they are spaced as {0}, {1}, {2} are",
    "intercepts": "parallels cut the lines {0}{1} and {3}{4} in one ratio",
    "parallel by intercepts": "the lines {0}{1} and {3}{4} are cut in one ratio",
    "one point by two circles": "the circles {2}{3}{1} and {2}{4}{1} meet again only once, so {0} is {1}",
    "bisector by ratio": "converse of the angle bisector theorem in △{0}{1}{2}",
    "perpendicular by squares": "converse of Pythagoras' theorem",
    "equal powers by secants": "the powers of {0} and {4} for the circles about {3} and {7}",
    "equal powers by centres": "the powers of {0} and {4} for the circles about {3} and {7}",
    **dict.fromkeys(
        (f"inversion by {how}" for how in _HOW),
        "an inversion about {0} takes {1}, {2}, {3} to a triangle similar to △{4}{5}{6}",
    ),
    **dict.fromkeys(
        (f"cross-ratio by {how}" for how in _HOW),
        "inversions about {0} and {4} take {1}, {2}, {3} and {5}, {6}, {7} to similar triangles",
    ),
    "law of sines": "law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "supplement by the law of sines": "their sines are equal, by the law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "equal angle by the law of sines": "their sines are equal, by the law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "collinear by Menelaus": "converse of Menelaus' theorem in △{0}{1}{2}",
    "concurrent by Ceva": "converse of Ceva's theorem in △{4}{1}{2}",
    "same circle": "only one circle passes through {0}, {1}, {2}",
    "same line": "only one line passes through {0} and {1}",
    "equal base angles": "△{0}{1}{2} has equal base angles",
    "isosceles with 60°": "an isosceles triangle with an angle of 60° is equilateral",
    "right angle on a diameter": "a right angle on the circle stands on a diameter",
    "tangent by its angle": "{1}{2} is a tangent, by the converse of the tangent-chord theorem",
    "on the bisector": "a point on the bisector of an angle is as far from each arm",
    "parallel chords": "parallel chords cut off equal arcs",
    "concyclic by powers": "converse of the power of the point {0}",
    "on the perpendicular bisector": "{0}{3} is the perpendicular bisector of {1}{2}",
    "equidistant points": "all lie on the perpendicular bisector of {1}{2}",
    "foot of the axis": "the altitude of the isosceles △{3}{1}{2} bisects its base",
    "midpoint by a parallel": "converse of the midline theorem in △{1}{2}{4}",
    "parallel by ratios": "converse of the intercept theorem",
    "equal and parallel": "{0}{1}{2}{3} is a parallelogram, with two sides equal and parallel",
    "diagonals of a rectangle": "diagonals of the rectangle {0}{1}{2}{3}",
    "diagonals bisect": "the diagonals of the parallelogram {1}{3}{2}{4} bisect each other",
    "diagonals meet": "the diagonals of the parallelogram {1}{3}{2}{4} bisect each other",
    "third altitude": "the altitudes of △{1}{2}{3} meet at {0}",
    "third bisector": "the angle bisectors of △{0}{2}{3} meet at {1}",
    "midpoint of the arc": "equal inscribed angles stand on equal chords",
    "on the line of symmetry": "{0}{3} is the perpendicular bisector of {1}{2}, and {4} lies on it",
    "one bisector": "{1} and {4} lie on the bisector of ∠{2}{0}{3}",
    "opposite 30°": "the leg that faces 30° in the right △{0}{1}{2} is half the hypotenuse",
    "half the hypotenuse": "the leg {0}{2} of the right △{0}{1}{2} is half the hypotenuse",
    "bisector of the apex": "in the isosceles △{0}{1}{2}, the bisector at {0} is an altitude",
    "altitude from the apex": "in the isosceles △{0}{1}{2}, the altitude from {0} is a bisector",
    "bisector and altitude": "△{0}{1}{2} is isosceles, since its bisector at {0} is an altitude",
    "centroid": "{5} is the centroid of △{1}{4}{2}",
    "third median": "the medians of △{1}{4}{2} meet at {6}",
}
_WITH_NO_CIRCLE = dict.fromkeys(
    ("equal tangents", "between the tangents"), "the right triangles {2}{1}{0} and {2}{3}{0} are congruent"
)
_WITH_NO_CIRCLE["tangent and chord"] = "angle between a chord and the tangent {1}{2} of the circle {1}{3}{4} about {0}"
_WITH_NO_CIRCLE["radii"] = "{0} is as far from {1}, {2} and {3}"
_TRIANGLE = re.compile(r"△(?:{\d}){3}")


def reason_of(rule: str, points: Sequence[str], name: Namer, has_circle: bool = True) -> str:
    """`has_circle` says whether the problem has a circle about the theorem's first point."""
    if rule == "Pythagoras" and len(corners := dict.fromkeys(points)) == 3:
        return "Pythagoras' theorem in △" + "".join(sorted(map(name, corners)))
    words = _SAYS.get(rule, "{rule}") if has_circle or rule not in _WITH_NO_CIRCLE else _WITH_NO_CIRCLE[rule]
    names = list(map(name, points))
    if words.count("△") == 1 and "similar" not in words:
        words = _TRIANGLE.sub(
            lambda t: "△" + "".join(sorted(re.findall(r"{\d}", t[0]), key=lambda p: names[int(p[1])])), words
        )
    return words.format(*names, rule=rule)


def simple_words(equation: Equation, name: Namer) -> str:
    """For parallels, perpendiculars, and lengths in a constant ratio. It is empty for anything else."""
    if equation.kind == ANGLES and size(equation) == 1 and equation.total in (0, 90):
        return in_words(Relation("perp" if equation.total else "para", as_relation(equation).points), name)
    return Lengths(RATIOS, name).statement(equation) if equation.kind == RATIOS and len(equation.terms) == 2 else ""


def fact_and_reason(ground: Ground, name: Namer) -> str:
    """What stands beside a link that uses the ground."""
    fact = simple_words(ground.equation, name)
    if fact and ground.reason and sorted(fact) != sorted(ground.reason) and ground.rule not in ("midpoint", "radii"):
        return f"{fact}: {ground.reason}"
    return ground.reason or fact or (BY if ground.cites else GIVEN)


def likeness(relation: Relation, name: Namer) -> str:
    """What two similar triangles come to, when they have points in common."""
    one, other = relation.points[:3], relation.points[3:]
    triangle = "△" + "".join(map(name, one))
    moved = [(a, p) for a, p in zip(one, other, strict=True) if a != p]
    if set(one) == set(other) and len(moved) == 3:
        return f"{triangle} is equilateral"
    if set(one) == set(other) and len(moved) == 2:
        (apex,) = set(one) - set(moved[0])
        return f"{triangle} is isosceles, with {name(apex)}{name(moved[0][0])} = {name(apex)}{name(moved[0][1])}"
    if relation.predicate == "direct" and len(moved) == 1:
        return f"{name(moved[0][0])} and {name(moved[0][1])} are one point"
    has_side = any({one[i], one[j]} == {other[i], other[j]} for i, j in combinations(range(3), 2))
    return in_words(relation._replace(predicate="contri") if has_side else relation, name)
