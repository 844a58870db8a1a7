"""`formalgeo mark`."""

import argparse
import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from ..api import mark
from ..explain.terminal import printable
from ..grading.attempts import Attempt, attempts_at, attempts_in, kind_of, solution_files, summary
from ..grading.table import TABLE, table_of
from ..language.errors import InputError
from ..language.storage import STANDARD_INPUT, write_whole
from ..marking.solutions.record import Marking
from ..readers.files import LINES, is_path, read_problem
from ..runs.outputs import is_stream, matching, protect
from .common import USAGE, add_rules_option, add_text_option, guarded, seconds

_PAGE = matching("a page that mark wrote", rb'<!DOCTYPE html>\s*<html lang="en"><head>.*<main class="marked">')
_COLOURS = {"proved": "green", "refuted": "red", "unproved": "cyan", "unread": "dim"}


def _attempts(options: argparse.Namespace) -> tuple[Iterator[Attempt], bool]:
    """Each is marked as it is asked for. With them comes whether there is just one solution, in a file of its own."""
    marker = partial(mark, **{name: getattr(options, name) for name in ("thorough", "timeout", "rules")})
    named: list[Any] = [*({"text": text} for text in options.texts), *options.files]
    if options.image:
        named = [
            {"id": options.image.stem, "text": "".join(options.texts), "image": str(options.image)},
            *options.files,
        ]
    problem, *paths = named
    if len(options.texts) > 1:
        raise InputError("give one problem and the files of its solutions, or one JSON Lines file of attempts")
    protect([(options.html, _PAGE), (options.csv, TABLE)], [*options.files, *options.rules])
    if not paths:
        if not problem.exists() and problem != STANDARD_INPUT:
            raise InputError("no such file", source=str(problem))
        return attempts_in(problem, marker), False
    if isinstance(problem, Path) and not is_path(str(problem)):
        raise InputError("no such file; a problem's own words go after --text", str(problem))
    others = [path for path in (problem, options.html, options.csv, *options.rules) if isinstance(path, Path)]
    files = solution_files(paths, others)
    is_one = files == paths[:1] and files[0].suffix.lower() not in LINES
    if isinstance(problem, Path) and (problem == STANDARD_INPUT or is_stream(problem)):
        problem = read_problem(problem)  # it can be read only once
    return attempts_at(problem, files, marker, not is_one), is_one


def _show(console: Console, marking: Marking) -> None:
    for claim in marking.claims:
        status = kind_of(claim)
        line = Text.assemble((f"{status:<9}", _COLOURS[claim.status]), printable(" ".join(claim.claim.split())))
        console.print(line, soft_wrap=True)
        if claim.status == "refuted":
            console.print(Text(" " * 9 + printable(claim.message), "bold"), soft_wrap=True)
    if marking.answer and marking.answer != "true":
        basis = "by a checked proof" if marking.answer_from == "proof" else "on the figure, with no proof"
        console.print(Text(printable(f"Answer: {marking.answer}, {basis}.")), soft_wrap=True)


def _run(options: argparse.Namespace) -> int:
    console, done = Console(), list[Attempt]()
    attempts, is_one = _attempts(options)
    for attempt in attempts:
        done.append(attempt)
        marking, who = attempt.marking, "" if is_one else attempt.who
        if options.json:
            print(json.dumps(marking.to_dict() | ({"student": who} if who else {})), flush=True)
            continue
        if is_one:
            _show(console, marking)
        name = f"{who}, " * bool(who) + marking.problem
        console.print(Text(printable(f"{name}: {summary(marking)}")), soft_wrap=True)
    if not done:
        raise InputError("the file holds no attempts", source=str(options.files[-1]))
    if options.csv:
        write_whole(options.csv, table_of(done))
    if options.html:
        from ..grading.page import page_of  # it brings in the drawing

        write_whole(options.html, page_of(done, options.timeout, options.rules).encode())
    if len(done) > 1:
        return 0
    return USAGE if done[0].marking.status == "invalid" else int(not done[0].marking.supported)


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Mark a written solution: judge each claim, find the first error, and judge the final answer and its support."
    )
    usage = "%(prog)s [options] (PROBLEM SOLUTION... | --text WORDS SOLUTION... | ATTEMPTS.jsonl)"
    ending = (
        "Exit status for one solution: 0 right and supported, 1 not, 2 invalid problem or usage."
        " For several: 0 when each got a record."
    )
    parser = argparse.ArgumentParser("formalgeo mark", usage=usage, description=about, epilog=ending)
    add = parser.add_argument
    files = "a problem file, then text files or folders of solutions; or JSON Lines, each a problem and its `solution`"
    add("files", nargs="+", type=Path, metavar="FILE", help=files)
    add_text_option(parser)
    add("--json", action="store_true", help="write one record a line, and nothing else")
    add("--html", type=Path, metavar="FILE", help="one page with each solution marked beside its figure")
    add("--csv", type=Path, metavar="FILE", help="a table for a spreadsheet, with a row for each solution")
    add("--thorough", action="store_true", help="try every prover on each true claim; slower, and no mark changes")
    add("--timeout", type=seconds, default=60.0, metavar="SECONDS", help="for each problem and solution (default: 60)")
    add_rules_option(parser)
    return guarded(_run, parser.parse_intermixed_args(arguments))
