"""The outlines of a picture's figure, and of its coloured parts."""

import colorsys
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..shown import FIGURE, SHADED, UNSHADED
from .drawing import Drawing
from .maps import LETTER
from .pixels import sampled
from .strokes import Places
from .view import View

_HUES = ((15, "red"), (42, "orange"), (70, "yellow"), (170, "green"), (255, "blue"), (320, "purple"), (361, "red"))
_TINTED = 22  # the least by which a colour differs from the paper's, out of 255
_BESIDE = 2.5  # pixels


class Side(NamedTuple):
    """A piece of a line or a circle. A circle with no points is one piece, from -1 to -1."""

    start: int
    end: int
    circle: int = -1
    clockwise: bool = False


Sides = tuple[Side, ...]


def regions_of(view: View, drawing: Drawing) -> dict[str, Sides]:
    """Each side has its region on the left. The figure is what is coloured, or else what solid strokes enclose."""
    paths = dict(_paths(drawing))
    faces = _faces(view, list(paths.values()))
    colours = dict(_colours(view, faces))
    if not colours:
        solid = [path for path in paths.values() if _is_solid(view, path)]
        return {FIGURE: _outline(paths, _faces(view, solid) > 1)}
    parts = {colour: [face for face in colours if colours[face] == colour] for colour in colours.values()}
    parts[FIGURE] = parts[SHADED] = list(colours)
    parts[UNSHADED] = [
        face for face in range(2, faces.max() + 1) if face not in colours and (faces == face).sum() > LETTER**2
    ]
    return {name: _outline(paths, np.isin(faces, own)) for name, own in parts.items() if own}


def _paths(drawing: Drawing) -> Iterator[tuple[Side, Places]]:
    for a, b in drawing.pieces():
        yield Side(a, b), np.linspace(drawing.points[a], drawing.points[b], 60)
    for circle, (ring, points) in enumerate(zip(drawing.rings, drawing.on_ring, strict=True)):
        for a, b in pairwise((*points, points[0])) if points else [(-1, -1)]:
            start = ring.turn(drawing.points[a]) if points else 0
            sweep = (ring.turn(drawing.points[b]) - start) % math.tau if a != b else math.tau
            if ring.is_drawn(start + sweep / 2):
                path = np.array([ring.at(turn) for turn in np.linspace(start, start + sweep, 60)])
                path[[0, -1]] = (drawing.points[a], drawing.points[b]) if points else path[0]
                yield Side(a, b, circle, True), path


def _faces(view: View, paths: list[Places]) -> NDArray[np.int32]:
    """A number for each pixel: 0 on a stroke, 1 outside, and more in the faces."""
    paper = np.ones(view.pixels.shape[:2], np.uint8)
    cv2.polylines(paper, [np.rint([path.real, path.imag]).T.astype(np.int32) for path in paths], False, (0,), 1)
    return np.asarray(cv2.connectedComponents(paper, connectivity=4)[1])


def _colours(view: View, faces: NDArray[np.int32]) -> Iterator[tuple[int, str]]:
    """Each face is set against the paper that is nearest to it, as the light on a photograph is uneven."""
    clear = cv2.distanceTransform((faces > 0).astype(np.uint8), cv2.DIST_L2, 3)
    outside = np.argwhere((faces == 1) & (clear > 3) & (clear < 2 * LETTER))
    for face in range(2, min(faces.max() + 1, 200)) if len(outside) else ():
        own = faces == face
        if clear[own].max() > 2.2:
            inner = own & (clear >= min(4, 0.75 * clear[own].max()))
            nearness = abs(outside - np.argwhere(inner).mean(0)).sum(1)
            paper = np.median(view.pixels[tuple(outside[nearness <= np.quantile(nearness, 0.3)].T)], axis=0)
            colour = np.quantile(view.pixels[inner], 0.75, axis=0)
            if (paper - colour).max() > _TINTED:
                hue, saturation, _ = colorsys.rgb_to_hsv(*colour / np.maximum(paper, 1))
                yield face, next(name for last, name in _HUES if 360 * hue < last) if saturation > 0.07 else "grey"


def _is_solid(view: View, path: Places) -> bool:
    ink = np.max([sampled(view.ink, path + off) for off in (0, 1, -1, 1j, -1j)], axis=0)
    return bool((ink < 0.35 * np.quantile(ink, 0.7)).mean() < 0.08)


def _outline(paths: dict[Side, Places], inside: NDArray[np.bool_]) -> Sides:
    found = []
    for side, path in paths.items():
        left = np.exp(1j * np.angle(np.gradient(path))) * -1j * _BESIDE  # y points down
        balance = (sampled(inside, path + left) - sampled(inside, path - left))[6:-6].mean()
        if abs(balance) > 0.3:
            found.append(side if balance > 0 else Side(side.end, side.start, side.circle, False))
    return tuple(found)
