"""Two uses of Pythagoras' theorem in circles, which a school knows as formulas."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Given, measure
from ...language.terms import Fact, Operation, Term, equal
from .incidences import rings_of

_CHORDS = "the perpendicular from the centre bisects each chord, so each root is a chord's distance from the centre"
_TANGENT = "Pythagoras' theorem, once the tangent is moved along the radii to pass through a centre"


def between_parallel_chords(instance: Instance) -> Iterator[Given]:
    """Which way the distances from the centre combine is a matter of order, and is read from the figure."""
    case = instance.description
    on_line = [frozenset(names) for names in _stated(case, basic.COLLINEAR)]
    for names in _stated(case, basic.PARALLEL):
        for one, other in permutations((names[:2], names[2:])):
            circles = (circle for circle, ring in rings_of(case)[0].items() if ring >= {*names})
            gaps = [
                gap
                for sides in _stated(case, basic.PERPENDICULAR)
                for gap, line in permutations((sides[:2], sides[2:]))
                if {*line} == {*other} and gap[0] in one and {*other, gap[1]} in on_line
            ]
            for circle in circles if gaps else ():
                near, far = (_from_centre(circle, chord) for chord in (one, other))
                ways = Operation("Add", (near, far)), Operation("Sub", (near, far)), Operation("Sub", (far, near))
                true = filter(instance.holds, (equal(measure(basic.DISTANCE, *gaps[0]), way) for way in ways))
                yield from [Given(equation, "", _CHORDS) for equation in true][:1]


def of_inner_tangents(case: Description) -> Iterator[Given]:
    centres = dict(case.circles)
    apart = [({*names[:2]}, {*names[2:]}) for names in _stated(case, basic.OPPOSITE_SIDES)]
    for (a, b, first), (c, d, second) in permutations(_stated(case, defined.TANGENT), 2):
        ends = centres.get(first, ""), centres.get(second, "")
        if a < b and (a, b) == (d, c) and ({*ends}, {a, b}) in apart:
            radii = Operation("Add", (measure(basic.RADIUS, first), measure(basic.RADIUS, second)))
            rest = Operation("Sub", (_squared(measure(basic.DISTANCE, *ends)), _squared(radii)))
            yield Given(equal(_squared(measure(basic.DISTANCE, a, b)), rest), "", _TANGENT)


def _stated(case: Description, predicate: str) -> list[list[str]]:
    return [s.points.split() for s, *_ in case.givens if isinstance(s, Fact) and s.predicate == predicate]


def _from_centre(circle: str, chord: list[str]) -> Term:
    half = Operation("Div", (measure(basic.DISTANCE, *chord), Fraction(2)))
    return Operation("Sqrt", (Operation("Sub", (_squared(measure(basic.RADIUS, circle)), _squared(half))),))


def _squared(term: Term) -> Term:
    return Operation("Pow", (term, Fraction(2)))
