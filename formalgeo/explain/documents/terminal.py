"""A result on the terminal. Everything goes through `Text`, so that a user's words are never read as markup."""

from collections.abc import Iterator, Sequence
from io import StringIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ...language.phrases import in_notation
from ...proof.record import Result
from ..prose import Line, Prose
from ..terminal import printable, show_warnings
from ..typesetting.lines import wrapped
from .handout import rows_of

_GAP = 2


def show_result(console: Console, result: Result, prose: Prose | None) -> None:
    solved = result.status == "solved"
    title = Text.assemble((printable(result.problem), "bold"), ": ", (result.status, "green" if solved else "yellow"))
    console.print(title)
    show_warnings(console, result.warnings)
    if prose is None:
        _say(console, result.message)
        return
    _show_prose(console, prose)
    if result.checked:
        answer = (
            f"Answer: {in_notation(result.answer)}. " if solved and result.answer and result.answer != "true" else ""
        )
        _say(console, f"{answer}Checked in {result.arithmetic} arithmetic; {result.seconds:.3f} s.", "dim")


def as_text(prose: Prose, columns: int, warnings: Sequence[str] = ()) -> str:
    """Every section, as the terminal would show it."""
    console = Console(file=(written := StringIO()), width=columns, height=25, force_terminal=True, color_system=None)
    show_warnings(console, warnings)
    _show_prose(console, prose, whole=True)
    return written.getvalue()


def _say(console: Console, words: str, style: str = "", always_wrap: bool = False) -> None:
    """In a pipe a message stays on one line, where grep can find it."""
    for line in wrapped(words, console.width) if always_wrap or console.is_terminal else [printable(words)]:
        console.print(Text(line, style), soft_wrap=True)


def _show_prose(console: Console, prose: Prose, whole: bool = False) -> None:
    if prose.title:
        console.print(Text("\n" + printable(prose.title), "bold"))
    _say(console, prose.question, always_wrap=True)
    for read in prose.reading:
        _say(console, read, "dim")
    is_cut = prose.alike and not whole
    for section in prose.sections[: 1 if is_cut else None]:
        _show_prose(console, section, whole)
    if is_cut:
        rest = f"It is proved for {len(prose.sections)} arrangements of the points; --html and --json give them all."
        _say(console, rest, "dim")
    elif prose.sections:
        console.print()
    for row in _steps(prose.lines, console.width):
        console.print(row, soft_wrap=True)
    if not prose.alike:
        _say(console, prose.verdict, "bold")
    for note in prose.notes:
        _say(console, note, "dim")


def _steps(lines: Sequence[Line], columns: int) -> Iterator[Text]:
    """A reason stands beside its statement if it fits there, and else under it."""
    margin = len(f"{len(lines)}.") + _GAP
    rows = [
        (" " * (margin + 2 * indent) if indent else f"{line.number}.".rjust(margin - _GAP).ljust(margin), said, reason)
        for line in lines
        for indent, said, reason in rows_of(line)
    ]
    sizes = [(len(lead) + cell_len(said) + _GAP, cell_len(reason)) for lead, said, reason in rows if reason]
    # Reasons line up in the first column that suits most of them.
    starts = sorted({start for start, _ in sizes})
    column = max(starts, key=lambda at: sum(start <= at <= columns - size for start, size in sizes), default=0)
    headings = [line.heading * (not place) for line in lines for place, _ in enumerate(rows_of(line))]
    for (lead, said, reason), heading in zip(rows, headings, strict=True):
        yield from (Text(words, "bold") for words in wrapped(heading, columns) if words)
        first, *rest = wrapped(said, max(10, columns - len(lead) - 2)) or [""]
        texts = [Text.assemble((lead, "dim"), first), *(Text(" " * (len(lead) + 2) + more) for more in rest)]
        end, reason = texts[-1].cell_len, printable(reason)
        latest = columns - cell_len(reason)
        if reason and end + _GAP <= latest:
            texts[-1].append(" " * max(_GAP, min(column, latest) - end) + reason, "dim")
        else:
            indent = len(lead) + 4
            texts += [Text(" " * indent + more, "dim") for more in wrapped(reason, max(10, columns - indent))]
        yield from texts
