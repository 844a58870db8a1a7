"""Results on the terminal. Everything goes through `Text`, so that a user's words are never read as markup."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..language.problem import ECHO
from ..proof.record import Result
from .prose import Prose

INDEX = re.compile(r"(?<=[A-Z])_([a-z]+)")  # as in I_a. Unicode lacks most letters as subscripts


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def show_warnings(console: Console, warnings: Sequence[str], plain: bool = False) -> None:
    """With `plain`, they are only an account of the reading."""
    for warning in map(printable, warnings):
        is_echo = plain or warning.startswith(ECHO + '"')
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
    _show_prose(console, prose)
    if result.checked:
        answer = f"Answer: {result.answer}. " if solved and result.answer else ""
        console.print(
            Text(printable(f"{answer}Checked in {result.arithmetic} arithmetic; {result.seconds:.3f} s."), "dim")
        )


def _show_prose(console: Console, prose: Prose) -> None:
    if prose.title:
        console.print(Text("\n" + printable(prose.title), "bold"))
    if prose.question:
        console.print(Text(printable(prose.question)))
    for read in prose.reading:
        console.print(Text(printable(read), "dim"), soft_wrap=True)
    for section in prose.sections[: 1 if prose.alike else None]:
        _show_prose(console, section)
    if prose.alike:
        rest = f"It is proved for {len(prose.sections)} arrangements of the points; --html and --json give them all."
        console.print(Text(rest, "dim"), soft_wrap=True)
    elif prose.sections:
        console.print()
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", style="dim")
    for line in prose.lines:
        table.add_row(
            f"{line.number}.", Text(printable(line.statement)), Text(printable(line.reason) + line.cites, "dim")
        )
        for link in line.links:
            row = Padding(Text(printable(link.statement)), (0, 0, 0, 4 if link.statement.startswith("=") else 2))
            table.add_row("", row, Text(printable(link.why), "dim"))
    if prose.lines:
        console.print(table)
    if not prose.alike:
        console.print(Text(printable(prose.verdict), "bold"), soft_wrap=True)
    for note in prose.notes:
        console.print(Text(printable(note), "dim"), soft_wrap=True)
