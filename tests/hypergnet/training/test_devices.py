from contextlib import nullcontext
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import torch
from lightning.fabric.accelerators import cuda, mps
from lightning.pytorch.accelerators import CUDAAccelerator, MPSAccelerator

import hypergnet
from formalgeo import InputError
from formalgeo.api import as_problem
from formalgeo.datasets.splits import load_files
from formalgeo.language.deadline import Deadline
from formalgeo.olympiad.candidates import Candidates
from formalgeo.olympiad.loci import Chart
from formalgeo.prover.board import Board
from formalgeo.prover.candidates import candidates
from formalgeo.runs.workers import Cluster
from formalgeo.theory.library import load_theory
from hypergnet.agent.ranking import NetworkRanker
from hypergnet.agent.scoring import Scorer
from hypergnet.agent.sites import SiteJudge
from hypergnet.agent.starting import closed
from hypergnet.cli import improve, pretrain, train, train_constructor
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.batches import collate
from hypergnet.model.checkpoint import load
from hypergnet.model.config import Config
from hypergnet.model.constructor import Constructor
from hypergnet.model.predictor import Predictor
from hypergnet.model.sentence_decoder import AutoEncoder
from hypergnet.training.constructing import Constructing, choices_of
from hypergnet.training.finetuning import FineTuning, Method
from hypergnet.training.hardware import Hardware
from hypergnet.training.prepare import Recipe, prepare
from hypergnet.training.pretraining import Corpus, Pretraining, rebuilt
from hypergnet.training.site_lessons import site_lessons
from hypergnet.training.whole_pretraining import WholePretraining
from tests.conftest import example
from tests.hypergnet.test_hints import EULER
from tests.support.elsewhere import DEVICE, Elsewhere

from .conftest import LADDER, SMALLEST, exercise, prepared

CONFIG = Config(width=8, heads=2, sentence_layers=1, graph_layers=1, dropout=0.0)


@cache
def lessons():
    return prepared("ladder", "kite_area", "folded_rectangle", "altitude_to_hypotenuse")


def fine_tuning(vocabulary):
    trees = collate([walks[0] for walks in lessons().walks])
    assert len(trees.sentences) > 64  # enough for the way that finds equal sentences with numpy
    return FineTuning(Predictor(CONFIG, vocabulary), lessons(), None, Method()), trees


def pretraining(vocabulary):
    return Pretraining(AutoEncoder(CONFIG, vocabulary), Corpus.of(lessons()), None, 10, 8, 0), None


def constructing(vocabulary):
    return Constructing(Constructor(CONFIG, vocabulary), [], [], 0), collate(choices_of(exercise(), vocabulary) * 2)


def whole_pretraining(vocabulary):
    walks = prepare(load_files([Path(LADDER)]), vocabulary, Recipe(unlabelled=True), Cluster(1), None)
    objectives = ("sentences", "masks", "closure", "proofs")
    return WholePretraining(AutoEncoder(CONFIG, vocabulary), walks, [], objectives, 10, 8, 0), collate(
        walks.walks[0] * 2
    )


def placing(vocabulary):
    sites = hypergnet.sites(EULER, network=False, count=1)
    points = sites.points | {"x": sites.best[0].position}
    coordinates = {name: [place.real, place.imag] for name, place in points.items()}
    found = site_lessons({"text": EULER, "coordinates": coordinates, "helpers": [[sites.best[0].clause]]}, vocabulary)
    return Constructing(Constructor(CONFIG, vocabulary), [], [], 0), collate(found * 2)


# A device, the weights' type, whether to autocast, and how near to float32 on the CPU the results must be.
CPU = torch.device("cpu")
WAYS = {
    "another device": (DEVICE, torch.float32, False, 1e-3),
    "bfloat16 on another device": (DEVICE, torch.bfloat16, False, 0.1),
    "float64": (CPU, torch.float64, False, 1e-3),
    "bfloat16": (CPU, torch.bfloat16, False, 0.1),
    "autocast": (CPU, torch.float32, True, 0.1),
}
PLAIN = (CPU, torch.float32, False)


def two_steps(make, device, dtype, autocast):
    torch.manual_seed(0)
    learner, trees = make(Vocabulary.of(load_theory()))
    learner.log = learner.log_dict = lambda *_, **__: None
    with Elsewhere() if device == DEVICE else nullcontext():
        optimizer, trees = learner.to(device, dtype).optimizer(), trees and trees.to(device)
        for _ in range(2):
            optimizer.zero_grad()
            with torch.autocast("cpu", enabled=autocast):
                loss = learner.training_step(trees, 0)
            loss.backward()
            optimizer.step()
        with torch.no_grad(), torch.autocast("cpu", enabled=autocast):
            rebuilt(learner.model, learner.seen) if isinstance(learner, Pretraining) else learner.validation_step(
                trees, 0
            )
        assert loss.device == device
        return loss.item()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("make", [fine_tuning, pretraining, whole_pretraining, constructing, placing])
def test_each_learner_trains_in_each_way_as_in_float32_on_the_cpu(make, way):
    assert two_steps(make, *WAYS[way][:3]) == pytest.approx(two_steps(make, *PLAIN), rel=WAYS[way][3])


def predicted(model, device):
    scorer, walks = Scorer(model, device), [walks[0] for walks in lessons().walks]
    return np.concatenate([*scorer(walks[:1]), *scorer(walks)])  # the second call reads the cache


def chosen(model, _):
    state = hypergnet.Progress(exercise())._state
    diagram = Board(state.setting, Deadline(60)).diagram
    return NetworkRanker(model)(diagram, state, candidates(diagram))


def placed(model, _):
    on, goals, _ = closed(as_problem(EULER).script)
    return np.append(*SiteJudge(model)(on, Candidates(Chart(on.closure, goals)), goals))


def answers(ask, device, dtype, autocast):
    torch.manual_seed(0)
    model = Constructor(CONFIG, Vocabulary.of(load_theory())).eval()
    torch.nn.init.normal_(model.sites.score[1].weight)  # it starts at 0
    with Elsewhere() if device == DEVICE else nullcontext(), torch.autocast("cpu", enabled=autocast):
        return ask(model.to(device, dtype), device)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("ask", [predicted, chosen, placed])
def test_each_head_answers_in_each_way_as_in_float32_on_the_cpu(ask, way):
    near = WAYS[way][3]
    assert np.allclose(answers(ask, *WAYS[way][:3]), answers(ask, *PLAIN), rtol=near, atol=near)


def test_the_network_answers_on_another_device_as_on_the_cpu():
    problem = example("kite_area")
    with Elsewhere():
        network = hypergnet.Network(device=str(DEVICE))
        chances, state = dict(network.predict(problem)), network.encode(problem).state
    assert chances == pytest.approx(dict(hypergnet.Network(device="cpu").predict(problem)), abs=1e-4)
    assert torch.allclose(state, hypergnet.encode(problem).state, atol=1e-4)


@pytest.fixture
def two_gpus(monkeypatch):
    monkeypatch.setattr(CUDAAccelerator, "is_available", staticmethod(lambda: True))
    monkeypatch.setattr(cuda, "num_cuda_devices", lambda: 2)


@pytest.mark.parametrize(("name", "chosen"), [("cuda:1", "cuda:1"), ("cuda", "cuda:0"), ("cpu:0", "cpu")])
def test_a_device_is_named_as_torch_names_it(two_gpus, name, chosen):
    assert Hardware(name).trainer(barebones=True).strategy.root_device == torch.device(chosen)


@pytest.mark.parametrize("name", ["auto", "mps", "mps:0"])
def test_apples_gpu_can_be_chosen(monkeypatch, name):
    for accelerator in (MPSAccelerator, mps.MPSAccelerator):
        monkeypatch.setattr(accelerator, "is_available", staticmethod(lambda: True))
    assert Hardware(name).trainer(barebones=True).strategy.root_device.type == "mps"


@pytest.mark.parametrize(
    "options", [("cuda:2",), ("cuda:x",), ("cuda:1", "2"), ("abacus",), ("cpu", "x"), ("cpu", "1", "16-true")]
)
def test_hardware_that_cannot_train_is_refused(two_gpus, options):
    with pytest.raises(InputError):
        Hardware(*options)


@pytest.mark.parametrize("module", [train, improve, train_constructor])
def test_a_missing_device_is_reported_before_anything_is_written(module, capsys):
    assert module.main([LADDER, "--device", "cuda:99"]) == 2
    assert "Lightning cannot train" in capsys.readouterr().err and not any(Path().iterdir())


@pytest.mark.parametrize("precision", ["bf16-mixed", "bf16-true", "64-true"])
def test_other_precisions_pretrain_and_train(precision):
    options = [LADDER, *SMALLEST, "--precision", precision]
    assert pretrain.main([*options, "--steps", "2"]) == 0 and train.main([*options, "--epochs", "2"]) == 0
    load(Predictor, Path("runs/train/predictor.safetensors"))
