"""What is true of a figure, read from its coordinates, in the form in which the engine matches a rule's premises."""

import random
from functools import cache

from ..coordinates.meanings import is_true
from ..coordinates.placement import Placement
from ..engine.algebra import Algebra
from ..engine.matching import Matcher
from ..engine.plans import plan_of
from ..language.terms import Fact
from ..theory.model import Notion, Rule, Stage

_MEASURED = ("LengthOfLine", "MeasureOfAngle", "MeasureOfArc", "LengthOfArc", "DiameterOfCircle", "RadiusOfCircle")
_MOST_TRIED = 1500  # places for one predicate


class Measured(Algebra):
    """An algebra that knows every quantity from the coordinates, so that every true premise holds."""

    def __init__(self, matcher: Matcher, placement: Placement) -> None:
        super().__init__(symbols := matcher.symbols)
        for attribute, shapes in symbols.names.theory.quantities.items():
            if attribute in _MEASURED:
                for notion in shapes.values():
                    for points in places_of(matcher, notion):
                        symbols.spellings(attribute)[points]
        for unknown, term in enumerate(symbols.meaning[1:], 1):
            self.assign(unknown, float(placement.value(term)), 0)
        self.propagate()


def true_facts(matcher: Matcher, placement: Placement, chance: random.Random) -> dict[str, dict[str, int]]:
    facts: dict[str, dict[str, int]] = {}
    for name, shapes in matcher.symbols.names.theory.predicates.items():
        for notion in shapes.values():
            found = places_of(matcher, notion)
            if len(found) > _MOST_TRIED:
                found = chance.sample(found, _MOST_TRIED)
            for points in found:
                if is_true(placement, Fact(name, points)):
                    facts.setdefault(name, {}).update(dict.fromkeys(notion.spellings(points), 0))
    return facts


@cache
def _finder(notion: Notion) -> Rule:
    return Rule(notion.name, notion.parameters, Stage.BASIC, (), notion.figure, (), (), (), "")


def places_of(matcher: Matcher, notion: Notion) -> list[str]:
    rule = _finder(notion)
    plan, empty = plan_of(rule), Algebra(matcher.symbols)
    return [plan.parameters.translate(match) for match in matcher.matches(rule, plan, {}, empty, ())]
