import json
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.cli import mark as command
from formalgeo.language import limits
from tests.conftest import ROOT

BISECTOR = "In triangle ABC, ∠A = 58° and ∠B = 76°. The bisector of ∠ACB meets AB at D. Find ∠BDC."
RIGHT = "∠ACB = 180° − 58° − 76° = 46°.\nSo ∠BCD = 23°.\n∠BDC = 180° − 76° − 23° = 81°."
WRONG = "∠ACB = 180° − 58° − 76° = 56°.\nSo ∠BCD = 28°.\n∠BDC = 180° − 76° − 28° = 76°."
PARALLELOGRAM = "ABCD is a parallelogram whose diagonals meet at O. Prove that AO = OC."
MIDLINE = "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"


def statuses(problem, solution, **options):
    return [claim.status for claim in formalgeo.mark(problem, solution, **options).claims]


def test_an_error_has_its_true_value_and_later_ones_follow_from_it():
    marking = formalgeo.mark(BISECTOR, WRONG)
    first, *later = marking.claims
    assert (first.span, first.true_values, first.follows_from) == (marking.first_error, ("46",), None)
    assert [(claim.status, claim.follows_from) for claim in later] == [("refuted", first.span)] * 2
    assert (marking.answer, marking.answer_from) == ("81°", "proof")


def test_a_second_slip_does_not_follow_from_the_first():
    last = formalgeo.mark(BISECTOR, WRONG.replace("= 76°.", "= 86°.")).claims[-1]
    assert (last.status, last.follows_from) == ("refuted", None)


def test_each_status():
    solution = "∠ACB = 46°. ∠A ≈ 58.0°. sin 58° ≈ 0.85. ∠ADC = 90°. The flux is evidently conserved."
    assert statuses(BISECTOR, solution) == ["proved", "proved", "unproved", "refuted", "unread"]


def test_a_claim_that_the_givens_leave_open_has_a_counterexample():
    (claim,) = formalgeo.mark(PARALLELOGRAM, "AC = BD").claims
    a, b, c, d = (complex(*claim.counterexample[point]) for point in "ABCD")
    assert a + c == pytest.approx(b + d) and abs(a - c) != pytest.approx(abs(b - d))


def test_a_claim_of_one_configuration_is_neither_proved_nor_refuted():
    problem = "In triangle ABC, AB = 20, AC = 13 and the altitude AH is 12. Find BC."
    marking = formalgeo.mark(problem, "BH = 16. BC = 21.")
    assert [claim.status for claim in marking.claims] == ["proved", "unproved"] and marking.final_right is False


def test_the_closure_proves_claims_about_clauses():
    assert statuses(MIDLINE, "∠AMN = ∠ABC. AM = AN. MN ∥ BC.") == ["proved", "refuted", "proved"]


def test_thorough_marking_proves_what_needs_coordinates():
    problem = "Square ABCD has side 10. E lies on BC with BE = 4. Find AE."
    solution = "Let G be the centroid of triangle ABE. Then DG = 2√269/3."
    assert statuses(problem, solution)[1] == "unproved"
    assert statuses(problem, solution, thorough=True)[1] == "proved"


def test_the_sums_of_a_solution_to_a_refused_problem_are_still_judged():
    marking = formalgeo.mark("Find the volume of a cube of side 3.", "V = 3³ = 9")
    assert (marking.status, marking.first_error, marking.final_right, marking.reward) == ("invalid", (0, 10), None, 0)


@pytest.mark.parametrize(
    "solution",
    [
        "x = 9^9^9^9^9",
        "AB = " + "(" * 5000 + "1" + ")" * 5000,
        r"\frac{" * 3000,
        r"\boxed{" * 3000,
        "1" * 30_000,
        "1+" * 3000,
        "x = 1/0 = √(−1) = tan 90° = 0^(−1)",
        "- " * 3000 + "1 = 2",
        "the area of " * 3000,
        "__import__('os').system('true') = 1",
    ],
    ids=range(10),
)
def test_a_hostile_solution_earns_nothing(solution):
    marking = formalgeo.mark(BISECTOR, solution)
    assert marking.status in ("marked", "refused") and marking.reward == 0


@pytest.mark.parametrize(
    "solution", ["a" * (limits.SOLUTION_CHARACTERS + 1), "1 = 1\n" * (limits.CLAIMS + 1)], ids=[0, 1]
)
def test_a_solution_past_a_limit_is_refused(solution):
    marking = formalgeo.mark(BISECTOR, solution)
    assert marking.status == "refused" and "limit" in marking.message


PIECES = (
    "AB ∠A ∠BDC x y h r 0 2 0.5 58° cm m² = = = ≈ + − × / : ^ ( ) { } [ ] , . ± √ π | $ \n let be is or so if "
    r"area of the triangle ABC M midpoint \frac \boxed{ sin ∥ ⊥ ∼ < wait suppose not answer"
).split(" ")


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_gets_a_sound_record(pieces):
    solution = " ".join(pieces)
    marking = formalgeo.mark(BISECTOR, solution)
    assert marking.status == "marked" and 0 <= marking.reward <= 1
    assert all(0 <= claim.span[0] < claim.span[1] <= len(solution) for claim in marking.claims)
    assert json.loads(json.dumps(marking.to_dict())) == marking.to_dict()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.integers(1, 999),
    st.integers(1, 999),
    st.integers(0, 3),
    st.sampled_from(["{} × {} = {}", r"${} \cdot {} = {}$"]),
)
def test_a_product_is_refuted_just_when_it_is_wrong(a, b, slip, form):
    claim, *_ = formalgeo.mark(BISECTOR, form.format(a, b, a * b + slip) + "\nAnswer: 81°").claims
    assert claim.status == ("refuted" if slip else "proved")


def _record(solution):
    return formalgeo.mark(BISECTOR, solution).to_dict()


def test_threads_and_forked_workers_agree():
    solutions = [RIGHT, WRONG] * 2
    alone = list(map(_record, solutions))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(_record, solutions) == alone
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(_record, solutions)) == alone


@pytest.mark.parametrize(
    ("problem", "solution", "status"), [(BISECTOR, RIGHT, 0), (BISECTOR, WRONG, 1), ("Hello", RIGHT, 2)]
)
def test_the_exit_status(tmp_path, problem, solution, status):
    (tmp_path / "problem.txt").write_text(problem, encoding="utf-8")
    (tmp_path / "solution.md").write_text(solution, encoding="utf-8-sig", newline="\r\n")
    assert command.main([str(tmp_path / "problem.txt"), str(tmp_path / "solution.md")]) == status


def test_each_attempt_gets_a_record(tmp_path, capsys):
    lines = [
        {"id": "ann", "text": BISECTOR, "solution": RIGHT},
        {"text": BISECTOR, "solution": WRONG},
        {"text": BISECTOR},
    ]
    (tmp_path / "class.jsonl").write_text("\n".join([*map(json.dumps, lines), "{"]), encoding="utf-8")
    assert command.main([str(tmp_path / "class.jsonl"), "--json"]) == 0
    records = list(map(json.loads, capsys.readouterr().out.splitlines()))
    found = [(record["problem"], record["status"], record["reward"]) for record in records]
    assert found == [
        ("ann", "marked", 1),
        ("class:2", "marked", 0),
        ("class:3", "invalid", 0),
        ("class:4", "invalid", 0),
    ]


def test_verify_takes_words_alone():
    claims = ["∠ACB = 46°", "∠ACB = 47°", "∠ACB = 46.000000001°", "AD = DB", "∠ACD = ∠DCB", "PQ = 3", "if AB = 3"]
    verdicts = formalgeo.verify(BISECTOR, claims, answer="81°")
    expected = ["proved", "refuted", "refuted", "not_derivable", "proved", "unreadable", "unreadable", "proved"]
    assert [verdict.status for verdict in verdicts] == expected
    assert verdicts[1].true_values == ("46",) and verdicts[1].steps
    assert formalgeo.verify(BISECTOR, answer="80")[0].status == "refuted"


def test_verify_takes_clauses():
    verdicts = formalgeo.verify(MIDLINE, ["BC = 2 MN", "AM = AN"], answer="true")
    assert [verdict.status for verdict in verdicts] == ["proved", "not_derivable", "proved"]


def test_the_manual_s_example_prints_what_is_shown(tmp_path, capsys):
    problem, solution, shown = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8").split("```\n")[1:6:2]
    (tmp_path / "problem.txt").write_text(problem, encoding="utf-8")
    (tmp_path / "solution.md").write_text(solution, encoding="utf-8")
    assert command.main([str(tmp_path / "problem.txt"), str(tmp_path / "solution.md")]) == 1
    assert capsys.readouterr().out == shown.partition("\n")[2]
