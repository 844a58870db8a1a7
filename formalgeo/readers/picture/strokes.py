"""Straight lines and circles, fitted to the network's maps."""

import cmath
import math
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...coordinates import plane
from ...language import limits
from ...language.deadline import check_time
from ...language.errors import LimitError
from .maps import LETTER, STRIDE, Map
from .pixels import Floats, sampled
from .view import View, of_cell

Places = NDArray[np.complexfloating]
Segment = tuple[complex, complex]
_BAND = 2.6  # pixels to each side of a stroke that count as its own
_GAP = round(0.6 * LETTER)  # the longest in a stroke
_SHORTEST = 0.9 * LETTER
_STEPS = 180  # round a circle
_CROWDED = f"the picture is no diagram, or has more than the limit of {limits.PICTURE_STROKES} lines and circles"


class Ring(NamedTuple):
    centre: complex
    radius: float
    squash: complex  # a photograph makes an oval of it: its radius is larger by this much along half this phase
    drawn: tuple[bool, ...]  # at equal steps round it

    def at(self, turn: float) -> complex:
        return self.centre + cmath.rect(self.radius + plane.dot(self.squash, cmath.rect(1, 2 * turn)), turn)

    def turn(self, place: complex) -> float:
        return cmath.phase(place - self.centre)

    def off(self, place: complex) -> float:
        return abs(place - self.at(self.turn(place)))

    def with_chord(self, chord: Segment) -> "Ring":
        """Drawn also where a line was found that is really a part of it."""
        steps = {round(self.turn(place) / math.tau * _STEPS) % _STEPS for place in np.linspace(*chord, 40)}
        return self._replace(drawn=tuple(drawn or step in steps for step, drawn in enumerate(self.drawn)))

    def is_drawn(self, turn: float, slack: float = 0) -> bool:
        """There, or within so many pixels."""
        step, more = round(turn / math.tau * _STEPS), round(slack / self.radius / math.tau * _STEPS)
        return any(self.drawn[(step + other) % _STEPS] for other in range(-more, more + 1))


def _cells(values: Floats, least: float) -> tuple[Places, Floats]:
    rows, columns = np.nonzero(values > least)
    return (columns + 1j * rows) * STRIDE + of_cell(0), values[rows, columns]


def _along(places: Places, segment: Segment) -> Places:
    """The places in the segment's own frame: how far along it, and how far off."""
    return (places - segment[0]) * plane.unit(segment[1] - segment[0]).conjugate()


def near(places: Places, segment: Segment, band: float = _BAND) -> NDArray[np.bool_]:
    own = _along(places, segment)
    return (abs(own.imag) < band) & (own.real > -band) & (own.real < abs(segment[1] - segment[0]) + band)


def find_lines(view: View) -> list[Segment]:
    (places, weights), ridge = _cells(view.maps[Map.LINE], 0.3), view.whole(Map.LINE)
    pieces = cv2.HoughLinesP((view.maps[Map.LINE] > 0.45).astype(np.uint8), 1, math.pi / 180, 6, None, 5, 1)
    seeds = (
        [(of_cell(complex(a, b)), of_cell(complex(c, d))) for a, b, c, d in np.reshape(pieces, (-1, 4))]
        if pieces is not None
        else []
    )
    lines: list[Segment] = []
    free = np.ones(len(places), bool)
    for seed in sorted(seeds, key=lambda ends: -abs(ends[0] - ends[1])):
        check_time()
        if (free & near(places, seed, 2)).sum() >= 4 and (line := _grown(seed, places, weights, ridge)):
            if (free & near(places, line)).sum() >= 5:
                lines.append(line)
                free &= ~near(places, line, _BAND + 0.4)
        if len(lines) > 3 * limits.PICTURE_STROKES:
            raise LimitError(_CROWDED)
    lines = _needed(_joined(lines, ridge + view.whole(Map.CIRCLE)), places[weights > 0.5])
    if len(lines) > limits.PICTURE_STROKES:
        raise LimitError(_CROWDED)
    return [_refitted(line, [other for other in lines if other != line], places, weights) for line in lines]


def _fitted(places: Places, weights: Floats) -> tuple[complex, complex]:
    """The middle and the direction."""
    middle = complex(np.average(places, weights=weights))
    return middle, cmath.rect(1, cmath.phase((weights * (places - middle) ** 2).sum()) / 2)


def _grown(line: Segment, places: Places, weights: Floats, ridge: Floats) -> Segment | None:
    """Fitted and lengthened in turn, as far as the ridge goes."""
    for _ in range(5):
        if (own := near(places, line)).sum() < 3:
            return None
        middle, way = _fitted(places[own], weights[own] ** 2)
        steps = np.arange(max(ridge.shape) * 1.5)
        ends = []
        for ray in (-way, way):
            on = np.flatnonzero(sampled(ridge, middle + steps * ray) > 0.4)
            breaks = np.flatnonzero(np.diff(on, prepend=0, append=10**6) > _GAP)
            ends.append(middle + ray * (max(0, on[breaks[0] - 1] - 1.5) if breaks[0] else 0))
        before, line = line, (complex(ends[0]), complex(ends[1]))
        if (length := abs(line[0] - line[1])) < _SHORTEST:
            return None
        if abs(length - abs(before[0] - before[1])) < 1:
            break
    return line if sampled(ridge, np.linspace(*line, 40)).mean() > 0.55 else None


def _joined(lines: list[Segment], ridge: Floats) -> list[Segment]:
    """A long line comes in two parts if a photograph bends it, or if it runs in a circle's ink for some way."""
    for first, second in combinations(lines, 2):
        whole = max(combinations((*first, *second), 2), key=plane.span)
        if abs(_along(np.array([*first, *second]), whole).imag).max() < 1.8 + plane.span(whole) / 250:
            gap = plane.span(whole) - plane.span(first) - plane.span(second)
            if gap < LETTER or (gap < 5 * LETTER and (sampled(ridge, np.linspace(*whole, 100)) > 0.3).mean() > 0.95):
                return _joined([whole, *(line for line in lines if line not in (first, second))], ridge)
    return lines


def _needed(lines: list[Segment], places: Places) -> list[Segment]:
    """Without those that only cut across the ink of others."""
    covered = {line: near(places, line, _BAND + 0.4) for line in lines}
    while covered:
        count = np.sum(list(covered.values()), axis=0)
        alone = {line: (cells & (count == 1)).sum() for line, cells in covered.items()}
        spare = [line for line in covered if alone[line] < max(4, 0.12 * covered[line].sum())]
        if not spare:
            break
        del covered[min(spare, key=lambda line: alone[line] / (1 + covered[line].sum()))]
    return list(covered)


def _refitted(line: Segment, others: list[Segment], places: Places, weights: Floats) -> Segment:
    """To the ink that it shares with no other."""
    own = near(places, line, _BAND + 0.5)
    places, weights = places[own], weights[own]
    shared = np.any([near(places, other, _BAND + 0.5) for other in others], axis=0)
    middle, way = _fitted(places, weights**2 * np.where(shared, np.float32(0.1), np.float32(1)))
    return plane.foot(line[0], middle, middle + way), plane.foot(line[1], middle, middle + way)


def bend_at(view: View, start: complex, middle: complex, end: complex) -> float:
    """The angle between the two parts of a line. It is 0 where one is too short to tell."""
    places, weights = _cells(view.maps[Map.LINE], 0.3)
    ways = []
    for far in (start, end):
        own = near(places, (middle, far)) & (abs(places - middle) > LETTER / 2) & (abs(places - far) > LETTER / 2)
        if abs(far - middle) < 4 * LETTER or own.sum() < 10:
            return 0
        ways.append(_fitted(places[own], weights[own] ** 2)[1])
    return math.asin(min(1, abs(plane.cross(*ways))))


def find_circles(view: View) -> list[Ring]:
    (places, _), ridge = _cells(view.maps[Map.CIRCLE], 0.5), view.whole(Map.CIRCLE)
    rings: list[Ring] = []
    chance, failures = np.random.default_rng(0), 0
    while len(places) > 15 and failures < 3:
        check_time()
        if not (ring := _likeliest(places, chance)):
            break
        ring = _with_ink(_settled(ring, places), ridge)
        own = abs(_off(ring, places)) < _BAND + 1
        length = np.mean(ring.drawn) * math.tau * ring.radius
        if (
            ring.radius > 0.8 * LETTER
            and length > 2.5 * LETTER
            and np.mean(ring.drawn) > 0.12
            and own.sum() > length / 4
        ):
            rings.append(ring)
        else:
            failures += 1
        if len(rings) > limits.PICTURE_STROKES:
            raise LimitError(_CROWDED)
        places = places[~own]
    return rings


def _off(ring: Ring, places: Places) -> NDArray[np.floating]:
    rays = places - ring.centre
    return abs(rays) - ring.radius - (ring.squash.conjugate() * np.exp(2j * np.angle(rays))).real


def _likeliest(places: Places, chance: np.random.Generator) -> Ring | None:
    """Of the circles through three places at random, the one that passes most others."""
    a, b, c = chance.choice(places, (3, 300))
    b, c = b - a, c - a
    turn = 2j * (b.conjugate() * c).imag
    usable = abs(turn) > 50
    centres = (a + (abs(b) ** 2 * c - abs(c) ** 2 * b) / np.where(usable, turn, 1))[usable]
    radii, some = abs(centres - a[usable]), places[:: 1 + len(places) // 600]
    votes = (abs(abs(some - centres[:, None]) - radii[:, None]) < _BAND).sum(1) * (radii < 60 * LETTER)
    return Ring(complex(centres[best := votes.argmax()]), float(radii[best]), 0, ()) if len(votes) else None


def _settled(ring: Ring, places: Places) -> Ring:
    for _ in range(6):
        off = _off(ring, places)
        own = abs(off) < _BAND + 1
        turns = np.angle(places[own] - ring.centre)
        is_whole = len(np.unique(np.floor(turns * 4))) > 17
        terms = [np.ones(len(turns)), np.cos(turns), np.sin(turns), *[np.cos(2 * turns), np.sin(2 * turns)] * is_whole]
        more = [*np.linalg.lstsq(np.transpose(terms), off[own], rcond=None)[0], 0, 0]
        ring = Ring(ring.centre + complex(*more[1:3]), ring.radius + more[0], ring.squash + complex(*more[3:5]), ())
    return ring


def _with_ink(ring: Ring, ridge: Floats) -> Ring:
    around = np.array([ring.at(step * math.tau / _STEPS) for step in range(_STEPS)])
    rays = np.exp(1j * np.angle(around - ring.centre))
    seen = np.max([sampled(ridge, around + rays * off) for off in (-1.5, 0, 1.5)], axis=0) > 0.35
    steady = sum(np.roll(seen, step).astype(int) for step in range(-3, 4)) > 3
    return ring._replace(drawn=tuple((steady | (seen.mean() > 0.88)).tolist()))
