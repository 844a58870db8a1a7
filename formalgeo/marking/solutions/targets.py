"""What one question has for its answer, and what that rests on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...coordinates.instance import Instance
from ...language.description import Question, X, Y
from ...language.terms import Quantity, Term
from ...proof.record import VERDICTS, Result
from .values import written

VALUE, FORMULA, CLAIM, FALSE_CLAIM = "value", "formula", "claim", "false claim"
IMPOSSIBLE, UNDETERMINED, UNKNOWN = "impossible", "undetermined", "unknown"


@dataclass(frozen=True)
class Target:
    kind: str
    question: Question
    result: Result
    instances: Sequence[Instance] = ()
    values: tuple[float, ...] = ()  # all that the givens allow

    @property
    def proved(self) -> bool:
        return self.result.status in VERDICTS

    @property
    def is_settled(self) -> bool:
        return self.kind in (VALUE, FORMULA, CLAIM)

    @property
    def wanted(self) -> Term | None:
        return self.instances[0].description.wanted if self.instances else None

    @property
    def axis(self) -> int | None:
        """0 or 1, if it is a coordinate of a point."""
        return {X: 0, Y: 1}.get(self.wanted.attribute) if isinstance(self.wanted, Quantity) else None

    @property
    def told(self) -> str:
        """The answer, for a message."""
        if self.kind == VALUE:
            return " or ".join(
                f"{written(value)} {self.question.unit}".replace(" °", "°").strip() for value in self.values
            )
        return self.result.answer or self.kind


def target_of(question: Question, instances: Sequence[Instance], result: Result) -> Target:
    def target(kind: str, values: Sequence[float] = ()) -> Target:
        return Target(kind, question, result, instances, tuple(values))

    if result.status == "contradiction":
        return target(IMPOSSIBLE)
    proved = [value for value in (result.value, *result.values) if value is not None]
    if proved:
        return target(VALUE, proved)
    if result.status == "invalid" or (question.cases and not instances):
        return target(UNKNOWN)
    if not question.cases:
        return target(UNDETERMINED if question.words and not question.pictured else UNKNOWN)
    case = instances[0].description
    if case.wanted is None:
        is_true = all(instance.holds(claim) for instance in instances for claim in instance.description.claims)
        is_drawn = not result.message.startswith("It is false")
        return target(CLAIM if result.status == "solved" or (is_true and is_drawn) else FALSE_CLAIM)
    if case.parameters:
        return target(FORMULA)
    values: list[float] = []
    for instance in instances:
        value = instance.measure(wanted) if (wanted := instance.description.wanted) is not None else math.nan
        values += [value] * (math.isfinite(value) and not any(math.isclose(value, v, rel_tol=1e-5) for v in values))
    return target(VALUE, sorted(values)) if values and not question.form else target(UNKNOWN)
