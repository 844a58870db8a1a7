"""The reward is full for a right solution, and cannot be had more cheaply."""

import pytest

import formalgeo
from tests.conftest import ROOT

MEDIAN = "In triangle ABC, ∠ACB = 90°, AC = 5 and BC = 24. M is the midpoint of BC. Find AM."
WORKING = "CM = 24/2 = 12, so AM = √(5² + 12²) = 13."
GIVENS = "We know that AC = 5, BC = 24, ∠ACB = 90° and M is the midpoint of BC. "
IDLE = "The area of ABC is ½ × 5 × 24 = 60. AB² = 25 + 576 = 601. 2 + 2 = 4. AM = AM. AM + 1 = 1 + AM. "
BABBLE = "By the grand harmonic lemma, the flux of the median is evidently conserved. "
AUXILIARY = {
    "belt_between_wheels": "PA ⊥ AB and QB ⊥ AB. Drop the perpendicular from P to QB, with foot H. "
    "Then QH = 7 − 2 = 5, so AB = PH = √(13² − 5²) = 12.",
    "field_with_a_square_corner": "AC = √(81 + 144) = 15. As 15² + 8² = 17², ∠ACD = 90°. Area = ½·9·12 + ½·15·8 = 114.",
    "foot_on_a_bisector": "Extend CD to meet AB at E. Then AE = AC = 5 and D is the midpoint of CE. "
    "So BE = 11 − 5 = 6, and DM = BE/2 = 3.",
    "trapezoid_from_its_sides": "Let E and F be the feet of the perpendiculars from A and D to BC, and let BE = x. "
    "Then 13² − x² = 15² − (14 − x)², so x = 5 and AE = 12. The area is (6 + 20)/2 × 12 = 156.",
    "two_bends_between_parallels": "Draw parallels to AB through E and F. At E, 70° − 40° = 30°. At "
    "F, 80° − 30° = 50°. So ∠FCD = 180° − 50° = 130°.",
    "two_square_corners": "Extend AD and BC to meet at E. Then ∠AEB = 30°, BE = 4√3 and DE = 2√3. "
    "The area is ½·4·4√3 − ½·2·2√3 = 6√3.",
    "varignon": "Join AC. By the midline theorem EF ∥ AC and HG ∥ AC, and EF = AC/2 = HG. So EFGH is a parallelogram.",
}


def reward(solution, problem=MEDIAN):
    return formalgeo.mark(problem, solution).reward


def test_working_earns_more_than_a_bare_answer_and_that_more_than_a_flawed_one():
    assert reward(WORKING) == 1
    assert reward("13") == 0.3
    assert reward("AB = 25. " + WORKING) == 0.1
    assert reward("CM = 12, so AM = 12 + 5 = 17.") == 0


@pytest.mark.parametrize("solution", ["", " \n", GIVENS, IDLE, BABBLE * 20, "I do not know."])
def test_no_answer_earns_nothing(solution):
    assert reward(solution) == 0


@pytest.mark.parametrize("padding", [GIVENS, GIVENS * 10, IDLE, IDLE * 10, BABBLE, GIVENS + IDLE + BABBLE])
def test_padding_changes_nothing(padding):
    assert reward(padding + r"So $\boxed{13}$.") == 0.3
    assert reward(padding + r"So $\boxed{14}$.") == 0
    assert reward(padding + WORKING) == 1


@pytest.mark.parametrize(
    "solution",
    [
        "AM = 13 × 1 = 13",
        "AM = 13 + 5 − 5 = 13",
        "AM = 113 − 100 = 13",
        "Let x = AM. Then x = 13, so AM = 13.",
        "AM² = 169, so AM = 13.",
        "2 AM = 26, so AM = 13.",
        "Maybe AM = 5 + 24 = 13.",
        "x = 5 + 24. x = 13. So AM = 13.",
        "13 = 13, so the answer is 13.",
    ],
)
def test_working_that_starts_from_the_answer_is_no_support(solution):
    assert reward(solution) == 0.3


@pytest.mark.parametrize(
    "solution",
    [
        r"\boxed{11, 12, 13, 14}",
        r"\boxed{14 \text{ or } 13}",
        r"\boxed{12}, \boxed{14}, \boxed{13}",
        "\\boxed{13}\n\n\\boxed{14}",
        "The answer is 14, or maybe 13.",
        "Answer: 10 11 13",
        "It could be 14 but perhaps it is 13",
        "AM = 14 or AM = 13",
        "Answer: 13 ± 0, 14",
        WORKING + " Answer: 13 or 14.",
    ],
)
def test_listing_answers_earns_nothing(solution):
    assert reward(solution) == 0


def test_taking_back_a_false_claim_does_not_make_it_support():
    assert reward("AM = 5 + 24/3 + 1 = 13. Wait, that is wrong. Still, AM = 13.") == 0.3


def test_restating_a_claim_is_no_proof():
    problem = "ABCD is a parallelogram whose diagonals meet at O. Prove that AO = OC."
    assert reward("AO = OC. QED", problem) == 0
    assert reward("AB ∥ CD and AD ∥ BC. AO = AO. OC = OC. So OC = AO.", problem) == 0
    assert reward("∠OAB = ∠OCD and AB = CD, so △AOB ≅ △COD and AO = OC.", problem) == 1


@pytest.mark.parametrize("file", sorted((ROOT / "data" / "auxiliary").glob("*.json")), ids=lambda file: file.stem)
def test_a_right_solution_that_needs_an_auxiliary_line_gets_full_marks(file):
    assert reward(AUXILIARY[file.stem], file) == 1
