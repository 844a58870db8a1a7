"""An adviser's record on the terminal."""

import json
from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from formalgeo.explain.documents.terminal import as_text, show_result
from formalgeo.explain.presenting import presentation_of
from formalgeo.explain.prose import Prose
from formalgeo.explain.terminal import printable
from formalgeo.proof.record import Result
from formalgeo.readers.problem import Problem
from formalgeo.theory.library import Theory

from .record import Record


def show(record: Record, theory: Theory) -> None:
    console, advice, result = Console(), record["advice"], Result.from_dict(record)
    for line in _history(advice):
        console.print(Text(printable(line)), soft_wrap=True)
    proved = result.checked or (result.parts and advice["formalised_by"] == "user")
    show_result(console, result, _prose(advice["formal_problem"], result, theory) if proved else None)
    if lesser := advice["conditional"]:
        proof = as_text(_prose(lesser["formal_problem"], Result.from_dict(lesser["result"]), theory), console.width - 2)
        console.print(Text("A proof for a problem that may not be yours:", "yellow"))
        for line in proof.splitlines():
            console.print(Text(f"| {line}"), soft_wrap=True)
    for line in _lesser_answers(advice):
        console.print(Text(printable(line), "yellow"), soft_wrap=True)


def _prose(problem: dict[str, Any], result: Result, theory: Theory) -> Prose:
    return presentation_of(Problem.from_dict(problem), result, theory).prose


def _history(advice: dict[str, Any]) -> Iterator[str]:
    for entry in advice.get("restatements", ()):
        if entry["refusal"]:
            yield f"Rejected {json.dumps(entry['restated'] or 'the reply', ensure_ascii=False)}: {entry['refusal']}"
    if advice["formalised_by"] == "model" and advice["formal_problem"]:
        yield "The model read the problem as:"
        for key, value in advice["formal_problem"].items():
            yield f"  {key}: {json.dumps(value, ensure_ascii=False)}"
    for entry in advice["rejected"]:
        yield f"Rejected {entry['statement']}: {entry['why']}"
    for change in advice["changes"]:
        old, new = change["old"], change["new"]
        yield "The model " + (f"changed {old} to {new}" if old and new else f"deleted {old}" if old else f"added {new}")
    for construction in advice["constructions"]:
        yield f"The model drew {construction}"
    for entry in advice["hypotheses"]:
        yield f"Hypothesis {entry['statement']}: {entry['why']}"


def _lesser_answers(advice: dict[str, Any]) -> Iterator[str]:
    if conditional := advice["conditional"]:
        answer = conditional["answer"] or " or ".join(conditional["result"]["answers"]) or "as above"
        yield f"NOT PROVED: the answer is {answer} if"
        if advice["formalised_by"] == "model":
            yield "  the model read your words rightly. Compare its reading, above, with your problem."
        yield from (f"  {given} is withdrawn." for given in conditional["withdrawn"])
        yield from (f"  {entry['statement']} is right. {entry['why']}" for entry in conditional["hypotheses"])
    if unverified := advice["unverified"]:
        program = f", by its program {unverified['program']}" if unverified["program"] else ""
        yield f"NOT VERIFIED: the model answers {unverified['answer']}{program}"
    if advice["choice"] is not None:
        yield f"That matches the choice {advice['choice']}"
