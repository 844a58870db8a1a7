"""Training the constructor on exercises: after each part of a helper, the next part should come first."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.data import DataLoader
from torch_geometric.utils import scatter, softmax

from formalgeo.constructions.drawn import Drawn
from formalgeo.constructions.kinds import Construction, parse_construction
from formalgeo.constructions.setting import DrawnSetting
from formalgeo.constructions.witness import faults, placement_from
from formalgeo.language.deadline import Deadline, OutOfTime
from formalgeo.language.errors import InputError
from formalgeo.meaning.interpretation import Interpretation
from formalgeo.prover.attempt import prove
from formalgeo.prover.candidates import candidates, with_crossings
from formalgeo.readers.problem import Problem
from formalgeo.theory.library import load_theory

from ..hypertree.arrays import Arrays
from ..hypertree.pointing import to_choices
from ..hypertree.vocabulary import Vocabulary
from ..model.batches import Hypertrees
from ..model.constructor import Constructor
from .finetuning import batches_of, loader
from .muon import Muon
from .runs import Learner, relettered

_SECONDS = 20
_BATCH = 32
_SCHOOL_TIMES = 4  # in an epoch, where olympiad lessons far outnumber them
_FOR_EACH_POINT = 0.7  # the value of a figure is this to the power of the points that it lacks
_SMOOTHING = 0.05  # the helpers of an exercise are not all that would work


def choices_of(exercise: Any, vocabulary: Vocabulary) -> list[Arrays]:
    """One for the figure as it is given, and one for each first part of a longer helper."""
    setting = Interpretation(Problem.from_dict(exercise), load_theory())
    try:
        start = Drawn(setting, placement_from(setting, exercise["coordinates"]))
        paths = [tuple(map(parse_construction, path)) for path in exercise["helpers"]]
        if fault := next(faults(start), None):
            raise InputError(f"its coordinates do not have {fault}", source=setting.problem.name)
    except (ArithmeticError, AttributeError, KeyError, TypeError):
        raise InputError("an exercise needs the helpers and coordinates that `formalgeo exercises` writes") from None
    lessons = []
    for drawn in list(dict.fromkeys(path[:length] for path in paths for length in range(len(path))))[:3]:
        with suppress(InputError, OutOfTime):
            diagram = reduce(with_crossings, drawn, start)
            state = prove(DrawnSetting.as_drawn(diagram) if drawn else setting, Deadline(_SECONDS))[0]
            right = {_plain(diagram, path[len(drawn)]) for path in paths if path[: len(drawn)] == drawn}
            found = candidates(diagram)
            labels = np.array([_plain(diagram, construction) in right for construction in found], dtype=np.int32)
            if labels.any():
                lessons.append(to_choices(diagram, state, found, vocabulary) | {"choice_label": labels})
    return lessons


def _plain(diagram: Drawn, construction: Construction) -> tuple[str, Any]:
    """Equal for two spellings of one construction."""
    whole_lines = construction.kind not in ("Join", "Midpoint")
    groups = [frozenset((whole_lines and len(g) == 2 and diagram.line(g)) or g) for g in construction.groups]
    if construction.kind != "Meet":
        return construction.kind, tuple(groups)
    return construction.kind, construction.points if len(groups[1]) == 1 else frozenset(groups)


def _batches(lessons: Sequence[Arrays], size: int) -> list[list[Arrays]]:
    """Each is of one kind. School lessons are few, so their batches are smaller."""
    school, olympiad = ([each for each in lessons if ("missing" in each) == kind] for kind in (False, True))
    return batches_of(school, size // 2) + batches_of(olympiad, size)


class Constructing(Learner):
    def __init__(
        self, model: Constructor, train: Sequence[Arrays], held_out: Sequence[Arrays], seed: int, rate: float = 2e-3
    ) -> None:
        super().__init__(model, rate=rate, decay=0.1, seed=seed)
        self.train_set, self.held_out = train, held_out

    def optimizer(self) -> torch.optim.Optimizer:
        return Muon(self)

    def train_dataloader(self) -> DataLoader[Any]:
        chance = random.Random(f"{self.seed} {self.current_epoch}")
        school = [lesson for lesson in self.train_set if "missing" not in lesson]
        lessons = [*self.train_set, *school * (_SCHOOL_TIMES - 1) * (10 * len(school) < len(self.train_set))]
        batches = _batches(chance.sample(lessons, len(lessons)), _BATCH)
        return loader(chance.sample(batches, len(batches)))

    def val_dataloader(self) -> Any:
        return loader(_batches(self.held_out, 2 * _BATCH)) if self.held_out else []

    def training_step(self, trees: Hypertrees, _: int) -> Tensor:
        loss = self._of_sites(trees)[0] if "missing" in trees else self._of_lines(trees)
        self.log("loss", loss, prog_bar=True, on_step=False, on_epoch=True, batch_size=len(trees.tree_size))
        return loss

    def _of_lines(self, trees: Hypertrees) -> Tensor:
        trees.sentences = relettered(trees.sentences, 3)
        chances = softmax(self.model.choose(trees).float(), trees.choice_tree) + 1e-12
        right = scatter(chances * trees.choice_label, trees.choice_tree, reduce="sum")
        return -right.log().mean() - _SMOOTHING * chances.log().mean()

    def _of_sites(self, trees: Hypertrees) -> tuple[Tensor, Tensor]:
        """The loss, and the logarithm of how many times likelier than by the heuristic each helper is drawn."""
        scores, value = (output.float() for output in self.model.place(trees))
        helping = trees.site_label.view_as(scores).bool()
        rivals = scores.masked_fill(helping, -1e4).logsumexp(1, keepdim=True)
        gains = (scores - rivals + (~helping).sum(1, keepdim=True).log())[helping]
        shares = (helping / helping.sum(1, keepdim=True).clamp(min=1))[helping]
        loss = -(shares * (scores - scores.logaddexp(rivals))[helping]).sum() / len(scores)
        return loss + binary_cross_entropy_with_logits(value, _FOR_EACH_POINT**trees.missing), gains

    def validation_step(self, trees: Hypertrees, _: int) -> None:
        if "missing" in trees:
            if len(gains := self._of_sites(trees)[1]):
                self.log("log_gain", gains.mean(), True, batch_size=len(gains))
            return
        logits, tree = self.model.choose(trees).float(), trees.choice_tree
        best = scatter(logits - 1e4 * (1 - trees.choice_label), tree, reduce="max")
        rank = 1 + scatter((logits > best[tree]).float(), tree, reduce="sum")
        self.log_dict({"top1": 100 * (rank == 1).float().mean(), "rank": rank.mean()}, True, batch_size=len(rank))
