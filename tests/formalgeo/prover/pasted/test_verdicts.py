import math
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import formalgeo
from formalgeo.exact.rounding import rounded
from formalgeo.language.description import Rounding
from formalgeo.prover.pasted import proofs, refutations
from tests.support.asked import FOOT, IMPOSSIBLE, RIGHT, TRIANGLE, problem, question
from tests.support.described import term


def solve(*questions):
    asked = problem(*questions)
    result = formalgeo.solve(asked, timeout=120)
    if result.checked:
        formalgeo.check(asked, result.to_dict())
    return result


def test_one_answer_comes_with_its_reading_and_its_figure():
    result = solve(question(RIGHT + "find AC", unit="cm"))
    assert (result.status, result.answer, result.value, result.unit, result.method) == ("solved", "5", 5, "cm", "rules")
    assert 'Read "<ABC = 90" as: ∠ABC = 90°' in result.reading
    assert math.dist(result.coordinates["A"], result.coordinates["C"]) == pytest.approx(5)


def test_what_the_rules_cannot_say_is_proved_by_coordinates():
    result = solve("X(A) = -3; Y(A) = 2; X(B) = 5; Y(B) = -1; X(C) = 2; Y(C) = 7; find [ABC]")
    assert (result.answer, result.method) == ("55/2", "coordinates")


def test_each_answer_has_a_proof_and_a_figure():
    result = solve(FOOT + "find BC")
    assert (result.status, result.answers, result.answer) == ("ambiguous", ("12", "28"), None)
    for each in result.configurations:
        assert each.steps and math.dist(each.coordinates["B"], each.coordinates["C"]) == pytest.approx(each.value)


def test_figures_that_agree_give_one_answer():
    assert solve(FOOT + "find BD").answer == "20"


@pytest.mark.parametrize(("short", "long", "answers"), [(9, 14, ("32", "37")), (2, 5, ("12",))])
def test_cases_are_pooled_and_one_with_no_figure_is_named(short, long, answers):
    cases = [f"{TRIANGLE}AB = AC; AB = {a}; BC = {b}; find AB + BC + CA" for a, b in ((short, long), (long, short))]
    asked = question(*cases)
    result = solve(replace(asked, cases=tuple(replace(c, case=f"number {n}") for n, c in enumerate(asked.cases, 1))))
    assert (result.answers or (result.answer,)) == answers
    assert ("No figure was found for this case: number 1" in result.reading) == (len(answers) == 1)


def test_several_answers_are_given_only_if_all_are_proved(monkeypatch):
    prove = proofs.Prover.prove
    monkeypatch.setattr(
        proofs.Prover, "prove", lambda self, i, *_: prove(self, i) if i.measure(term("BC")) < 20 else None
    )
    result = solve(FOOT + "find BC")
    assert (result.status, result.answers, result.estimate) == ("unsolved", (), None)
    assert "12 or 28" in result.message


def test_a_fixed_goal_with_no_proof_has_an_estimate(monkeypatch):
    monkeypatch.setattr(proofs.Prover, "prove", lambda *_: None)
    result = solve(RIGHT + "find AC")
    assert (result.status, result.value, result.estimate) == ("unsolved", None, 5)


def test_a_proof_that_the_figure_denies_is_not_given(monkeypatch):
    false = solve(RIGHT + "find AB + BC")
    monkeypatch.setattr(proofs.Prover, "_by_rules", lambda *_, **__: false)
    assert solve(RIGHT + "find AC").answer == "5"


def test_a_goal_that_moves_is_unsolved_with_two_values():
    result = solve("Parallelogram A B C D; AB = 12; BC = 7; find [ABCD]")
    assert (result.status, result.estimate) == ("unsolved", None)
    assert "does not fix the area of ABCD" in result.message and "in another" in result.message


@pytest.mark.parametrize("name", ["x", "x; parameters x"])
def test_an_answer_is_in_terms_of_the_variables_that_it_depends_on(name):
    result = solve(f"{TRIANGLE}Incentre I A B C; AB = c; find <BIC; <BAC = {name}")
    assert (result.status, result.value) == ("solved", None)
    assert sympy.sympify(result.answer) == sympy.sympify("90 + x/2")


@pytest.mark.parametrize(
    "lines", ["<BAC = x; Incentre I A B C; hidden x; find <BIC", "<BAC = x; <ABC = y; AC = BC; find x"]
)
def test_no_answer_is_in_terms_of_a_hidden_variable_or_for_a_variable(lines):
    assert solve(TRIANGLE + lines).status == "unsolved"


def test_a_false_claim_is_unsolved_with_a_figure_that_denies_it():
    result = solve(TRIANGLE + "Midpoint M B C; prove AB = AC")
    at = result.coordinates
    assert result.status == "unsolved" and "does not follow that AB = AC" in result.message
    assert math.dist(at["A"], at["B"]) != pytest.approx(math.dist(at["A"], at["C"]))


def test_a_claim_must_hold_in_every_configuration():
    assert solve(FOOT + "prove BC = 28").status == "unsolved"
    result = solve(FOOT + "prove BD = 20")
    assert (result.status, result.answer, result.value) == ("solved", "true", None)


@pytest.mark.parametrize("lines", [FOOT + "find BC", TRIANGLE + "AB = 3; find AC", IMPOSSIBLE])
def test_what_a_missing_picture_might_settle_is_invalid(lines):
    result = solve(question(lines, pictured=True))
    assert result.status == "invalid" and "missing picture" in result.message and result.reading


def test_a_picture_that_the_words_do_not_need_is_not_missed():
    assert solve(question(RIGHT + "find AC", pictured=True)).answer == "5"


def test_the_whole_is_solved_when_every_part_is():
    result = solve(question(RIGHT + "find AC", label="(a)"), question(RIGHT + "find [ABC]", label="(b)"))
    assert (result.status, result.answer, result.checked) == ("solved", None, True)
    assert [(part.problem, part.answer) for part in result.parts] == [("words (a)", "5"), ("words (b)", "6")]


def test_parts_that_differ_leave_the_whole_unsolved():
    result = solve(FOOT + "find BD", FOOT + "find BC")
    assert (result.status, *(part.status for part in result.parts)) == ("unsolved", "solved", "ambiguous")


@pytest.mark.parametrize(
    ("offered", "choice"),
    [(("2", "sqrt(8)/2"), "B"), (("1.40", "1.5"), "A"), (("1.4", "sqrt(2)"), None), (("1", "1.41"), None)],
)
def test_a_choice_is_named_only_if_it_alone_matches(offered, choice):
    choices = tuple(zip("AB", map(term, offered), strict=True))
    result = solve(question("Square A B C D; AB = 1; find AC", choices=choices, rounding=Rounding(Fraction(1, 10))))
    assert (result.answer, result.rounded, result.choice) == ("sqrt(2)", "1.4", choice)


def test_no_time_gives_a_timeout_with_the_reading():
    result = formalgeo.solve(problem(FOOT + "find BC"), timeout=1e-9)
    assert result.status == "timeout" and result.reading


@settings(max_examples=15)
@given(st.integers(2, 30), st.integers(2, 30), st.integers(10, 170))
def test_the_third_side_is_that_of_the_cosine_rule(a, b, angle):
    result = solve(f"{TRIANGLE}AB = {a}; BC = {b}; <ABC = {angle}; find AC")
    assert result.value == pytest.approx(math.sqrt(a * a + b * b - 2 * a * b * math.cos(math.radians(angle))))


@pytest.mark.parametrize(
    ("number", "rounding", "text"),
    [
        ("5/2", Rounding(Fraction(1)), "3"),
        ("-5/2", Rounding(Fraction(1)), "-3"),
        ("201/200", Rounding(Fraction(1, 100)), "1.01"),
        ("5", Rounding(Fraction(1, 100)), "5.00"),
        ("-1/1000", Rounding(Fraction(1, 10)), "0.0"),
        ("1250", Rounding(Fraction(100)), "1300"),
        ("pi", Rounding(Fraction(1, 4)), "3.25"),
        ("9996/1000", Rounding(figures=3), "10.0"),
        ("1127*pi/50", Rounding(figures=3), "70.8"),
        ("1/300", Rounding(figures=2), "0.0033"),
        ("123456", Rounding(figures=2), "120000"),
        ("(sin(1)**2 + cos(1)**2)/2", Rounding(Fraction(1)), "1"),
    ],
)
def test_rounding_is_exact_and_keeps_zeros(number, rounding, text):
    assert rounded(sympy.sympify(number), rounding) == text


@given(st.integers(1, 10**7), st.integers(0, 6), st.integers(0, 4))
def test_rounding_agrees_with_decimal_arithmetic(digits, shift, places):
    expected = Decimal(digits).scaleb(-shift).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    assert rounded(sympy.Rational(digits, 10**shift), Rounding(Fraction(1, 10**places))) == f"{expected:f}"


def presuming(lines, *presumed):
    (case,) = (asked := question(lines)).cases
    givens = tuple(given._replace(presumed=given.words in presumed) for given in case.givens)
    return replace(asked, cases=(replace(case, givens=givens),))


def test_a_presumption_holds_where_a_figure_has_it():
    assert solve(presuming(FOOT + "Between B D C; find BC", "Between B D C")).answer == "28"


def test_only_the_presumption_that_no_figure_has_is_given_up():
    asked = presuming(FOOT + "Between B D C; AC > AB; find BC", "Between B D C", "AC > AB")
    result = solve(asked)
    assert result.answer == "28" and "Not presumed, as no figure has it: AC > AB" in result.reading
    assert "Pythagoras" in formalgeo.present(problem(asked), result).markdown()


def test_a_contradiction_quotes_the_words_that_conflict():
    result = solve("Convex P Q R; PQ = 1; " + IMPOSSIBLE)
    assert result.status == "contradiction" and '"CD = 9"' in result.message
    assert {"AB = 14", "CD = 9"} <= set(result.conflict) and "PQ = 1" not in result.conflict


def test_a_contradiction_needs_a_proof_for_every_case(monkeypatch):
    asked = question(IMPOSSIBLE, TRIANGLE + "AB = 1; BC = 2; CA = 4; find [ABC]")
    assert [each.status for each in solve(asked).configurations] == ["contradiction"] * 2
    refute = refutations.refute_by_coordinates
    monkeypatch.setattr(refutations, "refute_by_coordinates", lambda case: case == asked.cases[0] and refute(case))
    assert solve(asked).status == "unsolved"


def test_a_formula_is_no_answer_if_it_repeats_a_given_or_a_picture_may_fix_its_variable():
    lines = "Midpoint M A B; AM = 2 * x + 7; find "
    assert sympy.sympify(solve(lines + "AB").answer) == sympy.sympify("4*x + 14")
    assert solve(lines + "AM").status == "unsolved"
    assert solve(question(lines + "AB", pictured=True)).status == "invalid"
