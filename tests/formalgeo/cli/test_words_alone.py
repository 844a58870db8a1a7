import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import formalgeo
from formalgeo.cli import check, exercises, solve
from formalgeo.readers.files import is_path, read_problems
from tests.conftest import ROOT, example
from tests.support.runs import lines_of

RIGHT = "In triangle ABC, AB = 3 cm, BC = 4 cm and ∠B = 90°.\nFind AC."
TWO_WAYS = "Two sides of an isosceles triangle measure 9 cm and 14 cm. What is its perimeter?"
PARTS = "In triangle ABC, AB = 3, BC = 4 and ∠B = 90°. (a) Find AC. (b) Find the area of triangle ABC."


@pytest.fixture
def records(capsys):
    def of(*arguments):
        capsys.readouterr()
        solve.main([*arguments, "--json", "--workers", "1"])
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return of


def piped(content, *arguments):
    line = [sys.executable, "-m", "formalgeo", *arguments]
    return subprocess.run(line, input=content.encode(), capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)})


def test_the_terminal_shows_the_reading_the_proof_and_the_unit(capsys):
    assert solve.main(["--text", RIGHT]) == 0
    out = capsys.readouterr().out
    assert "∠ABC = 90°" in out and "Pythagoras" in out and "= 5 cm" in out


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", RIGHT),
        ("a.md", "\ufeff" + RIGHT.replace("\n", "\r\n") + "\r\n"),
        ("a", RIGHT),
        ("a.txt", textwrap.fill(RIGHT, 30)),
        ("a.md", "# Problem 3\n\n> In triangle **ABC**, *AB* = 3 cm, BC = 1*2*2 cm and ∠B = 90°.\n\n**Find AC.**\n"),
        ("a.tex", "\\begin{problem}\n" + RIGHT + "\n\\end{problem}\n"),
        ("a.tex", "\\documentclass{article}\n\\begin{document}\n% Find AB.\n" + RIGHT + "\n\\end{document}\n"),
        ("a.txt", json.dumps({"text": RIGHT})),
        ("a.json", json.dumps({"text": RIGHT})),
        ("a.jsonl", json.dumps({"id": "a", "text": RIGHT})),
    ],
)
def test_every_kind_of_file_gives_the_answer(records, name, content):
    Path(name).write_bytes(content.encode())
    assert [(record["problem"], record["answer"], record["unit"]) for record in records(name)] == [("a", "5", "cm")]


@pytest.mark.parametrize(
    ("content", "cause"), [(RIGHT.encode("utf-16"), "UTF-8"), (b" \n", "empty"), (b"A " * 3000, "limit")]
)
def test_a_file_that_holds_no_problem_is_invalid(records, content, cause):
    Path("a.txt").write_bytes(content)
    (record,) = records("a.txt")
    assert record["status"] == "invalid" and cause in record["message"]


def test_standard_input_takes_words_and_json_lines():
    assert json.loads(piped("\ufeff" + RIGHT, "solve", "-", "--json").stdout)["answer"] == "5"
    lines = "".join(json.dumps({"text": text}) + "\n" for text in (RIGHT, TWO_WAYS))
    found = map(json.loads, piped(lines, "solve", "-", "--json", "--workers", "2").stdout.splitlines())
    assert {record["problem"]: record["status"] for record in found} == {"stdin:1": "solved", "stdin:2": "ambiguous"}


def test_text_files_in_a_folder_are_problems_unless_they_may_be_notes():
    for name in ("a.txt", "b.md", "README.md", "c.log"):
        Path(name).write_text(RIGHT, encoding="utf-8")
    Path("run.jsonl").write_text("{}")
    assert [problem.name for problem in read_problems(Path(), but=Path("run.jsonl"))] == ["a", "b"]
    Path("ladder.json").write_text(json.dumps(example("ladder")))
    assert [problem.name for problem in read_problems(Path(), but=Path("run.jsonl"))] == ["ladder"]


def test_words_that_were_piped_without_a_dash_are_not_passed_over_in_silence():
    assert b"- for standard input" in piped(RIGHT, "solve", "--limit", "1").stderr


def test_the_summary_has_the_cause_of_a_long_refusal(capsys):
    solve.main(["--text", RIGHT, "--text", "In triangle ABC, " + "AB = 3, " * 40 + "zeugma", "--workers", "1"])
    assert "'zeugma'" in capsys.readouterr().out


def test_the_summary_has_the_rounding_and_the_choice(capsys):
    rounded = "A square has side 1 m. Find its diagonal to 1 decimal place. (A) 1.3 (B) 1.4 (C) 1.5"
    solve.main(["--text", RIGHT, "--text", rounded, "--workers", "1"])
    assert "problem: 5 cm\nproblem 2: sqrt(2) ≈ 1.4 m, choice B" in capsys.readouterr().out


def test_a_run_is_saved_resumed_and_checked(capsys):
    problems = lines_of("p.jsonl", *({"text": text} for text in (RIGHT, TWO_WAYS, PARTS)))
    assert solve.main([problems, "--out", "run.jsonl", "--limit", "2", "--workers", "2"]) == 0
    assert piped("", "solve", problems, "--out", "run.jsonl", "--resume").stderr.startswith(b"Resuming: 2 of 3")
    capsys.readouterr()
    assert check.main([problems, "run.jsonl"]) == 0
    assert sorted(capsys.readouterr().out.splitlines()) == [
        "p:1: holds (5)",
        "p:2: holds (ambiguous)",
        "p:3: holds (5; 6)",
    ]
    Path("run.jsonl").write_text(Path("run.jsonl").read_text().replace('"unit": "cm"', '"unit": "m"'))
    assert check.main([problems, "run.jsonl"]) == 1


def test_a_text_is_checked_as_it_was_given():
    solve.main(["--text", RIGHT, "--out", "run.jsonl"])
    assert check.main(["--text", RIGHT, "run.jsonl"]) == 0
    assert check.main(["--text", RIGHT.replace("4 cm", "5 cm"), "run.jsonl"]) == 1


def test_documents_are_written_and_may_be_written_again():
    options = [part for name in ("html", "markdown", "latex", "svg", "hypertree") for part in (f"--{name}", name)]
    assert solve.main(["--text", PARTS, *options]) == solve.main(["--text", PARTS, *options]) == 0
    assert all("ABC" in Path(name).read_text(encoding="utf-8") for name in ("html", "markdown", "latex", "hypertree"))


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        (solve, [RIGHT * 9], "go after --text"),
        (solve, ["a.txt", "--text", RIGHT], "not both"),
        (check, ["run.jsonl"], "either PROBLEM or --text"),
        (exercises, ["a.txt"], "words alone"),
    ],
)
def test_a_wrong_use_is_explained(capsys, command, arguments, cause):
    Path("a.txt").write_text(RIGHT, encoding="utf-8")
    assert command.main(arguments) == 2 and cause in capsys.readouterr().err


def test_python_takes_words_and_still_reports_a_missing_file():
    assert formalgeo.solve(RIGHT).answer == formalgeo.solve(formalgeo.Problem.from_text(RIGHT)).answer == "5"
    assert "No such file" in formalgeo.solve("my own problems/right triangle.json").message
    assert all(map(is_path, ("ladder", "data/ladder", "./my three words", "C:\\My Own Problems\\one")))
    assert not any(map(is_path, ("AB=3,find 2AB", "find the area of a square of side 3/4")))


def test_givens_beside_a_text_with_no_figure_are_not_dropped():
    result = formalgeo.solve({"text": RIGHT, "text_cdl": ["Equal(LengthOfLine(AC),6)"]})
    assert result.status == "invalid" and "needs a figure" in result.message


@pytest.mark.parametrize(
    ("text", "is_alone"),
    [
        ("line A B, line B C, line C A. AB = 3. Find AB.", False),
        ("In triangle ABC, D is on line BC. AB = 3. Find AB.", True),
    ],
)
def test_only_clauses_that_draw_make_a_figure(text, is_alone):
    assert bool(formalgeo.Problem.from_text(text).questions) == is_alone


def test_a_proved_claim_ends_in_its_statement(capsys):
    assert solve.main(["--text", "ABCD is a parallelogram. Prove that AB = CD."]) == 0
    out = capsys.readouterr().out
    assert "So AB = CD." in out and "arrangements" not in out
