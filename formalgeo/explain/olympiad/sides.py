"""An equation of angles or ratios as two sides, each a sum of angles or a product of ratios."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, Number, Segment
from ...language.formulas import SUPERSCRIPTS
from ...language.olympiad.relations import ANGLES, RATIOS, Relation
from ...language.olympiad.wording import Namer, degrees, in_words, times
from .incidence import Incidence

Pair = tuple[Segment, Segment]  # the angle from the first to the second, or the second over the first
UNIT: Segment = ("", "")  # a length is its ratio to this
MOST_PAIRS = 6
_SIMPLE: dict[tuple[str, Number], str] = {(ANGLES, 0): "para", (ANGLES, 90): "perp", (RATIOS, 1): "cong"}


class Side(NamedTuple):
    pairs: tuple[Pair, ...]
    constant: Number


class Sides:
    """Segments of one line have one direction here, so an equation that only says so comes to nothing."""

    def __init__(self, kind: str, incidence: Incidence, name: Namer) -> None:
        self.kind, self.incidence, self.name = kind, incidence, name
        self.nothing = 0 if kind == ANGLES else 1
        self._keys: dict[Segment, tuple[str, ...]] = {}

    def key(self, segment: Segment) -> tuple[str, ...]:
        if segment not in self._keys:
            self._keys[segment] = self.incidence.line(segment) if self.kind == ANGLES else tuple(sorted(segment))
        return self._keys[segment]

    def joined(self, first: Number, second: Number, weight: int = 1) -> Number:
        """Constants are added for angles, and multiplied for ratios."""
        return (first + weight * second) % 180 if self.kind == ANGLES else first * Fraction(second) ** weight

    def total(self, *weighted: tuple[Equation, int]) -> Equation:
        terms: dict[Segment, Number] = {}
        first: dict[tuple[str, ...], Segment] = {}
        total: Number = self.nothing
        for equation, weight in weighted:
            total = self.joined(total, equation.total, weight)
            for segment, share in equation.terms.items():
                known = first.setdefault(self.key(segment), segment)
                terms[known] = terms.get(known, 0) + weight * share
        return Equation(self.kind, {segment: share for segment, share in terms.items() if share}, total)

    def tidy(self, pairs: Iterable[Pair]) -> tuple[Pair, ...]:
        """Angles that are end to end become one."""
        key, kept = self.key, list[Pair]()
        for pair in pairs:
            while (ends := (key(pair[0]), key(pair[1])))[0] != ends[1]:
                touching = [((key(a) == ends[1]) + (key(b) == ends[0]), -i) for i, (a, b) in enumerate(kept)]
                count, place = max(touching, default=(0, 0))
                if not count:
                    kept.append(pair)
                    break
                other = kept.pop(-place)
                pair = (other[0], pair[1]) if key(other[1]) == ends[0] else (pair[0], other[1])
        return tuple(kept)

    def splits(self, equation: Equation, beside: Sequence[Segment] = ()) -> Iterator[tuple[Side, Side]]:
        """Each way to have one pair on the left. Two segments may each be measured against one of `beside`."""
        minus, plus = ([s for s, w in equation.terms.items() for _ in range(int(sign * w))] for sign in (-1, 1))
        for start in dict.fromkeys(minus):
            for end in dict.fromkeys(plus):
                starts, ends = list(minus), list(plus)
                starts.remove(start)
                ends.remove(end)
                yield Side(((start, end),), self.nothing), Side(self._paired(ends, starts), equation.total)
        if len(plus) == 1:
            for other in beside:
                if self.key(other) not in (self.key(plus[0]), self.key(minus[0])):
                    yield Side(((other, plus[0]),), self.nothing), Side(((other, minus[0]),), equation.total)
                    if other != UNIT:
                        yield Side(((minus[0], other),), self.nothing), Side(((plus[0], other),), equation.total)

    def _paired(self, starts: list[Segment], ends: list[Segment]) -> tuple[Pair, ...]:
        pairs = []
        for start in starts:
            pairs.append(min(((start, end) for end in ends), key=self.is_awkward))
            ends.remove(pairs[-1][1])
        return tuple(pairs)

    def is_awkward(self, pair: Pair) -> bool:
        return UNIT not in pair and set(self.key(pair[0])).isdisjoint(self.key(pair[1]))

    def written(self, side: Side) -> str:
        counts, constant = Counter(map(self._pair, side.pairs)), side.constant
        if self.kind == RATIOS:
            factors = [p if n == 1 else f"({p})" + str(n).translate(SUPERSCRIPTS) for p, n in counts.items()]
            return " · ".join([str(constant)] * (constant != 1 or not factors) + factors)
        if constant == 90 and len(side.pairs) == 1:
            return f"90° − {self._pair(side.pairs[0][::-1])}"
        terms = [times(count, angle) for angle, count in counts.items()]
        return " + ".join(terms + [degrees(constant)] * bool(constant or not terms))

    def looks(self, side: Side) -> object:
        """Equal for sides that differ only in the order of their terms, or of a segment's ends."""
        if self.kind == RATIOS:
            return [sorted(self.key(pair[i]) for pair in side.pairs if pair[i] != UNIT) for i in (0, 1)], side.constant
        return sorted(map(self._pair, side.pairs)), side.constant

    def _pair(self, pair: Pair) -> str:
        first, second = ("".join(map(self.name, segment)) if segment != UNIT else "" for segment in pair)
        if self.kind == RATIOS:
            return f"{second or 1}/{first}" if first else second
        corner = self.incidence.corner(*pair)
        return "∡" + "".join(map(self.name, corner)) if corner else f"∡({first}, {second})"

    def as_written(self, relation: Relation) -> tuple[Side, Side] | None:
        """The sides of an equation of two angles, two ratios or two lengths."""
        ends = list(zip(relation.points[::2], relation.points[1::2], strict=False))
        if relation.predicate == "eqangle":
            return Side(((ends[0], ends[1]),), 0), Side(((ends[2], ends[3]),), 0)
        if relation.predicate == "eqratio":
            return Side(((ends[1], ends[0]),), 1), Side(((ends[3], ends[2]),), 1)
        if relation.predicate == "cong":
            return Side(((UNIT, ends[0]),), 1), Side(((UNIT, ends[1]),), 1)
        return None

    def statement(self, equation: Equation) -> str:
        reduced = self.total((equation, 1))
        if size(reduced) == 1 and (simple := _simple(reduced)):
            return in_words(simple, self.name)
        if not 0 < size(reduced) <= 2:
            return in_words(as_relation(reduced if reduced.terms else equation), self.name)
        neatest = min(self.splits(reduced), key=lambda two: sum(map(self.is_awkward, two[0].pairs + two[1].pairs)))
        return " = ".join(map(self.written, neatest))


def size(equation: Equation) -> Number:
    """How many angles or ratios it takes to write."""
    return sum(weight for weight in equation.terms.values() if weight > 0)


def as_relation(equation: Equation) -> Relation:
    ends = tuple(point for segment in equation.terms for point in segment)
    return Relation(equation.kind, ends, (*equation.terms.values(), equation.total))


def _simple(equation: Equation) -> Relation | None:
    predicate = _SIMPLE.get((equation.kind, equation.total))
    return Relation(predicate, as_relation(equation).points) if predicate else None
