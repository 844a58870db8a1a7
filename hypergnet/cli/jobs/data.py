"""What the options of the training commands name: the network's shape, the hardware and the problems."""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from formalgeo.cli.common import chosen_problems, cluster_of
from formalgeo.cli.generate import generate
from formalgeo.datasets.keys import key_of
from formalgeo.datasets.splits import Item, items_of, split_entries
from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest
from formalgeo.readers.problem import Problem
from formalgeo.runs.workers import Cluster

from ...hypertree.vocabulary import Vocabulary
from ...model.checkpoint import file_digest
from ...model.config import PRESETS, Config
from ...training.hardware import Hardware
from ...training.prepare import NothingToLearn, Prepared, Recipe, prepare
from ...training.runs import config_for
from ...training.status import tracked

Kept = TypeVar("Kept")
_HELD_OUT_EVERY = 10
_GENERATED = 300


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


def training_data(
    options: argparse.Namespace, vocabulary: Vocabulary
) -> tuple[Prepared, Prepared | None, dict[str, Any]]:
    """What to learn from, what to measure on, and the settings that name the first.

    It measures on a dataset's validation split, or else on every tenth problem.
    """
    items, cluster = chosen_problems(options), cluster_of(options)
    if not options.dataset and not options.problems:
        wanted = min(_GENERATED, options.limit - len(items)) if options.limit else _GENERATED
        items += generated(wanted, 0, cluster) if wanted else []
    if options.dataset:
        entries = split_entries(options.dataset, "val") if options.split in (None, "train") else ()
        held_out = items_of(entries, options.limit)
    else:
        items, held_out = hold_out(items)
    rules, labelled = tuple(options.rules), (problems_digest(p for p, _ in items), [key.graph for _, key in items])
    sources: dict[str, Any] = {
        "examples": digest(repr(labelled).encode()),
        "vocabulary": digest(repr(vocabulary.tokens).encode()),
    }
    sources |= {"walks": options.walks, "rules": list(map(file_digest, rules))}
    train = prepare(items, vocabulary, Recipe(options.walks, options.seed, rules), cluster, options.cache)
    recipe = Recipe(rules=rules, annotated_only=any(item.key.graph for item in held_out))
    try:
        return train, prepare(held_out, vocabulary, recipe, cluster, options.cache) if held_out else None, sources
    except NothingToLearn:
        return train, None, sources
