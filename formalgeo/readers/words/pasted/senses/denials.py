"""What a figure is said not to be, so that it is not special."""

from itertools import combinations

from .....language.description import CONVEX, SAME_SIDE, corners_of, sides_of
from .....language.terms import ZERO, Term
from ..arithmetic import RIGHT, add, distance, size, squared, subtract, times
from ..frames import Frame, link, pairs_in
from ..incidence import as_line, name_of
from ..scene import Scene
from ..things import SEGMENT, Line, Misfit, Polygon, Thing, expect, points_of
from .shapes import triangle


def _dot(a: str, b: str, c: str, d: str) -> Term:
    """Twice the scalar product of AB and CD."""

    def squares(*pairs: tuple[str, str]) -> Term:
        return add(ZERO, *(squared(distance(*pair)) for pair in pairs if pair[0] != pair[1]))

    return subtract(squares((a, d), (b, c)), squares((a, c), (b, d)))


def _not_parallel(s: Scene, a: str, b: str, c: str, d: str) -> None:
    s.exceed(squared(times(2, distance(a, b), distance(c, d))), squared(_dot(a, b, c, d)))


@link("nonparallel nonperpendicular", takes="to", whole=True)
def _not_so(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if (other := frame.get("to")) else {}
    for one, other in pairs_in(subject, frame):
        ends = (*as_line(s, one).ends, *as_line(s, other).ends)
        if frame.word == "nonparallel":
            _not_parallel(s, *ends)
        else:
            s.exceed(squared(_dot(*ends)), ZERO)


@link("uncrossed", whole=True)
def _uncrossed(s: Scene, subject: Thing, frame: Frame) -> None:
    """Two segments do not meet if one of them is wholly on one side of the other."""
    for pair in pairs_in(subject, frame):
        if s.claiming or not all(isinstance(line, Line) and line.extent == SEGMENT for line in pair):
            raise Misfit("only of segments may it be given that they do not meet")
        one, other = s.choose([pair, pair[::-1]])
        s.state(SAME_SIDE, *points_of(one), *points_of(other))


@link("miss")
def _miss(s: Scene, subject: Thing, frame: Frame) -> None:
    ends, point = as_line(s, subject).ends, name_of(s, frame.get(""))
    s.state(CONVEX, *ends, point)


@link("no_parallel_sides")
def _no_parallel_sides(s: Scene, shape: Thing, frame: Frame) -> None:
    for one, other in combinations(sides_of(expect(shape, Polygon).vertices), 2):
        if not {*one} & {*other}:
            _not_parallel(s, *one, *other)


@link("nonequilateral")
def _not_equilateral(s: Scene, shape: Thing, frame: Frame) -> None:
    first, *others = (distance(*side) for side in sides_of(triangle(s, shape)))
    s.exceed(add(*(squared(subtract(first, other)) for other in others)), ZERO)


@link("nonright")
def _not_right(s: Scene, shape: Thing, frame: Frame) -> None:
    for corner in corners_of(triangle(s, shape)):
        s.exceed(squared(subtract(size(*corner), RIGHT)), ZERO)
