"""Training the constructor."""

import argparse
from dataclasses import replace
from pathlib import Path

import torch

from formalgeo.cli.common import cluster_of
from formalgeo.language.errors import InputError
from formalgeo.language.storage import digest
from formalgeo.theory.library import load_theory

from ...model.checkpoint import file_digest, load, save, shipped
from ...model.constructor import Constructor
from ...model.predictor import Predictor
from ...model.sentence_decoder import AutoEncoder
from ...model.transfer import start_from
from ...training.constructing import Constructing
from ...training.exercises import families_in, is_olympiad, lessons_of
from ...training.folders import network_file
from ...training.hardware import Hardware
from ...training.runs import fit, vocabulary_for
from .data import hold_out


def _model(options: argparse.Namespace, start: Path, olympiad: bool) -> Constructor:
    predictor = load(Predictor, start) if options.checkpoint else None
    config = predictor.config if predictor else load(AutoEncoder, start).config
    if not config.incidence:
        raise InputError("it was trained with incidence=false, so it has no vectors for points", source=str(start))
    torch.manual_seed(options.seed)
    vocabulary = predictor.vocabulary if predictor else vocabulary_for(options.out, load_theory())
    model = Constructor(replace(config, node_votes=False, value_head=olympiad), vocabulary)
    if predictor:
        model.load_state_dict(predictor.state_dict(), strict=False)
    else:
        start_from(model, start)
    return model


def run(options: argparse.Namespace) -> None:
    start, hardware = options.checkpoint or options.encoder or shipped("encoder"), Hardware(options.device)
    file = network_file(options.out, Constructor.KIND, [start, *options.exercises])
    families = families_in(options.exercises, options.per_family)
    model = _model(options, start, any(is_olympiad(family[0]) for family in families))
    found = lessons_of(families, model.vocabulary, cluster_of(options), options.cache)
    train, held_out = ([arrays for lessons in part for arrays in lessons] for part in hold_out(found))
    if not train:
        raise InputError("there is no exercise to learn from; `formalgeo exercises` writes some")
    exercises = [exercise for family in families for exercise in family]
    settings = {"data": digest(repr(exercises).encode(), 20), "seed": options.seed, "predictor": file_digest(start)}
    fit(Constructing(model, train, held_out, options.seed), options.out, options.epochs, hardware, settings)
    save(model, file, settings | {"exercises": len(exercises)})
    print(f"The constructor is in {file}; pass it to solve with --constructor")
