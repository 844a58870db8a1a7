"""Which points are on which lines and circles. Only the givens say so, and never the coordinates."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from ...language import definitions as defined
from ...language import description as basic
from ...language.description import Description, Region, sides_of
from ...language.terms import Comparison, Fact, Quantity, Statement, Term, quantities

Group = frozenset[str]
_IN_LINE = (basic.COLLINEAR, basic.BETWEEN, basic.ON_RAY, basic.MIDPOINT)
_CENTRES = (defined.INCENTRE, defined.CIRCUMCENTRE, defined.ORTHOCENTRE)


def lines_of(description: Description) -> list[Group]:
    """The points of each line that the text draws, measures or speaks of."""
    givens = [given.statement for given in description.givens]
    items: list[Term | Statement] = [*givens, *description.claims]
    items += [] if description.wanted is None else [description.wanted]
    facts = [given for given in givens if isinstance(given, Fact)]
    pairs = [*description.segments, *(pair for item in items for pair in _segments(item, description))]
    lines = _merged([*pairs, *(fact.points.split() for fact in facts if fact.predicate in _IN_LINE)], 2)
    while len(fewer := _merged([*lines, *_one_way(facts, lines, dict(description.circles))], 2)) < len(lines):
        lines = fewer
    return lines


def rings_of(description: Description) -> tuple[dict[str, Group], list[Group]]:
    """The points of each circle that has a name, and of those that only `Concyclic` speaks of."""
    named: dict[str, set[str]] = {name: set() for name, _ in description.circles}
    others = []
    for statement, *_ in description.givens:
        if isinstance(statement, Comparison):
            for radius, distance in (statement[1:], statement[:0:-1]) if statement.sign == "=" else ():
                if isinstance(radius, Quantity) and isinstance(distance, Quantity):
                    if (radius.attribute, distance.attribute) == (basic.RADIUS, basic.DISTANCE):
                        ends = set(distance.points.split()) - {dict(description.circles)[radius.points]}
                        named[radius.points] |= ends if len(ends) == 1 else set()
        elif statement.predicate in (defined.ON_CIRCLE, defined.TANGENT):
            names = statement.points.split()
            named[names[-1]].add(names[0])
        elif statement.predicate == basic.CONCYCLIC:
            others.append(statement.points.split())
    rings = _merged([*named.values(), *others], 3)
    whole = {name: max((r for r in rings if len(r & own) > 2), key=len, default=own) for name, own in named.items()}
    unnamed = [ring for ring in rings if len(ring) > 3 and ring not in whole.values()]
    return {name: frozenset(ring) for name, ring in whole.items()}, unnamed


def sides_touching(description: Description, circle: str) -> set[Group]:
    """The segments that touch the circle between their ends."""
    facts = [(s.predicate, s.points.split()) for s, *_ in description.givens if isinstance(s, Fact)]
    tangents = [names[:2] for kind, names in facts if kind == defined.TANGENT and names[2] == circle]
    between = (names for kind, names in facts if kind == basic.BETWEEN)
    return {frozenset((a, b)) for a, point, b in between if [point, a] in tangents or [point, b] in tangents}


def _merged(groups: Iterable[Iterable[str]], shared: int) -> list[Group]:
    """Groups with so many points in common are one."""
    done: list[Group] = []
    for group in map(frozenset, groups):
        while other := next((other for other in done if len(other & group) >= shared), None):
            done.remove(other)
            group |= other
        done += [group] * (len(group) > 1)
    return done


def _segments(item: Term | Statement, description: Description) -> Iterator[tuple[str, str]]:
    if isinstance(item, Fact):
        yield from _segments_of_fact(item.predicate, tuple(item.points.split()))
    for attribute, points in quantities(item):
        names = tuple(points.split())
        if attribute == basic.AREA:
            yield from sides_of(names)
        elif attribute in (basic.DISTANCE, basic.SIZE, basic.TURN):
            yield from sides_of(names)[:-1]
        elif attribute == basic.REGION:
            yield from _boundary(dict(description.regions)[points], dict(description.circles))


def _segments_of_fact(predicate: str, names: tuple[str, ...]) -> list[tuple[str, str]]:
    if predicate in defined.POLYGONS:
        return sides_of(names)
    if predicate in (basic.PARALLEL, basic.PERPENDICULAR):
        return sides_of(names)[::2]
    if predicate == basic.BISECTS:
        return [(names[1], end) for end in (names[0], *names[2:])]
    if predicate in (defined.SIMILAR, defined.CONGRUENT):
        return sides_of(names[: len(names) // 2]) + sides_of(names[len(names) // 2 :])
    if predicate in _CENTRES:
        return sides_of(names[1:]) + [(names[0], vertex) for vertex in names[1:]]
    if predicate == defined.MIRRORED:
        return [(names[2], names[3]), *((point, end) for point in names[:2] for end in names[2:])]
    return [(names[0], names[1])] if predicate == defined.TANGENT else []


def _boundary(region: Region, centres: dict[str, str]) -> Iterator[tuple[str, str]]:
    names = tuple(part for part in region.parts if isinstance(part, str))
    if region.kind == basic.FACE:
        yield from sides_of(names)
    elif region.kind == basic.SECTOR:
        yield from ((centres[names[0]], end) for end in names[1:])
    elif region.kind == basic.CAP:
        yield names[1], names[2]
    for part in region.parts:
        yield from _boundary(part, centres) if isinstance(part, Region) else ()


def _one_way(facts: list[Fact], lines: list[Group], centres: dict[str, str]) -> Iterator[Group]:
    """Through one point there is one parallel to a line, one perpendicular, and one bisector of an angle."""

    def line(*pair: str) -> Group:
        return next((found for found in lines if found >= set(pair)), frozenset(pair))

    ways: list[tuple[object, Group]] = []
    for predicate, points in facts:
        names = points.split()
        if predicate in (basic.PARALLEL, basic.PERPENDICULAR):
            first, second = line(*names[:2]), line(*names[2:])
            ways += [((predicate, first), second), ((predicate, second), first)]
        elif predicate == defined.TANGENT:
            ways.append(((basic.PERPENDICULAR, line(centres[names[2]], names[0])), line(*names[:2])))
        elif predicate == basic.BISECTS:
            ways.append(((names[1], frozenset(names[:3])), line(names[1], names[3])))
        elif predicate == defined.INCENTRE:
            ways += [((vertex, frozenset(names[1:])), line(vertex, names[0])) for vertex in names[1:]]
    for (way, first), (other, second) in combinations(ways, 2):
        if way == other and first & second and first in lines and second in lines:
            yield first | second
