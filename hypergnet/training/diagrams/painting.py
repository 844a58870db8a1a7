"""The generator's figures, painted in many styles. The labels and marks need not be true of them."""

import cmath
import math
import random
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from formalgeo.coordinates import plane
from formalgeo.coordinates.plane import Circle, unit
from formalgeo.generator.problems import random_scene

from .canvas import LETTER, Canvas, Colour, arc
from .example import Curve

_INKS = ((0, 114, 188), (0, 90, 150), (200, 30, 40), (20, 130, 60), (110, 50, 160), (230, 130, 20), (77, 77, 255))
_ACCENTS = ((236, 0, 140), (236, 0, 140), (220, 40, 40), (0, 100, 0), *_INKS)
_MARGIN = 4 * LETTER
_NEAR = 1e-3


class Style(NamedTuple):
    paper: Colour
    ink: Colour
    accent: Colour  # of marks
    text: Colour
    width: int


class Wedge(NamedTuple):
    """The angle from one ray to the next."""

    vertex: complex
    start: float
    sweep: float

    def at(self, distance: float, share: float = 0.5) -> complex:
        return self.vertex + cmath.rect(distance, self.start + share * self.sweep)


class Painted(NamedTuple):
    canvas: Canvas
    style: Style
    named: dict[str, complex]
    lines: list[Curve]  # each with all its points, in order
    circles: list[Circle]

    def wedges(self, vertex: complex) -> list[Wedge]:
        ends = [end for line in self.lines if vertex in line for end in (line[0], line[-1]) if end != vertex]
        ways = sorted(cmath.phase(end - vertex) for end in ends)
        return [Wedge(vertex, a, b - a) for a, b in pairwise((*ways, ways[0] + math.tau))] if ways else []


def _style(chance: random.Random) -> Style:
    def dark(most: int) -> Colour:
        return (chance.choice((0, chance.randint(0, most))),) * 3

    paper = chance.choices(((255,) * 3, (253, 248, 227), _tint(chance)), (8, 1, 1))[0]
    ink = dark(90) if chance.random() < 0.65 else chance.choice(_INKS)
    accent = ink if chance.random() < 0.65 else chance.choice(_ACCENTS)
    text = dark(60) if chance.random() < 0.85 else chance.choice((ink, accent))
    return Style(paper, ink, accent, text, chance.choice((1, 1, 2, 2, 2, 3, 4)))


def _tint(chance: random.Random, least: int = 215) -> Colour:
    return tuple(chance.randint(least, 255) for _ in range(3))


def _circle(entry: dict[str, Any], at: dict[str, complex], scale: float) -> Circle:
    if "centre" in entry:
        return Circle(at[entry["centre"]], entry["radius"] * scale)
    return plane.circle_through([at[point] for point in entry["points"]]) or Circle(0, 0)


def _whole_lines(segments: list[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    lines: list[tuple[complex, complex]] = []
    for ends in segments:
        for a, b in list(lines):
            in_line = all(abs(plane.foot(end, a, b) - end) < _NEAR for end in ends)
            if in_line and plane.span((a, b, *ends)) < abs(a - b) + abs(ends[0] - ends[1]) + _NEAR:
                lines.remove((a, b))
                ends = max(combinations((a, b, *ends), 2), key=plane.span)
        lines.append(ends)
    return lines


def _is_on(place: complex, a: complex, b: complex) -> bool:
    return abs(place - a) + abs(place - b) - abs(a - b) < _NEAR


def _with_crossings(points: Curve, lines: list[tuple[complex, complex]], circles: list[Circle]) -> Curve:
    found = [p for m, n in combinations(lines, 2) if (p := plane.meet(*m, *n)) and _is_on(p, *m) and _is_on(p, *n)]
    found += [p for m in lines for circle in circles for p in plane.line_and_circle(*m, circle) if _is_on(p, *m)]
    found += [p for pair in combinations(circles, 2) for p in plane.two_circles(*pair)]
    for place in found:
        if all(abs(place - other) > 1 for other in points):
            points = [*points, place]
    return points


def paint_figure(chance: random.Random) -> Painted:
    sketch, _ = random_scene(chance, chance.choice((0, 0, 1, 1, 2, 3)))
    turn = cmath.rect(1, chance.uniform(0, math.tau)) if chance.random() < 0.3 else 1
    at = {name: complex(*place) * turn for name, place in sketch["points"].items()}
    circles = [_circle(entry, at, 1) for entry in sketch["circles"]]
    extent = [*at.values(), *(circle.centre + circle.radius * 1j**k for circle in circles for k in range(4))]
    low = complex(min(p.real for p in extent), min(p.imag for p in extent))
    size = complex(max(p.real for p in extent), max(p.imag for p in extent)) - low
    scale = LETTER * chance.uniform(8, chance.choice((18, 18, 28)) + len(at)) / max(size.real, size.imag)
    at = {name: (place - low) * scale + _MARGIN * (1 + 1j) for name, place in at.items()}
    circles = [_circle(entry, at, scale) for entry in sketch["circles"]]
    ends = _whole_lines([(at[segment[0]], at[segment[1]]) for segment in sketch["segments"]])
    points = _with_crossings(list(at.values()), ends, circles)
    lines = [sorted((p for p in points if _is_on(p, a, b)), key=lambda p: abs(p - a)) for a, b in ends]
    style = _style(chance)
    painted = Painted(Canvas(size * scale + 2 * _MARGIN * (1 + 1j), style.paper, chance), style, at, lines, circles)
    painted.canvas.example.points = points
    is_filled = chance.random() < 0.25
    _paint_ground(painted, is_filled, chance)
    _paint_strokes(painted, is_filled, chance)
    _paint_points(painted, chance)
    return painted


def _paint_ground(painted: Painted, is_filled: bool, chance: random.Random) -> None:
    canvas, picture = painted.canvas, painted.canvas.example.picture
    if is_filled:
        trios = [t for t in combinations(painted.named.values(), 3) if all(_is_drawn(painted, s) for s in _sides(t))]
        regions = [list(trio) for trio in trios] + [arc(*circle, 0, math.tau) for circle in painted.circles]
        corners = list(painted.named.values())[:4]  # the figure that the generator began with
        regions += [corners] * (len(corners) == 4 and all(_is_drawn(painted, side) for side in _sides(tuple(corners))))
        for region in chance.sample(regions, min(len(regions), chance.randint(1, 3))):
            canvas.fill(region, chance.choice((_tint(chance, 130), (chance.randint(150, 235),) * 3)), solid=False)
    if chance.random() < 0.07:  # squared or ruled paper
        step, shade = chance.randint(LETTER, 3 * LETTER), chance.choice((_tint(chance, 195), (215,) * 3))
        picture[chance.randrange(step) :: step] = shade
        if chance.random() < 0.7:
            picture[:, chance.randrange(step) :: step] = shade


def _sides(corners: tuple[complex, ...]) -> list[tuple[complex, complex]]:
    return list(pairwise((*corners, corners[0])))


def _is_drawn(painted: Painted, side: tuple[complex, complex]) -> bool:
    return any(side[0] in line and side[1] in line for line in painted.lines)


def _paint_strokes(painted: Painted, is_filled: bool, chance: random.Random) -> None:
    canvas, style = painted.canvas, painted.style
    for circle in painted.circles:
        on = [cmath.phase(p - circle.centre) for p in canvas.example.points if is_on_circle(p, circle)]
        start, sweep = 0.0, math.tau
        if len(on) > 1 and not is_filled and chance.random() < 0.3:  # just the arc that holds its points
            start, end = chance.choice(list(pairwise((*sorted(on), min(on) + math.tau))))[::-1]
            sweep = end - start + math.tau
        canvas.example.arcs.append(path := arc(*circle, start, sweep))
        canvas.stroke(path, style.ink, style.width, LETTER / 2 * (chance.random() < 0.04))
    for line in painted.lines:
        is_aid = chance.random() < 0.1
        colour = chance.choice((style.ink, style.accent)) if is_aid or chance.random() < 0.1 else style.ink
        canvas.stroke([line[0], line[-1]], colour, style.width, is_aid * chance.uniform(0.2, 0.7) * LETTER)
        canvas.example.lines.append([line[0], line[-1]])


def is_on_circle(place: complex, circle: Circle) -> bool:
    return abs(abs(place - circle.centre) - circle.radius) < 0.1


def _paint_points(painted: Painted, chance: random.Random) -> None:
    canvas, style = painted.canvas, painted.style
    has_dots, has_heads, radius = chance.random() < 0.3, chance.random() < 0.5, chance.uniform(0.12, 0.27) * LETTER
    colour, barb = chance.choice((style.ink, style.ink, style.text, style.accent)), chance.choice((0, 0, style.width))
    for place in painted.named.values():
        through = [line for line in painted.lines if place in line]
        strokes = len(through) + sum(is_on_circle(place, circle) for circle in painted.circles)
        is_end = strokes == len(through) == 1 and place in (through[0][0], through[0][-1])
        if is_end and has_heads:
            way = unit(2 * place - through[0][0] - through[0][-1])
            canvas.head(place + way * 2, way, 0.75 * LETTER, style.ink, barb)
        elif has_dots or (strokes < 2 and not is_end):
            canvas.fill(arc(place, radius + style.width / 2, 0, math.tau), colour)
