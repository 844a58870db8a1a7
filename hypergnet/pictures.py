"""What the network sees, drawn on matplotlib axes. Each function gives what a colour bar needs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from textwrap import shorten
from typing import Any

import numpy as np
from matplotlib import colormaps, patches
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize
from matplotlib.patheffects import withStroke
from torch import Tensor
from torch.nn.functional import normalize

from formalgeo import InputError
from formalgeo.coordinates.plane import Circle, span
from formalgeo.explain.figures.clauses import circles_named, paths_of, segments_named
from formalgeo.language.terms import ANGLE, LENGTH, Fact, quantities

from .agent.encoding import Encoding
from .agent.hinting import figure_of
from .agent.progress import Progress
from .agent.siting import Sites
from .agent.starting import with_own_names
from .hypertree.serialise import letters_of

_HEAT, _INK, _GOAL = colormaps["YlOrRd"], "#334155", "#2563eb"
_FAINTEST = 1e-4  # odds below this have one colour
_MARGIN = 0.3  # of the figure's span: sites farther out are left off


def token_likeness(axes: Axes, tokens: Tensor, labels: Sequence[str]) -> ScalarMappable:
    """The cosine between each two rows of `tokens`, such as one layer of `Network.token_vectors`."""
    unit = normalize(tokens.detach().float(), dim=-1)
    axes.set_xticks(range(len(labels)), labels, rotation=90, fontsize=7)
    axes.set_yticks(range(len(labels)), labels, fontsize=7)
    return axes.imshow((unit @ unit.T).numpy(), vmin=0, vmax=1)


def attention_on_hypertree(axes: Axes, encoding: Encoding) -> ScalarMappable:
    """Each node stands to the right of its premises, and the goal comes last."""
    edges = encoding.graph["supports"].edge_index.T.tolist()
    depths = [{"figure": 0, "given": 1}.get(row[0], 2) for row in encoding.edge_sequences]
    for premise, conclusion in sorted(edges, key=lambda edge: edge[1]):
        depths[conclusion] = max(depths[conclusion], depths[premise] + 1)
    depths[0] = max(depths) + 1
    sizes, seen, at = Counter(depths), Counter[int](), []
    for depth in depths:
        seen[depth] += 1
        at.append((depth, 1 - (seen[depth] - 0.5) / sizes[depth]))
    heat, boxes = _heat(encoding.attention.tolist()), []
    for node, (statement, weight) in enumerate(zip(encoding.statements, encoding.attention.tolist(), strict=True)):
        box = {
            "boxstyle": "round",
            "fc": _colour(heat, weight),
            "ec": _INK if node else _GOAL,
            "lw": 0.5 if node else 2,
        }
        words, ink = (
            "Goal: " * (not node) + shorten(statement, 30),
            "white" if weight > 0.6 * encoding.attention.max() else "black",
        )
        boxes.append(axes.text(*at[node], words, ha="center", va="center", fontsize=8, color=ink, bbox=box))
    for premise, conclusion in edges:
        arrow = {"arrowstyle": "->", "color": _INK, "lw": 0.7, "patchA": boxes[premise], "patchB": boxes[conclusion]}
        axes.annotate("", at[conclusion], at[premise], arrowprops=arrow, zorder=1)
    axes.set(xlim=(min(depths) - 0.5, depths[0] + 0.5), ylim=(0, 1))
    axes.set_axis_off()
    return heat


def attention_on_figure(axes: Axes, progress: Progress, encoding: Encoding) -> ScalarMappable:
    """Each node's attention is shared among the segments and angles that it names, or else among its points."""
    if progress.problem.script or not (figure := figure_of(setting := progress._state.setting)) or not figure.at:
        raise InputError("attention is drawn on a school problem's figure, which must meet its givens")
    at, shares, lines = figure.at, dict[str, float](), list(setting.figure.incidence.lines())
    for term, weight in zip(encoding.terms[1:], encoding.attention[1:].tolist(), strict=True):
        parts = list(dict.fromkeys(part for part in _parts(term, lines) if set(part) <= at.keys()))
        for part in parts:
            shares[part] = shares.get(part, 0.0) + weight / len(parts)
    heat, radius = _heat(shares.values()), span(list(at.values())) / 14
    for part, share in sorted(shares.items(), key=lambda pair: -figure.length(pair[0]) if len(pair[0]) == 2 else 0):
        places, colour = [at[point] for point in part], _colour(heat, share)
        if len(part) == 3:
            end, start = (np.angle(place - places[1], deg=True) for place in places[::2])
            size = radius * (1.6 - figure.angle(part) / 240)  # the parts of an angle show beyond the whole
            axes.add_patch(patches.Wedge(_xy(places[1]), size, start, end, fc=colour, ec="white", zorder=1 - size))
        else:
            width = _width(part, lines)
            axes.plot(
                *_xy(np.array(places)),
                marker="o" * (len(part) == 1),
                ms=14,
                lw=width,
                solid_capstyle="butt",
                color=colour,
                zorder=2,
            )
    _draw_figure(axes, at, lines, figure.circles.values(), {point: with_own_names(setting, point) for point in at})
    return heat


def sites_on_figure(axes: Axes, sites: Sites) -> ScalarMappable:
    """The goal is blue. A site is a star if the closure reaches the goal with it."""
    at, clauses = sites.points, sites.script.clauses
    _draw_figure(axes, at, segments_named(clauses), circles_named(clauses, at), {point: point.upper() for point in at})
    for pair in (pair for goal in sites.script.goals for path in paths_of(goal) for pair in pairwise(path)):
        axes.plot(*_xy(np.array([at[point] for point in pair])), color=_GOAL, lw=2)
    heat = ScalarMappable(LogNorm(_FAINTEST, 1, clip=True), _HEAT)
    for site in reversed(sites.best):
        marker, size = ("*", 15) if site.enough else ("o", 6)
        axes.plot(*_xy(site.position), marker, ms=size, mfc=_colour(heat, site.odds), mec=_INK, mew=0.4, zorder=4)
    (x, y), margin = _xy(np.array(list(at.values()))), _MARGIN * span(list(at.values()))
    axes.set(xlim=(x.min() - margin, x.max() + margin), ylim=(y.min() - margin, y.max() + margin))
    return heat


def _parts(term: Any, lines: Sequence[str]) -> list[str]:
    """A point has one letter, a segment two and an angle three."""
    if isinstance(term, Fact):
        groups = term.points.split(",")
        if list(map(len, groups)) == [3, 3] and "Between" not in term.predicate:  # two angles, and not two triangles
            return groups
        rings = (group + group[:1] * (not any(set(group) <= set(line) for line in lines)) for group in groups)
        named = [pair for ring in rings for pair in pairwise(ring) if any(set(pair) <= set(line) for line in lines)]
        parts = ["".join(sorted(pair)) for pair in named if pair[0] != pair[1]]
    else:
        parts = ["".join(sorted(q.points)) for q in quantities(term) if q.attribute == LENGTH]
        parts += [q.points for q in quantities(term) if q.attribute == ANGLE]
    return parts or list(letters_of(term))


def _width(part: str, lines: Sequence[str]) -> int:
    """A whole segment is wider than its parts, which lie on top of it."""
    within = (abs(line.index(part[0]) - line.index(part[-1])) for line in lines if set(part) <= set(line))
    return 7 * next(within, 1)


def _draw_figure(
    axes: Axes,
    at: Mapping[str, complex],
    segments: Iterable[Sequence[str]],
    circles: Iterable[Circle],
    names: Mapping[str, str],
) -> None:
    for segment in segments:
        axes.plot(*_xy(np.array([at[point] for point in segment])), color=_INK, lw=0.8, zorder=3)
    for centre, radius in circles:
        axes.add_patch(patches.Circle(_xy(centre), radius, fill=False, ec=_INK, lw=0.5))
    middle = sum(at.values()) / len(at)
    for point, place in at.items():
        outward = 13 * np.exp(1j * np.angle(place - middle))
        axes.plot(*_xy(place), "o", color="black", ms=3, zorder=5)
        label = axes.annotate(names[point], _xy(place), _xy(outward), textcoords="offset points", zorder=6)
        label.set(ha="center", va="center", path_effects=[withStroke(linewidth=3, foreground="white")])
    axes.set_aspect("equal")
    axes.margins(0.1)
    axes.set_axis_off()


def _heat(weights: Iterable[float]) -> ScalarMappable:
    return ScalarMappable(Normalize(0, max(weights, default=1.0)), _HEAT)


def _colour(heat: ScalarMappable, weight: float) -> Any:
    return heat.to_rgba(np.array([weight]))[0]


def _xy(place: Any) -> tuple[Any, Any]:
    return place.real, place.imag
