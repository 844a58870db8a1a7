"""One use of a relation, to find an unknown."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ...language.terms import VARIABLE, Comparison, Operation, Term
from ..prose import Link
from .equations import Solution, solution
from .notes import GIVEN, Note
from .objections import is_plain_sign, objection, rejection
from .rearranging import Subject, subject
from .relations import Relation
from .symbols import Expression, is_variable, unknowns
from .working import Chain, Working, joined

_PERPENDICULAR = ("linear_pair", "vertical_angles")


class Found(NamedTuple):
    """The values that are left for an unknown. With none, the note ends in a contradiction."""

    unknown: Term
    roots: Sequence[Expression]
    note: Note


def solved(working: Working, relation: Relation, unknown: Term) -> Found:
    symbols, relation = working.symbols, _with_root_taken(relation, unknown)
    inner = working.fork()
    inner.leave_free(unknown)
    found = solution(inner.value(relation.left), inner.value(relation.right), symbols.symbol(unknown), symbols)
    sides = (relation.left, relation.right)
    is_hidden = working.is_free(unknown) and any(
        other != unknown and working.value(other).has(symbols.symbol(unknown)) for other in relation.unknowns
    )
    formula = None if is_hidden or is_variable(unknown) else subject(*sides, unknown)
    if formula:
        return _by_formula(working, relation, unknown, formula, found.roots)
    return _by_equation(working, relation, unknown, found)


def _with_root_taken(relation: Relation, unknown: Term) -> Relation:
    """A side of a similar figure comes from the square root of the ratio of the areas."""
    match relation.right:
        case Operation("Pow", (Operation("Div", sides) as ratio, 2)) if unknown in sides and not is_variable(unknown):
            return replace(relation, left=ratio, right=Operation("Sqrt", (relation.left,)))
    return relation


def _by_formula(
    working: Working, relation: Relation, unknown: Term, formula: Subject, roots: list[Expression]
) -> Found:
    """AD² = AB² − BD² = 17² − 8² = 225, so AD = 15."""
    symbols, (put, values) = working.symbols, working.put(formula.formula)
    result, is_square = symbols.tidy(working.value(formula.formula)), formula.head != unknown
    is_alone = formula.head in (relation.left, relation.right) or (formula.is_evident and relation.reason != GIVEN)
    is_ratio = relation.reason == GIVEN and len(relation.unknowns) == 2 and bool(symbols.free(result))
    is_given_radius = relation.rule == "radius" and unknown == relation.left and all(value.quiet for value in values)
    chain = working.chain(
        [formula.head, *[formula.formula] * (is_alone and not is_given_radius), *[put] * (not is_ratio)],
        result,
        Fraction(1) if is_square else None,
    )
    if not is_alone:
        chain = joined(working.chain([relation.left, relation.right]), chain)
    roots = roots[-1:] if is_square else [result]
    if is_square and roots and not symbols.free(result):
        root = working.chain([unknown], roots[0])
        chain = joined(chain, root, words=", and " if not is_alone else ", so ")
    note = working.note(relation, chain, values)
    if symbols.free(result):
        return Found(unknown, roots, _folded(working, relation, unknown, roots[0], note))
    if fault := working.out_of_range(unknown, symbols.value(roots[0])) if roots else "negative":
        return Found(unknown, (), replace(note, statement=f"{note.statement}, which cannot be {fault}"))
    return Found(unknown, roots, _folded(working, relation, unknown, roots[0], note))


def _folded(working: Working, relation: Relation, unknown: Term, value: Expression, note: Note) -> Note:
    """What goes without saying gets no line."""
    if relation.rule in _PERPENDICULAR and value == 90:
        (source,) = note.values or (None,)
        if source and not source.rows and source.statement.count("=") == 1:
            chain = working.chain([unknown], value)
            told = replace(note, quiet=True) if source.reason == GIVEN else source
            return replace(told, statement=chain.text, claims=chain.claims, about=note.about)
    is_copy = relation.is_equality and relation.reason == GIVEN and all(value.quiet for value in note.values)
    if relation.quiet and (is_copy or (unknown in (relation.left, relation.right) and not note.values)):
        return replace(note, quiet=True)
    return note


def _by_equation(working: Working, relation: Relation, unknown: Term, found: Solution) -> Found:
    """The equation with its values, and its solution in rows."""
    naming, symbols = working.naming, working.symbols
    (left, first), (right, second) = working.put(relation.left), working.put(relation.right)
    if relation.reason == GIVEN and unknown in unknowns(relation.right) and unknown not in unknowns(relation.left):
        left, right = right, left
    is_label = relation.reason == GIVEN and unknown in (relation.left, relation.right)
    general, chain = working.chain([relation.left, relation.right]), working.chain([left, right])
    kept = [root for root in found.roots if not objection(working, unknown, root)]
    if is_label and kept:
        note = working.note(relation, working.chain([unknown], kept[0]), (*first, *second))
        (labelled,) = {relation.left, relation.right} - {unknown}
        note = replace(note, label=(naming.term(unknown), naming.term(labelled)))
        return Found(unknown, kept, replace(note, follows=True, quiet=bool(symbols.free(kept[0])) or not note.values))
    is_stated = relation.reason == GIVEN and any(q.attribute == VARIABLE for q in relation.quantities)
    chain = chain if is_stated or not relation.reason else joined(general, chain)
    rows, claims, seen = [], list(chain.claims), {_bare(naming.comparison(Comparison("=", left, right)))}
    last = [working.chain([unknown], root) for root in kept or found.roots]
    seen |= {_bare(last[0].text)} if len(last) == 1 else set()
    for row in found.rows:
        terms = [symbols.term(side, naming.is_angle(unknown)) for side in row[:2]]
        equation = working.chain(terms)
        equation = equation._replace(text=equation.text.replace("π°", "π"))  # the degrees were cancelled with 360°
        if _bare(equation.text) not in seen and _bare(working.chain(terms[::-1]).text) not in seen and equation.claims:
            rows.append(Link(equation.text, row.how))
            claims += equation.claims
            seen.add(_bare(equation.text))
    rejected = [(root, why) for root in found.roots if (why := objection(working, unknown, root))]
    remarks = [
        why[0] if is_plain_sign(working, unknown, root) else rejection(working, unknown, root, why[0])
        for root, why in rejected
    ]
    if kept:
        rows.append(Link(" or ".join(each.text for each in last), "; ".join(filter(None, [found.how, *remarks]))))
        claims.append(tuple(each.claims[0][0] for each in last))
    elif rejected:
        rows += [
            Link(f"{each.text} is impossible", re.sub("^would", "it would", why[0]).removeprefix("is ruled out, "))
            for each, (_, why) in zip(last, rejected, strict=True)
        ]
    else:
        rows.append(Link("This has no real solution", ""))
    values = (*first, *second, *(note for _, why in rejected for note in why[1]))
    if len(rows) == 1 and kept and not rows[0].reason:
        chain, rows = (
            joined(chain, Chain(rows[0].statement, ()), words=" and " if ", so " in chain.text else ", so "),
            [],
        )
    return Found(unknown, kept, replace(working.note(relation, chain, values), rows=tuple(rows), claims=tuple(claims)))


def _bare(equation: str) -> str:
    return equation.replace("°", "").replace(" × ", "")
