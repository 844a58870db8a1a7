"""Points and lines that are known by how they are made."""

from functools import partial

from .....language.description import BETWEEN, DISTINCT, PARALLEL, PERPENDICULAR
from ..arithmetic import distance
from ..frames import NOUNS, Frame, Option, noun
from ..incidence import (
    along,
    as_line,
    cross,
    foot,
    has_coordinates,
    is_placed,
    is_side,
    loose_line,
    midpoint,
    name_of,
    on_line,
    put,
    straightened,
)
from ..reference import of_owner, pronoun
from ..scene import Scene
from ..sizes import middle_of
from ..syntax import PRONOUN, Label, Phrase
from ..things import (
    BARE,
    BEYOND,
    RAY,
    SEGMENT,
    WHOLE_LINE,
    Arc,
    Group,
    Line,
    Misfit,
    Point,
    Sector,
    Spoke,
    Thing,
    expect,
    grouped,
    is_hidden,
    members,
    points_of,
)


@noun("point", takes="", refers=(Label,))
def _point(s: Scene, frame: Frame) -> Thing:
    point = frame.name if isinstance(frame.name, Point) else Point(s.point())
    for side, adjectives in (("outside", ("exterior", "outside")), ("inside", ("interior",))):
        if frame.has(*adjectives):  # of a figure that may be yet to come
            s.remember("sided", (side, point, s.words))
    return point


@noun("line ray transversal", takes="", refers=(Label,))
def _line(s: Scene, frame: Frame) -> Thing:
    extent = RAY if frame.word == "ray" else WHOLE_LINE
    name, frame.name = frame.name and straightened(s, frame.name), None
    if isinstance(name, Line):
        for end in name.ends:
            if not (is_placed(s, end) or has_coordinates(s, end) or any(end in ahead for ahead in s.ahead)):
                s.remember(("handle", end))
        s.draw(*name.ends)
        return Line(name.a, name.b, extent)
    line = loose_line(s, extent=extent)
    if isinstance(name, Point):  # a line called L
        s.points = tuple(point for point in s.points if point != name.name)
        s.remember(("label", name.name), line)
    return line


@noun("segment", takes="of remove make bound by", refers=(Label,))
def _segment(s: Scene, frame: Frame) -> Thing:
    if frame.slots or {"minor", "major"} & {*frame.adjectives} or frame.owner:
        return NOUNS["#cap"].handler(s, frame)
    line = expect(frame.name, Line) if frame.name else Line(s.point(), s.point())
    s.draw(*line.ends)
    return Line(line.a, line.b, SEGMENT)


@noun("extension", takes="of beyond through")
def _extension(s: Scene, frame: Frame) -> Thing:
    line, past = as_line(s, frame.get("of")), frame.get("beyond", "through")
    return extended(s, line, name_of(s, past) if past else "")


def extended(s: Scene, line: Line, past: str = "") -> Line:
    if past and past not in line.ends:
        raise Misfit("a line is extended beyond one of its ends")
    if line.extent == WHOLE_LINE and not s.loose.isdisjoint(line.ends):
        return line
    return Line(line.b, line.a, BEYOND) if past == line.a else Line(line.a, line.b, BEYOND)


@noun("midpoint", takes="of on")
def _midpoint(s: Scene, frame: Frame) -> Thing:
    whole = frame.get("of", "on") or frame.owner or next(iter(s.lately(Line)), None)
    if isinstance(whole, Arc | Sector):
        return Point(middle_of(s, whole if isinstance(whole, Arc) else whole.arc))
    line = as_line(s, whole)
    if not s.loose.isdisjoint(line.ends):
        raise Misfit("that line has no ends, and so no midpoint")
    if isinstance(frame.name, Point) and not s.claiming:
        s.state("Midpoint", frame.name.name, *line.ends)
        return frame.name
    return Point(midpoint(s, *line.ends))


@noun("endpoint")
def _endpoint(s: Scene, frame: Frame) -> Thing | list[Option]:
    def part(owner: Thing) -> list[Option]:
        ends = points_of(as_line(s, owner) if isinstance(owner, Spoke) else s.now(owner))
        if isinstance(frame.name, Point) and frame.name.name not in ends:
            ends = tuple(filter(is_hidden, ends))[:1]
        return [
            Option((end,), partial(Point, end))
            for end in (ends[:1] if all(map(is_hidden, ends)) and not frame.phrase.plural else ends)
        ]

    return of_owner(s, frame, (Line, Arc, Spoke), part)


@noun("foot", takes="of from on onto to")
def _foot(s: Scene, frame: Frame) -> Thing:
    source, onto = frame.get("of", "from") or frame.owner, frame.get("on", "onto", "to")
    if isinstance(source, Point):
        return Point(foot(s, source.name, as_line(s, onto)))
    rows = s.facts(PERPENDICULAR)
    if isinstance(source, Line) and (side := s.recall(("ends on", *source.ends))):  # of a bisector
        return Point(cross(s, source, side, name_of(s, frame.name) if frame.name else ""))
    if isinstance(source, Line) and {("median", source), ("symmedian", source)} & {*s.mentions}:
        return Point(source.b)
    if isinstance(source, Line):
        row = along(s, *source.ends)
        rows = [r for r in rows if {*r[:2]} <= row] + [r[2:] + r[:2] for r in rows if {*r[2:]} <= row]
    elif source is not None:
        raise Misfit("a foot is of a perpendicular")
    if not rows:
        raise Misfit("no perpendicular has been drawn")
    a, b, c, d = rows[-1]
    return Point(meet_square(s, Line(a, b), Line(c, d), name_of(s, frame.name) if frame.name else ""))


def meet_square(s: Scene, one: Line, other: Line, at: str = "") -> str:
    """Where two perpendicular lines meet, which may be beyond their ends."""
    inner = [line for line in (one, other) if at and at not in line.ends and _is_a_chord(s, line)]
    point = cross(s, Line(*one.ends, WHOLE_LINE), Line(*other.ends, WHOLE_LINE), at)
    for line in inner:
        s.state(BETWEEN, line.a, point, line.b, presumed=True)
    return point


def _is_a_chord(s: Scene, line: Line) -> bool:
    rows = s.facts("OnCircle")
    return any([line.a, name] in rows and [line.b, name] in rows for name, _ in s.circles)


@noun("perpendicular parallel", takes="from through at to on onto")
def _perpendicular(s: Scene, frame: Frame) -> Thing:
    if frame.name is not None and not (frame.phrase.determiner or frame.phrase.labels or frame.phrase.plural):
        raise Misfit(f"say what is {frame.word} to what")  # the adjective, which puts no end on the other line
    at = frame.get("at")
    start, base = frame.get("from", "through") or at, frame.get("to", "on", "onto")
    if at is not None and base is not None and frame.word == "perpendicular":
        on_line(s, name_of(s, at), as_line(s, base), crossing=True)
    if base is None:
        if frame.phrase.plural and start is None and frame.name is None and s.facts(PERPENDICULAR)[1:]:
            return Group(tuple(Line(*row[:2]) for row in s.facts(PERPENDICULAR)[-(frame.phrase.number or 2) :]))
        if frame.word == "perpendicular" and start is None and frame.name is None and (rows := s.facts(PERPENDICULAR)):
            return Line(*rows[-1][:2])
        if frame.word == "perpendicular" and start is not None and frame.name is None:
            line = loose_line(s, name_of(s, start))
            s.remember(("square to what it meets", line.ends))
            s.remember("later", (_check_square, line, s.words))
            return line
        raise Misfit(f"it is not said what it is {frame.word} to")
    base = as_line(s, base)
    if start is None and isinstance(frame.name, Line):
        off = [end for end in frame.name.ends if end not in along(s, *base.ends)]
        start = Point(off[0] if off else frame.name.a)
    if frame.word == "perpendicular" and start is not None and name_of(s, start) not in along(s, *base.ends):
        s.merge(end := foot(s, name_of(s, start), base), name_of(s, at) if at else end)
        return s.now(Line(name_of(s, start), end))
    line = loose_line(s, name_of(s, start) if start else "")
    s.state(PARALLEL if frame.word == "parallel" else PERPENDICULAR, *line.ends, *base.ends)
    return line


def _check_square(s: Scene, line: Line) -> None:
    if s.recall(("square to what it meets", line.ends)):
        raise Misfit("it is not said what the perpendicular is perpendicular to")


@noun("mediator", takes="of to")
def _mediator(s: Scene, frame: Frame) -> Thing:
    base = as_line(s, frame.get("of", "to") or frame.owner)
    if s.claiming and isinstance(frame.name, Line):
        for end in frame.name.ends:
            s.equate(distance(end, base.a), distance(end, base.b))
        return frame.name
    return mediator(s, base)


def mediator(s: Scene, base: Line) -> Line:
    def make() -> Line:
        line = loose_line(s, midpoint(s, *base.ends))
        s.state(PERPENDICULAR, *line.ends, *base.ends)
        s.remember(("through a midpoint", line))
        return line

    return s.once(("mediator", frozenset(base.ends)), make)


@noun("intersection", takes="of between have", whole=True)
def _intersection(s: Scene, frame: Frame) -> Thing:
    crossed = [*members(frame.get("of", "between") or frame.owner or pronoun(s, Phrase(PRONOUN, plural=True)))]
    crossed += members(other) if (other := frame.get("have")) else ()
    again = frame.has("second", "other")
    names = [name_of(s, name) for name in members(frame.name)] if frame.name else [""] * (1 + frame.phrase.plural)
    frame.name = None
    if len(crossed) < 2:
        raise Misfit("an intersection is of two lines or circles")
    return grouped([Point(point) for point in meeting(s, crossed, names, again)])


def meeting(s: Scene, things: list[Thing], names: list[str], again: bool = False) -> list[str]:
    """Puts each point on all of the things."""
    found = []
    if again:  # the second point is anywhere on the line
        things = [
            Line(*t.ends, WHOLE_LINE) if isinstance(t, Line) and t.extent == BARE and not is_side(s, t) else t
            for t in things
        ]
    for name in names:
        found.append(point := cross(s, things[0], things[1], name, again))
        for thing in things[2:]:
            put(s, point, thing, crossing=True)
    if len(found) == 2 and not s.claiming and s.now(found[::-1]) not in s.facts(DISTINCT):
        s.state(DISTINCT, *found[::-1])
    return found
