"""Equal, greater, similar, and in a ratio."""

from fractions import Fraction
from itertools import pairwise

from .....language.definitions import CONGRUENT, SIMILAR
from .....language.description import corners_of, sides_of
from .....language.terms import is_constant
from ..arithmetic import add, distance, size, squared, subtract
from ..comparing import assigned, equate, identify, in_ratio, sized
from ..frames import Frame, link, pairs_in
from ..incidence import name_of, radius
from ..scene import Scene
from ..sizes import amount_of
from ..symmetry import turns_of, unlike
from ..things import Amount, Circle, Gon, Group, Misfit, Point, Polygon, Thing, expect, is_hidden, members, points_of
from .measures import difference
from .shapes import as_polygon


@link("= equal congruent similar", takes="to have", whole=True)
def _equal(s: Scene, subject: Thing, frame: Frame) -> None:
    other = frame.get("", "to", "have")
    if other is None and isinstance(subject, Polygon | Circle):  # "a similar triangle"
        other = next(
            (t for t in s.lately(type(subject)) if t != subject and len(points_of(t)) == len(points_of(subject))), None
        )
        subject, other = (other, subject) if other else (subject, None)
    if isinstance(subject, Group) and subject.count and other is None:
        subject = Group(tuple(assigned(s, subject, subject.count)))
    is_ratio = any(isinstance(thing, Group) and (thing.ratio or not thing.ordered) for thing in (subject, other))
    pairs = (
        [(subject, other)] if is_ratio and other else pairs_in(subject, Frame("equal", {"": other} if other else {}))
    )
    for one, two in pairs if other else pairwise(members(subject)):
        if frame.word in ("congruent", "similar") and isinstance(one, Polygon | Gon):
            _alike(s, as_polygon(s, one), as_polygon(s, two), frame.word)
        elif isinstance(one, Circle) and frame.word != "similar":
            s.equate(radius(one), radius(expect(two, Circle)))
        elif frame.word == "similar":
            raise Misfit("only polygons are said to be similar")
        elif isinstance(one, Point) and isinstance(two, Point):
            identify(s, one, two)
        else:
            equate(s, one, two)
    if other is not None:
        s.remember("becomes", other if frame.word == "=" and not _is_number(other) else subject)


def _is_number(thing: Thing) -> bool:
    return isinstance(thing, Amount) and is_constant(thing.term)


def _alike(s: Scene, one: Polygon, other: Polygon, word: str) -> None:
    if len(one.vertices) != len(other.vertices):
        raise Misfit(f"{word} polygons have as many sides as each other")
    if one == other:
        raise Misfit(f"it is not plain what it is {word} to")
    s.remember("doubtful")  # the text may mean another correspondence
    is_unnamed = is_hidden(one.vertices[0]) or is_hidden(other.vertices[0])
    is_listed = not s.claiming and any(s.recall(("in any order", shape)) for shape in (one, other))
    if is_listed or (is_unnamed and all(len(unlike(s, sides_of(shape.vertices))) > 1 for shape in (one, other))):
        other = Polygon(s.choose([tuple(turn.values()) for turn in turns_of(other.vertices)]))
    s.state(SIMILAR if word == "similar" else CONGRUENT, *one.vertices, *other.vertices)
    s.remember("alike", (one, other))
    if not (is_unnamed or is_listed or s.claiming):
        s.remember("later", (_check_order, one, other, word, s.words))
    if not is_unnamed:
        s.mention("", Group((one, other)))
        s.assume(f"the vertices of {' ~ '.join(one.vertices)} and {' ~ '.join(other.vertices)} correspond in order")


def _check_order(s: Scene, one: Polygon, other: Polygon, word: str) -> None:
    """A text that matches ∠A with ∠F does not mean ABC to match DEF letter for letter."""
    kinds = [[[size(*corner) for corner in corners_of(shape.vertices)] for shape in (one, other)]]
    kinds += [[[distance(*side) for side in sides_of(shape.vertices)] for shape in (one, other)]] * (
        word == "congruent"
    )
    for these, those in kinds:
        for own, match in zip(these, those, strict=True):
            equal = s.equals(own) - {own}
            if match not in equal and match != own and equal & {*those} and not equal & {*these}:
                raise Misfit("name the two figures with their vertices in corresponding order")


@link("correspond corresponding", takes="to have")
def _correspond(s: Scene, subject: Thing, frame: Frame) -> None:
    other, alike = frame.get("", "to", "have"), s.recall("alike")
    if isinstance(other, Point) and isinstance(subject, Point) and s.recall(("moved", other.name)) == subject.name:
        return
    if other is None or alike is None:
        raise Misfit("no figures are said to be similar")
    match = dict(zip(alike[0].vertices, alike[1].vertices, strict=True))
    match |= {b: a for a, b in match.items() if b not in match}
    if {match.get(point) for point in points_of(subject)} != {*points_of(other)} or not points_of(subject):
        raise Misfit("name the two figures with their vertices in corresponding order")


@link("> < ≥ ≤ ≠", takes="by")
def _compare(s: Scene, subject: Thing, frame: Frame) -> None:
    other, by = frame.get(""), frame.get("by")
    if frame.word == "≠" and isinstance(subject, Point):
        s.state("Distinct", subject.name, name_of(s, other))
        return
    a, b = sized(s, *((other, subject) if frame.word in "<≤" else (subject, other)))
    if by is not None:
        equate(s, Amount(subtract(a, b), amount_of(s, subject).dimension), by)
    elif frame.word == "≠":
        s.exceed(squared(subtract(a, b)), Fraction(0))
    else:
        s.exceed(a, b, strictly=frame.word in "<>")
    s.remember("becomes", other)


@link("exceed", takes="by")
def _exceed(s: Scene, subject: Thing, frame: Frame) -> None:
    frame.word = ">"
    _compare(s, subject, frame)


@link("differ", takes="by from", whole=True)
def _differ(s: Scene, subject: Thing, frame: Frame) -> None:
    pair = Group((subject, other)) if (other := frame.get("from")) else expect(subject, Group)
    if len(pair.items) != 2 and pair.count != 2:
        raise Misfit("two things differ")
    equate(
        s, Amount(difference(s, pair), amount_of(s, pair.items[0]).dimension), frame.get("by") or expect(None, Amount)
    )


@link("sum", takes="to", whole=True)
def _sum(s: Scene, subject: Thing, frame: Frame) -> None:
    group = subject if isinstance(subject, Group) else Group((subject,))
    amounts = [amount_of(s, item) for item in assigned(s, group, group.count or len(group.items))]
    equate(
        s, Amount(add(*(a.term for a in amounts)), amounts[0].dimension), frame.get("to", "") or expect(None, Amount)
    )


@link("ratio", whole=True)
def _ratio(s: Scene, subject: Thing, frame: Frame) -> None:
    in_ratio(s, subject, frame.get(""))


@link("positive negative")
def _positive(s: Scene, subject: Thing, frame: Frame) -> None:
    sides = (expect(subject, Amount).term, Fraction(0))
    s.exceed(*(sides if frame.word == "positive" else sides[::-1]))


@link("progression", whole=True)
def _progression(s: Scene, subject: Thing, frame: Frame) -> None:
    terms, step = (
        [amount_of(s, item).term for item in expect(subject, Group).items],
        s.variable("d", "the common difference"),
    )
    if frame.amount is not None:
        s.equate(step, amount_of(s, frame.amount).term)
    if not expect(subject, Group).ordered:
        s.assume("the terms of the progression are in order round the polygon")
    for one, other in pairwise(terms):
        s.equate(other, add(one, step))
