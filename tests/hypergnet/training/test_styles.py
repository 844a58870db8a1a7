"""One network learns the annotators' next steps and our solver's, and drills teach it the rare rules."""

import json
from pathlib import Path

import pytest
import torch

from formalgeo.datasets.splits import load_files
from formalgeo.runs.workers import Cluster
from formalgeo.theory.library import load_theory
from hypergnet.cli import train
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.batches import collate
from hypergnet.model.checkpoint import load, training_notes
from hypergnet.model.predictor import Predictor
from hypergnet.training import drills
from hypergnet.training.prepare import Recipe, in_style, prepare
from tests.conftest import example

from .conftest import LADDER, SMALLEST, prepared

VOCABULARY = Vocabulary.of(load_theory())


@pytest.fixture
def annotated():
    data = example("third_angle") | {"theorem_seqs": ["triangle_property_angle_sum(1,ABC)"]}
    Path("annotated.jsonl").write_text(f"{json.dumps(data)}\n" * 4)
    return "annotated.jsonl"


@pytest.fixture
def one_scene(monkeypatch):
    """The figure of a trapezoid, and of its occasions only those of two rules."""
    found = {name: drills.occasions(load_theory(), 4)[name] for name in ("heron", "stewart")}
    monkeypatch.setattr(drills, "FIXED_SCENES", ())
    monkeypatch.setattr(drills, "_SCENES_FOR_EACH", 1)
    monkeypatch.setattr(drills, "occasions", lambda *_: found | {"ptolemy": []})


def test_only_an_annotation_is_marked_as_one(annotated):
    items = load_files([Path(annotated), Path(LADDER)])[3:]
    for recipe, marks in ((Recipe(), [1, 0]), (Recipe(unlabelled=True), [0, 0]), (Recipe(drilled=True), [0, 0])):
        walks = prepare(items, VOCABULARY, recipe, Cluster(1), None).turn(0)
        assert [walk["tree_annotated"].max() for walk in walks] == marks


@pytest.mark.parametrize("more", [[], ["--unlabelled", LADDER]])
def test_the_styles_part_only_if_both_are_taught(annotated, more):
    assert train.main([annotated, *SMALLEST, "--no-pretraining", "--epochs", "2", *more]) == 0
    model, walk = load(Predictor, Path("runs/train/predictor.safetensors")), prepared("third_angle").turn(0)[0]
    ours, theirs = (model(collate([in_style(walk, annotated)])).logits for annotated in (False, True))
    assert torch.equal(ours, theirs) == (not more)


def test_drills_are_labelled_with_their_rules_and_a_rule_with_none_is_named(one_scene, capsys):
    items = drills.drill_items((), 1, Cluster(1))
    walks = prepare(items, VOCABULARY, Recipe(drilled=True), Cluster(1), None).turn(0)
    assert {"heron", "stewart"} <= {VOCABULARY.theorems[label] for walk in walks for label in walk["label_theorem"]}
    assert "1 of the 3 rules: ptolemy" in capsys.readouterr().err


def test_drills_change_what_is_learnt(annotated, one_scene):
    for out, more in (("plain", []), ("drilled", ["--drills", "2"])):
        assert train.main([annotated, *SMALLEST, "--no-pretraining", "--epochs", "4", "--out", out, *more]) == 0
    plain, drilled = (load(Predictor, Path(out, "predictor.safetensors")).heads.theorem for out in ("plain", "drilled"))
    column = VOCABULARY.theorem_ids["heron"]
    assert drilled.bias[column] > plain.bias[column]
    assert training_notes(Path("drilled/predictor.safetensors"))["drills"] == 2


def test_training_goes_on_from_a_predictor_and_not_from_another_kind_of_file(capsys):
    options = [LADDER, *SMALLEST, "--epochs", "1"]
    assert train.main([*options, "--no-pretraining", "--out", "first", "--seed", "1"]) == 0
    assert train.main([*options, "--checkpoint", "first/predictor.safetensors"]) == 0
    first, second = (load(Predictor, Path(out, "predictor.safetensors")) for out in ("first", "runs/train"))
    assert 0 < (first.node_encoder.token.weight - second.node_encoder.token.weight).abs().max() < 0.05
    assert train.main([*options, "--checkpoint", "first/resume.safetensors", "--out", "third"]) == 2
    assert "expected predictor" in capsys.readouterr().err
