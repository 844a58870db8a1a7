"""`hypergnet pretrain`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import count

from .jobs import run_job
from .training_options import BATCH, MOST_STEPS, OBJECTIVES, add_training_options


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Pretrain the whole encoder on problems without their annotations."
    parser = argparse.ArgumentParser("hypergnet pretrain", description=about)
    add_training_options(parser, "runs/pretrain")
    parser.add_argument("--steps", type=count, metavar="N", help=f"default: by the data's size, at most {MOST_STEPS}")
    parser.add_argument("--batch-size", type=count, default=BATCH, metavar="N", help=f"sentences (default: {BATCH})")
    parser.add_argument("--without", choices=OBJECTIVES, action="append", default=[], help="an objective; repeatable")
    parser.add_argument("--figures", type=count, metavar="N", help="also learn from so many random olympiad figures")
    parser.add_argument("--exclude", type=Path, nargs="+", default=[], metavar="FILE", help="draw no figure like these")
    return run_job("pretrain", parser.parse_args(arguments))
