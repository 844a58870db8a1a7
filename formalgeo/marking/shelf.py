"""The problems that stay loaded between calls of `verify` and `mark`."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..language.problem import Problem
from ..theory.library import Theory
from .verifier import Verifier

Loaded = TypeVar("Loaded")
_MOST_KEPT = 32
_shelf: OrderedDict[Hashable, Any] = OrderedDict()


@contextmanager
def lent(key: Hashable, load: Callable[[], Loaded]) -> Iterator[Loaded]:
    """It is off the shelf while it is in use, so another thread, or a forked child, loads its own.

    There is no lock, for a fork to inherit or a slow problem to hold.
    """
    loaded = _shelf.pop(key, None) or load()
    yield loaded
    _shelf[key] = loaded
    with suppress(KeyError):  # another thread may have emptied it meanwhile
        while len(_shelf) > _MOST_KEPT:
            _shelf.popitem(last=False)


@contextmanager
def borrowed(problem: Problem, theory: Theory, lenient: bool, timeout: float) -> Iterator[Verifier]:
    with lent((problem, theory, lenient), lambda: Verifier(problem, theory, lenient)) as verifier:
        verifier.timeout = timeout
        yield verifier
