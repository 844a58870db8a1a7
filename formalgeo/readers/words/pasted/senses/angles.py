"""Angles: by name, as parts of a polygon, and in no figure at all."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from .....language.description import BETWEEN, PARALLEL, corners_of
from .....language.terms import Term
from ....notation import POINTS
from ..arithmetic import FULL, RIGHT, STRAIGHT, add, over, subtract
from ..attributes import listed
from ..comparing import sized
from ..frames import Frame, Option, key_of, link, noun, pairs_in
from ..incidence import along, as_line, declared, is_placed, letter, on_circle
from ..mensuration import named
from ..reference import of_owner
from ..scene import Scene
from ..sizes import amount_of, sweep
from ..syntax import Label
from ..things import (
    DEGREES,
    Amount,
    Angle,
    Arc,
    Cap,
    Gon,
    Group,
    Line,
    Misfit,
    Point,
    Polygon,
    Sector,
    Thing,
    expect,
    is_hidden,
    points_of,
)
from .arcs import arc_named
from .circles import circle_for
from .settling import apex_of, by_bases, right_vertex
from .shapes import SIDES, angle_sum, angles_of, is_a
from .subtending import between, subtended

_PAIRED = {"vertical": "vertical angles", "cointerior": "co-interior angles between parallel lines"}
_PAIRED |= {kind: f"{kind} angles on parallel lines" for kind in ("alternate", "corresponding")}


def angle_at(s: Scene, vertex: str, shape: Polygon | None = None) -> Thing:
    """What one letter names: a polygon's angle, or the only angle there is at that point."""
    for polygon in [shape] if shape else [*declared(s), *map(Polygon, s.ahead)]:
        for corner in corners_of(polygon.vertices):
            if corner[1] == vertex:
                return Angle(*corner)
    if shape:
        raise Misfit(f"{vertex} is no vertex of it")
    rays = rays_from(s, vertex)
    if len(rays) == 2:
        return Angle(rays[0], vertex, rays[1])
    others = [point for point in s.points if point != vertex and not is_hidden(point)]
    arms = {frozenset(along(s, vertex, point)) for point in others}
    is_inner = any(row[1] == vertex for row in s.facts("Between")) or any(
        row[0] == vertex for row in s.facts("Midpoint")
    )
    if len(arms) == 2 and not is_inner and is_placed(s, vertex):  # no other angle has its vertex there
        a, b = sorted(next(point for point in (*rays, *others) if point in arm) for arm in arms)
        return Angle(a, vertex, b)
    if rays or any(vertex in given.statement[1].split() for given in s.givens if isinstance(given.statement[1], str)):
        raise Misfit(f"it is not plain which angle at {vertex} is meant; name it by three letters")
    if len(s.points) > 1 and s.segments:
        raise Misfit(f"the angle at {vertex} is spoken of before its arms; name it by three letters")
    s.points = tuple(point for point in s.points if point != vertex)
    return s.once(("lone angle", vertex), partial(lone_angle, s, vertex))


def rays_from(s: Scene, vertex: str) -> list[str]:
    """A point on each ray that is drawn from the vertex."""
    ends = [end for pair in s.segments if vertex in along(s, *pair) for end in pair if end != vertex]
    ends += [
        name for row in s.facts("Between", "Midpoint", "Tangent") if vertex in row for name in row if name in s.points
    ]
    inner = [row[1] for row in s.facts("Between")] + [row[0] for row in s.facts("Midpoint")]
    rays: list[str] = []
    for end in dict.fromkeys(ends):
        if end != vertex and (vertex in inner or not any(end in along(s, vertex, other) for other in rays)):
            rays.append(end)
    return rays


def lone_angle(s: Scene, name: str = "") -> Amount:
    """An angle that is in no figure."""
    with s.defining():
        s.exceed(angle := s.variable(name or "θ", "" if name else "the angle, in degrees"), Fraction(0))
    return Amount(angle, DEGREES)


def _named_angle(s: Scene, frame: Frame) -> Thing:
    name, frame.name = frame.name, None
    if isinstance(name, Label):
        if name.points[0].isdigit() and not s.kinds & {POINTS, *SIDES, "transversal", "circle"}:
            frame.phrase = frame.phrase._replace(labels=())
            return s.once(("lone angle", name.points[0]), partial(lone_angle, s))
        if name.points[0].isdigit():
            raise Misfit("an angle that is named by a number needs its picture; name it by three letters")
        frame.phrase = frame.phrase._replace(labels=())
        return Amount(letter(name.points[0]), DEGREES)
    if isinstance(name, Angle) and frame.has("exterior"):
        _as_exterior(s, name)
        frame.get("of", "in")
    if isinstance(name, Angle | Amount):
        return name
    if isinstance(name, Point):
        owner = frame.get("of", "in") or frame.owner
        angle = angle_at(s, name.name, owner if isinstance(owner, Polygon) else None)
    elif len(points := points_of(expect(name, Polygon))) == 3 and len({*points}) == 3:
        frame.get("of", "in")
        angle = Angle(points[0], points[1], points[2])
        s.draw(*points[:2])
        s.draw(*points[1:])
    else:
        raise Misfit("an angle is named by one point, or by three")
    if isinstance(angle, Angle) and frame.has("reflex"):
        angle = Angle(angle.a, angle.vertex, angle.b, reflex=True)
    if isinstance(name, Point) and frame.has("exterior"):
        return Amount(subtract(STRAIGHT, amount_of(s, angle).term), DEGREES)
    if frame.has("inscribed"):
        for point in points_of(angle):
            on_circle(s, point, circle_for(s, Frame("angle")))
    if frame.has("central") and isinstance(angle, Angle):
        s.merge(s.centre(circle := circle_for(s, Frame("angle"), points_of(angle))), angle.vertex)
        for point in (angle.a, angle.b):
            on_circle(s, point, circle)
    if frame.has("exterior") and isinstance(angle, Angle):
        _as_exterior(s, angle)
    frame.has("interior", "opposite", "adjacent", *["shortest"] * isinstance(name, Polygon))
    s.used += (angle,)
    return angle


def _as_exterior(s: Scene, angle: Angle) -> None:
    """One of its arms is a side of a polygon, and the other goes on from the next side."""
    for a, vertex, b in (corner for shape in declared(s)[:1] for corner in corners_of(shape.vertices)):
        beyond, behind = {angle.a, angle.b} - {a, b}, {a, b} - {angle.a, angle.b}
        if vertex == angle.vertex and not beyond:
            raise Misfit("that is an interior angle; name an exterior one by its vertex alone")
        if vertex == angle.vertex and len(beyond) == 1 and not is_placed(s, min(beyond)):
            s.state(BETWEEN, *behind, vertex, *beyond)


@noun("angle", takes="of in at between opposite make subtend by intercept", whole=True)
def _angle(s: Scene, frame: Frame) -> Thing | list[Option]:
    if isinstance(frame.name, Group) and frame.name.ordered:
        names, frame.name = frame.name.items, None
        found = [
            _angle(s, Frame("angle", dict(frame.slots), list(frame.adjectives), name, frame.owner)) for name in names
        ]
        frame.get("of", "in")
        frame.has("interior", "exterior", "reflex", "opposite", "adjacent", "central", "inscribed")
        return Group(tuple(angle for angle in found if not isinstance(angle, list)))
    at = frame.slots.get("at")
    if frame.name is None and "subtend" not in frame.slots and at is not None and not _is_centre(s, at):
        frame.name = frame.get("at")
        return _angle(s, frame)
    if frame.name is not None:
        name = frame.name
        if "between" not in frame.slots and "subtend" not in frame.slots:
            return _named_angle(s, frame)
        frame.name = _named_angle(s, Frame("angle", name=name))
    for verb in ("intercept", "subtend", "of"):
        if isinstance(arc := frame.slots.get(verb), Arc | Line) and (frame.has("central") or verb == "subtend"):
            frame.get(verb)
            return subtended(s, arc, frame.get("at"))
    if frame.get("subtend"):
        frame.has("central")
        return subtended(s, frame.get("by"), frame.get("at"))
    frame.get("make")
    if frame.has("included") and "between" not in frame.slots:
        pairs = [s.recall(("meant", group)) or group for group in s.lately(Group) if isinstance(group.items[0], Line)]
        frame.slots["between"] = pairs[0] if pairs else Group(tuple(s.lately(Line)[:2]))
    if (arms := frame.get("between", "by")) is not None:
        return between(s, arms, frame)
    if not s.lately(Sector, Arc, Polygon, Gon) and not frame.slots.keys() - {"of", "in"} and frame.has("central"):
        s.mention("arc", arc := arc_named(s, Frame("arc", frame.slots, owner=frame.owner)))
        return Amount(sweep(s, arc), DEGREES)
    if frame.phrase.plural and not s.lately(Polygon, Gon) and (kinds := _PAIRED.keys() & {*frame.adjectives}):
        frame.has(*kinds)
        return _paired(s, kinds.pop())
    is_fresh = (frame.phrase.determiner in ("a", "") or not s.recall("lone angles")) and not (
        frame.phrase.text == "one" and s.recall("lone angles")
    )
    if is_fresh and not (frame.slots or frame.owner or s.lately(Polygon, Gon, Sector, Arc)):
        angles = [
            lone_angle(s)
            for _ in range(
                frame.phrase.number
                or frame.phrase.plural * (listed(frame.phrase.links) or s.recall("how many") or 2)
                or 1
            )
        ]
        s.remember("lone angles", (*(s.recall("lone angles") or ()), *angles))
        return Group(tuple(angles), ordered=False) if angles[1:] else angles[0]
    if (lone := s.recall("lone angles")) and not (frame.slots or frame.owner):
        return _options(list(lone))
    return of_owner(s, frame, (Polygon, Gon, Sector, Arc, Cap), partial(_angles_in, s, frame))


def _paired(s: Scene, kind: str) -> Thing:
    """Two angles that a transversal or a crossing makes, in no figure."""
    if kind != "vertical" and not s.facts(PARALLEL):
        raise Misfit("say which lines are parallel")
    one, other = lone_angle(s), lone_angle(s)
    s.equate(one.term, subtract(STRAIGHT, other.term) if kind == "cointerior" else other.term, _PAIRED[kind])
    s.remember("lone angles", (one, other))
    return Group((one, other))


def _options(angles: Sequence[Thing]) -> list[Option]:
    return [Option(key_of(a), partial(lambda angle: angle, a)) for a in angles]


def _is_centre(s: Scene, thing: Thing) -> bool:
    is_vertex = any(thing == Point(vertex) for polygon in declared(s) for vertex in polygon.vertices)
    return not is_vertex and any(thing == Point(centre) for _, centre in s.circles) and bool(s.lately(Sector, Arc, Cap))


def _angles_in(s: Scene, frame: Frame, owner: Thing) -> Thing | list[Option]:
    if isinstance(owner, Sector | Arc | Cap):
        frame.has("central", "interior")
        frame.get("at")
        return Amount(sweep(s, owner if isinstance(owner, Arc) else owner.arc), DEGREES)
    frame.has("interior")
    outer = frame.has("exterior")
    if isinstance(owner, Gon):
        if frame.has("central"):
            outer = True
        if frame.phrase.plural and not frame.phrase.number and s.recall("summing"):
            return Group((Amount(FULL if outer else angle_sum(s, owner), DEGREES), Amount(Fraction(0), DEGREES)))
        angles: list[Thing] = list(angles_of(s, owner))
    else:
        angles = list(_corners(s, frame, expect(owner, Polygon)))
    options = _options(angles)
    return [Option(o.key, partial(_exterior, s, a)) for o, a in zip(options, angles, strict=True)] if outer else options


def _exterior(s: Scene, angle: Thing) -> Amount:
    return Amount(subtract(STRAIGHT, amount_of(s, angle).term), DEGREES)


def _corners(s: Scene, frame: Frame, shape: Polygon) -> list[Angle]:
    angles = [Angle(*corner) for corner in corners_of(shape.vertices)]
    if (side := frame.get("opposite")) is not None:
        if isinstance(side, Angle | Point) and len(angles) == 4:
            return [angles[(shape.vertices.index(points_of(side)[isinstance(side, Angle)]) + 2) % 4]]
        return [angle for angle in angles if len(angles) == 3 and angle.vertex not in as_line(s, side).ends]
    last = next(
        (key for thing in reversed(s.used) if len(key := key_of(thing)) == 1 and key[0] in shape.vertices), None
    )
    if last and (len(angles) == 3 or not frame.phrase.plural) and {"opposite", "adjacent"} & {*frame.adjectives}:
        place, across = shape.vertices.index(last[0]), frame.has("opposite")
        frame.has("adjacent")
        if len(angles) == 3:
            return [angle for angle in angles if (angle.vertex != last[0]) == across]
        steps = [2] if across else [1] if is_a(s, shape, "parallelogram") else [1, -1]
        return [angles[(place + step) % len(angles)] for step in steps]
    if len(angles) == 3 and is_a(s, shape, "right") and {"acute", "right"} & {*frame.adjectives}:
        corner, wants_right = right_vertex(s, shape), frame.has("right")
        frame.has("acute")
        return [angle for angle in angles if (angle.vertex == corner) == wants_right]
    if len(angles) == 4 and frame.phrase.plural and frame.has("opposite"):
        return angles[::2]
    if len(angles) == 4 and frame.phrase.plural and frame.has("adjacent"):
        return angles[:2]
    if is_a(s, shape, "regular") and not frame.adjectives and frame.phrase.text != "one" and not frame.phrase.plural:
        return angles[:1]
    ranked = {"longest", "shortest", "acute", "obtuse"} & {*frame.adjectives}
    return angles[:2] if is_a(s, shape, "parallelogram") and (ranked or not frame.phrase.plural) else angles


@noun("base_angle apex_angle", takes="of in at")
def _isosceles_angle(s: Scene, frame: Frame) -> Thing | list[Option]:
    def part(shape: Polygon) -> list[Option]:
        if isinstance(frame.slots.get("at"), Line):
            ends = frame.get("at").ends
            return _options([Angle(*corner) for corner in corners_of(shape.vertices) if corner[1] in ends])
        named = _named_angle(s, Frame("angle", name=at, owner=shape)) if (at := frame.name or frame.get("at")) else None
        frame.name = named
        if is_a(s, shape, "trapezoid") and frame.word == "base_angle":
            order = by_bases(s, shape)
            a, b, c, d = order if named else s.choose([order, order[2:] + order[:2]])
            return _options((named,) if named else (Angle(d, a, b), Angle(a, b, c))[: 1 + frame.phrase.plural])
        if not is_a(s, shape, "isosceles") and frame.word == "base_angle" and (base := s.recall(("base", shape))):
            return _options([Angle(*corner) for corner in corners_of(shape.vertices) if corner[1] in base])
        if not is_a(s, shape, "isosceles"):
            raise Misfit("only an isosceles triangle has base angles and a vertex angle")
        apex = apex_of(s, shape, expect(named, Angle).vertex if named and frame.word == "apex_angle" else "")
        angles = [Angle(*c) for c in corners_of(shape.vertices) if (c[1] == apex) == (frame.word == "apex_angle")]
        return _options(list(angles if named or frame.phrase.plural else angles[:1]))

    return of_owner(s, frame, (Polygon,), part)


@noun("complement supplement", takes="of #amounts")
def _complement(s: Scene, frame: Frame) -> Thing:
    owner = frame.get("of") or frame.owner or next(iter(s.recall("lone angles") or s.lately(Angle)), None)
    if owner is None or (angle := amount_of(s, owner)).dimension not in (None, DEGREES):
        raise Misfit(f"only an angle has a {frame.word}")
    whole, part = sized(s, Amount(RIGHT if frame.word == "complement" else STRAIGHT, DEGREES), angle)
    law = f"{frame.word}ary angles add up to {90 if frame.word == 'complement' else 180}°"
    return Amount(named(s, frame.word, DEGREES, subtract(whole, part), law), DEGREES)


@link("supplementary complementary", whole=True)
def _supplementary(s: Scene, subject: Thing, frame: Frame) -> None:
    for one, other in pairs_in(subject, frame):
        whole = RIGHT if frame.word == "complementary" else STRAIGHT
        s.equate(amount_of(s, one).term, subtract(whole, amount_of(s, other).term))


@link("surrounding", whole=True)
def _surrounding(s: Scene, subject: Thing, frame: Frame) -> None:
    """Angles, or the corners of regular polygons, that fill the room round a point."""

    def corner(thing: Thing) -> Term:
        if not isinstance(thing, Polygon | Gon):
            return amount_of(s, thing).term
        if not is_a(s, thing, "regular"):
            raise Misfit("only regular polygons are fitted round a point")
        return subtract(STRAIGHT, over(FULL, thing.sides if isinstance(thing, Gon) else len(thing.vertices)))

    s.equate(add(*map(corner, expect(subject, Group).items)), FULL, "angles round a point")
