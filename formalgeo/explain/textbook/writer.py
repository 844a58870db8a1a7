"""A record's theorems as notes, with the algebra between them done again as a person would do it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...givens.setting import Setting
from ...language.terms import (
    ANGLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    evaluate,
    is_constant,
    quantities,
)
from ...proof.steps import ALGEBRA, BY_CASES, CASE, CASES, DRAWN, SKETCH, Conclusion, Step, parse_conclusion
from ...theory.model import Rule, Stage, bind, place
from .naming import Naming
from .notes import GIVEN, Note
from .planning import Planner, Target
from .reasons import KINDS, NAMING, THIN, by_definition, familiar
from .relations import Relation, direct
from .short_cuts import with_short_cuts
from .symbols import Stuck, Symbols, same
from .working import Known, Working

_WORKED = (ALGEBRA, CASES, BY_CASES)
Supposed = frozenset[int]  # the `case` steps that a step rests on


class Writer:
    def __init__(
        self,
        naming: Naming,
        steps: Sequence[Step],
        reasons: Mapping[Statement | None, str],
        drawn: Mapping[str, Note],
        verbatim: bool = False,
    ) -> None:
        """`reasons` says why a given holds, where the problem does not state it. `drawn` has what makes each new point.

        With `verbatim`, the algebra is left as the record has it.
        """
        self.naming, self._reasons, self._drawn, self._verbatim = naming, reasons, drawn, verbatim
        self.setting: Setting = naming.setting
        self.steps = {step.id: step for step in steps}
        self.says: dict[int, Conclusion] = {}
        self._supposed: dict[int, Supposed] = {}
        self._notes: dict[int, Note] = {}
        self._relations: dict[int, list[Relation]] = {}
        # An angle of a triangle goes by the triangle's letters.
        for step in steps:
            if (rule := self.setting.theory.rules.get(step.rule)) and "△" in rule.says:
                placed = (place(then, bind(rule.parameters, step.points) or {}) for then in rule.then)
                naming.meet(q for then in placed for q in quantities(then) if q.attribute == ANGLE)
        for step in steps:
            spelt = parse_conclusion(step.conclusion)
            naming.meet(q for statement in spelt for q in quantities(statement) if not q[0].startswith("FacesIn"))
            self.says[step.id] = tuple(self.setting.names.statement(s) or s for s in spelt)
            supposed = frozenset[int]().union(*(self._supposed[premise] for premise in step.premises))
            ended = {n for n in supposed if step.rule == BY_CASES and self.steps[n].premises == step.premises[:1]}
            self._supposed[step.id] = (supposed - ended) | ({step.id} if step.rule == CASE else set())
        stated = [self.setting.names.statement(given) for given in self.setting.givens.values()]
        self._stated = {quantity for given in stated if given for quantity in quantities(given)}
        self._stated |= {q for said in self.says[steps[-1].id] for q in quantities(said)}
        bare = [
            Relation(*s[1:], rule=step.rule, sign=s.sign)
            for step in steps
            if step.rule not in _WORKED
            for s in self.says[step.id]
            if isinstance(s, Comparison)
        ]
        used = (quantity for relation in direct(bare, self._stated) for quantity in sorted(relation.quantities))
        self._introductions = {
            q: Note(said, about=(Comparison("=", q, q),), uncited=True) for q, said in naming.shorten(used).items()
        }
        self._workings = {frozenset[int](): Working(naming, Symbols(naming.has_decimals), self._introductions)}

    def conclusion(self) -> Note:
        # In the record's order, so that no theorem's premise is shown from a value that the theorem gave.
        for step in self.steps.values():
            if step.rule not in (*_WORKED, CASE):
                self._take(step)
        return self._note(step)

    def _working(self, step: Step) -> Working:
        supposed = self._supposed[step.id]
        if supposed not in self._workings:
            self._workings[supposed] = self._workings[frozenset()].fork()
        return self._workings[supposed]

    def _note(self, step: Step) -> Note:
        if step.id not in self._notes and step.rule == CASE:
            self._take(step)
        elif step.id not in self._notes:
            self._notes[step.id] = self._worked(step)
        return self._notes[step.id]

    def _take(self, step: Step) -> None:
        (said,), rule = self.says[step.id], self.setting.theory.rules.get(step.rule)
        if rule:
            note = self._by_definition(step, said) if _unfolds(rule, said) else self._by_theorem(step, rule, said)
        else:
            note = self._assumed(step, said)
        spelt = parse_conclusion(step.conclusion)[0]
        if isinstance(said, Fact):
            self._notes[step.id] = replace(
                note, statement=note.statement or self.naming.statement(spelt), about=(spelt,), claims=((said,),)
            )
            return
        if not rule and not self.naming.has_decimals:
            said = Comparison(said.sign, *map(_in_fractions, said[1:]))
        if rule and not rule.user and (form := familiar(rule.name, rule.parameters, step.points)):
            said = self.setting.names.statement(form) or said
        assert isinstance(said, Comparison)
        relation = Relation(
            said.left, said.right, note.reason, note.needs, said.sign, step.rule, note.points, note.quiet
        )
        self._relations[step.id] = list(self._heron(relation)) if step.rule == "heron" else [relation]
        self._notes[step.id] = self._working(step).stated(relation)

    def _assumed(self, step: Step, said: Statement) -> Note:
        if step.rule == DRAWN:
            made = (
                [note for point, note in self._drawn.items() if point in said.points] if isinstance(said, Fact) else []
            )
            return Note("", "by construction", tuple(made[-1:]), quiet=True)
        if step.rule == CASE:
            supposition = Note(
                f"If {self.naming.statement(said)}", values=(self._note(self.steps[step.premises[0]]),), supposes=said
            )
            return Note("", "", (supposition,), quiet=True)
        if step.rule == SKETCH:
            return Note("", "as the figure shows")
        reason = self._reasons.get(said, GIVEN)
        if isinstance(said, Comparison) and said.left in self._introductions and is_constant(said.right):
            return Note("", f"the {self.naming.in_full(said.left)}")
        return Note("", reason, quiet=reason == GIVEN)

    def _origin(self, step: Step) -> Step:
        """The fact that this step only unfolds or extends."""
        rule = self.setting.theory.rules.get(step.rule)
        facts = [self.steps[n] for n in step.premises if isinstance(self.says[n][0], Fact)]
        if (
            rule
            and facts
            and not rule.user
            and (rule.stage is Stage.DEFINITION or (rule.quiet and len(step.premises) == 1))
        ):
            return self._origin(facts[0]) if any(isinstance(given, Fact) for given in rule.given) else step
        return step

    def _by_definition(self, step: Step, said: Statement) -> Note:
        origin = self._origin(step)
        fact, source = self.says[origin.id][0], self._notes[origin.id]
        assert isinstance(fact, Fact)
        if fact.predicate in THIN and not source.quiet:
            is_thin = isinstance(said, Comparison) or said.predicate in THIN
            return Note("", source.reason, source.needs, points=source.points, quiet=not is_thin)
        reason = by_definition(fact, said) or source.statement
        is_right_angle = isinstance(said, Comparison) and said.right == 90
        is_evident = isinstance(said, Fact) or (is_right_angle and (source.quiet or fact.predicate not in THIN))
        return Note("", reason, (source,), quiet=is_evident or (source.quiet and fact.predicate == "IsoscelesTriangle"))

    def _by_theorem(self, step: Step, rule: Rule, said: Statement) -> Note:
        binding = bind(rule.parameters, step.points) or {}
        reason = self.naming.sentence(rule.says, rule.parameters, step.points)
        is_silent = not rule.user and (rule.quiet or rule.name.startswith(tuple(NAMING))) and step.id != max(self.steps)
        is_test = (
            isinstance(said, Fact) and not is_silent and (said.predicate not in THIN or step.id == max(self.steps))
        )
        needs = []
        for given in rule.given:
            spelt = place(given, binding)
            premise = self.setting.names.statement(spelt)
            if isinstance(premise, Comparison):
                note = self._shown(step, premise, spelt)
            else:
                cited = next(self.steps[n] for n in step.premises if self.says[n] == (premise,))
                note, reason = self._notes[cited.id], self._adapted(reason, cited)
            is_told = (
                is_test
                and len(rule.given) > 1
                and not (isinstance(premise, Fact) and premise.predicate == "IsCentreOfCircle")
            )
            if (
                rule.name.endswith(("by_midpoints", "by_midpoint", "by_medians"))
                and note.length < 2
                and "mid" in note.reason
            ):
                is_told, note = False, replace(note, quiet=True)  # the problem has said whose midpoint it is
            needs.append(note.aloud() if is_told else note)
        if is_silent and len(needs) == 1:
            reason = needs[0].reason if isinstance(said, Fact) else reason
        reason += f", by your rule {rule.name}" * rule.user
        reason = "radius" if rule.name == "radius" else reason
        if rule.name == "parallel_cuts_sides" and said == self.setting.names.statement(place(rule.then[-1], binding)):
            reason = "the intercept theorem, as" + reason.partition(", as")[2]
        return Note("", reason, tuple(needs), points=step.points, quiet=is_silent)

    def _adapted(self, reason: str, cited: Step) -> str:
        """A theorem about parallelograms speaks of the rectangle that the problem has."""
        origin = self._origin(cited)
        fact = self.says[origin.id][0]
        assert isinstance(fact, Fact)
        if kind := KINDS.get(fact.predicate):
            reason = reason.replace(
                "one diagonal of a kite bisects the other", "the diagonals of a kite bisect each other"
            )
            return reason.replace("parallelogram", kind).replace("kite", kind).replace("rectangle", kind)
        if fact.predicate == "ParallelBetweenLine" and ", as " in reason:
            return f"{reason.partition(', as ')[0]}, as {self._notes[origin.id].statement}"
        return reason

    def _heron(self, relation: Relation) -> Iterator[Relation]:
        area, *sides = dict.fromkeys((*quantities(relation.left), *quantities(relation.right)))
        half = Operation("Div", (Operation("Add", tuple(sides)), Fraction(2)))
        letter = self.naming.letter(next(self.naming.spare("s")), half, take=True)
        factors = (letter, *(Operation("Sub", (letter, side)) for side in sides))
        yield Relation(letter, half, "half the perimeter", points=relation.points)
        yield replace(relation, left=area, right=Operation("Sqrt", (Operation("Mul", factors),)))

    def _shown(self, step: Step, premise: Comparison, spelt: Statement) -> Note:
        """Why a theorem's premise holds."""
        if premise.left == premise.right:
            return Note(f"{self.naming.term(premise.left)} is common", about=(spelt,), quiet=True)
        with suppress(Stuck):
            return self._planned(step, premise)
        for cited in step.premises:
            if self.steps[cited].rule in _WORKED:
                self._note(self.steps[cited])
        with suppress(Stuck):
            return self._planned(step, premise)
        return self._at_once(step, (premise,))

    def _worked(self, step: Step) -> Note:
        with suppress(Stuck):
            return self._planned(step, self._target(step), self.says[step.id])
        inner = [self._note(self.steps[cited]) for cited in step.premises if self.steps[cited].rule in _WORKED]
        if step.rule == BY_CASES:
            said = " or ".join(map(self.naming.statement, self.says[step.id]))
            notes = tuple(self._note(self.steps[cited]).aloud() for cited in step.premises[1:])
            return Note(
                said or "Every case is impossible",
                "the cases together" * bool(said),
                notes,
                ends=self.says[step.premises[0]],
            )
        with suppress(Stuck):
            if inner:
                return self._planned(step, self._target(step), self.says[step.id])
        return self._at_once(step, self.says[step.id])

    def _target(self, step: Step) -> Target:
        said = self.says[step.id]
        if any(isinstance(statement, Fact) for statement in said):
            raise Stuck
        if said and isinstance(first := said[0], Comparison):
            return (
                first.left if first.sign == "=" and is_constant(first.right) and not is_constant(first.left) else first
            )
        return None

    def _sources(self, step: Step, within: Supposed) -> Iterator[Step]:
        for cited in map(self.steps.__getitem__, step.premises):
            if cited.rule in _WORKED or (cited.rule == CASE and cited.id not in within):
                yield from self._sources(cited, within) if cited.id not in self._seen else ()
                self._seen.add(cited.id)
            elif not self._supposed[cited.id] <= within:
                raise Stuck  # a theorem that holds in one case only
            elif self._note(cited) and cited.id in self._relations:
                yield cited

    def _planned(self, step: Step, target: Target, expected: Conclusion | None = None) -> Note:
        if self._verbatim:
            raise Stuck
        self._seen: set[int] = set()
        sources = sorted({cited.id for cited in self._sources(step, self._supposed[step.id])})
        kept = self._stated | set(quantities(target) if target is not None else ())
        base, relations = self._working(step), direct([r for n in sources for r in self._relations[n]], kept)
        working = base.fork()
        working.pending = with_short_cuts(working, relations)
        outcome = Planner(target).reach(working)
        if isinstance(target, Comparison) and outcome.note.length > 2.5:
            # The record shows it for any size, which can be longer than with the sizes that are given.
            sized = base.fork()
            sized.pending = with_short_cuts(sized, [*self._sizes(), *relations])
            with suppress(Stuck):
                if (other := Planner(target).reach(sized)).values and other.note.length < outcome.note.length + 1:
                    outcome = other
        if isinstance(target, Comparison):
            agrees = bool(outcome.values)
        else:
            proved = sorted(evaluate(s.right) for s in expected or () if isinstance(s, Comparison))
            found = [working.symbols.value(value) for value in outcome.values]
            agrees = len(found) == len(proved) and all(map(same, found, proved))
        if not agrees:
            raise Stuck
        if outcome.values:
            base.keep_numbers_of(outcome.working)
        return outcome.note

    def _sizes(self) -> Iterator[Relation]:
        for given in map(self.setting.names.statement, self.setting.givens.values()):
            if (
                isinstance(given, Comparison)
                and given.sign == "="
                and is_constant(given.right)
                and given not in self._reasons
            ):
                yield Relation(given.left, given.right, GIVEN, quiet=True)

    def _at_once(self, step: Step, said: Conclusion) -> Note:
        """The record's own step, for algebra that has no plainer form."""
        working = self._working(step)
        cited = [
            self._note(self.steps[n]) for n in step.premises if not isinstance(next(iter(self.says[n]), None), Fact)
        ]
        words = " or ".join(map(self.naming.statement, said)) or "These cannot all hold"
        note = Note(
            words, "solving these together" * bool(said), values=tuple(cited), about=said, claims=(said,) * bool(said)
        )
        if len(said) == 1 and isinstance(found := said[0], Comparison) and isinstance(found.left, Quantity):
            with suppress(Stuck):
                if found.sign == "=" and is_constant(found.right):
                    working.known[found.left] = Known(working.symbols.of(found.right), note)
        return note


def _in_fractions(term: Term) -> Term:
    """3/2 as it was written, and not as 1.5."""
    if isinstance(term, Fraction) and term.denominator > 1:
        return Operation("Div", (Fraction(term.numerator), Fraction(term.denominator)))
    return term._replace(operands=tuple(map(_in_fractions, term.operands))) if isinstance(term, Operation) else term


def _unfolds(rule: Rule, said: Statement) -> bool:
    return rule.stage is Stage.DEFINITION and any(isinstance(given, Fact) for given in rule.given) and not rule.user
