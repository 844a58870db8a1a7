"""From a sine, a cosine or a tangent to its angle, and to the other two."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ...language.terms import PI, Comparison, Operation, Quantity, Term, evaluate
from .moves import Found
from .notes import Note
from .objections import objection, rejection
from .symbols import Stuck
from .working import Known, Working


def angle_of(working: Working, ratio: Operation, is_acute: bool) -> Found:
    """The angle with a known sine, cosine or tangent."""
    symbols, (angle,) = working.symbols, ratio.operands
    value, source = working.settled(ratio)
    is_negative = symbols.value(value) < 0
    inverse = Operation("a" + ratio.operator.lower(), (symbols.term(-value if is_negative else value),))
    acute = symbols.constant(Operation("Div", (Operation("Mul", (Fraction(180), inverse)), PI)))
    if ratio.operator == "Sin":
        roots = [180 + acute, 360 - acute] if is_negative else [acute, 180 - acute]
    else:
        first = 180 - acute if is_negative else acute
        roots = [first, 360 - first if ratio.operator == "Cos" else first + 180]
    is_acute |= any(r.rule == "acute_angles_of_right_triangle" and angle in r.quantities for r in working.pending)
    most = 90.001 if is_acute else 360
    roots = [root for root in dict.fromkeys(roots) if 0 < symbols.value(root) < most]
    roots = [root for root in roots if not working.out_of_range(angle, symbols.value(root))]
    objections = {root: objection(working, angle, root) if isinstance(angle, Quantity) else None for root in roots}
    kept = [root for root in roots if not objections[root]]
    if not kept:
        raise Stuck
    chains = [working.chain([angle], root) for root in kept]
    remarks = [rejection(working, angle, root, why[0]) for root, why in objections.items() if why]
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

    squares, quotient = "sin²θ + cos²θ = 1", "tan θ = sin θ/cos θ"
    formulas: dict[str, list[tuple[Term, Term, str]]] = {
        "Sin": [(cosine, root("Sub", sine, sign), squares), (tangent, Operation("Div", (sine, cosine)), quotient)],
        "Cos": [(sine, root("Sub", cosine), squares), (tangent, Operation("Div", (sine, cosine)), quotient)],
        "Tan": [
            (cosine, Operation("Div", (one, root("Add", tangent, sign))), "1 + tan²θ = 1/cos²θ"),
            (sine, Operation("Mul", (tangent, cosine)), quotient),
        ],
    }
    for wanted, formula, identity in formulas[ratio.operator]:
        if wanted not in working.known:
            value, (put, values) = symbols.tidy(working.value(formula)), working.put(formula)
            chain = working.chain([wanted, formula, put], value)
            yield wanted, Known(value, Note(chain.text, f"as {identity}", (), values, claims=chain.claims))
