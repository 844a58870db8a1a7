import re

import pytest

from formalgeo.coordinates.plane import Circle
from formalgeo.explain.figures.lights import light
from formalgeo.explain.figures.parts import ANGLE, ARC, HEIGHT, POINT, REGION, SEGMENT
from formalgeo.explain.figures.scene import Scene
from formalgeo.explain.figures.shapes import AUXILIARY
from formalgeo.explain.prose import Line, Link

from .seeing import figure, joins, point, shown

AT = {"A": 3 + 4j, "B": -5 + 0j, "C": 5 + 0j, "A₁": -5j, "O": 0j, "S": 9j}


def lit_by(words, links=()):
    scene = Scene("", dict(AT), {"O": Circle(0j, 5)})
    for a, b in ("AB", "BC", "CA"):
        scene.draw(AT[a], AT[b])
    scene.draw_circle(scene.circles["O"])
    light(scene, [Line(1, words, "SAS", (), (), "", links)], lambda line: ())
    return scene


@pytest.mark.parametrize(
    ("words", "kind", "names"),
    [
        ("∠ABC = 2x", ANGLE, "A B C"),
        ("∠CBA = 2x", ANGLE, "A B C"),
        ("Let ∠B = x", ANGLE, "A B C"),
        ("AA₁ = 3√2", SEGMENT, "A A₁"),
        ("△ABC is acute", REGION, "A B C"),
        ("ABA₁C has area 4", REGION, "A B A₁ C"),
        ("arc AC = 53°", ARC, "O C A"),
        ("arc ABC is major", ARC, "O A C"),
        ("⊙O has r = 5", ARC, "O C C"),
        ("Let h be the height from A to BC", HEIGHT, "A B C"),
        ("A tangent passes through S", POINT, "S"),
    ],
)
def test_words_light_what_they_name(words, kind, names):
    parts = [lit.part for lit in lit_by(words).lights[1] if lit.part.kind == kind]
    assert [part.places for part in parts] == [tuple(AT[name] for name in names.split())]


def test_the_working_under_a_line_is_lit_faintly():
    lit = lit_by("AB = 4", (Link("AC = 2", ""),)).lights[1]
    assert {(each.part.places, each.is_faint) for each in lit} == {
        ((AT["A"], AT["B"]), False),
        ((AT["A"], AT["C"]), True),
    }


@pytest.mark.parametrize(("words", "end"), [("Let h be the height from A to BC", 3), ("Draw AO", 0)])
def test_what_a_line_draws_is_dashed_in_the_figure(words, end):
    (added,) = (stroke for stroke in lit_by(words).strokes if stroke.colour == AUXILIARY)
    assert added.dashed and added.part.places == pytest.approx((AT["A"], end))


@pytest.mark.parametrize(
    "problem",
    [
        "incentre_angle",
        "circular_segment",
        "bisector_divides_side",
        "ABCD is a quadrilateral with AB = AD and CB = CD. Prove that angle B = angle D.",
        "Find the distance between A(1, 2) and B(4, 7).",
        "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c",
    ],
)
def test_no_line_that_names_something_lights_nothing(problem):
    drawing, lines = figure(problem), shown(problem).prose.lines
    named = [line for line in lines if re.search(r"\b[A-Z]{2,4}\b|[∠△⊙]", line.statement)]
    assert named and all(drawing.lights[line.number] for line in named)


def test_a_line_lights_its_own_segment():
    drawing, last = figure("ladder"), shown("ladder").prose.lines[-1]
    assert joins(drawing.lights[last.number], point(drawing, "A"), point(drawing, "B"))
