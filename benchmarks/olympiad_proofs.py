"""How long the written proofs by the closure are, as first found and as shown.

python -m benchmarks.olympiad_proofs FILE [--every 4]

FILE has problems in clauses, or in words as JSON lines. Each displayed equation is measured on its figure.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from formalgeo.api import as_problem, as_theory
from formalgeo.engine.saturation import saturate
from formalgeo.explain.presenting import presentation_of
from formalgeo.language.errors import InputError
from formalgeo.language.olympiad.wording import namer
from formalgeo.meaning.bridge.witness import AUXILIARY
from formalgeo.proof.record import BY_CLOSURE
from formalgeo.prover.searching import WithFallback
from formalgeo.prover.solver import solve_with, with_best_proof
from tests.formalgeo.explain.displayed import Figure, faults


def texts_in(file: Path) -> list[str]:
    lines = [line for line in file.read_text("utf-8").splitlines() if line.strip()]
    return [json.loads(line)["text"] for line in lines] if file.suffix == ".jsonl" else lines[1::2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every so many problems")
    parser.add_argument("--timeout", type=float, default=5)
    options, theory = parser.parse_args(), as_theory(())
    sizes: dict[str, list[tuple[int, int, int]]] = {"as found": [], "as shown": []}
    seconds, false = [], []
    for text in texts_in(options.file)[:: options.every]:
        try:
            problem = as_problem(text)
        except InputError:
            continue
        first = solve_with(problem, theory, WithFallback(saturate, None, 0), False, options.timeout)
        if first.method != BY_CLOSURE or not first.steps:
            continue
        started = time.process_time()
        better = with_best_proof(problem, first, theory, 600)
        seconds.append(time.process_time() - started)
        for title, result in zip(sizes, (first, better), strict=True):
            lines = presentation_of(problem, result, theory).prose.lines
            links, cited = sum(len(line.links) for line in lines), max(len(line.premises) for line in lines)
            sizes[title].append((len(lines), links, cited))
            at = {key.removeprefix(AUXILIARY): complex(*xy) for key, xy in result.coordinates.items() if len(xy) == 2}
            name = namer(at)
            false += faults(lines, Figure({name(point): place for point, place in at.items()}))
    print(f"{len(seconds)} proofs; median and 90th centile")
    for title, rows in sizes.items():
        (lines, links, _), (many_lines, many_links, _) = np.percentile(rows, (50, 90), axis=0)
        cited = max(row[2] for row in rows)
        print(f"{title}: lines {lines:g}, {many_lines:g}; links {links:g}, {many_links:g}; most cited {cited}")
    print("CPU seconds to shorten: {:.2f}, {:.2f}; longest {:.2f}".format(*np.percentile(seconds, (50, 90, 100))))
    print(f"{len(false)} displayed statements are false or unreadable", *false, sep="\n")


if __name__ == "__main__":
    main()
