"""The solution hypertree: every fact and equation so far, each with its reason. It only grows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from ..figure.figure import Figure
from ..figure.spanning import triples
from ..givens.setting import Setting
from ..language import limits
from ..language.deadline import OutOfRoom, check_time
from ..language.errors import InputError
from ..language.terms import Comparison, Fact, Operation, Statement, Term
from ..proof.steps import SKETCH
from ..theory.model import Rule, Stage, bind, place
from .algebra import Algebra, Split
from .elimination import deepen
from .matching import Matcher
from .pairs import Pairs
from .plans import Plan, plan_of
from .symbols import Constraint
from .table import Support

Mark = frozenset[tuple[tuple[int, ...], float]]  # the same for multiples of one equation
# An equation that follows from the others is kept as a short cut for proofs, until the state has this many nodes.
_MOST_WITH_REPEATS = 6000
_LARGE = 1000  # triples on its lines, circles and fans of rays; past this a figure is searched by the rules' hints
_MOST_PAIRS = 1000  # spellings of one congruence or similarity; past this, a pair that others link is left out


class Instance(NamedTuple):
    """A rule at particular points, with the nodes that met its premises."""

    rule: Rule
    points: str
    facts: tuple[int, ...]
    supports: tuple[Support, ...]  # one for each comparison among the premises


class Case(NamedTuple):
    """The supposition that an unknown takes one of its admissible values."""

    split: Split
    value: float


class Node(NamedTuple):
    reason: Instance | Case | str  # a string is the text of a given, or SKETCH
    pattern: Statement | None  # in the rule's letters, for the conclusion of an instance
    constraint: Constraint | None  # None for a fact
    news: bool = True  # False for an equation that already followed from the others

    @property
    def statement(self) -> Statement:
        if self.pattern is None:
            raise ValueError("a case has no exact statement until it is checked")
        if isinstance(self.reason, Instance):
            return place(self.pattern, bind(self.reason.rule.parameters, self.reason.points) or {})
        return self.pattern


def is_large(figure: Figure) -> bool:
    return triples(figure) > _LARGE


def members(support: Support) -> Iterator[int]:
    while support:
        lowest = support & -support
        yield lowest.bit_length() - 1
        support ^= lowest


class State:
    """A `stepwise` state is for a caller who names each theorem.

    It concludes a congruence or similarity both ways round, as either may be cited next. It leaves the inequalities of
    its triangles until there is a root to choose, as it looks for no conflict.
    """

    def __init__(self, setting: Setting, stepwise: bool = False) -> None:
        self.setting, self._stepwise, self._bounded = setting, stepwise, not stepwise
        self.matcher = Matcher(setting)
        self.symbols = self.matcher.symbols
        self.algebra = Algebra(self.symbols)
        self.nodes: list[Node] = []
        # A fork copies only the outer collections, so an inner one is changed in place only while no fork shares it.
        self._unshared: set[str] = set()
        self.facts: dict[str, dict[str, int]] = {}
        self._done: dict[Rule, frozenset[str]] = {}
        self._seen_at: dict[Rule, tuple[int, ...]] = {}
        self._equations: set[Mark] = set()
        self._undefined: dict[str, None] = {}
        self.is_large = is_large(setting.figure)
        self._pairs: dict[str, Pairs] = {}
        self._definitions = setting.theory.definitions
        self.saturating = self.saturated = False
        self._set_goal()
        for text, statement in setting.givens.items():
            self._give(text, statement)
        if not stepwise:
            self._undefined[""] = None
        self._define()

    def fork(self) -> State:
        other = copy(self)
        other.algebra, other.nodes, other.facts = self.algebra.fork(), list(self.nodes), dict(self.facts)
        other._done, other._seen_at, other._equations = dict(self._done), dict(self._seen_at), set(self._equations)
        other._undefined, other.saturated, other._pairs = {}, False, {}
        self._unshared, other._unshared = set(), set()
        return other

    def apply(self, name: str, points: str | None = None) -> bool:
        """Apply a rule or a FormalGeo theorem everywhere, or at the given points. Say whether it brought news."""
        rules = self.setting.theory.rules_named(name)
        if points is None:
            return sum(map(self.apply_rule, rules)) > 0
        fitting = [rule for rule in rules if bind(rule.parameters, points)]
        if not fitting:
            raise InputError(f"{name} takes points in the form {rules[0].parameters}, not {points}")
        return sum(self.apply_at(rule, points) for rule in fitting) > 0

    def apply_at(self, rule: Rule, points: str) -> bool:
        """Nothing happens if the points do not have the rule's form."""
        binding, plan = bind(rule.parameters, points), plan_of(rule, all_bound=True)
        if binding is None:
            return False
        self.matcher.applications += 1
        found = self.matcher.run(plan, plan.steps, [plan.letters.translate(binding)], self.facts, self.algebra)
        news = self._fire(rule, plan, found, everywhere=False)
        self._define()
        return news

    def apply_rule(self, rule: Rule) -> bool:
        news = self._match(rule)
        if news:
            self._define()
        return news

    def suppose(self, split: Split, value: float) -> State:
        """A fork in which the unknown has this value."""
        other = self.fork()
        constraint = Constraint({(split.unknown,): 1.0} | ({(): -value} if value else {}))
        other.algebra.conflict = None
        other.algebra.add(constraint, 1 << len(other.nodes))
        other.nodes.append(Node(Case(split, value), None, constraint))
        other.algebra.propagate()
        return other

    def give(self, text: str, statement: Statement) -> None:
        """One more given. A proof may cite it only if it is among the setting's givens too."""
        self._give(text, statement)
        self.algebra.version += 1
        self._define()

    def read_from_sketch(self, reading: Comparison) -> None:
        self.give(SKETCH, reading)

    def deepen(self) -> bool:
        """Run the costlier algebra, and say whether it found anything."""
        version = self.algebra.version
        deepen(self.algebra)
        if self.algebra.splits and not self._bounded:
            self._bounded, self._undefined[""], self.algebra.deepened = True, None, -1
            self._define()
            deepen(self.algebra)
        return (self.is_large and self._try_at_goal()) or self.algebra.version != version

    def content(self) -> Hashable:
        """Equal for forks that hold the same facts and equations, in whatever order."""
        facts = frozenset((predicate, frozenset(spellings)) for predicate, spellings in self.facts.items())
        return facts, frozenset(self._equations)

    def goal_support(self) -> Support | None:
        """The nodes that the goal follows from, once it does."""
        goal = self.setting.goal
        if isinstance(goal, Fact):
            node = self.facts.get(goal.predicate, {}).get(goal.points)
            return None if node is None else 1 << node
        return self.goal.support(self.algebra)

    def _try_at_goal(self) -> bool:
        """A large figure's search leaves out pairs that add nothing, but one may be the very thing to prove."""
        goal = self.setting.goal
        if not isinstance(goal, Fact) or self.goal_support() is not None:
            return False
        rules = [rule for rule in self._seen_at if Fact(goal.predicate, rule.parameters) in rule.then]
        spellings = self.setting.theory.predicate(goal).spellings(goal.points)
        return any(self.apply_at(rule, points) for rule in rules for points in spellings)

    def _set_goal(self) -> None:
        goal, names = self.setting.goal, self.setting.names
        self.goal = Target(0, Constraint({}), None)
        if not isinstance(goal, Fact):
            named = names.comparison(goal) if isinstance(goal, Comparison) else names.term(goal)
            assert named is not None  # the setting has found it in the figure
            self.goal = self.target(named)
            self.algebra.add(self.goal.definition, 0)

    def target(self, wanted: Term | Comparison) -> Target:
        if not isinstance(wanted, Comparison):
            return Target(*self.symbols.definition(wanted), None)
        claim = self.symbols.constraint(wanted.left, wanted.right, wanted.sign == ">")
        return Target(*self.symbols.definition(Operation("Sub", (wanted.left, wanted.right))), claim)

    def _give(self, text: str, statement: Statement) -> None:
        if isinstance(statement, Fact):
            if statement.points not in self.facts.get(statement.predicate, ()):
                self._add_fact(statement, Node(text, statement, None))
        elif named := self.setting.names.comparison(statement):
            self._add_constraint(text, statement, self.symbols.constraint(named.left, named.right, named.sign == ">"))

    def _define(self) -> None:
        """Unfold the definitions of the facts that are new."""
        while self._undefined:
            predicates, self._undefined = self._undefined, {}
            for predicate in predicates:
                for rule in self._definitions.get(predicate, ()):
                    self._match(rule)
        self.algebra.propagate()

    def _match(self, rule: Rule) -> bool:
        plan, facts = plan_of(rule, large=True) if self.is_large else plan_of(rule), self.facts
        for predicate in plan.predicates:
            if predicate not in facts:
                return False
        seen = (self.algebra.version * plan.reads_algebra, *[len(facts[name]) for name in plan.predicates])
        if self._seen_at.get(rule) == seen:
            return False
        self._seen_at[rule] = seen
        self.matcher.applications += rule.stage is not Stage.DEFINITION
        done = self._done.get(rule, frozenset())
        found = [match for match in self.matcher.matches(rule, plan, facts, self.algebra, done) if match not in done]
        if not found:
            return False
        self._done[rule] = done.union(found)
        return self._fire(rule, plan, found, everywhere=True)

    def _fire(self, rule: Rule, plan: Plan, found: Iterable[str], everywhere: bool) -> bool:
        news = False
        for match in found:
            check_time()
            instance = None
            for pattern, conclusion in zip(rule.then, plan.conclusions, strict=True):
                if isinstance(conclusion, Fact):
                    fact = Fact(conclusion.predicate, conclusion.points.translate(match))
                    if self._is_new(fact, everywhere) and (instance := instance or self._instance(rule, plan, match)):
                        self._add_fact(fact, Node(instance, pattern, None))
                        news = True
                elif (constraint := self.matcher.constraint(conclusion, plan, match)) and constraint.polynomial:
                    if len(self.nodes) > _MOST_WITH_REPEATS and self.algebra.has_linear(constraint):
                        continue
                    mark = fingerprint(constraint)
                    if mark not in self._equations and (instance := instance or self._instance(rule, plan, match)):
                        news |= self._add_constraint(instance, pattern, constraint, mark)
        return news

    def _instance(self, rule: Rule, plan: Plan, match: str) -> Instance | None:
        supports = []
        for premise in plan.premises:
            constraint = self.matcher.constraint(premise, plan, match)
            support = constraint and self.algebra.follows(constraint)
            if support is None:
                return None
            supports.append(support)
        facts = tuple([self.facts[name][template.translate(match)] for name, template in plan.facts])
        return Instance(rule, plan.parameters.translate(match), facts, tuple(supports))

    def _is_new(self, fact: Fact, everywhere: bool) -> bool:
        known = self.facts.get(fact.predicate, ())
        if fact.points in known:
            return False
        notion = self.setting.theory.predicate(fact)
        if self.is_large and len(known) > _MOST_PAIRS and everywhere and notion.converse and self._is_linked(fact):
            return False
        if (name := self.setting.names.fact(fact)) is None:
            return False
        if self._stepwise or not (everywhere and notion.converse):
            return True
        # The converse would only double the work, unless it is the very thing to prove.
        goal = self.setting.goal
        wanted = isinstance(goal, Fact) and self.setting.names.fact(goal) == name
        return wanted or notion.converse.translate(str.maketrans(notion.parameters, fact.points)) not in known

    def _is_linked(self, pair: Fact) -> bool:
        if pair.predicate not in self._pairs:
            self._pairs[pair.predicate] = Pairs(self.setting, self.facts[pair.predicate])
        return self._pairs[pair.predicate].follows(pair.points)

    def _add_node(self, node: Node) -> None:
        if len(self.nodes) >= limits.STATE_NODES:
            raise OutOfRoom(f"The search passed the limit of {limits.STATE_NODES:,} facts and equations.")
        self.nodes.append(node)

    def _add_fact(self, fact: Fact, node: Node) -> None:
        self._add_node(node)
        spellings = self.setting.theory.predicate(fact).spellings(fact.points)
        if fact.predicate in self._pairs:
            self._pairs[fact.predicate].link(spellings)
        if fact.predicate not in self._unshared:
            self._unshared.add(fact.predicate)
            self.facts[fact.predicate] = dict(self.facts.get(fact.predicate, ()))
        self.facts[fact.predicate].update(dict.fromkeys(spellings, len(self.nodes) - 1))
        self._undefined[fact.predicate] = None

    def _add_constraint(
        self, reason: Instance | str, pattern: Statement, constraint: Constraint, mark: Mark | None = None
    ) -> bool:
        self._equations.add(mark or fingerprint(constraint))
        news = self.algebra.add(constraint, 1 << len(self.nodes))
        self._add_node(Node(reason, pattern, constraint, news))
        return news


class Target(NamedTuple):
    """A value to find, or a claim to prove. The unknown of a claim is the difference of its sides."""

    unknown: int
    definition: Constraint
    claim: Constraint | None

    def support(self, algebra: Algebra) -> Support | None:
        if self.claim and (support := algebra.follows(self.claim)) is not None:
            return support
        if self.claim and (support := algebra.holds_curved(self.claim)) is not None:
            return support
        value = algebra.linear.value(self.unknown)
        if value is None or (self.claim and not (value > 0 if self.claim.strict else value == 0)):
            return None
        return algebra.linear.rows[self.unknown][1]


def fingerprint(constraint: Constraint) -> Mark:
    polynomial = constraint.polynomial
    if constraint.strict:
        return frozenset((*polynomial.items(), ((-1,), 0.0)))
    scale = polynomial[max(polynomial)] if polynomial else 1.0
    if scale == 1.0:
        return frozenset(polynomial.items())
    return frozenset([(monomial, value / scale) for monomial, value in polynomial.items()])
