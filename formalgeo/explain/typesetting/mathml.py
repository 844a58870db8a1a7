"""Sentences as HTML with MathML, which browsers set with no script."""

import re
from html import escape

from .sentences import TIED, parts_of
from .tree import Arc, Formula, Node, Quotient, Root, Row, Script, Symbol, kind_of, pieces, width

_UNBROKEN = 20  # letters. Browsers do not wrap MathML, so a wider formula is set in pieces
_THIN = '<mspace width=".17em"/>'
_PUNCTUATED = re.compile(r"(\(|&quot;)?<math.*?</math>((?:[.,;:?)]|&quot;)*)")
_GAPS = {"relation": (".28em", ".28em"), "operator": (".22em", ".22em"), "comma": ("0", ".17em")}


def html(sentence: str, large: bool = False) -> str:
    """`large` sets fractions at full size."""
    opening, written = '<math displaystyle="true">' if large else "<math>", []
    for part in parts_of(sentence):
        if isinstance(part, Formula):
            rows = pieces(part.row, 10) if width(part.row) > _UNBROKEN else [part.row]
            written.append("<wbr>".join(f"{opening}{_nodes(row)}</math>" for row in rows))
        else:
            written.append(TIED.sub("\xa0", escape(part)))
    return _PUNCTUATED.sub(_unbroken, "".join(written))


def _unbroken(found: re.Match[str]) -> str:
    """A line must not end between a formula and its punctuation."""
    return f'<span style="white-space:nowrap">{found[0]}</span>' if found[1] or found[2] else found[0]


def _nodes(row: Row) -> str:
    written, before = "", ""
    for place, node in enumerate(row):
        kind = kind_of(node)
        is_apart = kind in ("function", "unit") and before not in ("relation", "operator", "sign", "open", "comma")
        written += _THIN * bool(place and (is_apart or (before == "function" and kind != "open"))) + _node(node)
        before = kind
    return written


def _row(row: Row) -> str:
    return _node(row[0]) if len(row) == 1 else f"<mrow>{_nodes(row)}</mrow>"


def _node(node: Node) -> str:
    match node:
        case Quotient(top, bottom):
            return f"<mfrac>{_row(top)}{_row(bottom)}</mfrac>"
        case Root(inner, order):
            return f"<mroot>{_row(inner)}<mn>{order}</mn></mroot>" if order else f"<msqrt>{_nodes(inner)}</msqrt>"
        case Arc(points):
            return f'<mover accent="true">{_row(points)}<mo stretchy="true">⏜</mo></mover>'
        case Script(base, _, above) if base.tall:  # Chromium does not stretch a bracket that has a script
            return f'{_symbol(base)}<msup><mspace height="1.1em"/>{_row(above)}</msup>'
        case Script(base, below, above):
            tag = "msubsup" if below and above else "msub" if below else "msup"
            return f"<{tag}>{_node(base)}{''.join(_row(row) for row in (below, above) if row)}</{tag}>"
        case _:
            return _symbol(node)


def _symbol(symbol: Symbol) -> str:
    kind, text = symbol.kind, escape(symbol.text)
    if kind == "number":
        return f"<mn>{text}</mn>"
    if kind in ("letter", "function"):
        return f"<mi>{text}</mi>"
    if kind == "unit":
        return f'<mi mathvariant="normal">{text}</mi>'
    if kind == "word":
        return f"<mtext>{text.replace(' ', chr(0xA0))}</mtext>"
    left, right = _GAPS.get(kind, ("0", "0"))
    size = 'stretchy="true" symmetric="true" minsize="1.9em" maxsize="1.9em"' if symbol.tall else 'stretchy="false"'
    may_stretch = kind in ("open", "close") or text in "/√^→⇒⇔"
    return f'<mo lspace="{left}" rspace="{right}"{f" {size}" * may_stretch}>{text}</mo>'
