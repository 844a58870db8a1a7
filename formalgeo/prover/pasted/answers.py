"""From proved answers to a question's record: the unit, the rounding, the choice, and several answers or parts."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ...checker.verdicts import TRUE
from ...coordinates.instance import Instance
from ...exact.numbers import Arithmetic, approximate
from ...language.answers import parse_formula
from ...language.description import Question
from ...language.phrases import in_notation, series
from ...language.terms import VARIABLE, Term, is_constant, quantities
from ...proof.record import BY_RULES, VERDICTS, Result
from ..asked import are_same, as_asked

NEARLY = 1e-7  # of a figure's measures


def term_of(answer: str | None, instance: Instance) -> Term:
    return parse_formula(answer or "", instance.description.parameters)


def is_answer_in(answer: str | None, instance: Instance, tolerance: float = NEARLY) -> bool:
    """Whether the goal has this value in the figure."""
    description = instance.description
    if description.wanted is None:
        return answer == TRUE and all(map(instance.holds, description.claims))
    term = term_of(answer, instance)
    if any(q.attribute != VARIABLE or q.points not in description.parameters for q in quantities(term)):
        return False
    slack = tolerance * (max(map(abs, instance.points.values()), default=0) or 1) * (term == 0)
    return math.isclose(instance.measure(term), instance.measure(description.wanted), rel_tol=tolerance, abs_tol=slack)


def answered(proof: Result, question: Question, instance: Instance) -> Result:
    """With its value, and as the question wants it given."""
    if proof.answer == TRUE:
        return replace(proof, value=None, unit=None, rounded=None, choice=None)
    term = term_of(proof.answer, instance)
    value = float(approximate(Arithmetic().of(term))) if is_constant(term) else None
    return as_asked(replace(proof, value=value), term, question.unit, question.rounding, question.choices)


def same_answer(first: Result, second: Result, instance: Instance) -> bool:
    return first.answer == second.answer or are_same(term_of(first.answer, instance), term_of(second.answer, instance))


def together(proofs: Sequence[Result]) -> Result:
    """One record for the proofs of a claim in each figure, of each answer, or that each case is impossible."""
    first = proofs[0]
    if len(proofs) == 1:
        return first
    if first.answer != TRUE or first.method != BY_RULES:
        proofs = sorted(proofs, key=lambda proof: len(proof.steps) if proof.answer == TRUE else proof.value or 0)
    whole = replace(_joined(first.problem, proofs), configurations=tuple(proofs), unit=first.unit)
    if first.status == "contradiction":
        return replace(whole, status="contradiction", message=conflict_message(whole.conflict))
    if first.answer == TRUE:
        return replace(whole, status="solved", answer=TRUE)
    answers = tuple(proof.answer or "" for proof in proofs)
    message = f"The text allows {len(answers)} figures, with the answers {series(map(in_notation, answers), 'or')}."
    return replace(whole, status="ambiguous", answers=answers, values=tuple(p.value for p in proofs), message=message)


def conflict_message(conflict: Sequence[str]) -> str:
    quoted = series(f'"{words}"' for words in conflict if words)
    opening = "These cannot hold together" if sum(map(bool, conflict)) > 1 else "No figure has this"
    return f"{opening}: {quoted}." if quoted else "The figure is impossible."


def of_parts(name: str, questions: Sequence[Question], parts: Sequence[Result]) -> Result:
    if len(parts) == 1:
        return parts[0]
    statuses = {part.status for part in parts}
    status = parts[0].status if len(statuses) == 1 else "unsolved"
    outcomes = [
        f"{label} {in_notation(part.answer) if part.answer else part.status}"
        for label, part in zip(labels(questions), parts, strict=True)
    ]
    message = "; ".join(outcomes) + "."
    if status != "solved" and len({part.message for part in parts}) == 1:
        message = parts[0].message
    whole = _joined(name, parts)
    return replace(
        whole,
        status=status,
        checked=status in VERDICTS,
        conflict=whole.conflict if status == "contradiction" else (),
        message=message,
        parts=tuple(parts),
    )


def labels(questions: Sequence[Question]) -> list[str]:
    return [question.label or f"({number})" for number, question in enumerate(questions, 1)]


def _joined(name: str, results: Sequence[Result]) -> Result:
    shared = [line for line in results[0].reading if all(line in result.reading for result in results)]
    return Result(
        problem=name,
        status="unsolved",
        checked=True,
        arithmetic="exact" if all(result.arithmetic == "exact" for result in results) else "50-digit",
        conflict=tuple(dict.fromkeys(words for result in results for words in result.conflict)),
        assumed_rules=tuple(sorted({rule for result in results for rule in result.assumed_rules})),
        applications=sum(result.applications for result in results),
        constructions_tried=sum(result.constructions_tried for result in results),
        reading=tuple(shared),
    )
