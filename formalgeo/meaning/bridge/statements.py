"""A description's terms and statements in the problem language."""

import re
from fractions import Fraction

from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Given, Region, measure
from ...language.errors import InputError
from ...language.terms import (
    ANGLE,
    LENGTH,
    PI,
    VARIABLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    equal,
    rewrite,
    substitute,
)
from .letters import Letters

_KINDS = {3: "Triangle", 4: "Quadrilateral"}
# Each fact's name in the rules, with the places of its points.
_FACTS = {
    basic.PARALLEL: "ParallelBetweenLine({0}{1},{2}{3})",
    basic.PERPENDICULAR: "PerpendicularBetweenLine({0}{1},{2}{3})",
    basic.MIDPOINT: "IsMidpointOfLine({0},{1}{2})",
    basic.BISECTS: "IsBisectorOfAngle({1}{3},{0}{1}{2})",
    defined.PARALLELOGRAM: "Parallelogram({0}{1}{2}{3})",
    defined.RECTANGLE: "Rectangle({0}{1}{2}{3})",
    defined.RHOMBUS: "Rhombus({0}{1}{2}{3})",
    defined.SQUARE: "Square({0}{1}{2}{3})",
    defined.INCENTRE: "IsIncenterOfTriangle({0},{1}{2}{3})",
    defined.CIRCUMCENTRE: "IsCircumcenterOfTriangle({0},{1}{2}{3})",
    defined.ORTHOCENTRE: "IsOrthocenterOfTriangle({0},{1}{2}{3})",
}
_WHOLE_TURN = Fraction(360)


def consequences(given: Given, instance: Instance) -> list[Given]:
    """A given in terms that the rules have. They may say less: order and side are for the figure to say."""
    stated = given.statement
    if isinstance(stated, Fact) and stated.predicate == defined.MIRRORED:
        parts = (part for part in defined.primitives(stated, {}) if isinstance(part, Comparison))
        why = f"{'folding' if re.search('fold|crease|lands|falls', given.words) else 'a reflection'} keeps lengths"
        return [Given(part, given.words, why) for part in parts]
    if isinstance(stated, Fact) and stated.predicate == basic.BISECTS:
        a, vertex, b, p = stated.points.split()
        if instance.holds(basic.fact(basic.COLLINEAR, a, b, vertex)):
            return [
                given._replace(statement=equal(measure(basic.SIZE, a, vertex, p), measure(basic.SIZE, p, vertex, b)))
            ]
    return [given]


class Statements:
    """Each method raises InputError for what the problem language cannot say."""

    def __init__(self, instance: Instance, letters: Letters) -> None:
        self.instance, self.letters = instance, letters
        self._centres = dict(instance.description.circles)

    def same(self, statement: Statement) -> Statement:
        if isinstance(statement, Comparison):
            if statement.sign == basic.AT_LEAST:
                raise InputError("the rules have no ≥")
            return rewrite(statement, self._quantity)
        predicate, names = statement.predicate, statement.points.split()
        if predicate == defined.TANGENT:
            return Fact("IsTangentOfCircle", f"{self.letters.of(names[1], names[0])},{self.letters.circles[names[2]]}")
        if predicate in _FACTS:
            name, _, points = _FACTS[predicate].format(*self.letters.of(*names))[:-1].partition("(")
            return Fact(name, points)
        if predicate == defined.REGULAR:
            return Fact(
                {3: "EquilateralTriangle", 4: "Square"}.get(len(names), "RegularPolygon"), self.letters.of(*names)
            )
        if predicate in (defined.SIMILAR, defined.CONGRUENT) and (half := len(names) // 2) in _KINDS:
            polygons = f"{self.letters.of(*names[:half])},{self.letters.of(*names[half:])}"
            return Fact(f"{predicate}Between{_KINDS[half]}", polygons)
        raise InputError(f"the rules have no {predicate}")

    def term(self, term: Term) -> Term:
        return substitute(term, self._quantity)

    def _quantity(self, quantity: Quantity) -> Term:
        attribute, names = quantity.attribute, quantity.points.split()
        if attribute == VARIABLE:
            return Quantity(VARIABLE, self.letters.variables[quantity.points])
        if attribute == basic.RADIUS:
            return Quantity("RadiusOfCircle", self.letters.circles[quantity.points])
        if attribute == basic.REGION:
            return self.term(self._area(dict(self.instance.description.regions)[quantity.points]))
        if attribute == basic.AREA:
            return Quantity("AreaOf" + _KINDS.get(len(names), "Polygon"), self.letters.of(*names))
        if attribute == basic.DISTANCE:
            return Quantity(LENGTH, self.letters.of(*names))
        if attribute not in (basic.SIZE, basic.TURN):
            raise InputError("the rules know no coordinates")
        size = Quantity(ANGLE, self.letters.of(*names))
        return Operation("Sub", (_WHOLE_TURN, size)) if self.instance.measure(quantity) > 180 + 1e-6 else size

    def _area(self, region: Region) -> Term:
        names = [part for part in region.parts if isinstance(part, str)]
        if region.kind == basic.FACE:
            return measure(basic.AREA, *names)
        if not names:
            raise InputError("the rules do not say how regions overlap")
        disc = Operation("Mul", (PI, Operation("Pow", (measure(basic.RADIUS, names[0]), Fraction(2)))))
        if region.kind == basic.DISC:
            return disc
        corner = names[1], self._centres[names[0]], names[2]
        turn = measure(basic.TURN, *corner)
        sector = Operation("Mul", (Operation("Div", (turn, _WHOLE_TURN)), disc))
        if region.kind == basic.SECTOR:
            return sector
        return Operation("Add" if self.instance.measure(turn) > 180 else "Sub", (sector, measure(basic.AREA, *corner)))
