"""Why a root will not do, and why some values cannot all hold."""

from fractions import Fraction

from ...language.terms import Term, quantities
from ...proof.steps import SKETCH
from .notes import GIVEN, Note
from .relations import Relation
from .symbols import Expression, same
from .working import Chain, Known, Working, joined


def is_plain_sign(working: Working, unknown: Term, root: Expression) -> bool:
    return working.symbols.value(root) <= 0 and bool(working.out_of_range(unknown, 0))


def rejection(working: Working, unknown: Term, root: Expression, why: str) -> str:
    return f"{working.chain([unknown], root, Fraction(1)).text} {why}" if why.startswith(("would", "is ")) else why


def objection(working: Working, unknown: Term, root: Expression) -> tuple[str, tuple[Note, ...]] | None:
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
