"""One solution to its marks."""

from collections.abc import Iterator
from dataclasses import replace

from ...language.deadline import Deadline, OutOfTime
from ...language.errors import InputError
from ...readers.words.solutions.reading import Solution, read_solution
from ...theory.library import Theory
from . import targets
from .blame import assign_blame
from .context import Context
from .final import Final, finals_of
from .proving import Proofs
from .record import ClaimStatus, MarkedClaim, Marking
from .spans import span_of, whole
from .steps import FALSE, SUSPECT, TRUE, Step
from .subject import Subject
from .support import is_supported
from .working import steps_of

SUPPORTED, UNSUPPORTED, FLAWED = 1.0, 0.3, 0.1  # the rewards for a right answer
_MOST_PROVED = 60


def marked(subject: Subject, text: str, theory: Theory, timeout: float, thorough: bool = False) -> Marking:
    try:
        with Deadline(timeout).running():
            solution = read_solution(text, subject.points)
            context = Context(subject, solution)
            steps = steps_of(context)
            finals = finals_of(context, steps)
            assign_blame(context, steps, finals)
            marking = _verdict(context, steps, finals)
            claims = tuple(sorted(_claims(solution, steps, Proofs(subject, theory, thorough)), key=lambda c: c.span))
    except InputError as error:
        return Marking(problem=subject.name, status="refused", message=str(error))
    except OutOfTime:
        return Marking(problem=subject.name, status="timeout", message=f"It was not marked within {timeout:g} seconds.")
    first = next((claim.span for claim in claims if claim.status == "refuted"), None)
    return replace(marking, claims=claims, first_error=first)


def _verdict(context: Context, steps: list[Step], finals: list[Final]) -> Marking:
    rights = {final.right for final in finals}
    right = False if False in rights or rights == {True, None} else True if rights == {True} else None
    if rights == {True, None} and any(final.target.kind == targets.UNKNOWN for final in finals):
        right = None
    is_sound = all(step.state != FALSE for step in steps)
    supported = bool(right) and is_sound and all(is_supported(context, steps, final) for final in finals)
    # A claim to prove is its own answer, so giving that earns nothing.
    is_earned = bool(right) and any(final.target.kind != targets.CLAIM for final in finals)
    reward = SUPPORTED if supported else 0.0 if not is_earned else UNSUPPORTED if is_sound else FLAWED
    own = [target for target in context.subject.targets if target.kind != targets.UNKNOWN]
    return Marking(
        problem=context.subject.name,
        final_answer=next((whole(final.span, context.solution) for final in reversed(finals) if final.span), None),
        final_right=right,
        answer="; ".join(target.told for target in own) or None,
        answer_from=None if not own else "proof" if all(target.proved for target in own) else "figure",
        supported=supported,
        reward=reward,
    )


def _claims(solution: Solution, steps: list[Step], proofs: Proofs) -> Iterator[MarkedClaim]:
    spans = {step: span_of(step, steps[:index], solution) for index, step in enumerate(steps)}
    for index, step in enumerate(steps):
        status: ClaimStatus = "refuted" if step.state == FALSE else "unproved" if step.state == TRUE else "unread"
        if step.state == TRUE and index < _MOST_PROVED and proofs.confirm(step):
            status = "proved"
        is_shown = status == "refuted" and step.varies and step.figure
        places = step.figure.instance.points if is_shown and step.figure else {}
        yield MarkedClaim(
            claim=solution.text[slice(*spans[step])],
            span=spans[step],
            status=status,
            message=_message(step),
            true_values=step.true_values if status == "refuted" else (),
            counterexample={p: [at.real, at.imag] for p, at in places.items() if not p.startswith("#")} or None,
            follows_from=spans[step.follows_from] if step.follows_from and status == "refuted" else None,
            rounded=step.rounded and step.state == TRUE,
        )
    spoken = {id(step.sentence) for step in steps}
    for sentence in solution.sentences:
        if id(sentence) not in spoken and len(sentence.words) > 3:
            span = whole(sentence.span, solution)
            yield MarkedClaim(claim=solution.text[slice(*span)], span=span, status="unread")


def _message(step: Step) -> str:
    if step.state != SUSPECT:
        return step.message
    return "The solution does not stand by it." if step.dropped else "It is not plain what it means."
