"""What the options of the training commands name: the network's shape, the hardware and the problems."""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from formalgeo.cli.common import chosen_problems, cluster_of, with_figures
from formalgeo.cli.generate import generate
from formalgeo.datasets.keys import key_of
from formalgeo.datasets.splits import Item, items_of, load_files, split_entries
from formalgeo.generator.olympiad.sifting import Sieve
from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest
from formalgeo.readers.problem import Problem
from formalgeo.runs.workers import Cluster, map_all

from ...hypertree.arrays import Arrays
from ...hypertree.vocabulary import Vocabulary
from ...model.checkpoint import file_digest
from ...model.config import PRESETS, Config
from ...training.drills import drill_items
from ...training.figures import random_hypertree
from ...training.hardware import Hardware
from ...training.prepare import NothingToLearn, Prepared, Recipe, prepare
from ...training.runs import config_for
from ...training.status import tracked

Kept = TypeVar("Kept")
_HELD_OUT_EVERY = 10
_GENERATED = 300
_UNLABELLED_WALKS = 2


def config_of(options: argparse.Namespace, out: Path) -> Config:
    config = PRESETS[options.preset]
    for setting in options.set:
        name, _, value = setting.partition("=")
        try:
            config = replace(config, **{name: json.loads(value.lower())})
        except (TypeError, ValueError) as error:
            raise InputError(str(error), f"--set {setting}") from None
    return config_for(out, config)


def hardware_of(options: argparse.Namespace) -> Hardware:
    return Hardware(options.accelerator, options.devices, options.precision, options.strategy)


def hold_out(items: Sequence[Kept]) -> tuple[list[Kept], list[Kept]]:
    """Those to learn from, and every tenth to measure on."""
    learnt = [item for place, item in enumerate(items, 1) if place % _HELD_OUT_EVERY]
    return learnt, list(items[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY])


def generated(how_many: int, seed: int, cluster: Cluster) -> list[Item]:
    made = tracked(generate(how_many, seed, None, cluster), "Generating problems", how_many)
    return [Item(Problem.from_dict(data), key_of(data)) for data in made]


def problems_digest(problems: Iterable[object], length: int = 20) -> str:
    """Of what they state and of no code, so that a run can be resumed after an upgrade."""
    stated = [(p.construction, p.sketch, p.givens, p.goal) for p in problems if isinstance(p, Problem)]
    return digest(repr(stated).encode(), length)


class TrainingData:
    """The problems to learn from, and those to measure on: a dataset's validation split, or else every tenth."""

    def __init__(self, options: argparse.Namespace, vocabulary: Vocabulary) -> None:
        self._options, self._vocabulary, self._cluster = options, vocabulary, cluster_of(options)
        items, self._rules = chosen_problems(options), tuple(options.rules)
        if not options.dataset and not options.problems:
            wanted = min(_GENERATED, options.limit - len(items)) if options.limit else _GENERATED
            items += generated(wanted, 0, self._cluster) if wanted else []
        if options.dataset:
            measured = options.split in (None, "train") and not options.no_validation
            entries = split_entries(options.dataset, "val") if measured else ()
            self._items, self._held_out = items, items_of(entries, options.limit)
        else:
            self._items, self._held_out = hold_out(items)
        self._more = with_figures(load_files(options.unlabelled))
        labelled = problems_digest(p for p, _ in self._items), [key.graph for _, key in self._items]
        # The settings that say what a run learns from.
        self.sources: dict[str, Any] = {
            "examples": digest(repr(labelled).encode()),
            "vocabulary": digest(repr(vocabulary.tokens).encode()),
            "walks": options.walks,
            "rules": list(map(file_digest, self._rules)),
            "unlabelled": problems_digest(p for p, _ in self._more) if self._more else None,
        }

    def labelled(self) -> Prepared:
        return self._prepared(self._items, Recipe(self._options.walks, rules=self._rules))

    def unlabelled(self) -> Prepared:
        """The same problems without their annotations, and those of --unlabelled."""
        recipe = Recipe(min(self._options.walks, _UNLABELLED_WALKS), rules=self._rules, unlabelled=True)
        return self._prepared(self._items + self._more, recipe)

    def drills(self, each: int) -> Prepared:
        return self._prepared(drill_items(self._rules, each, self._cluster), Recipe(rules=self._rules, drilled=True))

    def figures(self, how_many: int, excluded: Sequence[Path]) -> list[Arrays]:
        if not how_many:
            return []
        sieve = Sieve.barring(excluded) if excluded else None
        draw = partial(random_hypertree, vocabulary=self._vocabulary, sieve=sieve)
        made = map_all(draw, range(how_many), self._cluster)
        return list(tracked(made, "Drawing olympiad figures", how_many))

    def held_out(self) -> Prepared | None:
        if not self._held_out or self._options.no_validation:
            return None
        try:
            annotated = any(item.key.graph for item in self._held_out)
            return self._prepared(self._held_out, Recipe(rules=self._rules, annotated_only=annotated))
        except NothingToLearn:
            return None

    def _prepared(self, items: Sequence[Item], recipe: Recipe) -> Prepared:
        return prepare(items, self._vocabulary, recipe, self._cluster, self._options.cache)
