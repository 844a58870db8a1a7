"""The figure, givens and goal of one problem, with every name directed. Nothing here guesses or forgives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..figure.figure import Figure, Outline
from ..figure.relations import holds
from ..language.errors import InputError
from ..language.terms import (
    ANGLE,
    VARIABLE,
    ZERO,
    Comparison,
    Fact,
    Quantity,
    Statement,
    Term,
    evaluate,
    is_constant,
    quantities,
)
from ..language.writer import write
from ..theory.library import Theory
from ..theory.model import bind, place, shape_of
from .mending import turned_round, why_missing
from .names import SHAPE_AREA, Names, plain, requirements

TANGENT = "IsTangentOfCircle"


class Plain(NamedTuple):
    """A problem as the checker takes it: values alone, with no sketch and no leniency."""

    outline: Outline
    givens: tuple[tuple[str, Statement], ...]
    goal: Term | Statement
    marked: frozenset[str] = frozenset()  # the givens that belong to the figure, as a marked centre does
    constructed: frozenset[Fact] = frozenset()  # the givens that auxiliary constructions brought
    assumable: tuple[Comparison, ...] = ()  # what a `sketch` step may assume


class WrongWayRound(InputError):
    """A fact that runs against the figure."""

    mend: Fact | None = None


class Setting:
    """It starts as a bare figure. Each given may teach the figure on which side a point lies."""

    sketched = False  # only for the wording of messages

    def __init__(self, figure: Figure, theory: Theory, name: str = "problem") -> None:
        self.figure, self.theory, self.name = figure, theory, name
        self.names = Names(figure, theory)
        self.givens: dict[str, Statement] = {}
        self.goal: Term | Statement = ZERO
        self.marked: frozenset[str] = frozenset()
        self.constructed: frozenset[Fact] = frozenset()
        self.new_points = ""  # those that auxiliary constructions named

    @staticmethod
    def of(problem: Plain, theory: Theory) -> Setting:
        setting = Setting(Figure.of(problem.outline), theory)
        setting.givens, setting.goal = dict(problem.givens), problem.goal
        setting.marked, setting.constructed = problem.marked, problem.constructed
        return setting

    def plain(self, assuming: bool = False) -> Plain:
        """With `assuming`, it lists what may be assumed, which in a large sketch is a great deal."""
        assumable = tuple(self.sketch_readings()) if assuming else ()
        givens = tuple(self.givens.items())
        return Plain(self.figure.outline(), givens, self.goal, self.marked, self.constructed, assumable)

    def sketch_readings(self) -> Sequence[Comparison]:
        """What a sketch plainly shows, and the givens may leave open."""
        return ()

    def centres(self) -> dict[str, str]:
        """The point at the centre of each circle that has one."""
        return centres_in(self.givens.values())

    def give(self, text: str, statement: Statement, others: Iterable[Statement] = ()) -> None:
        """Raises InputError if it does not fit the figure. `others` are givens that are yet to come."""
        self.admit(statement)
        if isinstance(statement, Comparison):
            self._orient_by_measure(list(self.turns_of(statement)))
        else:
            self._orient_by_fact(statement)
            if statement.predicate == TANGENT:
                self._orient_tangent(statement, centres_in((*self.givens.values(), *others)))
        self.givens[text] = statement

    def ask(self, goal: Term | Statement) -> None:
        self.admit(goal)
        self.goal = goal

    def admit(self, item: Term | Statement) -> None:
        """As `find`, but naming a polygon says that it is counter-clockwise, where the figure left that open."""
        for atom in self._needs(item):
            if atom.predicate == "Polygon" and self.figure.may_be_polygon(atom.points):
                self.figure.assume_polygon(atom.points)
            # A centre that is named after its circle need not be drawn.
            if atom.predicate == "Point" and item == Fact("IsCentreOfCircle", f"{atom.points},{atom.points}"):
                self.figure.incidence.add_points(atom.points)
            self._require(atom)

    def find(self, item: Term | Statement) -> None:
        """Raises InputError unless the figure has all that the item speaks of, that way round. It teaches nothing."""
        for atom in self._needs(item):
            self._require(atom)
        if isinstance(item, Fact) and any(t[::-1] in self.figure.orientation.turns for t in self.turns_of(item)):
            raise self._wrong_way_round(item)

    def turns_of(self, statement: Statement, seen: frozenset[str] = frozenset()) -> Iterator[str]:
        """The triples that a statement declares counter-clockwise."""
        if isinstance(statement, Comparison):
            yield from self._turns_by_measure(statement)
        elif statement.predicate not in seen:
            notion = self.theory.predicate(statement)
            for spelling in notion.spellings(statement.points):
                binding = bind(notion.parameters, spelling) or {}
                yield from (turn.translate(binding) for turn in notion.turns)
                for meaning in notion.means:
                    if isinstance(meaning, Fact):
                        yield from self.turns_of(place(meaning, binding), seen | {statement.predicate})

    def _turns_by_measure(self, comparison: Comparison) -> Iterator[str]:
        for angle, measure in ((comparison.left, comparison.right), (comparison.right, comparison.left)):
            if isinstance(angle, Quantity) and angle.attribute == ANGLE and is_constant(measure):
                if comparison.sign == ">":  # only an upper bound says that an angle is below 180
                    yield from [angle.points] * (angle is comparison.right and 0 < evaluate(measure) <= 180)
                elif 0 < evaluate(measure) < 180:
                    yield angle.points
                # A reflex measure inside a polygon is a false claim, not a slip of the pen: the algebra refutes it.
                elif 180 < evaluate(measure) < 360 and angle.points not in self.figure.orientation.turns:
                    yield angle.points[::-1]

    def _needs(self, item: Term | Statement) -> list[Fact]:
        needed = requirements(self.theory.predicate(item), item.points) if isinstance(item, Fact) else []
        for quantity in map(plain, quantities(item)):
            if quantity.attribute == SHAPE_AREA or quantity.attribute.startswith("FacesIn"):
                if quantity.attribute != SHAPE_AREA or self.names.quantity(quantity) is None:
                    raise InputError(f"{SHAPE_AREA} takes the edges of one Shape in construction_cdl")
            elif quantity.attribute != VARIABLE:
                needed += requirements(self.theory.quantity(quantity), quantity.points)
        return needed

    def _require(self, atom: Fact) -> None:
        if not holds(self.figure, atom):
            raise InputError(why_missing(self.figure, atom, self.sketched))

    def _orient_by_fact(self, fact: Fact) -> None:
        turns = list(self.turns_of(fact))
        try:
            self.figure.orientation.learn(turns)
        except InputError:
            if any(len(set(turn)) < 3 or self.figure.incidence.on_one_line(turn) for turn in turns):
                raise InputError("it cannot hold of points that the figure has on one line") from None
            raise self._wrong_way_round(fact) from None

    def _wrong_way_round(self, fact: Fact) -> WrongWayRound:
        alike = (other for other in turned_round(fact) if shape_of(other.points) == shape_of(fact.points))
        mend = next(filter(self._fits, alike), None)
        hint = f"; did you mean {write(mend)}?" if mend else ""
        error = WrongWayRound(f"it is written the wrong way round for this figure{hint}")
        error.mend = mend
        return error

    def _orient_by_measure(self, turns: list[str]) -> None:
        for turn in turns:
            if turn[::-1] in self.figure.orientation.turns:
                raise InputError(
                    f"angle {turn} is written the wrong way round: in this figure it is above 180. "
                    f"Did you mean MeasureOfAngle({turn[::-1]})?"
                )
            if not self.figure.incidence.on_one_line(turn):
                self.figure.orientation.learn([turn])

    def _fits(self, fact: Fact) -> bool:
        try:
            turns = list(self.turns_of(fact))
        except InputError:
            return False
        return all(turn in self.figure.orientation.turns for turn in turns)

    def _orient_tangent(self, tangent: Fact, centres: dict[str, str]) -> None:
        segment, circle = tangent.points.split(",")
        others = self.figure.incidence.circles[circle].replace(segment[1], "")
        try:
            self.figure.orientation.learn_tangent(segment, others + centres.get(circle, ""))
        except InputError:
            raise InputError(f"the figure has the line {segment} cutting through circle {circle}") from None


def centres_in(statements: Iterable[Statement]) -> dict[str, str]:
    stated = (s.points for s in statements if isinstance(s, Fact) and s.predicate == "IsCentreOfCircle")
    return {points[2]: points[0] for points in stated if len(points) == 3}
