"""The command: its faults, its files and being stopped."""

import json
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

import formalgeo
from formalgeo.__main__ import main as formalgeo_main
from hypergnet.__main__ import main
from tests.conftest import ROOT, command, triangle
from tests.support.scripted import SILENCE, Raw, scripted

from .dialogue import (
    ISOSCELES,
    KEY,
    SKETCH,
    TEXT,
    TOPICS,
    WRONG_B,
    A,
    B,
    change,
    holds,
    on_reading,
    reading,
)


def test_faults_are_refused_before_any_request_and_without_the_key(capsys, monkeypatch, saved, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    problem = saved(triangle(A))
    with scripted() as server:
        for arguments, words in [
            ([problem, "--endpoint", f"{server.url}?key=0123456789"], "no key"),
            ([problem, "--endpoint", f"{server.url}/{KEY}"], "no key"),
            ([problem, "--endpoint", server.url.replace("//", "//me:0123456789@")], "no key"),
            ([problem, "--endpoint", server.url.removeprefix("http://")], "http or https"),
            ([problem, "--key-variable", "other-0123456789"], "name of an environment variable"),
            ([problem, "--out", problem], "overwrite"),
            ([problem, "--out", tmp_path], "folder"),
            ([problem, "--image", problem], "not a PNG"),
            ([saved(triangle("Square(ABCD)"), "faulty.json")], "point D"),
            ([saved({"text_cld": [], "id": 1}, "empty.json")], "no question"),
            ([KEY], "--text"),
            (["--text", "x" * 10_001], "limit"),
            ([], "either"),
        ]:
            assert main(["advise", "--endpoint", server.url, "--model", "m", *map(str, arguments)]) == 2
            assert words in (error := capsys.readouterr().err) and "0123456789" not in error
        with pytest.raises(SystemExit):
            main(["advise", str(problem), "--endpoint", server.url, "--model", "m", "--api-key", KEY])
        assert "0123456789" not in capsys.readouterr().err
        monkeypatch.setitem(sys.modules, "openai", None)
        assert main(["advise", str(problem), "--endpoint", server.url, "--model", "m"]) == 2
        assert "pip install '.[adviser]'" in capsys.readouterr().err
    assert server.requests == []


def test_the_command_as_a_user_runs_it(saved, tmp_path):
    out, question = tmp_path / "runs" / "record.json", saved(f"\ufeff{TEXT} [bold]\r\n", "question.txt")
    script = Raw(429, KEY), f"I saw {KEY}", reading(A, WRONG_B, "\x1b[31m"), reading(A, WRONG_B), change(WRONG_B, B)
    with scripted(*script) as server:
        arguments = "hypergnet", "advise", question, "--endpoint", server.url, "--model", "m", "--out", out
        arguments += "--key-variable", "OPENAI_API_KEY", "--formalise"
        done = command(*arguments, OPENAI_API_KEY=KEY, OPENAI_LOG="debug", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 1 and "answer is 70 if" in done.stdout and f"changed {WRONG_B} to {B}" in done.stdout
    assert KEY not in done.stdout + done.stderr + out.read_text() and "\x1b" not in done.stdout
    assert " openai\n" in done.stderr and " torch\n" not in done.stderr


def test_records_of_format_1_still_hold_and_keep_their_keys(advise):
    records = [json.loads(line) for line in (ROOT / "tests/stored/advice-format1.jsonl").read_text().splitlines()]
    today = advise(triangle(A, B))["advice"]
    for record in records:
        holds(record)
        assert formalgeo.Result.from_dict(record).status == record["status"] and record["advice"].keys() <= today.keys()
    assert [record["status"] for record in records] == ["solved", "unsolved", "unsolved"]


def test_a_run_of_format_1_is_resumed_and_its_readings_are_not_called_solved(saved, capsys):
    stored = (ROOT / "tests/stored/advice-format1-run.jsonl").read_text()
    text = "In triangle ABC, angle A is 50° and angle B is 60°. Find angle C."
    out = saved(stored, "records.jsonl")
    with scripted() as server:
        arguments = ["advise", "--text", text, "--endpoint", server.url, "--model", "m", "--out", str(out), "--resume"]
        assert main(arguments) == 1 and "NOT PROVED: the answer is 70 if" in capsys.readouterr().out
    assert json.loads(stored)["status"] == "solved" and out.read_text() == stored and not server.requests


def run(*arguments, script=()):
    with scripted(*script) as server:
        status = main(
            ["advise", "--endpoint", server.url, "--model", "m", "--retries", "0", "--formalise", *map(str, arguments)]
        )
    assert not server.script
    return status


def outcomes(path):
    return [r["answer"] or on_reading(r) or r["status"] for r in map(json.loads, path.read_text().splitlines())]


def lines(*problems):
    return "".join((problem if isinstance(problem, str) else json.dumps(problem)) + "\n" for problem in problems)


def test_no_input_and_no_file_of_another_kind_is_replaced(saved, tmp_path):
    (tmp_path / "2401").mkdir()
    problem, notes = saved(triangle(A, B), "2401/problem.json"), saved("My notes.", "notes.txt")
    solved = saved(formalgeo.solve(triangle(A, B)).to_dict(), "solved.jsonl")
    (link := tmp_path / "link.json").symlink_to(problem)
    before = [path.read_bytes() for path in (problem, notes, solved)]
    for source, out in ((problem, link), (problem.parent, problem), (problem, notes), (problem, solved)):
        assert run(source, "--out", out) == 2
    assert [path.read_bytes() for path in (problem, notes, solved)] == before


def test_an_earlier_record_stays_until_there_is_a_result(saved, tmp_path, capsys):
    out = tmp_path / "record.json"
    assert run("--text", TEXT, "--out", out, script=[Raw(500)]) == 1 and outcomes(out) == ["error"]
    assert run(saved(triangle(A, B)), "--out", out) == 0 and outcomes(out) == ["70"]
    assert run(saved(triangle("Square(ABCD)")), "--out", out) == 2 and outcomes(out) == ["70"]
    assert run("--text", TEXT, "--out", out, script=[TOPICS, Raw(500)]) == 1 and outcomes(out) == ["70"]
    failed = tmp_path / "record.json.failed"
    assert len(json.loads(failed.read_text())["advice"]["transcript"]) == 4 and str(failed) in capsys.readouterr().err
    assert run(saved(triangle(A, ISOSCELES)), "--out", out) == 0 and outcomes(out) == ["65"]


def test_one_bad_line_costs_one_record_and_a_run_is_resumed_by_content(saved, tmp_path, capsys):
    words, out = {"text": TEXT}, tmp_path / "records.jsonl"
    saved(lines(words, "{no JSON", triangle(A, ISOSCELES), [1]), "problems.jsonl")
    assert run(tmp_path, "--out", out, script=[Raw(500)]) == 1
    assert outcomes(out) == ["error", "invalid", "65", "invalid"] and "4 problems: 2 invalid" in capsys.readouterr().err
    out.write_text(out.read_text() + '{"format": 1, "prob')
    saved(lines(triangle(A, ISOSCELES), words, "{no JSON"), "problems.jsonl")
    assert run(tmp_path, "--out", out, "--resume", "--rounds", 1) == 2 and "rounds was 3" in capsys.readouterr().err
    assert run(tmp_path, "--out", out, "--resume", "--json", script=[TOPICS, reading(A, B)]) == 0
    assert outcomes(out) == ["error", "invalid", "65", "invalid", "70"]
    assert [json.loads(line)["answer"] for line in capsys.readouterr().out.splitlines()] == ["65", None, None]
    assert run(tmp_path, "--out", out, "--resume") == 0 and len(outcomes(out)) == 5


def test_a_record_of_a_problem_that_the_solver_read_is_checked_from_that_problem(saved, tmp_path):
    problem, out = saved({"text": "∠BAC = 50°, ∠ABC = 60°. Find ∠ACB.", "sketch": SKETCH}), tmp_path / "record.json"
    assert run(problem, "--out", out) == 0 == formalgeo_main(["check", str(problem), str(out)])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_run_that_is_told_to_stop_keeps_its_records_and_says_how_to_go_on(saved, tmp_path, stop):
    problems, out = saved(lines(triangle(A, B), {"text": TEXT}, triangle(A, ISOSCELES)), "p.jsonl"), tmp_path / "out"
    with scripted(TOPICS, SILENCE) as server:
        line = [sys.executable, "-m", "hypergnet", "advise", problems, "--out", out]
        line += ["--endpoint", server.url, "--model", "m", "--formalise"]
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job is born deaf to it
        with subprocess.Popen(line, cwd=ROOT, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
            while len(server.requests) < 2 and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(stop)
            said = process.communicate(timeout=60)[1]
    assert (
        process.returncode == 128 + stop
        and "--resume" in said
        and "Traceback" not in said
        and outcomes(out) == ["70", "error"]
    )
    assert len(json.loads(out.read_text().splitlines()[1])["advice"]["transcript"]) == 4
    assert run(problems, "--out", out, "--resume", script=[TOPICS, reading(A, B)]) == 0
    assert outcomes(out) == ["70", "error", "70", "65"]
