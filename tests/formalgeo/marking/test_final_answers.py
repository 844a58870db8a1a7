import pytest

import formalgeo

LEGS = "In triangle ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."
ROOT = "An equilateral triangle has sides of length 6. Find its area."
ROUNDED = "In triangle ABC, AB = 9, AC = 13 and angle BAC = 52°. Calculate BC, correct to 1 decimal place."
ANGLE = "In triangle ABC, ∠A = 48° and ∠B = 72°. Find ∠C."
CHOICE = LEGS + " (A) 7 (B) 13 (C) 17 (D) 60"
EITHER = "Two sides of a right triangle have lengths 3 and 4. Find all possible lengths of the third side."


@pytest.mark.parametrize(
    ("problem", "accepted", "rejected"),
    [
        (LEGS, "13.0", "13.1"),
        (LEGS, "The answer is 13, not 17.", "The answer is 17, not 13."),
        (LEGS, "<final>13</final>", "The answer is less than 13."),
        (LEGS, r"\boxed{{26 \over 2}}", r"\boxed{13\%}"),
        (LEGS, r"\boxed{(25 + 1)/2}", r"\boxed{(13)^2}"),
        (ROOT, "15.58", "15.52"),
        (ROOT, "The height is about 5.18, so the area is 15.54.", "The area is 15.54."),
        (ROUNDED, "10.3", "10"),
        (ANGLE, "60 degrees", "60 cm"),
        (CHOICE, r"\boxed{\text{(B) } 13}", r"\boxed{\text{(C) } 13}"),
        (CHOICE, "The answer is (B), not (C).", "The answer is not (B)."),
        (EITHER, "As a leg: \\boxed{5}.\nOtherwise: \\boxed{\\sqrt7}.", "\\boxed{1}.\n\\boxed{5}.\n\\boxed{\\sqrt7}."),
    ],
)
def test_a_near_miss_is_told_from_the_answer(problem, accepted, rejected):
    assert formalgeo.mark(problem, accepted).final_right is True
    assert not formalgeo.mark(problem, rejected).final_right


@pytest.mark.parametrize(
    ("ending", "right"),
    [("The point is (3, 0).", True), ("The point is (0, 3).", False), ("It is (3, 0) or (9, 0).", False)],
)
def test_a_coordinate_is_read_from_its_own_place_in_a_pair(ending, right):
    problem = "Find the point on the x-axis which is equidistant from A(−3, 2) and B(5, 6)."
    marking = formalgeo.mark(problem, f"(x + 3)² + 4 = (x − 5)² + 36, so x = 3. {ending}")
    assert (marking.final_right, marking.supported) == (right, right)
