"""The names of the pages in a folder."""

import re
from collections.abc import Iterable
from itertools import count

_LONGEST = 50  # characters, each of up to four bytes
_RESERVED = {"index", "con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def file_names(problems: Iterable[str]) -> list[str]:
    """One for each name, safe on any system, and different even where case is ignored."""
    taken, files = set(_RESERVED), []
    numbers: dict[str, count[int]] = {}
    for name in problems:
        stem = free = re.sub(r"[^\w-]+", "-", name)[:_LONGEST].strip("-") or "problem"
        while free.casefold() in taken:
            free = f"{stem}-{next(numbers.setdefault(stem, count(2)))}"
        taken.add(free.casefold())
        files.append(free + ".html")
    return files
