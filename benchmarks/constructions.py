"""Right answers and constructions tried on exercises, for the network and for fixed orders."""

import argparse
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from formalgeo import Problem, Result
from formalgeo.constructions.kinds import KINDS
from formalgeo.datasets.splits import load_files
from formalgeo.engine.saturation import saturate
from formalgeo.prover.auxiliary import SINGLES_FIRST, ConstructionSearch, FixedOrder
from formalgeo.prover.solver import WithFallback, solve_with
from formalgeo.readers.files import read_entries
from formalgeo.runs.workers import Ask, solve_all
from formalgeo.theory.library import load_theory
from hypergnet.agent.auxiliary import Draughtsman


def shares(*weights: float) -> dict[str, float]:
    """Of Join, Radius, Perpendicular, Parallel, Midpoint and Meet."""
    return dict(zip(KINDS, weights, strict=True))


_SEGMENTS = shares(1, 1, 1e-4, 1e-4, 1e-6, 1e-3)
ORDERS = {
    "singles-first": SINGLES_FIRST,
    "segments-first": FixedOrder(_SEGMENTS, 2.0),
    "segments-kept": FixedOrder(_SEGMENTS, -2.0),  # it adds the next segment to those that have failed
}


def make_solver(order: str, constructor: Path | None, timeout: float, _: Ask) -> Callable[[Problem], Result]:
    ranker = ORDERS.get(order) or Draughtsman(constructor, threads=1).ranker
    search = WithFallback(saturate, ConstructionSearch(ranker))
    return partial(solve_with, theory=load_theory(), search=search, lenient=False, timeout=timeout, rules_only=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", type=Path, help="what `formalgeo exercises` wrote")
    parser.add_argument("--order", choices=("network", *ORDERS), action="append", help="default: all")
    parser.add_argument("--constructor", type=Path)
    parser.add_argument("--timeout", type=float, default=10.0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    items, entries = load_files([options.exercises]), [entry.data for entry in read_entries(options.exercises)]
    groups = {
        "all": range(len(items)),
        "from problems": [place for place, data in enumerate(entries) if "sketch" not in data],
        "need two": [place for place, data in enumerate(entries) if len(data["helpers"][0]) > 1],
    }
    for order in options.order or ("network", *ORDERS):
        make = partial(make_solver, order, options.constructor, options.timeout)
        results = dict(solve_all([item.problem for item in items], make, options.workers, options.timeout))
        for name, places in groups.items():
            marks = [items[place].key.mark(results[place]) for place in places]
            tried = sum(results[place].constructions_tried for place in places)
            median = statistics.median([results[place].seconds for place in places] or [0])
            counts = ", ".join(f"{marks.count(mark)} {mark}" for mark in ("right", "wrong", "unanswered"))
            print(f"{order}, {name} ({len(places)}): {counts}; {tried} tried; median {median:.2f} s", flush=True)
        print("  missed:", *(result.problem for result in results.values() if result.status != "solved"), flush=True)


if __name__ == "__main__":
    main()
