"""An olympiad problem in clauses, with its proof or with how far the search got."""

import re

from ...language.deadline import at_most
from ...language.olympiad.script import Script
from ...language.olympiad.wording import namer
from ...proof.record import Result
from ..figures.drawing import Drawing
from ..figures.scripted import draw_script
from ..presentation import Presentation
from ..prose import Prose
from .account import Account
from .givens import Givens
from .statement import goals_of, problem_in_words

_FINDINGS = re.compile(r" (Proved|True in the figure and not proved): .*")  # the notes have them in full


class ScriptPresentation(Presentation):
    def __init__(self, script: Script, result: Result, timeout: float) -> None:
        self.result, self._script, self._timeout = result, script, timeout
        name = namer([*(point for clause in script.clauses for point in clause.new), *result.coordinates])
        points = {point: complex(*place) for point, place in result.coordinates.items()}
        givens = Givens()
        givens.add_clauses(script.clauses, name)
        givens.ask(script.goals)
        is_directed = "∡" in problem_in_words(script, givens.figure(points), name)
        self._account = account = Account(result, points, givens, name, is_directed)
        question, verdict = problem_in_words(script, account.figure, name), _FINDINGS.sub("", result.message)
        if result.status == "solved":
            verdict = f"So {goals_of(script, account.figure, name)}."
        self.prose = Prose(question, account.lines, verdict, notes=account.notes(question))

    def figure(self, bare: bool = False) -> Drawing:
        with at_most(self._timeout):
            return draw_script(self._script, self._account, self.result.problem, bare=bare)

    def figures(self, bare: bool = False) -> list[Drawing]:
        return [self.figure(bare)]
