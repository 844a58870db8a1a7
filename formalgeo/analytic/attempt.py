"""One attempt at a proof, by one plan."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..cartesian.equations import Derivation, Equation, write_steps
from ..cartesian.inequalities import by_factors
from ..cartesian.polynomials import Ratio, Unsound, coefficients, proportional
from ..cartesian.rules import TRUE, Rules
from ..cartesian.symbols import Symbol
from ..language.description import DISTANCE
from .angles import Sums, measured, sums_in
from .axes import lateness
from .chords import slopes
from .elimination import Budget
from .order import Order
from .orderly import in_turn
from .solution import Solution
from .textbook import answers

_MOST_ROUNDS = 5


class Plan(NamedTuple):
    axis: tuple[str, ...]
    by_slopes: bool = False  # whether points of circles are given by the slopes of chords
    in_order: bool = False  # whether each point is found from those before it, as Wu does, or the cheapest first
    orderly: bool = False  # whether it solves first what a person would


class Attempt:
    def __init__(self, rules: Rules, budget: Budget, plan: Plan) -> None:
        self.rules, self.budget, self.ring = rules, budget, rules.ring
        self.orderly = plan.orderly
        translation, frame = rules.translation, rules.frame
        self.claims = {claim.symbol: claim for claim in translation.claims}
        self.goals = [*filter(None, [translation.wanted]), *self.claims]
        self.found: dict[Symbol, Equation] = {}
        self.equations = [*translation.givens, *translation.definitions]
        names = {goal.name for goal in self.goals}
        asked = {s for equation in frame.definitions if equation.points in names for s in equation.degrees}
        self.rank: dict[Symbol, float] = {
            symbol: 1 + (symbol in asked or symbol in self.goals) for symbol in frame.angles
        }
        self.lateness = lateness(frame)
        if plan.in_order:
            self.rank |= {symbol: math.floor(late) / (-2 * len(frame.points)) for symbol, late in self.lateness.items()}
        for naming in slopes(rules) if plan.by_slopes else ():
            self.equations.append(naming)
            self.rank[self.ring.named[naming.points]] = 0.75

    def prove(self) -> Derivation | None:
        if any(claim.sign != "=" for claim in self.claims.values()):
            order = Order(self.rules, self._solve)
            for claim in (claim for claim in self.claims.values() if claim.sign != "="):
                if found := order.prove(claim, self.equations):
                    self.found[claim.symbol] = found
        if not self._solves() and not (self._finds_whole_numbers() and self._solves()):
            return None
        premises, wanted = [self.found[goal] for goal in self.goals], self.rules.translation.wanted
        texts = [TRUE]
        if wanted is not None:
            rest, leading = coefficients(premises[0].polynomial, wanted.variable)
            texts = answers(self.rules, Ratio.of(-rest, leading))
        for answer in texts:
            with suppress(Unsound):
                last = self.rules.conclude(premises, answer)
                if self.rules.is_borne_out(answer):
                    return Derivation(answer, write_steps(self.ring, last))
        return None

    def _solves(self) -> bool:
        return len(self.found) == len(self.goals) or self._by_scale() or self._by_numbers() or self._by_coordinates()

    def _finds_whole_numbers(self) -> bool:
        """Whether any is found from its bounds."""
        whole = self.rules.translation.whole
        found = list(filter(None, map(Order(self.rules, self._solve).whole_number, whole))) if whole else []
        self.equations = [*found, *self.equations]
        return bool(found)

    def _solve(self, equations: list[Equation], rank: Mapping[Symbol, float] | None = None) -> Solution:
        return Solution(self.budget, equations, self.rank if rank is None else rank, self.lateness)

    def _plain(self) -> list[Equation]:
        """The equations that have no coordinates."""
        return [e for e in self.equations if self.rules.frame.coordinates.keys().isdisjoint(e.degrees)]

    def _by_scale(self) -> bool:
        """The areas of similar polygons follow from their sides alone."""
        areas = self.rules.translation.areas
        return bool(areas) and not self._open(self._solve([*self._plain(), *areas]))

    def _by_numbers(self) -> bool:
        """What needs no coordinates: sums of angles, and equations between quantities."""
        translation, frame = self.rules.translation, self.rules.frame
        if not frame.angles:
            return False
        plain = connected(self._plain(), {*frame.angles})
        chased = self._solve([*plain, *translation.inclinations])
        if not self._open(chased):
            return True
        self.sums = Sums(self.rules)
        rows = [chased.settled(symbol) for symbol in chased.solved if symbol in frame.angles]
        alone = self._solve(plain)
        told = self.sums.in_coordinates([*plain, *(alone.settled(s) for s in alone.solved if s in frame.angles), *rows])
        self.equations = [*rows, *self.equations, *told]
        return False

    def _open(self, solution: Solution) -> dict[Symbol, Equation | None]:
        """The goals that it does not settle, each with what is known of it."""
        left = {}
        for goal in (goal for goal in self.goals if goal not in self.found):
            equation = None
            with suppress(Unsound):
                equation = solution.narrowed(goal)
            if equation is not None and equation.degrees == {goal: 1}:
                self.found[goal] = self._as_claimed(goal, equation)
            else:
                left[goal] = equation
        return left

    def _as_claimed(self, goal: Symbol, equation: Equation) -> Equation:
        if goal in self.claims and self.claims[goal].sign != "=":
            return by_factors(self.rules, [equation], f"{goal.name} {self.claims[goal].sign} 0")
        if goal is self.rules.translation.wanted or proportional(equation.polynomial, goal.variable):
            return equation
        return self.rules.root(equation, goal, "0")

    def _with_fewer_distances(self) -> list[Equation]:
        """A given goes straight into coordinates if nothing else has a use for the symbols of its distances."""
        translation, frame = self.rules.translation, self.rules.frame
        distances = {symbol for quantity, symbol in frame.symbols.items() if quantity.attribute == DISTANCE}
        uses = [
            e for e in self.equations if e not in translation.squared and e.points not in (s.name for s in distances)
        ]
        used = distances & {*self.goals, *(symbol for equation in uses for symbol in equation.degrees)}
        kept = {*connected([*translation.squared], used, distances)}
        return [
            equation if equation in kept else translation.squared.get(equation, equation) for equation in self.equations
        ]

    def _by_coordinates(self) -> bool:
        frame, tried = self.rules.frame, []
        equations = self._with_fewer_distances()
        if self.orderly:
            equations = in_turn(self.budget, equations, [goal for goal in self.goals if goal not in self.found])
        for _ in range(_MOST_ROUNDS):
            solution = self._solve(equations)
            if not (left := self._open(solution)):
                return True
            if not frame.angles:
                return False
            new = self.sums.in_coordinates([solution.settled(s) for s in list(solution.solved) if s in frame.angles])
            for goal, equation in left.items() if not new else ():
                totals = sums_in(self.rules, equation) if equation else [goal.variable] * (goal in frame.angles)
                for total in (total for total in totals if total not in tried):
                    tried.append(total)
                    with suppress(Unsound):
                        new += filter(None, [measured(solution, total)])
            if not new:
                return False
            equations = [*new, *solution.equations]
        return False


def connected(equations: list[Equation], symbols: set[Symbol], through: set[Symbol] | None = None) -> list[Equation]:
    """Those that have one of the symbols, or share an unknown (of `through`) with one that has, and so on."""
    size = 0
    while size < len(symbols):
        size = len(symbols)
        reached = {symbol for e in equations if not symbols.isdisjoint(e.degrees) for symbol in e.degrees}
        symbols = symbols | (reached if through is None else reached & through)
    return [equation for equation in equations if not symbols.isdisjoint(equation.degrees)]
