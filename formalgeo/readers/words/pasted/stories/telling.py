"""A text as the scenes of one of the stock stories."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from .....language.errors import InputError, LimitError
from ....notation import conversion
from ..instructions import Instructions
from ..scene import Scene
from ..things import Impossible, Misfit
from .amounts import SECONDS, Value
from .cast import Cast
from .flats import (
    belts,
    bundles,
    enlargements,
    grounds,
    laps,
    scales,
    shortcuts,
    slices,
    sweeps,
    tethers,
    tracks,
    wheels,
    wires,
)
from .heights import arches, flights, gables, shadows, sights, slants, swings
from .rewriting import Said, rewrite
from .story import Story
from .strangers import with_strangers
from .tale import Tale
from .tokens import Token, refuse, tokens_of
from .travel import journeys, surveys

_HEIGHTS = (shadows, slants, sights, flights, swings, arches, gables)
_ROUNDS = (belts, bundles, wheels, sweeps, tracks)
_FLATS = (enlargements, tethers, wires, slices, shortcuts, laps, scales, grounds)
STORIES = tuple(kind.STORY for kind in (*_HEIGHTS, journeys, surveys, *_ROUNDS, *_FLATS))
_IDLE = frozenset("is has with and of at in if find .".split())
_NAMES_A_FIGURE = r"\b[A-Z]{3,4}\b"


def told_as_a_story(told: Instructions, refusal: InputError) -> list[Scene]:
    """Each case of the story. A text with no story's key words is refused as it was before."""
    stories = [story for story in STORIES if re.search(story.keys, told.text, re.IGNORECASE | re.DOTALL)]
    errors = []
    for story in stories if not isinstance(refusal, LimitError) else ():
        try:
            return _scenes(story, told)
        except LimitError:
            raise
        except InputError as error:
            errors.append(InputError(error.cause, error.statement, wording=story.example))
    if re.search(_NAMES_A_FIGURE, told.text):
        errors = [error for error in errors if not error.cause.startswith(("the word '", "it is not said what this"))]
    raise max(errors, key=lambda error: _progress(error, told.text), default=refusal)


def _progress(error: InputError, text: str) -> tuple[bool, int]:
    """The story that was meant is the one that knows all the words, or else the one that reads furthest."""
    is_a_word = error.cause.startswith("the word '")
    return not is_a_word, " ".join(text.split()).find(error.statement or "") * is_a_word


def _scenes(story: Story, told: Instructions) -> list[Scene]:
    text = told.text
    tokens = with_strangers(list(tokens_of(text, story.vocabulary)), story.takes, dict(story.strangers))
    if unknown := next((token for token in tokens if token.kind == "unknown"), None):
        raise refuse(f"the word '{unknown.word}' is not understood", text, *_around(tokens, unknown))
    tokens = [*map(_lettered, tokens)] if story.is_lettered else tokens
    cast = Cast(text, story.takes, [token.start for token in tokens if token.kind == "."], story.counted)
    aside = ("before", "now", "unit")
    phrases = cast.with_things([token for token in tokens if token.kind not in aside])
    left, said = rewrite(
        [Token(".", 0, 0, {}), *phrases, Token(".", len(text), len(text), {})], story.grammar, story.allows
    )
    if stray := next(_strays(story, phrases, left), None):
        raise refuse("the wording is not understood", text, *_around(tokens, stray))
    said = _timed(said, tokens, cast)
    _check_questions(said, tokens, cast)
    unit = next((token.slots["v"][0] for token in tokens if token.kind == "unit"), Value(None))

    def scene(plan: tuple[int, ...]) -> Scene | None:
        s = _blank(tokens, told, plan)
        s.labels = frozenset("".join(cast.labels))
        tale = Tale(s, cast, said, unit, {token.kind for token in tokens})
        try:
            story.build(tale)
        except Impossible:
            options[:] = s.choices
            return None
        except Misfit as misfit:
            raise InputError(str(misfit), s.words) from None
        tale.finish()
        options[:] = s.choices
        return s

    options: list[int] = []
    scenes = [scene(())]
    scenes += map(scene, list(product(*map(range, options)))[1:])
    return [s for s in scenes if s is not None]


def _lettered(token: Token) -> Token:
    kind = {1: "letter", 2: "letters", 3: "corner"}.get(len(token.word))
    return token._replace(kind=kind, slots={"v": (token.word,)}) if kind and token.kind == "label" else token


def _strays(story: Story, phrases: list[Token], left: list[Token]) -> Iterator[Token]:
    """What no rule has read. A thing may be left, unless a small word ties it to something that was read."""
    things = (*story.takes, "it")
    yield from (token for token in left if token.kind not in (*_IDLE, *things))
    dangling = {token.start for token, after in pairwise(phrases) if after.kind in (".", "at", "for")}
    for before, token in pairwise(left):
        is_owner = before.kind == "of" and token.kind in things and token.kind not in story.owners
        is_perch = before.kind in ("in", "at") and token.kind in ("upright", "window", "flier")
        if is_owner or is_perch or (before.kind == "and" and token.kind in things and token.start in dangling):
            yield token


def _around(tokens: list[Token], token: Token) -> tuple[int, int]:
    before = [other.start for other in tokens if other.end <= token.start][-2:]
    after = [other.end for other in tokens if other.start >= token.end][:2]
    return min([*before, token.start]), max([*after, token.end])


def _timed(said: list[Said], tokens: list[Token], cast: Cast) -> list[Said]:
    """ "Originally" and "now" belong to the nearest amount in their sentence, and a tense to its own phrase."""
    nouns = (*cast.roles, "shape", "fence")
    for before, token, after in zip([*tokens[-1:], *tokens], tokens, [*tokens[1:], *tokens[:1]], strict=False):
        is_a_colour = token.word == "new" and before.kind not in ("the", "owns") and after.kind in nouns
        if token.kind not in ("before", "now") or is_a_colour:
            continue
        near = [
            item for item in said if "n" in item.slots and cast.sentence(item.end - 1) == cast.sentence(token.start)
        ]
        if near:
            nearest = min(near, key=lambda item: (max(item.start - token.end, token.start - item.end, 0), -item.start))
            said = [item._replace(when=token.kind) if item is nearest else item for item in said]
    pasts = [token.start for token in tokens if token.word in ("was", "were", "did", "had")]
    past = [item for item in said if not item.when and any(item.start <= at <= item.end + 1 for at in pasts)]
    return [item._replace(when="past") if item in past else item for item in said]


def _check_questions(said: list[Said], tokens: list[Token], cast: Cast) -> None:
    """Every "find" has found something, and a measure with no amount is asked for only after one, or at the end."""
    asks = [item for item in said if item.is_asked]
    finds = [token for token in tokens if token.kind == "find"]
    for token, after in zip(finds, [*(find.start for find in finds[1:]), len(cast.text)], strict=False):
        is_repeated = after < len(cast.text) and not cast.text[token.end : after].strip(" ,:")  # "find how far"
        if not is_repeated and not any(token.start < item.end and item.start < after for item in asks):
            raise refuse("the question is not understood", cast.text, token.start, after)
    for item in asks:
        if not any(
            cast.sentence(find.start) == cast.sentence(item.end - 1) and find.start < item.end for find in finds
        ):
            if finds or asks[1:] or item.end < said[-1].end:
                raise refuse("this has no amount, and is not asked for", cast.text, item.start, item.end)
    if not asks:
        raise InputError("the text asks for nothing")


def _blank(tokens: list[Token], told: Instructions, plan: tuple[int, ...]) -> Scene:
    """Lengths are in the unit that is asked for, or else in the first that is used."""
    values = [v for token in tokens for v in token.slots.get("v", ()) if isinstance(v, Value)]
    values.sort(key=lambda value: bool(value.per))
    units = [name.removesuffix("²").replace("hectare", "m") for value in values for name in value[1:] if value.term]
    units = [unit for unit in units if unit not in ("", "°", "rad", "units", *SECONDS)]
    asked = (told.unit or told.step_unit).removesuffix("²")
    asked = "" if asked in ("°", "rad", "hectare", "units") else asked
    named = {*units, *filter(None, [asked, *(v.unit.removesuffix("²") for v in values if v.per and not v.term)])}
    if len(named) > 1 and any(conversion(unit, "mm") == 1 for unit in named - {"mm"}):
        raise InputError("one of the units cannot be converted into the others")
    return Scene(plan, asked if asked in units or not units else units[0], len(set(units)) > 1, told.pi)
