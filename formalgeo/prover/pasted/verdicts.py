"""Each question of a text gets its verdict from all the figures that the words allow."""

import math
import re
import time
from collections.abc import Iterator
from dataclasses import replace

from ...checker.verdicts import TRUE
from ...coordinates.instance import Instance
from ...engine.saturation import saturate
from ...language.deadline import Deadline, OutOfTime
from ...language.description import BETWEEN, COLLINEAR, Question, fact, names_in
from ...language.errors import InputError
from ...language.freedom import two_values
from ...language.ordinary import Ordinary, reading_of, readings_of
from ...language.phrases import measured, series, told_apart
from ...language.problem import Problem
from ...language.terms import Term
from ...meaning.bridge.witness import coordinates_of
from ...proof.record import BY_CLOSURE, BY_COORDINATES, Result, Status
from ...realisation.survey.survey import Configuration, Survey
from ...theory.library import Theory
from ..searching import Search
from .answers import answered, labels, of_parts, same_answer, together
from .figures import Figures, figures_of
from .forms import in_form
from .proofs import Prover, covers
from .refutations import refutation
from .unfixed import cause_of, counter_example, far_apart, sides_of

_NEEDS_PICTURE = "The text needs its missing picture. Say in words what the picture shows. From the words alone:"
_ONE_VALUE = 1e-6
_MOST_TRIED = 2


def solve_text(problem: Problem, theory: Theory, search: Search, timeout: float) -> Result:
    end, questions, parts = time.monotonic() + max(0.9 * timeout, timeout - 1), problem.questions, list[Result]()
    for label, question in zip(labels(questions), questions, strict=True):
        name, started = problem.name + f" {label}" * (len(questions) > 1), time.monotonic()
        deadline = Deadline((end - started) / (len(questions) - len(parts)))
        inquiry = _Inquiry(question, Prover(name, theory, search, deadline), min(timeout / 10, 1) / 2 / len(questions))
        try:
            with deadline.running():
                result = in_form(inquiry.verdict(), question)
        except OutOfTime as error:
            result = inquiry.unproved("timeout", str(error) or f"No verdict within {timeout:g} seconds.")
        except InputError as error:
            result = inquiry.without_answer("invalid", str(error))
        parts.append(replace(result, seconds=round(time.monotonic() - started, 6)))
    return of_parts(problem.name, questions, parts)


class _Inquiry:
    def __init__(self, question: Question, prover: Prover, grace: float) -> None:
        """`grace` is the seconds that it has, after the prover's, to say how far that got."""
        self.question, self.prover, self.grace = question, prover, grace
        self.figures = Figures(question.cases)

    def verdict(self) -> Result:
        self.figures = figures = figures_of(self.question)
        if not figures.found:
            return self._impossible()
        if figures.unfixed:
            return self._unfixed(figures.unfixed)
        if figures.too_many:
            return self.without_answer(
                "unsolved", f"The text allows many answers, such as {_listed(self._values()[:3])}."
            )
        if self.question.pictured and len(values := self._values()) > 1:
            return self._open(f"{self._goal(figures.found[0].instance)} may be {_listed(values)}.")
        proofs: list[Result] = []
        self.prover.values = self._values()
        for instance in sorted((figure.instance for figure in figures.found), key=_overhangs):
            # A claim's proof seldom serves a second figure, and trying one takes as long as checking it.
            closed = [proof for proof in proofs if proof.method == BY_CLOSURE]  # but these are soon checked
            tried = proofs[:_MOST_TRIED] if instance.description.wanted is None and closed != proofs else proofs
            if any(covers(proof, instance, self.prover.theory) for proof in tried):
                continue
            hopeful = len(tried) == len(proofs) and all(other.method != BY_COORDINATES for other in proofs)
            if not (proof := self.prover.prove(instance, hopeful, closed)):
                return self.unproved("unsolved", "No proof was found.")
            if proof.answer == TRUE and not proofs and (at_school := self.prover.as_at_school(instance, proof)):
                proofs.append(self._placed(answered(at_school, self.question, instance), instance))
                if all(
                    covers(proofs[0], f.instance, self.prover.theory) for f in figures.found if f.instance != instance
                ):
                    break
            if proof.answer == TRUE or not any(same_answer(proof, other, instance) for other in proofs):
                proofs.append(self._placed(answered(proof, self.question, instance), instance))
        result = together(proofs)
        if self.question.pictured and result.status == "ambiguous":
            return self._open(result.message)
        empty = [case.case for case, survey in zip(*figures, strict=True) if case.case and not survey.figures]
        reading = (*result.reading, *(f"No figure was found for this case: {case}" for case in dict.fromkeys(empty)))
        return replace(result, reading=reading, warnings=tuple(dict.fromkeys(self._doubts())))

    def _doubts(self) -> Iterator[str]:
        for survey in self.figures.surveys:
            if survey.more:
                yield "the text allows more arrangements of its points than were looked at"
            elif survey.figures and not survey.confident:
                yield "figures were hard to find, so there may be another, with another answer"

    def unproved(self, status: Status, cause: str) -> Result:
        """With what the figures show."""
        if not self.figures.found or self.figures.unfixed:
            return self.without_answer(status, cause)
        instance, values, estimate = self.figures.found[0].instance, self._values(), None
        goal = self._goal(instance)
        if instance.description.wanted is None:
            seen = "It is true in each figure that was tried, but that is no proof."
        elif not values:
            seen = f"The text appears to fix {goal} in terms of {', '.join(instance.description.parameters)}."
        elif len(values) > 1:
            seen = f"The text appears to allow {len(values)} figures, where {goal} is {_listed(values)}."
        else:
            estimate = round(float(f"{values[0]:.9g}"), 12 if abs(values[0]) < 1e-12 else 300) + 0.0
            size = measured(estimate, self._unit(instance)).removeprefix("about ")
            seen = f"The text appears to fix {goal}: it measures about {size}, which is not proved."
        result = self.without_answer(status, f"{seen} {cause}", instance)
        if instance.description.wanted is None and (closing := self.prover.closing):
            hint = " `hypergnet solve` adds auxiliary points." * (self.prover.search is saturate)
            with Deadline(self.grace).running():
                return closing.explained(self.without_answer(status, result.message + hint, closing.instance))
        return replace(result, estimate=estimate, unit=self.question.unit or None)

    def without_answer(self, status: Status, message: str, instance: Instance | None = None) -> Result:
        result = Result(problem=self.prover.name, status=status, message=message)
        if instance:
            return self._placed(result, instance)
        return replace(result, reading=tuple(readings_of([replace(self.question, cases=self.figures.cases)])))

    def _placed(self, result: Result, instance: Instance) -> Result:
        reading = reading_of(self.question, instance.description)
        return replace(result, reading=reading, coordinates=coordinates_of(instance) | result.coordinates)

    def _impossible(self) -> Result:
        if self.question.pictured:
            return self._open("no figure was found that meets them.")
        proofs = []
        for case, survey in zip(*self.figures, strict=True):
            if self.question.doubtful or not (proof := refutation(case, self.prover.name)):
                return self.without_answer("unsolved", _no_figure(survey))
            if not re.search(
                "[0-9=]", "".join(proof.conflict)
            ):  # a conflict with no measure in it is likelier a misreading
                return self.without_answer("unsolved", _no_figure(survey))
            proofs.append(replace(proof, reading=reading_of(self.question, case)))
        return together(proofs)

    def _unfixed(self, figure: Configuration) -> Result:
        wanted = figure.instance.description.wanted
        cause, shown = self._false(figure) if wanted is None else self._free(figure, wanted)
        if self.question.pictured:
            return self._open(cause[0].lower() + cause[1:], figure.instance)
        return replace(self.without_answer("unsolved", cause, shown[0]), witnesses=tuple(map(coordinates_of, shown)))

    def _false(self, figure: Configuration) -> tuple[str, list[Instance]]:
        claims, both = figure.instance.description.claims, filter(None, (figure.instance, figure.other))
        false = ((instance, claim) for instance in both for claim in claims if not instance.holds(claim))
        instance, claim = next(false, (figure.instance, claims[0]))
        instance = counter_example(instance, claim)
        where = "".join(f", where {values}" for values in [sides_of(claim, instance)] if values)
        said = Ordinary(instance.description).statement(claim)
        return f"It does not follow that {said}. It is false in a figure that meets the text{where}.", [instance]

    def _free(self, figure: Configuration, wanted: Term) -> tuple[str, list[Instance]]:
        instance, unit = figure.instance, self._unit(figure.instance)
        said = f"{cause_of(instance, wanted)} The text does not fix {self._goal(instance)}".lstrip()
        if not figure.other:
            return f"{said}.", [instance]
        two = [instance, figure.other]
        two = two if self.question.pictured else far_apart(instance, figure.other, wanted, unit == "°")
        return f"{said}: {two_values([each.measure(wanted) for each in two], unit, 'it')}.", two

    def _unit(self, instance: Instance) -> str:
        wanted = instance.description.wanted
        return self.question.unit or "°" * (wanted is not None and Ordinary.is_angle(wanted))

    def _open(self, cause: str, instance: Instance | None = None) -> Result:
        return self.without_answer("invalid", f"{_NEEDS_PICTURE} {cause}", instance)

    def _goal(self, instance: Instance) -> str:
        return (instance.description.wanted is not None and self.question.asked) or Ordinary(
            instance.description
        ).goal()

    def _values(self) -> list[float]:
        """The different values of the goal. One in terms of variables has none."""
        values: list[float] = []
        for figure in self.figures.found:
            if figure.value is not None and not figure.instance.description.parameters:
                if not any(math.isclose(figure.value, v, rel_tol=_ONE_VALUE, abs_tol=1e-9) for v in values):
                    values.append(figure.value)
        return sorted(values)


def _overhangs(instance: Instance) -> int:
    """For a claim, how many points lie beyond the ends of their segments. A textbook draws the figure with fewest."""
    stated = (given.statement for given in instance.description.givens if instance.description.wanted is None)
    lines = (names_in(statement) for statement in stated if statement[0] == COLLINEAR)
    return sum(not instance.holds(fact(BETWEEN, a, p, b)) for a, b, p in lines)


def _no_figure(survey: Survey) -> str:
    quoted = "; ".join(dict.fromkeys(f'"{given.words}"' for given in survey.unmet if given.words))
    return "No figure was found that meets the text, so it may be impossible." + f" Look at {quoted}." * bool(quoted)


def _listed(values: list[float]) -> str:
    return series(told_apart(values), "or")
