"""Attempts as a CSV table that a spreadsheet opens."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable

from ..explain.terminal import printable
from ..runs.outputs import matching
from .attempts import KINDS, Attempt, kind_of
from .written import as_plain_text

_COLUMNS = (
    *("who", "problem", "final_right", "supported", "reward", "first_error", "why", "final_answer", "true_answer"),
    *KINDS,
    *("status", "message"),
)
# Excel saves the heading without these quotes, so a table that a teacher has worked in there is not replaced.
TABLE = matching("a table as mark wrote it", re.escape(",".join(f'"{c}"' for c in _COLUMNS)).encode() + rb"\r\n")
_LONGEST_CELL = 1_000
_TRUTH = {True: "yes", False: "no", None: ""}


def table_of(attempts: Iterable[Attempt]) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with a byte-order mark."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in _row(attempt)] for attempt in attempts)
    return text.getvalue().encode("utf-8-sig")


def _row(attempt: Attempt) -> list[str | float]:
    marking, error = attempt.marking, attempt.first_error
    counts, is_marked = Counter(map(kind_of, marking.claims)), marking.status == "marked"
    is_proof = marking.answer == "true"
    return [
        attempt.who,
        marking.problem,
        _TRUTH[marking.final_right],
        _TRUTH[marking.supported if is_marked else None],
        marking.reward if is_marked else "",  # a 0 would count against the pupil
        as_plain_text(attempt.solution, marking.first_error),
        error.message if error else "",
        _never_a_date(as_plain_text(attempt.solution, None if is_proof else marking.final_answer)),
        "" if is_proof else _never_a_date(marking.answer or ""),
        *(counts[kind] for kind in KINDS),
        marking.status,
        marking.message,
    ]


def _never_a_date(answer: str) -> str:
    """A spreadsheet would show 3/4 as a day in March or April, and 2:3 as a time."""
    return "'" + answer if re.fullmatch("[0-9 ]+(?:[-/:][0-9 ]+)+", answer) else answer


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does."""
    cell = printable(" ".join(cell.split()))[:_LONGEST_CELL]
    return "'" * cell.startswith((*"=+-@", *"＝＋－＠")) + cell
