"""How a picture was read, drawn over the picture."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from itertools import cycle

from ..language.picture import Picture, Tag
from .terminal import printable

_COLOURS = ("#d55e00", "#7b3294", "#0072b2", "#c51b7d", "#8c6d00", "#008b8b", "#5e4fa2", "#a6490a")
_FOUND, _ADDED, _UNREAD, _WORDS = "#009e4f", "#1d5fbf", "#d00000", "#556070"
_WIDTH, _HEIGHT = 640, 620  # the most, of the picture as it is shown
_MARGIN = 14
_ROW, _CHARACTER = 22, 8.2  # of the key


def scale_of(picture: Picture) -> float:
    return min(_WIDTH / picture.size.real, _HEIGHT / picture.size.imag)


def overlay_of(picture: Picture, key: bool = True) -> str:
    """In SVG. Each label has the colour of what it was taken to be about, and the `key` below says so in words."""
    scale, overlay = scale_of(picture), picture.overlay
    size = picture.size * scale
    meanings = dict.fromkeys(tag.meaning for tag in overlay.tags if tag.meaning and len(tag.about) != 1)
    colours = dict(zip(meanings, cycle(_COLOURS)))

    def path(places: Sequence[complex], colour: str, style: str, shape: str = "polyline") -> str:
        points = " ".join(f"{(place * scale).real:.1f},{(place * scale).imag:.1f}" for place in places)
        return f'<{shape} points="{points}" stroke="{colour}" {style}/>'

    def tagged(tag: Tag) -> Iterator[str]:
        colour = colours.get(tag.meaning, _FOUND if tag.meaning else _UNREAD)
        yield path(tag.about, colour, 'stroke-width="7" stroke-opacity=".4"')
        yield path(tag.box, colour, 'stroke-width="1.6"' + ' stroke-dasharray="4 3"' * (not tag.meaning), "polygon")

    body = [
        f'<image href="data:image/jpeg;base64,{b64encode(picture.jpeg).decode()}" width="{size.real:.1f}" '
        f'height="{size.imag:.1f}" opacity=".6"/>',
        '<g fill="none" stroke-linecap="round" stroke-linejoin="round">',
        *(path(stroke, _FOUND, 'stroke-width="1.6"') for stroke in overlay.strokes),
        *(path(box, _WORDS, 'stroke-dasharray="2 3"', "polygon") for box in overlay.prose),
        *(shape for tag in overlay.tags for shape in tagged(tag)),
        "</g>",
        *(shape for name, place, is_written in overlay.points for shape in _point(name, place * scale, is_written)),
    ]
    rows = [*colours.items(), *((f'"{tag.text}" was not read', _UNREAD) for tag in overlay.tags if not tag.meaning)]
    rows += [("Letters on blue are not in the picture", _ADDED)] * (not all(point[2] for point in overlay.points))
    for number, (words, colour) in enumerate(rows if key else (), 1):
        body.append(f'<text y="{size.imag + 8 + number * _ROW:.0f}" fill="{colour}">{escape(printable(words))}</text>')
    widest = max((len(words) for words, _ in rows), default=0) * _CHARACTER
    whole = complex(max(size.real, widest), size.imag + 10 + len(rows) * _ROW) if key else size
    margin = _MARGIN * key
    box = f"{-margin} {-margin} {whole.real + 2 * margin:.0f} {whole.imag + 2 * margin:.0f}"
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{whole.real + 2 * margin:.0f}" role="img" '
        'font-family="system-ui, \'DejaVu Sans\', sans-serif" font-size="15">'
    )
    ground = f'<rect x="{-margin}" y="{-margin}" width="100%" height="100%" fill="white"/>'
    return "\n".join([opening, "<title>How the picture was read</title>", ground, *body, "</svg>\n"])


def _point(name: str, place: complex, is_written: bool) -> Iterator[str]:
    at = f'cx="{place.real:.1f}" cy="{place.imag:.1f}"'
    yield f'<circle {at} r="3.5" fill="{_FOUND}"/>' if is_written else f'<circle {at} r="9" fill="{_ADDED}"/>'
    if not is_written:
        style = 'text-anchor="middle" font-size="13" fill="white"'
        yield f'<text x="{place.real:.1f}" y="{place.imag + 4.5:.1f}" {style}>{name}</text>'
