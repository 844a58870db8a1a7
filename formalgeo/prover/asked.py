"""An answer in the form that its question asks for."""

from collections.abc import Sequence
from dataclasses import replace

from ..exact.numbers import Arithmetic
from ..exact.rounding import rounded
from ..language.answers import parse_formula, same_formula
from ..language.description import Rounding
from ..language.terms import VARIABLE, Term, is_constant, quantities
from ..proof.record import Result

_EXACTLY = 1e-12


def as_asked(
    proof: Result, term: Term, unit: str, rounding: Rounding | None, choices: Sequence[tuple[str, Term]]
) -> Result:
    """With the unit, the rounding, and the letter of the one choice that the answer matches."""
    short = rounded(Arithmetic().of(term), rounding) if is_constant(term) and rounding and any(rounding) else None
    forms = [term, *([parse_formula(short)] if short else [])]
    matching = [letter for letter, offered in choices if any(are_same(offered, form) for form in forms)]
    return replace(proof, unit=unit or None, rounded=short, choice=matching[0] if len(matching) == 1 else None)


def are_same(first: Term, second: Term) -> bool:
    variables = all(q.attribute == VARIABLE for term in (first, second) for q in quantities(term))
    return variables and same_formula(first, second, _EXACTLY)
