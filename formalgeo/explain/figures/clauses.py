"""The segments and circles that a clause names, or that a relation speaks of."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ...coordinates.plane import Circle, circle_through
from ...language.olympiad.relations import SUMS, Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.table import CONSTRUCTIONS, facts_of

_OF_SEGMENTS = ("para", "perp", "aconst", "eqangle", "cong", "rconst", "eqratio", *SUMS)
_OF_TRIANGLES = ("direct", "simtri", "simtrir", "contri", "contrir")
_RUN = re.compile(r"(∠?)((?:\{\w+\}){2,})")


def paths_of(relation: Relation) -> Iterator[tuple[str, ...]]:
    """Each is points to join in turn."""
    predicate, points, _ = relation
    if predicate in _OF_SEGMENTS:
        yield from zip(points[::2], points[1::2], strict=True)
    elif predicate in _OF_TRIANGLES:
        yield from ((*triangle, triangle[0]) for triangle in (points[:3], points[3:]))
    elif predicate in ("coll", "midp"):
        yield points
    elif predicate == "circle":
        yield from ((points[0], point) for point in points[1:])


def circle_of(relation: Relation, at: Mapping[str, complex]) -> Circle | None:
    places = [at[point] for point in relation.points]
    if relation.predicate == "circle":
        return Circle(places[0], abs(places[1] - places[0]))
    return circle_through(places) if relation.predicate == "cyclic" else None


def is_same_circle(one: Circle, other: Circle) -> bool:
    return abs(one.centre - other.centre) + abs(one.radius - other.radius) < 1e-7 * one.radius


def segments_named(clauses: Sequence[Clause]) -> Iterator[tuple[str, ...]]:
    for use in (use for clause in clauses for use in clause.uses):
        entry = CONSTRUCTIONS[use.name]
        placed = dict(zip(entry.points, use.points, strict=True))
        for is_angle, run in _RUN.findall(entry.words):
            points = [placed[letter] for letter in run[1:-1].split("}{")]
            if len(points) == 2 or "circumcentre" not in entry.words:
                yield from pairwise(points + points[:1] * (len(points) > 2 and not is_angle))
    for fact in (fact for clause in clauses for fact in facts_of(clause)):
        if fact.predicate in ("coll", "para", "perp", "aconst", "eqangle"):
            yield from (pair for path in paths_of(fact) for pair in pairwise(path))


def _count_on(centre_and_point: Sequence[str], at: Mapping[str, complex]) -> int:
    centre, point = (at[name] for name in centre_and_point[:2])
    return sum(math.isclose(abs(place - centre), abs(point - centre), rel_tol=1e-7) for place in at.values())


def circles_named(clauses: Sequence[Clause], at: Mapping[str, complex]) -> Iterator[Circle]:
    first = next((use for c in clauses for use in c.uses if "circumcentre" in CONSTRUCTIONS[use.name].words), None)
    for clause, use in ((each, use) for each in clauses for use in each.uses):
        entry = CONSTRUCTIONS[use.name]
        placed = {letter: at[point] for letter, point in zip(entry.points, use.points, strict=True)}
        if "circle" not in entry.words and "circumcentre" not in entry.words:
            continue
        if "circumcentre" in entry.words and use is not first and _count_on(use.points, at) < 4:
            continue  # only its centre is wanted, and the circle would crowd the figure
        facts = facts_of(clause._replace(uses=(use,)))
        midpoints = {fact.points[0] for fact in facts if fact.predicate == "midp"}
        for predicate, points, _ in facts:
            if predicate == "cong" and points[0] == points[2] and points[0] not in midpoints:
                yield Circle(at[points[0]], abs(at[points[1]] - at[points[0]]))
        for curve, *letters in (term for step in entry.steps if entry.is_locus for term in step.terms):
            places = [placed[letter] for letter in letters]
            if curve == "circle":
                yield Circle(places[0], abs(places[2] - places[1]))
            elif curve == "diameter":
                yield Circle(sum(places) / 2, abs(places[1] - places[0]) / 2)
            elif circle := circle_through([*places[:2], at[clause.new[0]]]):
                yield circle
