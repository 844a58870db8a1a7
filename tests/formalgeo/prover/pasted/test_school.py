from dataclasses import replace

import pytest

import formalgeo
from formalgeo.exact.numbers import Rejected


def solve(text):
    result = formalgeo.solve(text, timeout=120)
    formalgeo.check(text, result.to_dict())
    return result


def rules_of(proof):
    return {step.rule for step in proof.steps}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A rectangle has perimeter 26 and area 40. Find its length.", "8"),
        ("Find the area of a trapezoid whose bases measure 6 and 20 and whose legs measure 13 and 15.", "156"),
        ("G is the centroid of triangle ABC and D is the midpoint of BC. If GD = 5, find AD.", "15"),
        ("O is the circumcentre of right triangle ABC with angle C = 90°, AC = 8 and BC = 15. Find OC.", "17/2"),
        ("The distance between two opposite sides of a regular hexagon is 18. Find its area.", "162*sqrt(3)"),
        ("ABCDEFGHI is a regular nonagon. Find angle ADG.", "60"),
        ("Convex quadrilateral ABCD has AB = 3, BC = 4, CD = 12, DA = 13 and a right angle at B. Find its area.", "36"),
    ],
)
def test_a_school_problem_is_proved_by_the_rules(text, answer):
    result = solve(text)
    assert (result.answer, result.method) == (answer, "rules")


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (
            "Two circles of radii 20 and 13 have a common chord of length 24. How far apart are their centres?",
            {"11", "21"},
        ),
        (
            "Two parallel chords of a circle of radius 10 are 16 and 12 long. Find the distance between them.",
            {"2", "14"},
        ),
        ("Circles of radii 3 and 5 have centres 17 apart. Find the length of a common internal tangent.", {"15"}),
        (
            "Two concentric circles have radii 5 and 3. "
            "Find the length of a chord of the larger circle that touches the smaller.",
            {"8"},
        ),
    ],
)
def test_a_chord_of_two_circles_is_read_as_a_textbook_means_it(text, answers):
    result = formalgeo.solve(text, timeout=120)
    assert set(result.answers or [result.answer]) == answers


def test_one_proof_gives_both_roots_and_no_third():
    text = "In triangle ABC, angle A = 60°, AB = 8 and BC = 7. Find AC."
    result = solve(text)
    first, second = result.configurations
    assert (result.answers, first.method, first.steps) == (("3", "5"), "rules", second.steps)
    forged = replace(result, configurations=(first, replace(second, steps=second.steps[:-1])))
    with pytest.raises(Rejected):
        formalgeo.check(text, forged.to_dict())


def test_a_school_claim_is_proved_by_congruent_triangles():
    result = solve("ABCD is a square. E is on BC and F is on CD, with BE = CF. Prove that AE = BF.")
    assert result.method == "rules" and any("congruent_by" in rule for rule in rules_of(result))
