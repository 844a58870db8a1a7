"""`hypergnet improve`"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import add_problem_options, count, seed

from .jobs import run_job
from .solve import add_model_options


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Search unlabelled problems by MCTS, keep the checked proofs, and train policy and value on them."
    epilog = "Problems are read leniently, as in all training. Run it again to resume."
    parser = argparse.ArgumentParser("hypergnet improve", description=about, epilog=epilog)
    add_problem_options(parser, "train", "generated problems")
    add_model_options(parser)
    add = parser.add_argument
    add("--out", type=Path, default=Path("runs/improve"), metavar="DIR", help="default: runs/improve")
    add("--rounds", type=count, default=3, metavar="N", help="default: 3")
    add("--round-size", type=count, default=300, metavar="N", help="problems searched in a round (default: 300)")
    add("--held-out", type=count, default=100, metavar="N", help="problems to measure on (default: 100)")
    add("--experts", type=Path, metavar="DIR", help="a FormalGeo dataset whose annotated proofs are mixed in")
    methods = "proofs (default) learns each checked proof; paper is FGeo-ISRL's algorithm 2"
    add("--method", choices=("proofs", "paper"), default="proofs", help=methods)
    add("--only-value", action="store_true", help="train the value head alone, and leave the policy as it is")
    add("--seed", type=seed, default=0, help="default: 0")
    add = parser.add_argument_group("olympiad problems").add_argument
    add("--olympiad", action="store_true", help="improve a constructor's choice of points, in place of the predictor")
    add(
        "--replay",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="exercises to mix in, so that none is unlearnt",
    )
    add("--exclude", type=Path, nargs="+", default=[], metavar="FILE", help="generate no problem like these")
    options = parser.parse_args(arguments)
    if options.olympiad and (options.experts or options.only_value or options.method != "proofs" or options.rules):
        parser.error("--olympiad does not go with --experts, --only-value, --method or --rules")
    if not options.olympiad and (options.replay or options.exclude):
        parser.error("--replay and --exclude go with --olympiad")
    return run_job("improve_points" if options.olympiad else "improve", options)
