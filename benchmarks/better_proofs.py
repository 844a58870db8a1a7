"""What the search for a better proof changes: the same verdicts, before and after it."""

import argparse
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from formalgeo import Problem, Result, check, solve
from formalgeo.datasets.splits import SPLITS, load_split
from formalgeo.language.terms import Comparison, Quantity, is_constant
from formalgeo.proof.record import BY_RULES
from formalgeo.proof.steps import ALGEBRA, CASES, GIVEN, parse_conclusion
from formalgeo.prover.solver import with_best_proof
from formalgeo.theory.library import load_theory
from formalgeo.theory.model import Stage

_SECONDS = 30


def theorems(result: Result) -> int:
    """Uses of a rule that a written proof shows."""
    rules = load_theory().rules
    used = {(rules[step.rule], step.points) for step in result.steps if step.rule in rules}
    return sum(rule.stage is not Stage.DEFINITION and not rule.quiet for rule, _ in used)


def has_trigonometry(result: Result) -> bool:
    return any(name in step.conclusion for step in result.steps for name in ("Sin(", "Cos(", "Tan("))


def largest_system(result: Result) -> int:
    """The most equations, other than givens and values, that one step solves together."""

    def is_open(text: str) -> bool:
        equations = [part for part in parse_conclusion(text) if isinstance(part, Comparison) and part.sign == "="]
        return any(not (isinstance(part.left, Quantity) and is_constant(part.right)) for part in equations)

    counted = {step.id for step in result.steps if step.rule != GIVEN and is_open(step.conclusion)}
    sizes = (len(counted.intersection(step.premises)) for step in result.steps if step.rule in (ALGEBRA, CASES))
    return max(sizes, default=0)


def pairs(problems: list[Problem]) -> Iterator[tuple[Result, Result, float]]:
    for problem in problems:
        result = solve(problem, timeout=_SECONDS)
        if result.steps and result.method in (None, BY_RULES):
            started = time.process_time()
            better = with_best_proof(problem, result, load_theory(), _SECONDS)
            seconds = time.process_time() - started
            check(problem, better)
            yield result, better, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--split", choices=SPLITS, default="val")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth problem")
    options = parser.parse_args()
    items = load_split(options.dataset, options.split)[:: options.every]
    before, after, seconds = zip(*pairs([i.problem for i in items if isinstance(i.problem, Problem)]), strict=True)
    print(f"{len(before)} proofs by the rules, of {len(items)} problems. Each better proof was checked.")
    for name, results in (("first proof", before), ("better proof", after)):
        steps, systems = list(map(theorems, results)), list(map(largest_system, results))
        print(
            f"{name}: {statistics.fmean(steps):.2f} theorem steps, {sum(count > 10 for count in steps)} with over 10;",
            f"{sum(map(has_trigonometry, results))} with trigonometry;",
            f"{sum(size > 4 for size in systems)} solve over 4 equations together, at most {max(systems)};",
            f"{sum(bool(result.constructions) for result in results)} draw a line",
        )
    ninetieth = statistics.quantiles(seconds, n=10)[-1]
    print(f"CPU seconds: median {statistics.median(seconds):.2f}, 90% {ninetieth:.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
