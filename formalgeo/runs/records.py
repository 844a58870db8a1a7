"""The lines of a result file, with what each record says of the run that made it."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import IO, Any, NamedTuple

from ..language import limits
from ..language.errors import InputError, LimitError
from ..language.marks import LOOSE, OPEN
from ..language.ordinary import readings_of
from ..language.problem import Problem
from ..language.storage import digest, parse_json
from ..proof.record import Result
from ..readers.files import Unreadable
from .outputs import RECORD_OPENING

_NOT_JSON = "a result file has one JSON record a line, in UTF-8"
# The warnings by which a record that has no key `guessed` tells of a guess.
_GUESS = re.compile("left out |guessed at |answered although |took angle |read .*: it is written the wrong way round")
_MARK = re.compile(f"[{LOOSE}{OPEN}](?=[A-Z])")


class Run(NamedTuple):
    """A record's `run`."""

    input: str  # the problem's fingerprint
    settings: dict[str, Any]
    release: str
    content: str = ""  # the fingerprint without the name, which for a line with no id is only its place

    @classmethod
    def of(cls, problem: Problem | Unreadable, settings: dict[str, Any], release: str) -> "Run":
        return cls(fingerprint(problem), settings, release, fingerprint(problem, named=False))


class Saved(NamedTuple):
    number: int
    line: str
    result: Result
    run: Run | None


class Damaged(NamedTuple):
    """A line that is no record."""

    number: int
    error: InputError
    torn: bool  # it is the beginning of one, as a killed run may leave it


def fingerprint(problem: Problem | Unreadable, named: bool = True) -> str:
    """Of all that the solver sees. Empty fields are left out, so that adding a field changes no fingerprint."""
    stated: dict[str, Any] = _stated(problem) if isinstance(problem, Problem) else {"name": problem.name}
    left_out = ("source", "unit") if named else ("source", "name", "notes", "origins")  # `origins` holds the unit
    stated = {key: value for key, value in stated.items() if value and key not in left_out}
    if (sketch := stated.get("sketch")) and not named:  # the keys of a JSON object have no order
        stated["sketch"] = sketch._replace(points=sorted(sketch.points, key=repr))
    return digest(json.dumps(stated, sort_keys=True, default=repr).encode()) if stated else ""


def _stated(problem: Problem) -> dict[str, Any]:
    """Questions hold sets, and so have no one spelling. Their reading stands for them, as it does for a picture.

    A script follows from its text.
    """
    stated: dict[str, Any] = asdict(replace(problem, questions=(), script=None, picture=None, rivals=()))
    stated["questions"] = readings_of(problem.questions)
    del stated["appearances"], stated["wording"]  # the first follow from the sketch, and the second is only shown
    if stated["leniently"]:  # empty fields count in there, and its first records had none of these
        for key in ("text", "questions", "appearances", "script", "wording", "picture", "rivals"):
            del stated["leniently"][key]
    return stated


def unmarked_fingerprint(problem: Problem, lenient: bool) -> str:
    """What a record of version 0.1.0 has for a problem that is still read alike. Its readers marked no names."""
    read = (lenient and problem.leniently) or problem
    plain = partial(_MARK.sub, "")
    unmarked = replace(
        read,
        givens=tuple(map(plain, read.givens)),
        goal=plain(read.goal),
        notes=tuple(map(plain, read.notes)),
        origins=tuple((plain(statement), form) for statement, form in read.origins),
    )
    return fingerprint(replace(unmarked, name=problem.name, directed=False, leniently=None))


def line_of(result: Result, run: Run) -> tuple[Result, str]:
    """The result as it is recorded, and its line. A verdict that could not be read back and checked is not given."""
    line = json.dumps((record := result.to_dict()) | {"run": run._asdict()})
    try:
        Result.from_dict(record)
        if len(line) >= limits.RECORD_BYTES:
            raise LimitError(f"the record is longer than the limit of {limits.RECORD_BYTES:,} bytes")
    except LimitError as error:
        withheld = Result(problem=result.problem, status="unsolved", message=f"A proof was found, but {error}.")
        return line_of(replace(withheld, lenient=result.lenient, seconds=result.seconds), run)
    return result, line


def read_saved(file: IO[bytes], name: str) -> Iterator[Saved | Damaged]:
    """What each line holds. A bad line costs no other."""
    for number, line in enumerate(iter(lambda: file.readline(limits.RECORD_BYTES + 1), b""), 1):
        if len(line) > limits.RECORD_BYTES:
            cause = f"the line is longer than the limit of {limits.RECORD_BYTES:,} bytes"
            raise LimitError(cause, source=f"{name}:{number}")
        try:
            if text := line.decode("utf-8-sig").strip():
                yield saved_from(text, number)
        except (InputError, UnicodeError) as error:
            cause = error.cause if isinstance(error, InputError) else _NOT_JSON
            if torn := _is_torn(line, number):
                cause = "the record is cut short"
            yield Damaged(number, InputError(cause, source=f"{name}:{number}"), torn)


def saved_from(text: str, number: int = 1) -> Saved:
    try:
        record: Any = parse_json(text, "", limits.RECORD_BYTES)
    except InputError as error:
        raise InputError(_NOT_JSON if error.cause.startswith("not valid JSON") else error.cause) from None
    result = Result.from_dict(record)
    if result.lenient and "guessed" not in record:
        result = replace(result, guessed=any(map(_GUESS.match, result.warnings)))
    return Saved(number, text, result, _run_of(record.get("run")))


def _is_torn(line: bytes, number: int) -> bool:
    """Resuming deletes such a line, so it must not be a part of some other kind of file, or hold a whole record."""
    start = line.strip(b"\0\r\n")  # a power cut may leave zeros
    if not RECORD_OPENING.startswith(start[: len(RECORD_OPENING)]) or (number == 1 and line.startswith(b"\0")):
        return False
    try:
        json.JSONDecoder().raw_decode(start.decode(errors="replace"))
    except (ValueError, RecursionError):
        return True
    return False


def _run_of(data: object) -> Run | None:
    if data is None:
        return None
    values: list[Any] = [({"content": ""} | data).get(key) for key in Run._fields] if isinstance(data, dict) else []
    if list(map(type, values)) != [str, dict, str, str]:
        raise InputError("the record's run needs an input, settings and a release")
    return Run(*values)
