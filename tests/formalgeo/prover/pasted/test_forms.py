from dataclasses import replace

import pytest

import formalgeo

LOWEST = "where m and n are relatively prime positive integers"
ALTITUDE = f"The legs of a right triangle are 3 and 4. The altitude to the hypotenuse is m/n, {LOWEST}. Find m + n."


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (ALTITUDE, "17"),
        (f"A square has side 3. Its area is m/n, {LOWEST}. Find m - n.", "8"),
        (
            r"A circle is inscribed in a square of side 6. The area of the region inside the square and outside"
            r" the circle can be written as $a-b\pi$, where $a$ and $b$ are positive integers. What is $a+b$?",
            "45",
        ),
        (
            r"An equilateral triangle has side 5. Its area can be expressed as $\frac{a\sqrt{b}}{c}$, where $a$, $b$"
            r" and $c$ are positive integers, $a$ and $c$ are coprime, and $b$ is squarefree. Find $a+b+c$.",
            "32",
        ),
    ],
)
def test_the_letters_come_from_the_proved_value(text, answer):
    result = formalgeo.solve({"text": text})
    assert (result.status, result.answer) == ("solved", answer)
    formalgeo.check({"text": text}, result.to_dict())
    assert answer in formalgeo.present({"text": text}, result).text()


def test_a_value_that_has_not_the_form_is_no_answer():
    result = formalgeo.solve(f"A square has side 3. Its diagonal is m/n, {LOWEST}. Find m + n.")
    assert result.status == "unsolved" and "3√2" in result.message


def test_a_fraction_that_need_not_be_in_lowest_terms_fixes_no_sum():
    assert formalgeo.solve(ALTITUDE.replace("relatively prime ", "")).status != "solved"


def test_the_checker_works_the_sum_out_again():
    result = formalgeo.solve(ALTITUDE)
    for forged in (replace(result, answer="18", value=18.0), replace(result, configurations=())):
        with pytest.raises(formalgeo.Rejected):
            formalgeo.check(ALTITUDE, forged)
