"""A point that is asked for is proved as two coordinates, and told as one point."""

import re
from collections.abc import Sequence

from ...language.description import Question, X, Y
from ...language.ordinary import shown
from ...language.terms import Quantity
from ..prose import Line, Prose

_HALF = re.compile(r"Let (\S+) = (\(.*\))")


def point_asked(across: Question, up: Question) -> str:
    """Its name, if they ask for its two coordinates."""
    wanted = [across.cases[0].wanted, up.cases[0].wanted]
    point = wanted[0].points if isinstance(wanted[0], Quantity) else ""
    return point if wanted == [Quantity(X, point), Quantity(Y, point)] and across.label == up.label else ""


def as_one(point: str, across: Prose, up: Prose, answers: Sequence[str]) -> Prose:
    lines, moved = list(across.lines), dict[int, int]()
    for line in up.lines:
        joined = ((old, _joined(old, line)) for old in lines)
        old, statement = next(((old, said) for old, said in joined if said), (None, ""))
        moved[line.number] = old.number if old else len(lines) + 1
        if old:
            lines[old.number - 1] = old._replace(statement=statement)
        else:
            lines.append(line.renumbered(moved))
    return across._replace(
        lines=lines, reading=(*across.reading, *up.reading), verdict=f"So {shown(point)} = ({', '.join(answers)})."
    )


def _joined(first: Line, second: Line) -> str:
    """One statement for both, where they say the same, or each has one coordinate by the same formula."""
    if (first.statement, first.links) == (second.statement, second.links):
        return first.statement
    one, other = _HALF.fullmatch(first.statement), _HALF.fullmatch(second.statement)
    if not (one and other and one[1] == other[1] and first.reason == second.reason):
        return ""
    xs = [pair[1:].rpartition(", ")[0] for pair in one[2].split(" = ")]
    ys = [pair[:-1].rpartition(", ")[2] for pair in other[2].split(" = ")]
    if re.search("[a-z]", xs[-1] + ys[-1]):
        return ""
    return " = ".join((one[1], *dict.fromkeys(f"({xs[end]}, {ys[end]})" for end in (0, -1))))
