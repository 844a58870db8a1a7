"""A solution's words about the figure, read by the grammar of problems as if the problem went on."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ....language.definitions import POLYGONS
from ....language.description import Description, Given, names_in
from ....language.errors import InputError
from ....language.terms import Fact
from ..pasted import vocabulary  # noqa: F401
from ..pasted.discourse import Discourse
from ..pasted.finishing import complete
from ..pasted.incidence import declared
from ..pasted.lexing import words_of
from ..pasted.saying import Passage, say
from ..pasted.scene import Scene
from ..pasted.things import Circle, Misfit, Polygon
from ..pasted.tidying import tidied
from .markup import PAD

_MOST_CASES = 6
_LONGEST = 300
_NOUNS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
_REWORDED = [
    (rf"{PAD}|\$|\\[()\[\]]", ""),
    (r"(?i)\b(?:also|both|therefore|thus|hence|just|clearly|now|indeed|again|still|itself|down|auxiliary) ", ""),
    (r"(?i)\bmust be\b", "is"),
    (r"(?i)^(drop|draw|extend)(?:p?ing)\b", r"\1"),
    (r"(?i)^(?:call|denote|label) (.*?),? (?:by |as )?([A-Z]\S?)$", r"Let \2 be \1"),
    (r"(?i),? (?:and )?call(?:ing)? (?:its|the) foot ([A-Z])$", r", with foot \1"),
    (r"(?i),? (?:and )?call(?:ing)? (?:it|this point|that point|the point) ([A-Z])$", r" at \1"),
    (r"(?i)\b(hit|land)(?:s|ting|ing)?(?: on)?(?= [A-Z]{2})", "meeting"),
    (r"\bdenote\b", "be"),
]


class Addition(NamedTuple):
    """What some words add to a description."""

    points: tuple[str, ...]
    circles: tuple[tuple[str, str], ...]
    givens: tuple[Given, ...]
    names: tuple[tuple[str, str], ...]  # each point that had none, and the name that it is given


def read_addition(text: str, description: Description) -> tuple[Addition, ...]:
    """One for each case that the words allow, or none if they are not understood.

    In the description, a name that the problem's text does not have begins with #.
    """
    for pattern, replacement in _REWORDED:
        text = re.sub(pattern, replacement, text)
    if len(text) > _LONGEST:
        return ()
    with suppress(InputError, Misfit):
        text = tidied(text[:1].upper() + text[1:] + ".")
        trial = _scene(description, ())
        trial.pruning = False
        passages = next(Discourse(words_of(text), text).readings(trial))
        return tuple(dict.fromkeys(_cases(passages, description)))
    return ()


def _cases(passages: list[Passage], description: Description) -> Iterator[Addition]:
    plan: tuple[int, ...] = ()
    for _ in range(_MOST_CASES):
        s = _scene(description, plan)
        with suppress(Misfit):
            for passage in passages:
                say(s, passage)
            complete(s)
            if not s.goals:
                yield _added(s, description)
        if not (plan := s.next_plan(s.choices)):
            return
    raise Misfit("it leaves too many cases open")


def _scene(description: Description, plan: tuple[int, ...]) -> Scene:
    s = Scene(plan)
    s.points, s.circles, s.segments = description.points, description.circles, description.segments
    s.givens, s.made = description.givens, 100 * (len(description.points) + len(description.circles))
    for name, _ in description.circles:
        s.mention("circle", Circle(name))
        s.remember(("introduced", Circle(name)))
    for statement, *_ in reversed(description.givens):
        if isinstance(statement, Fact) and statement.predicate in POLYGONS:
            shape = Polygon(tuple(statement.points.split()))
            if shape not in declared(s):
                s.mention(_NOUNS.get(len(shape.vertices), "polygon"), shape)
                s.remember("polygon", shape)
                s.remember(("introduced", shape))
                s.remember("topic", shape)
    return s


def _added(s: Scene, description: Description) -> Addition:
    old = replace(description, points=s.now(description.points), givens=s.now(description.givens))
    known = {given.statement for given in old.givens}
    givens = tuple(given for given in s.givens if given.statement not in known)
    spoken = {name for given in givens for name in names_in(given.statement)}
    circles = tuple(pair for pair in s.circles if pair[0] in spoken and pair[0] not in dict(description.circles))
    spoken |= {centre for _, centre in circles}
    points = tuple(point for point in s.points if point in spoken and point not in old.points)
    return Addition(points, circles, givens, tuple(pair for pair in s.aliases.items() if pair[0] in description.points))
