"""The marking of written solutions, scored against labels that the marker never sees.

Each line of a file has a problem, its `solution`, the words of its `first_error` or null, and `final_right`.
A right solution with no working that leads to its answer has `supported` false.
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from typing import Any

import formalgeo
from formalgeo.readers.fields import name_of
from formalgeo.readers.files import read_entries

_LABELS = ("first_error", "final_right", "supported", "why")
_LONGEST_SPAN = 300


def points_at(span: tuple[int, int] | None, solution: str, quote: str) -> bool:
    start = solution.index(quote)
    return bool(span and span[0] < start + len(quote) and start < span[1] and span[1] - span[0] <= _LONGEST_SPAN)


def faults_of(case: dict[str, Any], marking: formalgeo.Marking) -> list[str]:
    quote = case["first_error"]
    right = True if case["final_right"] is None and marking.answer == "true" else case["final_right"]  # of a proof
    supported = bool(not quote and right and case.get("supported", True))
    faults = {
        "accused": not quote and marking.first_error is not None,
        "missed": bool(quote) and not points_at(marking.first_error, case["solution"], quote),
        "answer": marking.final_right != right,
        "support": marking.supported != supported,
        "refused": marking.status != "marked",
    }
    return [fault for fault, is_so in faults.items() if is_so]


def score(file: Path, timeout: float, quiet: bool) -> None:
    counts, claims, loading, marking_time = Counter[str](), Counter[str](), 0.0, 0.0
    for name, source, case in read_entries(file):
        if not isinstance(case, dict) or not {"solution", "first_error", "final_right"} <= case.keys():
            raise formalgeo.InputError("a case needs solution, first_error and final_right", source=source)
        problem, started = {key: value for key, value in case.items() if key not in _LABELS}, time.process_time()
        formalgeo.mark(problem, "", timeout=timeout)
        loaded = time.process_time()
        marking = formalgeo.mark(problem, case["solution"], timeout=timeout)
        loading, marking_time = loading + loaded - started, marking_time + time.process_time() - loaded
        faults = faults_of(case, marking)
        counts.update(["all", "flawed" if case["first_error"] else "right", *faults])
        claims.update(claim.status for claim in marking.claims)
        if faults and not quiet:
            print(f"{name_of(case, name)}: {', '.join(faults)}", flush=True)
    total, flawed, accused = counts["all"], counts["flawed"], counts["accused"]
    print(f"{file}: {total} solutions, {counts['refused']} of them to problems that were refused")
    print(f"  {flawed - counts['missed']} of {flawed} first errors; {accused} of {counts['right']} right accused")
    print(f"  {total - counts['answer']} final answers and {total - counts['support']} supports judged rightly")
    shares = ", ".join(
        f"{claims[s] / max(1, claims.total()):.0%} {s}" for s in ("proved", "unproved", "refuted", "unread")
    )
    print(f"  {claims.total()} claims: {shares}")
    print(f"  {total / marking_time:.0f} solutions a second of CPU, each new to its loaded problem")
    print(f"  {1000 * loading / total:.0f} ms a solution went to loading problems")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="JSON Lines")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="for each problem (default: 60)")
    parser.add_argument("--quiet", action="store_true", help="do not list the solutions that are marked wrongly")
    options = parser.parse_args()
    formalgeo.mark("A right triangle has legs 3 and 4. Find its hypotenuse.", "√(9 + 16) = 5")  # it loads the code
    try:
        for file in options.files:
            score(file, options.timeout, options.quiet)
    except formalgeo.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
