"""A line that works out a named formula, such as the area of a sector, is one chain that ends in its unit."""

import re
from collections.abc import Sequence

from ...language.description import Description
from ..prose import Line

_VALUE = re.compile(r"(?<=[=≈] )(?:[0-9.π√/ ()+−]|(?<=[0-9])[²³])+$")
_CURRENCY = re.compile(r"[$£€₹¥](?= ?[0-9][0-9,.]*(?![^ ]*\$))|\bRs\b")


def with_currency(lines: Sequence[Line], verdict: str, text: str) -> tuple[list[Line], str]:
    """A cost is a bare number to the solver."""
    signs, cost = set(_CURRENCY.findall(text)), re.fullmatch(r"(The cost is )(?:.* ([=≈]) )?([0-9.]+)(\D*)", verdict)
    if len(signs) != 1 or not cost:
        return list(lines), verdict
    whole, _, cents = cost[3].rstrip(".").partition(".")
    money = signs.pop().replace("Rs", "Rs ") + whole + f".{cents:0<2}" * bool(cents)
    *others, last = lines
    if last.statement.startswith("Cost = ") and not last.links and cost[2] != "≈":
        last = last._replace(statement=f"{last.statement.rpartition(' = ')[0]} = {money}")
    return [*others, last], f"{cost[1]}{'about ' * (cost[2] == '≈')}{money}{cost[4] or '.'}"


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
        if (subject := line.statement.partition(" = ")[0]) in named:
            line = _in_degrees(_chained(line)) if named[subject] == "°" else _chained(line)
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


def _in_degrees(line: Line) -> Line:
    """The formula has its degree signs, though an equation that comes of it does without."""
    formula, so, equation = line.statement.partition(", so ")
    return line._replace(statement=re.sub(r"\b(90|180|360)\b(?![°.]|$)", r"\1°", formula) + so + equation)
