"""A picture at the scale at which the network reads it, with the network's maps."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...language.deadline import check_time
from .maps import LETTER, MAPS, MARGIN, MULTIPLE, STRIDE, Map
from .networks import Network
from .pixels import Floats, Pixels, ink_of, resized

_BORDER = 12  # pixels of paper that are put round it
_SIZES = 150, 1100  # the least and the most for the root of its area
_USUAL = 330  # where no letter says otherwise
_WHOLE = 260  # the size at which a figure's strokes are told apart best
_NEAR_ENOUGH = 1.2


class Peak(NamedTuple):
    place: complex
    score: float


@dataclass
class View:
    """Its places are pixels, with y pointing down."""

    source: Pixels
    scale: float
    pixels: Pixels
    maps: Floats

    def in_source(self, place: complex) -> complex:
        return (place + (0.5 - _BORDER) * (1 + 1j)) / self.scale - 0.5 - 0.5j

    def from_source(self, place: complex) -> complex:
        return (place + 0.5 + 0.5j) * self.scale - (0.5 - _BORDER) * (1 + 1j)

    def whole(self, kind: int) -> Floats:
        """A map with a value for each pixel."""
        return np.asarray(cv2.resize(self.maps[kind], None, fx=STRIDE, fy=STRIDE, interpolation=cv2.INTER_LINEAR))

    @cached_property
    def ink(self) -> Pixels:
        return ink_of(self.pixels, LETTER)

    @cached_property
    def blots(self) -> NDArray[np.bool_]:
        """Where the ink is much thicker than a stroke."""
        fine = cv2.resize(self.ink, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
        depth = cv2.distanceTransform((fine > 0.4 * self.ink.max()).astype(np.uint8), cv2.DIST_L2, 3)
        depth = cv2.dilate(depth, np.ones((7, 7), np.uint8))[1::3, 1::3] / 3
        stroked = depth[np.maximum(self.whole(Map.LINE), self.whole(Map.CIRCLE)) > 0.7]
        return depth > 1.5 * (float(np.median(stroked)) if len(stroked) else 0.7) + 0.9

    def peaks(self, kind: Map, least: float, apart: int = 2) -> list[Peak]:
        """The highest first. `apart` is in cells."""
        values = np.pad(self.maps[kind], 1)
        highest = cv2.dilate(values, np.ones((2 * apart + 1,) * 2, np.uint8))
        found = []
        for row, column in zip(*np.nonzero((values >= highest) & (values > least)), strict=True):
            near = values[row - 1 : row + 2, column - 1 : column + 2] ** 3
            shift = complex(near[:, 2].sum() - near[:, 0].sum(), near[2].sum() - near[0].sum()) / float(near.sum())
            found.append(Peak(of_cell(complex(column - 1, row - 1) + shift), float(values[row, column])))
        return sorted(found, key=lambda peak: -peak.score)

    def letter(self) -> float | None:
        """The height of a capital, if there are labels."""
        _, _, facts, _ = cv2.connectedComponentsWithStats((self.whole(Map.LABEL) > 0.5).astype(np.uint8))
        heights = [area / width for _, _, width, _, area in facts[1:] if area > 12]
        return float(np.quantile(heights, 0.6)) / (1 - 2 * MARGIN) if heights else None


def of_cell(cell: complex) -> complex:
    return cell * STRIDE + (STRIDE - 1) / 2 * (1 + 1j)


def view_of(source: Pixels, network: Network) -> View:
    """It is scaled until its letters have the size that the network knows best."""
    side = (source.shape[0] * source.shape[1]) ** 0.5
    letter = _rough_letter(source)
    scale = LETTER / letter if letter else _USUAL / side
    view = view_at(source, min(max(scale * side, _SIZES[0]), _SIZES[1]) / side, network)
    for _ in range(2):
        scale = view.scale * LETTER / letter if (letter := view.letter()) else _USUAL / side
        scale = min(max(scale * side, _SIZES[0]), _SIZES[1]) / side
        if 1 / _NEAR_ENOUGH < scale / view.scale < _NEAR_ENOUGH:
            break
        view = view_at(source, scale, network)
    return _with_second_looks(view, network)


def _with_second_looks(view: View, network: Network) -> View:
    """A large circle looks straight from near by, and a small mark is plainer there."""
    rows, columns = np.nonzero(view.maps[Map.LINE] + view.maps[Map.CIRCLE] > 0.5)
    extent = STRIDE * max(1, int(np.ptp(rows)), int(np.ptp(columns))) if len(rows) else 1
    looks: list[tuple[float, list[int]]] = [(min(0.75, max(0.4, _WHOLE / extent)), [Map.LINE, Map.CIRCLE, Map.POINT])]
    if view.pixels.size / 3 < (_SIZES[1] * 0.7) ** 2:
        looks.append((1.3, [Map.LINE, Map.CIRCLE, *range(Map.POINTER, MAPS)]))
    maps, counts = view.maps.copy(), np.ones((MAPS, 1, 1), np.float32)
    for zoom, kinds in looks:
        other = view_at(view.source, view.scale * zoom, network)
        origin = (other.from_source(view.in_source(of_cell(0))) - of_cell(0)) / STRIDE
        matrix, flags = (
            np.array([[zoom, 0, origin.real], [0, zoom, origin.imag]]),
            cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        )
        for kind in kinds:
            maps[kind] += cv2.warpAffine(other.maps[kind], matrix, maps.shape[:0:-1], flags=flags)
            counts[kind] += 1
    return replace(view, maps=maps / counts)


def view_at(source: Pixels, scale: float, network: Network) -> View:
    check_time()
    small = resized(source, scale)
    below, right = (_BORDER + -(side + 2 * _BORDER) % MULTIPLE for side in small.shape[:2])
    # A photograph's paper is darker on some sides, and a stroke that runs to the edge must not be drawn on.
    paper = cv2.dilate(cv2.medianBlur(small, 5), np.ones((21, 21), np.uint8))
    pixels = cv2.copyMakeBorder(paper, _BORDER, below, _BORDER, right, cv2.BORDER_REPLICATE)
    pixels[_BORDER:-below, _BORDER:-right] = small
    logits = network(pixels.transpose(2, 0, 1)[None].astype(np.float32) / np.float32(255))[0]
    return View(source, scale, np.asarray(pixels), 1 / (1 + np.exp(-logits.clip(-30, 30))))


def _rough_letter(source: Pixels) -> float | None:
    """From the blots of ink that have a letter's shape."""
    ink = ink_of(source, max(9, max(source.shape) / 40))
    _, _, facts, _ = cv2.connectedComponentsWithStats((ink > max(40, int(ink.max()) // 3)).astype(np.uint8))
    heights = [
        height
        for _, _, width, height, area in facts[1:]
        if 6 < height < max(source.shape) / 5 and 0.35 < width / height < 1.3 and 0.15 < area / width / height < 0.7
    ]
    return float(np.quantile(heights, 0.65)) if heights else None
