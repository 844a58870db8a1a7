"""Shapes as a TikZ picture, which needs `\\usepackage{tikz}` and no library."""

from collections.abc import Callable, Iterable, Sequence

from .shapes import ASKED, AUXILIARY, FAINT, GIVEN, INK, LIGHT, Arc, Dot, Fill, Label, Shape

_NAMES = {INK: "ink", GIVEN: "given", ASKED: "asked", AUXILIARY: "added", FAINT: "faint", LIGHT: "light"}
_POINTS = 0.62  # for each pixel: a usual figure is then 10 cm wide, and its names are of 10 points
_WIDEST, _HIGHEST = 340, 400  # points
_VAST = 2000  # pixels: TeX cannot reckon with an arc whose radius is much greater


def picture(shapes: Sequence[Shape], low: complex, high: complex, typeset: Callable[[str], str]) -> str:
    size = high - low
    scale = min(_POINTS, _WIDEST / size.real, _HIGHEST / size.imag)
    colours = dict.fromkeys(shape.colour for shape in shapes)
    return "\n".join(
        [
            rf"\begin{{tikzpicture}}[x={scale:.3f}pt, y={scale:.3f}pt, line cap=round, line join=round, inner sep=0pt]",
            *(rf"  \definecolor{{{_NAMES[colour]}}}{{HTML}}{{{colour[1:].upper()}}}" for colour in colours),
            rf"  \useasboundingbox {_xy(low)} rectangle {_xy(high)};",
            *(f"  {_command(shape, scale, typeset)};" for shape in shapes),
            r"\end{tikzpicture}",
        ]
    )


def _xy(place: complex) -> str:
    return f"({place.real:.1f},{place.imag:.1f})"


def _path(places: Iterable[complex]) -> str:
    return " -- ".join(map(_xy, places))


def _command(shape: Shape, scale: float, typeset: Callable[[str], str]) -> str:
    colour = _NAMES[shape.colour]
    if isinstance(shape, Label):
        points = max(5, round(shape.size * scale))
        font = rf"\fontsize{{{points}}}{{{points}}}\selectfont" + r"\itshape" * shape.italic
        return rf"\node[{colour}, font={font}] at {_xy(shape.place)} {{{typeset(shape.words)}}}"
    if isinstance(shape, Dot):
        return rf"\fill[{colour}] {_xy(shape.place)} circle ({shape.radius})"
    if isinstance(shape, Fill):
        loops = " ".join(f"{_path(loop)} -- cycle" for loop in shape.loops)
        return rf"\fill[{colour}, opacity={shape.opacity}, even odd rule] {loops}"
    draw = rf"\draw[{colour}, line width={0.8 * shape.width * scale:.2f}pt{', dashed' * shape.dashed}]"
    if not isinstance(shape, Arc) or shape.radius > _VAST:
        return f"{draw} {_path(shape.places)}"
    if shape.sweep > 359.9:
        return f"{draw} {_xy(shape.centre)} circle ({shape.radius:.1f})"
    return f"{draw} {_xy(shape.at(0))} arc ({shape.start:.2f}:{shape.start + shape.sweep:.2f}:{shape.radius:.1f})"
