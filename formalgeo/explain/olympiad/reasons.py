"""The words for each theorem, and for what a geometer sees at a glance."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from ...checker.olympiad.meanings import Equation, Segment
from ...language.olympiad.relations import ANGLES, Relation
from ...language.olympiad.wording import Namer, in_words
from .incidence import Incidence
from .sides import size

SIMILAR = ("direct", "simtri", "simtrir", "contri", "contrir")
_HOW = ("angles", "an angle and a ratio", "ratios")

# The places are those of the theorem's points. One that is not here goes by its own name.
_SAYS = {
    "collinear by directions": "one direction from {0}",
    "parts of a segment": "{1} lies between {0} and {2}",
    "collinear by lengths": "the lengths add up",
    "midpoint": "{0} is the midpoint of {1}{2}",
    "midpoint by equal parts": "it lies on the line, as far from each end",
    "midpoint by half": "it lies on the segment, half way along",
    "midpoint by two halves": "it is half the length from each end",
    "inscribed angles": "inscribed angles",
    "concyclic by angles": "equal angles on {0}{1}",
    "concyclic by radii": "all at one distance from {0}",
    "centre by two chords": "{0} is on the perpendicular bisectors of the chords {1}{2} and {3}{4}",
    "centre by three points": "{0} is the centre of the circle {1}{2}{3}{4}",
    "radii": "equal radii from {0}",
    "angle at the centre": "angle at the centre {0}",
    "centre by radii": "it is as far from each vertex",
    "centre by a diameter and its chord": "it is on the diameter through {1} and the perpendicular bisector of {1}{2}",
    "centre by a diameter and a chord": "it is on the diameter through {1} and the perpendicular bisector of {2}{3}",
    "centre by two diameters": "it is on the diameters through {1} and {2}",
    "congruent triangles": "similar, with a side equal",
    "similar triangles": "as shown",
    "similar by two angles": "two angles",
    "similar by two sides and their angle": "two sides and the angle between them",
    "similar by three sides": "three sides",
    "similar by two sides and another angle": "two sides and an angle, the angles at {2} and {5} being of one kind",
    "divided alike": "{0}, {1}, {2} and {3}, {4}, {5} divide their lines alike",
    "collinear by ratios": "they are spaced as {0}, {1}, {2} are",
    "intercepts": "parallels cut the lines {0}{1} and {3}{4} in one ratio",
    "parallel by intercepts": "the lines {0}{1} and {3}{4} are cut in one ratio",
    "one point by two circles": "the circles {2}{3}{1} and {2}{4}{1} meet again only once, so {0} is {1}",
    "angle bisector": "the angle bisector theorem in △{0}{1}{2}",
    "bisector by ratio": "the converse of the angle bisector theorem in △{0}{1}{2}",
    "Pythagoras": "Pythagoras' theorem",
    "perpendicular by squares": "the converse of Pythagoras' theorem",
    "Menelaus": "Menelaus' theorem for △{0}{1}{2} and the line {3}{4}{5}",
    "median": "Apollonius' theorem for the median {3}{0} of △{3}{1}{2}",
    "equal powers by secants": "the powers of {0} and {4} for the circles about {3} and {7}",
    "equal powers by centres": "the powers of {0} and {4} for the circles about {3} and {7}",
    "power by a secant": "the power of {0} for the circle about {3}",
    "power by the centre": "the power of {0} for the circle about {3}",
    **dict.fromkeys(
        (f"inversion by {how}" for how in _HOW),
        "an inversion about {0} takes {1}, {2}, {3} to a triangle similar to △{4}{5}{6}",
    ),
    **dict.fromkeys(
        (f"cross-ratio by {how}" for how in _HOW),
        "inversions about {0} and {4} take {1}, {2}, {3} and {5}, {6}, {7} to similar triangles",
    ),
    "law of sines": "the law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "supplement by the law of sines": "one sine, by the law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "equal angle by the law of sines": "one sine, by the law of sines in △{0}{1}{2} and △{3}{4}{5}",
    "collinear by Menelaus": "the converse of Menelaus' theorem for △{0}{1}{2}",
}


def reason_of(rule: str, points: Sequence[str], name: Namer) -> str:
    return _SAYS[rule].format(*map(name, points)) if rule in _SAYS else rule


def likeness(relation: Relation, name: Namer, is_congruent: bool = False) -> str:
    """What two similar triangles come to, when they have points in common."""
    one, other = relation.points[:3], relation.points[3:]
    triangle = "△" + "".join(map(name, one))
    moved = [(a, p) for a, p in zip(one, other, strict=True) if a != p]
    if set(one) == set(other) and len(moved) == 3:
        return f"{triangle} is equilateral"
    if apex := apex_of(relation):
        return f"{triangle} is isosceles, with {name(apex)}{name(moved[0][0])} = {name(apex)}{name(moved[0][1])}"
    if relation.predicate == "direct" and len(moved) == 1:
        return f"{name(moved[0][0])} and {name(moved[0][1])} are one point"
    has_side = any({one[i], one[j]} == {other[i], other[j]} for i, j in combinations(range(3), 2))
    return in_words(relation._replace(predicate="contri") if has_side or is_congruent else relation, name)


def apex_of(relation: Relation) -> str | None:
    """Of a triangle that is similar to its own mirror image."""
    one, other = relation.points[:3], relation.points[3:]
    fixed = [a for a, p in zip(one, other, strict=True) if a == p]
    return fixed[0] if set(one) == set(other) and len(fixed) == 1 else None


def at_a_glance(equation: Equation, stated: Incidence, name: Namer) -> tuple[str, tuple[str, ...]] | None:
    """A school theorem that gives a parallel or a right angle straight from what is stated, and its points."""
    if equation.kind != ANGLES or size(equation) != 1 or equation.total not in (0, 90):
        return None
    see = _right_angles if equation.total else _midlines
    for words, points in (found for one, other in permutations(equation.terms, 2) for found in see(one, other, stated)):
        return words.format(*map(name, points)), points
    return None


def _midlines(one: Segment, other: Segment, stated: Incidence) -> Iterator[tuple[str, tuple[str, ...]]]:
    for m, n in combinations(stated.line(one), 2):
        for first, second in ((first, second) for first in stated.halved(m) for second in stated.halved(n)):
            base = sorted(set(first) ^ set(second))
            if len(base) == 2 and stated.apart(*base) and stated.line(base) == stated.line(other):
                yield "{0}{1} is a midline of △{2}{3}{4}", (m, n, *(set(first) & set(second)), *base)


def _right_angles(one: Segment, other: Segment, stated: Incidence) -> Iterator[tuple[str, tuple[str, ...]]]:
    first, second = stated.line(one), stated.line(other)
    for a, b in combinations(second, 2):
        level = [point for point in first if b in stated.ring(point, a)]
        if len(level) > 1 and stated.apart(a, b) and stated.apart(*level[:2]):
            yield "{0}{1} is the perpendicular bisector of {2}{3}", (*level[:2], a, b)
    vertex = stated.vertex(one, other) or ""
    for centre, ring in stated.rings:
        for a, b in (ends for pair in stated.halved(centre) for ends in (pair, pair[::-1])) if vertex in ring else ():
            if a in first and b in second and a in ring and stated.apart(a, vertex) and stated.apart(b, vertex):
                yield "{0}{1} is a diameter, and {2} is on the circle", (a, b, vertex, centre)


def why_stated(relation: Relation, stated: Incidence, name: Namer) -> tuple[str, object]:
    """How a given is cited, and its source if others may be cited with it."""
    points = relation.points
    if relation.predicate == "cong" and len(shared := set(points[:2]) & set(points[2:])) == 1:
        (centre,), ends = shared, stated.in_order(set(points) - shared)
        if len(stated.ring(centre, ends[0])) > 2:
            return reason_of("radii", [centre], name), ("radii", centre)
        if ends in stated.halved(centre):
            return reason_of("midpoint", [centre, *ends], name), ("midpoint", centre, frozenset(ends))
    if relation.predicate == "eqangle" and len(set(points[::2])) == 1 and points[3] == points[5]:
        return "{0}{3} bisects ∠{1}{0}{7}".format(*map(name, points)), None
    return in_words(relation, name), None
