"""Results on the terminal. Everything goes through `Text`, so that a user's words are never read as markup."""

import statistics
from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..datasets.keys import LEVELS, Key
from ..language.problem import ECHO
from ..proof.record import Result
from .prose import Prose

_MOST_LISTED = 20


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def show_warnings(console: Console, warnings: Sequence[str]) -> None:
    for warning in map(printable, warnings):
        is_echo = warning.startswith(ECHO + '"')
        line = Text(warning[0].upper() + warning[1:], "dim") if is_echo else Text("Warning: " + warning, "yellow")
        console.print(line, soft_wrap=True)


def show_result(console: Console, result: Result, prose: Prose | None) -> None:
    solved = result.status == "solved"
    title = Text.assemble((printable(result.problem), "bold"), ": ", (result.status, "green" if solved else "yellow"))
    console.print(title)
    show_warnings(console, result.warnings)
    if prose is None:
        console.print(Text(printable(result.message)), soft_wrap=True)
        return
    console.print(Text(prose.question))
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="dim")
    for line in prose.lines:
        table.add_row(f"{line.number}.", Text(line.statement), Text(printable(line.reason) + line.cites, "dim"))
    if prose.lines:
        console.print(table)
    console.print(Text(printable(prose.verdict), "bold"), soft_wrap=True)
    if result.checked:
        answer = f"Answer: {result.answer}. " if solved else ""
        console.print(Text(f"{answer}Checked in {result.arithmetic} arithmetic; {result.seconds:.3f} s.", "dim"))


def show_summary(console: Console, keys: Sequence[Key], results: Sequence[Result]) -> None:
    marked = [(key.level, key.mark(result), result) for key, result in zip(keys, results, strict=True)]
    columns = ["right", "wrong", "unanswered"] + ["no key"] * any(mark == "no key" for _, mark, _ in marked)
    table = Table("Level")
    for heading in ("problems", *columns, "right %", "median ms"):
        table.add_column(heading.replace("no key", "solved, no key").capitalize(), justify="right")
    for level in (*LEVELS, "All"):
        rows = [row for row in marked if level in (row[0], "All")]
        if rows:
            counts = Counter[str](mark for _, mark, _ in rows)
            share = f"{100 * counts['right'] / len(rows):.1f}" if counts["no key"] < len(rows) else "-"
            median = 1000 * statistics.median(result.seconds for _, _, result in rows)
            table.add_row(level, str(len(rows)), *(str(counts[column]) for column in columns), share, f"{median:.0f}")
    console.print(table)
    statuses = Counter(result.status for result in results)
    console.print(", ".join(f"{count} {status}" for status, count in statuses.most_common()), highlight=False)
    listed = marked if len(marked) <= _MOST_LISTED else [row for row in marked if row[1] in ("wrong", "unanswered")]
    for _, mark, result in listed[:_MOST_LISTED]:
        outcome = result.answer or f"{result.status}: {result.message}"
        line = printable(f"{result.problem}: {outcome}" + " (the key differs)" * (mark == "wrong"))
        console.print(Text(line), no_wrap=True, overflow="ellipsis")
    if len(listed) > _MOST_LISTED:
        console.print(f"and {len(listed) - _MOST_LISTED} more; --out keeps every record", highlight=False)
