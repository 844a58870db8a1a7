"""From starting a process to its end, for one problem. The commands take turns, so that all meet the same load."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

PROBLEM = str(Path(__file__).parents[1] / "data" / "semicircle.json")
COMMANDS = {
    "formalgeo solve": ["-m", "formalgeo", "solve", PROBLEM],
    "import torch, torch_geometric": ["-c", "import torch, torch_geometric"],
    "hypergnet.solve --beam GB": ["-m", "hypergnet.solve", "--beam", "GB", PROBLEM],
}


def children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a busy machine")
    options = parser.parse_args()
    clock = children_cpu if options.cpu else time.perf_counter
    seconds: dict[str, list[float]] = {name: [] for name in COMMANDS}
    for _ in range(options.runs):
        for name, arguments in COMMANDS.items():
            started = clock()
            subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
            seconds[name].append(clock() - started)
    for name, runs in seconds.items():
        print(f"{name}: median {statistics.median(runs):.2f} s, from {min(runs):.2f} to {max(runs):.2f}")


if __name__ == "__main__":
    main()
