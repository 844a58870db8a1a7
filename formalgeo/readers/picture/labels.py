"""The labels of a picture: where each is, and what it may say."""

import cmath
import math
import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

import cv2
import numpy as np

from ...language import limits
from ...language.deadline import check_time
from ...language.errors import LimitError
from .maps import LETTER, MARGIN, Map
from .ocr import Spellings, spellings_of
from .pixels import Floats, Pixels, darkest, sampled
from .spelling import is_label, typed
from .view import View

_ZOOM = 2.4  # of a label that is cut out to be read
_PAD = 0.3 * LETTER
_ILLEGIBLE, _UNLIKELY = 3.0, 9.0  # costs: of the likeliest spelling, and of any
# What one character is often taken for, and what it costs to think so.
_ALIKE = {
    "0": "O",
    "o": "O",
    "O": "0",
    "1": "Il",
    "l": "I1",
    "f": "l",
    "I": "1l",
    "/": "Il",
    "e": "l",
    "α": "a",
    "γ": "y",
}
_CASELESS = "cjkmopsuvwxyz"
_MISTAKEN, _OTHER_CASE = 2.5, 1.0


class Box(NamedTuple):
    centre: complex
    half: complex  # its width and height, halved
    way: complex = 1  # in which it is read

    def nearest(self, place: complex) -> complex:
        own = (place - self.centre) / self.way
        across, down = (max(-h, min(h, p)) for p, h in ((own.real, self.half.real), (own.imag, self.half.imag)))
        return self.centre + complex(across, down) * self.way

    def gap(self, place: complex) -> float:
        return abs(place - self.nearest(place))

    def corners(self) -> list[complex]:
        x, y = self.half.real, self.half.imag
        return [self.centre + complex(*corner) * self.way for corner in ((-x, -y), (x, -y), (x, y), (-x, y))]


def around(places: list[complex], share: float = 1) -> Box:
    low, high = (complex(end(p.real for p in places), end(p.imag for p in places)) for end in (min, max))
    return Box((low + high) / 2, share * (high - low) / 2)


class Label(NamedTuple):
    box: Box
    spellings: Spellings  # those that a label can have, the likeliest first
    text: str  # the likeliest of all, for a label that has none of those

    @property
    def likely(self) -> list[str]:
        least = min(self.spellings.values(), default=0)
        return [text for text, cost in self.spellings.items() if cost < least + _MISTAKEN]


def labels_in(view: View) -> list[Label]:
    boxes = _boxes(view)
    if len(boxes) > limits.PICTURE_LABELS:
        raise LimitError(f"the picture is no diagram, or has more than the limit of {limits.PICTURE_LABELS} labels")
    reader = _Reader(view)
    labels = [part for label in _rejoined(list(map(reader.read, boxes)), reader) for part in _parted(label, reader)]
    return sorted(labels, key=lambda label: label.box.centre.imag)


def _cost(label: Label) -> float:
    return min(label.spellings.values(), default=_UNLIKELY)


def _parted(label: Label, reader: "_Reader", depth: int = 2) -> list[Label]:
    """Labels that stand close together may have been found as one. They part at a wide space, or at a stroke."""
    box = label.box
    if not depth or box.way != 1 or box.half.real < 0.7 * LETTER or re.search("[a-z]{3}", label.text):
        return [label]
    for left, right in reader.halves(box):
        is_crossed = reader.is_parted(left, right)
        if _cost(label) > 1.5 or (is_crossed and re.fullmatch("[0-9]+", label.text)):
            parts = [part for half in (left, right) for part in _parted(reader.read(half), reader, depth - 1)]
            if max(map(_cost, parts)) < min(1.5, _cost(label) + is_crossed):
                return parts
    return [label]


def has_writing(view: View) -> bool:
    """Whether there may be words as well as labels."""
    boxes = _boxes(view)
    if len(boxes) > limits.PICTURE_LABELS / 2:
        return True
    reader, wide = _Reader(view), (box for box in boxes if box.half.real > 1.1 * LETTER)
    return any(not label.spellings and re.search("[a-z]{3}", label.text) for label in map(reader.read, wide))


def _boxes(view: View) -> list[Box]:
    """A thin letter, such as 1, may have writing and no core."""
    boxes = list(_cores(view))
    _, _, facts, _ = cv2.connectedComponentsWithStats((view.whole(Map.WRITING) > 0.5).astype(np.uint8))
    for left, top, width, height, _ in facts[1 : 2 * limits.PICTURE_LABELS].tolist():
        box = Box(complex(left + (width - 1) / 2, top + (height - 1) / 2), complex(width, height - 1) / 2)
        if 0.7 * LETTER < height < 1.6 * LETTER > width and all(
            other.gap(box.centre) > 0.3 * LETTER for other in boxes
        ):
            boxes.append(box)
    return boxes


def _cores(view: View) -> Iterator[Box]:
    cores = view.whole(Map.LABEL)
    count, parts, facts, _ = cv2.connectedComponentsWithStats((cores > 0.45).astype(np.uint8))
    for part in range(1, count):
        left, top, width, height, area = map(int, facts[part])
        window = slice(top, top + height), slice(left, left + width)
        if area < 10 or cores[window].max() < 0.6:
            continue
        margin = MARGIN * LETTER * (1 + 1j)
        (x, y), sides, degrees = cv2.minAreaRect(cv2.findNonZero((parts[window] == part).astype(np.uint8)))
        way = cmath.rect(1, math.radians(degrees + 90 * (sides[0] < sides[1])))
        way *= math.copysign(1, way.real - 0.1 * way.imag)
        is_long = max(sides) > 2 * min(sides) and max(sides) > 1.2 * LETTER
        if is_long and abs(way.imag) > 0.2 and (abs(way.real) > 0.15 or max(sides) > 2.3 * LETTER):
            yield Box(complex(left + x, top + y), complex(max(sides) + 1, min(sides) + 1) / 2 + margin, way)
        else:
            yield Box(complex(left + (width - 1) / 2, top + (height - 1) / 2), complex(width, height) / 2 + margin)


def _rejoined(labels: list[Label], reader: "_Reader") -> list[Label]:
    """A label with wide spaces may have been found in pieces."""
    for pair in combinations(labels, 2):
        left, right = sorted(pair, key=lambda label: label.box.centre.real)
        apart, halves = right.box.centre - left.box.centre, left.box.half + right.box.half
        gap = apart.real - halves.real
        is_open = re.search(r"[-+=(√]$", left.text) or re.match(r"[-+=)°]|([cmk]?m|in|ft|yd)\.?$", right.text)
        is_whole = not is_open and gap > 0 and left.spellings and right.spellings
        in_row = not is_whole and abs(apart.imag) < 0.45 * LETTER and gap < 1.3 * LETTER
        is_stacked = apart.real < 0.4 * LETTER and abs(apart.imag) - halves.imag < 0.7 * LETTER
        if (in_row or is_stacked) and not reader.is_parted(left.box, right.box):
            whole = reader.read(around(left.box.corners() + right.box.corners()))
            if _cost(whole) < 2 and (in_row or "/" in whole.text):
                return _rejoined([whole, *(label for label in labels if label not in pair)], reader)
    return labels


class _Reader:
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
        if box.way == 1 or _cost(label) < 0.1:
            return label
        others = [around(box.corners(), 0.9), *[box._replace(way=-box.way)] * (abs(box.way.real) < 0.4)]
        return min(label, *map(self._read, others), key=_cost)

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
