"""What the givens of a description put on its figure."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...language import definitions as defined
from ...language import description as basic
from ...language.description import corners_of, measure, sides_of
from ...language.ordinary import Ordinary
from ...language.terms import (
    ANGLE,
    LENGTH,
    VARIABLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    equal,
    quantities,
)
from ...meaning.bridge.incidences import rings_of
from ...meaning.bridge.letters import Letters
from .marks import Marks, join


class Spoke(NamedTuple):
    """A radius or a diameter that has no named ends."""

    words: str
    is_diameter: bool
    is_asked: bool = False


class TextMarks(Marks):
    def __init__(self, instance: Instance, letters: Letters, lines: list[str]) -> None:
        super().__init__()
        self.radii: dict[str, Spoke] = {}  # by circle
        self.measured_right: list[str] = []  # the right angles that are given as 90°
        self._coordinates: dict[Quantity, str] = {}
        self._instance, self._letters, self._lines = instance, letters, lines
        self._at = {letters.of(point): place for point, place in instance.points.items()}
        description = instance.description
        for statement in (part for given in description.givens for part in _marked(given.statement, instance)):
            if isinstance(statement, Fact):
                self._mark_fact(statement)
            elif statement.sign == "=":
                self._mark_equation(statement.left, statement.right)
                self._mark_equation(statement.right, statement.left)
        self.asked = self._drawn(description.wanted)
        self._mark_radius(description.wanted, "?", is_asked=True)
        pairs = {p: [self._coordinates.get(measure(a, p)) for a in (basic.X, basic.Y)] for p in instance.points}
        self.places = {letters.of(point): f"({x}, {y})" for point, (x, y) in pairs.items() if x and y}

    def _line(self, segment: str) -> str:
        return next((line for line in self._lines if set(segment) <= set(line)), "")

    def _drawn(self, term: Term | None) -> Quantity | None:
        """As a picture names it, if it is a length or an angle that can be marked."""
        if not isinstance(term, Quantity) or term.attribute not in (basic.DISTANCE, basic.SIZE, basic.TURN):
            return None
        points = self._letters.of(*term.points.split())
        if not all(self._line(a + b) and self._at[a] != self._at[b] for a, b in sides_of(tuple(points))[:-1]):
            return None
        if term.attribute == basic.DISTANCE:
            return Quantity(LENGTH, points)
        is_as_written = term.attribute == basic.SIZE and plane.angle(*map(self._at.__getitem__, points)) <= 180
        return Quantity(ANGLE, points if is_as_written else points[::-1])

    def _mark_fact(self, statement: Fact) -> None:
        if statement.predicate not in (basic.PARALLEL, basic.PERPENDICULAR):
            return
        points = self._letters.of(*statement.points.split())
        segments = [points[:2], points[2:]]
        first, second = map(self._line, segments)
        if statement.predicate == basic.PARALLEL and first and second:
            join(self.parallel, segments, self._line)
        elif vertex := next((point for point in first if point in second), ""):
            a, c = (max(line, key=lambda point: abs(self._at[point] - self._at[vertex])) for line in (first, second))
            self.right_angles.append(a + vertex + c)

    def _mark_equation(self, left: Term, right: Term) -> None:
        measured, other = self._drawn(left), self._drawn(right)
        description = self._instance.description
        is_stated = all(q.attribute == VARIABLE and q.points not in description.hidden for q in quantities(right))
        words = Ordinary(description).term(right)
        if measured and other and measured.attribute == other.attribute:
            join(self.equal, [measured, other], lambda quantity: quantity)
        elif measured and measured.attribute == ANGLE and right == 90:
            self.right_angles.append(measured.points)
            self.measured_right.append(measured.points)
        elif measured and is_stated:
            degrees = f"({words})°" if " " in words else f"{words}°"
            self.labels.setdefault(measured, words if measured.attribute == LENGTH else degrees)
        elif isinstance(left, Quantity) and left.attribute in (basic.X, basic.Y) and is_stated:
            self._coordinates.setdefault(left, words)
        elif is_stated:
            self._mark_radius(left, words)

    def _mark_radius(self, term: Term | None, words: str, is_asked: bool = False) -> None:
        description = self._instance.description
        for name, centre in description.circles:
            radius = measure(basic.RADIUS, name)
            is_diameter = term == Operation("Mul", (Fraction(2), radius))
            if term != radius and not is_diameter:
                continue
            spokes = (
                self._drawn(measure(basic.DISTANCE, centre, end)) for end in sorted(rings_of(description)[0][name])
            )
            drawn = next((spoke for spoke in spokes if spoke and spoke not in self.labels), None)
            if drawn and not (is_diameter or is_asked):
                self.labels[drawn] = words
            else:
                self.radii.setdefault(self._letters.circles[name], Spoke(words, is_diameter, is_asked))


def _marked(statement: Statement, instance: Instance) -> Iterator[Statement]:
    """What a textbook would mark for a given: ticks on a rhombus, but no arrows."""
    if isinstance(statement, Comparison):
        yield statement
        return
    predicate, names = statement.predicate, tuple(statement.points.split())
    if predicate in (defined.RHOMBUS, defined.SQUARE, defined.REGULAR):
        yield from (
            equal(measure(basic.DISTANCE, *names[:2]), measure(basic.DISTANCE, *s)) for s in sides_of(names)[1:]
        )
    if predicate in (defined.RECTANGLE, defined.SQUARE):
        yield from (equal(measure(basic.SIZE, *corner), Fraction(90)) for corner in corners_of(names))
    elif predicate == basic.MIDPOINT:
        yield equal(measure(basic.DISTANCE, *names[:2]), measure(basic.DISTANCE, *names[::2]))
    elif predicate == basic.BISECTS:
        yield equal(measure(basic.SIZE, *names[:2], names[3]), measure(basic.SIZE, names[3], *names[1:3]))
    elif predicate == defined.PARALLELOGRAM:
        yield from defined.primitives(statement, {})
    else:
        yield statement
