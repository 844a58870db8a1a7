"""A class's solutions: one problem with files and folders of them, or JSON Lines that hold their own problems."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..language import limits
from ..language.errors import InputError
from ..language.storage import read_text
from ..marking.solutions.record import MarkedClaim, Marking
from ..readers.fields import name_of
from ..readers.files import LINES, natural_order, read_entries

Marker = Callable[[Any, str], Marking]
KINDS = ("proved", "unproved", "refuted", "follows", "unread")
_TEXTS = ("", ".txt", ".md", ".markdown", ".tex")
_CLUTTER = ("thumbs.db", "desktop.ini")


class Attempt(NamedTuple):
    who: str
    problem: Any  # as `mark` takes it, or None
    solution: str
    marking: Marking

    @property
    def first_error(self) -> MarkedClaim | None:
        refuted = (claim for claim in self.marking.claims if claim.status == "refuted")
        return next((claim for claim in refuted if claim.span == self.marking.first_error), None)


def kind_of(claim: MarkedClaim) -> str:
    return "follows" if claim.follows_from else claim.status


def summary(marking: Marking) -> str:
    if marking.status != "marked":
        return f"{marking.status}: {marking.message}"
    answer = {True: "right", False: "wrong", None: "no answer judged"}[marking.final_right]
    if marking.final_right:
        answer += " and supported" if marking.supported else ", but not supported"
    first = next((claim for claim in marking.claims if claim.span == marking.first_error), None)
    error = f'; first error: "{" ".join(first.claim.split())}"' if first else ""
    return f"{answer}{error}; reward {marking.reward:g}"


def solution_files(paths: Sequence[Path], but: Sequence[Path]) -> list[Path]:
    """A folder stands for every file in it or below it, less those that are hidden or in `but`."""
    files, others = list[Path](), {path.resolve() for path in but}
    for path in paths:
        if not path.exists() and str(path) != "-":
            raise InputError("no such file", source=str(path))
        inside = [file for file in _files_in(path) if file.resolve() not in others] if path.is_dir() else [path]
        if not inside:
            raise InputError("the folder holds no solutions", source=str(path))
        files += inside
    files = [file for file in files if file.resolve() not in others] or files  # *.txt names the problem too
    return list(dict.fromkeys(files))


def _files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=natural_order):
        if path.name.startswith((".", "~$", "__MACOSX")) or path.name.lower() in _CLUTTER:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
        elif path.is_file():
            yield path


def attempts_at(problem: Any, files: Sequence[Path], mark: Marker, is_a_class: bool) -> Iterator[Attempt]:
    """In a class, a file that cannot be read gets a record that says why, so that nobody is left out unseen."""
    stems = Counter(file.stem for file in files)
    for file in files:
        if file.suffix.lower() in LINES:
            yield from attempts_in(file, mark, problem)
            continue
        who = file.stem if stems[file.stem] == 1 else file.as_posix()
        try:
            if is_a_class and file.suffix.lower() not in _TEXTS:
                raise InputError("a solution is read from a .txt, .md or .tex file", source=str(file))
            solution = read_text(file, limits.PROBLEM_BYTES)
        except InputError as error:
            if not is_a_class:
                raise
            yield _refused(who, problem, error, mark)
        else:
            yield Attempt(who, problem, solution, mark(problem, solution))


def attempts_in(file: Path, mark: Marker, problem: Any = None) -> Iterator[Attempt]:
    """Each line has a `solution`, and its own problem unless one is given."""
    for name, source, data in read_entries(file):
        keys = data if isinstance(data, Mapping) else {}
        who = next((str(keys[key]) for key in ("student", "name") if isinstance(keys.get(key), str | int)), "")
        name, solution = name_of(data, name), keys.get("solution")
        cause = (
            data if isinstance(data, InputError) else InputError('an attempt needs a "solution", as text', "", source)
        )
        if not isinstance(solution, str) and problem is None:
            yield Attempt(who, None, "", Marking(problem=name, status="invalid", message=str(cause)))
        elif not isinstance(solution, str):
            yield _refused(who or name, problem, cause, mark)
        elif problem is None:
            yield Attempt(who, data, solution, replace(mark(data, solution), problem=name))
        else:
            yield Attempt(who or name, problem, solution, mark(problem, solution))


def _refused(who: str, problem: Any, cause: InputError, mark: Marker) -> Attempt:
    return Attempt(who, problem, "", Marking(problem=mark(problem, "").problem, status="refused", message=str(cause)))
