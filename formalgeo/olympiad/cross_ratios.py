"""Equal cross-ratios in a figure.

For any four points, the products AB·CD, AC·DB and AD·BC of complex numbers add up to 0, so they are the sides of a
triangle: that which an inversion about A makes of BCD. Such triangles are similar by the same tests as any others.
"""

from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from .sorting import CLEAR, Points, Positions, similar

MOST_POINTS = 40  # their quadruples take too much memory beyond this
_MOST_ALIKE = 8


class CrossRatios(NamedTuple):
    """Two quadruples, or a quadruple and a triangle, that run the same way or opposite ways."""

    direct_quadruples: Points
    mirrored_quadruples: Points
    direct_inversions: Points
    mirrored_inversions: Points


@lru_cache(maxsize=8)
def _quadruples_of(count: int) -> Points:
    """Of these points and one more before them, numbered -1, which is at infinity."""
    return np.fromiter(chain.from_iterable(combinations(range(-1, count), 4)), np.intp).reshape(-1, 4)


def cross_ratios(vectors: Positions) -> CrossRatios:
    """`vectors` runs from each point to each, and is 0 between two that are too near."""
    count = len(vectors) * (len(vectors) <= MOST_POINTS)
    vectors = np.concatenate((vectors, np.ones((1, len(vectors)))))
    quadruples = _quadruples_of(count)
    sides = _sides(vectors, quadruples)
    lengths = np.abs(sides)
    order = lengths.argsort(1) + np.arange(0, lengths.size, 3)[:, None]
    lengths = lengths.take(order)
    proper = np.abs((sides[:, 0] * sides[:, 1].conj()).imag) > CLEAR * lengths[:, 1] * lengths[:, 2]
    apexes = quadruples[proper, 0]
    one, other, corners = similar(quadruples[:, 1:].take(order)[proper], lengths[proper], most=_MOST_ALIKE)
    # Triangles come first, so the second of a pair is never the only one at infinity.
    pairs = np.concatenate((apexes[other, None], corners[:, 3:], apexes[one, None], corners[:, :3]), 1)
    pairs = pairs[pairs[:, 0] >= 0]
    first, second = (_sides(vectors, half) for half in (pairs[:, :4], pairs[:, 4:]))
    same, finite = (first[:, 0] / first[:, 1]).imag * (second[:, 0] / second[:, 1]).imag > 0, pairs[:, 4] >= 0
    inversions = np.delete(pairs, 4, 1)
    return CrossRatios(
        pairs[finite & same], pairs[finite & ~same], inversions[~finite & same], inversions[~finite & ~same]
    )


def _sides(vectors: Positions, quadruples: Points) -> Positions:
    return vectors[quadruples[:, :1], quadruples[:, 1:]] * vectors[quadruples[:, [2, 3, 1]], quadruples[:, [3, 1, 2]]]
