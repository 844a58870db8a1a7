"""Parallel, perpendicular, collinear, concyclic, concurrent, and how far apart."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from .....language.description import BETWEEN, COLLINEAR, CONCYCLIC, PARALLEL, PERPENDICULAR, names_in
from .....language.terms import ZERO
from ..arithmetic import STRAIGHT, add, distance, squared
from ..comparing import equate
from ..frames import Frame, link, pairs_in
from ..incidence import as_line, cross, name_of, points_on, put, radius
from ..scene import Scene
from ..sizes import amount_of
from ..things import BARE, WHOLE_LINE, Amount, Angle, Circle, Group, Line, Misfit, Thing, is_hidden, members, points_of
from .lines import meet_square
from .measures import apart


@link("parallel", takes="to have", whole=True)
def _parallel(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if (other := frame.get("to", "have")) else {}
    for one, other in pairs_in(subject, frame):
        s.state(PARALLEL, *as_line(s, one).ends, *as_line(s, other).ends)
    s.subject = subject


@link("perpendicular perpendicularly", takes="to at on", whole=True)
def _perpendicular(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if "" not in frame.slots and (other := frame.get("to", "on")) else {}
    at, pairs = frame.get("at"), pairs_in(subject, frame)
    if at is not None and len(members(at)) != len(pairs):
        raise Misfit("the lists are not of one length")
    for index, pair in enumerate(pairs):
        if isinstance(pair[0], Circle) and isinstance(pair[1], Circle) and at is None:  # they are orthogonal
            gap = distance(s.centre(pair[0]), s.centre(pair[1]))
            s.equate(squared(gap), add(squared(radius(pair[0])), squared(radius(pair[1]))))
            continue
        one, other = (as_line(s, thing) for thing in pair)
        s.state(PERPENDICULAR, *one.ends, *other.ends)
        if at is not None:
            meet_square(s, one, other, name_of(s, members(at)[index]))
        elif not s.claiming:
            s.remember("dropped", (one, other, s.words))


@link("collinear", takes="have order", whole=True)
def _collinear(s: Scene, subject: Thing, frame: Frame) -> None:
    if isinstance(subject, Group) and all(isinstance(item, Amount | Angle) for item in subject.items):
        s.equate(add(*(amount_of(s, item).term for item in subject.items)), STRAIGHT, "angles on a straight line")
        return
    names = [name_of(s, point) for thing in (subject, frame.get("have")) if thing for point in members(thing)]
    if len(names) < 3:
        raise Misfit("three points or more are said to be collinear")
    for name in names[2:]:
        s.state(COLLINEAR, *names[:2], name)
    if frame.get("order") or s.recall("in order"):
        for row in zip(names, names[1:], names[2:], strict=False):
            s.state(BETWEEN, *row)


@link("concyclic", whole=True)
def _concyclic(s: Scene, subject: Thing, frame: Frame) -> None:
    names = [point for thing in members(subject) for point in points_of(thing)]
    if len(names) < 4:
        raise Misfit("four points or more are said to be concyclic")
    for name in names[3:]:
        s.state(CONCYCLIC, *names[:3], name)


@link("concurrent", takes="at on", whole=True)
def _concurrent(s: Scene, subject: Thing, frame: Frame) -> None:
    at, place = frame.get("at"), frame.get("on")
    curves = [c if isinstance(c, Circle) else Line(*as_line(s, c).ends, WHOLE_LINE) for c in members(subject)]
    curves += [Line(*place.ends, WHOLE_LINE) if isinstance(place, Line) and place.extent == BARE else place] * bool(
        place
    )
    if len(curves) < 3:
        raise Misfit("three lines or more are said to be concurrent")
    if at is not None and s.claiming and any(name_of(s, at) in names_in(given.statement) for given in s.givens):
        point, rest = name_of(s, at), curves
    else:
        one, other = _meeting_once(s, curves) if s.claiming else curves[:2]
        rest = [curve for curve in curves if curve not in (one, other)]
        with s.defining():
            point = cross(s, one, other, name_of(s, at) if at else "", again=True)
    for curve in rest:
        put(s, point, curve)


def _meeting_once(s: Scene, curves: Sequence[Thing]) -> tuple[Thing, Thing]:
    """Two that have just one point in common, apart from one that the text has named and the others lack."""
    pairs = [pair for pair in combinations(curves, 2) if all(isinstance(c, Line | Circle) for c in pair)]
    for one, other in sorted(pairs, key=lambda pair: sum(isinstance(curve, Circle) for curve in pair)):
        shared = points_on(s, one) & points_on(s, other)
        if isinstance(one, Line) and isinstance(other, Line):
            return one, other
        if len(shared) == 1 and not any(map(is_hidden, shared)):
            return one, other
    raise Misfit("name the point where two of them meet, and claim that the others pass through it")


@link("coincident", whole=True)
def _coincident(s: Scene, subject: Thing, frame: Frame) -> None:
    for one, other in pairs_in(subject, frame):
        s.equate(distance(name_of(s, one), name_of(s, other)), ZERO)


@link("equidistant", takes="from as", whole=True)
def _equidistant(s: Scene, subject: Thing, frame: Frame) -> None:
    others = [item for thing in (frame.get("", "from"), frame.get("as")) if thing for item in members(thing)]
    these = list(members(subject))
    if len(others) < 1 or (len(others) > 1) == (len(these) > 1):
        raise Misfit("one thing is equidistant from several")
    one, many = (these[0], others) if others[1:] else (others[0], these)
    for a, b in pairwise(many):
        s.equate(apart(s, one, a), apart(s, one, b))


@link("away", whole=True)
def _away(s: Scene, subject: Thing, frame: Frame) -> None:
    pairs, sizes = pairs_in(subject, frame), members(frame.amount or Group(()))
    if len(sizes) not in (1, len(pairs)):
        raise Misfit("the lists are not of one length")
    for (one, other), size in zip(pairs, sizes * len(pairs), strict=False):
        equate(s, Amount(apart(s, one, other), 1), size)
