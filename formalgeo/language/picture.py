"""What a problem keeps of the picture that it was read from."""

from typing import NamedTuple

from .description import Rounding
from .terms import Term

Box = tuple[complex, ...]  # its corners


class Tag(NamedTuple):
    """A label or a mark."""

    box: Box
    text: str  # empty for a mark
    meaning: str  # empty if it was not understood
    about: tuple[complex, ...]  # a path along what it is about


class Overlay(NamedTuple):
    """A reading where it lies on the picture, in pixels."""

    points: tuple[tuple[str, complex, bool], ...]  # each with whether the picture names it
    strokes: tuple[tuple[complex, ...], ...]
    tags: tuple[Tag, ...]
    prose: tuple[Box, ...] = ()  # the lines of text round the diagram


class Picture(NamedTuple):
    jpeg: bytes  # upright, and with nothing else that its file held
    size: complex
    overlay: Overlay
    text: str  # the problem's words, which may have been read from the picture too
    doubt: float = 0.0  # how much less likely this reading is than the likeliest, as a logarithm
    departure: str = ""  # the note that tells a less likely reading from the others
    # How the words want the answer given:
    unit: str = ""
    rounding: Rounding | None = None
    choices: tuple[tuple[str, Term], ...] = ()
