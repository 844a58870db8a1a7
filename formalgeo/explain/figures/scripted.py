"""The figure of an olympiad problem, on the coordinates that its record holds."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from ...coordinates.plane import Circle, foot, is_between, span
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import Namer
from .account import Account, Incidence
from .canvas import Canvas
from .clauses import circle_of, circles_named, paths_of, segments_named
from .drawing import Drawing
from .layout import Sheet, levelling
from .lights import lit_layers
from .marks import Marks
from .pen import Pen, whole
from .picture import Picture
from .shapes import ASKED, AUXILIARY, FAINT, INK

_FIRST_LETTER = 0x4E00  # a picture knows each place by one character


def draw_script(script: Script, account: Account, title: str, *, bare: bool = False) -> Drawing:
    """A `bare` figure shows only the problem."""
    figure = account.figure
    if not figure.points:
        return Drawing.missing("No figure was drawn.", title)
    if bare:
        own = {point: figure.points[point] for clause in script.clauses for point in clause.new}
        figure = type(figure)(own, [fact for fact in figure.facts if set(fact.points) <= set(own)])
    picture = _Scripted(script, () if bare else account.auxiliary, figure, account.name)
    return picture.done(title, {} if bare else account.about)


class _Scripted(Picture):
    _reaches = (15, 19, 24, 30)  # many lines may leave one point

    def __init__(self, script: Script, auxiliary: Sequence[Clause], figure: Incidence, name: Namer) -> None:
        self._figure, self.canvas, self.marks = figure, Canvas(), Marks()
        points = figure.points
        first = {point: next(other for other in points if not figure.apart(point, other)) for point in points}
        self._letter = {point: chr(_FIRST_LETTER + list(points).index(first[point])) for point in points}
        self._captions = {
            letter: ", ".join(name(point) for point in points if self._letter[point] == letter)
            for letter in self._letter.values()
        }
        self._added = {self._letter[p] for clause in auxiliary for p in clause.new if first[p] == p}
        goals = [pair for goal in script.goals for path in paths_of(goal) for pair in pairwise(path)]
        own = list(segments_named(script.clauses))
        self._level(script, auxiliary, own)
        pen = Pen(self.canvas, figure, self._places)
        pen.circles(_circles_asked(script, self._places), ASKED)
        pen.circles(circles_named(script.clauses, self._places))
        pen.auxiliary(auxiliary, [*own, *goals])
        pen.segments([*own, *goals])
        for segment in goals:
            self.canvas.stroke([self._places[point] for point in segment], ASKED, 2)
        self._mark_right_angles([*script.clauses, *auxiliary])
        self._draw_marks()
        self._draw_labels()

    def done(self, title: str, about: Mapping[int, Sequence[Relation]]) -> Drawing:
        return Drawing(self.canvas.shapes, *self.canvas.corners(), title, lit_layers(about, self._places))

    def _caption(self, point: str) -> str:
        return self._captions[point]

    def _ink(self, point: str) -> str:
        return AUXILIARY if point in self._added else INK

    def _level(self, script: Script, auxiliary: Sequence[Clause], segments: Sequence[Sequence[str]]) -> None:
        points = self._figure.points
        at = {self._letter[point]: place for point, place in points.items()}
        opening = script.clauses[0].new
        bases = [self._letters(pair) for pair in segments if set(pair) <= set(opening)]
        curves = whole([*circles_named([*script.clauses, *auxiliary], points), *_circles_asked(script, points)], points)
        corners, facing = {p: at[p] for p in self._letters(opening)}, frozenset(self._letters(opening[1:]))
        turn = levelling([base for base in bases if base[0] != base[1]], corners, [facing] * (len(opening) == 3))
        # A figure with many points, or with points close together, is drawn larger.
        places = list(at.values())
        gap = min((abs(a - b) for i, a in enumerate(places) for b in places[:i]), default=1.0)
        extent = span([*places, *(place for curve in curves for place in curve[::10])])
        self.layout = sheet = Sheet(at, {})
        moved = sheet.fit(turn, [places, *curves], min(2.2, max(1.35, len(places) / 9, extent / gap / 22)))
        self.at, self._places = sheet.at, {point: moved(place) for point, place in points.items()}

    def _letters(self, points: Iterable[str]) -> str:
        return "".join(self._letter[point] for point in points)

    def _mark_right_angles(self, clauses: Sequence[Clause]) -> None:
        figure, marked = self._figure, set()
        for predicate, points, _ in (fact for clause in clauses for fact in facts_of(clause)):
            arms = (points[0], points[1]), (points[-2], points[-1])
            if predicate != "perp" or (lines := frozenset(map(figure.line, arms))) in marked:
                continue
            marked.add(lines)
            if not (corner := figure.corner(*arms)):
                self._mark_crossing(*arms)
            elif len(set(self._letters(corner))) == 3:
                self.marks.right_angles.append(self._letters(corner))

    def _mark_crossing(self, first: Sequence[str], second: Sequence[str]) -> None:
        """A perpendicular is carried on to a foot that has no name, if that is on the segment it meets."""
        for one, other in ((first, second), (second, first)):
            (a, b), (c, d) = ([self._places[point] for point in arm] for arm in (one, other))
            if abs(c - d) > 1 and is_between(place := foot(a, c, d), c, d):
                near, far = sorted((a, b), key=lambda end: abs(end - place))
                if min(abs(place - point) for point in self.at.values()) > 1:
                    if not is_between(place, a, b):
                        self.canvas.stroke([near, place], FAINT, 0.8)
                    self._draw_right_angle(far, place, max(c, d, key=lambda end: abs(end - place)))
                return


def _circles_asked(script: Script, at: Mapping[str, complex]) -> list[Circle]:
    """Each goes through the first three points, since in a figure that refutes the goal the rest are off it."""
    goals = (goal._replace(points=goal.points[:3]) if goal.predicate == "cyclic" else goal for goal in script.goals)
    return [circle for goal in goals if (circle := circle_of(goal, at))]
