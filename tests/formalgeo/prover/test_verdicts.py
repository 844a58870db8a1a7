"""Each kind of verdict. The files in cases/ stand for faults that geometry solvers have had."""

import random
import re
from string import ascii_uppercase

import pytest
import sympy

from formalgeo import check, solve
from tests.conftest import ROOT, case, example, triangle

CASES = sorted(file.stem for file in (ROOT / "tests" / "cases").glob("*.json"))
EXAMPLES = sorted(file.stem for file in (ROOT / "data").glob("*.json"))
STATEMENTS = ("construction_cdl", "text_cdl", "image_cdl")


def disguised(data, chance, scale):
    """The same problem with other letters, in another order, and with every length multiplied."""
    letters = str.maketrans(ascii_uppercase, "".join(chance.sample(ascii_uppercase, 26)))

    def change(text):
        text = re.sub(r"^(Equal\((?:Length|Perimeter)Of\w+\(\w+\),)(?!Length)(.*)\)$", rf"\1({scale})*(\2))", text)
        return re.sub(r"\b[A-Z]+\b", lambda points: points[0].translate(letters), text)

    changed = {key: chance.sample(list(map(change, data[key])), len(data[key])) for key in STATEMENTS if key in data}
    return changed | {"goal_cdl": change(data["goal_cdl"])}


@pytest.mark.parametrize(("seed", "scale"), [(0, "1"), (1, "1/100000"), (2, "7000000"), (3, "sqrt(2)")])
@pytest.mark.parametrize("name", CASES)
def test_case(name, seed, scale):
    data = case(name)
    problem = disguised(data, random.Random(seed), scale) if seed else data
    result = solve(problem)
    assert result.status == data["expect"], result.message
    dimension = 2 if "Area" in data["goal_cdl"] else int(bool(re.search("Length|Perimeter", data["goal_cdl"])))
    expected = sorted(
        sympy.sympify(text) * sympy.sympify(scale) ** dimension for text in data.get("expect_answers", ())
    )
    found = [sympy.sympify(text) for text in result.answers or filter(None, [result.answer])]
    assert len(found) == len(expected) and all(
        abs((a / b - 1).evalf(40)) < 1e-30 for a, b in zip(found, expected, strict=True)
    )
    assert result.checked == (result.status in ("solved", "ambiguous", "contradiction"))
    if result.checked:
        check(problem, result.to_dict())


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    data = example(name)
    result = solve(disguised(data, random.Random(name), "1"))
    assert result.checked and not result.warnings
    assert result.answer == "true" == data["problem_answer"] or sympy.sympify(result.answer) == sympy.sympify(
        data["problem_answer"]
    )


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        (example("altitude_to_hypotenuse"), "3*sqrt(14)"),
        (example("sector"), "245*pi/6"),
        (example("circular_segment"), "12*pi - 9*sqrt(3)"),
        (case("near_equal_legs"), "180*atan(10001/10000)/pi"),
        (
            triangle(
                "RightTriangle(ABC)",
                "Equal(MeasureOfAngle(BCA),35)",
                "Equal(LengthOfLine(BC),8)",
                goal="Value(LengthOfLine(AB))",
            ),
            "8*tan(7*pi/36)",
        ),
    ],
)
def test_answers_read_as_in_a_textbook(problem, answer):
    assert solve(problem).answer == answer


@pytest.mark.parametrize(
    "conflict",
    [
        ["Equal(LengthOfLine(AB),-3)"],
        ["Equal(MeasureOfAngle(CAB),200)"],
        ["Equal(MeasureOfAngle(CAB),120)", "Equal(MeasureOfAngle(ABC),60)"],
        ["Equal(LengthOfLine(AB),3)", "Equal(LengthOfLine(AB),3.000001)"],
        ["Equal(LengthOfLine(AB),3)", "Equal(LengthOfLine(BC),4)", "Equal(LengthOfLine(CA),7)"],
        ["RightTriangle(ABC)", "Equal(LengthOfLine(AB),5)", "Equal(LengthOfLine(CA),4)"],
        ["Equal(MeasureOfAngle(CAB),30)", "Equal(LengthOfLine(AB),10)", "Equal(LengthOfLine(BC),4)"],
        ["Equal(x**2,-4)"],
    ],
)
def test_a_conflict_is_found_and_minimal(conflict):
    result = solve(triangle("Equal(z,5)", *conflict, "Equal(w,z+1)", goal="Value(z)"))
    assert (result.status, sorted(result.conflict)) == ("contradiction", sorted(conflict))


def test_lenient_answers_despite_a_conflict_and_says_so():
    problem = triangle("Equal(MeasureOfAngle(CAB),50)", "Equal(MeasureOfAngle(ABC),60)", "Equal(x,1)", "Equal(x,2)")
    result = solve(problem, lenient=True)
    assert result.answer == "70" and "x = 1 and x = 2" in result.warnings[0]


def test_lenient_leaves_out_a_faulty_statement_and_says_so():
    result = solve(case("bad_unknown_predicate"), lenient=True)
    assert result.answer == "62" and "ScaleneTriangle" in result.warnings[0]


def test_two_roots_with_one_answer_are_no_ambiguity():
    assert solve({"text_cdl": ["Equal(x**2,9)"], "goal_cdl": "Value(x**4+1)"}).answer == "82"
    assert solve({"text_cdl": ["Equal(x**2,9)"], "goal_cdl": "Value(x)"}).answers == ("-3", "3")


def test_a_root_that_zeroes_a_divisor_is_not_admissible():
    assert solve({"text_cdl": ["Equal((x**2-4)/(x-2),0)"], "goal_cdl": "Value(x)"}).answer == "-2"


def test_unsolved_says_what_is_learnt():
    problem = triangle("Equal(MeasureOfAngle(CAB),2*x)", "Equal(x,25)", goal="Value(MeasureOfAngle(BCA)+1)")
    message = solve(problem, lenient=True).message
    assert "It equals 131 − ∠ABC" in message or "It equals 1 + ∠BCA" in message
    assert "∠CAB = 50°" in message


def test_a_false_claim_is_not_proved():
    result = solve(triangle("EquilateralTriangle(ABC)", goal="Equal(MeasureOfAngle(ABC),61)"))
    assert result.status == "unsolved" and "where ∠ABC = 60°" in result.message


@pytest.mark.parametrize(
    ("statement", "mend"),
    [
        ("IsoscelesTriangel(ABC)", "did you mean IsoscelesTriangle"),
        ("Equal(LenghtOfLine(AB),1)", "did you mean LengthOfLine"),
        ("Equal(MeasureOfAngle(CBA),40)", "MeasureOfAngle(ABC)"),
        ("RightTriangle(ACB)", "counter-clockwise it is ABC"),
        ("PerpendicularBetweenLine(CB,AB)", "did you mean PerpendicularBetweenLine(AB,CB)"),
        ("Equal(LengthOfLine(AD),1)", "add Shape(AD)"),
        ("IsMidpointOfLine(D,BC)", "add Collinear(BDC)"),
    ],
)
def test_invalid_names_the_statement_and_the_mend(statement, mend):
    result = solve(triangle(statement) | {"construction_cdl": ["Shape(AB,BC,CA)", "Shape(D)"]})
    assert result.status == "invalid" and statement in result.message and mend in result.message


def test_a_chord_cannot_be_a_tangent():
    result = solve(example("inscribed_angle") | {"text_cdl": ["IsTangentOfCircle(BC,O)"]})
    assert result.status == "invalid" and "cutting through" in result.message


def test_running_out_of_time_is_not_called_unsolved():
    assert solve(example("folded_rectangle"), timeout=1e-6).status == "timeout"


@pytest.mark.parametrize(("given", "goal"), [("Equal(x,0)", "1/x"), ("Equal(x,-4)", "Sqrt(x)")])
def test_a_goal_with_no_value_gets_no_answer(given, goal):
    result = solve({"text_cdl": [given], "goal_cdl": f"Value({goal})"})
    assert result.status == "unsolved" and "no value" in result.message
