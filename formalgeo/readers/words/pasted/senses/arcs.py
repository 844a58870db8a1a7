"""Arcs, sectors and segments of a circle."""

import re

from .....language.description import CONVEX, DISTINCT, MIDPOINT, SAME_SIDE
from ..arithmetic import RIGHT, STRAIGHT, size
from ..frames import Frame, noun
from ..incidence import around, as_circle, as_line, declared, name_of, on_circle
from ..reference import owners
from ..scene import Scene
from ..sizes import sweep
from ..syntax import Label
from ..things import (
    HALF,
    MAJOR,
    MINOR,
    TURNING,
    Amount,
    Angle,
    Arc,
    Cap,
    Circle,
    Line,
    Misfit,
    Point,
    Polygon,
    Sector,
    Thing,
    expect,
    is_hidden,
    members,
    points_of,
)
from .circles import circle_for, introduced


@noun("arc", takes="of in on contain avoid", refers=(Label,))
def _arc(s: Scene, frame: Frame) -> Thing:
    owner = frame.slots.get("of") or frame.owner
    if isinstance(owner, Sector | Cap) or (
        owner is None and frame.name is None and s.lately(Sector, Cap) and frame.phrase.determiner != "a"
    ):
        return owners(s, frame, Sector, Cap)[0].arc
    frame.slots |= {"of": on} if (on := frame.get("on")) else {}
    return arc_named(s, frame)


def arc_named(s: Scene, frame: Frame) -> Arc:
    name, frame.name = frame.name, None
    major, minor = frame.has("major", "longest"), frame.has("minor", "shortest")
    if isinstance(name, Arc):
        return name
    points = points_of(name) if name is not None else ()
    if isinstance(frame.slots.get("of"), Line):
        points = frame.get("of").ends
    is_own = (
        frame.word == "sector"
        and frame.phrase.determiner == "a"
        and isinstance(s.subject, Circle)
        and not (frame.slots or frame.owner or points)
    )
    circle = s.circle() if is_own and re.search("inscribed|inside|within", s.words) else circle_for(s, frame, points)
    if frame.has("intercepted"):
        angle = next(iter(s.lately(Angle)), None) or expect(None, Angle)
        points = points or (angle.a, angle.b)
        frame.slots |= {"avoid": Point(angle.vertex)} if angle.vertex in around(s, circle) else {}
    if not points and (major or minor) and (earlier := _last_chord(s, circle)):
        points = earlier
    if len(points) not in (0, 2, 3):
        raise Misfit("an arc is named by two points or three")
    for point in points:
        on_circle(s, point, circle)
    if not points:
        arc = Arc(circle, on_circle(s, s.point(), circle), on_circle(s, s.point(), circle), TURNING)
        s.state(DISTINCT, arc.a, arc.b)
        if major or minor:
            s.exceed(*((sweep(s, arc), STRAIGHT) if major else (STRAIGHT, sweep(s, arc))))
        return arc
    a, b = points[0], points[-1]
    via, avoided = points[1:-1] or points_of(frame.get("contain") or Amount(RIGHT)), frame.get("avoid")
    avoided = _opposite_vertex(s, circle, a, b) if avoided is True else avoided
    for point in (*via, *(points_of(avoided) if avoided and s.recall(("unspoken", circle)) else ())):
        on_circle(s, point, circle)  # with no circle spoken of, it is the one through all three
    known = [x.arc for x in s.lately(Sector) if {a, b} == {x.arc.a, x.arc.b} and x.arc.circle == circle]
    known += [x for x in s.lately(Arc) if {a, b} == {x.a, x.b} and x.circle == circle and x.kind == TURNING]
    if known and not (via or avoided or major or minor):
        return known[0]
    is_diameter = any(row[0] == s.centre(circle) and {*row[1:]} == {a, b} for row in s.facts(MIDPOINT))
    cycle = [label.points for label in frame.phrase.labels]
    if len(cycle) > 2 and all(len(x) == 2 and x[1] == y[0] for x, y in zip(cycle, cycle[1:] + cycle[:1], strict=True)):
        for point, _ in cycle:  # arcs that go once round the circle
            on_circle(s, point, circle)
        s.state(CONVEX, *(point for point, _ in cycle))
        avoided = next(Point(point) for point, _ in cycle if point not in (a, b))
    kind = f"not {name_of(s, avoided)}" if avoided else HALF if is_diameter else MAJOR if major else MINOR
    if kind == MINOR and not (minor or via):
        s.assume(f"arc {a} ~ {b} is the minor arc")
    if major and via:
        s.state(SAME_SIDE, via[0], s.centre(circle), a, b)
    return Arc(circle, a, b, kind, "".join(via))


def _opposite_vertex(s: Scene, circle: Circle, a: str, b: str) -> Point:
    holding = [shape for shape in declared(s) if len(shape.vertices) == 3 and {a, b} <= {*shape.vertices}]
    thirds = [vertex for shape in holding for vertex in shape.vertices if vertex not in (a, b)]
    thirds = [vertex for vertex in thirds if vertex in around(s, circle)] or thirds
    if len(thirds) != 1:
        raise Misfit("say which point the arc does not contain")
    return Point(thirds[0])


def _last_chord(s: Scene, circle: Circle) -> tuple[str, ...]:
    things = (points_of(thing) for thing in s.lately(Line, Arc, Sector, Cap))
    return next((ends for ends in things if {*ends} <= {*around(s, circle)}), ())


@noun("sector", takes="of in make bound by", refers=(Label,))
def _sector(s: Scene, frame: Frame) -> Thing:
    _take_boundary(s, frame)
    if isinstance(frame.name, Polygon):
        names = frame.name.vertices
        centres = [name for name in names if name in dict(s.circles).values() or name in s.centres]
        centre = centres[0] if centres else "O" if "O" in names else ""
        if not centre or len(names) > 4:
            raise Misfit("say which point is the centre of the sector")
        if not any(known == centre for _, known in s.circles):
            stated = as_circle(frame.slots["of"]) if "of" in frame.slots else next(iter(s.lately(Circle)), None)
            if stated and is_hidden(s.centre(stated)):
                s.merge(s.centre(stated), centre)
            else:
                s.mention("circle", introduced(s, s.circle(centre)))
        frame.get("of", "in")
        frame.owner = Circle(next(circle for circle, known in s.circles if known == centre))
        ends = [name for name in names if name != centre]
        frame.name = Line(*ends) if len(ends) == 2 else Polygon(tuple(ends))
        sector = Sector(arc_named(s, frame))
        s.remember(("region named", frozenset(names)), sector)
    else:
        if frame.has("corresponding") and "major" not in frame.adjectives:
            frame.adjectives.append("minor")
        arcs = s.lately(Arc) if frame.phrase.determiner == "the" and not (frame.adjectives or frame.name) else []
        sector = Sector(arcs[0] if arcs else arc_named(s, frame))
    for end in points_of(sector):
        s.draw(s.centre(sector.arc.circle), end)
    s.remember(("introduced", sector))
    return sector


def _take_boundary(s: Scene, frame: Frame) -> None:
    """ "Cut off by AB" and "formed by the arc" name a sector or segment."""
    if frame.get("remove", "make", "bound") and "by" in frame.slots:
        parts = members(frame.get("by"))
        arcs = [part for part in parts if isinstance(part, Arc)]
        ends = [p for part in parts for p in points_of(s.now(part)) if p not in dict(s.circles).values()]
        if not arcs and len({*ends}) != 2:
            raise Misfit("name the two ends of its arc")
        frame.name = arcs[0] if arcs else Line(*dict.fromkeys(ends))


@noun("#cap")
def _cap(s: Scene, frame: Frame) -> Thing:
    _take_boundary(s, frame)
    if frame.has("corresponding") or not {"minor", "major", "longest", "shortest"} & {*frame.adjectives}:
        frame.adjectives += ["minor"] * ("major" not in frame.adjectives)
    s.draw(*points_of(cap := Cap(arc_named(s, frame))))
    return cap


@noun("semicircle quadrant", takes="of on", refers=(Label,))
def _part_circle(s: Scene, frame: Frame) -> Thing:
    name, frame.name = frame.name, None
    whole, base = frame.get("of"), frame.get("on")
    points = points_of(name) if name is not None and not isinstance(name, Label) else ()
    centre = next(
        (p for p in points if len(points) == 1 or (frame.word == "quadrant" and (p == "O" or p in s.centres))), ""
    )
    known = [sector for sector in s.lately(Sector) if centre and s.centre(sector.arc.circle) == centre]
    if known:
        return known[0]
    circle = as_circle(whole) if whole else s.circle(centre)
    ends = (
        as_line(s, base).ends if base else tuple(point for point in points if point != centre) or (s.point(), s.point())
    )
    for end in ends:
        on_circle(s, end, circle)
    a, b = ends[0], ends[-1]
    if frame.word == "semicircle":
        s.state(MIDPOINT, s.centre(circle), a, b)
    else:
        s.equate(size(a, s.centre(circle), b), RIGHT)
    s.draw(a, s.centre(circle))
    s.draw(b, s.centre(circle))
    sector = Sector(Arc(circle, a, b, HALF if frame.word == "semicircle" else MINOR, "".join(ends[1:-1])))
    s.remember(("introduced", sector))
    s.remember(("region named", frozenset(points)), sector)
    return sector
