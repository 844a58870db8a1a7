"""`formalgeo check`."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from rich.console import Console

from ..exact.numbers import Rejected
from ..explain.terminal import printable, show_warnings
from ..language import limits
from ..language.deadline import at_most
from ..language.errors import InputError
from ..language.ordinary import readings_of
from ..language.phrases import in_notation
from ..language.problem import Problem
from ..language.storage import read_text
from ..meaning.realising import load_referee
from ..proof.record import BY_CLOSURE, VERDICTS, Result
from ..prover.checking import check_record
from ..readers.files import Unreadable, problem_of, read_entries, text_entries, with_image
from ..runs.matching import Index
from ..runs.records import Damaged, Saved, read_saved, saved_from
from ..runs.summary import guesses_note
from ..theory.library import Theory, load_theory
from .common import add_rules_option, add_text_option, guarded, seconds


def _read_records(path: Path) -> Iterator[Saved | Damaged]:
    """One JSON object however it is laid out, or one a line."""
    if path.is_file() and (text := _one_value(path)):
        try:
            yield saved_from(text)
        except InputError as error:
            yield Damaged(1, error.within(source=str(path)), torn=False)
        return
    with path.open("rb") as file:
        damaged: list[Damaged] | None = []  # held back until a record shows that this is a result file
        for saved in read_saved(file, str(path)):
            if damaged is not None and isinstance(saved, Damaged):
                damaged.append(saved)
            else:
                yield from (*(damaged or ()), saved)
                damaged = None
    if damaged:
        raise damaged[0].error


def _one_value(path: Path) -> str:
    with suppress(ValueError, RecursionError):
        json.loads(text := read_text(path, limits.RECORD_BYTES))
        return text
    return ""


def _reading_that_holds(
    problems: Sequence[Problem | Unreadable], result: Result, theory: Theory
) -> tuple[list[str], bool, list[str]]:
    """A record that has only a name to go by may be that of any problem with that name.

    It gives the reading, whether that guessed, and what the proof reads from the figure.
    """
    refusal: Exception = Rejected("there is no such problem")
    for problem in problems:
        if isinstance(problem, Unreadable):
            refusal = Rejected(problem.message)
            continue
        try:
            setting = check_record(problem, result, theory)
            assumed = ["the positions in its figure"] * bool(result.assumptions)
            if not setting:
                return readings_of(problem.questions), False, assumed
            sketched = list(map(setting.wording.in_words, result.assumptions))
            return setting.warnings, setting.guessed, assumed if result.constructions else sketched
        except (Rejected, InputError) as error:
            refusal = error
    raise refusal


def _check(
    problems: Sequence[Problem | Unreadable],
    result: Result,
    theory: Theory,
    counts: Counter[str],
    alone: bool,
    timeout: float,
) -> str:
    if not (result.lenient or result.method == BY_CLOSURE):
        load_referee()
    try:
        with at_most(timeout):
            reading, guessed, assumed = _reading_that_holds(problems, result, theory)
    except (Rejected, InputError, TimeoutError) as error:
        counts["rejected"] += 1
        return f"REJECTED: {error}"
    show_warnings(Console(stderr=True), reading * alone, plain=bool(result.reading or result.parts))
    # The reading is ours, whatever the record says. A conflict takes a search to find, so there the record is heard.
    solved, guessed = result.status == "solved", guessed or result.guessed
    counts.update(held=1, lenient=int(result.lenient), answers=int(solved), guessed=int(solved and guessed))
    notes = ["read leniently"] * result.lenient + ["resting on a guess"] * guessed
    if result.method == BY_CLOSURE:
        notes.append(f"under its {len(result.assumptions)} open condition{'s' * (len(result.assumptions) != 1)}")
    else:
        notes += [f"assuming {rule}" for rule in (*result.assumed_rules, *assumed)]
    return f"holds ({', '.join((_outcome(result), *notes))})"


def _outcome(result: Result) -> str:
    return in_notation(result.answer) if result.answer else "; ".join(map(_outcome, result.parts)) or result.status


def _run(options: argparse.Namespace) -> int:
    theory = load_theory(*options.rules)
    if bool(options.problem) == bool(options.texts) and (options.problem or not options.image):
        raise InputError("give either PROBLEM or --text, and then RESULT")
    entries = read_entries(options.problem, but=options.result) if options.problem else text_entries(options.texts)
    problems = list(map(problem_of, with_image(entries, options.image)))
    if not problems:
        raise InputError("there is no problem in it", source=str(options.problem))
    if len(problems) == 1 and isinstance(problems[0], Unreadable):
        raise InputError(problems[0].message)
    index, counts, records = Index(problems), Counter[str](), _read_records(options.result)
    first = list(islice(records, 2))
    alone = len(problems) == len(first) == 1
    for saved in chain(first, records):
        if isinstance(saved, Damaged):
            counts["rejected"] += 1
            print(printable(f"REJECTED: {saved.error}"))
        elif (places := [0] if alone else index.candidates(saved)) or len(problems) > 1:
            result, own = saved.result, [problems[place] for place in places]
            if alone or any(part.status in VERDICTS for part in (result, *result.parts)):
                outcome = _check(own, result, theory, counts, alone, options.timeout)
            else:
                counts["unanswered"] += 1
                outcome = f"nothing to check ({result.status})"
            print(printable(f"{own[0].name if own else result.problem}: {outcome}"))
    if not counts:
        raise InputError("it has no record for this problem", source=str(options.result))
    if counts["lenient"]:
        print(guesses_note(counts["guessed"], counts["answers"]))
    return int(counts["rejected"] > 0 or counts["held"] == 0)


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Check saved result records again, exactly, from the problem and the record alone."
    parser = argparse.ArgumentParser("formalgeo check", description=about, epilog="Exit status: 0 holds, 1 does not.")
    parser.add_argument(
        "problem", nargs="?", type=Path, metavar="PROBLEM", help="a problem file, folder or JSON Lines file"
    )
    parser.add_argument("result", type=Path, metavar="RESULT", help="the records that solve --out or --json wrote")
    parser.add_argument(
        "--timeout", type=seconds, default=600.0, metavar="SECONDS", help="for each record (default: 600)"
    )
    add_text_option(parser)
    add_rules_option(parser)
    return guarded(_run, parser.parse_intermixed_args(arguments))
