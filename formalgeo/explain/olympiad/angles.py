"""The two ways to write angles: directed, or ordinary ones as they lie in the figure."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ...checker.olympiad.meanings import Number
from ...coordinates.plane import dot
from ...language.olympiad.wording import Namer, degrees, exact_degrees, times
from .incidence import Incidence
from .sides import Pair, Side

Angle = tuple[str, ...]  # an arm's point, the vertex and the other arm's point; or the ends of two segments
_FLAT = 1e-5  # degrees


class NeedsDirected(Exception):
    """Ordinary angles cannot say it."""


class Named(NamedTuple):
    angles: tuple[Angle, ...]
    constant: Number

    @property
    def looks(self) -> object:
        return sorted(self.angles), self.constant


class Directed:
    is_ordinary, unnamed_vertex = False, 1.2

    def __init__(self, figure: Incidence, name: Namer) -> None:
        self.figure, self.name = figure, name

    def angle(self, pair: Pair) -> Angle:
        return self.figure.corner(*pair) or (*pair[0], *pair[1])

    def any_angle(self, pair: Pair, like: Angle | None) -> Angle:
        """Where any points of its lines will do. `like` is the first angle of its chain."""
        return self.angle(pair)

    def named(self, side: Side) -> Named:
        return Named(tuple(map(self.angle, side.pairs)), side.constant)

    def written(self, sides: Sequence[Named]) -> list[str]:
        """They are all equal."""
        return list(map(self._side, sides))

    def _side(self, side: Named) -> str:
        angles, constant = side
        if constant == 90 and len(angles) == 1:
            (angle,) = angles
            return f"90° − {self.words(angle[::-1] if len(angle) == 3 else angle[2:] + angle[:2])}"
        terms = [times(count, self.words(angle)) for angle, count in Counter(angles).items()]
        return " + ".join(terms + [degrees(constant)] * bool(constant or not terms))

    def words(self, angle: Angle) -> str:
        return ("∡{}{}{}" if len(angle) == 3 else "∡({}{}, {}{})").format(*map(self.name, angle))

    def renaming(self, one: Angle, other: Angle) -> str:
        """Why two angles between the same lines are equal, if that needs saying."""
        return ""


class Ordinary(Directed):
    is_ordinary = True

    def angle(self, pair: Pair) -> Angle:
        if not (corner := self.figure.corner(*pair)):
            raise NeedsDirected
        return corner

    def any_angle(self, pair: Pair, like: Angle | None) -> Angle:
        own = self.angle(pair)
        vertex, way = own[1], self._turn(like or own)
        arms = ([p for p in self.figure.line(arm) if self.figure.apart(p, vertex)] for arm in pair)
        others = ((a, vertex, c) for a, c in product(*arms))
        return next((angle for angle in (own, *others) if self._turn(angle) * way > 0), own)

    def _turn(self, angle: Angle) -> float:
        a, vertex, c = (self.figure.points[point] for point in angle)
        return math.degrees(cmath.phase((c - vertex) / (a - vertex)))

    def written(self, sides: Sequence[Named]) -> list[str]:
        """Each angle is added or taken away as it turns, and the figure says how many half turns go with them."""
        turns = {angle: self._turn(angle) for side in sides for angle in side.angles}
        way = next((math.copysign(1, turn) for turn in turns.values() if _FLAT < abs(turn) < 180 - _FLAT), 1)
        signs = {a: 1 if turn * way > 0 or not _FLAT < abs(turn) < 180 - _FLAT else -1 for a, turn in turns.items()}
        sums = [sum(signs[angle] * abs(turns[angle]) for angle in side.angles) for side in sides]
        value, texts = sums[0] + int(way) * sides[0].constant, []
        for side, size in zip(sides, sums, strict=True):
            constant = int(way) * side.constant
            constant += 180 * round((value - size - constant) / 180)
            if math.fabs(value - size - constant) > 1e-3 or not self._is_natural(
                constant, [signs[a] for a in side.angles]
            ):
                raise NeedsDirected
            texts.append(self._signed([(signs[a] * count, a) for a, count in Counter(side.angles).items()], constant))
        return texts

    def _is_natural(self, constant: Number, signs: Sequence[int]) -> bool:
        """A side such as ∠A − 90° shows that the figure is not the one which the chain suits."""
        return bool(constant % 90) or 0 <= constant <= (90 if 1 in signs else 360)

    def _signed(self, angles: list[tuple[int, Angle]], constant: Number) -> str:
        terms = [(count < 0, times(abs(count), self.words(angle))) for count, angle in angles]
        number = [(constant < 0, exact_degrees(max(constant, -constant)))] * bool(constant or not terms)
        terms = sorted(number + terms if constant > 0 else terms + number, key=lambda term: term[0])
        if terms[0][0]:
            raise NeedsDirected
        return " ".join(f"{'−' if is_minus else '+'} {term}" for is_minus, term in terms)[2:]

    def words(self, angle: Angle) -> str:
        return "∠" + "".join(map(self.name, angle))

    def _along(self, one: Sequence[str], other: Sequence[str]) -> bool:
        """Whether two rays on parallel lines point the same way."""
        a, b, c, d = (self.figure.points[point] for point in (*one, *other))
        return dot(b - a, d - c) > 0

    def _turned_arms(self, one: Angle, other: Angle) -> int:
        return sum(not self._along((one[1], one[arm]), (other[1], other[arm])) for arm in (0, 2))

    def renaming(self, one: Angle, other: Angle) -> str:
        return ("", "angles on a line", "vertical angles")[self._turned_arms(one, other)]

    def at_parallels(self, one: Angle, other: Angle) -> str:
        """What two angles are called that a line makes with two parallels."""
        count = self._turned_arms(one, other)
        inward = any(
            self._along((one[1], one[arm]), (one[1], other[1])) for arm in (0, 2) if self._cuts(one, arm, other)
        )
        faces = inward and all(
            self._along((other[1], other[a]), (other[1], one[1])) for a in (0, 2) if self._cuts(other, a, one)
        )
        if count == 1:
            return "co-interior angles" if faces else "angles at parallels"
        return "alternate angles" if count else "corresponding angles"

    def _cuts(self, angle: Angle, arm: int, other: Angle) -> bool:
        return other[1] in self.figure.line((angle[1], angle[arm]))

    def are_supplementary(self, one: Angle, other: Angle) -> bool:
        return self._turn(one) * self._turn(other) < 0


class AnyOrdinary(Ordinary):
    """For a value, which directed angles give only up to half turns."""

    unnamed_vertex = 20.0

    def _is_natural(self, constant: Number, signs: Sequence[int]) -> bool:
        return True
