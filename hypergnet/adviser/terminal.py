"""An adviser's record on the terminal."""

import json
from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from formalgeo.explain.documents.terminal import show_result
from formalgeo.explain.presentation import Presentation
from formalgeo.explain.terminal import printable
from formalgeo.meaning.realising import interpret
from formalgeo.proof.record import Result
from formalgeo.readers.problem import Problem
from formalgeo.theory.library import Theory

from .record import Record


def show(record: Record, theory: Theory) -> None:
    console, advice, result = Console(), record["advice"], Result.from_dict(record)
    for line in _history(advice):
        console.print(Text(printable(line)), soft_wrap=True)
    prose = None
    if result.steps:
        prose = Presentation(interpret(Problem.from_dict(advice["formal_problem"]), theory, False), result).prose
    show_result(console, result, prose)
    for line in _lesser_answers(advice):
        console.print(Text(printable(line), "yellow"), soft_wrap=True)


def _history(advice: dict[str, Any]) -> Iterator[str]:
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
        yield f"NOT PROVED: the answer is {conditional['answer']} if"
        yield from (f"  {given} is withdrawn." for given in conditional["withdrawn"])
        yield from (f"  {entry['statement']} is right. {entry['why']}" for entry in conditional["hypotheses"])
    if unverified := advice["unverified"]:
        program = f", by its program {unverified['program']}" if unverified["program"] else ""
        yield f"NOT VERIFIED: the model answers {unverified['answer']}{program}"
    if advice["choice"] is not None:
        yield f"That matches the choice {advice['choice']}"
