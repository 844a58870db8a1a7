"""Applying theorems and searching, as in formalgeo 0.0.6. See docs/compatibility.md."""

from .compat.solvers import BackwardSearcher, ForwardSearcher, Interactor

__all__ = ["BackwardSearcher", "ForwardSearcher", "Interactor"]
