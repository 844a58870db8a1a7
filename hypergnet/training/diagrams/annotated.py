"""Geometry3K's diagrams, with Inter-GPS's boxes and PGDP's points, lines and logic forms."""

import math
import re
import statistics
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from formalgeo.language import limits
from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest, parse_json, read_lines
from formalgeo.readers.images import image_bytes
from formalgeo.readers.picture.maps import MOST_STROKES, Map
from formalgeo.readers.picture.pixels import pixels_of

from .canvas import arc
from .example import SHIFT, Example, Mark, Meaning, Pixels, corners, fixed

_KINDS = {"perpendicular": Map.SQUARE, "bar": Map.TICK, "parallel": Map.ARROW, "angle": Map.ARC}
_STROKES = {"double": 2, "triple": 3, "quadruple": 4, "quad": 4, "quintuple": 5}
_NAME = r"[A-Z][0-9']*"
_MEASURE = re.compile(r"Equals\(\w+Of\((Line|Angle|Arc)\(([^()]*)\)\), (?:MeasureOf\(angle (\w+)\)|([^A-Z]*))\)")
_HELD_OUT = 10  # one picture in so many


def is_held_out(image: str) -> bool:
    return int(digest(Path(image).name.encode(), 8), 16) % _HELD_OUT == 0


def annotations(file: Path) -> dict[str, dict[str, Any]]:
    """The fullest annotation of each picture, by the picture's path."""
    found: dict[str, dict[str, Any]] = {}
    for number, line in enumerate(filter(str.strip, read_lines(file, limits.COLLECTION_BYTES)), 1):
        entry = parse_json(line, f"{file}:{number}")
        keys = {"image", "symbols", "point_positions", "line_instances", "diagram_logic_forms"}
        if not isinstance(entry, dict) or not keys <= entry.keys():
            raise InputError(f"each line needs the keys {', '.join(sorted(keys))}", source=f"{file}:{number}")
        image = str(file.parent / entry["image"])
        found[image] = max(found.get(image, entry), entry, key=lambda each: len(each["symbols"]))
    return found


def annotated_example(image: str, entry: dict[str, Any]) -> Example | None:
    """None if it has no label to tell the size of its letters by."""
    picture, _ = pixels_of(image_bytes(Path(image)), image)
    at = {name: complex(*place) for name, place in entry["point_positions"].items()}
    boxes = [symbol["box"] for symbol in entry["symbols"] if symbol["kind"] == "text"]
    if not boxes:
        return None
    rough = statistics.median(bottom - top for _, top, _, bottom in boxes)
    darkest = reduce(np.minimum, cv2.split(picture))
    ink = (cv2.subtract(cv2.medianBlur(darkest, int(rough * 0.4) * 2 + 1), darkest) > 50).astype(np.uint8)
    example = Example(picture, rough, *np.zeros((2, *ink.shape), np.uint8))
    ends = (re.findall(_NAME, line) for line in entry["line_instances"])
    example.lines = [[at[a], at[b]] for a, b in (e for e in ends if len(e) == 2 and set(e) <= at.keys())]
    near_ink = cv2.dilate(cv2.morphologyEx(darkest, cv2.MORPH_GRADIENT, np.ones((3, 3))), np.ones((3, 3))) > 50
    example.arcs = list(_arcs(entry["diagram_logic_forms"], at, near_ink))
    example.points = [place for place in at.values() if _is_set(near_ink | (ink > 0), place)]
    for symbol in entry["symbols"]:
        *many, kind = symbol["kind"].split()
        if kind in _KINDS:
            strokes = min(_STROKES.get("".join(many), 1), MOST_STROKES)
            example.marks.append(Mark(_KINDS[kind], strokes, sum(corners(*symbol["box"])) / 4))
    red, green, blue = cv2.split(picture)
    black = (np.maximum(cv2.absdiff(red, green), cv2.absdiff(red, blue)) < 50).astype(np.uint8)
    _find_writing(example, ink, black, boxes)
    _find_pointers(example, ink, black, entry["symbols"])
    example.meanings = [Meaning(name, "point", (place,)) for name, place in at.items()]
    for found in filter(None, map(_MEASURE.fullmatch, entry["diagram_logic_forms"])):
        if set(names := found[2].split(", ")) <= at.keys():
            kind = found[1].lower().replace("line", "length")
            example.meanings.append(Meaning(found[3] or found[4], kind, tuple(at[name] for name in names)))
    return example if example.labels else None


def _is_set(mask: Any, place: complex) -> bool:
    row, column = round(place.imag), round(place.real)
    return 0 <= row < mask.shape[0] and 0 <= column < mask.shape[1] and bool(mask[row, column])


def _arcs(forms: list[str], at: dict[str, complex], near_ink: Any) -> Iterator[list[complex]]:
    """The parts of each circle that are drawn."""
    radii: dict[tuple[str, str], list[float]] = {}
    for point, centre, radius in re.findall(rf"OnCircle\(({_NAME}), Circle\(({_NAME}), (\w+)", " ".join(forms)):
        if point in at and centre in at:
            radii.setdefault((centre, radius), []).append(abs(at[point] - at[centre]))
    for (centre, _), lengths in radii.items():
        path = arc(at[centre], statistics.median(lengths), 0, math.tau)
        drawn = np.array([_is_set(near_ink, place) for place in path])
        if drawn.mean() > 0.85:
            yield path
            continue
        steady = np.sum([np.roll(drawn, step) for step in range(-4, 5)], axis=0) > 4
        yield from (path[step : step + 2] for step in range(len(path) - 1) if steady[step])


def _off_strokes(example: Example, ink: Pixels, width: float) -> Pixels:
    rest = ink.copy()
    strokes = [fixed(path) for path in (*example.lines, *example.arcs)]
    cv2.polylines(rest, strokes, False, (0,), max(3, round(width)), shift=SHIFT)
    return rest


def _find_writing(example: Example, ink: Pixels, black: Pixels, boxes: list[list[int]]) -> None:
    """The boxes are drawn loosely, so each shrinks to its ink."""
    rest = _off_strokes(example, ink, example.letter * 0.2)
    heights = []
    for window in map(_window, boxes):
        own = rest[window] & black[window]
        own = own if own.sum() > 0.4 * rest[window].sum() else rest[window].copy()
        count, parts, facts, _ = cv2.connectedComponentsWithStats(own)
        kept = np.isin(parts, [k for k in range(1, count) if facts[k, cv2.CC_STAT_AREA] > example.letter / 6])
        x, y, width, height = cv2.boundingRect(kept.astype(np.uint8))
        if height > 5:
            example.writing[window] |= kept * np.uint8(255)
            x, y = x + window[1].start - 0.5, y + window[0].start - 0.5
            example.labels.append(corners(x, y, x + width, y + height))
            heights.append(height)
    example.letter = statistics.median(heights or [0])


def _window(box: list[int]) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return slice(top, bottom), slice(left, right)


def _find_pointers(example: Example, ink: Pixels, black: Pixels, symbols: list[dict[str, Any]]) -> None:
    """Few of them have boxes. They are the black ink that is nothing else."""
    loose = _off_strokes(example, ink, example.letter * 0.35)
    rest = loose & black
    for symbol in symbols:
        window = _window(symbol["box"])
        if symbol["kind"].split()[-1] in _KINDS and rest[window].sum() > 0.5 * loose[window].sum():
            rest[window] = 0
    for box in example.labels:
        cv2.fillPoly(rest, [fixed(box)], (0,), shift=SHIFT)
        cv2.polylines(rest, [fixed(box)], True, (0,), 3, shift=SHIFT)
    count, parts, facts, _ = cv2.connectedComponentsWithStats(rest)
    for part in range(1, count):
        left, top, width, height, _ = facts[part]
        middle = complex(left + width / 2, top + height / 2)
        is_dot = any(abs(middle - place) < example.letter * 0.5 for place in example.points)
        if max(width, height) > example.letter * (1 if is_dot else 0.3):
            example.pointers[parts == part] = 255
