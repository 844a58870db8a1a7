"""A proof by the closure for one figure of a text, and its check."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from ...checker.olympiad.certificate import check_certificate
from ...checker.olympiad.meanings import check_form, equation_of, sense_of
from ...checker.verdicts import TRUE
from ...coordinates.instance import Instance
from ...exact.numbers import Rejected
from ...language.description import REGION, TURN, Description, Y
from ...language.errors import InputError
from ...language.olympiad.parsing import parse_clauses
from ...language.olympiad.relations import Relation, parse_relation
from ...language.olympiad.script import Clause
from ...language.terms import equal, quantities
from ...meaning.bridge.witness import AUXILIARY
from ...proof.record import Result
from ...proof.steps import GIVEN
from ...realisation.compass import extend
from ...synthetic.facts import Sense
from ...synthetic.sums import Untranslatable
from ...synthetic.translation import Premise, Translation
from ..olympiad.checking import Conjecture
from ..olympiad.proving import Attempt
from ..olympiad.verdicts import with_findings
from .answers import term_of

if TYPE_CHECKING:
    from ...olympiad.search import Guide

_WAYS = 4  # to place the auxiliary points of another figure's proof
_MOST_POINTS = 40
_LARGEST_DENOMINATOR = 3600


class Closing:
    def __init__(self, name: str, instance: Instance, answer: str) -> None:
        self.name, self.instance, self.answer = name, instance, answer
        self._translation = translation = Translation(instance)
        self._goals = _goals(translation, answer)
        givens = [premise.relation for premise in translation.premises]
        self._conjecture = Conjecture(instance.description.points, givens, self._goals.relations)
        self._attempt = Attempt(name, self._conjecture, instance.points)

    @classmethod
    def of(cls, name: str, instance: Instance) -> Closing | None:
        """None if relations cannot say the goal."""
        wanted = instance.description.wanted
        if instance.description.parameters or not 2 < len(instance.points) <= _MOST_POINTS:
            return None
        answer = TRUE if wanted is None else _suggested(instance.measure(wanted))
        with suppress(Untranslatable):
            return cls(name, instance, answer) if answer else None
        return None

    def prove(self, earlier: Sequence[Result] = ()) -> Result | None:
        """With no points but the text's, and then with those that served in other figures."""
        if proof := self._attempt.by_closure():
            return self._record(proof)
        for constructions in dict.fromkeys(proof.constructions for proof in earlier if proof.constructions):
            with suppress(InputError):
                clauses = parse_clauses(constructions, self.instance.description.points)
                for points in _placings(self.instance.points, clauses):
                    if proof := Attempt(self.name, self._conjecture, points, clauses).by_closure():
                        return self._record(proof)
        return None

    def with_points(self, seed: int, guide: Guide | None = None) -> Result | None:
        """A new search, which goes on until the running deadline."""
        self._attempt = Attempt(self.name, self._conjecture, self.instance.points)
        proof = self._attempt.by_closure() or self._attempt.by_auxiliary_points(seed, guide=guide)
        return proof and self._record(proof)

    def shorter(self, proof: Result, most: float = math.inf) -> Iterator[Result]:
        """Other proofs in the place of this one, the best first."""
        from ..olympiad.shortening import shorter_proofs  # only a proof that is shown needs it

        for better in shorter_proofs(self._conjecture, points_of(self.instance, proof), proof, most):
            better = self._record(better)
            yield replace(better, coordinates=own_coordinates(proof) | better.coordinates)

    def explained(self, result: Result) -> Result:
        """A record with no proof, and what the closure did find."""
        counted = replace(result, constructions_tried=self._attempt.closures, points_tried=self._attempt.points_tried)
        return with_findings(counted, self._attempt)

    def _record(self, proof: Result) -> Result:
        added = {AUXILIARY + name: at for name, at in proof.coordinates.items() if name not in self.instance.points}
        proof = replace(proof, answer=self.answer, coordinates=added)
        return replace(proof, assumptions=_conditions(self._translation, proof, points_of(self.instance, proof)))


def _suggested(value: float) -> str | None:
    """A fraction, or a square root of one."""
    if not 1e-4 < value < 1e6:
        return None
    for exponent in (1, 2):
        fraction = Fraction(value**exponent).limit_denominator(_LARGEST_DENOMINATOR)
        if math.isclose(fraction, value**exponent, rel_tol=1e-11):
            return str(fraction) if exponent == 1 else _root_of(fraction)
    return None


def _root_of(square: Fraction) -> str:
    under = square.numerator * square.denominator
    taken = next(n for n in range(min(math.isqrt(under), 10**4), 0, -1) if under % (n * n) == 0)
    outside = Fraction(taken, square.denominator)
    over = f"/{outside.denominator}" * (outside.denominator > 1)
    return f"{outside.numerator}*" * (outside.numerator > 1) + f"sqrt({under // taken**2}){over}"


def _goals(translation: Translation, answer: str | None) -> Sense:
    instance = translation.instance
    wanted = instance.description.wanted
    claims = instance.description.claims if wanted is None else [equal(wanted, term_of(answer, instance))]
    return translation.goals(claims)


def _placings(points: Mapping[str, complex], clauses: Sequence[Clause]) -> Iterator[Mapping[str, complex]]:
    return islice(extend(points, clauses, Random(0)), _WAYS) if clauses else iter([points])


def own_coordinates(proof: Result) -> dict[str, list[float]]:
    return {name: numbers for name, numbers in proof.coordinates.items() if not name.startswith(AUXILIARY)}


def points_of(instance: Instance, proof: Result) -> dict[str, complex]:
    """The text's points, and then those that the proof adds."""
    added = {name.removeprefix(AUXILIARY): at for name, at in proof.coordinates.items() if name.startswith(AUXILIARY)}
    if any(len(at) != 2 or name in instance.points for name, at in added.items()):
        raise Rejected("an auxiliary point has a new name, and two coordinates")
    return {**instance.points, **{name: complex(*at) for name, at in added.items()}}


def _sense(relation: Relation) -> object:
    return sense_of(relation, equation_of(relation))


def premises_used(translation: Translation, proof: Result) -> dict[int, Premise]:
    """By the id of the step that states each."""
    premises = {_sense(premise.relation): premise for premise in reversed(translation.premises)}
    stated = {step.id: parse_relation(step.conclusion) for step in proof.steps if step.rule == GIVEN}
    for relation in stated.values():
        check_form(relation)
    return {number: premises[sense] for number, relation in stated.items() if (sense := _sense(relation)) in premises}


def _conditions(translation: Translation, proof: Result, points: Mapping[str, complex]) -> tuple[str, ...]:
    """Raises Rejected unless the steps prove the answer. It gives all that they and the translation read."""
    try:
        goals = _goals(translation, proof.answer)
    except Untranslatable:
        raise Rejected("the closure cannot prove a goal of that kind") from None
    used, names = premises_used(translation, proof).values(), translation.instance.description.points
    givens = [premise.relation for premise in used]
    of_steps = check_certificate(names, givens, goals.relations, proof.constructions, points, proof.steps)
    distinct = next(({*text.split()[1:]} for text in of_steps if text.startswith("diff ")), set())
    own = [*(condition for premise in used for condition in premise.conditions), *goals.conditions]
    own = [c for c in own if c.predicate != "diff" or not distinct.issuperset(c.points)]
    return tuple(dict.fromkeys((*of_steps, *map(str, own))))


def confirm_closure(instance: Instance, proof: Result) -> None:
    """Raises Rejected unless the steps prove the answer for this figure, under just the conditions that are listed."""
    if proof.assumed_rules or proof.letters or proof.proved or proof.unproved or proof.arithmetic != "exact":
        raise Rejected("a proof by the closure is exact, and has no rules, letters or findings")
    if set(_conditions(Translation(instance), proof, points_of(instance, proof))) != set(proof.assumptions):
        raise Rejected("its assumptions are not what it reads from its figure")


def serves(proof: Result, instance: Instance) -> bool:
    """Whether a claim's proof holds for another figure too, or for its mirror image."""
    mirrored = replace(instance, points={name: place.conjugate() for name, place in instance.points.items()})
    for figure in (instance, mirrored) if _has_no_hand(instance.description) else (instance,):
        with suppress(InputError):
            translation = Translation(figure)
            for points in _placings(figure.points, parse_clauses(proof.constructions, figure.description.points)):
                with suppress(Rejected):
                    if set(_conditions(translation, proof, points)) <= set(proof.assumptions):
                        return True
    return False


def _has_no_hand(description: Description) -> bool:
    """Whether it says the same of a figure and of its mirror image."""
    statements = [*(given.statement for given in description.givens), *description.claims]
    return all(q.attribute not in (TURN, Y, REGION) for statement in statements for q in quantities(statement))
