"""The curves that a point may be put on, and where two of them meet."""

import cmath
import math
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ...coordinates.plane import Circle, cross, dot

# Half a chord, squared, over the radius squared. Below this the curves touch: the root would only magnify rounding.
_TOUCHING = 1e-11
_PARALLEL = 1e-9
_SCAN = 240


class Line(NamedTuple):
    start: complex
    step: complex  # about as long as the part that a figure would show


class Hyperbola(NamedTuple):
    """The points X for which the directions of AX and CX add up to that of `turn`."""

    a: complex
    c: complex
    turn: complex

    def seen_at(self, bearing: float) -> complex:
        """Its other point on the line through A with that bearing."""
        ray = cmath.rect(1, bearing)
        other = self.turn / ray
        return self.a + ray * cross(self.c - self.a, other) / (cross(ray, other) or 1e-30)


Curve = Line | Circle | Hyperbola


def somewhere(curve: Curve, rng: Random, tame: bool) -> complex:
    if isinstance(curve, Line):
        kind = rng.random()
        if kind < (0.7 if tame else 0.4):
            share = rng.uniform(0.2, 0.9) if tame else rng.random()
        else:
            share = rng.uniform(-0.9, 1.7) if tame or kind < 0.75 else rng.gauss(0.5, 2.5)
        return curve.start + share * curve.step
    bearing = math.tau * rng.random()
    return curve.centre + cmath.rect(curve.radius, bearing) if isinstance(curve, Circle) else curve.seen_at(bearing)


def nearest(curve: Curve, place: complex) -> complex:
    if isinstance(curve, Line):
        return curve.start + curve.step * ((place - curve.start) / curve.step).real
    if isinstance(curve, Circle):
        return curve.centre + cmath.rect(curve.radius, cmath.phase(place - curve.centre))
    for _ in range(40):  # Newton's method
        place -= 1j * _side(curve, place) * curve.turn / (2 * place - curve.a - curve.c)
    return place


def meeting(one: Curve, other: Curve) -> list[complex]:
    if isinstance(one, Hyperbola):
        return _scanned(one, other)
    if isinstance(other, Hyperbola):
        return _scanned(other, one)
    if isinstance(one, Line):
        return _lines(one, other) if isinstance(other, Line) else _chord(one, other)
    return _chord(other, one) if isinstance(other, Line) else _circles(one, other)


def coincide(one: Curve, other: Curve) -> bool:
    if isinstance(one, Line) and isinstance(other, Line):
        ends = (one.start, one.start + one.step)
        return all(abs(nearest(other, end) - end) < _PARALLEL * abs(one.step) for end in ends)
    if isinstance(one, Circle) and isinstance(other, Circle):
        return abs(one.centre - other.centre) + abs(one.radius - other.radius) < _PARALLEL * one.radius
    return False


def _lines(one: Line, other: Line) -> list[complex]:
    slant = one.step / other.step
    if abs(slant.imag) < _PARALLEL * abs(slant):
        return []
    return [one.start + one.step * ((other.start - one.start) / other.step).imag / slant.imag]


def _chord(line: Line, circle: Circle) -> list[complex]:
    along = line.step / abs(line.step)
    middle = line.start + along * dot(circle.centre - line.start, along)
    square = 1 - (abs(middle - circle.centre) / circle.radius) ** 2
    if square < _TOUCHING:
        return [middle] if square > -_TOUCHING else []
    half = along * circle.radius * math.sqrt(square)
    return [middle + half, middle - half]


def _circles(one: Circle, other: Circle) -> list[complex]:
    if one.radius > other.radius:  # the smaller loses fewer digits
        one, other = other, one
    gap = other.centre - one.centre
    if abs(gap) < _PARALLEL * one.radius:
        return []
    share = 0.5 + (one.radius - other.radius) * (one.radius + other.radius) / (2 * abs(gap) ** 2)
    return _chord(Line(one.centre + share * gap, 1j * gap), one)


def _side(curve: Curve, place: complex) -> float:
    """Its sign changes across the curve."""
    if isinstance(curve, Line):
        return cross(curve.step, place - curve.start)
    if isinstance(curve, Circle):
        return abs(place - curve.centre) - curve.radius
    return ((place - curve.a) * (place - curve.c) / curve.turn).imag


def _scanned(hyperbola: Hyperbola, other: Curve) -> list[complex]:
    """There may be four meets, so they are found by walking along the hyperbola and halving."""

    def is_left(bearing: float) -> bool:
        return _side(other, hyperbola.seen_at(bearing)) > 0

    found = []
    bearings = [0.1 + math.pi * count / _SCAN for count in range(_SCAN + 1)]
    for (low, side), (high, next_side) in pairwise((bearing, is_left(bearing)) for bearing in bearings):
        if side != next_side:
            for _ in range(50):
                middle = (low + high) / 2
                low, high = (middle, high) if is_left(middle) == side else (low, middle)
            found.append(hyperbola.seen_at(low))
    width = abs(hyperbola.a - hyperbola.c)  # the side also changes at infinity
    return [p for p in found if abs(p - hyperbola.a) < 1e4 * width and abs(nearest(other, p) - p) < 1e-10 * width]
