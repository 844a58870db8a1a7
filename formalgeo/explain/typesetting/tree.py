"""A formula as it is set: a row of symbols, fractions, roots and scripts. Brackets are symbols, so a row can wrap."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal[
    "number", "letter", "word", "function", "unit", "relation", "operator", "sign", "mark", "open", "close", "comma"
]


class Symbol(NamedTuple):
    kind: Kind  # a sign, such as ∠ or the − of −3, clings to what follows it, and a mark such as ° to what precedes
    text: str
    tall: bool = False  # a bracket round a fraction


class Quotient(NamedTuple):
    top: "Row"
    bottom: "Row"


class Root(NamedTuple):
    inner: "Row"
    order: str  # empty for a square root


class Script(NamedTuple):
    base: Symbol
    below: "Row"
    above: "Row"


class Arc(NamedTuple):
    points: "Row"


Node = Symbol | Quotient | Root | Script | Arc
Row = tuple[Node, ...]


class Formula(NamedTuple):
    row: Row
    source: str


def width(row: Row) -> int:
    """Roughly, in letters."""
    return sum(map(_width, row))


def _width(node: Node) -> int:
    match node:
        case Symbol(kind, text):
            return len(text) + (kind in ("relation", "operator"))
        case Quotient(top, bottom):
            return max(width(top), width(bottom)) + 1
        case Script(base, below, above):
            return _width(base) + max(width(below), width(above))
        case _:
            return width(node[0]) + 1


def is_tall(row: Row) -> bool:
    return any(isinstance(node, Quotient) or (isinstance(node, Root) and is_tall(node.inner)) for node in row)


def kind_of(node: Node) -> str:
    symbol = node.base if isinstance(node, Script) else node
    return symbol.kind if isinstance(symbol, Symbol) else ""


def pieces(row: Row, least: int) -> Iterator[Row]:
    """The row, cut where a line may end: after a relation, or after an operator once a piece is `least` wide."""
    start = depth = 0
    for end, node in enumerate(row[:-1], 1):
        kind, wide = kind_of(node), width(row[start:end])
        depth += (kind == "open") - (kind == "close")
        is_joint = kind in ("operator", "comma") or (kind == "close" and kind_of(row[end]) == "open")
        enough = 1.6 * least if depth else least
        if (kind == "relation" and end > 1) or (is_joint and wide >= enough) or wide >= 2.6 * least:
            yield row[start:end]
            start = end
    yield row[start:]
