"""How good a trained predictor is, in step accuracy and in problems solved by Normal Beam."""

import argparse
from functools import cached_property
from pathlib import Path

import torch

from formalgeo import Problem
from formalgeo.datasets.splits import Item
from formalgeo.runs.workers import Cluster
from formalgeo.theory.library import load_theory

from ..agent.scoring import Scorer
from ..hypertree.arrays import Arrays
from ..hypertree.vocabulary import Vocabulary
from ..model.checkpoint import load, training_notes
from ..model.predictor import Predictor
from ..training.accuracy import predict
from ..training.prepare import Recipe, prepare
from .searches import make_solver

MEASURES = {"top1": "Top 1", "top3": "Top 3", "top5": "Top 5", "solved": "Solved by Normal Beam 5"}
Scores = dict[str, float]  # a percentage for each of the measures


class Yardstick:
    def __init__(self, items: list[Item], options: argparse.Namespace) -> None:
        self.items, self.options = items, options

    def __call__(self, checkpoint: Path) -> dict[str, Scores]:
        """The scores of the network, and of the frequency of the theorems among its labels."""
        model = load(Predictor, checkpoint)
        steps = predict(Scorer(model, torch.device("cpu")), self._walks)
        baseline = steps.by_frequency(model.vocabulary.theorems, training_notes(checkpoint)["counts"])
        return {
            "network": steps.accuracy() | {"solved": self._solved("NB-5", checkpoint)},
            "frequency": baseline.accuracy() | {"solved": self._solved("frequency-NB-5", checkpoint)},
        }

    @cached_property
    def _walks(self) -> list[Arrays]:
        recipe = Recipe(annotated_only=any(item.key.graph for item in self.items))
        prepared = prepare(self.items, Vocabulary.of(load_theory()), recipe, Cluster(1), self.options.out / "prepared")
        return prepared.turn(0)

    def _solved(self, search: str, checkpoint: Path) -> float:
        solve = make_solver(search, checkpoint, self.options.lenient, self.options.timeout)
        items = self.items[: self.options.solve]
        right = sum(isinstance(problem, Problem) and key.mark(solve(problem)) == "right" for problem, key in items)
        return 100 * right / len(items)
