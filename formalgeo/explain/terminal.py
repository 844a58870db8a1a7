"""Words that are safe to print, and warnings on the terminal."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from ..language.problem import ECHO

INDEX = re.compile(r"(?<=[A-Z])_([a-z]+)")  # as in I_a. Unicode lacks most letters as subscripts


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def show_warnings(console: Console, warnings: Sequence[str], plain: bool = False) -> None:
    """With `plain`, they are only an account of the reading."""
    for warning in map(printable, warnings):
        is_echo = plain or warning.startswith(ECHO + '"')
        line = Text(warning[0].upper() + warning[1:], "dim") if is_echo else Text("Warning: " + warning, "yellow")
        console.print(line, soft_wrap=True)
