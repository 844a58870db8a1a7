import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import formalgeo
from formalgeo.coordinates.plane import signed_area
from formalgeo.explain.figures.shapes import ASKED, INK
from formalgeo.language.description import Given, Rounding
from tests.support.asked import FOOT, IMPOSSIBLE, RIGHT, TRIANGLE, problem, question

LONG = "Convex A_1 A' B; A_1A' = 3; A'B = 4; <A_1A'B = 90; find A_1B"


def labels(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_the_proof_and_the_figure_have_the_names_of_the_text():
    shown = formalgeo.present(problem(LONG))
    assert {"A₁", "A'", "B", "3", "4"} <= set(labels(shown.svg()))
    assert "Pythagoras" in shown.markdown() and "A_{1}B = 5" in shown.markdown()
    for document in (shown.markdown(), shown.html(), shown.hypertree()):
        assert not set(shown.result.letters) & set(document)
    assert shown.latex().isascii() and "[U+" not in shown.latex()


def test_the_verdict_has_the_unit_the_rounding_and_the_choice():
    more = {"unit": "cm", "rounding": Rounding(figures=3), "choices": (("C", Fraction("1.41")),)}
    shown = formalgeo.present(problem(question("Square A B C D; AB = 1; find AC", asked="the diagonal", **more)))
    assert shown.prose.verdict == "The diagonal is √2 ≈ 1.41 cm (choice C)."


def test_a_formula_has_its_angles_in_degrees():
    shown = formalgeo.present(problem(TRIANGLE + "<ABC = 90; <BAC = x; AC = 2; parameters x; find BC"))
    assert shown.prose.verdict == "So BC = 2 sin(x°)."


def test_each_part_and_configuration_has_its_proof_and_figure():
    shown = formalgeo.present(problem(question(FOOT + "find BD", label="(a)"), question(FOOT + "find BC", label="(b)")))
    assert re.findall("^### (.*)", shown.markdown(), re.MULTILINE) == ["(a)", "(b) Case 1", "(b) Case 2"]
    assert shown.html().count('class="figure"><svg') == 3
    assert shown.markdown().count('Read "AB = 25"') == 1
    assert "BC = 12" in shown.latex() and "BC = 28" in shown.latex()


def test_a_proof_by_coordinates_is_in_ordinary_notation_on_axes():
    shown = formalgeo.present(problem("X(A) = 1; Y(A) = 2; X(B) = 4; Y(B) = 7; find AB"))
    assert shown.prose.lines and not any(re.search(r"\*|sqrt", line.statement) for line in shown.prose.lines)
    assert {"x", "y", "A(1, 2)", "B(4, 7)"} <= set(labels(shown.svg()))


def test_the_region_that_is_asked_for_is_shaded():
    lines = (
        "Square A B C D; AB = 2; Midpoint O A C; circle w O; Radius(w) = 1; region s Without(Face(A B C D), Disc(w))"
    )
    shown = formalgeo.present(problem(lines + "; find Region(s)"))
    assert shown.result.answer == "4 - pi" and "<path" in shown.svg()


def places(text):
    return [complex(float(x), -float(y)) for x, y in re.findall(r"(-?[0-9.]+),(-?[0-9.]+)", text)]


def strokes(svg, colour=INK):
    return [places(points) for points in re.findall(f'points="([^"]*)" fill="none" stroke="{colour}"', svg)]


def height(svg):
    ys = [place.imag for stroke in strokes(svg) for place in stroke]
    return max(ys) - min(ys)


@pytest.mark.parametrize(
    ("text", "high", "area"),
    [
        (
            "A circle is inscribed in a 6 by 6 square. Find the area in the square but outside the circle.",
            6,
            None,
        ),
        ("Two concentric circles have radii 4 and 7. Find the area of the ring between them.", 14, None),
        ("A sector has radius 3 and central angle 240°. Find its area.", 6, None),
        ("A chord of a circle of radius 2 subtends 90° at the centre. Find the area of the minor segment.", 4, None),
        ("A square has side 2 m. Find its area in cm².", 2, 4),
        ("A circle has radius 2. Find its circumference.", 4, 0),
        ("ABCD is a square of side 4. Find the ratio of the area of ABCD to its perimeter.", 4, 0),
    ],
)
def test_as_much_is_shaded_as_the_goal_measures(text, high, area):
    shown = formalgeo.present(text)
    svg = shown.svg()
    loops = [places(loop) for path in re.findall('<path d="([^"]*)"', svg) for loop in path.split("M")[1:]]
    shaded = sum(map(signed_area, loops)) * (high / height(svg)) ** 2
    assert shaded == pytest.approx(shown.result.value if area is None else area, rel=0.02)


def test_the_arc_that_is_asked_for_stands_out():
    shown = formalgeo.present("A sector has radius 3 and central angle 240°. Find the length of its arc.")
    (arc,) = strokes(shown.svg(), ASKED)
    assert sum(abs(a - b) for a, b in pairwise(arc)) * 6 / height(shown.svg()) == pytest.approx(4 * math.pi, rel=0.01)
    assert shown.prose.verdict == "The length of the arc is 4π ≈ 12.57."


def test_a_mixed_number_keeps_its_fraction_in_latex():
    assert r"2\frac{1}{2}" in formalgeo.present("A square has side 2½. Find its area.").latex()


def test_a_ladder_stands_on_the_ground():
    text = "A ladder 25 m long leans against a wall. Its foot is 7 m from the wall. How high up the wall does it reach?"
    svg = formalgeo.present(text).svg()
    (wall,) = strokes(svg, ASKED)
    ground = min(strokes(svg), key=lambda stroke: abs(stroke[0] - stroke[-1]))
    assert wall[0].real == wall[1].real and {end.imag for end in ground} == {min(end.imag for end in wall)}


def test_a_diameter_and_the_radius_that_is_asked_for_are_drawn():
    assert "diameter 10" in labels(formalgeo.present("A circle has diameter 10. Find its area.").svg())
    assert "?" in labels(formalgeo.present("A circle has area 9π. Find its radius.").svg())


@pytest.mark.parametrize("lines", [IMPOSSIBLE, TRIANGLE + "AB = 3; find AC", "2 * x = 6; find x"])
def test_every_form_is_written_with_no_answer_or_no_figure(lines):
    shown = formalgeo.present(problem(lines))
    assert shown.prose.reading and labels(shown.svg())
    assert all("Read" in document for document in (shown.markdown(), shown.latex(), shown.html()))


def test_the_words_of_the_text_stay_text():
    asked = question(RIGHT + "find AC")
    (case,) = asked.cases
    givens = tuple(Given(given.statement, "<script>\\input{x}", "<b>") for given in case.givens)
    shown = formalgeo.present(problem(replace(asked, cases=(replace(case, givens=givens),)), text="<script>"))
    assert "<script>" not in shown.html() and "<b>" not in shown.html() and "\\input" not in shown.latex()
