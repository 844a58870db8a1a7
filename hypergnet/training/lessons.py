"""Some states of one problem as arrays, with what the network should say of each."""

from collections.abc import Iterator, Sequence

import numpy as np

from formalgeo.datasets.keys import Theorem
from formalgeo.engine.state import State

from ..hypertree.arrays import Arrays, to_arrays
from ..hypertree.serialise import Hypertree, Serialiser
from ..hypertree.vocabulary import Vocabulary
from .closure import Closure

_DISCOUNT = 0.8


def worth(theorems_left: int | None) -> float:
    """The value of a state, from 0 to 1. None stands for a search that never reached the goal from it."""
    return 0.0 if theorems_left is None else _DISCOUNT**theorems_left


class Lesson:
    def __init__(self, serialise: Serialiser, vocabulary: Vocabulary, closure: Closure | None = None) -> None:
        self.serialise, self.vocabulary, self.closure = serialise, vocabulary, closure
        self.trees: list[Hypertree] = []
        self.labels: list[tuple[int, int]] = []  # a tree, and a theorem that is next
        self.later: list[tuple[int, int]] = []  # a tree, and a theorem that is still to come
        self.votes: list[tuple[int, int]] = []  # a node, and a next theorem that is about it
        self.needed: list[int] = []  # the nodes that a theorem still to come is about
        self.values: list[int] = []  # in 255ths
        self.fires: list[tuple[int, int]] = []  # a tree, and a theorem that the closure fires
        self.fired: list[tuple[int, int]] = []  # a node, and a theorem that the closure fires at its points
        self.reached: list[bool] = []  # for each entity, whether the closure finds its value

    def add(self, state: State, ready: Sequence[Theorem], left: Sequence[Theorem], value: float) -> None:
        """With nothing `ready`, the state teaches only its value."""
        ids, tree = self.vocabulary.theorem_ids, self.serialise(state)
        first = sum(len(earlier.nodes) for earlier in self.trees)
        points: list[set[int]] = [set() for _ in tree.nodes]
        for node, entity, _ in tree.incidence:
            if entity < len(self.serialise.numbers):
                points[node].add(entity)
        for pairs, steps in ((self.labels, ready), (self.later, left)):
            pairs += sorted({(len(self.trees), ids[step.name]) for step in steps if step.name in ids})
        about = {step: [first + node for node in self._nodes_of(step, points)] for step in (*ready, *left)}
        self.votes += sorted({(node, ids[step.name]) for step in ready if step.name in ids for node in about[step]})
        self.needed += sorted({node for nodes in about.values() for node in nodes})
        if self.closure:
            self._add_closure(self.closure, tree, first, points)
        self.values.append(round(255 * value))
        self.trees.append(tree)

    def arrays(self) -> Arrays:
        arrays = to_arrays(self.trees, self.vocabulary)
        arrays |= {"needed_node": np.array(self.needed, dtype=np.int32), "value": np.array(self.values)}
        paired = {"label_tree": self.labels, "later_tree": self.later, "vote_node": self.votes}
        if self.closure:
            paired |= {"fires_tree": self.fires, "fired_node": self.fired}
            arrays["entity_reached"] = np.array(self.reached, dtype=np.int32)
        for name, pairs in paired.items():
            arrays[name], arrays[name.split("_")[0] + "_theorem"] = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
        return {name: array.astype(np.min_scalar_type(array.max(initial=0))) for name, array in arrays.items()}

    def _add_closure(self, closure: Closure, tree: Hypertree, first: int, points: list[set[int]]) -> None:
        ids = self.vocabulary.theorem_ids
        fires = {name for names in closure.fired.values() for name in names}
        self.fires += sorted((len(self.trees), ids[name]) for name in fires if name in ids)
        for node, own in enumerate(points, first):
            self.fired += sorted((node, ids[name]) for name in closure.fired.get(frozenset(own), ()) if name in ids)
        self.reached += [False] * len(self.serialise.numbers) + [unknown in closure.known for unknown in tree.unknowns]

    def _nodes_of(self, step: Theorem, points: list[set[int]]) -> Iterator[int]:
        """The nodes whose points are most like the step's."""
        used = {self.serialise.numbers[letter] for letter in step.points if letter in self.serialise.numbers}
        likeness = [len(used & own) / (len(used | own) or 1) for own in points]
        best = max(likeness)
        return (node for node, share in enumerate(likeness) if share == best > 0)
