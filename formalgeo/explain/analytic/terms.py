"""Terms that are built as they would be written, with no 0 to add and no 1 to multiply by."""

from collections.abc import Callable
from fractions import Fraction

from ...language.description import X, Y
from ...language.terms import Operation, Quantity, Term, is_constant, quantities

ZERO, ONE, HALF = Fraction(0), Fraction(1), Fraction(1, 2)
Pair = tuple[Term, Term]


def place(point: str) -> Pair:
    return Quantity(X, point), Quantity(Y, point)


def _negated(term: Term) -> Term | None:
    """What the term is the negative of, if it is written with a minus sign."""
    if isinstance(term, Fraction):
        return -term if term < 0 else None
    return term.operands[0] if isinstance(term, Operation) and term.operator == "Neg" else None


def plus(*terms: Term) -> Term:
    total: Term = ZERO
    for term in (term for term in terms if term != 0):
        taken = _negated(term)
        total = term if total == 0 else Operation("Add", (total, term)) if taken is None else minus(total, taken)
    return total


def minus(a: Term, b: Term) -> Term:
    if (added := _negated(b)) is not None:
        return plus(a, added)
    if a == b and any(quantities(a)):
        return ZERO
    if a == 0:
        return -b if isinstance(b, Fraction) else Operation("Neg", (b,))
    return a if b == 0 else Operation("Sub", (a, b))


def times(*terms: Term) -> Term:
    factors = tuple(term for term in terms if term != 1)
    return ZERO if 0 in factors else Operation("Mul", factors) if factors[1:] else factors[0] if factors else ONE


def over(a: Term, b: Term) -> Term:
    return a if b == 1 or a == 0 else Operation("Div", (a, b))


def power(base: Term, exponent: int = 2) -> Term:
    base = base if exponent % 2 else _negated(base) or base
    if exponent == 2 and isinstance(base, Operation) and base.operator == "Sqrt":
        return base.operands[0]
    return base if exponent == 1 or base == 0 else Operation("Pow", (base, Fraction(exponent)))


def rebuilt(term: Term, value: Callable[[Quantity], Term]) -> Term:
    """With values put in."""
    if not isinstance(term, Operation):
        return value(term) if isinstance(term, Quantity) else term
    parts = [rebuilt(part, value) for part in term.operands]
    if term.operator == "Pow" and isinstance(parts[1], Fraction) and parts[1].denominator == 1:
        return power(parts[0], int(parts[1]))
    if term.operator == "Neg":
        return minus(ZERO, parts[0])
    if term.operator == "Mul" and 0 not in parts and all(map(is_constant, parts)):  # 2 × 1 shows what was put in
        return Operation("Mul", tuple(parts))
    build = _BUILDERS.get(term.operator)
    return build(*parts) if build else Operation(term.operator, tuple(parts))


_BUILDERS: dict[str, Callable[..., Term]] = {"Add": plus, "Sub": minus, "Mul": times, "Div": over}


def subject_of(left: Term, right: Term, unknown: Term) -> Term | None:
    """An equation of sums and halves, solved for an unknown that is in it once."""
    left, right = (right, left) if _has(right, unknown) else (left, right)
    while isinstance(left, Operation) and left.operator in ("Add", "Div"):
        first, second = left.operands
        if left.operator == "Div":
            left, right = first, Operation("Mul", (second, right))
        else:
            left, right = (first, minus(right, second)) if _has(first, unknown) else (second, minus(right, first))
    return right if left == unknown and not _has(right, unknown) else None


def _has(term: Term, unknown: Term) -> bool:
    return any(quantity == unknown for quantity in quantities(term))
