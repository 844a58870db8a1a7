"""A policy says how likely each theorem is to be the next step of a state."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from formalgeo.engine.state import State
from formalgeo.theory.library import Theory

from ..hypertree.arrays import Arrays, to_arrays
from ..hypertree.serialise import Serialiser
from ..hypertree.vocabulary import Vocabulary

Ranking = list[tuple[str, float]]  # theorems and their probabilities, likeliest first
# A theorem that the network never saw ranks below what it expects, and above what it has learnt to rule out.
_UNSEEN_LOGIT = -6.0


class Policy(Protocol):
    def __call__(self, states: Sequence[State]) -> list[Ranking]: ...


Judge = Callable[[Sequence[State]], list[tuple[Ranking, float]]]  # a policy that also gives each state's value
NO_VALUE_HEAD = "this checkpoint has no value head, so it serves the beams and not MCTS; `hypergnet improve` adds one"


class NetworkPolicy:
    """`score` runs the network, in this process or in another. A row has each theorem's logit, then the value's."""

    def __init__(self, theory: Theory, vocabulary: Vocabulary, score: Callable[[Arrays], Any]) -> None:
        self.vocabulary, self.score = vocabulary, score
        self.columns = [(theorem, vocabulary.theorem_ids.get(theorem)) for theorem in theory.theorems]
        self._serialiser: Serialiser | None = None

    def __call__(self, states: Sequence[State]) -> list[Ranking]:
        return [ranking for ranking, _ in self.judge(states)]

    def judge(self, states: Sequence[State]) -> list[tuple[Ranking, float]]:
        if self._serialiser is None or self._serialiser.symbols is not states[0].symbols:
            self._serialiser = Serialiser(states[0], self.vocabulary)
        rows = self.score(to_arrays([self._serialiser(state) for state in states], self.vocabulary)).tolist()
        chances = ({name: _chance(_UNSEEN_LOGIT if i is None else row[i]) for name, i in self.columns} for row in rows)
        return [(ranked(weights), _chance(row[-1])) for weights, row in zip(chances, rows, strict=True)]


class FrequencyPolicy:
    """The baseline with no network: one fixed order, by how often each theorem is a next step in training."""

    def __init__(self, theory: Theory, counts: Mapping[str, int]) -> None:
        self.ranking = ranked({theorem: counts.get(theorem, 0) + 0.5 for theorem in theory.theorems})

    def __call__(self, states: Sequence[State]) -> list[Ranking]:
        return [self.ranking] * len(states)

    def judge(self, states: Sequence[State]) -> list[tuple[Ranking, float]]:
        return [(self.ranking, 0.0)] * len(states)


def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-max(logit, -60.0)))


def ranked(weights: Mapping[str, float]) -> Ranking:
    total = sum(weights.values())
    return sorted(((name, weight / total) for name, weight in weights.items()), key=lambda pair: -pair[1])
