"""A result with the proofs that its documents show."""

import time
from contextlib import suppress
from dataclasses import replace

from ...exact.numbers import Rejected
from ...language.deadline import Deadline, OutOfTime, check_time
from ...language.errors import InputError
from ...language.problem import Problem
from ...meaning.realising import interpret
from ...proof.record import Result
from ...theory.library import Theory
from ..appearances import as_recorded
from .figures import better_proof

_MOST_SECONDS = 60.0  # for all the parts and figures of a problem


def polished(problem: Problem, result: Result, theory: Theory, timeout: float) -> Result:
    """The same verdict, with the best proof that a short search finds. If time runs out, the proof stays as it is."""
    started = time.perf_counter()
    with suppress(OutOfTime, InputError, Rejected, ArithmeticError), Deadline(min(timeout, _MOST_SECONDS)).running():
        check_time()
        if problem.script:
            from ..olympiad.shortening import shortened  # it compiles the closure's theorems

            result = shortened(problem.script, result)
        elif problem.questions:
            from .texts import with_better_proofs  # it brings in the bridge, which other problems do without

            result = with_better_proofs(problem, result, theory)
        else:
            result = _of_figure(problem, result, theory)
    return replace(result, seconds=round(result.seconds + time.perf_counter() - started, 6))


def _of_figure(problem: Problem, result: Result, theory: Theory) -> Result:
    if result.configurations:
        return result
    setting = interpret(as_recorded(problem, result), theory, result.lenient)
    better = better_proof(setting, result)
    return result if not result.lenient and setting.referee.objection(better) else better
