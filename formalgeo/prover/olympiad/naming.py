"""The closure numbers its points. This gives them their names, and takes them away."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from ...language.olympiad.parsing import parse_clause
from ...language.olympiad.relations import Relation, in_simple_parts
from ...language.olympiad.script import Clause
from ...olympiad.equations import Statement

if TYPE_CHECKING:
    from ...olympiad.extension import Auxiliary, Extension


class Naming:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)

    def stated(self, relations: Iterable[Relation]) -> list[Statement]:
        places = {name: place for place, name in enumerate(self.names)}
        parts = [part for relation in relations for part in in_simple_parts(relation)]
        return [Statement(part[0], tuple([places[name] for name in part[1]]), part[2]) for part in parts]

    def written(self, statement: Statement) -> Relation:
        names = tuple([self.names[point] for point in statement.points])
        return Relation(statement.predicate, names, statement.numbers)  # type: ignore[arg-type]  # only lemmas have floats

    def extended(self, extension: Extension, needed: Collection[Auxiliary]) -> tuple[Naming, list[Clause]]:
        """Also the clauses of the points that are needed. The others get no letter."""
        names, clauses, fresh = self.names.copy(), [], self.fresh_names()
        for point in extension.added:
            name = next(fresh) if point in needed else ""
            if name:
                uses = (" ".join((use, *(names[extension.place_of(p)] for p in points))) for use, points in point.uses)
                clauses.append(parse_clause(f"{name} = {', '.join(uses)}", names))
            names.append(name)
        return Naming(names), clauses

    def fresh_names(self) -> Iterator[str]:
        """In the case that the problem's own are in."""
        taken = {name.lower() for name in self.names}
        for suffix in ("", *map(str, range(1, 10))):
            for letter in "xyzwuvtsrqpnmlkj":
                if letter + suffix not in taken:
                    yield (letter.upper() if self.names[0][0].isupper() else letter) + suffix


def coordinates_of(points: Mapping[str, complex]) -> dict[str, list[float]]:
    return {name: [place.real, place.imag] for name, place in points.items()}
