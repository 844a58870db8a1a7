"""The ablations, as tables and plots."""

import argparse
from pathlib import Path

import pandas
import torch
from matplotlib.figure import Figure

from formalgeo.runs.outputs import matching, protect

from ...experiments.measuring import MEASURES
from ...experiments.networks import NO_NETWORK, compare_networks
from ...experiments.searches import compare_searches
from ...experiments.variants import CURVES
from ...model.checkpoint import load, shipped
from ...model.predictor import Predictor
from ...training.folders import PNG, spare_shipped
from .tables import write_figure, write_table


def _plot_networks(table: pandas.DataFrame, file: Path) -> None:
    """Above, by the share of the labels. Below, each variant at the share that they all have."""
    figure = Figure((11, 7.5), layout="constrained")
    shares = table.index.get_level_values("labels")
    common = table.xs(share := shares.value_counts().idxmax(), level="labels")
    grid = figure.subplots(2, 2, height_ratios=(3, 2), sharey="row")
    for (above, below), name in zip(grid.T, ("top1", "solved"), strict=True):
        for variant in (*CURVES, NO_NETWORK):
            if variant in table.index:
                rows, label = table.loc[variant], variant if name == "top1" else None
                above.errorbar(100 * rows.index, rows[name], rows[f"{name}_margin"], fmt="o-", capsize=3, label=label)
        above.set(xscale="log", xlabel="Labels, %", ylim=(0, 100), title=f"{MEASURES[name]}, %")
        above.set_xticks(ticks := 100 * shares.unique(), [f"{tick:g}" for tick in ticks])
        below.errorbar(common[name], common.index, xerr=common[f"{name}_margin"], fmt="ko", capsize=3)
        below.set(
            xlim=(0, 100),
            ylim=(len(common) - 0.5, -0.5),
            xlabel=f"{MEASURES[name]}, %, with {100 * share:g}% of the labels",
        )
        for axes in (above, below):
            axes.grid(alpha=0.3)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    write_figure(figure, file)


def _plot_searches(table: pandas.DataFrame, file: Path) -> None:
    figure = Figure((12, 4), layout="constrained")
    titles = {"right": "Right, %", "median_ms": "Median time, ms", "applications": "Median applications"}
    for axes, (column, title) in zip(figure.subplots(1, 3), titles.items(), strict=True):
        by_level = table[column].unstack(0, sort=False).drop("All").sort_index()
        for search in by_level:
            style = {"NB": "s--", "GB": "o-"}.get(search[:2], "^:")
            axes.plot(
                by_level.index, by_level[search], style, label=search if column == "right" else None, markersize=4
            )
        axes.set(title=title, yscale="linear" if column == "right" else "log")
        axes.grid(alpha=0.3)
    figure.legend(loc="outside right center")
    write_figure(figure, file)


def run(options: argparse.Namespace) -> None:
    torch.set_num_threads(1)  # a forked worker would hang on a thread pool that its parent had started
    reading = "leniently" if options.lenient else "strictly (--lenient leaves out faulty statements)"
    halves = {
        "networks": (_plot_networks, f"Networks, with Normal Beam's problems read {reading}"),
        "searches": (_plot_searches, f"Searches, with problems read {reading}"),
    }
    files = {name: options.out / f"{name}.csv" for name in halves if options.only in (None, name)}
    spare_shipped(options.out)
    table_kind = matching("a table of ablate", b"variant,(top1|labels),|search,level,")
    for file in files.values():
        protect([(file, table_kind), (file.with_suffix(".png"), PNG)])
    if "searches" in files:
        load(Predictor, options.checkpoint or shipped())  # a faulty one is reported before the hours of training
    for name, file in files.items():
        plot, title = halves[name]
        # A run that is stopped leaves the table of what it has measured.
        for table in compare_networks(options) if name == "networks" else [compare_searches(options)]:
            write_table(table, file)
        print(f"{title}:\n{table.round(2).to_string()}\n")
        plot(table, file.with_suffix(".png"))
