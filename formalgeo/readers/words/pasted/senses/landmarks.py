"""Points, lines and circles that have names of their own: antipodes, symmedians, isogonals, axes and the like."""

from functools import partial

from .....language.description import BETWEEN, DISTINCT, MIDPOINT, PERPENDICULAR, sides_of
from ..arithmetic import distance, size, squared, subtract
from ..frames import Frame, Option, link, noun, pairs_in
from ..incidence import (
    along,
    around,
    as_circle,
    as_line,
    contact,
    cross,
    midpoint,
    name_of,
    on_circle,
    on_line,
    radius,
)
from ..reference import of_owner
from ..scene import Scene
from ..things import BARE, WHOLE_LINE, Angle, Circle, Line, Misfit, Point, Polygon, Thing, expect, members
from .angles import angle_at
from .bisectors import bisector
from .cevians import centre_of
from .motions import mirrored
from .shapes import circumcircle, rest_of, triangle


@noun("antipode", takes="of to in on about")
def _antipode(s: Scene, frame: Frame) -> Thing:
    point, host = name_of(s, frame.get("of", "to")), frame.get("in", "on", "about")
    if host is None:
        hosts = [Circle(name) for name, _ in s.circles if point in around(s, Circle(name))]
        if len(hosts) != 1:
            raise Misfit("say on which circle the points are opposite")
        host = hosts[0]
    return Point(_across(s, point, as_circle(host)))


def _across(s: Scene, point: str, circle: Circle, other: str = "") -> str:
    with s.defining():
        on_circle(s, point, circle)
    s.state(MIDPOINT, s.centre(circle), point, other := other or s.point())
    return on_circle(s, other, circle)


@link("antipodal", takes="to in on about", whole=True)
def _antipodal(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if (other := frame.get("to")) else {}
    host = frame.get("in", "on", "about")
    for pair in pairs_in(subject, frame):
        new, old = (name_of(s, point) for point in pair)
        hosts = [Circle(name) for name, _ in s.circles if old in around(s, Circle(name))]
        hosts = [circle for circle in hosts if new in around(s, circle)] or hosts
        if host is None and len(hosts) != 1:
            raise Misfit("say on which circle the points are opposite")
        _across(s, old, as_circle(host or hosts[0]), new)


@noun("symmedian", takes="of in from through at")
def _symmedian(s: Scene, frame: Frame) -> Thing | list[Option]:
    def make(vertex: str, b: str, c: str) -> Line:
        def foot() -> str:
            with s.defining():
                s.state(BETWEEN, b, point := s.point(), c)
                s.equate(size(b, vertex, point), size(c, vertex, midpoint(s, b, c)), "a symmedian")
            return point

        s.draw(vertex, end := s.once(("symmedian", vertex, frozenset((b, c))), foot))
        return Line(vertex, end, WHOLE_LINE if s.claiming else BARE)

    def part(shape: Polygon) -> list[Option]:
        start = frame.get("from", "through", "at")
        vertices = [v for v in triangle(s, shape) if start is None or v == name_of(s, start)]
        vertices = [v for v in vertices if not isinstance(frame.name, Line) or v in frame.name.ends]
        return [Option((v,), partial(make, v, *rest_of(shape, v))) for v in vertices]

    return of_owner(s, frame, (Polygon,), part)


def _isogonal_of(s: Scene, point: str, angle: Angle) -> Line:
    with s.defining():
        return Line(angle.vertex, mirrored(s, point, bisector(s, angle)), WHOLE_LINE)


@link("isogonal", takes="to about in", whole=True)
def _isogonal(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if (other := frame.get("to")) else {}
    host = frame.get("about", "in")
    for pair in pairs_in(subject, frame):
        if all(isinstance(point, Point) for point in pair):
            raise Misfit("say that one is the isogonal conjugate of the other")
        one, other = (as_line(s, line) for line in pair)
        shared = along(s, *one.ends) & {*other.ends}
        if len(shared) != 1:
            raise Misfit("isogonal lines pass through the vertex of an angle")
        (vertex,) = shared
        if isinstance(host, Polygon) and vertex in triangle(s, host):
            angle = Angle(rest_of(host, vertex)[0], vertex, rest_of(host, vertex)[1])
        else:
            angle = expect(host or angle_at(s, vertex), Angle)
        if angle.vertex != vertex:
            raise Misfit("isogonal lines pass through the vertex of their angle")
        image = _isogonal_of(s, next(end for end in other.ends if end != vertex), angle)
        for end in one.ends:
            on_line(s, end, image)


@noun("conjugate", takes="of about in")
def _conjugate(s: Scene, frame: Frame) -> Thing:
    point = name_of(s, frame.get("of"))
    frame.slots |= {"of": host} if (host := frame.get("about", "in")) else {}

    def part(shape: Polygon) -> Thing:
        a, b, c = triangle(s, shape)
        lines = _isogonal_of(s, point, Angle(b, a, c)), _isogonal_of(s, point, Angle(a, b, c))
        return Point(cross(s, *lines))

    return of_owner(s, frame, (Polygon,), part)


@noun("euler_line")
def _euler_line(s: Scene, frame: Frame) -> Thing:
    def part(shape: Polygon) -> Thing:
        with s.defining():
            s.state(DISTINCT, *(ends := [centre_of(s, shape, kind) for kind in ("circumcentre", "orthocentre")]))
        return Line(ends[0], ends[1], WHOLE_LINE)

    return of_owner(s, frame, (Polygon,), part)


@noun("nine_point_circle nine_point_centre")
def _nine_point(s: Scene, frame: Frame) -> Thing:
    def part(shape: Polygon) -> Thing:
        with s.defining():
            circle = circumcircle(s, Polygon(tuple(midpoint(s, *side) for side in sides_of(triangle(s, shape)))))
        s.mention("circle", circle)
        if frame.word.endswith("circle"):
            return circle
        return Point(
            centre_of(s, Polygon(tuple(around(s, circle)[:3])), "circumcentre") if s.claiming else s.centre(circle)
        )

    return of_owner(s, frame, (Polygon,), part)


@noun("mixtilinear", takes="of opposite")
def _mixtilinear(s: Scene, frame: Frame) -> Thing:
    def part(shape: Polygon) -> Thing:
        vertex = name_of(s, frame.get("opposite"))
        if vertex not in triangle(s, shape):
            raise Misfit("that is no vertex of the triangle")

        def make() -> Circle:
            outer, circle = circumcircle(s, shape), s.circle()
            for end in rest_of(shape, vertex):
                s.state(BETWEEN, vertex, contact(s, Line(vertex, end, WHOLE_LINE), circle), end)
            s.equate(distance(s.centre(outer), s.centre(circle)), subtract(radius(outer), radius(circle)))
            s.remember(("touching", frozenset((circle, outer))), (circle, outer))
            return circle

        with s.defining():
            s.mention("circle", circle := s.once(("mixtilinear", vertex, frozenset(shape.vertices)), make))
        return circle

    return of_owner(s, frame, (Polygon,), part)


@noun("radical_axis", whole=True)
def _radical_axis(s: Scene, frame: Frame) -> Thing:
    circles = [as_circle(thing) for thing in members(frame.get("of") or frame.owner or expect(None, Circle))]
    if len(circles) != 2:
        raise Misfit("a radical axis is of two circles")
    shared = [point for point in around(s, circles[0]) if point in around(s, circles[1])]
    if len(shared) == 2:
        return Line(shared[0], shared[1], WHOLE_LINE)
    centres = [s.centre(circle) for circle in circles]
    with s.defining():
        if not shared:
            shared = [s.point()]
            first, second = (subtract(squared(distance(s.centre(c), shared[0])), squared(radius(c))) for c in circles)
            s.equate(first, second, "equal powers")
        s.state(PERPENDICULAR, shared[0], other := s.point(), *centres)
    return Line(shared[0], other, WHOLE_LINE)
