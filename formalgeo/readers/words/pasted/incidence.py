"""Points on lines and circles, as the text puts them there."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from ....language.definitions import ON_CIRCLE, TANGENT
from ....language.description import (
    BETWEEN,
    BISECTS,
    COLLINEAR,
    CONVEX,
    DISTINCT,
    MIDPOINT,
    ON_RAY,
    OPPOSITE_SIDES,
    PARALLEL,
    PERPENDICULAR,
    POLYGON,
    RADIUS,
    SAME_SIDE,
    SIZE,
    Given,
    X,
    Y,
    measure,
    names_in,
    sides_of,
)
from ....language.terms import VARIABLE, Comparison, Quantity, Term, quantities, rewrite
from .arithmetic import distance
from .scene import Scene
from .things import (
    BARE,
    BEYOND,
    HALF,
    MAJOR,
    RAY,
    SEGMENT,
    TURNING,
    WHOLE_LINE,
    Amount,
    Arc,
    Circle,
    Line,
    Misfit,
    Point,
    Polygon,
    Sector,
    Spoke,
    Thing,
    expect,
    is_hidden,
)

ON_LINES = (BETWEEN, COLLINEAR, ON_RAY, MIDPOINT)


def radius(circle: Circle) -> Term:
    return measure(RADIUS, circle.name)


def along(s: Scene, a: str, b: str) -> set[str]:
    """The points that are said to be on the line AB."""
    found, rows = set(s.now((a, b))), [set(row) for row in s.facts(*ON_LINES)]
    while more := [row for row in rows if len(row & found) > 1 and not row <= found]:
        found = found.union(*more)
    return found


def around(s: Scene, circle: Circle) -> list[str]:
    """The points that are said to be on the circle."""
    return list(dict.fromkeys(row[0] for row in s.facts(ON_CIRCLE, TANGENT) if row[-1] == circle.name))


def is_placed(s: Scene, point: str) -> bool:
    """Whether the text has put the point on anything."""
    on = any(point in row for row in s.facts(*ON_LINES)) or any(point == row[0] for row in s.facts(ON_CIRCLE, TANGENT))
    return on or _is_vertex_or_centre(s, point)


def is_located(s: Scene, point: str, givens: Sequence[Given], along_with: str = "") -> bool:
    """Whether these givens say where the point is, apart from the direction of the line that joins it to another.

    "E is the midpoint of AD" says where E is, which is named later, and not where D is.
    """
    for given in givens:
        names = [name for name in names_in(given.statement) if name in s.points and not is_hidden(name)]
        if isinstance(given.statement, Comparison) or not names or max(names, key=s.points.index) != point:
            continue
        predicate, row = given.statement.predicate, names_in(given.statement)
        lines = [{*row[:2]}, {*row[2:]}] if predicate in (PERPENDICULAR, PARALLEL) else [{*row[1::2]}]
        is_its_line = predicate in (PERPENDICULAR, PARALLEL, BISECTS) and {point, along_with} in lines
        is_a_foot = any(map(is_hidden, row)) and predicate == PERPENDICULAR
        if not (is_its_line or is_a_foot or predicate in (CONVEX, POLYGON)):
            return True
    return has_coordinates(s, point) or _is_vertex_or_centre(s, point)


def _is_vertex_or_centre(s: Scene, point: str) -> bool:
    shapes = [shape for shape in declared(s) if not s.recall(("in passing", shape))]
    return any(point in shape.vertices for shape in shapes) or point in dict(s.circles).values()


def declared(s: Scene) -> list[Polygon]:
    """The polygons that the text has introduced, in order."""
    return [value for key, value in s.memory if key == "polygon"]


def is_side(s: Scene, line: Line) -> bool:
    return any({*side} == {*s.now(line).ends} for polygon in declared(s) for side in sides_of(polygon.vertices))


def loose_line(s: Scene, through: str = "", extent: str = WHOLE_LINE) -> Line:
    line = Line(through or s.point(loose=True), s.point(loose=True), extent)
    s.remember(("unnamed", line))
    return line


def as_line(s: Scene, thing: Thing | None) -> Line:
    if (
        isinstance(thing, Amount)
        and isinstance(thing.term, Quantity)
        and thing.term == letter(name := thing.term.points)
    ):
        if is_hidden(name) or any(name in names_in(given.statement) for given in s.givens):
            raise Misfit("a line is needed where there is a number")
        return s.once(("label", name), partial(loose_line, s))  # as in "a ∥ b"
    if isinstance(thing, Spoke):
        for arc in (sector.arc for sector in s.lately(Sector) if sector.arc.circle == thing.circle):
            if arc.kind == HALF and thing.times == 2:
                return Line(arc.a, arc.b, SEGMENT)
        with s.defining():
            return s.once(("spoke", thing), lambda: spoke(s, thing))
    return s.now(expect(thing, Line))


def spoke(s: Scene, which: Spoke) -> Line:
    end, centre = on_circle(s, s.point(), which.circle), s.centre(which.circle)
    if which.times == 1:
        return Line(centre, end, SEGMENT)
    s.state(MIDPOINT, centre, end, other := on_circle(s, s.point(), which.circle))
    return Line(end, other, SEGMENT)


def as_circle(thing: Thing | None) -> Circle:
    thing = thing.arc if isinstance(thing, Sector) else thing
    return thing.circle if isinstance(thing, Arc) else expect(thing, Circle)


def name_of(s: Scene, thing: Thing | None) -> str:
    return s.now(expect(thing, Point).name)


def on_circle(s: Scene, point: str, circle: Circle) -> str:
    if s.now(point) == s.centre(circle):
        raise Misfit("a circle's centre is not on it")
    if s.claiming or s.now(point) not in around(s, circle):
        s.state(ON_CIRCLE, point, circle.name)
    return point


def on_line(s: Scene, point: str, line: Line, crossing: bool = False) -> None:
    """With `crossing`, another line fixes the point, so that it may fall outside a segment after all."""
    point, line = s.now(point), s.now(line)
    if point in line.ends:
        return
    if (graph := s.recall(("graph", line.ends))) is not None:
        values = {"x": measure(X, point), "y": measure(Y, point)}
        s.say(rewrite(graph, lambda q: values.get(q.points, q) if q.attribute == VARIABLE else q))
        s.remember(("graphed", point, line.ends))
    elif (handle := next((end for end in line.ends if end in s.loose), "")) and not s.claiming:
        s.merge(handle, point)
        if s.loose.isdisjoint(s.now(line).ends):
            s.draw(*line.ends)
    elif line.extent == RAY:
        s.state(ON_RAY, line.a, line.b, point)
    else:
        _in_order(s, point, line, crossing)


def _in_order(s: Scene, point: str, line: Line, crossing: bool) -> None:
    order = (line.a, line.b, point) if line.extent == BEYOND else (line.a, point, line.b)
    is_sure = line.extent in (BARE, SEGMENT) and not crossing and not (s.claiming and line.extent == BARE)
    is_a_handle = all(s.recall(("handle", end)) for end in line.ends)
    if s.claiming or (not is_sure and point not in along(s, *line.ends)):
        s.state(COLLINEAR, *line.ends, point)
    if line.extent == WHOLE_LINE and is_a_handle and not s.claiming:
        # The A and B of "line AB" only name it, and stand either side of what happens on it.
        if crossing:
            s.state(BETWEEN, *order, presumed=True)
        else:
            s.remember("later", (_either_side, order, s.words))
    if line.extent != WHOLE_LINE and not any(row[1:] == [*line.ends] and row[0] == point for row in s.facts(MIDPOINT)):
        s.state(BETWEEN, *order, presumed=not is_sure)


def _either_side(s: Scene, order: tuple[str, str, str]) -> None:
    angles = [q.points.split() for given in s.givens for q in quantities(given.statement) if q.attribute == SIZE]
    if any(angle[1] == order[1] and {*angle} & {*order[::2]} for angle in angles):
        s.state(BETWEEN, *order, presumed=True)


def on_arc(s: Scene, point: str, arc: Arc) -> None:
    point, arc = s.now(point), s.now(arc)
    if point in (arc.a, arc.b, arc.via):
        return
    on_circle(s, point, arc.circle)
    via = arc.via or s.recall(("via", arc))
    if via:
        s.state(SAME_SIDE, point, via, arc.a, arc.b)
    elif arc.kind == HALF:
        s.remember(("via", arc), point)
    elif arc.kind == TURNING:
        s.exceed(
            measure("Turn", arc.a, s.centre(arc.circle), arc.b), measure("Turn", arc.a, s.centre(arc.circle), point)
        )
    elif arc.kind.startswith("not "):
        s.state(OPPOSITE_SIDES, point, arc.kind[4:], arc.a, arc.b)
    else:
        s.state(SAME_SIDE if arc.kind == MAJOR else OPPOSITE_SIDES, point, s.centre(arc.circle), arc.a, arc.b)


def put(s: Scene, point: str, thing: Thing, crossing: bool = False) -> None:
    match thing:
        case Circle():
            on_circle(s, point, thing)
        case Arc():
            on_arc(s, point, thing)
        case Sector(arc):
            on_arc(s, point, arc)
        case _:
            on_line(s, point, as_line(s, thing), crossing)


def midpoint(s: Scene, a: str, b: str) -> str:
    a, b = s.now((a, b))
    known = [row[0] for row in s.facts(MIDPOINT) if {*row[1:]} == {a, b}]
    if known and not s.claiming:
        return known[0]
    s.state(MIDPOINT, point := s.point(), a, b)
    return point


def foot(s: Scene, point: str, line: Line) -> str:
    """Of the perpendicular from the point."""
    point, line = s.now(point), s.now(line)
    row = along(s, *line.ends)
    if point in row:
        raise Misfit("the point is on that line")
    for a, b, c, d in s.facts(PERPENDICULAR) * (not s.claiming):
        for ends, others in (({a, b}, {c, d}), ({c, d}, {a, b})):
            if others <= row and point in ends and (ends - s.loose) & row:
                return (ends & row).pop()
    s.state(PERPENDICULAR, point, found := s.point(), *line.ends)
    s.state(COLLINEAR, *line.ends, found)
    s.draw(point, found)
    return found


def points_on(s: Scene, thing: Thing) -> set[str]:
    if isinstance(thing, Circle | Arc | Sector):
        return set(around(s, as_circle(thing)))
    return along(s, *as_line(s, thing).ends)


def cross(s: Scene, one: Thing, other: Thing, at: str = "", again: bool = False) -> str:
    """Where two lines or circles meet. Unless `at` is such a point, it is none that they were known to share."""
    shared = points_on(s, one) & points_on(s, other)
    straight = isinstance(one, Line | Spoke) and isinstance(other, Line | Spoke)
    at = s.now(at)
    if straight and len(shared) > 1:
        raise Misfit("a line does not cross itself")
    if straight and shared and not s.claiming:
        s.merge(found := shared.pop(), at or found)
        s.loose -= {found}
        return s.now(found)
    spare = sorted(name for name in shared if is_hidden(name) and s.recall(("unnamed crossing", name)))
    if at and spare and not is_hidden(at):
        s.merge(spare[0], at)
        return at
    point = at or s.point()
    for thing in (one, other):
        put(s, point, thing, crossing=True)
    for name in sorted(shared - {point}) if not straight and point not in shared and not s.claiming else ():
        if not is_hidden(name) or again or s.recall(("unnamed crossing", name)):
            s.state(DISTINCT, point, name)
    if not at:
        s.remember(("unnamed crossing", point))
    return s.now(point)


def contact(s: Scene, line: Line, circle: Circle, at: str = "") -> str:
    """Makes the line a tangent, and gives the point where it touches."""
    line, at = s.now(line), s.now(at)
    row = along(s, *line.ends)
    touching = [t for t, p, c in s.facts(TANGENT) if c == circle.name and {t, p} <= row]
    if touching and not s.claiming:
        s.merge(touching[0], at or touching[0])
        return s.now(touching[0])
    on_both = sorted(row & set(around(s, circle)))
    if len(on_both) > 1 or (on_both and at and not is_hidden(on_both[0]) and at != on_both[0]):
        raise Misfit("a tangent has one point on its circle")
    if on_both and at:
        s.merge(on_both[0], at)
    point = at or (on_both[0] if on_both else "")
    if not point and s.claiming:
        with s.defining():
            point = foot(s, s.centre(circle), line)
        s.equate(distance(s.centre(circle), point), radius(circle))
        return point
    point = point or s.point()
    if point not in along(s, *line.ends):
        on_line(s, point, line, crossing=True)
    line, point = s.now(line), s.now(point)
    s.state(TANGENT, point, outer := line.a if line.a != point else line.b, circle.name)
    for other, end, name in s.facts(TANGENT) * (not s.claiming):
        if name == circle.name and other != point and end == outer and is_hidden(min(other, point)):
            s.state(DISTINCT, point, other)
    return point


def coordinates(s: Scene, point: str, x: Term, y: Term) -> None:
    s.equate(measure(X, point), x)
    s.equate(measure(Y, point), y)


def point_at(s: Scene, x: Term | int, y: Term | int) -> str:
    x, y = (Fraction(value) if isinstance(value, int) else value for value in (x, y))

    def make() -> str:
        with s.defining():
            coordinates(s, point := s.point(), x, y)
        return point

    return s.once(("at", x, y), make)


def letter(name: str) -> Quantity:
    return Quantity(VARIABLE, name)


def straightened(s: Scene, name: Thing) -> Thing:
    """The line that is named by three or more of its points, in order."""
    if not isinstance(name, Polygon):
        return name
    for row in zip(name.vertices, name.vertices[1:], name.vertices[2:], strict=False):
        s.state(BETWEEN, *row)
    s.draw(name.vertices[0], name.vertices[-1])
    s.remember(("named through", name.vertices[0], name.vertices[-1]), name.vertices[1])
    return Line(name.vertices[0], name.vertices[-1])


def has_coordinates(s: Scene, point: str) -> bool:
    return any(Quantity(X, point) in pair for pair in s.equations())
