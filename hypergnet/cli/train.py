"""`hypergnet train`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from formalgeo.cli.common import count

from .jobs import run_job
from .training_options import DEFAULT_ENCODER, add_training_options, share


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Fine-tune the theorem predictor, end to end, from a pretrained encoder."
    parser = argparse.ArgumentParser("hypergnet train", description=about)
    add_training_options(parser, "runs/train")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--encoder", type=Path, metavar="FILE", help=f"what pretrain wrote (default: {DEFAULT_ENCODER})")
    start.add_argument("--checkpoint", type=Path, metavar="FILE", help="go on from a trained predictor instead")
    start.add_argument("--no-pretraining", action="store_true", help="start from random weights")
    parser.add_argument("--labels", type=share, metavar="SHARE", help="learn from this share of the problems, as 0.05")
    parser.add_argument("--drills", type=count, metavar="N", help="also learn from up to N problems made for each rule")
    parser.add_argument("--no-relettering", action="store_true", help="do not shuffle the points' numbers")
    parser.add_argument("--plain-loss", action="store_true", help="learn the next theorems only, as the paper does")
    parser.add_argument("--optimizer", choices=("muon", "adamw"), default="muon", help="default: muon")
    parser.add_argument("--epochs", type=count, default=10, metavar="N", help="passes over the problems (default: 10)")
    parser.add_argument("--batch-size", type=count, default=12, metavar="N", help="walks in a batch (default: 12)")
    return run_job("train", parser.parse_args(arguments))
