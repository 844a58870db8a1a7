"""Steps of TRL's GRPOTrainer on a tiny model, with `formalgeo.Reward` as its reward. It needs `pip install trl`."""

import argparse
import tempfile
import time
from typing import Any

import torch
import trl
from datasets import Dataset

import formalgeo

PROBLEMS = [
    "A square has sides of length 5. Find its area.",
    "A rectangle is 4 long and 3 wide. Find its area.",
]
INSTRUCTION = "Answer in one line, with the sum that gives the answer."


class Watched(formalgeo.Reward):
    """It prints what the trainer hands it, and what it gives back."""

    def __call__(self, prompts: list[Any], completions: list[Any], **columns: Any) -> list[float | None]:
        started = time.process_time()
        rewards = super().__call__(prompts, completions, **columns)
        print(f"Called with prompts, completions, {', '.join(columns)}; it took {time.process_time() - started:.1f} s")
        for problem, completion, reward in zip(columns["problem"], completions, rewards, strict=True):
            print(f"  {reward}  {problem}  {completion[0]['content']!r}", flush=True)
        return rewards


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--steps", type=int, default=1)
    parser.add_argument("--generations", type=int, default=4, help="completions for each problem (default: 4)")
    parser.add_argument("--tokens", type=int, default=40, help="the longest completion (default: 40)")
    options = parser.parse_args()
    rows = [{"problem": text, "prompt": [{"role": "user", "content": f"{text} {INSTRUCTION}"}]} for text in PROBLEMS]
    with tempfile.TemporaryDirectory() as folder:
        settings = trl.GRPOConfig(
            folder,
            max_steps=options.steps,
            num_generations=options.generations,
            per_device_train_batch_size=options.generations * len(rows),
            max_completion_length=options.tokens,
            temperature=0.7,
            learning_rate=1e-5,
            model_init_kwargs={"dtype": torch.float32},
            use_cpu=not torch.cuda.is_available(),
            bf16=False,
            gradient_checkpointing=False,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
            seed=0,
        )
        trainer = trl.GRPOTrainer(options.model, Watched(), settings, Dataset.from_list(rows))
        before = [weights.detach().clone() for weights in trainer.model.parameters()]
        trainer.train()
    moved = sum(int((old != new).sum()) for old, new in zip(before, trainer.model.parameters(), strict=True))
    print(f"TRL {trl.__version__}: {moved:,} of {sum(map(torch.numel, before)):,} weights changed")


if __name__ == "__main__":
    main()
