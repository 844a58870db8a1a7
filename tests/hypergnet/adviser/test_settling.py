"""An answer without a given of the user's text is conditional."""

import pytest
from PIL import Image

from hypergnet.adviser.wording import measures_left_out

from .dialogue import (
    ISOSCELES,
    TEXT,
    TOPICS,
    WRONG_B,
    A,
    B,
    change,
    reading,
    supposed,
)

AB, SQUARE = "Equal(LengthOfLine(AB),5)", "Square(ABCD)"


def lesser(record):
    assert record["status"] == "unsolved"
    return record["conditional"]["answer"], record["conditional"]["withdrawn"], supposed(record)


def test_deleting_a_given_that_the_text_has(formalise):
    text = "In the spinney ABC, angle A is 50°, angle B is 60° and AB = AC. Find angle C."
    record = formalise(text, TOPICS, reading(A, B, ISOSCELES), change(ISOSCELES, None))
    assert lesser(record) == ("70", [ISOSCELES], [])


def test_changing_a_number_of_the_text_for_another_of_its_numbers(formalise):
    text = "In the spinney ABC, angle A is 50°, angle B is 160° and AB = 60. Find angle C."
    record = formalise(text, TOPICS, reading(A, WRONG_B, "Equal(LengthOfLine(AB),60)"), change(WRONG_B, B))
    assert lesser(record) == ("70", [WRONG_B], [B])


def test_a_change_by_way_of_a_made_up_number_is_still_a_change(formalise):
    text, made_up = TEXT.replace("60", "160"), WRONG_B.replace("160", "170")
    last = WRONG_B.replace("160", "50")
    record = formalise(text, TOPICS, reading(A, WRONG_B), change(WRONG_B, made_up), change(made_up, last))
    assert lesser(record) == ("80", [WRONG_B], [last])


@pytest.mark.parametrize("words", ["a hundred and sixty degrees", "forty-five more than 115"])
def test_a_number_that_was_worked_out_from_the_text_is_the_texts(formalise, words):
    text = f"In the spinney ABC, AB = AC, angle A is 50° and angle B makes {words}. Find angle C."
    record = formalise(text, TOPICS, reading(A, WRONG_B, ISOSCELES), change(WRONG_B, None))
    assert lesser(record) == ("65", [WRONG_B], [])


def test_a_given_that_the_model_made_up_may_go(formalise):
    text = "In the spinney ABC, AB = AC and angle A is 50°. Find angle C. A. 65° B. 70°"
    assert formalise(text, TOPICS, reading(A, WRONG_B, ISOSCELES), change(WRONG_B, None))["on_reading"] == "65"


def test_with_a_picture_any_given_may_be_the_users(advise, tmp_path):
    Image.new("RGB", (4, 4)).save(image := tmp_path / "diagram.png")
    record = advise("Find angle C.", TOPICS, reading(A, WRONG_B), change(WRONG_B, B), options=["--image", image])
    assert lesser(record) == ("70", [WRONG_B], [B])


def test_a_given_that_is_dropped_to_please_the_filter(formalise):
    stated = "Equal(MeasureOfAngle(BCA),100)"
    record = formalise(TEXT.replace(" and", ", angle C is 100° and"), TOPICS, reading(A, B, stated), reading(A, B))
    assert lesser(record) == ("70", [stated], [])
    record = formalise(f"ABCD is a square. {TEXT}", TOPICS, reading(A, B, SQUARE), reading(A, B))
    assert lesser(record) == ("70", [SQUARE], [])


def test_a_given_that_is_only_written_better_is_not_withdrawn(formalise):
    text = "In the isosceles spinney ABC, the apex angle A is 50°. Find angle C."
    first = reading("Equal(MeasureOfAngle(A),50)", "Isosceles(ABC)")
    assert formalise(text, TOPICS, first, reading(A, "IsoscelesTriangle(ABC)"))["on_reading"] == "65"


def test_a_measure_that_the_model_never_wrote_down(formalise):
    record = formalise(TEXT.replace(" and", ", angle C is 100° and"), TOPICS, reading(A, B))
    assert lesser(record) == ("70", ["angle C is 100°"], [])


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("AB = 5, BC = 7.5 and CA is 1,200 m.", ["BC = 7.5", "CA is 1200 m"]),
        (r"A 12 cm rod, with $\angle A = 40^\circ$ and AB = 5.", ["A 12 cm", r"with $\angle A = 40^\circ"]),
        ("Problem 17. AB = 5.0, AD:DB = 1:2 and ∠C = 90°. Find ∠3 to 2 decimal places.", []),
        ("AB = 5. Find ∠A. (A) 30° (B) 45°", []),
    ],
)
def test_measures_are_told_from_other_numbers(text, left_out):
    assert measures_left_out(text, [AB]) == left_out


def test_several_answers_are_no_verdict_either_without_a_given(formalise):
    text = "In the spinney ABC, AB = AC, angle A is 50° and angle B is 60°. Find x, if x^2 = 50."
    first = reading(A, B, ISOSCELES, "Equal(x**2,50)", goal="Value(x)")
    record = formalise(text, TOPICS, first, change(ISOSCELES, None))
    assert (record["status"], record["answers"]) == ("unsolved", []) and ISOSCELES in record["message"]
