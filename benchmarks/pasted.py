"""Problems in words alone, scored against keys that the solver never sees.

Each line of a file has a `text`, the status to `expect`, and its `expect_answers` or `expect_parts`.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

import formalgeo
from formalgeo.checker.verdicts import TRUE
from formalgeo.datasets.verdicts import Expected
from formalgeo.proof.record import BY_CLOSURE, BY_COORDINATES, BY_RULES, Result
from formalgeo.readers.fields import name_of
from formalgeo.readers.files import read_entries

# Between them they load the reader, the survey and both provers.
_WARM_UP = ("A right triangle has legs 3 and 4. Find its hypotenuse.", "Find the distance between (1, 2) and (4, 7).")


def methods(result: Result) -> set[str | None]:
    inner = result.parts or result.configurations
    return set().union(*map(methods, inner)) if inner else {result.method}


def score(file: Path, timeout: float, quiet: bool) -> None:
    counts, seconds = Counter[str](), []
    for name, source, data in read_entries(file):
        if not isinstance(data, dict):
            raise formalgeo.InputError(getattr(data, "cause", "a problem is one JSON object"), source=source)
        expected, started = Expected.of(data), time.process_time()
        result = formalgeo.solve({"text": data.get("text")}, timeout=timeout)
        spent, mark = time.process_time() - started, expected.mark(result)
        if expected.answers == (TRUE,) and any("is false that" in part.message for part in (result, *result.parts)):
            mark = "wrong"  # a true claim that is called false
        counts[mark] += 1
        counts["refused"] += mark == "unanswered" and result.status == "invalid"
        if mark == "right" and result.checked:
            seconds.append(spent)
            counts[next((m for m in (BY_COORDINATES, BY_CLOSURE) if m in methods(result)), BY_RULES)] += 1
        elif mark != "right" and not quiet:
            print(f"{name_of(data, name)}: {mark}: {result.status}: {result.answer or result.message}", flush=True)
    total = counts["right"] + counts["wrong"] + counts["unanswered"]
    print(
        f"{file}: of {total}, {counts['right']} right, {counts['wrong']} wrong and {counts['unanswered']} unanswered"
        f" ({counts['refused']} refused)"
    )
    if seconds:
        print(
            f"  {len(seconds)} right with a proof: {counts[BY_RULES]} by the rules alone, {counts[BY_CLOSURE]} with the"
            f" closure, {counts[BY_COORDINATES]} with coordinates; median {1000 * statistics.median(seconds):.0f} ms of"
            f" CPU, slowest {max(seconds):.1f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="JSON Lines")
    parser.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help="for each problem (default: 10)")
    parser.add_argument("--quiet", action="store_true", help="do not list the problems that are not right")
    options = parser.parse_args()
    for text in _WARM_UP:
        formalgeo.solve(text)
    try:
        for file in options.files:
            score(file, options.timeout, options.quiet)
    except formalgeo.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
