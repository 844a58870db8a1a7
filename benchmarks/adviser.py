"""The adviser with a real model, on problems in words that the solver alone leaves unanswered.

The files are those of benchmarks/pasted.py. Of the problems whose key is one or more values, it takes those that get no
verdict, in a seeded order. Every other option goes to `hypergnet advise`. A run that is stopped goes on where it was.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import formalgeo
from formalgeo.checker.verdicts import TRUE
from formalgeo.datasets.keys import Key
from formalgeo.datasets.verdicts import Expected
from formalgeo.proof.record import Result
from hypergnet.cli import advise

_TIMEOUT = 10


def lines_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def unanswered(problems: list[dict[str, Any]], seed: int) -> Iterator[dict[str, Any]]:
    for problem in random.Random(seed).sample(problems, len(problems)):
        key = Expected.of(problem)
        if key.status in ("solved", "ambiguous") and key.answers != (TRUE,):
            if key.mark(formalgeo.solve({"text": problem["text"]}, timeout=_TIMEOUT)) == "unanswered":
                yield problem


def outcome(record: dict[str, Any], key: Expected) -> str:
    advice, mark = record["advice"], key.mark(Result.from_dict(record))
    if mark != "unanswered":
        return mark
    if advice["conditional"]:
        agrees = key.mark(Result.from_dict(advice["conditional"]["result"])) == "right"
        return "conditional, and the key's" if agrees else "conditional, and not the key's"
    if guess := advice["unverified"]:
        result = Result(problem="guess", status="solved", answer=guess["answer"], value=guess["value"])
        agrees = len(key.answers) == 1 and Key(key.answers[0], None, {}, rounded=True).mark(result) == "right"
        return f"unanswered, with an unverified answer that is {'' if agrees else 'not '}near the key's"
    return "error" if record["status"] == "error" else "unanswered"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="JSON Lines, with ids and keys")
    parser.add_argument("--folder", type=Path, required=True, help="for the chosen problems and their records")
    parser.add_argument("--count", type=int, default=25, help="from each kind, such as school_1 and school_2")
    parser.add_argument("--seed", type=int, default=0)
    options, passed_on = parser.parse_known_args()
    kinds: dict[str, list[dict[str, Any]]] = {}
    for file in options.files:
        kinds.setdefault(file.stem.partition("_")[0], []).extend(lines_of(file))
    chosen, out = options.folder / "problems.jsonl", options.folder / "records.jsonl"
    if not chosen.exists():
        drawn = [
            {"id": f"{kind}/{problem['id']}", "text": problem["text"]}
            for kind, problems in kinds.items()
            for problem in islice(unanswered(problems, options.seed), options.count)
        ]
        options.folder.mkdir(parents=True, exist_ok=True)
        chosen.write_text("".join(json.dumps(problem) + "\n" for problem in drawn), encoding="utf-8")
    if advise.main([str(chosen), "--out", str(out), "--resume", "--timeout", str(_TIMEOUT), *passed_on]) > 1:
        raise SystemExit("The run did not end.")
    records = {record["problem"]: record for record in lines_of(out)}  # a later record replaces an error
    for kind, problems in kinds.items():
        keys = {f"{kind}/{problem['id']}": Expected.of(problem) for problem in problems}
        own = [record for name, record in records.items() if name in keys]
        refused = sum(bool(record["advice"]["restatements"]) for record in own)
        print(f"{kind}: {len(own)} problems, of which {refused} were restated")
        for name, count in sorted(Counter(outcome(record, keys[record["problem"]]) for record in own).items()):
            print(f"  {count:3} {name}")


if __name__ == "__main__":
    main()
