"""Solving on a diagram, and cutting a proof down to the constructions and positions that it uses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..checker.proofs import Checker
from ..checker.verdicts import accepted, check_proof, confirm
from ..constructions.drawn import Drawn
from ..constructions.kinds import Construction
from ..constructions.setting import DrawnSetting
from ..constructions.witness import coordinates_of
from ..engine.state import State
from ..exact.numbers import Rejected
from ..givens.names import Names
from ..givens.setting import Setting
from ..language.deadline import Deadline, check_time
from ..language.errors import InputError
from ..language.terms import Comparison, Fact
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from ..realisation.referee import Measured, agree
from .attempt import prove


class NoDiagram(Exception):
    """No construction can help. The message says why."""


class Trial(NamedTuple):
    diagram: Drawn
    state: State  # as far as saturation took it
    result: Result | None


def configurations(setting: Setting) -> tuple[Measured, ...]:
    """A figure for each value that the goal takes. Raises NoDiagram where no construction can help."""
    assert isinstance(setting, Interpretation)
    found, _, free = setting.referee.survey
    if not found:
        raise NoDiagram("No auxiliary line was tried, for want of a figure on which the goal can be measured.")
    if isinstance(setting.goal, Fact | Comparison) and not all(measured.value for measured in found):
        raise NoDiagram("No auxiliary line can help, since the goal is not always true.")
    if free:
        raise NoDiagram("No auxiliary line can help, since the goal varies.")
    return found


class Board:
    """One problem on fitted coordinates, by default those of its only configuration. Raises NoDiagram without one."""

    def __init__(self, setting: Setting, deadline: Deadline, measured: Measured | None = None) -> None:
        self.setting, self.deadline = setting, deadline
        if measured is None:
            measured, *others = configurations(setting)
            if others:
                raise NoDiagram("The goal differs from one configuration to another.")
        self.diagram, self._value, self.applications = Drawn(setting, measured.placement), measured.value, 0

    def attempt(self, diagram: Drawn) -> Trial:
        """Raises InputError where the new figure cannot hold a given."""
        state, result = prove(DrawnSetting.as_drawn(diagram), self.deadline)
        self.applications += state.matcher.applications
        agrees = result and (result.value is None or agree(result.value, self._value))
        return Trial(diagram, state, result if agrees else None)

    def finish(self, trial: Trial) -> Result:
        """The record of a trial that succeeded."""
        for construction in reversed(trial.diagram.drawn):
            with suppress(InputError):
                kept = [other for other in trial.diagram.drawn if other != construction]
                if kept and (fewer := self.attempt(self.redrawn(kept))).result:
                    trial = fewer
        assert trial.result is not None and isinstance(trial.state.setting, DrawnSetting)
        with self.deadline.running():
            result = replace(with_least_assumed(trial.state.setting, trial.result), applications=self.applications)
        check_proof(self.setting.plain(), self.setting.theory, result)
        return result

    def redrawn(self, constructions: Iterable[Construction]) -> Drawn:
        diagram = self.diagram
        for construction in constructions:
            diagram = diagram.draw(construction)
        return diagram


def with_least_assumed(whole: DrawnSetting, result: Result) -> Result:
    """The record of a proof that draws, with only the positions that its steps look at."""
    diagram, sides, with_faces = whole.diagram, whole.sides, bool(whole.new_faces)

    def suffice(sides: Sequence[str], with_faces: bool) -> bool:
        check_time()
        try:
            confirm(accepted(DrawnSetting(diagram, sides, with_faces).plain(), whole.theory, result.steps), result)
        except (Rejected, InputError):
            return False
        return True

    with_faces = with_faces and not suffice(_watched(diagram, result, False), False)
    if suffice(asked := _watched(diagram, result, with_faces), with_faces):
        sides = asked
    for side in list(sides := DrawnSetting(diagram, sides, with_faces).sides)[:8]:
        if suffice(fewer := [other for other in sides if other != side], with_faces):
            sides = fewer
    return replace(
        result,
        constructions=tuple(map(str, diagram.drawn)),
        assumptions=DrawnSetting(diagram, sides, with_faces).assumptions,
        coordinates=coordinates_of(diagram.placement),
    )


class _Watched(set[str]):
    """Turns that note which of them were asked for."""

    asked: dict[str, None]

    def __contains__(self, turn: object) -> bool:
        if found := super().__contains__(turn):
            self.asked[str(turn)] = None
        return found


def _watched(diagram: Drawn, result: Result, with_faces: bool) -> list[str]:
    """The sides that checking the proof looks at."""
    checker = Checker(DrawnSetting(diagram, diagram.all_sides(), with_faces).plain(), diagram.setting.theory)
    setting = checker.setting
    setting.figure.orientation.turns = turns = _Watched(setting.figure.orientation.turns)
    turns.asked, setting.names = {}, Names(setting.figure, setting.theory)
    with suppress(Rejected):
        for step in result.steps:
            checker.accept(step)
    return [side for side in turns.asked if diagram.turn(side) == side]
