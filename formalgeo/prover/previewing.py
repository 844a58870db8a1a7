"""A record of how a problem is read, and of a figure for it, made with no search."""

from dataclasses import replace
from random import Random

from ..language.description import Question
from ..language.ordinary import reading_of
from ..language.problem import Problem
from ..meaning.bridge.witness import coordinates_of
from ..meaning.interpretation import Interpretation
from ..meaning.realising import interpret
from ..proof.record import Result
from ..realisation.compass.drawing import draw
from ..theory.library import Theory
from .olympiad import naming
from .pasted.answers import of_parts
from .pasted.figures import figures_of


def untried(problem: Problem, theory: Theory) -> tuple[Result, Interpretation | None]:
    """With it comes the setting of a problem that has its own figure."""
    blank = Result(problem=problem.name, status="unsolved", message="No proof has been looked for.")
    if problem.script:
        return replace(blank, coordinates=naming.coordinates_of(draw(problem.script, Random(0)).points)), None
    if problem.questions:
        return of_parts(problem.name, problem.questions, [_read(each, blank) for each in problem.questions]), None
    setting = interpret(problem, theory, False)
    return replace(blank, warnings=tuple(setting.warnings)), setting


def _read(question: Question, blank: Result) -> Result:
    figures = figures_of(question)
    cases = [reading_of(question, case) for case in figures.cases]
    shared = [line for line in cases[0] if all(line in case for case in cases)]
    own = (sorted(case, key=lambda line: not line.startswith("Case: ")) for case in cases)
    reading = (*shared, *(line for case in own for line in case if line not in shared))
    return replace(
        blank, reading=reading, coordinates=coordinates_of(figures.found[0].instance) if figures.found else {}
    )
