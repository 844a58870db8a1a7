"""How promising each site for an auxiliary point is, by a heuristic: the more coincidences, the better."""

from typing import NamedTuple

import numpy as np

from .candidates import WAYS, Candidates
from .coincidences import TIES, ties_of
from .equations import Statement
from .sorting import Flags, Numbers, Points

SHORTLIST = 1500  # the sites whose ties are worked out
# Each adds to the logarithm of a site's odds: a way in which it can be made,
_OF_WAYS = {
    **{"midpoint": 3.0, "mirror": 1.5, "foot": 1.5, "reflect": 1.5, "circle": 1.5, "parallelogram": 0.3},
    **{"orthocenter": 1.0, "incenter": 1.0, "excenter": 0.5, "drawn lines": 2.0, "drawn line and line": 0.7},
    **{"drawn line and circle": 2.0, "line and circle": 1.0, "circles": 2.0},
}
# the logarithm of 1 more than half the number of points with which it has a tie,
_OF_TIES = {"in line": 1.0, "as far": 1.0, "at right angles": 0.3, "on a drawn line": 0.4, "on a circle": 0.8}
_OF_TIES |= {"along a line": 0.3}
# and the logarithm of its number of constructions, its distance, the share of their points that the goal names, and
# whether one is built on a named segment.
_OF_OTHERS = {"makers": 0.3, "far": -0.3, "asked": 0.5, "on a segment": 0.7}
_OF_TWIN = 9.0  # in place of all the rest: a point made over again is worth trying, and there are few
FEATURES = (*WAYS, *_OF_OTHERS, *TIES)
_WEIGHTS = np.array([(_OF_WAYS | _OF_OTHERS | _OF_TIES).get(name, 0.0) for name in FEATURES])


class Promise(NamedTuple):
    ranks: Numbers  # for each site, the logarithm of the odds of choosing it
    shortlist: Points
    features: Numbers  # of each site of the shortlist
    ties: Flags  # [tie, site of the shortlist, point]


def way_weights() -> Numbers:
    """The odds among several ways of making one site."""
    return np.exp(_WEIGHTS[: len(WAYS)])


def promise(candidates: Candidates, goals: list[Statement]) -> Promise:
    plain = _plain_features(candidates, goals)
    ranks = plain @ _WEIGHTS[: plain.shape[1]]
    shortlist = (-ranks).argpartition(SHORTLIST)[:SHORTLIST] if len(ranks) > SHORTLIST else np.arange(len(ranks))
    ties = ties_of(candidates.chart, candidates.sites[shortlist])
    features = np.concatenate((plain[shortlist], np.log1p(ties.sum(2).T / 2)), 1)
    ranks[shortlist] = np.where(ties[-1].any(1), _OF_TWIN, features @ _WEIGHTS)
    return Promise(ranks, shortlist, features, ties)


def _plain_features(candidates: Candidates, goals: list[Statement]) -> Numbers:
    chart, sites, site_of, made = candidates.chart, candidates.sites, candidates.site_of, candidates.made
    table = np.zeros((len(WAYS) + len(_OF_OTHERS), len(sites)))
    makers, far, asked, on_a_segment = table[len(WAYS) :]
    table[made.ways, site_of] = 1
    makers[:], far[:] = np.log(np.bincount(site_of)), np.abs(sites)
    in_goal = np.zeros(chart.count + 1)
    in_goal[[point for goal in goals for point in goal.points]] = 1
    points = np.ascontiguousarray(made.parts[:, :, 1:].reshape(-1, 6).T)
    np.maximum.at(asked, site_of, in_goal[points].sum(0) / (points >= 0).sum(0))
    a, b, c = points[:3]
    on_a_segment[site_of[np.where(c < 0, chart.named[a, b], chart.named[b, c]) & (made.parts[:, 1, 0] < 0)]] = 1
    return table.T
