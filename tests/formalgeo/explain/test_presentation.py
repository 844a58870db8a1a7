from dataclasses import replace
from xml.etree import ElementTree

import pytest

from formalgeo import Problem, present, solve
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.realisation.audit import false_steps
from formalgeo.realisation.fitting import fit
from formalgeo.theory.library import load_theory
from tests.conftest import case, example
from tests.formalgeo.prover.test_verdicts import EXAMPLES

HOSTILE = "</title><script>alert(1)</script> $\\input{x}_*& [a](b) 三"


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_step_holds_on_fitted_coordinates(name):
    setting = Interpretation(Problem.from_dict(example(name)), load_theory())
    placement, to_scale = fit(setting)
    assert to_scale and false_steps(setting, placement, solve(example(name)).steps) == []


def test_the_audit_notices_a_false_step():
    setting = Interpretation(Problem.from_dict(example("ladder")), load_theory())
    false = replace(solve(example("ladder")).steps[-1], conclusion="Equal(LengthOfLine(AB),6.01)")
    assert false_steps(setting, fit(setting).placement, [false]) == [false]


def test_givens_that_do_not_fit_are_drawn_not_to_scale():
    assert "Not to scale" in present(case("contra_sides_1_2_10")).svg()
    assert "Not to scale" not in present(example("heron")).svg()


def test_a_figure_that_cannot_be_placed_is_not_drawn():
    # BD lies inside the triangle ACE, so it cannot cross the side CE.
    figure = ["Collinear(ABC)", "Collinear(ADE)", "Collinear(BFD)", "Collinear(CFE)"]
    shown = present({"construction_cdl": figure, "text_cdl": [], "goal_cdl": "Value(LengthOfLine(AB))"})
    assert "No figure was found" in shown.svg() and "polyline" not in shown.svg()
    assert "No figure was found" in shown.html()


def test_a_proof_in_ordinary_notation():
    text = present(example("ladder")).text()
    assert "AB ⊥ CB" in text and "Pythagoras" in text
    assert "∠ABC = 90°" not in text  # folded into the perpendicular


@pytest.mark.parametrize(
    "problem",
    [*map(example, EXAMPLES[::4]), case("ssa_ambiguous_side"), case("under_two_sides"), {"goal_cdl": "Value(α)"}],
)
def test_drawings_are_well_formed_and_name_every_point(problem):
    shown = present(problem | {"id": HOSTILE})
    labels = {node.text for node in ElementTree.fromstring(shown.svg()).iter("{http://www.w3.org/2000/svg}text")}
    assert set(shown._setting.figure.incidence.points) <= labels
    assert "<script" not in shown.html() and "<script" not in shown.markdown().replace("\\<", "")
