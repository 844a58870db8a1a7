"""Words alone: the reader goes first, the model restates what it refuses, and that is never called solved."""

import json

import pytest

import formalgeo
from hypergnet.__main__ import main
from hypergnet.adviser.examples import EXAMPLES
from hypergnet.adviser.fidelity import departures
from tests.support.scripted import scripted

from .dialogue import ISOSCELES, TOPICS, A, prompt, reading

GRAZES = "PT just grazes circle O at T."
TEXT = f"{GRAZES} OP = 25 and OT = 7. Find PT."
TOUCHES = "PT is tangent to circle O at T."
PLAIN = TEXT.replace(GRAZES, TOUCHES)


def restate(words):
    return {"restated": words}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (PLAIN, "solved"),
        ("An isosceles triangle has sides 5 and 8. Find its perimeter.", "ambiguous"),
        ("In triangle ABC, AB = 2, BC = 3 and AC = 9. Find its area.", "contradiction"),
        ("In the figure, AB = 3 and BC = 4. Find AC.", "invalid"),
    ],
)
def test_the_reader_goes_first(advise, text, status):
    record = advise(text)
    assert (record["status"], record["formalised_by"], record["sent"]) == (status, "user", [])


def test_only_the_refused_sentence_is_restated_and_the_answer_is_conditional(advise):
    record = advise(f"{TEXT} (A) 24 (B) 4321 (C) 26", restate(f"{TOUCHES} Find PT."))
    assert prompt(record).endswith(f'RESTATE: "{GRAZES}"') and "'grazes' is not understood" in prompt(record)
    assert (record["status"], record["checked"], record["on_reading"]) == ("unsolved", False, "24")
    assert record["formal_problem"]["text"].startswith(PLAIN) and record["conditional"]["result"]["choice"] == "A"
    assert "4321" not in json.dumps([request["messages"] for request in record["sent"]])


def test_the_readers_refusal_and_the_solvers_verdict_go_back(advise):
    tries = "PT kisses circle O at T.", "T is on circle O.", PLAIN
    record = advise(TEXT, *map(restate, tries))
    assert "'kisses' is not understood" in prompt(record, 1) and "does not fix PT" in prompt(record, 2)
    assert [entry["phrase"] for entry in record["restatements"]] == [GRAZES, tries[0], TEXT]
    assert (record["on_reading"], record["rounds"], record["restatements"][-1]["refusal"]) == ("24", 2, None)
    assert len({len(request["messages"]) for request in record["sent"]}) == 1
    assert [entry["role"] for entry in record["transcript"]].count("system") == 1


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (restate("PT is tangent to circle O at T. PT = 24."), "does not have 24"),
        (restate("PT is tangent to circle O at T. PT = 7."), "states the answer"),
        (restate(["PT is tangent."]), "must be a string"),
        (restate("PT is tangent to circle O at T. Line P T, line O T, line O P."), ""),
        ("PT is tangent to circle O at T.", "no valid JSON"),
    ],
)
def test_after_the_last_round_the_model_may_guess(advise, reply, why):
    record = advise(f"{TEXT} (A) 1 (B) 4321 (C) 2", reply, {"answer": "24"}, options=["--rounds", 0])
    assert why in record["restatements"][0]["refusal"] and "'grazes' is not understood" in record["message"]
    assert (record["conditional"], record["unverified"]["value"]) == (None, 24)
    assert prompt(record).endswith(f'PROBLEM: "{TEXT}"') and len(record["sent"][-1]["messages"]) == 2
    assert advise(TEXT, reply, options=["--rounds", 0, "--no-fallback"])["unverified"] is None


RUG = "Problem 3. A rectangular rug is 2 m long and 50 cm wide. What area does it hide, to 1 decimal place? [4 marks]"


@pytest.mark.parametrize(
    ("text", "restated", "why"),
    [
        (RUG, "A rectangle is two metres long and 50 centimetres wide. Find its area.", ""),
        (RUG, "A rectangle is 2 m long. Find its area.", "leaves out 50"),
        (RUG, "A rectangle is 2 m long and 50 cm wide, with a diagonal of sixty. Find its area.", "not have 60"),
        (RUG, "A rectangle is 2 m long and 50 m wide. Find its area.", "50 in another unit"),
        (RUG, "A rectangle is 2 m long and 50 cm wide. Find its perimeter.", "about area"),
        (RUG, "A rectangle is 2 m long and 50 cm wide. Find its area. Find its diagonal.", "more questions"),
        (RUG, "A right triangle has legs of 2 m and 50 cm. Find its area.", "leaves out the rectangle"),
        (TEXT, f"{TOUCHES} PO = 25 and TO = 7. What is the length of TP?", ""),
        (TEXT, f"{TOUCHES} OP = 7 and OT = 25. Find PT.", "OP another value"),
        (TEXT, PLAIN.replace("Find PT", "Find OP"), "about PT"),
        (TEXT, PLAIN.replace("Find PT", "Prove that PT < OP"), "stay a proof"),
        ("A rug is a disc of radius 7. Find its area. Take π = 22/7.", "A circle has radius 7. Find its area.", "π"),
    ],
)
def test_departures_from_the_text(text, restated, why):
    said = " ".join(departures(text, restated))
    assert why in said and bool(said) == bool(why)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_keeps_to_its_text_and_is_solved(example):
    restated = example.text.replace(example.phrase or example.text, example.restated)
    assert not departures(example.text, restated) and formalgeo.solve(restated).status == "solved"


def test_a_text_that_is_read_but_not_solved_keeps_the_solvers_verdict(advise):
    record = advise("In triangle ABC, angle A is 50°. Find angle C.", TOPICS, reading(A, ISOSCELES))
    assert record["status"] == "unsolved" and "does not fix" in record["message"] and record["witnesses"]
    assert record["on_reading"] == "65"


@pytest.mark.parametrize(
    ("text", "restated", "answer"),
    [
        (TEXT, TOUCHES, "24"),
        (
            "An isosceles triangle boasts sides 5 and 8. Find its perimeter.",
            "An isosceles triangle has sides 5 and 8.",
            "18 or 21",
        ),
        ("A square boasts side 5. Find (a) its area, (b) its perimeter.", "A square has side 5.", "as above"),
    ],
)
def test_the_terminal_says_whose_problem_was_answered(capsys, text, restated, answer):
    with scripted(restate(restated)) as server:
        assert main(["advise", "--text", text, "--endpoint", server.url, "--model", "m"]) == 1
    said = capsys.readouterr().out
    assert f"NOT PROVED: the answer is {answer} if\n  the model read your words rightly" in said and restated in said
    assert "problem: unsolved" in said and ": solved" not in said and "Answer:" not in said
