"""Names, lists of values, and the small words that the other rules share."""

from itertools import pairwise

from ..chart import Word, alias, meanings, rule
from ..syntax import EQUATION, LIST, MEASURED, PAIR, Label, Links, Phrase, is_a_point, listing, numeral

RANKS = range(5)  # a pronoun is tried on so many things
RELATIONS = "parallel perpendicular similar congruent equal tangent equidistant supplementary complementary".split()
RELATIONS += "adjacent opposite common corresponding symmetric different concentric".split()
RELATIONS += "antipodal isogonal nonparallel nonperpendicular".split()

alias("_and", ",", "and", ", and")
alias("_be", "is|are|was|were|be")
meanings(
    "determiner",
    {
        "a": "a",
        "the": "the;that !<finite>|<_light_finite>",
        "its": "its|their|whose",
        "each": "each|all;all the",
        "other": "another",
    },
)
meanings("extent", {"length": "long", "width": "wide|broad;in width", "altitude": "high|tall;in height"})
meanings("extent", {"diameter": "in diameter;across", "radius": "in radius", "area": "in area"})
meanings("more", {"Add": "more|longer|greater|larger|bigger|wider", "Sub": "less|shorter|smaller|fewer|narrower"})
meanings("symbol", {"=": "=", ">": ">", "<": "<", "≥": "≥", "≤": "≤", "≠": "≠"})


@rule("label", "<points>", "<points> =? <pair>", "<points> = <sum> !=|:", "<points> ( = <sum> )")
def _label(word: Word, value: Phrase | None = None) -> Label:
    return Label(word.points, value)


@rule("label", "<variable> !+|-|*|/|^|°|=|<unit>", "<variable> :|, <graph>", "<points> : <graph>")
def _small_label(word: Word, graph: Phrase | None = None) -> Label | None:
    is_a_number = not word.points and word.text.isupper() and word.text.isascii()
    return None if is_a_number else Label(word.points or (word.text,), graph)


@rule(
    "labels",
    "<label> { , <label> }",
    "<label> { , <label> } ,? and <label> { and <label> }",
    "<label> <label> { <label> }",
    "<label> ,? and? then <label> { then <label> }",
)
def _labels(*parts: Label | tuple[Label, ...]) -> tuple[Label, ...] | None:
    labels = tuple(label for part in parts for label in ((part,) if isinstance(part, Label) else part))
    sizes = {(len(label.points), is_a_point(label.points[0])) for label in labels}
    alike = len(sizes) == 1 and len({label.value is not None and label.value.head != PAIR for label in labels}) == 1
    return labels if alike and (len(parts) != 3 or sizes == {(1, True)}) else None


@rule("values", "<value> { <_and> <value> }")
def _values(first: Phrase, rest: tuple[Phrase, ...]) -> Phrase | None:
    items = (first, *rest)
    if len({item.head in (PAIR, EQUATION) for item in items}) > 1:
        return None
    if items[-1].head == MEASURED:  # "3, 4 and 5 cm"
        items = tuple(p if _has_unit(p) else items[-1]._replace(items=(p,)) for p in items)
    return listing(items)


def _has_unit(phrase: Phrase) -> bool:
    return phrase.head == MEASURED or any(map(_has_unit, phrase.items))


@rule("sizes", "<amount> by|x|* <amount>", "<amount> - by - <amount>")
def _by(length: Phrase, width: Phrase) -> Phrase | None:
    return _values(length, (width,))


alias("value", "<amount>", "<pair>", "<graph>")
alias("values", "<sizes>")
rule("values", "<pair> <pair> { <pair> }")(lambda first, second, rest: listing((first, second, *rest)))


@rule("values", "<number> <number> { <number> } !/|°|<unit>|frac", "<number> ° <number> ° { <number> ° }")
def _spaced(first: Word, second: Word, rest: tuple[Word, ...]) -> Phrase | None:
    words = (first, second, *rest)
    is_one_number = any(len(word.text) == 3 and word.text[0] == "0" for word in words)  # 12 000
    return None if is_one_number else listing(tuple(numeral(word.text) for word in words))


def chained(first: Links, rest: tuple[Links, ...]) -> Links | None:
    """In "AE ⊥ DC and CF ⊥ AD", a clause begins at CF."""
    links = sum(rest, first)
    for one, other in pairwise(links):
        if first and other.word == "of" and one.object is not None:
            return None  # it belongs to that object
        if other.word in _COMPLETING.get(_last_word(one.object), ()):
            return None  # "the area of a circle inscribed in a square" is not an area in a square
        if one.object and ends_in_a_list(one.object) and other.word in RELATIONS and other.object is not None:
            return None
    return links


_COMPLETING = {
    "fit": ("in", "inside"),
    "inscribe": ("in", "inside"),
    "circumscribe": ("about",),
    "remove": ("from",),
    "lie": ("in", "inside", "outside"),
}


def ends_in_a_list(phrase: Phrase) -> bool:
    last = phrase.links[-1].object if phrase.links else None
    return phrase.head == LIST or bool(phrase.labels[1:]) or bool(last and phrase.labels and ends_in_a_list(last))


def _last_word(phrase: Phrase | None) -> str:
    """The link with which the phrase ends, if that has no object."""
    if phrase is None or not phrase.links:
        return ""
    last = phrase.links[-1]
    return _last_word(last.object) if last.object else last.word
