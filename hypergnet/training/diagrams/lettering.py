"""Random labels, set in this computer's fonts."""

import random
import re
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from .example import Pixels

_NEEDED = "AZaz09°−()+π"
_SYMBOLS = re.compile(r"symbol|dingbat|D050|Z003|chorus|emoji|math|display|thin|initial|bright.*semi", re.IGNORECASE)
_WORDS = (
    "find the value of area angle in figure triangle circle is shown below what length not drawn to scale "
    "calculate if and are parallel round your answer nearest tenth diagram centre prove that Question marks"
).split()


class Face(NamedTuple):
    upright: str
    italic: str


@cache
def faces() -> list[Face]:
    found: dict[tuple[str, str, str], dict[bool, str]] = {}
    for file in sorted(font_manager.findSystemFonts() + [font.fname for font in font_manager.fontManager.ttflist]):
        if file.lower().endswith((".ttf", ".otf")) and not _SYMBOLS.search(file):
            font = font_manager.get_font(file)
            if all(font.get_char_index(ord(character)) for character in _NEEDED):
                entry = font_manager.ttfFontProperty(font)
                key = entry.name, str(entry.weight), str(entry.stretch)
                found.setdefault(key, {})[entry.style != "normal"] = file
    return [Face(files[False], files.get(True, files[False])) for files in found.values() if False in files]


@lru_cache(4096)
def _font(file: str, height: int) -> ImageFont.FreeTypeFont:
    capital = -ImageFont.truetype(file, 100).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(file, 100 * height / capital)


@lru_cache(200_000)
def _glyph(file: str, height: int, character: str) -> Pixels:
    """Three capitals high, with the baseline at two, and a margin of one on the left and on the right."""
    font = _font(file, height)
    image = Image.new("L", (round(font.getlength(character)) + 2 * height, 3 * height))
    ImageDraw.Draw(image).text((height, 2 * height), character, 255, font, "ls")
    return np.asarray(image)


def _run(text: str, face: Face, height: int, italic: bool) -> Pixels:
    glyphs = [_glyph(face.italic if italic and c.isalpha() else face.upright, height, c) for c in text]
    ink, left = np.zeros((3 * height, sum(g.shape[1] - 2 * height for g in glyphs) + 2 * height), np.uint8), 0
    for glyph in glyphs:
        part = ink[:, left : left + glyph.shape[1]]
        np.maximum(part, glyph, out=part)
        left += glyph.shape[1] - 2 * height
    return ink[:, height - 3 : 3 - height]


def _trimmed(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect(ink)
    return ink[top : top + height, left : left + width]


def _fraction(above: str, below: str, face: Face, height: int, italic: bool) -> Pixels:
    top, bottom = (_trimmed(_run(text, face, height * 9 // 10, italic))[:height] for text in (above, below))
    width, middle = max(top.shape[1], bottom.shape[1]) + 8, 3 * height // 2
    ink = np.zeros((3 * height, width), np.uint8)
    for part, row in ((top, middle - 4 - len(top)), (bottom, middle + 5)):
        left = (width - part.shape[1]) // 2
        ink[row : row + len(part), left : left + part.shape[1]] = part
    ink[middle : middle + 2, 2:-2] = 255
    return ink


def _root(text: str, face: Face, height: int, italic: bool) -> Pixels:
    ink = np.pad(_run(text, face, height, italic), ((0, 0), (height * 7 // 10, 0)))
    sign = [(0.05, 1.55), (0.2, 1.45), (0.4, 2.1), (0.75, 0.75), (ink.shape[1] / height - 0.1, 0.75)]
    cv2.polylines(ink, [(np.array(sign) * height).astype(np.int32)], False, (255,), 1 + height // 22, cv2.LINE_AA)
    return ink


def typeset(text: str, face: Face, height: int, italic: bool) -> Pixels:
    """The ink of a label. `(a)/(b)` is set as a fraction, and `√n` with its bar."""
    parts = []
    for above, below, under, plain in re.findall(r"\((\w+)\)/\((\w+)\)|√(\w+)|((?:(?!\(\w+\)/)[^√])+)", text):
        if plain:
            parts.append(_run(plain, face, height, italic and not re.search("[a-z]{2}", plain)))
        else:
            parts.append(_root(under, face, height, italic) if under else _fraction(above, below, face, height, italic))
    return _trimmed(np.ascontiguousarray(np.hstack(parts)))


def _linear(chance: random.Random) -> str:
    letter, gap = chance.choice("xxxxyyzabnm"), chance.choice((" ", " ", ""))
    term = f"{chance.choice(('', chance.randint(2, 12)))}{letter}"
    rest = f"{gap}{chance.choice('+−')}{gap}{chance.randint(1, 40)}"
    return term + rest * (chance.random() < 0.6)


def a_length(chance: random.Random, unit: str) -> str:
    number = str(chance.choice((chance.randint(1, 12), chance.randint(1, 40), chance.randint(11, 300) / 10)))
    root = f"{chance.choice(('', chance.randint(2, 12)))}√{chance.choice((2, 3, 5, 6, 13, 21))}"
    fraction = f"({chance.randint(1, 19)})/({chance.randint(2, 9)}){chance.choice(('', '', 'x', 'x + 3'))}"
    forms = (number + unit, chance.choice("xxxyyzabcdhr?"), _linear(chance), root, fraction)
    return chance.choices(forms, (10, 3, 3, 1.2, 0.6))[0]


def an_angle(chance: random.Random, degrees: float) -> str:
    linear, letter = _linear(chance), chance.choice("xxxyyzabcd")
    bracketed = f"({linear})°" if len(linear) > 3 else f"{linear}°"
    forms = (f"{round(degrees)}°", f"{letter}°", letter, bracketed, linear, str(chance.randint(1, 12)))
    return chance.choices(forms, (10, 2, 2, 3, 0.5, 2))[0]


def a_sentence(chance: random.Random) -> str:
    words = [chance.choice((*_WORDS, "ABC", "x", "AB = 12", "40°")) for _ in range(chance.randint(2, 9))]
    return " ".join(words).capitalize() + chance.choice((".", "?", ""))
