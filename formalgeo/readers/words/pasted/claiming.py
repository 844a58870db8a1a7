"""Where a claim is read otherwise than a given. In one, "a circle" or "a point" says that there is such a thing."""

import re
from collections.abc import Iterator

from ....language.description import CONVEX, DISTINCT, POLYGON, Given, names_in
from ....language.errors import InputError
from .scene import Scene
from .syntax import LIST, Clause, Link, Phrase
from .things import Misfit

_IDLE = ("lie", "plain", "be")
_ONE = {"plain", "same", "common", "second", "other"}
_ON_ONE = {"circle": "concyclic", "line": "collinear"}
_EQUIVALENCE = re.compile(
    r"(?is)(.*)\b(?:prove|show)(?: that)?\s+([^.]+?),?\s+"
    r"(?:if,? and only if,?|iff|exactly when|precisely when|when and only when|is equivalent to)\s+([^.]+?)[.\s]*"
)
_ONLY_IF = re.compile(r"(?i)\bonly (?:if|when)\b|\b(?:exactly|precisely|just) (?:if|when)\b")


def each_way(label: str, text: str) -> list[tuple[str, str]]:
    """An equivalence is two claims."""
    if found := _EQUIVALENCE.fullmatch(text):
        stem, one, other = found.groups()
        ways = (("⇒", one, other), ("⇐", other, one))
        return [
            (f"{label}({sign})", f"{stem} Suppose that {given}. Prove that {claim}.") for sign, given, claim in ways
        ]
    if (found := _ONLY_IF.search(text)) and re.search(r"(?i)\b(?:prove|show)\b", text[: found.start()]):
        raise InputError("say 'Prove that … if and only if …' in the last sentence, or 'If …, prove that …'", found[0])
    return [(label, text)]


def as_a_claim(clause: Clause) -> Clause:
    subject, links = clause.subject, [k for k in clause.links if k.object or k.word not in _IDLE]
    if subject is None and (clause.rank or links[:1] == [k for k in links[:1] if k.word == "at"]):
        raise Misfit("it is not plain what this is claimed of")
    if subject and _is_some(subject, "circle") and not links:  # "there is a circle through A, B, C and D"
        through = [k for k in subject.links if k.object]
        if len(through) == 1 and through[0].word in ("through", "pass", "contain"):
            return clause._replace(subject=through[0].object, links=(Link("concyclic"),))
    if (plainly := _without_some(links)) is not None:
        clause = clause._replace(links=plainly)
    spoken = [p for k in clause.links if k.object for p in _phrases(k.object) if (k.word, k.object) != ("be", p)]
    if any(_is_some(phrase._replace(labels=()), "point", "circle", "line") for phrase in spoken):
        raise Misfit("that there is such a point, line or circle cannot be claimed; say which it is")
    return clause


def names_a_meeting(clause: Clause) -> bool:
    """In "prove that AB and CD meet at a point T such that …", what is claimed is yet to come."""
    subject, links = clause.subject, clause.links
    if not subject or [k.word for k in links] != ["meet", "at"] or links[0].object or not (point := links[1].object):
        return False
    is_new = point.head == "point" and point.determiner == "a" and len(point.labels) == 1 and not point.links
    return is_new and len(subject.labels or subject.items) == 2


def check_nothing_assumed(s: Scene, earlier: tuple[Given, ...], defined: set[str]) -> None:
    """A claim's words may define new things, but what they say of the old ones is to be proved."""
    known, defined = {given.statement for given in s.now(earlier)}, {*s.now(tuple(defined))}
    for statement, *_, presumed in s.givens:
        is_shape = statement[0] in (CONVEX, POLYGON, DISTINCT)
        if not (statement in known or presumed or is_shape) and defined.issuperset(names_in(statement)):
            raise Misfit("it is not plain what is given here and what is to be proved; claim one thing at a time")


def _without_some(links: list[Link]) -> tuple[Link, ...] | None:
    words, last = [k.word for k in links], links[-1].object if links else None
    if last is None:
        return (Link("coincident"),) if words == ["land"] else None
    if words == ["on"] and _is_some(last, *_ON_ONE) and not last.links:
        return (Link(_ON_ONE[last.head]),)
    if words == ["inscribe", "in"] and _is_some(last, "circle") and not last.links:
        return (Link("cyclic"),)
    if words == ["meet", "on"] and links[0].object is None:
        return Link("concurrent"), links[1]
    point, *rest = [k for k in links if k.object]
    verbs = words[: len(words) - len(rest)]
    is_shared = verbs in (
        ["meet", "at"],
        ["meet", "in"],
        ["pass", "through"],
        ["have"],
        ["share"],
        ["concurrent", "at"],
    )
    if is_shared and point.object and _is_some(point.object, "point"):
        # Circles that are known to share a point are taken to meet in their other one.
        said = [k for k in (*point.object.links, *rest) if k.word != "different" and (k.object or k.word not in _IDLE)]
        if len(said) < 2 and all(k.word in ("on", "of") for k in said):
            return Link("concurrent"), *(k._replace(word="on") for k in said)
    return None


def _is_some(phrase: Phrase, *heads: str) -> bool:
    is_indefinite = phrase.determiner == "a" or "same" in phrase.adjectives
    is_bare = not (phrase.labels or phrase.value) and {*phrase.adjectives} <= _ONE
    return phrase.head in heads and is_indefinite and is_bare


def _phrases(phrase: Phrase) -> Iterator[Phrase]:
    yield phrase
    for inner in (*(k.object for k in phrase.links), *(phrase.items if phrase.head == LIST else ())):
        yield from _phrases(inner) if inner else ()
