"""The places where a rule applies, given what has been derived."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...givens.setting import Setting
from ...language.terms import Comparison, Fact, Statement, quantities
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
_AREAS, _ASIDE = ("Area", "Height"), 4  # these wait a turn, where the problem speaks of none


class Use(NamedTuple):
    rule: Rule
    points: str
    facts: list[Fact]
    claims: list[tuple[Comparison, Constraint]]  # each as the rule has it, and at these points
    conclusions: list[tuple[Statement, Fact | Constraint]]


class Matches:
    def __init__(self, setting: Setting) -> None:
        self.setting, self.matcher = setting, Matcher(setting)
        stated = {q.attribute for item in (setting.goal, *setting.givens.values()) for q in quantities(item)}
        idle = tuple(kind for kind, uses in _ONLY_WITH.items() if not any(name.startswith(uses) for name in stated))
        rules = setting.theory.rules.values()
        aside = () if any(name.startswith(_AREAS) for name in stated) else _AREAS
        # Each rule that may serve, with the cost by which it takes its turn.
        self.turn = {
            rule: rule.cost + _ASIDE * any(name.startswith(aside) for name in _measures(rule))
            for rule in rules
            if not any(name.startswith(idle) for name in _measures(rule))
        }
        self._facts: dict[str, dict[str, int]] = {}
        self._seen: dict[Rule, tuple[int, ...]] = {}
        self._done: dict[Rule, set[str]] = {}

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
                if fact := self._worth_knowing(Fact(then.predicate, then.points.translate(match))):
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

    def _worth_knowing(self, fact: Fact) -> Fact | None:
        """Of two triangles that are similar or congruent, it is enough to say so one way round."""
        names, goal = self.setting.names, self.setting.goal
        name, notion = names.fact(fact), self.setting.theory.predicate(fact)
        if name and notion.converse and name not in map(names.statement, self.setting.givens.values()):
            converse = names.fact(Fact(fact.predicate, notion.converse.translate(_table(notion.parameters, fact))))
            wanted = names.fact(goal) if isinstance(goal, Fact) else None
            if converse and converse < name and name != wanted:
                return None
        return name


def _table(parameters: str, fact: Fact) -> dict[int, int]:
    return str.maketrans(parameters, fact.points)


@cache
def _measures(rule: Rule) -> frozenset[str]:
    return frozenset(q.attribute for statement in (*rule.given, *rule.then) for q in quantities(statement))
