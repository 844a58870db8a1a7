"""The table of constructions: what each takes, the facts that it gives, how it is drawn, and how it is said."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from .relations import WITH_NUMBER, Relation, parse_number
from .script import Clause, Use

DEGREES, RATIO = "degrees", "ratio"
Term = tuple[str, ...]  # a word, and then its arguments


class Step(NamedTuple):
    point: str
    how: str  # on, at or among. A free point is on no curve
    terms: tuple[Term, ...]
    bearing: int  # 0 if it has none

    @property
    def freedom(self) -> int:
        return 2 - len(self.terms) if self.how == "on" else 0


class _Fact(NamedTuple):
    predicate: str
    points: Callable[[Sequence[str]], Any]
    numbers: tuple[Fraction | int, ...] | None  # None stands for the construction's own


class Construction(NamedTuple):
    name: str
    points: tuple[str, ...]
    new: tuple[int, ...]  # places among `points`
    number: str  # DEGREES, RATIO or nothing
    needs: tuple[Term, ...]
    defined: tuple[_Fact, ...]
    facts: tuple[_Fact, ...]
    steps: tuple[Step, ...]
    keeps: tuple[Term, ...]
    prefers: tuple[Term, ...]
    words: str
    is_locus: bool

    @property
    def usage(self) -> str:
        return " ".join(
            (*(self.points[place] for place in self.new), "=", self.name, *self.points, self.number)
        ).strip()


def defining(clause: Clause) -> list[Relation]:
    """Independent equations that fix the clause's new points, as far as they are fixed."""
    return [_stated(fact, use) for use in clause.uses for fact in CONSTRUCTIONS[use.name].defined]


def facts_of(clause: Clause) -> list[Relation]:
    """The defining facts, and then those that also hold in every figure."""
    if len(clause.uses) == 1:
        use = clause.uses[0]
        return [_stated(fact, use) for fact in CONSTRUCTIONS[use.name].facts]
    entries = ((use, CONSTRUCTIONS[use.name]) for use in clause.uses)
    return defining(clause) + [_stated(f, use) for use, entry in entries for f in entry.facts[len(entry.defined) :]]


def _stated(fact: _Fact, use: Use) -> Relation:
    predicate, points, numbers = fact
    if numbers is None:
        numbers = (use.numbers[0] % 180,) if predicate == "aconst" else use.numbers
    return Relation(predicate, points(use.points), numbers)


def sentence(clause: Clause, name: Callable[[str], str]) -> str:
    """The clause in English, without a full stop. `name` spells a point."""
    said, phrases, subject = [], [], ""
    for use in clause.uses:
        entry = CONSTRUCTIONS[use.name]
        numbers = {entry.number: str(use.numbers[0])} if entry.number else {}
        words = entry.words.format(**dict(zip(entry.points, map(name, use.points), strict=True)), **numbers)
        if entry.is_locus:
            subject = name(use.points[entry.new[0]])
            phrases.append(words)
        else:
            said.append(words)
    if phrases:
        said.append(f"{subject} lies {' and '.join(phrases)}")
    return ", and ".join(said)


def _terms(text: str, mark: str = ";") -> tuple[Term, ...]:
    return tuple(tuple(part.split()) for part in text.split(mark) if part)


def _fact(term: Term, points: Sequence[str]) -> _Fact:
    predicate, *words = term
    numbers: tuple[Fraction | int, ...] | None = ()
    if predicate in WITH_NUMBER:
        number = words.pop()
        numbers = None if number in (DEGREES, RATIO) else (parse_number(number),)
    return _Fact(predicate, itemgetter(*map(points.index, words)), numbers)


def _step(text: str) -> Step:
    point, *words = text.split()
    bearing, words = (int(words[1]), words[2:] or ["on"]) if words[0] == "near" else (0, words)
    return Step(point, words[0], _terms(" ".join(words[1:]), "&"), bearing)


def _construction(head: str, *lines: str) -> Construction:
    left, right = head.split(" = ")
    name, *points = right.split()
    number = points.pop() if points[-1] in (DEGREES, RATIO) else ""
    under = dict(line.split(maxsplit=1) for line in lines)
    defined, also, needs, keeps, prefers = (
        _terms(under.get(key, "")) for key in ("defined", "also", "needs", "keeps", "prefers")
    )
    facts = tuple(_fact(term, points) for term in defined + also)
    return Construction(
        name=name,
        points=tuple(points),
        new=tuple(map(points.index, left.split())),
        number=number,
        needs=needs,
        defined=facts[: len(defined)],
        facts=facts,
        steps=tuple(map(_step, under["drawn"].split(";"))),
        keeps=keeps,
        prefers=prefers,
        words=under.get("lies") or under["says"],
        is_locus="lies" in under,
    )


def _load() -> dict[str, Construction]:
    text = Path(__file__).with_name("constructions.txt").read_text(encoding="utf-8")
    entries = (_construction(*block.splitlines()) for block in text.split("\n\n") if not block.startswith("#"))
    return {entry.name: entry for entry in entries}


CONSTRUCTIONS = _load()
