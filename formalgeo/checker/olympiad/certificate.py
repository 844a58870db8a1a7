"""Makes each step of an olympiad proof again, exactly."""

import cmath
import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...coordinates.relations import miss
from ...exact.numbers import Rejected
from ...language import limits
from ...language.deadline import check_time
from ...language.errors import InputError
from ...language.olympiad.parsing import parse_clause
from ...language.olympiad.relations import (
    ANGLES,
    RATIOS,
    SUMS,
    Relation,
    in_simple_parts,
    parse_number,
    parse_relation,
)
from ...language.olympiad.table import defining, facts_of
from ...proof.steps import CHASES, DRAWN, GIVEN, Step
from .chases import check_chase
from .conditions import Conditions
from .meanings import Equation, check_form, equation_of, sense_of
from .theorems import THEOREMS, Theorem

_MOST_MISSED = 1e-9  # how far the figure may be from meeting a given
_LEAST_MARGIN = 1e-6
_KINDS = dict(zip(CHASES, SUMS, strict=True))
# The equations that fix a point, where a construction states a thing.
_FIXING = {
    "coll": (("para", (1, 0, 1, 2)),),
    "cyclic": (("eqangle", (2, 0, 2, 1, 3, 0, 3, 1)),),
    "midp": (("para", (0, 1, 0, 2)), ("cong", (0, 1, 0, 2))),
    "circle": (("cong", (0, 1, 0, 2)), ("cong", (0, 1, 0, 3))),
}


class _Proved(NamedTuple):
    relation: Relation
    equation: Equation | None
    sense: object


def check_certificate(
    names: Sequence[str],
    givens: Sequence[Relation],
    goals: Sequence[Relation],
    constructions: Sequence[str],
    points: Mapping[str, complex],
    steps: Sequence[Step],
) -> tuple[str, ...]:
    """Raises Rejected unless the steps prove every goal. It gives the open conditions that they read from the figure.

    `names` are the problem's own points. `points` places them, and those that `constructions` add.
    """
    known, clauses = list(names), []
    try:
        for text in constructions:
            clauses.append(parse_clause(text, known))
            known += clauses[-1].new
    except InputError as error:
        raise Rejected(str(error)) from None
    if set(known) != set(points):
        raise Rejected("its coordinates are not those of its points")
    drawn = [fact for clause in clauses for fact in facts_of(clause)]
    proof = _Proof(_in_unit_frame({name: points[name] for name in known}), {GIVEN: givens, DRAWN: drawn})
    for clause in clauses:
        try:
            proof.conditions.require_points(clause.new, [e for fact in defining(clause) for e in _fixing(fact)])
        except Rejected as error:
            raise Rejected(f"{clause}: {error}") from None
    for step in steps:
        check_time()
        try:
            proof.add(step)
        except (Rejected, InputError) as error:
            raise Rejected(f"step {step.id}: {error}") from None
    senses = {proved.sense for proved in proof.proved.values()}
    for goal in goals:
        parts = in_simple_parts(goal)
        if any(_sense(part) not in senses for part in parts):
            raise Rejected(f"no step proves the goal, {goal}")
        for pair in combinations(parts[0].points[:-1], 2) if len(parts) > 1 else ():
            proof.conditions.require_ends(pair)  # or the parts might be about different lines or circles
    return proof.conditions.listed()


def _in_unit_frame(points: Mapping[str, complex]) -> dict[str, complex]:
    """Far from the origin, or at a tiny scale, rounding would let any figure meet the givens."""
    if not all(map(cmath.isfinite, points.values())):
        raise Rejected("its coordinates must be finite")
    origin = next(iter(points.values()))
    size = max([abs(place - origin) for place in points.values()]) or 1
    return {name: (place - origin) / size for name, place in points.items()}


def _fixing(fact: Relation) -> list[Equation]:
    forms = _FIXING.get(fact.predicate, ())
    parts = [Relation(predicate, tuple(fact.points[i] for i in places)) for predicate, places in forms] or [fact]
    equations = [equation for part in parts if (equation := equation_of(part)) and equation.kind in (ANGLES, RATIOS)]
    if len(equations) < len(parts):
        raise Rejected("no auxiliary point may be made so")
    return equations


def _sense(relation: Relation) -> object:
    return sense_of(relation, equation_of(relation))


class _Proof:
    def __init__(self, points: Mapping[str, complex], stated: Mapping[str, Sequence[Relation]]) -> None:
        self._points, worst = points, 0.0
        self._stated = {rule: [p for fact in facts for p in in_simple_parts(fact)] for rule, facts in stated.items()}
        for facts in stated.values():
            for fact in facts:
                if not (missed := miss(fact, points)) <= _MOST_MISSED:
                    raise Rejected(f"its figure does not have {fact}")
                worst = max(worst, missed)
        # Where two curves touch, missing them by a little puts a point off by the square root of that.
        self.conditions = Conditions(points, max(_LEAST_MARGIN, 10 * math.sqrt(worst)))
        self.proved: dict[int, _Proved] = {}

    def add(self, step: Step) -> None:
        if step.id in self.proved or not all(premise in self.proved for premise in step.premises):
            raise Rejected("its premises must be earlier steps, and its id new")
        if max(len(step.conclusion), len(step.rule), len(step.points)) > limits.SCRIPT_CHARACTERS:
            raise Rejected(f"it is longer than the limit of {limits.SCRIPT_CHARACTERS:,} characters")
        if (step.points and step.rule in (*_KINDS, *self._stated)) or (step.premises and step.rule in self._stated):
            raise Rejected("only a theorem has points, and what is stated has no premises")
        relation = parse_relation(step.conclusion)
        check_form(relation)
        self._check_names(relation.points)
        equation = equation_of(relation)
        if equation and equation.kind in (ANGLES, RATIOS):
            self.conditions.require_ends(relation.points)
        proved = _Proved(relation, equation, sense_of(relation, equation))
        premises = [self.proved[premise] for premise in step.premises]
        if step.rule in _KINDS:
            self._chase(_KINDS[step.rule], premises, step.weights, proved)
        elif step.weights:
            raise Rejected("only a chase has weights")
        elif step.rule in self._stated:
            stated = self._stated[step.rule]
            if relation not in stated and proved.sense not in map(_sense, stated):
                raise Rejected(f"{relation} is not {step.rule}")
        else:
            self._theorem(step, premises, proved)
        self.proved[step.id] = proved

    def _check_names(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self._points:
                raise Rejected(f"there is no point {name}")

    def _chase(self, kind: str, premises: list[_Proved], weights: Sequence[str], proved: _Proved) -> None:
        equations = [premise.equation for premise in premises if premise.equation]
        if not proved.equation or len(equations) < len(premises):
            raise Rejected("a chase takes equations, and gives one")
        roots = check_chase(kind, equations, list(map(parse_number, weights)), proved.equation)
        if kind == ANGLES and roots > 1:
            self.conditions.require_root(proved.equation, roots)

    def _theorem(self, step: Step, premises: list[_Proved], proved: _Proved) -> None:
        if step.rule not in THEOREMS:
            raise Rejected(f"there is no theorem '{step.rule}'")
        names = step.points.split()
        self._check_names(names)
        for theorem in THEOREMS[step.rule]:
            if len(theorem.points) == len(names):
                placed = dict(zip(theorem.points, names, strict=True))
                if self._fits(theorem, placed, premises, proved):
                    for condition in theorem.conditions:
                        self.conditions.require(_at(condition, placed))
                    return
        raise Rejected(f"'{step.rule}' does not lead from its premises to {proved.relation}")

    def _fits(self, theorem: Theorem, placed: Mapping[str, str], premises: list[_Proved], proved: _Proved) -> bool:
        conclusion = _at(theorem.conclusion, placed)
        if conclusion != proved.relation and _sense(conclusion) != proved.sense:
            return False
        needs, written = [_at(need, placed) for need in theorem.premises], [premise.relation for premise in premises]
        senses = [None, *[premise.sense for premise in premises]]
        if not all(need in written or _sense(need) in senses for need in needs):
            return False
        for relation in (conclusion, *needs):
            if relation.predicate in _OF_PROPER_SEGMENTS:
                self.conditions.require_ends(relation.points)
        return True


_OF_PROPER_SEGMENTS = {"para", "perp", "aconst", "eqangle", "cong", "rconst", "eqratio", ANGLES, RATIOS}


def _at(pattern: Relation, placed: Mapping[str, str]) -> Relation:
    return Relation(pattern.predicate, tuple([placed[name] for name in pattern.points]), pattern.numbers)
