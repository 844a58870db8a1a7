"""One label, cut out and read."""

import math
import re
from itertools import pairwise, product
from typing import NamedTuple

import cv2
import numpy as np

from ...language.deadline import check_time
from .boxes import Box, around
from .maps import LETTER, Map
from .ocr import Spellings, spellings_of
from .pixels import Floats, Pixels, darkest, sampled
from .spelling import is_label, typed
from .view import View

_ZOOM = 2.4  # of a label that is cut out to be read
_PAD = 0.3 * LETTER
_ILLEGIBLE, _UNLIKELY = 3.0, 9.0  # costs: of the likeliest spelling, and of any
# What one character is often taken for, and what it costs to think so.
_ALIKE = dict(pair.split(":") for pair in "0:O o:O O:0 1:Il l:I1 f:l I:1l /:Il e:l α:a γ:y".split())
_CASELESS = "cjkmopsuvwxyz"
_MISTAKEN, _OTHER_CASE = 2.5, 1.0


class Label(NamedTuple):
    box: Box
    spellings: Spellings  # those that a label can have, the likeliest first
    text: str  # the likeliest of all, for a label that has none of those

    @property
    def cost(self) -> float:
        return min(self.spellings.values(), default=_UNLIKELY)

    @property
    def likely(self) -> list[str]:
        least = min(self.spellings.values(), default=0)
        return [text for text, cost in self.spellings.items() if cost < least + _MISTAKEN]


class Transcriber:
    def __init__(self, view: View) -> None:
        self.view, self.writing = view, view.whole(Map.WRITING)
        self.strokes = np.maximum(view.whole(Map.LINE), view.whole(Map.CIRCLE))
        shrink = min(1.0, view.scale * _ZOOM)
        self.shrink, self.grey = (
            shrink,
            cv2.resize(darkest(view.source), None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA),
        )

    def is_parted(self, left: Box, right: Box) -> bool:
        between = np.linspace(left.centre, right.centre, 30)
        return bool((sampled(self.strokes, between) > 0.6).any())

    def halves(self, box: Box) -> list[tuple[Box, Box]]:
        """For the two widest spaces in it."""
        low, high = (np.rint([corner.imag, corner.real]).astype(int).clip(0) for corner in box.corners()[::2])
        window = slice(low[0], high[0] + 1), slice(low[1], high[1] + 1)
        ink = self.view.ink[window] * (self.writing[window] > 0.4) * (self.strokes[window] < 0.6)
        columns = np.flatnonzero(ink.max(0) > 0.4 * ink.max()) + low[1]
        spaces = sorted(((b - a, a, b) for a, b in pairwise(columns.tolist()) if b - a > 2), reverse=True)[:2]

        def between(left: float, right: float) -> Box:
            return Box(complex((left + right) / 2, box.centre.imag), complex((right - left) / 2, box.half.imag))

        return [(between(low[1], a), between(b, high[1])) for _, a, b in spaces]

    def read(self, box: Box) -> Label:
        """What seems to be written aslant may be a fraction, or have a raised sign."""
        label = self._read(box)
        if box.way == 1 or label.cost < 0.1:
            return label
        others = [around(box.corners(), 0.9), *[box._replace(way=-box.way)] * (abs(box.way.real) < 0.4)]
        return min(label, *map(self._read, others), key=lambda each: each.cost)

    def _read(self, box: Box) -> Label:
        check_time()
        cut = self._cut_out(box)
        found = _with_fractions(cut) or spellings_of(_framed(cut, 0.25))
        if min((cost for text, cost in found.items() if is_label(text)), default=_UNLIKELY) > 0.05:
            found = _blended(found, _with_fractions(cut) or spellings_of(_framed(cut, 0.1, 1.25)))
        good = {text: cost for text, cost in _with_likenesses(found).items() if cost < _UNLIKELY and is_label(text)}
        good = good if min(good.values(), default=0) < _ILLEGIBLE else {}
        return Label(
            box, dict(sorted(good.items(), key=lambda item: item[1])), min(found, key=found.__getitem__, default="")
        )

    def _cut_out(self, box: Box) -> Pixels:
        """Black on white, with nothing but its own writing."""
        half = box.half + _PAD * (1 + 1j)
        size = round(2 * half.real * _ZOOM), round(2 * half.imag * _ZOOM)
        frame = [box.centre + (offset / _ZOOM - half) * box.way for offset in (0, 1, 1j)]
        in_grey = [(self.view.in_source(place) + 0.5 + 0.5j) * self.shrink - 0.5 - 0.5j for place in frame]
        grey, writing = _warped(self.grey, in_grey, size), _warped(self.writing, frame, size)
        edge = round(0.45 * _PAD * _ZOOM)
        near = np.zeros_like(writing)
        near[edge:-edge, edge:-edge] = np.clip(writing[edge:-edge, edge:-edge] * 4 - 0.4, 0, 1)
        near *= (_warped(self.strokes, frame, size) < 0.55) | (writing > 0.9)
        paper = np.quantile(grey, 0.7)
        ink = np.clip(paper - grey - 8, 0, None) * near
        return (255 - np.clip(ink * 255 / max(40.0, float(np.quantile(ink, 0.99))), 0, 255)).astype(np.uint8)


def _warped(values: np.ndarray, frame: list[complex], size: tuple[int, int]) -> Floats:
    columns = np.array([frame[1] - frame[0], frame[2] - frame[0], frame[0]])
    matrix, flags = np.array([columns.real, columns.imag]), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(values, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)


def _framed(cut: Pixels, margin: float, stretch: float = 1) -> Pixels:
    """With an even margin. A small letter is left small, so that it is not taken for a capital."""
    left, top, width, height = cv2.boundingRect((cut < 160).astype(np.uint8))
    above = max(0, round(0.9 * LETTER * _ZOOM) - height)
    pad = round(margin * (height + above))
    own = cut[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
    framed = np.pad(own, ((pad + above, pad), (pad, pad)), constant_values=255)
    return np.asarray(cv2.resize(framed, None, fx=stretch, fy=1))


def _blended(first: Spellings, second: Spellings) -> Spellings:
    def chance(text: str) -> float:
        return sum(math.exp(-found[text]) for found in (first, second) if text in found) / 2

    return {text: -math.log(chance(text) + 1e-12) for text in first | second}


def _with_likenesses(found: Spellings) -> Spellings:
    chances: dict[str, float] = {}
    for read, cost in found.items():
        text = typed(read)
        options = {text: 0.0}
        if len(text) == 1:
            options |= dict.fromkeys(_ALIKE.get(text, ""), _MISTAKEN)
            options |= {text.swapcase(): _OTHER_CASE} if text.lower() in _CASELESS else {}
        elif not is_label(text):
            options[re.sub(r"(?<![A-Z])[CKMPSUVWXYZ](?![A-Z=])", lambda capital: capital[0].lower(), text)] = 0.5
            options.setdefault(text.replace("(2)", "(z)"), _OTHER_CASE)
            options.setdefault(re.sub(r"(?<=[0-9)a-z])[o']$", "°", text), _OTHER_CASE)
        for option, more in options.items():
            chances[option] = chances.get(option, 0) + math.exp(-cost - more)
    return {text: max(0.0, -math.log(chance + 1e-12)) for text, chance in chances.items()}


def _with_fractions(cut: Pixels) -> Spellings | None:
    """A fraction is a bar with ink above and below it. Its parts are read one by one."""
    count, _, facts, _ = cv2.connectedComponentsWithStats((cut < 150).astype(np.uint8))
    for left, top, width, height, _ in sorted(map(tuple, facts[1:count])):
        column = cut[:, max(left - 1, 0) : left + width + 1]
        above, below = column[: max(top - 1, 0)], column[top + height + 1 :]
        is_bar = width > 2.5 * height and height < 0.3 * LETTER * _ZOOM
        if is_bar and all((part < 150).any(axis=1).sum() > 0.4 * LETTER * _ZOOM for part in (above, below)):
            parts = cut[:, : max(left - 1, 0)], above, below, cut[:, left + width + 1 :]
            found: Spellings = {}
            for (a, b, c, d), costs in (zip(*way, strict=True) for way in product(*map(_likeliest, parts))):
                b, c = (part if re.fullmatch(r"[0-9.]+|[a-z]", part) else f"({part})" for part in (b, c))
                found[f"{a}({b}/{c}){' ' * bool(re.match('[a-z]{2}', d))}{d}"] = sum(costs)
            return found
    return None


def _likeliest(part: Pixels) -> list[tuple[str, float]]:
    if (part < 150).sum() < 8:
        return [("", 0.0)]
    found = _with_fractions(part) or spellings_of(_framed(part, 0.25))
    chances: dict[str, float] = {}
    for text, cost in found.items():
        chances[typed(text.lower())] = chances.get(typed(text.lower()), 0) + math.exp(-cost)
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:3]
    return [(text, math.log(sum(map(chances.__getitem__, best)) / chances[text])) for text in best]
