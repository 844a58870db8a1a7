"""Circles whose radii and chords are not drawn. Each given and each answer is measured on the sketch."""

import pytest

from formalgeo import Problem, solve
from formalgeo.generator.problems import placement_of
from formalgeo.generator.special import ring, sketch
from formalgeo.language.parser import parse_term
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.theory.library import load_theory

ON = ring(A=0, B=60, C=150, D=270) | {"O": 0}
TOUCHING = ["IsTangentOfCircle(PA,O)", "IsTangentOfCircle(PB,O)"]


def circle(segments, **more):
    return sketch(ON | more, segments, [{"centre": "O", "points": "ABCD"}])


def meet(first, second):
    a, b, c, d = (ON[point] for point in first + second)
    return a + (b - a) * ((c - a).conjugate() * (d - c)).imag / ((b - a).conjugate() * (d - c)).imag


CORNER = 2 * ON["A"] * ON["B"] / (ON["A"] + ON["B"])
ARCS = ["Equal(MeasureOfArc(OAB),60)", "Equal(MeasureOfArc(OBC),90)", "Equal(MeasureOfArc(OCD),120)"]
RADIUS = "Equal(RadiusOfCircle(O),6)"


@pytest.mark.parametrize(
    ("figure", "givens", "goal"),
    [
        (circle("BC OB"), ["Equal(MeasureOfAngle(OBC),45)"], "MeasureOfArc(OBC)"),
        (circle("PA PB", P=CORNER), [*TOUCHING, RADIUS, ARCS[0]], "LengthOfLine(PA)"),
        (circle("PA PB PO", P=CORNER), [*TOUCHING, ARCS[0]], "MeasureOfAngle(APO)"),
        (circle("AC BD", E=meet("AC", "BD")), [*ARCS, RADIUS], "LengthOfLine(AE)"),
        (circle("EC ED", E=meet("BC", "DA")), [*ARCS, RADIUS], "LengthOfLine(EB)"),
    ],
)
def test_the_answer_is_what_the_sketch_measures(figure, givens, goal):
    data = {"sketch": figure, "text_cdl": givens, "goal_cdl": f"Value({goal})"}
    measured = float(placement_of(Interpretation(Problem.from_dict(data), load_theory())).value(parse_term(goal)))
    assert solve(data).value == pytest.approx(min(measured, 360 - measured))


def test_the_area_of_a_cyclic_quadrilateral_follows_from_its_sides():
    givens = [f"Equal(LengthOfLine({side}),{size})" for side, size in {"AB": 7, "BC": 15, "CD": 24, "DA": 20}.items()]
    data = {"sketch": circle("AB BC CD DA"), "text_cdl": givens, "goal_cdl": "Value(AreaOfQuadrilateral(ABCD))"}
    assert solve(data).answer == "234"


def test_an_isosceles_trapezoid_may_be_drawn_with_its_legs_crossed():
    figure = sketch({"A": 8 + 6j, "B": 0, "C": 10, "D": 2 + 6j, "E": 5 + 3.75j}, "AEB BC CED DA")
    givens = ["IsoscelesTrapezoid(ABCD)", "Equal(MeasureOfAngle(EBC),39)"]
    result = solve({"sketch": figure, "text_cdl": givens, "goal_cdl": "Value(MeasureOfAngle(EDA))"})
    assert result.answer == "39" and "crossed trapezoid" in result.warnings[0]
