"""A proof by the rules for one figure of a text, as a school would give it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from ...coordinates.instance import Instance
from ...engine.saturation import saturate
from ...exact.numbers import Rejected
from ...language.deadline import Deadline
from ...language.errors import InputError
from ...meaning.bridge.lemmas import regular_polygons
from ...meaning.bridge.setting import Bridged
from ...meaning.bridge.witness import formula_in
from ...proof.record import BY_RULES, Result
from ...realisation.referee import agree
from ...theory.library import Theory
from ...theory.model import Stage
from ..board import Board, NoDiagram
from ..searching import Search, Solver
from ..strokes import worth_drawing

_MOST_TRIED, _FEW = 20, 2  # sets of strokes
_MOST_POINTS = 12  # in a figure that gets more than a few


@dataclass(frozen=True)
class School:
    name: str
    theory: Theory
    values: Sequence[float] = ()  # those that the goal has in all the figures of the text
    draws: bool = True  # whether it tries lines that the text does not have

    def prove(self, search: Search, instance: Instance, deadline: Deadline, answer: str | None = None) -> Result | None:
        """With an `answer` in terms of variables, it proves that."""
        formula = formula_in(answer, instance) if answer else None
        bridged, spelt = (
            partial(Bridged, instance, self.theory, self.name, formula),
            bool(instance.description.formulas),
        )
        settings = [bridged(spelt=spelt)]
        if regular_polygons(instance.description):
            with suppress(InputError):
                settings.append(bridged(circumscribed=True, spelt=spelt))
        attempts = [(setting, partial(self._as_drawn, search)) for setting in settings]
        attempts += [(settings[0], partial(_with_strokes))] * (self.draws and search is saturate)
        attempts += [(bridged(), partial(self._as_drawn, search))] if spelt else []
        for setting, attempt in attempts:
            if proof := attempt(setting, deadline):
                # The figure's own coordinates are put in with the question.
                proof = replace(proof, method=BY_RULES, letters=setting.letters.names, coordinates={})
                return proof if formula is None else replace(proof, answer=answer)
        return None

    def _as_drawn(self, search: Search, setting: Bridged, deadline: Deadline) -> Result | None:
        """Where each root of an equation is the answer in some figure, one proof gives them all."""
        for setting.chooses in (False, True)[len(self.values) < 2 :]:
            solver = Solver(setting, deadline)
            proof = solver.verdict(search)
            proof = replace(proof, applications=proof.applications + solver.start.matcher.applications)
            if proof.status != "ambiguous" or proof.configurations:
                return proof if proof.status == "solved" else None
            roots, wanted = dict(zip(proof.answers, proof.values, strict=True)), setting.instance.description.wanted
            if wanted is not None and all(any(agree(v, root or 0) for v in self.values) for root in roots.values()):
                here = setting.instance.measure(wanted)
                answer = min(roots, key=lambda text: abs((roots[text] or 0) - here))
                return replace(
                    proof, status="solved", answer=answer, value=roots[answer], answers=(), values=(), message=""
                )
        return None


def _with_strokes(setting: Bridged, deadline: Deadline) -> Result | None:
    """A text seldom draws the radii, heights or diagonals that its proof needs."""
    with suppress(NoDiagram):
        board = Board(setting, deadline)
        most = _MOST_TRIED if len(board.diagram.at) <= _MOST_POINTS else _FEW
        for diagram, _ in islice(worth_drawing(board.diagram), most):
            with suppress(InputError, Rejected):
                if (trial := board.attempt(diagram)).result:
                    return board.finish(trial)
    return None


def has_sines(proof: Result) -> bool:
    return any(function in step.conclusion for step in proof.steps for function in ("Sin(", "Cos(", "Tan("))


def theorems_in(proof: Result, theory: Theory) -> list[str]:
    """Each use of a rule that is more than bookkeeping."""
    rules = (theory.rules[step.rule] for step in proof.steps if step.rule in theory.rules)
    return [rule.name for rule in rules if not rule.quiet and rule.stage is not Stage.DEFINITION]
