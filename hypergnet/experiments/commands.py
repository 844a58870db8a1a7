"""The training of an ablation, in processes of its own."""

import subprocess
import sys
from threading import Lock

from formalgeo import InputError

from ..training.status import say


class Commands:
    """Runs commands of hypergnet, from any thread, and passes on what they say. Closing it ends them all."""

    def __init__(self) -> None:
        self._started: list[subprocess.Popen[str]] = []
        self._lock, self._closed = Lock(), False

    def __call__(self, title: str, name: str, *arguments: object) -> None:
        with self._lock:
            if self._closed:
                raise InterruptedError
            line = [sys.executable, "-m", "hypergnet", name, *map(str, arguments)]
            process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
            self._started.append(process)
        said = ""
        with process:
            for said in map(str.rstrip, process.stdout or ()):
                if not self._closed:
                    say(f"{title}: {said}")
        if process.returncode:
            raise InputError(f"{name} failed: {said}", source=title)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._started:
            process.terminate()
        for process in self._started:
            process.wait()
