"""`python -m hypergnet.solve`"""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from formalgeo.cli.common import count, guarded
from formalgeo.cli.solve import add_solve_options, run, saturation
from formalgeo.solving.solver import Search
from formalgeo.solving.workers import Ask
from formalgeo.theory.library import Theory

from .hypertree.vocabulary import Vocabulary
from .model.checkpoint import load, shipped
from .model.predictor import Predictor
from .model.scoring import Scorer, choose_device
from .search.beam import Beam
from .search.policy import NetworkPolicy


def _make_search(options: argparse.Namespace, model: Scorer | Vocabulary, theory: Theory, ask: Ask) -> Search:
    """A worker runs its own scorer, or, given only the vocabulary, asks the parent's."""
    torch.set_num_threads(1)
    if isinstance(model, Scorer):
        policy = NetworkPolicy(theory, model.predictor.vocabulary, lambda arrays: model([arrays])[0])
    else:
        policy = NetworkPolicy(theory, model, ask)
    return Beam(policy, options.beam_size, greedy=options.beam != "NB")


def _run(options: argparse.Namespace) -> int:
    if not options.beam and not options.checkpoint:
        return run(options, saturation)
    torch.set_num_threads(1)  # a forked worker would hang on a thread pool that its parent had started
    scorer = Scorer(load(Predictor, options.checkpoint or shipped()), choose_device(options.device))
    if scorer.device.type == "cpu" and not options.shared_model:
        return run(options, partial(_make_search, options, scorer))
    return run(options, partial(_make_search, options, scorer.predictor.vocabulary), scorer)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint", type=Path, metavar="FILE", help="a trained predictor (default: the shipped one)"
    )
    parser.add_argument("--device", default="auto", help="auto (default), cpu, cuda, cuda:1, ...")


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Solve with the network. With neither --beam nor --checkpoint, solve by saturation, which measures best."
    parser = argparse.ArgumentParser("hypergnet solve", description=about)
    add_solve_options(parser)
    add_model_options(parser)
    add = parser.add_argument
    add("--beam", choices=("NB", "GB"), type=str.upper, help="Normal or Greedy Beam, with no saturation behind it")
    add("--beam-size", type=count, default=Beam.size, metavar="K", help=f"default: {Beam.size}")
    add("--shared-model", action="store_true", help="workers feed one batched model, as they always do on a GPU")
    return guarded(_run, parser.parse_args(arguments))


if __name__ == "__main__":
    sys.exit(main())
