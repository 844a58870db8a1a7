"""Each operator as an equation, with what its operands measure. docs/programs.md lists them for users."""

from fractions import Fraction
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from ..language.errors import InputError
from ..language.parser import parse_term
from ..language.terms import ZERO, Comparison, Operation, Term, equal, substitute

GET = "Get"

# What an operand measures, which decides the values that it may take.
ANY = "-"
SIZE = "s"  # a length or an area
ANGLE = "a"  # between 0 and 180
ACUTE = "r"  # an angle that is acute when the step is solved for it: it lies in a right triangle
TURN = "t"  # any number, but between 0 and 180 when the step is solved for it
ARC = "c"  # above 0 and at most 360
SEGMENT_ARC = "g"  # an arc that appears both in a sine and outside it
SIDES = "n"  # a whole number from 3 up
EXPONENT = "e"  # the power to which the left side is raised

_MEANING = {
    SIZE: "a length or an area is above 0",
    ANGLE: "an angle is between 0 and 180",
    ACUTE: "an angle is between 0 and 180, and acute in a right triangle",
    TURN: "an unknown angle is between 0 and 180",
    ARC: "an arc is above 0 and at most 360",
    SEGMENT_ARC: "an arc is above 0 and at most 360",
    SIDES: "a polygon has a whole number of sides, 3 or more",
}


class Form(NamedTuple):
    """An operator with one number of operands, which are called a, b, c, d and e."""

    roles: str
    equation: str
    positive: str = ""  # what must be above 0 besides,
    because: str = ""  # and why


_SCALE = "a ratio that is raised to a power is above 0"
_ROOT = "a ratio that is a root, and the degree of the root, are above 0"
FORMS: dict[str, tuple[Form, ...]] = {
    "Equal": (Form("--", "a = b"),),
    "Ratio": (Form("---", "a/b = c"), Form("--e-", "a/b = d", "a/b", _SCALE)),
    "Proportion": (Form("----", "a/b = c/d"), Form("----e", "a/b = c/d", "a/b, e", _ROOT)),
    "Median": (Form("sss", "2*b = a + c"),),
    "Geo_Mean": (Form("sss", "a*b = c^2"),),
    "Gougu": (Form("sss", "a^2 + b^2 = c^2"),),
    "Gsin": (Form("ssr", "b*Sin(c) = a"),),
    "Gcos": (Form("ssr", "b*Cos(c) = a"),),
    "Gtan": (Form("ssr", "b*Tan(c) = a"),),
    "Only_sin": (Form("t-", "Sin(a) = b"),),
    "Only_cos": (Form("t-", "Cos(a) = b"),),
    "Only_tan": (Form("t-", "Tan(a) = b"),),
    "Sin_Law": (Form("asas", "d*Sin(a) = b*Sin(c)", "180 - a - c", "two angles of a triangle total less than 180"),),
    "Cos_Law": (Form("sssa", "a^2 = b^2 + c^2 - 2*b*c*Cos(d)"),),
    "Iso_Tri_Ang": (Form("aa", "a + 2*b = 180"),),
    "Ngon_Angsum": (Form("n-", "180*(a - 2) = b"),),
    "Chord2_Ang": (Form("acc", "2*a = b + c"),),
    "TanSec_Ang": (Form("acc", "2*a = c - b"),),
    "Tria_BH_Area": (Form("sss", "a*b/2 = c"),),
    "Tria_SAS_Area": (Form("sass", "a*c*Sin(b)/2 = d"),),
    "PRK_Perim": (Form("sss", "2*(a + b) = c"),),
    "Para_Area": (Form("sss", "a*b = c"),),
    "Rect_Area": (Form("sss", "a*b = c"),),
    "Rhom_Area": (Form("sss", "2*a*b = c"),),
    "Kite_Area": (Form("sss", "a*b/2 = c"),),
    "Trap_Area": (Form("ssss", "(a + b)*c/2 = d"),),
    "Circle_R_Circum": (Form("ss", "2*pi*a = b"), Form("scs", "2*pi*a*b/360 = c")),
    "Circle_D_Circum": (Form("ss", "pi*a = b"), Form("scs", "pi*a*b/360 = c")),
    "Circle_R_Area": (Form("ss", "pi*a^2 = b"), Form("scs", "pi*a^2*b/360 = c")),
    "Circle_D_Area": (Form("ss", "pi*a^2/4 = b"), Form("scs", "pi*a^2*b/1440 = c")),
    "ArcSeg_Area": (Form("sgs", "a^2*(pi*b/180 - Sin(b))/2 = c"),),
    "RNgon_B_Area": (Form("nss", "a*b^2/(4*Tan(180/a)) = c"),),
    "RNgon_L_Area": (Form("nss", "a*b^2*Sin(360/a)/2 = c"),),
    "RNgon_H_Area": (Form("nss", "a*b^2*Tan(180/a) = c"),),
    "Cone_Area": (Form("sss", "pi*a*b = c"),),
}
_OF_MANY = {"Sum": "Add", "Multiple": "Mul", "Multiply": "Mul"}  # the paper's text spells it both ways
OPERATORS = (GET, *_OF_MANY, *FORMS)
_parsed = cache(parse_term)


class Step(NamedTuple):
    label: str  # its number and its text
    operator: str
    operands: tuple[Term, ...]
    roles: str
    equation: Comparison
    positive: tuple[Term, ...] = ()
    because: str = ""

    def ranges(self) -> str:
        """The conditions on the operands, in words."""
        reasons = [_MEANING.get(role, "") for role in self.roles] + [self.because]
        return "; ".join(dict.fromkeys(filter(None, reasons)))


def step_of(label: str, operator: str, operands: tuple[Term, ...]) -> Step:
    if operator in _OF_MANY:
        if len(operands) < 3:
            raise InputError(f"{operator} takes 3 or more operands, not {len(operands)}")
        total = Operation(_OF_MANY[operator], operands[:-1])
        return Step(label, operator, operands, ANY * len(operands), equal(total, operands[-1]))
    forms = {len(form.roles): form for form in FORMS[operator]}
    if len(operands) not in forms:
        raise InputError(f"{operator} takes {' or '.join(map(str, forms))} operands, not {len(operands)}")
    form = forms[len(operands)]

    def placed(text: str) -> Term:
        return substitute(_parsed(text), lambda letter: operands[ascii_lowercase.index(letter.points)])

    left, right = map(placed, form.equation.split("="))
    if EXPONENT in form.roles:
        left = Operation("Pow", (left, operands[form.roles.index(EXPONENT)]))
    positive = [placed(text) for text in form.positive.split(",") if text]
    for role, operand in zip(form.roles, operands, strict=True):
        if role in (SIZE, ANGLE, ACUTE, ARC, SEGMENT_ARC, SIDES):
            positive.append(difference(operand, Fraction(2) if role == SIDES else ZERO))
        if role in (ANGLE, ACUTE):
            positive.append(difference(Fraction(180), operand))
    return Step(label, operator, operands, form.roles, equal(left, right), tuple(positive), form.because)


def difference(left: Term, right: Term) -> Term:
    return Operation("Sub", (left, right))
