"""Batches of encodings, sites, pictures, and what `evaluate` reports."""

import hashlib
import json

import pytest
import torch
from matplotlib.figure import Figure

import formalgeo
import hypergnet
from formalgeo import InputError
from formalgeo.theory.library import load_theory
from hypergnet import pictures
from hypergnet.cli import evaluate
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.checkpoint import save, shipped
from hypergnet.model.config import Config
from hypergnet.model.constructor import Constructor
from hypergnet.training.accuracy import Steps
from tests.conftest import ROOT, example

from .test_hints import EULER, RHOMBUS


def test_a_batch_is_one_pass_and_equals_single_calls():
    network, passes = hypergnet.Network(device="cpu"), []
    problems = [example("ladder"), RHOMBUS, EULER, hypergnet.Progress(example("kite_area"), ["kite_diagonals"])]
    network._model.register_forward_hook(lambda *_: passes.append(1))
    batch = network.encode(problems)
    assert len(passes) == 1 and network.encode([]) == []
    for together, alone in zip(batch, map(network.encode, problems), strict=True):
        assert together.statements == alone.statements and len(alone.statements) == len(together.nodes)
        for name in ("sentences", "nodes", "goal", "state", "attention"):
            assert torch.allclose(getattr(together, name), getattr(alone, name), atol=1e-4)
    assert "ABCD is a rhombus" in batch[1].statements and batch[2].statements[0] == "OA ∥ MN"


def test_sites_say_who_ranked_them(tmp_path):
    vocabulary, plain = Vocabulary.of(load_theory()), hypergnet.sites(EULER, network=False, count=5)
    assert plain.ranked_by == "heuristic" and len(plain.best) == 5 < plain.total
    for learnt in (False, True):
        model = Constructor(Config(width=8, heads=2, value_head=learnt), vocabulary)
        save(model, tmp_path / "constructor.safetensors")
        found = hypergnet.sites(EULER, count=5, constructor=tmp_path / "constructor.safetensors")
        assert found.ranked_by == ("network" if learnt else "heuristic")
        assert [site.odds for site in found.best] == pytest.approx([site.odds for site in plain.best])  # untrained
    with pytest.raises(InputError, match="olympiad"):
        hypergnet.sites(example("ladder"))


def test_a_site_that_is_enough_gives_a_checked_proof():
    site = next(site for site in hypergnet.sites(EULER, network=False, count=10).best if site.enough)
    assert formalgeo.solve(EULER).status == "unsolved"
    assert formalgeo.solve(EULER.replace(" ?", f" | {site.clause} ?")).checked


@pytest.mark.parametrize("problem", [example("two_tangents"), RHOMBUS])
def test_attention_is_drawn(problem):
    progress, (left, right) = hypergnet.Progress(problem), Figure().subplots(1, 2)
    encoding = hypergnet.encode(progress)
    assert 0 < pictures.attention_on_figure(left, progress, encoding).norm.vmax <= 1
    pictures.attention_on_hypertree(right, encoding)
    assert sum(bool(text.get_text()) for text in right.texts) == len(encoding.statements)


def test_evaluate_names_its_inputs_and_its_rows_add_up(tmp_path, capsys):
    options = ["--limit", "6", "--workers", "1", "--json", "--seed", "3", "--rows"]
    assert evaluate.main([*options, str(tmp_path / "rows.jsonl")]) == 0
    scores = json.loads(capsys.readouterr().out)
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    assert (scores["sha256"], scores["seed"]) == (hashlib.sha256(shipped().read_bytes()).hexdigest(), 3)
    assert scores["split"] is None and len(rows) == scores["problems"]
    assert all((ROOT / "data" / f"{row['problem']}.json").exists() for row in rows)
    for k in (1, 3, 5):
        low, high = scores["intervals"][f"top{k}"]
        share = 100 * sum(row[f"hits{k}"] for row in rows) / sum(row["steps"] for row in rows)
        assert low <= scores[f"top{k}"] == pytest.approx(share, abs=0.01) and scores[f"top{k}"] <= high
    (tmp_path / "notes.txt").write_text("mine")
    assert evaluate.main([*options, str(tmp_path / "notes.txt")]) == 2


def test_intervals_draw_whole_problems():
    """Half of 100 problems are right in all their 20 steps. Drawing steps would give 48 to 52."""
    walk = torch.arange(100).repeat_interleave(20)
    labels = torch.nn.functional.one_hot(7 * (walk % 2), 8).float()
    steps = Steps(-torch.arange(8.0).expand_as(labels), labels, walk)
    assert steps.intervals()["top1"] == pytest.approx([40, 60], abs=1.5)
    assert steps.intervals(range(0, 100, 2))["top1"] == [100, 100]
