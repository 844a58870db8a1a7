"""How promising each site for an auxiliary point is, by a heuristic: the more coincidences, the better."""

import math

import numpy as np

from ..language.deadline import check_time
from .candidates import WAYS, Candidates
from .equations import Statement
from .sorting import SAME, Numbers, Positions, classes, key_of_position

_AT_A_TIME = 4000

COUNTS = (
    "lines through",
    "drawn lines through",
    "circles through",
    "equal distances",
    "right angles",
    "directions",
    "lengths",
)
FEATURES = (*WAYS, *COUNTS, "makers", "twin", "far", "goal", "drawn parents")
WEIGHTS = {
    "midpoint": 3,
    "mirror": 1.5,
    "foot": 1.5,
    "reflect": 1.5,
    "circle": 1.5,
    "parallelogram": 0.3,
    "orthocenter": 1,
    "incenter": 1,
    "excenter": 0.5,
    "drawn lines": 2,
    "drawn line and line": 0.7,
    "drawn line and circle": 2,
    "line and circle": 1,
    "circles": 2,
    "lines through": 1,
    "drawn lines through": 0.5,
    "circles through": 1,
    "equal distances": 0.5,
    "right angles": 0.3,
    "directions": 0.3,
    "makers": 0.3,
    "twin": -1,
    "far": -0.3,
    "goal": 0.5,
    "drawn parents": 0.7,
}


def promise(candidates: Candidates, goals: list[Statement]) -> Numbers:
    """For each site, the logarithm of the odds of choosing it."""
    return features(candidates, goals) @ np.array([WEIGHTS.get(name, 0.0) for name in FEATURES])


def features(candidates: Candidates, goals: list[Statement]) -> Numbers:
    chart, sites, site_of, made = candidates.chart, candidates.sites, candidates.site_of, candidates.made
    table = np.zeros((len(sites), len(FEATURES)))
    table[site_of, made.ways] = 1
    for start in range(0, len(sites), _AT_A_TIME):
        check_time()
        some = slice(start, start + _AT_A_TIME)
        counts, twin = _coincidences(candidates, sites[some])
        table[some, len(WAYS) : len(WAYS) + len(COUNTS)] = np.log1p(counts) * ~twin[:, None]
        table[some, FEATURES.index("twin")] = twin
    twin = table[:, FEATURES.index("twin")] > 0
    table[twin, : len(WAYS)] = 0
    table[twin, FEATURES.index("twin")] = 9
    table[:, FEATURES.index("makers")] = np.log(np.bincount(site_of)) * ~twin
    table[:, FEATURES.index("far")] = np.abs(sites)
    asked = np.zeros(chart.count + 1)
    asked[[point for goal in goals for point in goal.points]] = 1
    points = made.parts[:, :, 1:].reshape(-1, 6)
    np.maximum.at(table[:, FEATURES.index("goal")], site_of, asked[points].sum(1) / (points >= 0).sum(1))
    a, b, c = points.T[:3]
    named = np.where(c < 0, chart.named[a, b], chart.named[b, c]) & (made.parts[:, 1, 0] < 0)
    np.maximum.at(table[:, FEATURES.index("drawn parents")], site_of, named)
    return table


def _coincidences(candidates: Candidates, sites: Positions) -> tuple[Numbers, np.ndarray]:
    chart = candidates.chart
    towards = chart.positions - sites[:, None]
    distances, directions = np.abs(towards), np.angle(towards) + 0.1234567
    half_turns, quarter_turns = np.sort(directions % math.pi), np.sort(directions % (math.pi / 2))
    in_line = np.diff(half_turns) < SAME
    lines = in_line.sum(1) - (in_line[:, 1:] & in_line[:, :-1]).sum(1)
    drawn, circles = chart.lines.pick(chart.drawn), chart.circles
    circles = circles.pick(classes(key_of_position(circles.origins) + 0.5671433 * circles.spans.real)[0])
    on_drawn = (np.abs(((sites[:, None] - drawn.origins) * drawn.spans.conj()).imag) < SAME).sum(1)
    on_circles = (np.abs(np.abs(sites[:, None] - circles.origins) - circles.spans.real) < SAME).sum(1)
    ranked = np.sort(distances)
    equal = (np.diff(ranked) < SAME).sum(1)
    right = (np.diff(quarter_turns) < SAME).sum(1) - in_line.sum(1)
    known = _among(quarter_turns, (np.angle(drawn.spans) + 0.1234567) % (math.pi / 2))
    lengths = _among(ranked, chart.truths.lengths[chart.named])
    counts = np.array((lines, on_drawn, on_circles, equal, np.maximum(right, 0), known, lengths)).T
    return counts, ranked[:, 0] < SAME


def _among(rows: Numbers, values: Numbers) -> np.ndarray:
    """How many different values of each sorted row are among `values`."""
    values = np.append(np.sort(values), np.inf)
    found = values[values.searchsorted(rows - SAME)] < rows + SAME
    found[:, 1:] &= np.diff(rows) > SAME
    return found.sum(1)


def way_weights() -> Numbers:
    """The odds among several ways of making one site."""
    return np.exp([WEIGHTS.get(way, 0.0) for way in WAYS])
