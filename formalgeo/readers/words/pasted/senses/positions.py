"""Where a point is: on, through, between, beyond, and in what order."""

from .....language.definitions import REGULAR
from .....language.description import (
    BETWEEN,
    COLLINEAR,
    CONVEX,
    DISTINCT,
    MIDPOINT,
    ON_RAY,
    SAME_SIDE,
    names_in,
    sides_of,
)
from ..arithmetic import distance
from ..comparing import identify
from ..frames import LINKS, Frame, link, pairs_in
from ..incidence import along, around, as_circle, as_line, name_of, on_line, put
from ..scene import Scene
from ..things import (
    BARE,
    HALF,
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
    Polygon,
    Sector,
    Spoke,
    Thing,
    expect,
    is_hidden,
    members,
    points_of,
)
from ..values import polygon
from .enclosing import enclose, off
from .polygon_parts import base_of


def locus(s: Scene, thing: Thing) -> Thing:
    """ "The circumference" is also the circle itself."""
    return (s.recall(("rim", thing.term)) if isinstance(thing, Amount) else None) or thing


@link("on", takes="order clockwise anticlockwise", whole=True)
def _on(s: Scene, subject: Thing, frame: Frame) -> None:
    place, ordered = frame.get(""), frame.get("order", "clockwise", "anticlockwise")
    frame.get("order")
    if isinstance(place, Group) and not place.ordered and all(_has_one_of(shape, place) for shape in members(subject)):
        return  # "squares ABDE and ACFG on the sides of ABC"
    for thing, where in pairs_in(subject, Frame("on", {"": place})):
        where = locus(s, where)
        if isinstance(thing, Point):
            if isinstance(where, Line) and thing.name in where.ends:
                s.cannot_be("that point is an end of the line")
            put(s, thing.name, where)
        elif isinstance(thing, Polygon) and isinstance(where, Line):
            _stand_on(s, thing, where)
        elif isinstance(thing, Sector) and thing.arc.kind == HALF:
            identify(s, as_line(s, where), Line(*points_of(thing)))
        elif isinstance(thing, Arc) and where == thing.circle:
            continue
        else:
            lie_along(s, as_line(s, thing), as_line(s, where))
    if ordered or s.recall("in order"):
        _order(s, subject, Frame("order"))


def _has_one_of(shape: Thing, sides: Group) -> bool:
    return isinstance(shape, Polygon) and any({*points_of(side)} <= {*shape.vertices} for side in sides.items)


@link("spaced", takes="on about order", whole=True)
def _spaced(s: Scene, subject: Thing, frame: Frame) -> None:
    names, place = [name_of(s, point) for point in members(subject)], locus(s, frame.get("on", "about") or subject)
    frame.get("order")
    s.assume(f"{', '.join(names)} are in order")
    if len(names) < 3 or not isinstance(place, Circle | Line):
        raise Misfit("three points or more are equally spaced on a circle or a line")
    for name in names:
        put(s, name, place)
    if isinstance(place, Circle):
        s.state(REGULAR, *names)
    for before, name, after in zip(names, names[1:], names[2:], strict=False) if isinstance(place, Line) else ():
        s.state(MIDPOINT, name, before, after)


def _stand_on(s: Scene, shape: Polygon, base: Line) -> None:
    shape = s.now(shape)
    if not any({*side} == {*base.ends} for side in sides_of(shape.vertices)):
        identify(s, base, Line(*shape.vertices[:2]))
    if "base" in s.kinds and len(shape.vertices) == 3:
        base_of(s, s.now(shape), s.now(base.ends))


def lie_along(s: Scene, line: Line, other: Line) -> None:
    for end in line.ends:
        if end in other.ends:
            continue
        shared = [p for row in s.facts(COLLINEAR) if row[2] == end for p in row[:2] if p in along(s, *other.ends)]
        if is_hidden(end) and len(shared) == 1:  # it is on two lines, and so at their corner
            s.merge(end, shared[0])
            continue
        if not is_hidden(end) or other.extent not in (BARE, SEGMENT):
            on_line(s, end, other)
            continue
        s.state(COLLINEAR, *other.ends, end)  # it may be one of the other's ends
        for far in other.ends:
            s.exceed(distance(*other.ends), distance(far, end), strictly=False)


@link("order clockwise anticlockwise", whole=True)
def _order(s: Scene, subject: Thing, frame: Frame) -> None:
    names = [name_of(s, point) for point in members(subject)]
    if len(names) > 1 and {*names} <= along(s, *names[:2]):
        for row in zip(names, names[1:], names[2:], strict=False):
            s.state(BETWEEN, *row)
        ends = next((row[::2] for row in s.facts(BETWEEN) if row[1] == names[0]), None)
        if len(names) == 2 and ends:
            s.state(BETWEEN, ends[0], *names)
    elif any({*names} <= {*around(s, Circle(name))} for name, _ in s.circles):
        s.state(CONVEX, *names)
    else:
        s.remember("in order")  # on a line or circle that is yet to come


@link("in_order", whole=True)
def _in_the_order(s: Scene, subject: Thing, frame: Frame) -> None:
    _order(s, frame.get(""), frame)
    if s.recall("in order"):
        raise Misfit("say first on what line or circle the points are")


@link("pass")
def _pass(s: Scene, subject: Thing, frame: Frame) -> None:
    if "" in frame.slots:
        _through(s, subject, frame)


@link("through contain from", takes="to")
def _through(s: Scene, subject: Thing, frame: Frame) -> None:
    points = [frame.get(""), frame.get("to")]
    if frame.word == "from" and isinstance(subject, Circle):
        raise Misfit("a circle does not start from a point")
    if points[0] is None:
        raise Misfit("it is not said what it passes through")
    if isinstance(points[1], Line | Spoke) and isinstance(subject, Line):  # from A to BC
        far = next(end for end in subject.ends[::-1] if end != name_of(s, points[0]))
        on_line(s, far, Line(*as_line(s, points.pop()).ends, WHOLE_LINE))
    elif isinstance(points[1], Circle | Sector) and isinstance(subject, Line):
        if not along(s, *subject.ends) & {*around(s, as_circle(points.pop()))}:
            raise Misfit("it is not said how the line meets the circle")
    is_unnamed = isinstance(subject, Line) and subject.extent == SEGMENT and all(map(is_hidden, s.now(subject).ends))
    if (is_unnamed or isinstance(subject, Sector | Arc)) and points[-1] is not None and len(points) == 2:
        identify(s, Line(*(name_of(s, point) for point in points)), subject)
        return
    for point in filter(None, points):
        if isinstance(point, Line) and isinstance(subject, Circle) and {*point.ends} <= {*around(s, subject)}:
            continue  # it has that chord
        if isinstance(point, Line | Spoke) and frame.word == "contain":
            identify(s, point, Line(*expect(subject, Line).ends, WHOLE_LINE))
        elif isinstance(subject, Line) and all(map(is_hidden, s.now(subject).ends)) and frame.word == "from":
            s.merge(s.now(subject).a, name_of(s, point))
        elif (
            isinstance(subject, Line)
            and subject.extent == SEGMENT
            and frame.word == "from"
            and is_hidden(s.now(subject).b)
        ):
            s.merge(s.now(subject).b, name_of(s, point))
        else:
            put(s, name_of(s, point), locus(s, subject), crossing=True)


@link("join", takes="to have together", whole=True)
def _join(s: Scene, subject: Thing, frame: Frame) -> None:
    joined, to = frame.get(""), frame.get("to", "have")
    frame.get("together")
    if joined is None and isinstance(to, Polygon):  # "are joined to form a triangle"
        LINKS["#enclose"].handler(s, subject, to)
        return
    middles = {row[0] for row in s.facts(MIDPOINT)}
    if (
        joined is None
        and to is None
        and members(subject)[2:]
        and all(name_of(s, p) in middles for p in members(subject))
    ):
        s.mention("", polygon(s, tuple(name_of(s, point) for point in members(subject))))
        return
    if joined is None:  # "AB is joined", "join A to B"
        for one, other in (
            pairs_in(subject, Frame("joined", {"": to})) if isinstance(members(subject)[0], Point) else ()
        ):
            s.draw(name_of(s, one), name_of(s, other))
        return
    ends = [name_of(s, end) for thing in (joined, to) if thing for end in members(thing)]
    if len(ends) != 2:
        raise Misfit("a line joins two points")
    identify(s, Line(*ends), as_line(s, subject))
    s.draw(*ends)


@link("between", whole=True)
def _is_between(s: Scene, subject: Thing, frame: Frame) -> None:
    bounds = members(frame.get(""))
    if len(bounds) == 2 and all(isinstance(line, Line) for line in bounds):
        rays = [as_line(s, line).ends for line in bounds]
        if rays[0][0] == rays[1][0]:
            enclose(s, subject, Angle(rays[0][1], *rays[1]), inside=True)
            return
        for one, other in (bounds, bounds[::-1]):
            s.state(SAME_SIDE, name_of(s, subject), off(s, other, as_line(s, one)), *as_line(s, one).ends)
        return
    ends = [name_of(s, end) for end in bounds]
    if len(ends) != 2:
        raise Misfit("a point is between two others")
    for thing in members(subject):
        if isinstance(thing, Line):
            identify(s, Line(*ends), thing)
        elif any({name_of(s, thing), *ends} <= {*around(s, Circle(name))} for name, _ in s.circles):
            raise Misfit("say on which arc the point is")
        else:
            s.state(BETWEEN, ends[0], name_of(s, thing), ends[1])


@link("not_between", whole=True)
def _is_not_between(s: Scene, subject: Thing, frame: Frame) -> None:
    point, ends = name_of(s, subject), [name_of(s, end) for end in members(frame.get(""))]
    if len(ends) != 2 or point not in along(s, *ends):
        raise Misfit("say first that the three points are on one line")
    s.state(BETWEEN, *s.choose([ends, ends[::-1]]), point)


@link("beyond")
def _beyond(s: Scene, subject: Thing, frame: Frame) -> None:
    point, past = name_of(s, subject), name_of(s, frame.get(""))
    rows = [row for row in s.facts(COLLINEAR, ON_RAY) if row[2] == point and past in row[:2]]
    if not rows:
        raise Misfit("it is not said on which line")
    s.givens = tuple(g for g in s.givens if not (g.presumed and point in names_in(g.statement)))
    s.state(BETWEEN, rows[-1][rows[-1][0] == past], past, point)


@link("nearer", takes="than")
def _nearer(s: Scene, subject: Thing, frame: Frame) -> None:
    point, end = name_of(s, subject), name_of(s, frame.get(""))
    rows = [row for row in s.facts(BETWEEN) if row[1] == point and end in row]
    rivals = [name for row in s.facts(DISTINCT) if point in row for name in row if name != point]
    rivals += [s.recall(("rival", point))] * bool(s.recall(("rival", point)))
    if rivals:
        s.exceed(distance(rivals[-1], end), distance(point, end))
    elif rows:
        s.exceed(distance(point, rows[0][2 * (rows[0][0] == end)]), distance(point, end))
    else:
        raise Misfit("it is not said what it is nearer than")


@link("different avoid", whole=True)
def _different(s: Scene, subject: Thing, frame: Frame) -> None:
    others = frame.get("")
    pairs = [(a, b) for a in members(subject) for b in members(others)] if others else pairs_in(subject, frame)
    for one, other in pairs:
        if isinstance(one, Point):
            s.state(DISTINCT, one.name, name_of(s, other))
        elif isinstance(one, Circle) and s.centre(one) != s.centre(as_circle(other)):
            s.state(DISTINCT, s.centre(one), s.centre(as_circle(other)), presumed=True)
