"""The words beside a picture, read together with what the picture says."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ...coordinates.looks import middle_point
from ...figure.incidence import sides
from ...language.errors import InputError
from ...language.problem import ECHO, Problem
from ...language.sketch import Sketch
from ...language.terms import Term
from ...meaning.interpretation import Interpretation
from ...theory.library import load_theory
from ..notation import POINTS, UNIT, Token, amount, scan
from ..shown import Shown
from .clauses import clauses_of
from .pasted.instructions import instructions_in, refuse_solids
from .pasted.layout import without_choices
from .pointing import reworded, with_symbols_mended
from .reading import NO_GOAL, read_in
from .regions import chords_needed, regular_outlines
from .scene import Scene
from .tokens import tokens_of

_UNITS = {"MeasureOf(?:Angle|Arc)": "°", "(?:Length|Perimeter|Radius|Diameter|Height)Of": "{}", "AreaOf": "{}²"}


def read_beside(text: str, shown: Shown, stated: Problem) -> Problem:
    """`stated` has the picture, and any givens that are in the problem language."""
    refuse_solids(text)
    stem, choices = without_choices(with_symbols_mended(text, shown))
    asked = instructions_in(stem)
    if asked.pi or asked.quotes:
        raise InputError("beside a picture the answer is exact; leave out the rounded value that the text gives")
    words = reworded(asked.text, shown) + f". Give your answer in {asked.unit}" * bool(asked.unit)
    tokens = tokens_of(whole := ". ".join((*shown.clauses, words)))
    problem = replace(stated, sketch=_with_named(shown, tokens), goal=NO_GOAL)
    scene = Scene(Interpretation(problem, load_theory(), lenient=True), tokens, shown=shown)
    # "Its height" leans on the marks, so the scene learns those first.
    clauses_of(whole, [token for token in tokens if token.end <= len(whole) - len(words)], scene)
    read = read_in(whole, scene)
    for letter in re.findall(r"^Value\(([a-zα-ω])\)", read.goal):
        if not any(re.search(rf"\b{letter}\b", given) for given in read.givens) and not read.faults:
            raise InputError(f"no label with {letter} was found in the picture")
    picture = stated.picture and stated.picture._replace(
        unit=_unit_of(read),
        rounding=asked.rounding if asked.step_unit.rstrip("²") in ("", "°", "units", read.unit) else None,
        choices=tuple(_values(choices, read.unit)),
    )
    notes = (*stated.notes, *shown.notes, *(_with_source(note, shown) for note in read.notes))
    return replace(read, notes=notes, picture=picture)


def _unit_of(problem: Problem) -> str:
    """Of a goal that is one measure, or a sum of such."""
    measure = re.fullmatch(r"Value\(\(?[~?]?(?:Minor|Major)?(\w+)\([^*/^]*", problem.goal)
    found = (unit for name, unit in _UNITS.items() if measure and re.match(name, measure[1]))
    return next((unit.format(problem.unit) for unit in found if problem.unit or unit == "°"), "")


def _values(choices: Mapping[str, str], unit: str) -> Iterator[tuple[str, Term]]:
    for letter, text in choices.items():
        if all(token.text == unit for token in scan(text) if token.kind == UNIT):
            with suppress(InputError):
                yield letter, amount(text.strip(" \n,;."))


def _with_source(note: str, shown: Shown) -> str:
    """It quotes the label itself."""
    quoted, joint, meaning = note.removeprefix(ECHO + '"').partition('" as ')
    return f'{ECHO}"{shown.clauses[quoted]}{joint}{meaning}' if quoted in shown.clauses else note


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
