"""A record's givens and theorems as notes, each with the reason that a textbook would print."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from ...language.terms import (
    ANGLE,
    Comparison,
    Fact,
    Operation,
    Quantity,
    Statement,
    Term,
    is_constant,
    quantities,
)
from ...proof.steps import CASE, DRAWN, SKETCH, Step
from ...theory.model import Rule, bind, place
from .algebra import Algebra
from .naming import Naming
from .notes import GIVEN, Note
from .reasons import NAMING, NOUNS, THIN, adapted, by_definition, familiar, with_half
from .record import WORKED, Record
from .relations import Relation, direct
from .symbols import Symbols
from .working import Working

_BY_MIDPOINTS = ("by_midpoints", "by_midpoint", "by_medians")


class Writer:
    """`reasons` says why a given holds that the problem does not state, and `drawn` what makes each new point."""

    def __init__(
        self,
        naming: Naming,
        record: Record,
        reasons: Mapping[Statement | None, str],
        drawn: Mapping[str, Note],
        rounded: bool,
        verbatim: bool,
    ) -> None:
        self.naming, self.record, self._reasons, self._drawn = naming, record, reasons, drawn
        self._names, self._notes = record.setting.names, dict[int, Note]()
        self._introductions = self._named()
        start = Working(naming, Symbols(naming.has_decimals, rounded), self._introductions)
        self._algebra = Algebra(record, start, self._note, verbatim)
        sizes = (given for given in record.givens if isinstance(given, Comparison) and given not in reasons)
        self._algebra.sizes = [
            Relation(*given[1:], GIVEN, rule=GIVEN, quiet=True)
            for given in sizes
            if given.sign == "=" and is_constant(given.right)
        ]

    def conclusion(self) -> Note:
        # In the record's order, so that no theorem's premise is shown from a value that the theorem gave.
        for step in self.record.steps.values():
            if step.rule not in (*WORKED, CASE):
                self._note(step)
        return self._note(self.record.last)

    def _named(self) -> dict[Quantity, Note]:
        """It settles the names, and returns the notes that introduce r, h and the like."""
        record, steps = self.record, self.record.steps.values()
        for step in steps:  # an angle of a triangle goes by the triangle's letters
            if (rule := record.rule(step)) and ("△" in rule.says or re.search("(congruent|similar)_by", rule.name)):
                placed = (place(s, bind(rule.parameters, step.points) or {}) for s in (*rule.then, *rule.given))
                self.naming.meet(q for then in placed for q in quantities(then) if q.attribute == ANGLE)
        spelt = (quantity for said in record.spelt.values() for each in said for quantity in quantities(each))
        self.naming.meet(quantity for quantity in spelt if not quantity.attribute.startswith("FacesIn"))
        bare = [
            Relation(said.left, said.right, sign=said.sign, rule=step.rule)
            for step in steps
            for said in record.says[step.id]
            if step.rule not in WORKED and isinstance(said, Comparison)
        ]
        used = (quantity for relation in direct(bare, record.stated) for quantity in sorted(relation.quantities))
        introduced = self.naming.shorten(used).items()
        return {q: Note(said, about=(Comparison("=", q, q),), uncited=True) for q, said in introduced}

    def _note(self, step: Step) -> Note:
        if step.id not in self._notes:
            self._notes[step.id] = self._algebra.worked(step) if step.rule in WORKED else self._told(step)
        return self._notes[step.id]

    def _told(self, step: Step) -> Note:
        (said,), (spelt,), rule = self.record.says[step.id], self.record.spelt[step.id], self.record.rule(step)
        if rule is None:
            note = self._assumed(step, said)
        else:
            note = self._by_definition(step, said) if self.record.unfolds(step) else self._by_theorem(step, rule, said)
        if isinstance(said, Fact):
            goal = self.record.setting.goal
            words = self.naming.as_stated(goal) if step is self.record.last and isinstance(goal, Fact) else ""
            return replace(note, statement=words or self.naming.statement(spelt), about=(spelt,), claims=((said,),))
        if rule and not rule.user and (form := familiar(rule.name, rule.parameters, step.points)):
            said = self._names.comparison(form) or said
        said = with_half(said) if rule else said
        sides = said[1:] if rule or self.naming.has_decimals else (_in_fractions(said.left), _in_fractions(said.right))
        relation = Relation(*sides, note.reason, note.needs, said.sign, step.rule, note.points, note.quiet)
        self._algebra.relations[step.id] = self._heron(relation) if step.rule == "heron" else [relation]
        return self._algebra.working(step).stated(relation)

    def _assumed(self, step: Step, said: Statement) -> Note:
        if step.rule == DRAWN:
            made = [note for point, note in self._drawn.items() if isinstance(said, Fact) and point in said.points]
            return Note("", "by construction", tuple(made[-1:]), quiet=True)
        if step.rule == CASE:
            cases = tuple(map(self._note, self.record.cited(step)))
            return Note("", "", (Note(f"If {self.naming.statement(said)}", values=cases, supposes=said),), quiet=True)
        if step.rule == SKETCH:
            return Note("", "as the figure shows")
        match said:
            case Comparison("=", Quantity() as short, value) if short.attribute.startswith("Height") and is_constant(
                value
            ):
                return Note("", f"the {self.naming.in_full(short)}")
        reason = self._reasons.get(said, GIVEN)
        return Note("", reason, quiet=reason == GIVEN)

    def _by_definition(self, step: Step, said: Statement) -> Note:
        origin = self.record.origin(step)
        fact, source = self.record.says[origin.id][0], self._note(origin)
        assert isinstance(fact, Fact)
        if fact.predicate in THIN and not source.quiet:
            is_thin = isinstance(said, Comparison) or said.predicate in THIN
            return Note("", source.reason, source.needs, points=source.points, quiet=not is_thin)
        is_right_angle = isinstance(said, Comparison) and said.right == 90
        is_evident = isinstance(said, Fact) or is_right_angle or fact.predicate == "IsoscelesTriangle"
        reason = (
            source.reason if source.quiet and origin.rule != GIVEN else by_definition(fact, said) or source.statement
        )
        return Note("", reason, (source,), quiet=is_evident)

    def _by_theorem(self, step: Step, rule: Rule, said: Statement) -> Note:
        binding, is_last = bind(rule.parameters, step.points) or {}, step is self.record.last
        reason = self.naming.sentence(rule.says, rule.parameters, step.points)
        is_silent = (
            not rule.user
            and not is_last
            and (rule.quiet or rule.name.startswith(NAMING) or self._is_stated(rule, said))
        )
        # A test of congruence or the like lists all that it rests on, givens too.
        is_test = isinstance(said, Fact) and not is_silent and len(rule.given) > 1
        is_test &= is_last or said[0] not in (*THIN, "ParallelBetweenLine", "IsoscelesTrapezoid")
        needs = []
        for spelt in (place(given, binding) for given in rule.given):
            note, origin = self._premise(step, spelt)
            reason = adapted(reason, origin, self.naming.statement(origin)) if origin else reason
            is_stated = [(need.statement, need.reason) for need in note.needs] == [(note.reason, GIVEN)]
            if is_stated and not note.values and (not is_test or rule.name.endswith(_BY_MIDPOINTS)):
                needs.append(replace(note, quiet=True))  # the problem has said as much
            else:
                needs.append(note.aloud() if is_test and spelt[0] not in ("IsCentreOfCircle", ">") else note)
        if rule.name.startswith("half_of_") and not needs[0].quiet and needs[0].reason:
            return Note("", needs[0].reason, needs[0].needs, points=step.points)  # it needs no word for the halves
        if is_silent and len(needs) == 1 and isinstance(said, Fact):
            reason = needs[0].reason
        elif rule.name == "radius":
            reason = rule.name
        elif rule.name == "parallel_cuts_sides" and said == self._names.statement(place(rule.then[-1], binding)):
            reason = "the intercept theorem, as" + reason.partition(", as")[2]
        reason += f", by your rule {rule.name}" * rule.user
        return Note("", reason, tuple(needs), points=step.points, quiet=is_silent)

    def _is_stated(self, rule: Rule, said: Statement) -> bool:
        """Whether the problem's words say it, though the rules were only given its parts."""
        problem = self.naming.problem
        if rule.name in ("diameter_through_centre", "centroid_by_medians"):
            return rule.name.partition("_")[0] in problem.lower()
        if not isinstance(said, Fact) or not (noun := NOUNS.get(said.predicate)):
            return False
        is_named = self.naming.polygon(said.points) in problem or not re.search("[A-Z]{3}", problem)
        return is_named and bool(re.search(noun, re.split(r"(?i)\b(?:prove|show)\b", problem)[0], re.IGNORECASE))

    def _premise(self, step: Step, spelt: Statement) -> tuple[Note, Fact | None]:
        """Why it holds, and the fact that it comes from, if it is one."""
        premise = self._names.statement(spelt)
        if not isinstance(premise, Comparison):
            cited = next(cited for cited in self.record.cited(step) if self.record.says[cited.id] == (premise,))
            source = self.record.origin(cited)
            origin = self.record.spelt[source.id][0]
            assert isinstance(origin, Fact)
            return self._note(source if origin[0] == spelt[0] else cited), origin
        if premise.left == premise.right:
            return Note(
                f"{self.naming.common(premise.left)} is common", "to both triangles", about=(spelt,), quiet=True
            ), None
        return self._algebra.shown(step, premise), None

    def _heron(self, relation: Relation) -> list[Relation]:
        area, *sides = dict.fromkeys(quantities(relation.comparison))
        half = Operation("Div", (Operation("Add", tuple(sides)), Fraction(2)))
        letter = self.naming.letter(next(self.naming.spare("s")), half, take=True)
        factors: list[Term] = [letter, *(Operation("Sub", (letter, side)) for side in sides)]
        formula = replace(relation, left=area, right=Operation("Sqrt", (Operation("Mul", tuple(factors)),)))
        return [Relation(letter, half, "half the perimeter", points=relation.points), formula]


def _in_fractions(term: Term) -> Term:
    """3/2 as it was written, and not as 1.5."""
    if isinstance(term, Fraction) and term.denominator > 1:
        return Operation("Div", (Fraction(term.numerator), Fraction(term.denominator)))
    return term._replace(operands=tuple(map(_in_fractions, term.operands))) if isinstance(term, Operation) else term
