"""A line that works out a named formula, such as the area of a sector, is one chain that ends in its unit."""

import re
from collections.abc import Sequence

from ...language.description import Description
from ..prose import Line

_VALUE = re.compile(r"(?<=[=≈] )(?:[0-9.π√/ ()+−]|(?<=[0-9])[²³])+$")


def with_formulas(lines: Sequence[Line], description: Description) -> list[Line]:
    units = {1: description.unit, 2: description.unit and description.unit + "²", -1: "°"}
    named = {formula.name: units.get(formula.dimension, "") for formula in description.formulas}

    def with_unit(statement: str) -> str:
        statement = re.sub(r", so ([^=,]+) = ([^=,]+) and \2 = \1$", r", so \2 = \1", statement)
        subject = re.split(", (?:so|and) | and ", statement)[-1].partition(" = ")[0]
        if not (value := _VALUE.search(statement)) or not (unit := named.get(subject)):
            return statement
        amount = f"({value[0]})" if " " in value[0] else value[0]
        return statement[: value.start()] + amount + (unit if unit == "°" else f" {unit}")

    def written(line: Line) -> Line:
        line = _chained(line) if line.statement.partition(" = ")[0] in named else line
        links = tuple(link._replace(statement=with_unit(link.statement)) for link in line.links)
        return line._replace(statement=with_unit(line.statement), links=links, givens=(*map(with_unit, line.givens),))

    return list(map(written, lines))


def _chained(line: Line) -> Line:
    """ "A = πr², so A = π × 5² and A = 25π" says A once."""
    clauses = [*re.split(", so | and ", line.statement), *(link.statement for link in line.links)]
    names, values = zip(*(clause.partition(" = ")[::2] for clause in clauses), strict=True)
    if len(set(names)) > 1 or any(link.reason or " or " in link.statement for link in line.links):
        return line
    kept = [value for value in dict.fromkeys(values) if not any(v.startswith(value + " ≈") for v in values)]
    return line._replace(statement=" = ".join((names[0], *kept)), links=())
