"""A derivation as the steps of a record."""

from collections.abc import Sequence

import numpy as np

from ...proof.steps import CHASES
from ..equations import DIRECTIONS, Statement, is_equation, key_of, plainest, row_of
from ..tracing import Deduction, Tracer, exactly, needed_by
from .cheapest import Derivation
from .graph import Graph
from .prices import RESTATED


def steps_of(
    graph: Graph, derivation: Derivation, givens: Sequence[Statement], goals: Sequence[Statement]
) -> list[Deduction]:
    writer = _Writer(graph, givens)
    return needed_by(writer.steps, writer.needs(goals, derivation))


class _Writer(Tracer):
    """What is stated, or only follows from the given lines and radii, is traced as the closure does it."""

    def __init__(self, graph: Graph, givens: Sequence[Statement]) -> None:
        super().__init__(graph.plain)
        self._graph, self._rows = graph, len(graph.plain.reasons)
        self.givens = {key_of(given): given for given in reversed(givens)}

    def needs(self, statements: Sequence[Statement], user: Derivation) -> list[int]:
        parts = {part.fact: part for part in user.parts}
        return [self._need(need, parts.get(self._graph.number(need))) for need in statements if key_of(need)]

    def _fact(self, derivation: Derivation) -> int:
        if not derivation.rule:
            return self.step_for(self._graph.stated[derivation.fact], self._rows)
        theorem = derivation.rule.theorem.of(derivation.rule.points)
        if (place := self._places.get(key_of(theorem.gives))) is not None:
            return place
        premises = tuple(self.needs(theorem.needs, derivation))
        if theorem.name == RESTATED:
            return premises[0]
        return self._add(Deduction(theorem.name, theorem.points, premises, plainest(theorem.gives)))

    def _need(self, need: Statement, derivation: Derivation | None) -> int:
        if derivation and not is_equation(need):
            return self._fact(derivation)
        if (place := self._places.get(key_of(need))) is not None:
            return place
        premises = [self._fact(part) for part in derivation.parts] if derivation else []
        return self._chase(plainest(need), premises, derivation.table or DIRECTIONS if derivation else DIRECTIONS)

    def _chase(self, equation: Statement, premises: list[int], table: int) -> int:
        if (place := self._places.get(key_of(equation))) is not None:
            return place
        stated = [equation, *(self.steps[premise].conclusion for premise in premises)]
        rows = [self._graph.terms(statement, table) for statement in stated]
        columns = list({column: 0 for row in rows for column in row})
        matrix = np.array([[row.get(column, 0.0) for row in rows] for column in columns])
        shares = np.linalg.lstsq(matrix[:, 1:], matrix[:, 0])[0].tolist() if premises else []
        weights = dict(zip(premises, shares, strict=True))
        if table == DIRECTIONS:
            self._along_lines(stated, [1.0, *(-share for share in shares)], weights)
        weights = {premise: weight for premise, weight in weights.items() if abs(weight) > 1e-7}
        return self._add(Deduction(CHASES[table], (), tuple(weights), equation, tuple(map(exactly, weights.values()))))

    def _along_lines(self, equations: list[Statement], shares: list[float], weights: dict[int, float]) -> None:
        """Adds the steps which say that two segments of a line have one direction, for all that is left over."""
        left: dict[int, float] = {}
        for equation, share in zip(equations, shares, strict=True):
            for column, weight in zip(*row_of(equation), strict=True):
                left[column] = left.get(column, 0.0) + share * weight
        columns = [column for column, weight in left.items() if abs(weight) > 1e-7]
        for index, weight in self._sum(columns, [left[column] for column in columns]) if columns else ():
            place = self._step_of_row(index)
            weights[place] = weights.get(place, 0.0) + weight * self._scale(index, self.steps[place].conclusion)
