"""The givens and claims of a description, on one figure, as relations.

A given's relation follows from the givens and its conditions. The goals and their conditions imply the claims.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ..coordinates.instance import Instance
from ..coordinates.plane import cross, dot, span, unit
from ..coordinates.relations import holds
from ..language.definitions import INCENTRE, primitives
from ..language.description import BISECTS, DISTANCE, RADIUS, Given, fact
from ..language.olympiad.relations import Relation
from ..language.terms import VARIABLE, ZERO, Comparison, Fact, Operation, Quantity, Statement
from .equations import degree_of, sense_of_equation
from .facts import ALSO, FACTS, Sense
from .sums import ONE, ROOT, Sum, Untranslatable, expanded, power, times

_MARGIN = 1e-6  # how clearly a condition must hold


class Premise(NamedTuple):
    relation: Relation
    conditions: tuple[Relation, ...]
    source: Given


class Translation:
    def __init__(self, instance: Instance) -> None:
        self.instance, self._centres = instance, dict(instance.description.circles)
        self._least = _MARGIN * span(instance.points.values())
        parts = [(part, given) for given in instance.description.givens for part in self._parts(given.statement)]
        parts += [(third, given) for given in instance.description.givens for third in _third_bisector(given.statement)]
        equations = [part for part, _ in parts if isinstance(part, Comparison) and part.sign == "="]
        self._known: dict[Quantity, Sum] = {}
        while self._eliminate(equations):
            pass
        self._unit = next(self._units(equations), None)
        premises: dict[Relation, Premise] = {}
        for part, given in parts:
            with suppress(Untranslatable):
                relations, conditions = self._sense(part, is_goal=False)
                for relation in filter(self._is_proper, relations):
                    premises.setdefault(relation, Premise(relation, conditions, given))
        self.premises = list(premises.values())

    def goals(self, claims: Iterable[Statement]) -> Sense:
        """Raises Untranslatable unless relations can say them all, and they are so in the figure."""
        senses = [self._sense(part, is_goal=True) for claim in claims for part in self._parts(self._case(claim))]
        relations = tuple(dict.fromkeys(relation for sense in senses for relation in sense.relations))
        if not relations or not all(map(self._is_proper, relations)):
            raise Untranslatable
        return Sense(relations, tuple(dict.fromkeys(condition for sense in senses for condition in sense.conditions)))

    def _case(self, claim: Statement) -> Statement:
        """That a product is 0, as for "isosceles", follows from the factor that is 0 in this figure."""
        match claim:
            case Comparison("=", Operation("Mul", factors), right) if right == 0:
                cases = (Comparison("=", factor, ZERO) for factor in factors)
                return next(filter(self.instance.holds, cases), claim)
        return claim

    def _parts(self, statement: Statement) -> Iterable[Statement]:
        sense = _sense_of_fact(statement)
        if sense and all(map(self._is_proper, sense.relations)):
            return [statement]
        return primitives(statement, self._centres)

    def _sense(self, statement: Statement, is_goal: bool) -> Sense:
        if isinstance(statement, Comparison) and statement.sign == "=":
            if not (total := self._difference(statement)):
                return Sense()  # it is how a variable or a radius was eliminated
            sense = sense_of_equation(total, self._unit, self.instance.points, is_goal)
        elif found := _sense_of_fact(statement):
            sense = (
                found if is_goal else Sense(found.relations + (_sense_of_fact(statement, ALSO) or Sense()).relations)
            )
        else:
            raise Untranslatable
        if not all(map(self._is_clear, sense.conditions)):
            raise Untranslatable
        return sense

    def _difference(self, equation: Comparison) -> Sum:
        return expanded(Operation("Sub", (equation.left, equation.right)), self._known)

    def _differences(self, equations: Iterable[Comparison]) -> Iterator[Sum]:
        for equation in equations:
            with suppress(Untranslatable):
                yield self._difference(equation)

    def _eliminate(self, equations: list[Comparison]) -> bool:
        """Solves the shortest equation that it can for its one radius or variable."""
        for total in sorted(self._differences(equations), key=len):
            holding = [product for product in total if any(b.attribute in (VARIABLE, RADIUS) for b, _ in product)]
            if len(holding) == 1 and [exponent for _, exponent in holding[0]] == [1]:
                ((unknown, _),), coefficient = holding[0], total.pop(holding[0])
                self._known[unknown] = times(total, {ONE: -1 / coefficient})
                return True
        return False

    def _units(self, equations: list[Comparison]) -> Iterator[Sum]:
        """AB = 5 makes AB / 5 one."""
        for total in self._differences(equations):
            if len(total) == 2 and all(b.attribute in (DISTANCE, ROOT) for product in total for b, _ in product):
                number, length = sorted(total, key=degree_of)
                if degree_of(number) == 0 < degree_of(length):
                    with suppress(Untranslatable):
                        one = times({length: total[length]}, power({number: -total[number]}, Fraction(-1)))
                        yield power(one, 1 / degree_of(length))

    def _is_proper(self, relation: Relation) -> bool:
        """Whether the figure has it, and it speaks of no segment that is a point."""
        predicate, names, _ = relation
        pairs = zip(names[::2], names[1::2], strict=False)
        if predicate in ("coll", "cyclic", "midp"):
            return all(self._apart(*pair) for pair in combinations(names, 2)) and holds(relation, self.instance.points)
        is_of_segments = predicate not in ("simtri", "contri")
        return (not is_of_segments or all(self._apart(*p) for p in pairs)) and holds(relation, self.instance.points)

    def _apart(self, a: str, b: str) -> bool:
        return abs(self.instance.points[a] - self.instance.points[b]) > self._least

    def _is_clear(self, condition: Relation) -> bool:
        predicate, names, _ = condition
        if predicate == "near":  # the claim is so in the figure, and the other values are half turns away
            return True
        size = len(names) if predicate == "diff" else 3
        groups = [names[start : start + size] for start in range(0, len(names), size)]
        if not all(self._apart(*pair) for group in groups for pair in combinations(group, 2)):
            return False
        return predicate == "diff" or _ROOM[predicate](*(self.instance.points[name] for name in names)) > _MARGIN


def _sense_of_fact(statement: Statement, table: Mapping[tuple[str, int], Callable[..., Sense]] = FACTS) -> Sense | None:
    if not isinstance(statement, Fact):
        return None
    names = statement.points.split()
    make = table.get((statement.predicate, len(names)))
    return make(*names) if make else None


def _third_bisector(statement: Statement) -> Iterator[Statement]:
    """An incentre is defined by two, and the closure would need auxiliary points to find the third."""
    if isinstance(statement, Fact) and statement.predicate == INCENTRE:
        centre, a, b, c = statement.points.split()
        yield fact(BISECTS, a, c, b, centre)


def _sine(a: complex, b: complex, c: complex) -> float:
    return cross(unit(b - a), unit(c - a))


_ROOM: dict[str, Callable[..., float]] = {
    "ncoll": lambda a, b, c: abs(_sine(a, b, c)),
    "anticlockwise": _sine,
    "sameclock": lambda a, b, c, p, q, r: _sine(a, b, c) * _sine(p, q, r),
    "between": lambda a, b, c: -dot(unit(a - b), unit(c - b)),
    "acute": lambda a, b, c: dot(unit(a - b), unit(c - b)),
}
