"""Rounds of self-improvement."""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path

import pandas
import torch
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from formalgeo import InputError, Problem
from formalgeo.cli.common import chosen_problems, cluster_of
from formalgeo.datasets.splits import Item, load_split
from formalgeo.language.storage import write_whole
from formalgeo.theory.library import load_theory

from ...model.checkpoint import file_digest, load, shipped
from ...model.predictor import Predictor
from ...training.folders import claim_for_rounds
from ...training.hardware import Hardware
from ...training.rounds import Rounds
from ...training.status import say
from .data import generated, hold_out, problems_digest
from .tables import write_figure, write_table

FORMAT = 1


def _readable(items: Sequence[Item]) -> list[Problem]:
    return [item.problem for item in items if isinstance(item.problem, Problem)]


def _rounds(options: argparse.Namespace, own: list[Problem]) -> Rounds:
    cluster, hardware = cluster_of(options), Hardware(options.device)

    def made(number: int, how_many: int) -> list[Problem]:
        # No two rounds share a seed, and round 0 stands for the held-out problems.
        return _readable(generated(how_many, (options.seed + 1) * 10_000 + number, cluster))

    def some(problems: list[Problem], name: object, most: int) -> list[Problem]:
        return random.Random(f"{options.seed} {name}").sample(problems, min(len(problems), most))

    searched, spared = hold_out(own)
    held_out = {"own": spared[: options.held_out]} if spared else {"generated": made(0, options.held_out)}
    if options.experts:
        held_out["validation"] = some(_readable(load_split(options.experts, "val")), "val", options.held_out)
    return Rounds(
        options.out,
        lambda number: some(searched, number, options.round_size) if own else made(number, options.round_size),
        dict(held_out),
        load_split(options.experts, "train") if options.experts else [],
        options.method,
        options.only_value,
        tuple(options.rules),
        options.seed,
        cluster,
        hardware,
    )


def _settings(options: argparse.Namespace, start: Path, own: list[Problem]) -> dict[str, object]:
    settings = {name: getattr(options, name) for name in ("method", "only_value", "round_size", "held_out", "seed")}
    settings |= {"format": FORMAT, "checkpoint": file_digest(start), "rules": list(map(file_digest, options.rules))}
    return settings | {"problems": problems_digest(own, 64), "experts": bool(options.experts)}


def _plot(curve: pandas.DataFrame, file: Path) -> None:
    figure = Figure((8, 3.2), layout="constrained")
    titles = {"solved": "Solved in one pass of MCTS, %", "states": "Mean states searched"}
    for axes, (column, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for name, rows in curve.groupby("held_out"):
            axes.plot(rows["round"], rows[column], "o-", label=f"held-out {name} problems" * (column == "solved"))
        axes.set(title=title, xlabel="Round")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=2)
    write_figure(figure, file)


def run(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)  # a forked worker would hang on a thread pool that its parent had started
    load_theory(*options.rules)
    start, given = options.checkpoint or shipped(), bool(options.problems or options.dataset)
    own = _readable(chosen_problems(options)) if given else []
    if given and not own:
        raise InputError("none of the problems can be read; `formalgeo solve` says why")
    load(Predictor, start)  # a faulty one is reported before the folder is claimed
    settings = _settings(options, start, own)
    claim_for_rounds(options.out, Predictor.KIND, settings, [start, *options.problems, *options.rules])
    say("Problems are read leniently, so a kept proof may rest on a guess or leave out a faulty statement")
    rounds, rows = _rounds(options, own), []
    write_whole(options.out / "settings.json", json.dumps(settings).encode())
    rounds.begin(start)
    done = rounds.done()  # they stay in the curve, even if fewer are asked for now
    for number in range(max(options.rounds, done) + 1):
        if number:
            rounds.improve(number)
        rows += rounds.measure(number)
        curve = pandas.DataFrame(rows).round(2)
        if number >= done:
            write_table(curve.set_index("round"), options.out / "curve.csv")
    _plot(curve, options.out / "curve.png")
    means = curve.groupby("round")[["solved", "states"]].mean()
    best = int(means.sort_values(["solved", "states"], ascending=[False, True], kind="stable").index[0])
    load(Predictor, rounds.checkpoint(best))  # a damaged one must not replace a sound one
    write_whole(file := options.out / "predictor.safetensors", rounds.checkpoint(best).read_bytes())
    print(f"Held-out problems, read leniently:\n{curve.to_string(index=False)}")
    print(f"Round {best} measures best" + ", so the rounds brought nothing" * (best == 0) + f". It is in {file}")
