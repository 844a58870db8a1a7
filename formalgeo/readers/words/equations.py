"""Clauses that compare amounts."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ...language.bounds import check_bounds
from ...language.errors import InputError
from ...language.marks import LOOSE, MAJOR, OPEN, SIZE_OF_ARC, angle, length, unmarked
from ...language.parser import parse_statement
from ...language.terms import (
    ANGLE,
    ARC,
    LENGTH,
    VARIABLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Term,
    equal,
    is_constant,
    operation,
    substitute,
)
from ...language.terms import quantities as quantities_in
from . import lines  # noqa: F401  (its rules come before these in the grammar)
from .measures import exceeding, has_radians
from .patterns import alias, rule, words
from .remarks import ANY_LENGTH, DEGREES, Item, Unit
from .roles import Role, in_roles, paired
from .scene import Scene
from .things import angle_is

Side = tuple[Term, ...]  # one amount, or the terms of a ratio
ROUGHLY = "≈"
_SEGMENT_ROLES = ("RadiusOfCircle", "DiameterOfCircle", "HeightOfTriangle", "HeightOfQuadrilateral")


def sized(scene: Scene, terms: Iterable[Term], long: bool = False) -> list[Term]:
    """Say if "arc AB" is a measure or a length, where the clause tells, and refuse units that do not suit.

    `long` is for a clause such as "arc AB is 12 long".
    """
    terms = list(terms)
    for term in terms:
        check_bounds(term)
    kinds = {unmarked(q.attribute) for term in terms for q in quantities_in(term)} - {VARIABLE}
    units = [item for item in scene.implied if isinstance(item, Unit)]
    in_degrees, in_lengths = DEGREES in units, any(unit != DEGREES for unit in units)
    radians = any(map(has_radians, terms)) and not in_degrees
    if kinds and kinds <= {ANGLE, ARC} and radians:
        raise InputError("angles are in degrees here, and not radians")
    if kinds == {LENGTH} and in_degrees and not any(map(_has_ratio, terms)):
        raise InputError("a length cannot be in degrees; for an arc, write arc AB")
    if isinstance(terms[0], Quantity) and all(is_constant(t) and not _has_ratio(t) for t in terms[1:]):
        suit(terms[0], units, scene.claiming)
    is_length = long or in_lengths or radians or kinds - {SIZE_OF_ARC, ANGLE, ARC}
    # (120°/360°)·2π·3 has degrees in it, and is a length.
    is_measure = (in_degrees and not any(map(has_radians, terms))) or kinds - {SIZE_OF_ARC}
    name = "LengthOfArc" if is_length else ARC if is_measure else SIZE_OF_ARC

    return [with_arcs_as(name, term) for term in terms]


def with_arcs_as(name: str, term: Term) -> Term:
    def settled(quantity: Quantity) -> Quantity:
        if quantity.attribute == OPEN + SIZE_OF_ARC and name != SIZE_OF_ARC:
            return quantity._replace(attribute=name)
        return quantity._replace(attribute=quantity.attribute.replace(SIZE_OF_ARC, name))

    return substitute(term, settled)


def suit(quantity: Quantity, units: Iterable[Unit], strictly: bool) -> None:
    """Refuse a unit in which the quantity cannot be measured. A problem may leave the square off an area's."""
    name = unmarked(quantity.attribute)
    powers = {0} if name in (ANGLE, ARC) else {2, 2 if strictly else 1} if name.startswith("Area") else {1}
    for unit in () if name in (VARIABLE, SIZE_OF_ARC) or name.startswith("Ratio") else units:
        if unit != ANY_LENGTH and (0 if unit == DEGREES else unit.power) not in powers:
            raise InputError(
                f"{('an angle', 'a length', 'an area')[max(powers)]} cannot be in {unit.text}" + "²" * (unit.power == 2)
            )


def _has_ratio(term: Term) -> bool:
    return isinstance(term, Operation) and (
        term.operator in ("Sin", "Cos", "Tan") or any(map(_has_ratio, term.operands))
    )


def equalities(scene: Scene, terms: Iterable[Term], long: bool = False) -> tuple[Item, ...]:
    """In a chain that ends in a number, each amount gets that number."""
    *first, last = chain = sized(scene, terms, long)
    pairs = [(term, last) for term in first] if is_constant(last) else pairwise(chain)
    return tuple(equal(*pair) for pair in pairs)


rule("side", "<amount>", "value of <amount>")(lambda _, term: (term,))
rule("side", "[ value of ] [ ratio of? ] <sum> : <sum> { : <sum> }")(
    lambda _, first, second, rest: (first, second, *rest)
)
rule("side", "<numeral> to <numeral>")(lambda _, *terms: terms)
alias(
    "_equals",
    "=",
    "= to",
    "<_be>? equal to",
    "equal",
    "<_be> same as",
    "<_be> as large as",
)


alias("_roughly", "<_be>? ≈ [ equal to ]", "<_be> about")


@rule("statement", "<amount> { <_equals> <amount> } <_roughly> <amount>")
def _approximation(scene: Scene, first: Term, rest: Side, value: Term) -> tuple[Item, ...]:
    return (*equalities(scene, (first, *rest)), Comparison(ROUGHLY, *sized(scene, (first, value))))


@rule("statement", "<side> <_equals> <side> { <_equals> <side> }")
def _equation(scene: Scene, first: Side, second: Side, rest: tuple[Side, ...]) -> tuple[Item, ...]:
    chain = (first, second, *rest)
    longest = max(map(len, chain))
    if longest > 2 and any(len(side) != longest for side in chain):
        raise InputError("its ratios have different numbers of terms")
    ratios = (
        [operation("Div", *side[i : i + 2]) if side[1:] else side[0] for side in chain]
        for i in range(max(longest - 1, 1))
    )
    return tuple(item for terms in ratios for item in equalities(scene, terms))


@rule("statement", "<quantity> <_be>? congruent to? <quantity> { congruent <quantity> }")
def _congruent(scene: Scene, first: Term, second: Term, rest: Side) -> tuple[Item, ...]:
    chain = (first, second, *rest)
    arcs = [term for term in chain if isinstance(term, Quantity) and unmarked(term.attribute) == SIZE_OF_ARC]
    if len(arcs) == len(chain):
        marks = {arc.attribute.removesuffix(SIZE_OF_ARC) for arc in arcs}
        if MAJOR in marks or (len(marks & {OPEN}) == 1 < len(marks) and not scene.setting.tracing):
            raise InputError("say that the arcs have equal measures, and equal lengths")
        name = LOOSE * (marks != {OPEN}) + "CongruentBetweenArc"
        return tuple(Fact(name, f"{one.points},{other.points}") for one, other in pairwise(arcs))
    return equalities(scene, chain)


@rule("statement", "<side> is|be|measure <side>", "<side> has measure of? <side>")
def _is(scene: Scene, first: Side, second: Side) -> tuple[Item, ...] | None:
    # "The diameter of circle O is AB" says more than that they are equally long.
    kinds = {unmarked(side[0].attribute) for side in (first, second) if isinstance(side[0], Quantity)}
    return None if LENGTH in kinds and kinds.intersection(_SEGMENT_ROLES) else _equation(scene, first, second, ())


@rule("statement", "<amount> is|be|measure <amount> <_long>", "<amount> has length of? <amount>")
@rule("statement", "<amount> is of length <amount>", "<amount> <_be> as long as <amount>")
def _is_long(scene: Scene, *amounts: Term) -> tuple[Item, ...]:
    return equalities(scene, amounts, long=True)


alias("_long", "long", "in length")
words("dimension", length="long; in length", measure="in measure")


@rule(
    "statement",
    "<several> are <several> <dimension>? [ ,? respectively ]",
    "<several> measure <several> <dimension>? ,? respectively",
)
@rule("statement", "<several> are both|all|each [ equal to ] <several> <dimension>?")
def _are(scene: Scene, subjects: Side, values: Side, dimension: str | None) -> tuple[Item, ...] | None:
    if len(subjects) < 2 or any(
        isinstance(q, Quantity) and q.attribute != VARIABLE for v in values for q in quantities_in(v)
    ):
        return None
    return tuple(item for pair in paired(subjects, values) for item in equalities(scene, pair, dimension == "length"))


words("same", length="same|equal length", measure="same|equal measure")


@rule("statement", "<several> are all? equal|congruent <dimension>?", "<several> has <same>")
def _are_equal(scene: Scene, terms: tuple[Term, ...], dimension: str | None) -> tuple[Item, ...] | None:
    return equalities(scene, terms, dimension == "length") if terms[1:] else None


@rule("statement", "<several> are in ratio of? <side>")
def _in_ratio(scene: Scene, terms: Side, ratio: Side) -> tuple[Item, ...] | None:
    return _equation(scene, terms, ratio, ()) if terms[1:] else None


@rule("statement", "<several> add|sum up? to <amount>")
def _add_up(scene: Scene, terms: Side, total: Term) -> tuple[Item, ...] | None:
    return equalities(scene, (operation("Add", *terms), total)) if terms[1:] else None


rule("exceeds", "exceeds")(lambda _: "Add")
alias("exceeds", "is <comparative> than")


@rule("statement", "<amount> <exceeds> <amount> by <excess>")
def _exceeds(scene: Scene, first: Term, operator: str, second: Term, by: tuple[Term, bool]) -> tuple[Item, ...]:
    return equalities(scene, (first, exceeding(second, operator, by)))


@rule("statement", "<roles> are <ends> = <amount> <_and> <ends> = <amount>")
def _roles_with_lengths(scene: Scene, roles: tuple[Role, ...], *parts: Any) -> tuple[Item, ...] | None:
    lengths = (item for i in (0, 2) for item in equalities(scene, (length(parts[i]), parts[i + 1])))
    return (*in_roles(scene, parts[::2], roles), *lengths) if roles[0].kind != "side" else None


words("order", above=">; is greater|longer|larger|bigger than", below="<; is less|shorter|smaller than")


@rule("statement", "<sum> <order> <sum>")
def _inequality(scene: Scene, left: Term, order: str, right: Term) -> tuple[Item, ...]:
    return (Comparison(">", *sized(scene, (left, right) if order == "above" else (right, left))),)


words("total", complementary="complementary", supplementary="supplementary")


@rule("statement", "<angles> are <total> angle?", "<angles> is <total> to <angle>")
def _complementary(_: Scene, angles: tuple[str, ...], kind: str, *other: str) -> tuple[Item, ...] | None:
    total = Fraction(90 if kind == "complementary" else 180)
    return (equal(operation("Add", *map(angle, angles + other)), total),) if len(angles + other) == 2 else None


@rule("statement", "<angles> <_be> both? <angle_kind> angle? [ of <polygon> ]")
def _angles_are(scene: Scene, angles: tuple[str, ...], kind: str, _: object) -> tuple[Item, ...]:
    return tuple(angle_is(scene, kind, angles))


@rule("statement", "equal ( <amount> <_comma> <amount> )")
def _formal_equation(scene: Scene, *sides: Term) -> tuple[Item, ...]:
    return equalities(scene, sides)


@rule("statement", "<formal>")
def _formal_fact(scene: Scene, text: str) -> tuple[Item, ...] | None:
    return (parse_statement(text),) if text.partition("(")[0] in scene.setting.theory.predicates else None
