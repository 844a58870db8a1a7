"""The arrows that lead from a label to what it is about, and the dimension lines that show what it spans."""

from typing import NamedTuple

import cv2
import numpy as np

from ...coordinates import plane
from .boxes import Box
from .maps import LETTER, Map
from .pixels import sampled
from .spelling import NAME
from .strokes import Places, Segment, near
from .transcribing import Label
from .view import View

_REACH = 1.0 * LETTER  # between a label and its arrow
_MOST = 100


class Pointer(NamedTuple):
    tip: complex | None = None
    span: Segment | None = None


def pointers_of(view: View, labels: list[Label]) -> list[Pointer]:
    """One for each label. Most have neither a tip nor a span."""
    pieces = _pieces(view)
    tips = [peak.place for peak in view.peaks(Map.TIP, 0.15)]
    tips += [tip for piece in pieces if (tip := _thick_end(view, piece, tips)) is not None]
    boxes = {k: label.box for k, label in enumerate(labels) if not all(map(NAME.fullmatch, label.likely))}
    found = dict.fromkeys(range(len(labels)), Pointer())
    for index, span in _spans(boxes, pieces, tips):
        found[index] = Pointer(span=span)
        pieces = [piece for piece in pieces if near(piece, span, 3).sum() < 0.5 * LETTER]
        del boxes[index]
    for piece in sorted(pieces, key=len):
        tails = piece[np.min([abs(piece - tip) for tip in (*tips, 1e9)], axis=0) > 0.6 * LETTER]
        gaps = {index: _gaps(box, tails if len(tails) else piece).min() for index, box in boxes.items()}
        if gaps and gaps[index := min(gaps, key=gaps.__getitem__)] < _REACH:
            found[index] = Pointer(tip=_tip(boxes[index], piece, tips))
    return list(found.values())


def _pieces(view: View) -> list[Places]:
    """A thin arrow is faint on the map, so the ink is followed from where it is plain."""
    chances = view.whole(Map.POINTER)
    ink = (chances > 0.3) | ((chances > 0.04) & _loose_ink(view))
    close, far = (cv2.dilate(ink.astype(np.uint8), np.ones((size, size), np.uint8)) for size in (7, 13))
    crossing = np.maximum(view.whole(Map.LINE), view.whole(Map.CIRCLE)) > 0.2
    _, parts = cv2.connectedComponents(np.where(crossing, far, close))
    pieces = (np.dot((1j, 1), np.nonzero((parts == part) & ink)) for part in np.unique(parts[ink])[:_MOST])
    long = (piece for piece in pieces if max(np.ptp(piece.real), np.ptp(piece.imag)) > 0.6 * LETTER)
    return [piece for piece in long if sampled(chances, piece).max() > 0.22]


def _loose_ink(view: View) -> np.ndarray:
    others = np.max([view.whole(kind) for kind in (Map.LINE, Map.CIRCLE, Map.WRITING)], axis=0)
    return (view.ink > 0.18 * view.ink.max()) & (others < 0.3)


def _thick_end(view: View, piece: Places, tips: list[complex]) -> complex | None:
    """The head of an arrow in which the network has seen none."""
    if any(abs(piece - tip).min() < 5 for tip in tips):
        return None
    first = piece[abs(piece - piece.mean()).argmax()]
    ends = first, piece[abs(piece - first).argmax()]
    ink = sampled(view.ink * _loose_ink(view), piece)
    (thin, _), (thick, end) = sorted((ink[abs(piece - end) < LETTER / 2].sum(), k) for k, end in enumerate(ends))
    return complex(ends[end]) if thick > 1.4 * thin else None


def _gaps(box: Box, places: Places) -> np.ndarray:
    own = (places - box.centre) / box.way
    return np.hypot(np.maximum(abs(own.real) - box.half.real, 0), np.maximum(abs(own.imag) - box.half.imag, 0))


def _tip(box: Box, places: Places, tips: list[complex]) -> complex:
    own = [tip for tip in tips if abs(places - tip).min() < 0.8 * LETTER]
    farthest = complex(places[_gaps(box, places).argmax()])
    return max(own, key=box.gap) if own and max(map(box.gap, own)) > 0.6 * box.gap(farthest) else farthest


def _spans(boxes: dict[int, Box], pieces: list[Places], tips: list[complex]) -> list[tuple[int, Segment]]:
    """A dimension line goes to the label that is nearest to its middle."""
    found = []
    for index, box in boxes.items():
        own = [piece for piece in pieces if _gaps(box, piece).min() < _REACH]
        if own and (span := _span(box, np.concatenate(own), tips)):
            found.append((abs(sum(span) / 2 - box.centre), index, span))
    kept: list[tuple[int, Segment]] = []
    for _, index, span in sorted(found, key=lambda entry: entry[0]):
        if not any(near(np.linspace(*span, 20), other, 4).mean() > 0.5 for _, other in kept):
            kept.append((index, span))
    return kept


def _span(box: Box, places: Places, tips: list[complex]) -> Segment | None:
    """The straight ink that runs about as far to each side of the label."""
    ways = np.exp(1j * np.radians(np.arange(0, 180, 1.5)))
    frames = (places - box.centre) / ways[:, None]
    offs = np.arange(-round(abs(box.half) + _REACH), round(abs(box.half) + _REACH) + 1, 1.5)
    on = abs(frames.imag[:, None] - offs[:, None]) < 2
    votes = np.minimum((on & (frames.real[:, None] > 0)).sum(2), (on & (frames.real[:, None] < 0)).sum(2))
    turn, shift = np.unravel_index(votes.argmax(), votes.shape)
    if votes[turn, shift] < 0.6 * LETTER or on[turn, shift].mean() < 0.25:
        return None
    middle, way = box.centre + offs[shift] * 1j * ways[turn], ways[turn]
    along = frames.real[turn][on[turn, shift]]
    marked = [plane.dot(tip - middle, way) for tip in tips if abs(plane.cross(tip - middle, way)) < 4]
    reaches = [
        min((side * at for at in marked if 0.4 * LETTER < side * at < far + 4), default=far)
        for side, far in ((-1, -along.min()), (1, along.max()))
    ]
    if min(reaches) < 0.4 * max(reaches) or sum(reaches) < (1.1 if marked[1:] else 1.8) * LETTER:
        return None
    return complex(middle - reaches[0] * way), complex(middle + reaches[1] * way)
