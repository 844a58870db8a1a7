"""Verbs by which lines and circles meet, touch, and are extended."""

from .....language.description import BETWEEN, COLLINEAR, DISTINCT, PERPENDICULAR, sides_of
from .....language.terms import ZERO
from ..arithmetic import add, distance, subtract, times
from ..comparing import equate
from ..frames import LINKS, Frame, link, pairs_in
from ..incidence import (
    along,
    around,
    as_circle,
    as_line,
    contact,
    is_placed,
    is_side,
    name_of,
    on_circle,
    on_line,
    points_on,
    put,
    radius,
)
from ..scene import Scene
from ..selection import ranked
from ..things import (
    BARE,
    BEYOND,
    SEGMENT,
    WHOLE_LINE,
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
    grouped,
    is_hidden,
    members,
    points_of,
)
from .dividing import cut_into
from .enclosing import enclose
from .lines import extended, meeting
from .positions import locus
from .subtending import between
from .tangents import touch

_ROUND = (Circle, Arc, Sector)


@link("meet", takes="at in angled surrounding again first perpendicularly into inside outside extend", whole=True)
def _meet(s: Scene, subject: Thing, frame: Frame) -> None:
    other, at, again = frame.get(""), frame.get("at", "in"), bool(frame.get("again"))
    square, pieces, first = frame.get("perpendicularly"), frame.get("into"), frame.get("first")
    if frame.get("surrounding") and not isinstance(members(subject)[0], Line | Circle):
        LINKS["surrounding"].handler(s, subject, frame)
        return
    angle = frame.get("angled")
    names = [name_of(s, point) for point in members(at)] if at is not None else []
    these = [locus(s, thing) for thing in members(subject)]
    these = [s.recall(("extended", thing.ends)) or thing if isinstance(thing, Line) else thing for thing in these]
    if frame.get("extend"):
        these = [Line(*thing.ends, WHOLE_LINE) if isinstance(thing, Line) else thing for thing in these]
    if other is None:
        sets = [these]
        if len(these) < 2:
            raise Misfit("it is not said what it meets")
    else:
        if not (names or square or angle or pieces or s.claiming) and s.recall("object has links"):
            raise Misfit("it is not said where they meet")
        sets = [list(pair) for pair in pairs_in(grouped(these), Frame("meet", {"": other}))]
        sets = [[_as_cutter(s, one, locus(s, two)), locus(s, two)] for one, two in sets]
    if len(names) == 4 and len(sets) == 2 and all(isinstance(things[1], Circle) for things in sets):
        names = _across_concentric(s, [things[1] for things in sets], names)
    if len(names) % len(sets):
        raise Misfit("the lists are not of one length")
    each = len(names) // len(sets)
    _presume_in_order(s, names if isinstance(other, Line) else [])
    for index, things in enumerate(sets):
        curved = any(isinstance(thing, _ROUND) for thing in things)
        own = names[index * each : (index + 1) * each] or [""] * (1 + (curved and not again))
        if len(own) > 1 + curved:
            raise Misfit("they cannot meet at so many points")
        known = set.intersection(*(points_on(s, thing) for thing in things)) | {
            p for t in things for p in points_of(t) if is_placed(s, p)
        }
        found = meeting(s, things, own, again)
        _in_turn(s, things, found, bool(first), known)
        if isinstance(things[0], Line) and s.recall(key := ("square to what it meets", things[0].ends)):
            s.remember(key, False)
            square = True
        if angle is not None:
            equate(s, between(s, Group(s.now(tuple(things))), Frame("angle")), angle)
        if square:
            s.state(PERPENDICULAR, *as_line(s, things[0]).ends, *as_line(s, things[1]).ends)
        if pieces is not None:
            cut_into(s, as_line(s, things[-1]), found[0], None, pieces)
        for side in ("inside", "outside"):
            if side in frame.slots:
                enclose(s, Point(found[0]), frame.slots[side], side == "inside")
    frame.get("inside"), frame.get("outside")


def _presume_in_order(s: Scene, names: list[str]) -> None:
    """Lines are listed in the order in which they cross another."""
    for row in zip(names, names[1:], names[2:], strict=False):
        s.state(BETWEEN, *row, presumed=True)


def _across_concentric(s: Scene, circles: list[Thing], names: list[str]) -> list[str]:
    """A line through concentric circles meets the outer one first and last."""
    if s.centre(as_circle(circles[0])) != s.centre(as_circle(circles[1])):
        return names
    s.assume(f"{', '.join(names)} are in order along the line")
    for row in (names[:3], names[1:]):
        s.state(BETWEEN, *row)
    outer, inner = names[::3], names[1:3]
    return outer + inner if ranked(s, circles, True) == circles[0] else inner + outer


def _as_cutter(s: Scene, thing: Thing, other: Thing) -> Thing:
    """In "BE meets AC at F", F is on the side AC, and may well be beyond E."""
    if isinstance(thing, Line) and thing.extent == BARE and not is_side(s, thing):
        if isinstance(other, Line) and (is_side(s, other) or other.extent == BEYOND):
            return Line(*thing.ends, WHOLE_LINE)
        if isinstance(other, _ROUND) and {*thing.ends} & {*around(s, as_circle(other))} and _ends_within(s, thing):
            return Line(*thing.ends, WHOLE_LINE)
    return thing


def _ends_within(s: Scene, line: Line) -> bool:
    return any(row[1] in line.ends for row in s.facts(BETWEEN)) or any(
        row[0] in line.ends for row in s.facts("Midpoint", "Incentre")
    )


def _in_turn(s: Scene, things: list[Thing], found: list[str], first: bool, known: set[str]) -> None:
    """A line from outside meets a circle at its points in the order of their names."""
    lines = [s.now(thing) for thing in things if isinstance(thing, Line)]
    circles = [as_circle(thing) for thing in things if isinstance(thing, _ROUND)]
    if len(lines) != 1 or len(circles) != 1:
        return
    outer = [
        p for p in lines[0].ends if p not in around(s, circles[0]) and p not in s.loose and p != s.centre(circles[0])
    ]
    if "straight" in s.kinds and len(found) == len(outer) == 1 and s.centre(circles[0]) in lines[0].ends:
        s.state(BETWEEN, lines[0].a, found[0], lines[0].b, presumed=True)  # "the straight line OB" is the segment
    elif first and outer and len(found) == 1:
        s.remember(("first met", circles[0]), (outer[0], found[0]))
    elif (
        len(found) == 1 and (earlier := s.recall(("first met", circles[0]))) and earlier[1] in along(s, *lines[0].ends)
    ):
        s.state(BETWEEN, *earlier, found[0])
    elif len(found) == 2 and len(outer) == 1 and not any(is_hidden(p) or p in known for p in found):
        s.state(BETWEEN, outer[0], *found, presumed=True)


@link("extend", takes="to beyond through by", whole=True)
def _extend(s: Scene, subject: Thing, frame: Frame) -> None:
    lines = [as_line(s, line) for line in members(subject)]
    if len(lines) == 1 and isinstance(frame.slots.get("beyond"), Group):  # it is extended both ways
        lines *= 2
    lists = [
        members(thing) if (thing := frame.get(*words)) else (None,) * len(lines)
        for words in (("to",), ("beyond", "through"), ("by",))
    ]
    if "" in frame.slots or any(len(things) != len(lines) for things in lists):
        raise Misfit("the lists are not of one length")
    longer = []
    for line, to, past, by in zip(lines, *lists, strict=True):
        longer.append(ray := extended(s, line, name_of(s, past) if past else ""))
        if to is not None:
            if not s.loose.isdisjoint(ray.ends):
                on_line(s, name_of(s, to), ray)
            else:
                s.state(BETWEEN, *ray.ends, name_of(s, to))
            s.draw(ray.b, name_of(s, to))
        else:
            s.remember(("extended", line.ends), ray)
        if by is not None:
            equate(s, Line(ray.b, name_of(s, to)), by)
    s.remember("becomes", grouped(longer))


@link("externally internally", takes="to have at tangent touch", whole=True)
@link("touch tangent", takes="to have at externally internally", whole=True)
def _touch(s: Scene, subject: Thing, frame: Frame) -> None:
    if isinstance(subject, Point) and frame.word == "touch":  # a corner that is folded over, or rests on a side
        LINKS["land"].handler(s, subject, frame)
        return
    if (
        isinstance(members(subject)[0], Polygon | Sector)
        and frame.word in ("externally", "internally")
        and not frame.slots
    ):
        for item in members(subject):
            LINKS["outward"].handler(s, item, frame)
        return
    frame.slots = {
        word: thing for word, thing in frame.slots.items() if word not in ("tangent", "touch") or thing is not True
    }
    other, at = frame.get("", "to", "have", "tangent", "touch"), frame.get("at")
    how = next((word for word in ("externally", "internally") if frame.get(word) or frame.word == word), "")
    if other is None and all(isinstance(thing, Line) for thing in members(subject)):
        other = next(iter(s.lately(Circle)), None) or s.circle()
        s.mention("circle", other)
    if isinstance(subject, Circle) and isinstance(other, Polygon):
        other = Group(tuple(Line(*side, SEGMENT) for side in sides_of(other.vertices)))
    if isinstance(other, Group):
        other = Group(tuple(item for part in other.items for item in members(part)))
    is_crossed = (
        isinstance(other, Group) and isinstance(subject, Group) and at is None and isinstance(subject.items[0], Circle)
    )
    pairs = (
        [(a, b) for a in members(subject) for b in members(other)]
        if is_crossed
        else pairs_in(subject, Frame("tangent", {"": other} if other else {}))
    )
    names = [name_of(s, point) for point in members(at)] if at is not None else [""] * len(pairs)
    if len(names) != len(pairs):
        raise Misfit("the lists are not of one length")
    points = []
    for (one, two), name in zip(pairs, names, strict=True):
        one, two = (locus(s, thing) for thing in ((two, one) if isinstance(two, Line | Spoke) else (one, two)))
        if isinstance(one, Line | Spoke):
            points.append(
                _line_touches(s, as_line(s, one), two, name, several=isinstance(subject, Circle) or len(pairs) > 1)
            )
        else:
            _circles_touch(s, as_circle(one), as_circle(two), name, how or "externally" * (len(pairs) > 2))
    if isinstance(subject, Line) and len(points) == 2 and at is None:
        s.state(DISTINCT, *points, presumed=True)


def _line_touches(s: Scene, line: Line, thing: Thing, at: str, several: bool) -> str:
    point = (
        touch(s, line, as_circle(thing), at)
        if not several or not is_side(s, line)
        else contact(s, line, as_circle(thing), at)
    )
    if isinstance(thing, Arc | Sector):
        put(s, point, thing)
    return point


def _circles_touch(s: Scene, one: Circle, other: Circle, at: str, how: str) -> None:
    if one == other:
        raise Misfit("a circle does not touch itself")
    if s.centre(one) == s.centre(other):
        raise Misfit("concentric circles do not touch")
    if s.claiming:
        _claim_touching(s, one, other, at, how)
        return
    known = s.recall(("touching", frozenset((one, other))))
    if known is None:
        inner: list[tuple[Circle, ...]] = [(one, other), (other, one)]
        inner = [pair for pair in inner if s.recall(("holds", *pair[::-1]))] or inner
        held = len(inner) == 1 and how != "externally"
        with s.defining():
            ways = [(), *inner * (how != "externally")]
            known = s.choose(ways[how == "internally" or held :], _touching_case)
        gap = distance(s.centre(one), s.centre(other))
        if known:
            s.rank(radius(known[1]), radius(known[0]), strictly=True)
        apart = subtract(radius(known[1]), radius(known[0])) if known else add(radius(one), radius(other))
        s.equate(gap, apart, f"the circles touch {'internally' if known else 'externally'}")
        s.draw(s.centre(one), s.centre(other))
        s.remember(("touching", frozenset((one, other))), known)
    if at:
        for circle in (one, other):
            on_circle(s, at, circle)
        row = (s.centre(known[1]), s.centre(known[0]), at) if known else (s.centre(one), at, s.centre(other))
        s.state(BETWEEN, *row)


def _claim_touching(s: Scene, one: Circle, other: Circle, at: str, how: str) -> None:
    centres, shared = (s.centre(one), s.centre(other)), [p for p in around(s, one) if p in around(s, other)]
    for circle in (one, other) if at and at not in shared else ():
        on_circle(s, at, circle)
    if (point := at or "".join(shared[:1])) and how != "internally":
        s.state(*((BETWEEN, centres[0], point, centres[1]) if how else (COLLINEAR, *centres, point)))
        return
    outer, inner = add(radius(one), radius(other)), subtract(radius(one), radius(other))
    gaps = [outer] * (how != "internally") + [inner, subtract(radius(other), radius(one))] * (how != "externally")
    s.equate(times(*(subtract(distance(*centres), gap) for gap in gaps)), ZERO)


def _touching_case(pair: tuple[Circle, ...]) -> str:
    return "one circle is inside the other" if pair else "the circles touch externally"


@link("concentric", takes="have", whole=True)
def _concentric(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.slots |= {"": other} if (other := frame.get("have")) else {}
    for one, other in pairs_in(subject, frame):
        s.merge(s.centre(as_circle(one)), s.centre(as_circle(other)))


@link("mutual_centre", whole=True)
def _through_each_centre(s: Scene, subject: Thing, frame: Frame) -> None:
    for one, other in pairs_in(subject, frame):
        on_circle(s, s.centre(as_circle(one)), as_circle(other))
        on_circle(s, s.centre(as_circle(other)), as_circle(one))
