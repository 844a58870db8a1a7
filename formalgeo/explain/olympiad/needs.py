"""The premises of a theorem as it writes them, each with what stands for it in the proof."""

from collections.abc import Iterator

from ...checker.olympiad.meanings import equation_of, sense_of
from ...checker.olympiad.theorems import THEOREMS
from ...language.olympiad.relations import Relation
from ...proof.steps import Step


def needs_of(step: Step, premises: list[Relation]) -> Iterator[tuple[Relation, int | None]]:
    """Each with its place among the premises. One that goes without saying, such as AB = AB, has none."""
    places = {_sense(premise): place for place, premise in enumerate(premises)}
    for theorem in THEOREMS.get(step.rule, ()):
        placed = dict(zip(theorem.points, step.points.split(), strict=False))
        if len(placed) == len(theorem.points):
            needs = [need._replace(points=tuple(map(placed.__getitem__, need.points))) for need in theorem.premises]
            if all(_sense(need) in (None, *places) for need in needs):
                yield from ((need, places.get(_sense(need))) for need in needs)
                return
    yield from ((premise, place) for place, premise in enumerate(premises))


def _sense(relation: Relation) -> object:
    return sense_of(relation, equation_of(relation))
