"""Checking a record from its text. The figures are surveyed again, so a record cannot leave one out."""

from collections.abc import Sequence
from dataclasses import replace

from ...checker.verdicts import TRUE
from ...coordinates.instance import Instance
from ...exact.numbers import Rejected
from ...language.description import Description, Question
from ...language.errors import InputError
from ...language.problem import Problem
from ...meaning.bridge.witness import coordinates_of, instances_at
from ...proof.record import VERDICTS, Result
from ...theory.library import Theory
from .answers import answered, is_answer_in, of_parts, same_answer, together
from .closing import own_coordinates
from .figures import figures_of
from .forms import in_form
from .proofs import AGREES, confirm, covers
from .refutations import confirm_refutation

# All that a record says of its verdict.
_KEYS = ("status", "answer", "value", "answers", "values", "unit", "rounded", "choice", "estimate", "conflict")
_OF_PROOF = ("steps", "method", "constructions", "assumptions", "assumed_rules", "letters")


def check_text(problem: Problem, result: Result, theory: Theory) -> None:
    """Raises Rejected unless the verdict holds. Of several parts, each that has a verdict must."""
    questions = problem.questions
    parts = result.parts if len(questions) > 1 else (result,)
    if len(parts) != len(questions) or (len(questions) == 1 and result.parts):
        raise Rejected(f"the text has {len(questions)} questions, and the record has not one part for each")
    if not any(part.status in VERDICTS for part in parts):
        raise Rejected(f"a record with status {result.status} has no proof")
    for question, part in zip(questions, parts, strict=True):
        try:
            if part.status in VERDICTS:
                _check_question(question, part, theory)
            elif part.answer or part.answers or part.value is not None or part.steps or part.configurations:
                raise Rejected(f"a record with status {part.status} has no answer and no proof")
        except (Rejected, InputError) as error:
            raise Rejected(f"{question.label} {error}".strip()) from None
    _compare(result, of_parts(result.problem, questions, parts))
    if result.parts and result.configurations:
        raise Rejected("configurations belong to a part")


def _check_question(question: Question, result: Result, theory: Theory) -> None:
    if question.form and result.status != "contradiction":
        if len(result.configurations) != 1 or result.configurations[0].status != "solved":
            raise Rejected("its one configuration must prove the value that is written in that form")
        _check_question(replace(question, form=None, choices=()), result.configurations[0], theory)
        _compare(result, in_form(result.configurations[0], question))
        return
    figures, proofs = figures_of(question), result.configurations or (result,)
    if question.pictured and result.status != "solved":
        raise Rejected("the text has a picture, which may settle what its words do not")
    if result.status == "contradiction":
        if figures.found:
            raise Rejected("a figure meets the text")
        if question.doubtful:
            raise Rejected("the text has another reading, which may be possible")
        if len(proofs) != len(figures.cases):
            raise Rejected("it must show that each case is impossible")
        confirmed = [confirm_refutation(case, proof) for case, proof in zip(figures.cases, proofs, strict=True)]
        for proof, true in zip((*proofs, result), (*confirmed, together(confirmed)), strict=True):
            _compare(proof, true)
        return
    if figures.unfixed:
        raise Rejected("the goal is not so in every figure that meets the text")
    for index, proof in enumerate(proofs):
        instance = _figure_proved(figures.cases, proof, theory)
        _compare(proof, answered(_bare(proof), question, instance))
        if proof.answer != TRUE and any(same_answer(proof, other, instance) for other in proofs[:index]):
            raise Rejected("two configurations have one answer")
    for instance in (figure.instance for figure in figures.found):
        is_near = any(proof.answer != TRUE and is_answer_in(proof.answer, instance, AGREES) for proof in proofs)
        is_own = any(own_coordinates(proof) == coordinates_of(instance) for proof in proofs if proof.answer == TRUE)
        if not (is_near or is_own or any(covers(proof, instance, theory) for proof in proofs)):
            raise Rejected("the text allows a figure for which the record has no proof")
    _compare(result, together(proofs))
    if len(result.configurations) == 1:
        raise Rejected("a single proof is no configuration")


def _bare(proof: Result) -> Result:
    return replace(proof, status="solved", answers=(), values=(), estimate=None, conflict=())


def _figure_proved(cases: Sequence[Description], proof: Result, theory: Theory) -> Instance:
    refusal = Rejected("the record's coordinates do not meet the text")
    for instance in instances_at(cases, proof.coordinates):
        try:
            confirm(instance, proof, theory)
            return instance
        except Rejected as error:
            refusal = error
    raise refusal


def _compare(record: Result, true: Result) -> None:
    for key in (*_KEYS, *_OF_PROOF):
        if getattr(record, key) != getattr(true, key):
            stated = f": it is {getattr(true, key)!r}, not {getattr(record, key)!r}" * (key in _KEYS)
            raise Rejected(f"the record's {key} is not what its proofs give{stated}")
