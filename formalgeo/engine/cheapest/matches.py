"""The places where a rule applies, given what has been derived."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...givens.setting import Setting
from ...language.terms import LENGTH, Comparison, Fact, Quantity, Statement, Term, quantities
from ...theory.model import Rule
from ..algebra import Algebra
from ..matching import Matcher
from ..plans import Plan, plan_of
from ..symbols import Constraint

# A proof has no use for a measure of the first kind, unless the problem speaks of one of the second.
_ONLY_WITH = {
    "Perimeter": ("Perimeter", "Area", "Radius"),
    "LengthOfArc": ("LengthOfArc", "PerimeterOfSector"),
    "RatioOfSimilarArc": ("RatioOfSimilarArc",),
    "FacesIn": ("Area",),
    "AreaOfC": ("Area",),
    "AreaOfSector": ("Area",),
}
# A measure of the first kind is so much dearer, unless the problem speaks of one of the second.
_FOREIGN = {
    "Area": (("Area",), 3),
    "Height": (("Height",), 1),
    "MeasureOfArc": (("Arc", "Sector", "Segment", "Shape"), 3),
}
_SIMILAR_FOR_EQUAL = 3  # equal lengths are shown by congruent triangles, and not by a scale factor of 1


class Use(NamedTuple):
    rule: Rule
    points: str
    facts: list[Fact]
    claims: list[tuple[Comparison, Constraint]]  # each as the rule has it, and at these points
    conclusions: list[tuple[Statement, Fact | Constraint]]


class Matches:
    def __init__(self, setting: Setting) -> None:
        self.setting, self.matcher = setting, Matcher(setting)
        stated = " ".join(name for item in (setting.goal, *setting.givens.values()) for name in _names(item))
        idle = tuple(kind for kind, words in _ONLY_WITH.items() if not any(word in stated for word in words))
        self._foreign = {kind: more for kind, (words, more) in _FOREIGN.items() if not any(w in stated for w in words)}
        # Each rule that may serve, with its cost in this problem.
        self.costs = {rule: self.cost(rule) for rule in setting.theory.rules.values() if not _needs(rule, idle)}
        self._facts: dict[str, dict[str, int]] = {}
        self._seen: dict[Rule, tuple[int, ...]] = {}
        self._done: dict[Rule, set[str]] = {}

    def cost(self, rule: Rule) -> int:
        foreign = sum(more for kind, more in self._foreign.items() if _needs(rule, (kind,)))
        return rule.cost + foreign + _SIMILAR_FOR_EQUAL * (_is_equality(self.setting.goal) and "similar" in rule.name)

    def learn(self, fact: Fact) -> None:
        spellings = self.setting.theory.predicate(fact).spellings(fact.points)
        self._facts.setdefault(fact.predicate, {}).update(dict.fromkeys(spellings, 0))

    def new(self, rule: Rule, algebra: Algebra) -> Iterator[Use]:
        plan, facts = plan_of(rule), self._facts
        if not all(predicate in facts for predicate in plan.predicates):
            return
        seen = (algebra.version * plan.reads_algebra, *[len(facts[name]) for name in plan.predicates])
        if self._seen.get(rule) != seen:
            self._seen[rule], done = seen, self._done.setdefault(rule, set())
            for match in self.matcher.matches(rule, plan, facts, algebra, done):
                if match not in done:
                    done.add(match)
                    if use := self._use(rule, plan, match):
                        yield use

    def _use(self, rule: Rule, plan: Plan, match: str) -> Use | None:
        conclusions: list[tuple[Statement, Fact | Constraint]] = []
        for pattern, then in zip(rule.then, plan.conclusions, strict=True):
            if isinstance(then, Fact):
                placed = Fact(then.predicate, then.points.translate(match))
                if fact := self._worth_knowing(placed, pattern == Fact(then.predicate, rule.parameters)):
                    conclusions.append((pattern, fact))
            elif (constraint := self.matcher.constraint(then, plan, match)) and constraint.polynomial:
                conclusions.append((pattern, constraint))
        if not conclusions:
            return None
        claims = [(premise.comparison, self.matcher.constraint(premise, plan, match)) for premise in plan.premises]
        facts = [self.setting.names.fact(Fact(name, template.translate(match))) for name, template in plan.facts]
        if not all(facts) or not all(constraint for _, constraint in claims):
            return None
        needed = [(said, constraint) for said, constraint in claims if constraint and constraint.polynomial]
        return Use(rule, plan.parameters.translate(match), list(filter(None, facts)), needed, conclusions)

    def _worth_knowing(self, fact: Fact, is_symmetric: bool) -> Fact | None:
        """Where a rule finds two triangles alike either way round, one way is enough."""
        names, goal = self.setting.names, self.setting.goal
        name, notion = names.fact(fact), self.setting.theory.predicate(fact)
        if name and notion.converse and is_symmetric:
            points = notion.converse.translate(str.maketrans(notion.parameters, fact.points))
            converse = names.fact(Fact(fact.predicate, points))
            if converse and converse < name and not (isinstance(goal, Fact) and name == names.fact(goal)):
                return None
        return name


def _is_equality(goal: Term | Statement) -> bool:
    return isinstance(goal, Comparison) and all(isinstance(side, Quantity) and side[0] == LENGTH for side in goal[1:])


def _names(item: Term | Statement) -> list[str]:
    return [item.predicate] if isinstance(item, Fact) else [quantity.attribute for quantity in quantities(item)]


@lru_cache(maxsize=8192)
def _needs(rule: Rule, kinds: tuple[str, ...]) -> bool:
    """Whether every use of it brings in a measure of these kinds."""

    def has_one(statement: Statement) -> bool:
        return any(quantity.attribute.startswith(kinds) for quantity in quantities(statement))

    return any(map(has_one, rule.given)) or all(map(has_one, rule.then))
