"""The documents that `solve` writes for one problem."""

import argparse
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..explain.presentation import Presentation
from ..explain.terminal import printable
from ..language.deadline import Deadline, OutOfTime
from ..language.storage import write_whole
from ..runs.outputs import Kind, matching
from ..runs.pool import Ask, Pool
from ..runs.processes import Processes


class Document(NamedTuple):
    about: str
    kind: Kind


_SVG = matching("a picture that solve drew", rb'<svg xmlns="[^"]*" viewBox="[^"]*" width="\d+" role="img"')
DOCUMENTS = {
    "html": Document(
        "one self-contained page, where choosing a step lights up the figure",
        matching("a page that solve wrote", rb'<!DOCTYPE html>\s*<html lang="en"><head><meta charset="utf-8"><meta '),
    ),
    "markdown": Document(
        "the proof in Markdown", matching("a proof in Markdown", rb"# .*\n\r?\n\*\*[^\n]*\*\*\r?\n\Z")
    ),
    "latex": Document(
        "the proof as a LaTeX document",
        matching("a proof in LaTeX", rb"\\documentclass\{article\}\s*\\begin\{document\}\s*\\section\*\{"),
    ),
    "svg": Document("the figure, with its marks and givens", _SVG),
    "hypertree": Document("the solution hypertree, as SVG", _SVG),
}
_DRAWN = ("svg", "html")  # these need a fitted figure
_LEAST_SECONDS = 1  # a verdict that came at the last moment still gets its documents


def add_document_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("documents, for one problem")
    for name, document in DOCUMENTS.items():
        group.add_argument(f"--{name}", type=Path, metavar="FILE", help=document.about)
    parser.set_defaults(not_settings=tuple(DOCUMENTS))


def write_documents(files: Mapping[str, Path], shown: Presentation | None, seconds: float) -> bool:
    """Says whether all were written. Each that was not is named in a warning."""
    missing, cause = dict(files), "there is nothing to show"
    if shown and files:
        if files.keys() & _DRAWN:
            import_module("formalgeo.explain.figures.stated")  # loading scipy is no part of the problem's time
        names, seconds = sorted(files, key=_DRAWN.__contains__), max(seconds, _LEAST_SECONDS)
        # In a worker, because one step of the fitter on a large figure can outlast the deadline.
        pool = Pool(Processes(partial(_make_writer, shown, seconds)), 1, seconds)
        with closing(pool.run(names)) as outcomes:
            for place, ending, value, _ in outcomes:
                if ending != "done":
                    late = ending == "late" or isinstance(value, OutOfTime | TimeoutError)
                    cause = "it needs a longer --timeout" if late else f"drawing failed ({value!r})"
                    break
                write_whole(missing.pop(names[place]), value.encode())
    for file in missing.values():
        earlier = ". The file that is there is from an earlier run" * file.is_file()
        print(printable(f"Warning: {file} was not written, as {cause}{earlier}."), file=sys.stderr)
    return not missing


def _make_writer(shown: Presentation, seconds: float, _: Ask) -> Callable[[str], str]:
    deadline = Deadline(seconds)

    def document(name: str) -> str:
        with deadline.running():
            return str(getattr(shown, name)())

    return document
