"""Fine-tuning the predictor."""

import argparse
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import torch

from formalgeo.language.errors import InputError
from formalgeo.theory.library import load_theory

from ...model.checkpoint import file_digest, load, save
from ...model.predictor import Predictor
from ...model.sentence_decoder import AutoEncoder
from ...training.finetuning import FineTuning, Method
from ...training.folders import RESUME, network_file
from ...training.runs import fit, vocabulary_for
from ..training_options import DEFAULT_ENCODER
from .data import config_of, hardware_of, training_data
from .pretrain import pretrain


def _start_from(model: Predictor, file: Path) -> None:
    """Take the pretrained encoders. Tokens are matched by name, so added rules do not call for new pretraining."""
    pretrained = load(AutoEncoder, file)
    sizes = [(c.width, c.heads, c.sentence_layers, c.sentence_residuals) for c in (pretrained.config, model.config)]
    if sizes[0] != sizes[1]:
        raise InputError("it was pretrained with another --preset or --set", source=str(file))
    known = pretrained.vocabulary.token_ids
    rows = [known.get(token, 1) for token in model.vocabulary.tokens]
    for mine, theirs in ((model.node_encoder, pretrained.node_encoder), (model.edge_encoder, pretrained.edge_encoder)):
        if mine is not None and theirs is not None:
            mine.load_state_dict(theirs.state_dict() | {"token.weight": theirs.token.weight[rows]})


def _encoder_file(options: argparse.Namespace) -> Path | None:
    if options.no_pretraining or options.encoder:
        return options.encoder
    if (own := options.out / "pretrain" / DEFAULT_ENCODER.name).exists() and (options.out / RESUME).exists():
        return own
    if DEFAULT_ENCODER.exists() and not (options.out / "pretrain").exists():
        return DEFAULT_ENCODER
    print(f"There is no {DEFAULT_ENCODER} and no --encoder, so pretraining comes first.", flush=True)
    return pretrain(options, options.out / "pretrain")


def run(options: argparse.Namespace) -> None:
    vocabulary, config = vocabulary_for(options.out, load_theory(*options.rules)), config_of(options, options.out)
    file, hardware = network_file(options.out, Predictor.KIND, [options.encoder]), hardware_of(options)
    encoder = _encoder_file(options)
    torch.manual_seed(options.seed)
    model = Predictor(config, vocabulary)
    if encoder:
        _start_from(model, encoder)
    train, held_out, sources = training_data(options, vocabulary)
    method = Method(
        options.batch_size,
        options.seed,
        relettering=not options.no_relettering,
        objective="plain" if options.plain_loss else "foresight",
    )
    method = method._replace(muon=False, rate=method.rate / 2) if options.optimizer == "adamw" else method
    learner = FineTuning(model, train, held_out, method)
    learner.workers = options.loader_workers
    settings = sources | {"config": asdict(config), **method._asdict(), "encoder": encoder and file_digest(encoder)}
    if fit(learner, options.out, options.epochs, hardware, settings).is_global_zero:
        counts = Counter(vocabulary.theorems[i] for walks in train.walks for i in walks[0]["label_theorem"])
        save(model, file, settings | {"epochs": options.epochs, "problems": len(train.walks), "counts": counts})
        print(f"The predictor is in {file}; pass it to solve or evaluate with --checkpoint")
