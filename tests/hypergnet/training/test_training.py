import json
import random

import pytest
import torch
from safetensors.torch import load_file

from formalgeo import Problem, check
from formalgeo.datasets.keys import key_of
from formalgeo.theory.library import load_theory
from hypergnet import Progress
from hypergnet.cli import evaluate, improve, pretrain, train
from hypergnet.model.config import PRESETS
from hypergnet.training import prepare
from hypergnet.training.finetuning import FineTuning
from hypergnet.training.walks import graph_of_own_proof, walk
from tests.conftest import ROOT, command, example

TINY = ["--limit", "12", "--set", "width=32", "--set", "graph_layers=1", "--workers", "1", "--accelerator", "cpu"]


def test_a_walk_respects_the_annotated_graph():
    first, second, last = (
        "line_addition(1,BD,DC)",
        "right_triangle_judgment_angle(1,CAB)",
        "right_triangle_property_pythagorean(1,CAB)",
    )
    graph = key_of({"theorem_seqs_dag": {"START": [first, second], second: [last]}}).graph
    start = Progress(example("altitude_to_hypotenuse"))._state
    walks = {
        tuple(len({step.name for step in stop.ready}) for stop in walk(start, graph, random.Random(seed), False))
        for seed in range(12)
    }
    assert walks == {(2, 1, 1), (2, 2, 1)}


def test_a_problem_with_no_annotation_is_labelled_by_its_own_proof():
    graph = graph_of_own_proof(Problem.from_dict(example("third_angle")), load_theory())
    assert [theorem.name for theorem in graph] == ["triangle_property_angle_sum/1"]


def test_the_paper_preset():
    assert (PRESETS["paper"].width, PRESETS["paper"].sentence_layers, PRESETS["paper"].heads) == (256, 4, 4)


def test_pretrain_then_train_learns_and_logs(capsys, tmp_path, monkeypatch):
    assert pretrain.main([*TINY, "--steps", "30"]) == 0
    assert train.main([*TINY, "--epochs", "40", "--batch-size", "4"]) == 0
    monkeypatch.setattr(prepare, "map_all", lambda *_: pytest.fail("the cache was not used"))
    assert train.main([*TINY, "--epochs", "1", "--out", "again"]) == 0
    monkeypatch.undo()
    capsys.readouterr()
    assert (
        evaluate.main(["--limit", "9", "--json", "--checkpoint", str(tmp_path / "runs/train/predictor.safetensors")])
        == 0
    )
    scores = json.loads(capsys.readouterr().out)
    assert scores["top5"] >= scores["top3"] >= scores["top1"] > scores["frequency"]["top1"]
    assert "top5" in next((tmp_path / "runs/train/logs").glob("*/metrics.csv")).read_text()


def test_an_interrupted_run_resumes_to_the_same_weights(monkeypatch, capsys):
    options = [*TINY, "--no-pretraining", "--epochs", "3", "--batch-size", "4"]
    assert train.main([*options, "--out", "whole"]) == 0
    step = FineTuning.training_step

    def failing(self, *arguments):
        if self.global_step == 7:
            raise MemoryError
        return step(self, *arguments)

    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(FineTuning, "training_step", failing)
        train.main([*options, "--out", "broken"])
    capsys.readouterr()
    assert train.main([*options, "--out", "broken"]) == 0
    assert "epoch 1/3" not in capsys.readouterr().out
    whole, resumed = load_file("whole/predictor.safetensors"), load_file("broken/predictor.safetensors")
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert train.main([*options, "--out", "broken", "--seed", "1"]) == 2


@pytest.mark.parametrize("method", ["proofs", "paper"])
def test_self_improvement_keeps_checked_proofs_and_resumes(method, tmp_path, monkeypatch, capsys):
    start = ROOT / "tests" / "stored" / "predictor-format1.safetensors"  # it has no value head
    options = [str(ROOT / "data"), "--limit", "10", "--round-size", "5", "--workers", "1", "--device", "cpu"]
    options += ["--checkpoint", str(start), "--method", method]
    assert improve.main([*options, "--rounds", "1"]) == 0
    out = tmp_path / "runs" / "improve"
    proofs = [json.loads(line) for line in (out / "round-1" / "proofs.jsonl").read_text().splitlines()]
    assert proofs and all(check(example(record["problem"]), record) is None for record in proofs)
    before, after = (load_file(out / f"round-{number}" / "predictor.safetensors") for number in (0, 1))
    assert not any(torch.equal(before[name], after[name]) for name in ("value.0.weight", "layers.0.first_norm.bias"))
    assert "value.0.weight" in load_file(out / "predictor.safetensors")
    capsys.readouterr()
    assert improve.main([*options, "--rounds", "2"]) == 0
    printed = capsys.readouterr().out
    assert "round 2:" in printed and "round 1:" not in printed
    assert len((out / "curve.csv").read_text().splitlines()) == 4 and (out / "curve.png").exists()
    assert improve.main([*options, "--seed", "1"]) == 2


def test_training_the_value_alone_leaves_the_policy_as_it_was(tmp_path):
    options = [str(ROOT / "data"), "--limit", "10", "--round-size", "3", "--workers", "1", "--device", "cpu"]
    assert improve.main([*options, "--rounds", "1", "--only-value"]) == 0
    before, after = (load_file(tmp_path / f"runs/improve/round-{n}/predictor.safetensors") for n in (0, 1))
    assert {name.split(".")[0] for name in before if not torch.equal(before[name], after[name])} == {"value"}


def test_training_never_writes_into_the_shipped_checkpoints():
    assert train.main([*TINY, "--no-pretraining", "--out", str(ROOT / "checkpoints")]) == 2


def test_two_processes_pretrain_and_train_together(tmp_path):
    done = command("hypergnet.train", *TINY, "--epochs", 2, "--devices", 2, "--strategy", "ddp", cwd=tmp_path)
    assert done.returncode == 0, done.stderr[-2000:]
    assert done.stdout.count("The predictor is in") == 1 and (tmp_path / "runs/train/predictor.safetensors").exists()
