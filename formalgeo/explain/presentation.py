"""One result in every form that a person may want."""

import math
from collections.abc import Callable
from functools import partial

from ..givens.setting import Setting
from ..language.deadline import at_most
from ..language.description import names_in
from ..language.terms import Comparison, Fact
from ..meaning.interpretation import Interpretation
from ..proof.record import BY_COORDINATES, Result
from .documents.handout import Handout, Layout
from .figures.drawing import Drawing
from .framing import framed, with_lines
from .prose import Prose, in_turn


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
        sections = (case.prose._replace(question="", title=f"Case {n}") for n, case in enumerate(self._cases, 1))
        self.prose: Prose = self._own_prose()._replace(sections=tuple(sections))

    def _own_prose(self) -> Prose:
        if self.result.method != BY_COORDINATES:
            from .textbook.lines import stated_lines  # it brings in sympy

            prose = framed(self._original, self.result, [])
            return with_lines(prose, stated_lines(self._original, self._setting, self.result, prose.question))
        from ..constructions.witness import placement_from
        from ..coordinates.describing import described
        from .analytic.lines import lines_by_coordinates

        instance = described(self._original, placement_from(self._original, self.result.coordinates))
        # Their conclusions are a description's statements, which this figure does not know. It lights their points.
        lines = [
            line._replace(conclusion=(), points=line.points or "".join(n for s in line.conclusion for n in names_in(s)))
            for line in lines_by_coordinates(instance, self.result)
        ]
        return framed(self._original, self.result, lines)

    def figure(self, bare: bool = False) -> Drawing:
        """Of several, the first. A `bare` one is for a worksheet: it has nothing that the proof adds."""
        return self.figures(bare)[0]

    def figures(self, bare: bool = False) -> list[Drawing]:
        """One for each part, configuration or answer, in order; or those that show why there is no answer."""
        from .figures.stated import draw_stated  # these bring in scipy, which solving does without
        from .outcomes import at_one_scale, captioned, on_figure, outcomes

        if self._cases:
            return [case.figure(bare) if bare else case._with_answer() for case in self._cases]
        with at_most(self._timeout):
            draw = partial(draw_stated, self._original, self.result, self._setting, self.prose.lines, bare=bare)
            shown = [] if bare else outcomes(self._original, self.result)
            drawings = [draw(placement=at, answer=on_figure(value)) for at, _, value in shown]
            drawings = at_one_scale(drawings, [outcome.placement.at.values() for outcome in shown])
            return [captioned(each, *outcome[1:]) for each, outcome in zip(drawings, shown, strict=True)] or [draw()]

    def _with_answer(self) -> Drawing:
        from .outcomes import briefly, captioned

        goal, wording = self._original.goal, self._original.wording
        if isinstance(goal, Fact | Comparison) or not self.result.answer:
            return self.figure()
        return captioned(self.figure(), wording.name(goal), briefly(wording.value(goal, self.result.answer)))

    def handout(self, layout: Layout = "textbook") -> Handout:
        """What each document says. The layout is `textbook`, `two-column` or `worksheet`."""
        return Handout.of(self.result, self.prose, self.figures, layout)

    def html(self, layout: Layout = "textbook") -> str:
        """A whole page that needs no other file."""
        from .documents import page

        return page.document(self.handout(layout), layout)

    def markdown(self, layout: Layout = "textbook", link: Callable[[str], str] | None = None) -> str:
        """The figures are embedded, unless `link` takes the SVG of each and gives its address."""
        from .documents import markdown

        return markdown.document(self.handout(layout), layout, link or markdown.embedded)

    def latex(self, layout: Layout = "textbook") -> str:
        """One file for pdflatex, with the figures in TikZ."""
        from .documents import latex

        return latex.document(self.handout(layout), layout)

    def text(self, columns: int = 10_000) -> str:
        """Plain text, with no figure. It wraps at so many columns."""
        from .documents.terminal import as_text

        return as_text(self.prose, columns, self.result.warnings)

    def svg(self) -> str:
        """The figure, with its marks and givens. Of several configurations, the first."""
        return self.figure().svg()

    def hypertree(self) -> str:
        """The solution hypertree, as SVG."""
        from .documents.hypertree import draw_hypertree

        return draw_hypertree(in_turn(self.prose))

    def _repr_html_(self) -> str:
        from .documents import page

        return page.fragment(self.handout(), "textbook")
