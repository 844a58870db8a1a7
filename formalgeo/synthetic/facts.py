"""What a fact says as relations, and the open conditions under which those say it back."""

from collections.abc import Callable
from typing import NamedTuple

from ..language import definitions as defined
from ..language import description as basic
from ..language.olympiad.relations import Relation


class Sense(NamedTuple):
    relations: tuple[Relation, ...] = ()
    conditions: tuple[Relation, ...] = ()  # strict inequalities, which are read from the figure


def _sense(relations: str, conditions: str = "") -> Callable[..., Sense]:
    """Each is a predicate, and the places of its points among the fact's."""

    def at(text: str, names: tuple[str, ...]) -> tuple[Relation, ...]:
        forms = (form.split() for form in text.split(", ") if form)
        return tuple(Relation(predicate, tuple(names[int(i)] for i in places)) for predicate, places in forms)

    return lambda *names: Sense(at(relations, names), at(conditions, names))


# By predicate and number of names. The fact implies the relations, where their segments have two ends.
FACTS: dict[tuple[str, int], Callable[..., Sense]] = {
    (basic.COLLINEAR, 3): _sense("coll 012", "diff 01"),
    (basic.BETWEEN, 3): _sense("coll 012", "between 012"),
    (basic.ON_RAY, 3): _sense("coll 012", "acute 102"),
    (basic.PARALLEL, 4): _sense("para 0123", "ncoll 012"),
    (basic.PERPENDICULAR, 4): _sense("perp 0123"),
    (basic.MIDPOINT, 3): _sense("midp 012", "diff 12"),
    (basic.BISECTS, 4): _sense("eqangle 10131312", "sameclock 103102, sameclock 132102"),
    (basic.CONCYCLIC, 4): _sense("cyclic 0123", "diff 0123"),
    (basic.DISTINCT, 2): _sense("", "diff 01"),
    (basic.POLYGON, 3): _sense("", "ncoll 012"),
    (basic.CONVEX, 3): _sense("", "ncoll 012"),
    (defined.SIMILAR, 6): _sense("simtri 012345"),
    (defined.CONGRUENT, 6): _sense("contri 012345"),
    (defined.ORTHOCENTRE, 4): _sense("perp 0123, perp 0213"),
    (defined.MIRRORED, 4): _sense("cong 2021, cong 3031", "diff 01, diff 23"),
    (defined.PARALLELOGRAM, 4): _sense("para 0132, para 0312", "ncoll 012"),
    (defined.RECTANGLE, 4): _sense("para 0132, para 0312, perp 0103"),
    (defined.RHOMBUS, 4): _sense("para 0132, para 0312, cong 0103", "ncoll 012"),
    (defined.SQUARE, 4): _sense("para 0132, para 0312, perp 0103, cong 0103"),
}
# What else a given says, which nobody would stop to prove.
_SIDES, _CORNERS = "cong 0112, cong 1223, cong 2330", "perp 1012, perp 2123, perp 3230"
ALSO: dict[tuple[str, int], Callable[..., Sense]] = {
    (defined.ORTHOCENTRE, 4): _sense("perp 0312"),
    (defined.MIRRORED, 4): _sense("perp 0123"),
    (defined.RECTANGLE, 4): _sense(_CORNERS),
    (defined.RHOMBUS, 4): _sense(_SIDES + ", cong 0123, cong 0312"),
    (defined.SQUARE, 4): _sense(f"{_SIDES}, {_CORNERS}, cong 0123, cong 0312"),
}
