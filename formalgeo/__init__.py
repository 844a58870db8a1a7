"""A plane-geometry solver with exact answers and checked proofs.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from .api import check, present, solve, verify
from .checker.numbers import Rejected
from .explain.presentation import Presentation
from .language.errors import InputError
from .language.files import read_problem
from .language.problem import Problem
from .programs.execution import run_program
from .proof.record import Result
from .proof.steps import Step
from .verifying.verdict import Verdict

__all__ = [
    "InputError",
    "Presentation",
    "Problem",
    "Rejected",
    "Result",
    "Step",
    "Verdict",
    "check",
    "present",
    "read_problem",
    "run_program",
    "solve",
    "verify",
]
