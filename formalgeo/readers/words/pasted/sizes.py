"""The length, measure and area of each kind of thing."""

from fractions import Fraction

from ....language.description import (
    AREA,
    CAP,
    DISC,
    FACE,
    REGION,
    SECTOR,
    TURN,
    UNION,
    WITHOUT,
    Region,
    corners_of,
    measure,
    sides_of,
)
from ....language.terms import Term
from .arithmetic import FULL, STRAIGHT, add, applied, distance, over, size, squared, subtract, times
from .incidence import along, declared, on_arc, on_line, radius
from .mensuration import circumference, disc_area, formula, named, pi, with_pi
from .scene import Scene
from .things import (
    DEGREES,
    HALF,
    MAJOR,
    TURNING,
    WHOLE_LINE,
    Amount,
    Angle,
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
    called,
    is_hidden,
    points_of,
)

HOLED = "holed"  # a patch whose first part is known to hold the others, which do not overlap
JOINED = "joined"  # one whose other parts each stand outside the first, on a side of it
_NO_PLAIN_ENDS = "it is not plain where that line ends; name its ends"


def amount_of(s: Scene, thing: Thing, dimension: int | None = None) -> Amount:
    """The size that is meant where a thing stands for a number. `dimension` is that of what it is set beside."""
    thing = s.now(thing)
    match thing:
        case Amount():
            return thing
        case Angle(a, vertex, b, reflex):
            return Amount(subtract(FULL, size(a, vertex, b)) if reflex else size(a, vertex, b), DEGREES)
        case Point(name) if dimension in (None, DEGREES) and (corner := _corner_at(s, name)):
            return Amount(size(*corner), DEGREES)
        case Arc() if dimension != 1:
            return Amount(sweep(s, thing), DEGREES)
        case Line() | Spoke() | Arc():
            return Amount(length_of(s, thing), 1)
        case Group((top, bottom), ratio=True):
            return Amount(over(amount_of(s, top).term, amount_of(s, bottom).term), 0)
        case Polygon() | Circle() | Sector() | Cap() | Patch() | Gon() if dimension == 2:
            return Amount(area_of(s, thing), 2)
    raise Misfit(f"{called(type(thing))} is not a number; say which of its measures is meant")


def _corner_at(s: Scene, vertex: str) -> tuple[str, str, str] | None:
    """In triangle ABC, A is also its angle."""
    triangles = [shape.vertices for shape in declared(s)[:1] if len(shape.vertices) == 3]
    return next((corner for vertices in triangles for corner in corners_of(vertices) if corner[1] == vertex), None)


def length_of(s: Scene, thing: Thing) -> Term:
    match s.now(thing):
        case Line(a, b) as line if s.recall(("through a midpoint", line)):
            ends = sorted(point for point in along(s, a, b) if not is_hidden(point))
            if len(ends) != 2:
                raise Misfit(_NO_PLAIN_ENDS)
            s.draw(*ends)
            return distance(*ends)
        case Line(a, b) as line:
            is_unnamed = line.extent == WHOLE_LINE and (is_hidden(a) or is_hidden(b) or s.recall(("unnamed", line)))
            if is_unnamed and not all(map(is_hidden, along(s, a, b) - {a, b})):
                raise Misfit(_NO_PLAIN_ENDS)
            if b in s.loose and (end := s.recall(("ends on", a, b))):
                with s.defining():
                    on_line(s, s.point(), line)
                    on_line(s, b, end)
            if not s.loose.isdisjoint(s.now(line).ends):
                raise Misfit("that line has no ends, and so no length")
            s.draw(a, b)
            return distance(*s.now(line).ends)
        case Spoke(circle, count):
            return times(count, radius(circle))
        case Arc(circle) as arc:
            angle, r = sweep(s, arc), radius(circle)
            name, term = "length of the arc", times(over(angle, 180), pi(s), r)
            law = "half the circumference" if angle == STRAIGHT else "its share of the circumference"
            return formula(s, name, 1, law, lambda π: _share(angle, times(2, π, r)), ("π", pi(s)), term=term)
        case Amount(term, None | 1):
            return term
    raise Misfit(f"{called(type(thing))} has no length")


def _share(angle: Term, whole: Term) -> Term:
    return times(over(angle, 360), whole)


def sweep(s: Scene, arc: Arc) -> Term:
    """The arc's measure."""
    arc = s.now(arc)
    ends = (arc.a, s.centre(arc.circle), arc.b)
    if arc.kind == HALF:
        return STRAIGHT
    if arc.via:
        return subtract(FULL, times(2, size(arc.a, arc.via, arc.b)))
    if arc.kind.startswith("not "):
        return times(2, size(arc.a, arc.kind[4:], arc.b))
    return (
        measure(TURN, *ends)
        if arc.kind == TURNING
        else subtract(FULL, size(*ends))
        if arc.kind == MAJOR
        else size(*ends)
    )


def side_of(s: Scene, gon: Gon) -> Term:
    if not s.recall(("regular", gon)):
        raise Misfit("the polygon is not said to be regular")

    def make() -> Term:
        with s.defining():
            s.exceed(side := s.variable("s", "the length of a side"), Fraction(0))
        return side

    return s.once(("side", gon), make)


def apothem_of(s: Scene, gon: Gon) -> Term:
    side, law = side_of(s, gon), "the apothem of a regular polygon with n sides"
    return formula(s, "apothem", 1, law, lambda n: over(side, times(2, applied("Tan", over(STRAIGHT, n)))), _count(gon))


def _count(gon: Gon) -> tuple[str, Term]:
    return "n", gon.sides


def circumradius_of(s: Scene, gon: Gon) -> Term:
    return over(side_of(s, gon), times(2, applied("Sin", over(STRAIGHT, gon.sides))))


def perimeter_of(s: Scene, thing: Thing) -> Term:
    match s.recall(("drawn", thing)) or s.now(thing):
        case Polygon(vertices):
            total = add(*(distance(*side) for side in sides_of(vertices)))
            return named(s, f"perimeter of {' ~ '.join(vertices)}", 1, total, "the sum of its sides")
        case Gon() as gon:
            side = side_of(s, gon)
            return formula(s, "perimeter", 1, "it has n equal sides", lambda n: times(n, side), _count(gon))
        case Circle() as circle:
            return circumference(s, radius(circle))
        case Sector(arc):
            total = add(times(2, radius(arc.circle)), length_of(s, arc))
            return named(s, f"perimeter of {_sector(arc)}", 1, total, "two radii and the arc")
        case Cap(arc):
            total = add(distance(arc.a, arc.b), length_of(s, arc))
            return named(s, "perimeter of the segment", 1, total, "the chord and the arc")
        case Patch(kind, (first, *pieces)) if kind == JOINED:
            shared = [distance(*(p for p in points_of(piece) if p in points_of(first))) for piece in pieces]
            total = subtract(add(*(perimeter_of(s, part) for part in (first, *pieces))), times(2, add(*shared)))
            return named(s, "perimeter of the figure", 1, total, "a side that two parts share is inside it")
    raise Misfit(f"the perimeter of {called(type(thing))} is not understood")


def _sector(arc: Arc) -> str:
    return "the semicircle" if arc.kind == HALF else "the sector"


def area_of(s: Scene, thing: Thing) -> Term:
    match s.recall(("drawn", thing)) or s.now(thing):
        case Polygon(vertices):
            return measure(AREA, *vertices)
        case Gon() as gon:
            area = times(Fraction(1, 2), perimeter_of(s, gon), apothem_of(s, gon))
            return named(s, "area of the polygon", 2, area, "the area of a regular polygon")
        case Circle() as circle:
            return disc_area(s, radius(circle))
        case Sector(arc):
            angle, r, name = sweep(s, arc), radius(arc.circle), f"area of {_sector(arc)}"
            return with_pi(s, name, 2, "its share of the circle", lambda π: _share(angle, times(π, squared(r))))
        case Cap(arc):
            triangle = times(Fraction(1, 2), squared(radius(arc.circle)), applied("Sin", sweep(s, arc)))
            named(s, "area of the triangle", 2, triangle, "half two radii times the sine of the angle between them")
            area = subtract(area_of(s, Sector(arc)), triangle)
            return named(s, "area of the segment", 2, area, "the sector less the triangle on the chord")
        case Patch(kind, (outer, *holes)) if kind == HOLED:
            area = subtract(area_of(s, outer), add(*(area_of(s, hole) for hole in holes)))
            return named(s, "area of the region", 2, area, "the whole less what is inside it")
        case Patch(kind, parts) if kind == JOINED:
            return named(s, "area of the figure", 2, add(*(area_of(s, part) for part in parts)), "the sum of its parts")
        case Patch() as patch:
            if s.pi is not None:
                raise Misfit("a stated value of π cannot be used for this region; ask for its exact area")
            s.remember("region", (name := s.hidden("r"), _region(s, patch)))
            return measure(REGION, name)
        case Amount(term, None | 2):
            return term
    raise Misfit(f"{called(type(thing))} has no area")


def _region(s: Scene, thing: Thing) -> Region:
    match s.now(thing):
        case Polygon(vertices):
            return Region(FACE, vertices)
        case Circle(name):
            return Region(DISC, (name,))
        case Sector(arc) | Cap(arc):
            return Region(SECTOR if isinstance(thing, Sector) else CAP, (arc.circle.name, *_anticlockwise(s, arc)))
        case Patch(kind, parts):
            return Region({HOLED: WITHOUT, JOINED: UNION}.get(kind, kind), tuple(_region(s, part) for part in parts))
    raise Misfit(f"{called(type(thing))} is not a region")


def middle_of(s: Scene, arc: Arc) -> str:
    def make() -> str:
        on_arc(s, point := s.point(), arc)
        s.equate(distance(point, arc.a), distance(point, arc.b))
        return point

    return s.once(("middle", arc), make)


def _anticlockwise(s: Scene, arc: Arc) -> tuple[str, str]:
    if arc.kind == TURNING:
        return arc.a, arc.b

    def make() -> tuple[str, str]:
        with s.defining():
            centre, middle = s.centre(arc.circle), middle_of(s, arc)
            # The first figure can be turned over, unless it has coordinates.
            is_free = not any(word in repr(s.givens) for word in ("'Turn'", "'X'", "'Y'"))
            a, b = s.choose([(arc.a, arc.b), (arc.b, arc.a)][: 2 - is_free])
            s.exceed(measure(TURN, a, centre, b), measure(TURN, a, centre, middle))
        return a, b

    return s.once(("anticlockwise", arc), make)
