"""What figures that meet the givens say of a verdict and a goal. They can tell against a proof, and never make one."""

import math
import re
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..coordinates.meanings import is_true
from ..coordinates.placement import Placement
from ..givens.setting import Setting
from ..language.parser import Dialect, parse_term
from ..language.terms import VARIABLE, Comparison, Fact, Quantity, Statement, Term, equal, quantities
from ..language.writer import write
from ..proof.record import Result
from ..proof.steps import assumed_in
from .fitting import Fitter, Rough

TOLERANCE = 1e-4  # a fit near a double root has only half its digits
_SURVEYED, _SEARCHED = 6, 16
_MOST_VARIABLES = 100  # a step of the fit takes time as their cube, and cannot be interrupted
_IN_A_SINE = re.compile(r"(Sin|Cos|Tan)\([^A-Z]*\b[^\W\dA-Z]\b")
_TOO_FINE = re.compile(r"[0-9.]{10}")


class Measured(NamedTuple):
    value: float  # of the goal; for a statement, 1 where it holds and 0 where it does not
    placement: Placement


class Survey(NamedTuple):
    """The different values that the goal takes. None is listed if it cannot be measured."""

    found: tuple[Measured, ...] = ()
    steady: bool = False  # whether it is the same in every figure, to the digits of an estimate
    free: bool = False  # whether it varies as the figure moves, and not only from one configuration to another


class Referee:
    """`conditions` hold in every figure beside the givens."""

    def __init__(self, setting: Setting, rough: Rough | None, conditions: Sequence[Statement] = ()) -> None:
        self.setting, self.rough, self._conditions = setting, rough, conditions
        self._stated = [*setting.givens.values(), *conditions]
        variables = [{q for q in quantities(given) if q.attribute == VARIABLE} for given in self._stated]
        is_small = len(set[Quantity]().union(*variables)) <= _MOST_VARIABLES
        self._stated = [given for given, own in zip(self._stated, variables, strict=True) if is_small or not own]
        self._fitter = Fitter(setting, rough, self._stated)
        # A user's predicate has no meaning on coordinates. The engine then answers for the givens' holding together.
        self.complete = is_small and self._fitter.complete

    @cached_property
    def figure(self) -> Placement | None:
        return next(self._fitter.figures(1), None)

    def generic_figures(self, most: int) -> list[Placement]:
        """Of different configurations where there are several, each moved off any chance symmetry."""
        return [self._fitter.nudged(placement) or placement for placement in self._fitter.figures(most)]

    def about(self, setting: Setting) -> "Referee":
        """The referee of the same figure and givens with another goal."""
        other = copy(self)
        other.setting = setting
        for name in ("survey", "only_figure"):
            vars(other).pop(name, None)
        return other

    @property
    def vouches(self) -> bool:
        """Whether its figure shows that the givens hold together. It cannot see a conflict in the tenth digit."""
        return bool(self.figure and self.complete and not any(_TOO_FINE.search(write(s)) for s in self._stated))

    def figure_with(self, more: Sequence[Statement]) -> Placement | None:
        if self.figure is None or all(self.holds(statement, self.figure) for statement in more):
            return self.figure
        return next(Fitter(self.setting, self.rough, [*self._stated, *more]).figures(1), None)

    def figure_near(self, start: Placement, more: Statement) -> Placement | None:
        """One that comes of moving `start` until this holds too, unless that leaves it cramped."""
        figure = Fitter(self.setting, self.rough, [*self._stated, more]).moved(start)
        return figure if figure and self.clearance(figure) > 0.4 * min(self.clearance(start), 0.2) else None

    def figures(self, most: int) -> Iterator[Placement]:
        return self._fitter.figures(most)

    def clearance(self, placement: Placement) -> float:
        with np.errstate(all="ignore"):
            return self._fitter.model.clearance(self._fitter.model.parameters_of(placement))

    def also(self, more: Statement) -> "Referee":
        """The referee of the same problem with one more given."""
        return Referee(self.setting, self.rough, [*self._conditions, more])

    def holds(self, statement: Term | Statement, placement: Placement) -> bool | None:
        """None if it cannot be measured."""
        assert isinstance(statement, Fact | Comparison)
        try:
            with np.errstate(all="ignore"):
                return is_true(placement, statement, TOLERANCE)
        except (KeyError, ArithmeticError):
            return None

    def objection(self, result: Result) -> str:
        """Why a checked verdict must not be given, or nothing."""
        if result.status == "contradiction":
            return "a figure meets them all the same, so a rule or the reading is at fault" * self.vouches
        if self.figure is None:
            drawn = ", with its points in the order and on the sides that are drawn" if self.rough else ""
            return f"no figure was found that meets the givens{drawn}, so they may not hold together"
        figure = self.figure_with(assumed_in(result.steps))
        if figure is None:
            return "no figure was found that meets the givens and looks like the sketch"
        value = self._goal_on(figure) if self.complete else None
        proved = result.values or (1.0 if result.value is None else result.value,)
        if value is not None and not any(agree(value, other) for other in proved if other is not None):
            seen = "the goal is false" if self._is_statement else f"the goal measures about {value:.6g}"
            return f"{seen} in a figure that meets the givens, so a rule or the reading is at fault"
        for text in result.answers:
            if not isinstance(goal := self.setting.goal, Fact | Comparison):
                if value is not None and not self.figure_with([equal(goal, parse_term(text, Dialect.PROOF))]):
                    return f"no figure was found for the answer {text}, which no rule excludes"
        return ""

    @cached_property
    def survey(self) -> Survey:
        return self._surveyed(_SURVEYED)

    @cached_property
    def only_figure(self) -> Placement | None:
        """A figure, if a long search finds none in which the goal has another value, or is false."""

        def is_settled(survey: Survey) -> bool:
            return len(survey.found) == 1 and survey.steady and bool(survey.found[0].value or not self._is_statement)

        settled = self.vouches and is_settled(self.survey) and is_settled(self._surveyed(_SEARCHED))
        return self.survey.found[0].placement if settled else None

    def _surveyed(self, most: int) -> Survey:
        found: list[Measured] = []
        values = []
        for placement in self._fitter.figures(most) if self.figure and self.complete else ():
            value = self._goal_on(placement)
            if value is None:
                return Survey()
            values.append(value)
            if any(agree(value, other.value) for other in found):
                continue
            moved = self._fitter.nudged(placement) or placement
            found.append(Measured(value, moved))
            if (other := self._goal_on(moved)) is not None and not agree(value, other):
                return Survey((Measured(value, placement), Measured(other, moved)), free=True)
            values += [] if other is None else [other]
        # A sine has each value at many angles, and the fit finds only the nearest.
        steady = all(math.isclose(value, values[0], rel_tol=1e-6, abs_tol=1e-9) for value in values)
        steady &= not any(_IN_A_SINE.search(write(given)) for given in self._stated)
        return Survey(tuple(sorted(found, key=lambda measured: measured.value)), steady)

    @property
    def _is_statement(self) -> bool:
        return isinstance(self.setting.goal, Fact | Comparison)

    def _goal_on(self, placement: Placement) -> float | None:
        goal: Term | Statement = self.setting.goal
        if isinstance(goal, Fact | Comparison):
            return None if (holds := self.holds(goal, placement)) is None else float(holds)
        try:
            with np.errstate(all="ignore"):
                value = float(placement.value(goal))
        except (KeyError, ArithmeticError):
            return None
        return value if math.isfinite(value) else None


def agree(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=TOLERANCE) or max(abs(first), abs(second)) < (
        1e-9 if first and second else 1e-5
    )
