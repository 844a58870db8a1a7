"""True things that a careless reader would take for false ones."""

import pytest

import formalgeo

PROBLEM = "In triangle ABC, ∠C = 90°, AC = 6 and BC = 8. M is the midpoint of AB. Find CM."
WORKING = "AB = √(36 + 64) = 10, so CM = 10/2 = 5."
BEFORE = r"""
Half of AB = 5. The square of AB is 100. Twice the area of ACM is 24.
The sum of AC and BC is 14, and AB is 2 more than BC.
The distance from M to AC is 4, and the angle between AC and BC is 90°.
∠A and ∠B = 90° together. ∠C is ∠A and ∠B added.
Area of ACM = ½ area of ABC = 12
The area of a square with diagonal d is d²/2.
a = 8, b = 6, c² = a² + b² = 100, c = ±10
6^2 = 36 8^2 = 64 36+64 = 100
36 + 64 = 100 = √100 = 10
AB = 10 (2 × 5)
CM = 1/2 AB = 5
$\vec{CA} \cdot \vec{CB} = 0$
$1 + 2 + \cdots + 10 = 55$
∠A = 53°8', ∠C = π/2 and 6 cm = 60 mm
For the first leg, x² + 36 = 100. For the second, x² + 64 = 100.
One might think that CM = 4.8, but that is the altitude.
Let N be the midpoint of AC, so CN = 3. Now let N be the midpoint of BC, so CN = 4.
Draw CH perpendicular to AB. Let BH = x.
ABC is 6-8-10.
-∠C = 90°
AC is 3/4 as long as BC, AB is 2 radii, and CM is equal to AB halved.
The side facing angle C is 10, and AC.BC = 48.
As vectors, CM = (CA + CB)/2.
∠A = tan⁻¹(8/6) = 0.927
A common error is to take CM ⊥ AB. Then one gets CM = 4.8.
""".strip().splitlines()
AFTER = """
The hypotenuse, 10, was all that we needed.
(The area is 24.)
Check: 2 × 5 = 10 ✓
Had the angle been acute, the median would be 7.
[2 marks]
Ans - 5
So the median is five.
""".strip().splitlines()


@pytest.mark.parametrize("line", BEFORE)
def test_a_true_line_is_not_accused(line):
    marking = formalgeo.mark(PROBLEM, f"{line}\n{WORKING}")
    assert (marking.first_error, marking.supported) == (None, True)


@pytest.mark.parametrize("line", AFTER)
def test_a_closing_remark_is_not_taken_for_a_wrong_answer(line):
    marking = formalgeo.mark(PROBLEM, f"{WORKING}\n{line}")
    assert (marking.first_error, marking.final_right) == (None, True)


def test_words_that_point_at_something_unnamed_are_not_held_against_a_proof():
    problem = "In triangle ABC, AB = AC. BA is produced to D, and ray AE bisects angle DAC. Prove that AE ∥ BC."
    working = "∠DAC = 2∠ABC. As AE bisects {}, ∠DAE = ∠ABC. So AE ∥ BC."
    assert formalgeo.mark(problem, working.format("this angle")).first_error is None
    assert formalgeo.mark(problem, working.format("∠BAC")).first_error is not None


def test_a_point_whose_place_is_a_guess_is_not_held_against_a_proof():
    problem = "In triangle ABC, AB = AC. BA is produced to D. Prove that the bisector of angle CAD is parallel to BC."
    assert formalgeo.mark(problem, "Let AE be the bisector. ∠CAE = ∠ACB, so AE ∥ BC.").first_error is None


def test_a_value_that_the_problem_quotes_may_be_worked_with():
    problem = "An equilateral triangle has side 18. Find its area. (Take √3 = 1.73)"
    assert formalgeo.mark(problem, "Area = √3/4 × 18² = 81√3 = 81 × 1.73 = 140.13").reward == 1
    assert formalgeo.mark(problem, "Area = √3/4 × 18² = 81√3 = 81 × 1.73 = 146.13").first_error is not None


def test_words_that_bring_in_a_letter_do_not_end_the_marking():
    problem = "A circle is inscribed in square ABCD of side 6. Find its radius."
    marking = formalgeo.mark(problem, "Let the circle have radius r and touch AB at X. Then r = 6/2 = 3.")
    assert (marking.status, marking.final_right) == ("marked", True)
