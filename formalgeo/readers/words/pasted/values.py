"""The sense of names, numbers and formulas."""

from fractions import Fraction

from ....language.bounds import check_bounds
from ....language.description import CONVEX, POLYGON, sides_of
from ....language.errors import InputError, LimitError
from ....language.parser import parse_term
from ....language.terms import PI, Operation, Term, has_pi, is_constant
from ....language.writer import write_term
from ...notation import conversion
from .arithmetic import add, applied, over, subtract, times
from .frames import FORMS
from .incidence import letter, point_at
from .mensuration import pi
from .scene import Scene
from .sense import give, resolve
from .sizes import amount_of, area_of
from .syntax import LETTER, MEASURED, NAMES, NUMERAL, OPERATION, PAIR, PROPORTION, THAT, Label, Link, Phrase, is_a_point
from .things import (
    DEGREES,
    Amount,
    Arc,
    Circle,
    Gon,
    Group,
    Line,
    Misfit,
    Patch,
    Point,
    Polygon,
    Sector,
    Spoke,
    Thing,
    grouped,
)

_RECIPROCALS = {"Cot": "Tan", "Sec": "Cos", "Csc": "Sin"}


def polygon(s: Scene, vertices: tuple[str, ...]) -> Polygon:
    """A polygon that is named in passing."""
    if len(set(vertices)) < len(vertices):
        raise Misfit("a point is named twice")
    if not any({*row} == {*vertices} for row in s.facts(CONVEX, POLYGON)):
        with s.defining():
            s.state(CONVEX if len(vertices) == 3 else POLYGON, *vertices)
    for side in sides_of(vertices):
        s.draw(*side)
    return Polygon(vertices)


def _label(s: Scene, phrase: Phrase) -> Thing:
    """What a name stands for before its noun is known. Three letters are not yet a triangle."""
    points = phrase.labels[0].points
    if (known := s.recall(("label", points[0])) if len(points) == 1 else None) is not None:
        return known
    if not is_a_point(points[0]):
        return Label(points)  # type: ignore[return-value]
    names = tuple(map(s.point, points))
    if len(names) == 2 and names[0] == names[1]:
        raise Misfit("a point is named twice")
    return Point(names[0]) if len(names) == 1 else Line(*names) if len(names) == 2 else Polygon(names)


def _names(s: Scene, phrase: Phrase) -> Thing:
    things = []
    for label in phrase.labels:
        thing = _label(s, phrase._replace(labels=(label,)))
        if isinstance(thing, Line):
            s.draw(*thing.ends)
        if isinstance(thing, Polygon) and not phrase.text:
            thing = s.recall(("region named", frozenset(thing.vertices))) or polygon(s, thing.vertices)
        if label.value is not None:
            give(s, thing, label.value)
        s.mention("", thing)
        things.append(thing)
    if things[1:]:
        s.mention("", grouped(things))
    return grouped(things)


def pair_of(s: Scene, phrase: Phrase) -> tuple[Term, Term]:
    x, y = (amount_of(s, resolve(s, item)).term for item in phrase.items)
    return x, y


def _pair(s: Scene, phrase: Phrase) -> Thing:
    s.mention("point", point := Point(point_at(s, *pair_of(s, phrase))))
    return point


def _numeral(_: Scene, phrase: Phrase) -> Thing:
    if "e" in phrase.text:
        raise Misfit("a number with an exponent is written with a power of 10")
    return Amount(Fraction(phrase.text) if "/" in phrase.text or "-" in phrase.text else parse_term(phrase.text))


def _letter(s: Scene, phrase: Phrase) -> Thing:
    return s.recall(("label", phrase.text)) or Amount(letter(phrase.text))


def unit_size(s: Scene, unit: str) -> Amount:
    """One of this unit, in the units of the figure."""
    if unit in ("°", "rad", "%"):
        return {"°": Amount(Fraction(1), DEGREES), "rad": Amount(over(Fraction(180), pi(s)), DEGREES)}.get(
            unit, Amount(Fraction(1, 100), 0)
        )
    if unit == "hectare":
        return Amount(10_000 * conversion("m", s.unit) ** 2, 2)
    power = 2 if unit.endswith("²") else 1
    return Amount(conversion(unit.removesuffix("²"), s.unit) ** power, power)


def note_conversion(s: Scene, number: Term, unit: str) -> None:
    size = unit_size(s, unit)
    if isinstance(number, Fraction) and size.dimension in (1, 2) and size.term != 1:
        own = s.unit + "²" * (size.dimension == 2)
        s.remember("converted", f"{write_term(number)} {unit} = {write_term(times(number, size.term))} {own}")


def _measured(s: Scene, phrase: Phrase) -> Thing:
    amount, unit = amount_of(s, resolve(s, phrase.items[0])), unit_size(s, phrase.text)
    if amount.dimension not in (None, 0):
        raise Misfit("a measure has two units")
    note_conversion(s, amount.term, phrase.text)
    return Amount(times(amount.term, unit.term), unit.dimension)


def _operation(s: Scene, phrase: Phrase) -> Thing:
    operator = phrase.text
    if operator == "pi":
        return Amount(pi(s))
    if operator in ("Sin", "Cos", "Tan", *_RECIPROCALS):
        return trigonometric(s, operator, resolve(s, phrase.items[0]))
    things = [_one_of(resolve(s, item)) for item in phrase.items]
    if operator == "Fraction":  # what fraction of one is the other
        regions = all(isinstance(thing, Polygon | Circle | Sector | Patch | Gon | Amount) for thing in things)
        solid = regions and not all(isinstance(thing, Amount) for thing in things)
        return Amount(over(*(area_of(s, t) if solid else amount_of(s, t).term for t in things)), 0)
    hint = next((thing.dimension for thing in things if isinstance(thing, Amount)), None)
    hint = 1 if any(isinstance(thing, Line | Spoke) for thing in things) else hint
    amounts = [amount_of(s, thing, hint if operator in ("Add", "Sub") else None) for thing in things]
    result = _calculated(s, operator, amounts)
    try:
        check_bounds(result.term)
    except LimitError:
        raise
    except InputError as error:
        raise Misfit(error.cause) from None
    return result


def _one_of(thing: Thing) -> Thing:
    if isinstance(thing, Group) and not thing.ratio:
        raise Misfit("a formula holds one thing at a time")
    return thing


def _calculated(s: Scene, operator: str, amounts: list[Amount]) -> Amount:
    terms, (first, *others) = [amount.term for amount in amounts], [amount.dimension for amount in amounts]
    known = [dimension for dimension in (first, *others) if dimension is not None]
    if operator in ("Add", "Sub"):
        if len(set(known) - {0}) > 1:
            raise Misfit("measures of different kinds are added")
        if s.mixed and known[:1] in ([1], [2]) and any(a.dimension is None and is_constant(a.term) for a in amounts):
            raise Misfit("the text uses several units, and this number has none")
        return Amount(add(*terms) if operator == "Add" else subtract(*terms), max(known, key=abs, default=None))
    if operator == "Neg":
        return Amount(subtract(Fraction(0), terms[0]), first)
    if operator == "Sqrt":
        return Amount(applied("Sqrt", terms[0]), first // 2 if first in (2, 4) else None)
    if operator == "Pow":
        if not isinstance(terms[1], Fraction):
            raise Misfit("a power must be a number")
        return Amount(Operation("Pow", tuple(terms)), int(first * terms[1]) if first and first > 0 else None)
    if operator == "Mul":
        return Amount(times(*terms), DEGREES if DEGREES in known else sum(known) if known else None)
    if first == DEGREES or others == [DEGREES]:
        return Amount(over(*terms), 0 if first == others[0] else first if not others[0] else None)
    quotient = None if first is None else first - (others[0] or 0)
    return Amount(over(*terms), quotient if quotient is None or quotient >= 0 else None)


def trigonometric(s: Scene, function: str, thing: Thing) -> Amount:
    angle = amount_of(s, thing)
    if angle.dimension not in (None, DEGREES) or isinstance(thing, Arc):
        raise Misfit("a sine, cosine or tangent is of an angle")
    degrees = over(times(180, angle.term), PI) if angle.dimension is None and has_pi(angle.term) else angle.term
    value = applied(_RECIPROCALS.get(function, function), degrees)
    return Amount(over(Fraction(1), value) if function in _RECIPROCALS else value, 0)


def _proportion(s: Scene, phrase: Phrase) -> Thing:
    return Group(tuple(_one_of(resolve(s, item)) for item in phrase.items), ratio=True)


def _that(s: Scene, phrase: Phrase) -> Thing:
    """ "That of DEF" takes the last noun that had an owner."""
    (owner,) = phrase.links
    word = s.recall("owned noun")
    if word is None:
        raise Misfit("it is not plain what 'that' stands for")
    return resolve(s, Phrase(word, determiner="the", links=(Link("of", owner.object),)))


FORMS.update({NAMES: _names, PAIR: _pair, NUMERAL: _numeral, LETTER: _letter, MEASURED: _measured, "#label": _label})
FORMS.update({OPERATION: _operation, PROPORTION: _proportion, THAT: _that})
