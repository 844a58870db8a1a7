"""What a reader sees in a drawing."""

from functools import cache

import formalgeo
from formalgeo.explain.figures.shapes import Arc, Dot, Fill, Label, Stroke
from tests.conftest import example


@cache
def shown(problem):
    """A text, or the name of a bundled example."""
    return formalgeo.present(problem if " " in problem else example(problem))


@cache
def figure(problem):
    return shown(problem).figure()


def those(shapes, kind, colour=None):
    return [shape for shape in shapes if isinstance(shape, kind) and colour in (None, shape.colour)]


def labels(drawing):
    return {label.words: label.place for label in those(drawing.shapes, Label)}


def point(drawing, name):
    dots = (dot.place for dot in those(drawing.shapes, Dot) if dot.radius > 2)
    return min(dots, key=lambda place: abs(place - labels(drawing)[name]))


def arcs(drawing, colour=None):
    return those(drawing.shapes, Arc, colour)


def strokes(drawing, colour=None):
    return those(drawing.shapes, Stroke, colour)


def fills(drawing, colour=None):
    return those(drawing.shapes, Fill, colour)


def joins(shapes, a, b):
    ends = ((stroke.places[0], stroke.places[-1]) for stroke in those(shapes, Stroke))
    return any(min(abs(a - c) + abs(b - d), abs(a - d) + abs(b - c)) < 0.01 for c, d in ends)
