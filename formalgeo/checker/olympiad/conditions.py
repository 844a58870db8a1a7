"""All that a proof may read from its figure. Each is a strict inequality, so it holds in every figure near enough."""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations

from ...exact.numbers import Rejected
from ...language.olympiad.relations import ANGLES, Relation
from .meanings import Equation


def _turn(a: complex, b: complex, c: complex, d: complex) -> complex:
    """From AB to CD, as a number of size 1."""
    product = (d - c) * (b - a).conjugate()
    return product / abs(product)


def _sine(a: complex, b: complex, c: complex) -> float:
    return _turn(a, b, a, c).imag


def _cosine(a: complex, vertex: complex, b: complex) -> float:
    return _turn(vertex, a, vertex, b).real


def _inverted(a: complex, b: complex, c: complex, d: complex) -> float:
    """The sine of an angle of BCD once it is inverted about A, with the sign that it has when A is far off."""
    return (_turn(b, c, b, d) / _turn(a, c, a, d)).imag


def _agree(*numbers: float) -> float:
    """The least of their sizes, with the sign of their product."""
    return math.copysign(min(map(abs, numbers)), math.prod(numbers))


# Each is positive where it holds.
_ROOM: dict[str, Callable[..., float]] = {
    "ncoll": lambda a, b, c: abs(_sine(a, b, c)),
    "anticlockwise": _sine,
    "npara": lambda a, b, c, d: abs(_turn(a, b, c, d).imag),
    "nperp": lambda a, b, c, d: abs(_turn(a, b, c, d).real),
    "ncyclic": lambda a, b, c, d: abs((_turn(a, b, a, c) / _turn(d, b, d, c)).imag),
    "between": lambda a, b, c: -_cosine(a, b, c),
    "sameclock": lambda a, b, c, p, q, r: _agree(_sine(a, b, c), _sine(p, q, r)),
    "oppclock": lambda a, b, c, p, q, r: -_agree(_sine(a, b, c), _sine(p, q, r)),
    "samekind": lambda a, b, c, p, q, r: _agree(_cosine(a, b, c), _cosine(p, q, r)),
    "oppkind": lambda a, b, c, p, q, r: -_agree(_cosine(a, b, c), _cosine(p, q, r)),
    "beyond": _cosine,
    "sameinverse": lambda a, b, c, d, q, r, s: _agree(_inverted(a, b, c, d), _sine(q, r, s)),
    "oppinverse": lambda a, b, c, d, q, r, s: -_agree(_inverted(a, b, c, d), _sine(q, r, s)),
    "samecross": lambda a, b, c, d, p, q, r, s: _agree(_inverted(a, b, c, d), _inverted(p, q, r, s)),
    "oppcross": lambda a, b, c, d, p, q, r, s: -_agree(_inverted(a, b, c, d), _inverted(p, q, r, s)),
    "oddoutside": lambda a, b, c, d, e, f: _agree(_cosine(b, d, c), _cosine(c, e, a), _cosine(a, f, b)),
    "evenoutside": lambda a, b, c, d, e, f: -_agree(_cosine(b, d, c), _cosine(c, e, a), _cosine(a, f, b)),
}


class Conditions:
    """Tests each on the figure, and keeps the list. `margin` is how clearly one must hold."""

    def __init__(self, points: Mapping[str, complex], margin: float) -> None:
        self._points, self._margin = points, margin
        self._listed: dict[object, Relation] = {}
        self._named: set[str] = set()
        distances = {pair: abs(points[pair[0]] - points[pair[1]]) for pair in combinations(points, 2)}
        least = margin * max(distances.values(), default=0.0)
        self._twins = {pair for pair, distance in distances.items() if not distance > least}
        self._twins |= {(b, a) for a, b in self._twins}

    def require(self, condition: Relation) -> None:
        predicate, names, _ = condition
        if predicate == "diff":
            self.require_ends(names)
            return
        key = (predicate, frozenset(names) if predicate in ("ncoll", "ncyclic") else names)
        if key not in self._listed:
            try:
                room = _ROOM[predicate](*[self._points[name] for name in names])
            except ArithmeticError:
                room = 0.0
            if not room > self._margin or (self._twins and self._rests_on_twins(condition)):
                raise Rejected(f"the figure does not clearly have {condition}")
            self._listed[key] = condition

    def _rests_on_twins(self, condition: Relation) -> bool:
        """The direction from a point to its twin is noise."""
        predicate, names, _ = condition
        size = 2 if predicate in ("npara", "nperp") else 4 if predicate.endswith(("cyclic", "inverse", "cross")) else 3
        groups = [names[start : start + size] for start in range(0, len(names), size)]
        if predicate.endswith("outside"):
            groups = [(*names[:3], point) for point in names[3:]]
        return any(pair in self._twins for group in groups for pair in combinations(group, 2))

    def require_ends(self, ends: Sequence[str]) -> None:
        """Each two in turn are the ends of a segment, and differ."""
        self._named.update(ends)
        for pair in zip(ends[::2], ends[1::2], strict=False):
            if pair in self._twins or pair[0] == pair[1]:
                raise Rejected(f"{pair[0]} and {pair[1]} are not clearly apart in the figure")

    def require_root(self, equation: Equation, roots: int) -> None:
        """`roots` times the equation is proved. Its roots are 180° / `roots` apart, and the figure has this one."""
        miss = sum(weight * self._direction(*ends) for ends, weight in equation.terms.items())
        miss = float(miss - equation.total % 180)  # a float would lose the remainder of a large total
        if not abs((miss + 90) % 180 - 90) < 45 / roots:
            raise Rejected("the figure has another of its roots")
        ends = tuple(name for segment in equation.terms for name in segment)
        condition = Relation("root", ends, (*equation.terms.values(), equation.total, roots))
        self._listed[condition] = condition

    def _direction(self, a: str, b: str) -> float:
        return math.degrees(cmath.phase(self._points[b] - self._points[a]))

    def require_points(self, new: Sequence[str], equations: Iterable[Equation]) -> None:
        """The equations' gradients in the new points are independent, so those exist in every figure near enough."""
        basis: list[list[complex]] = []
        for kind, terms, _ in equations:
            gradient, bound = dict.fromkeys(new, 0j), 0.0
            for ends, weight in terms.items():
                self.require_ends(ends)  # a line through two points in one place may turn anywhere as they part
                for point, other in (ends, ends[::-1]):
                    if point in gradient:
                        away = (self._points[point] - self._points[other]).conjugate()
                        gradient[point] += (1j if kind == ANGLES else 1) * float(weight) / away
                        bound = max(bound, abs(weight / away))
            rest = list(gradient.values())
            for unit in basis:
                along = sum((x * y.conjugate()).real for x, y in zip(rest, unit, strict=True))
                rest = [x - along * y for x, y in zip(rest, unit, strict=True)]
            size = math.hypot(*map(abs, rest))
            if not size > self._margin * bound:
                raise Rejected("its lines and circles do not clearly cross in the figure")
            basis.append([x / size for x in rest])
        self._listed["crossing", tuple(new)] = Relation("crossing", tuple(new))

    def listed(self) -> tuple[str, ...]:
        """`diff` says that all its points differ, and `apart` that its first is none of the others."""
        kept: list[str] = []
        twins: list[Relation] = []
        named = [name for name in self._points if name in self._named]
        for name in named:
            if self._twins and any((name, other) in self._twins for other in kept):
                others = [other for other in named if other != name and (name, other) not in self._twins]
                twins.append(Relation("apart", (name, *others)))
            else:
                kept.append(name)
        distinct = [Relation("diff", tuple(kept))] * (len(kept) > 1)
        return tuple(map(str, (*distinct, *twins, *self._listed.values())))
