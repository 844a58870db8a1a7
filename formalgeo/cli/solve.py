"""`formalgeo solve`, and the parts of it that `hypergnet solve` shares."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from ..engine.saturation import saturate
from ..explain.documents.terminal import show_result
from ..explain.presenting import presentation_of
from ..language.errors import InputError
from ..language.problem import Problem
from ..language.storage import STANDARD_INPUT, write_whole
from ..meaning.realising import load_referee
from ..proof.record import Result
from ..prover.solver import Search, load_for, solve_well, solve_with
from ..readers.files import Unreadable
from ..runs.lines import LineFile
from ..runs.outputs import RECORDS, is_stream, protect
from ..runs.records import Run, line_of
from ..runs.release import release_digest
from ..runs.resume import Resumed
from ..runs.settings import settings_of
from ..runs.summary import lenient_note, show_summary, strict_note
from ..runs.workers import Ask, Serve, solve_all
from ..theory.library import Theory, load_theory
from .common import (
    USAGE,
    add_problem_options,
    add_text_option,
    chosen_problems,
    cluster_of,
    guarded,
    interruptible,
    seconds,
    seed,
)
from .documents import DOCUMENTS, PAGE, SVG, add_document_options, check_overlay, chosen_documents, write_documents
from .problem_sets import page_files, refuse_for_many, write_problem_set

MakeSearch = Callable[[Theory, Ask], Search]
_Problems = list[Problem | Unreadable]
_Prepare = Callable[[_Problems], MakeSearch]
_SolveAll = Callable[[_Problems], Generator[tuple[int, Result], None, None]]
_GO_ON = "The records so far are saved. To go on, give the same command with --resume."
_NOT_SAVED = "Nothing is saved. A run with --out FILE keeps its records, and can go on with --resume."


def add_solve_options(parser: argparse.ArgumentParser) -> None:
    add_problem_options(parser, "val")
    add_text_option(parser)
    add = parser.add_argument
    add("--timeout", type=seconds, default=600.0, metavar="SECONDS", help="hard limit for each problem (default: 600)")
    add("--lenient", action="store_true", help="leave out faulty statements and pass over conflicts, with warnings")
    add("--out", type=Path, metavar="FILE", help="write one result record a line, as each problem ends")
    add("--resume", action="store_true", help="keep the records in --out, and solve the problems that have none")
    add("--json", action="store_true", help="write the records to standard output, and nothing else there")
    add("--seed", type=seed, default=0, help="for searches that sample, such as that for olympiad points")
    add_document_options(parser)
    parser.set_defaults(own_proof=False)  # whether to print the proof that the search found, and look for no better
    parser.epilog = "Exit status: 0 solved, 1 no single answer, 2 invalid input. With several problems, 0."


def run(
    options: argparse.Namespace, make_search: MakeSearch, serve: Serve | None = None, prepare: _Prepare | None = None
) -> int:
    """`prepare` is given the problems before any worker starts, and its search takes the place of `make_search`."""
    if options.resume and not options.out:
        raise InputError("--resume needs --out FILE")
    with interruptible(_GO_ON if options.out and not is_stream(options.out) else _NOT_SAVED):
        return _run(options, make_search, serve, prepare)


def _run(options: argparse.Namespace, make_search: MakeSearch, serve: Serve | None, prepare: _Prepare | None) -> int:
    documents = chosen_documents(options)
    outputs = [(options.out, RECORDS), *((file, DOCUMENTS[name].kind) for name, file in documents.items())]
    outputs.append((options.overlay, SVG))
    inputs = [*options.problems, *options.rules, *[options.image] * bool(options.image)]
    protect(outputs, inputs)
    theory, items = load_theory(*options.rules), chosen_problems(options, options.out, options.timeout)
    problems = [item.problem for item in items]
    if not (options.problems or options.texts or options.image or options.dataset):
        print("Solving the bundled examples. Give your own by --text, a file or - for standard input.", file=sys.stderr)
    if options.overlay:
        check_overlay(options.overlay, problems)
    if len(items) > 1:
        refuse_for_many(documents, options.layout, len(items))
    outputs += [(file, PAGE) for file in page_files(options.pages, problems)]
    protect(outputs, inputs)
    taken = [*inputs, *(file for file, _ in outputs if file)]
    _spare_earlier_records(options, problems)
    at_school = any(isinstance(problem, Problem) and not problem.script for problem in problems)
    if prepare:
        make_search = prepare(problems)
    refereed = at_school and not options.lenient
    is_shown = len(items) == 1 and not (options.json or options.own_proof)
    polish = bool(documents or options.pages or is_shown)
    make_solver = partial(_make_solver, make_search, options.rules, options.lenient, refereed, polish, options.timeout)
    solve = partial(
        solve_all, make_solver=make_solver, cluster=cluster_of(options), timeout=options.timeout, serve=serve
    )
    results = _solve(options, problems, solve)
    if options.pages or (documents and len(items) > 1):
        write_problem_set(options, documents if len(items) > 1 else {}, problems, results, taken)
    if len(items) > 1:
        note = lenient_note(results) if options.lenient else strict_note(problems, results, theory, options.timeout)
        show_summary(Console(stderr=options.json), [item.key for item in items], results, note)
        return 0
    problem, result, shown = problems[0], results[0], None
    if options.overlay and isinstance(problem, Problem):
        from ..api import overlay  # it brings in the marking, which solving does without

        write_whole(options.overlay, overlay(problem, result).encode())
    end = time.monotonic() + options.timeout - result.seconds
    has_content = any((result.reading, result.parts, result.coordinates))
    has_content = has_content or result.status not in ("invalid", "error", "timeout")
    if (documents or not options.json) and has_content and isinstance(problem, Problem):
        shown = presentation_of(problem, result, theory)
    if not options.json:
        show_result(Console(), result, shown.prose if shown else None)
    written = write_documents(documents, shown, options.layout or "textbook", taken, end - time.monotonic())
    return {"solved": int(not written), "invalid": USAGE}.get(result.status, 1)


def _spare_earlier_records(options: argparse.Namespace, problems: _Problems) -> None:
    """A mistyped path gets an `invalid` record, which is no result to put in the place of a run."""
    if not (options.out and options.out.is_file() and options.out.stat().st_size):
        return
    causes = [
        f"{path}: no such file" for path in options.problems if not (os.path.exists(path) or path == STANDARD_INPUT)
    ]
    unread = [problem.message for problem in problems if isinstance(problem, Unreadable)]
    if causes := causes or (unread if len(unread) == len(problems) and not options.resume else []):
        raise InputError(f"{causes[0].rstrip('.')}. The earlier records in {options.out} are left as they were")


def _solve(options: argparse.Namespace, problems: _Problems, solve: _SolveAll) -> list[Result]:
    """Every problem's result, from --out where it is there already."""
    with ExitStack() as stack:
        out = stack.enter_context(closing(LineFile(options.out, keep=options.resume))) if options.out else None
        settings = settings_of(options) if out or options.json else {}
        results = _resume(options, out, problems, settings) if out and options.resume else {}
        places = [place for place in range(len(problems)) if place not in results]
        for place in places:
            if isinstance(problem := problems[place], Problem):
                load_for(problem, options.lenient)
        finished, console = solve([problems[place] for place in places]), Console(stderr=True)
        stack.enter_context(closing(finished))
        ended: Iterable[tuple[int, Result]] = finished
        if len(places) > 1 and console.is_terminal and not (options.json and sys.stdout.isatty()):
            bar = stack.enter_context(Progress(console=console, auto_refresh=False, redirect_stdout=False))
            ended = bar.track(finished, len(places), description="Solving")
        for index, result in ended:
            place = places[index]
            if out or options.json:
                result, line = line_of(result, Run.of(problems[place], settings, release_digest()))
                if out:
                    out.write(line)
                if options.json:
                    print(line, flush=True)
            results[place] = _kept(result, options, len(problems))
    return [results[place] for place in range(len(problems))]


def _resume(
    options: argparse.Namespace, out: LineFile, problems: _Problems, settings: dict[str, Any]
) -> dict[int, Result]:
    earlier, results = Resumed(out, problems, settings), {}
    for place, saved in earlier.records():
        results[place] = _kept(saved.result, options, len(problems))
        if options.json:
            print(saved.line, flush=True)
    if results:
        print(f"Resuming: {len(results)} of {len(problems)} problems have a record.", file=sys.stderr)
    if earlier.other_release:
        print("Warning: some of them were made by another release of the solver.", file=sys.stderr)
    if earlier.outdated:
        moved = f"{len(earlier.outdated)}. Their records are now in {earlier.aside}"
        print(f"Problems to solve again, as this release reads them otherwise: {moved}.", file=sys.stderr)
    if earlier.dropped:
        print(f"Lines dropped, as cut short or about faulty input that is gone: {earlier.dropped}.", file=sys.stderr)
    return results


def _kept(result: Result, options: argparse.Namespace, total: int) -> Result:
    """A summary needs no proofs."""
    is_shown = total == 1 or options.pages or options.layout
    return result if is_shown else replace(result, steps=(), configurations=(), parts=())


def _make_solver(
    make_search: MakeSearch, rules: list[Path], lenient: bool, refereed: bool, polish: bool, timeout: float, ask: Ask
) -> Callable[[Problem], Result]:
    theory = load_theory(*rules)
    if refereed:
        load_referee()
    solve = solve_well if polish else solve_with
    return partial(solve, theory=theory, search=make_search(theory, ask), lenient=lenient, timeout=timeout)


def saturation(theory: Theory, ask: Ask) -> Search:
    return saturate


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("formalgeo solve", description="Solve by saturation, with no network.")
    add_solve_options(parser)
    return guarded(partial(run, make_search=saturation), parser.parse_args(arguments))
