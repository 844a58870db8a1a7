"""The documents that `solve` writes: its options, which files they may replace, and those of one problem."""

import argparse
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ..explain.documents.handout import LAYOUTS, Layout
from ..explain.presentation import Presentation
from ..explain.terminal import printable
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError
from ..language.problem import Problem
from ..language.storage import write_whole
from ..readers.files import Unreadable
from ..readers.images import PICTURES
from ..runs.outputs import Kind, is_stream, matching, protect
from ..runs.pool import Ask, Outcome, Pool
from ..runs.processes import Processes


class Document(NamedTuple):
    about: str
    kind: Kind


# The second form of each is that of releases up to 0.3.
_MARKDOWN = rb"# .*\n<!-- Written by formalgeo -->\s*\Z|# .*\n\r?\n\*\*[^\n]*\*\*\r?\n\Z"
_LATEX = rb"% Written by formalgeo\.|\\documentclass\{article\}\s*\\begin\{document\}\s*\\section\*\{"
SVG = matching("a picture that solve drew", rb'<svg xmlns="[^"]*" viewBox="[^"]*" width="\d+" role="img"')
PAGE = matching("a page that solve wrote", rb'<!DOCTYPE html>\s*<html lang="en"><head><meta charset="utf-8"><meta ')
DOCUMENTS = {
    "html": Document("one self-contained page, where choosing a step lights up the figure", PAGE),
    "markdown": Document(
        "the same in Markdown, with its figures in SVG files beside it",
        matching("a proof in Markdown", b"(?:" + _MARKDOWN + b")"),
    ),
    "latex": Document("the same as one LaTeX file", matching("a proof in LaTeX", b"(?:" + _LATEX + b")")),
    "svg": Document("the figure, with its marks and givens", SVG),
    "hypertree": Document("the solution hypertree, as SVG", SVG),
}
LAID_OUT = ("markdown", "latex", "html")
LEAST_SECONDS = 2  # a verdict that came at the last moment still gets its documents


class Written(NamedTuple):
    text: str
    figures: Mapping[Path, str] = {}  # that it links to

    def save(self, file: Path) -> None:
        for path, text in (*self.figures.items(), (file, self.text)):
            write_whole(path, text.encode())


class FigureFiles:
    """Names the figures of a Markdown file, passing over each name that is taken by something else."""

    def __init__(self, document: Path, taken: Iterable[Path]) -> None:
        self._document, self._taken, self._numbers = document, list(taken), count(1)
        self.figures: dict[Path, str] = {}

    def link(self, svg: str) -> str:
        while True:
            file = self._document.with_name(f"{self._document.stem[:60]}-figure-{next(self._numbers)}.svg")
            if not file.is_symlink() and not is_stream(file) and self._is_free(file):
                self.figures[file] = svg
                return quote(file.name, errors="surrogateescape")

    def _is_free(self, file: Path) -> bool:
        try:
            protect([(file, SVG)], self._taken)
        except InputError:
            if not file.exists() and file.resolve() not in map(Path.resolve, self._taken):
                raise  # no other name would do better
            return False
        return True


def add_document_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("documents")
    for name, document in DOCUMENTS.items():
        group.add_argument(f"--{name}", type=Path, metavar="FILE", help=document.about)
    about = "a worksheet has room to work and the answers apart, and may hold many problems (default: textbook)"
    group.add_argument("--layout", choices=LAYOUTS, help=about)
    group.add_argument("--pages", type=Path, metavar="FOLDER", help="a page for each problem, and an index")
    about = "how the problem's picture was read, drawn over it, as SVG"
    group.add_argument("--overlay", type=Path, metavar="FILE", help=about)
    parser.set_defaults(not_settings=(*DOCUMENTS, "layout", "pages", "overlay", "image"))


def chosen_documents(options: argparse.Namespace) -> dict[str, Path]:
    files = {name: file for name in DOCUMENTS if (file := getattr(options, name))}
    if options.layout and not (options.pages or files.keys() & LAID_OUT):
        raise InputError("--layout needs --html, --markdown, --latex or --pages")
    return files


def with_figures_beside(write: Callable[..., str], file: Path, taken: Iterable[Path]) -> Written:
    """`write` makes Markdown. What goes to a pipe has no folder, and keeps its figures within."""
    if is_stream(file):
        return Written(write())
    files = FigureFiles(file, taken)
    return Written(write(link=files.link), files.figures)


def write_documents(
    files: Mapping[str, Path], shown: Presentation | None, layout: Layout, taken: Iterable[Path], seconds: float
) -> bool:
    """Says whether all were written. Each that was not is named in a warning."""
    missing, cause = dict(files), "there is nothing to show"
    if shown and files:
        if files.keys() - {"hypertree"}:
            load_drawing()
        names, seconds = (
            [name for name in ("hypertree", *LAID_OUT, "svg") if name in files],
            max(seconds, LEAST_SECONDS),
        )
        # In a worker, because one step of the fitter on a large figure can outlast the deadline.
        pool = Pool(Processes(partial(_make_writer, shown, layout, files, list(taken), seconds)), 1, seconds)
        with closing(pool.run(names)) as outcomes:
            for outcome in outcomes:
                if outcome.ending != "done":
                    cause = cause_of(outcome)
                    break
                outcome.value.save(missing.pop(names[outcome.place]))
    for file in missing.values():
        earlier = ". The file that is there is from an earlier run" * file.is_file()
        print(printable(f"Warning: {file} was not written, as {cause}{earlier}."), file=sys.stderr)
    return not missing


def check_overlay(file: Path, problems: Sequence[Problem | Unreadable]) -> None:
    if file.suffix.lower() in PICTURES:
        raise InputError("--overlay writes SVG; give it a name that ends in .svg")
    if problems[1:] or (isinstance(problems[0], Problem) and not problems[0].picture):
        raise InputError("--overlay takes one problem, with a picture")


def load_drawing() -> None:
    """Loading scipy is no part of a problem's time."""
    import_module("formalgeo.explain.figures.stated")


def cause_of(failure: Outcome) -> str:
    if failure.ending == "late" or isinstance(failure.value, OutOfTime | TimeoutError):
        return "it needs a longer --timeout"
    return str(failure.value) if isinstance(failure.value, InputError) else f"drawing failed ({failure.value!r})"


def _make_writer(
    shown: Presentation, layout: Layout, files: Mapping[str, Path], taken: list[Path], seconds: float, _: Ask
) -> Callable[[str], Written]:
    deadline = Deadline(seconds)

    def document(name: str) -> Written:
        write = partial(getattr(shown, name), *[layout] * (name in LAID_OUT))
        with deadline.running():
            return with_figures_beside(write, files[name], taken) if name == "markdown" else Written(write())

    return document
