"""The last line of a piece of working, once what it is for has been reached."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import sympy

from ...language.terms import Comparison, Quantity, Term
from ..prose import Link
from .notes import GIVEN, SUBSTITUTING, Note
from .objections import holds
from .relations import Relation
from .symbols import Expression, unknowns
from .working import Chain, Working, joined

_EVIDENT = 3  # characters that putting in may add to an equation, before it needs a row


class Outcome(NamedTuple):
    note: Note
    values: tuple[Expression, ...]  # none for a contradiction, and any one for a claim
    working: Working


def ending(working: Working, target: Term | Comparison | None) -> Outcome | None:
    if isinstance(target, Comparison):
        note = _claimed(working, target)
        return Outcome(note, (sympy.S.One,), working) if note else None
    if target is None or not all(map(working.is_known, unknowns(target))):
        return None
    value = working.symbols.tidy(working.value(target))
    if working.symbols.free(value):
        return None
    if target in working.known and not working.symbols.free(working.settled(target).value):
        return Outcome(working.settled(target).note, (value,), working)
    if target in working.known:  # the free unknowns cancel
        formula, source = working.symbols.term(working.known[target].value), (working.known[target].note,)
        put, values = working.put(formula)
        chain, values = working.chain([target, formula, put], value), (*source, *values)
    else:
        put, values = working.put(target)
        chain = working.chain([target, put], value)
    about = (Comparison("=", target, target),)
    return Outcome(Note(chain.text, SUBSTITUTING, (), values, about=about, claims=chain.claims), (value,), working)


def _claimed(working: Working, claim: Comparison) -> Note | None:
    relation = Relation(claim.left, claim.right, sign=claim.sign)
    if not all(map(working.is_known, relation.unknowns)):
        return None
    if (claim.sign != "=" and not all(map(working.is_number, relation.unknowns))) or not holds(working, relation):
        return None
    sides = [side for side in claim[1:] if any(unknowns(side)) and not working.is_free(side)]
    puts = [working.put(side) for side in sides]
    values = tuple(note for _, notes in puts for note in notes)
    if claim.sign == "=" and len(sides) == 1 and sides[0] in working.known and len(list(unknowns(claim.right))) < 2:
        return working.settled(sides[0]).note
    said = Note(working.naming.comparison(claim), "", (), values, about=(claim,), claims=((claim,),))
    results = [working.symbols.tidy(working.value(side)) for side in sides]
    if relation.is_equality and len(sides) == 2:
        chain = working.chain([claim.left, claim.right], results[0])
        told = [note for note in values if not note.quiet]
        reasons = dict.fromkeys(note.reason for note in values if note.reason)
        is_brief = all(not note.values and not note.rows for note in told)
        if not told or (is_brief and len(reasons) == 1):
            needs = tuple(need for note in values for need in ((note,) if note.quiet else note.needs))
            return replace(said, statement=chain.text, reason=" and ".join(reasons) or GIVEN, needs=needs, values=())
        return replace(said, statement=chain.text, claims=chain.claims, quiet=not working.symbols.free(results[0]))
    chains = [
        working.chain([s, put], value, Fraction(1)) for s, (put, _), value in zip(sides, puts, results, strict=True)
    ]
    rows = tuple(
        Link(chain.text, "") for side, chain in zip(sides, chains, strict=True) if not isinstance(side, Quantity)
    )
    if len(sides) == len(rows) == 1 and claim.sign == "=":
        return replace(said, statement=chains[0].text, claims=chains[0].claims)
    if len(rows) == 2 and claim.sign == "=" and not working.symbols.free(results[0]):
        onward = " = ".join(reversed(chains[1].text.split(" = ")[:-1]))
        return replace(said, statement=f"{chains[0].text} = {onward}", claims=(*chains[0].claims, *chains[1].claims))
    rows = tuple(row for row in rows if " = " in row.statement)
    said = replace(
        said, quiet=claim.sign != "=" and all(note.quiet for note in values), reason=said.reason if values else GIVEN
    )
    return replace(said, rows=rows, claims=(*said.claims, *(claim for chain in chains for claim in chain.claims)))


def restated(working: Working, target: Term | Comparison | None) -> Outcome | None:
    """A relation that is the claim in another form, such as a proportion multiplied out."""
    if not isinstance(target, Comparison):
        return None
    wanted = _numerator(working, target)
    for relation in working.pending:
        if relation.sign != target.sign or (target.sign != "=" and relation.comparison != target):
            continue
        own = _numerator(working, relation.comparison)
        if own == 0 or wanted == 0 or not own.free_symbols & wanted.free_symbols:
            continue
        if any(working.symbols.free(total) for total in sympy.cancel(wanted / own).atoms(sympy.Add)):
            continue
        values = [note for side in (*relation.comparison[1:], *target[1:]) for note in working.put(side)[1]]
        stated = working.stated(relation)
        if {relation.left, relation.right} == {target.left, target.right}:
            return Outcome(
                working.stated(replace(relation, left=target.left, right=target.right)), (sympy.S.One,), working
            )
        first, last = Chain(stated.statement, stated.claims), working.chain(target[1:])
        put = working.chain([working.put(side)[0] for side in relation.comparison[1:]])
        if target.sign == "=" and len(put.text) > max(len(first.text), len(last.text)) + _EVIDENT:
            note = working.note(relation, first._replace(claims=(*first.claims, *put.claims, *last.claims)), values)
            note = replace(note, rows=(Link(put.text, SUBSTITUTING), Link(last.text, "rearranging")))
        else:
            note = working.note(relation, joined(first, last), values)
        return Outcome(note, (sympy.S.One,), working)
    return None


def _numerator(working: Working, comparison: Comparison) -> Expression:
    return sympy.expand(sympy.numer(sympy.together(working.value(comparison.left) - working.value(comparison.right))))
