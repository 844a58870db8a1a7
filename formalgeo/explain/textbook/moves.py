"""One use of a relation: to find an unknown, or to show that the values do not fit it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ...language.terms import PI, VARIABLE, Comparison, Operation, Quantity, Term, evaluate, quantities
from ...proof.steps import SKETCH
from ..prose import Link
from .equations import Solution, solution
from .notes import GIVEN, Note
from .rearranging import Subject, subject
from .relations import Relation
from .symbols import Expression, Stuck, same
from .working import Chain, Known, Working, joined

_PERPENDICULAR = ("linear_pair", "vertical_angles")


class Found(NamedTuple):
    """The values that are left for an unknown. With none, the note ends in a contradiction."""

    unknown: Term
    roots: Sequence[Expression]
    note: Note


def solved(working: Working, relation: Relation, unknown: Term) -> Found:
    symbols = working.symbols
    inner = working.fork()
    inner.leave_free(unknown)
    found = solution(inner.value(relation.left), inner.value(relation.right), symbols.symbol(unknown), symbols)
    sides = (relation.left, relation.right)
    is_hidden = working.is_free(unknown) and any(
        other != unknown and working.value(other).has(symbols.symbol(unknown)) for other in relation.unknowns
    )
    formula = None if is_hidden or unknown[0] == VARIABLE else subject(*sides, unknown)  # type: ignore[index]
    if formula:
        return _by_formula(working, relation, unknown, formula, found.roots)
    return _by_equation(working, relation, unknown, found)


def _by_formula(
    working: Working, relation: Relation, unknown: Term, formula: Subject, roots: list[Expression]
) -> Found:
    """AD² = AB² − BD² = 17² − 8² = 225, so AD = 15."""
    symbols, (put, values) = working.symbols, working.put(formula.formula)
    result, is_square = symbols.tidy(working.value(formula.formula)), formula.head != unknown
    is_alone = formula.head in (relation.left, relation.right) or (formula.is_evident and relation.reason != GIVEN)
    chain = working.chain(
        [formula.head, *[formula.formula] * is_alone, put], result, Fraction(1) if is_square else None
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
    if ", " in note.statement or " = " not in note.statement:
        return note
    *names, last = note.statement.split(" = ", -1 if relation.is_equality else 1)
    return replace(note, equal=(tuple(names), last))


def _by_equation(working: Working, relation: Relation, unknown: Term, found: Solution) -> Found:
    """The equation with its values, and its solution in rows."""
    naming, symbols = working.naming, working.symbols
    (left, first), (right, second) = working.put(relation.left), working.put(relation.right)
    if relation.reason == GIVEN and unknown in quantities(relation.right) and unknown not in quantities(relation.left):
        left, right = right, left
    is_label = relation.reason == GIVEN and unknown in (relation.left, relation.right)
    general, chain = working.chain([relation.left, relation.right]), working.chain([left, right])
    kept = [root for root in found.roots if not _objection(working, unknown, root)]
    if is_label and kept:
        note = working.note(relation, working.chain([unknown], kept[0]), (*first, *second))
        (labelled,) = {relation.left, relation.right} - {unknown}
        note = replace(note, equal=((naming.term(unknown), naming.term(labelled)), ""))
        return Found(unknown, kept, replace(note, follows=True, quiet=bool(symbols.free(kept[0])) or not note.values))
    is_stated = relation.reason == GIVEN and any(q.attribute == VARIABLE for q in relation.quantities)
    chain = chain if is_stated or not relation.reason else joined(general, chain)
    rows, claims, seen = [], list(chain.claims), {_bare(naming.comparison(Comparison("=", left, right)))}
    last = [working.chain([unknown], root) for root in kept or found.roots]
    seen |= {_bare(last[0].text)} if len(last) == 1 else set()
    for row in found.rows:
        terms = [symbols.term(side, naming.is_angle(unknown)) for side in row[:2]]
        equation = working.chain(terms)
        if _bare(equation.text) not in seen and _bare(working.chain(terms[::-1]).text) not in seen and equation.claims:
            rows.append(Link(equation.text, row.how))
            claims += equation.claims
            seen.add(_bare(equation.text))
    rejected = [(root, why) for root in found.roots if (why := _objection(working, unknown, root))]
    remarks = [
        why[0] if _is_plain_sign(working, unknown, root) else _rejection(working, unknown, root, why[0])
        for root, why in rejected
    ]
    if kept:
        rows.append(Link(" or ".join(each.text for each in last), "; ".join(filter(None, [found.how, *remarks]))))
        claims.append(tuple(each.claims[0][0] for each in last))
    elif rejected:
        rows += [Link(_rejection(working, unknown, root, why[0]), "") for root, why in rejected]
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


def _is_plain_sign(working: Working, unknown: Term, root: Expression) -> bool:
    return working.symbols.value(root) <= 0 and bool(working.out_of_range(unknown, 0))


def _rejection(working: Working, unknown: Term, root: Expression, why: str) -> str:
    return f"{working.chain([unknown], root, Fraction(1)).text} {why}" if why.startswith(("would", "is ")) else why


def _objection(working: Working, unknown: Term, root: Expression) -> tuple[str, tuple[Note, ...]] | None:
    """Why a root will not do, as far as can be seen at once."""
    if working.symbols.free(root):
        return None
    naming, trial = working.naming, working.fork()
    trial.known[unknown] = Known(root, Note(""))
    if fault := working.out_of_range(unknown, working.symbols.value(root)):
        name = naming.term(unknown)
        return f"as {name} > 0" if fault in ("negative", "zero") else f"{name} cannot be {fault}", ()
    for term in working.known:
        if not working.is_number(term) and trial.is_number(term):
            if fault := working.out_of_range(term, working.symbols.value(trial.value(term))):
                return f"would make {naming.term(term)} {fault}", ()
    for relation in working.pending:
        if relation.sign != "=" and all(map(trial.is_number, relation.unknowns)) and not holds(trial, relation):
            said = naming.inequality(relation.comparison)
            why = (
                ""
                if relation.reason == GIVEN
                else " in the figure"
                if relation.rule == SKETCH
                else f", by {relation.reason}"
            )
            return f"is ruled out, as {said}{why}", relation.needs
    return None


def holds(working: Working, relation: Relation) -> bool:
    left, right = (working.value(side) for side in (relation.left, relation.right))
    if relation.sign == "=":
        return working.symbols.vanishes(left, right)
    first, second = working.symbols.value(left), working.symbols.value(right)
    return first > second and not same(first, second) if relation.sign == ">" else first > second or same(first, second)


def refuted(working: Working, relation: Relation) -> Note:
    """The angles add up to 190°, and not 180°."""
    sides = sorted((relation.left, relation.right), key=lambda side: -len(list(quantities(side))))
    puts = [working.put(side) for side in sides]
    mine, theirs = (
        working.chain([side, put], working.symbols.tidy(working.value(side)))
        for side, (put, _) in zip(sides, puts, strict=True)
    )
    if relation.sign != "=":
        joint = f", which is not {'more' if sides[0] == relation.left else 'less'} than "
    else:
        joint = ", but " if any(quantities(sides[1])) else ", and not "
    if not any(quantities(sides[1])):
        theirs = Chain(working.naming.term(sides[1], working.naming.is_angle(sides[0])), ())
    elif relation.sign == "=":
        theirs = theirs._replace(text=f"{theirs.text}, and these must be equal")
    if relation.rule.endswith("angle_sum") and " = " in mine.text and not any(quantities(sides[1])):
        mine = mine._replace(text="The angles add up to " + mine.text.split(" = ", 1)[1])
    return working.note(relation, joined(mine, theirs, words=joint), (*puts[0][1], *puts[1][1]))


def angle_of(working: Working, ratio: Operation, is_acute: bool) -> Found:
    """The angle with a known sine, cosine or tangent."""
    symbols, (angle,) = working.symbols, ratio.operands
    value, source = working.settled(ratio)
    inverse = Operation("a" + ratio.operator.lower(), (symbols.term(abs(value)),))
    acute = symbols.constant(Operation("Div", (Operation("Mul", (Fraction(180), inverse)), PI)))
    is_negative = symbols.value(value) < 0
    if ratio.operator == "Sin":
        roots = [180 + acute, 360 - acute] if is_negative else [acute, 180 - acute]
    else:
        first = 180 - acute if is_negative else acute
        roots = [first, 360 - first if ratio.operator == "Cos" else first + 180]
    most = 90.001 if is_acute else 360
    roots = [root for root in dict.fromkeys(roots) if 0 < symbols.value(root) < most]
    roots = [root for root in roots if not working.out_of_range(angle, symbols.value(root))]
    objections = {root: _objection(working, angle, root) if isinstance(angle, Quantity) else None for root in roots}
    kept = [root for root in roots if not objections[root]]
    if not kept:
        raise Stuck
    chains = [working.chain([angle], root) for root in kept]
    remarks = [_rejection(working, angle, root, why[0]) for root, why in objections.items() if why]
    said, claims = " or ".join(chain.text for chain in chains), (tuple(chain.claims[0][0] for chain in chains),)
    note = Note(said, "; ".join(remarks), values=(source,), about=(Comparison("=", angle, angle),), claims=claims)
    return Found(angle, kept, replace(note, follows=not remarks))


def other_ratios(working: Working, ratio: Operation) -> Iterator[tuple[Term, Known]]:
    """The sine of an angle from its cosine, and so on, where the angle is no round number."""
    angle, symbols = ratio.operands[0], working.symbols
    if not symbols.is_exotic(working.value(angle)):
        return
    sine, cosine, tangent = (Operation(name, (angle,)) for name in ("Sin", "Cos", "Tan"))
    one, sign = Fraction(1), 1 if evaluate(cosine, lambda q: symbols.value(working.value(q))) > 0 else -1

    def root(operator: str, squared: Term, sign: int = 1) -> Term:
        found = Operation("Sqrt", (Operation(operator, (one, Operation("Pow", (squared, Fraction(2))))),))
        return found if sign > 0 else Operation("Neg", (found,))

    formulas: dict[str, list[tuple[Term, Term]]] = {
        "Sin": [(cosine, root("Sub", sine, sign)), (tangent, Operation("Div", (sine, cosine)))],
        "Cos": [(sine, root("Sub", cosine)), (tangent, Operation("Div", (sine, cosine)))],
        "Tan": [
            (cosine, Operation("Div", (one, root("Add", tangent, sign)))),
            (sine, Operation("Mul", (tangent, cosine))),
        ],
    }
    for wanted, formula in formulas[ratio.operator]:
        if wanted not in working.known:
            value, (put, values) = symbols.tidy(working.value(formula)), working.put(formula)
            chain = working.chain([wanted, formula, put], value)
            yield wanted, Known(value, Note(chain.text, "", (), values, claims=chain.claims))
