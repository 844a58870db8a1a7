"""Judging what is said of lines and polygons with ∥, ⊥, ∼ and ≅, and the coordinates that points are given."""

import math
from itertools import pairwise, permutations

from ...coordinates.plane import cross, dot
from ...language import definitions as defined
from ...language import description as words
from ...language.description import fact
from ...language.terms import Statement
from ...readers.words.solutions import syntax
from ...readers.words.solutions.syntax import PAIR, Chain, Name, is_call, lone_name, names_in, operands_of
from .context import Context
from .figures import Figure
from .steps import FALSE, SUSPECT, TRUE, Step
from .values import value_of, written

_PREDICATES = {"∥": words.PARALLEL, "⊥": words.PERPENDICULAR, "∼": defined.SIMILAR, "≅": defined.CONGRUENT}
_CLOSE = 1e-5


def is_about_shapes(chain: Chain) -> bool:
    names = [lone_name(member.likeliest) for member in chain.members]
    of_polygons = all(name and name.kind in (syntax.TRIANGLE, syntax.SHAPE) for name in names)
    return bool({"∥", "⊥"} & {*chain.signs}) or (of_polygons and bool({"∼", "≅"} & {*chain.signs}))


def judge_shapes(context: Context, chain: Chain, step: Step) -> None:
    for (left, right), sign in zip(pairwise(chain.members), chain.signs, strict=True):
        one, other = lone_name(left.likeliest), lone_name(right.likeliest)
        if not (sign in _PREDICATES and one and other and syntax.LABEL not in (one.kind, other.kind)):
            continue
        if len(one.points) == len(other.points) and (len(one.points) == 2) == (sign in "∥⊥"):
            judge_fact(context, fact(_PREDICATES[sign], *one.points, *other.points), step, left.whole and right.whole)


def judge_fact(context: Context, statement: Statement, step: Step, firmly: bool) -> None:
    points = words.names_in(statement)
    figures = [w.figure for w in context.ledger.worlds if all(point in w.figure.instance.points for point in points)]
    step.points = tuple(dict.fromkeys((*step.points, *points)))
    if not figures:
        return
    step.reading.append(statement)
    for figure in figures:
        if true := reading_that_holds(statement, figure):
            step.statements.append(true)
            step.certain, step.misordered = True, all(reading_that_holds(statement, f) != statement for f in figures)
            step.figure = step.figure or figure
            step.worsen(TRUE)
            return
    if step.worsen(FALSE if firmly and is_trusted(context, points) else SUSPECT, why_not(statement, figures[0])):
        step.figure, step.varies = figures[0], True


def is_trusted(context: Context, points: list[str]) -> bool:
    """Whether the figures are surely those that the solution has in mind."""
    return not (context.specialised or context.subject.is_doubtful or context.ledger.doubted.intersection(points))


def reading_that_holds(statement: Statement, figure: Figure) -> Statement | None:
    """Right solutions often name two like triangles in orders that do not match, and call a line parallel to itself."""
    at, names = figure.instance.points, words.names_in(statement)
    if not all(name in at or any(name == q.points for q in figure.instance.values) for name in names):
        return None
    if statement[0] in (defined.SIMILAR, defined.CONGRUENT):
        half = len(names) // 2
        own, others = names[:half], names[half:]
        turned = ([*way[turn:], *way[:turn]] for way in (others, others[::-1]) for turn in range(half))
        for order in permutations(others) if half == 3 else turned:
            pairs = [
                (abs(at[own[i]] - at[own[j]]), abs(at[order[i]] - at[order[j]])) for i in range(half) for j in range(i)
            ]
            scale = pairs[0][0] / pairs[0][1] if statement[0] == defined.SIMILAR and pairs[0][1] else 1
            if all(math.isclose(a, b * scale, rel_tol=_CLOSE) for a, b in pairs):
                return fact(statement[0], *own, *order)
        return None
    if statement[0] in (words.PARALLEL, words.PERPENDICULAR):
        u, v = at[names[1]] - at[names[0]], at[names[3]] - at[names[2]]
        miss = cross(u, v) if statement[0] == words.PARALLEL else dot(u, v)
        return statement if abs(miss) <= _CLOSE * abs(u) * abs(v) else None
    return statement if figure.instance.holds(statement) else None


def why_not(statement: Statement, figure: Figure) -> str:
    at, names = figure.instance.points, words.names_in(statement)
    if statement[0] in (words.PARALLEL, words.PERPENDICULAR):
        u, v = at[names[1]] - at[names[0]], at[names[3]] - at[names[2]]
        size = written(math.degrees(math.atan2(abs(cross(u, v)), abs(dot(u, v)))))
        return f"In a figure that meets the givens, {''.join(names[:2])} and {''.join(names[2:])} meet at {size}°."
    return "It is false in a figure that meets the givens."


def is_about_places(chain: Chain) -> bool:
    return any(is_call(part, PAIR) for member in chain.members for part in syntax.parts(member.likeliest))


def judge_place(context: Context, chain: Chain, step: Step) -> None:
    """Coordinates are right if they keep every distance to the points that already have some."""
    head: Name | None = lone_name(chain.members[0].likeliest)
    pairs = [m.likeliest for m in chain.members if is_call(m.likeliest, PAIR) and len(operands_of(m.likeliest)) == 2]
    values = [
        [value_of(part, {}, context.habits) for part in operands_of(pair)] for pair in pairs if not names_in(pair)
    ]
    values = [pair for pair in values if all(math.isfinite(part.value) for part in pair)]
    if not values:
        return
    (x, y), error = values[-1], sum(part.error for pair in values for part in pair)
    place = complex(x.value, y.value)
    step.sides = [(part, value_of(part, {}, context.habits)) for pair in pairs for part in operands_of(pair)]
    if any(abs(complex(a.value, b.value) - place) > error + 1e-9 * abs(place) for a, b in values):
        step.worsen(FALSE, f"The pair before it comes to ({', '.join(written(part.value) for part in values[0])}).")
        step.miscalculated = True
    if (
        head
        and head.kind == syntax.LETTER
        and any(head.text in w.figure.instance.points for w in context.ledger.worlds)
    ):
        _judge_distances(context, head.text, place, error, step)
    elif head and head.text in ("centre", "center") and context.subject.has_coordinates:
        _judge_centre(context, place, error, step)


def _judge_centre(context: Context, place: complex, error: float, step: Step) -> None:
    circles = [circle for world in context.ledger.worlds for circle in world.figure.instance.circles.values()]
    if any(abs(centre - place) <= error + _CLOSE for centre, _ in circles):
        step.worsen(TRUE)
    elif circles:
        step.by_guess = step.worsen(FALSE, "No circle of the figure has its centre there.")


def _judge_distances(context: Context, point: str, place: complex, error: float, step: Step) -> None:
    places, worlds = {p: at for p, at in context.places.items() if p != point}, context.ledger.worlds
    step.points = (point,)
    if len(places) == 1 and not context.has_size:
        ((other, at),) = places.items()
        lengths = [abs(w.figure.instance.points.get(point, 0) - w.figure.instance.points.get(other, 0)) for w in worlds]
        context.resize([abs(place - at) / length if length else 1 for length in lengths])
    figures = [w.figure for w in worlds if {point, *places} <= w.figure.instance.points.keys()]
    gaps = [_gaps(figure, point, place, places, context.subject.has_coordinates) for figure in figures]
    slack = 3 * error + _CLOSE * max(1.0, abs(place))
    if any(max(map(abs, own), default=0) <= slack for own in gaps):
        step.worsen(TRUE)
        step.certain = bool(places) or context.subject.has_coordinates
        context.places[point] = place
    elif gaps:
        is_fixed = any(
            abs(row[0]) > slack and max(row) - min(row) < _CLOSE * abs(row[0]) for row in zip(*gaps, strict=True)
        )
        text = context.solution.text.lower()
        frames = ("affine", "oblique", "translat", "shift", "origin" if context.subject.has_coordinates else "vector")
        is_sure = is_fixed and not any(word in text for word in frames)
        if not is_fixed:
            context.specialised, context.places[point] = True, place
        elif step.worsen(FALSE if is_sure and point not in context.places else SUSPECT, f"{point} cannot be there."):
            step.figure, step.varies = figures[0], True


def _gaps(figure: Figure, point: str, place: complex, places: dict[str, complex], pinned: bool) -> list[float]:
    at = figure.instance.points
    if pinned:
        return [(at[point] - place).real, (at[point] - place).imag]
    return [abs(at[point] - at[other]) - abs(place - own) for other, own in places.items()]
