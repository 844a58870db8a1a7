"""A problem in words alone: what its text says of points and circles, before there is any figure.

Its statements are those of `terms.py`, but names are parted by spaces, so `A_1` and `A'` are points too. No name
has a direction: which way anything runs is read from the figure that is built later.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar

from .terms import VARIABLE, Fact, Quantity, Statement, Term, quantities

_Vertex = TypeVar("_Vertex")  # a name, or a place

# Quantities, beside `VARIABLE`, which is any real number. Angles are in degrees.
DISTANCE = "Distance"  # A B
SIZE = "Size"  # A V B: of the angle at V, from 0 to 180
TURN = "Turn"  # A V B: anticlockwise from VA to VB, above 0 and below 360
AREA = "Area"  # A B C ...: of a polygon with its vertices in order
RADIUS = "Radius"  # of the circle with this name
X, Y = "X", "Y"  # A: its coordinates. A figure that uses them cannot be moved or turned
REGION = "Region"  # the area of the region with this name

# Facts that need no definition; `definitions.py` has the rest. Two points that name a line are distinct.
COLLINEAR = "Collinear"  # A B P: P is on the line AB, and may be A or B
BETWEEN = "Between"  # A P B: strictly
ON_RAY = "OnRay"  # V A P: P is on the ray VA, and is not V
PARALLEL = "Parallel"  # A B C D: AB and CD are parallel, and are not one line
PERPENDICULAR = "Perpendicular"  # A B C D
MIDPOINT = "Midpoint"  # M A B
BISECTS = "Bisects"  # A V B P: the ray VP is inside the angle AVB, and halves it
CONCYCLIC = "Concyclic"  # A B C D: four distinct points of one circle, in any order
DISTINCT = "Distinct"  # A B
POLYGON = "Polygon"  # A B C ...: vertices in order, either way round; no sides cross, and no angle is straight
CONVEX = "Convex"  # A B C ...: such a polygon with no reflex angle. Three points that are not in line are one
SAME_SIDE, OPPOSITE_SIDES = "SameSide", "OppositeSides"  # P Q A B: of the line AB, strictly
INSIDE, OUTSIDE = "Inside", "Outside"  # P A B C ...: of the polygon, strictly
WHOLE = "Whole"  # n: the variable is a whole number

AT_LEAST = ">="  # a sign of `Comparison`, beside "=" and ">"

# Regions. An arc is named by its circle and its ends, and runs anticlockwise from the first end to the second.
FACE, DISC, SECTOR, CAP = "Face", "Disc", "Sector", "Cap"  # A B C ...; circle; circle A B; between an arc and its chord
UNION, OVERLAP, WITHOUT = "Union", "Overlap", "Without"  # of regions. `WITHOUT` is the first, less all the others


class Region(NamedTuple):
    kind: str
    parts: tuple[str, ...] | tuple[Region, ...]


class Given(NamedTuple):
    statement: Statement
    words: str  # the clause of the text that says it
    reason: str = ""  # the definition or formula by which it follows from those words, if it is not their plain sense
    presumed: bool = False  # whether the words only suggest it, so that it is given up if no figure has it


class Formula(NamedTuple):
    """A term that the reader made of a word, as a textbook would introduce it."""

    name: str  # "area of the circle"
    term: Term
    spelt: Term  # the same, with a variable for each of the values
    law: str = ""  # what a textbook calls it
    dimension: int = 0  # 1 for a length, 2 for an area, -1 for an angle
    values: tuple[tuple[str, Term], ...] = ()  # such as the number that is taken for π


@dataclass(frozen=True)
class Description:
    """One case of what a text may mean. Every length is in one unit."""

    points: tuple[str, ...]  # in order of appearance
    circles: tuple[tuple[str, str], ...]  # each name, and the point that is its centre
    givens: tuple[Given, ...]
    wanted: Term | None = None  # what is to be found, in the unit that is asked for
    claims: tuple[Statement, ...] = ()  # or what is to be proved: all of them
    hidden: frozenset[str] = frozenset()  # the points, circles and variables that the text itself does not name
    parameters: tuple[str, ...] = ()  # the variables in which the answer is asked for
    regions: tuple[tuple[str, Region], ...] = ()
    segments: tuple[tuple[str, str], ...] = ()  # those that the text draws or mentions
    conventions: tuple[str, ...] = ()  # what was taken for granted, and the names that were given, in words
    case: str = ""  # what sets it apart from the other cases, in words
    # Only for drawing:
    unit: str = ""  # of its lengths
    bearings: tuple[tuple[str, str, Fraction], ...] = ()  # from a point to another, in degrees clockwise from north
    # Only for writing a proof:
    formulas: tuple[Formula, ...] = field(default=(), compare=False)  # each after those that it is made of
    nouns: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # names, and what the text calls the thing
    conversions: tuple[str, ...] = field(default=(), compare=False)  # "2 km = 2000 m"


class Rounding(NamedTuple):
    step: Fraction = Fraction(0)  # to the nearest multiple of this,
    figures: int = 0  # or to so many significant figures


@dataclass(frozen=True)
class Question:
    """One thing that a text asks. The text allows every figure of every one of the cases."""

    cases: tuple[Description, ...]
    words: str  # the clause that asks it
    asked: str = ""  # a short name for what is wanted, such as "the area of ABCD"
    label: str = ""  # "(a)", where there are several
    unit: str = ""  # of the answer: "cm", "cm²", "°"
    rounding: Rounding | None = None
    choices: tuple[tuple[str, Term], ...] = ()  # each letter and its value. They name an answer, and never find one
    pictured: bool = False  # whether the text points to a picture, which may settle what its words leave open
    doubtful: bool = False  # whether the words have another reading. If this one is impossible, that may be why
    loosely_matched: bool = False  # whether figures are called similar or congruent in words, and not by a sign
    form: tuple[Term, Term] | None = None  # the m/n that the value is written as, and the m + n that is then asked for


def fact(predicate: str, *names: str) -> Fact:
    return Fact(predicate, " ".join(names))


def measure(attribute: str, *names: str) -> Quantity:
    """One spelling for each quantity."""
    if attribute in (DISTANCE, SIZE) and names[0] > names[-1]:
        names = names[::-1]
    return Quantity(attribute, " ".join(names))


def names_in(item: Term | Statement) -> list[str]:
    """Of points, circles, regions and variables."""
    if isinstance(item, Fact):
        return item.points.split()
    return [name for quantity in quantities(item) for name in quantity.points.split()]


def variables_of(description: Description) -> list[str]:
    items = [*(given.statement for given in description.givens), *description.claims, description.wanted]
    used = (q.points for item in items if item is not None for q in quantities(item) if q.attribute == VARIABLE)
    return list(dict.fromkeys((*used, *description.parameters)))


def sides_of(vertices: tuple[_Vertex, ...]) -> list[tuple[_Vertex, _Vertex]]:
    return list(zip(vertices, (*vertices[1:], vertices[0]), strict=True))


def corners_of(vertices: tuple[_Vertex, ...]) -> list[tuple[_Vertex, _Vertex, _Vertex]]:
    """The angle at each vertex, in order."""
    return [(vertices[i - 1], vertex, vertices[(i + 1) % len(vertices)]) for i, vertex in enumerate(vertices)]
