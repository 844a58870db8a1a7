"""Networks trained on shares of the labels, with and without pretraining and each of their parts."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import pandas
from scipy.stats import t as student

from formalgeo.datasets.splits import bundled_examples, file_entries, items_of, split_entries
from formalgeo.language.storage import digest, write_whole
from formalgeo.runs.records import fingerprint
from formalgeo.runs.release import release_digest

from ..model.checkpoint import file_digest
from ..training.whole_pretraining import WALKS
from .commands import Commands
from .measuring import MEASURES, Scores, Yardstick
from .variants import CURVES, SHARES, USUAL, VARIANTS

NO_NETWORK = "frequency, no network"


class Cell(NamedTuple):
    variant: str
    labels: float
    seed: int

    def __str__(self) -> str:
        return f"{self.variant}/labels-{self.labels:g}-seed-{self.seed}"


def cells_of(options: argparse.Namespace) -> list[Cell]:
    """The share that every variant has comes first, and then the others a seed at a time, so a short run says most."""
    names, seeds = dict.fromkeys(options.variant or USUAL), range(options.seeds)
    others = sorted(set(options.labels or SHARES) - {options.variant_labels})
    return [Cell(name, options.variant_labels, seed) for name in names for seed in seeds] + [
        Cell(name, share, seed) for seed in seeds for share in others for name in names if name in CURVES
    ]


def epochs_of(cell: Cell, epochs: int, steps: int, problems: int) -> int:
    """Fewer labels get more passes, though fewer batches in all."""
    more = steps * WALKS / max(cell.labels * problems, 1) if VARIANTS[cell.variant].longer else 0
    return round(epochs * cell.labels ** (-2 / 3)) + round(more)


def compare_networks(options: argparse.Namespace) -> Iterator[pandas.DataFrame]:
    """The table so far, after each cell."""
    study, cells, rows = _Study(options), cells_of(options), []
    with ThreadPoolExecutor(options.jobs) as pool, closing(study.command):
        for cell, _ in zip(cells, pool.map(study.train, cells), strict=True):
            scores = study.stored(cell) or study.measure(cell)
            rows.append(cell._asdict() | scores["network"])
            if cell.variant == cells[0].variant:
                rows.append(cell._replace(variant=NO_NETWORK)._asdict() | scores["frequency"])
            yield summary(pandas.DataFrame(rows))


def summary(rows: pandas.DataFrame) -> pandas.DataFrame:
    """Means over the seeds, each with the half width of its 95% interval by Student's t."""
    groups = rows.groupby(["variant", "labels"])
    table = groups.size().to_frame("seeds")
    for name in MEASURES:
        table[name] = groups[name].mean()
        table[f"{name}_margin"] = groups[name].sem() * student.ppf(0.975, table["seeds"] - 1)
    return table.loc[[name for name in (*VARIANTS, NO_NETWORK) if name in table.index]]


class _Study:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.command, dataset = options, Commands(), options.dataset
        self._pretrained: set[Path] = set()
        self._locks: dict[Path, Lock] = defaultdict(Lock)
        entries = split_entries(dataset, options.split) if dataset else file_entries([bundled_examples()])
        self._yardstick = Yardstick(items := items_of(entries, options.limit), options)
        self._problems = len(items_of(split_entries(dataset, "train"), options.limit) if dataset else items)
        chosen: list[Any] = ["--dataset", dataset] * bool(dataset) + ["--limit", options.limit] * bool(options.limit)
        chosen += [word for setting in options.set for word in ("--set", setting)]
        self._common = [*chosen, "--no-validation", "--cache", options.out / "prepared"]
        budget = chosen, options.epochs, options.steps, options.training, list(map(file_digest, options.unlabelled))
        measured = [(fingerprint(p), key.graph) for p, key in items], options.solve, options.lenient, options.timeout
        self._measured = f"measured-{digest(repr((budget, measured, release_digest())).encode(), 12)}.json"

    def train(self, cell: Cell) -> None:
        if self.stored(cell):
            return
        options, variant = self.options, VARIANTS[cell.variant]
        start = ["--no-pretraining"] if variant.pretraining is None else ["--encoder", self._encoder(cell.variant)]
        epochs = epochs_of(cell, options.epochs, options.steps, self._problems)
        run = ["--out", options.out / str(cell), "--labels", cell.labels, "--seed", cell.seed, "--epochs", epochs]
        self.command(
            str(cell), "train", *self._common, *run, *start, *variant.shape, *variant.training, *options.training
        )

    def measure(self, cell: Cell) -> dict[str, Scores]:
        folder = self.options.out / str(cell)
        scores = self._yardstick(folder / "predictor.safetensors")
        write_whole(folder / self._measured, json.dumps(scores).encode())
        return scores

    def stored(self, cell: Cell) -> dict[str, Scores] | None:
        with suppress(OSError, KeyError, TypeError, ValueError):  # a damaged file is made again
            found = json.loads((self.options.out / str(cell) / self._measured).read_bytes())
            return {row: {name: float(found[row][name]) for name in MEASURES} for row in ("network", "frequency")}
        return None

    def _encoder(self, name: str) -> Path:
        """Pretrained once, for all shares and seeds."""
        changes = (*VARIANTS[name].shape, *(VARIANTS[name].pretraining or ()))
        title = f"{name if changes else 'full'}/pretrain"
        with self._locks[folder := self.options.out / title]:
            if folder not in self._pretrained:
                more = [word for file in self.options.unlabelled for word in ("--unlabelled", file)]
                self.command(
                    title, "pretrain", *self._common, *more, "--out", folder, "--steps", self.options.steps, *changes
                )
                self._pretrained.add(folder)
        return folder / "encoder.safetensors"
