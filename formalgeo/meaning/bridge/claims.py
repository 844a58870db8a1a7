"""For a claim that the rules cannot state, one from which it follows in figures like this."""

import cmath
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Given, fact, measure, names_in, sides_of
from ...language.ordinary import Ordinary, shown
from ...language.terms import Comparison, Fact, Operation, Statement, Term, equal

_RIGHT, _STRAIGHT = Fraction(90), Fraction(180)
_PARALLELOGRAMS = (defined.PARALLELOGRAM, defined.RECTANGLE, defined.RHOMBUS, defined.SQUARE)


class Ending(NamedTuple):
    """The last line of the proof, where the rules have proved something else."""

    statement: str
    reason: str
    theorem: str = ""  # the rule that would have said the claim at once


def with_sufficient_claim(instance: Instance) -> tuple[Instance, Ending | None]:
    claims = instance.description.claims
    if len(claims) == 2:
        return _by_halves(instance)
    for claim, reason in _sufficient(claims[0], instance) if len(claims) == 1 else ():
        ending = Ending(Ordinary(instance.description).goal(), reason) if reason else None
        return replace(instance, description=replace(instance.description, claims=(claim,))), ending
    return instance, None


def _sufficient(claim: Statement, instance: Instance) -> Iterator[tuple[Statement, str]]:
    """The plainest first, each with why the claim follows."""
    if isinstance(claim, Comparison):
        yield from ((one, "") for one in _alternatives(claim) if instance.holds(one))
        return
    at = {name: instance.points[name] for name in names_in(claim) if name in instance.points}
    if claim.predicate == basic.COLLINEAR and len(at) == 3:
        ends = max(combinations(at, 2), key=lambda pair: abs(at[pair[0]] - at[pair[1]]))
        (middle,) = at.keys() - set(ends)
        yield equal(_angle(ends[0], middle, ends[1]), _STRAIGHT), "the arms of a straight angle make a line"
    elif claim.predicate == basic.CONCYCLIC and len(at) == 4:
        first, *others = at
        b, c, d = sorted(others, key=lambda name: cmath.phase((at[name] - at[first]) / (at[others[0]] - at[first])))
        ring = (first, b, c, d)
        for p, q, r, s in (ring[turn:] + ring[:turn] for turn in range(4)):
            if all(instance.holds(equal(_angle(p, vertex, q), _RIGHT)) for vertex in (r, s)):
                why = shown(f"{p}{q} subtends equal angles at {r} and {s}, which are on one side of it")
                yield equal(_angle(p, r, q), _angle(p, s, q)), why
        opposite = Operation("Add", (_angle(first, b, c), _angle(c, d, first)))
        yield equal(opposite, _STRAIGHT), "a convex quadrilateral whose opposite angles make 180° is cyclic"


def _angle(*names: str) -> Term:
    return measure(basic.SIZE, *names)


def _alternatives(claim: Comparison) -> Iterator[Comparison]:
    """That a triangle is isosceles, or right-angled, says that a product is 0."""
    match claim:
        case Comparison("=", Operation("Mul", factors), 0):
            for sides in (f.operands for f in factors if isinstance(f, Operation) and f.operator == "Sub"):
                names = dict.fromkeys(names_in(equation := equal(*sides)))
                corners = permutations(names) if len(names) == 3 else ()
                yield next((equal(_angle(*c), _RIGHT) for c in corners if _pythagoras(*c) == equation), equation)


def _pythagoras(a: str, vertex: str, b: str) -> Comparison:
    ends = ((a, vertex), (vertex, b), (a, b))
    *legs, longest = (Operation("Pow", (measure(basic.DISTANCE, *pair), Fraction(2))) for pair in ends)
    return equal(Operation("Add", tuple(legs)), longest)


def _by_halves(instance: Instance) -> tuple[Instance, Ending | None]:
    """Two segments bisect each other. The reader has named the midpoint of each, and claims that it is on the other."""
    case = instance.description
    lines = [list(names_in(claim)) for claim in case.claims if claim[0] == basic.COLLINEAR]
    if len(lines) != 2 or len({*lines[0], *lines[1]}) != 6:
        return instance, None
    (a, c, middle), (b, d, double) = lines
    own = [given.statement for given in case.givens if {middle, double} & {*names_in(given.statement)}]
    halved = {(s[0], next(iter(names_in(s))), frozenset(names_in(s))) for s in own}
    if halved != {(basic.MIDPOINT, p, frozenset((p, *ends))) for p, ends in ((middle, (b, d)), (double, (a, c)))}:
        return instance, None
    givens, gone = [given for given in case.givens if given.statement not in own], {middle, double}
    if not gone <= case.hidden:
        return instance, None
    shapes = (given.statement for given in givens if isinstance(given.statement, Fact))
    if any(shape.predicate in _PARALLELOGRAMS and {*names_in(shape)} == {a, b, c, d} for shape in shapes):
        givens += [Given(fact(basic.BETWEEN, p, middle, q), "") for p, q in ((a, c), (b, d))]
        claim, gone = fact(defined.CONGRUENT, a, middle, b, c, middle, d), {double}
        why = f"{a}{middle} = {c}{middle} and {b}{middle} = {d}{middle}, as corresponding sides"
    else:
        claim, why = fact(defined.PARALLELOGRAM, a, b, c, d), "the diagonals of a parallelogram bisect each other"
    points = tuple(point for point in case.points if point not in gone)
    segments = (*(ends for ends in case.segments if gone.isdisjoint(ends)), *sides_of((a, b, c, d)))
    case = replace(case, points=points, givens=tuple(givens), claims=(claim,), segments=segments)
    ending = Ending(shown(f"{a}{c} and {b}{d} bisect each other"), shown(why), "diagonals_bisect" * (middle in points))
    return replace(instance, description=case, points={p: instance.points[p] for p in points}), ending
