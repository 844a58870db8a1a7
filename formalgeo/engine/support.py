"""Cutting the equations behind a result down to those that it needs."""

from collections.abc import Callable, Mapping, Sequence

from .algebra import Algebra
from .elimination import deepen
from .state import members
from .symbols import Constraint, Symbols
from .table import Support

Question = Callable[[Algebra], Support | None]
Constraints = Sequence[Constraint] | Mapping[int, Constraint]
_MOST_TO_THIN = 60  # beyond this many equations, a proof is not worth the time that thinning takes


class Replay:
    """Puts a question to a fresh algebra that has been told only some of the equations."""

    def __init__(self, symbols: Symbols, question: Question, definition: Constraint | None = None) -> None:
        self.symbols, self.question, self.definition = symbols, question, definition

    def algebra(self, constraints: Constraints, chosen: Sequence[int]) -> Algebra:
        algebra = Algebra(self.symbols)
        if self.definition:
            algebra.add(self.definition, 0)
        for index in chosen:
            algebra.add(constraints[index], 1 << index)
        algebra.propagate()
        return algebra

    def needed(self, constraints: Constraints, chosen: Sequence[int]) -> list[int] | None:
        """Those of the chosen that the answer used, or None if it does not follow from them."""
        algebra = self.algebra(constraints, chosen)
        support = self.question(algebra)
        if support is None and (algebra.pending or algebra.splits or algebra.inequalities or algebra.angles):
            deepen(algebra)
            support = self.question(algebra)
        return None if support is None else list(members(support))

    def thin(self, constraints: Sequence[Constraint]) -> list[int] | None:
        """A subset from which none can be dropped. Earlier constraints are kept in preference to later ones."""
        kept = self.needed(constraints, range(len(constraints)))
        if kept is None or len(kept) > _MOST_TO_THIN:
            return kept
        for index in reversed(kept):
            if index in kept:
                fewer = self.needed(constraints, [other for other in kept if other != index])
                kept = kept if fewer is None else fewer
        return kept
