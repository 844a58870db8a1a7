"""What a figure needs to know of a proof by the closure."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from ...language.olympiad.relations import Relation
from ...language.olympiad.script import Clause
from ...language.olympiad.wording import Namer

Incidence: TypeAlias = Any


class Account(Protocol):
    @property
    def auxiliary(self) -> Sequence[Clause]: ...
    @property
    def about(self) -> Mapping[int, Sequence[Relation]]: ...
    @property
    def name(self) -> Namer: ...
    @property
    def figure(self) -> Incidence: ...
