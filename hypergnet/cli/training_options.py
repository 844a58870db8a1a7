"""The options that `pretrain` and `train` share."""

import argparse
from dataclasses import fields
from pathlib import Path

from formalgeo.cli.common import add_problem_options, count, seed

from ..model.config import PRESETS, Config

DEFAULT_ENCODER = Path("runs/pretrain/encoder.safetensors")
MOST_STEPS, BATCH = 3_000, 96  # of pretraining
OBJECTIVES = ("sentences", "masks", "closure", "proofs")


def share(text: str) -> float:
    if not 0 < (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError("it must be above 0 and at most 1, as 0.05 is for 5%")
    return value


def add_training_options(parser: argparse.ArgumentParser, out: str) -> None:
    add_problem_options(parser, "train", "bundled and generated problems")
    add = parser.add_argument
    add("--out", type=Path, default=out, metavar="DIR", help="a run in this folder resumes (default: %(default)s)")
    add("--cache", type=Path, default="runs/prepared", metavar="DIR", help="prepared data (default: %(default)s)")
    more = "more problems, such as generated ones, which the solver's own proofs label; repeatable"
    add("--unlabelled", type=Path, action="append", default=[], metavar="FILE", help=more)
    add("--no-validation", action="store_true", help="do not measure on held-out problems along the way")
    add("--preset", choices=PRESETS, default="small", help="small (default), or paper: width 256, 4 layers, 4 heads")
    names = ", ".join(field.name for field in fields(Config))
    add("--set", action="append", default=[], metavar="NAME=VALUE", help=f"change the preset; repeatable: {names}")
    add("--walks", type=count, default=4, metavar="N", help="random walks of each problem (default: 4)")
    add("--seed", type=seed, default=0, help="seeds the weights, the batches and the choice of --labels (default: 0)")
    add("--accelerator", "--device", default="auto", help="auto (default), cpu, cuda, cuda:1, mps")
    add("--devices", default="1", help="Lightning's: how many, or which (default: 1)")
    add("--precision", default="32-true", help="Lightning's: 32-true (default), bf16-mixed, 16-mixed")
    add("--strategy", default="auto", help="Lightning's: auto (default), ddp")
    add("--loader-workers", type=int, default=0, metavar="N", help="processes that make batches; worth it on a GPU")
