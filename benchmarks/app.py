"""How long a warm `hypergnet serve` takes over problems that it has not seen, as a client's clock has it."""

import argparse
import re
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import numpy as np
import requests

from formalgeo.readers.files import read_entries

_CALLS = {"read": {}, "solve": {"layout": "textbook"}}


def measure(address: str, texts: list[str]) -> None:
    session = requests.Session()
    session.trust_env = False  # loopback needs no proxy
    started = time.perf_counter()
    session.post(f"{address}api/read", json={"text": "A square has side 1. Find its area."}).raise_for_status()
    print(f"The first reply came after {time.perf_counter() - started:.1f} s")
    for call in reversed(_CALLS):  # solving goes first, so that it gains nothing from a reading
        seconds = []
        for text in texts:
            started = time.perf_counter()
            if session.post(f"{address}api/{call}", json={"text": text, "timeout": 10} | _CALLS[call]).ok:
                seconds.append(time.perf_counter() - started)
        median, most = np.quantile(seconds, [0.5, 0.9])
        quick = sum(each < 0.5 for each in seconds)
        print(f"{call}: median {median:.2f} s; nine in ten within {most:.2f} s; {quick} of {len(seconds)} within 0.5 s")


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
