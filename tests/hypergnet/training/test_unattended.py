"""Training that nobody watches: damage, divergence, signals, and folders that hold something already."""

import json
import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from formalgeo.runs import release
from formalgeo.theory.library import load_theory
from hypergnet.cli import ablate, improve, pretrain, train, train_constructor
from hypergnet.experiments import commands
from hypergnet.experiments.measuring import Yardstick
from hypergnet.hypertree.vocabulary import Vocabulary
from hypergnet.model.checkpoint import read_tensors, shipped
from hypergnet.training import prepare
from hypergnet.training.finetuning import FineTuning
from hypergnet.training.runs import Learner
from tests.conftest import ROOT, example, triangle

from .conftest import LADDER, SMALLEST, exercise, prepared

STORED = ROOT / "tests" / "stored"
SMALL_PREDICTOR = ["--checkpoint", str(STORED / "predictor-format1.safetensors"), "--workers", "1", "--device", "cpu"]
COMMANDS = {
    "pretrain": (pretrain, [LADDER, *SMALLEST, "--steps", "2"], "encoder"),
    "train": (train, [LADDER, *SMALLEST, "--no-pretraining", "--epochs", "2"], "predictor"),
    "train-constructor": (train_constructor, ["exercise.json", *SMALL_PREDICTOR, "--epochs", "2"], "constructor"),
    "improve": (
        improve,
        ["ten.jsonl", "--workers", "1", "--device", "cpu", "--rounds", "2", "--round-size", "1"],
        "predictor",
    ),
}


def run(name, *more):
    Path("exercise.json").write_text(json.dumps(exercise()))
    Path("ten.jsonl").write_text("".join(json.dumps(example("third_angle") | {"id": n}) + "\n" for n in range(10)))
    module, options, _ = COMMANDS[name]
    return module.main([*options, "--out", "out", *more])


def network_of(name):
    return Path("out") / f"{COMMANDS[name][2]}.safetensors"


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]],
)
def test_a_damaged_cache_is_rebuilt(damage, capsys):
    prepared("ladder", cache=Path("cache"))
    ((file, whole),) = contents("cache").items()
    file.write_bytes(damage(whole))
    prepared("ladder", cache=Path("cache"))
    assert file.read_bytes() == whole and "damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    "name",
    ["formalgeo/language/parser.py", "formalgeo/new/new.table", "formalgeo/theory/published.json", "hypergnet/a.py"],
)
def test_the_name_of_the_cache_covers_every_source(name, tmp_path, monkeypatch):
    monkeypatch.setattr(release, "__file__", str(tmp_path / "formalgeo/runs/release.py"))
    monkeypatch.setattr(prepare, "release_digest", release.release_digest.__wrapped__)
    Path(name).parent.mkdir(parents=True)
    for text in ("before", "after", "after"):
        Path(name).write_text(text)
        prepared("third_angle", cache=Path("cache"))
    assert len(contents("cache")) == 2


@pytest.mark.parametrize(
    ("name", "number"),
    [*((name, signal.SIGTERM) for name in COMMANDS), ("pretrain", signal.SIGINT)],
)
def test_a_signal_fails_the_command_and_says_how_to_go_on(name, number, monkeypatch, capsys):
    steps = count(1)

    def second_step(*_):
        if next(steps) == 2:
            signal.raise_signal(number)

    handlers = [signal.signal(signal.SIGINT, signal.default_int_handler), signal.getsignal(signal.SIGTERM)]
    with monkeypatch.context() as patch:
        patch.setattr(Learner, "on_train_batch_start", second_step)
        assert run(name) == 128 + number
    assert signal.signal(signal.SIGINT, handlers[0]) is signal.default_int_handler
    assert signal.getsignal(signal.SIGTERM) == handlers[1]
    said = capsys.readouterr().err
    assert "0/" in said and "Training, epoch 1" in said and "Run the same command again" in said.splitlines()[-1]
    assert not network_of(name).exists()
    assert run(name) == 0 and network_of(name).exists()


def test_a_command_speaks_and_can_be_stopped_before_torch_has_loaded():
    script = "import sys, hypergnet.pretrain as p; print('torch' in sys.modules, flush=True); sys.exit(p.main([]))"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(ROOT)}, **streams) as job:
        first = [job.stdout.readline() for _ in range(2)]
        job.terminate()
        assert first == ["False\n", "Loading torch\n"] and "resume" in job.stdout.read() and job.wait() == 143


def test_weights_that_diverge_are_not_written_and_the_last_sound_state_stays(monkeypatch, capsys):
    step = FineTuning.training_step
    monkeypatch.setattr(FineTuning, "training_step", lambda s, *a: step(s, *a) * (torch.nan if s.current_epoch else 1))
    assert run("train") == 2 and "diverged" in capsys.readouterr().err
    assert not network_of("train").exists() and read_tensors(Path("out/resume.safetensors"), "resume", 1)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("held", ["a text", "another network", "a file for a folder"])
def test_what_a_folder_holds_already_is_spared(name, held, capsys):
    if held == "a file for a folder":
        Path("out").write_text("mine")
    else:
        Path("out").mkdir()
        network_of(name).write_bytes(b"mine" if held == "a text" else shipped(COMMANDS[name][2]).read_bytes())
    before = contents(".")
    assert run(name) == 2 and contents(".").items() >= before.items() and not Path("runs").exists()
    assert "out" in capsys.readouterr().err.splitlines()[-1]


def test_other_problems_do_not_resume_a_run_but_other_code_does(monkeypatch, capsys):
    assert run("train") == 0
    monkeypatch.setattr(prepare, "release_digest", lambda: "the next")
    assert run("train") == 0 and "Resuming" in capsys.readouterr().err
    other = [str(ROOT / "data" / "third_angle.json"), *COMMANDS["train"][1][1:]]
    assert train.main([*other, "--out", "out"]) == 2 and "examples was" in capsys.readouterr().err


def test_an_unfinished_run_of_version_0_1_0_resumes(capsys):
    """It is the first of two epochs, with the options of `run`."""
    Path("out").mkdir()
    shutil.copy(STORED / "resume-format1.safetensors", "out/resume.safetensors")
    assert run("train") == 0 and "after epoch 1" in capsys.readouterr().err
    tensors, header = read_tensors(STORED / "resume-format1.safetensors", "resume", 1)
    stored = {name: tensors[item["tensor"]] for name, item in dict(header["state"]["items"])["state_dict"]["items"]}
    for name, weight in load_file(network_of("train")).items():
        assert torch.allclose(weight.float(), stored[f"model.{name}"], atol=0.02)


@pytest.mark.parametrize("name", ["pretrain", "train"])
def test_a_run_keeps_its_theorems_when_a_release_adds_one(name, monkeypatch):
    assert run(name) == 0
    before, now = read_tensors(network_of(name), COMMANDS[name][2], 1)[1], Vocabulary.of(load_theory())
    monkeypatch.setattr(Vocabulary, "of", lambda _: Vocabulary([*now.tokens, "new"], [*now.theorems, "new"]))
    network_of(name).unlink()
    assert run(name) == 0
    assert read_tensors(network_of(name), COMMANDS[name][2], 1)[1]["theorems"] == before["theorems"]


def test_improve_remakes_damaged_files_and_keeps_its_rounds(capsys):
    assert run("improve") == 0 and "read leniently" in capsys.readouterr().out
    before = contents("out")
    Path("out/round-1/held_out.json").write_text("[{")
    assert run("improve", "--rounds", "1") == 0 and contents("out") == before
    for name in ("predictor.safetensors", "resume.safetensors"):
        Path("out/round-2", name).unlink()
    os.truncate(searched := Path("out/round-2/searched.safetensors"), 100)
    assert run("improve") == 0 and searched.read_bytes() == before[searched]
    assert run("improve", "--checkpoint", "out/predictor.safetensors") == 2 and "input" in capsys.readouterr().err


def test_ablate_reads_strictly_unless_asked(capsys):
    givens = (f"Equal(MeasureOfAngle({name}),{size})" for name, size in (("CAB", 50), ("ABC", 60), ("BCA", 100)))
    Path("set/problems").mkdir(parents=True)
    Path("set/info.json").write_text('{"problem_number": 2, "problem_split": [1, 1, 0, 0]}')
    problem = json.dumps(triangle(*givens) | {"problem_answer": "100"})
    for number in (1, 2):
        Path(f"set/problems/{number}.json").write_text(problem)
    options = ["--dataset", "set", "--only", "searches", "--search", "saturation", "--timeout", "60", "--out", "out"]
    for more, word, right in (([], "strict", "0.0"), (["--lenient"], "lenient", "100.0")):
        assert ablate.main([*options, *more]) == 0 and f"read {word}ly" in capsys.readouterr().out
        row = Path("out/searches.csv").read_text().splitlines()[1].split(",")
        assert (row[2], row[-1]) == (right, word)
    Path("out/searches.csv").write_text("mine")
    assert ablate.main(options) == 2 and Path("out/searches.csv").read_text() == "mine"


@pytest.fixture
def children(monkeypatch):
    """Ablate's commands, each replaced by the script that the test gives."""
    popen, started = subprocess.Popen, []

    def replace(script):
        def start(line, **options):
            started.append(popen([sys.executable, "-c", script, *line[3:]], **options))
            return started[-1]

        monkeypatch.setattr(commands.subprocess, "Popen", start)
        return started

    return replace


def test_ablate_measures_again_what_is_damaged(children, monkeypatch):
    scores = {"top1": 1, "top3": 3, "top5": 5, "solved": 7}
    monkeypatch.setattr(Yardstick, "__call__", lambda *_: {"network": scores, "frequency": scores})
    started = children("pass")
    options = ["--only", "networks", "--variant", "full", "--labels", "0.05", "--seeds", "2", "--out", "out"]
    assert ablate.main(options) == ablate.main(options) == 0 and len(started) == 1 + 2
    next(Path("out/full").glob("*/measured-*")).write_text('{"top1"')
    assert ablate.main(options) == 0 and len(started) == 1 + 2 + 1 + 1
    assert "full,0.05,2,1.0,0.0,3.0,0.0,5.0,0.0,7.0,0.0" in Path("out/networks.csv").read_text()


def test_terminating_ablate_ends_its_training_and_starts_no_more(children):
    started = children("import os, sys, time\nif sys.argv[1] == 'train': os.kill(os.getppid(), 15); time.sleep(60)")
    assert ablate.main(["--only", "networks", "--variant", "full", "--variant", "adamw", "--out", "out"]) == 143
    assert [child.returncode for child in started] == [0, -signal.SIGTERM] and not Path("out").exists()
