"""Pretraining the sentence encoders."""

import argparse
from dataclasses import asdict
from pathlib import Path

import torch

from formalgeo.theory.library import load_theory

from ...model.checkpoint import save
from ...model.sentence_decoder import AutoEncoder
from ...training.folders import network_file
from ...training.pretraining import Corpus, Pretraining
from ...training.runs import fit, vocabulary_for
from ..training_options import BATCH, MOST_STEPS
from .data import config_of, hardware_of, training_data

_VISITS = 20  # of each distinct sentence, unless that takes more than the most steps


def pretrain(options: argparse.Namespace, out: Path, steps: int | None = None, batch: int = BATCH) -> Path:
    vocabulary, config = vocabulary_for(out, load_theory(*options.rules)), config_of(options, out)
    file, hardware = network_file(out, AutoEncoder.KIND), hardware_of(options)
    train, held_out, sources = training_data(options, vocabulary)
    seen = Corpus.of(train)
    unseen = Corpus.of(held_out).without(seen) if held_out else None
    steps = steps or min(MOST_STEPS, max(100, _VISITS * len(seen.nodes) // batch))
    torch.manual_seed(options.seed)
    learner = Pretraining(AutoEncoder(config, vocabulary), seen, unseen, steps, batch, options.seed)
    settings = sources | {"config": asdict(config), "seed": options.seed, "steps": steps, "batch": batch}
    trainer = fit(learner, out, learner.epochs, hardware, settings)
    if trainer.is_global_zero:
        save(learner.model, file, settings)
        print(f"The pretrained encoder is in {file}")
    trainer.strategy.barrier()  # the other processes may be about to load the file
    return file


def run(options: argparse.Namespace) -> None:
    pretrain(options, options.out, options.steps, options.batch_size)
