"""Training the network that tells what a label is about, on what the diagram network sees."""

import cmath
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import DataLoader

from formalgeo.language.errors import LimitError
from formalgeo.readers.picture.choices import is_caption
from formalgeo.readers.picture.drawing import Drawing
from formalgeo.readers.picture.maps import LETTER
from formalgeo.readers.picture.networks import Network
from formalgeo.readers.picture.owners import ANGLE, LINE, POINT, Owner, candidates
from formalgeo.readers.picture.pixels import Floats
from formalgeo.readers.picture.sight import sight_of
from formalgeo.readers.picture.spelling import without_unit
from formalgeo.readers.picture.transcribing import Label
from formalgeo.readers.picture.view import view_of

from ...model.owners import OwnerNet
from ..runs import Learner
from .example import Example, Meaning

_NEAR = 0.6 * LETTER


class Lesson(NamedTuple):
    features: Floats  # a row for each thing that the label may be about
    right: list[bool]


def lessons_in(example: Example, network: Network) -> Iterator[Lesson]:
    try:
        sight = sight_of(view_of(example.picture, network))
    except LimitError:
        return
    drawing, moved = sight.around.drawing, sight.view.from_source
    meanings = [m._replace(places=tuple(map(moved, m.places)), at=m.at and moved(m.at)) for m in example.meanings]
    for label, pointer in zip(sight.labels, sight.pointers, strict=True):
        if label.spellings and not is_caption(label):
            owners, features = candidates(label, pointer, sight.around)
            own = [meaning for meaning in meanings if _is_its(meaning, label)]
            right = [any(_is_about(meaning, owner, drawing) for meaning in own) for owner in owners]
            if not any(right) and any(re.fullmatch("[a-t]", text) for text in list(label.spellings)[:2]):
                # No annotation has the names of lines. They are the small letters at their ends that are nothing else.
                ends = [label.box.gap(drawing.points[owner.points[0]]) for owner in owners]
                right = [not own and o.kind == LINE and gap < LETTER for o, gap in zip(owners, ends, strict=True)]
            if any(right):
                yield Lesson(features, right)


def _bare(text: str) -> str:
    return re.sub(r"\\[a-z]+|[^0-9A-Za-z+-]", "", without_unit(text)[0])


def _is_its(meaning: Meaning, label: Label) -> bool:
    if meaning.at is not None:
        return label.box.gap(meaning.at) == 0
    return any(_bare(text) == _bare(meaning.text) for text, cost in label.spellings.items() if cost < 4)


def _is_about(meaning: Meaning, owner: Owner, drawing: Drawing) -> bool:
    seen, known = [drawing.points[point] for point in owner.points], meaning.places
    if meaning.kind != owner.kind or (owner.kind == ANGLE and len(known) != 3):
        return False
    if owner.kind == ANGLE:
        arms, others = ([cmath.rect(1, cmath.phase(at[k] - at[1])) for k in (0, 2)] for at in (seen, known))
        return abs(seen[1] - known[1]) < _NEAR and _are_near(arms, others, 0.12)
    if owner.kind == POINT:
        return abs(seen[0] - known[0]) < _NEAR
    return _are_near([seen[0], seen[-1]], [known[0], known[-1]], _NEAR)


def _are_near(some: list[complex], others: list[complex], reach: float) -> bool:
    return any(max(abs(a - b) for a, b in zip(some, way, strict=True)) < reach for way in (others, others[::-1]))


def _batch(lessons: list[Lesson]) -> tuple[Tensor, Tensor, Tensor]:
    features = pad_sequence([torch.from_numpy(lesson.features) for lesson in lessons], batch_first=True)
    right = pad_sequence([torch.tensor(lesson.right) for lesson in lessons], batch_first=True)
    return features, right, features.abs().sum(2) > 0


class Owning(Learner):
    def __init__(self, model: OwnerNet, train: Sequence[Lesson], held_out: Sequence[Lesson], seed: int) -> None:
        super().__init__(model, rate=5e-3, decay=0.1, seed=seed)
        self.train_set, self.held_out = train, held_out

    def train_dataloader(self) -> DataLoader:
        order = np.random.default_rng([self.seed, self.current_epoch]).permutation(len(self.train_set))
        return DataLoader([self.train_set[index] for index in order], 64, collate_fn=_batch)

    def val_dataloader(self) -> DataLoader:
        return DataLoader(self.held_out, 256, collate_fn=_batch)

    def _scores(self, batch: Any) -> Tensor:
        features, _, real = batch
        return self.model(features)[..., 0].masked_fill(~real, -1e9)

    def training_step(self, batch: Any, _: int) -> Tensor:
        scores = self._scores(batch)
        loss = (scores.logsumexp(1) - scores.masked_fill(~batch[1], -1e9).logsumexp(1)).mean()
        self.log("loss", loss, on_step=False, on_epoch=True, batch_size=len(scores))
        return loss

    def validation_step(self, batch: Any, _: int) -> None:
        is_right = batch[1].gather(1, self._scores(batch).argmax(1, keepdim=True))
        self.log("held_out_right", is_right.float().mean(), batch_size=len(is_right))
