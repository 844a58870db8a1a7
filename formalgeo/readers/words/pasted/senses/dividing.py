"""Bisecting, trisecting, and dividing in a ratio."""

from fractions import Fraction

from .....language.description import BISECTS, CONVEX, MIDPOINT, PERPENDICULAR, names_in, sides_of
from ..arithmetic import FULL, add, distance, size
from ..comparing import equate, identify, in_ratio
from ..frames import Frame, link, noun, pairs_in
from ..incidence import along, as_line, cross, declared, is_located, midpoint, name_of, on_line
from ..scene import Scene
from ..sizes import middle_of, sweep
from ..things import (
    BARE,
    RAY,
    SEGMENT,
    WHOLE_LINE,
    Amount,
    Angle,
    Arc,
    Circle,
    Group,
    Line,
    Misfit,
    Point,
    Thing,
    expect,
    is_hidden,
    members,
    points_of,
)
from .bisectors import behind, bisector


@link("bisect trisect", takes="at perpendicularly", whole=True)
def _bisect(s: Scene, subject: Thing, frame: Frame) -> None:
    at, square, mutual = frame.get("at"), frame.get("perpendicularly"), "" not in frame.slots
    if frame.word == "trisect":
        _trisect(s, subject, frame.get(""))
        return
    if mutual and at is not None and isinstance(subject, Line):  # "AB is bisected at M"
        s.state(MIDPOINT, name_of(s, at), *subject.ends)
        return
    pairs = pairs_in(subject, frame)
    for cutter, thing in pairs + [pair[::-1] for pair in pairs] * mutual:
        _halve(s, cutter, thing, name_of(s, at) if at else "")
        if square:
            s.state(PERPENDICULAR, *as_line(s, cutter).ends, *as_line(s, thing).ends)


def _halve(s: Scene, cutter: Thing, thing: Thing, at: str) -> None:
    if isinstance(thing, Line) and isinstance(cutter, Line) and {*thing.ends} == {*cutter.ends}:
        raise Misfit("a line does not bisect itself")
    if isinstance(thing, Amount):
        identify(s, as_line(s, cutter), bisector(s, behind(s, thing), outer=True))
        return
    if isinstance(thing, Angle):
        line = as_line(s, cutter)
        if thing.reflex:
            raise Misfit("only an angle of less than 180° is bisected")
        if not s.loose.isdisjoint(line.ends):
            on_line(s, thing.vertex, Line(*line.ends, WHOLE_LINE))
        line = s.now(line)
        if s.claiming and line.extent != RAY:  # either half of the line may be inside the angle
            if thing.vertex not in along(s, *line.ends):
                on_line(s, thing.vertex, Line(*line.ends, WHOLE_LINE))
            end = next(end for end in line.ends if end != thing.vertex)
            s.equate(size(thing.a, thing.vertex, end), size(end, thing.vertex, thing.b))
            return
        if thing.vertex not in line.ends:
            raise Misfit("a bisector begins at the vertex of its angle")
        s.state(BISECTS, thing.a, thing.vertex, thing.b, line.b if line.a == thing.vertex else line.a)
        return
    with s.defining():
        middle = (
            middle_of(s, thing)
            if isinstance(thing, Arc)
            else midpoint(s, *as_line(s, thing).ends)
            if s.claiming or not at
            else at
        )
    if at and not s.claiming and isinstance(thing, Line):
        s.state(MIDPOINT, at, *thing.ends)
    if isinstance(cutter, Point):
        if s.claiming:
            s.equate(distance(middle, cutter.name), Fraction(0))
        else:
            s.merge(middle, cutter.name)
        return
    line = as_line(s, cutter)
    shared = [end for end in along(s, *line.ends) if isinstance(thing, Line) and end in along(s, *thing.ends)]
    if shared and not s.claiming and shared[0] not in points_of(thing):
        s.merge(middle, shared[0])
    else:
        on_line(s, middle, line, crossing=True)
        if not s.claiming and line.extent == BARE:
            s.remember("later", (_end_at, line.b, middle, s.words))


def _end_at(s: Scene, end: str, middle: str) -> None:
    """In "AD bisects BC", where nothing else is said of where D is, it is the midpoint."""
    others = [g for g in s.givens if middle not in names_in(g.statement)]
    if is_hidden(middle) and not is_hidden(end) and not is_located(s, end, others) and declared(s):
        s.givens = tuple(g for g in s.givens if not {end, middle} <= {*names_in(g.statement)})
        s.merge(middle, end)
        s.assume(f"{end} is the midpoint")


def _trisect(s: Scene, cutters: Thing, thing: Thing | None) -> None:
    if len(members(cutters)) != 2:
        raise Misfit("two things trisect a third")
    if isinstance(thing, Angle):
        one, other = (next(p for p in as_line(s, line).ends if p != thing.vertex) for line in members(cutters))
        s.state(BISECTS, thing.a, thing.vertex, other, one)
        s.state(BISECTS, one, thing.vertex, thing.b, other)
        s.assume(f"{thing.vertex} ~ {one} is the trisector nearer to {thing.vertex} ~ {thing.a}")
        return
    (one, other), line = (name_of(s, point) for point in members(cutters)), as_line(s, thing)
    if s.kinds.isdisjoint(("closer", "nearer", "closest", "nearest", "between")):
        s.assume(f"{one} is the nearer to {line.a}")
    else:
        one, other = s.choose([(one, other), (other, one)])
    s.state(MIDPOINT, one, line.a, other)
    s.state(MIDPOINT, other, one, line.b)
    s.remember(("rival", one), other)
    s.remember(("rival", other), one)


@noun("trisection", whole=True)
def _trisection(s: Scene, frame: Frame) -> Thing:
    points = frame.name or Group((Point(s.point()), Point(s.point())))
    _trisect(s, points, as_line(s, frame.get("of")))
    return points


@link("divide", takes="ratio into at internally", whole=True)
def _divide(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.get("internally")
    if isinstance(frame.slots.get(""), Circle) and isinstance(subject, Group):
        circle, arcs = frame.get(""), members(frame.get("into"))
        names = tuple(name_of(s, point) for point in subject.items)
        if len(arcs) != len(names) or not all(isinstance(arc, Arc) and arc.circle == circle for arc in arcs):
            raise Misfit("so many points divide a circle into as many arcs")
        for arc, ends in zip(arcs, sides_of(names), strict=True):
            for end, name in zip(points_of(s.now(arc)), ends, strict=True) if is_hidden(points_of(arc)[0]) else ():
                s.merge(end, name)
        s.state(CONVEX, *names)
        s.equate(add(*(sweep(s, expect(arc, Arc)) for arc in arcs)), FULL, "the arcs make up the circle")
        return
    if isinstance(frame.slots.get(""), Circle) and len(members(frame.slots.get("into", subject))) == 2:
        if any(
            points_of(piece)[0] in names_in(given.statement)
            for piece in members(frame.get("into"))
            for given in s.givens
        ):
            raise Misfit("say which of the two regions or arcs is how large")
        s.remember("split", (frame.get(""), as_line(s, subject)))
        return
    line, ratio, pieces, at = frame.get(""), frame.get("ratio"), frame.get("into"), frame.get("at")
    line, subject = (subject, at) if line is None else (line, subject)
    line = as_line(s, line)
    point = subject.name if isinstance(subject, Point) else cross(s, subject, line, name_of(s, at) if at else "")
    if point in s.now(line).ends:
        raise Misfit("it meets that segment at an end, and does not divide it")
    on_line(s, point, Line(*line.ends, SEGMENT))
    cut_into(s, line, point, ratio, pieces)


def cut_into(s: Scene, line: Line, point: str, ratio: Thing | None, pieces: Thing | None) -> None:
    halves = s.now((Line(line.a, point), Line(point, line.b)))
    if ratio is not None:
        in_ratio(s, Group(halves), ratio)
    if pieces is not None:
        if len(members(pieces)) != 2:
            raise Misfit("a point cuts a segment into two pieces")
        known = [{*points_of(piece)} for piece in members(pieces)]
        if not all({*half.ends} in known for half in halves):
            for half, piece in zip(s.choose([halves, halves[::-1]]), members(pieces), strict=True):
                if isinstance(piece, Line):
                    identify(s, half, piece)
                else:
                    equate(s, half, piece)
