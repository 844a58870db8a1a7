"""A textbook's words for what a definition gives, and its forms of a few formulas."""

import re
from fractions import Fraction

from ...language.parser import Dialect, parse_statement
from ...language.terms import ANGLE, LENGTH, Comparison, Fact, Operation, Quantity, Statement, is_constant
from ...theory.model import bind, place

# Facts that say no more than an equation or two. A proof states those, with the fact's own reason.
THIN = (
    "PerpendicularBetweenLine RightTriangle IsoscelesTriangle IsMidpointOfLine IsMedianOfTriangle IsBisectorOfAngle "
    "IsAltitudeOfTriangle IsAltitudeOfQuadrilateral IsPerpendicularBisectorOfLine IsMidpointOfArc"
).split()
# Rules that only give a name to what they are told.
NAMING = (
    *("altitude_inside", "altitude_before_base", "altitude_after_base", "trapezoid_altitude_"),
    *("bisector_by_equal_angles", "perpendicular_by_right_angle", "perpendicular_bisector_by_midpoint"),
)
NOUNS = {"Trapezoid": "trapez", "IsoscelesTrapezoid": "isosceles trapez", "Kite": "kite"}
_KINDS = {"Square": "square", "Rhombus": "rhombus", "Rectangle": "rectangle"}
_SIDES = {
    "Square": "sides of a square",
    "Rhombus": "sides of a rhombus",
    "EquilateralTriangle": "sides of an equilateral triangle",
    "RegularPolygon": "sides of a regular polygon",
    "IsoscelesTrapezoid": "legs of an isosceles trapezoid",
    "Kite": "sides of a kite",
}
_ANGLES = {
    "Square": "an angle of a square",
    "Rectangle": "an angle of a rectangle",
    "RegularPolygon": "an angle of a regular polygon",
    "IsIncenterOfTriangle": "the incentre lies on each angle bisector",
    "IsIncenterOfQuadrilateral": "the incentre lies on each angle bisector",
}
_FORMS = {
    "ceva": "(BD / DC) * (CE / EA) * (AF / FB) = 1",
    "menelaus": "(BD / DC) * (CE / EA) * (AF / FB) = 1",
    "isosceles_trapezoid_height": "HeightOfQuadrilateral(ABCD)^2 = AB^2 - ((BC - AD) / 2)^2",
    "sector_area": "AreaOfSector(OAB) = (arc OAB / 360) * pi * RadiusOfCircle(O)^2",
    "arc_length": "LengthOfArc(OAB) = (arc OAB / 360) * 2 * pi * RadiusOfCircle(O)",
}


def by_definition(fact: Fact, meaning: Statement) -> str:
    """Nothing, where the fact itself is the best reason."""
    if not isinstance(meaning, Comparison) or not isinstance(meaning.left, Quantity):
        return ""
    if meaning.left.attribute == LENGTH and not is_constant(meaning.right):
        return _SIDES.get(fact.predicate, "")
    return _ANGLES.get(fact.predicate, "") if meaning.left.attribute == ANGLE else ""


def adapted(reason: str, fact: Fact, said: str) -> str:
    """A theorem about parallelograms speaks of the rectangle that the problem has, and of its own parallels."""
    if kind := _KINDS.get(fact.predicate):
        reason = reason.replace("one diagonal of a kite bisects the other", "the diagonals of a kite bisect each other")
        return re.sub("parallelogram|kite|rectangle|rhombus", kind, reason)
    if fact.predicate == "ParallelBetweenLine" and ", as " in reason:
        return f"{reason.partition(', as ')[0]}, as {said}"
    return reason


def familiar(rule: str, parameters: str, points: str) -> Comparison | None:
    """The rule's conclusion as it is learnt at school, where the rule has it in a form that is quicker to solve."""
    binding = bind(parameters, points)
    form = place(parse_statement(_FORMS[rule], Dialect.RULE), binding) if rule in _FORMS and binding else None
    return form if isinstance(form, Comparison) else None


def with_half(formula: Comparison) -> Comparison:
    """An area as ½·b·h."""
    match formula:
        case Comparison("=", Quantity(name, _), Operation("Div", (Operation("Mul", factors), 2))) if "Area" in name:
            return formula._replace(right=Operation("Mul", (Operation("Div", (Fraction(1), Fraction(2))), *factors)))
    return formula
