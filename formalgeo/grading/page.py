"""Marked solutions as one web page. Choosing a claim is done in CSS alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from itertools import groupby
from pathlib import Path

from ..api import RuleFiles, as_problem, as_theory
from ..explain.documents.handout import title_of
from ..explain.documents.page import styled, whole_page
from ..explain.figures.drawing import Drawing
from ..explain.presenting import presentation_of
from ..explain.printed import as_printed
from ..explain.terminal import printable
from ..explain.typesetting.mathml import html
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError
from ..marking.solutions.loading import lent_subject
from ..marking.solutions.record import MarkedClaim, Marking
from ..proof.record import Result
from .attempts import Attempt, kind_of
from .figures import Figures, figures_of
from .written import Written, as_plain_text

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8").replace("&", ".formalgeo")
_TAGS = {
    "proved": ("✓ proved", "follows from the givens by a checked proof, or is exact arithmetic"),
    "unproved": ("○ true", "holds in the figure, or defines something, but has no checked proof"),
    "first": ("✗ first error", "the first claim that is false"),
    "refuted": ("✗ error", "false on its own account"),
    "follows": ("↳ follows", "false because of an earlier error"),
    "unread": ("? unread", "not understood, or only supposed: neither an error nor support"),
}


def page_of(attempts: Sequence[Attempt], timeout: float, rules: RuleFiles) -> str:
    """`timeout` is for the figures of each attempt."""
    several = len(attempts) > 1
    title = "Marked solutions" if several else _heading(attempts[0])
    body = [f'<style>{_STYLE}{_choosing(attempts)}</style><main class="marked">']
    body += [f"<h1>{title}</h1>", _overview(attempts), _key()] * several
    for number, attempt in enumerate(attempts, 1):
        tag = "h2" if several else "h1"
        body.append(f'<section class="attempt" id="a{number}"><{tag}>{_text(_heading(attempt))}</{tag}>')
        body += [*_attempt(attempt, f"a{number}", timeout, rules), "</section>"]
    return whole_page(title, styled([*body, _key() * (not several), "</main>"]))


def _heading(attempt: Attempt) -> str:
    return f"{attempt.who}: " * bool(attempt.who) + title_of(attempt.marking.problem)


def _overview(attempts: Sequence[Attempt]) -> str:
    rows = ["<thead><tr><th>Attempt</th><th>Answer</th><th>First error</th><th>Mark</th></tr></thead>"]
    is_one_problem = len({attempt.marking.problem for attempt in attempts}) == 1
    for number, attempt in enumerate(attempts, 1):
        marking, name = attempt.marking, (is_one_problem and attempt.who) or _heading(attempt)
        error = _text(as_plain_text(attempt.solution, marking.first_error))
        cells = f'<a href="#a{number}">{_text(name)}</a>', _outcome(marking), error, _mark(marking)
        rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return f"<table>{''.join(rows)}</table>"


def _key() -> str:
    terms = "".join(f'<dt class="{kind}">{_tag(kind)}</dt><dd>{about}</dd>' for kind, (_, about) in _TAGS.items())
    return f'<dl class="note">{terms}</dl><p class="note aside">Choose a claim to see it in the figure.</p>'


def _attempt(attempt: Attempt, name: str, timeout: float, rules: RuleFiles) -> Iterator[str]:
    is_read = attempt.marking.status != "refused"
    written = Written(attempt.solution if is_read else "")
    statement, figures, lack = _problem(attempt, written, timeout, rules)
    yield f'<p class="statement">{html(statement)}</p>' * bool(statement)
    yield f'<p class="verdict">{_verdict(attempt, written)}</p>'
    yield f'<p class="note">{_text(lack)}</p>' * bool(lack)
    yield '<div class="columns">' + (_figure(figures.main) if figures.main else "")
    solution = "".join(_solution(attempt, written, figures, name)) if is_read else ""
    yield f'<form class="written" autocomplete="off">{solution}</form></div>'
    typed = "\n".join(_text(line.expandtabs(4)) for line in attempt.solution.splitlines())
    yield f"<details><summary>As it was typed</summary><pre>{typed}</pre></details>" * bool(typed)


def _problem(attempt: Attempt, written: Written, timeout: float, rules: RuleFiles) -> tuple[str, Figures, str]:
    """Its words, its figures, and why they are missing. No fault in one drawing may cost a class its page."""
    problem, statement, theory = attempt.problem, "", as_theory(rules)
    if problem is None:
        return "", Figures(), ""
    try:
        with Deadline(timeout).running():
            with suppress(InputError):
                problem = as_problem(problem) if isinstance(problem, Path) else problem
            with lent_subject(problem, as_problem, theory, timeout) as subject:
                statement = as_printed(subject.text)
                if subject.fault:
                    return statement, Figures(), ""
                if not (stated := as_problem(problem)).questions:  # its words alone may not tell all
                    unsolved = Result(problem=stated.name, status="unsolved")
                    statement = presentation_of(stated, unsolved, theory).prose.question
                return statement, figures_of(subject, attempt, written), ""
    except OutOfTime:
        return statement, Figures(), "The figure needs a longer --timeout."
    except Exception as error:
        return statement, Figures(), f"The figure could not be drawn ({error!r})."


def _outcome(marking: Marking) -> str:
    if marking.status != "marked":
        return "Not marked"
    if marking.answer == "true":
        return "✓ Proof supported" if marking.supported else "✗ Proof not supported"
    if marking.final_right:
        return "✓ Right and supported" if marking.supported else "△ Right, but not supported"
    return "✗ Wrong" if marking.final_right is False else "? No answer judged"


def _mark(marking: Marking) -> str:
    return f"{marking.reward:g}" * (marking.status == "marked")


def _verdict(attempt: Attempt, written: Written) -> str:
    marking = attempt.marking
    if marking.status != "marked":
        return f"<strong>Not marked.</strong> {_text(marking.message)}"
    said = [f"<strong>{_outcome(marking)}. Mark: {_mark(marking)} of 1.</strong>"]
    if marking.answer not in (None, "true"):
        if marking.final_answer:
            said.append(f"It ends with “{_text(written.text(marking.final_answer).rstrip('.'))}”.")
        basis = "by a checked proof" if marking.answer_from == "proof" else "on the figure, with no proof"
        said.append(f"True answer: {html(marking.answer or '')}, {basis}.")
    if marking.final_right and not (marking.supported or marking.first_error):
        said.append("No claim was found false, but those that were read do not lead there.")
    return " ".join(said)


def _solution(attempt: Attempt, written: Written, figures: Figures, name: str) -> Iterator[str]:
    """A line at a time, each followed by what is wrong in it."""
    claims, first = attempt.marking.claims, attempt.first_error
    owners = _owners(claims, len(attempt.solution))
    ends = {owner: at + 1 for at, owner in enumerate(owners)}
    line, wrong, start = "", list[tuple[MarkedClaim, str]](), 0
    for (owner, is_break), run in groupby((o, not o and written.is_break(at)) for at, o in enumerate(owners)):
        end = start + len(list(run))
        if owner:
            claim = claims[owner - 1]
            kind, is_last = "first" if claim is first else kind_of(claim), end == ends[owner]
            about = f' title="{_text(claim.message)}"' * bool(claim.message)
            choice = f'<input type="radio" name="{name}" value="{owner}">'
            words = f'<span class="words">{written.html((start, end))}</span>'
            line += f'<label class="{kind}"{about}>{choice}{words}{f" {_tag(kind)}" * is_last}</label>'
            wrong += [(claim, kind)] * (is_last and claim.status == "refuted")
        elif is_break:
            yield f'<div class="line">{line}</div>{_notes(wrong, figures)}' + '<div class="gap"></div>' * (
                end - start > 1
            )
            line, wrong = "", []
        else:
            line += written.html((start, end))
        start = end
    yield f'<div class="line">{line}</div>{_notes(wrong, figures)}'


def _owners(claims: Sequence[MarkedClaim], length: int) -> list[int]:
    """The number of each character's claim, or 0. Where claims overlap, a false one shows, or else the shorter."""
    owners = [0] * length
    for *_, number in sorted((c.status == "refuted", c.span[0] - c.span[1], -n) for n, c in enumerate(claims, 1)):
        claim = claims[-number - 1]
        if claim.status != "unread" or re.search(r"[^\W0-9]|=", claim.claim):  # a table's rule claims nothing
            owners[slice(*claim.span)] = [-number] * len(range(*claim.span))
    return owners


def _notes(wrong: Sequence[tuple[MarkedClaim, str]], figures: Figures) -> str:
    notes = ""
    for claim, kind in wrong:
        against = figures.counterexamples.get(claim.span)
        figure = f"<figure>{against.svg()}<figcaption>A counter-example</figcaption></figure>" if against else ""
        notes += f'<div class="why {kind}">{_tag(kind) * (len(wrong) > 1)} {html(claim.message)}{figure}</div>'
    return notes


def _choosing(attempts: Sequence[Attempt]) -> str:
    numbers = range(1, max(len(attempt.marking.claims) for attempt in attempts) + 1)
    chosen = ", ".join(f'.columns:has([value="{n}"]:checked) .lit{n}' for n in numbers)
    return f"@media screen {{{chosen} {{opacity: 1}}}}" * bool(chosen)


def _figure(drawing: Drawing) -> str:
    return f'<div class="figure">{drawing.svg(with_steps=True)}</div>'


def _tag(kind: str) -> str:
    return f'<span class="tag">{_TAGS[kind][0]}</span>'


def _text(words: str) -> str:
    return escape(printable(words))
