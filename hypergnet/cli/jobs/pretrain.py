"""Pretraining the encoder."""

import argparse
from dataclasses import asdict
from pathlib import Path

import torch

from formalgeo.language.errors import InputError
from formalgeo.theory.library import load_theory

from ...model.checkpoint import file_digest, save
from ...model.sentence_decoder import AutoEncoder
from ...training.folders import network_file
from ...training.pretraining import Corpus, Pretraining
from ...training.runs import fit, settings_so_far, vocabulary_for
from ...training.whole_pretraining import WALKS, WholePretraining
from ..training_options import BATCH, MOST_STEPS, OBJECTIVES
from .data import TrainingData, config_of, hardware_of

_PASSES, _FEWEST_STEPS = 6, 100  # over the problems, unless that takes more than the most steps


def pretrain(options: argparse.Namespace, out: Path, steps: int | None = None, batch: int = BATCH) -> Path:
    vocabulary, config = vocabulary_for(out, load_theory(*options.rules)), config_of(options, out)
    file, hardware = network_file(out, AutoEncoder.KIND, options.unlabelled), hardware_of(options)
    objectives = [name for name in OBJECTIVES if name not in getattr(options, "without", ())]
    if not objectives:
        raise InputError("--without leaves no objective to learn")
    figures, excluded = getattr(options, "figures", None), getattr(options, "exclude", [])
    if excluded and not figures:
        raise InputError("--exclude goes with --figures")
    settings = {"objectives": objectives, "figures": figures}
    if (earlier := settings_so_far(out)) and "objectives" not in earlier:  # it began when there was only one
        objectives, steps, settings = ["sentences"], steps or earlier.get("steps"), {}
    data = TrainingData(options, vocabulary)
    others = data.figures(figures or 0, excluded) if objectives != ["sentences"] else []
    settings |= {"excluded": list(map(file_digest, excluded))} if excluded else {}
    lessons, held_out = data.unlabelled(), data.held_out()
    steps = steps or min(MOST_STEPS, max(_FEWEST_STEPS, _PASSES * len(lessons.walks) // WALKS))
    torch.manual_seed(options.seed)
    model, whole = AutoEncoder(config, vocabulary), None
    if objectives == ["sentences"]:
        learner = Pretraining(model, Corpus.of(lessons), None, steps, batch, options.seed)
    else:
        learner = WholePretraining(model, lessons, others, objectives, steps, batch, options.seed)
        whole = learner.whole
    learner.unseen = Corpus.of(held_out).without(learner.seen) if held_out else None
    notes = data.sources | settings | {"config": asdict(config), "seed": options.seed, "steps": steps, "batch": batch}
    trainer = fit(learner, out, learner.epochs, hardware, notes)
    if trainer.is_global_zero:
        save(model, file, notes, whole)
        print(f"The pretrained encoder is in {file}")
    trainer.strategy.barrier()  # the other processes may be about to load the file
    return file


def run(options: argparse.Namespace) -> None:
    pretrain(options, options.out, options.steps, options.batch_size)
