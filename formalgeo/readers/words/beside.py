"""The words beside a picture, read together with what the picture says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...coordinates.looks import middle_point
from ...figure.incidence import sides
from ...language.errors import InputError
from ...language.problem import Problem
from ...language.sketch import Sketch
from ...meaning.interpretation import Interpretation
from ...theory.library import load_theory
from ..notation import POINTS, Token
from ..shown import Shown
from .pasted.instructions import instructions_in, refuse_solids
from .pasted.layout import without_choices
from .reading import NO_GOAL, read_in
from .regions import chords_needed, regular_outlines
from .scene import Scene
from .tokens import tokens_of

# What is left of a sentence once the instruction in it is taken out, and words that only point to the picture.
_IDLE = re.compile(
    r"""(?ix) \b(?:round|rounded) (?:\s+(?:the|your))? (?:\s+(?:side|angle))? (?:\s+(?:measures?|answers?))? (?=\s{4})
    | ,?\s*\b(?:if|when|where)\ (?:necessary|needed) | \b(?:at|on|to)\ the\ (?:right|left)\b(?!\ (?:angle|triangle))
    | \bto\ find\ the\ indicated\ [a-z]+(?=\.)
    | \(hint\b[^)]*\) | \bfor\ the\ given\ information | \bto\ solve\ the\ problem
    | \buse\ (?:a\ (?:calculator|proportion|pythagorean\ triple)|the\ given\ areas)\ to(?=\ find)"""
)


def read_beside(text: str, shown: Shown, stated: Problem) -> Problem:
    """`stated` has any givens that are in the problem language."""
    words = _plain(text, shown) or _question(shown)
    whole = ". ".join((*shown.clauses, words))
    tokens = tokens_of(whole)
    problem = replace(stated, sketch=_with_named(shown, tokens), goal=NO_GOAL)
    read = read_in(whole, Scene(Interpretation(problem, load_theory(), lenient=True), tokens, shown=shown))
    return replace(read, notes=(*stated.notes, *shown.notes, *read.notes))


def _plain(text: str, shown: Shown) -> str:
    """Without its choices and its instructions on the answer's form."""
    refuse_solids(text)
    asked = instructions_in(without_choices(text)[0])
    if asked.pi or asked.quotes:
        raise InputError("beside a picture the answer is exact; leave out the rounded value that the text gives")
    text = _IDLE.sub(" ", asked.text)
    text = re.sub(
        r"(\\(?:widehat|over[a-z]+)) ((?:[A-Z]\b ?)+)", r"\1{\2} ", text
    )  # as datasets have it, with no braces
    text = re.sub(r"(?<![A-Z] )\bA ?=(?= ?[0-9.]+ ?[a-z]+ ?(?:²|\^\W*2))", "the area of the figure =", text)
    for name in sorted(shown.names, key=len, reverse=True):
        text = re.sub(name.replace("'", " ?['′’]"), shown.names[name], text) if "'" in name else text
    text = re.sub(r"(?i)(\b(?:what|how)\b[^.?]*\bif\b[^.?]*[^.?= ]) ?\?", r"\1.", text)
    text = re.sub(r"\s+", " ", re.sub(r"\s*\n\s*(?=[A-Z][a-z])", ". ", text))
    text = re.sub(r"(?:^|(?<=[.?]))(?:\s*[,.])+|\s*,(?=\s*[.,?])", "", text).strip()
    return text + f". Give your answer in {asked.unit}" * bool(text and asked.unit)


def _question(shown: Shown) -> str:
    """A picture that comes with no words asks for its unknown."""
    letters = sorted(
        {letter for clause in shown.clauses for letter in re.findall(r"(?<![a-z])[a-zα-ω](?![a-z])", clause)}
    )
    if len(letters) != 1:
        raise InputError(f"say what is asked, such as 'Find {(letters or ['AB'])[0]}'; the picture does not")
    return f"Find {letters[0]}"


def _with_named(shown: Shown, tokens: Sequence[Token]) -> Sketch:
    """With the segments that the words speak of, and that the picture does not draw."""
    lines, points = list(shown.sketch.segments), dict(shown.sketch.points)
    for segment in (*_segments_in(tokens), *chords_needed(shown, tokens), *_radii(shown, tokens)):
        if len(set(segment) & points.keys()) == len(segment) > 1:
            if not any(len(set(segment) & set(line)) > 1 and not set(line) < set(segment) for line in lines):
                lines = [line for line in lines if not set(line) < set(segment)] + [segment]
    return shown.sketch._replace(segments=tuple(lines))


def _segments_in(tokens: Sequence[Token]) -> Iterator[str]:
    for before, token in zip((None, *tokens), tokens, strict=False):
        kind = before.kind if before else ""
        if token.kind == POINTS and kind not in ("arc", "sector"):
            if len(token.text) == 2 or kind == "angle":
                yield from sides(token.text)[:-1]
            elif kind == "triangle":
                yield from sides(token.text)


def _radii(shown: Shown, tokens: Sequence[Token]) -> Iterator[str]:
    """From the point in the middle of a polygon that may be called regular."""
    at = dict(shown.sketch.points)
    for polygon in regular_outlines(shown) if any(t.kind in ("regular", "equilateral") for t in tokens) else ():
        if centre := middle_point(at, polygon):
            opposite = polygon[len(polygon) // 2 :] if len(polygon) % 2 == 0 else [""] * len(polygon)
            yield from (corner + centre + other for corner, other in zip(polygon, opposite, strict=False))
