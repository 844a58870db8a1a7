"""How well a figure looks. Where the givens leave freedom, nothing should be crowded, thin, or special by accident."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, pairwise
from typing import TypeVar

import numpy as np

from ..coordinates.placement import Value
from ..coordinates.plane import Circle

Figure = TypeVar("Figure")


def awkwardness(at: Mapping[str, complex], lines: Sequence[Sequence[str]], circles: Iterable[Circle]) -> float:
    """Each line has its points in order. What the givens force costs the same in every figure that meets them."""
    rings = list(circles)
    rims = [centre + radius * way for centre, radius in rings for way in (1, 1j, -1, -1j)]
    places = np.array([*at.values(), *rims], complex)
    size = abs(places[:, None] - places).max(initial=0) or 1.0
    points = places[: len(at)]
    gaps = abs(points[:, None] - points)[np.triu_indices(len(at), 1)] / size
    cost = 3 * _near(gaps, 0.14) + 6 * _near(gaps, 0.05) + float((0.1 / (gaps + 0.005)).sum())
    cost += 12 * max(0.0, 0.6 - _stoutness(places)) ** 2
    for centre, radius in rings:
        cost += _near((abs(points - centre) - radius) / size, 0.05) + 3 * _near(np.array([radius / size]), 0.1)
    a, b, c = np.array(list(combinations(points, 3)), complex).reshape(-1, 3).T
    cost += _near(((b - a).conj() * (c - a)).imag / (abs(a - b) + abs(b - c) + abs(c - a) + 1e-9 * size) / size, 0.01)
    if not lines:
        return cost
    starts, ends = np.array([(at[line[0]], at[line[-1]]) for line in lines], complex).T
    seen = (points[:, None] - starts) / (ends - starts)
    cost += 1.5 * _near(abs(seen - seen.real.clip(0, 1)) * abs(ends - starts) / size, 0.06)
    first, second = np.triu_indices(len(lines), 1)
    turns = abs(np.angle(((ends - starts)[first] / (ends - starts)[second]) ** 2, deg=True)) / 2
    meet: Value = np.array([len({*one} & {*other}) for one, other in combinations(lines, 2)]) > 0
    cost += 2.5 * _near(turns[meet], 24) + 0.7 * _near(turns[~meet], 10) + _near(90 - turns[meet], 11)
    cost += 1.5 * _near(90 - turns[meet], 5) + 2 * _near(turns[~meet], 7)
    pieces = dict.fromkeys(pair for line in lines for pair in (*pairwise(line), (line[0], line[-1])))
    lengths = [[abs(at[a] - at[b]) for a, b in pair] for pair in combinations(pieces, 2) if {*pair[0]} & {*pair[1]}]
    ratios = np.diff(np.log(np.array(lengths).reshape(-1, 2) + 1e-12 * size))
    return cost + 0.5 * _near(ratios, 0.14) + _near(ratios, 0.06)


def _near(values: Value, reach: float) -> float:
    """About how many of them are near zero."""
    return float(np.exp(-((values / reach) ** 2)).sum())


def _stoutness(places: Value) -> float:
    """From 0 for places in line, to 1 for those that spread alike in all directions."""
    about = places - places.mean() if places.size else places
    whole, lean = (abs(about) ** 2).sum(), abs((about**2).sum())
    return float(np.sqrt(max(0.0, whole - lean) / (whole + lean))) if whole else 1.0


def arrangement(at: Mapping[str, complex]) -> list[int]:
    """For each three points, which way they turn, or their order on a line. A proof may have read any of these."""
    a, b, c = np.array(list(combinations(at.values(), 3)), complex).reshape(-1, 3).T
    least = 1e-8 * abs(a - c).max(initial=0) ** 2
    seen, onward = (b - a).conj() * (c - a), ((b - a).conj() * (c - b)).real
    orders = 2 + (onward > least) + 2 * (seen.real < -least)
    return list(np.where(abs(seen.imag) > least, np.sign(seen.imag), orders))


def improved(
    figure: Figure, moves: Callable[[Figure, float], Iterable[Figure]], cost: Callable[[Figure], float], rounds: int
) -> Figure:
    """`moves` gives figures about so far from one. It stops at once if the givens fix the shape."""
    least, still = cost(figure), 0
    for reach in np.geomspace(0.35, 0.08, rounds):
        tried = [(cost(other), other) for other in moves(figure, float(reach))]
        still = still + 1 if all(abs(each - least) < 1e-4 for each, _ in tried) else -rounds
        if still > 1 and tried:
            break
        least, figure = min([(least, figure), *tried], key=lambda pair: pair[0])
    return figure
