"""A claim that is a standard theorem is proved from what a course has before it."""

import re

import pytest

import formalgeo
from formalgeo.prover.polishing import syllabus
from formalgeo.theory.library import load_theory


def shown(text):
    presentation = formalgeo.present(text)
    formalgeo.check(text, presentation.result.to_dict())
    return " ".join(f"{line.statement}: {line.reason}." for line in presentation.prose.lines)


@pytest.mark.parametrize(
    ("text", "used", "unused"),
    [
        ("Prove that the tangents drawn from an external point to a circle are equal.", "hypotenuse", "tangents from"),
        ("Prove that the diagonals of a parallelogram bisect each other.", "≅", "diagonals of a"),
        ("In triangle ABC, AB = AC. Prove that ∠ABC = ∠ACB.", "≅", "base angles"),
        ("In kite ABCD, AB = AD and CB = CD. Prove that ∠ABC = ∠ADC.", ": SSS.", "∼"),
        ("AB is a diameter of a circle, and C is on the circle. Prove that ∠ACB = 90°.", "180°", "semicircle"),
        ("Chords AB and CD of a circle meet at P. Prove that PA · PB = PC · PD.", "∼", "chords theorem"),
    ],
)
def test_a_theorem_is_not_proved_by_citing_it(text, used, unused):
    proof = shown(text)
    assert used in proof and unused not in proof


def test_an_exercise_may_cite_a_theorem():
    proof = shown(
        "ABCD is a parallelogram. E and F are the midpoints of AB and CD. Prove that EF and BD bisect each other."
    )
    assert proof.endswith("EF and BD bisect each other: the diagonals of a parallelogram bisect each other.")


def test_a_triangle_is_isosceles_by_its_two_equal_sides():
    proof = shown("ABCD is a rectangle and M is the midpoint of AB. Prove that triangle MCD is isosceles.")
    assert proof.endswith("DM = CM: corresponding sides of congruent triangles.")


def test_each_pattern_of_the_syllabus_names_a_rule():
    rows = (*syllabus._NAMING, *syllabus._GRANTED, *syllabus._THEOREMS)
    patterns = [pattern for row in rows for pattern in re.split(r"\|(?![^()]*(?:\([^()]*\)[^()]*)*\))", row)]
    assert [p for p in patterns if not any(re.match(p, name) for name in load_theory().rules)] == []
