"""Theorems and conditions between their tuples and their text."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from ..language.errors import InputError

Theorem = tuple[str, str | None, tuple[str, ...] | None]  # name, branch, points
GIVEN: Theorem = ("prerequisite", None, None)
EXTENDED: Theorem = ("extended", None, None)
SOLVED: Theorem = ("solve_eq", None, None)


def letters(points: str) -> tuple[str, ...]:
    return tuple(points.replace(",", ""))


def grouped(points: Sequence[str], sizes: Iterable[int]) -> str:
    return ",".join("".join(points[start:end]) for start, end in pairwise((0, *accumulate(sizes))))


def compact(value: object) -> str:
    return str(value).replace(" ", "")


def parse_one_theorem(theorem: str) -> Theorem:
    """`name(1,AB,C)` as `("name", "1", ("A", "B", "C"))`. What the text leaves out is None."""
    name, bracket, arguments = compact(theorem).partition("(")
    if not bracket:
        return name, None, None
    if not arguments.endswith(")") or arguments == ")":
        raise InputError("a theorem is written name(branch,points...)", theorem)
    first, _, rest = arguments[:-1].partition(",")
    return (name, first, letters(rest) or None) if first.isdigit() else (name, None, letters(first + rest))


def parse_theorem_seqs(theorem_seqs: Iterable[str]) -> list[Theorem]:
    return [parse_one_theorem(theorem) for theorem in theorem_seqs]


def inverse_parse_one_theorem(theorem: Theorem, parsed_theorem_GDL: dict[str, Any]) -> str:
    name, branch, points = theorem
    arguments = [] if branch is None else [str(branch)]
    if points is not None:
        arguments.append(grouped(points, parsed_theorem_GDL[name]["para_len"]))
    return f"{name}({','.join(arguments)})" if arguments else name


def inverse_parse_one(predicate: str, item: Any, problem: Any, remove_predicate: bool = False) -> str:
    """A condition in the problem language. With `remove_predicate`, only what stands between its outer brackets."""
    if predicate == "Equation":
        predicate, inside = _equation(item, problem.condition)
    elif predicate == "Shape":
        inside = ",".join(item)
    elif predicate == "Cocircular":
        inside = grouped(item, (1, len(item) - 1)).rstrip(",")
    elif predicate in ("Point", "Line", "Arc", "Angle", "Polygon", "Circle", "Collinear"):
        inside = "".join(item)
    else:
        inside = grouped(item, problem.condition.sizes(predicate, len(item)))
    return inside if remove_predicate else f"{predicate}({inside})"


def _equation(expression: Any, condition: Any) -> tuple[str, str]:
    symbols = expression.free_symbols
    for symbol in symbols & condition.attr_of_sym.keys():
        rest = symbol - expression
        if len(symbols) == 1 and rest == condition.value_of_sym[symbol]:
            return "Value", f"{condition.written(symbol)},{compact(rest)}"
        if rest in condition.attr_of_sym:
            return "Equal", f"{condition.written(symbol)},{condition.written(rest)}"
    return "Equation", compact(expression)
