"""Problem files in JSON or in words, folders of them, JSON Lines, and standard input."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from ..language import limits
from ..language.deadline import Deadline, OutOfTime
from ..language.errors import InputError, LimitError
from ..language.storage import STANDARD_INPUT, is_text, parse_json, read_lines, read_text
from .alphageometry import ScriptLine, holds_scripts, listed
from .fields import name_of
from .illustrated import load_picture_reader
from .images import PICTURES, is_inline
from .problem import Problem, has_picture

LINES = (".jsonl", ".ndjson")
_JSON = (".json", *LINES)
_TEXTS = (".txt", ".md", ".tex")
SUFFIXES = (*_JSON, *_TEXTS)
_NOT_PROBLEMS = ("readme", "license", "licence", "changelog", "notes")
OPENS_AS_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_FORMS, _DATA = "logic_form.json", "data.json"  # the files in the folder of a Geometry3K problem


class Unreadable(NamedTuple):
    """A place that should have held a problem. It gets a record of its own."""

    name: str
    message: str
    status: Literal["invalid", "timeout", "error"] = "invalid"


class Entry(NamedTuple):
    name: str
    source: str
    data: object  # what the JSON held, or the InputError that reading it gave


def read_problem(path: str | PathLike[str]) -> Problem:
    """Read one problem file. Raises InputError when it holds no problem."""
    file = Path(path)
    if folder := _problem_folder(file):
        entry = _folder_entry(folder)
    else:
        entry, *others = islice(_own_entries(file), 2)
        if others:
            raise InputError("the file holds several problems, and one is wanted here", source=str(file))
    if isinstance(entry.data, InputError):
        raise entry.data
    return Problem.from_dict(entry.data, entry.name, entry.source)


def is_path(text: str) -> bool:
    """Whether a string is meant as a file's name, and not as a problem in words. The file need not exist."""
    if os.path.exists(text):
        return True
    is_named = text.lower().endswith(SUFFIXES + PICTURES) or re.match(r"[.~]{0,2}/|[A-Za-z]:[\\/]", text)
    return "\n" not in text and bool(is_named or (len(text.split()) < 3 and "=" not in text))


def read_problems(path: Path, but: Path | None = None) -> list[Problem | Unreadable]:
    return [problem_of(entry) for entry in read_entries(path, but)]


def load_reader_for(data: object) -> None:
    if isinstance(data, Mapping) and has_picture(data):
        load_picture_reader()


def problem_of(entry: Entry, seconds: float = math.inf) -> Problem | Unreadable:
    if isinstance(entry.data, InputError):
        return Unreadable(entry.name, str(entry.data))
    try:
        load_reader_for(entry.data)
        with Deadline(seconds).running():
            return Problem.from_dict(entry.data, entry.name, entry.source)
    except InputError as error:
        return Unreadable(name_of(entry.data, entry.name), str(error))
    except OutOfTime:
        return Unreadable(name_of(entry.data, entry.name), f"It was not read within {seconds:g} seconds.", "timeout")
    except Exception as error:  # one problem must not end a run of many
        return Unreadable(name_of(entry.data, entry.name), f"The reader failed: {error!r}", "error")


def problem_files(path: Path, but: Path | None = None) -> Iterator[Path]:
    """The path itself, or what is read from a folder. The folder of a Geometry3K problem counts as one file.

    Beside problems in JSON, text files are taken for notes, and left out. So is `but`.
    """
    if not path.is_dir() or _problem_folder(path):
        yield path
        return
    files = [file for file in sorted(path.iterdir(), key=natural_order) if not file.name.startswith(".")]
    if but and but.exists():
        files = [file for file in files if not (file.is_file() and file.samefile(but))]
    formal = [f for f in files if (f.suffix.lower() in _JSON and f.is_file()) or os.path.isfile(f / _FORMS)]
    texts = (f for f in files if f.suffix.lower() in _TEXTS and f.stem.lower() not in _NOT_PROBLEMS and f.is_file())
    yield from formal or texts


def read_entries(path: Path, but: Path | None = None, most_bytes: int | None = None) -> Iterator[Entry]:
    """Every problem in a file, a JSON Lines file or a folder, as it is asked for. Folders leave out `but`."""
    for file in problem_files(path, but):
        if folder := _problem_folder(file):
            yield _folder_entry(folder)
        else:
            try:
                yield from _file_entries(file, most_bytes or limits.COLLECTION_BYTES)
            except InputError as error:
                yield Entry(_name(file), str(file), error)


def _file_entries(path: Path, most_bytes: int) -> Iterator[Entry]:
    if path.suffix.lower() in LINES:
        yield from _line_entries(read_lines(path, most_bytes), path)
    elif path != STANDARD_INPUT:
        yield from _own_entries(path)
    elif re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text := _read_file(path)):
        yield from _line_entries(text.split("\n"), path)
    else:
        yield from _text_entries(text, path)


def _own_entries(path: Path) -> Iterator[Entry]:
    if path.suffix.lower() in PICTURES:
        yield Entry(path.stem, "", {"image": str(path)})
    else:
        yield from _text_entries(_read_file(path), path)


def _beside(data: object, path: Path) -> object:
    """With the path of its picture, which is relative to its file, as one that can be opened."""
    if isinstance(data, dict) and isinstance(image := data.get("image"), str) and image and not is_inline(image):
        return data | {"image": str(path.parent / image)}
    return data


def _read_file(path: Path) -> str:
    """Only a list of problems may pass the limit for one."""
    try:
        return read_text(path, limits.COLLECTION_BYTES if path == STANDARD_INPUT else limits.PROBLEM_BYTES)
    except LimitError:
        if path.suffix.lower() != ".txt" or not path.is_file():
            raise
        with path.open(encoding="utf-8", errors="replace") as file:
            if not holds_scripts(file.read(limits.PROBLEM_BYTES)):
                raise
    return read_text(path, limits.COLLECTION_BYTES)


def _text_entries(text: str, path: Path) -> Iterator[Entry]:
    if _is_json(text, path) or not holds_scripts(text):
        yield Entry(_name(path), str(path), _content(text, path))
        return
    for name, line, script in listed(text.split("\n"), _name(path)):
        source = f"{path}:{line}"
        lacking = InputError("no problem follows this name; one is 'clause; clause ? goal'", name, source)
        yield Entry(name, source, ScriptLine(text=script) if script else lacking)


def _is_json(text: str, path: Path) -> bool:
    return path.suffix.lower() in _JSON or bool(OPENS_AS_JSON.match(text))


def _name(path: Path) -> str:
    return "stdin" if path == STANDARD_INPUT else path.stem


def _content(text: str, path: Path) -> object:
    """What a file of one problem holds, as JSON would have it."""
    if _is_json(text, path):
        return _beside(parse_json(text, str(path)), path)
    return {"text": _without_markup(text, path.suffix.lower())}


def _without_markup(text: str, suffix: str) -> str:
    if suffix == ".tex":
        body = re.sub(r"(?<!\\)%.*", "", text).rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
        return re.sub(r"\\(?:begin|end)\{(?:problem|exercise|question)\*?\}|\\(?:maketitle|noindent)\b", "", body)
    if suffix == ".md":
        return re.sub(r"(?m)^#+ +(.*?)[ .:]*$", r"\1.", re.sub(r"(?m)^> ?", "", text))
    return text


def _line_entries(lines: Iterable[str], path: Path) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        name, source = f"{_name(path)}:{number}", f"{path}:{number}"
        if not is_text(line):
            yield Entry(name, source, InputError("the line is not UTF-8 text; save it as UTF-8", source=source))
        elif text := line.strip("\ufeff \t\n"):
            yield _entry(text, name, source, path)


def _entry(text: str, name: str, source: str, path: Path) -> Entry:
    try:
        return Entry(name, source, _beside(parse_json(text, source), path))
    except InputError as error:
        return Entry(name, source, error)


def text_entries(texts: Iterable[str]) -> Iterator[Entry]:
    for number, text in enumerate(texts, 1):
        yield Entry("problem" + f" {number}" * (number > 1), "", {"text": text})


def with_image(entries: Iterable[Entry], image: Path | None) -> Iterator[Entry]:
    """The one problem that a picture is given for. With no words, the picture is the problem."""
    if image is None:
        yield from entries
        return
    name, source, data = first = next(found := iter(entries), Entry("problem", "", {}))
    if next(found, None):
        raise InputError("--image is for one problem. For several, give each its `image` in JSON")
    keys = {**data, "image": str(image)} if isinstance(data, Mapping) else {}
    if keys and (isinstance(data, ScriptLine) or not has_picture(keys)):
        raise InputError("--image is for a problem in words, and this one has its figure", source=source)
    yield Entry(name if source else image.stem, source, keys) if keys else first


def _problem_folder(path: Path) -> Path | None:
    """The folder of the Geometry3K problem that the path names, by itself or by one of its files."""
    folder = path.parent if path.name in (_FORMS, _DATA) and os.path.isfile(path) else path
    return folder if os.path.isfile(folder / _FORMS) else None


def _folder_entry(folder: Path) -> Entry:
    name, source = folder.resolve().name, str(folder / _FORMS)
    merged: dict[str, object] = {}
    try:
        for file in filter(Path.exists, (folder / _DATA, folder / _FORMS)):
            data = parse_json(read_text(file, limits.PROBLEM_BYTES), str(file))
            if not isinstance(data, dict):
                raise InputError("it must hold one JSON object", source=str(file))
            merged |= data
    except InputError as error:
        return Entry(name, source, error)
    return Entry(name, source, merged)


def natural_order(path: Path) -> list[str]:
    return [part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"([0-9]+)", path.name)]
