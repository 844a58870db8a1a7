"""The functions that `formalgeo` exports."""

import time
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from typing import Any

from .engine.saturation import saturate
from .exact.rounding import TOLERANCE
from .explain.overlay import overlay_of
from .explain.presentation import Presentation
from .explain.presenting import presentation_of
from .language.deadline import Deadline, OutOfTime, at_most
from .language.errors import InputError
from .language.problem import Problem
from .marking.shelf import borrowed
from .marking.solutions.record import Marking
from .marking.verdict import Verdict
from .meaning.realising import load_referee
from .proof.record import BY_CLOSURE, VERDICTS, Result
from .prover.checking import check_record
from .prover.readings import as_read
from .prover.solver import Search, load_for, settled, solve_with, with_best_proof
from .readers import problem as readers
from .readers.fields import name_of
from .readers.files import is_path, load_reader_for, read_problem
from .theory.library import Theory, load_theory

ProblemLike = Problem | Mapping[str, Any] | str | PathLike[str]
RuleFiles = Iterable[str | PathLike[str]] | str | PathLike[str]


def solve(problem: ProblemLike, *, lenient: bool = False, timeout: float = 600, rules: RuleFiles = ()) -> Result:
    """Solve a problem by saturation. Give its words, a dict with its keys, or the file that holds it.

    A faulty problem gives a result with the status `invalid`. A faulty rule file raises InputError.
    """
    return solve_by(saturate, problem, lenient, timeout, rules)


def check(
    problem: ProblemLike, result: Result | Mapping[str, Any], *, rules: RuleFiles = (), timeout: float = 600
) -> None:
    """Raise Rejected unless the result's proof holds for the problem and gives the result's verdict.

    It raises TimeoutError if it cannot tell in time.
    """
    record, theory = result if isinstance(result, Result) else Result.from_dict(dict(result)), as_theory(rules)
    if not (record.lenient or record.method == BY_CLOSURE):
        load_referee()
    with at_most(timeout):
        check_record(as_problem(problem), record, theory)


def present(
    problem: ProblemLike, result: Result | None = None, *, rules: RuleFiles = (), timeout: float = 600
) -> Presentation:
    """The figure and proof of a problem, for Jupyter or for files. Without a result, it solves the problem first.

    It searches briefly for a better proof of the same verdict. The record that it shows is its `result`.
    `timeout` is for this call, and again for drawing the figure. Past it, either raises TimeoutError.
    """
    theory = as_theory(rules)
    load_referee()
    started = time.monotonic()
    with at_most(timeout):
        stated = as_problem(problem)
        result = result or solve_with(stated, theory, saturate, False, timeout)
        proved = any(part.steps or part.status in VERDICTS for part in (result, *result.parts))
        setting = check_record(stated, result, theory) if proved else None
        result = with_best_proof(stated, result, theory, timeout - (time.monotonic() - started))
        return presentation_of(stated, result, theory, setting, timeout)


def preview(problem: ProblemLike, *, rules: RuleFiles = (), timeout: float = 600) -> Presentation:
    """How a problem is read, and its figure, with no search and so no answer. A faulty problem raises InputError."""
    from .prover.previewing import untried  # it brings in the survey

    theory = as_theory(rules)
    load_referee()
    with at_most(timeout):
        stated = settled(as_problem(problem), theory, timeout, insist=False)
        result, setting = untried(stated, theory)
        return presentation_of(stated, result, theory, setting, timeout)


def overlay(problem: ProblemLike, result: Result | None = None) -> str:
    """How a problem's picture was read, drawn over it, as SVG. With a result, it is the reading that gave that."""
    stated = as_problem(problem)
    if not (picture := (as_read(stated, result) if result else stated).picture):
        raise InputError("the problem has no picture")
    return overlay_of(picture)


def verify(
    problem: ProblemLike,
    claims: Iterable[str] | str = (),
    *,
    answer: str | float | None = None,
    tolerance: float = TOLERANCE,
    lenient: bool = False,
    timeout: float = 600,
    rules: RuleFiles = (),
) -> list[Verdict]:
    """Judge each claim, in words or in the problem language, and then the final answer if there is one.

    A faulty problem raises InputError. The last few problems stay loaded, so asking again about one is quick.
    """
    texts = [claims] if isinstance(claims, str) else list(claims)
    if not all(isinstance(text, str) for text in texts):
        raise InputError("each claim must be a string")
    if not 0 <= tolerance <= 1:
        raise InputError("tolerance is a share of the true value, from 0 to 1")
    final = None if answer is None else str(answer)
    try:
        with at_most(timeout):
            stated = settled(as_problem(problem), as_theory(rules), timeout)
    except TimeoutError:
        late = partial(Verdict, status="timeout", message=f"The problem was not read within {timeout:g} seconds.")
        return [late(claim=text) for text in (*texts, final) if text is not None]
    if stated.refusal:
        from .marking.solutions.verifying import verdicts_on  # it brings in the grammar and the survey

        return verdicts_on(stated, as_theory(rules), texts, final, tolerance, timeout)
    with borrowed(stated, as_theory(rules), lenient, timeout) as verifier:
        return verifier.verdicts(texts, final, tolerance)


def mark(
    problem: ProblemLike, solution: str, *, thorough: bool = False, timeout: float = 60, rules: RuleFiles = ()
) -> Marking:
    """Mark a written solution: each claim, the first error, the final answer, and whether the steps support it.

    A faulty problem gives the status `invalid`, and only the solution's own sums and algebra are then judged.
    The last few problems stay loaded. With `thorough`, more of the true claims are proved, and no mark changes.
    """
    from .marking.solutions.loading import mark_solution  # it brings in the grammar and the survey

    if not isinstance(solution, str):
        raise InputError("a solution must be a string")
    return mark_solution(problem, as_problem, solution, as_theory(rules), timeout, thorough)


def solve_by(search: Search, problem: ProblemLike, lenient: bool, timeout: float, rules: RuleFiles) -> Result:
    theory, failed = as_theory(rules), partial(Result, problem=name_of(problem, "problem"), lenient=lenient)
    try:
        load_reader_for(problem)
        with (reading := Deadline(timeout)).running():
            stated = as_problem(problem)
    except InputError as error:
        return failed(status="invalid", message=str(error))
    except OutOfTime:
        return failed(status="timeout", message=f"It was not read within {timeout:g} seconds.")
    left = reading.end - time.monotonic()
    load_for(stated, lenient)
    with Deadline(left).running():
        return solve_with(stated, theory, search, lenient, timeout)


def as_problem(problem: ProblemLike) -> Problem:
    if isinstance(problem, Problem):
        return problem
    if isinstance(problem, str) and not is_path(problem):
        return readers.Problem.from_text(problem)
    return read_problem(problem) if isinstance(problem, str | PathLike) else readers.Problem.from_dict(problem)


def as_theory(rules: RuleFiles) -> Theory:
    return load_theory(rules) if isinstance(rules, str | PathLike) else load_theory(*rules)
