"""How much room a text takes."""

import re

from ..terminal import printable

INDEX = re.compile(r"(?<=[A-Z])_([A-Za-z]+)")  # as in I_a and O_B. Unicode lacks most letters as subscripts
# In ems, for DejaVu Serif, which is wider than Georgia, Times and LaTeX's own font.
_CLASSES = {
    0.32: " ,.'′ijl·",
    0.4: "-/:;\\|()I[]f",
    0.48: '!Jtr"²³₀₁₂₃₄₅₆₇₈₉',
    0.56: "*_`s°?z",
    0.6: "acevxyβγ",
    0.64: "$0123456789ko{}√δθ",
    0.68: "LPTYbdghnpquπα",
    0.76: "FSXZφABEKRV",
    0.84: "CG△#+<=>DOQ^~−×≈∼",
    0.92: "HNUw&∠⊙",
}
_WIDTHS = {character: width for width, characters in _CLASSES.items() for character in characters}
_WIDEST = 1.04
_HALF_LINE = 0.6  # ems, from the middle of a line to the top of its box
_SPARE = 0.06  # ems on each side, for a slant and for other fonts


def text_width(words: str, size: float) -> float:
    return size * sum(_WIDTHS.get(character, _WIDEST) for character in INDEX.sub(r"\1", printable(words)))


def half_size(words: str, size: float) -> complex:
    """From the middle of a label's box to its corner."""
    lowered = 0.15 * bool(INDEX.search(words))
    return complex(text_width(words, size) / 2 + _SPARE * size, (_HALF_LINE + lowered) * size)
