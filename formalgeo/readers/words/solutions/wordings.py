"""The parts of a sentence that may speak of the figure in words, or say what a letter stands for."""

from collections.abc import Iterator, Sequence

from ...notation import POINTS, VARIABLE
from .labels import NOUNS
from .markup import ASIDE
from .sentences import Sentence
from .syntax import LABEL, LETTER, Name, Naming, Span, Wording
from .tokens import IS, WORD, Word

_CLAIMING = frozenset(
    """midpoint midpoints bisects bisect bisector isosceles equilateral right parallelogram rectangle square rhombus
    cyclic concyclic collinear tangent diameter similar congruent parallel perpendicular altitude median centroid
    supplementary complementary equal lies lie incentre incenter circumcentre circumcenter orthocentre orthocenter kite
    centre center""".split()
)
_MAKING = frozenset(
    """let draw drop extend produce construct join mark call denote take choose reflect dropping drawing extending
    meet meets meeting intersect intersects cross foot feet touch touches label""".split()
)
_BREAKS = frozenset(
    ("so", "since", "because", "then", "but", "which", "as", "giving", "gives", "means", "if", ":", ";", "(", ASIDE)
)
_OPENING = frozenset("first now next also and we note that know see recall have i can will us , finally".split())
_MOST_WAYS = 4


def wordings_in(sentence: Sentence, known: set[str]) -> Iterator[Wording]:
    """`known` are the points that have been named so far."""
    for clause in _clauses(sentence.words[:-1]):
        points = tuple(dict.fromkeys(point for word in clause for point in word.points))
        texts = {word.text for word in clause}
        if not points:
            continue
        defines = tuple(_defined_in(clause))
        if set(points) - known or defines:
            if texts & (_MAKING | _CLAIMING | {"at", "⊥", "∥"}):
                yield Wording(_ways(clause), points, True, defines)
            continue
        for part in _statements(clause):
            if {word.text for word in part} & _CLAIMING and not {word.text for word in part} & _MAKING - {"meet"}:
                yield Wording(_ways(part), tuple(point for word in part for point in word.points))


def _defined_in(clause: list[Word]) -> Iterator[str]:
    """The D of "let D be", and of "draw …, to meet BC at D"."""
    texts = [word.text for word in clause]
    for at, word in enumerate(clause):
        is_named = (
            "let" in texts[:at] and "be" in texts[at + 1 : at + 4] and texts[at - 1] in ("let", "and", ",", "point")
        )
        is_made = texts[0] in ("draw", "drop", "extend", "let") and texts[at - 1] in ("at", "foot")
        if len(word.points) == 1 and (is_named or (is_made and at == len(clause) - 1)):
            yield word.text


def _clauses(words: Sequence[Word]) -> Iterator[list[Word]]:
    clause: list[Word] = []
    for index, word in enumerate(words):
        goes_on = word.text == "so" and index + 1 < len(words) and words[index + 1].text == "that"
        is_bracket = word.kind == "(" and (word.zone or not word.spaced)
        if word.text in _BREAKS and not (goes_on or is_bracket or (word.kind == ":" and word.zone)):
            yield clause
            clause = []
        elif word.kind not in (".", "?") and (clause or word.text not in _OPENING):
            clause.append(word)
    yield clause


def _statements(clause: list[Word]) -> Iterator[list[Word]]:
    """Each runs from a name, over its verb, to the next comma or "and" that has a verb after it."""
    verbs = [i for i, w in enumerate(clause) if w.kind == IS or w.text in ("are", "bisects", "bisect", "lies", "lie")]
    for verb, following in zip(verbs, [*verbs[1:], len(clause)], strict=False):
        start = verb
        while start and _is_of_a_subject(clause, start - 1, clause[verb].text in ("are", "lie", "bisect")):
            start -= 1
        while clause[start].text in ("and", ","):
            start += 1
        joints = [i for i in range(verb, following) if clause[i].text in (",", "and", ")")]
        end = joints[-1] if joints and following < len(clause) else following
        is_own = not start or clause[start - 1].text not in ("of", "to", "from", "at", "on", "through", "with", "in")
        if is_own and any(word.points for word in clause[start:verb]):
            yield clause[start:end]


def _is_of_a_subject(clause: list[Word], at: int, several: bool) -> bool:
    word = clause[at]
    if word.text in ("and", ","):
        return (
            several and at > 0 and word.kind != IS and len(clause[at - 1].points) == len(_next_points(clause, at)) > 0
        )
    nouns = ("triangle", "angle", "quadrilateral", "point", "line", "segment", "side", "chord", "the")
    return word.kind == POINTS or word.text.removesuffix("s") in nouns


def _next_points(clause: list[Word], at: int) -> tuple[str, ...]:
    return next((word.points for word in clause[at:] if word.points), ())


def _ways(clause: list[Word]) -> list[Span]:
    """The whole, and then with less and less of its end."""
    cuts = [i for i, w in enumerate(clause) if i > 2 and w.text in (",", "and", "with", "by", "to", "in", "so", ")")]
    starts = [
        0,
        *[i + 1 for i, word in enumerate(clause[:-3]) if word.text == "," and clause[i + 1].text in _MAKING][:1],
    ]
    ends = [len(clause) - (clause[-1].kind == ","), *reversed(cuts)][:_MOST_WAYS]
    return [(clause[start].start, clause[end - 1].end) for end in ends for start in starts if start < end]


def _listed_namings(words: list[Word]) -> Iterator[Naming]:
    """ "Let the sides be x and y", and "let a and b be the legs"."""
    letters = [word for word in words if word.kind == VARIABLE]
    nouns = {singular for word in words if word.text[-1:] == "s" and (singular := word.text[:-1]) in NOUNS}
    is_bare = all(word.kind in (WORD, VARIABLE, IS, ",", ".", "") for word in words)
    for letter in letters if is_bare and len(nouns) == 1 < len(letters) and words[0].text == "let" else ():
        yield Naming(Name(LETTER, letter.text), Name(LABEL, min(nouns)), (letter.start, letter.end))


def namings_in(sentence: Sentence) -> Iterator[Naming]:
    """ "Call the length of the brace d", and "let h denote the height"."""
    words = sentence.words
    yield from _listed_namings(words)
    for index, word in enumerate(words[:-1]):
        if word.text not in ("call", "denote", "denotes", "represent", "represents", "label"):
            continue
        ends = (
            i for i in range(index + 1, len(words)) if words[i].kind not in (WORD, POINTS) or words[i].text == "and"
        )
        end = next(ends)
        letter = words[index - 1] if index and words[index - 1].kind == VARIABLE else words[end]
        phrase = [w for w in words[index + 1 : end] if w.text not in ("the", "by", "as", "a")]
        if letter.kind == VARIABLE and phrase and (words[end + 1 :] or words[-1:])[0].kind != "=":
            text = " ".join(w.text for w in phrase)
            label = Name(LABEL, text if any(w.text in NOUNS for w in phrase) else f"value {text}")
            yield Naming(
                Name(LETTER, letter.text), label, (min(word.start, letter.start), max(letter.end, phrase[-1].end))
            )
