"""Monte Carlo tree search over sequences of auxiliary points."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.equations import Statement
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.pool import Pool
from formalgeo.olympiad.search import BATCH, Search
from formalgeo.olympiad.sorting import Numbers

# For each site the logarithm of its odds, and from 0 to 1 how near the figure is to the goals.
SiteJudge = Callable[[Extension, Candidates, list[Statement]], tuple[Numbers, float]]
_FOR_A_LEMMA = 0.5  # the reward of a batch that proves something new of the problem's own points
_MOST_NODES = 40  # each holds its candidates, so a full tree is begun again


@dataclass(eq=False)
class _Node:
    figure: Extension
    pool: Pool
    value: float
    prior: float
    visits: int = 0
    reward: float = 0.0  # summed over the visits
    children: list[_Node] = field(default_factory=list)


@dataclass(frozen=True)
class PointTree:
    """A node is a figure with a sequence of points added. A visit tries a batch on it, in place of a rollout.

    A node gets a further child, its likeliest site that has none, each time that its visits have grown enough.
    """

    judge: SiteJudge
    exploration: float = 1.5
    depth: int = 4
    patience: int = 6  # a node has n children after patience × n² visits

    def __call__(self, search: Search) -> Iterator[Extension]:
        while len((root := self._node(search, search.known, 1.0)).pool.odds):
            count = 1
            while count < _MOST_NODES:
                path = self._descend(root)
                if (leaf := path[-1]).visits >= self.patience * (len(leaf.children) + 1) ** 2 and (
                    len(path) <= self.depth and len(leaf.children) < len(leaf.pool.odds)
                ):
                    site = int((-leaf.pool.odds).argsort()[len(leaf.children)])
                    yield (figure := leaf.figure.adding([leaf.pool.at(site)]))
                    leaf.children.append(self._node(search, figure, float(leaf.pool.odds[site])))
                    path, count = [*path, leaf.children[-1]], count + 1
                lemmas = len(search.useful)
                yield path[-1].figure.adding(path[-1].pool.draw(BATCH))
                for node in path:
                    node.visits += 1
                    node.reward += path[-1].value + _FOR_A_LEMMA * (len(search.useful) > lemmas)

    def _node(self, search: Search, figure: Extension, prior: float) -> _Node:
        values = [0.0]

        def ranker(on: Extension, candidates: Candidates, goals: list[Statement]) -> Numbers:
            ranks, values[0] = self.judge(on, candidates, goals)
            return ranks

        pool = Pool(figure, search.goals, ranker, search.chance)
        return _Node(figure, pool, values[0], prior)

    def _descend(self, node: _Node) -> list[_Node]:
        """To the node that is due a child, or whose own batches have a higher bound than any child's."""
        path = [node]
        while node.children and node.visits < self.patience * (len(node.children) + 1) ** 2:
            weight = self.exploration * math.sqrt(math.log(node.visits)) / (1 + sum(c.prior for c in node.children))
            bounds = [c.reward / c.visits + weight * c.prior / math.sqrt(c.visits + 1) for c in node.children]
            own = node.visits - sum(child.visits for child in node.children)
            if node.value + weight / math.sqrt(own + 1) > max(bounds):
                break
            path.append(node := node.children[bounds.index(max(bounds))])
        return path
