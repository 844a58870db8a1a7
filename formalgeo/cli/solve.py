"""`formalgeo solve`, and the parts of it that `hypergnet solve` shares."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from ..datasets.splits import Item
from ..engine.saturation import saturate
from ..explain.presentation import Presentation
from ..explain.terminal import show_result, show_summary
from ..language.errors import InputError
from ..language.problem import Problem
from ..proof.record import Result
from ..setting.setting import Setting
from ..solving.solver import Search, solve_with
from ..solving.workers import Ask, Serve, solve_all
from ..theory.library import Theory, load_theory
from .common import USAGE, add_problem_options, chosen_problems, cluster_of, guarded, seconds, seed

MakeSearch = Callable[[Theory, Ask], Search]
_DOCUMENTS = {
    "html": "one self-contained page, where choosing a step lights up the figure",
    "markdown": "the proof in Markdown",
    "latex": "the proof as a LaTeX document",
    "svg": "the figure, with its marks and givens",
    "hypertree": "the solution hypertree, as SVG",
}


def add_solve_options(parser: argparse.ArgumentParser) -> None:
    add_problem_options(parser, "val")
    add = parser.add_argument
    add("--timeout", type=seconds, default=600.0, metavar="SECONDS", help="hard limit for each problem (default: 600)")
    add("--lenient", action="store_true", help="leave out faulty statements and pass over conflicts, with warnings")
    add("--out", type=Path, metavar="FILE", help="write one result record a line, as each problem ends")
    add("--json", action="store_true", help="write the records to standard output, and nothing else there")
    add("--seed", type=seed, default=0, help="for searches that sample; saturation and the beams do not")
    documents = parser.add_argument_group("documents, for one problem")
    for name, text in _DOCUMENTS.items():
        documents.add_argument(f"--{name}", type=Path, metavar="FILE", help=text)
    parser.epilog = "Exit status: 0 solved, 1 no single answer, 2 invalid input. With several problems, 0."


def run(options: argparse.Namespace, make_search: MakeSearch, serve: Serve | None = None) -> int:
    theory, items = load_theory(*options.rules), chosen_problems(options)
    lenient = options.lenient or bool(options.dataset)
    documents = {name: file for name in _DOCUMENTS if (file := getattr(options, name))}
    if documents and len(items) > 1:
        raise InputError(f"--{next(iter(documents))} takes one problem, and there are {len(items)}")
    for file in filter(None, (options.out, *documents.values())):
        _protect_input(options, file)
    make_solver = partial(_make_solver, make_search, options.rules, lenient, options.timeout)
    finished = solve_all([item.problem for item in items], make_solver, cluster_of(options), options.timeout, serve)
    results = _record(options, items, finished)
    if len(items) > 1:
        show_summary(Console(stderr=options.json), [item.key for item in items], results)
        return 0
    problem, result = items[0].problem, results[0]
    readable = result.status not in ("invalid", "error", "timeout")
    shown = (
        Presentation(Setting(problem, theory, lenient), result) if isinstance(problem, Problem) and readable else None
    )
    if not options.json:
        show_result(Console(), result, shown.prose if shown else None)
    for name, file in documents.items():
        if shown:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(getattr(shown, name)(), encoding="utf-8")
    return {"solved": 0, "invalid": USAGE}.get(result.status, 1)


def _record(options: argparse.Namespace, items: list[Item], finished: Iterator[tuple[int, Result]]) -> list[Result]:
    results: dict[int, Result] = {}
    with ExitStack() as stack:
        streams = [sys.stdout] * options.json
        if options.out:
            options.out.parent.mkdir(parents=True, exist_ok=True)
            streams.append(stack.enter_context(options.out.open("w", encoding="utf-8")))
        console = Console(stderr=True)
        if len(items) > 1 and console.is_terminal and not (options.json and sys.stdout.isatty()):
            finished = iter(track(finished, "Solving", len(items), console=console, auto_refresh=False))
        for index, result in finished:
            results[index] = result
            for stream in streams:
                stream.write(json.dumps(result.to_dict()) + "\n")
                stream.flush()
    return [results[index] for index in range(len(items))]


def _protect_input(options: argparse.Namespace, file: Path) -> None:
    sources = [path for path in (*options.problems, *options.rules) if path.exists()]
    is_read_from_folder = file.suffix.lower() in (".json", ".jsonl", ".ndjson")
    if file.exists() and any(p.samefile(file) or (p.samefile(file.parent) and is_read_from_folder) for p in sources):
        raise InputError("writing there would overwrite the input", source=str(file))


def _make_solver(
    make_search: MakeSearch, rules: list[Path], lenient: bool, timeout: float, ask: Ask
) -> Callable[[Problem], Result]:
    theory = load_theory(*rules)
    return partial(solve_with, theory=theory, search=make_search(theory, ask), lenient=lenient, timeout=timeout)


def saturation(theory: Theory, ask: Ask) -> Search:
    return saturate


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("formalgeo solve", description="Solve by saturation, with no network.")
    add_solve_options(parser)
    return guarded(partial(run, make_search=saturation), parser.parse_args(arguments))
