"""How long a warm `hypergnet serve` takes over problems that it has not seen, as a client's clock has it."""

import argparse
import json
import re
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
import requests

from formalgeo.readers.files import read_entries
from hypergnet.service.messages import ANSWERED
from hypergnet.web.answering import LINES


def measure(address: str, texts: list[str]) -> None:
    session = requests.Session()
    session.trust_env = False  # loopback needs no proxy
    started = time.perf_counter()
    session.post(f"{address}api/read", json={"text": "A square has side 1. Find its area."}).raise_for_status()
    print(f"The first reply came after {time.perf_counter() - started:.1f} s")
    waits: dict[str, list[float]] = {"the answer": [], "the page": [], "the reading and figure": []}
    for text in texts:  # solving goes first, so that it gains nothing from a reading
        if times := _wait(session, f"{address}api/solve", text=text, layout="textbook"):
            waits["the answer"].append(times[0])
            waits["the page"].append(times[-1])
    for text in texts:
        waits["the reading and figure"] += _wait(session, f"{address}api/read", text=text)
    for what, seconds in waits.items():
        median, most = np.quantile(seconds, [0.5, 0.9])
        quick = sum(each < 0.5 for each in seconds)
        print(f"{what}: median {median:.2f} s; nine in ten within {most:.2f} s; {quick} of {len(seconds)} within 0.5 s")


def _wait(session: requests.Session, url: str, **body: str) -> list[float]:
    """The seconds until each line that tells the answer, and until the reply. None if the problem is refused."""
    started, times = time.perf_counter(), []
    with session.post(url, json=body | {"timeout": 10}, headers={"Accept": LINES}, stream=True) as reply:
        for line in map(json.loads, reply.iter_lines(chunk_size=None)):
            if "reply" in line or line["progress"]["stage"].startswith(ANSWERED):
                times.append(time.perf_counter() - started)
    return times if line["status"] == 200 else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="JSON Lines, each with a text")
    parser.add_argument("--limit", type=int, help="take only the first so many")
    options = parser.parse_args()
    texts = [entry.data["text"] for entry in islice(read_entries(options.file), options.limit)]
    line = [sys.executable, "-m", "hypergnet", "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            measure(re.search(r"http://\S+", server.stdout.readline())[0], texts)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
