"""Problems in words: what is read, what is refused, and that the way round a name is typed makes no difference."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formalgeo import InputError, Problem, check, solve
from formalgeo.datasets.keys import key_of
from formalgeo.language.writer import write_goal
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.readers.words.patterns import vocabulary
from formalgeo.theory.library import load_theory
from tests.conftest import ROOT, command, example

TRIANGLE = {"construction_cdl": ["Shape(AB,BC,CA)"]}
CEVIAN = {"construction_cdl": ["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)"]}
QUADRILATERAL = {"construction_cdl": ["Shape(AB,BC,CD,DA)"]}
INSCRIBED = {"construction_cdl": example("inscribed_angle")["construction_cdl"]}
CHORDS = "line A B C, line A G, line B G, line D E F, line E G, line F G, circle G lies on A C D F"
FREE = [
    json.loads(line)
    for file in sorted((ROOT / "benchmarks").glob("free_wording*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]


def read(text, figure=TRIANGLE):
    return Problem.from_dict({**figure, "text": text})


def meant(text, figure=TRIANGLE, lenient=False):
    return Interpretation(read(text, figure), load_theory(), lenient)


def solved(text, figure=TRIANGLE, **options):
    return solve({**figure, "text": text}, **options)


def short(statements):
    return "; ".join(re.sub(r"(?:LengthOfLine|MeasureOfAngle)\((\w+)\)", r"\1", text) for text in statements)


@pytest.mark.parametrize(
    ("clause", "reading"),
    [
        ("AB = 2x+3", "Equal(AB,2*x+3)"),
        ("∠BAC = 38°", "Equal(CAB,38)"),
        ("angle B is 38 degrees", "Equal(ABC,38)"),
        (r"$m\angle{CBA} = 38^{\circ}$", "Equal(ABC,38)"),
        ("<ABC = (3x - 5)°", "Equal(ABC,3*x-5)"),
        ("AB = BC = CA = 2sqrt(3) cm", "Equal(AB,2*sqrt(3)); Equal(BC,2*sqrt(3)); Equal(CA,2*sqrt(3))"),
        (r"\overline{AB} \cong \overline{AC}", "Equal(AB,AC)"),
        (r"AB = 3\frac{1}{2}", "Equal(AB,3+1/2)"),
        ("AB = 1/2 AC", "Equal(AB,1/2*AC)"),
        ("AB：AC＝2：3", "Equal(AB/AC,2/3)"),
        ("AB is 3 less than twice AC", "Equal(AB,2*AC-3)"),
        ("the sum of ∠A and ∠B is 100°", "Equal(CAB+ABC,100)"),
        ("AB = 5\nAC = 3", "Equal(AB,5); Equal(AC,3)"),
        ("AB = 3m and AC = 2m + 1", "Equal(AB,3*m); Equal(AC,2*m+1)"),
        ("BC ⊥ AB", "PerpendicularBetweenLine(AB,CB)"),
        ("In right triangle ACB, ∠C = 90°", "RightTriangle(BCA); Equal(BCA,90)"),
        ("A B = B C = 10", "Equal(AB,10); Equal(BC,10)"),
    ],
)
def test_notation(clause, reading):
    assert short(meant(f"{clause}. Find BC.").givens) == reading


@pytest.mark.parametrize(
    "clause",
    [
        "AB = 1,5",
        "AB = 2 x AC",
        "AB = 1/2x",
        "AB = √2x",
        r"AB = \sqrt[3]{8}",
        "AB = sin 2x",
        "AB=5 AC=3",
        "AB is not equal to AC",
        "AB = 5 or AB = 6",
        "AB = 5 ft 3 in",
        "AB ≈ 3",
        "AB = 40°",
        "∠A = π/3",
        "A'B = 3",
        "AB = 5 when the moon is full",
        "the sum of something and ∠B is 100",
        "the exterior angle at A is 100°",
        "the height of triangle ABC is 4",
        "Div(LengthOfLine(AB)=LengthOfLine(AC))",
        "AZ = 3",
    ],
)
def test_a_doubtful_clause_is_named_and_gives_nothing(clause):
    text = f"BC = 7, {clause}. Find BC."
    assert list(meant(text, lenient=True).givens) == ["Equal(LengthOfLine(BC),7)"]
    strict, lenient = solved(text), solved(text, lenient=True)
    assert strict.status == "invalid" and clause in strict.message
    assert lenient.answer == "7" and any(w.startswith(f"left out {clause}") for w in lenient.warnings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("In rectangle ABCZ, AB = 1. Find the area of the trapezoid.", "Z is not in the figure"),
        ("AB = 3.", "asks for nothing"),
        ("Find AB and BC.", "one goal"),
        ("AB = AC. Prove that ∠B = ∠C and AB = 3.", "one goal"),
        ("Find the area of triangle ABC minus the areas of triangle ABD and triangle ADC.", "Find the area"),
        ("AB = 3 m, AC = 40 cm. Find BC.", "mixes the units"),
        ("∠A = 40°. Find ∠B.", "any of several"),
        ("B is the midpoint of CD. Find AB.", "B between"),
        ("It rains, AB = 3, it snows. Find AB.", "It rains.*it snows"),
        ("AB = " + "(" * 200 + "1" + ")" * 200 + ". Find AB.", "too deeply"),
        ("AB = " + "x+" * 1000 + "x. Find AB.", "past the limit"),
        ("AB = 1. " * 1000, "longer than the limit"),
    ],
)
def test_refusals(text, cause):
    result = solved(text, CEVIAN)
    assert result.status == "invalid" and re.search(cause, result.message)


def test_every_clause_is_echoed_and_the_record_checks(saved):
    problem = {**CEVIAN, "problem_text_en": "AB = AC, ∠BAC = 38°, D is the midpoint of BC. Find ∠ADB."}
    result = solve(problem)
    assert result.answer == "90"
    assert result.warnings == (
        'read "AB = AC" as AB = AC',
        'read "∠BAC = 38°" as ∠CAB = 38°',
        'read "D is the midpoint of BC" as D is the midpoint of BC',
        'read "Find ∠ADB" as the goal ∠BDA',
    )
    check(problem, result)
    assert 'Read "∠BAC = 38°" as' in command("formalgeo", "solve", saved(problem), PYTHONUTF8="1").stdout


def test_a_problem_with_a_formal_goal_ignores_its_text():
    assert solve({**example("ladder"), "problem_text_en": "Nonsense."}).answer == "6"


def test_an_open_shape_is_not_guessed():
    result = solved("ABC is a right triangle, AB = 3, AC = 5. Find BC.", lenient=True)
    assert result.answers == ("4", "sqrt(34)") and any("which angle is right" in text for text in result.warnings)


def test_formalgeos_order_of_letters_is_a_guess_for_lenient_runs():
    text = "As shown in the diagram, AB=3, AC=5, △ABC is a right △. Find the length of line BC."
    problem = {**TRIANGLE, "problem_text_en": text}
    assert solve(problem).answers == solved(text, lenient=True).answers == ("4", "sqrt(34)")
    result = solve(problem, lenient=True)
    assert result.answer == "4" and result.guessed and any(text.startswith("guessed") for text in result.warnings)


def test_formalgeos_angles_are_directed_only_in_its_own_text_read_leniently():
    text = "As shown in the diagram, ∠ABC=50°. Find the measure of ∠CBA."
    problem = {**TRIANGLE, "problem_text_en": text}
    assert solve(problem, lenient=True).answer == "310"
    assert solve(problem).answer == solved(text).answer == solved(text, lenient=True).answer == "50"


def test_an_angle_that_the_faces_leave_open_is_not_guessed():
    for angle in ("∠AOB", "∠BOA", "arc AB"):
        assert solved(f"In circle O, {angle} = 104°. Find ∠ACB.", INSCRIBED).answers == ("52", "128")
    assert solved("In circle O, ∠ACB = 150°, OA = 6. Find the area of sector AOB.", INSCRIBED).answer == "6*pi"
    assert solved("In circle O, ∠ACB = 140°. Find ∠AOB.", INSCRIBED).answer == "80"


def test_a_reflex_measure_and_an_inequality():
    assert solved("∠DCB = 250°, ∠A = 40°, ∠B = 30°. Find ∠D.", QUADRILATERAL).answer == "40"
    assert solved("AB = 10, BC = 6, ∠A = 30°, and ∠C is obtuse. Find AC.").answer == "5*sqrt(3) - sqrt(11)"


def test_similar_triangles_match_letter_for_letter():
    figure = {"construction_cdl": ["Shape(AB,BC,CA)", "Shape(DF,FE,ED)"]}
    assert solved("△ABC ∼ △DEF, AB = 2, AC = 3, DE = 4. Find DF.", figure).answer == "6"


def test_gns_clauses():
    text = f"{CHORDS}. E G \\perp D F on E, E G = 10. If the radius of circle G is 26, find D E."
    assert solve({"text": text}).answer == "24"
    crossed = {"text": "AB ∥ CD, ∠AEF = 50°. Find ∠EFD.", "clauses": ["line A E B", "line C F D", "line E F"]}
    assert "positions" in solve(crossed).message
    positions = {"A": [0, 4], "E": [6, 4], "B": [9, 4], "C": [0, 0], "F": [3, 0], "D": [9, 0]}
    assert solve({**crossed, "positions": positions}).answer == "50"
    assert solve({**crossed, "positions": positions | {"C": [9, 0], "D": [0, 0]}}).answer == "130"


def test_freely_worded_problems():
    marks = [key_of(problem).mark(solve(problem)) for problem in FREE]
    assert "wrong" not in marks and marks.count("right") >= 78


@settings(max_examples=40)
@given(st.sampled_from(FREE), st.randoms(use_true_random=False))
def test_the_way_round_a_name_is_typed_makes_no_difference(problem, chance):
    def turned(found):
        return found[0][:: chance.choice((1, -1))]

    text = re.sub(r"(?<=∠)[A-Z]{3}|(?<=ngle )[A-Z]{3}|\b[A-Z]{2}\b|\b[A-Z]{4}\b", turned, problem["text"])
    assert key_of(problem).mark(solve({**problem, "text": text})) == key_of(problem).mark(solve(problem))


@settings(max_examples=150)
@given(st.sampled_from(FREE), st.data())
def test_a_garbled_text_is_read_or_refused(problem, data):
    words = problem["text"].split()
    others = st.sampled_from([*sorted(vocabulary()), "", "A", "AB", "ABC", "O", "0", "x", *words]) | st.text(max_size=3)
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(others)
    with suppress(InputError):
        found = meant(" ".join(words), problem)
        assert found.warnings and not re.search("[~?]", "".join((*found.givens, write_goal(found.goal))))


def test_a_formal_problem_does_not_load_the_grammar():
    code = "import sys, formalgeo; formalgeo.solve('data/ladder.json'); print('formalgeo.readers.words' in sys.modules)"
    assert command("timeit", "-n1", "-r1", code).stdout.startswith("False")
