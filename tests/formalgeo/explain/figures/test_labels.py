import shutil
from itertools import combinations, pairwise
from random import Random

import pytest

from benchmarks.figures import faults_in
from formalgeo.explain.figures.drawing import Drawing
from formalgeo.explain.figures.metrics import half_size
from formalgeo.explain.figures.parts import lesser_angle, segment
from formalgeo.explain.figures.rendering import render
from formalgeo.explain.figures.scene import Scene, Value
from formalgeo.explain.figures.shapes import Arc, Dot, Label, Stroke

from .seeing import figure, labels, those


def crowded(seed):
    """Points anywhere, joined at random, with values on their segments and angles."""
    chance = Random(seed)
    at = {name: complex(chance.random(), chance.random()) for name in ("A", "B", "W", "M₁", "I_a", "P'")}
    scene = Scene("", at)
    for number, (a, b, c) in enumerate(chance.sample(list(combinations(at.values(), 3)), 4)):
        scene.draw(a, b)
        scene.draw(b, c)
        scene.mark_value(Value(lesser_angle(a, b, c, "∠"), f"({number}x + 15)°"))
        scene.mark_value(Value(segment(a, b, "AB"), f"{number}√2 cm"))
    return scene


@pytest.mark.parametrize("seed", range(8))
def test_every_value_is_shown_and_no_label_is_on_ink(seed):
    drawing = render(scene := crowded(seed))
    assert all(any(value.words in words for words in labels(drawing)) for value in scene.values)
    curves = [*those(drawing.shapes, Stroke), *those(drawing.shapes, Arc)]
    ink = [a + (b - a) * step / 60 for curve in curves for a, b in pairwise(curve.places) for step in range(61)]
    for label in those(drawing.shapes, Label):
        half = half_size(label.words, label.size)
        assert all(abs((p - label.place).real) > half.real or abs((p - label.place).imag) > half.imag for p in ink)


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_nothing_overlaps_in_a_browser_and_an_overlap_would_be_seen():
    drawings = [*map(figure, ("incentre_angle", "circular_segment")), *(render(crowded(seed)) for seed in range(3))]
    shapes = [Stroke([50j, 50 + 50j]), Label(20 + 50j, "a"), Arc(150 + 50j, 30), Label(180 + 50j, "b"), Dot(99 + 20j)]
    shapes += [Label(99 + 20j, "c"), Label(90 + 80j, "d"), Label(94 + 84j, "e"), Label(199 + 9j, "f")]
    *clean, faults = faults_in([drawing.svg() for drawing in (*drawings, Drawing(shapes, 0j, 200 + 100j, "", {}))])
    assert clean == [[]] * 5
    assert sorted(faults) == ["edge: f", "label: e and d", "stroke: a", "stroke: b", "stroke: c"]


def test_a_label_stays_text():
    drawing = render(Scene("</title>", {"<b>": 0j, "\\input{x}": 1j}))
    assert "<b>" not in drawing.svg() and drawing.svg().count("</title>") == 1
    assert "\\input" not in drawing.latex(lambda words: "safe")
