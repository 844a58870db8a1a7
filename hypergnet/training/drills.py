"""Drills of every rule that a search can choose, each with its proof for a key."""

from functools import partial
from pathlib import Path

from formalgeo.datasets.keys import Key
from formalgeo.datasets.splits import Item
from formalgeo.generator.drills import FIXED_SCENES, Occasion, drills, occasions
from formalgeo.runs.workers import Cluster, map_all
from formalgeo.theory.library import load_theory

from .status import say, tracked
from .walks import graph_of

_SCENES_FOR_EACH = 40  # random scenes, for each drill that is wanted of a rule


def drill_items(rules: tuple[Path, ...], each: int, cluster: Cluster) -> list[Item]:
    scenes, by_rule = range(len(FIXED_SCENES) + _SCENES_FOR_EACH * each), dict[str, list[Occasion]]()
    for found in tracked(map_all(partial(_occasions, rules), scenes, cluster), "Surveying scenes", len(scenes)):
        for name, some in found.items():
            by_rule.setdefault(name, []).extend(some)
    made = list(tracked(map_all(partial(_items, rules, each), by_rule.items(), cluster), "Drilling", len(by_rule)))
    if missed := [name for name, items in zip(by_rule, made, strict=True) if not items]:
        say(f"No drill was found for {len(missed)} of the {len(made)} rules: {', '.join(missed)}")
    return [item for items in made for item in items]


def _occasions(rules: tuple[Path, ...], number: int) -> dict[str, list[Occasion]]:
    return occasions(load_theory(*rules), number)


def _items(rules: tuple[Path, ...], each: int, task: tuple[str, list[Occasion]]) -> list[Item]:
    theory = load_theory(*rules)
    return [Item(problem, Key(None, None, graph_of(proof, theory))) for problem, proof in drills(theory, *task, each)]
