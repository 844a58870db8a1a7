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
from ...meaning.bridge.witness import coordinates_of, figure_of, on_bridge
from ...proof.record import BY_CLOSURE, BY_RULES, Result
from ...theory.library import Theory
from ..pasted.answers import together
from ..pasted.checking import check_text
from ..pasted.closing import Closing, own_coordinates
from ..pasted.figures import figures_of
from ..pasted.proofs import MOST_CLOSED, confirm, covers, with_every_root
from ..pasted.school import has_sines, theorems_in
from .figures import better_proof

_MOST_FIGURES = 4
_MOST_TRIED = 6  # proofs by the closure
_FEW_THEOREMS, _FEW_WITH_CONGRUENCE = 6, 12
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
    if result.answer == TRUE:
        return _of_claim(question, result, theory)
    if 0 < len(result.configurations) <= _MOST_FIGURES:
        proofs = tuple(_of_question(question, proof, theory) for proof in result.configurations)
        answers = tuple(proof.answer or "" for proof in proofs) if result.answers else ()
        return _summed(replace(result, configurations=proofs, answers=answers))
    return _of_proof(question, result, theory) if result.status == "solved" and not result.configurations else result


def _of_claim(question: Question, result: Result, theory: Theory) -> Result:
    """A better proof may serve fewer figures than the old one, which is then kept for the others."""
    old, figures = result.configurations or (result,), [figure.instance for figure in figures_of(question).found]
    proofs = [_of_proof(question, proof, theory) for proof in old[:_MOST_FIGURES]]
    kept: list[Result] = []
    for proof in (*proofs, *(proof for proof in old if proof not in proofs)):
        left = [f for f in figures if own_coordinates(proof) != coordinates_of(f) and not covers(proof, f, theory)]
        kept, figures = kept + [proof] * (not kept or len(left) < len(figures)), left
    whole = {key: getattr(result, key) for key in ("warnings", "seconds", "applications")}
    return replace(together(kept), **whole)


def _of_proof(question: Question, proof: Result, theory: Theory) -> Result:
    """Whichever method came first, as that may be a matter of the machine's speed."""
    if not (instance := figure_of(question, proof)):
        return proof
    better = proof
    if proof.method != BY_CLOSURE or (len(proof.steps) <= MOST_CLOSED and not proof.constructions):
        with suppress(InputError, Rejected):
            better = _by_rules(instance, proof, theory)
    if proof.method != BY_CLOSURE:
        return (proof.answer == TRUE and _as_a_chase(question, instance, better, theory)) or better
    if better is proof or has_sines(better):
        return _by_closure(question, proof, theory) or proof
    most = _worth_of_a_chase(better, theory)
    return (bool(most) and _by_closure(question, proof, theory, most=most)) or better


def _by_rules(instance: Instance, result: Result, theory: Theory) -> Result:
    setting, proof = on_bridge(instance, result, theory)
    proof = replace(proof, value=None) if proof.answer == TRUE else proof
    proof = with_every_root(proof) if result.method == BY_RULES else proof
    if (better := better_proof(setting, proof, setting.ending.theorem if setting.ending else "")) is proof:
        return result
    kept = {key: getattr(result, key) for key in ("status", "answer", "value", "answers", "values")}
    if better.status == "solved" and better.answer != TRUE:  # the new steps may write the value more simply
        kept["answer"] = better.answer
    better = replace(
        better, method=BY_RULES, letters=setting.letters.names, coordinates=own_coordinates(result), **kept
    )
    confirm(instance, better, theory)
    return better


def _worth_of_a_chase(proof: Result, theory: Theory) -> float:
    """What one by the closure must cost less than. Nothing, where a school would keep this proof by the rules."""
    used = theorems_in(proof, theory) if proof.method == BY_RULES else []
    few = _FEW_WITH_CONGRUENCE if any("congruent" in name for name in used) else _FEW_THEOREMS
    return _PER_THEOREM * len(used) * (len(used) > few)


def _as_a_chase(question: Question, instance: Instance, proof: Result, theory: Theory) -> Result | None:
    """A long proof by the rules gives way to a much shorter one by the closure."""
    most = _worth_of_a_chase(proof, theory)
    if not most or not (closing := Closing.of(proof.problem, instance)) or not (first := closing.prove()):
        return None
    kept = {key: getattr(first, key) for key in _OF_PROOF}
    closed = replace(proof, coordinates=proof.coordinates | first.coordinates, **kept)
    return _by_closure(question, closed, theory, proof, most)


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
