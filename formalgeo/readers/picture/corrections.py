"""What a person says that a label is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...language import limits
from ...language.errors import InputError, LimitError
from .boxes import Box
from .maps import LETTER
from .marks import Mark
from .pointers import Pointer
from .sight import Sight
from .spelling import is_label, typed
from .transcribing import Label

_FORM = 'each of the corrections is {"at": [x, y], "text": "…"}, with x and y in pixels'


class Correction(NamedTuple):
    at: complex
    text: str  # empty for what is no label or mark


def read_corrections(data: object) -> tuple[Correction, ...]:
    if not isinstance(data, list | tuple):
        raise InputError(_FORM)
    if len(data) > limits.PICTURE_LABELS:
        raise LimitError(f"there are more than the limit of {limits.PICTURE_LABELS} corrections")
    return tuple(map(_correction, data))


def _correction(entry: object) -> Correction:
    at, text = (entry.get("at"), entry.get("text")) if isinstance(entry, Mapping) else (None, None)
    is_place = isinstance(at, list | tuple) and all(type(n) in (int, float) and abs(n) < 1e6 for n in at)
    if not (is_place and isinstance(at, list | tuple) and len(at) == 2 and isinstance(text, str)):
        raise InputError(_FORM)
    if (label := typed(text[:60])) and not is_label(label):
        raise InputError("a label is a name, an amount such as 3x+5 or 40°, or a statement such as AB = 5", text)
    return Correction(complex(*at), label)


def corrected(sight: Sight, corrections: Sequence[Correction]) -> Sight:
    """A correction where no label was found adds one. On a point, it names that point."""
    found = list(zip(sight.labels, sight.pointers, strict=True))
    for at, text in corrections:
        point = next((place for place in sight.around.drawing.points if abs(place - at) < 2), None)
        near = [entry for entry in found if entry[0].box.gap(at) < (0.3 * LETTER if point is None else 0.1)]
        entry = min(near, key=lambda entry: abs(entry[0].box.centre - at), default=None)
        box, pointer = (entry[0].box, entry[1]) if entry else (Box(at, LETTER * (0.4 + 0.5j)), Pointer(point))
        found = [other for other in found if other is not entry] + [(Label(box, {text: 0}, text), pointer)] * bool(text)
    return sight._replace(labels=[label for label, _ in found], pointers=[pointer for _, pointer in found])


def without_removed(marks: list[Mark], corrections: Sequence[Correction]) -> list[Mark]:
    return [
        mark for mark in marks if not any(abs(mark.place - at) < 0.5 * LETTER for at, text in corrections if not text)
    ]
