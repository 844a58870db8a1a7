"""Rounds of self-improvement on olympiad problems."""

import argparse
import json
import random
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import pandas
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from formalgeo import InputError, Problem
from formalgeo.cli.common import chosen_problems, cluster_of
from formalgeo.generator.olympiad.families import unlabelled
from formalgeo.generator.olympiad.sifting import Sieve
from formalgeo.language.storage import digest, write_whole
from formalgeo.runs.workers import map_all

from ...model.checkpoint import file_digest, load, shipped
from ...model.constructor import Constructor
from ...training.exercises import families_in
from ...training.folders import claim_for_rounds
from ...training.hardware import Hardware
from ...training.point_rounds import MOST_CLOSURES, PointRounds
from ...training.status import tracked
from .data import hold_out
from .tables import write_figure, write_table

FORMAT = 1


def _problems(options: argparse.Namespace, own: list[str]) -> Callable[[int], Sequence[str]]:
    sieve, (searched, spared) = Sieve.barring(options.exclude), hold_out(own)

    @cache
    def of_round(number: int) -> Sequence[str]:
        count, source = (options.round_size, searched) if number else (options.held_out, spared)
        if own:
            return random.Random(f"{options.seed} {number}").sample(source, min(count, len(source)))
        seeds = [f"round-{options.seed}-{number}-{place}" for place in range(count)]
        made = tracked(map_all(unlabelled, seeds, cluster_of(options)), "Generating problems", count)
        return [exercise["text"] for each in made for exercise in sieve.passed([each])]

    return of_round


def _plot(curve: pandas.DataFrame, heuristic: dict[str, float], file: Path) -> None:
    figure = Figure((8, 3.2), layout="constrained")
    titles = {"solved": f"Proved within {MOST_CLOSURES} closures, %", "closures": "Closures, geometric mean"}
    for axes, (column, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        axes.plot(curve.index, curve[column], "o-", label="network" * (column == "solved"))
        axes.axhline(heuristic[column], color="grey", linestyle="--", label="heuristic" * (column == "solved"))
        axes.set(title=title, xlabel="Round", ylim=(0, 1.04 * max(*curve[column], heuristic[column], 1)))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2, title=f"{heuristic['problems']} held-out problems")
    write_figure(figure, file)


def run(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)  # a forked worker would hang on a thread pool that its parent had started
    start = options.checkpoint or shipped(Constructor.KIND)
    given = [item.problem for item in chosen_problems(options)] if options.problems or options.dataset else []
    own = [problem.text for problem in given if isinstance(problem, Problem) and problem.script]
    if given and not own:
        raise InputError("none of the problems is an olympiad problem in clauses")
    if not load(Constructor, start).sites:
        raise InputError(
            "it has learnt from no olympiad exercise; `hypergnet train-constructor` does that", source=str(start)
        )
    settings = {"method": "points", **{name: getattr(options, name) for name in ("round_size", "held_out", "seed")}}
    settings |= {"format": FORMAT, "checkpoint": file_digest(start), "problems": digest(repr(own).encode(), 64)}
    settings |= {name: list(map(file_digest, getattr(options, name))) for name in ("replay", "exclude")}
    problems, replayed = _problems(options, own), families_in(options.replay, 1)
    claim_for_rounds(options.out, Constructor.KIND, settings, [start, *options.problems, *options.replay])
    rounds = PointRounds(options.out, problems, replayed, options.seed, cluster_of(options), Hardware(options.device))
    write_whole(options.out / "settings.json", json.dumps(settings).encode())
    write_whole(rounds.checkpoint(0), start.read_bytes())
    heuristic, rows = rounds.measure(None), [rounds.measure(0)]
    while len(rows) <= options.rounds or rounds.checkpoint(len(rows)).exists():
        rounds.improve(len(rows))
        rows.append(rounds.measure(len(rows)))
    curve = pandas.DataFrame(rows).round(2).rename_axis("round")
    write_table(curve, options.out / "curve.csv")
    _plot(curve, heuristic, options.out / "curve.png")
    best = int(curve["closures"].idxmin())
    load(Constructor, rounds.checkpoint(best))  # a damaged one must not replace a sound one
    write_whole(file := options.out / "constructor.safetensors", rounds.checkpoint(best).read_bytes())
    print(f"Held-out problems:\n{curve.to_string()}")
    print(f"With no network, {heuristic['solved']:.2f}% are proved, in {heuristic['closures']:.2f} closures.")
    print(f"Round {best} measures best" + ", so the rounds brought nothing" * (best == 0) + f". It is in {file}")
