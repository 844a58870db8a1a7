"""From the engine's drafts to a checked proof. The engine proposes no number: the checker works out each one."""

from collections.abc import Sequence
from dataclasses import replace

from ..checker.proofs import Checker
from ..checker.verdicts import answers, assumed_rules, cited_givens
from ..engine.extraction import Extraction
from ..exact.numbers import Rejected, approximate
from ..exact.textbook import textbook
from ..givens.setting import Setting
from ..language.phrases import in_notation, series
from ..language.terms import Comparison, equal
from ..language.writer import write, write_term
from ..proof.record import Result
from ..proof.steps import CASE, DRAWN, GIVEN, SKETCH, Draft, Step, Wanted, assumed_in, needed_for, write_conclusion


def certify(setting: Setting, drafts: Sequence[Draft]) -> Checker:
    """The checker that has accepted the drafts as steps. Raises Rejected."""
    checker = Checker(setting.plain(assuming=any(draft.rule == SKETCH for draft in drafts)), setting.theory)
    for number, draft in enumerate(drafts, 1):
        try:
            wanted = draft.conclusion
            text = _conclude(checker, draft, wanted) if isinstance(wanted, Wanted) else write_conclusion(wanted)
        except Rejected as error:
            raise Rejected(f"step {number} ({draft.rule}): {error}") from None
        is_drawn = draft.rule == GIVEN and not setting.constructed.isdisjoint(wanted)
        checker.accept(Step(number, DRAWN if is_drawn else draft.rule, draft.points, draft.premises, text))
    return checker


def certified(extraction: Extraction, last: int) -> Checker | None:
    """As `certify`, for the drafts that one of them rests on. None if the checker rejects them."""
    try:
        return certify(extraction.state.setting, needed_for(extraction.drafts, last))
    except Rejected:
        return None


def result_of(checker: Checker, name: str) -> Result:
    """What an accepted proof says of its problem. Raises Rejected if it does not end in the goal or a conflict."""
    found = answers(checker)
    result = Result(
        problem=name,
        status="contradiction",
        checked=True,
        arithmetic="50-digit" if checker.arithmetic.used_digits else "exact",
        steps=tuple(checker.steps),
        assumed_rules=assumed_rules(checker),
        assumptions=tuple(map(write, assumed_in(checker.steps))),
    )
    if not found:
        return replace(result, conflict=cited_givens(checker))
    values = tuple(float(approximate(answer.number)) for answer in found if answer.number is not None)
    if len(found) == 1:
        return replace(result, status="solved", answer=found[0].text, value=next(iter(values), None))
    texts = tuple(answer.text for answer in found)
    message = f"The givens allow {len(found)} answers: {series(map(in_notation, texts), 'or')}."
    return replace(result, status="ambiguous", answers=texts, values=values, message=message)


def _conclude(checker: Checker, draft: Draft, wanted: Wanted) -> str:
    if wanted.term is None:
        return " or ".join(text for _, text in checker.outcomes(draft.premises[1:])) or write_conclusion(())
    if draft.rule == CASE:
        cases = next(step for step in checker.steps if step.id == draft.premises[0])
        options = zip(checker.proved[cases.id].conclusion, cases.conclusion.split(" or "), strict=True)
        return min(options, key=lambda option: abs(checker.size(option[0]) - wanted.values[0]))[1]
    named = checker.named(equal(wanted.term, wanted.term))
    assert isinstance(named, Comparison)
    values = checker.values(draft.premises, named.left)
    if len(values) != max(len(wanted.values), 1):
        raise Rejected(f"its premises leave {len(values)} values for {write_term(wanted.term)}")
    return " or ".join(f"Equal({write_term(wanted.term)},{textbook(value)})" for value in values)
