"""Numbers, quantities and the expressions made of them, in symbols and in words."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile
from typing import Any

from ...language.errors import InputError
from ...language.marks import LOOSE, MAJOR, MINOR, OPEN, SIZE_OF_ARC, angle, length
from ...language.parser import parse_term
from ...language.terms import (
    ANGLE,
    ARC,
    PI,
    VARIABLE,
    Operation,
    Quantity,
    Term,
    evaluate,
    has_pi,
    is_constant,
    operation,
    quantities,
)
from ..notation import NUMBER, UNIT, conversion
from .drawn import marked_height
from .patterns import alias, listed, rule, words
from .remarks import DEGREES, Converted, Unit
from .scene import Polygon, Scene, only
from .things import Arc, Circle, sector_named

_SIGNS = ("+", "-")
_ARITHMETIC = (*_SIGNS, "*", "/", "^", "pi", "(", "<variable>")
_ATTRIBUTES = ("area", "perimeter", "circumference", "radius", "diameter")
_NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fourth": 4, "fourths": 4, "fifth": 5}
_PARTS |= {"fifths": 5, "sixth": 6, "sixths": 6, "eighth": 8, "eighths": 8, "tenth": 10, "tenths": 10}


def _closed(scene: Scene, term: Term | None, continuing: Sequence[str]) -> Term | None:
    """Words have no brackets, so "the ratio of AB to AB + BC" does not say where its last part ends."""
    if term is not None and scene.following[0] in continuing:
        raise InputError("it can be read in two ways; use brackets")
    return term


def _share_of(scene: Scene, share: Term, term: Term) -> Term | None:
    """ "Half of AB + 3" adds 3 to the half, as people mean it. "Half of AB + AC" could be either."""
    return _closed(scene, operation("Mul", share, term), () if scene.following[1:] == [NUMBER] else _SIGNS)


def _is_geometric(term: Term) -> bool:
    return any(quantity.attribute != VARIABLE for quantity in quantities(term))


def _is_ratio(term: Term) -> bool:
    return (
        isinstance(term, Operation) and term.operator == "Div" and all(isinstance(p, Fraction) for p in term.operands)
    )


# Numbers and symbols

rule("numeral", "<number>")(lambda _, digits: parse_term(digits))
for _value, _numeral in enumerate(_NUMERALS):
    rule("numeral", _numeral)(lambda _, value=_value: Fraction(value))
for _part, _value in _PARTS.items():
    rule("share", f"<numeral>? -? {_part}")(
        lambda _, top, under=_value: Operation("Div", (top or Fraction(1), Fraction(under)))
    )
rule("share", "twice|double")(lambda _: Fraction(2))
rule("share", "triple|thrice")(lambda _: Fraction(3))


@rule("atom", "<number> <number> / <number>", "<number> frac ( <number> ) ( <number> )")
def _mixed_number(_: Scene, *parts: str) -> Term | None:
    if not all(map(str.isdecimal, parts)):
        return None
    whole, top, bottom = map(parse_term, parts)
    return operation("Add", whole, operation("Div", top, bottom))


@rule("atom", "<number> ° <number> '")
def _with_minutes(scene: Scene, degrees: str, minutes: str) -> Term:
    scene.imply(DEGREES)
    return operation("Add", parse_term(degrees), operation("Div", parse_term(minutes), Fraction(60)))


alias("_comma", ",", "<comma>|,")
alias("atom", "<numeral>", "<bracket>", "<quantity>")
alias("bracket", "( <amount> )")
rule("atom", "pi")(lambda _: PI)
rule("atom", "<variable>")(lambda _, name: Quantity(VARIABLE, name))
rule("atom", "root <atom>")(lambda _, term: operation("Sqrt", term))
rule("atom", "root of <atom>")(lambda scene, term: _closed(scene, operation("Sqrt", term), _ARITHMETIC))
rule("atom", "frac <bracket> <bracket>")(lambda _, *parts: operation("Div", *parts))
words("function", Add="add", Sub="sub", Mul="mul", Div="div", Pow="pow")
words("ratio", Sin="sin SINGULAR", Cos="cos SINGULAR", Tan="tan")
words("ratio_of", Sin="sin SINGULAR of", Cos="cos SINGULAR of", Tan="tan|tangent SINGULAR of")
words("ratios_of", Sin="sin PLURAL of", Cos="cos PLURAL of", Tan="tangent PLURAL of")


@rule("atom", "<function> ( <amount> { <_comma> <amount> } )")
def _function(_: Scene, name: str, first: Term, rest: tuple[Term, ...]) -> Term | None:
    return operation(name, first, *rest) if len(rest) == 1 or (rest and name in ("Add", "Mul")) else None


rule("argument", "<angle_name>", "( <angle_name> )")(lambda _, points: angle(points))


@rule("argument", "<atom>")
def _argument(_: Scene, term: Term) -> Term | None:
    if has_pi(term):
        raise InputError("sin, cos and tan take degrees here, and not radians")
    return (
        None
        if any(q.attribute not in (VARIABLE, LOOSE + "MeasureOfAngle", "MeasureOfAngle") for q in quantities(term))
        else term
    )


def has_radians(term: Term) -> bool:
    return is_constant(term) and has_pi(term)


@rule("power", "<ratio> [ ^ <numeral> ] <argument>")
def _trigonometric(_: Scene, name: str, exponent: Term | None, argument: Term) -> Term:
    return operation("Pow", operation(name, argument), exponent) if exponent else operation(name, argument)


rule("power", "<ratio_of> <argument>")(lambda scene, name, term: _closed(scene, operation(name, term), _SIGNS))
rule("quantities", "<ratios_of> <angles>")(lambda _, name, angles: tuple(operation(name, angle(a)) for a in angles))


@rule("power", "<atom> [ ^ <atom> ]")
def _power(_: Scene, base: Term, exponent: Term | None) -> Term:
    return base if exponent is None else operation("Pow", base, exponent)


@rule("units", "°")
def _degrees(scene: Scene) -> Unit:
    scene.imply(DEGREES)
    return DEGREES


@rule("units", "<squared>? <unit> [ ^ <two> ]")
def _unit(scene: Scene, word: str | None, name: str, exponent: bool | None) -> Unit:
    scene.imply(unit := Unit(name, 2 if word or exponent else 1))
    return unit


words("squared", square="square|sq .?")
rule("two", "<number>", "( <number> )")(lambda _, digits: digits == "2" or None)
alias("_units", "<units>")


@rule("run", "<power> { <power> } <units>?")
def _run(scene: Scene, first: Term, rest: tuple[Term, ...], unit: Unit | None) -> tuple[Term, ...] | None:
    """Factors side by side, as in 2x or 3√2 AB. "2 x AB" and "sin 2x" are not read as such products."""
    factors = (first, *rest)
    for index, factor in enumerate(rest):
        before = factors[index]
        after_ratio = isinstance(before, Operation) and before.operator in ("Sin", "Cos", "Tan")
        is_ratio = isinstance(factor, Operation) and factor.operator in ("Sin", "Cos", "Tan")
        leading = factor.operands[0] if isinstance(factor, Operation) and factor.operator == "Pow" else factor
        if isinstance(leading, Fraction) or (_is_ratio(factor) and isinstance(before, Fraction)):
            return None
        if not is_ratio and (
            after_ratio or _is_geometric(before) or (_is_geometric(factor) and not is_constant(before))
        ):
            return None
        if before == Quantity(VARIABLE, "x") and index and is_constant(factor):
            return None
    scale = conversion(unit.text, scene.unit) ** unit.power if unit else 1
    if scale == 1:
        return factors
    scene.imply(Converted(f"{scale}"))
    return (operation("Div", operation("Mul", *factors, Fraction(scale.numerator)), Fraction(scale.denominator)),)


words("times", Mul="* <_as_much>?", Div="/")
alias("_as_much", "as long|large|big|great as", "that of", "of")
rule("signed_run", "<run>")(lambda _, run: run)
rule("signed_run", "- <run>")(lambda _, run: (operation("Neg", run[0]), *run[1:]))


@rule("product", "<run> { <times> <signed_run> }")
def _product(_: Scene, first: tuple[Term, ...], rest: Any) -> Term:
    term = operation("Mul", *first)
    for operator, (head, *tail) in rest:
        if operator == "Div" and tail:
            is_sum = isinstance(tail[0], Operation) and tail[0].operator in ("Add", "Sub")
            if not (_is_ratio(Operation("Div", (term, head))) and (_is_geometric(tail[0]) or is_sum)):
                raise InputError("a product like 1/2x is ambiguous; write (1/2)x or 1/(2x)")
        term = (
            operation("Mul", operation(operator, term, head), *tail)
            if operator == "Div"
            else operation("Mul", term, head, *tail)
        )
    return term


rule("product", "<share> <product>")(lambda _, share, term: operation("Mul", share, term))
rule("product", "<share> <_as_much> <product>")(_share_of)
rule("product", "<number> / <number> of <product>")(
    lambda scene, top, bottom, term: _share_of(scene, operation("Div", parse_term(top), parse_term(bottom)), term)
)
words("sign", Add="and? +", Sub="-")


@rule("sum", "<sign>? <product> { <sign> <product> }")
def _sum(_: Scene, sign: str | None, first: Term, rest: Any) -> Term:
    term = operation("Neg", first) if sign == "Sub" else first
    for operator, other in rest:
        chained = operator == "Add" and isinstance(term, Operation) and term.operator == "Add"
        term = operation(operator, *(term.operands if chained and isinstance(term, Operation) else (term,)), other)
    return term


# Amounts in words

alias("amount", "<sum>")
words("comparative", Add="more|greater|longer|larger|bigger", Sub="less|smaller|shorter")
rule("share", "<numeral> %")(lambda _, hundredths: operation("Div", hundredths, Fraction(100)))
rule("excess", "<share>")(lambda _, share: (share, True) if isinstance(share, Operation) else None)


@rule("excess", "<sum>")
def _excess(scene: Scene, term: Term) -> tuple[Term, bool]:
    """An amount, and whether it is a share of what it is added to: 1/3 longer, as against 1/3 cm longer."""
    if not (_is_ratio(term) and evaluate(term) < 1) or any(isinstance(item, Unit) for item in scene.implied):
        return term, False
    if not (scene.unit or any(token.kind == UNIT for token in scene.tokens)):
        raise InputError("a fraction more or less could be an amount or a share; write a third longer, or give a unit")
    return term, True


def exceeding(term: Term, operator: str, excess: tuple[Term, bool]) -> Term:
    amount, is_share = excess
    return operation(operator, term, operation("Mul", amount, term) if is_share else amount)


rule("amount", "<excess> <comparative> than <sum>")(lambda _, excess, operator, term: exceeding(term, operator, excess))
rule("terms", "<product>")(lambda _, term: (term,))
alias("terms", "<quantities>")
listed("several", "<terms>", nested=True)
rule("quantity", "sum of <several>")(lambda _, terms: operation("Add", *terms) if terms[1:] else None)
rule("quantity", "product of <several>")(
    lambda scene, terms: _closed(scene, operation("Mul", *terms) if terms[1:] else None, _SIGNS)
)
rule("quantity", "ratio of <product> to <product>")(
    lambda scene, *terms: _closed(scene, operation("Div", *terms), _SIGNS)
)
rule("quantity", "ratio of <ratio> <argument>")(lambda _, name, term: operation(name, term))
rule("quantity", "ratio of|between <quantities>")(
    lambda _, terms: operation("Div", *terms) if len(terms) == 2 else None
)
rule("quantity", "square SINGULAR of <atom>")(lambda scene, term: _closed(scene, _squared(term), _ARITHMETIC))
rule("terms", "square PLURAL of <several>")(lambda _, terms: tuple(map(_squared, terms)) if terms[1:] else None)


def _squared(term: Term) -> Term:
    return operation("Pow", term, Fraction(2))


@rule("quantity", "positive? difference of|between <several>")
def _difference(scene: Scene, terms: tuple[Term, ...]) -> Term | None:
    """It does not say which is the greater."""
    return _closed(scene, operation("Sqrt", _squared(operation("Sub", *terms))) if len(terms) == 2 else None, _SIGNS)


# Quantities


def of_arc(attribute: str, arc: Arc) -> Term:
    directed = OPEN * (attribute == SIZE_OF_ARC)
    return Quantity({"": LOOSE, "minor": MINOR, "major": MAJOR}.get(arc.way, directed) + attribute, arc.points)


def of_region(attribute: str, region: Polygon | Circle | Arc) -> Term | None:
    """`attribute` is a word such as area."""
    if isinstance(region, Circle):
        name = {"circumference": "perimeter"}.get(attribute, attribute).title()
        return Quantity(f"{name}OfCircle", region.name) if attribute not in ("altitude", "side") else None
    if isinstance(region, Arc):
        return of_arc(f"{attribute.title()}OfSector", region) if attribute in ("area", "perimeter") else None
    noun = {3: "Triangle", 4: "Quadrilateral"}.get(len(region.points), "Polygon")
    if attribute in ("area", "perimeter"):
        return Quantity(f"{LOOSE}{attribute.title()}Of{noun}", region.points)
    if attribute == "side" and region.kind & {"square", "rhombus", "equilateral", "regular"}:
        return length(region.points[:2])
    return Quantity(f"{OPEN}HeightOf{noun}", region.points) if attribute == "altitude" and noun != "Polygon" else None


def as_drawn(scene: Scene, attribute: str, region: Polygon | Circle | Arc) -> Term | None:
    height = marked_height(scene, region) if attribute == "altitude" and isinstance(region, Polygon) else None
    return height or of_region(attribute, region)


words(
    "attribute",
    side="[ length of ] each? side length?",
    **{w: w for w in ("area", "perimeter", "circumference", "altitude")},
)
words("attribute", radius="[ length of ] radius", diameter="[ length of ] diameter")
alias("regions", "<polygons>", "<circles>")
rule("regions", "<sector>")(lambda _, sector: (sector,))
rule("regions", "<sector> and <points>")(lambda scene, first, name: (first, sector_named(scene, None, name)))


@rule("quantities", "<attribute> [ , in <_units> , ] of? <regions>", "<attribute> ( <regions> )")
def _of_regions(scene: Scene, attribute: str, regions: tuple[Any, ...]) -> tuple[Term | None, ...] | None:
    terms = tuple(as_drawn(scene, attribute, region) for region in regions)
    return None if None in terms else terms


@rule("quantity", "that of <regions>")
def _that_of(scene: Scene, regions: tuple[Any, ...]) -> Term | None:
    """ "The area of ABC is twice that of DEF"."""
    before = [token.kind for token in scene.tokens if token.start < scene.position]
    sentence = takewhile(lambda kind: kind != ".", reversed(before))
    attribute = next((kind for kind in sentence if kind in _ATTRIBUTES), None)
    return of_region(attribute, regions[0]) if attribute and len(regions) == 1 else None


@rule("quantity", "its? <attribute>")
def _of_the_region(scene: Scene, attribute: str) -> Term | None:
    """ "Its area", where the text is about one thing that has an area."""
    if attribute in ("area", "perimeter") and any(token.kind == "sector" for token in scene.tokens):
        raise InputError(f"it does not say whether that is the {attribute} of the sector; name the region")
    circles = [Circle(name) for name in scene.incidence.circles]
    polygons = scene.polygons() if scene.named else scene.outlined() or scene.polygons()
    regions = [*circles, *(polygons if scene.named or not circles else ())]
    found = (term for region in regions if (term := as_drawn(scene, attribute, region)) is not None)
    return only(found, f"it does not say of what it is the {attribute.replace('altitude', 'height')}")


@rule("quantity", "<points> triangle? <corners>", "<points> ( triangle? <corners> )")
def _area_symbol(_: Scene, symbol: str, polygon: Polygon) -> Term | None:
    return of_region("area", polygon) if symbol == "S" else None


rule("quantity", "<points> _ ( <polygon> )")(_area_symbol)
rule("quantities", "m? <angles>", "°|angle? measure|value [ , in <_units> , ] of m? <angles>", "m ( <angles> )")(
    lambda _, angles: tuple(map(angle, angles))
)
rule("quantities", "length|measure [ , in <_units> , ] of? <sides>")(lambda _, segments: tuple(map(length, segments)))
rule("quantities", "<arcs>")(lambda _, arcs: tuple(of_arc(SIZE_OF_ARC, arc) for arc in arcs))
rule("quantities", "m <arcs>", "°|its? measure of m? <arcs>")(lambda _, arcs: tuple(of_arc(ARC, arc) for arc in arcs))
rule("quantities", "l <arcs>", "arc? length of? <arcs>")(lambda _, arcs: tuple(of_arc("LengthOfArc", a) for a in arcs))
rule("quantities", "<role_word> <ends> and <ends>")(
    lambda _, kind, *both: tuple(map(length, both)) if kind == "side" else None
)
rule("quantity", "its? length <ends> of <polygon>", "[ length|measure of ] <ends> of|in <polygon>")(
    lambda _, segment, polygon: length(segment)
)
rule("quantity", "<segment>", "its length <ends>", "BAR <ends> BAR", "distance <ends>")(
    lambda _, segment: length(segment)
)
rule("quantity", "[ measure of ] m? reflex <angle>")(lambda _, points: Quantity(MAJOR + ANGLE, points))
rule("quantity", "[ measure of ] m? angle <variable>")(lambda _, name: Quantity(VARIABLE, name))
rule("quantity", "variable of? <variable>", "measure of <variable>")(lambda _, name: Quantity(VARIABLE, name))
rule("quantity", "<quantities>")(lambda _, terms: terms[0] if len(terms) == 1 else None)


@rule("quantity", "[ measure of ] m? angle <number>")
def _unplaced_angle(scene: Scene, number: str) -> Term | None:
    if scene.shown and number not in scene.names:
        raise InputError(f"no angle of the picture was found to have the number {number}")
    return Quantity(VARIABLE, f"θ_{number}") if number.isdecimal() and not scene.shown else None


@rule("quantity", "<formal>")
def _formal(scene: Scene, text: str) -> Term | None:
    return parse_term(text) if text.partition("(")[0] in (*scene.setting.theory.quantities, "AreaOfShape") else None


@rule("quantity", "distance between|from <point> and|to <point>")
def _distance(scene: Scene, first: str, second: str) -> Term:
    scene.line(first + second)
    return length(first + second)


@rule("quantity", "distance between|from centre? <point> and|to <segment>")
def _distance_to_line(scene: Scene, point: str, segment: str) -> Term:
    feet = (foot for foot in scene.line(segment) if scene.stated.is_right(point + foot + segment.replace(foot, "")[0]))
    return length(point + only(feet, f"draw the perpendicular from {point} to {segment}, and say that it is one"))


@rule("quantity", "ratio of <mirror>? similar <polygons>")
def _scale(_: Scene, mirror: str | None, polygons: tuple[Polygon, ...]) -> Term | None:
    if len(polygons) != 2 or len(polygons[0].points) != len(polygons[1].points) or len(polygons[0].points) > 4:
        return None
    name = f"RatioOf{'Mirror' * bool(mirror)}Similar{'Triangle' if len(polygons[0].points) == 3 else 'Quadrilateral'}"
    return Quantity(LOOSE + name, ",".join(polygon.points for polygon in polygons))


words("mirror", mirror="mirror")
