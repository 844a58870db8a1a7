import json
from pathlib import Path

import pytest
import torch
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from formalgeo import InputError
from formalgeo.datasets.splits import load_files
from formalgeo.generator.olympiad.sifting import Sieve
from formalgeo.proof.steps import CHASES
from formalgeo.runs.workers import Cluster
from formalgeo.theory.library import load_theory
from hypergnet.cli import pretrain, train
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.batches import collate
from hypergnet.model.checkpoint import read_tensors, shipped, training_notes
from hypergnet.model.config import Config
from hypergnet.model.constructor import Constructor
from hypergnet.model.predictor import Predictor
from hypergnet.model.transfer import start_from
from hypergnet.training.figures import random_hypertree
from hypergnet.training.masking import masked
from hypergnet.training.prepare import Prepared, Recipe, prepare
from hypergnet.training.whole_pretraining import WholePretraining
from tests.conftest import ROOT, example

from .conftest import LADDER, SMALLEST, prepared

VOCABULARY = Vocabulary.of(load_theory())


def unlabelled(data):
    Path("problem.json").write_text(json.dumps(data))
    return prepare(load_files([Path("problem.json")]), VOCABULARY, Recipe(unlabelled=True), Cluster(1), None).walks[0][
        0
    ]


def test_no_annotation_enters_pretraining():
    plain = unlabelled(example("third_angle"))
    annotated = unlabelled(example("third_angle") | {"theorem_seqs": ["sine_theorem(1,ABC)", "line_addition(1,AB,BC)"]})
    assert {name: array.tolist() for name, array in plain.items()} == {n: a.tolist() for n, a in annotated.items()}


def test_the_closure_says_what_fires_and_what_it_finds():
    problem = example("third_angle")
    walk = unlabelled(problem | {"text_cdl": [*problem["text_cdl"], "Equal(x,y)"]})
    assert "triangle_property_angle_sum/1" in {VOCABULARY.theorems[number] for number in walk["fired_theorem"]}
    kinds = walk["entity_features"][:, :6].argmax(1).tolist()
    assert set(zip(kinds, walk["entity_reached"].tolist(), strict=True)) == {(0, 0), (1, 1), (4, 0)}  # only angles


def test_what_is_hidden_is_gone_and_the_rest_is_as_it_was():
    trees = collate(prepared("kite_area", "folded_rectangle").turn(0))
    torch.manual_seed(0)
    shown, nodes, edges = masked(trees, VOCABULARY)
    for hidden, table, index in ((nodes, "sentences", "node_sentence"), (edges, "edges", "node_edges")):
        before, after = trees[table][trees[index]], shown[table][shown[index]]
        assert len(hidden.nodes) and (before != after).any(1).nonzero()[:, 0].tolist() == hidden.nodes.tolist()
        assert len(after[hidden.nodes].unique(dim=0)) == 1
        assert torch.equal(hidden.tokens, before[hidden.nodes, : hidden.tokens.shape[1]])
    assert not shown.structure[shown.node_edges[edges.nodes]].any() and trees.node_place[nodes.nodes].all()


@pytest.mark.parametrize("kind", [Predictor, Constructor])
def test_one_encoder_starts_any_head_whatever_its_rules(kind):
    tensors, header = read_tensors(shipped("encoder"), "encoder", 1)
    vocabulary = Vocabulary([*header["tokens"][:3], "new", *header["tokens"][3:]], ["new", *header["theorems"]])
    start_from(model := kind(Config(**header["config"]), vocabulary), shipped("encoder"))
    assert torch.equal(model.node_encoder.token.weight[4:], tensors["node_encoder.token.weight"][3:].float())
    assert torch.equal(model.heads.theorem.weight[1:], tensors["theorem.weight"].float())
    assert torch.equal(model.layers[-1].attention.query.weight, tensors["layers.2.attention.query.weight"].float())
    with pytest.raises(InputError, match="another --preset"):
        start_from(kind(Config(width=8), vocabulary), shipped("encoder"))


@pytest.mark.parametrize(("without", "learnt"), [((), True), (("masks", "closure", "proofs"), False)])
def test_the_further_objectives_pretrain_the_graph_layers(without, learnt):
    assert pretrain.main([LADDER, *SMALLEST, "--steps", "3", *(f"--without={name}" for name in without)]) == 0
    config = read_tensors(file := Path("runs/pretrain/encoder.safetensors"), "encoder", 1)[1]["config"]
    start_from(model := Predictor(Config(**config), VOCABULARY), file)
    assert bool(model.layers[0].first_norm.bias.any()) == learnt  # it starts at 0


def test_olympiad_figures_join_the_masked_objective(monkeypatch):
    step, firsts = WholePretraining.training_step, set()

    def watched(self, trees, index):
        firsts.update(VOCABULARY.tokens[token] for token in trees.edges[:, 0])
        return step(self, trees, index)

    monkeypatch.setattr(WholePretraining, "training_step", watched)
    assert pretrain.main([LADDER, *SMALLEST, "--steps", "6", "--figures", "3"]) == 0
    assert firsts & {*CHASES}


def test_pretraining_needs_an_objective(capsys):
    names = ("sentences", "masks", "closure", "proofs")
    assert pretrain.main([LADDER, *(f"--without={name}" for name in names)]) == 2
    assert "no objective" in capsys.readouterr().err


def test_training_on_a_share_of_the_labels_with_unlabelled_problems():
    files = [str(ROOT / "data" / f"{name}.json") for name in ("ladder", "third_angle", "kite_area", "folded_rectangle")]
    options = [*SMALLEST, "--no-pretraining", "--epochs", "1", "--unlabelled", LADDER]
    assert train.main([*files, *options, "--labels", "0.75"]) == 0
    assert training_notes(Path("runs/train/predictor.safetensors"))["problems"] == 3
    assert train.main([*files, *options, "--labels", "0.5"]) == 2


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 300), st.lists(st.floats(0.001, 1), min_size=2, max_size=2), st.integers(0, 9))
def test_a_larger_share_holds_a_smaller_one(size, shares, seed):
    everything = Prepared([[{}]] * size, list(range(size)))
    smaller, larger = (set(everything.share(share, seed).places) for share in sorted(shares))
    assert smaller and smaller <= larger and everything.share(1.0, seed) == everything


def test_a_barred_figure_is_drawn_again():
    class BarsTheFirst(list):
        def __bool__(self):
            return True

        def bars(self, form):
            self.append(form)
            return len(self) == 1

    plain, passed = (random_hypertree(0, VOCABULARY, sieve)["sentences"].tolist() for sieve in (None, Sieve([])))
    assert plain == passed != random_hypertree(0, VOCABULARY, BarsTheFirst())["sentences"].tolist()
    assert pretrain.main([LADDER, *SMALLEST, "--exclude", LADDER]) == 2
