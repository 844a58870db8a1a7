"""The premises of a theorem as it writes them, each with what stands for it in the proof."""

from collections.abc import Iterator
from typing import NamedTuple

from ...checker.olympiad.meanings import Equation, equation_of, sense_of
from ...checker.olympiad.theorems import THEOREMS
from ...language.olympiad.relations import RATIOS, Relation
from ...proof.steps import Step
from .chases import Sum
from .sides import size


class Known(NamedTuple):
    """What stands for a step, where it is used."""

    relation: Relation
    terms: Sum  # for an equation: those that add up to it
    cites: tuple[int, ...] = ()  # for anything else: the lines that say it
    words: str = ""  # how that is named in a reason
    along: frozenset[int] = frozenset()  # the lines of the proof whose collinear points it takes for granted


def needs_of(step: Step, premises: list[Known]) -> Iterator[tuple[Relation, Known]]:
    """Each premise as the theorem writes it."""
    by_sense = {_sense(premise.relation): premise for premise in premises}
    for theorem in THEOREMS.get(step.rule, ()):
        placed = dict(zip(theorem.points, step.points.split(), strict=False))
        if len(placed) == len(theorem.points):
            needs = [need._replace(points=tuple(map(placed.__getitem__, need.points))) for need in theorem.premises]
            if all(_sense(need) in (None, *by_sense) for need in needs):
                yield from ((need, by_sense[_sense(need)]) for need in needs if _sense(need) in by_sense)
                return
    yield from ((premise.relation, premise) for premise in premises)


def _sense(relation: Relation) -> object:
    return sense_of(relation, equation_of(relation))


def plainly(need: Relation) -> Relation:
    """AB/AC = AC/AB as AB = AC."""
    return Relation("cong", need.points[:4]) if need.predicate == "eqratio" else need


def equal_sides(need: Relation, known: Known) -> Iterator[tuple[Relation, Known]]:
    """AB/AC = PQ/PR as AB = PQ and AC = PR, if that is how it is proved."""
    if need.predicate != "eqratio" or not all(_is_equality(ground.equation) for ground, _ in known.terms):
        return
    parts, left_over = [], list(known.terms)
    for ends in (need.points[:2] + need.points[4:6], need.points[2:4] + need.points[6:]):
        reached, path = (min(ends[:2]), max(ends[:2])), []
        while set(reached) != set(ends[2:]):
            if not (term := next((term for term in left_over if reached in term[0].equation.terms), None)):
                return
            left_over.remove(term)
            path.append((term[0], term[0].equation.terms[reached]))
            (reached,) = set(term[0].equation.terms) - {reached}
        parts.append((Relation("cong", ends), known._replace(terms=path)))
    yield from parts


def _is_equality(equation: Equation) -> bool:
    return equation.kind == RATIOS and size(equation) == 1 and equation.total == 1
