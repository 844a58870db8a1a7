import json

import pytest

from tests.conftest import command
from tests.support.olympiad import ABC, CLOSED, EULER

PROBLEMS = {"simson": CLOSED["Simson"], "euler": EULER, "false": ABC + "m = midpoint m b c ? perp a m b c"}


@pytest.fixture
def problems(saved):
    return saved("".join(f"{name}\n{text}\n" for name, text in PROBLEMS.items()), "problems.txt")


def solve(problems, out, *options, **environment):
    done = command("hypergnet", "solve", problems, "--out", out, *options, **environment)
    assert done.returncode == 0, done.stderr
    records = map(json.loads, out.read_text().splitlines())
    return {record["problem"]: record | {"seconds": 0, "run": None} for record in records}, done


def test_a_file_is_solved_without_torch_and_its_records_are_checked(problems, tmp_path):
    records, done = solve(problems, tmp_path / "out.jsonl", "--no-network", PYTHONPROFILEIMPORTTIME="1")
    assert [records[name]["status"] for name in PROBLEMS] == ["solved", "solved", "unsolved"]
    assert "formalgeo.olympiad.closure" in done.stderr and "torch" not in done.stderr
    checked = command("formalgeo", "check", problems, tmp_path / "out.jsonl")
    assert (checked.returncode, checked.stdout.count("holds (true")) == (0, 2)


def test_workers_and_hash_seeds_change_no_record(problems, tmp_path):
    alone, _ = solve(problems, tmp_path / "one.jsonl", "--seed", 3, PYTHONHASHSEED="1")
    both, _ = solve(problems, tmp_path / "two.jsonl", "--seed", 3, "--workers", 2, PYTHONHASHSEED="2")
    assert alone == both


def test_resuming_keeps_the_records_and_solves_the_rest(problems, tmp_path):
    out = tmp_path / "out.jsonl"
    whole, _ = solve(problems, out)
    first = out.read_text().splitlines()[0]
    out.write_text(first + "\n")
    resumed, _ = solve(problems, out, "--resume")
    assert resumed == whole and out.read_text().splitlines()[0] == first


def test_one_easy_problem_does_not_wait_for_the_network():
    done = command("hypergnet", "solve", "--text", EULER, PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0 and "Let " in done.stdout and "torch" not in done.stderr


def test_stored_records_of_format_1_still_hold():
    done = command("formalgeo", "check", "tests/stored/olympiad.txt", "tests/stored/olympiad-format1.jsonl")
    assert (done.returncode, done.stdout.count("holds (true")) == (0, 3)
