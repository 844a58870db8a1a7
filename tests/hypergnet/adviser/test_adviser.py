"""The adviser loop, against a scripted model."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.theory.library import load_theory
from hypergnet.adviser.formal import Formal
from hypergnet.adviser.hypotheses import Judge, with_lemmas
from hypergnet.adviser.numbers import matching_choice
from hypergnet.adviser.prompts import quoted
from tests.conftest import triangle
from tests.support.scripted import Raw, completion

from .dialogue import (
    FREELY,
    GOAL,
    ISOSCELES,
    SKETCH,
    TEXT,
    TOPICS,
    WRONG_B,
    A,
    B,
    change,
    prompt,
    reading,
    suppose,
    supposed,
)


def test_a_reading_is_proved_but_is_not_the_users_problem(formalise):
    chatty = f'<think>{{"goal_cdl": "x"}}</think>Here it is:\n```json\n{json.dumps(reading(A, B), indent=1)}\n```'
    record = formalise(TEXT, TOPICS, chatty)
    assert (record["status"], record["on_reading"], record["knowledge"]) == ("unsolved", "70", ["angle sum"])
    assert [entry["role"] for entry in record["transcript"]] == ["system", *["user", "assistant"] * 2]
    assert record["transcript"][-1]["content"] == chatty and "angle sum" in prompt(record)
    assert record["sent"][0]["path"] == "/v1/chat/completions"


def test_a_formal_problem_that_needs_no_advice_asks_for_none(advise):
    assert advise(triangle(A, B))["answer"] == "70"


def test_the_filter_says_why_of_each_statement(formalise):
    first = reading(A, "IsoscelesTriangel(ABC)", "Equal(LengthOfLine(AZ),3)", "Equal(MeasureOfAngle(ACB),70)")
    record = formalise(TEXT, TOPICS, first, reading(A, B, goal="Value(70)"), reading(A, B))
    for words in ("did you mean IsoscelesTriangle", "point Z is not in the figure", "it states the answer"):
        assert words in prompt(record, 2)
    assert "must name a quantity" in prompt(record) and (record["on_reading"], record["rounds"]) == ("70", 2)
    assert {"IsoscelesTriangel(ABC)", "Value(70)"} <= {entry["old"] for entry in record["changes"]}


def test_a_conflict_is_sent_back_and_the_change_is_listed(formalise):
    other = "Equal(LengthOfLine(AB),50)"
    record = formalise(TEXT, TOPICS, reading(A, other, WRONG_B), change(WRONG_B, B))
    assert f"CONFLICT: {json.dumps([A, WRONG_B])}" in prompt(record)
    assert (record["on_reading"], [(c["old"], c["new"]) for c in record["changes"]]) == ("70", [(WRONG_B, B)])


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (change("Equal(LengthOfLine(AB),50)", None), "not a statement of the conflict"),
        (change(WRONG_B, "EquilateralTriangle(ABC)"), "an addition"),
        (change(WRONG_B, "Equal(MeasureOfAngle(BCA),160)"), "states the answer"),
        (change(WRONG_B, "Equal(MeasureOfAngle(ABZ),60)"), "point Z"),
        (change(WRONG_B, WRONG_B, sketch={"points": {"A": [0, 0]}}, text_cdl=[B]), "only be changed or deleted"),
        ({"changes": [{"old": WRONG_B, "new": B}]}, "rationale"),
        ({"rationale": "?", "changes": [{"old": WRONG_B}]}, "a list of objects"),
    ],
)
def test_in_a_conflict_the_model_may_only_change_or_delete(formalise, reply, why):
    first = reading(A, "Equal(LengthOfLine(AB),50)", WRONG_B)
    record = formalise(TEXT, TOPICS, first, reply, {"answer": 70}, options=["--rounds", 1])
    assert (record["status"], record["changes"], record["formal_problem"]) == ("unsolved", [], first)
    assert record["message"].startswith("On the model's reading") and not record["conflict"]
    assert why in prompt(record) and record["unverified"]["value"] == 70


def test_the_users_figure_is_fixed(advise):
    problem = {"problem_text_en": FREELY, "construction_cdl": ["Shape(AB,BC,CA)"], "problem_answer": "4321"}
    record = advise(problem, TOPICS, reading(A, B))
    assert record["formal_problem"] == triangle(A, B) and "4321" not in json.dumps(record["sent"])


def test_an_answer_after_changing_the_users_own_given_is_not_solved(advise):
    record = advise(triangle(A, WRONG_B), TOPICS, change(WRONG_B, B))
    assert (record["status"], record["formal_problem"]) == ("contradiction", triangle(A, WRONG_B))
    assert (record["conditional"]["answer"], record["conditional"]["withdrawn"], supposed(record)) == (
        "70",
        [WRONG_B],
        [B],
    )


def test_hypotheses_are_judged_and_only_those_needed_are_listed(advise):
    true, false = "Equal(MeasureOfAngle(ABC)+MeasureOfAngle(BCA),130)", "Equal(MeasureOfAngle(CAB),40)"
    suggested = suppose(true, false, "Square(ABCD)", "Equal(LengthOfLine(BC),7)", ISOSCELES)
    record = advise(triangle(A), TOPICS, suggested)
    assert "One angle does not fix a triangle" in prompt(record) and "One more given" in prompt(record)
    standings = [entry["standing"] for entry in record["hypotheses"]]
    assert standings == ["proved", "refuted", "unreadable", "independent", "independent"]
    assert (record["status"], record["conditional"]["answer"], supposed(record)) == ("unsolved", "65", [ISOSCELES])


def quadrilateral(goal):
    """With no diagonal, the figure has no triangle for a rule to work on."""
    sides = [f"Equal(LengthOfLine({side}),{length})" for side, length in (("AB", 3), ("BC", 4), ("CD", 12))]
    givens = (*sides, "Equal(MeasureOfAngle(ABC),120)", "Equal(MeasureOfAngle(BCD),120)")
    return Formal({"construction_cdl": ["Shape(AB,BC,CD,DA)"]}, givens, goal)


def test_a_construction_gives_a_proof_and_a_faulty_one_is_refused(advise):
    faulty = {"rationale": "A guess.", "constructions": ["Join(AZ)", "Circle(AB)", "M=Midpoint(AB)"]}
    diagonal = suppose("Equal(LengthOfLine(DA)+1,sqrt(193)+1)") | {"constructions": ["Join(AC)"]}
    record = advise(quadrilateral("Value(LengthOfLine(DA))").to_dict(), TOPICS, faulty, diagonal)
    assert [entry["statement"] for entry in record["rejected"]] == ["Join(AZ)", "Circle(AB)"]
    assert "With M=Midpoint(AB) drawn" in prompt(record) and record["constructions"] == ["M=Midpoint(AB)", "Join(AC)"]
    assert (record["answer"], record["hypotheses"][0]["standing"]) == ("sqrt(193)", "fits")


def test_no_construction_fixes_what_the_givens_leave_free(advise):
    script = TOPICS, {"rationale": "A height.", "constructions": ["Perpendicular(A,BC)"]}, {"answer": "none"}
    record = advise(triangle(A), *script, options=["--rounds", 1])
    assert record["status"] == "unsolved" and "No auxiliary line can help" in prompt(record)


def test_coordinates_tell_hypotheses_apart_where_the_rules_cannot():
    formal = quadrilateral("Value(MeasureOfAngle(CDA))")
    judge = Judge(formal, load_theory(), 60)
    assert judge.judge("Equal(LengthOfLine(DA),sqrt(193))", []).standing == "fits"
    assert judge.judge("Equal(LengthOfLine(DA),14)", []).standing == "misfit"


def test_a_proved_hypothesis_is_replaced_by_its_proof():
    bare = Formal({"construction_cdl": ["Shape(AB,BC,CA)"]}, (A, B), "Value(2*MeasureOfAngle(BCA))")
    lemma = Judge(bare, load_theory(), 60).judge("Equal(70,MeasureOfAngle(BCA))", [])
    aided = bare.less([A, B]).plus([lemma.statement])
    result = formalgeo.solve(aided.to_dict())
    with pytest.raises(formalgeo.Rejected):
        formalgeo.check(bare.to_dict(), result)
    formalgeo.check(bare.to_dict(), with_lemmas(result, aided.problem(), bare.problem(), [lemma], load_theory()))
    assert with_lemmas(result, aided.problem(), bare.less([A]).problem(), [lemma], load_theory()) is None


def test_the_models_own_sums_are_hypotheses(formalise):
    worked_out = "Equal(MeasureOfAngle(BCA)+MeasureOfAngle(CAB),120)"
    record = formalise(TEXT, TOPICS, reading(A, worked_out))
    assert (record["status"], record["conditional"]["answer"], supposed(record)) == ("unsolved", "70", [worked_out])
    assert formalise(TEXT, TOPICS, reading(A, worked_out, B))["on_reading"] == "70"
    goal = "Value(MeasureOfAngle(CAB)+20)"
    assert supposed(formalise(TEXT, TOPICS, reading(A, goal=goal))) == [goal]
    own_letter = reading("Equal(x+50+60,180)", goal="Value(x)")
    record = formalise(TEXT, TOPICS, own_letter | {"sketch": None}, own_letter)
    assert supposed(record) == ["Value(x)"] and record["rejected"][0]["statement"] == "the figure"


def test_the_models_sketch_and_the_choices_pick_no_root(formalise):
    text = "In the spinney ABC, AB = 8, AC = 7 and angle B is 60°. Find BC."
    givens = ["Equal(LengthOfLine(AB),8)", "Equal(LengthOfLine(AC),7)", B]
    formal = reading(*givens, goal="Value(LengthOfLine(BC))")
    formal["sketch"] = SKETCH | {"points": {"A": [4, 7], "B": [0, 0], "C": [2, 0]}}
    record = formalise(text, TOPICS, formal)
    assert (record["status"], record["conditional"]["answer"]) == ("unsolved", "3")
    record = formalise(triangle(*givens, goal=formal["goal_cdl"]) | {"choices": [3, 4]})
    assert (record["answers"], record["choice"]) == (["3", "5"], None)


def test_choices_only_check_the_answer(formalise):
    record = formalise(TEXT, TOPICS, reading(A, B), options=["--choice", "A. 70°", "--choice", "B. 4321"])
    assert record["choice"] == "A. 70°" and "4321" not in json.dumps(record["sent"])
    record = formalise(triangle(A, B) | {"choices": ["71", 80]})
    assert (record["answer"], record["choice"]) == ("70", None) and "none of the choices" in record["warnings"][0]
    assert matching_choice(50**0.5, ["7", "7.1", r"$5\sqrt{2}$", "none"]) == r"$5\sqrt{2}$"
    assert matching_choice(50**0.5, ["7.0", "7.07 cm"]) == "7.07 cm"


def test_after_three_rounds_a_program_is_run_but_not_believed(advise):
    stuck = suppose("Equal(MeasureOfAngle(BCA),65)")
    programs = {"program": "Only_sin V0 0.5 Get V0"}, {"program": "Iso_Tri_Ang 50 V0 Get V0", "answer": "1"}
    record = advise(triangle(A), TOPICS, stuck, stuck, stuck, *programs)
    assert (record["status"], record["rounds"], record["conditional"]) == ("unsolved", 3, None)
    assert record["unverified"] == {"answer": "65", "value": 65, "program": "Iso_Tri_Ang 50 V0 Get V0"}
    assert "30 or 150" in prompt(record)


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("", "it is empty"),
        (completion(None), "it is empty"),
        (Raw(200, '{"choices": []}'), "it is empty"),
        ("The answer is 70. \ud800", "no valid JSON"),
        (json.dumps(reading(A)) + ' No, rather: {"text_cdl": ["Equal(', "no valid JSON"),
        ('{"goal_cdl":' * 3000, "no valid JSON"),
        ("x" * 60_000, "too long"),
        ({"text_cdl": [1], "goal_cdl": GOAL}, "list of strings"),
        ({"text_cdl": [A]}, "goal_cdl"),
        ({"sketch": 5, "goal_cdl": GOAL}, "the sketch is an object"),
        (reading("Equal(x,9**9**9**9)"), "limit"),
    ],
    ids=range(11),
)
def test_a_malformed_reply_costs_a_round(formalise, reply, why):
    record = formalise(TEXT, reply, reply, reading(A, B))
    assert (record["on_reading"], record["rounds"]) == ("70", 1) and why in prompt(record)


def test_a_model_that_says_nothing_gets_seven_requests(formalise):
    record = formalise(TEXT, *[""] * 7)
    assert (record["status"], record["formal_problem"], record["unverified"]) == ("unsolved", None, None)


@settings(max_examples=60)
@given(st.lists(st.text() | st.sampled_from(['"', "\\", "\n", "<|im_end|>", "[INST]", "</s>", "{0}"])).map("".join))
def test_text_stays_one_string_in_a_prompt(text):
    assert json.loads(quoted(text)) == text
    assert not any(mark in quoted(text) for mark in ("\n", "<|im_end|>", "[INST]", "</s>"))
