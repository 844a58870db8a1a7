"""Claims and answers that only a proof by coordinates can judge."""

from collections.abc import Sequence
from copy import copy

from ..exact.numbers import Arithmetic
from ..language.answers import parse_formula
from ..language.phrases import is_said
from ..language.terms import Comparison, Statement, Term, is_constant
from ..language.writer import write_term
from ..meaning.interpretation import Interpretation
from ..proof.record import Result
from .judging import Near
from .verdict import Verdict


def judge_by_coordinates(setting: Interpretation, claim: Statement, near: Near) -> Verdict | None:
    if isinstance(claim, Comparison) and claim.sign == "=" and is_constant(claim.left) != is_constant(claim.right):
        term, value = sorted((claim.left, claim.right), key=is_constant)
        found = _proof_of(setting, term)
        return compared_by_coordinates(setting, found, term, [value], near) if found else None
    found = _proof_of(setting, claim)
    return Verdict(status="proved", steps=found.steps) if found else None


def compared_by_coordinates(
    setting: Interpretation, proof: Result, term: Term, claimed: Sequence[Term], near: Near
) -> Verdict:
    arithmetic = Arithmetic()
    true, wanted = arithmetic.of(parse_formula(proof.answer or "")), list(map(arithmetic.of, claimed))
    is_exact = all(arithmetic.equal(true, value) for value in wanted)
    is_rounded = not is_exact and near is not None and all(near(true, value) for value in wanted)
    fact = is_said(setting.wording.name(term), setting.wording.value(term, proof.answer or "", proof.value))
    return Verdict(
        status="proved" if is_exact or is_rounded else "refuted",
        message="" if is_exact else f"Right when rounded: {fact}." if is_rounded else f"In fact {fact}.",
        term=write_term(term),
        true_values=(proof.answer or "",),
        rounded=is_rounded,
        arithmetic="50-digit" if arithmetic.used_digits else "exact",
        steps=proof.steps,
    )


def _proof_of(setting: Interpretation, goal: Term | Statement) -> Result | None:
    from ..prover.last_resort import by_coordinates  # it brings in polynomials that the rules do without

    asked = copy(setting)
    asked.goal = goal
    asked.referee = setting.referee.about(asked)
    return by_coordinates(asked)
