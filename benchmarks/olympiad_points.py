"""Auxiliary points by the heuristic, by the network and by tree search, on the problems that need one.

Times are CPU time, with the network loaded beforehand. The means are geometric, and of the runs that all prove.
Of the closures, the batches are those that try points; the others are the first, and those that drop unneeded points.
"""

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import formalgeo
from formalgeo import Problem
from formalgeo.engine.saturation import saturate
from formalgeo.olympiad.extension import Extension
from formalgeo.olympiad.search import Search
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.readers.files import read_problems
from formalgeo.runs.workers import Cluster, map_all
from formalgeo.theory.library import load_theory
from hypergnet.agent.auxiliary import Draughtsman


def run(task: tuple[Problem, int], draughtsman: Draughtsman, timeout: float) -> tuple[bool, int, float, int]:
    draughtsman.load(school=False)
    theory, started, batches = load_theory(), time.process_time(), 0

    def counted(search: Search) -> Iterator[Extension]:
        nonlocal batches
        for trial in draughtsman.guide(search):
            batches += 1
            yield trial

    result = solve_with(task[0], theory, WithFallback(saturate, draughtsman, task[1], counted), False, timeout)
    return result.checked, result.constructions_tried, time.process_time() - started, max(batches, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", type=Path, nargs="+")
    add("--points", choices=("heuristic", "network", "mcts"), action="append", help="default: all")
    add("--constructor", type=Path)
    add("--timeout", type=float, default=5.0)
    add("--seeds", type=int, default=1)
    add("--workers", type=int, default=1)
    options = parser.parse_args()
    problems = [problem for file in options.files for problem in read_problems(file)]
    needy = [problem for problem in problems if formalgeo.solve(problem).unproved]
    tasks, runs = [(problem, seed) for problem in needy for seed in range(options.seeds)], {}
    for points in options.points or ("heuristic", "network", "mcts"):
        one = partial(run, draughtsman=Draughtsman(options.constructor, 1, points=points), timeout=options.timeout)
        runs[points] = list(map_all(one, tasks, Cluster(options.workers)))
    shared = [place for place in range(len(tasks)) if all(each[place][0] for each in runs.values())]
    print(f"{len(needy)} of {len(problems)} problems need a point. Of {len(tasks)} runs, all prove {len(shared)}.")
    for points, each in runs.items():
        closures, seconds, batches = (geometric_mean(each[place][column] for place in shared) for column in (1, 2, 3))
        limits = (0.1, 0.3, 1, options.timeout)
        within = ", ".join(f"{sum(ok and t <= most for ok, _, t, _ in each)} in {most:g} s" for most in limits)
        print(f"{points}: {within}; {closures:.2f} closures, {batches:.2f} batches, {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()
