"""A plane-geometry solver with exact answers and checked proofs.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import check, mark, overlay, present, preview, solve, verify
    from .exact.numbers import Rejected
    from .explain.presentation import Presentation
    from .explain.problem_set import ProblemSet
    from .grading.reward import Reward
    from .language.errors import InputError
    from .marking.solutions.record import MarkedClaim, Marking
    from .marking.verdict import Verdict
    from .programs.execution import run_program
    from .proof.record import Result
    from .proof.steps import Step
    from .readers.files import read_problem
    from .readers.problem import Problem

__version__ = "0.5.0"
__all__ = [
    "InputError",
    "MarkedClaim",
    "Marking",
    "Presentation",
    "Problem",
    "ProblemSet",
    "Rejected",
    "Result",
    "Reward",
    "Step",
    "Verdict",
    "check",
    "mark",
    "overlay",
    "present",
    "preview",
    "read_problem",
    "run_program",
    "solve",
    "verify",
]
# A name loads on first use, so that a command starts with only what it needs. Any other is in `api`.
_HOMES = {
    "Rejected": "exact.numbers",
    "Presentation": "explain.presentation",
    "ProblemSet": "explain.problem_set",
    "Reward": "grading.reward",
    "InputError": "language.errors",
    "read_problem": "readers.files",
    "Problem": "readers.problem",
    "run_program": "programs.execution",
    "Result": "proof.record",
    "Step": "proof.steps",
    "MarkedClaim": "marking.solutions.record",
    "Marking": "marking.solutions.record",
    "Verdict": "marking.verdict",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'formalgeo' has no attribute '{name}'")
    return getattr(import_module("." + _HOMES.get(name, "api"), __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
