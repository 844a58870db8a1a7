"""What users have stored still opens, and the notebooks run."""

import json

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


@pytest.mark.parametrize("name", sorted(file.name for file in (ROOT / "notebooks").glob("*.ipynb")))
def test_notebook(name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "notebooks" / name, as_version=4)
    NotebookClient(notebook, timeout=400, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", ()) for kind in output.get("data", ())}
    assert shown & {"image/png", "image/svg+xml"}
