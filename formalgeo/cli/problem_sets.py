"""The documents that `solve` writes for many problems: a folder of pages, or one worksheet."""

import argparse
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from ..explain.documents import latex, markdown, page
from ..explain.documents.folder import file_names
from ..explain.documents.handout import Handout, Layout
from ..explain.presenting import presentation_of
from ..explain.terminal import printable
from ..language.deadline import Deadline
from ..language.errors import InputError
from ..language.problem import Problem
from ..language.storage import write_whole
from ..proof.record import Result
from ..prover.solver import with_best_proof
from ..readers.files import Unreadable
from ..runs.pool import Ask, Pool
from ..runs.processes import Processes
from ..theory.library import load_theory
from .common import cluster_of
from .documents import LAID_OUT, LEAST_SECONDS, Written, cause_of, load_drawing, with_figures_beside

_TITLE = "Problems"
_Solved = tuple[Problem, Result]


def page_files(folder: Path | None, problems: Sequence[Problem | Unreadable]) -> list[Path]:
    """The index is the last."""
    return [folder / name for name in (*file_names(each.name for each in problems), page.INDEX)] if folder else []


def refuse_for_many(files: Mapping[str, Path], layout: Layout | None, many: int) -> None:
    for name in files:
        if name not in LAID_OUT or layout != "worksheet":
            hint = ". For many, add --layout worksheet or use --pages FOLDER" * (name in LAID_OUT)
            raise InputError(f"--{name} takes one problem, and there are {many}{hint}")


def write_problem_set(
    options: argparse.Namespace,
    files: Mapping[str, Path],
    problems: Sequence[Problem | Unreadable],
    results: Sequence[Result],
    taken: Sequence[Path],
) -> None:
    """`files` are for the worksheet."""
    layout: Layout = options.layout or "textbook"
    pages, made = page_files(options.pages, problems), {}
    for place, handout in _handouts(options, layout, problems, results):
        if pages:
            write_whole(pages[place], page.document(handout, layout, has_index=True).encode())
        made[place] = handout if files else handout.in_brief()
    handouts = [made[place] for place in range(len(problems))]
    if pages:
        entries = zip((file.name for file in pages), handouts, strict=False)
        write_whole(pages[-1], page.index(_TITLE, entries, layout).encode())
    for name, file in files.items():
        if name == "markdown":
            with_figures_beside(partial(markdown.worksheet, _TITLE, handouts), file, taken).save(file)
        elif name == "latex":
            Written(latex.worksheet(_TITLE, handouts)).save(file)
        else:
            Written(page.whole_page(_TITLE, page.worksheet(_TITLE, handouts))).save(file)


def _handouts(
    options: argparse.Namespace, layout: Layout, problems: Sequence[Problem | Unreadable], results: Sequence[Result]
) -> Iterator[tuple[int, Handout]]:
    """Each with its place, as it is made. A problem that cannot be shown costs only its own page."""
    tasks: dict[int, _Solved] = {}
    for place, (problem, result) in enumerate(zip(problems, results, strict=True)):
        if isinstance(problem, Problem):
            tasks[place] = problem, result
        else:
            yield place, Handout.without_solution(result, "")
    load_drawing()
    places, seconds = list(tasks), max(options.timeout, LEAST_SECONDS)
    host = Processes(partial(_make_presenter, options.rules, layout, seconds, options.resume))
    workers = 1 if options.ray_address else cluster_of(options).workers
    with closing(Pool(host, workers, seconds).run(list(tasks.values()))) as outcomes:
        for outcome in outcomes:
            place = places[outcome.place]
            problem, result = tasks[place]
            if outcome.ending == "done":
                yield place, outcome.value
                continue
            reason = result.message
            if result.checked or not reason:
                reason = f"Its solution was not written, as {cause_of(outcome)}."
                print(printable(f"Warning: {result.problem}: {reason}"), file=sys.stderr)
            yield place, Handout.without_solution(result, problem.text, reason)


def _make_presenter(
    rules: list[Path], layout: Layout, seconds: float, resumed: bool, _: Ask
) -> Callable[[_Solved], Handout]:
    theory = load_theory(*rules)

    def handout(solved: _Solved) -> Handout:
        problem, result = solved
        with Deadline(seconds).running():
            if resumed:  # a run that wrote no documents did not look for the best proofs
                result = with_best_proof(problem, result, theory, seconds)
            return presentation_of(problem, result, theory).handout(layout)

    return handout
