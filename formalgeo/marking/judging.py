"""One statement, or one answer, beside what can be proved."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..checker.verdicts import assumed_rules, cited_givens
from ..exact.numbers import Arithmetic, Number, approximate
from ..givens.setting import Setting
from ..givens.wording import Wording
from ..language.deadline import Deadline
from ..language.phrases import is_said, series
from ..language.terms import ANGLE, Fact, Operation, Quantity, Statement, Term, is_constant
from ..language.writer import write_term
from ..proof.steps import GIVEN
from .knowledge import Knowledge, Proof
from .verdict import Status, Verdict

# Whether a true value bears out a claimed one; None stands for equality.
Near = Callable[[Number, Number], bool] | None


def judge(knowledge: Knowledge, claim: Statement, near: Near, deadline: Deadline) -> Verdict | None:
    """None if it is neither proved nor refuted."""
    verdict = _follows(knowledge, claim, near, deadline, False) or _follows(knowledge, claim, near, deadline, True)
    return verdict if verdict or near or knowledge.conflicting else _contradicts(knowledge, claim, deadline)


def _follows(knowledge: Knowledge, claim: Statement, near: Near, deadline: Deadline, deep: bool) -> Verdict | None:
    def proved(goal: Statement) -> Verdict | None:
        proof = knowledge.ask(goal, deadline, deep)
        return proof and _backed("proved", proof)

    def by_value(term: Term, judge: Callable[[Proof], Verdict]) -> Verdict | None:
        proof = knowledge.ask(term, deadline, deep)
        return proof and judge(proof)

    if isinstance(claim, Fact):
        notion = knowledge.setting.theory.predicate(claim)
        converse = notion.converse.translate(str.maketrans(notion.parameters, claim.points))
        return proved(claim) or (proved(Fact(claim.predicate, converse)) if converse else None)
    sign, left, right = claim
    if sign == "=" and is_constant(left) and not is_constant(right):
        left, right = right, left
    if sign == "=" and is_constant(right):
        found = by_value(left, lambda proof: compared(proof, left, [right], near))
        return found or proved(claim)
    difference = Operation("Sub", (left, right))
    return proved(claim) or by_value(difference, lambda proof: _by_difference(proof, difference, sign))


def _contradicts(knowledge: Knowledge, claim: Statement, deadline: Deadline) -> Verdict | None:
    proof = knowledge.contradict(claim, deadline)
    if proof is None:
        return None
    supposed = (proof.checker.named(claim),)
    if not any(step.rule == GIVEN and step.conclusion == supposed for step in proof.checker.proved.values()):
        return None  # the conflict is none of the claim's doing
    conflict = cited_givens(proof.checker)
    wording, givens = Wording(knowledge.setting), knowledge.setting.givens
    said = series(wording.statement(givens[text]) for text in conflict if text in givens)
    message = f"It cannot hold together with {said}." if said else "It cannot hold in this figure."
    return replace(_backed("refuted", proof), message=message, conflict=conflict)


def compared(proof: Proof, term: Term, claimed: Sequence[Term], near: Near) -> Verdict:
    """The values that a proof leaves for a term, beside those that are claimed for it."""
    arithmetic = Arithmetic()
    wanted, true = [arithmetic.of(value) for value in claimed], [answer.number for answer in proof.answers]
    exact = [[arithmetic.equal(value, other) for other in wanted] for value in true]
    close = [[bool(near and near(value, other)) for other in wanted] for value in true]
    met = [[a or b for a, b in zip(*rows, strict=True)] for rows in zip(exact, close, strict=True)]
    values = _values_of(term, proof)
    if all(map(any, met)) and all(map(any, zip(*met, strict=True))):
        rounded = not all(map(any, exact))
        message = f"Right when rounded: {values}." if rounded else ""
        verdict = replace(_valued("proved", proof, term, message), rounded=rounded)
        return replace(verdict, arithmetic="50-digit") if arithmetic.used_digits else verdict
    if all(map(any, zip(*met, strict=True))):
        return _valued("not_derivable", proof, term, f"It holds in only some of the cases: {values}.")
    return _valued("refuted", proof, term, f"In fact {values}.{_hint(proof.checker.setting, term)}")


def _hint(setting: Setting, term: Term) -> str:
    turns = setting.figure.orientation.turns
    if isinstance(term, Quantity) and term.attribute == ANGLE and term.points[::-1] in turns:
        return f" The angle below 180° is written the other way round, as ∠{term.points[::-1]}."
    return ""


def _backed(status: Status, proof: Proof) -> Verdict:
    checker = proof.checker
    arithmetic = "50-digit" if checker.arithmetic.used_digits else "exact"
    return Verdict(
        status=status, steps=tuple(checker.steps), arithmetic=arithmetic, assumed_rules=assumed_rules(checker)
    )


def _valued(status: Status, proof: Proof, term: Term, message: str) -> Verdict:
    values = tuple(answer.text for answer in proof.answers)
    conflict = cited_givens(proof.checker) if status == "refuted" else ()
    return replace(
        _backed(status, proof), message=message, term=write_term(term), true_values=values, conflict=conflict
    )


def _by_difference(proof: Proof, difference: Term, sign: str) -> Verdict:
    holds = [Arithmetic().sign(answer.number) == int(sign == ">") for answer in proof.answers]
    values = _values_of(difference, proof)
    if all(holds):
        return _backed("proved", proof)
    if any(holds):
        return _valued("not_derivable", proof, difference, f"It holds in only some of the cases: {values}.")
    return _valued("refuted", proof, difference, f"In fact {values}.")


def _values_of(term: Term, proof: Proof) -> str:
    wording = Wording(proof.checker.setting)
    values = [float(approximate(answer.number)) for answer in proof.answers]
    wording.knowing(term, values)
    said = (wording.value(term, answer.text, value) for answer, value in zip(proof.answers, values, strict=True))
    return is_said(wording.name(term), series(said, "or"))
