"""Statements and commands."""

from typing import Any

from ..chart import Word, alias, rule
from ..lexicon import meaning_of
from ..syntax import (
    CONTINUES,
    CURVES,
    ELIDED,
    FRONTED,
    GAPPED,
    LETTER,
    LIST,
    MENTIONS,
    NAMES,
    OPERATION,
    SAYS,
    Clause,
    Label,
    Link,
    Links,
    Phrase,
    listing,
    named,
)
from .links import prepositional
from .names import RANKS, RELATIONS, chained, ends_in_a_list
from .phrases import LETTERED, are_bare


@rule("clause", "<single> ,? <predicate>", "<np> ,? !<singular> <predicate>")
def _statement(subject: Phrase, links: Links) -> Clause | None:
    symbolic, said = not links[0].word.isalpha(), links[0].object
    if subject.text == "all" and said and said.head == ELIDED and said.adjectives == ("other",):
        links = (links[0]._replace(object=None), *links[1:])  # "each touches the other two"
    if (
        links[0].word == "be"
        and said
        and said.head == LIST
        and subject.head in ("side", "base", "leg", "diagonal", "angle")
    ):
        subject = subject._replace(plural=subject.plural or not subject.labels)  # "the diagonal are 6 and 8"
    # In "YT ⊥ XZ, XT = 8", a clause begins at XT.
    runs_on = ends_in_a_list(subject) or (subject.labels and subject.links and subject.links[-1].word in RELATIONS)
    return None if symbolic and runs_on else Clause(SAYS, subject, links)


@rule("clause", "<np> <link> { <after> }", "<np> <participle> { <after> }")
def _verbless(subject: Phrase, first: Links, rest: tuple[Links, ...]) -> Clause | None:
    """As in "AB ∥ CD" and "with D on AC"."""
    links = chained(first, rest)
    return Clause(SAYS, subject, links) if links and (subject.labels or subject.head == LETTER) else None


@rule("aside", "<single> <equality> { <equality> }", "<single> <link> { <equality> }")
def _aside(subject: Phrase, first: Link | Links, rest: Links) -> Clause | None:
    links = (first, *rest) if isinstance(first, Link) else (*first, *rest)
    is_formula = not links[0].word.isalpha() or links[0].word in ("parallel", "perpendicular")
    return Clause(SAYS, subject, links) if is_formula and (subject.labels or subject.head == OPERATION) else None


@rule(
    "clause",
    "<np> ,? with|where <aside> { <_and> <aside> } ,? <predicate>",
    "<np> ( <aside> { <_and> <aside> } ) <predicate>",
)
def _interrupted(subject: Phrase, first: Clause, rest: tuple[Clause, ...], links: Links) -> Clause | None:
    return Clause(SAYS, subject, links, asides=(first, *rest)) if links[0].word.isalpha() else None


rule("clause", "<np>")(lambda phrase: Clause(MENTIONS, phrase))


@rule("clause", "<labels> !<points> <item>")
def _hurried(labels: tuple[Label, ...], role: Phrase) -> Clause | None:
    """As in "D midpoint of BC"."""
    if not are_bare(labels) or role.head[0] == "#" or role.labels or role.value:
        return None
    if role.determiner and not (role.links or role.head.endswith(("centre", "centroid"))):
        return None
    if role.head in ("figure", "region"):
        return None  # the A of "A figure" is no point
    return Clause(SAYS, Phrase(NAMES, labels=labels), (Link("be", role),))


@rule("clause", "<variable> <item>")
def _lettered(letter: Word, curve: Phrase) -> Clause | None:
    """As in "and Γ the circle through C"."""
    fits = letter.text.startswith(CURVES) and curve.head in LETTERED and curve.determiner and not curve.labels
    return Clause(SAYS, Phrase(LETTER, letter.text), (Link("be", curve),)) if fits else None


@rule("clause", "the? equation? <graph> define|defines|represents|describes|is <item>")
def _defines(graph: Phrase, thing: Phrase) -> Clause | None:
    return Clause(MENTIONS, thing._replace(value=graph)) if thing.head in ("circle", "line") else None


@rule("clause", "<points> - <points> - <points> !+|-|=")
def _in_a_row(*words: Word) -> Clause | None:
    """B-D-C says that D is between B and C."""
    first, middle, last = map(named, words)
    is_row = all(len(word.points) == 1 for word in words)
    return Clause(SAYS, middle, (Link("between", listing((first, last))),)) if is_row else None


rule("clause", "consider|join|connect <np>", "<_light_finite> <np>")(lambda phrase: Clause(SAYS, phrase))
rule("clause", "in|for <item>", "in|of <np> ,", "<np> has|have|satisfy|make", "<np> <_be> where")(
    lambda phrase: Clause(SAYS, phrase, opens=True)
)
rule("clause", "<np> <_be> given")(lambda phrase: Clause(SAYS, phrase))
rule("clause", "<_light_finite> <np> <after> { <after> }")(lambda p, first, rest: Clause(SAYS, p, sum(rest, first)))
rule("clause", "let <np> denote|represent <np>")(lambda name, thing: Clause(SAYS, name, (Link("be", thing),)))
rule("clause", "denote? by <np> <np>")(lambda name, thing: Clause(SAYS, name, (Link("be", thing),)))
rule("clause", "define <np> as|to be? <np>")(lambda name, thing: Clause(SAYS, name, (Link("be", thing),)))
alias("clause", "let <clause>")


@rule("clause", "denote? <np> by <labels>", "<np> <_be> denoted by? <labels>")
def _denoted(thing: Phrase, labels: tuple[Label, ...]) -> Clause | None:
    if thing.head[0] == "#" or thing.labels or not thing.determiner or any(label.value for label in labels):
        return None
    if are_bare(labels):
        return Clause(SAYS, Phrase(NAMES, labels=labels), (Link("be", thing),))
    return Clause(SAYS, thing._replace(labels=labels)) if thing.head in LETTERED else None


@rule("clause", "define|set? <points> :? = <item> ∩ <item>", "( <points> ) = <item> ∩ <item>")
@rule("clause", "<crossing>")
def _crossing(*parts: Any) -> Clause | None:
    name, *things = parts if parts[1:] else parts[0]
    crossed = tuple(p._replace(head="line") if p.head == NAMES and p.labels[0].points[1:] else p for p in things)
    meeting = Phrase("intersection", determiner="the", links=(Link("of", listing(crossed)),))
    return Clause(SAYS, named(name), (Link("be", meeting),)) if len(name.points) == 1 else None


@rule("crossing", "<item> ∩ <item> = <points>", "<item> ∩ <item> = ( <points> )")
def _named_last(one: Phrase, other: Phrase, name: Word) -> tuple[Word, Phrase, Phrase]:
    return name, one, other


@rule("clause", "<finite> <np> { <after> }")
def _command(word: Word, thing: Phrase, rest: tuple[Links, ...]) -> Clause | None:
    verb = meaning_of(word.text, "<finite>")
    is_command = verb in ("extend", "fold", "rotate", "reflect", "inscribe", "join", "circumscribe", "divide")
    return Clause(SAYS, thing, sum(rest, (Link(verb, passive=True),))) if is_command and word.text[-1] != "s" else None


@rule("clause", "<preposition> <np> ,? <clause>")
def _fronted(word: Word, place: Phrase, clause: Clause) -> Clause | None:
    """As in "Through D draw DE"."""
    (link,) = prepositional(word, place)
    if link.word not in ("from", "through", "on", "at", "inside", "outside", "have") or clause.kind != SAYS:
        return None
    return clause._replace(links=(Link(FRONTED, Phrase("", links=(link,))), *clause.links))


for _rank in RANKS:
    rule("sequel", "which|that? <predicate>")(lambda links, rank=_rank: Clause(CONTINUES, None, links, rank=rank))
    rule("sequel", "all|both? <link> { <after> }", "<participle> { <after> }")(
        lambda first, rest, rank=_rank: Clause(CONTINUES, None, sum(rest, first), rank=rank)
    )


rule("sequel", "<np> <link> { <link> }")(lambda thing, first, rest: Clause(GAPPED, thing, sum(rest, first)))
rule("sequel", "<link> { <link> }")(lambda first, rest: Clause(GAPPED, None, sum(rest, first)))
