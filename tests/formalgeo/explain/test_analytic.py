import math
import re

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.explain.analytic.sheet import Sheet


def lines_of(text):
    shown = formalgeo.present(text)
    assert shown.result.method == "coordinates"
    return shown.prose.lines


def rows(lines):
    return [row.statement for line in lines for row in (line, *line.links)]


def value(formula):
    """Of a displayed formula in numbers, read as a person would."""
    formula = re.sub(r"\|([^|]*)\|", r"abs(\1)", formula.replace("½", "0.5*").replace("−", "-"))
    formula = re.sub(r"√([0-9]+)", r"√(\1)", formula).replace("×", "*").replace("·", "*").replace("²", "**2")
    formula = re.sub(r"(?<=[0-9)])(?=[(√])", "*", formula).replace("√", "sqrt")
    return eval(formula, {"sqrt": math.sqrt})


def test_a_fourth_vertex_is_found_and_then_a_distance():
    lines = lines_of("A(-1, 2), B(3, 1) and C(5, 6) are three vertices of parallelogram ABCD. Find BD.")
    assert rows(lines) == [
        "A = (−1, 2), B = (3, 1), C = (5, 6)",
        "D = (−1 + 5 − 3, 2 + 6 − 1) = (1, 7)",
        "BD = √((1 − 3)² + (7 − 1)²) = √40 = 2√10",
    ]
    assert lines[-1].reason == "the distance formula"


@settings(max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate])
@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=3, max_size=3, unique=True))
def test_each_part_of_a_shoelace_chain_is_the_area(corners):
    (a, b), (c, d), (e, f) = corners
    assume(area := abs((c - a) * (f - b) - (d - b) * (e - a)) / 2)
    *_, last = rows(lines_of("Find the area of the triangle with vertices A{}, B{} and C{}.".format(*corners)))
    assert [value(part) for part in last.split(" = ")[1:]] == pytest.approx([area] * last.count(" = "))


def test_two_equations_are_solved_with_plain_letters_and_both_roots():
    lines = lines_of("The line x + y = 7 cuts the circle x² + y² = 25 at P and Q. Find PQ.")
    assert "x² − 7x + 12 = 0" in rows(lines) and not any("_" in row for row in rows(lines))
    assert all(line.cites.count(",") < 4 and all(n < line.number for n in line.premises) for line in lines)


def test_a_distance_to_a_line_is_by_its_formula():
    *_, last = rows(lines_of("Find the distance from the point (2, -1) to the line 4x - 3y + 9 = 0."))
    assert [value(part) for part in last.split(" = ")[1:]] == [4, 4] and "√(4² + 3²)" in last


def test_a_page_draws_what_the_lines_speak_of():
    assert "<svg" in formalgeo.present("M(3, 4) is the midpoint of AB, where A is (1, -2). Find AB.").html()


def test_working_that_the_figure_belies_is_not_shown(monkeypatch):
    monkeypatch.setattr(Sheet, "agree", lambda *_: False)
    assert rows(lines_of("Find the distance between A(1, 2) and B(4, 6)."))[-1] == "AB = 5"


@pytest.mark.parametrize(
    ("text", "last", "verdict"),
    [
        (
            "Find the midpoint of the segment joining A(−3, 4) and B(7, −2).",
            "C = ((−3 + 7)/2, (4 − 2)/2) = (2, 1)",
            "So C = (2, 1).",
        ),
        (
            "Find the coordinates of the point P that divides the segment from A(2, 3) to B(8, 12) in the ratio 1:2.",
            "P = ((1 × 8 + 2 × 2)/(1 + 2), (1 × 12 + 2 × 3)/(1 + 2)) = (4, 6)",
            "So P = (4, 6).",
        ),
    ],
)
def test_a_point_is_found_once_and_not_as_two_coordinates(text, last, verdict):
    shown = formalgeo.present(text)
    assert (shown.prose.lines[-1].statement, shown.prose.verdict) == (last, verdict)
    assert verdict.rstrip(".")[3:].split(" = ")[0] in shown.svg() and len(shown.figures()) == 1


def test_plotted_points_are_compared_by_their_slopes_and_lengths():
    said = rows(lines_of("Show that A(0, 0), B(4, 1), C(5, 5) and D(1, 4) are the vertices of a rhombus."))
    assert {"Slope of AB = (1 − 0)/(4 − 0) = 1/4", "AB ∥ DC", "AB = AD"} <= {*said}


def test_a_count_is_worked_out_and_then_rounded():
    said = rows(lines_of("A wheel has diameter 70 cm. How many complete revolutions does it make in 1 km?"))
    assert said[-2].endswith("100000/(2π × 35) ≈ 454.73") and said[-1] == "n = 454"


def test_a_contradiction_shows_the_values_that_miss():
    said = rows(lines_of("In parallelogram ABCD, ∠A = 70° and ∠B = 80°. Find ∠C."))
    assert said == ["∠BAD + ∠ABC = 180°, but 70° + 80° ≠ 180°", "This is impossible"]
