"""Every form of problem that `solve` takes."""

import json
import re

import pytest
from PIL import Image

import formalgeo
from formalgeo.readers.files import Entry
from formalgeo.theory.library import load_theory
from hypergnet.__main__ import main
from hypergnet.adviser.question import question_of
from tests.conftest import triangle
from tests.support.scripted import scripted

from .dialogue import (
    FREELY,
    ISOSCELES,
    SKETCH,
    TOPICS,
    A,
    B,
    change,
    prompt,
    reading,
    suppose,
    supposed,
)

CLAUSES = ["line A B", "line B C", "line C A"]


def forms(*angles):
    return {
        "problem_text": "Find the angle at C.",
        "text_logic_form": ["Find(MeasureOf(Angle(A,C,B)))"],
        "diagram_logic_form": [f"Equals(MeasureOf(Angle({','.join(name)})), {value})" for name, value in angles],
        "line_instances": SKETCH["segments"],
        "point_positions": SKETCH["points"],
    }


def every_form(*angles):
    """The triangle with these angles, and angle C to find."""
    givens = [f"Equal(MeasureOfAngle({name}),{value})" for name, value in angles]
    said = [f"∠{name} = {value}°" for name, value in angles]
    text = ", ".join(said) + ". Find ∠ACB."
    return {
        "cdl": triangle(*givens),
        "sketch": reading(*givens),
        "words and sketch": {"text": text, "sketch": SKETCH},
        "words and cdl": {"problem_text_en": text, "construction_cdl": ["Shape(AB,BC,CA)"]},
        "clauses": {"text": "Find ∠ACB.", "clauses": CLAUSES + said, "positions": SKETCH["points"]},
        "clauses in the text": ", ".join([*CLAUSES, text]),
        "logic forms": forms(*angles),
    }


FORMS = pytest.mark.parametrize("form", every_form())


@FORMS
def test_what_the_solver_can_do_alone_needs_no_model(advise, form):
    record = advise(every_form(("CAB", 50), ("ABC", 60))[form])
    assert (record["answer"], record["formalised_by"]) == ("70", "user")


@FORMS
def test_the_model_advises_on_each_form_and_sees_no_key(advise, form):
    problem = every_form(("CAB", 50))[form]
    if isinstance(problem, dict):
        problem |= {"answer": "4321", "problem_answer": "4321", "choices": ["4321", "65"], "id": "4321"}
    record = advise(problem, TOPICS, suppose(ISOSCELES))
    assert (record["status"], record["conditional"]["answer"], supposed(record)) == ("unsolved", "65", [ISOSCELES])
    assert "Equal(MeasureOfAngle(" in prompt(record) and "4321" not in json.dumps(
        [r["messages"] for r in record["sent"]]
    )


@FORMS
def test_a_given_of_the_users_is_changed_only_conditionally(advise, form):
    problem = every_form(("CAB", 50), ("ABC", 160))[form]
    asked = advise(problem, TOPICS, "", {"answer": 1}, options=["--rounds", 1])
    conflict = json.loads(prompt(asked, 1).partition("CONFLICT: ")[2].partition("\n")[0])
    (old,) = [given for given in conflict if "160" in given]
    assert all(re.fullmatch(r"Equal\(MeasureOfAngle\([ABC]{3}\),[0-9]+\)", given) for given in conflict)
    record = advise(problem, TOPICS, change(old, old.replace("160", "60")))
    assert (record["status"], record["conditional"]["answer"], record["conditional"]["withdrawn"]) == (
        "contradiction",
        "70",
        [old],
    )


@pytest.mark.parametrize("figure", [{"sketch": SKETCH}, {"clauses": CLAUSES, "positions": SKETCH["points"]}])
@pytest.mark.parametrize("text", [FREELY, FREELY.replace("How wide does C open?", "Find ∠ACB.")])
def test_words_that_the_solver_refuses_are_read_by_the_model_on_the_users_figure(advise, figure, text):
    other = {"points": {"A": [0, 0], "B": [1, 0], "C": [0, 1]}, "segments": SKETCH["segments"]}
    record = advise({"text": text, **figure}, TOPICS, reading(A, B) | {"sketch": other})
    assert (record["on_reading"], record["formalised_by"]) == ("70", "model") and text in prompt(record, 0)
    assert record["formal_problem"]["sketch"]["points"] == SKETCH["points"]


def test_a_geometry3k_folder_is_taken_by_its_name_or_by_a_file(advise, saved, tmp_path):
    (tmp_path / "2401").mkdir()
    saved(forms(("CAB", 50), ("ABC", 60)), "2401/logic_form.json")
    data = saved({"problem_text": "Find the angle at C.", "choices": ["60", "70"], "answer": "A"}, "2401/data.json")
    for path in (data.parent, data):
        record = advise(path)
        assert (record["problem"], record["answer"], record["choice"]) == ("2401", "70", "70")


def test_faulty_logic_forms_are_invalid_unless_a_picture_can_be_read_instead(advise, saved, tmp_path):
    problem = saved(forms(("CAB", 50), ("ABZ", 60)))
    with scripted() as server:
        assert main(["advise", str(problem), "--endpoint", server.url, "--model", "m"]) == 2
    Image.new("RGB", (4, 4)).save(image := tmp_path / "diagram.png")
    assert advise(problem, TOPICS, reading(A, B), options=["--image", image])["formalised_by"] == "model"


def test_words_that_the_figure_settles_reach_the_model_as_plain_statements(advise):
    text = "ABCD is a trapezoid, AD ∥ BC, ∠BAD = 110°. Find ∠BCD."
    hypothesis = "Equal(MeasureOfAngle(CDA),100)"
    record = advise({"text": text, "construction_cdl": ["Shape(AB,BC,CD,DA)"]}, TOPICS, suppose(hypothesis))
    shown = json.loads(prompt(record).partition("FORMAL PROBLEM: ")[2].partition("\n")[0])
    assert formalgeo.solve(shown | {"text_cdl": [*shown["text_cdl"], hypothesis]}).answer == "80"
    assert record["conditional"]["answer"] == "80" and "∠BAD = 110°" in record["formal_problem"]["read_from"].values()


@pytest.mark.parametrize("goal", ["arc ACB", "major arc AB", "reflex ∠AOB"])
def test_the_larger_arc_or_angle_stays_the_larger_in_the_record(advise, goal):
    points = {"O": [0, 0], "A": [5, 0], "B": [3, 4], "C": [-5, 0]}
    sketch = {"points": points, "segments": ["OA", "OB"], "circles": [{"centre": "O", "points": "ABC"}]}
    record = advise({"text": f"∠AOB = 50°. Find the measure of {goal}.", "sketch": sketch})
    assert record["answer"] == "310" == formalgeo.solve(record["formal_problem"]).answer


def test_an_olympiad_problem_in_clauses_is_refused():
    with pytest.raises(formalgeo.InputError, match="only `solve`, `check`"):
        question_of(Entry("one", "", {"text": "a b c = iso_triangle ? cong a b a c"}), load_theory())
