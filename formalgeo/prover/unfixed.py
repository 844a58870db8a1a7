"""The verdict on a goal that the givens leave open, or a claim that is false in a figure, with figures that show it."""

from contextlib import suppress
from dataclasses import replace

from ..constructions.witness import coordinates_of
from ..coordinates.placement import Placement
from ..figure.incidence import corners
from ..givens.wording import Wording
from ..language.deadline import OutOfTime
from ..language.freedom import Stock, two_values, why_open
from ..language.phrases import POLYGONS, is_said, series, told_apart
from ..language.terms import ANGLE, LENGTH, Comparison, Fact, Quantity, Statement, Term, is_constant
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..realisation.witnesses import counter_example, far_apart, further_given, size_is_free

_KINDS = ("Square", "Rectangle", "Rhombus", "Parallelogram", "Kite", "Trapezoid")


def left_open(result: Result, setting: Interpretation, goal: Term) -> Result:
    referee, wording = setting.referee, setting.wording
    two, further = [referee.survey.found[0], referee.survey.found[-1]], None
    with suppress(OutOfTime):  # the figures at hand show it too, if less plainly
        two = far_apart(referee, goal, wording.is_angle(goal))
        further = referee.survey.free and further_given(referee, goal, two[0].placement, two[1].placement)
    cause = why_open(_stock(setting, goal, size_is_free(referee, goal, two[0].placement))) * referee.survey.free
    values = two_values([measured.value for measured in two], wording.unit_of(goal), "them")
    mend = f"One more given, such as {wording.name(further)}, would fix it." if further else ""
    message = " ".join(filter(None, [cause, f"The givens do not fix {wording.name(goal)}: {values}.", mend]))
    return replace(result, message=message, witnesses=tuple(coordinates_of(each.placement) for each in two))


def false_claim(result: Result, setting: Interpretation, claim: Statement) -> Result:
    referee, wording = setting.referee, setting.wording
    figure = next(measured.placement for measured in referee.survey.found if not measured.value)
    with suppress(OutOfTime):
        figure = counter_example(referee, claim, figure)
    where = "".join(f", where {values}" for values in [_sides_of(claim, figure, wording)] if values)
    message = (
        f"It does not follow that {wording.statement(claim)}. It is false in a figure that meets the givens{where}."
    )
    return replace(result, message=message, witnesses=(coordinates_of(figure),))


def _sides_of(claim: Statement, figure: Placement, wording: Wording) -> str:
    if isinstance(claim, Fact):
        return ""
    terms = [term for term in claim[1:] if not is_constant(term)]
    values = told_apart([float(figure.value(term)) for term in terms], wording.unit_of(terms[0])) if terms else []
    return series(is_said(wording.name(term), value) for term, value in zip(terms, values, strict=True))


def _stock(setting: Interpretation, goal: Term, any_size: bool) -> Stock:
    figure = setting.figure
    polygons = figure.polygons(len(figure.incidence.points)) if len(figure.incidence.points) in POLYGONS else []
    if len(polygons) != 1 or figure.incidence.circles:
        return Stock(any_size)
    polygon, givens = polygons[0], list(setting.givens.values())
    shape = next((given for kind in _KINDS for given in givens if given[0] == kind), None)

    def part(term: Term) -> tuple[str, object] | None:
        """The side or the corner that it measures."""
        for a, b, c in corners(polygon) if isinstance(term, Quantity) else ():
            if term in ((LENGTH, a + b), (LENGTH, b + a), (ANGLE, a + b + c)):
                return ANGLE if term == (ANGLE, a + b + c) else LENGTH, a + b
        return None

    def measured(given: Statement) -> tuple[str, object] | None:
        if isinstance(given, Comparison):
            return part(given.left) if given.sign == "=" and is_constant(given.right) else None
        is_right = given.predicate == "PerpendicularBetweenLine"
        return part(Quantity(ANGLE, given.points[:2] + given.points[3])) if is_right else None

    parts = [measured(given) for given in givens if given != shape]
    kinds = [found[0] for found in set(parts) if found]
    name = shape[0].lower() if shape else POLYGONS[len(polygon)]
    asks_side = (part(goal) or ("",))[0] == LENGTH
    return Stock(any_size, name, kinds.count(LENGTH), kinds.count(ANGLE), parts.count(None), asks_side)
