"""Nouns for numbers: lengths, areas, distances, sums and ratios."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations

from .....language.definitions import REGULAR
from .....language.description import AT_LEAST, PARALLEL, WHOLE, sides_of
from .....language.terms import Comparison, Term
from ..arithmetic import add, distance, over, squared, subtract, times
from ..comparing import assigned, equate
from ..frames import FORMS, NOUNS, Frame, noun
from ..incidence import as_circle, as_line, cross, foot, name_of, on_line, radius
from ..reference import its, of_owner, owners
from ..scene import Scene
from ..sense import resolve
from ..sizes import amount_of, area_of, length_of, perimeter_of
from ..symmetry import unlike
from ..syntax import Link, Phrase, standing_for
from ..things import (
    DEGREES,
    HALF,
    SEGMENT,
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
    expect,
    is_hidden,
    members,
    points_of,
    segment,
)
from ..values import trigonometric
from .polygon_parts import SHAPES
from .shapes import diagonals_of, is_a

REGION_WORDS = "of inside in outside between common bound by"
REGIONS = (Polygon, Gon, Circle, Sector, Cap, Patch)


def _measured(s: Scene, frame: Frame, kinds: tuple[type, ...]) -> Thing:
    """What a measure is of. A text that leaves it unsaid must have only one such thing in view."""
    if frame.name and isinstance(frame.name, kinds) and not frame.slots and not frame.owner:
        name, frame.name = frame.name, None
        return FORMS["#names"](s, frame.phrase) if isinstance(name, Polygon) and len(frame.phrase.labels) == 1 else name
    is_stated = bool(frame.slots or frame.owner or s.recall("owner"))
    if "shaded" in frame.adjectives or ("other" in frame.adjectives and s.recall("remainder")):
        return NOUNS["region"].handler(s, frame)
    found = owners(s, frame, *kinds)
    if not found:
        raise Misfit(f"it is not said what this is the {frame.word} of")
    rivals = [thing for thing in found if isinstance(thing, REGIONS) and s.recall(("introduced", thing))]
    rivals = [thing for thing in rivals if not s.recall(("unspoken", thing)) and not _is_under(s, thing)]
    groups = [group for group in s.lately(Group) if isinstance(group.items[0], kinds)] or s.lately(Group)
    is_theirs = frame.phrase.determiner == "its" and not (frame.slots or frame.owner)  # "the sum of their areas"
    if (is_theirs or not is_stated) and frame.phrase.plural and groups:
        return groups[0]
    if not is_stated and s.recall("whole figure") and kinds == REGIONS:
        return s.recall("whole figure")
    is_its = frame.phrase.determiner == "its" and found[0] == its(s, kinds)
    is_its = is_its and not (frame.word == "perimeter" and isinstance(found[0], Circle))
    if not is_stated and len(rivals) > 1 and not is_its:
        raise Misfit(f"it is not plain what this is the {frame.word} of; say which figure is meant")
    return rivals[0] if not is_stated and len(rivals) == 1 and found[0] != s.subject else found[0]


def _is_under(s: Scene, thing: Thing) -> bool:
    """Whether it is the circle of a sector, which is then the figure that is meant."""
    return any(sector.arc.circle == thing for sector in s.lately(Sector, Cap))


def _each(thing: Thing, measure: Callable[[Thing], Thing]) -> Thing:
    if isinstance(thing, Group) and not thing.ratio:
        return Group(tuple(_each(item, measure) for item in thing.items), thing.ordered, thing.count)
    return measure(thing)


@noun("area", takes=f"{REGION_WORDS} remaining", whole=True)
def _area(s: Scene, frame: Frame) -> Thing:
    if frame.slots.keys() - {"of"}:  # "the area inside the circle"
        region = NOUNS["region"].handler(s, frame)
        if frame.slots:
            raise Misfit("say inside and outside which figures the region is")
        frame.slots = {"of": region}
    return _extent(s, frame)


@noun("arc_length")
def _arc_length(s: Scene, frame: Frame) -> Thing:
    if frame.name is not None or not (frame.slots or frame.owner or s.lately(Arc, Sector)):
        s.mention("arc", arc := NOUNS["arc"].handler(s, frame))
        return Amount(length_of(s, arc), 1)
    return of_owner(s, frame, (Arc, Sector, Cap), lambda x: Amount(length_of(s, x if isinstance(x, Arc) else x.arc), 1))


@noun("division", takes="of by")
def _division(s: Scene, frame: Frame) -> Thing:
    """The ratio in which a segment is cut."""
    line, cutter = as_line(s, frame.get("of")), frame.get("by")
    point = cutter.name if isinstance(cutter, Point) else cross(s, cutter, line)
    on_line(s, point, line, crossing=True)
    s.assume(f"the ratio is taken from {line.a} to {line.b}")
    return Amount(over(distance(line.a, point), distance(point, line.b)), 0)


@noun("perimeter semiperimeter circumference boundary", whole=True)
def _extent(s: Scene, frame: Frame) -> Thing:
    def measured(thing: Thing) -> Amount:
        was_cut = s.recall("remainder") and s.recall("remainder").parts[0] == thing
        if was_cut and s.recall("asking") and "original" not in s.kinds and all(map(is_hidden, points_of(thing))):
            raise Misfit("say whether the original or the remaining figure is meant")
        if frame.word == "area":
            return Amount(area_of(s, thing), 2)
        if frame.word == "circumference":
            s.remember(("rim", perimeter_of(s, expect(thing, Circle))), thing)
        return Amount(over(perimeter_of(s, thing), 1 + (frame.word == "semiperimeter")), 1)

    if frame.word == "circumference" and not (frame.slots or frame.owner or s.lately(Circle)):
        s.mention("circle", s.circle())
    return _each(_measured(s, frame, (Circle,) if frame.word == "circumference" else REGIONS), measured)


def two_sides(s: Scene, shape: Polygon) -> tuple[Line, Line]:
    """Those of "4 by 9"."""
    if not is_a(s, shape, "rectangle"):
        raise Misfit("only a rectangle has a length and a width")
    a, b, c, _ = shape.vertices
    if not a.startswith("#") and not is_a(s, shape, "square"):
        with s.defining():
            order = s.once(
                ("two sides", shape),
                lambda: (a, b, c) if {a, b, c} <= s.once_named else s.choose([(a, b, c), (c, b, a)]),
            )
        a, b, c = order
    return Line(a, b, SEGMENT), Line(b, c, SEGMENT)


def has_a_height(s: Scene) -> bool:
    return not s.kinds.isdisjoint(("altitude", "high", "tall"))


def dimensions(s: Scene, shape: Polygon) -> tuple[Line, Line]:
    """A rectangle's length and width. Unless it has a height, its length is presumed to be the longer."""

    def make() -> tuple[Line, Line]:
        pair = two_sides(s, shape)
        if is_a(s, shape, "square") or has_a_height(s) or shape == s.recall("new figure"):
            return pair
        with s.defining():
            if is_hidden(pair[0].a):
                pair = [pair, pair[::-1]][s.choose(unlike(s, [side.ends for side in pair]))]
        s.remember("later", (_presume_longer, *pair, s.words))
        return pair

    return s.once(("dimensions", shape), make)


def _presume_longer(s: Scene, length: Line, width: Line) -> None:
    long, wide = distance(*length.ends), distance(*width.ends)
    is_open = any(s.known(side) is None for side in (long, wide)) and not s.kinds >= {"length", "width", "than"}
    if is_open or s.choices:
        s.say(Comparison(AT_LEAST, long, wide), "the convention that the length is the longer side", presumed=True)


@noun("length width", whole=True)
def _length(s: Scene, frame: Frame) -> Thing:
    def measured(thing: Thing) -> Thing:
        if isinstance(thing, Polygon):
            return dimensions(s, thing)[frame.word == "width"]
        if isinstance(thing, Patch) and frame.word == "width" and all(isinstance(p, Circle) for p in thing.parts):
            return Amount(subtract(*(radius(as_circle(part)) for part in thing.parts)), 1)
        if frame.word == "width":
            raise Misfit("only a rectangle or a ring has a width")
        thing = thing.arc if isinstance(thing, Sector) and thing.arc.kind == HALF else thing
        term = length_of(s, thing)
        # It stays a line, so that the choice of which side has which length can be made later.
        return s.now(thing) if isinstance(thing, Line | Spoke) else Amount(term, 1)

    rectangles = [shape for shape in s.lately(Polygon) if is_a(s, shape, "rectangle")]
    about_a_line = (
        frame.phrase.determiner == "its"
        and isinstance(s.subject, Line | Arc | Group)
        and not (
            rectangles and {p for line in members(s.subject) for p in points_of(line)} <= {*rectangles[0].vertices}
        )
    )
    if s.recall("new figure") and frame.has("new"):
        frame.owner = s.recall("new figure")
    if rectangles and not (frame.slots or frame.owner or frame.name or (about_a_line and frame.word == "length")):
        frame.owner = rectangles[0]
    return _each(_measured(s, frame, (Line, Arc, Spoke, Patch)), measured)


@noun("dimension")
def _dimensions(s: Scene, frame: Frame) -> Thing:
    return of_owner(s, frame, (Polygon,), lambda shape: Group(two_sides(s, shape)))


@noun("measure value", takes="of #amounts", whole=True)
def _measure(s: Scene, frame: Frame) -> Thing:
    if frame.phrase.determiner in ("a", "") and isinstance(frame.slots.get("of"), Amount | Group) and frame.owner:
        equate(s, frame.owner, frame.get("of"))
        return frame.owner
    lone = s.recall("lone angles")
    if lone and not (frame.slots or frame.owner):
        return lone[0] if len(lone) == 1 else Group(lone, ordered=False)
    thing = _measured(s, frame, (Angle, Arc, Line))
    for item in members(thing):
        amount_of(s, item)
    return _each(thing, lambda item: amount_of(s, item) if isinstance(item, Arc) else item)


def apart(s: Scene, one: Thing, other: Thing) -> Term:
    one, other = (as_line(s, thing) if isinstance(thing, Spoke) else s.now(thing) for thing in (one, other))
    if isinstance(other, Point):
        one, other = other, one
    with s.defining():
        if isinstance(one, Point) and isinstance(other, Point):
            s.draw(one.name, other.name)
            return distance(one.name, other.name)
        if isinstance(one, Line) and isinstance(other, Line):
            if width := _width(s, one, other):
                s.draw(*width)
                return distance(*width)
            if not _are_parallel(s, one, other):
                s.state(PARALLEL, *one.ends, *other.ends)
            one = Point(one.a)
        start = expect(one, Point).name
        return distance(start, foot(s, start, expect(other, Line)))


def _width(s: Scene, one: Line, other: Line) -> tuple[str, str] | None:
    """Opposite sides of a regular polygon are two sides of a rectangle. This is a third."""
    for vertices in s.facts(REGULAR):
        sides, half = sides_of(tuple(vertices)), len(vertices) / 2
        if half > 2 and half % 1 == 0:
            for side, opposite in zip(sides, sides[int(half) :], strict=False):
                if {frozenset(side), frozenset(opposite)} == {frozenset(one.ends), frozenset(other.ends)}:
                    return side[1], opposite[0]
    return None


def _are_parallel(s: Scene, one: Line, other: Line) -> bool:
    return any({*row} == {*one.ends, *other.ends} for row in s.facts(PARALLEL))


@noun("distance", takes="of between from to", whole=True)
def _distance(s: Scene, frame: Frame) -> Thing:
    if isinstance(frame.name, Line) and not frame.slots:
        return frame.name
    ends = [
        thing
        for thing in (frame.get("between"), frame.get("of") or frame.owner, frame.get("from"), frame.get("to"))
        if thing
    ]
    if len(ends) == 1 and frame.phrase.determiner == "its" and s.subject is not None and not isinstance(ends[0], Group):
        ends.insert(0, s.subject)
    if len(ends) == 1 and isinstance(ends[0], Line):
        return ends[0]
    ends = list(members(ends[0])) if len(ends) == 1 else ends
    if len(ends) == 3 and frame.phrase.plural and all(isinstance(end, Point) for end in ends):
        return Group(tuple(segment([name_of(s, a), name_of(s, b)]) for a, b in combinations(ends, 2)), ordered=False)
    if len(ends) != 2 or all(isinstance(end, Group) for end in ends):
        raise Misfit("a distance is between two things")
    many, one = ends if isinstance(ends[0], Group) else ends[::-1]
    return _each(many, lambda item: Amount(apart(s, item, one), 1))


@noun("sum product average difference", takes="of between #amounts", whole=True)
def _total(s: Scene, frame: Frame) -> Thing:
    last = next((s.recall(("meant", group)) or group for group in s.lately(Group)), None)
    group = frame.get("of", "between") or frame.owner or last
    frame.has("positive")
    if frame.word == "average" and Amount(Fraction(0), DEGREES) in members(group or Group(())):
        raise Misfit("divide the sum of the angles by their number")
    if frame.phrase.text == "total" and group and not isinstance(group, Group):
        return group
    if not isinstance(group, Group) or group.ratio:
        raise Misfit(f"a {frame.word} is of two things or more")
    items = list(assigned(s, group, group.count)) if group.count else group.items
    amounts = [amount_of(s, item) for item in items]
    terms, dimension = [amount.term for amount in amounts], amounts[0].dimension
    if frame.word == "product":
        return Amount(times(*terms), dimension * len(terms) if dimension and dimension > 0 else None)
    if frame.word != "difference":
        return Amount(over(add(*terms), len(terms) if frame.word == "average" else 1), dimension)
    if len(terms) != 2:
        raise Misfit("a difference is between two things")
    return Amount(difference(s, Group(tuple(items)) if group.count else group), dimension)


def difference(s: Scene, pair: Group) -> Term:
    with s.defining():
        a, b = (
            (amount_of(s, item).term for item in assigned(s, Group(pair.items, ordered=False), 2))
            if not pair.ordered
            else (amount_of(s, item).term for item in s.choose([pair.items, pair.items[::-1]]))
        )
        s.rank(a, b, strictly=False)
    return subtract(a, b)


@noun("ratio scale_factor", takes="of between to #amounts", whole=True)
def _ratio(s: Scene, frame: Frame) -> Thing:
    if frame.word == "scale_factor":
        raise Misfit("say which side is how many times as long as which")
    top, bottom = frame.get("of", "between") or frame.name, frame.get("to")
    frame.name = None
    if bottom is not None and top is not None:
        return Group((top, bottom), ratio=True)
    if isinstance(top, Amount) and top.dimension == 0:
        return top
    group = expect(top, Group)
    return Group(group.items, group.ordered, group.count, ratio=True)


@noun("squares", takes="of #amounts", whole=True)
def _squares(s: Scene, frame: Frame) -> Thing:
    def square(thing: Thing) -> Amount:
        return Amount(squared(length_of(s, thing)), 2)

    return _each(expect(frame.get("of"), Group), square)


@noun("integer", takes="")
def _integer(s: Scene, frame: Frame) -> Thing:
    with s.defining():
        s.state(WHOLE, (number := s.variable("n")).points)
    s.remember("doubtful")
    return Amount(number)


@noun("sine cosine")
def _sine(s: Scene, frame: Frame) -> Thing:
    angle = frame.get("of")
    angle = resolve(s, Phrase("angle", links=(Link("at", standing_for(angle)),))) if isinstance(angle, Point) else angle
    return trigonometric(s, "Sin" if frame.word == "sine" else "Cos", angle or expect(None, Angle))


def counted(s: Scene, phrase: Phrase) -> Thing:
    """ "The number of sides of the polygon", and the "12 sides" that a polygon has."""
    what = phrase.links[0].object if phrase.links and phrase.links[0].word == "of" else None
    if what is None or not what.plural or what.head not in ("side", "vertex", "angle", "diagonal") or what.adjectives:
        raise Misfit("only a polygon's sides, diagonals and vertices are counted")
    links = [k for k in (*what.links, *phrase.links[1:]) if k.word != "have"]
    if any(k.word not in ("of", "in") for k in links) or links[1:]:
        raise Misfit("only a polygon's sides, diagonals and vertices are counted")
    shape = resolve(s, links[0].object) if links and links[0].object else next(iter(s.lately(*SHAPES)), None)
    n = shape.sides if isinstance(shape, Gon) else Fraction(len(expect(shape, Polygon).vertices))
    return Amount(diagonals_of(s, n) if what.head == "diagonal" else n, 0)


FORMS["number"] = counted
