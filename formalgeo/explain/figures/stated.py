"""The figure of a problem as SVG, on fitted coordinates."""

from collections.abc import Sequence

from ...constructions.setting import DrawnSetting
from ...coordinates.placement import Placement
from ...givens.setting import Setting
from ...language.terms import ANGLE, ARC
from ...meaning.interpretation import Interpretation
from ...proof.record import Result
from ...proof.steps import SKETCH, parse_conclusion
from ...realisation.fitting import Fit, fit
from ..prose import Line
from .canvas import Canvas
from .drawing import Drawing
from .layout import Layout
from .marks import marks_of
from .picture import Picture
from .shapes import ASKED, FAINT, Label

_UNPLACED = "No figure was found with the points in the stated order."


def draw_stated(
    original: Interpretation,
    result: Result,
    setting: Setting | None = None,
    lines: Sequence[Line] = (),
    *,
    bare: bool = False,
    placement: Placement | None = None,
    answer: str = "",
) -> Drawing:
    """`setting` is the one that the `lines` speak of, after constructions. A `bare` figure shows only the problem.

    With a `placement` it is drawn on that, and an `answer` stands in place of the question mark.
    """
    return _Stated(original, original if bare else setting or original, result, () if bare else lines, placement).done()


class _Stated(Picture):
    layout: Layout

    def __init__(
        self, original: Interpretation, setting: Setting, result: Result, lines: Sequence[Line], on: Placement | None
    ) -> None:
        self.setting, self.lines, self.title = setting, lines, result.problem
        readings = tuple(parse_conclusion(step.conclusion)[0] for step in result.steps if step.rule == SKETCH)
        self.original = original
        if on:
            placement, self.to_scale = Fit(on, True)
        elif isinstance(setting, DrawnSetting):
            placement, self.to_scale = Fit(Placement(setting.figure, setting.diagram.at, setting.diagram.circles), True)
        else:
            placement, self.to_scale = fit(setting, readings, original.tracing)
        self.is_placed = placement is not None
        if placement is None:
            return
        self.layout = Layout(setting, placement, self.original)
        self.at, self.circles = self.layout.at, self.layout.circles
        self.canvas, self.marks = Canvas(), marks_of(setting)
        self._draw_strokes()
        self._draw_marks()
        self._draw_labels()

    def done(self) -> Drawing:
        if not self.is_placed:
            return Drawing.missing(_UNPLACED, self.title)
        low, high = self.canvas.corners()
        if not self.to_scale:
            low -= 18j + max(0.0, 110 - (high - low).real)
            self.canvas.shapes.append(Label(complex((low + high).real / 2, low.imag + 14), "Not to scale", FAINT, 12))
        return Drawing(self.canvas.shapes, low, high, self.title, self._layers())

    def _draw_strokes(self) -> None:
        own = self.original.figure.incidence
        for line in own.lines():
            self.canvas.stroke([self.at[line[0]], self.at[line[-1]]])
        for line in self.setting.figure.incidence.lines():
            old = [point for point in line if any(point + other in own.line_of for other in line)]
            for a, b in ((line[0], old[0]), (old[-1], line[-1])) if old else ((line[0], line[-1]),):
                if a != b:
                    self.canvas.stroke([self.at[a], self.at[b]], dashed=True)
        for curve in self.layout.curves():
            self.canvas.stroke(curve)
        if (asked := self.marks.asked) and asked.attribute != ANGLE:
            places = self.layout.arc(asked.points) if asked.attribute == ARC else [self.at[p] for p in asked.points]
            self.canvas.stroke(places, ASKED, 2.6)
