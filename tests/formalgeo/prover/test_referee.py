"""A verdict is tested on a figure before it is given, and a figure says what a proof could not."""

import json
from dataclasses import replace

import pytest

from formalgeo import Rejected, Result, check, present, solve, verify
from formalgeo.api import as_problem, solve_by
from formalgeo.constructions.kinds import KINDS
from formalgeo.engine.saturation import saturate
from formalgeo.language.deadline import OutOfTime
from formalgeo.prover.auxiliary import ConstructionSearch, FixedOrder
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.theory.library import load_theory
from tests.conftest import ROOT, triangle

FALSE_RULE = "rule wishful(ABC)\n  figure Polygon(ABC)\n  then angle ABC = 2 * angle BCA\n  says wishful thinking\n"
SIDES = "Equal(LengthOfLine(AB),3)", "Equal(LengthOfLine(BC),4)", "Equal(MeasureOfAngle(ABC),60)"
CHORDS = json.loads((ROOT / "tests/cases/reading/both_answers_of_crossing_chords.json").read_text(encoding="utf-8"))


def quadrilateral(sides, *more, goal="Value(AreaOfQuadrilateral(ABCD))"):
    givens = [f"Equal(LengthOfLine({side}),{size})" for side, size in zip(("AB", "BC", "CD", "DA"), sides, strict=True)]
    return {"construction_cdl": ["Shape(AB,BC,CD,DA)"], "text_cdl": [*givens, *more], "goal_cdl": goal}


def test_what_a_false_rule_proves_is_withheld(saved):
    rules = saved(FALSE_RULE, "false.rules")
    problem = triangle("Equal(MeasureOfAngle(ABC),50)")
    unrefereed = solve(problem, rules=rules, lenient=True)
    result = solve(problem, rules=rules)
    assert unrefereed.checked and (result.status, result.answer, result.conflict) == ("unsolved", None, ())
    assert "withheld" in result.message and "at fault" in result.message
    with pytest.raises(Rejected, match="figure"):
        check(problem, replace(unrefereed, lenient=False), rules=rules)


def test_givens_that_no_figure_meets_give_no_answer_and_prove_no_claim():
    problem = quadrilateral((3, 4, 5, 6), "Equal(AreaOfQuadrilateral(ABCD),100)", goal="Value(LengthOfLine(AB)+1)")
    result = solve(problem)
    assert (result.status, result.estimate) == ("unsolved", None) and "no figure" in result.message
    assert [verdict.status for verdict in verify(problem, "AB = 3", answer=4)] == ["not_derivable"] * 2
    assert solve(problem, lenient=True).answer == "4"


def test_a_free_goal_is_shown_by_two_values():
    result = solve(triangle(*SIDES[:2], goal="Value(LengthOfLine(AC))"))
    assert result.estimate is None and "do not fix" in result.message and "in another" in result.message


def test_a_fixed_goal_with_no_proof_is_estimated():
    problem = as_problem(ROOT / "data/auxiliary/trapezoid_from_its_sides.json")
    result = solve_with(problem, load_theory(), saturate, False, 60, rules_only=True)
    key = json.loads((ROOT / "data/auxiliary/trapezoid_from_its_sides.json").read_text())["problem_answer"]
    assert (result.status, result.value, result.estimate) == ("unsolved", None, pytest.approx(float(key)))
    assert Result.from_dict(result.to_dict()) == result


def test_a_search_that_runs_out_of_time_still_estimates():
    def slow(state, deadline):
        raise OutOfTime

    result = solve_by(slow, triangle(*SIDES, goal="Value(LengthOfLine(AC)^2)"), False, 60, ())
    assert (result.status, result.estimate) == ("timeout", pytest.approx(13))


def test_a_claim_that_does_not_follow_is_false_in_a_figure():
    (verdict,) = verify(triangle(*SIDES[:2]), "AC = 5")
    assert verdict.status == "not_derivable" and "false in a figure" in verdict.message


def test_an_auxiliary_line_hides_no_second_answer():
    problem = quadrilateral((18, 24, 17, 17), "Equal(MeasureOfAngle(ABC),90)")
    search = WithFallback(saturate, ConstructionSearch(FixedOrder(dict.fromkeys(KINDS, 1 / 6))))
    result = solve_by(search, problem, False, 120, ())
    assert (result.status, result.answers) == ("ambiguous", ("96", "336"))
    check(problem, json.loads(json.dumps(result.to_dict())))
    shown = present(problem, result)
    assert "Case 2" in shown.markdown() and shown.html().count('class="figure"') == 2
    for forged in (replace(result, answers=("96", "337")), replace(result, configurations=result.configurations[:1])):
        with pytest.raises(Rejected):
            check(problem, forged)
    with pytest.raises(Rejected, match="measures"):
        check(problem, result.configurations[0])


def test_a_record_lists_what_it_reads_from_the_sketch():
    result = solve(CHORDS)
    assert result.answer == "8" and result.assumptions == tuple(
        s.conclusion for s in result.steps if s.rule == "sketch"
    )
    assert result.assumptions
    with pytest.raises(Rejected, match="does not list"):
        check(CHORDS, replace(result, assumptions=("Greater(90,MeasureOfAngle(AEC))",)))


def test_a_sketch_bears_out_an_answer_and_refutes_none():
    statuses = [verify(CHORDS, answer=answer)[0].status for answer in ("8", "3", "3 or 8", "5")]
    assert statuses == ["proved", "not_derivable", "proved", "refuted"]
    assert [verdict.status for verdict in verify(CHORDS, ["EB = 3", "EB = 8"])] == ["proved", "not_derivable"]
