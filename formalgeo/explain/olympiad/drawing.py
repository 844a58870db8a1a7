"""The figure of an olympiad problem, on the coordinates that its record holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from ...coordinates.plane import Circle, span
from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause, Script
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import Namer
from ..canvas import ASKED, INK, Canvas, along_arc, document
from ..layout import Sheet, levelling
from ..marks import Marks
from ..picture import Picture
from .incidence import Incidence
from .lights import lit_layers
from .strokes import circle_of, circles_named, paths_of, segments_named

AUXILIARY = "#0f766e"
_FIRST_LETTER = 0x4E00  # a picture knows each place by one character
_VAST = 1.5  # a circle whose radius is so many times the spread of the points is drawn only near them


class ScriptDrawing(Picture):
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
        own = [segment for clause in script.clauses for segment in segments_named(clause)]
        added = [segment for clause in auxiliary for segment in segments_named(clause)]
        self._level(script, auxiliary, own)
        self._drawn: list[Circle] = []
        for circle in (circle_of(goal, self._places) for goal in script.goals if goal.predicate == "cyclic"):
            self._draw_circles([circle] if circle else [], ASKED, is_dashed=True)
        self._draw_circles(self._circles(script.clauses, self._places), INK)
        self._draw_circles(self._circles(auxiliary, self._places), AUXILIARY, is_dashed=True)
        self._draw_segments(own, added, goals)
        self._mark_right_angles([*script.clauses, *auxiliary])
        self._draw_marks()
        self._draw_labels()

    def svg(self, title: str, about: Mapping[int, Sequence[Relation]]) -> str:
        """`about` has what each line of the proof lights, in a hidden layer that a page can show."""
        return document([*lit_layers(about, self._places), *self.canvas.shapes], *self.canvas.corners(), title)

    def _caption(self, point: str) -> str:
        return self._captions[point]

    def _ink(self, point: str) -> str:
        return AUXILIARY if point in self._added else INK

    def _circles(self, clauses: Sequence[Clause], at: Mapping[str, complex]) -> list[Circle]:
        return [circle for clause in clauses for circle in circles_named(clause, at)]

    def _level(self, script: Script, auxiliary: Sequence[Clause], segments: Sequence[Sequence[str]]) -> None:
        points = self._figure.points
        at = {self._letter[point]: place for point, place in points.items()}
        opening = script.clauses[0].new
        bases = [self._letters(pair) for pair in segments if set(pair) <= set(opening)]
        circles = self._circles([*script.clauses, *auxiliary], points)
        circles += filter(None, (circle_of(goal, points) for goal in script.goals))
        whole = [_curve(circle) for circle in circles if circle.radius < _VAST * span(points.values())]
        corners, facing = {p: at[p] for p in self._letters(opening)}, frozenset(self._letters(opening[1:]))
        turn = levelling([base for base in bases if base[0] != base[1]], corners, [facing] * (len(opening) == 3))
        # A figure with many points, or with points close together, is drawn larger.
        places = list(at.values())
        gap = min((abs(a - b) for i, a in enumerate(places) for b in places[:i]), default=1.0)
        extent = span([*places, *(place for curve in whole for place in curve[::10])])
        self.layout = sheet = Sheet(at, {})
        moved = sheet.fit(turn, [places, *whole], min(2.2, max(1.2, len(places) / 9, extent / gap / 22)))
        self.at, self._places = sheet.at, {point: moved(place) for point, place in points.items()}

    def _letters(self, points: Iterable[str]) -> str:
        return "".join(self._letter[point] for point in points)

    def _draw_circles(self, circles: Iterable[Circle], colour: str, is_dashed: bool = False) -> None:
        spread, middle = span(self.at.values()), sum(self.at.values()) / len(self.at)
        for circle in circles:
            if any(abs(circle.centre - centre) + abs(circle.radius - radius) < 0.5 for centre, radius in self._drawn):
                continue
            self._drawn.append(circle)
            if circle.radius < _VAST * spread:
                self.canvas.stroke(_curve(circle), colour, 1.2, is_dashed)
                continue
            for is_near, arc in groupby(_near(circle, middle, spread), lambda place: abs(place - middle) < spread):
                if is_near:
                    self.canvas.stroke(list(arc), colour, 1.2, is_dashed)

    def _draw_segments(
        self, own: Sequence[Sequence[str]], added: Sequence[Sequence[str]], goals: Sequence[Sequence[str]]
    ) -> None:
        solid = self._extents([*own, *goals])
        for line, ends in self._extents([*own, *goals, *added]).items():
            if solid.get(line) != ends:
                self.canvas.stroke(ends, AUXILIARY, 1.2, dashed=True)
        for ends in solid.values():
            self.canvas.stroke(ends, INK, 1.3)
        for segment in goals:
            self.canvas.stroke([self._places[point] for point in segment], ASKED, 2)

    def _extents(self, segments: Sequence[Sequence[str]]) -> dict[tuple[str, ...], list[complex]]:
        """Each line is drawn once, as far as its segments go."""
        lines: dict[tuple[str, ...], list[complex]] = {}
        for segment in segments:
            lines.setdefault(self._figure.line(segment), []).extend(self._places[point] for point in segment)
        return {
            line: list(max(((a, b) for a in places for b in places), key=lambda ends: abs(ends[0] - ends[1])))
            for line, places in lines.items()
        }

    def _mark_right_angles(self, clauses: Sequence[Clause]) -> None:
        figure, marked = self._figure, set()
        for predicate, points, _ in (fact for clause in clauses for fact in facts_of(clause)):
            arms = (points[0], points[1]), (points[-2], points[-1])
            if predicate == "perp" and (corner := figure.corner(*arms)):
                lines = frozenset(map(figure.line, arms))
                if lines not in marked and len(set(self._letters(corner))) == 3:
                    marked.add(lines)
                    self.marks.right_angles.append(self._letters(corner))


def _curve(circle: Circle) -> list[complex]:
    return along_arc(circle.centre, circle.centre + circle.radius, 360)


def _near(circle: Circle, middle: complex, spread: float) -> Iterator[complex]:
    """The part of a vast circle that passes the figure."""
    way = (middle - circle.centre) / abs(middle - circle.centre)
    turns = (complex(1, step / 40 * spread / circle.radius) for step in range(-50, 51))
    return (circle.centre + circle.radius * way * turn / abs(turn) for turn in turns)
