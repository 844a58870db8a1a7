"""Exercises of both kinds, read and made into lessons."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from formalgeo.language import limits
from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest
from formalgeo.readers.files import read_entries
from formalgeo.runs.outputs import protect
from formalgeo.runs.release import release_digest
from formalgeo.runs.workers import Cluster, map_all

from ..hypertree.arrays import Arrays
from ..hypertree.vocabulary import Vocabulary
from .constructing import choices_of
from .folders import ANYTHING
from .prepare import Prepared, read_prepared, write_prepared
from .site_lessons import site_lessons
from .status import tracked

Family = list[Any]  # exercises that rest on one idea, and so are all learnt or all held out
_IN_ONE_FILE = 250  # families


def is_olympiad(exercise: Any) -> bool:
    return isinstance(exercise, dict) and "text" in exercise and "goal_cdl" not in exercise


def families_in(paths: Sequence[Path], most: int) -> list[Family]:
    """Of each, the first and others spread evenly, `most` in all. An exercise that names no family is one alone."""
    families: dict[object, Family] = {}
    entries = (entry for path in paths for entry in read_entries(path, most_bytes=limits.EXERCISE_BYTES))
    for place, entry in enumerate(entries):
        if isinstance(entry.data, InputError):
            raise entry.data
        name = entry.data.get("family") if isinstance(entry.data, dict) else None
        families.setdefault(name if isinstance(name, str) else place, []).append(json.dumps(entry.data))
    return [list(map(json.loads, _spread(family, most))) for family in families.values()]


def _spread(family: list[str], most: int) -> list[str]:
    return family if len(family) <= most else [family[place * len(family) // most] for place in range(most)]


def _lessons_of(family: Family, vocabulary: Vocabulary) -> list[Arrays]:
    return [
        lesson for each in family for lesson in (site_lessons if is_olympiad(each) else choices_of)(each, vocabulary)
    ]


def lessons_of(
    families: Sequence[Family], vocabulary: Vocabulary, cluster: Cluster, cache: Path | None
) -> list[list[Arrays]]:
    """For each family, school ones first. They are cached some at a time, so that a stopped run loses little."""
    parts = list(_parts(families))
    return [
        each
        for part in tracked(parts, "Preparing exercises", len(parts))
        for each in _made(part, vocabulary, cluster, cache)
    ]


def _parts(families: Sequence[Family]) -> Iterator[Sequence[Family]]:
    for olympiad in (False, True):
        kind = [family for family in families if is_olympiad(family[0]) == olympiad]
        yield from (kind[start : start + _IN_ONE_FILE] for start in range(0, len(kind), _IN_ONE_FILE))


def _made(
    families: Sequence[Family], vocabulary: Vocabulary, cluster: Cluster, cache: Path | None
) -> list[list[Arrays]]:
    file = cache and cache / f"{digest(repr((release_digest(), vocabulary.tokens, families)).encode(), 20)}.safetensors"
    if file and (cached := read_prepared(file)):
        return cached.walks
    protect([(file, ANYTHING)])
    found = list(map_all(partial(_lessons_of, vocabulary=vocabulary), families, cluster))
    if file and any(found):
        write_prepared(file, Prepared(found, list(range(len(found)))))
    return found
