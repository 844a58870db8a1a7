"""From a checked proof to the drafts of the cheapest one that is found. A proof by cases keeps its cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...givens.setting import Setting
from ...language.terms import Comparison, Fact, Quantity, Statement, equal, evaluate, is_constant
from ...proof.steps import (
    ALGEBRA,
    BY_CASES,
    CASE,
    CASES,
    DRAWN,
    GIVEN,
    SKETCH,
    Conclusion,
    Draft,
    Step,
    Wanted,
    needed_for,
    parse_conclusion,
)
from . import aims, tolls
from .aims import CONFLICT
from .ledger import Derivation, Item, Way
from .planning import UNWRITTEN, Planner, Work
from .refining import refined

NO_LIMIT = 400
_ASKED, _WRITTEN = "asked", "written"
_FOR_A_CASE = 6


class Plan(NamedTuple):
    drafts: list[Draft]
    cost: int
    dearest: int  # of its steps


class _Written(NamedTuple):
    """A draft that a later part of the proof may cite."""

    place: int
    statement: Statement


def cheapest(setting: Setting, steps: Sequence[Step], work: Work, limit: int = NO_LIMIT) -> Plan | None:
    """The steps prove something in this setting. Where nothing better is found, the plan has their own steps."""
    drafter = _Drafter(setting, steps, work, limit)
    last = drafter.outcome(steps[-1], [])
    return None if last is None else Plan(needed_for(drafter.drafts, last), drafter.cost, drafter.dearest)


def afresh(setting: Setting, values: Sequence[float], work: Work, limit: int) -> Plan | None:
    """A proof of the goal, which has these values. It owes nothing to an earlier one."""
    drafter, goal = _Drafter(setting, (), work, limit), setting.goal
    last = drafter.part((goal,) if isinstance(goal, Fact | Comparison) else Wanted(goal, tuple(values)), None, [])
    return None if last is None else Plan(needed_for(drafter.drafts, last), drafter.cost, drafter.dearest)


class _Drafter:
    def __init__(self, setting: Setting, steps: Sequence[Step], work: Work, limit: int) -> None:
        self.setting, self.work, self.limit = setting, work, limit
        self.steps = {step.id: step for step in steps}
        self.drafts: list[Draft] = []
        self.cost = self.dearest = 0

    def outcome(self, step: Step, written: list[_Written]) -> int | None:
        """The place of the draft that concludes what the step does."""
        if step.rule != BY_CASES:
            return self.part(self._says(step), step, written)
        cases, *outcomes = (self.steps[premise] for premise in step.premises)
        wanted = self._says(cases)
        places = [self.part(wanted, cases, written)]
        if places[0] is None or not isinstance(wanted, Wanted):
            return None
        for statement, value, outcome in zip(parse_conclusion(cases.conclusion), wanted.values, outcomes, strict=True):
            self.drafts.append(Draft(CASE, "", (places[0],), Wanted(wanted.term, (value,))))
            self.cost += _FOR_A_CASE
            places.append(self.outcome(outcome, [*written, _Written(len(self.drafts) - 1, statement)]))
        if None in places:
            return None
        self.drafts.append(Draft(BY_CASES, "", tuple(place or 0 for place in places), Wanted(None)))
        return len(self.drafts) - 1

    def part(self, says: Wanted | Conclusion, step: Step | None, written: list[_Written]) -> int | None:
        """It adds to `written` what its proof concludes on the way."""
        planner = Planner(self.setting, self.limit - self.cost, self.work)
        self._ask(planner, says)
        places = {planner.item(statement): place for place, statement in reversed(written)}
        for item in places:
            planner.ledger.add(Way(item, (), 0, _WRITTEN, ()))
        for given in self.setting.givens.values():
            if (item := planner.item(given)) is not None and item not in places:
                planner.ledger.add(Way(item, (), 0, GIVEN, (given,)))
        recorded = list(self._ways(planner, step)) if step else []
        planner.ledger.limit = min(planner.ledger.limit, _cost_of(recorded, planner) + 1 if step else NO_LIMIT)
        planner.search(recorded)
        if not planner.proofs:
            return None
        proof = min((refined(planner, proof) for proof in planner.proofs[:-3:-1]), key=lambda proof: proof.cost)
        self.cost += proof.cost
        self.dearest = max(self.dearest, *(part.way.cost for part in proof.parts()))
        last = self._write(proof, places, written, planner)
        if not isinstance(planner.asked, Fact):
            final = _one_or_all(says)
            if self.drafts[last].rule in (ALGEBRA, CASES) and proof.way.rule != _WRITTEN:
                self.drafts[last] = self.drafts[last]._replace(conclusion=final)
            else:
                self.drafts.append(Draft(ALGEBRA, "", (last,), final))
                last = len(self.drafts) - 1
        return last

    def _says(self, step: Step) -> Wanted | Conclusion:
        conclusion, goal = parse_conclusion(step.conclusion), self.setting.goal
        values = [s for s in conclusion if isinstance(s, Comparison) and s.sign == "=" and is_constant(s.right)]
        names = self.setting.names
        is_goal = isinstance(goal, Comparison) and list(map(names.statement, conclusion)) == [names.statement(goal)]
        if step.rule not in (ALGEBRA, CASES) or not values or is_goal:
            return conclusion
        return Wanted(values[0].left, tuple(evaluate(statement.right) for statement in values))

    def _ask(self, planner: Planner, says: Wanted | Conclusion) -> None:
        symbols, names = planner.symbols, self.setting.names
        if isinstance(says, Wanted):
            named = None if says.term is None else names.term(says.term)
            if isinstance(named, Quantity) and len(says.values) == 1:
                planner.equations.may_be(unknown := symbols.unknown(named), says.values[0])
                planner.ask(unknown, aims.value(planner.equations, unknown, says.values[0])._replace(extra=0))
            else:
                planner.ask(_ASKED, aims.values(planner.equations, _ASKED, says))
        elif not says:
            planner.ask(CONFLICT, aims.conflict())
        elif isinstance(says[0], Fact):
            planner.ask(names.fact(says[0]), None)
        else:
            left, right = (names.term(side) for side in says[0][1:])
            assert left is not None and right is not None  # the setting has found them in the figure
            constraint = symbols.constraint(left, right, says[0].sign == ">")
            item = planner.equations.item(constraint)
            planner.ask(item, aims.claim(item, says[0], constraint))

    def _ways(self, planner: Planner, last: Step) -> Iterator[Way]:
        """The steps of the proof at hand that the last one rests on."""
        items: dict[int, Item] = {}
        needed, rules = {last.id}, self.setting.theory.rules
        for step in reversed(self.steps.values()):
            needed.update(step.premises if step.id in needed and step.rule != CASE else ())
        for step in (step for step in self.steps.values() if step.id in needed):
            conclusion = parse_conclusion(step.conclusion)
            items[step.id] = item = planner.asked if step is last else planner.item(conclusion[0])
            if step.rule in (GIVEN, DRAWN, CASE):
                continue
            premises, says = tuple(dict.fromkeys(items[premise] for premise in step.premises)), self._says(step)
            toll = tolls.of_algebra(planner.equations, premises)
            if rule := rules.get(step.rule):
                premises += tuple(planner.drawn_in(step.points))
                yield Way(
                    item,
                    premises,
                    tolls.of_rule(rule, conclusion[0], planner.matches.cost(rule)) + toll - 1,
                    step.rule,
                    says,
                    step.points,
                )
            elif step.rule == SKETCH:
                yield Way(item, (), 1, SKETCH, says)
            elif isinstance(item, int) and (aim := planner.aim_at(item)):
                yield aim.way(premises, toll)
            else:
                toll += 2 * (item == _ASKED and bool(planner.equations.polynomials(premises)))
                yield Way(item, premises, toll, step.rule, _one_or_all(says))

    def _write(self, proof: Derivation, places: dict[Item, int], written: list[_Written], planner: Planner) -> int:
        cites: dict[Item, tuple[int, ...]] = {item: (place,) for item, place in places.items()}

        def cite(part: Derivation) -> tuple[int, ...]:
            way = part.way
            if way.item not in cites and way.rule != UNWRITTEN:
                premises = tuple(dict.fromkeys(place for premise in part.premises for place in cite(premise)))
                if way.item in cites:  # an earlier derivation of it is among its premises
                    return cites[way.item]
                if way.is_claim and len(premises) <= 2 and part is not proof:
                    cites[way.item] = premises
                    return premises
                is_rule = way.rule not in (ALGEBRA, CASES)
                cited = premises if is_rule else tuple(sorted(premises))
                self.drafts.append(Draft(way.rule, way.points * is_rule, cited, conclusion := way.conclusion))
                cites[way.item] = (len(self.drafts) - 1,)
                if statement := _statement(conclusion, way.item, planner):
                    written.append(_Written(len(self.drafts) - 1, statement))
            return cites.get(way.item, ())

        return cite(proof)[0]


def _cost_of(ways: list[Way], planner: Planner) -> int:
    points = (way for point in planner.setting.new_points for way in planner.ledger.ways[point])
    return sum(way.cost for way in (*ways, *points))


def _one_or_all(says: Wanted | Conclusion) -> Wanted | Conclusion:
    return Wanted(says.term) if isinstance(says, Wanted) and len(says.values) == 1 else says


def _statement(conclusion: Wanted | Conclusion, item: Item, planner: Planner) -> Statement | None:
    if not isinstance(conclusion, Wanted):
        return conclusion[0] if len(conclusion) == 1 else None
    if not isinstance(item, int):
        return None
    return equal(planner.symbols.meaning[item], Fraction(planner.equations.values[item]))
