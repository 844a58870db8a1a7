"""A random figure, grown a point at a time as a setter might: mostly on the lines and circles that it has already."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import combinations
from random import Random
from string import ascii_lowercase

from ...coordinates.plane import Circle
from ...language.errors import InputError
from ...language.olympiad.parsing import parse_clause
from ...language.olympiad.script import Clause
from ...realisation.compass.sheet import Sheet, Stuck

_ROOM = 0.015  # the least distance, over the span
_STARTS = {"triangle": 80, "iso_triangle": 10, "r_triangle": 8, "ieq_triangle": 1, "risos": 1}
_POINTS = {
    **{"meet": 40, "anywhere on": 5, "midpoint": 13, "foot": 10, "circle": 12, "reflect": 5, "mirror": 3},
    **{"incenter": 5, "excenter": 1, "orthocenter": 4, "parallelogram": 2},
}
_LOCI = {
    **{"on_line": 38, "circle": 22, "on_tline": 8, "on_pline": 6, "tangent": 4, "on_bline": 6},
    **{"angle_bisector": 6, "on_aline": 2, "on_circum": 2, "on_dia": 1},
}


class RandomFigure:
    def __init__(self, chance: Random) -> None:
        self.chance, self.clauses = chance, list[Clause]()
        self._sheet = Sheet(chance, Circle(0j, 1), {})
        self._sheet.room, self._sheet.tame = _ROOM, chance.random() < 0.5
        self._lines: list[tuple[str, ...]] = list(combinations("abc", 2))
        self._circles = ["on_circum a b c"]
        self.favoured: Sequence[str] = ()  # points that are built on more than others
        start = self._one_of(_STARTS)
        while not self._add(f"a b c = {start}"):
            pass

    @property
    def points(self) -> Mapping[str, complex]:
        return self._sheet.points

    def with_only(self, clauses: list[Clause]) -> "RandomFigure":
        """A copy, which may grow apart."""
        other, kept = copy(self), {name for clause in clauses for name in clause.new}
        other.clauses, other._sheet = clauses.copy(), copy(self._sheet)
        other._sheet.points = {name: place for name, place in self.points.items() if name in kept}
        other._lines = [line for line in self._lines if kept.issuperset(line)]
        other._circles = [circle for circle in self._circles if kept.issuperset(circle.split()[1:])]
        return other

    def grow_to(self, count: int) -> None:
        """It may stop short, if the figure has become too crowded."""
        for _ in range(30 * count):
            if len(self.points) >= count:
                return
            name, uses = min(set(ascii_lowercase) - self.points.keys()), self._construction()
            if self._add(f"{name} = {', '.join(uses)}"):
                for use in uses:
                    self._note(name, *use.split())

    def _add(self, text: str) -> bool:
        mark = self._sheet.mark()
        with suppress(InputError, Stuck):
            self._sheet.add(clause := parse_clause(text, self.points))
            self.clauses.append(clause)
            return True
        self._sheet.back_to(mark)
        return False

    def _note(self, new: str, construction: str, *points: str) -> None:
        """The lines and circles that a construction draws."""
        if construction == "circle":
            self._circles += [f"on_circle {new} {points[0]}"] * 2
        elif construction in ("on_circle", "on_circum", "on_dia"):
            self._circles.append(" ".join((construction, *points)))
        elif construction in ("on_line", "midpoint", "mirror"):
            self._lines.append(points)
        elif construction in ("angle_bisector", "on_aline", "on_tline", "on_pline", "foot"):
            self._lines.append((new, points[construction == "angle_bisector"]))
        elif construction in ("incenter", "excenter", "orthocenter"):
            self._lines.append((new, self.chance.choice(points)))
        if construction == "foot" and self.chance.random() < 0.3:
            self._circles.append(f"on_circle {points[0]} {new}")

    def _one_of(self, weights: Mapping[str, int]) -> str:
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def _point(self) -> str:
        """Often a late one, so that the figure grows deep."""
        names, lot = list(self.points), self.chance.random()
        if self.favoured and lot < 0.6:
            return self.chance.choice(self.favoured)
        return self.chance.choice(names[-2:] if lot > 0.6 else names)

    def _line(self, drawn: float = 0.75) -> str:
        is_drawn = self.chance.random() < drawn / (1 + bool(self.favoured))
        return " ".join(self.chance.choice(self._lines) if is_drawn else (self._two_points()))

    def _two_points(self) -> tuple[str, str]:
        one = other = self._point()
        while other == one:
            other = self._point()
        return one, other

    def _triangle(self) -> str:
        if self.chance.random() < 3 / len(self.points):
            return " ".join(self.chance.sample("abc", 3))
        return f"{self._point()} {self._line(0.6)}"

    def _construction(self) -> list[str]:
        kind = self._one_of(_POINTS)
        if kind in ("meet", "anywhere on"):
            return [self._locus() for _ in range(1 + (kind == "meet"))]
        if kind in ("midpoint", "mirror"):
            return [f"{kind} {self._line(0.6)}"]
        return [
            f"{kind} {self._point()} {self._line(0.85)}"
            if kind in ("foot", "reflect")
            else f"{kind} {self._triangle()}"
        ]

    def _locus(self) -> str:
        kind = self._one_of(_LOCI)
        if kind in ("circle", "tangent"):
            circle = self.chance.choice(self._circles)
            construction, centre, on_it, *_ = circle.split()
            return f"on_tline {on_it} {on_it} {centre}" if (kind, construction) == ("tangent", "on_circle") else circle
        if kind in ("on_line", "on_bline", "on_dia"):
            return f"{kind} {self._line(0.55)}"
        if kind == "on_aline":  # the reflection of a line in an angle's bisector
            one, vertex, other = self._triangle().split()
            return f"{kind} {vertex} {one} {other} {vertex} {self._point()}"
        return (
            f"{kind} {self._point()} {self._line()}"
            if kind in ("on_tline", "on_pline")
            else f"{kind} {self._triangle()}"
        )
