"""Why a text leaves its goal open, or its claim does not follow, with figures that show it."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ...coordinates.instance import Instance
from ...coordinates.plane import unit
from ...language import definitions as defined
from ...language import description as basic
from ...language.deadline import OutOfTime
from ...language.description import Description, Given, names_in
from ...language.freedom import Stock, round_values, why_open
from ...language.ordinary import Ordinary
from ...language.phrases import POLYGONS, is_said, series, told_apart
from ...language.terms import VARIABLE, Comparison, Fact, Quantity, Statement, Term, equal, is_constant, operation
from ...realisation.survey.survey import survey

_KINDS = {
    defined.SQUARE: "square",
    defined.RECTANGLE: "rectangle",
    defined.RHOMBUS: "rhombus",
    defined.PARALLELOGRAM: "parallelogram",
}
_PLAIN = 0.35
_MOST_POINTS = 12  # of a figure that is fitted again only for the look of it


def far_apart(first: Instance, second: Instance, wanted: Term, is_angle: bool) -> list[Instance]:
    """Two figures in which the goal has clearly different values, and round ones if it can."""
    chosen = [first, second]
    with suppress(OutOfTime):  # the figures at hand show it too, if less plainly
        sides = round_values(first.measure(wanted), is_angle)
        fitted = ((_with(first, equal(wanted, Fraction(str(value)))) for value in side) for side in sides)
        pair = [next(filter(None, figures), first) for figures in fitted]
        chosen = pair if _gap(pair, wanted) > 1e-3 * abs(first.measure(wanted)) else chosen
    return sorted(chosen, key=lambda figure: figure.measure(wanted))


def _gap(pair: list[Instance], wanted: Term) -> float:
    return abs(pair[0].measure(wanted) - pair[1].measure(wanted))


def counter_example(figure: Instance, claim: Statement) -> Instance:
    """One in which the two sides of an equation plainly differ, or two lines plainly have another angle."""
    if claim[0] in (basic.PARALLEL, basic.PERPENDICULAR) and _slant(claim, figure) < _PLAIN:
        figures = [figure]
        first, second = (basic.measure(basic.DISTANCE, *ends) for ends in pairwise(list(figure.points)[:3]))
        with suppress(OutOfTime):  # a figure that is far from even is seldom nearly right
            uneven = (equal(first, operation("Mul", share, second)) for share in (Fraction(7, 4), Fraction(4, 7)))
            figures += filter(None, (_with(figure, more) for more in uneven))
        return max(figures, key=lambda other: _slant(claim, other))
    if isinstance(claim, Comparison) and claim.sign == "=":
        left, right = map(figure.measure, claim[1:])
        if abs(left - right) < 0.2 * max(abs(left), abs(right)):
            with suppress(OutOfTime):
                shares = (operation("Mul", share, claim.right) for share in (Fraction(4, 3), Fraction(3, 4)))
                fitted = (_with(figure, equal(claim.left, other)) for other in shares)
                return next((other for other in fitted if other and not other.holds(claim)), figure)
    return figure


def _slant(claim: Statement, figure: Instance) -> float:
    """The sine of the angle by which two lines miss being parallel, or perpendicular."""
    a, b, c, d = (figure.points[name] for name in names_in(claim))
    turn = unit((b - a) * (d - c).conjugate())
    return abs(turn.imag if claim[0] == basic.PARALLEL else turn.real)


def sides_of(claim: Statement, figure: Instance) -> str:
    """What the two sides of an equation measure."""
    terms = [] if isinstance(claim, Fact) else [term for term in claim[1:] if not is_constant(term)]
    notation = Ordinary(figure.description)
    values = told_apart(list(map(figure.measure, terms)), "°" * any(map(notation.is_angle, terms)))
    return series(is_said(notation.name(term), value) for term, value in zip(terms, values, strict=True))


def _with(figure: Instance, more: Comparison) -> Instance | None:
    case = figure.description
    if len(case.points) > _MOST_POINTS:
        return None
    narrower = replace(case, givens=(*case.givens, Given(more, "")), wanted=more.left, claims=(), parameters=())
    found = (replace(each.instance, description=case) for each in survey(narrower, patient=False).figures)
    return next((other for other in found if other.meets_givens()), None)


def cause_of(figure: Instance, wanted: Term) -> str:
    case = figure.description
    values = {q: value * (1 if q.attribute == VARIABLE else 2) for q, value in figure.values.items()}
    larger = Instance(case, {name: 2 * place for name, place in figure.points.items()}, values)
    any_size = larger.meets_givens() and _gap([figure, larger], wanted) > 1e-3 * abs(figure.measure(wanted))
    return why_open(_stock(case, wanted, any_size))


def _stock(case: Description, wanted: Term, any_size: bool) -> Stock:
    givens = [given.statement for given in case.givens]
    shapes = [s for s in givens if s[0] in (*_KINDS, basic.POLYGON, basic.CONVEX) and {*names_in(s)} == {*case.points}]
    if not shapes or case.circles or len(case.points) not in POLYGONS:
        return Stock(any_size)
    corners = basic.corners_of(tuple(names_in(shapes[0])))
    lengths = {basic.measure(basic.DISTANCE, a, b) for a, b, _ in corners}
    angles = {basic.measure(basic.SIZE, *corner) for corner in corners}

    def measured(given: Statement) -> Term | None:
        if isinstance(given, Comparison):
            is_value = given.sign == "=" and isinstance(given.left, Quantity) and is_constant(given.right)
            return given.left if is_value and given.left in lengths | angles else None
        names = names_in(given)
        is_right = given.predicate == basic.PERPENDICULAR
        return next((q for q in angles if is_right and names.count(names_in(q)[1]) == 2), None)

    parts = [measured(given) for given in givens if given not in shapes]
    name = next((_KINDS[kind] for kind in _KINDS for s in shapes if s[0] == kind), POLYGONS[len(case.points)])
    return Stock(any_size, name, len(lengths & {*parts}), len(angles & {*parts}), parts.count(None), wanted in lengths)
