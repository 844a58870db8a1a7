"""Deriving all that costs less than the proof at hand, cheapest first.

A value comes from one equation where it can. The tables say which further values and premises follow, and a chase
finds the fewest equations for each.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...givens.setting import Setting
from ...language.deadline import check_time
from ...language.terms import Fact, Statement
from ...proof.steps import ALGEBRA
from ...theory.model import Rule, Stage
from .. import polynomials as poly
from ..algebra import Algebra
from ..elimination import deepen
from ..state import members
from ..symbols import Constraint
from . import aims, tolls
from .aims import CONFLICT, Aim
from .chasing import Chase
from .equations import Equation, Equations, Kind
from .ledger import Bill, Derivation, Item, Known, Ledger, Way, bill_of
from .matches import Matches, Use
from .subsets import Subsets

ELEMENTARY, WELL_KNOWN, ANY_COST = 9, 24, 999
_TIERS = (6, ELEMENTARY, WELL_KNOWN, ANY_COST)  # rules of each cost wait until the cheaper ones have no more to give
_SHORT_CHASE, _LONG_CHASE = 100, 400
UNWRITTEN, _NEW_POINT = "unwritten", 2
_MOST_TO_THIN = 24
_PLAIN_ENOUGH = 6  # what the tables give at this cost is not worth a chase
_MOST_IDLE = 12  # values of the tables that turn out too dear, before the others are passed over


class Spent(Exception):
    pass


@dataclass
class Work:
    """What a search may still do, in substitutions. It is counted and not timed, so a proof never depends on load."""

    left: int
    dearest: int = ANY_COST  # of the rules that it tries
    barred: frozenset[Rule] = frozenset()

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Spent


class Planner:
    def __init__(self, setting: Setting, limit: int, work: Work) -> None:
        self.setting, self.work = setting, work
        self.matches, self.ledger = Matches(setting), Ledger(limit)
        self.symbols = self.matches.matcher.symbols
        self.equations, self.algebra = Equations(self.symbols), Algebra(self.symbols)
        self.aims: dict[Item, Aim] = {}
        self.asked: Item = None
        self.proofs: list[Derivation] = []  # of what is asked, each cheaper than the last
        self._told: list[Item] = []  # what each bit of the tables' supports stands for
        self._untold: list[Item] = []
        self._met: set[Item] = set()
        self._tried: set[Item] = set()
        self._idle, self._has_sines = 0, False
        for point in setting.new_points:
            self.ledger.add(Way(point, (), _NEW_POINT, UNWRITTEN, ()))

    def item(self, statement: Statement) -> Item:
        """For a statement that a step concludes."""
        named = self.setting.names.statement(statement)
        if named is None or isinstance(named, Fact):
            return named
        return self._concluded(self.symbols.constraint(named.left, named.right, named.sign == ">"))

    def ask(self, item: Item, aim: Aim | None) -> None:
        self.asked = item
        if aim:
            self.aims[item] = aim
            if aim.target and not isinstance(item, int):
                self.algebra.add(aim.target.definition, 0)
                self._by_values(aim)

    def search(self, later: Sequence[Way]) -> None:
        """The `later` ways are those of the proof at hand. They would crowd out cheaper ones if they came first."""
        with suppress(Spent):
            for most in _TIERS:
                if most <= self.work.dearest:
                    self._explore(most)
        for way in later:
            self.ledger.add(way)
        self.work.left += (spare := _LONG_CHASE * 12)
        with suppress(Spent):
            self._explore(self.work.dearest if later and self.work.left > spare else -1)
        self.work.left -= spare

    def chase(self, aim: Aim, known: Known, paid: Bill, bound: int, most: int, kinds: Iterable[Kind]) -> Way | None:
        if aim.question is None:
            return None
        found, bound = None, bound - aim.way((), 0).cost
        for kind in kinds:
            chase = Chase(self.equations, known, aim.question, paid, kind)
            found = chase.run(found.cost if found else bound, most) or found
            self.work.left -= chase.work
        return found and aim.way(found.cited, found.toll)

    def drawn_in(self, points: str) -> list[Item]:
        """A step pays for the auxiliary points that it names, so that none is named for nothing."""
        return [point for point in self.setting.new_points if point in points]

    def kinds(self, aim: Aim) -> list[Kind]:
        """Of the equations that a thorough chase should try. Angles are not found from squares of lengths."""
        if aim.question is None:
            return []
        unknowns = aim.question.kept | poly.unknowns(aim.question.start or {})
        is_angle = not unknowns.isdisjoint(self.symbols.ceiling)
        return [Kind.LINEAR, *[Kind.CURVED] * (not is_angle), *[Kind.SINES] * self._has_sines]

    def aim_at(self, item: Item) -> Aim | None:
        if isinstance(item, int) and item not in self.aims:
            self.aims[item] = aims.value(self.equations, item, self.equations.values[item])
        return self.aims.get(item)

    def _concluded(self, constraint: Constraint) -> Item:
        item = self.equations.item(constraint)
        if not isinstance(item, int) and item not in self.equations.concluded:
            self.equations.concluded[item] = constraint
            if item in self.ledger.best:  # it was a claim, and can now be cited
                self._state(item)
        return item

    def _explore(self, most: int) -> None:
        self._settle()
        self._idle = 0
        while most >= 0 and (self._apply_rules(most) or self._read_tables() or self._eliminate()):
            self._settle()
        if most >= 0 and (aim := self.aim_at(self.asked)):
            if way := self.chase(aim, self.ledger.best, 0, self.ledger.limit, _LONG_CHASE, self.kinds(aim)):
                self.ledger.add(way)
                self._settle()

    def _settle(self) -> None:
        for item in self.ledger.settle():
            if item == self.asked:
                self.proofs.append(self.ledger.best[item])
                self.ledger.limit = self.proofs[-1].cost
            is_new = item not in self._met
            self._met.add(item)
            if isinstance(item, Fact):
                self.matches.learn(item)
            elif isinstance(item, int):
                self._untold += [item] * is_new
                for equation in self.equations.about.get(item, ()):
                    self._solve(equation, item)
            elif item in self.equations.stated:
                self._solve(self.equations.stated[item])
            elif item in self.equations.concluded:
                self._state(item)
        self._tell_tables()

    def _state(self, item: Item) -> None:
        self.equations.state(item)
        self._untold.append(item)
        self._has_sines |= self.equations.stated[item].kind is Kind.SINES
        self._solve(self.equations.stated[item])

    def _tell_tables(self) -> None:
        """Sines would cost the tables more than they give, unless the problem states them."""
        untold, self._untold = self._untold, []
        for item in untold:
            equation = self.equations.stated.get(item)
            if not equation or equation.kind < Kind.SINES or not self.ledger.best[item].cost:
                self.algebra.add(self.equations.constraint(item), 1 << len(self._told))
                self._told.append(item)
        self.algebra.propagate()
        self.work.spend(2 * len(untold))

    def _solve(self, equation: Equation, cheaper: int = 0) -> None:
        """Offer each value that the equation gives from the others."""
        best, quantities = self.ledger.best, equation.quantities
        missing = [quantity for quantity in quantities if quantity not in best]
        if len(missing) > 1:
            return
        self.work.left -= 1
        if not missing and self.asked == CONFLICT and self.equations.fails(equation):
            self.ledger.offer(Way(CONFLICT, (equation.item, *sorted(quantities)), 1, ALGEBRA, ()))
        for unknown in () if equation.constraint.strict else missing or sorted(quantities - {cheaper}):
            others = sorted(quantities - {unknown})
            cost = (best[equation.item].bill | bill_of(best[other] for other in others)).bit_count()
            if cost + 1 < self.ledger.bound(unknown):
                self._offer_root(equation, unknown, others)

    def _offer_root(self, equation: Equation, unknown: int, others: list[int]) -> None:
        self.work.left -= 2
        roots, cited = self.equations.roots(equation.constraint, unknown, others), [equation.item, *others]
        for bound in self.equations.about[unknown] if roots and len(roots) > 1 else ():
            if bound.constraint.strict and all(q in self.ledger.best for q in bound.quantities - {unknown}):
                kept = [root for root in roots or () if not self.equations.fails(bound, (unknown, root))]
                if len(kept) == 1:
                    roots, cited = kept, [*cited, bound.item, *sorted(bound.quantities - {unknown, *others})]
                    break
        if roots == [] and self.asked == CONFLICT:
            self.ledger.offer(Way(CONFLICT, tuple(cited), 3, ALGEBRA, ()))
        elif roots and len(roots) == 1 and self.equations.may_be(unknown, roots[0]) and (aim := self.aim_at(unknown)):
            way = aim.way(cited, 1)
            self.ledger.ways.setdefault(unknown, []).append(way)
            self.ledger.offer(way)

    def _apply_rules(self, most: int) -> bool:
        news = False
        for rule, cost in self.matches.costs.items():
            is_due = cost <= min(most, self.ledger.limit) or rule.stage is Stage.DEFINITION
            if is_due and rule not in self.work.barred:
                for use in self.matches.new(rule, self.algebra):
                    self.work.spend(3)
                    news |= self._apply(use)
        return news

    def _apply(self, use: Use) -> bool:
        rule, ledger = use.rule, self.ledger
        least = bill_of(ledger.best[fact] for fact in use.facts if fact in ledger.best).bit_count()
        if least >= ledger.limit:
            return False
        claims = [self.equations.item(constraint) for _, constraint in use.claims]
        premises, is_useful = tuple(dict.fromkeys((*use.facts, *claims, *self.drawn_in(use.points)))), False
        for pattern, then in use.conclusions:
            item = then if isinstance(then, Fact) else self._concluded(then)
            cost = tolls.of_rule(rule, pattern, self.matches.costs[rule])
            is_useful |= least + cost < ledger.bound(item)
            ledger.add(Way(item, premises, cost, rule.name, (pattern,), use.points, rule.parameters))
        for item, (said, constraint) in zip(claims, use.claims, strict=True):
            if is_useful and not isinstance(item, int) and item not in self.aims:
                self.aims[item] = aim = aims.claim(item, said, constraint, use.points, rule.parameters)
                self._by_values(aim)
                self._derive(aim)
        return is_useful

    def _by_values(self, aim: Aim) -> None:
        """The way that only puts in the value of every quantity."""
        assert aim.target is not None
        claim, definition = aim.target.claim, aim.target.definition
        if claim or aim.target.unknown:
            self.ledger.add(aim.way(sorted(self.equations.quantities(claim or definition)), 1))

    def _derive(self, aim: Aim) -> bool:
        """By a chase, or else by what the tables used. It says whether there is a new offer."""
        ledger = self.ledger
        bound = ledger.bound(aim.item)
        if bound <= 2:
            return False
        cited = [self._told[index] for index in members(aim.support(self.algebra) or 0)]
        rough = aim.way(cited, tolls.of_algebra(self.equations, cited))
        cost = bill_of(ledger.best[item] for item in cited).bit_count() + rough.cost
        way: Way | None = rough
        if len(cited) > 2 or not cited or cost > _PLAIN_ENOUGH:
            kind = max((self.equations.stated[item].kind for item in cited if not isinstance(item, int)), default=0)
            way = self.chase(aim, ledger.best, 0, min(bound, cost + 1) if cited else bound, _SHORT_CHASE, [Kind(kind)])
            if not way and 0 < len(cited) <= _MOST_TO_THIN and cost < 1.5 * bound:
                way = rough if len(cited) <= 3 else self.cheapest_subset(aim, cited, ledger.best, 0, bound)
        if way:
            ledger.add(way)
        self.work.spend(2)
        return ledger.bound(aim.item) < bound

    def cheapest_subset(self, aim: Aim, cited: Iterable[Item], known: Known, paid: Bill, bound: int) -> Way | None:
        """For a step that is too long to chase."""
        subsets = Subsets(self.equations, known, aim, paid)
        kept = subsets.cheapest(cited, bound)
        self.work.left -= subsets.work
        return aim.way(kept, tolls.of_algebra(self.equations, kept)) if kept else None

    def _read_tables(self) -> bool:
        """Derive one value that takes several equations at once."""
        check_time()
        table, aim = self.algebra.linear, self.aim_at(self.asked)
        if aim and (support := aim.support(self.algebra)) is not None and (aim.item, support) not in self._tried:
            self._tried.add((aim.item, support))
            if self._derive(aim):
                return True
        fresh = [u for u in table.rows if u not in table.open and u not in self.ledger.best and u not in self._tried]
        for unknown in sorted(filter(self.equations.is_quantity, fresh), key=self._awkwardness):
            if self._idle >= _MOST_IDLE:
                break
            self._tried.add(unknown)
            if self.equations.may_be(unknown, table.value(unknown) or 0.0) and (aim := self.aim_at(unknown)):
                if self._derive(aim):
                    return True
            self._idle += 1
        return False

    def _awkwardness(self, unknown: int) -> tuple[int, float]:
        """Of values that are found together, a person calls the least x."""
        row, support = self.algebra.linear.rows[unknown]
        return support.bit_count(), abs(sum(row.values()))

    def _eliminate(self) -> bool:
        version = self.algebra.version
        if self.algebra.deepened != version:
            self.work.spend(10 * min(len(self.algebra.pending), 120))
            deepen(self.algebra)
        return self.algebra.version != version
