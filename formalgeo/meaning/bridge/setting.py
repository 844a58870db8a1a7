"""One figure of a description as a setting of the rules.

It states no more than the givens do, and reads order and side from the coordinates. So what the rules prove of it
holds in every figure that meets the givens and has its points in these positions.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, permutations, product

from ...coordinates import plane
from ...coordinates.instance import Instance
from ...coordinates.placement import Placement
from ...language import description as basic
from ...language import limits
from ...language.description import Given
from ...language.errors import InputError
from ...language.problem import Problem
from ...language.sketch import Sketch, SketchedCircle
from ...language.terms import ANGLE, ARC, VARIABLE, Comparison, Quantity, Statement, Term, equal, quantities
from ...language.writer import write, write_goal
from ...proof.record import Result
from ...realisation.referee import Measured, Referee, Survey
from ...theory.library import Theory
from ..interpretation import Interpretation
from .claims import with_sufficient_claim
from .doubles import APART, without_doubles
from .incidences import Group, lines_of, rings_of
from .lemmas import lemmas, on_circumcircle, regular_polygons
from .letters import Letters
from .spelling import spelt_out
from .statements import Statements, consequences

_TOLERANCE = 1e-7  # of the figure's size


class Bridged(Interpretation):
    """Raises InputError where the rules cannot have this figure or its goal. A given that they lack is left out.

    The rules find no formula, but can prove one: with an `answer`, the goal is that what is wanted equals it.
    If it is `circumscribed`, each regular polygon has the circle through its vertices. If it is `spelt`, each
    formula that the reader put in is a variable with a given of its own.
    """

    chooses = True  # whether a proof may read from the figure which of several roots it has

    def __init__(
        self,
        instance: Instance,
        theory: Theory,
        name: str = "problem",
        answer: Term | None = None,
        circumscribed: bool = False,
        spelt: bool = False,
    ) -> None:
        instance, self.ending = with_sufficient_claim(instance)
        instance = without_doubles(instance)
        polygons = regular_polygons(instance.description)
        known = (*lemmas(instance), *(given for each in polygons if circumscribed for given in on_circumcircle(each)))
        instance = replace(
            instance, description=replace(instance.description, givens=(*instance.description.givens, *known))
        )
        instance = spelt_out(instance) if spelt else instance
        description = instance.description
        if any(q.attribute in (basic.X, basic.Y) for given in description.givens for q in quantities(given.statement)):
            raise InputError("the rules know no coordinates")
        self.instance, self.letters = instance, Letters(description)
        self.statements = Statements(instance, self.letters)
        self.stated: dict[str, Given] = {}  # what each statement of the problem comes from
        for given in (part for whole in description.givens for part in consequences(whole, instance)):
            with suppress(InputError):
                self.stated.setdefault(write(self.statements.same(given.statement)), given)
        if description.wanted is None:
            if len(description.claims) != 1:
                raise InputError("the rules prove one statement at a time")
            goal = write_goal(self.statements.same(description.claims[0]))
        elif answer is None:
            goal = write_goal(self.statements.term(description.wanted))
        else:
            goal = write_goal(self.statements.same(equal(description.wanted, answer)))
        problem = Problem((), (), goal, name, sketch=_sketch(instance, self.letters))
        for polygon, circle in product(polygons, problem.sketch.circles if problem.sketch else ()):
            if {*self.letters.of(*polygon)} <= {*circle.points}:
                self._divide_circle(polygon, circle.name)
        if not any("AreaOf" in text for text in (goal, *self.stated)):
            self.crossings = "of lines"  # where a stroke crosses a circle matters only to faces
        while True:
            try:
                super().__init__(replace(problem, givens=tuple(self.stated)), theory)
                break
            except InputError as error:
                if self.stated.pop(error.statement, None) is None:
                    raise
        at = self.placement.at
        for a, b, c in self.figure.orientation.turns:
            if not plane.cross(plane.unit(at[b] - at[a]), plane.unit(at[c] - at[a])) > _TOLERANCE / 100:
                raise InputError("the rules would take a side for granted that the figure does not show")

    def _divide_circle(self, polygon: tuple[str, ...], name: str) -> None:
        is_clockwise = plane.signed_area([self.instance.points[vertex] for vertex in polygon]) < 0
        why = f"the vertices of a regular polygon divide the circle through them into {len(polygon)} equal arcs"
        for side in basic.sides_of(polygon[::-1] if is_clockwise else polygon):
            arc = equal(Quantity(ARC, name + self.letters.of(*side)), Fraction(360, len(polygon)))
            self.stated[write(arc)] = Given(arc, "", why)

    def sketch_readings(self) -> Sequence[Comparison]:
        """The figure is exact, so an angle need not be far from a right angle to be seen as acute or obtuse."""
        if not (self.tracing and self.chooses):
            return []
        readings = list(super().sketch_readings())
        for vertex, rays in self.figure.orientation.rays.items():
            for name in (a + vertex + c for a, c in permutations(rays, 2)):
                if name in self.figure.orientation.turns and abs(excess := self.tracing.angle(name) - 90) > 1e-3:
                    pair = Quantity(ANGLE, name), Fraction(90)
                    readings.append(Comparison(">", *(pair if excess > 0 else pair[::-1])))
        return list(dict.fromkeys(readings))

    @cached_property
    def placement(self) -> Placement:
        values = {
            self.letters.variables.get(q.points, ""): v for q, v in self.instance.values.items() if q[0] == VARIABLE
        }
        at, circles = (self.tracing.at, self.tracing.circles) if self.tracing else ({}, {})
        return Placement(self.figure, dict(at), dict(circles), {name: v for name, v in values.items() if name})

    @cached_property
    def referee(self) -> Referee:
        return _OneFigure(self)


class _OneFigure(Referee):
    """It looks for no other, since the text's figures have been surveyed."""

    def __init__(self, setting: Bridged) -> None:
        self.setting, self.rough, self.complete, self._stated = setting, None, True, []
        self.figure = setting.placement

    def figure_with(self, more: Sequence[Statement]) -> Placement | None:
        return self.figure if self.figure and all(self.holds(statement, self.figure) for statement in more) else None

    def objection(self, result: Result) -> str:
        """Other figures may have the other answers."""
        return super().objection(replace(result, answers=()))

    @cached_property
    def survey(self) -> Survey:
        value = self._goal_on(self.figure) if self.figure else None
        return Survey((Measured(value, self.figure),), True) if self.figure and value is not None else Survey()


def _sketch(instance: Instance, letters: Letters) -> Sketch | None:
    description, at = instance.description, instance.points
    if not description.points:
        return None
    if len(description.points) > limits.POINTS:
        raise InputError("there are too many points for the rules")
    size, lines = plane.span(at.values()), lines_of(description)
    if any(abs(a - b) <= APART * size for a, b in combinations(at.values(), 2)):
        raise InputError("two of its points are in one place")
    for point in at:
        if any(abs(u - v) < APART for u, v in combinations(_ways(instance, point, lines), 2)):
            raise InputError("two of its lines lie along each other, and the text does not say so")

    def spelt(points: Group) -> str:
        return "".join(sorted(letters.of(*points)))

    named, unnamed = rings_of(description)
    circles = [
        SketchedCircle(letters.circles[name], letters.of(centre), spelt(named[name]), instance.circles[name].radius)
        for name, centre in description.circles
    ]
    circles += [SketchedCircle(letters.capital(f"({''.join(sorted(ring))})"), "", spelt(ring)) for ring in unnamed]
    points = tuple((letters.of(point), at[point]) for point in description.points)
    return Sketch(points, tuple(map(spelt, lines)), tuple(circles), _TOLERANCE, complete=True)


def _ways(instance: Instance, point: str, lines: list[Group]) -> Iterator[complex]:
    """The directions in which lines leave the point."""
    for line in lines:
        if point in line:
            ways = [plane.unit(instance.points[other] - instance.points[point]) for other in sorted(line - {point})]
            yield from (ways[0], *[way for way in ways if plane.dot(way, ways[0]) < 0][:1])
