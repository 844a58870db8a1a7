"""`hypergnet train-diagrams`"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import count, seed

from .jobs import run_job


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Train the networks that read pictures, on painted diagrams and annotated ones. A tenth is held out."
    parser = argparse.ArgumentParser("hypergnet train-diagrams", description=about)
    add = parser.add_argument
    add("annotations", nargs="?", type=Path, metavar="FILE", help="annotated pictures, in JSON Lines (default: none)")
    add("--out", type=Path, default=Path("runs/diagrams"), metavar="DIR", help="default: runs/diagrams")
    add("--epochs", type=count, default=28, metavar="N", help="default: 28")
    add("--steps", type=count, default=500, metavar="N", help="batches in an epoch (default: 500)")
    add("--painted", type=count, default=1200, metavar="N", help="pictures for the second network (default: 1200)")
    add("--seed", type=seed, default=0, help="default: 0")
    add("--device", default="auto", help="auto (default), cpu, cuda, cuda:1, mps")
    return run_job("train_diagrams", parser.parse_args(arguments))
