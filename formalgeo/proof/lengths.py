"""How long a proof is."""

from collections.abc import Iterable

from ..theory.library import Theory
from ..theory.model import Stage
from .steps import Draft, Step


def theorem_count(steps: Iterable[Step | Draft], theory: Theory) -> int:
    """Distinct rule instances. Givens, algebra and definitions are free, as they are in FormalGeo's annotations."""
    used = {(theory.rules[step.rule], step.points) for step in steps if step.rule in theory.rules}
    return sum(rule.stage is not Stage.DEFINITION for rule, _ in used)
