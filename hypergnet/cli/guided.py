"""`hypergnet solve` with a beam or MCTS. It is apart so that the default search starts without torch."""

import argparse
from functools import partial

import torch

from formalgeo import InputError
from formalgeo.cli.solve import run
from formalgeo.prover.solver import Either, Search
from formalgeo.runs.workers import Ask
from formalgeo.theory.library import Theory

from ..agent.auxiliary import Draughtsman
from ..agent.scoring import Scorer, choose_device
from ..hypertree.vocabulary import Vocabulary
from ..model.checkpoint import load, shipped
from ..model.predictor import Predictor
from ..search.beam import Beam
from ..search.mcts import MCTS
from ..search.policy import NO_VALUE_HEAD, NetworkPolicy


def run_guided(options: argparse.Namespace) -> int:
    torch.set_num_threads(1)  # a forked worker would hang on a thread pool that its parent had started
    options.own_proof = True  # what the network found is printed as it is, though a document gets the best proof
    options.checkpoint = options.checkpoint or shipped()  # a resumed run must have the same weights
    scorer = Scorer(load(Predictor, options.checkpoint), choose_device(options.device))
    if options.search and not scorer.predictor.config.value_head:
        raise InputError(NO_VALUE_HEAD, source=str(options.checkpoint))
    if scorer.device.type == "cpu" and not options.shared_model:
        return run(options, partial(_make_search, options, scorer))
    return run(options, partial(_make_search, options, scorer.predictor.vocabulary), scorer)


def _make_search(options: argparse.Namespace, model: Scorer | Vocabulary, theory: Theory, ask: Ask) -> Search:
    """A worker runs its own scorer, or, given only the vocabulary, asks the parent's."""
    torch.set_num_threads(1)
    policy = model.policy(theory) if isinstance(model, Scorer) else NetworkPolicy(theory, model, ask)
    if options.search:
        return Either(MCTS(policy.judge), Draughtsman(options.constructor, 1, points="mcts").search(options.seed))
    return Beam(policy, options.beam_size, greedy=options.beam != "NB")
