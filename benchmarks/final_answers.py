"""Our judgement of final answers beside Math-Verify's, on the same strings. It needs `pip install math-verify`.

Math-Verify is given an answer key, and `formalgeo.mark` only the problem. A FILE is like final_answers.txt, or is JSON
Lines as for marking.py. Those have no key, so Math-Verify is given the solver's, for each problem with one value.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import math_verify
import sympy

import formalgeo
from formalgeo.readers.files import read_entries

_EXTRACTION = [math_verify.LatexExtractionConfig(), math_verify.ExprExtractionConfig()]  # its default
_OF_A_CHOICE = [*_EXTRACTION, math_verify.StringExtractionConfig()]


class Case(NamedTuple):
    problem: str
    key: str
    kind: str
    ending: str
    is_right: bool


def endings(file: Path) -> Iterator[Case]:
    problem = key = ""
    for line in file.read_text(encoding="utf-8").splitlines():
        sign, _, rest = line.partition(" ")
        if sign == "?":
            problem = rest
        elif sign == "=":
            key = rest
        elif sign in ("+", "-"):
            kind, _, ending = rest.partition(" ")
            yield Case(problem, key, kind, ending.replace("⏎", "\n"), sign == "+")


def solutions(file: Path) -> Iterator[Case]:
    for _, _, case in read_entries(file):
        if isinstance(case, dict) and case["final_right"] is not None and (key := _key_of(case["text"])):
            yield Case(case["text"], key, "solution", case["solution"], case["final_right"])


@cache
def _key_of(problem: str) -> str:
    result = formalgeo.solve(problem, timeout=10)
    if result.status != "solved" or result.value is None or result.choice:
        return ""
    return result.rounded or sympy.latex(sympy.sympify(result.answer))


def ours(case: Case) -> bool:
    return formalgeo.mark({"text": case.problem}, case.ending).final_right is True


def theirs(case: Case) -> bool:
    if case.kind == "choice":  # it has a setting for letters, and reads some forms of them only as LaTeX
        keys = [*math_verify.parse(case.key, _OF_A_CHOICE), *math_verify.parse(f"${case.key}$")]
        return bool(math_verify.verify(keys, math_verify.parse(case.ending, _OF_A_CHOICE)))
    return bool(math_verify.verify(math_verify.parse(f"${case.key}$"), math_verify.parse(case.ending)))


def compare(cases: list[Case], quiet: bool) -> None:
    judges = {"formalgeo": ours, "Math-Verify": theirs}
    counts, seconds = Counter[tuple[str, str, bool]](), dict.fromkeys(judges, 0.0)
    for case in cases:
        formalgeo.mark({"text": case.problem}, "")  # loading a problem is no part of the time
        rows = [case.kind, "all", *["all with a box"] * ("\\boxed" in case.ending)]
        counts.update((row, "", case.is_right) for row in rows)
        for name, judge in judges.items():
            started = time.process_time()
            is_accepted = judge(case)
            seconds[name] += time.process_time() - started
            if is_accepted != case.is_right:
                counts.update((row, name, case.is_right) for row in rows)
                if not quiet:
                    print(f"{name} {'accepts' if is_accepted else 'rejects'} {case.ending[-90:]!r} for {case.key}")
    print("kind | right | " + " | ".join(f"{n} rejects" for n in judges), "| wrong |", end=" ")
    print(" | ".join(f"{name} accepts" for name in judges))
    for row in [*dict.fromkeys(case.kind for case in cases), "all", "all with a box"]:
        print(row, *(counts[row, name, is_right] for is_right in (True, False) for name in ("", *judges)), sep=" | ")
    print(", ".join(f"{name}: {1000 * spent / len(cases):.0f} ms of CPU a string" for name, spent in seconds.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", default=[Path(__file__).with_suffix(".txt")])
    parser.add_argument("--quiet", action="store_true", help="do not list the strings that are judged wrongly")
    options = parser.parse_args()
    read = (solutions(file) if file.suffix == ".jsonl" else endings(file) for file in options.files)
    compare([case for cases in read for case in cases], options.quiet)


if __name__ == "__main__":
    main()
