"""A class's solutions, from their files to the table."""

import csv
import json
from pathlib import Path

import pytest

from formalgeo.cli.mark import main

LEGS = "In triangle ABC, ∠C = 90°, AC = 5 and BC = 12. Find AB."
RIGHT, WRONG = "AB = √(25 + 144) = 13", "So $AB^2 = 12^2 - 5^2 = 119$, and $AB = \\sqrt{119}$."


@pytest.fixture(autouse=True)
def a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved({"legs.txt": LEGS, "class/Zoë 2.txt": RIGHT, "class/Zoë 10.md": WRONG})


def saved(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def table(*arguments):
    assert main([*arguments, "--csv", "marks.csv"]) in (0, 1)
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def cells(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_a_folder_gives_a_row_for_each_pupil():
    rows = table("legs.txt", "class")
    assert cells(rows, "who", "problem", "final_right", "supported", "reward", "refuted", "follows") == [
        ("Zoë 2", "legs", "yes", "yes", "1.0", "0", "0"),
        ("Zoë 10", "legs", "no", "no", "0.0", "1", "1"),
    ]
    assert "AB² = 12² − 5² = 119" in rows[1]["first_error"]
    assert "169" in rows[1]["why"]
    assert table("legs.txt", "class/Zoë 2.txt", "class/Zoë 10.md") == rows


def test_nobody_is_left_out_and_an_unreadable_file_gets_no_mark():
    saved({"class/a/work.txt": RIGHT, "class/b/work.txt": b"\xff\xfeA\0", "class/c.docx": "PK", "class/.DS_Store": ""})
    rows = table("--text", LEGS, "class")[2:]
    assert cells(rows, "who", "status", "reward") == [
        ("class/a/work.txt", "marked", "1.0"),
        ("class/b/work.txt", "refused", ""),
        ("c", "refused", ""),
    ]
    assert "UTF-8" in rows[1]["message"]


def test_the_problem_and_the_outputs_may_lie_among_the_solutions(monkeypatch):
    saved({"class/legs.txt": LEGS})
    monkeypatch.chdir("class")
    assert len(table("legs.txt", ".")) == len(table("legs.txt", ".")) == 2
    assert cells(table("legs.txt", "Zoë 2.txt", "legs.txt"), "who") == [("Zoë 2",)]


def test_json_lines_name_their_pupils_with_or_without_their_problem(capsys):
    lines = [{"id": "q1", "student": "Ann", "text": LEGS, "solution": RIGHT}, {"id": "q2", "name": "Bo"}]
    saved({"all.jsonl": "\n".join(map(json.dumps, lines))})
    assert cells(table("all.jsonl"), "who", "problem", "status") == [("Ann", "q1", "marked"), ("Bo", "q2", "invalid")]
    capsys.readouterr()
    assert cells(table("legs.txt", "all.jsonl", "--json"), "problem", "reward") == [("legs", "1.0"), ("legs", "")]
    assert [json.loads(line)["student"] for line in capsys.readouterr().out.splitlines()] == ["Ann", "Bo"]


@pytest.mark.parametrize("who", ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", '\r\n="a","b"'])
def test_no_cell_is_a_formula_or_a_date(who):
    saved({"all.jsonl": json.dumps({"student": who, "text": LEGS, "solution": r"\boxed{3/4}"})})
    assert cells(table("all.jsonl"), "who", "final_answer") == [("'" + who.strip(), "'3/4")]


@pytest.mark.parametrize("option", ["--csv", "--html"])
@pytest.mark.parametrize("name", ["legs.txt", "class/Zoë 2.txt", "mine.csv", "mine.html"])
def test_no_file_of_the_teacher_is_replaced(option, name, capsys):
    saved({"mine.csv": "who,problem,final_right\r\n", "mine.html": '<!DOCTYPE html>\n<html lang="en"><head>'})
    before = Path(name).read_bytes()
    assert main(["legs.txt", "class", option, name]) == 2
    assert (Path(name).read_bytes(), capsys.readouterr().out) == (before, "")


def test_a_missing_file_or_an_empty_folder_is_named(capsys):
    Path("nobody").mkdir()
    assert main(["legs.txt", "class", "gone.txt"]) == main(["legs.txt", "nobody"]) == 2
    said = capsys.readouterr().err
    assert "gone.txt: no such file" in said
    assert "nobody: the folder holds no solutions" in said
