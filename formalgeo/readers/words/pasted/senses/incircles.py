"""The circles of a polygon: inscribed, circumscribed and escribed."""

from functools import partial

from .....language.description import BETWEEN, BISECTS, COLLINEAR, CONVEX, OPPOSITE_SIDES, PERPENDICULAR, sides_of
from ..arithmetic import STRAIGHT, add, distance, size, times
from ..frames import Frame, link, noun
from ..incidence import as_circle, contact, name_of, on_circle, radius
from ..reference import of_owner
from ..scene import Scene
from ..sizes import apothem_of, circumradius_of
from ..things import WHOLE_LINE, Circle, Gon, Line, Misfit, Point, Polygon, Spoke, Thing, expect
from .cevians import centre_of
from .circles import circle
from .shapes import as_polygon, circumcircle, rest_of, triangle


def incircle(s: Scene, shape: Thing, circle: Circle | None = None) -> Circle:
    if isinstance(shape, Gon):
        circle = circle or s.circle()
        s.equate(radius(circle), apothem_of(s, shape), "the apothem of a regular polygon")
    elif (known := s.recall(("incircle", frozenset(expect(shape, Polygon).vertices)))) is not None and circle is None:
        return known
    else:
        vertices = expect(shape, Polygon).vertices
        circle = circle or s.circle()
        if len(vertices) == 3:
            s.merge(s.centre(circle), centre_of(s, Polygon(vertices), "incentre"))
        for side in sides_of(vertices):
            s.state(BETWEEN, side[0], contact(s, Line(*side, WHOLE_LINE), circle), side[1])
        s.remember(("incircle", frozenset(vertices)), circle)
    s.remember(("holds", shape, circle))
    return circle


def outcircle(s: Scene, shape: Thing, circle: Circle | None = None) -> Circle:
    if isinstance(shape, Gon) and not s.recall(("drawn", shape)):
        circle = circle or s.circle()
        s.equate(radius(circle), circumradius_of(s, shape), "the circumradius of a regular polygon")
    elif circle is None:
        circle = circumcircle(s, as_polygon(s, shape))
    else:
        for vertex in as_polygon(s, shape).vertices:
            on_circle(s, vertex, circle)
    s.remember(("holds", circle, shape))
    return circle


@noun("incircle circumcircle inradius circumradius", takes="of to about")
def _circle_of(s: Scene, frame: Frame) -> Thing:
    def part(shape: Thing) -> Thing:
        name = frame.name if frame.word.endswith("circle") else None
        given = name if isinstance(name, Circle) else circle(s, frame) if isinstance(name, Point) else None
        made = (incircle if frame.word.startswith("in") else outcircle)(s, shape, as_circle(given) if given else None)
        s.mention("circle", made)
        return made if frame.word.endswith("circle") else Spoke(made)

    frame.slots |= {"of": shape} if (shape := frame.get("to", "about")) else {}
    return of_owner(s, frame, (Polygon, Gon), part)


@noun("excircle excentre", takes="of opposite tangent")
def _excircle(s: Scene, frame: Frame) -> Thing:
    def part(shape: Polygon) -> Thing:
        mark = frame.get("opposite", "tangent")
        if mark is None:
            raise Misfit(f"say which vertex the {frame.word} is opposite")
        vertex = rest_of(shape, *mark.ends)[0] if isinstance(mark, Line) else name_of(s, mark)
        if vertex not in triangle(s, shape):
            raise Misfit("that is no vertex of the triangle")
        b, c = rest_of(shape, vertex)

        def make() -> Circle:
            circle = s.circle()
            s.state(BETWEEN, b, contact(s, Line(b, c, WHOLE_LINE), circle), c)
            for end in (b, c):
                s.state(BETWEEN, vertex, end, contact(s, Line(vertex, end, WHOLE_LINE), circle))
            return circle

        if s.claiming and frame.word == "excentre":  # it is on one inner bisector, and square to another
            with s.defining():
                centre = centre_of(s, shape, "incentre")
            s.state(COLLINEAR, vertex, centre, point := s.point())
            s.state(PERPENDICULAR, b, centre, b, point)
            return Point(point)
        if "prove" in s.kinds and "excircle" not in s.kinds:  # a proof does without its points of contact
            return Point(s.once(("excentre", vertex, frozenset((b, c))), partial(_excentre, s, vertex, b, c)))
        circle = s.once(("excircle", vertex, frozenset((b, c))), make)
        if frame.word == "excentre":
            return Point(s.centre(circle))
        s.mention("circle", circle)
        return circle

    return of_owner(s, frame, (Polygon,), part)


def _excentre(s: Scene, vertex: str, b: str, c: str) -> str:
    s.state(BISECTS, b, vertex, c, point := s.point())
    s.state(OPPOSITE_SIDES, point, vertex, b, c)
    for one, other in ((b, c), (c, b)):
        s.equate(add(times(2, size(point, one, other)), size(vertex, one, other)), STRAIGHT, "an excentre")
    return point


@link("tangential")
def _tangential(s: Scene, shape: Thing, frame: Frame) -> None:
    vertices = as_polygon(s, shape).vertices
    s.state(CONVEX, *vertices)
    if not s.claiming:
        s.mention("circle", incircle(s, shape))
    elif len(vertices) == 4:  # Pitot's theorem
        sides = [distance(*side) for side in sides_of(vertices)]
        s.equate(add(*sides[::2]), add(*sides[1::2]))
    else:
        raise Misfit("only a quadrilateral is proved to have an incircle")
