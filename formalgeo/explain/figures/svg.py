"""Shapes as SVG."""

from collections.abc import Iterable
from html import escape

from ..terminal import printable
from .metrics import INDEX
from .shapes import Arc, Dot, Fill, Label, Shape

FONT = "font-family=\"Georgia, 'DejaVu Serif', serif\""
BASELINE = 0.34  # of a label's size, below its middle


def xy(place: complex) -> str:
    return f"{place.real:.1f},{-place.imag:.1f}"


def document(body: Iterable[str], low: complex, high: complex, title: str) -> str:
    size = high - low
    box = f"{low.real:.0f} {-high.imag:.0f} {size.real:.0f} {size.imag:.0f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{size.real:.0f}" role="img" {FONT}>',
            f"<title>{escape(printable(title))}</title>",
            f'<rect x="{low.real:.0f}" y="{-high.imag:.0f}" width="100%" height="100%" fill="white"/>',
            *body,
            "</svg>\n",
        ]
    )


def element(shape: Shape) -> str:
    if isinstance(shape, Label):
        return _text(shape)
    if isinstance(shape, Dot):
        return _circle(shape.place, shape.radius, f'fill="{shape.colour}"')
    if isinstance(shape, Fill):
        path = " ".join(f"M{' '.join(map(xy, loop))}Z" for loop in shape.loops)
        return f'<path d="{path}" fill="{shape.colour}" fill-opacity="{shape.opacity}" fill-rule="evenodd"/>'
    style = f'fill="none" stroke="{shape.colour}" stroke-width="{shape.width}" stroke-linecap="round"'
    style += ' stroke-dasharray="6 5"' * shape.dashed
    if not isinstance(shape, Arc):
        return f'<polyline points="{" ".join(map(xy, shape.places))}" {style} stroke-linejoin="round"/>'
    if shape.sweep > 359.9:
        return _circle(shape.centre, shape.radius, style)
    # In thirds, since the ends of a half circle fix its centre badly once they are rounded.
    arcs = "".join(f"A{shape.radius:.1f},{shape.radius:.1f} 0 0 0 {xy(shape.at(part / 3))}" for part in (1, 2, 3))
    return f'<path d="M{xy(shape.at(0))}{arcs}" {style}/>'


def _circle(centre: complex, radius: float, style: str) -> str:
    return f'<circle cx="{centre.real:.1f}" cy="{-centre.imag:.1f}" r="{radius:.1f}" {style}/>'


def _text(label: Label) -> str:
    at = f'x="{label.place.real:.1f}" y="{BASELINE * label.size - label.place.imag:.1f}"'
    body = INDEX.sub(r'<tspan baseline-shift="-25%" font-size="70%">\1</tspan>', escape(printable(label.words)))
    slant = ' font-style="italic"' * label.italic
    return f'<text {at} font-size="{label.size}" fill="{label.colour}" text-anchor="middle"{slant}>{body}</text>'
