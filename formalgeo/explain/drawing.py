"""The figure of a problem as SVG, on fitted coordinates."""

from ..constructions.setting import DrawnSetting
from ..coordinates.placement import Placement
from ..givens.setting import Setting
from ..language.terms import ANGLE, ARC
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..proof.steps import SKETCH, parse_conclusion
from ..realisation.fitting import Fit, fit
from .canvas import ASKED, Canvas, document, text
from .layout import Layout
from .marks import marks_of
from .picture import FAINT, Picture, without_figure
from .prose import Prose

_UNPLACED = "No figure was found with the points in the stated order."


class Drawing(Picture):
    layout: Layout

    def __init__(self, original: Interpretation, setting: Setting, result: Result, prose: Prose) -> None:
        self.setting, self.prose, self.title = setting, prose, result.problem
        readings = tuple(parse_conclusion(step.conclusion)[0] for step in result.steps if step.rule == SKETCH)
        self.original = original
        if isinstance(setting, DrawnSetting):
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

    def svg(self, with_steps: bool = False) -> str:
        """`with_steps` adds a hidden layer for each line of the proof, which a page can show."""
        if not self.is_placed:
            return without_figure(_UNPLACED, self.title)
        low, high = self.canvas.corners()
        layers = list(self._layers()) if with_steps else []
        if not self.to_scale:
            low -= 18j + max(0.0, 110 - (high - low).real)
            layers.append(text(complex((low + high).real / 2, low.imag + 14), "Not to scale", FAINT, 12))
        return document([*layers, *self.canvas.shapes], low, high, self.title)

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
