"""The proof that is shown: the theorems that a teacher would use, for the same verdict."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.api import as_problem, solve_by
from formalgeo.cli.solve import main
from formalgeo.engine.saturation import saturate
from formalgeo.generator.problems import generate_one
from formalgeo.prover.auxiliary import SINGLES_FIRST, ConstructionSearch
from formalgeo.prover.solver import WithFallback, with_best_proof
from formalgeo.theory.library import load_theory
from formalgeo.theory.model import Stage

ROOT = Path(__file__).parents[3]
TRIANGLE = ["Shape(AB,BC,CA)"]


def polished(problem, rules=(), seconds=120, lenient=False):
    """Each is checked from the problem alone."""
    first = formalgeo.solve(problem, rules=rules, lenient=lenient)
    better = with_best_proof(as_problem(problem), first, load_theory(*rules), seconds)
    formalgeo.check(problem, json.loads(json.dumps(better.to_dict())), rules=rules)
    assert (better.status, better.conflict) == (first.status, first.conflict)
    assert (better.value, *better.values) == pytest.approx((first.value, *first.values))
    return better


@cache
def example(name):
    return polished(ROOT / "data" / f"{name}.json")


def theorems(result):
    rules = load_theory().rules
    used = dict.fromkeys((rules[step.rule], step.points) for step in result.steps if step.rule in rules)
    return sorted(rule.name for rule, _ in used if rule.stage is not Stage.DEFINITION and not rule.quiet)


def has_sines(result):
    return any(name in step.conclusion.lower() for step in result.steps for name in ("sin(", "cos(", "tan("))


def lengths(**values):
    return [f"Equal(LengthOfLine({name}),{value})" for name, value in values.items()]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("cevians", ["ceva"]),
        ("ramp", ["right_triangle_ratios"]),
        ("altitude_to_hypotenuse", ["altitude_is_mean_proportional"]),
        ("cosine_rule_angle", ["cosine_rule"]),
        ("bow_tie", ["parallels_across_a_point", "segment_addition"]),
    ],
)
def test_a_named_theorem_takes_the_place_of_a_detour(name, wanted):
    assert theorems(example(name)) == wanted


def test_a_segment_is_a_sector_less_a_triangle():
    used = theorems(example("circular_segment"))
    assert {"sector_area", "triangle_area_by_sine"} <= set(used) and "sine_rule" not in used


def test_two_heights_take_the_place_of_trigonometry():
    result = example("auxiliary/trapezoid_from_its_sides")
    assert [text.split("=")[1] for text in result.constructions] == ["Perpendicular(A,BC)", "Perpendicular(D,BC)"]
    assert theorems(result).count("pythagoras_at_right_angle") == 2 and not has_sines(result)
    assert result.method is None


def test_one_diagonal_gives_two_midlines():
    file = ROOT / "data/auxiliary/varignon.json"
    first = solve_by(WithFallback(saturate, ConstructionSearch(SINGLES_FIRST)), file, False, 120, ())
    result = formalgeo.present(file, first).result
    formalgeo.check(file, result)
    assert len(result.constructions) == 1 and theorems(result).count("midline_theorem") == 2
    assert len(result.steps) < len(first.steps)


@given(st.sampled_from([30, 45, 60]), st.sampled_from(["CAB", "BCA"]), st.permutations(["AB", "BC", "AC"]))
@settings(max_examples=12)
def test_a_set_square_needs_one_theorem_and_no_sine(degrees, angle, sides):
    givens = ["Equal(MeasureOfAngle(ABC),90)", f"Equal(MeasureOfAngle({angle}),{degrees})", *lengths(**{sides[0]: 6})]
    result = polished(
        {"construction_cdl": TRIANGLE, "text_cdl": givens, "goal_cdl": f"Value(LengthOfLine({sides[1]}))"}
    )
    assert len(theorems(result)) == 1 and not has_sines(result)


def test_a_stated_tangent_is_a_ratio_and_never_an_angle():
    givens = ["Equal(MeasureOfAngle(ABC),90)", "Equal(Tan(MeasureOfAngle(CAB)),3/4)", *lengths(AB=8)]
    result = polished({"construction_cdl": TRIANGLE, "text_cdl": givens, "goal_cdl": "Value(LengthOfLine(AC))"})
    assert result.answer == "10" and not any("atan" in step.conclusion for step in result.steps)


@pytest.mark.parametrize(
    "name", ["root_two_valid_chords", "ssa_ambiguous_side", "contra_angle_sum_190", "contra_sides_1_2_10"]
)
def test_other_verdicts_keep_their_answers_and_their_conflict(name):
    assert len(theorems(polished(ROOT / "tests/cases" / f"{name}.json"))) <= 2


def test_each_case_gets_its_own_better_proof():
    givens = ["Equal(MeasureOfAngle(CAB),30)", *lengths(AC=8, BC=5)]
    problem = {"construction_cdl": TRIANGLE, "text_cdl": givens, "goal_cdl": "Value(AreaOfTriangle(ABC))"}
    result = polished(problem)
    assert result.status == "ambiguous" and set(theorems(result)) == {"cosine_rule", "triangle_area_by_sine"}


def test_a_claim_is_not_proved_by_the_theorem_that_it_states():
    problem = json.loads((ROOT / "data/altitude_to_hypotenuse.json").read_text())
    problem["text_cdl"] = [given for given in problem["text_cdl"] if given.startswith("Perp")]
    problem["goal_cdl"] = "Equal(LengthOfLine(AD)^2,Mul(LengthOfLine(BD),LengthOfLine(DC)))"
    used = theorems(polished(problem))
    assert any("similar_by_aa" in name for name in used) and not any("mean_proportional" in name for name in used)


def test_a_text_gets_its_line_and_each_part_its_proof():
    text = "In triangle ABC, AB = AC = 13 and BC = 10. (a) Find its area. (b) Find its perimeter."
    area, _ = polished({"text": text}).parts
    assert area.answer == "60" and "heron" not in theorems(area) and len(area.constructions) == 1


@given(st.integers(0, 10_000))
@settings(max_examples=4)
def test_a_random_problem_keeps_its_answer(seed):
    polished(generate_one(load_theory(), seed, 0), lenient=True)


def test_with_no_time_the_proof_stays_as_it_is():
    file = ROOT / "data/cevians.json"
    assert polished(file, seconds=0).steps == formalgeo.solve(file).steps


def test_a_cheaper_rule_of_your_own_is_not_assumed_where_none_was(tmp_path):
    (tmp_path / "mine.rules").write_text(
        "stage textbook\nrule mine(ABC)\ncost 0\nfigure Polygon(ABC)\nthen AB = 25 * Sin(12)"
    )
    result = polished(ROOT / "data/ramp.json", rules=[tmp_path / "mine.rules"])
    assert not result.assumed_rules and theorems(result) == ["right_triangle_ratios"]


@pytest.mark.parametrize("cost", ["-1", "100", "2.5", "dear", ""])
def test_a_cost_is_a_small_whole_number(tmp_path, cost):
    (tmp_path / "mine.rules").write_text(f"rule mine(ABC)\ncost {cost}\nfigure Polygon(ABC)\nthen AB = BC")
    with pytest.raises(formalgeo.InputError, match="a cost is a whole number from 0 to 99"):
        load_theory(tmp_path / "mine.rules")


def test_the_record_beside_a_document_is_the_one_that_it_shows(tmp_path, capsys):
    def rules_of(*options):
        assert main([str(ROOT / "data/cevians.json"), "--json", *options]) == 0
        return {step["rule"] for step in json.loads(capsys.readouterr().out)["steps"]}

    assert rules_of("--markdown", str(tmp_path / "proof.md")) == {"given", "ceva", "algebra"}
    assert "Ceva" in (tmp_path / "proof.md").read_text()
    assert "ceva" not in rules_of()
