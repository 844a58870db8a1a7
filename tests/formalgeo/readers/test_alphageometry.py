"""Files and texts of olympiad problems in clauses."""

import re
from dataclasses import replace

import pytest

import formalgeo
from formalgeo import InputError, Problem, read_problem
from formalgeo.language import limits
from formalgeo.readers.alphageometry import holds_scripts
from formalgeo.readers.files import read_problems
from formalgeo.runs.records import fingerprint
from tests.conftest import ROOT

LINE = "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"
SCRIPT = Problem.from_text(LINE).script


def outcomes(path):
    return [(item.name, getattr(item, "message", None) or item.script == SCRIPT) for item in read_problems(path)]


def test_a_faulty_problem_does_not_disturb_the_next(saved):
    lines = ["one", LINE, "typo", LINE.replace("triangle", "triangel"), "lonely", "one", LINE, LINE, "words", "x = 2?"]
    names, results = zip(*outcomes(saved("\n".join(lines), "set.txt")), strict=True)
    assert names == ("one", "typo", "lonely", "one (2)", "set:8", "words")
    assert results[0] is results[3] is results[4] is True
    assert re.search(r"set\.txt:4: a b c = triangel a b c: .*did you mean triangle", results[1])
    assert "no problem follows" in results[2] and "set.txt:10" in results[5]


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeffmidline\r\n\r\n{LINE} \r\n\r\n",
        f"# a comment\n\tmidline\n{LINE.replace(' ', chr(0xA0))}",
        "midline\n" + LINE.replace("; ", ";\n  ").replace(" ?", "\n?"),
        "midline\n" + LINE.replace("? ", "?\n"),
        LINE,
    ],
)
def test_a_file_as_people_save_it(tmp_path, text):
    (tmp_path / "midline.txt").write_bytes(text.encode())
    assert outcomes(tmp_path / "midline.txt") == outcomes(tmp_path) == [("midline", True)]
    assert read_problem(tmp_path / "midline.txt").text == LINE


def test_only_a_list_of_problems_may_pass_the_limit_for_one(saved, monkeypatch):
    monkeypatch.setattr(limits, "PROBLEM_BYTES", 200)
    assert [result for _, result in outcomes(saved(f"name\n{LINE}\n" * 5, "set.txt"))] == [True] * 5
    assert "larger than the limit" in outcomes(saved("Find the angle. " * 20, "words.txt"))[0][1]


def test_where_one_problem_is_wanted_several_are_refused(saved):
    text = f"one\n{LINE}\ntwo\n{LINE}"
    for read in (lambda: read_problem(saved(text, "set.txt")), lambda: Problem.from_text(text)):
        with pytest.raises(InputError, match="several problems"):
            read()


def test_json_holds_such_a_line_and_nothing_beside_it():
    problem = Problem.from_dict({"id": 7, "text": LINE})
    assert (problem.name, problem.script) == ("7", SCRIPT)
    with pytest.raises(InputError, match="beside it"):
        Problem.from_dict({"text": LINE, "text_cdl": ["Equal(x,1)"]})


@pytest.mark.parametrize(
    "text",
    [
        "In triangle ABC, AB = AC and angle A = 40. What is angle B?",
        "M = midpoint of AB; N = midpoint of AC; BC = 8. Find MN?",
        "Let x = angle ABC; y = angle BCA; x = 2y. What is x?",
        "ABC = triangle; AB = 3; BC = 4; AC = 5; area?",
        "ABCD = square; O = circle centre; r = radius = 2; is the area 8?",
        "If AB = segment CD, is it true? circle O has radius 3.",
    ],
)
def test_english_is_not_taken_for_clauses(text):
    assert not holds_scripts(text)


def test_no_slip_of_one_character_sends_clauses_to_the_english_reader():
    for line in (LINE, "a b c = iso_triangle ? cong a b a c"):
        slips = [line[:at] + other + line[at + 1 :] for at in range(len(line)) for other in ("", "q", ".", ";")]
        assert [slip for slip in slips if not holds_scripts(slip)] == []


def test_a_fingerprint_follows_the_text():
    problem = Problem.from_text(LINE)
    assert fingerprint(problem) == fingerprint(replace(problem, script=None))
    assert fingerprint(problem) != fingerprint(Problem.from_text(LINE.replace("a b c =", "a@0_0 b c =")))


def test_the_file_in_the_manual_is_solved(saved):
    page = (ROOT / "docs" / "olympiad-input.md").read_text(encoding="utf-8")
    problems = read_problems(saved(re.search(r"```text\n(.*?)```", page, re.S)[1], "set.txt"))
    assert [formalgeo.solve(problem).status for problem in problems] == ["solved", "solved"]
