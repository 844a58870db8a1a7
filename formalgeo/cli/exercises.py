"""`formalgeo exercises`."""

import argparse
import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from ..datasets.splits import SPLITS, load_files, load_split
from ..explain.terminal import printable
from ..generator.exercises import Exercise, from_problem, from_scene
from ..language.errors import InputError
from ..readers.files import Unreadable, problem_files
from ..readers.problem import Problem
from ..runs.lines import lines_to
from ..runs.outputs import json_lines, protect
from ..runs.workers import map_all
from ..theory.library import load_theory
from .common import START_AGAIN, add_cluster_options, cluster_of, count, guarded, interruptible, seed, with_figures

_EXERCISES = json_lines("exercises", "helpers")


def _from(source: Problem | str) -> list[Exercise]:
    return from_scene(source, load_theory()) if isinstance(source, str) else from_problem(source, load_theory())


def _problems(options: argparse.Namespace) -> list[Problem]:
    if missing := [path for path in options.problems if not path.exists()]:
        raise InputError("no such file", source=str(missing[0]))
    items = (load_split(options.dataset, options.split) if options.dataset else []) + load_files(options.problems)
    items = with_figures(items)
    problems = [problem for problem, _ in items if isinstance(problem, Problem)]
    if unread := [problem.message for problem, _ in items if isinstance(problem, Unreadable)]:
        if not problems:
            raise InputError(unread[0])
        print(printable(f"Warning: {len(unread)} could not be read, such as {unread[0]}"), file=sys.stderr)
    return problems


def _olympiad(options: argparse.Namespace) -> int:
    from ..generator.olympiad.families import GROWTHS, family  # school exercises do without the closure
    from ..generator.olympiad.sifting import Sieve

    if options.problems or options.dataset or options.scenes:
        raise InputError("--olympiad makes problems of its own, and takes no others to erase from")
    protect([(options.out, _EXERCISES)], options.exclude)
    sieve = Sieve.barring(options.exclude)
    seeds = [f"{options.split}-{options.seed}-{number}" for number in range(options.olympiad)]
    console = Console(stderr=True)
    with interruptible(START_AGAIN), lines_to(options.out) as write:
        families = map_all(partial(family, growths=options.growths or GROWTHS), seeds, cluster_of(options))
        for found in track(families, "Growing", len(seeds), console=console, disable=not console.is_terminal):
            for exercise in sieve.passed(found):
                write(json.dumps(exercise))
    kept, repeated, excluded = (sieve.counts[outcome] for outcome in ("kept", "repeated", "barred"))
    dropped = f"{repeated} repeats were dropped, and {excluded} that are like excluded problems"
    print(f"{kept} exercises in {len(seeds)} families; {dropped}", file=sys.stderr)
    return 0


def _run(options: argparse.Namespace) -> int:
    if options.olympiad:
        return _olympiad(options)
    if options.exclude or options.growths:
        raise InputError(f"--{'exclude' if options.exclude else 'growths'} goes with --olympiad")
    protect([(options.out, _EXERCISES)], (file for path in options.problems for file in problem_files(path)))
    problems = _problems(options)
    scenes = [f"{options.split}-{options.seed}-{number}" for number in range(options.scenes or 100 * (not problems))]
    sources: list[Problem | str] = [*problems, *scenes]
    console, made = Console(stderr=True), 0
    quiet = not (options.out and console.is_terminal)
    with interruptible(START_AGAIN), lines_to(options.out) as write:
        results = map_all(_from, sources, cluster_of(options))
        for found in track(results, "Erasing", len(sources), console=console, disable=quiet):
            for exercise in found:
                write(json.dumps(exercise))
            made += len(found)
    print(f"{made} exercises from {len(problems)} problems and {len(scenes)} scenes", file=sys.stderr)
    if not made and options.out and options.out.is_file() and options.out.stat().st_size:
        print(printable(f"Warning: {options.out} still holds the exercises of an earlier run."), file=sys.stderr)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Write problems that need an auxiliary line, as JSON Lines, by erasing helper lines from problems and scenes."
    )
    parser = argparse.ArgumentParser("formalgeo exercises", description=about)
    add = parser.add_argument
    add("problems", nargs="*", type=Path, metavar="PROBLEM", help="problem files to erase from")
    add("--dataset", type=Path, metavar="DIR", help="a FormalGeo dataset to erase from")
    add("--split", choices=SPLITS, default="train", help="of the dataset, and of the scenes' seeds (default: train)")
    add("--scenes", type=count, metavar="N", help="random scenes to try (default: 100, or none beside problems)")
    add("--olympiad", type=count, metavar="N", help="make olympiad problems instead: N families of about 30")
    add("--growths", type=count, metavar="N", help="grow a fertile family's figure up to N times (default: 12)")
    add("--exclude", type=Path, nargs="+", default=[], metavar="FILE", help="leave out any like these, in clauses")
    add("--seed", type=seed, default=0, help="default: 0")
    add_cluster_options(parser)
    add("--out", type=Path, metavar="FILE", help="default: standard output")
    return guarded(_run, parser.parse_args(arguments))
