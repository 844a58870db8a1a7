"""`hypergnet evaluate`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from formalgeo.cli.common import add_problem_options, chosen_problems, cluster_of, guarded, seed
from formalgeo.datasets.splits import load_split
from formalgeo.language.storage import digest, write_whole
from formalgeo.runs.outputs import json_lines, protect

from ..agent.scoring import Scorer, choose_device
from ..experiments.twins import without_twin
from ..model.checkpoint import load, shipped, training_notes
from ..model.predictor import Predictor
from ..training.accuracy import Steps, predict
from ..training.finetuning import TOP
from ..training.prepare import Recipe, prepare
from .solve import add_model_options

_ROWS = json_lines("rows of `hypergnet evaluate`", "problem", "hits1")
_TITLES = {
    "network": "Network",
    "frequency": "Training frequency, no network",
    "masked": "Network, masked by the engine",
    "masked_frequency": "Frequency, masked by the engine",
    "no_twin": "Network, problems with no training twin",
    "no_twin_frequency": "Frequency, problems with no training twin",
}


def _run(options: argparse.Namespace) -> int:
    file, items = options.checkpoint or shipped(), chosen_problems(options)
    protect([(options.rows, _ROWS)], [file, *options.problems, *options.rules])
    model = load(Predictor, file)
    annotated = any(item.key.graph for item in items)
    recipe = Recipe(1, options.seed, tuple(options.rules), options.everywhere, annotated, options.masked)
    prepared = prepare(items, model.vocabulary, recipe, cluster_of(options), None)
    walks = [walks[0] for walks in prepared.walks]
    steps = predict(Scorer(model, choose_device(options.device)), walks)
    baseline = steps.by_frequency(model.vocabulary.theorems, training_notes(file).get("counts", {}))
    scored: dict[str, tuple[Steps, list[int] | None]] = {"network": (steps, None), "frequency": (baseline, None)}
    if options.masked:
        scored |= {"masked": (steps.masked(walks), None), "masked_frequency": (baseline.masked(walks), None)}
    if options.dataset and options.split != "train":
        alone = without_twin(items, load_split(options.dataset, "train"))
        if kept := [index for index, place in enumerate(prepared.places) if alone[place]]:
            scored |= {"no_twin": (steps, kept), "no_twin_frequency": (baseline, kept)}
    rows: dict[str, dict[str, Any]] = {
        name: each.accuracy(among) | {"intervals": each.intervals(among, options.seed)}
        for name, (each, among) in scored.items()
    }
    if options.rows:
        _write_rows(options.rows, [items[place].problem.name for place in prepared.places], steps)
    about = {
        "problems": len(walks),
        "labels": "annotations" if annotated else "own proofs",
        "checkpoint": str(file),
        "sha256": digest(file.read_bytes(), 64),
        "split": (options.split or options.default_split) if options.dataset else None,
        "seed": options.seed,
    }
    if options.json:
        print(json.dumps(rows.pop("network") | about | rows))
    else:
        Console().print(_table(rows, f"{len(walks)} problems; labels: {about['labels']}; 95% intervals in brackets"))
    return 0


def _write_rows(file: Path, names: Sequence[str], steps: Steps) -> None:
    keys = (*(f"hits{k}" for k in TOP), "steps")
    tallies = zip(names, steps.tally().tolist(), strict=True)
    lines = (json.dumps({"problem": name, **dict(zip(keys, tally, strict=True))}) + "\n" for name, tally in tallies)
    write_whole(file, "".join(lines).encode())


def _table(rows: dict[str, dict[str, Any]], caption: str) -> Table:
    table = Table("Step accuracy, %", *(f"Top {k}" for k in TOP), "Steps", caption=caption)
    for name, row in rows.items():
        cells = (f"{row[top]} ({low:.0f}–{high:.0f})" for top, (low, high) in row["intervals"].items())
        table.add_row(_TITLES[name], *cells, str(row["steps"]))
    return table


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Step accuracy of a checkpoint: a step is a hit when any of the top k is a next theorem of the solution."
    parser = argparse.ArgumentParser("hypergnet evaluate", description=about)
    add_problem_options(parser, "val")
    add_model_options(parser)
    add = parser.add_argument
    add("--json", action="store_true", help="print one object, with top1, top3 and top5 in percent")
    add("--rows", type=Path, metavar="FILE", help="write each problem's steps and hits, as JSON Lines")
    add("--masked", action="store_true", help="also give the figures with theorems that do not apply left out")
    add("--everywhere", action="store_true", help="walk as a search does, applying each theorem wherever it fits")
    add("--seed", type=seed, default=0, help="seeds the walks and the intervals (default: 0)")
    return guarded(_run, parser.parse_args(arguments))
