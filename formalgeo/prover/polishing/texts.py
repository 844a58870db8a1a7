"""Better proofs for a problem in words alone, each on the figure that its record is about."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ...checker.verdicts import TRUE
from ...coordinates.instance import Instance
from ...exact.numbers import Rejected
from ...language.description import Question
from ...language.errors import InputError
from ...language.problem import Problem
from ...meaning.bridge.witness import figure_of, on_bridge
from ...proof.record import BY_CLOSURE, BY_COORDINATES, BY_RULES, Result
from ...theory.library import Theory
from ..pasted.checking import check_text
from ..pasted.closing import Closing
from ..pasted.figures import figures_of
from ..pasted.proofs import confirm, covers, with_every_root
from ..pasted.school import MOST_WITHHELD, only_theorem, theorems_in, without_rule
from .figures import better_proof

_MOST_FIGURES = 4
_MOST_TRIED = 6  # proofs by the closure
_FEW_THEOREMS = 5
_PER_THEOREM = 1.4  # what one costs a reader, in links of a chase
_OF_PROOF = ("method", "steps", "arithmetic", "assumed_rules", "assumptions", "constructions", "letters")


def with_better_proofs(problem: Problem, result: Result, theory: Theory) -> Result:
    """Raises Rejected if the new proofs do not serve for every figure that the text allows."""
    if result.parts:
        pairs = zip(problem.questions, result.parts, strict=True)
        better = _summed(replace(result, parts=tuple(_of_question(question, part, theory) for question, part in pairs)))
    else:
        better = _of_question(problem.questions[0], result, theory)
    # A value needs one proof, which has been confirmed. A claim's proof may have served other figures too.
    if better != result and any(part.answer == TRUE for part in (result, *result.parts)):
        check_text(problem, better, theory)
    return better


def _of_question(question: Question, result: Result, theory: Theory) -> Result:
    if 0 < len(result.configurations) <= _MOST_FIGURES:
        proofs = tuple(_of_question(question, proof, theory) for proof in result.configurations)
        answers = tuple(proof.answer or "" for proof in proofs) if result.answers else ()
        return _summed(replace(result, configurations=proofs, answers=answers))
    if result.status == "solved" and result.method == BY_CLOSURE and not result.configurations:
        return _by_closure(question, result, theory) or result
    if result.status != "solved" or result.method not in (BY_RULES, BY_COORDINATES):
        return result
    with suppress(InputError, Rejected):
        if instance := figure_of(question, result):
            better = _on_figure(instance, result, theory)
            return (result.answer == TRUE and _as_a_chase(question, instance, better, theory)) or better
    return result


def _on_figure(instance: Instance, result: Result, theory: Theory) -> Result:
    """A claim that is a theorem is not proved by citing it."""
    allowed = theory
    for _ in range(MOST_WITHHELD):
        setting, proof = on_bridge(instance, result, allowed)
        proof = replace(proof, value=None) if proof.answer == TRUE else proof
        proof = with_every_root(proof) if result.method == BY_RULES else proof
        if (better := better_proof(setting, proof)) is proof:
            break
        cited = only_theorem(better, theory) if result.answer == TRUE else ""
        if not cited or any(step.rule == cited for step in result.steps):
            kept = {
                key: getattr(result, key) for key in ("status", "answer", "value", "answers", "values", "coordinates")
            }
            if better.status == "solved" and better.answer != TRUE:  # the new steps may write the value more simply
                kept["answer"] = better.answer
            better = replace(better, method=BY_RULES, letters=setting.letters.names, **kept)
            confirm(instance, better, theory)
            return better
        allowed = without_rule(allowed, cited)
        if any(step.rule in theory.rules and step.rule not in allowed.rules for step in result.steps):
            break
    return result


def _as_a_chase(question: Question, instance: Instance, proof: Result, theory: Theory) -> Result | None:
    """A long proof by the rules gives way to a much shorter one by the closure."""
    count = len(theorems_in(proof, theory)) if proof.method == BY_RULES else 0
    if count <= _FEW_THEOREMS or not (closing := Closing.of(proof.problem, instance)) or not (first := closing.prove()):
        return None
    kept = {key: getattr(first, key) for key in _OF_PROOF}
    closed = replace(proof, coordinates=proof.coordinates | first.coordinates, **kept)
    return _by_closure(question, closed, theory, proof, _PER_THEOREM * count)


def _by_closure(
    question: Question, proof: Result, theory: Theory, old: Result | None = None, most: float = math.inf
) -> Result | None:
    """One that costs less than `most`. That of a claim must serve for each figure that the old one did."""
    if not (instance := figure_of(question, proof)) or not proof.answer:
        return None
    figures = [figure.instance for figure in figures_of(question).found] if proof.answer == TRUE else []
    others = [other for other in figures if other.points != instance.points]
    for better in islice(Closing(proof.problem, instance, proof.answer).shorter(proof, most), _MOST_TRIED):
        if all(covers(better, other, theory) or not covers(old or proof, other, theory) for other in others):
            confirm(instance, better, theory)
            return better
    return None


def _summed(result: Result) -> Result:
    inner = result.parts + result.configurations
    arithmetic = "exact" if all(proof.arithmetic == "exact" for proof in inner) else "50-digit"
    assumed = tuple(sorted({rule for proof in inner for rule in proof.assumed_rules}))
    return replace(result, arithmetic=arithmetic, assumed_rules=assumed)
