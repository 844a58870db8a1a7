"""Replays annotated solutions by theorem name. It runs unchanged on this package and on PyPI's formalgeo 0.0.6.

A problem's time covers loading it, applying its theorems, and checking the goal.
"""

import argparse
import statistics
import time
import warnings
from pathlib import Path

from formalgeo.data import DatasetLoader
from formalgeo.parse import parse_theorem_seqs
from formalgeo.solver import Interactor
from formalgeo.tools import load_json, save_json


def replay(solver: Interactor, problem: dict) -> bool:
    try:
        solver.load_problem(problem)
        for name, _, _ in parse_theorem_seqs(problem["theorem_seqs"]):
            solver.apply_theorem(name)
        solver.problem.check_goal()
    except Exception:  # both packages refuse a few faulty problems
        return False
    return solver.problem.goal.solved and solver.problem.goal.solved_answer is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--split", choices=("train", "val", "test"), default="val")
    parser.add_argument("--count", type=int, default=100, help="problems, evenly spaced through the split")
    parser.add_argument("--out", help="save each problem's time here")
    parser.add_argument("--against", help="the times that the other package saved")
    parser.add_argument("--cpu", action="store_true", help="measure CPU time, for a busy machine")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    clock = time.process_time if options.cpu else time.perf_counter
    loader = DatasetLoader(options.dataset.name, str(options.dataset.parent))
    solver, runs = Interactor(loader.predicate_GDL, loader.theorem_GDL), {}
    ids = loader.get_problem_split()["split"][options.split]
    ids = [number for number in ids if (options.dataset / "problems" / f"{number}.json").exists()]
    for number in ids[:: max(len(ids) // options.count, 1)][: options.count]:
        problem, started = loader.get_problem(number), clock()
        runs[str(number)] = {"solved": replay(solver, problem), "seconds": clock() - started}
    seconds, solved = [run["seconds"] for run in runs.values()], sum(run["solved"] for run in runs.values())
    print(
        f"solved {solved} of {len(runs)}, median {1e3 * statistics.median(seconds):.2f} ms, {sum(seconds):.2f} s in all"
    )
    if options.out:
        save_json(runs, options.out)
    if options.against:
        pairs = [
            (run["seconds"], runs[key]["seconds"]) for key, run in load_json(options.against).items() if key in runs
        ]
        ratio = statistics.median(theirs / ours for theirs, ours in pairs)
        total = sum(theirs for theirs, _ in pairs) / sum(ours for _, ours in pairs)
        print(f"on {len(pairs)} problems: median ratio {ratio:.1f}, ratio of the totals {total:.1f}")


if __name__ == "__main__":
    main()
