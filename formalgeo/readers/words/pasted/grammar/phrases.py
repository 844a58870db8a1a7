"""Noun phrases."""

from itertools import pairwise

from ..chart import Word, alias, meanings, rule
from ..frames import ORDINALS
from ..lexicon import meaning_of
from ..syntax import (
    ELIDED,
    EQUATION,
    LETTER,
    LIST,
    MEASURED,
    NAMES,
    NUMERAL,
    OPERATION,
    PAIR,
    PRONOUN,
    PROPORTION,
    THAT,
    Label,
    Link,
    Links,
    Phrase,
    is_a_point,
    is_numeric,
    listing,
    measure_of,
    named,
    numeral,
    operated,
)
from .names import RANKS, chained


@rule("quality", "<adjective>")
def adjective(word: Word) -> str:
    return meaning_of(word.text, "<adjective>")


meanings("quality", {"meet": "intersecting|crossing", "touch": "touching"})
meanings("quality", {"externally": "externally tangent", "internally": "internally tangent"})


@rule("head", "<noun>")
def _noun(word: Word) -> Phrase:
    return Phrase(meaning_of(word.text, "<noun>"), plural=word.plural)


@rule("head", "<noun> <noun>")
def _compound(first: Word, second: Word) -> Phrase | None:
    """As in "side length" and "sector area"."""
    owner, noun = _noun(first), _noun(second)
    if owner.head in _FIGURES and noun.head in _OWNED and not first.plural and "<symbol>" not in first.kinds:
        return noun.linked(Link("of", owner._replace(determiner="the")))
    if noun.head not in ("length", "measure") or first.plural or owner.head in ("length", "measure"):
        return None
    return owner._replace(
        head="arc_length" if (owner.head, noun.head) == ("arc", "length") else owner.head, plural=noun.plural
    )


@rule("head", "<points> - <head>")
def _of_a_vertex(vertex: Word, head: Phrase) -> Phrase | None:
    """As in "the A-excircle" and "the B-altitude"."""
    word = "opposite" if head.head in ("excircle", "excentre", "mixtilinear") else "from"
    fits = word == "opposite" or head.head in ("altitude", "median", "symmedian", "bisector")
    return head.linked(Link(word, named(vertex))) if fits and len(vertex.points) == 1 else None


rule("head", "total <head>")(lambda head: head.linked(Link("together")) if head.head in (*_OWNED, "length") else None)


@rule("head", "<amount> -? sided|side polygon|figure", "<amount> -? gon")
def _gon(sides: Phrase) -> Phrase:
    return Phrase("polygon", links=(Link("have", Phrase("side", plural=True, items=(sides,))),))


rule("head", "<amount> -? sided regular polygon")(lambda sides: _gon(sides).linked(Link("regular")))


@rule("head", "<number> °? -? <number> °? -? <number> °? right? triangle")
def _triple(*numbers: Word) -> Phrase:
    sizes = listing(tuple(numeral(number.text) for number in numbers))
    noun = "angle" if sum(float(number.text) for number in numbers) == 180 else "side"
    return Phrase("triangle", links=(Link("have", Phrase(noun, plural=True, value=sizes)),))


@rule("nominal", "{ <quality> ,? } <head> [ :? <labels> ]")
def _nominal(adjectives: tuple[str, ...], head: Phrase, labels: tuple[Label, ...] | None) -> Phrase | None:
    if labels and not labels[0].points[0][0].isupper() and head.head not in LETTERED:
        return None
    if labels and labels[1:] and not head.plural and labels[0].value and labels[0].value.head != PAIR:
        return None  # in "hypotenuse AB = 10, AC = 6", AC is no hypotenuse
    return head._replace(adjectives=adjectives, labels=labels or ())


@rule("nominal", "<points> { <quality> } <head>")
def _name_first(word: Word, adjectives: tuple[str, ...], head: Phrase) -> Phrase | None:
    return head._replace(adjectives=adjectives, labels=(Label(word.points),)) if len(word.points) > 2 else None


@rule("nominal", "{ <quality> } <head> <values>")
def _signed(adjectives: tuple[str, ...], head: Phrase, value: Phrase) -> Phrase | None:
    """As in "slope −2"."""
    return _valued(adjectives, head, None, value)


@rule("nominal", "{ <quality> } <head> <labels>? =|: <values>", "{ <quality> } <head> <labels>? !+|- <values>")
def _valued(
    adjectives: tuple[str, ...], head: Phrase, labels: tuple[Label, ...] | None, value: Phrase
) -> Phrase | None:
    numbers = value.items if value.head == LIST else (value,)
    if head.head == "angle" and all(number.head == NUMERAL and len(number.text) == 1 for number in numbers):
        return None  # "angle 1" is a name
    if labels and labels[1:] and not (head.plural and len(value.items) == len(labels)):
        return None
    if labels and (any(label.value for label in labels) or not labels[0].points[0].isupper()):
        return None
    return head._replace(adjectives=adjectives, labels=labels or (), value=value)


@rule("nominal", "<amount> -? long? <nominal>", "<sizes> <nominal>")
def _sized(size: Phrase, nominal: Phrase) -> Phrase | None:
    """As in "a 15-inch arc"."""
    return nominal._replace(value=size) if size.head in (MEASURED, LIST) and not nominal.value else None


@rule("nominal", "<amount> -? <head> <nominal>")
def _sized_by(size: Phrase, part: Phrase, nominal: Phrase) -> Phrase | None:
    """As in "a 12-inch diameter circle"."""
    fits = size.head == MEASURED and part.head in ("diameter", "radius") and nominal.head in ("circle", "semicircle")
    return nominal.linked(Link("have", part._replace(value=size))) if fits else None


@rule("nominal", "<quality> one? !<noun>|<adjective>|ones|of")
def _elided(adjective: str) -> Phrase | None:
    can_stand = adjective in (
        "longest",
        "shortest",
        "other",
        "first",
        "second",
        "third",
        "fourth",
        "exterior",
        "interior",
    )
    return Phrase(ELIDED, adjectives=(adjective,)) if can_stand else None


@rule("nominal", "point|intersection <labels>? where <np> <finite> <item>?")
def _point_where(labels: tuple[Label, ...] | None, lines: Phrase, verb: Word, other: Phrase | None) -> Phrase | None:
    head = "intersection" if "meet" in verb.kinds else "contact" if "touch" in verb.kinds and other else ""
    links = (Link("of", lines), *[Link("have", other)] * bool(other))
    return Phrase(head, labels=labels or (), links=links, plural=len(labels or ()) > 1) if head else None


rule("nominal", "region where <np> overlap", "overlap of|between <np>")(
    lambda figures: Phrase("region", links=(Link("common", figures),))
)
rule("nominal", "overlap|overlapping region?")(lambda: Phrase("region", adjectives=("common",)))


@rule("nominal", "<head> <labels>? <_light_ed>? from <np> to|on|onto the|their? opposite side")
def _to_the_opposite_side(head: Phrase, labels: tuple[Label, ...] | None, start: Phrase) -> Phrase | None:
    altitude = head._replace(head="altitude", labels=labels or ()).linked(Link("from", start))
    return altitude if head.head in ("perpendicular", "altitude") else None


rule("core", "the former")(lambda: Phrase("#either", "former"))
rule("core", "the latter")(lambda: Phrase("#either", "latter"))
rule("nominal", "first <count> !<noun>|<adjective>")(
    lambda n: Phrase(ELIDED, adjectives=("first",), plural=True, number=n)
)
rule("nominal", "rest")(lambda: Phrase("region", adjectives=("other",)))
rule("nominal", "<quality> ones")(lambda word: Phrase(ELIDED, adjectives=(word,), plural=True))
rule("nominal", "other <count> !<noun>|<adjective>")(
    lambda n: Phrase(ELIDED, adjectives=("other",), plural=True, number=n)
)


@rule("core", "<determiner>? <count>? <nominal>")
def _determined(determiner: str | None, count: int | None, nominal: Phrase) -> Phrase | None:
    if count is not None and (not 0 < count <= 1000 or (count > 1) != nominal.plural):
        return None
    if nominal.head == ELIDED and not determiner:
        return None
    if determiner == "other":
        determiner, nominal = "a", nominal._replace(adjectives=("other", *nominal.adjectives))
    if count == 1:
        determiner, count, nominal = "a", 0, nominal._replace(text="one")
    return nominal._replace(determiner=determiner or "", number=count or nominal.number)


@rule("core", "<determiner> <quality> <count> <nominal>")
def _other_two(determiner: str, adjective: str, count: int, nominal: Phrase) -> Phrase | None:
    return _determined(determiner, count, nominal._replace(adjectives=(adjective, *nominal.adjectives)))


rule("core", "a pair of <nominal>")(lambda nominal: _determined(None, 2, nominal))
rule("core", "one !of|<noun>|<adjective>|<part>|-|<unit>")(lambda: Phrase(ELIDED, "one", "a"))
rule("core", "another !<noun>|<adjective>")(lambda: Phrase(ELIDED, determiner="a", adjectives=("other",)))


@rule("core", "<determiner>? <nominal> ' s? <count>? <nominal>")
def _possessive(determiner: str | None, owner: Phrase, count: int | None, nominal: Phrase) -> Phrase:
    owned = nominal._replace(determiner="the", number=count or 0)
    return owned.linked(Link("of", owner._replace(determiner=determiner or "")))


@rule("core", "the? <label>")
def _name(label: Label) -> Phrase | None:
    return (
        Phrase(NAMES, labels=(label,))
        if label.points[0][0].isupper() and (not label.value or label.value.head == PAIR)
        else None
    )


rule("core", "<labels>")(lambda labels: Phrase(NAMES, labels=labels) if labels[1:] and are_bare(labels) else None)
alias("core", "<pair>")


def are_bare(labels: tuple[Label, ...]) -> bool:
    return all(is_a_point(label.points[0]) and (not label.value or label.value.head == PAIR) for label in labels)


for _rank in RANKS:
    rule("core", "it")(lambda rank=_rank: Phrase(PRONOUN, number=rank))
    rule("core", "they|them")(lambda rank=_rank: Phrase(PRONOUN, number=rank, plural=True))


@rule("item", "<core> { <modifier> }")
def _modified(core: Phrase, modifiers: tuple[Links, ...]) -> Phrase | None:
    links = chained((), modifiers)
    if core.head == NAMES and [k.word for k in links or ()] == ["different"] and not core.labels[0].points[1:]:
        return core.linked(*links or ())  # "at K ≠ A"
    if links is None or (
        links and (core.head == PRONOUN or (core.head in (NAMES, PAIR) and links[0].word not in _AFTER_NAMES))
    ):
        return None
    return core.linked(*links)


@rule("item", "<core> , <variable> !<word>", "<core> , <variable> ,")
def _lettered(thing: Phrase, letter: Word) -> Phrase | None:
    """As in "its width, w"."""
    return thing._replace(value=Phrase(LETTER, letter.text)) if thing.head[0] != "#" and not thing.value else None


@rule("item", "<core> , <modifier> { <modifier> } ,")
def _set_off(core: Phrase, first: Links, rest: tuple[Links, ...]) -> Phrase | None:
    return _modified(core, (first, *rest))


rule("item", "<core> , <nominal> [ , <nominal> ] ,? { <modifier> }")(lambda *parts: _with_attributes(*parts))


def _with_attributes(core: Phrase, one: Phrase, other: Phrase | None, rest: tuple[Links, ...]) -> Phrase | None:
    """As in "a circle, centre O, radius 5 cm"."""
    owned = [p for p in (one, other) if p]
    if core.head not in ("circle", "sector", "semicircle", "quadrant", "arc") or rest:
        return None
    if not all(
        (p.head, bool(p.labels)) == ("centre", True) or (p.head in ("radius", "diameter") and p.value) for p in owned
    ):
        return None
    return core.linked(*(Link("have", phrase) for phrase in owned))


@rule("item", "<core> , <labels> , { <modifier> }", "<core> ( <labels> ) { <modifier> }")
def _apposed(core: Phrase, labels: tuple[Label, ...], modifiers: tuple[Links, ...]) -> Phrase | None:
    is_small = not labels[0].points[0][0].isupper() and core.head not in LETTERED
    return (
        None if core.labels or is_small or core.head[0] == "#" else _modified(core._replace(labels=labels), modifiers)
    )


@rule("item", "<core> <modifier> { <modifier> } , <labels> ,")
def _apposed_late(core: Phrase, first: Links, rest: tuple[Links, ...], labels: tuple[Label, ...]) -> Phrase | None:
    return _apposed(core, labels, (first, *rest)) if core.number == len(labels) else None


@rule("item", "the? <quality> { , the? <quality> } ,? and the? <quality> <head> { <modifier> }")
def _one_of_each(
    one: str, more: tuple[str, ...], other: str, head: Phrase, modifiers: tuple[Links, ...]
) -> Phrase | None:
    """As in "the internal and external bisectors of angle A"."""
    each = (
        head._replace(determiner="the", plural=False, adjectives=(word,)).linked(*sum(modifiers, ()))
        for word in (one, *more, other)
    )
    are_rivals = any(
        {one, *more, other} <= {*kind}
        for kind in (("interior", "exterior"), ("longest", "shortest"), ("minor", "major"), ORDINALS)
    )
    return listing(tuple(each)) if are_rivals else None


@rule("item", "<core> ( a <nominal> )")
def _glossed(thing: Phrase, kind: Phrase) -> Phrase | None:
    return thing.linked(Link("be", kind._replace(determiner="a"))) if thing.labels and not kind.labels else None


alias("_count", "<count>")


@rule("item", "<count> of <item>")
def _some_of(count: int, whole: Phrase) -> Phrase | None:
    if whole.head == PRONOUN and whole.plural and count == 1:
        return whole._replace(text="one")
    if whole.head == PRONOUN and whole.plural and not whole.number:
        whole = Phrase(ELIDED, determiner="the", plural=True)
    is_loose = count == 1 and whole.determiner == "its" and not whole.labels  # "one of its diagonal"
    if not (whole.plural or is_loose) or (whole.head[0] == "#" and whole.head != ELIDED) or not count:
        return None
    determiner = whole.determiner if count > 1 or whole.determiner == "its" else "a"
    return whole._replace(number=count, plural=count > 1, determiner=determiner, text="one" * (count == 1))


rule("item", "each one? !of|<noun>|<adjective>|<spelt>|<number>")(lambda: Phrase(PRONOUN, "all", plural=True))
rule("item", "each of them|the !<noun>|<adjective>|<spelt>|<number>")(lambda: Phrase(PRONOUN, "all", plural=True))
rule("item", "each|all <_count>? of <item>")(lambda whole: whole._replace(text="all") if whole.plural else None)


@rule("item", "the <quality> of <item>")
def _extreme_of(adjective: str, whole: Phrase) -> Phrase | None:
    if adjective not in ("longest", "shortest") or not whole.plural:
        return None
    return whole._replace(plural=whole.head == PRONOUN, text="among", adjectives=(*whole.adjectives, adjective))


alias("item", "<formula>", "<amount>")
rule("item", "the sum|product|difference|quantity|ratio|expression|fraction <formula>")(
    lambda formula: formula if formula.head in (OPERATION, PROPORTION) and not is_numeric(formula) else None
)
alias("item", "the <figure_atom>")
rule("item", "the squares of <np>")(lambda lengths: measure_of("squares", lengths))
rule("item", "the? <item_head> to <item_head> ratio of <item>")(
    lambda top, bottom, owner: Phrase("ratio", links=(Link("of", listing((top, bottom.linked(Link("of", owner))))),))
)
rule("item_head", "<head>")(lambda head: head._replace(determiner="the"))
rule("item", "the unknown <variable>")(lambda word: Phrase(LETTER, word.text))
rule("item", "<multiple> <item>")(lambda times, item: operated("Mul", times, item))
rule("item", "<multiple> as <_as_much> as <item>")(lambda times, item: operated("Mul", times, item))
alias("_as_much", "long|large|big|much|great|wide|far")


@rule("item", "<amount> <more> than <item>")
def _more_than(amount: Phrase, operator: str, item: Phrase) -> Phrase:
    if amount.head == MEASURED and amount.text == "%":
        return operated("Mul", operated(operator, numeral(1), amount), item)
    return operated(operator, item, amount)


rule("item", "that of <item>")(lambda item: Phrase(THAT, links=(Link("of", item),)))


@rule("np", "<item> , <item> { , <item> }")
def _unjoined(first: Phrase, second: Phrase, rest: tuple[Phrase, ...]) -> Phrase | None:
    items = (first, second, *rest)
    is_list = len({item.head for item in items}) == 1 or all(item.value for item in items)
    return _np(first, items[1:]) if is_list else None


@rule("np", "<item> { <_and> <item> } ,? and <item>")
def _joined(first: Phrase, rest: tuple[Phrase, ...], last: Phrase) -> Phrase | None:
    return _np(first, (*rest, last))


@rule("np", "<item>")
def _whole(item: Phrase) -> Phrase | None:
    """ "Points R" is only the beginning of a list."""
    return None if item.plural and len(item.labels) == 1 and item.head not in ("arc", "vertex", "chord") else item


rule("single", "<item>")(lambda item: None if item.labels[1:] else _whole(item))


def _is_valued(phrase: Phrase) -> bool:
    return any(value and value.head != PAIR for value in (phrase.value, *(label.value for label in phrase.labels)))


def _np(first: Phrase, rest: tuple[Phrase, ...]) -> Phrase | None:
    items = (first, *rest)
    if not rest:
        return first
    # Bare names and bare numbers have lists of their own.
    if items[0].plural and len(items[0].labels) == 1:  # "points M on AB and N on AD"
        if not items[0].links:
            return None
        items = (items[0]._replace(plural=False), *items[1:])
    for one, other in pairwise(items):
        runs_on = one.labels and not one.links and (one.head == NAMES or one.plural) and other.head == NAMES
        if (
            runs_on
            and len(one.labels[0].points) == len(other.labels[0].points)
            and not (one.head == NAMES and other.links)
        ):
            return None
    for one, other in pairwise(items):  # in "OE bisects ∠AOC, ∠BOD = 50°", a clause begins at ∠BOD
        if one.head == other.head and other.labels and _is_valued(other) and one.labels and not _is_valued(one):
            return None
    numeric = [is_numeric(item) and item.head != LETTER for item in items]
    return None if any(numeric) else listing(items)


@rule("np", "<values>")
def _np_of_values(values: Phrase) -> Phrase | None:
    return values if values.head in (LIST, EQUATION) else None


LETTERED = "line circle angle tangent ray transversal secant circumcircle incircle mediator bisector".split()
LETTERED += "excircle mixtilinear nine_point_circle euler_line radical_axis symmedian".split()


_FIGURES = "square circle rectangle triangle sector rhombus parallelogram trapezoid hexagon polygon semicircle".split()


_OWNED: tuple[str, ...] = ("area", "perimeter")


_AFTER_NAMES = ("on", "of", "in", "inside", "outside", "between", "extend", "with", "as", "beyond", "through", "have")
