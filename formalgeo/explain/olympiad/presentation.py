"""An olympiad problem in clauses, with its proof or with how far the search got."""

import re
from functools import cached_property

from ...language.deadline import at_most
from ...language.olympiad.script import Script
from ...language.olympiad.table import facts_of
from ...language.olympiad.wording import namer
from ...proof.record import Result
from .. import page
from ..picture import without_figure
from ..presentation import Presentation
from ..prose import Prose
from .account import Account
from .drawing import ScriptDrawing
from .statement import goals_of, problem_in_words

_FINDINGS = re.compile(r" (Proved|True in the figure and not proved): .*")  # the notes have them in full


class ScriptPresentation(Presentation):
    def __init__(self, script: Script, result: Result, timeout: float) -> None:
        self.result, self._script, self._timeout = result, script, timeout
        name = namer([*(point for clause in script.clauses for point in clause.new), *result.coordinates])
        points = {point: complex(*place) for point, place in result.coordinates.items()}
        givens = [fact for clause in script.clauses for fact in facts_of(clause)]
        self._account = account = Account(result, points, givens, name)
        question, verdict = problem_in_words(script, account.figure, name), _FINDINGS.sub("", result.message)
        if result.status == "solved":
            verdict = f"So {goals_of(script, account.figure, name)}."
        self.prose = Prose(question, account.lines, verdict, notes=account.notes(question))

    @cached_property
    def _picture(self) -> ScriptDrawing:
        with at_most(self._timeout):
            return ScriptDrawing(self._script, self._account.auxiliary, self._account.figure, self._account.name)

    def svg(self, with_steps: bool = False) -> str:
        if not self.result.coordinates:
            return without_figure("No figure was drawn.", self.result.problem)
        return self._picture.svg(self.result.problem, self._account.about if with_steps else {})

    def _repr_html_(self) -> str:
        return page.fragment(self.result, self.prose, self.svg(with_steps=True), self.hypertree())
