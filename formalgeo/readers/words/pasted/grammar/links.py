"""What follows a noun or a subject: prepositions, participles and verbs."""

from typing import Any

from ..chart import Word, alias, meanings, rule
from ..lexicon import meaning_of
from ..syntax import (
    LETTER,
    LIST,
    MEASURED,
    NAMES,
    PROPORTION,
    Label,
    Link,
    Links,
    Phrase,
    listing,
    numeral,
    object_of,
    operated,
)
from .names import RELATIONS, chained
from .phrases import adjective


@rule("link", "<preposition> <np>")
def prepositional(word: Word, thing: Phrase) -> Links:
    return (Link(meaning_of(word.text, "<preposition>").replace("with", "have"), thing),)


@rule(
    "link",
    ",? <_one> <preposition> <np> ,? and <_other> <preposition> <np>",
    "<preposition> <np> and <preposition> <np>",
)
def _in_turn(word: Word, first: Phrase, again: Word, second: Phrase) -> Links | None:
    is_place = word.text == again.text and word.text in ("at", "from")
    return prepositional(word, listing((first, second))) if is_place else None


@rule("link", "<preposition> <item> , <preposition> <item> ,? and <preposition> <item>")
def _thrice(*parts: Any) -> Links | None:
    """As in "to AB, to BC and to CA"."""
    is_alike = len({word.text for word in parts[::2]}) == 1 and parts[0].text in ("at", "from", "to", "onto")
    return prepositional(parts[0], listing(parts[1::2])) if is_alike else None


@rule("link", "<route> { , <route> } ,? and <route>")
def _routes(first: Links, more: tuple[Links, ...], last: Links) -> Links:
    """As in "from D to EF and from E to FD"."""
    routes = (first, *more, last)
    return tuple(Link(word, listing(tuple(object_of(r[i]) for r in routes))) for i, word in enumerate(("from", "to")))


@rule("link", "beyond|past|through <single> to <single> ,? and beyond|past|through <single> to <single>")
def _both_ways(*points: Phrase) -> Links:
    return Link("beyond", listing(points[::2])), Link("to", listing(points[1::2]))


rule("link", "as from <np>")(lambda thing: (Link("as", thing),))
rule("route", "from <single> to|onto <single>")(lambda start, end: (Link("from", start), Link("to", end)))
alias("_one", "one", "the first")
alias("_other", "the other|second one?")


@rule("after", ",? with? <_one> <modifier> { <link> } ,? and <_other> <modifier> { <link> }")
def _each_its_own(first: Links, more: tuple[Links, ...], second: Links, rest: tuple[Links, ...]) -> Links:
    """As in "one centred at A and the other at C"."""
    one, other = sum(more, first), sum(rest, second)
    other = (one[0], *other) if one[0].object is None and other[0].object is not None else other
    return (Link("in_turn", listing((Phrase("", links=one), Phrase("", links=other)))),)


rule("link", "that|which? <item> subtend")(lambda arc: (Link("subtend"), Link("by", arc)))
rule("link", "that|which? <item> make with <item>")(lambda one, other: (Link("between", listing((one, other))),))
rule("verb", "divide|cut|cuts <item> into|in <np>")(lambda whole, pieces: (Link("split", listing((whole, pieces))),))
rule("link", "topped by|with <np>", "with <np> on top")(lambda piece: (Link("topped", piece),))
rule("verb", "<_be> topped by|with <np>")(lambda piece: (Link("topped", piece),))


@rule("link", "with <core> { <link> } <_light_ed>? on|at|to <item>")
def _with_pieces(piece: Phrase, links: tuple[Links, ...], sides: Phrase) -> Links | None:
    """As in "a rectangle with a semicircle on each end"."""
    if piece.head not in ("semicircle", "triangle", "square") or sides.head not in ("side", "endpoint"):
        return None
    return (Link("flanked", listing((piece.linked(*sum(links, ())), sides))),)


@rule("link", "<adjective> to|with|from? <np>")
def _related(word: Word, thing: Phrase) -> Links | None:
    return (Link(adjective(word), thing),) if adjective(word) in RELATIONS else None


meanings(
    "link",
    {
        (Link("inside"),): "inside !the|a|<points>|<noun>|<adjective>",
        (Link("outside"),): "outside !the|a|<points>|<noun>",
    },
)
meanings("link", {(Link("surrounding"),): "surrounding;at a point !<word>"})
rule("link", "at a <quality>? angle of <amount>")(
    lambda kind, size: (Link("angled", size),) if kind in (None, "acute") else None
)
rule("verb", "<adverb> <verb>")(lambda word, links: (*links, Link(meaning_of(word.text, "<adverb>"))))
rule("verb", "make progression [ with a? common difference of? <amount> ]")(
    lambda step: (Link("progression", None, step),)
)
rule("link", "progression")(lambda: (Link("progression"),))
rule("item", "the square of <item>")(lambda item: operated("Pow", item, numeral(2)))
rule("link", "on|in the same arc|segment")(lambda: (Link("same_arc"),))
rule("link", "supplementary !<noun>")(lambda: (Link("supplementary"),))
rule("link", "in the? order <labels>")(lambda labels: (Link("in_order", Phrase(NAMES, labels=labels)),))
rule("link", "carrying|taking|sending|bringing <np> to|onto <np>")(lambda p, q: (Link("carry", p), Link("to", q)))
rule("participle", "spaced")(lambda: (Link("spaced"),))
rule("link", "on the side of <item> not containing <item>", "on the side of <item> that|which does not contain <item>")(
    lambda line, point: (Link("opposite_sides", line), Link("from", point))
)
rule("link", "on the side of <item> opposite to|from? <item>")(
    lambda line, point: (Link("opposite_sides", line), Link("from", point))
)
meanings("link", {(Link("signed", None, numeral(n)),): f"in the? quadrant_{n}" for n in range(1, 5)})
rule("link", "common to !<word>")(lambda: (Link("common", Phrase("figure", determiner="the", plural=True)),))
rule("link", "in the alternate segment")(lambda: (Link("alternate_segment"),))
rule("link", "remaining|left")(lambda: (Link("remaining"),))
rule("link", "<adverb>")(lambda word: (Link(meaning_of(word.text, "<adverb>")),))
rule("link", "<values> <extent> each?")(lambda size, noun: (Link("have", Phrase(noun, value=size)),))
rule("link", "<amount> <extent> ,? and|by <amount> <extent>")(
    lambda size, noun, more, other: (Link("have", Phrase(noun, value=size)), Link("have", Phrase(other, value=more)))
)
rule("link", "at? [ a|the? distance of? ] <values> away? from <np>")(lambda size, thing: (Link("away", thing, size),))
rule("link", "<amount> apart", "<amount> away? from !<word>", "<amount> away")(lambda size: (Link("away", None, size),))
rule("link", "in|with the|a? ratio of? <ratio>")(lambda ratio: (Link("ratio", ratio),))
rule("link", "on|to the? same side of <np>")(lambda line: (Link("same_side", line),))
rule("link", "on the? opposite|different|either side of <np>")(lambda line: (Link("opposite_sides", line),))
rule("link", "on the other side of <np>")(lambda line: (Link("opposite_sides", line),))
rule("link", "not passing through <np>", "that|which does not pass through <np>")(lambda p: (Link("miss", p),))
rule("link", "not containing|through <np>", "that|which does not contain <np>")(lambda p: (Link("avoid", p),))
rule("link", "as it <_be> from <np>")(lambda thing: (Link("as", thing),))
rule("link", "into which <np> divide <np>")(lambda cutter, whole: (Link("of", whole), Link("by", cutter)))
meanings(
    "way",
    {
        (-1, 0): "left;to the left",
        (1, 0): "right;to the right",
        (0, 1): "up|upward|upwards",
        (0, -1): "down|downward|downwards",
    },
)


@rule(
    "after", "by? <amount> <way> [ <_and> then? <amount> <way> ]", "by? <way> <amount> [ <_and> then? <way> <amount> ]"
)
def _shifted(*parts: Any) -> Links:
    moves = [sorted(parts[i : i + 2], key=lambda part: isinstance(part, Phrase)) for i in (0, 2) if parts[i]]
    steps = [[operated("Mul", numeral(way[axis]), size) for way, size in moves] for axis in (0, 1)]
    return (Link("by", Phrase(PROPORTION, items=tuple(operated("Add", numeral(0), *step) for step in steps))),)


rule("link", "by|with|of a|the? scale_factor|factor of? <amount>")(lambda factor: (Link("scaled", factor),))
rule("link", "other than <np>", "≠ <item>")(lambda point: (Link("different", point),))
rule("verb", "does|do not land with? <np> [ or <np> ]")(
    lambda *points: tuple(Link("different", p) for p in points if p)
)
rule("verb", "does|do not meet <np>?")(lambda other: (Link("uncrossed", other),))
rule("link", "not coinciding with <np> [ or <np> ]")(lambda *points: tuple(Link("different", p) for p in points if p))
rule("link", "closer|nearer|closest|nearest to? <item>")(lambda point: (Link("nearer", point),))
rule("link", "with|take <role> { <_and> <role> }")(lambda first, rest: sum(rest, first))
rule("link", "on|having <role>")(
    lambda links: links if object_of(links[0]).head in ("diameter", "side", "base", "hypotenuse") else None
)
rule("verb", "does|do not overlap <item>")(lambda other: (Link("outside", other),))
rule("role", "<np> as <np>")(lambda names, role: _as(names, role))
rule("link", ",? no_parallel_sides")(lambda: (Link("no_parallel_sides"),))
rule("link", ",? no_right_angle")(lambda: (Link("nonright"),))
rule("link", "not containing the opposite|third|other|remaining vertex")(lambda: (Link("avoid"),))
rule("link", "in the half - plane bound|determined by <item> not containing <item>")(
    lambda line, point: (Link("opposite_sides", line), Link("from", point))
)
rule("link", "through mutual_centre")(lambda: (Link("mutual_centre"),))


@rule("link", "<head> <labels>")
def _centre(head: Phrase, labels: tuple[Label, ...]) -> Links | None:
    return (Link("have", head._replace(labels=labels)),) if head.head == "centre" else None


rule("link", "extended|produced|prolonged")(lambda: (Link("extend", passive=True),))
rule("link", "inclined [ to <item> ] at <item>")(
    lambda other, angle: (Link("make", angle), *[Link("have", other)] * bool(other))
)
rule("link", "right at <np>")(lambda vertex: (Link("right"), Link("at", vertex)))
rule("link", "with|having|of <count> side")(lambda n: (Link("have", Phrase("side", plural=True, items=(numeral(n),))),))
rule("link", "with|having|of <variable> side")(lambda n: (Link("have", _sides(n)),))
alias("ratio", "<formula>")


def _sides(letter: Word) -> Phrase:
    return Phrase("side", plural=True, items=(Phrase(LETTER, letter.text),))


@rule("ratio", "<sum> to <sum> { to <sum> }")
def _ratio_in_words(first: Phrase, second: Phrase, rest: tuple[Phrase, ...]) -> Phrase:
    return Phrase(PROPORTION, items=(first, second, *rest))


def _as(names: Phrase, role: Phrase) -> Links | None:
    """ "With AB as diameter" is "with diameter AB"."""
    return (Link("have", role._replace(text="as", items=(names,))),) if role.head[0] != "#" else None


@rule("participle", "<ing> <np>?")
def _gerund(word: Word, thing: Phrase | None) -> Links:
    return (Link(meaning_of(word.text, "<ing>"), thing),)


rule("participle", "<ed>")(lambda word: (Link(meaning_of(word.text, "<ed>"), passive=True),))
rule("participle", "<_light_ed>", "<_light_ing>")(lambda: (Link("lie"),))
alias("modifier", "<link>", "each <link>", "each <participle>", "and|where <place>", "<participle>", "( <link> )")
rule("modifier", "( <participle> { <link> } )")(lambda first, rest: sum(rest, first))
rule("modifier", "that|which <verb>")(lambda links: (links[0]._replace(relative=True), *links[1:]))


@rule("place", "<link>")
def _place(links: Links) -> Links | None:
    """As in "inside the square but outside the circle"."""
    return links if links[0].word in ("inside", "outside") else None


rule("modifier", "whose <item> <verb> { <link> }")(lambda owned, verb, rest: _whose(owned, sum(rest, verb)))


def _whose(owned: Phrase, links: Links) -> Links | None:
    if links[0].object and any(entry.word == "of" for entry in links[1:]):
        return None  # in "whose area is the sum of their areas", the "of" goes with the sum
    if links[0].object and links[0].object.head == LIST and not owned.labels:
        owned = owned._replace(plural=True)
    return (Link("have", owned.linked(*links)._replace(determiner="the")),) if owned.head[0] != "#" else None


@rule("verb", "each|all? <finite> each|all? <np>? each?")
def _finite(word: Word, thing: Phrase | None) -> Links:
    return (Link(meaning_of(word.text, "<finite>"), thing),)


rule("verb", "each|all? <_light_finite>")(lambda: (Link("lie"),))
rule("verb", "each|all? <_light_finite> <quality>")(
    lambda word: (Link(word),) if word in ("collinear", "concyclic") else None
)
rule("verb", "<_be> all? <quality> { and? <quality> } !<noun>")(lambda one, rest: tuple(map(Link, (one, *rest))))
alias("verb", "<_be> then|each|all? <participle>", "has|have been <participle>")
rule("verb", "<_be> <more> than <item>")(lambda more, other: (Link(">" if more == "Add" else "<", other),))
rule("verb", "<_be> as <_as_much> as <item>", "= to <np>")(lambda other: (Link("equal", other),))
rule("verb", "<_be> as <amount>")(lambda ratio: (Link("ratio", ratio),) if ratio.head == PROPORTION else None)
rule("link", "<amount> on a|each side")(lambda size: (Link("have", Phrase("side", value=size)),))
rule("link", "not covered|occupied|enclosed by <item>", "not in|inside <item>")(lambda hole: (Link("outside", hole),))
rule("verb", "has|have <variable> side")(lambda n: (Link("have", _sides(n)),))
rule("verb", "<_be> <labels>")(lambda labels: (Link("be", Phrase(NAMES, labels=labels)),) if labels[1:] else None)
rule("verb", "<_be> together <np>")(lambda total: (Link("be", total), Link("together")))
rule("verb", "<_be> not between <np>")(lambda ends: (Link("not_between", ends),))
rule("verb", "<_be> <quality> and <quality> to <np>")(
    lambda one, other, thing: (Link(one, thing), Link(other, thing)) if {one, other} <= {*RELATIONS} else None
)
rule("verb", "<equality>")(lambda entry: (entry,))


@rule("predicate", "<verb> { <after> }")
def _predicate(verb: Links, rest: tuple[Links, ...]) -> Links | None:
    return chained(verb, rest)


rule("link", "by joining|connecting <np>")(lambda points: (Link("by", points),))


@rule("after", "<amount>")
def _turned(size: Phrase) -> Links | None:
    """As in "rotated 30° about A"."""
    return (Link("angled", size),) if size.head == MEASURED and size.text == "°" else None


alias("after", "<link>", "<participle>", "to|that|which <verb>", ", <link> , !<points>|the|a|and|find|what|<noun>")
rule("equality", "<symbol> <item>")(lambda symbol, other: None if other.labels[1:] else Link(symbol, other))
rule("predicate", "<equality> <equality> { <equality> }")(lambda first, second, rest: (first, second, *rest))
