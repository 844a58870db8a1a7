import re
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from formalgeo import Problem, present, solve
from formalgeo.explain.presentation import Presentation
from formalgeo.explain.textbook import moves
from formalgeo.explain.textbook.rearranging import subject
from formalgeo.explain.textbook.symbols import unknowns
from formalgeo.generator.problems import generate_one
from formalgeo.language.terms import Operation, Quantity, evaluate
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.realisation.fitting import fit
from formalgeo.theory.library import load_theory
from tests.conftest import case, example
from tests.formalgeo.explain.worked import Reader
from tests.formalgeo.prover.test_verdicts import EXAMPLES


def leaves(prose):
    return [leaf for section in prose.sections for leaf in leaves(section)] or [prose]


def told(problem):
    lines = [line for leaf in leaves(present(problem).prose) for line in leaf.lines]
    rows = (row for line in lines for row in (line, *line.links))
    return "\n".join(f"{row.statement} [{row.reason}]" for row in rows)


def as_recorded(problem):
    """The written form of the first proof that is found, which is often the harder to write."""
    setting = Interpretation(Problem.from_dict(problem), load_theory())
    placement = fit(setting).placement
    return Presentation(setting, solve(problem)).prose.lines, Reader(placement.at, placement.variables)


def assert_true_and_plain(problem):
    lines, reader = as_recorded(problem)
    misses = list(reader.misses(lines))
    assert [clause for clause, miss in misses if miss > 1e-6] == []
    for line in lines:
        assert len(re.findall("[0-9]+", line.cites)) <= 4 and all(number < line.number for number in line.premises)
        assert not re.search(r"[a-z][A-Z]\w*\(|_|\*|sqrt", line.statement + line.reason)
    return len(misses)


def test_every_equation_of_the_examples_is_true_as_it_is_printed():
    assert sum(assert_true_and_plain(example(name)) for name in EXAMPLES) > 4 * len(EXAMPLES)


def test_every_equation_of_random_problems_is_true_as_it_is_printed():
    problems = [generate_one(load_theory(), 11, number) for number in range(12)]
    assert sum(map(assert_true_and_plain, problems)) > len(problems)


def test_the_reader_of_working_notices_a_slip():
    lines, reader = as_recorded(example("ladder"))
    slipped = [line._replace(statement=line.statement.replace("2.5²", "2.6²")) for line in lines]
    assert max(miss for _, miss in reader.misses(slipped)) > 0.01


def test_working_that_the_figure_belies_gives_way_to_the_record(monkeypatch):
    def upside_down(left, right, unknown):
        found = subject(left, right, unknown)
        return found and found._replace(head=Operation("Neg", (found.head,)))

    assert "180° − " in told(example("third_angle"))
    monkeypatch.setattr(moves, "subject", upside_down)
    assert "∠BCA = 65° [solving these together]" in told(example("third_angle"))


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (example("isosceles_chain"), r"Let ∠\w+ = x(.|\n)*5x = 180°"),
        (example("ladder"), r"AB² = AC² − BC² = 6.5² − 2.5² = 36, so AB = 6 \[Pythagoras"),
        (example("heron"), r"s = \(AB \+ BC \+ CA\)/2 = .* = 18 .*\n.*√\(s\(s − AB\)"),
        (example("prove_congruent"), r"AB = AD \[given\](.|\n)*AC is common(.|\n)*△ABC ≅ △ADC \[SAS\]"),
        (example("crossing_chords"), r"\(x − 4\)\(x \+ 9\) = 0 .*\nx = 4 \[x = −9 would make .. negative\]"),
        (example("square_less_quarter_circle"), r"r = AB = 8 \[radius\](.|\n)*\(90°/360°\) × π × 8²"),
        ("Triangle ABC has area 60. M is the midpoint of BC. Find the area of triangle ABM.", r"(?s)^(?!.*Let).*= 30"),
        (case("contra_angle_sum_190"), r"The angles add up to .* = 190°, and not 180°"),
        (case("root_two_valid_chords"), r"x\(11 − x\) = 4 × 6(.|\n)*x = 3 or x = 8"),
        (
            "A 13 m ladder leans on a wall with its foot 5 m from the wall. How high up the wall does it reach?",
            r"13² − 5² = 144, so \w+ = 12 m ",
        ),
    ],
)
def test_it_is_written_as_a_textbook_would(problem, expected):
    assert re.search(expected, told(problem))


def test_the_answer_has_the_form_that_its_proof_arrives_at():
    sides = "In triangle PQR, PQ = 9, PR = 7 and angle QPR = 52°. Find QR."
    assert present(sides).prose.verdict == "So QR = √(130 − 126 cos 52°) ≈ 7.24."
    assert "is 1.8" in present("A rectangle is 2.4 m long and 0.75 m wide. Find its area.").prose.verdict


def test_an_angle_follows_from_a_side_that_has_no_plain_form():
    text = present("In triangle ABC, AB = 8, AC = 7 and ∠A = 50°. Find ∠B to the nearest degree.").text()
    assert "cos ∠B = " in text and "together" not in text and text.endswith("So ∠B ≈ 57°.\n")


def test_a_later_part_cites_an_earlier_one():
    stem = "ABCD is a rectangle with AB = 8 and BC = 6. M is the midpoint of AC."
    first, second = present(f"{stem} (a) Find AC. (b) Find BM.").prose.sections
    assert "Pythagoras" in first.lines[-1].reason and second.lines[0][1:3] == ("AC = 10", "from part (a)")
    whole = present("A(1, 2), B(7, 10). (a) Find the midpoint M of AB. (b) Find AB.").prose
    assert whole.verdict == "(a) M = (4, 6). (b) AB = 10."


def test_a_thing_keeps_the_name_that_the_problem_gives_it():
    text = told("In triangle PQR, angle RQP = 50° and angle QRP = 60°. Find angle RPQ.")
    assert set(re.findall("∠...", text)) == {"∠RQP", "∠QRP", "∠RPQ"} and "△PQR" in text


NAMES = [Quantity("Variable", name) for name in "abc"]
TERMS = st.recursive(
    st.sampled_from([*NAMES, Fraction(2), Fraction(7)]),
    lambda inner: st.builds(Operation, st.sampled_from(["Add", "Sub", "Mul", "Div"]), st.tuples(inner, inner)),
    max_leaves=6,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TERMS)
def test_a_rearranged_formula_gives_its_subject_back(term):
    values = dict(zip([*NAMES, Quantity("Variable", "d")], (1.37, 2.91, 5.03, 0.0), strict=True))
    alone = [name for name in NAMES if [*unknowns(term)].count(name) == 1]
    try:
        values[Quantity("Variable", "d")] = evaluate(term, values.get)
        found = [evaluate(subject(Quantity("Variable", "d"), term, name).formula, values.get) for name in alone]
    except ZeroDivisionError:
        assume(False)
    assert found == pytest.approx([values[name] for name in alone])
