"""The time of one prediction on one core, and how far predictions move when a problem is relettered."""

import argparse
import random
import re
import statistics
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

import torch

from formalgeo import InputError, Problem
from formalgeo.datasets.splits import SPLITS, load_split
from hypergnet import Network, Progress


def relettered(problem: Problem, chance: random.Random) -> Problem:
    letters = str.maketrans(ascii_uppercase, "".join(chance.sample(ascii_uppercase, 26)))

    def change(text: str) -> str:
        return re.sub(r"\b[A-Z]+\b", lambda points: points[0].translate(letters), text)

    construction, givens = tuple(map(change, problem.construction)), tuple(map(change, problem.givens))
    return replace(problem, construction=construction, givens=givens, goal=change(problem.goal))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--split", choices=SPLITS, default="val")
    options = parser.parse_args()
    torch.set_num_threads(1)
    network, chance = Network(device="cpu"), random.Random(0)
    seconds, again, same, moved = [], [], [], []
    for problem, _ in load_split(options.dataset, options.split):
        with suppress(InputError):
            if isinstance(problem, Problem):
                first, second = (Progress(p, lenient=True) for p in (problem, relettered(problem, chance)))
                started = time.perf_counter()
                ranking = network.predict(first)
                seconds.append(time.perf_counter() - started)
                started = time.perf_counter()
                other = network.predict(second)
                again.append(time.perf_counter() - started)
                same.append(ranking[0][0] == other[0][0])
                chances = dict(other)
                moved.append(sum(abs(share - chances[name]) for name, share in ranking) / 2)
    print(f"one prediction, with serialising the problem: median {1000 * statistics.median(seconds):.1f} ms")
    print(f"the same when relettered, so with most sentences cached: median {1000 * statistics.median(again):.1f} ms")
    print(
        f"relettered: same best theorem {100 * statistics.fmean(same):.1f}%, mean shift {statistics.fmean(moved):.3f}"
    )


if __name__ == "__main__":
    main()
