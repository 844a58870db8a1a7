"""`formalgeo mark`."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console
from rich.text import Text

from ..api import mark
from ..explain.terminal import printable
from ..language import limits
from ..language.errors import InputError
from ..language.storage import read_text
from ..marking.solutions.record import Marking
from ..readers.fields import name_of
from ..readers.files import is_path, read_entries
from .common import USAGE, add_rules_option, add_text_option, guarded, seconds

_COLOURS = {"proved": "green", "refuted": "red", "unproved": "cyan", "unread": "dim"}


class Attempt(NamedTuple):
    problem: Any  # as `mark` takes it
    solution: str
    marking: Marking


def attempts(options: argparse.Namespace) -> Iterator[Attempt]:
    """Each is marked as it is asked for."""
    settings = {name: getattr(options, name) for name in ("thorough", "timeout", "rules")}
    files: list[Any] = [*({"text": text} for text in options.texts), *options.files]
    if len(files) == 2 and isinstance(files[1], Path):
        if isinstance(files[0], Path) and not is_path(str(files[0])):
            raise InputError("no such file; a problem's own words go after --text", str(files[0]))
        solution = read_text(files[1], limits.PROBLEM_BYTES)
        yield Attempt(files[0], solution, mark(files[0], solution, **settings))
        return
    if len(files) != 1 or options.texts:
        raise InputError("give one problem and the file of its solution, or one JSON Lines file of attempts")
    if not files[0].exists() and str(files[0]) != "-":
        raise InputError("no such file", source=str(files[0]))
    for name, source, data in read_entries(files[0]):
        if isinstance(data, Mapping) and isinstance(text := data.get("solution"), str):
            yield Attempt(data, text, replace(mark(data, text, **settings), problem=name_of(data, name)))
        else:
            cause = (
                data
                if isinstance(data, InputError)
                else InputError('an attempt needs a "solution", as text', "", source)
            )
            yield Attempt(None, "", Marking(problem=name_of(data, name), status="invalid", message=str(cause)))


def summary(marking: Marking) -> str:
    if marking.status != "marked":
        return f"{marking.status}: {marking.message}"
    answer = {True: "right", False: "wrong", None: "no answer judged"}[marking.final_right]
    if marking.final_right:
        answer += " and supported" if marking.supported else ", but not supported"
    first = next((claim for claim in marking.claims if claim.span == marking.first_error), None)
    error = f'; first error: "{" ".join(first.claim.split())}"' if first else ""
    return f"{answer}{error}; reward {marking.reward:g}"


def _show(console: Console, marking: Marking) -> None:
    for claim in marking.claims:
        status = "follows" if claim.follows_from else claim.status
        line = Text.assemble((f"{status:<9}", _COLOURS[claim.status]), printable(" ".join(claim.claim.split())))
        console.print(line, soft_wrap=True)
        if claim.status == "refuted":
            console.print(Text(" " * 9 + printable(claim.message), "bold"), soft_wrap=True)
    if marking.answer and marking.answer != "true":
        basis = "by a checked proof" if marking.answer_from == "proof" else "on the figure, with no proof"
        console.print(Text(printable(f"Answer: {marking.answer}, {basis}.")), soft_wrap=True)


def _run(options: argparse.Namespace) -> int:
    console, markings = Console(), []
    is_one = len(options.files) + len(options.texts) == 2
    for attempt in attempts(options):
        markings.append(marking := attempt.marking)
        if options.json:
            print(json.dumps(marking.to_dict()), flush=True)
            continue
        if is_one:
            _show(console, marking)
        console.print(Text(printable(f"{marking.problem}: {summary(marking)}")), soft_wrap=True)
    if not markings:
        raise InputError("the file holds no attempts", source=str(options.files[0]))
    if len(markings) > 1:
        return 0
    return USAGE if markings[0].status == "invalid" else int(not markings[0].supported)


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Mark a written solution: judge each claim, find the first error, and judge the final answer and its support."
    )
    usage = "%(prog)s [options] (PROBLEM SOLUTION | --text WORDS SOLUTION | ATTEMPTS.jsonl)"
    ending = (
        "Exit status for one solution: 0 right and supported, 1 not, 2 invalid problem or usage."
        " For several: 0 when each got a record."
    )
    parser = argparse.ArgumentParser("formalgeo mark", usage=usage, description=about, epilog=ending)
    add = parser.add_argument
    files = "a problem file and a text file with its solution; or JSON Lines, each a problem with its `solution`"
    add("files", nargs="+", type=Path, metavar="FILE", help=files)
    add_text_option(parser)
    add("--json", action="store_true", help="write one record a line, and nothing else")
    add("--thorough", action="store_true", help="try every prover on each true claim; slower, and no mark changes")
    add("--timeout", type=seconds, default=60.0, metavar="SECONDS", help="for each problem and solution (default: 60)")
    add_rules_option(parser)
    return guarded(_run, parser.parse_intermixed_args(arguments))
