"""What a phrase can yield besides a statement."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ...language.terms import Statement


@dataclass(frozen=True)
class Remark:
    text: str


class Fault(Remark):
    """Why a clause cannot be used."""


class Guess(Remark):
    """Why its reading may be wrong."""


class Note(Remark):
    """What an open phrase was taken to mean."""


class Converted(Remark):
    """The factor by which a number was brought to the problem's unit."""


@dataclass(frozen=True)
class Unit(Remark):
    power: int = 1


@dataclass(frozen=True)
class Extent(Remark):
    """How much of the line through two points a phrase names: "side AB", "line AB", "AB produced"."""

    segment: str


Item: TypeAlias = Statement | Remark
Items: TypeAlias = tuple[Item, ...]
DEGREES, ANY_LENGTH = Unit("°"), Unit("units")


def statements(items: Iterable[Item]) -> list[Statement]:
    return [item for item in items if not isinstance(item, Remark)]
