"""The figure of a problem in words alone, on the coordinates that its record holds."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ...constructions.setting import DrawnSetting
from ...coordinates import plane
from ...coordinates.instance import Instance
from ...coordinates.regions import Outline, Piece
from ...givens.setting import Setting
from ...language import description as basic
from ...language.description import Region
from ...language.terms import LENGTH, Quantity, Term, quantities
from ...meaning.bridge.incidences import lines_of, rings_of
from ...meaning.bridge.letters import Letters
from ...meaning.interpretation import Interpretation
from ..prose import Line
from .account import Account
from .asked import asked_arc, asked_region
from .canvas import Canvas, along_arc, beside, half_size
from .clauses import circles_named
from .drawing import Drawing
from .layout import Sheet, levelling
from .lights import lit_layers
from .pen import Pen, whole
from .picture import Picture
from .shapes import ASKED, AUXILIARY, FAINT, GIVEN, Fill, Shape
from .text_marks import TextMarks

_SPARE = 0xE000  # the first of the characters that stand for auxiliary points
_ONE_PLACE = 0.5  # pixels


def draw_described(
    instance: Instance,
    title: str,
    lines: Sequence[Line] = (),
    setting: Setting | None = None,
    crossings: str = "",
    account: Account | None = None,
    *,
    bare: bool = False,
    answer: str = "",
    unit: str = "",
) -> Drawing:
    """A `bare` figure shows only the problem. An `answer` stands in place of the question mark.

    `unit` is that of the question. An instance that does not meet its givens is marked as not to scale.
    """
    if bare:
        return _Described(instance, None, "", (), title).done()
    return _Described(instance, setting, crossings, lines, title, account).done()


class _Described(Picture):
    """`setting` is the one that a proof by the rules speaks of, and `named` the crossings that the proof uses.

    `account` is that of a proof by the closure.
    """

    marks: TextMarks

    def __init__(
        self,
        instance: Instance,
        setting: Setting | None,
        named: str,
        lines: Sequence[Line],
        title: str,
        account: Account | None = None,
    ) -> None:
        self._account, self._added = account, dict[str, str]()
        self.instance, self.lines, self.title, self.canvas = instance, lines, title, Canvas()
        description = instance.description
        self._letters = letters = Letters(description)
        at = {letters.of(point): place for point, place in instance.points.items()}
        circles = {letters.circles[name]: circle for name, circle in instance.circles.items()}
        shown = "".join(at) + named
        own = [_in_order(letters.of(*line), at) for line in lines_of(description)]
        self._lines = own
        if setting:
            self.setting, traced = setting, _traced(setting)
            at, circles = traced.at | at, traced.circles | circles
            self._lines = setting.figure.incidence.lines()
            shown += "".join(c.names for c in setting.diagram.drawn) if isinstance(setting, DrawnSetting) else ""
        if account:
            self._added = {chr(_SPARE + i): p for i, p in enumerate(account.figure.points) if p not in instance.points}
            at |= {letter: account.figure.points[point] for letter, point in self._added.items()}
            shown += "".join(self._added)
        self.marks = TextMarks(instance, letters, own)
        used = {q.attribute for given in description.givens for q in quantities(given.statement)}
        self._has_axes = bool(used & {basic.X, basic.Y})
        self.layout = sheet = Sheet(at, circles)
        extent = [[at[point] for point in shown], *self._curves(), [0j] * self._has_axes]
        if account:
            extent += whole(circles_named(account.auxiliary, account.figure.points), account.figure.points)
        turn = 1 if self._has_axes else self._levelling(own, {p: at[p] for p in shown})
        self._moved = sheet.fit(turn, extent)
        self.at, self.circles = sheet.at, sheet.circles
        self._shade()
        self._draw_axes([self._moved(place) for stroke in extent for place in stroke])
        if account:
            self._places = {point: self._moved(place) for point, place in account.figure.points.items()}
            drawn = [pair for line in lines_of(description) for pair in pairwise(sorted(line))]
            Pen(self.canvas, account.figure, self._places, self.circles.values()).auxiliary(account.auxiliary, drawn)
        self._draw_strokes(own)
        self._draw_marks()
        self._draw_radii()
        everything, self.at = self.at, {point: place for point, place in self.at.items() if point in shown}
        self._draw_labels()
        self.at = everything

    def done(self) -> Drawing:
        if not self.at:
            return Drawing.missing("This problem needs no figure.", self.title)
        return Drawing(self.canvas.shapes, *self.canvas.corners(), self.title, self._layers())

    def _layers(self) -> dict[int, list[Shape]]:
        return lit_layers(self._account.about, self._places) if self._account else super()._layers()

    def _ink(self, point: str) -> str:
        return AUXILIARY if point in self._added else super()._ink(point)

    def _along(self, segment: str) -> str:
        line = next((line for line in self._lines if set(segment) <= set(line)), segment)
        first, last = sorted(map(line.index, segment))
        return "".join(point for point in line[first : last + 1] if point in self.at)

    def _named(self, quantity: Quantity) -> Term:
        return quantity

    def _written(self, letters: str) -> str:
        return self._letters.restored(letters)

    def _caption(self, point: str) -> str:
        if self._account and point in self._added:
            return self._account.name(self._added[point])
        return self._written(point) + self.marks.places.get(point, "")

    def _levelling(self, lines: list[str], at: dict[str, complex]) -> complex:
        """A story names its first point on the ground, and what is upright makes a right angle with that."""
        description = self.instance.description
        first = self._letters.of(*(p for p in description.points[:1] if p in description.hidden))
        for angle in self.marks.measured_right:
            if first and first in angle[::2]:
                return levelling([first + angle[1]], {point: at[point] for point in angle}, ())
        return levelling(lines, at, self._bases())

    def _bases(self) -> set[frozenset[str]]:
        """A figure stands on one of its parallels, or on a leg of its only right angle."""
        legs = [(angle[:2], angle[1:]) for angle in set(self.marks.right_angles)]
        return {frozenset(segment) for group in self.marks.parallel or legs for segment in group}

    def _curves(self) -> Iterator[list[complex]]:
        """A circle that is there only for sectors and segments is drawn no farther than they go."""
        description, sheet = self.instance.description, self.layout
        shapes = [shape for _, region in description.regions for shape in _shapes(region)]
        rings, names = rings_of(description)[0], {letter: name for name, letter in self._letters.circles.items()}
        centres = dict(description.circles)
        for letter in sheet.circles:
            own = [parts[1:] for kind, parts in shapes if kind != basic.FACE and parts[0] == names.get(letter)]
            # A cap that is no half disc is cut from a whole one.
            cut = [ends for kind, (name, *ends) in shapes if kind == basic.CAP and name == names.get(letter)]
            halves = all(self.instance.holds(basic.fact(basic.MIDPOINT, centres[names[letter]], *e)) for e in cut)
            if own and all(own) and halves and rings[names[letter]] <= {end for ends in own for end in ends}:
                yield from (sheet.arc(letter + self._letters.of(*ends)) for ends in own)
            else:
                yield sheet.whole_circle(letter)

    def _shade(self) -> None:
        if not (region := asked_region(self.instance)):
            return
        pieces = Outline(region, self.instance.points, self.instance.circles).pieces()
        curves = _loops(list(map(self._piece, pieces)))
        self.canvas.shapes.append(Fill(list(curves), ASKED, 0.13))

    def _piece(self, piece: Piece) -> list[complex]:
        start, end = self._moved(piece.start.place), self._moved(piece.end.place)
        if not isinstance(piece.curve, str):
            return [start, end]
        centre, sweep = self._moved(self.instance.circles[piece.curve].centre), math.degrees(piece.sweep)
        return along_arc(centre, start, sweep) if sweep > 0 else along_arc(centre, end, -sweep)[::-1]

    def _draw_axes(self, places: list[complex]) -> None:
        if not self._has_axes:
            return
        origin, xs, ys = self._moved(0j), [p.real for p in places], [p.imag for p in places]
        ends = {
            "x": (complex(min(xs) - 20, origin.imag), complex(max(xs) + 30, origin.imag)),
            "y": (complex(origin.real, min(ys) - 20), complex(origin.real, max(ys) + 30)),
        }
        for name, (start, tip) in ends.items():
            way = plane.unit(tip - start)
            self.canvas.stroke([start, tip], FAINT, 1)
            self.canvas.stroke([tip - way * (7 + 4j), tip, tip - way * (7 - 4j)], FAINT, 1)
            self.canvas.label(name, [tip + 10 * way], FAINT, 13, italic=True)

    def _draw_strokes(self, own: list[str]) -> None:
        for line in own:
            self.canvas.stroke([self.at[line[0]], self.at[line[-1]]])
        for line in self._lines:
            old = next((other for other in own if set(other) <= set(line)), "")
            kept = [point for point in line if point in old]
            for a, b in ((line[0], kept[0]), (kept[-1], line[-1])) if kept else ((line[0], line[-1]),):
                if a != b:
                    self.canvas.stroke([self.at[a], self.at[b]], dashed=True)
        for curve in self._curves():
            self.canvas.stroke(curve)
        if (asked := self.marks.asked) and asked.attribute == LENGTH:
            self.canvas.stroke([self.at[point] for point in asked.points], ASKED, 2.6)
        if arc := asked_arc(self.instance):
            self.canvas.stroke(self.layout.arc(self._letters.circles[arc[0]] + self._letters.of(*arc[1:])), ASKED, 2.6)

    def _draw_radii(self) -> None:
        """Each goes where it is farthest from other ink."""
        for name, (words, is_diameter, is_asked) in self.marks.radii.items():
            centre, radius = self.circles[name]
            drawn = (place - centre for curve in self._curves() for place in curve[2::4])
            spokes = [spoke for spoke in drawn if math.isclose(abs(spoke), radius)] or [radius]
            spoke = max(spokes, key=partial(self._room, centre, (1, -1) if is_diameter else (1,)))
            colour = ASKED if is_asked else GIVEN
            self.canvas.stroke([centre - spoke * is_diameter, centre + spoke], colour, 1, dashed=True)
            words = "diameter " * is_diameter + words
            half, normal = half_size(words, 13), 1j * plane.unit(spoke)
            places = [beside(centre + k * spoke, way * normal, 4, half) for k in (0.55, 0.75) for way in (1, -1)]
            self.canvas.label(words, places, colour, 13)

    def _room(self, centre: complex, ways: tuple[int, ...], spoke: complex) -> float:
        along = (abs(centre + way * k * spoke - p) for way in ways for k in (0.5, 0.75) for p in self.canvas.taken[::2])
        return min(*along, *(abs(centre + way * spoke - point) / 2 for way in ways for point in self.at.values()))


def _traced(setting: Setting) -> Sheet:
    if isinstance(setting, DrawnSetting):
        return Sheet(setting.diagram.at, setting.diagram.circles)
    tracing = setting.tracing if isinstance(setting, Interpretation) else None
    return Sheet(tracing.at, tracing.circles) if tracing else Sheet({}, {})


def _shapes(region: Region) -> Iterator[tuple[str, list[str]]]:
    if names := [part for part in region.parts if isinstance(part, str)]:
        yield region.kind, names
    for part in region.parts:
        yield from _shapes(part) if isinstance(part, Region) else ()


def _in_order(line: str, at: dict[str, complex]) -> str:
    end = max(sorted(line), key=lambda point: max(abs(at[point] - at[other]) for other in line))
    return "".join(sorted(line, key=lambda point: (abs(at[point] - at[end]), point)))


def _loops(curves: list[list[complex]]) -> Iterator[list[complex]]:
    while curves:
        loop = curves.pop()
        while curves and abs(loop[-1] - loop[0]) > _ONE_PLACE:
            following = min(curves, key=lambda curve: abs(curve[0] - loop[-1]))
            curves.remove(following)
            loop += following
        yield loop
