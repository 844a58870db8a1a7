"""From a phrase to the thing that it stands for, and from a link to what it says. The words' own senses are tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ....language import limits
from .attributes import ATTRIBUTES, is_attribute, listed
from .comparing import assigned, be, equate, identify
from .frames import FORMS, LINKS, NOUNS, ORDINALS, Frame, Sense, link
from .incidence import straightened
from .lexicon import WORDS
from .reference import earlier, pronoun, unelided
from .scene import Scene
from .selection import selected
from .syntax import (
    ELIDED,
    FRONTED,
    KNOWN,
    LIST,
    PRONOUN,
    THAT,
    Label,
    Link,
    Phrase,
    is_a_point,
    is_numeric,
    object_of,
    standing_for,
)
from .things import Amount, Circle, Group, Line, Misfit, Point, Polygon, Thing, expect, grouped, is_hidden, members

_MINOR_WORDS = {
    *WORDS["preposition"].values(),
    *WORDS["adverb"].values(),
    "have",
    "ratio",
    "lie",
    "different",
    "angled",
    "scaled",
}


def resolve(s: Scene, phrase: Phrase, owner: Thing | None = None, being: Thing | None = None) -> Thing:
    """`being` is the subject that the phrase is said of. Only then can its words be a claim."""
    if being is None:
        with s.defining():
            return _resolved(s, phrase, owner, None)
    return _resolved(s, phrase, owner, being)


def _resolved(s: Scene, phrase: Phrase, owner: Thing | None, being: Thing | None) -> Thing:
    if phrase.head == LIST:
        return _listed(s, phrase, owner, being)
    if phrase.head in (ELIDED, PRONOUN) and not s.recall("asking"):
        s.remember("doubtful")
    if phrase.head == ELIDED:
        return s.first(*(partial(_resolved, s, p, owner, being) for p in unelided(s, phrase)))
    if phrase.head not in NOUNS and phrase.head not in FORMS:
        raise Misfit(f"the word {phrase.head} is not understood here")
    links = (
        [k for k in phrase.links if k.object or k.word not in ("be", "lie")]
        if phrase.head not in (THAT, "number")
        else []
    )
    if phrase.head in FORMS:
        if owner:
            s.remember("owner", owner)
        thing = FORMS[phrase.head](s, phrase)
        if owner:
            s.remember("owner", None)
        if being is not None:
            be(s, being, thing)
    else:
        thing = _noun(s, phrase, links, owner, being)
    if phrase.value is not None:
        give(s, thing, phrase.value)
    return apply(s, thing, links, in_passing=True)


def give(s: Scene, thing: Thing, value: Phrase) -> None:
    """The value that stands beside a noun."""
    LINKS["#valued"].handler(s, thing, Frame("#valued", {"": value}))


def _listed(s: Scene, phrase: Phrase, owner: Thing | None, being: Thing | None) -> Thing:
    items = phrase.items
    beings = members(being) if being else (None,) * len(items)
    if len(beings) != len(items):
        if isinstance(being, Group) and all(map(is_numeric, items)):
            equate(s, being, resolve(s, phrase))
            return being
        if len(beings) > 1 or any(map(is_numeric, items)):
            raise Misfit(f"there are {len(beings)} things, and {len(items)} are said of them")
        beings *= len(items)
    if isinstance(being, Group) and not being.ordered:
        be(s, being, resolve(s, phrase))
        return being
    # In "the length and the width of ABCD", the last owner is everyone's.
    shared = [k for k in items[-1].links if k.word in ("of", "from", "to") and k.object and not is_attribute(k.object)]
    bares = [item.head in NOUNS and not (item.links or item.labels or item.value) for item in items]
    if any(bares) and len(shared) == 1 and object_of(shared[0]).determiner == "a":  # it is one figure, not one each
        known = shared[0]._replace(object=standing_for(resolve(s, object_of(shared[0]))))
        items = (*items[:-1], items[-1]._replace(links=tuple(known if k in shared else k for k in items[-1].links)))
        shared = [known]
    things: list[Thing] = []
    for item, subject, bare in zip(items, beings, bares, strict=True):
        thing = s.first(
            *(partial(_resolved, s, p, owner, subject) for p in [item.linked(*shared)] * bool(bare and shared) + [item])
        )
        things += members(thing) if isinstance(thing, Group) and thing.ordered and not thing.ratio else [thing]
    return s.now(Group(tuple(things)))


def _noun(s: Scene, phrase: Phrase, links: list[Link], owner: Thing | None, being: Thing | None) -> Thing:
    sense = NOUNS[phrase.head]
    names = [_named(s, label) for label in phrase.labels]
    if being is not None and names:
        identify(s, being, grouped(names))
    names = names or list(members(being) if being is not None else ())
    if any(isinstance(name, Amount) for name in names) or (isinstance(being, Group) and not being.ordered):
        if being is None:
            raise Misfit("a name is needed")
        be(s, being, thing := resolve(s, phrase._replace(links=tuple(links), value=None), owner))
        links.clear()
        return thing
    if "inscribed" in phrase.adjectives and phrase.head != "angle":  # "the inscribed square of the circle"
        adjectives = tuple(word for word in phrase.adjectives if word != "inscribed")
        for place in [i for i, entry in enumerate(links) if entry.word == "of" and not is_attribute(entry.object)][:1]:
            links[place], phrase = Link("inscribed", links[place].object), phrase._replace(adjectives=adjectives)
    summing = phrase.head in ("sum", "average", "product")
    if summing:  # then parts that are alike count one by one
        s.remember("summing")
    governor = s.recall("governor")
    if any(entry.word in ("opposite", "to") for entry in links):
        s.remember("governor", phrase.head)  # "the side opposite the other" is not opposite a side
    frame = Frame(phrase.head, _slots(s, sense, links), list(phrase.adjectives), None, owner, phrase)
    s.remember("governor", governor)
    if summing:
        s.remember("summing", None)
    if owner is not None and "of" not in frame.slots and isinstance(owner, Group) and "of" in sense.takes:
        frame.slots["of"] = owner
    known = None if names or frame.slots or (owner and not sense.refers) else earlier(s, frame, links)
    thing = known or _made(s, sense, frame, names)
    for label, item in zip(phrase.labels, members(thing), strict=False):
        if not is_a_point(label.points[0]):
            s.remember(("label", label.points[0]), item)
        if label.value is not None:
            give(s, item, label.value)
    _note(s, phrase, s.now(thing), is_owned=bool(owner))
    return s.now(thing)


def _note(s: Scene, phrase: Phrase, thing: Thing, is_owned: bool) -> None:
    """What later words may refer back to."""
    s.remember("noun", phrase.head)
    if phrase.determiner == "a":
        s.remember(("kind", phrase.head), tuple(word for word in phrase.adjectives if word in _KINDS))
    if phrase.text == "one":
        s.remember("one of", phrase.head)
        s.remember("the other", None)
    if phrase.head in ATTRIBUTES and (
        is_owned or phrase.determiner == "its" or any(k.word == "of" for k in phrase.links)
    ):
        s.remember("owned noun", phrase.head)
    for item in members(thing):
        s.mention(phrase.head, item)
    if isinstance(thing, Group):
        s.remember(("several", phrase.head))
        s.mention(phrase.head, thing)


def _named(s: Scene, label: Label) -> Thing:
    return FORMS["#label"](s, Phrase("#label", labels=(label._replace(value=None),)))


def _slots(s: Scene, sense: Sense, links: list[Link]) -> dict[str, Any]:
    """Takes from the links those that the word has a use for."""
    slots: dict[str, Any] = {}
    for entry in list(links):
        if entry.word in sense.takes and entry.word not in slots:
            if entry.word == "of" and is_attribute(entry.object) and "#amounts" not in sense.takes:
                continue
            links.remove(entry)
            slots[entry.word] = resolve(s, entry.object) if entry.object else True
    return slots


def _made(s: Scene, sense: Sense, frame: Frame, names: list[Thing]) -> Thing:
    is_joint = sense.whole or "common" in frame.adjectives
    is_joint = is_joint or (bool(frame.slots.keys() & {"bound", "make"}) and not frame.phrase.plural)
    groups = [] if is_joint else [value for value in frame.slots.values() if isinstance(value, Group)]
    count = len(names) if len(names) > 1 and not sense.whole else max((len(group.items) for group in groups), default=1)
    names = names * count if len(names) == 1 and frame.owner and not sense.whole else names
    if frame.word in _STRAIGHT:
        names = [straightened(s, name) for name in names]
    if any(len(group.items) != count for group in groups) or (names and not sense.whole and len(names) != count):
        raise Misfit("the lists are not of one length")
    shared = [word for word in frame.adjectives if word in _MUTUAL] if frame.phrase.plural and sense.refers else []
    frame.has(*shared)
    things = []
    for index in range(count):
        slots = {w: v.items[index] if isinstance(v, Group) and groups else v for w, v in frame.slots.items()}
        name = (grouped(names) if sense.whole else names[index]) if names else None
        things.append(
            _one(s, sense, replace(frame, slots=slots, adjectives=list(frame.adjectives), name=name), count > 1)
        )
    if count == 1 and frame.phrase.plural and not names and sense.refers and not isinstance(things[0], Group):
        is_bare = not (frame.slots or frame.phrase.links or frame.phrase.value or frame.owner)
        if is_bare and frame.phrase.determiner == "the" and s.lately(type(things[0])):
            raise Misfit(f"it is not plain which {frame.word}s are meant; name them")
        if frame.phrase.number > limits.POINTS:
            raise Misfit(f"there are more than {limits.POINTS} of them")
        copies = range((frame.phrase.number or listed([*frame.phrase.links, Link("be", frame.phrase.value)]) or 2) - 1)
        things += [
            _one(s, sense, replace(frame, slots=dict(frame.slots), adjectives=list(frame.adjectives)), True)
            for _ in copies
        ]
    thing = grouped(things)
    if isinstance(thing, Group) and sense.refers:
        s.remember(("own", frame.word))
    apply(s, thing, [Link(word) for word in shared])
    return thing


_KINDS = ("regular", "equilateral", "right", "isosceles", "acute", "exterior")
_STRAIGHT = ("tangent", "diameter", "chord", "segment", "diagonal", "side", "bisector", "mediator")
_MUTUAL = {*"similar congruent equal parallel perpendicular concentric collinear different meet touch tangent".split()}
_MUTUAL |= {"externally", "internally", "supplementary", "complementary", "concyclic"}


def _one(s: Scene, sense: Sense, frame: Frame, single: bool) -> Thing:
    frame.has("plain")
    if {*ORDINALS[1:]} & {*frame.adjectives} and {"longest", "shortest"} & {*frame.adjectives}:
        raise Misfit(f"only the largest or the smallest {frame.word} is picked out; name the one that is meant")
    adjectives = list(frame.adjectives)
    found = sense.handler(s, frame)
    is_ranked = sense.refers and {"longest", "shortest"} & {*frame.adjectives}
    if isinstance(found, list):
        found = selected(s, found, frame, single)
    elif frame.name is not None:
        if not isinstance(frame.name, Label):
            be(s, frame.name, found)
        if isinstance(frame.name, Line) and isinstance(found, Line) and any(map(is_hidden, s.now(found).ends)):
            found = Line(*frame.name.ends, found.extent)  # "the crease EF" ends where its name does
    is_recalled = frame.phrase.determiner == "the" and not (frame.phrase.links or frame.phrase.labels or frame.name)
    picks = {"new", "original", *["other"] * isinstance(found, Circle | Polygon)}
    if is_recalled and sense.refers and picks & {*frame.adjectives}:
        raise Misfit(f"it is not plain which {frame.word} is meant")
    if sense.refers or frame.name:
        frame.has("different", "new", "same", *ORDINALS, "other", "common", "near", "far")
    if (
        sense.refers
        and frame.has("longest")
        and any(entry.word in ("fit", "inscribe", "inscribed", "meet", "remove") for entry in frame.phrase.links)
    ):
        s.remember(("largest", found))
    elif is_ranked:
        if frame.phrase.determiner == "the" or not isinstance(found, Circle | Polygon):
            raise Misfit(f"it is not plain which {frame.word} is the largest or smallest")
        frame.has("shortest")
        s.remember("ranked", (found, "longest" in adjectives))
    leftover = [Link(word, standing_for(value) if value is not True else None) for word, value in frame.slots.items()]
    apply(s, found, [*leftover, *map(Link, frame.adjectives)])
    for adjective in adjectives:
        s.remember(("called", found, adjective))
    return s.now(found)


def apply(s: Scene, subject: Thing, links: Sequence[Link], in_passing: bool = False) -> Thing:
    """Says each link of the subject, and gives what it has then become: "AB produced" is more than AB."""
    rest = [entry for entry in links if entry.word not in ("lie", "plain")]
    if rest and rest[0].word == FRONTED and rest[0].object:
        (front,) = rest[0].object.links
        front = (
            front._replace(object=standing_for(resolve(s, front.object)))
            if front.word != "have" and front.object
            else front
        )
        rest = (
            [front, *rest[1:]]
            if front.word in ("from", "through", "have") and not any(k.word == "remove" for k in rest)
            else [*rest[1:], front]
        )
    while rest:
        entry = rest.pop(0)
        if entry.word not in LINKS:
            raise Misfit(f"the word {entry.word} is not understood here")
        sense = LINKS[entry.word]
        reach = next((i for i, other in enumerate(rest) if other.word not in (*_MINOR_WORDS, *sense.takes)), len(rest))
        following = rest[:reach]
        subject = s.now(subject)
        if sense.takes[:1] == ("#links",):  # it reads what follows for itself
            rest.insert(0, entry)
            sense.handler(s, subject, rest)
            continue
        if sense.takes[:1] == ("#phrase",):
            sense.handler(s, subject, Frame(entry.word, {"": entry.object}))
            subject = _become(s, subject, in_passing)
            continue
        if entry.word == "meet":
            s.remember("object has links", bool(entry.object and entry.object.links))
        agent = next((other for other in following if other.word == "by"), None) if entry.passive else None
        actor, slots = subject, {"": resolve(s, entry.object)} if entry.object else {}
        if agent and agent.object and "by" not in sense.takes:
            following.remove(agent)
            actor, slots = resolve(s, agent.object), {"": subject}
        slots |= _slots(s, sense, following)
        rest = following + rest[reach:]
        amount = resolve(s, entry.amount) if entry.amount else None
        _linked(s, sense, actor, Frame(entry.word, slots, amount=amount))
        subject = _become(s, subject, in_passing and entry.word != "extend")
    return s.now(subject)


def _become(s: Scene, subject: Thing, stays: bool) -> Thing:
    become = s.recall("becomes")
    if become is not None:
        s.remember("becomes", None)
    return subject if stays or become is None else become


_COUNTING = ("=", "equal", "ratio", "sum", "differ")  # these choose among the members for themselves


def _linked(s: Scene, sense: Sense, subject: Thing, frame: Frame) -> None:
    if isinstance(subject, Group) and subject.count and frame.word not in _COUNTING:
        subject = Group(tuple(assigned(s, subject, subject.count)))
    things = {"#subject": subject, **frame.slots}
    groups = [] if sense.whole else [value for value in things.values() if isinstance(value, Group) and not value.ratio]
    if len({len(group.items) for group in groups}) > 1:
        raise Misfit("the lists are not of one length")
    for index in range(len(groups[0].items) if groups else 1):
        slots = {word: s.now(value.items[index] if value in groups else value) for word, value in things.items()}
        sense.handler(s, slots.pop("#subject"), use := replace(frame, slots=slots))
        if use.slots:
            raise Misfit(f"'{next(iter(use.slots)) or frame.word}' is not understood here")


FORMS[PRONOUN] = pronoun
FORMS[KNOWN] = lambda s, phrase: s.now(phrase.thing or expect(None, Point))


link("#say")(partial(apply, in_passing=True))
