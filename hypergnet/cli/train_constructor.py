"""`hypergnet train-constructor`"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import add_cluster_options, count, seed

from .jobs import run_job


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Train the network that ranks auxiliary constructions. Every tenth exercise or family is held out."
    parser = argparse.ArgumentParser("hypergnet train-constructor", description=about)
    add = parser.add_argument
    add("exercises", nargs="+", type=Path, metavar="FILE", help="what `formalgeo exercises` wrote")
    start = parser.add_mutually_exclusive_group().add_argument
    start(
        "--encoder", type=Path, metavar="FILE", help="the pretrained encoder to start from (default: the shipped one)"
    )
    start("--checkpoint", type=Path, metavar="FILE", help="a predictor to start from instead")
    add("--per-family", type=count, default=4, metavar="N", help="olympiad exercises taken from a family (default: 4)")
    add("--cache", type=Path, default=Path("runs/prepared"), metavar="DIR", help="default: runs/prepared")
    add("--out", type=Path, default=Path("runs/constructor"), metavar="DIR", help="default: runs/constructor")
    add("--epochs", type=count, default=4, metavar="N", help="default: 4")
    add("--seed", type=seed, default=0, help="default: 0")
    add("--device", default="auto", help="auto (default), cpu, cuda, cuda:1, mps")
    add_cluster_options(parser)
    return run_job("train_constructor", parser.parse_args(arguments))
