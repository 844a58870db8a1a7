"""A checked proof for one figure: by the rules or the closure where they soon find one, since people can read those."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ...analytic.proving import prove_by_coordinates, tidiest
from ...cartesian.equations import Derivation
from ...checker.analytic import check_by_coordinates
from ...checker.verdicts import TRUE, check_proof
from ...coordinates.instance import Instance
from ...exact.numbers import Rejected
from ...language.answers import parse_formula, same_formula
from ...language.deadline import Deadline, OutOfTime, check_time
from ...language.description import Description
from ...language.errors import InputError
from ...language.terms import Comparison, evaluate, is_constant
from ...language.writer import write_term
from ...meaning.bridge.witness import on_bridge
from ...proof.record import BY_CLOSURE, BY_COORDINATES, BY_RULES, Result
from ...proof.steps import assumed_in, parse_conclusion
from ...theory.library import Theory
from ..searching import Search, WithFallback
from .answers import is_answer_in
from .closing import Closing, confirm_closure, serves
from .school import School, has_sines, theorems_in

_FIRST_TRY = 2.0  # seconds for the rules, before coordinates have their turn
_BACKSTOP = 20.0  # seconds for a better proof. Its work is counted, so only a very busy machine comes near this
AGREES = 1e-5  # a figure near a double root has only half its digits
_A_MOMENT, _AFTER_CLOSURE = 0.2, 0.5
_LONG = 10.0  # seconds for coordinates, where auxiliary points can use the rest
MOST_CLOSED, _MOST_THEOREMS = 60, 16  # steps by the closure, and theorems, in the proof of a school claim
_Attempt = Callable[[Instance, Deadline], Result | None]
_Method = tuple[float, float, _Attempt]  # with the most that it may take: in seconds, and as a share of what is left


@dataclass
class Prover:
    name: str
    theory: Theory
    search: Search
    deadline: Deadline
    closing: Closing | None = None  # of the last figure
    values: Sequence[float] = ()  # of the goal, in all the figures

    def prove(self, instance: Instance, hopeful: bool = True, earlier: Sequence[Result] = ()) -> Result | None:
        """Its record lacks what belongs to the question. Unless `hopeful`, the rules get only a moment at first.

        `earlier` are proofs by the closure for other figures, whose auxiliary points may serve again.
        """
        self.closing = Closing.of(self.name, instance)
        for most, share, attempt in self._methods(instance.description, hopeful, earlier):
            if proof := self._within(min(most, share * self._left), attempt, instance):
                if proof.method == BY_COORDINATES and instance.description.parameters:  # the rules need its formula
                    told = partial(self._by_rules, self._brief, answer=proof.answer)
                    proof = self._within(min(_FIRST_TRY, self._left / 2), told, instance) or proof
                if proof.method == BY_COORDINATES:
                    proof = self._within(min(_BACKSTOP, self._left / 4), partial(_tidied, proof), instance) or proof
                return proof
        return None

    def as_at_school(self, instance: Instance, closed: Result) -> Result | None:
        """For a claim that the closure soon proves, a proof by the rules, if they too have a short one."""
        if closed.method != BY_CLOSURE or closed.constructions or len(closed.steps) > MOST_CLOSED:
            return None
        school = School(self.name, self.theory, draws=False)  # the search for a better proof draws, and counts its work
        proof = self._within(min(_BACKSTOP, self._left / 4), partial(school.prove, self._brief), instance)
        is_short = proof and len(theorems_in(proof, self.theory)) <= _MOST_THEOREMS and not has_sines(proof)
        return proof if is_short else None

    def _methods(self, case: Description, hopeful: bool, earlier: Sequence[Result]) -> Iterator[_Method]:
        closing, is_claim = self.closing, case.wanted is None
        search = self.search if closing and isinstance(self.search, WithFallback) else None
        if closing and is_claim:
            yield _FIRST_TRY, 1, lambda *_: closing.prove(earlier)
        if not case.parameters:
            soon = _A_MOMENT if not hopeful else _AFTER_CLOSURE if closing and is_claim else _FIRST_TRY
            yield soon, 1 / 4, partial(self._by_rules, self._brief)
        if closing and not is_claim:
            yield _FIRST_TRY, 1 / 4, lambda *_: closing.prove(earlier)
        if closing and search and is_claim:
            yield _FIRST_TRY, 1 / 3, lambda *_: closing.with_points(search.seed, search.guide)
        yield _LONG if search and is_claim else math.inf, 1 / 2, self._by_coordinates
        if closing and search:
            yield math.inf, 1 if is_claim else 1 / 2, lambda *_: closing.with_points(search.seed + 1, search.guide)
        yield math.inf, 1, partial(self._by_rules, self.search)

    @property
    def _left(self) -> float:
        return self.deadline.end - time.monotonic()

    @property
    def _brief(self) -> Search:
        return self.search.search if isinstance(self.search, WithFallback) else self.search

    def _within(self, seconds: float, attempt: _Attempt, instance: Instance) -> Result | None:
        deadline = Deadline(seconds)
        with suppress(OutOfTime, InputError, Rejected), deadline.running():
            if proof := attempt(instance, deadline):
                confirm(instance, proof, self.theory)
                return proof
        check_time()
        return None

    def _by_coordinates(self, instance: Instance, _: Deadline) -> Result | None:
        if found := prove_by_coordinates(instance):
            proof = Result(problem=self.name, status="solved", checked=True, method=BY_COORDINATES)
            return replace(proof, answer=found.answer, steps=found.steps)
        return None

    def _by_rules(
        self, search: Search, instance: Instance, deadline: Deadline, answer: str | None = None
    ) -> Result | None:
        return School(self.name, self.theory, self.values).prove(search, instance, deadline, answer)


def _tidied(proof: Result, instance: Instance, _: Deadline) -> Result:
    found = tidiest(instance, Derivation(proof.answer or "", proof.steps))
    return replace(proof, answer=found.answer, steps=found.steps)


def confirm(instance: Instance, proof: Result, theory: Theory) -> None:
    """Raises Rejected unless the steps prove the record's answer for this figure, and the figure bears that out."""
    try:
        if not is_answer_in(proof.answer, instance, AGREES):
            raise Rejected(f"the answer {proof.answer} is not so in its figure")
        if proof.method == BY_RULES:
            _confirm_rules(instance, proof, theory)
        elif proof.method == BY_CLOSURE:
            confirm_closure(instance, proof)
        elif proof.method != BY_COORDINATES:
            raise Rejected(f"the method of a proof is {BY_RULES}, {BY_CLOSURE} or {BY_COORDINATES}")
        elif proof.constructions or proof.assumptions or proof.assumed_rules or proof.letters:
            raise Rejected("a proof by coordinates draws nothing, and assumes only what its steps say")
        else:
            check_by_coordinates(instance, proof.answer or "", proof.steps)
    except InputError as error:
        raise Rejected(str(error)) from None


def _confirm_rules(instance: Instance, proof: Result, theory: Theory) -> None:
    setting, proof = on_bridge(instance, proof, theory)
    if proof.letters != setting.letters.names:
        raise Rejected("its letters do not stand for those names")
    assumed = assumed_in(proof.steps)
    check_proof(setting.plain(bool(assumed)), theory, with_every_root(proof))
    if not setting.referee.figure_with(assumed):
        raise Rejected("it reads from its figure what is not so there")


def with_every_root(proof: Result) -> Result:
    """The steps may leave several answers, of which the figure has one."""
    outcome = parse_conclusion(proof.steps[-1].conclusion) if proof.steps else ()
    roots = [part.right for part in outcome if isinstance(part, Comparison) and is_constant(part.right)]
    if len(roots) < 2:
        return proof
    answers = tuple(map(write_term, roots))
    if not any(same_formula(parse_formula(proof.answer or ""), root, 1e-12) for root in roots):
        raise Rejected(f"the proof gives {' or '.join(answers)}, but the record has {proof.answer}")
    values = tuple(map(evaluate, roots))
    return replace(proof, status="ambiguous", answer=None, value=None, answers=answers, values=values)


def covers(proof: Result, instance: Instance, theory: Theory) -> bool:
    """Whether a figure needs no proof of its own. A value needs one proof, and a claim one for every figure."""
    if proof.answer != TRUE:
        return is_answer_in(proof.answer, instance)
    if proof.method == BY_CLOSURE:
        return is_answer_in(TRUE, instance) and serves(proof, instance)
    try:
        confirm(instance, proof, theory)
    except Rejected:
        return False
    return True
