"""Statements, closing lines and the reasons for a verdict."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import formalgeo
from formalgeo.api import as_problem, as_theory
from formalgeo.constructions.witness import placement_from
from formalgeo.explain.figures.shapes import Label
from formalgeo.explain.printed import as_printed
from formalgeo.language.phrases import told_apart
from formalgeo.meaning.realising import interpret
from formalgeo.proof.record import Result

ROOT = Path(__file__).parents[3]
SKETCH = {"points": {"A": [3, 7], "B": [0, 0], "C": [10, 0], "D": [5, 0]}, "segments": ["AB", "BC", "CA", "AD"]}
IDENTIFIER = re.compile(r"[A-Z][a-z]+[A-Za-z]*\(|\b[a-z]+_[a-z]+|sqrt|\bpi\b|\*|(area|radius|perimeter|height)\(")


def triangle(goal, **measures):
    def stated(name):
        return f"LengthOfLine({name})" if len(name) == 2 else f"MeasureOfAngle({name})"

    givens = [f"Equal({stated(name)},{value})" for name, value in measures.items()]
    return {"construction_cdl": ["Shape(AB,BC,CA)"], "text_cdl": givens, "goal_cdl": f"Value({stated(goal)})"}


def captions(shown):
    return [[shape for shape in figure.shapes if isinstance(shape, Label)][-1].words for figure in shown.figures()]


@pytest.mark.parametrize(
    ("name", "statement", "closing"),
    [
        (
            "cevians",
            "In △ABC, points D, E and F lie on BC, AC and AB respectively, and AD, BE and CF meet at P. "
            "Given that BD = 4, DC = 6, CE = 3, EA = 5 and AF = 10, find FB.",
            "So FB = 4.",
        ),
        (
            "circular_segment",
            "In the figure, A and B lie on a circle with centre O, OA = 6, and ∠BOA = 120°. "
            "Find the area of the segment cut off by AB.",
            "The area of the segment cut off by AB is 12π − 9√3 ≈ 22.11.",
        ),
    ],
)
def test_a_problem_in_the_problem_language_is_stated_in_words(name, statement, closing):
    prose = formalgeo.present(ROOT / "data" / f"{name}.json").prose
    assert (prose.question, prose.verdict) == (statement, closing)


def test_a_text_is_kept_and_given_what_it_leaves_to_the_figure():
    problem = {"sketch": SKETCH, "text": "BD = 3 cm. Find BC.", "text_cdl": ["Equal(LengthOfLine(DC),4)"]}
    prose = formalgeo.present(problem).prose
    assert prose.question == "In the figure, D lies on BC and DC = 4 cm. BD = 3 cm. Find BC."
    assert prose.verdict == "So BC = 7 cm."


def test_a_text_beside_a_formal_goal_is_kept_only_if_it_is_that_problem():
    problem = triangle("BCA", CAB=50, ABC=60)
    kept = formalgeo.present({**problem, "text": "Angle A is 50°. How large is angle C?"}).prose.question
    assert kept == "In the figure, ∠ABC = 60°. Angle A is 50°. How large is angle C?"
    other = formalgeo.present({**problem, "text": "Angle A is 40°. How large is angle C?"}).prose.question
    assert other == "In △ABC, ∠CAB = 50° and ∠ABC = 60°. Find ∠BCA."


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"In $\triangle ABC$, $\angle A=60^{\circ}$ and $AB = 2\sqrt{3}$.", "In △ABC, ∠A = 60° and AB = 2√3."),
        (r"$AB=\frac{x+1}{2}$, $BC=3\frac12$, $CD=\frac{1}{2}x$", "AB = (x + 1)/2, BC = 3 1/2, CD = (1/2)x"),
        ("It costs $5 a metre, or $40 in all.", "It costs $5 a metre, or $40 in all."),
        (r"$\unknown{AB} = 3$", r"$\unknown{AB} = 3$"),
    ],
)
def test_typed_mathematics_is_printed(typed, printed):
    assert as_printed(typed) == printed


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        (triangle("AB", CAB=55, ABC=62, BCA=73), "The angles of △ABC add up to 190°, and not 180°."),
        (triangle("ABC", AB=7, BC=2, CA=10), "2 + 7 < 10, so these are not the sides of a triangle."),
        ("In triangle ABC, AB = 2, BC = 7 and AC = 10. Find angle A.", "2 + 7 < 10, so these are not"),
        ("In triangle ABC, angle C = 90°, AB = 4 and AC = 5. Find BC.", "The hypotenuse AB is no longer than AC"),
    ],
)
def test_impossible_givens_have_their_reason_and_a_figure_that_is_not_to_scale(problem, reason):
    shown = formalgeo.present(problem)
    assert shown.result.status == "contradiction" and shown.result.message.startswith(reason)
    assert "Not to scale" in shown.svg()


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        (triangle("BC", AB=6, CA=13), "Two sides do not fix the third."),
        (triangle("BC", ABC=50, BCA=60), "Angles fix the shape of a triangle, and not its size."),
        ("In parallelogram ABCD, AB = 12 and BC = 7. Find its area.", "The sides of a parallelogram do not fix its"),
    ],
)
def test_a_goal_that_is_open_has_its_reason_and_two_figures(problem, reason):
    shown = formalgeo.present(problem)
    assert shown.prose.verdict.startswith(reason)
    low, high = (float(caption.split()[-1]) for caption in captions(shown))
    assert high > 1.2 * low and f"it is {low:g} in one figure" in shown.prose.verdict


def test_the_witnesses_meet_the_givens_and_survive_a_record():
    problem = triangle("BC", AB=6, CA=13)
    result = Result.from_dict(json.loads(json.dumps(formalgeo.solve(problem).to_dict())))
    setting = interpret(as_problem(problem), as_theory(()), False)
    figures = [placement_from(setting, witness) for witness in result.witnesses]
    assert [(f.length("AB"), f.length("CA")) for f in figures] == [pytest.approx((6, 13))] * 2
    assert result.message.endswith("One more given, such as ∠CAB, would fix it.")
    with pytest.raises(formalgeo.InputError, match="witnesses"):
        Result.from_dict({**result.to_dict(), "witnesses": [{"A": "here"}]})


def test_a_false_claim_has_a_figure_in_which_that_is_plain():
    shown = formalgeo.present({"sketch": SKETCH, "text": "AB = AC. Prove that BD = DC."})
    (at,) = ({name: complex(*place) for name, place in witness.items()} for witness in shown.result.witnesses)
    parts = sorted(abs(at["D"] - at[end]) for end in "BC")
    assert parts[1] > 1.1 * parts[0] and captions(shown) == ["A counter-example"]


def test_each_answer_has_its_figure():
    shown = formalgeo.present(triangle("AB", CAB=60, CA=8, BC=7))
    assert shown.prose.verdict == "So AB = 3 or AB = 5." and captions(shown) == ["AB = 3", "AB = 5"]


@given(st.floats(1e-3, 1e6), st.floats(1e-7, 1))
def test_two_values_never_read_alike(value, share):
    first, second = told_apart([value, value * (1 + share)])
    assert first != second


def test_no_result_of_any_status_has_an_identifier():
    files = [*sorted((ROOT / "data").glob("*.json"))[::6], *sorted((ROOT / "tests" / "cases").rglob("*.json"))[::3]]
    statuses = set()
    for file in files:
        result = formalgeo.solve(file, timeout=20)
        if result.status != "invalid":
            prose = formalgeo.present(file, result).prose
            statuses.add(result.status)
            for said in (prose.question, prose.verdict, result.message, *result.warnings):
                assert not IDENTIFIER.search(re.sub('"[^"]*"', "", said)), (file.name, said)
    assert {"solved", "unsolved", "contradiction"} <= statuses


def test_no_verdict_on_a_claim_has_an_identifier():
    problem = {"sketch": SKETCH, "text": "AB = AC, ∠BAC = 38°, BC = 2√3, D is the midpoint of BC. Find ∠ADB."}
    claims = ["∠ABC = 71°", "∠BAD = 20°", "BD = 2", "AD ⊥ AB", "AB = BC", "BD = DC = 5", "the area of △ABD is 1"]
    verdicts = formalgeo.verify(problem, claims, answer="80")
    assert verdicts[2].message == "In fact BD = √3 ≈ 1.73."
    assert not [said for v in verdicts for said in (v.message, *v.read_as, *v.warnings) if IDENTIFIER.search(said)]
    assert verdicts[3].message == "It cannot hold together with ∠CAB = 38°."
