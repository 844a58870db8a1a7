"""From a scene to descriptions: what was left open is settled, and what was left unnamed is given a letter."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from string import ascii_uppercase

from ....language.description import (
    BETWEEN,
    BISECTS,
    COLLINEAR,
    CONVEX,
    POLYGON,
    SAME_SIDE,
    Description,
    corners_of,
    names_in,
    sides_of,
)
from ....language.terms import VARIABLE, Comparison, Statement, Term, quantities
from .arithmetic import distance
from .incidence import along, around, coordinates, declared, has_coordinates, is_located, is_placed, letter
from .mensuration import formulas_in
from .scene import Scene, plain
from .selection import rank
from .senses.enclosing import enclose
from .senses.settling import settle
from .things import MINOR, Angle, Arc, Circle, Line, Misfit, Thing, is_hidden, points_of, renamed

_PREFERRED = {"centre": "OIJKPQ", "vertex": ascii_uppercase, "other": "DEFGHKLMNPQRSTUVWXYZ"}


def complete(s: Scene) -> None:
    """Applies the conventions that depend on what the whole text has left unsaid."""
    for key, value in s.memory:
        if key == "sided":
            side, point, s.words = s.now(value)
            hosts = s.lately(Circle) or declared(s)
            if hosts:
                enclose(s, point, hosts[-1] if isinstance(hosts[0], Circle) else hosts[0], side == "inside")
        elif key == "later":
            finish, *things, s.words = s.now(value)
            finish(s, *things)
        elif key == "ranked":
            _rank_among_its_kind(s, *s.now(value))
    for given in s.givens:
        if given.statement[0] == BISECTS:
            a, vertex, b, end = names_in(given.statement)
            _end_bisector(s, end, Angle(a, vertex, b), given.words)
    for lines in [value for key, value in s.memory if key == "dropped"]:
        _drop(s, *s.now(lines))
    if "O" in s.points and any(has_coordinates(s, point) for point in s.points) and not _is_spoken_of(s, "O"):
        coordinates(s, "O", Fraction(0), Fraction(0))
        s.assume("O is the origin")
    _part_arcs(s)
    _letter_sides(s)
    for shape in declared(s):
        s.words = next((given.words for given in s.givens if {*shape.vertices} <= {*names_in(given.statement)}), "")
        settle(s, s.now(shape))


def _is_spoken_of(s: Scene, point: str) -> bool:
    """Whether the text does more with the point than name figures by it."""
    said = [
        given
        for given in s.givens
        if point in names_in(given.statement) and given.statement[0] not in (CONVEX, POLYGON)
    ]
    return point in dict(s.circles).values() or any(
        given.words not in {goal.words for goal in s.goals} for given in said
    )


def _rank_among_its_kind(s: Scene, thing: Thing, largest: bool) -> None:
    """ "A small circle" is smaller than the other circles."""
    for other in s.lately(type(thing)):
        if len(points_of(other)) == len(points_of(thing)) and s.recall(("introduced", other)):
            rank(s, thing, other, largest, strictly=True)


def _part_arcs(s: Scene) -> None:
    """Two arcs with no end in common are taken not to overlap."""
    arcs = [arc for arc in s.lately(Arc) if arc.kind == MINOR and not arc.via]
    for arc in arcs:  # nor does one pass a point that is listed elsewhere in the order round the circle
        rings = [row for row in s.facts(CONVEX) if (row[3:] or arcs[1:]) and {*row} <= {*around(s, arc.circle)}]
        for ring in (tuple(row) for row in rings if any({*side} == {arc.a, arc.b} for side in sides_of(tuple(row)))):
            s.state(
                SAME_SIDE,
                next(p for p in ring if p not in (arc.a, arc.b)),
                s.centre(arc.circle),
                arc.a,
                arc.b,
                presumed=True,
            )
    for one, other in permutations(arcs, 2):
        if one.circle == other.circle and not {one.a, one.b} & {other.a, other.b}:
            s.state(SAME_SIDE, other.a, s.centre(one.circle), one.a, one.b, presumed=True)


def _letter_sides(s: Scene) -> None:
    """In triangle ABC, a is BC, unless the text has another use for that letter."""
    shapes = declared(s)
    if len(shapes) != 1 or len(shapes[0].vertices) != 3:
        return
    said = [{*quantities(given.statement)} for given in s.givens if isinstance(given.statement, Comparison)]
    spoken = {q for found in said for q in found} | {q for goal in s.goals for q in goal.quantities()}
    sides = {letter(v.lower()): (a, b) for a, v, b in corners_of(shapes[0].vertices) if letter(v.lower()) in spoken}
    if not any(found & sides.keys() and any(q.attribute != VARIABLE for q in found) for found in said):
        for variable, ends in sides.items():
            s.equate(distance(*ends), variable)
            s.assume(f"{variable.points} is the side {' ~ '.join(ends)}")


def _drop(s: Scene, one: Line, other: Line, words: str) -> None:
    """In "AD ⊥ BC", where nothing else is said of where D is, it is the foot."""
    for line, base in ((one, other), (other, one)):
        start, end = sorted(line.ends, key=s.points.index)
        is_free = not is_hidden(end) and not is_located(s, end, s.givens, start)
        is_older = all(is_placed(s, p) for p in base.ends) and is_placed(s, start)
        if is_free and is_older and not along(s, *line.ends) & along(s, *base.ends):
            s.words = words
            s.state(COLLINEAR, *base.ends, end, presumed=True)
            return


def _end_bisector(s: Scene, end: str, angle: Angle, words: str) -> None:
    """In "AD bisects ∠BAC", where nothing else is said of where D is, it is on BC."""
    is_corner = any({angle.a, angle.vertex, angle.b} == {*shape.vertices} for shape in declared(s))
    if is_corner and not is_hidden(end) and not is_located(s, end, s.givens, angle.vertex):
        s.words = words
        s.state(BETWEEN, angle.a, end, angle.b, presumed=True)


def _vertices(s: Scene) -> set[str]:
    return {vertex for shape in declared(s) for vertex in shape.vertices}


def described(s: Scene, wanted: Term | None, claims: tuple[Statement, ...], parameters: tuple[str, ...]) -> Description:
    wanted, claims = s.now((wanted, claims))
    said = [given.statement for given in s.givens]
    spoken = {name for item in (*said, *claims, *([] if wanted is None else [wanted])) for name in names_in(item)}
    regions = tuple(value for key, value in s.memory if key == "region" and value[0] in spoken)
    spoken |= set(re.findall(r"'([^']+)'", repr(regions)))
    circles = tuple((name, centre) for name, centre in s.circles if name in spoken)
    points = tuple(point for point in s.points if point in spoken or any(point == centre for _, centre in circles))
    names = _letters(s, points, circles, spoken)
    defined = {name for item in said for name in names_in(item)}
    defined |= {centre for name, centre in circles if name in defined}
    if any(name in points and name not in defined for claim in claims for name in names_in(claim)):
        raise Misfit("what is to be proved speaks of a point that the text does not define")

    def final(item: Statement) -> Statement:
        item = renamed(item, names)
        return Comparison(item.sign, plain(item.left), plain(item.right)) if isinstance(item, Comparison) else item

    def sentence(text: str) -> str:
        return renamed(text, names).replace(" ~ ", "").replace(" ,", ",")

    givens = {
        final(g.statement): g._replace(statement=final(g.statement), reason=sentence(g.reason))
        for g in sorted(s.givens, key=lambda g: not g.presumed)
    }
    order = dict.fromkeys(final(given.statement) for given in s.givens)
    noted = [renamed(value, names) for key, value in s.memory if key == "formula"]
    wanted, claims = None if wanted is None else plain(renamed(wanted, names)), tuple(map(final, claims))
    used = formulas_in(noted, [*order, *claims, *([] if wanted is None else [wanted])])
    nouns = ((" ".join(renamed(points, names)), noun) for points, noun in _nouns(s))
    return Description(
        points=renamed(points, names),
        circles=renamed(circles, names),
        givens=tuple(givens[statement] for statement in order if not _is_idle(statement)),
        wanted=wanted,
        claims=claims,
        hidden=frozenset(names.values()),
        parameters=tuple(letter for letter in parameters if letter in spoken),
        regions=renamed(regions, names),
        segments=renamed(tuple(ends for ends in s.segments if {*ends} <= {*points} and ends[0] != ends[1]), names),
        conventions=tuple(sentence(text) for text in s.conventions if "#" not in renamed(text, names)),
        case=", and ".join(map(sentence, s.case)),
        unit=s.unit,
        bearings=renamed(tuple(way for way in s.recall("bearings") or () if {*way[:2]} <= {*points}), names),
        formulas=tuple(formula._replace(name=sentence(formula.name)) for formula in used),
        nouns=tuple(dict.fromkeys(pair for pair in nouns if "#" not in pair[0])),
        conversions=tuple(dict.fromkeys(value for key, value in s.memory if key == "converted")),
    )


def _nouns(s: Scene) -> Iterator[tuple[tuple[str, ...], str]]:
    """For the things that have a name which the text does not give."""
    for noun, thing in s.mentions:
        if noun and any(map(is_hidden, points_of(thing))) and not isinstance(thing, Angle):
            yield points_of(thing), noun.replace("_", " ")
    yield from (((value[0],), value[1]) for key, value in s.memory if key == "stands for")


def _is_idle(statement: Statement) -> bool:
    if isinstance(statement, Comparison):
        return statement.left == statement.right and statement.sign != ">"
    return statement.predicate == COLLINEAR and len(set(statement.points.split())) < 3


def _letters(
    s: Scene, points: tuple[str, ...], circles: tuple[tuple[str, str], ...], spoken: set[str]
) -> dict[str, str]:
    names: dict[str, str] = {}
    taken = {name for name in (*s.points, *spoken, *s.labels) if not is_hidden(name)}

    def give(old: str, candidates: Iterator[str]) -> None:
        names[old] = next(name for name in candidates if name not in taken)
        taken.add(names[old])

    centres, vertices = {centre for _, centre in circles}, _vertices(s)
    for point in sorted(filter(is_hidden, points), key=lambda name: (name not in vertices, name not in centres)):
        first = _PREFERRED[
            "vertex" if point in vertices else "centre" if point in centres else "other" if vertices else "vertex"
        ]
        give(point, (letter + index for index in ("", "_1", "_2", "_3") for letter in first + ascii_uppercase))
    for circle, centre in circles:
        give(circle, (f"⊙{names.get(centre, centre)}{mark}" for mark in ("", *(f"_{n}" for n in range(2, 99)))))
    for name in sorted(name for name in spoken if name[:2] in ("#v", "#r")):
        letter = name[2] if name[1] == "v" else "R"
        give(name, iter((letter, *(f"{letter}_{n}" for n in range(1, 99)))))
    return names
