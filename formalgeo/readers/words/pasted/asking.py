"""What a question asks for: one amount, or several."""

from ....language.description import X, Y, measure
from ....language.terms import is_constant
from .arithmetic import distance
from .attributes import is_a_value
from .incidence import has_coordinates
from .scene import Scene, plain
from .sense import resolve
from .senses.changes import after_the_change
from .senses.shapes import is_a
from .sizes import amount_of
from .symmetry import unlike
from .syntax import LETTER, PAIR, Link, Links, Phrase, measure_of, standing_for
from .things import Amount, Group, Line, Misfit, Point, Polygon, Thing, is_hidden, members, points_of


def singly(links: Links) -> Links:
    return tuple(entry for entry in links if entry != Link("together"))


def wanted(s: Scene, phrase: Phrase | None) -> Thing:
    assert phrase is not None
    if Link("together") in phrase.links:
        phrase = measure_of("sum", phrase._replace(links=singly(phrase.links)))._replace(text="total")
    if phrase.value and phrase.value.head == LETTER and not phrase.labels:  # "find the radius R"
        return wanted(s, standing_for(resolve(s, phrase)))
    if _has_a_value(phrase):
        raise Misfit("what is asked for is given a value")
    thing = resolve(s, phrase)
    if isinstance(thing, Group) and not thing.ratio and not thing.count:
        thing = _once_if_alike(s, phrase, thing)
    if isinstance(thing, Group) and not thing.ordered and (thing.count or len(thing.items) > 4):
        raise Misfit("it is not said which of them are meant")
    if isinstance(thing, Group) and not thing.ratio and len(thing.items) == 2 and phrase.plural and not phrase.labels:
        _larger_first(s, *thing.items)
    items = members(thing) if isinstance(thing, Group) and not thing.ratio else (thing,)
    amounts = [after_the_change(s, amount) for item in items for amount in _amounts(s, item)]
    # "[ABC], the area of ABC" asks for one thing.
    return Group(tuple(a for i, a in enumerate(amounts) if is_constant(a.term) or a not in amounts[:i]))


def _has_a_value(phrase: Phrase) -> bool:
    measured = (entry.object for entry in phrase.links[:1] if phrase.head in ("measure", "value"))
    if any(thing and thing.head == "angle" and thing.value and not thing.labels for thing in measured):
        return True  # "the measure of ∠16" is not 16
    return (
        any(item.value or any(label.value for label in item.labels) for item in (phrase, *phrase.items))
        or any(item.head == PAIR for item in phrase.items)
        or any(entry.word == "of" and entry.object and is_a_value(entry.object) for entry in phrase.links[1:])
    )


def _once_if_alike(s: Scene, phrase: Phrase, group: Group) -> Thing:
    """The diagonals of a rectangle have one length, and so one answer."""
    words = [p for p in (phrase, *(entry.object for entry in phrase.links)) if p]
    if any(p.determiner == "each" for p in words) and all(("tangent", item) in s.mentions for item in group.items):
        return s.choose(group.items)
    if any(p.text == "all" for p in words) and not any(isinstance(item, Point) for item in group.items):
        sizes = [plain(amount_of(s, item).term) for item in group.items]
        if {*sizes} <= s.equals(sizes[0]):
            return group.items[0]
    shape = Polygon(tuple({point for item in group.items for point in points_of(item)}))
    nouns = {word for word, thing in s.mentions if thing == group}
    is_alike = any(noun in nouns and is_a(s, shape, *kinds) for noun, kinds in _ALIKE.items())
    return group.items[0] if is_alike and not group.ordered else group


def _larger_first(s: Scene, one: Thing, other: Thing) -> None:
    """Where nothing tells two unnamed parts apart, either order is the same answer."""
    if isinstance(one, Line) and isinstance(other, Line) and all(map(is_hidden, (*one.ends, *other.ends))):
        if len(unlike(s, [one.ends, other.ends])) == 1:
            s.exceed(distance(*one.ends), distance(*other.ends), strictly=False, presumed=True)


_ALIKE = {"diagonal": ("rectangle",), "side": ("rhombus", "regular"), "angle": ("regular",)}
_ALIKE |= dict.fromkeys(("base_angle", "equal_side"), ("isosceles",))


def _amounts(s: Scene, thing: Thing) -> list[Amount]:
    if isinstance(thing, Point):
        if not any(has_coordinates(s, point) for point in s.points):
            return [amount_of(s, thing)]
        return [Amount(measure(axis, thing.name), 0) for axis in (X, Y)]
    if isinstance(thing, Group) and not thing.ratio:
        return [amount for item in thing.items for amount in _amounts(s, item)]
    return [amount_of(s, thing)]
