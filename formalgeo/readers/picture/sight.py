"""All that is seen in a picture, before anything is made of it."""

from typing import NamedTuple

from .junctions import drawing_in
from .labels import labels_in
from .maps import Map
from .owners import Surroundings
from .pointers import Pointer, pointers_of
from .spelling import is_amount
from .transcribing import Label
from .view import View


class Sight(NamedTuple):
    view: View
    around: Surroundings
    labels: list[Label]
    pointers: list[Pointer]  # one for each label


def sight_of(view: View) -> Sight:
    labels = labels_in(view)
    amounts = [label.box for label in labels if any(is_amount(text) and "°" not in text for text in label.likely)]
    around = Surroundings(drawing_in(view, labels), view.peaks(Map.ARC, 0.2), view.peaks(Map.SQUARE, 0.2), amounts)
    return Sight(view, around, labels, pointers_of(view, labels))
