"""One problem to one result."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module

from ..engine.saturation import saturate
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError
from ..language.problem import Problem
from ..meaning.realising import interpret, load_referee
from ..proof.record import Result
from ..theory.library import Theory
from .learnt import with_measurement
from .readings import TWO_WAYS, as_read, in_form, solve_readings
from .searching import Either, Search, Solver, WithFallback

__all__ = ["Either", "Search", "WithFallback", "load_for", "settled", "solve_well", "solve_with", "with_best_proof"]
_SETTLING = 10.0  # seconds


def load_for(problem: Problem, lenient: bool) -> None:
    """Imports what it needs, so that this counts against no problem's time, and forked workers share it."""
    if problem.script:
        import_module(".olympiad.verdicts", __package__)
    elif problem.questions:
        import_module(".pasted.verdicts", __package__)
    if not (lenient or problem.script):
        load_referee()


def settled(problem: Problem, theory: Theory, timeout: float, insist: bool = True) -> Problem:
    """Of the readings of a picture, the one that `solve` takes. With `insist`, two that differ raise InputError."""
    if not problem.rivals:
        return problem
    result = solve_with(problem, theory, saturate, False, min(timeout / 2, _SETTLING))
    if insist and result.message.startswith(TWO_WAYS):
        raise InputError(result.message, source=problem.source)
    return replace(as_read(problem, result), rivals=())


def solve_well(problem: Problem, theory: Theory, search: Search, lenient: bool, timeout: float) -> Result:
    """As `solve_with`, for a proof that someone will read."""
    result = solve_with(problem, theory, search, lenient, timeout)
    return with_best_proof(problem, result, theory, timeout - result.seconds)


def with_best_proof(problem: Problem, result: Result, theory: Theory, seconds_left: float) -> Result:
    """It takes at most half of the time, and leaves the rest for the documents."""
    if not any(part.checked for part in (result, *result.parts)):
        return result
    from .polishing.results import polished  # it brings in numpy, which a plain run does without

    reading = as_read(problem, result)
    return in_form(reading, polished(reading, result, theory, seconds_left / 2))


def solve_with(
    problem: Problem, theory: Theory, search: Search, lenient: bool, timeout: float, rules_only: bool = False
) -> Result:
    """Unless `rules_only`, a saturation that fails is followed by the last resorts of `Solver`."""
    load_for(problem, lenient)
    if problem.picture:
        each = partial(solve_with, theory=theory, search=search, lenient=lenient, rules_only=rules_only)
        return replace(solve_readings(problem, lambda one, left: each(one, timeout=left), timeout), lenient=lenient)
    if problem.script:
        from .olympiad.verdicts import solve_script  # it compiles the closure's theorems

        started = time.perf_counter()
        result = solve_script(
            problem.name, problem.script, search.for_clauses if isinstance(search, Either) else search, timeout
        )
        return replace(result, lenient=lenient, seconds=round(time.perf_counter() - started, 6))
    if problem.questions:
        from .pasted.verdicts import solve_text  # it brings in the survey, which other problems do without

        started = time.perf_counter()
        result = solve_text(problem, theory, search, timeout)
        return replace(result, lenient=lenient, seconds=round(time.perf_counter() - started, 6))
    started, solver = time.perf_counter(), None
    result = Result(problem=problem.name, status="timeout", message=f"No verdict within {timeout:g} seconds.")
    # A strict search stops a little early, to leave time for an estimate.
    whole, searching = Deadline(timeout), Deadline(timeout if lenient else max(0.9 * timeout, timeout - 1))
    saturates = search is saturate or isinstance(search, WithFallback)
    try:
        with searching.running():
            solver = Solver(interpret(problem, theory, lenient), searching, rules_only or not saturates)
            result = solver.verdict(search)
    except InputError as error:
        result = Result(problem=problem.name, status="invalid", message=str(error))
    except OutOfTime as error:
        result = replace(result, message=str(error) or result.message)
    if solver and not lenient and result.status in ("unsolved", "timeout") and not solver.withheld:
        with suppress(OutOfTime), whole.running():
            result = with_measurement(result, solver.setting)
            if proof := solver.by_coordinates:
                result = replace(proof, constructions_tried=result.constructions_tried)
    if solver:
        applications, setting = result.applications + solver.start.matcher.applications, solver.setting
        result = replace(result, warnings=tuple(setting.warnings), guessed=setting.guessed, applications=applications)
    return replace(result, lenient=lenient, seconds=round(time.perf_counter() - started, 6))
