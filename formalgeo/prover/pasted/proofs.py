"""A checked proof for one figure: by the closure or the rules where they soon find one, since people can read those."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ...analytic.proving import prove_by_coordinates
from ...checker.analytic import check_by_coordinates
from ...checker.verdicts import TRUE, check_proof
from ...constructions.kinds import RADIUS
from ...coordinates.instance import Instance
from ...engine.saturation import saturate
from ...exact.numbers import Rejected
from ...language.deadline import Deadline, OutOfTime, check_time
from ...language.description import Description
from ...language.errors import InputError
from ...meaning.bridge.setting import Bridged
from ...meaning.bridge.witness import formula_in, on_bridge
from ...proof.record import BY_CLOSURE, BY_COORDINATES, BY_RULES, Result
from ...proof.steps import assumed_in
from ...theory.library import Theory
from ..board import Board, NoDiagram
from ..candidates import candidates
from ..searching import Search, Solver, WithFallback
from .answers import is_answer_in
from .closing import Closing, confirm_closure, serves

_FIRST_TRY = 2.0  # seconds for the rules, before coordinates have their turn
AGREES = 1e-5  # a figure near a double root has only half its digits
_A_MOMENT, _AFTER_CLOSURE = 0.2, 0.5
_LONG = 10.0  # seconds for coordinates, where auxiliary points can use the rest
_MOST_JOINED = 8
_Attempt = Callable[[Instance, Deadline], Result | None]
_Method = tuple[float, float, _Attempt]  # with the most that it may take: in seconds, and as a share of what is left


@dataclass
class Prover:
    name: str
    theory: Theory
    search: Search
    deadline: Deadline
    closing: Closing | None = None  # of the last figure

    def prove(self, instance: Instance, hopeful: bool = True, earlier: Sequence[Result] = ()) -> Result | None:
        """Its record lacks what belongs to the question. Unless `hopeful`, the rules get only a moment at first.

        `earlier` are proofs by the closure for other figures, whose auxiliary points may serve again.
        """
        self.closing = Closing.of(self.name, instance)
        for most, share, attempt in self._methods(instance.description, hopeful, earlier):
            if proof := self._within(min(most, share * self._left), attempt, instance):
                if proof.method == BY_COORDINATES and instance.description.parameters:  # the rules need its formula
                    told = partial(self._by_rules, self._brief, answer=proof.answer)
                    return self._within(min(_FIRST_TRY, self._left / 2), told, instance) or proof
                return proof
        return None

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
        formula = formula_in(answer, instance) if answer else None
        setting = Bridged(instance, self.theory, self.name, formula)
        solver = Solver(setting, deadline)
        proof = solver.verdict(search)
        if proof.status != "solved" and search is saturate:
            proof = _with_radii(setting, deadline) or proof
        if proof.status != "solved":
            return None
        applications = proof.applications + solver.start.matcher.applications
        proof = replace(proof, method=BY_RULES, letters=setting.letters.names, applications=applications)
        proof = replace(proof, coordinates={})  # the figure's own are put in with the question
        return proof if formula is None else replace(proof, answer=answer)


def _with_radii(setting: Bridged, deadline: Deadline) -> Result | None:
    """A text seldom draws the radii that its proof needs."""
    with suppress(NoDiagram):
        board = Board(setting, deadline)
        diagram = board.diagram
        for radius in [found for found in candidates(diagram) if found.kind == RADIUS][:_MOST_JOINED]:
            with suppress(InputError):
                diagram = diagram.draw(radius)
        if diagram.drawn and (trial := board.attempt(diagram)).result:
            return board.finish(trial)
    return None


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
    check_proof(setting.plain(bool(assumed)), theory, proof)
    if not setting.referee.figure_with(assumed):
        raise Rejected("it reads from its figure what is not so there")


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
