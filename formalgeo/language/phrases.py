"""Small pieces of English that statements, verdicts and messages share."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress

from .errors import InputError
from .formulas import Formulas
from .parser import Dialect, parse_term
from .terms import Quantity, Term, evaluate, is_constant

POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon"}
_LONGEST = 160  # characters of an exact value that are worth reading
_LONGEST_TRIGONOMETRY = 16  # or of several roots, where a rounding is asked for
_FIRST_WORD = re.compile(r"[a-z]{2,}\b")


def series(items: Iterable[str], joint: str = "and") -> str:
    """A, B and C. A comma sets off the last item where the items have commas or an "and" of their own."""
    *first, last = list(items) or [""]
    is_crowded = any(", " in item or " and " in item for item in (*first, last))
    return f"{', '.join(first)}{',' * is_crowded} {joint} {last}" if first else last


def capitalised(words: str) -> str:
    """A variable or a function keeps its small letter."""
    first = _FIRST_WORD.match(words)
    return words[0].upper() + words[1:] if first and first[0] not in ("sin", "cos", "tan") else words


def decimal(value: float, more: int = 0) -> str:
    """To two places, and at least three significant figures."""
    places = max(2, 2 - math.floor(math.log10(abs(value)))) if value and math.isfinite(value) else 2
    return f"{value:.{places + more}f}".replace("-", "−")


def is_round(value: float) -> bool:
    shorter = (float(f"{value:.4g}"), round(value, 3)) if math.isfinite(value) else ()
    return any(math.isclose(short, value, rel_tol=1e-9) for short in shorter) and abs(value) < 1e15


def measured(value: float, unit: str = "", more: int = 0) -> str:
    """A value that was read off a figure: 7, or about 7.14."""
    if abs(value) < 1e-12:
        return with_unit("0", unit)
    if is_round(value):
        return with_unit(decimal(value, 2).rstrip("0").rstrip("."), unit)
    return "about " + with_unit(decimal(value, more), unit)


def told_apart(values: list[float], unit: str = "") -> list[str]:
    """With as many places as it takes for them to differ."""
    written = ([measured(value, unit, more) for value in values] for more in range(12))
    return next((texts for texts in written if len(set(texts)) == len(texts)), [measured(v, unit) for v in values])


def with_unit(number: str, unit: str) -> str:
    return number + unit if unit in ("", "°") else f"{number} {unit}"


def amount(notation: Formulas, term: Term, value: float | None, unit: str = "", rounded: str = "") -> str:
    """Exactly, and then as a decimal where that says more: 12π − 9√3 ≈ 22.11 cm². `rounded` is the one asked for."""
    degrees = unit == "°" and value is not None
    exact = notation.term(term, degrees)
    if value is None or (not rounded and re.fullmatch(r"−?[0-9]+(\.[0-9]{1,6})?°?", exact)):
        return exact if degrees else with_unit(f"({exact})" if " " in exact and unit else exact, unit)
    short = rounded.replace("-", "−") or measured(value).removeprefix("about ")
    is_unwieldy = bool(rounded) and len(exact) > _LONGEST_TRIGONOMETRY and re.search("sin|cos|tan|√.*√", exact)
    if is_unwieldy or len(exact) > _LONGEST or re.search(r"\.[0-9]{30}", exact):  # as for a root with no closed form
        return "about " + with_unit(short, unit)
    is_exact = math.isclose(float(short.replace("−", "-")), value, rel_tol=1e-13)
    if short == exact.rstrip("°") or (is_exact and re.fullmatch(r"\(−?[0-9]+/[0-9]+\)°|−?[0-9]+/[0-9]*0", exact)):
        return with_unit(short, unit)
    return f"{exact} {'=' if is_exact else '≈'} {with_unit(short, unit)}"


class _Letters(Formulas):
    def quantity(self, quantity: Quantity) -> str:
        return quantity.points


def in_figures(number: Term) -> str:
    return _Letters().term(number)


def in_notation(answer: str) -> str:
    """An answer as a record has it, such as 3*sqrt(2), as a person reads it."""
    with suppress(InputError, ValueError, ArithmeticError):
        if re.search("[A-Z]", answer):
            from .answers import parse_formula  # it brings in FLINT

            term = parse_formula(answer)
        else:
            term = parse_term(answer, Dialect.PROOF)
        if "CRootOf" in answer and is_constant(term):
            return f"about {decimal(evaluate(term))}"
        return _Letters().term(term, bool(re.search(r"a(sin|cos|tan)\(.*/pi", answer)))
    return answer


def is_said(name: str, value: str) -> str:
    """AB = 5, but the area is 5."""
    if name.startswith("the "):
        return f"{name} is {value}"
    return f"{name} ≈ {value[6:]}" if value.startswith("about ") else f"{name} = {value}"


def closing(name: str, values: list[str], choice: str = "") -> str:
    """The last line of a solution."""
    end = f" (choice {choice})" * bool(choice) + "."
    if name.startswith("the "):
        return capitalised(is_said(name, series(values, "or"))) + end
    return f"So {series((is_said(name, value) for value in values), 'or')}{end}"
