"""A graph in rows. An edge that passes a row has a place of its own there, so it runs behind no box."""

import statistics
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

Key = TypeVar("Key", bound=Hashable)
_BETWEEN_BOXES, _BESIDE_AN_EDGE, _BETWEEN_ROWS = 16, 12, 38
_SWEEPS = 4


class Edge(NamedTuple):
    """It falls straight from `start` to `leaves`, bends to `end`, and so stays between two rows while it bends."""

    start: complex
    leaves: complex
    end: complex


class Layers(Generic[Key]):
    """`sizes` lists premises before what follows from them. A box is `at` the middle of its top, y downwards."""

    def __init__(self, sizes: Mapping[Key, complex], premises: Mapping[Key, Sequence[Key]]) -> None:
        self._sizes, self._height = sizes, dict.fromkeys(sizes, 0)
        for key in reversed(list(sizes)):  # each stands just above its first use
            for premise in premises[key]:
                self._height[premise] = max(self._height[premise], self._height[key] + 1)
        for key in list(sizes)[:-1]:  # one that is joined to nothing, such as "Let x be...", belongs at the start
            if not self._height[key] and not premises[key]:
                self._height[key] = max(self._height.values())
        # A slot is a box, or the one edge by which a box's uses pass a row below it.
        self._above: dict[tuple[Key, int], list[tuple[Key, int]]] = {(key, h): [] for key, h in self._height.items()}
        self._below: dict[tuple[Key, int], list[tuple[Key, int]]] = defaultdict(list)
        for key, height in self._height.items():
            for premise in premises[key]:
                self._join((key, height), premise)
        self._rows: list[list[tuple[Key, int]]] = [[] for _ in range(max(self._height.values(), default=0) + 1)]
        for slot in self._above:
            self._rows[slot[1]].append(slot)
        self._x: dict[tuple[Key, int], float] = {}
        for sweep in range(2 * _SWEEPS + 1):
            for row in self._rows[:: -1 if sweep % 2 else 1]:
                self._arrange(row, self._above if sweep % 2 else self._below)
        self._tops, self._feet, top = {}, {}, 0.0
        for height, row in reversed(list(enumerate(self._rows))):
            self._tops[height] = top
            self._feet[height] = top + max((self._size(slot).imag for slot in row), default=0)
            slant = max((abs(self._x[slot] - self._x[low]) for slot in row for low in self._below[slot]), default=0)
            top = self._feet[height] + _BETWEEN_ROWS + min(40, slant / 12)
        self.at = {key: complex(self._x[key, height], self._tops[height]) for key, height in self._height.items()}

    def edges(self) -> list[Edge]:
        return [
            Edge(
                complex(self._x[slot], self._tops[slot[1]] + self._size(slot).imag),
                complex(self._x[slot], self._feet[slot[1]]),
                complex(self._x[low], self._tops[low[1]]),
            )
            for slot, lower in self._below.items()
            for low in lower
        ]

    def _join(self, low: tuple[Key, int], premise: Key) -> None:
        while True:
            slot = (premise, low[1] + 1)
            self._above[low].append(slot)
            self._below[slot].append(low)
            if slot in self._above:
                return
            self._above[slot], low = [], slot

    def _size(self, slot: tuple[Key, int]) -> complex:
        return self._sizes[slot[0]] if self._height[slot[0]] == slot[1] else 0j

    def _arrange(self, row: list[tuple[Key, int]], pulls: Mapping[tuple[Key, int], list[tuple[Key, int]]]) -> None:
        """In the order of their wishes, and as near to them as their widths allow."""
        wish = {slot: statistics.fmean([self._x[s] for s in pulls[slot]] or [self._x.get(slot, 0)]) for slot in row}
        row.sort(key=wish.__getitem__)
        offsets = [0.0]
        for one, other in pairwise(self._size(slot).real for slot in row):
            offsets.append(offsets[-1] + (one + other) / 2 + (_BETWEEN_BOXES if one and other else _BESIDE_AN_EDGE))
        huddles: list[tuple[float, int]] = []  # neighbours that push each other move as one, by their mean wish
        for slot, offset in zip(row, offsets, strict=False):
            total, count = wish[slot] - offset, 1
            while huddles and huddles[-1][0] / huddles[-1][1] > total / count:
                total, count = total + huddles[-1][0], count + huddles.pop()[1]
            huddles.append((total, count))
        shifts = (total / count for total, count in huddles for _ in range(count))
        self._x |= {slot: offset + shift for slot, offset, shift in zip(row, offsets, shifts, strict=False)}
