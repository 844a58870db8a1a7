"""How a site for an auxiliary point would stand to each point of the figure."""

import math

import numpy as np
from numpy.typing import NDArray

from .loci import Chart
from .sorting import OFF_SEAM, SAME, Flags, Numbers, Positions, classes, key_of_circle

# Seen from the site, the point is in line with another; as far as another; at right angles to another; on a line or
# circle that matters; in a direction along or across a drawn line; as far as a named segment is long; or at the site.
TIES = ("in line", "as far", "at right angles", "on a drawn line", "on a circle", "along a line", "as long", "twin")


def ties_of(chart: Chart, sites: Positions) -> NDArray[np.bool_]:
    """[tie, site, point]"""
    towards = chart.positions - sites[:, None]
    distances = np.abs(towards)
    turns = (np.arctan2(towards.imag, towards.real) + OFF_SEAM) / math.pi
    halves, quarters = turns - np.floor(turns), 2 * turns - np.floor(2 * turns)
    in_line = _paired(halves)
    drawn, circles = chart.lines.pick(chart.drawn), chart.circles
    circles = circles.pick(classes(key_of_circle(circles.origins, circles.spans.real))[0])
    on_drawn = np.abs(((sites[:, None] - drawn.origins) * drawn.spans.conj()).imag) < SAME
    on_circle = np.abs(np.abs(sites[:, None] - circles.origins) - circles.spans.real) < SAME
    return np.array(
        (
            in_line,
            _paired(distances),
            _paired(quarters, halves),
            on_drawn.astype(np.float32) @ drawn.members.astype(np.float32) > 0,
            on_circle.astype(np.float32) @ circles.members.astype(np.float32) > 0,
            _among(quarters, 2 * (np.angle(drawn.spans) + OFF_SEAM) / math.pi % 1) & ~in_line,
            _among(distances, chart.truths.lengths[chart.named]),
            distances < SAME,
        )
    )


def _paired(values: Numbers, unlike: Numbers | None = None) -> Flags:
    """Whether each value has its equal in its row. With `unlike`, the two must differ in that."""
    order = (values if unlike is None else values + 4 * SAME * unlike).argsort(1)
    order += np.arange(0, values.size, values.shape[1])[:, None]
    ranked = values.take(order)
    same = np.abs(ranked[:, 1:] - ranked[:, :-1]) < SAME
    if unlike is not None:
        same &= np.abs(np.diff(unlike.take(order))) > 0.25
    paired = np.zeros(values.size, bool)
    paired[order[:, 1:][same]] = paired[order[:, :-1][same]] = True
    return paired.reshape(values.shape)


def _among(rows: Numbers, values: Numbers) -> Flags:
    values = np.append(np.sort(values), np.inf)
    return values[values.searchsorted(rows - SAME)] < rows + SAME
