"""How many hints it takes to reach the goal, always following the first."""

import argparse
import statistics
from collections.abc import Callable
from pathlib import Path

from formalgeo import InputError
from formalgeo.datasets.splits import bundled_examples
from hypergnet import Hint, Network, Progress
from hypergnet.agent.hinting import Hinter
from hypergnet.agent.planning import moves_of
from hypergnet.search.policy import FrequencyPolicy

_MOST = 100


def followed(progress: Progress, hints: Callable[[Progress], list[Hint]]) -> int:
    while len(progress.applied) < _MOST and (found := hints(progress)):
        progress = progress.apply(found[0].step)
    if not progress.reached_goal:
        raise InputError("the hints did not reach the goal")
    return len(progress.applied)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", type=Path, help="problem files (default: the bundled examples)")
    files = parser.parse_args().problems or sorted(bundled_examples().rglob("*.json"))
    network, rows = Network(device="cpu"), []
    for file in files:
        try:
            start, again = Progress(file), Progress(file)
            plain = Hinter(FrequencyPolicy(start._theory, {}), network._draughtsman)
            counts = followed(start, network.hints), followed(again, plain)
        except InputError as error:
            print(f"left out {file.name}: {error}")
            continue
        solved = network.solve(file, search="constructions")
        rows.append((*counts, len(solved.constructions) + len(moves_of(solved, start._theory))))
    print(f"{len(rows)} of {len(files)} problems; a step is a theorem at one place, or a construction")
    titles = "hints, with the network", "hints, with theorems in the library's order", "the proof of `solve`"
    for title, steps in zip(titles, zip(*rows, strict=True), strict=False):
        print(f"{title}: {sum(steps)} steps, mean {statistics.fmean(steps):.2f}, most {max(steps)}")


if __name__ == "__main__":
    main()
