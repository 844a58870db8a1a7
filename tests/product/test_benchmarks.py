import runpy
import sys
from unittest.mock import MagicMock

import pytest

from tests.conftest import ROOT, command
from tests.support.runs import lines_of

PEERS = ("datasets", "math_verify", "trl")  # two benchmarks need these, which the project does not install


@pytest.mark.parametrize("script", sorted((ROOT / "benchmarks").glob("*.py")), ids=lambda script: script.stem)
def test_a_benchmark_still_imports(script, monkeypatch):
    for module in PEERS:
        monkeypatch.setitem(sys.modules, module, MagicMock())
    assert callable(runpy.run_path(str(script))["main"])


def test_pasted_problems_are_scored_with_wrong_and_unanswered_apart(tmp_path):
    square = "A square has side 3. Find its area."
    keys = [(square, "9"), (square, "10"), ("A square has a zeugma. Find its area.", "9")]
    problems = ({"text": text, "expect": "solved", "expect_answers": [key]} for text, key in keys)
    done = command("benchmarks.pasted", lines_of(tmp_path / "p.jsonl", *problems))
    assert "of 3, 1 right, 1 wrong and 1 unanswered (1 refused)" in done.stdout
    assert "1 by the rules alone, 0 with the closure, 0 with coordinates" in done.stdout
