"""One reading of a picture, as it is handed to the reader of the words beside it."""

from collections.abc import Mapping
from typing import NamedTuple

from ..figure.faces import Boundary
from ..language.picture import Overlay
from ..language.sketch import Sketch

FIGURE, SHADED, UNSHADED = "figure", "shaded", "unshaded"  # the regions beside those that go by their colour


class Shown(NamedTuple):
    sketch: Sketch
    clauses: Mapping[str, str]  # what is said, in the notation that people type, and by which label or mark
    names: Mapping[str, str]  # the angle that each number stands for, the line of each small letter, and the A'
    regions: Mapping[str, tuple[Boundary, ...]]  # each has its inside on the left. A whole circle is one edge
    notes: tuple[str, ...]
    overlay: Overlay
    doubt: float  # minus the logarithm of how likely it is
