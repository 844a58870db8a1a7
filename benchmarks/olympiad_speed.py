"""The closure alone on a file of olympiad problems: time from the text to the checked verdict, beside a peer's.

The peer's command is given the file, and prints a JSON line for each problem with `problem`, `proved`, `seconds` and
`engine_seconds`.
"""

import argparse
import json
import random
import shlex
import subprocess
import time
from pathlib import Path
from statistics import median

import formalgeo
from formalgeo.language.olympiad.parsing import parse_script
from formalgeo.olympiad.closure import Closure
from formalgeo.prover.olympiad.checking import Conjecture
from formalgeo.prover.olympiad.naming import Naming
from formalgeo.readers.files import read_problems
from formalgeo.realisation.compass.drawing import draw


def ours(text: str) -> dict[str, float]:
    started = time.perf_counter()
    proved = formalgeo.solve(text).checked
    seconds = time.perf_counter() - started
    script = parse_script(text)
    points, conjecture = draw(script, random.Random(0)).points, Conjecture.of(script)
    started, naming = time.perf_counter(), Naming(conjecture.points)
    Closure([points[name] for name in naming.names], naming.stated(conjecture.givens)).run(naming.stated(script.goals))
    return {"proved": proved, "seconds": seconds, "engine_seconds": time.perf_counter() - started}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--peer", metavar="COMMAND")
    options = parser.parse_args()
    rows = {"HyperGNet": {problem.name: ours(problem.text) for problem in read_problems(options.file)}}
    if options.peer:
        done = subprocess.run([*shlex.split(options.peer), options.file], capture_output=True, text=True, check=True)
        rows["peer"] = {row["problem"]: row for row in map(json.loads, done.stdout.splitlines())}
    shared = [name for name in rows["HyperGNet"] if all(each[name]["proved"] for each in rows.values())]
    print(f"Medians are of the {len(shared)} problems that all prove.")
    for prover, each in rows.items():
        whole, engine = (1000 * median(each[name][key] for name in shared) for key in ("seconds", "engine_seconds"))
        proved = sum(row["proved"] for row in each.values())
        print(f"{prover}: {proved} of {len(each)} proved; {whole:.2f} ms from the text, {engine:.2f} ms in the engine")


if __name__ == "__main__":
    main()
