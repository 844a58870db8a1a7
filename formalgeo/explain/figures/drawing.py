"""A finished figure, for any document."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from . import svg, tikz
from .shapes import FAINT, Label, Shape


class Drawing(NamedTuple):
    shapes: Sequence[Shape]  # the lowest first
    low: complex  # the corners
    high: complex
    title: str
    lights: Mapping[int, Sequence[Shape]]  # for each line of the proof, by its number

    @classmethod
    def missing(cls, reason: str, title: str) -> "Drawing":
        return cls([Label(200 + 20j, reason, FAINT, 13)], 0j, 400 + 40j, title, {})

    @property
    def is_missing(self) -> bool:
        """Whether it only says why there is no figure."""
        return all(isinstance(shape, Label) for shape in self.shapes)

    def svg(self, with_steps: bool = False) -> str:
        """`with_steps` adds a hidden layer for each line of the proof, of class `lit3` for line 3."""
        lights = self.lights.items() if with_steps else ()
        layers = (f'<g class="lit lit{n}" opacity="0">{"".join(map(svg.element, lit))}</g>' for n, lit in lights)
        return svg.document([*layers, *map(svg.element, self.shapes)], self.low, self.high, self.title)

    def latex(self, typeset: Callable[[str], str]) -> str:
        """A TikZ picture. `typeset` makes LaTeX of a label's words, which may be a user's own."""
        return tikz.picture(self.shapes, self.low, self.high, typeset)
