"""Saying that things are equal, in a ratio, or one and the same."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from ....language.terms import PI, Term, evaluate, has_pi, is_constant
from .arithmetic import over, times
from .incidence import along, as_line, on_line
from .scene import Scene
from .sizes import amount_of
from .symmetry import unlike
from .things import (
    BARE,
    DEGREES,
    MINOR,
    SEGMENT,
    WHOLE_LINE,
    Amount,
    Angle,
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
    called,
    is_hidden,
    members,
    points_of,
)


def sized(s: Scene, one: Thing, other: Thing) -> tuple[Term, Term]:
    """Two things as numbers of one dimension."""
    hints = [
        thing.dimension if isinstance(thing, Amount) else 1 if isinstance(thing, Line | Spoke) else None
        for thing in (one, other)
    ]
    if None in hints and any(isinstance(t, Amount) and t.dimension is None and has_pi(t.term) for t in (one, other)):
        hints = [1 if isinstance(thing, Amount) else None for thing in (one, other)]  # an arc of 4π is so long
    a, b = amount_of(s, one, hints[1]), amount_of(s, other, hints[0])
    if a.dimension is not None and b.dimension is not None and a.dimension != b.dimension:
        if 0 not in (a.dimension, b.dimension) and (DEGREES in (a.dimension, b.dimension) or s.unit):
            raise Misfit("measures of different kinds are compared")
    return _beside(s, a, b), _beside(s, b, a)


def _beside(s: Scene, amount: Amount, other: Amount) -> Term:
    if amount.dimension is None and is_constant(amount.term) and amount.term != 0:
        if other.dimension == DEGREES and has_pi(amount.term):
            return over(times(180, amount.term), PI)
        if other.dimension in (1, 2) and s.mixed:
            raise Misfit("the text uses several units, and this number has none")
    return amount.term


def equate(s: Scene, one: Thing, other: Thing) -> None:
    if isinstance(other, Group) and not isinstance(one, Group) and not other.ratio:
        raise Misfit("one thing cannot have several values")
    if isinstance(one, Group) and not one.ratio:
        _equate_each(s, one, other)
    elif isinstance(one, Group) and isinstance(other, Group) and len(one.items) + len(other.items) > 4:
        in_ratio(s, one, other)
    else:
        if isinstance(one, Arc) and isinstance(other, Amount):
            one = _as_far_as(s, one, other)
        if isinstance(one, Angle) and isinstance(other, Amount) and not one.reflex and (_degrees(other) or 0) > 180:
            one = _as_reflex(s, one)
        s.equate(*sized(s, one, other))


def _degrees(amount: Amount) -> float | None:
    is_angle = amount.dimension in (None, DEGREES) and is_constant(amount.term) and not has_pi(amount.term)
    return evaluate(amount.term) if is_angle else None


def _as_far_as(s: Scene, arc: Arc, amount: Amount) -> Arc:
    if arc.kind == MINOR and not arc.via and (_degrees(amount) or 0) > 180:
        raise Misfit("an arc of more than 180° needs a third letter, or the word major")
    return arc


def _as_reflex(s: Scene, angle: Angle) -> Angle:
    if not any(angle.vertex == centre for _, centre in s.circles):
        raise Misfit("an angle of more than 180° needs the word reflex")
    return Angle(angle.a, angle.vertex, angle.b, reflex=True)


def _equate_each(s: Scene, group: Group, other: Thing) -> None:
    if isinstance(other, Group) and other.ratio:
        in_ratio(s, group, other)
    elif isinstance(other, Group):
        if not other.ordered:
            raise Misfit("it is not said which is which")
        for item, value in zip(assigned(s, group, len(other.items)), other.items, strict=True):
            equate(s, item, value)
    else:
        for item in assigned(s, group, group.count or len(group.items)):
            equate(s, item, other)


def is_shuffled(s: Scene, parts: Group) -> bool:
    """The parts of an unnamed kite or rectangle may be listed in any order, and its kind sorts them out."""
    points = frozenset(point for part in parts.items for point in points_of(part))
    is_special = any(s.recall((kind, points)) for kind in ("parallelogram", "trapezoid", "kite"))
    return is_special and all(map(is_hidden, points)) and s.kinds.isdisjoint(("order", "consecutive", "successive"))


def assigned(s: Scene, group: Group, count: int) -> Iterator[Thing]:
    """So many of the items, one at a time: what is said of each bears on the choice of the next."""
    items, meant = list(group.items), []
    if count > len(items) or (group.count or (len(items) if group.ordered else count)) != count:
        raise Misfit(f"there are {group.count or len(items)} things, and {count} values")
    in_order = group.ordered or (len(items) > 3 and count > 2 and not is_shuffled(s, group))
    if in_order and not group.ordered:
        s.remember("doubtful")
        s.assume("the values are listed in order round the polygon")
    for _ in range(count):
        keys = [points_of(item)[1:2] if isinstance(item, Angle) else points_of(item) for item in items]
        places = [0] if in_order or not all(keys) else unlike(s, keys)
        item = items.pop(s.choose(places))
        s.used += (s.now(item),)
        meant.append(item)
        yield item
    if group.count:
        s.remember(("meant", group), Group(tuple(meant)))


def in_ratio(s: Scene, group: Thing, ratio: Thing) -> None:
    if not isinstance(group, Group) or len(group.items) < 2:
        raise Misfit("a ratio is between two things or more")
    shares = [amount_of(s, share).term for share in members(ratio)]
    shares += [Fraction(1)] * (len(shares) == 1)
    if len(shares) == 2 and (group.ordered or s.claiming):
        top, bottom = sized(s, *assigned(s, group, 2))
        s.equate(over(top, bottom), over(*shares))
    elif s.claiming:
        for (a, m), (b, n) in pairwise(zip(assigned(s, group, len(shares)), shares, strict=True)):
            s.equate(over(*sized(s, a, b)), over(m, n))
    else:
        part = s.variable("k", "one part of the ratio")
        s.remember("parts", (*(s.recall("parts") or ()), part))
        for item, share in zip(assigned(s, group, len(shares)), shares, strict=True):
            s.equate(amount_of(s, item).term, times(share, part))


def identify(s: Scene, named: Thing, thing: Thing) -> None:
    """They are one thing. Any hidden points of either take the other's names."""
    named, thing = s.now(named), s.now(thing)
    match named, thing:
        case Point(one), Point(other):
            s.merge(one, other)
        case Line() | Spoke(), Line() | Spoke():
            _identify_lines(s, as_line(s, named), as_line(s, thing))
        case Angle(a, v, b), Angle(c, w, d):
            s.merge(v, w)
            if not any(y in along(s, v, x) for x, y in ((a, c), (a, d))):
                raise Misfit("those are two angles")
        case Polygon(these), Polygon(those) if len(these) == len(those):
            for one, other in zip(these, those, strict=True) if {*these} != {*those} else ():
                s.merge(one, other)
        case Point(centre), Circle():
            s.merge(centre, s.centre(thing))
        case Group(these, False), Group(those) if len(these) > len(those):
            if not all(thing in these for thing in those):
                for this, that in zip(assigned(s, named, len(those)), those, strict=True):
                    identify(s, this, that)
        case Group(these, False), Group(those) if (
            {frozenset(points_of(t)) for t in these} == {frozenset(points_of(t)) for t in those} != {frozenset()}
        ):
            pass
        case Group(these), Group(those) if len(these) == len(those):
            for this, that in zip(these, those, strict=True):
                identify(s, this, that)
        case Line(a, b), Arc() | Sector():
            _identify_ends(s, (a, b), points_of(thing))
        case _ if named != thing:
            raise Misfit(f"{called(type(named))} is not {called(type(thing))}")


def _identify_lines(s: Scene, named: Line, line: Line) -> None:
    if not s.loose.isdisjoint(named.ends):
        named, line = line, named
    if line.extent in (BARE, SEGMENT) and s.loose.isdisjoint(line.ends):
        _identify_ends(s, named.ends, line.ends)
        return
    whole = line if line.a in named.ends else Line(line.a, line.b, WHOLE_LINE)
    for end in named.ends:
        handle = next((name for name in s.now(line).ends if name in s.loose), "")
        if handle and end not in s.now(line).ends:
            s.merge(handle, end)
        else:
            on_line(s, end, whole)


def _identify_ends(s: Scene, these: tuple[str, ...], those: tuple[str, ...]) -> None:
    crossed = these[0] == those[1] or these[1] == those[0]
    for one, other in zip(these, those[::-1] if crossed else those, strict=True):
        s.merge(one, other)


def be(s: Scene, subject: Thing, thing: Thing) -> None:
    if any(isinstance(item, Amount) for item in (*members(subject), *members(thing))):
        equate(s, subject, thing)
    else:
        identify(s, subject, thing)
