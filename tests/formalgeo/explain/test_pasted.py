import re
from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import formalgeo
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


def test_a_mixed_number_keeps_its_fraction_in_latex():
    assert r"2\frac{1}{2}" in formalgeo.present("A square has side 2½. Find its area.").latex()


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
