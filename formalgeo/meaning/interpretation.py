"""A problem as it was written, made into a setting. Every guess and every forgiven fault is here, with its warning."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from ..coordinates.strokes import Crossings
from ..figure.figure import Figure, blaming
from ..givens.setting import TANGENT, Setting, WrongWayRound
from ..givens.wording import Wording
from ..language.errors import InputError
from ..language.marks import LOOSE, OPEN, marked_parts, unmarked
from ..language.parser import Dialect, parse_goal, parse_statement
from ..language.problem import ECHO, Problem
from ..language.terms import Comparison, Fact, Item, Statement, Term, quantities
from ..language.writer import write
from ..theory.library import Theory
from .conventions import ON_ARCS, Conventions
from .forms import check_marks
from .orientation import Orienter
from .shapes import cases_of
from .tracing import trace
from .translation import Translation, refuse_value_of_pi

if TYPE_CHECKING:
    from ..realisation.referee import Referee

_MOST_NAMED = 20
_MOST_ROUNDS = 8
_FORMAL = re.compile(r"[A-Z][a-z]+[A-Za-z]*\(")


class Interpretation(Setting):
    """Raises InputError for a faulty statement; with `lenient`, leaves it out and adds a warning.

    `roughly` reads less from a sketch: nothing of where a centre lies, no side that no segment shows, and no shape.
    It says which crossings of strokes are still taken to be there.
    The `unsnapped` points of a sketch are on no stroke that they are only near to. The arc `major` is the major one.
    """

    crossings: Crossings = "all"  # those that get a name

    def __init__(
        self,
        problem: Problem,
        theory: Theory,
        lenient: bool = False,
        *,
        roughly: Crossings | None = None,
        unsnapped: str = "",
        major: str = "",
    ) -> None:
        if problem.refusal:
            raise InputError(problem.refusal, source=problem.source)
        self.problem = problem = (lenient and problem.leniently) or problem
        self.lenient, self.sketched = lenient, bool(problem.sketch)
        self.warnings: list[str] = []
        self.guessed = bool(problem.guesses)
        self.conditions: list[Statement] = []  # what a figure must also meet, though no proof can cite it
        self.goal_cases: list[Statement] = []  # for a goal such as "ABC is isosceles", any of which proves it
        self.sources: dict[str, str] = {}  # for each given, the statement of the problem that it came from
        self._forms, self._at, self._roughly = dict(problem.origins), "", bool(roughly)
        self._major = major
        try:
            self._report_translation()
            written = self._parsed()
            self.tracing = problem.sketch and trace(
                problem.sketch, written.values(), unsnapped, roughly or self.crossings
            )
            doubted = "".join(fact.points[0] for fact in self.tracing.centres) if self.tracing and roughly else ""
            super().__init__(Figure(self._construction(doubted), self._forgive), theory, problem.name)
            if self.tracing:
                self.warnings += self.tracing.notes
                self.tracing.orient(self.figure, doubted if roughly else None)
            self._bare = self.figure.outline()
            self._conventions = Conventions(self.figure, self.sketched)
            self._orienter = Orienter(self, self.tracing, problem.directed, doubted if roughly else None)
            self._read_givens(written)
            self._read_goal()
            self._reword_warnings()
        except InputError as error:
            raise self._as_written(error).within(source=problem.source) from None

    @cached_property
    def referee(self) -> "Referee":
        from ..realisation.referee import Referee  # it brings in scipy, which lenient runs do without

        return Referee(self, self.tracing, self.conditions)

    @property
    def wording(self) -> Wording:
        return Wording(self, self.problem.unit)

    def sketch_readings(self) -> Sequence[Comparison]:
        return list(self.tracing.readings(self.figure)) if self.tracing else []

    def claims(self, written: Sequence[Statement]) -> list[tuple[Statement, ...]]:
        """Each claim holds if one of its statements does. Unlike a given, a claim teaches the figure nothing."""

        def unnoted(_: str) -> None:
            pass

        lengths = any(q.attribute == "LengthOfArc" for s in (self.goal, *self.givens.values()) for q in quantities(s))
        loose = self._translation.claims(list(map(self._conventions.spelt, written)), unnoted, lengths)
        claims = [tuple(self._orienter.directed_form(case, unnoted) for case in claim) for claim in loose]
        for case in (case for claim in claims for case in claim):
            self.find(case)
        return claims

    def minor_arcs(self) -> list[str]:
        """The arcs and sectors in the givens that were taken to be the minor ones."""
        parts = (part for part in self._orienter.choices if part[0].startswith(LOOSE))
        return list(dict.fromkeys(points for name, points in parts if unmarked(name) in ON_ARCS))

    def as_written(self, given: str) -> str:
        """The user's own words for a given."""
        return self._forms.get(self.sources.get(given, given)) or given

    def in_words(self, givens: Iterable[str]) -> list[str]:
        """Givens as a person reads them: in the user's own words, or else in ordinary notation."""
        said = []
        for text in givens:
            form, plain = self.as_written(text), self.said(text) if text in self.givens else ""
            is_notation = _FORMAL.search(form) or form.replace(" ", "") == plain.replace(" ", "")
            said.append(plain if plain and is_notation else f'"{form}"')
        return list(dict.fromkeys(said))

    def said(self, text: str) -> str:
        """A given in ordinary notation. "ABC is a right triangle" is held as a product that is zero."""
        given, source = self.givens[text], self.sources.get(text, text)
        if source.startswith(OPEN) and isinstance(given, Comparison) and len(set(quantities(given))) > 2:
            return self.wording.in_words(source)
        return self.wording.statement(given)

    def with_only(self, texts: Collection[str]) -> Setting:
        """The problem with some of its givens. Raises InputError if the rest were needed to make sense of these."""
        setting = Setting(Figure.of(self._bare), self.theory, self.name)
        kept = {text: given for text, given in self.givens.items() if text in texts or text in self.marked}
        for text, given in _facts_first(kept.items()):
            setting.give(text, given, kept.values())
        setting.givens, setting.marked = kept, self.marked
        setting.ask(self.goal)
        return setting

    def guess(self, warning: str) -> None:
        self.warnings.append(warning)
        self.guessed = True

    def _report_translation(self) -> None:
        doubts = (*self.problem.faults, *self.problem.guesses)
        if doubts and not self.lenient:
            others = "".join(f". Also {InputError(cause, form)}" for form, cause in doubts[1:_MOST_NAMED])
            more = f". And {len(doubts) - _MOST_NAMED} more" * (len(doubts) > _MOST_NAMED)
            raise InputError(doubts[0][1] + others + more, doubts[0][0])
        for form, cause in self.problem.faults:
            self._forgive(InputError(cause, form))
        self.warnings += [f"guessed at {InputError(cause, form)}" for form, cause in self.problem.guesses]
        self.warnings += self.problem.notes

    def _forgive(self, error: InputError) -> None:
        if not self.lenient:
            raise error
        self.guess(f"left out {self._as_written(error)}")

    def _doubt(self, cause: str) -> None:
        """A reading of the statement at hand that only a lenient run accepts."""
        if not self.lenient:
            raise InputError(cause)
        self.guess(f"guessed at {InputError(cause, self._forms.get(self._at, self._at))}")

    def _note(self, text: str) -> None:
        self.warnings += [text] * (text not in self.warnings)

    def _as_written(self, error: InputError) -> InputError:
        """A translated statement is blamed by the form that the user wrote."""
        form = self._forms.get(error.statement)
        if not form:
            return error
        cause = ("" if OPEN in error.statement else f"read as {error.statement.replace(LOOSE, '')}: ") + error.cause
        if hasattr(self, "names"):  # the figure has been built
            cause = Wording(self, directed=False).in_words(cause)
        return type(error)(cause, form, error.source)

    def _dialect(self, text: str) -> Dialect:
        return Dialect.WRITTEN if text in self._forms else Dialect.PROBLEM

    def _parsed(self) -> dict[str, Statement]:
        parsed = {}
        for text in self.problem.givens:
            with blaming(text, self._forgive):
                refuse_value_of_pi(statement := parse_statement(text, self._dialect(text)))
                parsed[text] = statement
        return parsed

    def _construction(self, doubted: str) -> dict[str, Fact]:
        statements = {}
        for text in self.tracing.construction if self.tracing else self.problem.construction:
            with blaming(text, self._forgive):
                statement = parse_statement(text)
                if not isinstance(statement, Fact):
                    raise InputError("an equation belongs in text_cdl, not in construction_cdl")
                edges = statement.points.split(",") if doubted and statement.predicate == "Shape" else ()
                if len(edges) < 2 or not any(set(doubted) & set(edge[-2:]) for edge in edges):
                    statements[text] = statement
        return statements

    def _spelt(self, item: Item) -> Item:
        if self._forms:
            check_marks(item, self)
        return self._conventions.spelt(item) if self.sketched or self._forms else item

    @cached_property
    def _translation(self) -> Translation:
        return Translation(
            self, self.tracing, self._written, self._doubt, self.problem.directed, self._roughly, self._major
        )

    def _read_givens(self, parsed: dict[str, Statement]) -> None:
        written: dict[str, Statement] = {}
        for text, statement in parsed.items():
            with blaming(text, self._forgive):
                written[text] = self._spelt(statement)
        if self.tracing:
            centres = {write(centre): centre for centre in self.tracing.centres if centre not in written.values()}
            written, self.marked = written | centres, frozenset(centres)
        self._written = list(written.values())
        waiting: list[tuple[str, Statement]] = []
        for self._at, statement in written.items():
            with blaming(self._at, self._forgive):
                is_plain = not (self.sketched or self._forms)
                found = [statement] if is_plain else self._translation.given(statement, self._note)
                waiting += [(self._at, given) for given in found]
        self._unfolded = {text for text, count in Counter(text for text, _ in waiting).items() if count > 1}
        self._give_in_rounds(waiting)
        place = {text: index for index, text in enumerate(written)}
        self.givens = dict(sorted(self.givens.items(), key=lambda item: place[self.sources[item[0]]]))
        for text in filter(_has_marks, written):
            plain = [key for key, source in self.sources.items() if source == text]
            self._echo(text, ", ".join(dict.fromkeys(map(self.said, plain))) or "what the figure shows")
        if self.lenient:
            self._read_lone_angles()

    def _give_in_rounds(self, waiting: list[tuple[str, Statement]]) -> None:
        """Each given tells the figure more, which may settle the way round that another runs."""
        choices = self._orienter.choices
        for rounds_left in range(_MOST_ROUNDS + 1, -1, -1):
            pending = [(entry, [part for part in marked_parts(entry[1]) if part not in choices]) for entry in waiting]
            for text, given in _facts_first([entry for entry, parts in pending if not parts]):
                with blaming(text, self._forgive):
                    self._give(text, given)
            waiting = [entry for entry, parts in pending if parts]
            if not waiting:
                return
            self._orienter.settle((part for _, parts in pending for part in parts), last=rounds_left == 1)

    def _give(self, text: str, loose: Statement) -> None:
        given = self._orienter.directed_form(loose, self._note) if marked_parts(loose) else loose
        key = write(given) if _has_marks(text) or text in self._unfolded else text
        if OPEN in text and isinstance(given, Comparison) and self.names.comparison(given) is None:
            self.conditions.append(given)  # it speaks of a segment that is not drawn
            return
        try:
            self.give(key, given, self._written)
        except WrongWayRound as error:
            if not (self.lenient and error.mend):
                raise
            self.guess(f"read {key} as {write(error.mend)}: it is written the wrong way round")
            self.givens[key] = error.mend
        self.sources[key] = text
        self.conditions += self._orienter.conditions(loose)

    def _read_goal(self) -> None:
        self._at = text = self.problem.goal
        try:
            goal: Term | Statement = parse_goal(text, self._dialect(text))
            goal = self._spelt(goal)
            if isinstance(goal, Fact) and goal.predicate.startswith(OPEN):
                goal = self._one_case(goal)
            if marked_parts(goal):
                loose = self._translation.term(goal, self._note)
                goal = self._orienter.directed_form(loose, self._note)
                self.conditions += self._orienter.conditions(loose)
            self.ask(goal)
        except InputError as error:
            raise error.within(text) from None
        if _has_marks(text):
            self._echo(text, self.wording.item(goal))

    def _one_case(self, shape: Fact) -> Statement:
        """The case that the givens or the sketch suggest. A figure may yet show that another is the true one."""
        if not shape.predicate.endswith(("Triangle", "Trapezoid", "Kite")):
            raise InputError("what is to be proved must be one equation or one relation")
        cases = [self._translation.term(case, self._note) for case in cases_of(shape)]
        for case in cases:
            with suppress(InputError):
                self.goal_cases.append(self._orienter.directed_form(case, self._note))
        found = self._translation.given(shape, lambda _: None)
        return found[0] if isinstance(found[0], Fact) else cases[0]

    def _echo(self, written: str, plain: str) -> None:
        """Show the reading as it was settled."""
        self.warnings = [text.replace(written, plain) if text.startswith(ECHO) else text for text in self.warnings]

    def _reword_warnings(self) -> None:
        """What the user wrote stays as it was written."""
        wording = Wording(self, self.problem.unit, directed=False)
        for place, text in enumerate(self.warnings):
            quoted, joint, reading = text.rpartition('" as ')
            if text.startswith(ECHO + '"'):
                self.warnings[place] = quoted + joint + wording.in_words(reading)
            elif text.startswith(("took ", "the figure leaves ", "read trapezoid ")):
                self.warnings[place] = wording.in_words(text)

    def _read_lone_angles(self) -> None:
        """Datasets draw a tangent as a lone angle, and mean the angle below 180 without saying so."""
        tangents = [g.points[:2] for g in self.givens.values() if isinstance(g, Fact) and g.predicate == TANGENT]
        orientation, on_one_line = self.figure.orientation, self.figure.incidence.on_one_line
        for angle in self.figure.lone_angles:
            at_contact = any(
                t[1] == angle[1] and (on_one_line(t + angle[0]) or on_one_line(t + angle[2])) for t in tangents
            )
            if at_contact and not on_one_line(angle) and orientation.turns.isdisjoint((angle, angle[::-1])):
                with suppress(InputError):
                    orientation.learn([angle])
                    self.guess(f"took angle {angle} to be below 180, which the figure leaves open")


def _has_marks(text: str) -> bool:
    return LOOSE in text or OPEN in text


def _facts_first(givens: Collection[tuple[str, Statement]]) -> list[tuple[str, Statement]]:
    """So that a wrong measure is blamed before a right angle or a parallel is."""
    return sorted(givens, key=lambda given: isinstance(given[1], Comparison))
