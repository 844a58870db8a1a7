"""Theorems written out, as goals and as claims."""

import re

import pytest

from formalgeo import check, solve, verify
from formalgeo.generator.special import ring, sketch

TRIANGLE = sketch({"A": 3 + 7j, "B": 0, "C": 10}, "AB BC CA")
CEVIAN = sketch({"A": 3 + 7j, "B": 0, "C": 10, "D": 5.5}, "AB BDC CA AD")
TRANSVERSAL = sketch({"A": 4j, "B": 0, "C": 4, "F": 2j, "E": 3 + 1j, "D": 6}, "AFB BCD AEC FED")
CEVIANS = sketch({"A": 6j, "B": 0, "C": 6, "D": 3, "E": 3 + 3j, "F": 3j, "P": 2 + 2j}, "AFB BDC CEA APD BPE CPF")
CYCLIC = sketch(ring(A=0, B=50, C=140, D=270) | {"O": 0}, "AB BC CD DA AC BD", [{"centre": "O", "points": "ABCD"}])


def equation(text):
    return "Equal({},{})".format(*re.sub(r"\b([A-Z]{2})\b", r"LengthOfLine(\1)", text).split("="))


@pytest.mark.parametrize(
    ("figure", "text", "rule"),
    [
        (TRIANGLE, "Cos(MeasureOfAngle(BAC)) = (AB^2 + AC^2 - BC^2) / (2*AB*AC)", "cosine_rule"),
        (TRIANGLE, "16*AreaOfTriangle(ABC)^2 = (AB+BC+CA) * (AB+BC-CA) * (AB-BC+CA) * (BC+CA-AB)", "heron"),
        (CEVIAN, "AB^2*DC + AC^2*BD = (BD+DC) * (AD^2 + BD*DC)", "stewart"),
        (TRANSVERSAL, "AF*BD*CE = FB*DC*EA", "menelaus"),
        (CEVIANS, "AF/FB * BD/DC * CE/EA = 1", "ceva"),
        (CYCLIC, "AC*BD = AB*CD + BC*DA", "ptolemy"),
    ],
)
def test_a_theorem_written_out_is_proved_by_that_theorem(figure, text, rule):
    problem = {"sketch": figure, "goal_cdl": equation(text)}
    result = solve(problem)
    assert result.answer == "true" and rule in {step.rule for step in result.steps} and len(result.steps) < 5
    check(problem, result)
    assert verify(problem | {"goal_cdl": "Value(LengthOfLine(AB))"}, equation(text))[0].status == "proved"


@pytest.mark.parametrize(
    ("figure", "text"),
    [(TRIANGLE, "BC^2 = AB^2 + AC^2 + 2*AB*AC*Cos(MeasureOfAngle(BAC))"), (TRANSVERSAL, "AF*BD*CE = 2*FB*DC*EA")],
)
def test_a_theorem_written_wrongly_is_not(figure, text):
    problem = {"sketch": figure, "goal_cdl": equation(text)}
    assert solve(problem).status == "unsolved" and verify(problem, equation(text))[0].status != "proved"
