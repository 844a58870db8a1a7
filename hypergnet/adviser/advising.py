"""One problem to one record. The solver goes first, and the model is asked only about what it cannot do."""

import time
from collections.abc import Sequence
from dataclasses import replace

from formalgeo.engine.saturation import saturate
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.errors import InputError
from formalgeo.proof.record import Result
from formalgeo.prover.solver import solve_with
from formalgeo.readers.problem import Problem
from formalgeo.theory.library import Theory

from .endpoint import Endpoint, EndpointFailed
from .loop import Limits, Loop
from .numbers import matching_choice, value_of
from .question import Question
from .record import ON_READING, Advice, Record, as_record
from .restating import Restater


class Interrupted(KeyboardInterrupt):
    def __init__(self, stop: KeyboardInterrupt, record: Record) -> None:
        self.stop, self.record = stop, record


def advise(question: Question, endpoint: Endpoint, theory: Theory, limits: Limits) -> Record:
    """The record. Whatever goes wrong on the way, it holds the transcript so far. Ctrl-C raises Interrupted."""
    started, loop = time.perf_counter(), Loop(question, endpoint, theory, limits)

    def record(result: Result) -> Record:
        loop.advice.transcript = loop.conversation.transcript
        result = _with_mishaps(result, loop.conversation.mishaps, loop.advice)
        result = _beside_choices(result, question.choices, loop.advice)
        return as_record(replace(result, seconds=round(time.perf_counter() - started, 6)), loop.advice, endpoint.hidden)

    try:
        result = _from_words(loop) if question.is_words_alone else loop.run()
    except EndpointFailed as error:
        result = Result(problem=question.name, status="error", message=str(error))
    except KeyboardInterrupt as stop:
        result = Result(problem=question.name, status="error", message="Interrupted.")
        raise Interrupted(stop, record(result)) from None
    except OutOfTime:
        result = Result(problem=question.name, status="timeout", message=f"No verdict within {loop.timeout:g} seconds.")
    except Exception as error:
        result = Result(problem=question.name, status="error", message=f"The solver failed: {error!r}")
    return record(result)


def _from_words(loop: Loop) -> Result:
    name, text = loop.question.name, loop.question.text
    try:
        with Deadline(loop.timeout).running():
            problem = Problem.from_text(text, name)
    except InputError as refusal:
        return loop.run() if loop.limits.formalise else _restated(loop, refusal)
    own = solve_with(problem, loop.theory, saturate, False, loop.timeout)
    if own.checked or own.status == "invalid":  # it needs its picture, which the model has not seen either
        loop.advice.formalised_by, loop.advice.formal_problem = "user", {"text": text}
        return own
    # Only a formal problem can take hypotheses and constructions.
    advised = loop.run()
    return replace(own, message=f"{own.message} {advised.message}") if loop.advice.conditional else own


def _restated(loop: Loop, refusal: InputError) -> Result:
    name, text = loop.question.name, loop.question.text
    if Restater(loop.conversation, loop.advice, loop.theory, loop.timeout).run(name, text, refusal, loop.rounds):
        return Result(problem=name, status="unsolved", message=ON_READING)
    loop.fall_back_on_words()
    message = f"No restatement of the model's was answered. The text is refused: {refusal}"
    return Result(problem=name, status="unsolved", message=message)


def _with_mishaps(result: Result, mishaps: Sequence[str], advice: Advice) -> Result:
    """A reply that was cut short or refused may be why there is no answer, so then it is part of the message."""
    told = [f"reply {mishap}" for mishap in dict.fromkeys(mishaps)]
    if result.checked or advice.conditional:
        return replace(result, warnings=(*result.warnings, *(f"a {mishap}" for mishap in told)))
    return replace(result, message=" ".join([result.message, *(f"A {mishap.rstrip('.')}." for mishap in told)]))


def _beside_choices(result: Result, choices: Sequence[str], advice: Advice) -> Result:
    """The only use of the choices, so they can neither steer the model nor pick a root."""
    values = [result.value, *((part or {}).get("value") for part in (advice.conditional, advice.unverified))]
    value = next((value for value in values if value is not None), None)
    if value is None or not choices:
        return result
    advice.choice = matching_choice(value, choices)
    if advice.choice is not None:
        return result
    numeric = any(value_of(choice) is not None for choice in choices)
    warning = "the answer is none of the choices, so the problem may be misread" if numeric else "no choice is a number"
    return replace(result, warnings=(*result.warnings, warning))
