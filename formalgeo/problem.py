"""A problem being solved, as in formalgeo 0.0.6. See docs/compatibility.md."""

from .compat.problem import Problem

__all__ = ["Problem"]
