"""A picture's reading, with the places where it can be corrected."""

from collections.abc import Sequence

from formalgeo.explain.overlay import overlay_of, scale_of
from formalgeo.language.picture import Picture

from .messages import Overlay, Spot

_LETTER = 9  # pixels as shown, from the middle of a letter on blue to its edge


def overlay(picture: Picture) -> Overlay:
    half = _LETTER / scale_of(picture) * (1 + 1j)
    added = [(name, at) for name, at, is_written in picture.overlay.points if not is_written]
    spots = [_spot((at - half, at + half), name, "a point that the picture does not name") for name, at in added]
    spots += [_spot(tag.box, tag.text, tag.meaning) for tag in picture.overlay.tags]
    size = picture.size
    return Overlay(
        svg=overlay_of(picture, key=False), width=size.real, height=size.imag, spots=spots, text=picture.text
    )


def _spot(corners: Sequence[complex], text: str, meaning: str) -> Spot:
    across, down = [corner.real for corner in corners], [corner.imag for corner in corners]
    return Spot(box=(min(across), min(down), max(across), max(down)), text=text, meaning=meaning)
