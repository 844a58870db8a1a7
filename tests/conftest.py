import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parents[1]
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests already run side by side
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def example(name):
    return json.loads((ROOT / "data" / f"{name}.json").read_text())


def case(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text())


def triangle(*givens, goal="Value(MeasureOfAngle(BCA))"):
    return {"construction_cdl": ["Shape(AB,BC,CA)"], "text_cdl": list(givens), "goal_cdl": goal}


def command(*arguments, cwd=ROOT, **environment):
    """Run `python -m ...` as a user would."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "COLUMNS": "160"} | environment
    line = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(line, cwd=cwd, env=environment, capture_output=True, text=True, timeout=400)


@pytest.fixture
def saved(tmp_path):
    def save(data, name="problem.json"):
        (tmp_path / name).write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="session")
def dataset():
    folder = Path(os.environ.get("FORMALGEO7K", ROOT.parent / "shared" / "datasets" / "formalgeo7k_v1"))
    if not folder.is_dir():
        pytest.skip("FormalGeo7K is not here; set FORMALGEO7K to its folder")
    return folder
