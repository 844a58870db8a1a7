import json
import random
from functools import cache

import pytest

import formalgeo
from formalgeo.generator.olympiad import families
from formalgeo.generator.olympiad.canonical import forms_in
from formalgeo.generator.olympiad.families import family, unlabelled
from formalgeo.generator.olympiad.sifting import Sieve
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.language.olympiad.script import behind
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.proving import Attempt
from tests.conftest import command
from tests.support.olympiad import ABC

SIMSON = ABC + "p = on_circum p a b c; d = foot d p b c; e = foot e p c a; f = foot f p a b ? coll d e f"


@cache
def some(seed):
    return family(f"test-{seed}", 4)


def form(text):
    return forms_in(parse_script(text))


@pytest.mark.parametrize("seed", range(4))
def test_an_exercise_needs_its_helpers_and_they_give_a_checked_proof(seed):
    for exercise in some(seed)[:6]:
        clauses, _, goal = exercise["text"].partition(" ? ")
        script = parse_script(f"{clauses} | {'; '.join(exercise['helpers'][0])} ? {goal}")
        points = {name: complex(*place) for name, place in exercise["coordinates"].items()}
        assert behind(script.goals[0].points, script.clauses) == list(script.clauses)
        assert not Attempt("", Conjecture.of(script), points).by_closure()
        assert Attempt("", Conjecture.of(script), points, script.offered).by_closure().checked


def test_a_seed_decides_a_family():
    assert family("test-0", 4) == some(0) != some(1)


def test_an_unlabelled_problem_is_true_and_not_closed():
    exercise = unlabelled("test")
    assert exercise["helpers"] == [[]] and formalgeo.solve(exercise).unproved


def test_the_form_survives_other_letters_order_and_constructions():
    restated = (
        "q r s = triangle q r s; z = on_circum z s q r; k = on_line k q r, on_tline k z q r; m = foot m z s r; "
        "n = on_dia n z q, on_line n q s ? coll n k m"
    )
    converse = ABC + "d = on_line d b c; e = on_line e c a; f = intersection_ll f d e a b; "
    assert form(restated) == form(SIMSON)
    assert form(SIMSON.replace("?", "; g = midpoint g a p ?")) == form(SIMSON)
    assert form(converse + "p = intersection_tt p d b c e c a ? cyclic a b c p") != form(SIMSON)


def test_the_form_tells_goals_and_figures_apart():
    midline = ABC + "m = midpoint m a b; n = midpoint n a c ? "
    texts = [
        SIMSON,
        midline + "para m n b c",
        midline + "simtri a m n a b c",
        ABC + "h = orthocenter a b c ? perp a h b c",
    ]
    assert len({form(text)[0] for text in texts}) == len(texts)


@pytest.mark.parametrize("seed", range(3))
def test_the_sieve_drops_a_relettered_founder_with_its_family_and_any_repeat(seed):
    letters = dict(zip("abcdefghijklmnopqrst", random.Random(seed).sample("abcdefghijklmnopqrst", 20), strict=True))
    words = some(seed)[0]["text"].replace(";", " ;").replace(",", " ,").split()
    barred = parse_script(" ".join(letters.get(word, word) for word in words))
    pins = {letters[name]: place for name, place in some(seed)[0]["coordinates"].items() if name in letters}
    pinned = [clause._replace(pins=tuple((n, complex(*pins[n])) for n in clause.new)) for clause in barred.clauses]
    sieve = Sieve([barred._replace(clauses=tuple(pinned))])
    assert sieve.passed(some(seed)) == []
    assert sieve.passed(some(seed + 1)) and sieve.passed(some(seed + 1)) == []


def test_the_command_writes_problems_and_leaves_out_what_it_is_told_to(tmp_path):
    made = command("formalgeo", "exercises", "--olympiad", "2", "--workers", "2", "--out", tmp_path / "all.jsonl")
    exercises = list(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines()))
    assert made.returncode == 0 and len({each["form"] for each in exercises}) == len(exercises) > 2
    (tmp_path / "first.txt").write_text(f"first\n{exercises[0]['text']}\n")
    again = command("formalgeo", "exercises", "--olympiad", "2", "--exclude", tmp_path / "first.txt")
    assert {json.loads(line)["family"] for line in again.stdout.splitlines()} == {"train-0-1"}
    refused = command("formalgeo", "exercises", "--olympiad", "1", "--exclude", "data/heron.json")
    assert refused.returncode == 2 and "in clauses" in refused.stderr


def test_only_a_fertile_family_grows_on(monkeypatch):
    monkeypatch.setattr(families, "GROWTHS", 4)
    monkeypatch.setattr(families, "_FERTILE", 100)
    assert family("test-0", 8) == some(0)
    monkeypatch.setattr(families, "_FERTILE", 0)
    assert len(family("test-0", 8)) > len(some(0))
