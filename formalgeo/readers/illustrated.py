"""A problem with a picture: each likely reading of the picture, with the words read beside it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from ..language import limits
from ..language.errors import InputError, LimitError
from ..language.picture import Picture
from ..language.problem import Problem
from .images import content_of
from .shown import Shown

if TYPE_CHECKING:
    from .picture.corrections import Correction
    from .picture.reading import Scan

_MOST_READINGS, _MOST_TRIED = 6, 14
_ALONE = 2.0  # the doubt in a reading of the words without the picture
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_NO_DIAGRAM = "no diagram was found in the picture"


def load_picture_reader() -> None:
    """It takes a second, which should count against no problem's time."""
    try:
        from .picture.networks import networks_in
        from .picture.ocr import recogniser
        from .picture.reading import Scan  # noqa: F401

        networks_in(), recogniser()
    except ImportError as error:
        cause = f'reading a picture needs {error.name}; in a clone, run pip install ".[picture]"'
        raise InputError(cause) from None


def read_illustrated(data: Mapping[object, object], text: str, stated: Problem) -> Problem:
    """The likeliest reading, with the others as its rivals. `stated` has any givens in the problem language."""
    load_picture_reader()
    from .picture.corrections import read_corrections

    corrections, (content, name) = read_corrections(data.get("corrections") or []), content_of(data["image"])
    try:
        scan = _scanned(content, corrections)
    except InputError as error:
        raise error.within(name) from None
    notes = [f'passed over the words in the picture, as a text was given: "{scan.text}"'] * bool(
        scan.text not in ("", text)
    )
    if not text and scan.text:
        text, notes = scan.text, [f'took the words from the picture: "{scan.text}"']
    if len(text) > limits.TEXT_CHARACTERS:
        raise LimitError(f"the text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters")
    picture = Picture(scan.jpeg, scan.size, scan.prose_overlay(), text)
    stated = replace(stated, notes=tuple(notes), wording=text, picture=picture)
    if not scan.has_diagram:
        for alone in _alone(scan, stated, picture) if text == scan.text else ():
            return alone
        raise InputError(_NO_DIAGRAM, name)
    first, *rivals = _readings(scan, stated, picture)
    if first.faults and first.picture:
        departure = "read the words alone, as they could not be read with the picture"
        rivals += _alone(scan, stated, first.picture._replace(doubt=_ALONE, departure=departure))
    return replace(first, rivals=tuple(sorted(rivals, key=lambda rival: rival.picture.doubt if rival.picture else 0)))


@lru_cache(maxsize=2)  # the app asks again at each key that is typed
def _scanned(content: bytes, corrections: tuple["Correction", ...]) -> "Scan":
    from .picture.networks import networks_in
    from .picture.reading import Scan

    return Scan(content, networks_in(), corrections)


def _readings(scan: "Scan", stated: Problem, picture: Picture) -> Iterator[Problem]:
    """The likeliest comes even if the words cannot be read with it. It then has a fault, and may have no goal."""
    from .words.beside import read_beside  # the grammar is slow to compile

    tried: list[Shown] = []
    kept: list[Problem] = []
    for shown in scan.readings(picture.text):
        if any(_says(shown) == _says(other) for other in tried):
            continue
        tried.append(shown)
        try:
            problem = read_beside(picture.text, shown, stated)
        except LimitError:
            raise
        except InputError as error:
            problem = replace(stated, faults=((error.statement, error.cause),))
        if not kept or not (problem.faults or any(_says(problem) == _says(other) for other in kept)):
            kept.append(problem)
            departure = _departure(shown, tried[0])
            own = (problem.picture or picture)._replace(overlay=shown.overlay, doubt=shown.doubt, departure=departure)
            yield replace(problem, picture=own, notes=(*problem.notes, *[departure] * bool(departure)))
        if len(kept) == _MOST_READINGS or len(tried) == _MOST_TRIED:
            return


def _says(reading: Shown | Problem) -> object:
    if isinstance(reading, Shown):
        return reading.sketch, set(reading.clauses), reading.names
    return reading.sketch, set(reading.givens), reading.goal, reading.faults


def _departure(shown: Shown, likeliest: Shown) -> str:
    before, now = (dict.fromkeys(tag.meaning for tag in each.overlay.tags) for each in (likeliest, shown))
    new, old = (", ".join(m for m in some if m and m not in others) for some, others in ((now, before), (before, now)))
    change = (
        f"{new} in place of {old}" if new and old else new or (f"no {old}" if old else "its letters at other points")
    )
    return "" if shown is likeliest else f"took a less likely reading of the picture: {change}"


def _alone(scan: "Scan", stated: Problem, picture: Picture) -> Iterator[Problem]:
    """Words that have every number of the picture may say it all, and their own grammar is wider."""
    from .words.pasted.reading import read_pasted

    if set(_NUMBER.findall(scan.writing)) <= set(_NUMBER.findall(picture.text)) and picture.text and not stated.givens:
        with suppress(InputError):
            notes = (*stated.notes, *[picture.departure] * bool(picture.departure))
            yield replace(stated, text=picture.text, questions=read_pasted(picture.text), picture=picture, notes=notes)
