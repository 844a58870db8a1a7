"""One result in every form that a person may want."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

from ..givens.setting import Setting
from ..language.deadline import at_most
from ..language.writer import write
from ..meaning.interpretation import Interpretation
from ..proof.record import BY_COORDINATES, Result
from .framing import framed
from .notation import Notation
from .prose import Prose, in_turn
from .textbook.lines import proof_lines

if TYPE_CHECKING:
    from .drawing import Drawing


class Presentation:
    """Made by `formalgeo.present`. In Jupyter it shows itself as the page."""

    # Each form imports its own writer, so that solving starts without them.

    def __init__(self, setting: Interpretation, result: Result, timeout: float = math.inf) -> None:
        self._original, self._timeout = setting, timeout
        self._setting: Setting = setting
        if result.constructions:
            from ..constructions.witness import redraw  # it brings in numpy

            self._setting = redraw(setting, result)
        self.result = result
        self._cases = [Presentation(setting, case, timeout) for case in result.configurations]
        self.prose: Prose = in_turn(self._own_prose(), [case.prose for case in self._cases])

    def _own_prose(self) -> Prose:
        if self.result.method != BY_COORDINATES:
            return framed(self._setting, self.result, proof_lines(self._setting, self.result))
        from .analytic import lines_by_coordinates

        notation = Notation(self._setting.names)
        givens = {write(given): notation.statement(given) for given in self._setting.givens.values()}
        return framed(self._setting, self.result, lines_by_coordinates(self.result, givens))

    @cached_property
    def _drawing(self) -> "Drawing":
        from .drawing import Drawing  # it brings in scipy, which solving does without

        with at_most(self._timeout):
            return Drawing(self._original, self._setting, self.result, self.prose)

    def markdown(self) -> str:
        from . import documents

        return documents.markdown(self.result, self.prose)

    def latex(self) -> str:
        from . import documents

        return documents.latex(self.result, self.prose)

    def svg(self) -> str:
        """The figure, with its marks and givens. Of several configurations, the first."""
        return self._cases[0].svg() if self._cases else self._drawing.svg()

    def hypertree(self) -> str:
        """The solution hypertree, as SVG."""
        from .hypertree import draw_hypertree

        return draw_hypertree(self.prose)

    def html(self) -> str:
        """A whole page that needs no other file."""
        from . import page

        return page.whole_page(self.result, self._repr_html_())

    def _repr_html_(self) -> str:
        from . import page

        if self._cases:
            return page.in_turn(self.result, self.prose, [case._repr_html_() for case in self._cases])
        return page.fragment(self.result, self.prose, self._drawing.svg(with_steps=True), self.hypertree())
