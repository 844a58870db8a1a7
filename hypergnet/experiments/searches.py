"""Right answers, time and applications by level, for each beam and for the searches with no network."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas
import torch

from formalgeo import Result
from formalgeo.datasets.splits import bundled_examples, file_entries, items_of, load_split, split_entries
from formalgeo.engine.saturation import saturate
from formalgeo.language.problem import Problem
from formalgeo.meaning.realising import load_referee
from formalgeo.proof.lengths import theorem_count
from formalgeo.prover.solver import Search, solve_with
from formalgeo.runs.workers import Ask, solve_all
from formalgeo.theory.library import load_theory

from ..agent.scoring import Scorer
from ..model.checkpoint import load, shipped, training_notes
from ..model.predictor import Predictor
from ..search.beam import Beam
from ..search.mcts import MCTS, Lookahead
from ..search.policy import FrequencyPolicy, NetworkPolicy
from ..training.status import tracked
from .twins import without_twin
from .variants import SEARCHES

_FEW_APPLICATIONS = 20


def make_solver(
    name: str, checkpoint: Path, lenient: bool, timeout: float, _: Ask | None = None
) -> Callable[[Problem], Result]:
    torch.set_num_threads(1)
    theory, words = load_theory(), name.split("-")
    scorer = Scorer(load(Predictor, checkpoint), torch.device("cpu"))
    policy: NetworkPolicy | FrequencyPolicy = scorer.policy(theory)
    if words[0] == "frequency":
        policy = FrequencyPolicy(theory, training_notes(checkpoint).get("counts", {}))
    searches: dict[str, Search] = {
        "saturation": saturate,
        "policy": Beam(policy, 1, most_rounds=MCTS.depth),
        "value": Lookahead(policy.judge),
        "MCTS": MCTS(policy.judge),
    }
    search = searches.get(words[-1]) or Beam(policy, int(words[-1]), greedy=words[-2] == "GB")
    return partial(solve_with, theory=theory, search=search, lenient=lenient, timeout=timeout)


def compare_searches(options: argparse.Namespace) -> pandas.DataFrame:
    load_referee()  # loading scipy is no part of a problem's time
    dataset = options.dataset
    items = items_of(
        split_entries(dataset, options.split) if dataset else file_entries([bundled_examples()]), options.limit
    )
    alone = without_twin(items, load_split(dataset, "train") if dataset else [])
    rows = []
    for name in options.search or SEARCHES:
        make = partial(make_solver, name, options.checkpoint or shipped(), options.lenient, options.timeout)
        results = solve_all([item.problem for item in items], make, options.jobs, options.timeout)
        for index, result in tracked(results, f"Solving with {name}", len(items)):
            key = items[index].key
            right = 100.0 * (key.mark(result) == "right")
            row = {
                "search": name,
                "right": right,
                "wrong": 100.0 * (key.mark(result) == "wrong"),
                "right_no_twin": right if alone[index] else None,
                "right_in_20": right * (result.applications <= _FEW_APPLICATIONS),
                "theorems": theorem_count(result.steps, load_theory()) if right else None,
                "median_ms": 1000 * result.seconds,
                "applications": result.applications,
            }
            rows += [row | {"level": level} for level in ("All", key.level) if level]
    means = dict.fromkeys(("right", "wrong", "right_no_twin", "right_in_20", "theorems"), "mean")
    table = pandas.DataFrame(rows).sort_values("level", kind="stable").astype(dict.fromkeys(means, float))
    summary = table.groupby(["search", "level"]).agg(means | {"median_ms": "median", "applications": "median"})
    return summary.loc[list(options.search or SEARCHES)].assign(reading="lenient" if options.lenient else "strict")
