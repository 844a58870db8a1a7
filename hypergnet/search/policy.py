"""A policy says how likely each theorem is to be the next step of a state."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np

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
        self.theorems = np.array(list(theory.theorems), dtype=object)
        self.columns = np.array([vocabulary.theorem_ids.get(theorem, -1) for theorem in theory.theorems])
        self._serialiser: Serialiser | None = None

    def __call__(self, states: Sequence[State]) -> list[Ranking]:
        return [ranking for ranking, _ in self.judge(states)]

    def judge(self, states: Sequence[State]) -> list[tuple[Ranking, float]]:
        if self._serialiser is None or self._serialiser.symbols is not states[0].symbols:
            self._serialiser = Serialiser(states[0], self.vocabulary)
        rows = self.score(to_arrays([self._serialiser(state) for state in states], self.vocabulary)).astype(float)
        chances = _chance(np.where(self.columns < 0, _UNSEEN_LOGIT, rows[:, self.columns]))
        chances /= chances.sum(1, keepdims=True)
        orders = np.argsort(-chances, axis=1, kind="stable")
        return [
            (list(zip(self.theorems[order].tolist(), row[order].tolist(), strict=True)), float(value))
            for row, order, value in zip(chances, orders, _chance(rows[:, -1]), strict=True)
        ]


class FrequencyPolicy:
    """The baseline with no network: one fixed order, by how often each theorem is a next step in training."""

    def __init__(self, theory: Theory, counts: Mapping[str, int]) -> None:
        self.ranking = ranked({theorem: counts.get(theorem, 0) + 0.5 for theorem in theory.theorems})

    def __call__(self, states: Sequence[State]) -> list[Ranking]:
        return [self.ranking] * len(states)

    def judge(self, states: Sequence[State]) -> list[tuple[Ranking, float]]:
        return [(self.ranking, 0.0)] * len(states)


def _chance(logits: Any) -> Any:
    return 1 / (1 + np.exp(-np.maximum(logits, -60.0)))


def ranked(weights: Mapping[str, float]) -> Ranking:
    total = sum(weights.values())
    return sorted(((name, weight / total) for name, weight in weights.items()), key=lambda pair: -pair[1])
