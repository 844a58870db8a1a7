"""Places for all the labels of a sheet together, so that none lies on ink or on another."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...coordinates.placement import Value
from ...language.deadline import check_time
from .metrics import half_size
from .shapes import Curve, Dot, Label, Shape, Stroke
from .sheet import Sheet, Wish

CLASH = 1000.0  # costs are in pixels of distance from where a label would best be
_NOTE = 110.0  # for giving a value up to the notes
_KEPT = 40  # spots for each label
_DOT, _APART = 3.0, 14.0


class Placing(NamedTuple):
    shapes: list[Shape]
    notes: list[str]  # the values that found no place
    costs: list[float]  # of each label


class _Options(NamedTuple):
    """A label's best spots. Each array has a row for each."""

    wish: Wish
    half: complex
    places: Value
    tails: Value  # where the leader leaves the box
    anchors: Value
    leaders: Value  # whether there is one
    costs: Value
    noted: Value  # whether this is no spot at all, but the note


def place_labels(sheet: Sheet) -> Placing:
    ground = _Ground(sheet)
    options = [ground.options(wish) for wish in sheet.wishes]
    chosen, costs = _choose(options)
    shapes: list[Shape] = []
    for each, row in zip(options, chosen, strict=True):
        label: Label = each.wish.label
        if each.leaders[row]:
            anchor = complex(each.anchors[row])
            shapes.append(Stroke([complex(each.tails[row]), anchor], label.colour, 0.7))
            shapes += [Dot(anchor, label.colour, 1.3)] * (not each.wish.is_name)
        if not each.noted[row]:
            shapes.append(label._replace(place=complex(each.places[row])))
    return Placing(
        shapes, [each.wish.note for each, row in zip(options, chosen, strict=True) if each.noted[row]], costs
    )


def _pieces(curves: Iterable[Curve]) -> tuple[Value, Value, Value]:
    """The starts, ends and half widths of their straight pieces."""
    rows = [(a, b, curve.width / 2) for curve in curves for a, b in pairwise(curve.places)]
    starts, ends, widths = np.array(rows, complex).reshape(-1, 3).T
    return starts, ends, widths.real


def _gaps(middles: Value, half: complex, starts: Value, ends: Value) -> Value:
    """For each box and each segment, at least how far apart they are. It is below zero if they meet."""
    along, apart = (ends - starts) / 2, (starts + ends) / 2 - middles[:, None]
    way = np.where(along == 0, 1, along)
    way = way / abs(way)
    across = abs((apart * way.conj()).imag) - half.real * abs(way.imag) - half.imag * abs(way.real)
    wide, high = abs(apart.real) - half.real - abs(along.real), abs(apart.imag) - half.imag - abs(along.imag)
    return np.maximum(across, np.maximum(wide, high))


def _cross(froms: Value, tos: Value, starts: Value, ends: Value) -> Value:
    """For each of the first segments and each of the others, whether they cross."""
    a, b = froms[:, None], tos[:, None]
    first = ((starts - a) * (b - a).conj()).imag * ((ends - a) * (b - a).conj()).imag
    second = ((a - starts) * (ends - starts).conj()).imag * ((b - starts) * (ends - starts).conj()).imag
    return (first < 0) & (second < 0)


class _Ground:
    """What is on the sheet before any label."""

    def __init__(self, sheet: Sheet) -> None:
        self._points = np.array(list(sheet.scene.seen.values()), complex)
        dots = [Stroke([place, place], width=2 * _DOT) for place in self._points]
        self._all, self._ink = _pieces([*sheet.ink, *sheet.marks, *dots]), _pieces(sheet.ink)
        self._marks = _pieces(sheet.marks)

    def options(self, wish: Wish) -> _Options:
        check_time()
        half = half_size(wish.label.words, wish.label.size)
        places, anchors, costs, leaders = np.array(wish.spots, complex).reshape(-1, 4).T
        leaders, toward = leaders.real > 0, anchors - places
        starts, ends, widths = self._all
        reach = abs(toward).max(initial=0) + abs(anchors - anchors[:1]).max(initial=0) + abs(half) + 8
        near = (_gaps(anchors[:1], 0j, starts, ends) < reach).any(axis=0)
        room = (_gaps(places, half, starts[near], ends[near]) - widths[near]).min(axis=1, initial=9.0)
        costs = costs.real + np.where(room < 0.6, CLASH - 10 * room, 1.5 * np.maximum(0, 3 - room))
        edge = np.maximum(abs(toward.real) / (half.real + 1.5), abs(toward.imag) / (half.imag + 1.5))
        tails = places + toward / np.maximum(edge, 1)
        # A stroke between a label and its part would give it to another part.
        nearly = anchors - 1.5 * toward / np.maximum(abs(toward), 1.5)
        costs += _cross(places, nearly, *self._ink[:2]).sum(axis=1) * np.where(leaders, 9, 70)
        costs += _cross(places, nearly, *self._marks[:2]).any(axis=1) * (3 if wish.is_name else 12)
        if wish.is_name:
            nearest = abs(places[:, None] - self._points).min(axis=1)
            costs += np.where(leaders, 0, 5 * (abs(toward) - nearest))
        if wish.is_length:  # it would be read with any other stroke that is as near
            is_other = _gaps(anchors[:1], 0j, *self._ink[:2])[0] > 1
            others = _gaps(places, half, *self._ink[:2])[:, is_other].min(axis=1, initial=_APART)
            costs += np.where(leaders, 0, 1.2 * (_APART - np.maximum(others, 0)))
        rows = np.argsort(costs, kind="stable")
        rows = np.concatenate([rows[~leaders[rows]][:_KEPT], rows[leaders[rows]][:_KEPT]])
        columns = [places[rows], tails[rows], anchors[rows], leaders[rows], costs[rows], np.zeros(len(rows), bool)]
        if wish.note:
            columns = [np.append(c, last) for c, last in zip(columns, (0, 0, 0, False, _NOTE, True), strict=True)]
        return _Options(wish, half, *columns)


def _conflicts(one: _Options, other: _Options) -> Value:
    """What it costs to use each spot of one with each spot of the other."""
    apart, half = one.places[:, None] - other.places, one.half + other.half
    room = np.maximum(abs(apart.real) - half.real - 2, abs(apart.imag) - half.imag)
    costs = np.where(room < 0.5, CLASH, 1.5 * np.maximum(0, 4 - room))
    if room.min() < 90:
        costs += CLASH * ((_gaps(one.places, one.half, other.tails, other.anchors) < 2) & other.leaders)
        costs += CLASH * ((_gaps(other.places, other.half, one.tails, one.anchors) < 2) & one.leaders).T
        costs += 25 * (
            _cross(one.tails, one.anchors, other.tails, other.anchors) & other.leaders & one.leaders[:, None]
        )
    return costs * ~(one.noted[:, None] | other.noted)


def _choose(options: Sequence[_Options]) -> tuple[list[int], list[float]]:
    """Each starts at its best spot. Then one label at a time, or two that are in each other's way, move to better."""
    tables: dict[tuple[int, int], Value] = {}

    def table(i: int, j: int) -> Value:
        if (i, j) not in tables:
            tables[i, j] = _conflicts(options[i], options[j])
            tables[j, i] = tables[i, j].T
        return tables[i, j]

    def costs(i: int, but: int = -1) -> Value:
        return options[i].costs + sum(table(i, j)[:, chosen[j]] for j in neighbours[i] if j != but)

    def rivals(i: int) -> Iterator[int]:
        best = int(options[i].costs.argmin())
        return (j for j in neighbours[i] if max(table(i, j)[[best, chosen[i]], chosen[j]]) > 0)

    chosen = [int(each.costs.argmin()) for each in options]
    reaches = [(each.anchors[0], abs(each.places - each.anchors[0])[~each.noted].max()) for each in options]
    reaches = [(anchor, reach + abs(each.half)) for (anchor, reach), each in zip(reaches, options, strict=True)]
    neighbours = [
        [j for j, (b, s) in enumerate(reaches) if j != i and abs(a - b) < r + s] for i, (a, r) in enumerate(reaches)
    ]
    for _ in range(6):
        before = list(chosen)
        for i in range(len(options)):
            check_time()
            chosen[i] = int(costs(i).argmin())
            for j in list(rivals(i)):
                together = costs(i, j)[:, None] + costs(j, i) + table(i, j)
                chosen[i], chosen[j] = map(int, np.unravel_index(together.argmin(), together.shape))
        if chosen == before:
            break
    return chosen, [float(costs(i)[row]) for i, row in enumerate(chosen)]
