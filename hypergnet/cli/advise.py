"""`hypergnet advise`."""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console

from formalgeo.cli.common import add_rules_option, count, guarded, interruptible, seconds
from formalgeo.explain.terminal import printable
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.errors import InputError
from formalgeo.proof.record import Result, Status
from formalgeo.readers.fields import name_of
from formalgeo.readers.files import Entry, read_entries
from formalgeo.runs.outputs import ADVICE, is_stream, protect
from formalgeo.runs.settings import settings_of
from formalgeo.theory.library import Theory, load_theory

from ..adviser.access import OPENAI_KEY, Access
from ..adviser.advising import Interrupted, advise
from ..adviser.endpoint import Endpoint
from ..adviser.loop import Limits
from ..adviser.picture import Picture, read_picture
from ..adviser.question import question_of
from ..adviser.record import Advice, Record, as_record
from ..adviser.saving import RecordFile, failures_beside, record_file
from ..adviser.terminal import show

# The other options may change when a run is resumed.
_SETTINGS = ("model", "rounds", "timeout", "rules", "image", "choice", "formalise", "no_fallback")


def _run(options: argparse.Namespace) -> int:
    access = Access(options.endpoint, options.key_variable)
    how_to_go_on = "Give the same command to start again."
    if options.out and not is_stream(options.out):
        how_to_go_on = "To keep the records in --out and go on, give the same command with --resume."
    try:
        with interruptible(how_to_go_on):
            return _advise(options, access)
    except BrokenPipeError:
        raise
    except (InputError, OSError) as error:
        raise InputError(access.hidden(str(error))) from None


def _advise(options: argparse.Namespace, access: Access) -> int:
    _protect(options)
    theory, entries = load_theory(*options.rules), _entries(options)
    picture = read_picture(options.image) if options.image else None
    with ExitStack() as stack:
        limits = options.request_timeout, options.retries, options.max_tokens
        endpoint = stack.enter_context(closing(Endpoint(access, options.model, *limits)))
        out = options.out and stack.enter_context(record_file(options.out, _settings(options, access), options.resume))
        ask = partial(_record, options, endpoint, theory, picture, len(entries) == 1)
        try:
            statuses = Counter(_report(options, entry, ask, out, theory)["status"] for entry in entries)
        finally:
            if out and out.waiting:
                _tell(f"No result, so {options.out} is as it was. This run is in {failures_beside(options.out)}.")
    if len(entries) == 1:
        return int(not statuses["solved"])
    _tell(f"{len(entries)} problems: {', '.join(f'{number} {status}' for status, number in statuses.most_common())}.")
    return int(statuses["error"] > 0)


def _protect(options: argparse.Namespace) -> None:
    """Find out before any request is paid for whether the records can be saved."""
    if options.resume and not options.out:
        raise InputError("--resume needs --out FILE")
    outputs = [options.out] if options.out else []
    outputs += [failures_beside(path) for path in outputs if path.is_file() and not options.resume]
    protect([(path, ADVICE) for path in outputs], [*options.problems, options.image, *options.rules])


def _entries(options: argparse.Namespace) -> list[Entry]:
    if bool(options.problems) == (options.text is not None):
        raise InputError("give either PROBLEM or --text")
    entries = [] if options.problems else [Entry("problem", "", {"text": options.text})]
    for path in options.problems:
        if not os.path.exists(path):
            raise InputError("no such file; a problem's own words go after --text", str(path))
        found = list(read_entries(path, but=options.out))
        if not found:
            raise InputError("there is no problem in it", source=str(path))
        entries += found
    if len(entries) > 1 and (options.image or options.choice):
        raise InputError(f"--image and --choice are for one problem, and there are {len(entries)}")
    return entries


def _settings(options: argparse.Namespace, access: Access) -> dict[str, Any]:
    settings = settings_of(argparse.Namespace(**{name: vars(options)[name] for name in _SETTINGS}))
    return dict(json.loads(access.hidden(json.dumps(settings))))


def _report(
    options: argparse.Namespace, entry: Entry, ask: Callable[[Entry], Record], out: RecordFile | None, theory: Theory
) -> Record:
    """Get the problem's record, save it and print it."""
    record, stop = out.earlier(entry.data) if out else None, None
    if record is None:
        try:
            record = ask(entry)
        except Interrupted as interrupted:
            record, stop = interrupted.record, interrupted.stop
        record = out.save(entry.data, record) if out else record
    if options.json:
        print(json.dumps(record), flush=True)
    else:
        show(record, theory)
    if stop:
        raise stop
    return record


def _record(
    options: argparse.Namespace, endpoint: Endpoint, theory: Theory, picture: Picture | None, alone: bool, entry: Entry
) -> Record:
    """Among several problems, a faulty one costs only its own record."""

    def unread(status: Status, message: str) -> Record:
        result = Result(problem=name_of(entry.data, entry.name), status=status, message=message)
        return as_record(result, Advice(endpoint.model, "user"), endpoint.hidden)

    try:
        with Deadline(options.timeout).running():
            question = question_of(entry, theory, picture)
        question = replace(question, choices=tuple(options.choice) or question.choices)
    except OutOfTime:
        return unread("timeout", f"It was not read within {options.timeout:g} seconds.")
    except InputError as error:
        if alone:
            raise
        return unread("invalid", str(error))
    except Exception as error:
        return unread("error", f"The reader failed: {error!r}")
    limits = Limits(options.rounds, options.timeout, options.formalise, not options.no_fallback)
    with Console(stderr=True).status("Working with the model"):
        return advise(question, endpoint, theory, limits)


def _tell(words: str) -> None:
    print(printable(words), file=sys.stderr)


def _whole(text: str) -> int:
    return 0 if text == "0" else count(text)


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Solve a problem in words with a language model as adviser. An answer to the model's reading is never solved."
    )
    epilog = (
        "Exit status: 0 solved, 1 not proved, 2 invalid input. With several problems, 1 only if one ends in an error."
    )
    parser = argparse.ArgumentParser("hypergnet advise", description=about, epilog=epilog, allow_abbrev=False)
    add = parser.add_argument
    add("problems", nargs="*", type=Path, metavar="PROBLEM", help="a text file, or a file or folder that solve takes")
    add("--text", help="the problem in words, in place of a file")
    add("--image", type=Path, metavar="FILE", help="its diagram, for a model that reads images")
    add("--choice", action="append", default=[], help="an answer on offer, never shown to the model; repeatable")
    add("--formalise", action="store_true", help="ask for refused words as statements, and not as plain sentences")
    add("--rounds", type=_whole, default=3, metavar="N", help="rounds before the fallback (default: 3)")
    add("--no-fallback", action="store_true", help="never ask for the model's own, unverified answer")
    add("--timeout", type=seconds, default=60.0, metavar="SECONDS", help="for each run of the solver (default: 60)")
    add("--out", type=Path, metavar="FILE", help="save one record a line, with its transcript")
    add("--resume", action="store_true", help="keep the records in --out, and take the problems that have no result")
    add("--json", action="store_true", help="write the records to standard output, and nothing else there")
    add_rules_option(parser)
    add = parser.add_argument_group("the model").add_argument
    add("--endpoint", required=True, metavar="URL", help="an OpenAI-compatible base, such as http://127.0.0.1:8080/v1")
    add("--model", required=True, metavar="NAME", help="the model's name at that endpoint")
    add("--key-variable", metavar="NAME", help=f"the variable with the key (default: none; for OpenAI, {OPENAI_KEY})")
    add("--request-timeout", type=seconds, default=300.0, metavar="SECONDS", help="for each reply (default: 300)")
    add("--retries", type=_whole, default=2, metavar="N", help="after a time-out, rate limit or failure (default: 2)")
    add("--max-tokens", type=count, metavar="N", help="the longest reply (default: the endpoint's)")
    options, unknown = parser.parse_known_args(arguments)
    if unknown:  # their values are not repeated, since one may be a key
        names = [word.partition("=")[0] for word in unknown if word.startswith("--")]
        parser.error(f"unrecognized arguments: {' '.join(names) or 'give every PROBLEM in one place'}")
    return guarded(_run, options)
