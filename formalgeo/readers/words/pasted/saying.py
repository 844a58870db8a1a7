"""What one clause adds to the scene: givens, or a goal."""

import re
from typing import NamedTuple

from .asking import singly, wanted
from .attributes import listed
from .claiming import as_a_claim, check_nothing_assumed
from .frames import NOUNS, key_of
from .grammar.phrases import LETTERED
from .scene import Goal, Scene
from .sense import apply, resolve
from .syntax import (
    FINDS,
    FRONTED,
    GAPPED,
    LETTER,
    LIST,
    MENTIONS,
    NAMES,
    PROVES,
    SAYS,
    Clause,
    Label,
    Link,
    Phrase,
    is_a_point,
    object_of,
    standing_for,
)
from .things import FIGURES, Amount, Circle, Line, Misfit, Point, Polygon, Thing, members

_NAMED_LATE = ("base", "leg", "equal_side", "hypotenuse", "contact")


class Passage(NamedTuple):
    clause: Clause
    words: str
    proving: bool


def say(s: Scene, passage: Passage) -> None:
    clause, s.words, s.settled = passage.clause, passage.words, len(s.choices)
    if clause.kind == PROVES:
        return
    if clause.kind == FINDS:
        s.remember("asking")
        said = len(s.equations())
        s.goals += (Goal(wanted(s, clause.subject), passage.words),)
        s.remember("asking", None)
        if len(s.equations()) > said and (said or "bound" in s.kinds):
            s.remember("doubtful")  # the question may have taken in words that were not its own
        return
    clause = _totalled(_filled(s, clause) if clause.kind == GAPPED else clause)
    clause = (
        as_a_claim(clause) if passage.proving else _shared_noun(s, _gathered(_from_there_too(s, _lettered(clause))))
    )
    count = len(s.givens), len(s.memory)
    s.remember("how many", listed(clause.links) if clause.subject and clause.subject.head in ("angle", "vertex") else 0)
    s.remember("summing", bool(clause.links) and clause.links[0].word == "sum")
    subject = _continued(s, clause) if clause.subject is None else _subject(s, clause)
    s.remember("summing", None)
    for aside in clause.asides:
        say(s, Passage(aside, passage.words, proving=False))
    if clause.kind == MENTIONS or (clause.subject and not clause.links):
        _check_mention(s, clause, subject, passage.proving, count[0])
    if clause.subject is None or passage.clause.kind == GAPPED:
        s.remember("doubtful")
    if clause.subject is not None:
        _take_as_subject(s, clause.subject, s.now(subject))
    if clause.links and clause.links[0].word not in ("order", "in_order"):
        s.remember("last said", (s.now(subject), clause.links))
    if clause.links and all(entry == Link("be") for entry in clause.links):
        raise Misfit("it is not said what it is")
    if s.recall("copy") and re.search("new|resulting", s.words):
        s.remember("outcome")
    s.claiming, s.claims = passage.proving, ()
    figures, before = len(s.lately(*FIGURES)), (s.givens, s.defined()) if passage.proving else None
    apply(s, subject, clause.links)
    if len(s.lately(*FIGURES)) > figures and not isinstance(subject, FIGURES):
        s.remember("its", None)
    s.claiming = False
    if before:
        check_nothing_assumed(s, *before)
        if not s.claims:
            raise Misfit("there is nothing here to prove")
        s.goals += (Goal(None, passage.words, s.claims),)


def _take_as_subject(s: Scene, phrase: Phrase, subject: Thing) -> None:
    """Notes what later words may refer back to."""
    s.subject = subject
    if isinstance(subject, Polygon):
        s.remember("topic", subject)
    if isinstance(subject, FIGURES):
        s.remember("its", subject)
    if phrase.head in NOUNS:
        s.remember("subject noun", phrase.head)
    if phrase.text == "one":
        s.remember(("one", s.words), key_of(subject) or None)
    if phrase.text == "all" or phrase.determiner == "each":
        s.remember(("each of", phrase.head, s.words))


def _filled(s: Scene, clause: Clause) -> Clause:
    """A clause that leaves out its verb has that of the clause before."""
    if not s.recall("last said"):
        raise Misfit("nothing is said of it")
    subject, links = s.recall("last said")
    verbs = [i for i, entry in enumerate(links) if entry.word in ("meet", "touch", "tangent", "extend", "be")]
    if not verbs:
        raise Misfit("nothing is said of it")
    verb, first = links[verbs[-1]], clause.links[0].word
    verb = Link("tangent") if verb.word == "be" and verb.object and verb.object.head == "tangent" else verb
    if verb.word == "extend" and clause.subject and first in ("to", "beyond", "through"):
        return Clause(SAYS, clause.subject, (verb, *clause.links))
    if verb.word == "be" and verb.object and clause.subject and first == "of" and verb.object.head in NOUNS:
        return Clause(SAYS, clause.subject, (verb._replace(object=verb.object._replace(links=clause.links)),))
    if verb.word in ("tangent", "touch") and first == "to" and clause.subject is None:
        return Clause(SAYS, standing_for(subject), (Link(verb.word), *clause.links))
    if verb.word in ("be", "extend") or not any(entry.word in ("at", "in") for entry in clause.links):
        raise Misfit("nothing is said of it")
    before = [entry for entry in links[verbs[-1] + 1 :] if entry.word == "to" and not clause.subject and first != "to"]
    verb = verb._replace(object=clause.subject or (None if first == "to" else verb.object))
    return Clause(SAYS, standing_for(subject), (verb, *before, *clause.links))


def _lettered(clause: Clause) -> Clause:
    """ "Let ω and Γ be two circles" speaks of the two circles ω and Γ."""
    subject, said = clause.subject, clause.links[0].object if clause.links else None
    if not (subject and said and clause.links[0].word == "be" and said.head in LETTERED) or said.labels:
        return clause
    items = subject.items if subject.head == LIST else (subject,)
    names = [name for p in items for name in ([p.text] if p.head == LETTER else [k.points[0] for k in p.labels] or "A")]
    if said.head == "angle" or any(map(is_a_point, names)) or any(p.links or p.head[0] != "#" for p in items):
        return clause
    said = said._replace(labels=tuple(Label((name,)) for name in names))
    return clause._replace(subject=said, links=(Link("lie"), *clause.links[1:]))


def _totalled(clause: Clause) -> Clause:
    """What several things measure together is their sum."""
    subject, links = clause.subject, singly(clause.links)
    if subject is None or (links, singly(subject.links)) == (clause.links, subject.links):
        return clause
    if len(links) != 1 or links[0].word not in ("be", "measure", "equal", "=", "make"):
        return clause
    return clause._replace(subject=subject._replace(links=singly(subject.links)), links=(Link("sum", links[0].object),))


def _from_there_too(s: Scene, clause: Clause) -> Clause:
    """In "From P, one secant … and another …", both are from P."""
    front, subject = s.recall("front"), clause.subject
    is_fronted = bool(clause.links) and clause.links[0].word == FRONTED
    s.remember("front", clause.links[0] if is_fronted else None)
    is_another = subject and (subject.head in ("secant", "tangent") or {"other", "second"} & {*subject.adjectives})
    if is_fronted or not (front and subject and subject.determiner == "a" and is_another):
        return clause
    (place,) = front.object.links
    if place.word not in ("from", "through") or not place.object.labels or "from" in repr(clause):
        return clause
    start = Link(place.word, Phrase(NAMES, labels=place.object.labels))
    return clause._replace(links=(Link(FRONTED, Phrase("", links=(start,))), *clause.links))


def _gathered(clause: Clause) -> Clause:
    """ "Tangents are drawn from P" is "tangents from P"."""
    phrase, links = clause.subject, list(clause.links)
    names = links[0].object if links and links[0].word == "be" else None
    if (
        phrase
        and phrase.head in _NAMED_LATE
        and not phrase.labels
        and names
        and names.head == NAMES
        and not names.links
    ):
        return clause._replace(subject=phrase._replace(labels=names.labels), links=(Link("lie"), *links[1:]))
    if phrase and phrase.plural and not (phrase.number or phrase.labels or phrase.determiner):
        counts = [
            listed([entry]) for entry in links if entry.word == "have" and entry.object and entry.object.text == "as"
        ]
        clause = clause._replace(subject=(phrase := phrase._replace(number=max(counts, default=0))))
    if (
        phrase is None
        or phrase.head not in NOUNS
        or not links
        or links[0].word not in (FRONTED, "lie", "from", "to", "on", "be")
    ):
        return clause
    links[0] = Link("lie") if links[0] == Link("be") and phrase.head == "angle" else links[0]
    front = list(object_of(links.pop(0)).links) if links[0].word == FRONTED else []
    takes = {*NOUNS[phrase.head].takes} - {"of", "in"} - {entry.word for entry in phrase.links}
    reach = next((i for i, entry in enumerate(links) if entry.word not in ("lie", *takes)), len(links))
    moved = [entry for entry in (*front, *links[:reach]) if entry.word in takes]
    if not moved:
        return clause
    kept = clause.links[:1] if front and front[0] not in moved else ()
    return clause._replace(subject=phrase.linked(*moved), links=(*kept, Link("lie"), *links[reach:]))


def _shared_noun(s: Scene, clause: Clause) -> Clause:
    """In "chord AB ∥ CD" and "chord AB = 6, CD = 8", CD is a chord too."""
    subject = clause.subject
    if (
        subject
        and subject.head == NAMES
        and s.recall("noun") == "chord"
        and clause.links
        and clause.links[0].word == "="
    ):
        if all(len(label.points) == 2 and not {*label.points} & {*s.points} for label in subject.labels):
            return clause._replace(subject=subject._replace(head="chord"))
    other = (
        clause.links[0].object if clause.links and clause.links[0].word in ("parallel", "perpendicular", "=") else None
    )
    if not (clause.subject and clause.subject.head == "chord" and other and other.head == NAMES):
        return clause
    if any(point in s.points for label in other.labels for point in label.points):
        return clause
    return clause._replace(links=(clause.links[0]._replace(object=other._replace(head="chord")), *clause.links[1:]))


def _subject(s: Scene, clause: Clause) -> Thing:
    phrase = clause.subject
    assert phrase is not None
    first = next((entry for entry in clause.links if entry.word != FRONTED), None)
    if (
        phrase.head == NAMES
        and first is not None
        and first.word == "be"
        and first.object
        and first.object.head in NOUNS
    ):
        phrase = phrase._replace(text="raw")  # "OAB is a sector" speaks of no triangle
    if (
        phrase.head == "#letter"
        and first is not None
        and first.word == "be"
        and first.object
        and first.object.head in NOUNS
    ):
        if s.recall(("label", phrase.text)) is None and not isinstance(thing := resolve(s, first.object), Amount):
            if isinstance(thing, Line | Circle):
                s.remember(("label", phrase.text), thing)
    return resolve(s, phrase)


def _continued(s: Scene, clause: Clause) -> Thing:
    lately = [thing for _, thing in reversed(s.mentions) if not isinstance(thing, Amount)]
    nearest_first = s.words.lower().startswith(("which", "that", "with", "whose", "cent"))
    order = [*(t for t in lately if not isinstance(t, Point)), s.subject] if nearest_first else [s.subject, *lately]
    things = [s.recall(("meant", thing)) or thing for thing in dict.fromkeys(order) if thing is not None]
    if clause.rank >= len(things):
        raise Misfit("it is not plain what this is said of")
    return things[clause.rank]


def _check_mention(s: Scene, clause: Clause, thing: Thing, proving: bool, givens: int) -> None:
    """A phrase that stands alone must say something, so that no word is passed over."""
    phrase = clause.subject
    assert phrase is not None
    for item in phrase.items if phrase.head == LIST else (phrase,):
        is_idle = not (item.value or item.links or any(label.value for label in item.labels))
        is_number = item.head[0] == "#" and item.head not in (NAMES, "#pair")
        if proving or is_number or (is_idle and clause.kind == MENTIONS and (item.head == NAMES or s.goals)):
            raise Misfit("nothing is said of it")
    if len(s.givens) == givens and any(isinstance(item, Amount) for item in members(thing)):
        raise Misfit("nothing is said of it")
