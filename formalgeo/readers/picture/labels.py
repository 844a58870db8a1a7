"""The labels of a picture, with those mended that were found in pieces or run together."""

import re
from itertools import combinations

from ...language import limits
from ...language.errors import LimitError
from .boxes import around, boxes_in
from .maps import LETTER
from .transcribing import Label, Transcriber
from .view import View


def labels_in(view: View) -> list[Label]:
    boxes = boxes_in(view)
    if len(boxes) > limits.PICTURE_LABELS:
        raise LimitError(f"the picture is no diagram, or has more than the limit of {limits.PICTURE_LABELS} labels")
    reader = Transcriber(view)
    labels = [part for label in _rejoined(list(map(reader.read, boxes)), reader) for part in _parted(label, reader)]
    return sorted(labels, key=lambda label: label.box.centre.imag)


def _parted(label: Label, reader: Transcriber, depth: int = 2) -> list[Label]:
    """Labels that stand close together may have been found as one. They part at a wide space, or at a stroke."""
    box = label.box
    if not depth or box.way != 1 or box.half.real < 0.7 * LETTER or re.search("[a-z]{3}", label.text):
        return [label]
    for left, right in reader.halves(box):
        is_crossed = reader.is_parted(left, right)
        if label.cost > 1.5 or (is_crossed and re.fullmatch("[0-9]+", label.text)):
            parts = [part for half in (left, right) for part in _parted(reader.read(half), reader, depth - 1)]
            if max(part.cost for part in parts) < min(1.5, label.cost + is_crossed):
                return parts
    return [label]


def has_writing(view: View) -> bool:
    """Whether there may be words as well as labels."""
    boxes = boxes_in(view)
    if len(boxes) > limits.PICTURE_LABELS / 2:
        return True
    reader, wide = Transcriber(view), (box for box in boxes if box.half.real > 1.1 * LETTER)
    return any(not label.spellings and re.search("[a-z]{3}", label.text) for label in map(reader.read, wide))


def _rejoined(labels: list[Label], reader: Transcriber) -> list[Label]:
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
            if whole.cost < 2 and (in_row or "/" in whole.text):
                return _rejoined([whole, *(label for label in labels if label not in pair)], reader)
    return labels
