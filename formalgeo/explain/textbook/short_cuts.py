"""Relations that follow at once from two others, and save a person from naming an unknown."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations, product

from ...language.terms import ZERO, Operation, Quantity, Term
from .naming import NUMBER
from .notes import Note
from .rearranging import addends
from .relations import Relation
from .symbols import RATIOS, unknowns
from .working import Working

_MOST_FORMS = 8
_Alike = tuple[list[Term], list[Relation]]  # things that are equal, and the relations that say so


def with_short_cuts(working: Working, relations: list[Relation], wanted: Iterable[Term]) -> list[Relation]:
    used = {*wanted, *(unknown for relation in relations for unknown in relation.unknowns)}
    equations = [relation for relation in relations if relation.sign == "="]
    more: list[Relation] = []
    for reason in dict.fromkeys(relation.reason for relation in relations if relation.is_equality):
        groups = _alike([relation for relation in relations if relation.is_equality and relation.reason == reason])
        more += [doubled for relation in equations for doubled in _doubled(working, relation, groups)]
        more += [simpler for relation in equations for simpler in _of_equal_parts(working, relation, groups)]
    for relation in equations if any(isinstance(unknown, Operation) for unknown in used) else ():
        more += _ratios_between(relation, used, working.stated(relation))
    more += [known for relation in equations for known in _by_ratio(working, relation, equations)]
    return [*relations, *more]


def _alike(equalities: Sequence[Relation]) -> list[_Alike]:
    groups: list[_Alike] = []
    for equality in equalities:
        met = [group for group in groups if equality.left in group[0] or equality.right in group[0]]
        members = [*(member for group in met for member in group[0]), equality.left, equality.right]
        said = [*(relation for group in met for relation in group[1]), equality]
        groups = [*(group for group in groups if group not in met), (list(dict.fromkeys(members)), said)]
    return groups


def _doubled(working: Working, relation: Relation, groups: Sequence[_Alike]) -> Iterator[Relation]:
    """A sum of equal things as a multiple of one of them: 4AB for the sides of a rhombus."""
    side = max(relation.left, relation.right, key=lambda side: len(list(addends(side))))
    parts = [
        part[1][0] if part[0] == "Pow" else part
        for sign, part in addends(side)
        if sign > 0 and not isinstance(part, Fraction)
    ]
    groups = [group for group in groups if sum(member in parts for member in group[0]) > 1]
    if not groups or sum(not any(part in group[0] for group in groups) for part in parts) > 1 + relation.rule.endswith(
        "angle_sum"
    ):
        return
    needs, reason = tuple(_stated(working, group) for group in groups), relation.reason
    if relation.rule.endswith("_addition") and not (first := groups[0][1][0]).quiet:
        needs, reason = needs[0].needs, "a diameter is two radii" if "radi" in first.rule else first.reason
    for kept in islice(product(*(members for members, _ in groups)), _MOST_FORMS):
        doubled = replace(relation, reason=reason, needs=(*relation.needs, *needs), spare=True)
        for (members, _), one in zip(groups, kept, strict=True):
            doubled = doubled.having(members, one)
        yield doubled


def _of_equal_parts(working: Working, relation: Relation, groups: Sequence[_Alike]) -> Iterator[Relation]:
    """a/b = c/d with a = b says that c = d, and with a = c that b = d."""
    match relation.left, relation.right:
        case Operation("Div", (a, b)), Operation("Div", (c, d)):
            for group, (equal, rest) in product(
                groups, [*permutations([(a, b), (c, d)]), *permutations([(a, c), (b, d)])]
            ):
                if set(equal) <= set(group[0]) and equal[0] != equal[1]:
                    needs = (*relation.needs, _stated(working, group))
                    reason = f"{relation.reason}, and {working.chain(equal).text}"
                    yield replace(relation, left=rest[0], right=rest[1], reason=reason, needs=needs, spare=True)


def _by_ratio(working: Working, relation: Relation, equations: Sequence[Relation]) -> Iterator[Relation]:
    """A proportion that has AE/AD, where E is the midpoint of AD, needs neither length."""
    for side, other in permutations((relation.left, relation.right)):
        quotient = side.operands[0] if isinstance(side, Operation) and side.operator == "Pow" else side
        if not (isinstance(quotient, Operation) and quotient.operator == "Div") or not any(unknowns(other)):
            continue
        for source in equations:
            if set(source.unknowns) == set(quotient.operands) and (
                value := working.ratio_in(source, quotient.operands[0])
            ):
                ratio = working.naming.put(quotient, NUMBER)
                fraction = Operation("Div", (Fraction(value.numerator), Fraction(value.denominator)))
                yield replace(source, left=ratio, right=fraction if value.denominator > 1 else value, spare=True)
                new = ratio if side is quotient else Operation("Pow", (ratio, Fraction(2)))
                yield replace(relation, left=other, right=new, spare=True)


def _stated(working: Working, group: _Alike) -> Note:
    members, equalities = group
    whole = replace(equalities[0], needs=tuple(need for equality in equalities for need in equality.needs))
    note = working.note(whole, working.chain(members))
    return replace(note, quiet=whole.quiet, about=tuple(equality.comparison for equality in equalities))


def _ratios_between(relation: Relation, used: Collection[Term], stated: Note) -> Iterator[Relation]:
    """The sines and cosines that are `used`, of two angles that are equal, complementary or supplementary."""
    parts = [*addends(relation.left), *addends(relation.right, -1)]
    angles = [(sign, part) for sign, part in parts if isinstance(part, Quantity)]
    if len(angles) != 2 or not all(isinstance(part, Quantity | Fraction) for _, part in parts):
        return
    (sign, first), (other, second) = angles
    constant = -sign * sum((s * part for s, part in parts if isinstance(part, Fraction)), ZERO)
    for mine in RATIOS:
        for one, two in permutations((first, second)):
            right, why = Operation(mine, (two,)), "equal angles"
            if (sign == other, constant) == (True, 180):
                right, why = right if mine == "Sin" else Operation("Neg", (right,)), "supplementary angles"
            elif (sign == other, constant) == (True, 90):
                swapped = Operation("Cos" if mine == "Sin" else "Sin", (two,))
                right, why = (
                    Operation("Div", (Fraction(1), right)) if mine == "Tan" else swapped,
                    "complementary angles",
                )
            elif (sign == other, constant) != (False, 0):
                return
            if Operation(mine, (one,)) in used and any(Operation(ratio, (two,)) in used for ratio in RATIOS):
                yield Relation(Operation(mine, (one,)), right, why, (stated,), spare=True)
