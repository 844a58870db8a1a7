"""A device beside the CPU: whether the networks agree, and how fast they predict and apply in batches.

With no GPU it measures the CPU alone. It exits with 1 if a float32 result differs by more than the tolerance.
"""

import argparse
import time
from collections.abc import Sequence
from contextlib import nullcontext
from copy import deepcopy
from itertools import cycle, islice
from pathlib import Path

import torch
from torch import Tensor

from formalgeo.datasets.splits import bundled_examples
from formalgeo.engine.state import State
from formalgeo.language.deadline import Deadline
from formalgeo.prover.board import Board
from formalgeo.prover.candidates import candidates
from hypergnet import Progress
from hypergnet.agent.scoring import Scorer, choose_device
from hypergnet.hypertree.arrays import Arrays, to_arrays
from hypergnet.hypertree.pointing import to_choices
from hypergnet.hypertree.serialise import Serialiser
from hypergnet.model.batches import collate
from hypergnet.model.checkpoint import load, shipped
from hypergnet.model.constructor import Constructor
from hypergnet.model.predictor import Predictor

CPU = torch.device("cpu")
_TOLERANCE = 1e-2  # of a logit


def starts(folder: Path) -> list[State]:
    return [Progress(file)._state for file in sorted(folder.glob("*.json"))]


def compared(title: str, found: Tensor, expected: Tensor) -> float:
    """Rows are states, and columns their choices."""
    gap = float((found.float().cpu() - expected).abs().max())
    same = int((found.cpu().argmax(-1) == expected.argmax(-1)).sum())
    print(f"  {title}: logits differ by at most {gap:.1e}; the same first choice in {same} of {len(expected)}")
    return gap


@torch.inference_mode()
def agreement(model: Predictor, states: Sequence[State], device: torch.device) -> float:
    """The greatest difference in float32, from the CPU's answers for one state at a time."""
    groups = [to_arrays([Serialiser(state, model.vocabulary)(state)], model.vocabulary) for state in states]
    alone, gaps = Scorer(deepcopy(model), CPU), []
    expected = torch.cat([alone.encode([group]).logits for group in groups])
    for title, context in (("float32", nullcontext()), ("bf16-mixed", torch.autocast(device.type, torch.bfloat16))):
        with context:
            found = Scorer(deepcopy(model), device).encode(groups).logits
        gaps.append(compared(f"predictor, {title}", found, expected))
    constructor, asked = load(Constructor, shipped("constructor")), []
    for state in starts(bundled_examples() / "auxiliary"):
        diagram = Board(state.setting, Deadline(60)).diagram
        asked.append(to_choices(diagram, state, candidates(diagram), constructor.vocabulary))
    rows = [constructor.choose(collate([arrays])) for arrays in asked]
    batched = constructor.to(device).choose(collate(asked).to(device)).cpu().split([len(row) for row in rows])
    padded = (torch.nn.utils.rnn.pad_sequence(list(each), True, -1e4) for each in (batched, rows))
    return max(gaps[0], compared("constructor, float32", *padded))


def throughput(scorer: Scorer, states: Sequence[State], size: int, seconds: float) -> tuple[float, float]:
    """States a second: through the whole cycle in one process, and through the network alone.

    Each cycle serialises `size` states, predicts in one batch, and applies to each its best theorem that brings news.
    """
    vocabulary, done, whole, network = scorer.predictor.vocabulary, 0, 0.0, 0.0
    fresh = cycle([(state, Serialiser(state, vocabulary)) for state in states])
    live = [(state.fork(), serialiser) for state, serialiser in islice(fresh, size)]
    scorer([to_arrays([serialiser(state)], vocabulary) for state, serialiser in live])  # the first call is slow
    while whole < seconds:
        started = time.perf_counter()
        groups: list[Arrays] = [to_arrays([serialiser(state)], vocabulary) for state, serialiser in live]
        asked = time.perf_counter()
        rows = scorer(groups)  # it copies to the CPU, and so waits for the device
        network += time.perf_counter() - asked
        for place, ((state, _), row) in enumerate(zip(live, rows, strict=True)):
            ranked = (vocabulary.theorems[column] for column in (-row[0, :-1]).argsort())
            applied = any(state.apply(name) for name in ranked if name in state.setting.theory.theorems)
            if not applied or state.goal_support() is not None:
                start, serialiser = next(fresh)
                live[place] = start.fork(), serialiser
        done, whole = done + size, whole + time.perf_counter() - started
    return done / whole, done / network


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto", help="auto (default), cuda:1, mps, ...")
    parser.add_argument("--checkpoint", type=Path, default=shipped())
    parser.add_argument("--batches", type=int, nargs="+", default=[1, 16, 128], metavar="N")
    parser.add_argument("--seconds", type=float, default=2, help="for each batch size on each device (default: 2)")
    options = parser.parse_args(arguments)
    device, model = choose_device(options.device), load(Predictor, options.checkpoint)
    states = starts(bundled_examples())
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else str(device)
    print(f"One batch on {name}, against single states on the CPU (torch {torch.__version__}):")
    gap = agreement(model, states, device)
    print(f"States a second, with {torch.get_num_threads()} CPU threads. Only the CPU caches sentences:")
    for each in dict.fromkeys((CPU, device)):
        for size in options.batches:
            cycles, alone = throughput(Scorer(deepcopy(model), each), states, size, options.seconds)
            print(f"  {each}, batches of {size}: {cycles:,.0f} whole cycles; {alone:,.0f} predictions alone")
    return int(not gap <= _TOLERANCE)


if __name__ == "__main__":
    raise SystemExit(main())
