"""A crop of an example as a camera or a screen might give it, and the maps that go with it."""

import cmath
import math
import random
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from formalgeo.coordinates.plane import unit
from formalgeo.readers.picture.maps import MAPS, MARGIN, MARKS, STRIDE, Map

from .example import SHIFT, Curve, Example, Pixels, fixed

Floats = NDArray[np.float32]
SIDE = 160
_CELLS = SIDE // STRIDE
_LETTERS = 9.0, 19.5  # the least and the greatest height of a capital
_GRID = np.add.outer(1j * np.arange(_CELLS), np.arange(_CELLS)).astype(np.complex64)
_SPREADS = {Map.POINT: 1.3, Map.TIP: 1.3, Map.SQUARE: 1.6, Map.TICK: 1.6, Map.ARROW: 1.9, Map.ARC: 2.2}


def crop_of(example: Example, chance: random.Random) -> tuple[Floats, Floats, Floats]:
    """The colours, the maps, and how much each cell of the maps counts."""
    letter = math.exp(chance.uniform(*map(math.log, _LETTERS)))
    scale = letter / example.letter
    turn = cmath.rect(1, chance.gauss(0, 0.06) * (chance.random() < 0.35))
    skew = complex(chance.gauss(0, 0.025), chance.gauss(0, 0.025)) * (chance.random() < 0.35)
    sights = [*example.points, *(box[0] for box in example.labels), *[mark.place for mark in example.marks] * 2]
    centre = sum(sights) / len(sights)
    middle = centre + (chance.choice(sights) - centre) * chance.uniform(0.2, 1)
    middle += complex(chance.gauss(0, 20), chance.gauss(0, 20)) / scale

    def moved(place: complex) -> complex:
        offset = (place - middle) * scale
        return offset * turn + offset.conjugate() * skew + (SIDE - 1) / 2 * (1 + 1j)

    def in_cells(place: complex) -> complex:
        return (moved(place) - (STRIDE - 1) / 2 * (1 + 1j)) / STRIDE

    picture = _weathered(_warped(example.picture, moved, scale, SIDE, cv2.BORDER_REPLICATE), letter, chance)
    maps, weights = _maps(example, in_cells, scale / STRIDE)
    return np.ascontiguousarray(picture.transpose(2, 0, 1), np.float32) / np.float32(255), maps, weights


def _warped(pixels: Pixels, moved: Callable[[complex], complex], scale: float, side: int, border: int) -> Pixels:
    shrink = min(1.0, scale * 1.25)
    small = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    origin, right, down = (moved((place + 0.5 + 0.5j) / shrink - 0.5 - 0.5j) for place in (0, 1, 1j))
    columns = np.array([right - origin, down - origin, origin])
    if border == cv2.BORDER_REPLICATE:  # with the paper's colour, as a stroke may run to the edge
        paper = np.median(small[::8, ::8].reshape(-1, 3), axis=0).tolist()
        return np.asarray(
            cv2.warpAffine(small, np.array([columns.real, columns.imag]), (side, side), borderValue=paper)
        )
    return np.asarray(cv2.warpAffine(small, np.array([columns.real, columns.imag]), (side, side)))


def _weathered(picture: Pixels, letter: float, chance: random.Random) -> Pixels:
    noise, colours = np.random.default_rng(chance.getrandbits(32)), picture.astype(np.float32)
    if (tone := chance.random()) < 0.25:
        colours[:] = (colours.min(2) if tone < 0.12 else colours.mean(2))[..., None]
    elif tone < 0.35:
        colours = np.ascontiguousarray(colours[..., noise.permutation(3)])
    if chance.random() < 0.35:
        colours = np.asarray(cv2.GaussianBlur(colours, (0, 0), chance.uniform(0.3, 0.075 * letter)))
    if chance.random() < 0.25:  # a photograph: pale ink, uneven light and grain
        light = cv2.resize(noise.uniform(0.8, 1, (2, 2, 1)) * noise.uniform(0.92, 1, 3), (SIDE, SIDE))
        colours = (255 - (255 - colours) * chance.uniform(0.55, 1)) * light * chance.uniform(0.85, 1.1)
        colours += noise.normal(0, chance.uniform(0, 7), (SIDE, SIDE, 1))
    picture = colours.clip(0, 255).astype(np.uint8)
    if chance.random() < 0.25:
        coded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(30, 90)])[1]
        picture = np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR))
    return picture


def _ridge(paths: list[Curve]) -> Floats:
    """Drawn at four times the size, so that a ridge says where its stroke is to within a cell."""
    fine = np.zeros((4 * _CELLS, 4 * _CELLS), np.uint8)
    cv2.polylines(fine, [fixed([4 * p + 1.5 + 1.5j for p in path]) for path in paths], False, (255,), 7, shift=SHIFT)
    return cv2.resize(fine, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA).astype(np.float32) / np.float32(255)


def _core(box: Curve, margin: float) -> Curve:
    middle, right, down = sum(box) / 4, (box[1] - box[0]) / 2, (box[3] - box[0]) / 2
    right, down = (unit(half) * max(abs(half) - margin, margin * 0.8) for half in (right, down))
    return [middle - right - down, middle + right - down, middle + right + down, middle - right + down]


def _maps(example: Example, moved: Callable[[complex], complex], scale: float) -> tuple[Floats, Floats]:
    maps, weights = np.zeros((MAPS, _CELLS, _CELLS), np.float32), np.ones((MAPS, _CELLS, _CELLS), np.float32)
    for kind, paths in ((Map.LINE, example.lines), (Map.CIRCLE, example.arcs)):
        maps[kind] = _ridge([list(map(moved, path)) for path in paths])
    fine = np.zeros((4 * _CELLS, 4 * _CELLS), np.uint8)
    for box in example.labels:
        core = [4 * moved(corner) + 1.5 + 1.5j for corner in _core(box, MARGIN * example.letter)]
        cv2.fillPoly(fine, [fixed(core)], (255,), shift=SHIFT)
    maps[Map.LABEL] = cv2.resize(fine, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / 255
    for kind, mask in ((Map.WRITING, example.writing), (Map.POINTER, example.pointers)):
        maps[kind] = np.minimum(1, _warped(mask, moved, scale, _CELLS, cv2.BORDER_CONSTANT) / 80)
    peaks = [(Map.POINT, 0, place) for place in example.points] + [(Map.TIP, 0, place) for place in example.tips or ()]
    weights[Map.STROKES :] = 0
    for kind, strokes, place in (*peaks, *example.marks):
        if abs((cell := moved(place)) - _CELLS / 2 * (1 + 1j)) < _CELLS:
            bell = np.exp(-(np.abs(_GRID - cell) ** 2) / (2 * _SPREADS[kind] ** 2))
            np.maximum(maps[kind], bell, out=maps[kind])
            if kind in MARKS[1:]:
                maps[Map.STROKES + strokes - 1][bell > 0.2] = 1
                weights[Map.STROKES :, bell > 0.2] = 1
    if example.tips is None:
        weights[Map.TIP] = cv2.dilate(maps[Map.POINTER], np.ones((9, 9))) < 0.3
    return maps, weights
