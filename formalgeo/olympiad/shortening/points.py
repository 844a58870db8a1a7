"""The auxiliary points that a geometer would try first."""

from collections.abc import Sequence

import numpy as np

from ..candidates import WAYS, Candidates
from ..closure import Closure
from ..equations import Statement
from ..extension import Auxiliary
from ..loci import Chart
from ..promise import promise

# From the easiest to say.
_PLAIN = ("midpoint", "drawn lines", "foot", "mirror", "drawn line and circle", "circle", "orthocenter", "reflect")


def natural_points(closure: Closure, goals: Sequence[Statement], count: int) -> list[Auxiliary]:
    """The most promising first. None falls on a point of the figure."""
    candidates = Candidates(Chart(closure, list(goals)))
    if not len(candidates.sites):
        return []
    ranks, found = promise(candidates, list(goals)).ranks, list[Auxiliary]()
    ease = np.array([_PLAIN.index(way) if way in _PLAIN else len(_PLAIN) for way in WAYS])[candidates.made.ways]
    easiest = np.full(len(ranks), len(_PLAIN))
    np.minimum.at(easiest, candidates.site_of, ease)
    for site in (-ranks).argsort(kind="stable").tolist():
        if len(found) < count and easiest[site] < len(_PLAIN):
            index = int(((candidates.site_of == site) & (ease == easiest[site])).argmax())
            position = candidates.position(index)
            if np.abs(closure.truths.positions - position).min() > 0.02 * closure.truths.size:
                found.append(Auxiliary(tuple(candidates.uses(index)), position))
    return found
