"""`hypergnet hint`."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from formalgeo import InputError, Problem
from formalgeo.cli.common import add_rules_option, count, guarded, seconds
from formalgeo.explain.terminal import printable

from ..agent.hinting import Hint
from ..api import Network, Progress
from .solve import add_model_options


def _step_of(number: str, hints: Sequence[Hint]) -> str:
    if not 0 < int(number[:9]) <= len(hints):
        raise InputError(
            f"there is no such hint here; there {'is 1' if len(hints) == 1 else f'are {len(hints)}'}", number
        )
    return hints[int(number) - 1].step


def _run(options: argparse.Namespace) -> int:
    if bool(options.problem) == bool(options.text):
        raise InputError("give either PROBLEM or --text")
    problem = options.problem or Problem.from_text(options.text)
    progress = Progress(problem, lenient=options.lenient, rules=options.rules)
    hinter = Network(options.checkpoint, options.device)._hinter(progress, options.timeout)
    for step in options.after:
        progress = progress.apply(_step_of(step, hinter(progress)) if step.isdecimal() else step)
    hints = hinter(progress)[: options.count]
    if options.json:
        print(json.dumps(list(map(asdict, hints))))
    elif not hints:
        print(hinter.ending(progress))
    elif progress.problem.questions and not options.after:
        for line in progress._outline().reading:
            print(printable(line))
    for number, hint in enumerate(() if options.json else hints, 1):
        print(printable(f"{f'{hint.probability:.0%}' if hint.theorem else '':>4}  {hint.sentence}"))
        print(printable(f"      to go on: --after '{number}'"))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    about = "Suggest the next steps of a short checked proof, without giving the answer away."
    parser = argparse.ArgumentParser("hypergnet hint", description=about)
    add = parser.add_argument
    add("problem", type=Path, nargs="?", metavar="PROBLEM", help="a problem file")
    add("--text", metavar="WORDS", help="a problem in words, or an olympiad problem in clauses")
    add(
        "--after",
        action="append",
        default=[],
        metavar="STEP",
        help="a step already taken: the number of a hint, or a theorem such as 'pythagoras(ABC)'; repeatable",
    )
    add("-n", "--count", type=count, default=3, metavar="N", help="how many hints (default: 3)")
    add("--timeout", type=seconds, default=60, metavar="S", help="for finding the proof (default: 60)")
    add("--lenient", action="store_true", help="leave out faulty statements")
    add("--json", action="store_true", help="print the hints as one JSON list")
    add_model_options(parser)
    add_rules_option(parser)
    return guarded(_run, parser.parse_args(arguments))
