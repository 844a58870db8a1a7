"""Claims and final answers to verdicts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ..checker.verdicts import accepted, answers
from ..engine.saturation import saturate
from ..exact.numbers import Arithmetic, Number, Rejected
from ..exact.rounding import TOLERANCE, as_fraction, places_of, rounds_to
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError
from ..language.problem import Problem
from ..language.terms import ANGLE, ARC, PI, Comparison, Fact, Quantity, Statement, Term, equal, has_pi, operation
from ..language.writer import write
from ..meaning.interpretation import Interpretation
from ..meaning.realising import interpret, load_referee
from ..proof.record import BY_COORDINATES, Result
from ..proof.steps import assumed_in
from ..prover.solver import solve_with
from ..readers.notation import Value
from ..theory.library import Theory
from .analytic import compared_by_coordinates, judge_by_coordinates
from .claims import Claim, read_answers, read_claim
from .combining import NOT_DERIVABLE, all_of, any_of
from .judging import Near, compared, judge
from .knowledge import Knowledge, Proof
from .verdict import Verdict

_DRAWN = Verdict(status="proved", message="The figure shows it.")


class Verifier:
    """One problem, loaded when it is first asked about. It serves one thread at a time.

    Every claim is judged from the givens alone, so no claim, proved or not, changes the verdict on another.
    `timeout` is for each claim, with any loading that it needs. Work that time cut short is done again.
    """

    def __init__(
        self, problem: Problem, theory: Theory, lenient: bool = False, timeout: float = 600, rules_only: bool = False
    ) -> None:
        self.problem, self.theory, self.lenient, self.timeout = problem, theory, lenient, timeout
        self.rules_only = rules_only or lenient
        self._result: Result | None = None
        if not lenient:
            load_referee()

    @cached_property
    def setting(self) -> Interpretation:
        """Raises InputError for a faulty problem."""
        return interpret(self.problem, self.theory, self.lenient)

    @property
    def result(self) -> Result:
        """What the solver makes of the problem's own goal."""
        if self._result is None:
            result = solve_with(self.problem, self.theory, saturate, self.lenient, self.timeout, self.rules_only)
            if result.status == "timeout":
                raise OutOfTime
            self._result = result
        return self._result

    def claim(self, text: str, tolerance: float = TOLERANCE) -> Verdict:
        """`=` is exact. With `≈`, a decimal may be the true value rounded."""

        def judged(claim: Claim, deadline: Deadline) -> Verdict:
            near = _rounding(text, tolerance) if claim[0][0] == "≈" else None
            cases = [equal(*s[1:]) if near and isinstance(s, Comparison) else s for s in claim]
            return any_of([self._statement(case, near, deadline) for case in cases])

        def whole(deadline: Deadline) -> Verdict:
            verdicts = [judged(claim, deadline) for claim in read_claim(text, self.setting)]
            return all_of(verdicts or [self._obstacle or _DRAWN], self.setting.wording.in_words)

        return self._verdict(text, whole)

    def answer(self, text: str, tolerance: float = TOLERANCE) -> Verdict:
        """A final answer to the problem's goal, or several joined by `or`. A decimal may be the true value rounded."""
        return self._verdict(text, lambda deadline: self._answer(text, tolerance, deadline))

    def verdicts(self, claims: Sequence[str], answer: str | None, tolerance: float = TOLERANCE) -> list[Verdict]:
        """A problem that is not loaded in time is not tried again for each claim."""
        found: list[Verdict] = []
        for judged, text in [
            *((self.claim, text) for text in claims),
            *[(self.answer, answer or "")] * (answer is not None),
        ]:
            stuck = found and found[-1].status == "timeout" and "_knowledge" not in vars(self)
            found.append(replace(found[-1], claim=text) if stuck else judged(text, tolerance))
        return found

    def _verdict(self, text: str, judged: Callable[[Deadline], Verdict]) -> Verdict:
        deadline, warnings = Deadline(self.timeout), []
        try:
            with deadline.running():
                warnings = self.setting.warnings
                try:
                    verdict = judged(deadline)
                except (InputError, Rejected) as error:
                    verdict = Verdict(status="unreadable", message=str(error))
        except OutOfTime as error:
            verdict = Verdict(status="timeout", message=str(error) or f"No verdict within {self.timeout:g} seconds.")
        read_as = tuple(self.setting.wording.in_words(statement) for statement in verdict.reading)
        return replace(verdict, claim=text, read_as=read_as, warnings=tuple(warnings))

    @cached_property
    def _knowledge(self) -> Knowledge:
        knowledge = Knowledge(self.setting, Deadline(self.timeout))
        if knowledge.conflicting and self.lenient:
            self.setting.guess("judged although the givens appear to conflict")
        return knowledge

    @cached_property
    def _as_sketched(self) -> Knowledge | None:
        """What follows once the sketch has chosen among the answers, as it does for the solver."""
        assumed = assumed_in(self.result.steps) if self.setting.tracing and self._knowledge.state.algebra.splits else []
        return Knowledge(self.setting, Deadline(self.timeout), assumed) if assumed else None

    @cached_property
    def _obstacle(self) -> Verdict | None:
        """Anything follows from givens that cannot hold, and nothing should be rewarded for that."""
        conflicting = self._knowledge.conflicting
        if self.lenient or (self.setting.referee.figure and not conflicting):
            return None
        cause = self.result.message or "The givens appear to conflict."
        return Verdict(
            status="not_derivable", message=f"No claim can be judged. {cause}", conflict=self.result.conflict
        )

    def _statement(self, claim: Statement, near: Near, deadline: Deadline) -> Verdict:
        verdict = self._obstacle or judge(self._knowledge, claim, near, deadline)
        if not self._obstacle and (not verdict or verdict.status == "not_derivable") and self._as_sketched:
            # A sketch may bear a claim out, and never refutes one.
            chosen = judge(self._as_sketched, claim, near, deadline)
            verdict = chosen if chosen and chosen.status == "proved" else verdict
        verdict = self._refereed(verdict or NOT_DERIVABLE, claim)
        if verdict is NOT_DERIVABLE and not self.rules_only:
            verdict = judge_by_coordinates(self.setting, claim, near) or verdict
        return replace(verdict, reading=(write(claim),))

    def _refereed(self, verdict: Verdict, claim: Statement) -> Verdict:
        if self.lenient or self._obstacle or not (verdict is NOT_DERIVABLE or verdict.status == "proved"):
            return verdict
        referee = self.setting.referee
        figure = referee.figure_with(assumed_in(verdict.steps)) if referee.complete and not verdict.rounded else None
        if figure is None or referee.holds(claim, figure) is not False:
            return verdict
        cause = "There is a proof, so a rule or the reading is at fault." if verdict.steps else "So it does not follow."
        return Verdict(status="not_derivable", message=f"It is false in a figure that meets the givens. {cause}")

    def _answer(self, text: str, tolerance: float, deadline: Deadline) -> Verdict:
        goal = self.setting.goal
        if isinstance(goal, Fact | Comparison):
            if text.strip().lower() != "true":
                raise InputError("the goal is a statement to prove, so the only answer is 'true'")
            return self._statement(goal, None, deadline)
        values = read_answers(text, self.setting)
        is_angle = isinstance(goal, Quantity) and goal.attribute in (ANGLE, ARC)
        readings = [[_in_degrees(value, value.unit == "rad") for value in values]]
        if is_angle and all(has_pi(value.term) and not value.unit for value in values):
            # 2π/5 is in radians, but 240/π is in degrees. Neither reading is right by chance.
            readings.append([_in_degrees(value, True) for value in values])
        scales = {value.scale for value in values}

        def near(true: Number, claimed: Number) -> bool:
            for value in map(Arithmetic().of, (value.term for value in values if value.unit == "rad")):
                if Arithmetic().equal(claimed, value * 180 / Arithmetic().of(PI)):
                    return _is_rounded(text, true * value / claimed, value, tolerance)
            return any(_is_rounded(text, true / scale, claimed / scale, tolerance) for scale in scales)

        verdicts = [self._compared(goal, claimed, near, deadline) for claimed in readings]
        return min(verdicts, key=lambda verdict: ("proved", "not_derivable", "refuted").index(verdict.status))

    def _compared(self, goal: Term, claimed: list[Term], near: Near, deadline: Deadline) -> Verdict:
        reading = tuple(write(equal(goal, value)) for value in claimed)
        if self.result.status not in ("solved", "ambiguous"):
            return replace(NOT_DERIVABLE, message=self.result.message, conflict=self.result.conflict, reading=reading)
        if self.result.method == BY_COORDINATES:
            return replace(compared_by_coordinates(self.setting, self.result, goal, claimed, near), reading=reading)
        verdict = compared(self._solution, goal, claimed, near)
        if verdict.status != "proved" and self.result.assumptions:
            # The sketch chose the solver's answer, and another that the givens allow is not wrong.
            every = self._knowledge.ask(goal, deadline, deep=True)
            verdict = compared(every, goal, claimed, near) if every else NOT_DERIVABLE
        return replace(verdict, reading=reading)

    @cached_property
    def _solution(self) -> Proof:
        checker = accepted(self.setting.plain(bool(self.result.assumptions)), self.theory, self.result.steps)
        return Proof(checker, answers(checker))


def _in_degrees(value: Value, radians: bool) -> Term:
    return operation("Div", operation("Mul", value.term, Fraction(180)), PI) if radians else value.term


def _is_rounded(text: str, true: Number, claimed: Number, tolerance: float) -> bool:
    """A whole number is taken as exact, unless the text says that it is not."""
    places = places_of(text, as_fraction(claimed)) if claimed.is_Rational else None
    return bool(places or "≈" in text) and rounds_to(as_fraction(true), as_fraction(claimed), places, tolerance)


def _rounding(text: str, tolerance: float) -> Near:
    def near(true: Number, claimed: Number) -> bool:
        if claimed.is_Rational and places_of(text, as_fraction(claimed)) is not None:
            return _is_rounded("≈" + text, true, claimed, tolerance)
        error = abs(as_fraction(true) - as_fraction(claimed))
        if re.search("[0-9] *['′]", text):  # to the nearest minute
            return error <= Fraction(1, 120)
        if 0 < error <= tolerance * abs(as_fraction(true)) and not Arithmetic().equal(true, claimed):
            raise InputError("it is near, but only a decimal can be a rounding; write it as one")
        return False

    return near
