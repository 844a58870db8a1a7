"""Where each classical lemma applies in a figure."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...language.olympiad.relations import parse_relation
from ..bundles import Theorem, read_theorem
from ..equations import Statement
from ..sorting import CLEAR, SAME, Points
from ..truths import Truths

_MOST_MATCHES = 600  # of one pattern
_OF_THREE = list(permutations(range(3)))
_OF_SEGMENTS = [(*s, *t) for a in ((0, 1), (1, 0)) for b in ((2, 3), (3, 2)) for s, t in ((a, b), (b, a))]
_OF_TRIANGLES = [(*order, *(place + 3 for place in order)) for order in _OF_THREE]
_ORDERS: dict[str, Sequence[tuple[int, ...]]] = {
    "coll": _OF_THREE,
    "midp": [(0, 1, 2), (0, 2, 1)],
    "cyclic": list(permutations(range(4))),
    "circle": [(0, *order) for order in permutations((1, 2, 3))],
    "bisects": [(0, 1, 2, 3), (0, 1, 3, 2)],  # the vertex, a point of the inner or outer bisector, and the arms
    **dict.fromkeys(("perp", "para", "cong"), _OF_SEGMENTS),
    **dict.fromkeys(("direct", "simtrir", "contri"), _OF_TRIANGLES),
}
# Each takes the sine of the angle from AB to AC.
_OF_SINES: dict[str, Callable[[float], bool]] = {
    "ncoll": lambda sine: abs(sine) > CLEAR,
    "anticlockwise": lambda sine: sine > CLEAR,
    "thirty": lambda sine: abs(sine - 0.5) < SAME,
}
_Match = tuple[int, ...]


class Group(NamedTuple):
    """The points of both are places in a match. They are numbered as the pattern first names them."""

    pattern: list[Statement]
    lemmas: list[Theorem]


@cache
def groups() -> list[Group]:
    found: list[Group] = []
    for line in Path(__file__).with_name("lemmas.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            relations = list(map(parse_relation, line[1:-1].split(", ")))
            names = list(dict.fromkeys(name for relation in relations for name in relation.points))
            found.append(Group([Statement(r.predicate, tuple(map(names.index, r.points))) for r in relations], []))
        elif line and not line.startswith("#"):
            found[-1].lemmas.append(read_theorem(line, names))
    return found


def of_two_triangles(pairs: Points) -> Points:
    """Without a triangle that is like itself, which the lemmas on isosceles triangles are for."""
    return pairs[(np.sort(pairs[:, :3]) != np.sort(pairs[:, 3:])).any(1)]


class Matcher:
    def __init__(self, truths: Truths) -> None:
        self._truths, self._apart = truths, truths.apart.tolist()
        self._sines = np.sin(truths.directions[:, None, :] - truths.directions[:, :, None]).tolist()
        direct, mirrored = map(of_two_triangles, (truths.direct_triangles, truths.mirrored_triangles))
        direct, mirrored = (pairs[self._have_one_size(pairs)] for pairs in (direct, mirrored))
        self._true = {
            "coll": truths.lines,
            "midp": truths.midpoints,
            "cyclic": truths.circles,
            "circle": truths.centres,
            "bisects": self._bisectors(),
            "perp": truths.perpendiculars,
            "para": truths.parallels,
            "cong": truths.equal_segments,
            "direct": direct,
            "simtrir": mirrored,
            "contri": np.concatenate((direct, mirrored)),
        }
        self._indexes: dict[object, dict[_Match, list[_Match]]] = {}

    def _have_one_size(self, pairs: Points) -> Points:
        lengths = self._truths.lengths
        return (np.abs(lengths[pairs[:, 0], pairs[:, 1]] - lengths[pairs[:, 3], pairs[:, 4]]) < SAME).nonzero()[0]

    def _bisectors(self) -> Points:
        ways, apart = self._truths.directions, self._truths.apart
        a, b, c = np.concatenate([np.roll(self._truths.triangles, turn, 1) for turn in range(3)]).T
        misses = np.sin(2 * ways[a] - (ways[a, b] + ways[a, c])[:, None])
        which, i = ((np.abs(misses) < SAME) & apart[a] & apart[b] & apart[c]).nonzero()
        return np.array((a[which], i, b[which], c[which])).T

    def matches(self, pattern: Sequence[Statement]) -> Iterator[_Match]:
        may_share = len(pattern[0].points) == 6
        found = self._extended((), pattern)
        proper = (m for m in found if may_share or all(self._apart[a][b] for a, b in combinations(m, 2)))
        return islice(proper, _MOST_MATCHES)

    def _extended(self, match: _Match, pattern: Sequence[Statement]) -> Iterator[_Match]:
        if not pattern:
            yield match
            return
        predicate, places, _ = pattern[0]
        if predicate in _OF_SINES:
            a, b, c = (match[place] for place in places)
            if _OF_SINES[predicate](self._sines[a][b][c]):
                yield from self._extended(match, pattern[1:])
            return
        known = tuple([match[place] for place in places if place < len(match)])
        for new in self._index(predicate, places, len(match)).get(known, ()):
            if not match or not any(point in match for point in new):
                yield from self._extended(match + new, pattern[1:])

    def _index(self, predicate: str, places: _Match, count: int) -> dict[_Match, list[_Match]]:
        """From the points that are among the first `count` to the others."""
        if (index := self._indexes.get((predicate, places, count))) is None:
            index = self._indexes[predicate, places, count] = {}
            rows = self._true[predicate][:, np.array(_ORDERS[predicate])].reshape(-1, len(places))
            rows = rows[(rows == rows[:, list(map(places.index, places))]).all(1)]
            known = [at for at, place in enumerate(places) if place < count]
            new = [places.index(place) for place in sorted(set(places)) if place >= count]
            for key, rest in zip(rows[:, known].tolist(), rows[:, new].tolist(), strict=True):
                index.setdefault(tuple(key), []).append(tuple(rest))
        return index
