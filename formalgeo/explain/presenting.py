"""The presentation that a problem calls for."""

import math

from ..language.problem import Problem
from ..meaning.interpretation import Interpretation
from ..meaning.realising import interpret
from ..proof.record import Result
from ..prover.appearances import as_recorded
from ..prover.readings import as_read
from ..theory.library import Theory
from .presentation import Presentation


def presentation_of(
    problem: Problem, result: Result, theory: Theory, setting: Interpretation | None = None, timeout: float = math.inf
) -> Presentation:
    """`setting` is the one that the result is about, if that is at hand."""
    problem = as_read(problem, result)
    if problem.script:
        from .olympiad.presentation import ScriptPresentation

        return ScriptPresentation(problem.script, result, timeout)
    if problem.questions:
        from .pasted.presentation import TextPresentation  # it brings in the bridge and numpy

        return TextPresentation(problem, result, theory, timeout)
    read = interpret if result.checked else Interpretation
    return Presentation(setting or read(as_recorded(problem, result), theory, result.lenient), result, timeout)
