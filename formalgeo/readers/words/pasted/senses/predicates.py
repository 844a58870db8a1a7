"""Being and having."""

from fractions import Fraction
from itertools import pairwise

from ..attributes import ATTRIBUTES, is_a_value, is_attribute
from ..comparing import assigned, equate, identify, is_shuffled
from ..frames import LINKS, NOUNS, Frame, link
from ..incidence import as_circle, coordinates, name_of, on_circle, put
from ..scene import Scene
from ..sense import apply, give, resolve
from ..sizes import amount_of, side_of
from ..syntax import CURVES, ELIDED, EQUATION, LETTER, LIST, NAMES, OPERATION, PAIR, Link, Phrase, numeral
from ..things import (
    DEGREES,
    FIGURES,
    Amount,
    Angle,
    Arc,
    Circle,
    Gon,
    Group,
    Line,
    Misfit,
    Point,
    Polygon,
    Sector,
    Spoke,
    Thing,
    expect,
    members,
    points_of,
)
from ..values import pair_of
from .measures import REGIONS, dimensions, two_sides
from .shapes import SIDES, diagonals_of, is_a


@link("be", takes="#phrase")
def _be(s: Scene, subject: Thing, frame: Frame) -> None:
    phrase = frame.get("")
    if phrase is None:
        return
    if isinstance(subject, Circle | Line) and (letter := _new_letter(s, phrase)):  # "whose circumcircle is ω"
        s.remember(("label", letter), subject)
    elif is_a_value(phrase):
        give(s, subject, phrase)
    elif (
        phrase.head == OPERATION and isinstance(subject, Polygon) and "'width'" in repr(phrase)
    ):  # longer than it is wide
        equate(s, dimensions(s, subject)[0], resolve(s, phrase, subject))
    elif phrase.head in ("length", "measure", "width", "value") or (
        phrase.head in ATTRIBUTES and _is_a_size(s, subject, phrase)
    ):
        equate(s, subject, resolve(s, phrase))
    elif (shape := _cornered(subject, phrase)) is not None:
        resolve(s, shape, being=Polygon(tuple(name_of(s, point) for point in members(subject))))
    else:
        s.remember("subjects", len(members(subject)))
        s.remember("becomes", resolve(s, phrase, being=subject))


def _new_letter(s: Scene, phrase: Phrase) -> str:
    name = phrase.labels[0].points[0] if phrase.head == NAMES else phrase.text if phrase.head == LETTER else ""
    is_new = name.startswith(CURVES) and not (s.claiming or phrase.links) and s.recall(("label", name)) is None
    return name if is_new else ""


def _cornered(subject: Thing, phrase: Phrase) -> Phrase | None:
    """The polygon of "A, B and C are the vertices of a right triangle"."""
    links = [entry for entry in phrase.links if entry.word not in ("order", "lie")]
    shape = links[0].object if phrase.head == "vertex" and [entry.word for entry in links] == ["of"] else None
    if shape is None or shape.labels or shape.determiner != "a" or {*phrase.adjectives} - {"adjacent"}:
        return None
    shape = shape._replace(links=tuple(entry for entry in shape.links if entry.word not in ("order", "lie")))
    return shape if SIDES.get(shape.head) == len(members(subject)) and not phrase.labels else None


def _is_a_size(s: Scene, subject: Thing, phrase: Phrase) -> bool:
    return isinstance(subject, Amount | Spoke) or phrase.head in ("area", "perimeter", "circumference")


@link("#valued measure", takes="#phrase")
def _valued(s: Scene, subject: Thing, frame: Frame) -> None:
    phrase = frame.get("")
    if phrase is None:
        raise Misfit("a value is missing")
    items = phrase.items if phrase.head == LIST else (phrase,)
    if items[0].head in (EQUATION, PAIR):
        _locate(s, subject, items)
        return
    value = resolve(s, phrase)
    if isinstance(subject, Polygon) and len(members(value)) == 2:
        subject = Group(two_sides(s, subject))
    elif isinstance(subject, Polygon | Gon) and is_a(s, subject, "regular") and amount_of(s, value).dimension == 1:
        subject = Line(*subject.vertices[:2]) if isinstance(subject, Polygon) else Amount(side_of(s, subject), 1)
    elif isinstance(subject, Sector) and amount_of(s, value).dimension == DEGREES:
        subject = subject.arc
    equate(s, subject, value)


def _locate(s: Scene, subject: Thing, places: tuple[Phrase, ...]) -> None:
    """Gives points their coordinates, or lines and circles their equations."""
    things = members(subject)
    if isinstance(subject, Group) and not subject.ordered and is_shuffled(s, subject):
        for thing, place in zip(assigned(s, subject, len(places)), places, strict=True):
            _locate(s, thing, (place,))
        return
    if isinstance(subject, Group) and subject.count == len(places):
        s.assume("the vertices are listed in order")
        things = things[: subject.count]
    if len(things) != len(places):
        raise Misfit("the lists are not of one length")
    for thing, place in zip(things, places, strict=True):
        if place.head == EQUATION:
            LINKS["#graph"].handler(s, thing, place)
        else:
            coordinates(s, name_of(s, thing), *pair_of(s, place))
            s.remember(("at", *pair_of(s, place)), name_of(s, thing))
            s.used += (thing,)


@link("have", takes="#phrase")
def _have(s: Scene, owner: Thing, frame: Frame) -> None:
    phrase = frame.get("")
    if phrase is None:
        raise Misfit("it is not said what it has")
    for item in phrase.items if phrase.head == LIST else (phrase,):
        _possess(s, owner, item)


def _take_as(s: Scene, owner: Thing, role: Phrase, named: Thing) -> None:
    if not (isinstance(owner, Group) and len(owner.items) == len(members(named))):
        resolve(s, role, owner, being=named)
        return
    for thing, name in zip(owner.items, members(named), strict=True):
        resolve(s, role._replace(plural=False), s.now(thing), being=name)


def _count(s: Scene, owner: Thing, phrase: Phrase) -> bool:
    """Whether the phrase only counts the polygon's sides or diagonals, which is then said."""
    is_bare = phrase.number and not (phrase.links or phrase.value or phrase.adjectives or phrase.labels)
    if phrase.head == "diagonal" and is_bare and phrase.number > 2 and isinstance(owner, Gon):
        s.equate(diagonals_of(s, owner.sides), Fraction(phrase.number))
        return True
    if phrase.head != "side" or not (phrase.items or is_bare):
        return False
    sides = owner.sides if isinstance(owner, Gon) else Fraction(len(expect(owner, Polygon).vertices))
    s.equate(sides, amount_of(s, resolve(s, numeral(phrase.number) if is_bare else phrase.items[0])).term)
    return True


def _possess(s: Scene, owner: Thing, phrase: Phrase) -> None:
    if phrase.text == "as":  # "with AB as diameter"
        _take_as(s, owner, phrase._replace(text="", items=()), resolve(s, phrase.items[0]))
        return
    if _count(s, owner, phrase):
        return
    if phrase.head in ("length", "measure") and phrase.labels and all(label.value for label in phrase.labels):
        apply(s, owner, [Link("be", phrase._replace(head=NAMES))])  # "the bases have lengths AB = 4 and CD = 9"
        return
    model = next((entry.object for entry in phrase.links if entry.word in ("as", "to") and entry.object), None)
    if (
        model and {"same", "equal"} & {*phrase.adjectives} and len(phrase.links) == 1 and not phrase.value
    ):  # "the same area as"
        plain = Phrase(phrase.head, determiner="the")
        equate(s, resolve(s, plain, owner), resolve(s, plain, resolve(s, model)))
        return
    if (
        phrase.labels
        and phrase.links
        and (
            phrase.head == "point"
            or (phrase.head == NAMES and {p for label in phrase.labels for p in label.points} <= {*points_of(owner)})
        )
    ):
        resolve(s, phrase)  # "has P on BC"
        return
    if phrase.head not in (*NOUNS, ELIDED) or phrase.head in ("point", "line", "circle", "triangle"):
        raise Misfit("that is not a part or a measure of it")
    if phrase.adjectives == ("same",) and not isinstance(owner, Group):  # "a square of the same area"
        plain, others = Phrase(phrase.head, determiner="the"), [t for t in s.lately(*REGIONS) if t != s.now(owner)]
        equate(s, resolve(s, plain, owner), resolve(s, plain, others[0] if others else expect(None, Polygon)))
        return
    if phrase.head == "chord" and "common" in phrase.adjectives and isinstance(owner, Group):
        resolve(s, phrase)  # it is one chord, and not one of each
        return
    shared = (
        [word for word in phrase.adjectives if word in ("same", "equal", "common")] if isinstance(owner, Group) else []
    )
    phrase = phrase._replace(adjectives=tuple(word for word in phrase.adjectives if word not in shared))
    if (
        phrase.head == "vertex"
        and isinstance(owner, Polygon)
        and (phrase.value or any(k.word == "at" for k in phrase.links))
    ):
        phrase = phrase._replace(determiner="the")
    said = phrase.labels or phrase.value or phrase.links or phrase.adjectives or shared
    if not said:
        raise Misfit(f"nothing is said of the {phrase.head}")
    claiming = s.claiming
    with s.defining():
        thing = resolve(s, phrase._replace(value=None, links=()) if claiming else phrase, owner)
    if claiming:
        if phrase.value:
            give(s, thing, phrase.value)
        apply(s, thing, phrase.links)
    for one, other in pairwise(members(thing)) if shared else ():
        if isinstance(one, Point):
            identify(s, one, other)
        else:
            equate(s, one, other)


@link("of", takes="#phrase")
def _of(s: Scene, subject: Thing, frame: Frame) -> None:
    phrase = frame.get("")
    if is_a_value(phrase):
        give(s, subject, phrase)
    elif is_attribute(phrase) or {"same", "equal"} & {*phrase.adjectives}:
        _have(s, subject, Frame("have", {"": phrase}))
    else:
        owner = resolve(s, phrase)
        for thing in members(subject):
            _belong(s, s.now(thing), owner)


def _belong(s: Scene, thing: Thing, owner: Thing) -> None:
    if isinstance(owner, Circle) and isinstance(thing, Point):
        on_circle(s, thing.name, owner)
    elif isinstance(owner, Line | Arc) and isinstance(thing, Point):
        put(s, thing.name, owner)
    elif not (isinstance(owner, Polygon) and points_of(thing) and {*points_of(thing)} <= {*owner.vertices}):
        raise Misfit("that is not a part of it")


@link("at name")
def _at(s: Scene, subject: Thing, frame: Frame) -> None:
    place = frame.get("")
    if not isinstance(subject, Point) and frame.word == "at":
        raise Misfit("only a point is at a place")
    identify(s, Point(place.vertex) if isinstance(place, Angle) else place or expect(None, Point), subject)


@link("centre", takes="at on")
def _centred(s: Scene, subject: Thing, frame: Frame) -> None:
    s.merge(s.centre(as_circle(subject)), name_of(s, frame.get("at", "on", "")))


@link("share", takes="have", whole=True)
def _share(s: Scene, subject: Thing, frame: Frame) -> None:
    part, other = frame.get("") or expect(None, Line), frame.get("have")
    owners = [*members(subject), *(members(other) if other else ())]
    if len(owners) == 1:
        owners += [figure for figure in s.lately(*FIGURES) if figure != s.now(subject)][:1]
    if len(owners) == 1:
        raise Misfit("it is not said what it shares that with")
    for owner in owners:
        if isinstance(part, Angle) and isinstance(owner, Polygon):
            _share_angle(s, s.now(part), s.now(owner), owners)
        else:
            for thing in members(part):
                _belong(s, s.now(thing), s.now(owner))


def _share_angle(s: Scene, angle: Angle, owner: Polygon, owners: list[Thing]) -> None:
    """An inscribed rectangle that has the angle's vertex gets its sides along the arms."""
    if {*points_of(angle)} <= {*owner.vertices}:
        return
    is_inside = any(s.recall(("holds", s.now(outer), owner)) for outer in owners)
    if not (is_inside and is_a(s, owner, "rectangle") and len(owners) == 2):
        raise Misfit("say which vertex they share, and where the others are")
    if angle.vertex not in owner.vertices:
        s.merge(owner.vertices[0], angle.vertex)


@link("in_turn", takes="#phrase")
def _in_turn(s: Scene, subject: Thing, frame: Frame) -> None:
    if len(members(subject)) != 2:
        raise Misfit("one and the other are two things")
    for thing, said in zip(members(subject), frame.get("").items, strict=True):
        apply(s, thing, said.links)
