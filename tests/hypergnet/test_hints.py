"""Following the first hint ends soon, and what each says is true in the figure."""

import cmath
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hypergnet
from formalgeo import InputError
from hypergnet import Progress
from hypergnet.agent.hinting import figure_of
from hypergnet.agent.planning import moves_of
from hypergnet.cli import hint
from tests.conftest import ROOT, case, example, triangle

EXAMPLES = sorted((ROOT / "data").rglob("*.json"))
RHOMBUS = "The perimeter of a rhombus is 164 cm and one of its diagonals measures 18 cm. Find its area."
EULER = "a b c = triangle; o = circle a b c; h = orthocenter a b c; m = midpoint b c; n = midpoint a h ? para o a m n"


def follow(problem, choose=lambda hints: hints[0]):
    """Each hint that was taken, with the progress that it was given for."""
    progress, taken = Progress(problem), []
    while hints := hypergnet.hints(progress, 100):
        assert len(taken) < 40 and hints == sorted(hints, key=lambda hint: -hint.probability)
        taken.append((progress, chosen := choose(hints)))
        progress = progress.apply(chosen.step)
    return progress, taken


def claims(sentence, at):
    """Two numbers that must be equal, for each claim of the kinds that a person reads by the order of its letters."""

    def length(ends):
        return abs(at[ends[0]] - at[ends[1]])

    def turn(first, second):
        return cmath.phase((at[first[1]] - at[first[0]]) / (at[second[1]] - at[second[0]]))

    def degrees(words):
        reflex, (a, b, c) = words.startswith("reflex"), words[-3:]
        return abs(360 * reflex - abs(turn(b + a, b + c)) * 180 / cmath.pi)

    def total(side):
        return sum(degrees(part) if "∠" in part else float(part[:-1]) for part in side.split(" + "))

    angle = r"(?:(?:reflex )?∠[A-Z]{3}|[0-9]+°)"
    for left, right in re.findall(rf"Write ({angle}(?: \+ {angle})*) = ({angle}(?: \+ {angle})*):", sentence):
        yield total(left), total(right)
    for first, sign, second in re.findall(r"\b([A-Z]{2}) ([∥⊥]) ([A-Z]{2})\b", sentence):
        yield abs(cmath.sin(turn(first, second))), float(sign == "⊥")
    for middle, a, b in re.findall(r"([A-Z]) lies between ([A-Z]) and ([A-Z])", sentence):
        yield length(a + middle) + length(middle + b), length(a + b)
    for first, sign, second in re.findall(r"△([A-Z]{3}) ([≅∼]) △([A-Z]{3})", sentence):
        scales = [length((first * 2)[i : i + 2]) / length((second * 2)[i : i + 2]) for i in range(3)]
        yield from ((scale, 1 if sign == "≅" else scales[0]) for scale in scales)
    for a, b, c in re.findall(r"Write ([A-Z]{2})² \+ ([A-Z]{2})² = ([A-Z]{2})²", sentence):
        yield length(a) ** 2 + length(b) ** 2, length(c) ** 2
    for a, b in re.findall(r"Write ([A-Z]{2}) = ([A-Z]{2}):", sentence):
        yield length(a), length(b)


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_hints_reach_the_goal_of_each_example_and_are_true(file):
    end, taken = follow(file)
    solved = hypergnet.Network(device="cpu").solve(file, search="constructions")
    assert end.reached_goal
    if file.parent.name == "auxiliary":
        assert taken[0][1].sentence.startswith("Draw") and len(taken) <= 20
    else:
        assert len(taken) <= len(moves_of(solved, end._theory))
    for progress, told in taken:
        assert not re.search(rf"= {re.escape(solved.answer)}°?:", told.sentence)
        for left, right in claims(told.sentence * bool(told.theorem), figure_of(progress._state.setting).at):
            assert left == pytest.approx(right, rel=1e-3, abs=1e-3), told.sentence


def test_the_reader_of_sentences_sees_a_false_one():
    at = figure_of(Progress(example("prove_congruent"))._state.setting).at
    assert any(abs(left - right) > 0.01 for left, right in claims("Show that △ABC ≅ △ACD: SAS.", at))


def test_one_theorem_takes_one_hint():
    assert [told.sentence for _, told in follow(example("prove_congruent"))[1]] == ["Show that △ABC ≅ △ADC: SAS."]


@settings(max_examples=5)
@given(st.randoms(use_true_random=False))
def test_any_choice_among_the_hints_ends(chance):
    end, taken = follow(example("crossed_cevians_in_square"), chance.choice)
    assert end.reached_goal and len(taken) <= 10


def test_an_angle_above_180_is_called_reflex():
    assert any("reflex ∠AOB" in told.sentence for _, told in follow(example("two_tangents"))[1])


def test_a_theorem_that_states_the_answer_is_told_without_it():
    angles = "Value(Add(MeasureOfAngle(ABC),MeasureOfAngle(BCA),MeasureOfAngle(CAB)))"
    for problem in (triangle(goal=angles), triangle("EquilateralTriangle(ABC)")):
        taken = follow(problem)[1]
        assert taken and not re.search("180|60", " ".join(told.sentence for _, told in taken))


def test_hints_go_on_from_steps_of_ones_own():
    field = ROOT / "data" / "auxiliary" / "field_with_a_square_corner.json"
    for progress in (Progress(example("kite_area"), ["triangle_angle_sum"]), Progress(field, ["Join(BD)"])):
        for _ in range(20):
            progress = progress.apply(hints[0].step) if (hints := hypergnet.hints(progress)) else progress
        assert progress.reached_goal


@pytest.mark.parametrize("name", ["under_two_sides", "contra_angle_sum_190"])
def test_there_is_no_hint_without_a_proof(name, saved, capsys):
    assert hint.main([str(saved(case(name)))]) == 0
    assert "no proof was found" in capsys.readouterr().out


def test_words_get_the_steps_of_their_proof():
    end, taken = follow(RHOMBUS)
    assert end.reached_goal and taken and "720" not in str([told for _, told in taken])
    with pytest.raises(InputError, match="no such step"):
        end.apply("step(1)")


def test_a_problem_with_two_answers_says_so_first():
    (_, first), *_ = follow("An isosceles triangle has sides 5 and 8. Find its perimeter.")[1]
    assert first.sentence.startswith("There are 2 cases")


def test_an_olympiad_problem_is_told_its_auxiliary_point_first(capsys):
    end, taken = follow(EULER)
    first, *rest = (set(re.findall("[U-Z]", told.sentence)) for _, told in taken)
    assert end.reached_goal and taken[0][1].sentence.startswith("Let ") and first == set().union(*rest) != set()
    assert hint.main(["--text", EULER, "--after", "step(2)", "--json"]) == 0
    assert [told["sentence"] for told in json.loads(capsys.readouterr().out)] == [taken[2][1].sentence]


def test_the_command_goes_on_after_the_step_that_it_printed(capsys):
    file = str(ROOT / "data" / "third_angle.json")
    assert hint.main([file]) == 0
    assert hint.main([file, "--after", re.search("--after '(.*)'", capsys.readouterr().out)[1]]) == 0
    assert "the rest is algebra" in capsys.readouterr().out
    assert hint.main([]) == hint.main([file, "--text", RHOMBUS]) == 2


@pytest.mark.parametrize("name", ["ladder", "kite_area", "two_tangents"])
def test_each_legal_action_applies_once(name):
    start = Progress(example(name))
    assert start.actions and start.theorems
    for step in start.actions:
        with pytest.raises(InputError, match="does not apply"):
            start.apply(step).apply(step)
    assert all(start.apply(theorem)._state.content() != start._state.content() for theorem in start.theorems)
    assert {told.rule for told in hypergnet.hints(start)} <= {a.partition("(")[0] for a in start.actions}


def test_hints_are_in_ordinary_notation_and_go_on_by_number(capsys):
    file = str(ROOT / "data" / "circular_segment.json")
    assert hint.main([file, "--after", "1", "--after", "1"]) == 0
    said = capsys.readouterr().out
    assert "--after '1'" in said and not re.search(r"[a-z]_[a-z]|[a-z]{4}\(", said)
    assert hint.main([file, "--after", "99"]) == 2
