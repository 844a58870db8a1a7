"""Folds, reflections and rotations."""

from itertools import combinations

from .....language.definitions import MIRRORED
from .....language.description import MIDPOINT, TURN, X, Y, measure, sides_of
from ..arithmetic import add, distance, subtract, times
from ..frames import Frame, link, noun
from ..incidence import along, as_line, name_of, on_line, put
from ..scene import Scene
from ..sizes import amount_of
from ..things import (
    BARE,
    RAY,
    SEGMENT,
    WHOLE_LINE,
    Amount,
    Angle,
    Circle,
    Group,
    Line,
    Misfit,
    Point,
    Polygon,
    Thing,
    expect,
    members,
    points_of,
    segment,
)
from .lines import mediator


def mirrored(s: Scene, point: str, mirror: Thing) -> str:
    def make() -> str:
        if isinstance(mirror, Point):
            s.state(MIDPOINT, mirror.name, point, image := s.point())
            return image
        line = as_line(s, mirror)
        if s.now(point) in along(s, *line.ends):
            return point
        s.state(MIRRORED, point, image := s.point(), *line.ends)
        return image

    return make() if s.claiming else s.once(("image", point, mirror), make)


def _image(s: Scene, thing: Thing, mirror: Thing) -> Thing:
    images = [mirrored(s, point, mirror) for point in points_of(s.now(thing))]
    if not isinstance(thing, Point | Line | Polygon):
        raise Misfit("only points, segments and polygons are reflected")
    return (
        Line(images[0], images[1], thing.extent)
        if isinstance(thing, Line) and thing.extent in (WHOLE_LINE, RAY)
        else _figure(images)
    )


@noun("image", takes="of in across about on through")
def _reflection(s: Scene, frame: Frame) -> Thing:
    thing = frame.get("of") or frame.owner
    mirror = frame.get("in", "across", "about", "on", "through") or s.recall("crease")
    if (
        isinstance(thing, Point)
        and (mirror is None or mirror == s.recall("crease"))
        and s.recall(("moved", thing.name))
    ):
        return Point(s.recall(("moved", thing.name)))
    if thing is None or mirror is None:
        raise Misfit("it is not said what is reflected in what")
    return _image(s, thing, mirror)


@link("reflect", takes="in across about on through to onto")
def _reflect(s: Scene, subject: Thing, frame: Frame) -> None:
    image = _image(s, subject, frame.get("in", "across", "about", "on", "through") or expect(None, Line))
    _arrive(s, image, frame.get("to", "onto"))


def _arrive(s: Scene, image: Thing, place: Thing | None) -> None:
    s.mention("image", image)
    if place is not None and len(points_of(place)) != len(points_of(image)):
        raise Misfit("it is not plain where it goes")
    for one, other in zip(points_of(image), points_of(place), strict=True) if place else ():
        s.merge(one, other)


@link("symmetric", takes="about in across", whole=True)
def _symmetric(s: Scene, subject: Thing, frame: Frame) -> None:
    things = [*members(subject), *([other] if (other := frame.get("")) else [])]
    if len(things) != 2:
        raise Misfit("two points are symmetric")
    mirror = frame.get("about", "in", "across") or expect(None, Line)
    if not isinstance(things[0], Line) or things[0].extent == SEGMENT:
        _arrive(s, _image(s, things[1], mirror), things[0])
        return
    if s.claiming and things[0].extent == BARE:
        raise Misfit("say whether the lines or the segments are symmetric")
    with s.defining():
        image = expect(_image(s, things[1], mirror), Line)
    if things[0].extent == BARE:
        _arrive(s, image, things[0])
    for end in things[0].ends * (things[0].extent != BARE):
        on_line(s, end, Line(*image.ends, things[0].extent))


@link("fold", takes="on about across to onto")
def _fold(s: Scene, subject: Thing, frame: Frame) -> None:
    crease, place = frame.get("on", "about", "across"), frame.get("to", "onto")
    s.remember("crease", as_line(s, crease) if crease else None)
    s.remember("folded", subject)
    if place is not None and isinstance(subject, Point):
        _land(s, subject, Frame("land", {"": place}))
    elif place is not None:
        if not _is_reordered(subject, place):
            _arrive(s, _image(s, subject, as_line(s, crease)), place)
        else:
            _fold_onto(s, subject, place)


def _is_reordered(shape: Thing, place: Thing) -> bool:
    return len({*points_of(shape)} - {*points_of(place)}) == 1


def _fold_onto(s: Scene, shape: Thing, place: Thing) -> None:
    (old,), (new,) = {*points_of(shape)} - {*points_of(place)}, {*points_of(place)} - {*points_of(shape)}
    s.merge(mirrored(s, old, s.recall("crease")), new)


@link("land", takes="on onto at have to")
def _land(s: Scene, subject: Thing, frame: Frame) -> None:
    place, at = frame.get("", "on", "onto", "have", "to"), frame.get("at")
    is_image = isinstance(subject, Point) and any(
        subject.name in points_of(thing) for word, thing in s.mentions if word == "image"
    )
    if s.recall("folded") is None or is_image:
        if isinstance(subject, Point) and isinstance(place, Angle | Point) and at is None and not is_image:
            s.merge(subject.name, place.vertex if isinstance(place, Angle) else place.name)
            return
        if isinstance(subject, Point) and isinstance(place, Line | Circle) and at is None:
            put(s, subject.name, place)
            return
        raise Misfit("nothing has been folded")
    point, crease = name_of(s, subject), s.recall("crease")
    target = at or (place if isinstance(place, Point) else None)
    if crease is None:
        image = name_of(s, target) if target else s.point()
        s.remember("crease", mediator(s, Line(point, image)))
    else:
        s.merge(image := mirrored(s, point, crease), name_of(s, target) if target else image)
    if place is not None and not isinstance(place, Point):
        put(s, image, place)


@noun("crease", takes="")
def _crease(s: Scene, frame: Frame) -> Thing:
    crease = s.recall("crease")
    frame.has("new")
    if crease is None and isinstance(frame.name, Line):
        s.remember("crease", crease := frame.name)
    if crease is None:
        raise Misfit("nothing has been folded")
    sheet = s.recall("folded")
    if frame.name is None and s.recall("asking") and not s.loose.isdisjoint(crease.ends) and isinstance(sheet, Polygon):
        s.remember("doubtful")  # it may end at a vertex
        ends = [s.point(), s.point()]
        for end, side in zip(ends, s.choose(list(combinations(sides_of(sheet.vertices), 2))), strict=True):
            on_line(s, end, Line(*side, SEGMENT))
            on_line(s, end, crease)
        return segment(s.now(tuple(ends)))
    return crease


@link("rotate", takes="about by angled through clockwise anticlockwise to onto")
def _rotate(s: Scene, subject: Thing, frame: Frame) -> None:
    centre, angle = name_of(s, frame.get("about")), frame.get("by", "angled", "through", "")
    clockwise, anticlockwise = frame.get("clockwise"), frame.get("anticlockwise")
    if not isinstance(subject, Point | Line | Polygon):
        raise Misfit("only points, segments and polygons are rotated")
    turn = amount_of(s, angle).term if angle else s.variable("θ")
    s.remember("rotation", (centre, next((p for p in points_of(s.now(subject)) if p != centre), centre)))
    if angle and not (clockwise or anticlockwise):
        clockwise = s.choose([False, True])
    images = []
    for point in points_of(s.now(subject)):
        images.append(image := point if point == centre else s.point())
        s.remember(("moved", point), image)
        if point != centre:
            s.equate(distance(centre, point), distance(centre, image))
            s.equate(measure(TURN, *((image, centre, point) if clockwise else (point, centre, image))), turn)
    _arrive(s, _figure(images), frame.get("to", "onto"))


@noun("rotation", takes="")
def _rotation(s: Scene, frame: Frame) -> Thing:
    if not s.recall("rotation"):
        raise Misfit("nothing has been rotated")
    centre, point = s.recall("rotation")
    s.assume("the angle of a rotation is at most 180°")
    return Angle(point, centre, s.recall(("moved", point)))


@link("dilate translate", takes="scaled about from by have centre at to onto")
def _dilate(s: Scene, subject: Thing, frame: Frame) -> None:
    points, images = points_of(s.now(subject)), []
    if not isinstance(subject, Point | Line | Polygon):
        raise Misfit("only points, segments and polygons are moved")
    frame.get("centre")
    centre, factor, step = frame.get("about", "from", "at", "have"), frame.get("scaled"), frame.get("by")
    for point in points:
        images.append(image := point if centre == Point(point) else s.point())
        s.remember(("moved", point), image)
        for index, axis in enumerate((X, Y) * (image != point)):
            old = measure(axis, point)
            if frame.word == "translate":
                s.equate(measure(axis, image), add(old, amount_of(s, expect(step, Group).items[index]).term))
            else:
                fixed = measure(axis, name_of(s, centre))
                s.equate(
                    measure(axis, image), add(fixed, times(expect(factor or step, Amount).term, subtract(old, fixed)))
                )
    _arrive(s, _figure(images), frame.get("to", "onto"))


def _figure(points: list[str]) -> Thing:
    return Point(points[0]) if len(points) == 1 else Line(*points) if len(points) == 2 else Polygon(tuple(points))


@link("carry", takes="to")
def _carry(s: Scene, subject: Thing, frame: Frame) -> None:
    _land(s, frame.get(""), Frame("land", {"": frame.get("to")}))
