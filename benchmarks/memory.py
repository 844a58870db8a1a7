"""The peak memory of one engine worker, as it solves many problems.

Each pass over the dataset has its points relettered, so that a cache meets new text as it would with new problems.
"""

import argparse
import random
import re
import resource
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from string import ascii_uppercase

from formalgeo import Problem, read_problem, solve

POINTS = re.compile(r"(?<=[(,])[A-Z]+(?=[),])")


def relettered(problem: Problem, seed: int) -> Problem:
    table = str.maketrans(ascii_uppercase, "".join(random.Random(seed).sample(ascii_uppercase, 26)))

    def spelt(text: str) -> str:
        return POINTS.sub(lambda found: found[0].translate(table), text)

    construction, givens = (tuple(map(spelt, texts)) for texts in (problem.construction, problem.givens))
    return replace(problem, construction=construction, givens=givens, goal=spelt(problem.goal))


def problems(dataset: Path) -> Iterator[Problem]:
    files = sorted((dataset / "problems").glob("*.json"))
    for turn in count() if files else ():
        yield from (relettered(problem, turn) if turn else problem for problem in map(read_problem, files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--count", type=int, default=10_000)
    options = parser.parse_args()
    solved, unit = 0, 1e6 if sys.platform == "darwin" else 1e6 / 1024
    for number, problem in enumerate(islice(problems(options.dataset), options.count), 1):
        solved += solve(problem, lenient=True).status == "solved"
        if number % max(options.count // 10, 1) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
            print(f"{number} problems, {solved} solved: peak {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
