"""The algebra between a record's theorems, done again as a person would do it."""

from collections.abc import Callable
from contextlib import suppress

from sympy.polys.polyerrors import BasePolynomialError

from ...language.terms import (
    Comparison,
    Fact,
    Quantity,
    evaluate,
    is_constant,
    quantities,
)
from ...proof.steps import BY_CASES, Conclusion, Step
from .choices import Target
from .endings import Outcome
from .notes import Note, in_cases
from .planning import Planner
from .record import WORKED, Record, Supposed
from .relations import Relation, direct
from .short_cuts import with_short_cuts
from .symbols import Stuck, same
from .working import Known, Working

# sympy gives up in several ways, and so does a figure's arithmetic.
_FAILURES = (Stuck, ArithmeticError, ValueError, BasePolynomialError, RecursionError)
_ROUNDABOUT = 2.5  # lines


class Algebra:
    """With `verbatim`, it is left as the record has it. `note` tells any step of the record."""

    def __init__(self, record: Record, start: Working, note: Callable[[Step], Note], verbatim: bool) -> None:
        self.record, self.naming, self._note, self._verbatim = record, start.naming, note, verbatim
        self.relations: dict[int, list[Relation]] = {}  # of each step that has been told
        self.sizes: list[Relation] = []  # what the problem gives a value
        self._workings: dict[Supposed, Working] = {frozenset(): start}

    def working(self, step: Step) -> Working:
        supposed = self.record.supposed[step.id]
        if supposed not in self._workings:
            self._workings[supposed] = self._workings[frozenset()].fork()
        return self._workings[supposed]

    def shown(self, step: Step, premise: Comparison) -> Note:
        """Why a theorem's premise holds."""
        return self._attempted(step, premise) or self._at_once(step, (premise,))

    def worked(self, step: Step) -> Note:
        said = self.record.says[step.id]
        target: Target | Fact = said[0] if said else None
        if isinstance(target, Comparison) and target.sign == "=" and is_constant(target.right):
            target = target if is_constant(target.left) else target.left
        if not isinstance(target, Fact) and (note := self._attempted(step, target)):
            return note
        if step.rule != BY_CASES:
            return self._at_once(step, said)
        cases, *outcomes = self.record.cited(step)
        words = " or ".join(map(self.naming.statement, said))
        return in_cases(words, [self._note(outcome) for outcome in outcomes], self.record.says[cases.id])

    def _attempted(self, step: Step, target: Target) -> Note | None:
        """All at once from the theorems, or else from the values that the record finds on the way."""
        inner = [cited for cited in self.record.cited(step) if cited.rule in WORKED]
        for known in () if self._verbatim else ([], inner)[: 1 + bool(inner)]:
            for cited in known:
                self._note(cited)
            with suppress(*_FAILURES):
                return self._planned(step, target)
        return None

    def _planned(self, step: Step, target: Target) -> Note:
        record, base, sources = self.record, self.working(step), self.record.sources(step)
        if any(not record.supposed[source.id] <= record.supposed[step.id] for source in sources):
            raise Stuck  # a theorem that holds in one case only
        for source in sources:
            self._note(source)
        kept = record.stated | set(quantities(target) if target is not None else ())
        relations = direct([relation for source in sources for relation in self.relations[source.id]], kept)
        outcome = _reached(base, relations, target)
        if isinstance(target, Comparison) and outcome.note.length > _ROUNDABOUT:
            # The record shows it for any size, which can take longer than with the sizes that are given.
            with suppress(*_FAILURES):
                sized = _reached(base, [*self.sizes, *relations], target)
                outcome = sized if sized.values and sized.note.length < outcome.note.length + 1 else outcome
        if isinstance(target, Comparison):
            agrees = bool(outcome.values)
        else:
            proved = sorted(evaluate(said.right) for said in record.says[step.id] if isinstance(said, Comparison))
            found = list(map(base.symbols.value, outcome.values))
            agrees = len(found) == len(proved) and all(map(same, found, proved))
        if not agrees:
            raise Stuck
        if outcome.values:
            base.keep_numbers_of(outcome.working)
        return outcome.note

    def _at_once(self, step: Step, said: Conclusion) -> Note:
        """The record's own step, for algebra that has no plainer form."""
        cited = [step for step in self.record.cited(step) if not self.record.is_fact(step)]
        if len(cited) == 1 and self.record.says[cited[0].id] == said:
            return self._note(cited[0])
        words = " or ".join(map(self.naming.statement, said)) or "These cannot all hold"
        reason, claims = "solving these together" * bool(said), (said,) * bool(said)
        note, working = (
            Note(words, reason, values=tuple(map(self._note, cited)), about=said, claims=claims),
            self.working(step),
        )
        match said:
            case (Comparison("=", Quantity() as quantity, value),) if is_constant(value):
                with suppress(*_FAILURES):
                    working.known[quantity] = Known(working.symbols.of(value), note)
        return note


def _reached(base: Working, relations: list[Relation], target: Target) -> Outcome:
    working, planner = base.fork(), Planner(target)
    working.pending = with_short_cuts(working, relations, planner.wanted)
    return planner.reach(working)
