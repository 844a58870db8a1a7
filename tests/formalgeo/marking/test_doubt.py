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
