"""Olympiad problems in AlphaGeometry's notation: telling them from English, and files with a name above each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from ..language import limits
from ..language.errors import InputError
from ..language.olympiad.parsing import parse_script
from ..language.olympiad.relations import POINTS
from ..language.olympiad.table import CONSTRUCTIONS
from ..language.problem import Problem

_WORD = re.compile(r"[^\W\d_][\w']*")
_SHORT_NAME = re.compile(r"[a-zA-Z][0-9_']*")
_POSSIBLE = re.compile(rf"=\s*[0-9]?[a-zA-Z]\w\w|\?\s*(?:{'|'.join(POINTS)})\s")
_ENGLISH = re.compile(r"\.\s+[A-Z]|=\s*-?[0-9]+[a-z]?\b|\b(?i:of|the|is|has|and|find|what|prove|show)\b")
_FIRST_LINES = 100  # of a file, among which a problem must be


class ScriptLine(dict[str, str]):
    """The keys of a problem from a file in this notation. However faulty its text is, it is not English."""


class Listed(NamedTuple):
    name: str
    line: int
    text: str  # empty if no problem follows the name


def read_script(text: str, name: str, source: str) -> Problem:
    """`text` is one problem, with or without a line for its name."""
    first, *others = islice(listed(text.split("\n"), name), 2)
    if others:
        raise InputError("this text holds several problems; save them in a .txt file, and give that")
    return Problem((), (), "", first.name, source, text=first.text, script=parse_script(first.text))


def holds_scripts(text: str) -> bool:
    """Whether a text is meant as one or more problems in this notation, even faulty ones."""
    start = text[: 10 * limits.SCRIPT_CHARACTERS]
    lines = _joined(start.split("\n")) if _POSSIBLE.search(start) else ()
    return any(_is_script(line) for _, line in islice(lines, _FIRST_LINES))


def _is_script(line: str) -> bool:
    """A flawless goal decides it, or two parts like clauses or goals, or one where nothing is like English."""
    line = line[: limits.SCRIPT_CHARACTERS]
    if not _POSSIBLE.search(line):
        return False
    predicate, *names = line.partition("?")[2].split() or [""]
    if len(names) == POINTS.get(predicate) and all(map(_SHORT_NAME.fullmatch, names)):
        return True
    signs = int(len(names) > 2 and predicate in POINTS)
    for part in re.split("[;?|]", line)[: limits.POINTS]:
        signs += _is_clause(part)
        if signs > 1:
            return True
    return bool(signs) and not _ENGLISH.search(line)


def _is_clause(text: str) -> bool:
    left, _, right = text.partition("=")
    new, words = [word.partition("@")[0] for word in left.split()], right.partition(",")[0].split()
    if not (new and words and all(map(_WORD.fullmatch, new))):
        return False
    entry, repeats = CONSTRUCTIONS.get(words[0]), set(new) <= set(words[1:])
    if entry is None:
        return repeats and bool(get_close_matches(words[0][:40].lower(), CONSTRUCTIONS, 1))
    fits = len(new) == len(entry.new) and len(new) + len(words) - 1 == len(entry.points) + bool(entry.number)
    return repeats or (fits and not _ENGLISH.search(text))


def listed(lines: Iterable[str], default: str) -> Iterator[Listed]:
    """The problems of a file. One without a name gets `default`, and a name that comes again gets a number."""
    seen: Counter[str] = Counter()
    for name, number, text in _paired(_joined(lines)):
        name = name or (f"{default}:{number}" if seen else default)
        seen[name] += 1
        yield Listed(name if seen[name] == 1 else f"{name} ({seen[name]})", number, text)


def _joined(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Without blank lines and comments. A problem goes on in the next line if it breaks at a mark before its goal."""
    start, parts, asks = 0, list[str](), False
    for number, raw in enumerate(lines, 1):
        line = " ".join(raw.replace("\ufeff", " ").split())
        if not line or line.startswith("#"):
            continue
        if parts and not _goes_on(parts[-1], line, asks):
            yield start, " ".join(parts)
            parts, asks = [], False
        start, asks = start if parts else number, asks or "?" in line
        parts.append(line)
    if parts:
        yield start, " ".join(parts)


def _goes_on(before: str, line: str, asks: bool) -> bool:
    if before.endswith("?"):
        return line.partition(" ")[0] in POINTS
    return not asks and "=" in before and (line[0] in ";?|" or (before[-1] in ";|" and "=" in line))


def _paired(lines: Iterable[tuple[int, str]]) -> Iterator[Listed]:
    name, named_at = "", 0
    for number, line in lines:
        if ("=" in line or "?" in line or ";" in line) and " " in line:
            yield Listed(name, number, line)
            name = ""
            continue
        if name:
            yield Listed(name, named_at, "")
        name, named_at = line[:200], number
    if name:
        yield Listed(name, named_at, "")
