from dataclasses import replace

import pytest

import formalgeo
from formalgeo.engine.saturation import saturate
from formalgeo.language.deadline import Deadline
from formalgeo.meaning.bridge.witness import figure_of
from formalgeo.prover.pasted.school import School
from formalgeo.theory.library import load_theory


def said(text):
    return [(line.statement, line.reason) for line in formalgeo.present(text).prose.lines]


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("Find the area of a circle of radius 21 cm. Take π = 22/7.", "πr² = (22/7) × 21² = 1386 cm²"),
        ("How many diagonals does an octagon have?", "n(n − 3)/2 = 8 × (8 − 3)/2 = 20"),
        ("A regular polygon has 18 sides. Find the size of one exterior angle.", "360°/n = 360°/18 = 20°"),
        ("Find the cost of fencing a square field of side 12 m at $7 per metre.", " = 7 × 48 = $336"),
    ],
)
def test_a_formula_is_shown_and_then_its_values(text, working):
    statement, reason = said(text)[-1]
    assert statement.endswith(working) and reason not in ("", "given", "substituting")


def test_a_story_says_what_its_points_are_and_why_its_givens_hold():
    lines = said("A ramp rises 30 cm over a horizontal distance of 4 m. Find the angle that it makes with the ground.")
    assert lines[0][0].startswith("Let A be the foot of the ramp, B the top of the ramp")
    assert ("4 m = 400 cm", "to work in one unit") in lines
    assert ("∠ACB = 90°", "a vertical meets a horizontal") in lines


def test_a_figure_that_the_text_leaves_unnamed_is_named_first():
    assert said("A chord of length 24 is 5 from the centre of a circle. Find the radius.")[0][0] == (
        "Let AB be the chord, O the centre of the circle and C the foot of the perpendicular from O to AB"
    )


def test_a_proof_with_no_names_for_its_formulas_still_checks():
    text = "Find the circumference of a circle of radius 4."
    result = formalgeo.solve(text)
    figure = figure_of(formalgeo.Problem.from_text(text).questions[0], result)
    bare = replace(figure, description=replace(figure.description, formulas=()))
    proof = School("problem", load_theory()).prove(saturate, bare, Deadline(60))
    assert result.letters and not proof.letters
    formalgeo.check(text, replace(result, steps=proof.steps, letters={}).to_dict())
