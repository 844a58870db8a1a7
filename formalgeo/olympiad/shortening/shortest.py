"""Several searches for the cheapest proof, each leaning another way."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..bundles import Theorem
from ..equations import Statement
from ..tracing import Deduction
from .cheapest import Derivation, Search
from .graph import Graph
from .steps import steps_of

_MOST_RUNS = 6


class Shortened(NamedTuple):
    cost: float
    steps: list[Deduction]


class Shortener:
    def __init__(
        self,
        points: Sequence[complex],
        givens: Sequence[Statement],
        goals: Sequence[Statement],
        found: Iterable[Theorem],
        makers: Mapping[int, Iterable[int]],
    ) -> None:
        """`found` are the steps of a known proof. `makers` has the points that it takes to draw each auxiliary one."""
        self._givens, self._goals = givens, goals
        self._search = Search(Graph(points, givens, goals, found), makers)

    @property
    def work(self) -> int:
        return self._search.work

    def proofs(self, enough: float, most: float) -> Iterator[Shortened]:
        """It begins no search after `enough` work, and breaks one off after `most`.

        A fact that two parts of a proof could share looks too dear to each. So what the best proof has is made cheap.
        """
        chance, best = random.Random(0), None
        bias: dict[object, float] = defaultdict(lambda: 1.0)
        for _ in range(_MOST_RUNS):
            if not (derivation := self._search.run(bias.__getitem__, most)):
                return
            yield Shortened(_cost(derivation), steps_of(self._search.graph, derivation, self._givens, self._goals))
            if self.work > enough:
                return
            best = min(best or derivation, derivation, key=_cost)
            bias = defaultdict(lambda: chance.uniform(0.7, 1.3))
            bias.update((part, chance.choice((0.4, 0.4, 1.6))) for part in best.behind)


def _cost(derivation: Derivation) -> float:
    return sum(derivation.behind.values())
