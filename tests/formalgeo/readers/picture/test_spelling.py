import pytest
from hypothesis import given
from hypothesis import strategies as st

import formalgeo
from formalgeo.readers.picture.spelling import is_label, stated, typed

SEGMENT = {"points": {"A": [0, 0], "B": [1, 0]}, "segments": ["AB"]}


@pytest.mark.parametrize(
    ("label", "value"),
    [("3√2", "3*sqrt(2)"), ("2(1/2)", "5/2"), ("(1/2)x + 3", "5"), ("4.5 m", "9/2"), ("2x² − 1", "31"), ("6 in.", "6")],
)
def test_a_label_is_stated_with_its_value(label, value):
    assert is_label(text := typed(label))
    assert formalgeo.solve({"sketch": SEGMENT, "text": f"x = 4. AB = {stated(text)}. Find AB."}).answer == value


@pytest.mark.parametrize("text", ["", "3+", "4 5", "(x", "05", "1.2.3", "ABC", "°", "hello", "x--1"])
def test_what_is_no_label(text):
    assert not is_label(text)


def test_m_is_a_unit_only_where_it_stands_apart():
    assert (stated("3 m", metres=True), stated("3m"), stated("2m+1", metres=True)) == ("3 metres", "3m", "2m + 1")


@given(st.text("0123456789xy+-().√°/ ", max_size=8))
def test_typing_is_settled_at_once(text):
    assert typed(typed(text)) == typed(text)
