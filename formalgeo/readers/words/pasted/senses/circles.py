"""Circles, with their centres, radii and chords."""

from dataclasses import replace
from functools import partial

from .....language.description import DISTINCT, MIDPOINT
from ..comparing import identify
from ..frames import NOUNS, Frame, Option, noun
from ..incidence import around, as_circle, cross, midpoint, on_circle
from ..reference import its, of_owner, owners
from ..scene import Scene
from ..syntax import Label
from ..things import (
    HALF,
    SEGMENT,
    Arc,
    Cap,
    Circle,
    Gon,
    Group,
    Line,
    Misfit,
    Patch,
    Point,
    Polygon,
    Sector,
    Spoke,
    Thing,
    expect,
    grouped,
    is_hidden,
    members,
    points_of,
    segment,
)
from .cevians import centre_of
from .lines import meeting
from .shapes import as_polygon, circumcircle, is_a

ROUND = (Circle, Sector, Arc, Cap)


@noun("circle", takes="", refers=(Circle,))
def circle(s: Scene, frame: Frame) -> Thing:
    name, frame.name = frame.name, None
    if isinstance(name, Circle):
        return name
    if isinstance(name, Polygon):
        return circumcircle(s, name)
    if isinstance(name, Point):
        known = [circle for circle, centre in s.circles if centre == name.name]
        is_new = frame.phrase.determiner == "a" and frame.phrase.labels == ()
        if known and not is_new:
            return Circle(known[0])
        if _is_a_label(s, frame, name.name):
            s.points = tuple(point for point in s.points if point != name.name)
            s.remember(("label", name.name), circle := s.circle())
            return introduced(s, circle)
        if (unspoken := _unspoken(s)) is not None and is_hidden(s.centre(unspoken)):
            s.merge(s.centre(unspoken), name.name)
            return unspoken
        return introduced(s, s.circle(name.name))
    if name is not None and not isinstance(name, Label):
        raise Misfit("a circle is named by its centre")
    is_drawn_anew = any(k.word in ("through", "pass") for k in frame.phrase.links)
    if (unspoken := _unspoken(s)) is not None and not (is_drawn_anew and around(s, unspoken)[2:]):
        return unspoken
    return introduced(s, s.circle())


def _unspoken(s: Scene) -> Circle | None:
    """The circle of a chord or tangent that was spoken of before it."""
    circle = next((circle for circle in s.lately(Circle) if s.recall(("unspoken", circle))), None)
    s.remember(("unspoken", circle), False)
    return circle


def _is_a_label(s: Scene, frame: Frame, name: str) -> bool:
    """In "circle C with centre O", and in C_1, the letter is the circle's own."""
    centred = any(k.word == "centre" or (k.object and "'centre'" in repr(k.object)) for k in frame.phrase.links)
    centred = centred and f"points=('{name}',)" not in repr(frame.phrase.links)
    return bool(frame.phrase.labels) and (centred or name.startswith("C_") or name in s.labels)


def introduced(s: Scene, circle: Circle) -> Circle:
    s.remember(("introduced", circle))
    return circle


def circle_for(s: Scene, frame: Frame, points: tuple[str, ...] = ()) -> Circle:
    """The circle that a chord, arc or tangent belongs to. A text may leave it to be understood."""
    found = [as_circle(owner.arc if isinstance(owner, Cap) else owner) for owner in owners(s, frame, *ROUND)]
    found = list(dict.fromkeys(found))
    holding = [circle for circle in found if points and {*points} <= {*around(s, circle), s.centre(circle)}]
    if not found:
        with s.defining():
            s.mention("circle", circle := introduced(s, s.circle()))
        s.remember(("unspoken", circle))
        return circle
    touching = [circle for circle in found if {*points} & {*around(s, circle), s.centre(circle)}]
    if len(holding or touching or found) > 1 and not holding and s.recall(("several", "circle")):
        raise Misfit(f"there is more than one circle; say which this {frame.word} belongs to")
    return (holding or touching or found)[0]


@noun("centre")
def _centre(s: Scene, frame: Frame) -> Thing:
    def part(owner: Thing) -> Thing:
        if isinstance(owner, Circle) and s.claiming and frame.name and len(rim := around(s, owner)) > 2:
            return Point(centre_of(s, Polygon(tuple(rim[:3])), "circumcentre"))
        if isinstance(owner, ROUND):
            return Point(s.centre(as_circle(owner.arc if isinstance(owner, Cap) else owner)))
        shape = as_polygon(s, owner)
        if is_a(s, shape, "parallelogram") or (is_a(s, shape, "regular") and len(shape.vertices) % 2 == 0):
            half = len(shape.vertices) // 2
            s.state(MIDPOINT, point := midpoint(s, *shape.vertices[::half]), *shape.vertices[1::half])
            return Point(point)
        if not is_a(s, shape, "regular"):
            raise Misfit("say which centre of the polygon is meant")
        return Point(centre_of(s, Polygon(shape.vertices[:3]), "circumcentre"))

    if not (frame.slots or frame.owner):
        if frame.phrase.plural and len(circles := s.lately(Circle)) > 1 and frame.name is None:
            return Group(tuple(Point(s.centre(circle)) for circle in reversed(circles)))
        if isinstance(frame.name, Point) and any(centre == frame.name.name for _, centre in s.circles):
            return frame.name
        if s.lately(*ROUND) or not s.lately(Polygon, Gon):
            return Point(s.centre(circle_for(s, frame)))
    return of_owner(s, frame, (*ROUND, Polygon, Gon), part)


@noun("radius diameter", takes="of in")
def _radius(s: Scene, frame: Frame) -> Thing | list[Option]:
    times = 2 if frame.word == "diameter" else 1
    line = frame.name if isinstance(frame.name, Line) else None
    if line is None and not (frame.slots or frame.owner or s.lately(Sector)):
        circles = s.lately(Circle)[::-1]
        if (frame.phrase.plural or {"longest", "shortest", "interior", "exterior"} & {*frame.adjectives}) and circles[
            1:
        ]:
            frame.adjectives[:] = [{"interior": "shortest", "exterior": "longest"}.get(a, a) for a in frame.adjectives]
            if frame.phrase.plural:
                return Group(tuple(Spoke(circle, times) for circle in circles))
            return [Option((), partial(Spoke, circle, times)) for circle in circles]
    owner = frame.slots.get("of") or frame.owner
    if isinstance(owner, Polygon | Gon) and times == 1 and line is None and is_a(s, owner, "regular"):
        s.assume("the radius of a regular polygon is that of its circumcircle")
        return NOUNS["circumradius"].handler(s, replace(frame, word="circumradius"))
    sectors = [owner] if isinstance(owner, Sector) else s.lately(Sector) * (owner is None)
    if line is None and times == 1 and frame.phrase.plural and len(sectors) == 1 and not frame.phrase.value:
        frame.get("of")
        return Group(tuple(Line(s.centre(sectors[0].arc.circle), end, SEGMENT) for end in points_of(sectors[0])))
    if isinstance(owner, Patch) and len(owner.parts) == 2 and {"interior", "exterior"} & {*frame.adjectives}:
        frame.get("of")
        inner = "interior" in frame.adjectives
        frame.has("interior", "exterior")
        return Spoke(expect(owner.parts[inner], Circle), times)
    if isinstance(owner, Patch) and frame.phrase.plural:
        frame.get("of")
        return Group(tuple(Spoke(expect(part, Circle), times) for part in owner.parts), ordered=False)
    circle = circle_for(s, frame, line.ends if line else ())
    if line is None:
        return Spoke(circle, times)
    s.draw(*line.ends)
    centre = s.centre(circle)
    arcs = [x.arc for x in s.lately(Sector) + [owner] * isinstance(owner, Sector) if x.arc.circle == circle]
    if times == 2 and arcs and arcs[0].kind == HALF:
        identify(s, line, arcs[0])
    elif times == 2:
        for end in line.ends:
            on_circle(s, end, circle)
        s.state(MIDPOINT, centre, *line.ends)
    else:
        if centre not in line.ends:
            s.merge(centre, line.b if line.a in around(s, circle) else line.a)
        on_circle(s, line.b if line.a == s.centre(circle) else line.a, circle)
    return Line(line.a, line.b, SEGMENT)


@noun("chord", takes="of in remove from by", refers=(Label,))
def _chord(s: Scene, frame: Frame) -> Thing:
    if frame.get("remove"):  # the chord that is cut from a line by a circle
        cutters = [thing for word in ("from", "by", "of", "in") if (thing := frame.get(word))]
        if sorted(type(thing).__name__ for thing in cutters) != ["Circle", "Line"]:
            raise Misfit("a chord is cut from a line by a circle")
        return segment(meeting(s, cutters, ["", ""]))
    owner = frame.slots.get("of") or frame.owner or (frame.phrase.determiner == "its" and its(s, (Sector, Arc, Cap)))
    if isinstance(owner, Arc | Sector | Cap) and frame.phrase.determiner != "a":
        frame.get("of")
        return segment(points_of(s.now(owner)))
    if frame.has("common"):
        circles = members(frame.get("of") or grouped(s.lately(Circle)[:2][::-1] or [Point("")]))
        if len(circles) != 2:
            raise Misfit("a common chord is of two circles")
        shared = [p for p in around(s, as_circle(circles[0])) if p in around(s, as_circle(circles[1]))]
        names = frame.name.ends if isinstance(frame.name, Line) else ("", "")
        ends = shared if len(shared) == 2 else [cross(s, *circles, name) for name in names]
        s.draw(*ends)
        return segment(ends)
    line = expect(frame.name, Line) if frame.name else Line(s.point(), s.point())
    circle = circle_for(s, frame, line.ends)
    for end in line.ends:
        on_circle(s, end, circle)
    s.state(DISTINCT, *line.ends)
    s.draw(*line.ends)
    return Line(line.a, line.b, SEGMENT)
