"""A later part of a problem cites what an earlier part has shown, and does not work it again."""

import re
from collections.abc import Mapping, Sequence

from ..prose import Line

_RELATION = re.compile(r"(?= [=≈] )")
_WORKED = re.compile(r"[+−×·/√(]")
_CITES = re.compile(r"\([0-9]+(?:, [0-9]+)*\)")


def building_on(earlier: Mapping[str, Sequence[Line]], lines: list[Line]) -> list[Line]:
    """`earlier` has the lines of each part under its label, as they were before this shortened them."""
    shown = {_gist(line): label for label, own in reversed(list(earlier.items())) for line in own}
    old = {line.number: shown[_gist(line)] for line in lines if _gist(line) in shown}
    new = [line for line in lines if line.number not in old]
    if not old or any(_CITES.search(line.reason) for line in new):
        return lines
    needed = {lines[-1].number, *(number for line in new for number in line.premises)}
    kept = []
    for line in lines:
        if line.number not in old or (line.statement.startswith("Let") and " = " in line.statement):
            kept.append(line._replace(premises=(), tacit=()) if line.number in old else line)
        elif line.number in needed:
            reason = line.reason if line.reason in ("", "given") else f"from part {old[line.number]}"
            kept.append(Line(line.number, _outcome(line), reason, (), line.conclusion, line.points))
    moved = {line.number: number for number, line in enumerate(kept, 1)}
    return [line.renumbered(moved) for line in kept]


def _gist(line: Line) -> tuple[str, ...]:
    return line.statement, line.reason, *(link.statement for link in line.links)


def _outcome(line: Line) -> str:
    """What it comes to, without its formula and working."""
    last = line.links[-1].statement if line.links else line.statement
    if line.reason in ("", "given") or last.startswith("="):
        return line.statement
    first, *others = _RELATION.split(last.rpartition(", so ")[2])
    return first + "".join([*(side for side in others[:-1] if not _WORKED.search(side)), *others[-1:]])
