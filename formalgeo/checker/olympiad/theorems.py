"""`theorems.txt`, read."""

import re
from pathlib import Path
from typing import NamedTuple

from ...language.olympiad.relations import Relation, parse_relation

_LINE = re.compile(r"([^#(]+) \((.+)\): (.+) => ([^;]+?)(?: ; where (.+))?")


class Theorem(NamedTuple):
    points: tuple[str, ...]
    premises: tuple[Relation, ...]
    conclusion: Relation
    conditions: tuple[Relation, ...]


def _read() -> dict[str, list[Theorem]]:
    theorems: dict[str, list[Theorem]] = {}
    for line in Path(__file__).with_name("theorems.txt").read_text("utf-8").splitlines():
        if found := _LINE.fullmatch(line):
            name, points, premises, conclusion, conditions = found.groups()
            stated = Theorem(tuple(points.split()), _listed(premises), parse_relation(conclusion), _listed(conditions))
            theorems.setdefault(name, []).append(stated)
    return theorems


def _listed(text: str | None) -> tuple[Relation, ...]:
    return tuple(map(parse_relation, text.split(", "))) if text else ()


THEOREMS = _read()
