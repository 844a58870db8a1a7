"""Finding equal things by sorting."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.intp]  # a row for each instance
Numbers = NDArray[np.float64]
Positions = NDArray[np.complex128]
Flags = NDArray[np.bool_]

SAME = 2e-8  # lengths are shares of the figure's size, and angles are in radians
CLEAR = 1e-4  # what differs by less, and is not the same, is left alone
OFF_SEAM = 0.1234567  # added to directions, so that lines along the axes are not where those wrap round
# Each item is paired with so many others, or with fewer in a figure as regular as a lattice. That bounds the memory.
_MOST_ALIKE, _MOST_PAIRS = 40, 100_000
_ORDERS = np.array([[1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]])


def alike(keys: Numbers, tolerance: float = SAME, most: int = _MOST_ALIKE) -> tuple[Points, Points]:
    """The places of each two equal keys, the lower first."""
    order = keys.argsort()
    ranked = keys[order]
    starts = (ranked[1:] - ranked[:-1] < tolerance).nonzero()[0]
    if not len(starts):
        return starts, starts
    counts = np.minimum(ranked.searchsorted(ranked[starts] + tolerance) - starts - 1, most)
    ends = counts.cumsum()
    if ends[-1] > _MOST_PAIRS:
        counts = np.minimum(counts, max(_MOST_PAIRS // len(starts), 1))
        ends = counts.cumsum()
    one = order[starts.repeat(counts)]
    other = order[np.arange(1, ends[-1] + 1) + (starts - ends + counts).repeat(counts)]
    return np.minimum(one, other), np.maximum(one, other)


def classes(keys: Numbers, tolerance: float = SAME) -> tuple[Points, Points]:
    """The place of the first key of each value, and the class of each key."""
    order = keys.argsort()
    fresh = np.concatenate(([True], np.diff(keys[order]) > tolerance))[: len(keys)]
    labels = np.empty(len(keys), np.intp)
    labels[order] = fresh.cumsum() - 1
    return np.minimum.reduceat(order, fresh.nonzero()[0]) if len(keys) else order, labels


def key_of_position(positions: Positions) -> Numbers:
    return positions.real + 0.7390851 * positions.imag


def key_of_circle(centres: Positions, radii: Numbers) -> Numbers:
    return key_of_position(centres) + 0.5671433 * radii


def similar(
    corners: Points, sides: Numbers, kinds: Flags | int = 0, most: int = _MOST_ALIKE
) -> tuple[Points, Points, Points]:
    """Each two triangles of one shape and kind: their places, and their six corners in matching order.

    The corners face the sides, which rise. An isosceles triangle comes in each of its orders, so it meets itself.
    """
    shapes, count = sides[:, :2] / sides[:, 2:], len(corners)
    low, high = shapes[:, 1] - shapes[:, 0] < SAME, shapes[:, 1] > 1 - SAME
    both = low & high
    orders, again = np.array((low, high, both, both, both)).nonzero()
    corners = np.concatenate((corners, corners[again[:, None], _ORDERS[orders]]))
    owners = np.concatenate((np.arange(count), again))
    one, other = alike((shapes[:, 0] + 0.7390851 * shapes[:, 1] + 2 * kinds)[owners], SAME, most)
    kept = (one < count) & (one <= owners[other])
    one, other = one[kept], other[kept]
    return one, owners[other], np.concatenate((corners[one], corners[other]), 1)
