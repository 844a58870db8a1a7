import os
import re
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from tests.conftest import ROOT


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`hypergnet serve`, in a folder with a problem file that it must never read."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "secret.txt").write_text("A square has side 77. Find its area.")
    line, environment = [sys.executable, "-m", "hypergnet", "serve", "--port", "0"], {"PYTHONPATH": str(ROOT)}
    process = subprocess.Popen(line, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True)
    address = re.search(r"http://127\.0\.0\.1:[0-9]+", process.stdout.readline())[0]
    yield SimpleNamespace(address=address, folder=folder, process=psutil.Process(process.pid))
    family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    until(lambda: not any(map(is_alive, family)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def searching(server):
    """The workers that have been at one task for long."""
    return [p for p in server.process.children(recursive=True) if is_alive(p) and p.nice() > server.process.nice()]


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("it never came about")
