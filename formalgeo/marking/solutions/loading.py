"""A problem as it was handed in, to a subject that stays loaded for the next solution."""

import json
import re
from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ...language.deadline import Deadline, OutOfTime
from ...language.errors import InputError
from ...language.problem import Problem
from ...meaning.realising import load_referee
from ...prover.pasted import verdicts  # noqa: F401  so that no problem's time pays for importing it
from ...prover.solver import settled
from ...readers.fields import name_of
from ...readers.files import is_path
from ...readers.problem import has_picture
from ...theory.library import Theory
from ..shelf import lent
from .marker import marked
from .proving import Proofs
from .record import Marking
from .subject import Subject, load

_OF_A_PROBLEM = re.compile("(?i)text|cdl|form|image|clauses|sketch|positions")  # and not of an attempt, as a name is


def mark_solution(
    problem: Any, read: Callable[[Any], Problem], solution: str, theory: Theory, timeout: float, thorough: bool
) -> Marking:
    name = problem.name if isinstance(problem, Problem) else name_of(problem, "problem")
    load_referee()
    try:
        if has_picture(problem) if isinstance(problem, Mapping) else not isinstance(problem, str) or is_path(problem):
            problem = read(problem)  # a file may have changed
            name = problem.name
        with lent_subject(problem, read, theory, timeout) as subject:
            marking = replace(marked(subject, solution, theory, timeout, thorough), problem=name)
    except InputError as error:
        return Marking(problem=name, status="invalid", message=str(error))
    except OutOfTime:
        return Marking(
            problem=name, status="timeout", message=f"The problem was not loaded within {timeout:g} seconds."
        )
    except Exception as error:  # one attempt must not end a class's marking, or a run of training
        return Marking(problem=name, status="error", message=f"Internal error: {type(error).__name__}: {error}")
    return replace(marking, status="invalid", message=subject.fault) if subject.fault else marking


def lent_subject(
    problem: Any, read: Callable[[Any], Problem], theory: Theory, timeout: float
) -> AbstractContextManager[Subject]:
    return lent((_key(problem), theory, Subject), lambda: _loaded(problem, read, theory, timeout))


def _key(problem: Any) -> Hashable:
    """The same for every attempt at one problem."""
    if isinstance(problem, Mapping):
        own = {str(k): v for k, v in problem.items() if _OF_A_PROBLEM.search(str(k)) or isinstance(v, list | Mapping)}
        return json.dumps(own, default=repr) + type(problem).__name__
    return replace(problem, name="", source="") if isinstance(problem, Problem) else str(problem)


def _loaded(problem: Any, read: Callable[[Any], Problem], theory: Theory, timeout: float) -> Subject:
    try:
        with Deadline(timeout).running():
            subject = load(settled(read(problem), theory, timeout), theory, timeout)
        for figure in subject.figures[:1]:
            Proofs(subject, theory, thorough=False).saturated(figure)
        return subject
    except InputError as error:
        text = problem.get("text") if isinstance(problem, Mapping) else getattr(problem, "text", problem)
        return Subject("", text if isinstance(text, str) else "", fault=str(error))
