"""Fine-tuning the predictor."""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import torch

from formalgeo.theory.library import load_theory

from ...model.checkpoint import file_digest, save
from ...model.predictor import Predictor
from ...model.transfer import start_from
from ...training.finetuning import FineTuning, Method
from ...training.folders import RESUME, network_file
from ...training.runs import fit, vocabulary_for
from ..training_options import DEFAULT_ENCODER
from .data import TrainingData, config_of, hardware_of
from .pretrain import pretrain


def _encoder_file(options: argparse.Namespace) -> Path | None:
    if options.no_pretraining or options.encoder or options.checkpoint:
        return options.encoder or options.checkpoint
    if (own := options.out / "pretrain" / DEFAULT_ENCODER.name).exists() and (options.out / RESUME).exists():
        return own
    if DEFAULT_ENCODER.exists() and not (options.out / "pretrain").exists():
        return DEFAULT_ENCODER
    print(f"There is no {DEFAULT_ENCODER} and no --encoder, so pretraining comes first.", flush=True)
    return pretrain(options, options.out / "pretrain")


def run(options: argparse.Namespace) -> None:
    vocabulary, config = vocabulary_for(options.out, load_theory(*options.rules)), config_of(options, options.out)
    file, hardware = (
        network_file(options.out, Predictor.KIND, [options.encoder, options.checkpoint, *options.unlabelled]),
        hardware_of(options),
    )
    encoder = _encoder_file(options)
    torch.manual_seed(options.seed)
    model = Predictor(config, vocabulary)
    if encoder:
        start_from(model, encoder, Predictor.KIND if options.checkpoint else "encoder")
    data = TrainingData(options, vocabulary)
    train = data.labelled().share(options.labels or 1.0, options.seed)
    method = Method(
        options.batch_size,
        options.seed,
        relettering=not options.no_relettering,
        objective="plain" if options.plain_loss else "foresight",
    )
    method = method._replace(muon=False, rate=method.rate / 2) if options.optimizer == "adamw" else method
    learner = FineTuning(model, train, data.held_out(), method)
    learner.workers, learner.own_proofs = options.loader_workers, data.unlabelled() if options.unlabelled else None
    learner.drills = data.drills(options.drills) if options.drills else None
    settings = data.sources | {"labels": options.labels, "drills": options.drills}
    settings |= {"config": asdict(config), **method._asdict(), "encoder": encoder and file_digest(encoder)}
    if fit(learner, options.out, options.epochs, hardware, settings).is_global_zero:
        counts = Counter(vocabulary.theorems[i] for walks in train.walks for i in walks[0]["label_theorem"])
        save(model, file, settings | {"epochs": options.epochs, "problems": len(train.walks), "counts": counts})
        print(f"The predictor is in {file}; pass it to solve or evaluate with --checkpoint")
