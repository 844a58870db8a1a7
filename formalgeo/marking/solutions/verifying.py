"""`verify`, for a problem in words alone or in clauses. As ever there, only a checked proof proves or refutes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...engine.saturation import saturate
from ...exact.numbers import Arithmetic, Rejected
from ...exact.rounding import as_fraction, places_of, rounds_to
from ...language.answers import parse_formula
from ...language.bounds import check_bounds
from ...language.deadline import Deadline, OutOfTime
from ...language.errors import InputError
from ...language.ordinary import Ordinary
from ...language.problem import Problem
from ...language.terms import Comparison, Operation, Statement, Term, is_constant
from ...language.writer import write
from ...proof.record import Result
from ...prover.pasted.proofs import Prover
from ...readers.words.solutions.reading import read_solution
from ...theory.library import Theory
from ..combining import NOT_DERIVABLE, all_of
from ..shelf import lent
from ..verdict import Verdict
from . import targets
from .context import Context
from .figures import Figure
from .final import finals_of
from .proving import asking
from .steps import UNREAD
from .subject import Subject, load
from .working import steps_of

_PROVING = 20.0  # seconds for one statement, at most


def verdicts_on(
    problem: Problem, theory: Theory, claims: Sequence[str], answer: str | None, tolerance: float, timeout: float
) -> list[Verdict]:
    try:
        with lent(
            (replace(problem, name="", source=""), theory, Subject), lambda: load(problem, theory, timeout)
        ) as subject:
            verifier = _Verifier(subject, theory, tolerance)
            asked = [
                *((verifier.claim, text) for text in claims),
                *[(verifier.answer, answer or "")] * (answer is not None),
            ]
            return [_within(timeout, judged, text) for judged, text in asked]
    except OutOfTime:
        late = partial(Verdict, status="timeout", message=f"The problem was not loaded within {timeout:g} seconds.")
        return [late(claim=text) for text in (*claims, answer) if text is not None]


def _within(timeout: float, judged: Callable[[str], Verdict], text: str) -> Verdict:
    try:
        with Deadline(timeout).running():
            return replace(judged(text), claim=text)
    except (InputError, Rejected) as error:
        return Verdict(claim=text, status="unreadable", message=str(error))
    except OutOfTime:
        return Verdict(claim=text, status="timeout", message=f"No verdict within {timeout:g} seconds.")


class _Verifier:
    def __init__(self, subject: Subject, theory: Theory, tolerance: float) -> None:
        self.subject, self.theory, self.tolerance = subject, theory, tolerance

    def claim(self, text: str) -> Verdict:
        if not self.subject.figures:
            return replace(NOT_DERIVABLE, message="No claim can be judged, since no figure meets the givens.")
        context = Context(self.subject, read_solution(text, self.subject.points))
        if any(s.supposes or s.is_conditional or s.hedges for s in context.solution.sentences):
            raise InputError("a claim states something, and does not ask, suppose or deny")
        steps = steps_of(context)
        is_whole = all(not step.chain or len(step.reading) == len(step.chain.signs) for step in steps)
        if not steps or not is_whole or any(step.state == UNREAD or step.draws for step in steps):
            raise InputError("it is not understood, or it names something that the problem lacks")
        figures = [world.figure for world in context.ledger.worlds if world.figure.is_the_problem_s]
        if not figures or len(figures) < len(context.ledger.worlds):
            raise InputError("give it in the problem's own unit")
        parts = [self._statement(statement, figures, text) for step in steps for statement in step.reading]
        verdict = all_of(parts or [Verdict(status="proved", message="The problem says so.")])
        return replace(verdict, read_as=tuple(told for part in parts for told in part.read_as))

    def _statement(self, statement: Statement, figures: list[Figure], text: str) -> Verdict:
        verdict, instances = NOT_DERIVABLE, [figure.instance for figure in figures]
        holds = [instance.holds(statement) for instance in instances]
        if isinstance(statement, Comparison):
            check_bounds(Operation("Sub", (statement.left, statement.right)))
            term, value = sorted((statement.left, statement.right), key=is_constant)
            measures = [instance.measure(term) for instance in instances]
            if is_constant(value) and all(math.isclose(m, measures[0], rel_tol=1e-6) for m in measures):
                verdict = self._by_value(term, value, figures[0], text)
        if verdict is NOT_DERIVABLE and all(holds) and (proof := self._proof(statement, figures[0])):
            verdict = Verdict(status="proved", steps=proof.steps, arithmetic=proof.arithmetic)
        if verdict is NOT_DERIVABLE and not all(holds):
            verdict = replace(verdict, message="It is false in a figure that meets the givens. So it does not follow.")
        told = Ordinary(instances[0].description).statement(statement)
        return replace(verdict, reading=(write(statement),), read_as=(told,))

    def _proof(self, goal: Term | Statement, figure: Figure) -> Result | None:
        def prove() -> Result | None:
            return Prover(self.subject.name, self.theory, saturate, Deadline(_PROVING)).prove(
                asking(figure.instance, goal)
            )

        proof: Result | None = self.subject.remembered((goal, figure, Result), prove)
        return proof

    def _by_value(self, term: Term, claimed: Term, figure: Figure, text: str) -> Verdict:
        proof, arithmetic = None if is_constant(term) else self._proof(term, figure), Arithmetic()
        if not (proof or is_constant(term)):
            return NOT_DERIVABLE
        true, value = arithmetic.of(parse_formula(proof.answer or "") if proof else term), arithmetic.of(claimed)
        is_exact, name = arithmetic.equal(true, value), Ordinary(figure.instance.description).term(term)
        is_rounded = not is_exact and ("≈" in text or "approx" in text)
        is_rounded &= rounds_to(
            as_fraction(true), as_fraction(value), places_of(text, as_fraction(value)), self.tolerance
        )
        return Verdict(
            status="proved" if is_exact or is_rounded else "refuted",
            message="" if is_exact else f"{'Right when rounded:' if is_rounded else 'In fact'} {name} = {true}.",
            term=name,
            true_values=(str(true),),
            rounded=is_rounded,
            arithmetic="50-digit" if arithmetic.used_digits else proof.arithmetic if proof else "exact",
            steps=proof.steps if proof else (),
        )

    def answer(self, text: str) -> Verdict:
        (target, *others) = self.subject.targets
        if others:
            raise InputError("the problem asks several questions; use `mark`, or give each answer as a claim")
        result = target.result
        if not target.proved:
            return replace(NOT_DERIVABLE, message=result.message)
        if target.kind == targets.CLAIM:
            if text.strip().lower() != "true":
                raise InputError("the goal is a statement to prove, so the only answer is 'true'")
            return Verdict(status="proved", steps=result.steps)
        context = Context(self.subject, read_solution(f"Answer: {text}", self.subject.points))
        (final,) = finals_of(context, [])
        if final.right is None:
            raise InputError("an answer is a number, such as 12, 7.07 or 5√2")
        is_exact = all(any(math.isclose(v, true, rel_tol=1e-12) for true in target.values) for v in final.values)
        is_rounded = final.right and not is_exact and "." in text
        is_right = final.right and not (is_rounded and not self.tolerance)
        return Verdict(
            status="proved" if is_right else "refuted" if final.refuted or final.right else "not_derivable",
            message="" if is_right else f"The answer is {target.told}.",
            true_values=result.answers or (result.answer or "",),
            rounded=is_right and is_rounded,
            arithmetic=result.arithmetic,
            steps=result.steps,
        )
