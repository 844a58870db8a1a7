"""`hypergnet ablate`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import count, seconds
from formalgeo.datasets.splits import SPLITS

from ..experiments.variants import SEARCHES, USUAL, VARIANTS
from .jobs import run_job
from .training_options import share


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Train on few and many labels, with and without pretraining and each part, and compare the searches."
    parser = argparse.ArgumentParser("hypergnet ablate", description=about, epilog="Run it again to resume.")
    add = parser.add_argument
    add("--dataset", type=Path, metavar="DIR", help="a FormalGeo dataset (default: the bundled problems)")
    add("--split", choices=SPLITS[1:], default="val", help="the split to measure on (default: val)")
    add("--limit", type=count, metavar="N", help="take only the first N problems of each split")
    add("--out", type=Path, default=Path("runs/ablations"), metavar="DIR", help="default: runs/ablations")
    add("--only", choices=("networks", "searches"), help="one half of the comparison")
    add("--variant", choices=VARIANTS, action="append", help=f"repeatable (default: {', '.join(USUAL)})")
    curves = "for the first two of those; repeatable (default: 0.01, 0.05, 0.25, 1)"
    add("--labels", type=share, action="append", metavar="SHARE", help=curves)
    add("--variant-labels", type=share, default=0.05, metavar="SHARE", help="for every variant (default: 0.05)")
    add("--seeds", type=count, default=3, metavar="N", help="runs of each (default: 3)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change every network; repeatable")
    add("--unlabelled", type=Path, action="append", default=[], metavar="FILE", help="more problems to pretrain on")
    add("--solve", type=count, default=200, metavar="N", help="problems that each network searches (default: 200)")
    add("--search", choices=SEARCHES, action="append", help="run only this one; repeatable")
    add("--epochs", type=count, default=1, metavar="N", help="with all labels; fewer labels get more (default: 1)")
    add("--steps", type=count, default=600, metavar="N", help="of pretraining (default: 600)")
    add("--jobs", type=count, default=1, metavar="N", help="variants trained at once, or solving workers (default: 1)")
    add("--checkpoint", type=Path, metavar="FILE", help="the network for the searches (default: the shipped one)")
    add("--timeout", type=seconds, default=2.0, metavar="SECONDS", help="for each problem in a search (default: 2)")
    add("--lenient", action="store_true", help="the searches leave out faulty statements (default: they read strictly)")
    add(
        "--training",
        nargs=argparse.REMAINDER,
        default=[],
        help="the rest goes to train, such as --precision bf16-mixed",
    )
    return run_job("ablate", parser.parse_args(arguments))
