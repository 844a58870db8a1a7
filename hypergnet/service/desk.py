"""What a worker does with each request, by the public calls."""

import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch
from pydantic import BaseModel

import formalgeo
from formalgeo import InputError, Problem, Rejected, Result
from formalgeo.explain.documents.handout import Handout
from formalgeo.explain.documents.page import document
from formalgeo.grading.attempts import Attempt, summary
from formalgeo.grading.page import page_of
from formalgeo.language.deadline import at_most
from formalgeo.language.phrases import in_notation
from formalgeo.language.watching import tell, watched
from formalgeo.prover.solver import settled
from formalgeo.runs.pool import Ask
from formalgeo.theory.library import load_theory

from ..api import Network, Progress
from . import messages as m
from .files import keys_of, opened
from .insight import insight
from .overlays import overlay
from .refusals import refusal

WRITING = 10  # seconds after the search, for the better proof and again for the figures
_PAUSE = 0.25  # seconds between reports of one stage
_CHOOSING = 6  # seconds for choosing among the readings of a picture, in a preview
_MOST_HINTS = 200


def desk(ask: Ask) -> Callable[[m.Request], BaseModel]:
    """`ask` carries the progress."""
    return partial(_answer, _Reporter(ask))


class _Reporter:
    def __init__(self, ask: Ask) -> None:
        self._ask, self._stage, self._when = ask, "", 0.0

    def __call__(self, words: str) -> None:
        stage, now = words.partition(":")[0], time.monotonic()
        if stage != self._stage or now > self._when + _PAUSE:
            self._stage, self._when = stage, now
            self._ask(words)


def _answer(report: _Reporter, request: m.Request) -> BaseModel:
    try:
        with watched(report):
            tell("Reading the problem")
            return _JOBS[type(request)](request, request.timeout)
    except InputError as error:
        return refusal(error, request) if isinstance(request, m.Posed) else m.Failure(message=str(error))
    except Rejected as error:
        return m.Failure(message=f"the record does not hold for this problem: {error}")


@cache
def _network() -> Network:
    torch.set_num_threads(1)
    return Network(device="cpu")  # a forked worker cannot share a GPU


def _problem(posed: m.Posed, seconds: float) -> Problem:
    with at_most(seconds):
        return Problem.from_dict(keys_of(posed))


def _read(request: m.Read, seconds: float) -> m.Reading | m.Failure:
    problem = settled(_problem(request, seconds), load_theory(), min(seconds, _CHOOSING), insist=False)
    drawn = problem.picture and overlay(problem.picture)
    try:
        handout = formalgeo.preview(problem, timeout=seconds).handout("worksheet")
    except InputError as error:
        return refusal(error, request).model_copy(update={"overlay": drawn})
    return m.Reading(
        statement=handout.question,
        reading=list(handout.reading),
        warnings=list(handout.warnings),
        figures=[figure.svg() for figure in handout.bare],
        overlay=drawn,
    )


def _solve(request: m.Solve, seconds: float) -> m.Solution:
    problem = _problem(request, seconds)
    tell("Looking for a proof")
    result = _network().solve(problem, search="constructions", timeout=seconds)
    if result.status == "invalid":
        raise InputError(result.message)
    answer = _briefly(result)
    try:
        tell(f"{m.ANSWERED} {answer}. Writing up its proof" if answer else "Writing it up")
        shown = formalgeo.present(problem, result, timeout=WRITING)
        page = shown.html(request.layout) if request.layout else None
        return m.Solution(record=shown.result.to_dict(), text=shown.text(), html=page)
    except TimeoutError:
        said = f"{m.ANSWERED} {answer or result.answer}." if result.answer else result.message
        said += " There was no time to write it up."
        page = document(Handout.without_solution(result, problem.text or problem.name, said), "textbook")
        text = "\n".join([*(f"Warning: {warning}" for warning in result.warnings), said])
        return m.Solution(record=result.to_dict(), text=text, html=page if request.layout else None)


def _briefly(result: Result) -> str:
    """The checked answer, if it is one value."""
    if not result.answer or result.answer == "true":
        return ""
    unit = result.unit or ""
    exact = f"{in_notation(result.answer)}{' ' * (unit not in ('', '°'))}{unit}"
    return f"{exact}, or about {result.rounded}" if result.rounded and result.rounded != result.answer else exact


def _document(request: m.Document, seconds: float) -> m.Written:
    problem, result = _problem(request, seconds), Result.from_dict(request.record)
    tell("Writing it up")
    shown = formalgeo.present(problem, result, timeout=seconds)
    write = getattr(shown, request.format)
    return m.Written(content=write() if request.format in ("text", "svg") else write(request.layout))


def _hint(request: m.Hint, seconds: float) -> m.Hints:
    progress, said = Progress(_problem(request, seconds)), list[str]()
    tell("Looking for a proof")
    while len(said) < _MOST_HINTS and (hints := _network().hints(progress, 1, timeout=seconds)):
        said.append(hints[0].sentence)
        progress = progress.apply(hints[0].step)
    ending = _network()._hinter(progress, seconds).ending(progress)
    return m.Hints(hints=said, left=0, ending=ending)


def _verify(request: m.Verify, seconds: float) -> m.Verdicts:
    if not (count := len(request.claims) + (request.answer is not None)):
        raise InputError("there is nothing to verify; give claims, or an answer")
    problem = _problem(request, seconds)
    tell("Judging the claims")
    verdicts = formalgeo.verify(problem, request.claims, answer=request.answer, timeout=max(1, seconds / count))
    return m.Verdicts(verdicts=[verdict.to_dict() for verdict in verdicts])


def _mark(request: m.Mark, seconds: float) -> m.Marked:
    keys = keys_of(request)
    tell("Marking the solution")
    marking = formalgeo.mark(keys, request.solution, timeout=seconds)
    page = page_of([Attempt("", keys, request.solution, marking)], WRITING, ()) if request.page else None
    return m.Marked(record=marking.to_dict(), summary=summary(marking), html=page)


def _inspect(request: m.Inspect, seconds: float) -> m.Insight:
    problem = _problem(request, seconds)
    tell("Asking the network")
    with at_most(seconds):
        return insight(problem, _network())


_JOBS: dict[type, Callable[[Any, Any], BaseModel]] = {
    m.Read: _read,
    m.Solve: _solve,
    m.Document: _document,
    m.Hint: _hint,
    m.Verify: _verify,
    m.Mark: _mark,
    m.Inspect: _inspect,
    m.Open: lambda request, _: opened(request),
}
