"""What each line of a proof lights in the figure, and what it adds to the figure."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...coordinates.plane import is_between, unit
from ..prose import Line
from .mentions import Mentions
from .parts import ANGLE, ARC, DIAMETER, HEIGHT, OUTLINE, POINT, RADIUS, REGION, SEGMENT, Part
from .scene import Lit, Scene
from .shapes import AUXILIARY, LIGHT, Dot, Fill, Shape, Stroke

_DRAWS = re.compile(r"(?:Draw|Join|Drop|Extend|Produce)\b")
_VARIABLE = re.compile(r"(?<![A-Za-z])[a-zα-ορ-ω](?![a-z])")
_MOST_HEIGHTS = 4


def light(scene: Scene, lines: Sequence[Line], about: Callable[[Line], Iterable[Part]]) -> None:
    """`about` gives the parts that a line's conclusion speaks of. Its words give the rest, whoever wrote them."""
    mentions, heights = Mentions(scene), list[Part]()
    for line in lines:
        known = list(about(line))
        parts = [*known, *mentions.parts(line.statement, known)]
        parts = parts or _by_variable(scene, line.statement)
        rows = [line.reason, *(link.statement for link in line.links)]
        others = [part for row in rows for part in mentions.parts(row, known)]
        for words in (line.statement, *rows):
            scene.unseen -= set(mentions.points(words))
        if not parts:
            cited = (part for n in line.premises for part, is_faint in scene.lights.get(n, ()) if not is_faint)
            parts, others = others or mentions.parts(" ".join(line.points)) or list(cited), []
        lit: list[Lit] = []
        for each in (*map(Lit, parts), *(Lit(part, True) for part in others)):
            lit += [each] * (not any(scene.is_same(each.part, other.part) for other in lit))
        scene.lights[line.number] = lit[::-1]
        heights += [part for part in (*parts, *others) if part.kind == HEIGHT]
        if _DRAWS.match(line.statement):
            for part in (part for part in parts if part.kind == SEGMENT):
                scene.draw(*part.ends, AUXILIARY)
    distinct = [h for i, h in enumerate(heights) if not any(h.trace() == other.trace() for other in heights[:i])]
    for height in distinct if len(distinct) <= _MOST_HEIGHTS else ():
        scene.draw_height(height)


def _by_variable(scene: Scene, words: str) -> list[Part]:
    """A line of algebra is about the parts whose values have its variables."""
    letters = set(_VARIABLE.findall(words))
    return [value.part for value in scene.values if letters & set(_VARIABLE.findall(value.words.removesuffix(" m")))]


def lit_shapes(lit: Sequence[Lit]) -> list[Shape]:
    angles = sorted((part for part, _ in lit if part.kind == ANGLE), key=lambda part: part.arc.sweep)
    return [shape for part, is_faint in lit for shape in _shapes(part, 2.5 if is_faint else 6, angles)]


def _shapes(part: Part, width: float, angles: Sequence[Part]) -> Iterator[Shape]:
    kind, places = part.kind, part.places
    if kind == POINT:
        yield Dot(places[0], LIGHT, 3 + 0.7 * width)
    elif kind == ANGLE:
        a, vertex, c = places
        # The angles at one vertex differ in radius, so that each can be seen.
        rank = [other.places for other in angles if other.places[1] == vertex].index(places)
        arc = part.arc._replace(radius=min(28 + 6 * rank, 0.8 * abs(a - vertex), 0.8 * abs(c - vertex)))
        yield Fill([[vertex, *arc.places]], LIGHT, 0.075 * width)
        yield Stroke(places, LIGHT, 0.6 * width)
    elif kind == ARC:
        yield part.arc._replace(colour=LIGHT, width=width)
    elif kind in (REGION, OUTLINE):
        loops = [places, *part.loops]
        yield from [Fill(loops, LIGHT, 0.03 * width)] * (kind == REGION)
        yield from (Stroke([*loop, loop[0]], LIGHT, 0.75 * width) for loop in loops)
    elif kind == HEIGHT:
        (apex, *base), foot = places, part.foot
        near, far = sorted(base, key=lambda end: abs(end - foot))
        u, v = 11 * unit(apex - foot or 1), 11 * unit(far - foot)
        yield Stroke([apex, foot], LIGHT, 0.6 * width, dashed=True)
        yield Stroke([foot + u, foot + u + v, foot + v], LIGHT, 2)
        yield from [Stroke([near, foot], LIGHT, 1.5, dashed=True)] * (not is_between(foot, near, far))
        yield Dot(foot, LIGHT, 4)
    elif kind in (RADIUS, DIAMETER):
        yield Part(ARC, (*places, places[1])).arc._replace(colour=LIGHT, width=0.6 * width)
    else:
        yield Stroke(places, LIGHT, width)
