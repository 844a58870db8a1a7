"""`hypergnet solve`."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from formalgeo import InputError, Problem
from formalgeo.cli.common import count, guarded
from formalgeo.cli.solve import MakeSearch, add_solve_options, run, saturation
from formalgeo.prover.solver import Search
from formalgeo.runs.workers import Ask
from formalgeo.theory.library import Theory

from ..agent.auxiliary import Draughtsman
from ..search.beam import Beam

_SHORT = 30  # seconds; under a limit like this, no problem should have to pay for loading the network


def _with_constructions(draughtsman: Draughtsman, seed: int, theory: Theory, ask: Ask) -> Search:
    return draughtsman.search(seed)


def _with_network(options: argparse.Namespace, problems: Sequence[object]) -> MakeSearch:
    """Loading the network takes longer than most single problems do, so those begin without it."""
    in_clauses = sum(isinstance(problem, Problem) and bool(problem.script) for problem in problems)
    at_once = options.timeout <= _SHORT or options.constructor or in_clauses > 1
    draughtsman = Draughtsman(options.constructor, 1, points="network" if at_once else "later")
    if at_once:
        draughtsman.load(school=in_clauses < len(problems))
    return partial(_with_constructions, draughtsman, options.seed)


def _run(options: argparse.Namespace) -> int:
    guided = options.beam or options.search or options.checkpoint
    if options.no_network and (guided or options.constructor):
        raise InputError("--no-network does not go with --beam, --search, --checkpoint or --constructor")
    if guided:
        if options.constructor and not options.search:
            raise InputError("--constructor is for the default search and MCTS; the beams draw no lines")
        from .guided import run_guided

        return run_guided(options)
    if options.no_constructions:
        return run(options, saturation)
    plain = partial(_with_constructions, Draughtsman(network=False), options.seed)
    return run(options, plain, prepare=None if options.no_network else partial(_with_network, options))


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint", type=Path, metavar="FILE", help="a trained predictor (default: the shipped one)"
    )
    parser.add_argument("--device", default="auto", help="auto (default), cpu, cuda, cuda:1, ...")


def main(arguments: Sequence[str] | None = None) -> int:
    about = (
        "Solve by saturation, and where that stalls, draw the auxiliary lines that the network proposes. "
        "An olympiad problem gets the closure, and auxiliary points in the same way. "
        "With --beam, --search or --checkpoint, the network chooses each theorem and no line is drawn."
    )
    parser = argparse.ArgumentParser("hypergnet solve", description=about)
    add_solve_options(parser)
    add_model_options(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--beam", choices=("NB", "GB"), type=str.upper, help="Normal or Greedy Beam, with no saturation behind it")
    add("--search", choices=("mcts",), type=str.lower, help="Monte Carlo tree search with the value head")
    add = parser.add_argument
    add("--beam-size", type=count, default=Beam.size, metavar="K", help=f"default: {Beam.size}")
    add("--shared-model", action="store_true", help="workers feed one batched model, as they always do on a GPU")
    add("--no-constructions", action="store_true", help="keep to the figure as it is drawn")
    add("--no-network", action="store_true", help="order auxiliary lines and points by a heuristic")
    add("--constructor", type=Path, metavar="FILE", help="what train-constructor wrote (default: the shipped one)")
    return guarded(_run, parser.parse_args(arguments))
