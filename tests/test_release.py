"""What users have stored still opens, what they install is whole, and the notebooks run."""

import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

import hypergnet
from formalgeo import Result, check
from tests.conftest import ROOT, case

STORED = ROOT / "tests" / "stored"


def test_records_of_format_1_open_whole_and_still_hold():
    for record in map(json.loads, (STORED / "records-format1.jsonl").read_text().splitlines()):
        assert Result.from_dict(record).to_dict().items() >= record.items()
        if record["checked"]:
            check(case(record["problem"]), record)


def test_a_checkpoint_of_format_1_still_solves():
    assert (
        hypergnet.Network(STORED / "predictor-format1.safetensors").solve(case("no_answer_key"), beam="GB").answer
        == "42"
    )


def test_the_wheel_holds_all_the_code_rules_examples_and_weights(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "runs", "build", "*.egg-info")
    )
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, source], check=True)
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    wanted = {
        str(file.relative_to(ROOT))
        for pattern in ("formalgeo/**/*.py", "formalgeo/**/*.rules", "hypergnet/**/*.py")
        for file in ROOT.glob(pattern)
    }
    assert wanted | {"formalgeo/examples/ladder.json", "hypergnet/checkpoints/predictor.safetensors"} <= names


@pytest.mark.parametrize("name", sorted(file.name for file in (ROOT / "notebooks").glob("*.ipynb")))
def test_notebook(name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "notebooks" / name, as_version=4)
    NotebookClient(notebook, timeout=400, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())}
    assert shown & {"image/png", "image/svg+xml"}
